#!/usr/bin/env bash
# rtlbe-ra on files that were written by hand.  The scores were worked out by hand too.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

ra() { "$BUILD/unit/rtlbe-ra" "$@"; }
cp "$INPUTS/version-1.ra" v1.ra

check_output 'version 1 is read' '^crowded 2.000$' ra score v1.ra
check_output 'with every word of it' \
    '^all\\20words 4.250 moves 0.750 loads 0.000 stores 0.000 remats 2.000 saves 1.500 pen' \
    ra score --parts v1.ra
check_output 'as is what the plugin wrote then' '^checksum ok$' ra check "$INPUTS/plugin-1.ra"
check_output 'best finds the cheapest answer' '^crowded 2.000$' ra solve --verify v1.ra
check_output 'the bound shows that it is' '^crowded 2.000 solved$' ra bound v1.ra
check_output 'standard input is a file' '^crowded ok$' ra check - <v1.ra

check 'answers are written' ra solve --alloc=fast --answers=fast.ra v1.ra
mv output solved
check 'and replace those before them' diff solved <(ra score v1.ra fast.ra)
check 'files can be joined' diff solved <(cat v1.ra fast.ra | ra score -)
check 'each with a byte-order mark' diff solved <(sed -s '1s/^/\xef\xbb\xbf/' v1.ra fast.ra | ra score -)
check 'a function can be chosen' diff <(echo 'crowded ok') <(ra check --function='cr*' v1.ra)
check_error 'one that is not there' "no function's name matches 'z'" ra check --function=z v1.ra
check_output 'a dump shows the phases' 'crowded|%cold' ra solve --dump --function=crowded v1.ra
check 'the integer program is written' ra bound --function=crowded --program=crowded.lp v1.ra
check_output 'for any solver' '^Objective value: +2\.0' cbc crowded.lp solve

sed 's/load 8 x0/load 8 x1/' v1.ra >wrong.ra
check_error 'a wrong answer names its place' \
    "^wrong.ra:23: error: in 'crowded', for x0: in block 2, x0 does not hold" ra check wrong.ra
sed 's/^3: x0 x1/3: x1 x0/' v1.ra >wrong.ra
check_error 'and has no score' "at instruction 3, for %step: x1 does not hold" ra score wrong.ra
check 'with status 1' test "$STATUS" = 1
sed '/^answer crowded/,/^4:/d' v1.ra >open.ra
check_error 'a missing answer is a fault' "in 'crowded': no answer is given" ra check open.ra
sed 's/^allocatable x0-x1$/allocatable x0/; s/ use x1$/ use x0/; s/^  pure def/  plain def/' \
    open.ra | sed 's/copy def %hot use x0/plain def %hot/' >tight.ra
check_error 'an impossible problem is told' 'at instruction 3: the allocator finds no' \
    ra solve --answers=none.ra tight.ra
check 'and leaves no file' test ! -e none.ra
check_error 'the bound agrees' 'the problem has no answer' ra bound tight.ra

head -n 31 v1.ra >cut.ra
check_error 'a cut file' '^cut.ra:31: error: the file is cut short' ra solve cut.ra
check 'has status 2 and no results' test "$STATUS:$(wc -l <output)" = 2:1
check_error 'an endless file' '^/dev/zero:1: error: the file is larger than 256 MiB' \
    "$BUILD/rtlbe-ra" solve /dev/zero
{ echo 'rtlbe-ra 1' && printf '%70000s\n' x; } >long.ra
check_error 'a long line' '^long.ra:2: error: the line is longer' ra solve long.ra
check_error 'a missing file' 'cannot read absent.ra: No such file' ra solve absent.ra
check_error 'a directory' 'cannot read \.: Is a directory' ra solve .
check_error 'a file that cannot be written' 'cannot write absent/a: ' ra solve --answers=absent/a v1.ra
check_error 'an unknown command' "no command 'slove'" ra slove v1.ra
check_error "another command's option" 'check does not take --alloc' ra check --alloc=fast v1.ra
check_error 'a bad number' 'seconds takes a whole number' ra bound --seconds=0 v1.ra
check_error 'a library without a slash' 'such as \./scan.so' ra solve --alloc=scan.so v1.ra
check_error 'a missing library' 'cannot load the allocator' ra solve --alloc=./absent.so v1.ra
check_error 'a missing solver' 'install coinor-cbc' env PATH=/absent "$BUILD/unit/rtlbe-ra" bound v1.ra
