#!/bin/bash
# rtlbe-report in the terminal: totals for a tree, the worst places, and bad input.
# shellcheck source=script.sh
. "$ROOT/testsuite/lib/script.sh"

rtlbe_report() { "$ROOT/scripts/rtlbe-report" "$@"; }
lenient_cc() { "$TARGET_CC" -fplugin="$PLUGIN" -fplugin-arg-rtlbe-record "$@"; }

mkdir -p tree/deep bad
cp "$INPUTS/sample.c" "$INPUTS/fir.c" .
rtlbe_cc record -O2 -c sample.c -o tree/sample.o
rtlbe_cc record -O2 -c fir.c -o tree/deep/fir.o

check_output 'a tree is summed' '^4 functions in 2 records.$' rtlbe_report --text tree
check_output 'by pass' '^ira +4$' rtlbe_report --text tree tree/sample.rtlbe.json
worst() { rtlbe_report --text "$@" >places && grep -A 3 -m 1 '^ *[0-9][0-9,.]*  ' places | tr -d '\n'; }
check_output 'the worst place comes first, with its source' \
    "sample.c:1[01]:[0-9]+, in nested +'sum' is spilled here: .* 'trace' at line 11.*\| (sum|trace)" \
    worst tree/sample.rtlbe.json
for copy in 1 2 3 4 5 6; do cp tree/sample.rtlbe.json "tree/deep/$copy.rtlbe.json"; done
count_places() { rtlbe_report --text tree | grep -c ', in '; }
check_output 'ten places are shown' '^10$' count_places
check '--text writes nothing' test ! -e rtlbe-report

lenient_cc -O2 -flto -c fir.c
check_output 'a link without the plugin is noticed' 'warning: 1 file left the code to link time' \
    rtlbe_report --text fir.rtlbe.json

mkdir globs
rtlbe_cc 'record only=fir,nested,nsted skip=guarded' -O2 -c fir.c -o globs/fir.o
rtlbe_cc 'record only=fir,nested,nsted skip=guarded' -O2 -c sample.c -o globs/sample.o
warnings() { rtlbe_report "$@" | grep ^warning | tr -d '\n'; }
for form in --text --output=globs/html; do
    check_output 'a glob that no file matched is named' '^warning: only=nsted matched no function.$' \
        warnings $form globs
done
check 'in the index too' grep -q 'only=nsted matched no' globs/html/index.html
sed 's/"ira": {/&"retreats": [{"kind": "k", "text": "it gave way", "times": 2}], /' \
    globs/fir.rtlbe.json >retreat.json
check_output 'a retreat is shown' '^ira: it gave way$' rtlbe_report --text retreat.json

for sample in "$INPUTS"/version-*.rtlbe.json; do
    check_output "${sample##*/} is read" "'sum' is spilled" rtlbe_report --text "$sample"
    check_output 'and drawn' 'Open .*/old/index.html' rtlbe_report "$sample" -o old
done

good=tree/sample.rtlbe.json
head -c 2000 $good >bad/cut.json
: >bad/empty.json
echo '{"traceEvents": []}' >bad/other.json
cp tree/sample.o bad/binary.json
sed '1s/"version": 1/"version": 99/' $good >bad/newer.json
head -c 2000 bad/newer.json >bad/newer-cut.json
sed 's/"passes"/"passed"/' $good >bad/lacking.json
sed 's/"files": \[[^]]*\]/"files": 7/' $good >bad/shape.json
sed '3s/:/;/' $good >bad/syntax.json
sed 's/"block": [0-9]*/"block": 1000000000000/' $good >bad/block.json
sed 's/"to": [0-9]*/"to": 1000000000000/' $good >bad/point.json
sed 's/"variable": [0-9]*/"variable": -1/' $good >bad/negative.json
sed 's/"successors": \[/&1000000000000, /' $good | sed 's/, \]/]/g' >bad/successor.json
sed 's/"end": \[0, [0-9]*/"end": [0, 1000000000000/' $good >bad/line.json
while read -r name cause; do
    check_error "$name is refused" "^error: bad/$name.json:? $cause" rtlbe_report --text "bad/$name.json"
    check_error "$name is refused for HTML" "^error: bad/$name.json:? $cause" \
        rtlbe_report $good "bad/$name.json" -o refused/deep
done <<'EOF'
cut is cut off after 2000 bytes
empty is cut off after 0 bytes
other is not an rtlbe record
binary is not an rtlbe record
newer is from a newer rtlbe: it has version 99
newer-cut is from a newer rtlbe
lacking is damaged: the member 'passes' is missing
shape is damaged
syntax is damaged: .* line 3
block is damaged: .*block is 1000000000000
point is damaged: .*1000000000000
negative is damaged: .*variable is -1
successor is damaged: .*successor is 1000000000000
line is damaged: .*line is 1000000000000
absent No such file
EOF
check 'no half-written report is left' test -z "$(find . -name refused -o -name '.rtlbe-report*')"
check_error 'a folder without records is refused' '^error: bad holds no record' rtlbe_report bad

sed 's/"frame": {/"later": [1], &"more": 2, /; s/"kind": "reload"/"kind": "novel"/' $good >grown.json
check 'members and kinds from a later release are passed over' rtlbe_report grown.json -o grown

rtlbe_report tree >/dev/null
ls rtlbe-report/functions >pages
{ echo 'int first(void) { return 1; }' && cat sample.c; } >tree/sample.c
rtlbe_cc record -O2 -c tree/sample.c -o tree/sample.o
rtlbe_cc record -O2 -c fir.c -o tree/another.o
rtlbe_report tree >/dev/null
check 'pages keep their names when functions and files come' \
    diff /dev/null <(cd rtlbe-report/functions && comm -23 ../../pages <(printf '%s\n' *))
rtlbe_cc record -O2 -c sample.c -o tree/sample.o
rtlbe_report $good --function 'nest*' >/dev/null
check '--function chooses the pages' test "$(find rtlbe-report/functions -type f | wc -l)" = 1
check_error 'and must match' "no function that matches 'nset'" rtlbe_report $good --function nset
touch rtlbe-report/mine
rtlbe_report $good >/dev/null
check 'a new report replaces the old pages' test "$(find rtlbe-report/functions -type f | wc -l)" = 3
check 'and nothing else' test -e rtlbe-report/mine
mkdir site && echo precious >site/index.html
check_error "another's index is kept" 'site holds files that are no report' rtlbe_report $good -o site

# The command fails, and all that it says is one line that matches $1.
one_line() {
    if "${@:2}" 2>errors; then return 1; fi
    cat errors
    test "$(wc -l <errors)" = 1 && grep -Eq "^error: $1" errors
}
to_full_disk() { rtlbe_report "$@" >/dev/full; }
to_closed_pipe() { python3 -c 'import os, sys
reader, writer = os.pipe(); os.close(reader); os.dup2(writer, 1); os.execv(sys.argv[1], sys.argv[1:])' \
    "$ROOT/scripts/rtlbe-report" "$@"; }
# Less than a page, but enough for the file with which QEMU emulates dot's /proc/self/maps.
with_small_files() (ulimit -f 24 && rtlbe_report "$@")
check 'JOBS=auto' one_line 'JOBS must be a number' env JOBS=auto "$ROOT/scripts/rtlbe-report" $good
check 'a full disk' one_line 'No space left' to_full_disk --text $good
check 'a closed pipe' one_line '.*closed the pipe' to_closed_pipe --text $good
check 'a page that cannot be written' one_line 'cannot write small: ' with_small_files $good -o small
check 'leaves nothing' test -z "$(find . -name small -o -name '.rtlbe-report*')"
mkdir dying && install /dev/stdin dying/dot <<<$'#!/bin/sh\nkill -KILL $$'
PATH=$PWD/dying:$PATH check 'a dot that is killed' one_line 'dot ended with signal 9' rtlbe_report $good -o none

mkdir moved && mv sample.c moved
check_output 'a moved source is found through --source-root' '\| (sum|trace)' \
    rtlbe_report --text --source-root moved $good
ln -s "$ROOT/scripts/rtlbe-report" linked
check 'it runs through a link from elsewhere' ./linked $good -o linked-report
