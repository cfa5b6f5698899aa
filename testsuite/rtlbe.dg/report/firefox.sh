#!/bin/bash
# The tests of the HTML report again, in Firefox.
# shellcheck source=script.sh
. "$ROOT/testsuite/lib/script.sh"

if ! GECKODRIVER=$(command -v geckodriver); then
    skip 'there is no geckodriver'
    exit
fi
export GECKODRIVER PYTHONPATH=$ROOT/testsuite/lib
for test in pages reading; do
    mkdir $test
    (cd $test && /usr/bin/python3 "$ROOT/testsuite/rtlbe.dg/report/$test.py")
done
