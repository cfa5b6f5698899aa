#!/usr/bin/env bash
# A scripted test that checks nothing.
