#!/usr/bin/env bash
# With -flto a compile says that the link needs the plugin, and the link works by partition.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

SOURCES=("$INPUTS"/project/{main,triangle}.c)
NOTE='note: rtlbe: .*link line needs the plugin'
bare() { stock_cc -fplugin="$PLUGIN" -O2 "$@"; }
silent() { diff /dev/null <("$@" 2>&1); }

check_output 'a note under stats' "$NOTE" bare -fplugin-arg-rtlbe-stats -flto -c "${SOURCES[0]}"
check_output 'and under strict, whatever -Werror says' "$NOTE" \
    bare -fplugin-arg-rtlbe-strict -flto -Werror -c "${SOURCES[0]}"
check 'none without -flto' silent bare -fplugin-arg-rtlbe-strict -c "${SOURCES[0]}"
check 'none if the command links too' silent bare -fplugin-arg-rtlbe-strict -flto "${SOURCES[@]}"
check 'none unasked' silent bare -flto -c "${SOURCES[@]}"

LINK=(-O2 -flto=1 -flto-partition=1to1 main.o triangle.o)
check 'the link' rtlbe_cc 'stats record' "${LINK[@]}" -o ours
cp output printed
check_output 'stats has a table for each partition' '^2$' grep -cE '^final +replace +1 ' printed
check 'record has a file for each' test "$(grep -lE '"(main|triangle)"' ours.*.rtlbe.json | wc -l)" = 2
check_output 'the program runs' '^5050$' run_target ./ours

mkdir stock shadow
stock_cc "${LINK[@]}" -o stock/program
check 'a shadowed link' rtlbe_cc all=shadow "${LINK[@]}" -o shadow/program
check "gives stock GCC's program" cmp stock/program shadow/program
check 'and assembly for each partition' stock_cc shadow/program.ltrans{0,1}.*rtlbe.s -o beside
check_output 'which runs too' '^5050$' run_target ./beside
