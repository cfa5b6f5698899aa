#!/bin/sh
# C-Vise's test for make fuzz: succeeds if ./test.c is sound, and rtlbe still gets it wrong.
# The environment has the commands and flags, and in ERROR the start of a compile failure's text.
# shellcheck disable=SC2086 # each variable holds several words
set -u

if [ -n "$ERROR" ]; then
    $CC $FLAGS $PLUGIN -w -Wa,--fatal-warnings -c test.c 2>&1 | grep -F -- "$ERROR" &&
        $CC $FLAGS -w -c test.c
    exit
fi

# Builds with the given flags, runs, and prints the output.  A pressure program's own verdict
# (status 1) means nothing once it has been cut, so only its checksums are compared.
result() {
    $CC "$@" test.c -lm -o program 2>messages || return
    timeout 5 $RUN ./program 2>&1
    [ $? -le 1 ]
}

# Reduction must not drift into undefined behaviour.
pattern=$($CC --help=common --help=optimizers | grep -o -m 1 -- -ftrivial-auto-var-init=) # Not in GCC 11.
expected=$(result $REQUIRED -O1 -fsanitize=undefined -fsanitize-undefined-trap-on-error \
    -Werror=uninitialized -Werror=return-type -Werror=implicit -Werror=format \
    -Werror=int-conversion ${pattern:+"$pattern"pattern}) &&
    [ "$(result $FLAGS)" = "$expected" ] &&
    [ "$(result $FLAGS $PLUGIN)" != "$expected" ]
