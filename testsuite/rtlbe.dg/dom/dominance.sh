#!/usr/bin/env bash
# Our dominance agrees with GCC's, changes no code, is verified, and can be read and drawn.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

ours() { rtlbe_cc "all=off $1" "${@:2}" -S "$INPUTS/shapes.c"; }

same_as_stock() {
    stock_cc "$@" -S "$INPUTS/shapes.c" -o stock.s
    ours dom=replace "$@" -o ours.s
    cmp stock.s ours.s
}

# GCC checks a tree that it is given against its own under -fchecking.
check "a handed-over tree changes nothing" same_as_stock -O2 -fchecking
check "nor when loops are unrolled" same_as_stock -O3 -funroll-loops
check "shadow finds no difference at -O0" ours dom=shadow -O0
check "shadow finds no difference at -O2" ours dom=shadow -O2

seeded() { with_fault "dom-$1" ours dom=replace -O0; }
check_error "a wrong dominator fails verification" 'wrong immediate dominator' seeded wrong-idom
check_error "so does a wrong post-dominator" 'wrong immediate post-dominator' seeded wrong-ipdom

compared() {
    with_fault "dom-$1" bare_cc -fplugin-arg-rtlbe-{all=off,dom=shadow} \
        -S "$INPUTS/shapes.c"
}
check_output "shadow reports a wrong dominator" 'dominator of block .* GCC finds' compared wrong-idom
check_output "and a wrong post-dominator" 'post-dominator of block .* GCC' compared wrong-ipdom

ours 'dom=replace dump=dom-graph' -O0
cat shapes.c.*.rtlbe_dom >dump
check "the dump gives a branch's dominators and frontier" \
    grep -E '^block 4: successors \{ 6 \}, dominator 2, post-dominator 6, frontier \{ 6 \}$' dump
check "the dump gives nested loops" grep -E '^loop 2: header [0-9]+, depth 2, inside loop 1$' dump
check "the dump marks an irreducible loop" grep -E '^loop 1: .*irreducible' dump
check "the dump gives fake edges" grep 'cannot reach the exit' dump
check_output "Graphviz draws the trees" '>diamond: post.*dominators<' dot -Tsvg shapes.c.*.rtlbe_dom.dot
