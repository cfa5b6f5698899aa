#!/bin/bash
# The record agrees with the allocated RTL on two of the corpus's programs.  scripts/check-record
# takes them all.
# shellcheck source=script.sh
. "$ROOT/testsuite/lib/script.sh"

for program in stb_image_write float; do
    check_output "$program" 'ok - .*: [1-9][0-9]+ spills and reloads' \
        env BUILD="$PWD" "$ROOT/scripts/check-record" -p $program --flags='-O2 -ffixed-x19 -ffixed-d8'
done
