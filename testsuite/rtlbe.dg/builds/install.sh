#!/usr/bin/env bash
# What `make install` and `make deb` lay out works from there.  scripts/check-install goes on to
# install for real.
# shellcheck source=script.sh
source "$ROOT/testsuite/lib/script.sh"

build() {
    MAKEFLAGS='' make -s -C "$ROOT" -o "$PLUGIN" -o "$BUILD/rtlbe-ra" RA_COMMAND="$BUILD/rtlbe-ra" \
        BUILD="$PWD/build" "$@"
}
installed() { env -u PLUGIN -u BUILD "$@"; }

STAGE="$PWD/a stage"
PLUGINS=$STAGE$(realpath -s "$("$TARGET_CC" -print-file-name=plugin)")
BIN=$STAGE/opt/x/bin
MANUAL=$STAGE/opt/x/share/man/man1/rtlbe.1
cp "$INPUTS/project/triangle.c" .

check 'install' build install DESTDIR="$STAGE" PREFIX=/opt/x
check 'the short name loads the plugin' stock_cc -iplugindir="$PLUGINS" -fplugin=rtlbe \
    -fplugin-arg-rtlbe-{all=shadow,record} -O2 -S triangle.c
for command in "$ROOT"/scripts/rtlbe-*; do
    check_output "${command##*/} starts" '^usage' installed "$BIN/${command##*/}" --help
    check 'and has a manual' grep -F "${command##*-}" "${MANUAL%/*}/${command##*/}.1"
done
check_output 'rtlbe-diff compiles with the installed plugin' 'function' \
    env PLUGIN="$PLUGINS/rtlbe.so" "$BIN/rtlbe-diff" triangle.c -O2

keys() { rtlbe_cc help -S triangle.c 2>&1 | sed -n 's/^  \([a-z]\+\).*/\1/p'; }
documented() {
    test -n "$(keys)"
    for key in $(keys); do grep -F "\\fB$key\\fR" "$MANUAL"; done
}
check 'the manual has every argument' documented

check 'uninstall' build uninstall DESTDIR="$STAGE" PREFIX=/opt/x
check 'leaves no file' diff /dev/null <(find "$STAGE" ! -type d)
check_error 'a missing compiler has no place for the plugin' 'set TARGET_CC or PLUGIN_DIR' \
    build install DESTDIR="$STAGE" TARGET_CC=absent-gcc

if owner=$(dpkg-query -S "$("$TARGET_CC" -print-prog-name=cc1)" 2>/dev/null); then
    check 'deb' build deb
    check_output 'it depends on exactly this compiler' "${owner%%:*} \\(= [0-9]" \
        dpkg-deb --field build/rtlbe_*.deb Depends
    check 'lintian finds no error in it' lintian --fail-on error build/rtlbe_*.deb
else
    check_error 'no package can depend on this compiler' 'is from no Debian package' build deb
fi
