# shellcheck shell=bash
# usage: compare_with_bound FILE [OPTION...]
# Fails if the bound of a problem in FILE exceeds a checked score of fast, best or ./scan.so.
compare_with_bound() {
    for allocator in fast best ./scan.so; do
        ra solve --verify --alloc=$allocator "$1" >"${allocator#./}.scores"
    done
    ra bound --seconds=2 "$@" >bounds
    paste bounds fast.scores best.scores scan.so.scores | awk '
        $2 > $5 + 0.001 || $2 > $7 + 0.001 || $2 > $9 + 0.001 { print; failed = 1 }
        $2 > 0 && $2 > $7 - 0.001 { reached++ }
        END { print NR " functions, " reached + 0 " reach the bound"; exit failed }'
}
