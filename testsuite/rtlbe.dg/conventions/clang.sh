#!/usr/bin/env bash
# A sample of `make check-conventions`.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

check_output "random signatures agree with Clang's" '^100 of 100' env PYTHONPATH="$ROOT/scripts" \
    BUILD="$PWD" JOBS=1 "$ROOT/testsuite/tools/check-conventions" --signatures 100
