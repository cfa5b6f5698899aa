# shellcheck shell=bash
# For tests of rtlbe-gcc.

# Installs the plugin $2 and the commands under the new directory $1.
install_in() {
    MAKEFLAGS='' make -s -C "$ROOT" -o "$2" -o "$BUILD/rtlbe-ra" install PLUGIN="$2" \
        PREFIX="$PWD/$1" PLUGIN_DIR="$PWD/$1/lib"
}

comments() { readelf -p .comment "$1"; }
is_marked() { comments "$1" | grep -E '\] +rtlbe [0-9.]+$'; }
is_unmarked() { comments "$1" >listed && grep GCC: listed && ! grep rtlbe listed; }

install_in home "$PLUGIN"
PATH=$PWD/home/bin:$PATH
unset MAKEFLAGS CCACHE_DISABLE
