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
check "nothing is looked up at run time but a library's allocator" diff - \
    <(grep -rhoE 'dlv?sym\(.*\)' "$ROOT/plugin") <<<'dlsym(library, "rtlbe_allocator")'

# The imports are weak, so one that another front end lacks would only show when it is called.
comm -12 imported exported >needed
for compiler in cc1plus lto1 ${TARGET_FC:+f951}; do
    names --defined-only "$("$TARGET_CC" -print-prog-name="$compiler")" >exported
    # Only the C family raises the events under which the pragma uses these.
    [[ $compiler == cc1plus ]] || printf '%s\n' add_stmt c_register_pragma_with_expansion \
        current_stmt_tree parse_in pragma_lex | sort -u -o exported - exported
    check "$compiler has every import" diff /dev/null <(comm -23 needed exported)
done
