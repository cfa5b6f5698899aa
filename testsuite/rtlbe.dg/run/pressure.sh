#!/usr/bin/env bash
# Generated programs with dozens of live values reach the results that GMP and MPFR give.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

check_output "24 pressure programs agree with their oracle" '^24 passed, 0 failed' \
    env JOBS=1 BUILD="$PWD" "$ROOT/testsuite/tools/fuzz" --pressure 24 --seed 2 --reduce 0 \
    --plugin "strict verify $PLUGIN_ARGS"
