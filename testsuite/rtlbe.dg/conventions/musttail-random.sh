#!/usr/bin/env bash
# A sample of `make check-tail-calls`.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

for seed in 1 2 3; do
    check_output "random pairs of seed $seed make their tail calls" '^25 of 25' \
        env PYTHONPATH="$ROOT/scripts" BUILD="$PWD" JOBS=1 \
        "$ROOT/testsuite/tools/check-tail-calls" --pairs 25 --seed $seed
done
