#!/usr/bin/env bash
# docs/walkthrough.md shows the dumps and the graph that the plugin really writes.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

if ! gcc_is 12; then
    skip "the page shows GCC 12's RTL"
    exit
fi
check "the page is up to date" "$ROOT/scripts/walkthrough" --check
