#!/bin/bash
# The plugin calls none of the functions that do the replaced passes' work.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

names() { nm -D --demangle "$@" | sed -E 's/^.{17}. //; s/\(.*//' | sort -u; }

grep -v '^#\|^$' "$ROOT/plugin/forbidden-imports.txt" | sort >forbidden
names --undefined-only "$PLUGIN" >imported
names --defined-only "$("$TARGET_CC" -print-prog-name=cc1)" >exported

check 'the listing shows what we import' grep -qx register_pass imported
check 'each forbidden name is a function of GCC' diff /dev/null <(comm -23 forbidden exported)
check 'none is imported' diff /dev/null <(comm -12 forbidden imported)
check 'nothing is looked up at run time' diff /dev/null <(grep -E '^dl(v?sym|open)' imported)
