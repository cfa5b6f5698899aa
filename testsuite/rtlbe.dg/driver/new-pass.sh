#!/usr/bin/env bash
# Adds the pass of docs/architecture.md to a copy of the sources, and looks for it everywhere.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

example() { awk -v n="$1" '/^```/ { inside = $0 == "```c++" && ++seen == n; next } inside' "$ROOT/docs/architecture.md"; }

mkdir tree
cp -r "$ROOT"/{Makefile,plugin,packaging,scripts} tree
example 1 >tree/plugin/gcc/noop.cc
sed -i "/^PASS(FINAL/i $(example 2)" tree/plugin/gcc/pass_list.h
PLUGIN=$PWD/tree/rtlbe.so
check "it builds" env MAKEFLAGS= make -s -j 2 -C tree BUILD=build OPTIMIZE=-O0 "$PLUGIN"

echo 'int main(int count, char **words) { return count > 5 && *words[5]; }' >f.c
compile() { rtlbe_cc "$1" -O2 -S f.c; }
check_output "the help lists it" '^ +noop=replace.* doing nothing' compile help
check_output "stats counts it" '^ *noop +replace +1 ' compile stats
check_output "it can be off" '^ *noop +off ' compile 'stats noop=off'
check_output "it can be shadowed" '^ *noop +shadow +1 ' compile 'stats all=off noop=shadow'
check "the shadow run writes the same code" cmp f.s f.rtlbe.s
compile 'dump=noop record'
check "it has a dump" grep 'Nothing to do' f.c.*.rtlbe_noop
check "the record has it" grep '"noop"' f.rtlbe.json
"$ROOT/scripts/rtlbe-report" f.rtlbe.json -o report >/dev/null
check "the report has it" grep 'noop took' report/index.html
check "on a function's page too, in its place" grep -r 'not taken · noop: replace · final' report

# The "fault" that the search looks for is that the pass has run.
check_output "rtlbe-bisect finds it" '^pass: +noop$' "$ROOT/scripts/rtlbe-bisect" --plugin dump=noop \
    "rm -f ./*.rtlbe_noop; \$CC -O2 -S f.c" '! grep -qs "Nothing to do" ./*.rtlbe_noop'
