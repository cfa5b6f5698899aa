#!/usr/bin/env bash
# docs/walkthrough.md shows the dumps and the graph that the plugin really writes.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

check "the page is up to date" "$ROOT/scripts/walkthrough" --check
