#!/usr/bin/env bash
# No command overwrites an input, and one that fails leaves its output as it was.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"
need_counter

cp "$ROOT/testsuite/rtlbe.dg/report/inputs/fir.c" .
echo 'int main(void) { return 0; }' >main.c
rtlbe_cc 'record problems' -O2 -static fir.c main.c -o program
cp program-fir.rtlbe.ra q.ra
ln -s q.ra link.ra
ln q.ra hard.ra
mkdir base && cp program-fir.rtlbe.json base
echo data >workload
echo old >answers
"$ROOT/scripts/rtlbe-compare" --json counts.json ./program ./program </dev/null >/dev/null
"$ROOT/scripts/rtlbe-report" program-fir.rtlbe.json -o site >/dev/null
pages=$(echo site/*/)
cp program-fir.rtlbe.json "$pages"
sha256sum ./*.{c,ra,json} base/* workload answers program "$pages"*.json >sums

refuses() { check_error "${*##*/}" 'is an input|overwrite the input' "$@"; }
for name in q.ra link.ra hard.ra; do
    refuses "$BUILD/rtlbe-ra" solve --answers=$name q.ra
done
refuses "$BUILD/rtlbe-ra" bound --program=q.ra q.ra
# shellcheck disable=SC2094 # that is the mistake
refuses "$BUILD/rtlbe-ra" solve --answers=q.ra - <q.ra
for name in program workload; do
    refuses "$ROOT/scripts/rtlbe-compare" --json $name ./program ./program -- --input=workload
done
# shellcheck disable=SC2094
refuses "$ROOT/scripts/rtlbe-compare" --json workload ./program ./program <workload
for name in program-fir.rtlbe.json base/program-fir.rtlbe.json counts.json fir.c; do
    refuses "$ROOT/scripts/rtlbe-report" --sarif $name --baseline base --counts counts.json \
        program-fir.rtlbe.json
done
refuses "$ROOT/scripts/rtlbe-report" -o site "$pages"

with_full_disk() { (trap '' XFSZ && ulimit -f 0 && exec "$@") 2>&1 | cat; }
check_error 'a write that fails is an error' 'cannot write answers' \
    with_full_disk "$BUILD/rtlbe-ra" solve --answers=answers q.ra
check 'every file is as it was' sha256sum --quiet --check sums
check 'and no partial one is left' test -z "$(find . -name '*.partial')"
