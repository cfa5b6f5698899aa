#!/bin/bash
# rtlbe-compare says when two builds behave differently, and fails cleanly.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"
need_counter

COMPARE=$ROOT/scripts/rtlbe-compare
known() { stock_cc -nostdlib -static "$INPUTS/known.S" -DROUNDS=10 "$@"; }
known -DSTATUS=0 -o good
known -DSTATUS=3 -o bad
stock_cc -shared -DNAME=spin "$INPUTS/spin.S" -o libspin.so
stock_cc -w -pthread "$INPUTS/ways.c" -DNAME=spin "$INPUTS/spin.S" -o one
stock_cc -w -pthread "$INPUTS/ways.c" -L. -lspin -o lacks-library
cp one two

# usage: refused NAME PATTERN COMMAND...   it fails with one line on standard error
refused() {
    complaint() { "$@" 2>&1 >/dev/null | sed -z 's/\n./ AND MORE/'; }
    check_error "$1" "^error: .*$2\$" complaint "${@:3}"
}
to_full_disk() { "$@" >/dev/full; }
to_closed_pipe() {
    python3 -c '
import os, subprocess, sys
reader, writer = os.pipe()
os.close(reader)
sys.exit(subprocess.call(sys.argv[1:], stdout=writer))' "$@"
}

check_error 'another status' 'status differs: A ends with status 0, B with status 3' \
    "$COMPARE" ./good ./bad
check_error 'another output' 'standard output differs, first in line 2' "$COMPARE" ./one ./two -- name
mkdir 'a, b'
check_output 'a comma in TMPDIR' 'are the same' env TMPDIR="$PWD/a, b" "$COMPARE" good good
check 'nothing is left there' rmdir 'a, b'

refused 'a missing program' 'absent: No such file or directory' "$COMPARE" ./good absent
refused 'a script' 'is no program for AArch64' "$COMPARE" ./good "$0"
head -c 100 good >short && chmod +x short
if [[ -n ${EMULATED_HOST:-} ]]; then
    skip 'within another QEMU, QEMU hangs where it should die of SIGSEGV'
else
    refused 'a damaged program' 'cannot count ./short: it did not start: .*' "$COMPARE" ./good ./short
fi
cp good overlong
python3 -c '
import struct
with open("overlong", "r+b") as elf:
    (headers,) = struct.unpack_from("<Q", elf.read(), 40)
    for section in 1, 2:
        elf.seek(headers + 64 * section + 32)
        elf.write(struct.pack("<Q", 1 << 40))'
refused 'a section that is longer than its file' 'overlong: a section of code ends beyond the file' \
    "$COMPARE" ./good ./overlong
refused 'a missing library' 'did not start: .*libspin.so.*directory' "$COMPARE" ./lacks-library ./one
refused 'no such function' "matches 'never_run'" "$COMPARE" --function never_run ./good ./good
refused '--json over a program' 'overwrite the input good' "$COMPARE" --json good ./good ./bad
refused '--json on a full disk' 'No space left on device' "$COMPARE" --json /dev/full ./good ./good

stock_cc -S "$INPUTS/ways.c" -w
for command in 'compare ./good ./good' 'diff ways.s ways.s'; do
    read -ra words <<<"$command"
    words[0]=$ROOT/scripts/rtlbe-${words[0]}
    refused "$command: a bad JOBS" "JOBS must be a number from 1 up, not 'auto'" env JOBS=auto "${words[@]}"
    refused "$command: a full disk" 'No space left on device' to_full_disk "${words[@]}"
    refused "$command: a closed pipe" 'closed the pipe' to_closed_pipe "${words[@]}"
done
refused 'bisect: a bad JOBS' "not '0'" env JOBS=0 "$ROOT/scripts/rtlbe-bisect" true true

open_counts() {
    PYTHONPATH=$ROOT/scripts python3 -c '
import pathlib, rtlbe.command, rtlbe.counts
rtlbe.command.run_command(lambda: print(rtlbe.counts.read_counts(pathlib.Path("c.json"))))'
}
edited() { sed "$1" "$INPUTS/version-1.counts.json" >c.json && open_counts; }
refused 'counts of a later version' 'version 2, and this release reads version 1' \
    edited 's/"version": 1/"version": 2/'
refused 'counts that are cut short' 'c.json is damaged.*' edited 's/.\{99\}$//'
refused 'counts that are text' "'x' is no int" edited 's/ 1000, "copy"/ "x", "copy"/'
check 'counts with a byte-order mark' edited '1s/^/\xef\xbb\xbf/'

# The program waits for input that never comes.
terminated() {
    mkdir scratch && mkfifo silence
    TMPDIR=$PWD/scratch "$COMPARE" ./one ./two -- input <>silence &
    until compgen -G 'scratch/*/a/tally-*'; do
        kill -0 $!
        sleep 0.1
    done
    kill $!
    wait $! || rmdir scratch
}
check 'terminated, it clears up' terminated
