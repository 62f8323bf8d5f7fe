#!/bin/bash
# Installs from the source archive and from a clone, outside the tree, and uses each as a stranger
# would: the binary, the manual page, and the C example of docs/library.md.
set -euo pipefail
unset MAKEFLAGS MAKELEVEL

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# use SOURCE ROOT: the installed files are under ROOT.
use() {
    local source=$1 root=$2
    test "$(echo '1 2 3/4 5 6/0 7 8' | "$root/bin/taquin" solve)" = EE
    test -z "$(man --warnings -l "$root/share/man/man1/taquin.1" 2>&1 >/dev/null)"
    diff <(nm -D --defined-only "$root/lib/libtaquin.so" | cut -d' ' -f3 | sort) \
        <(grep -o 'taquin_[a-z_]*(' "$root/include/taquin.h" | tr -d '(' | sort -u)
    # shellcheck disable=SC2016 # Markdown's fences
    sed -n '/^```c$/,/^```$/{/^```/d;p}' "$source/docs/library.md" >"$work/example.c"
    export PKG_CONFIG_PATH=$root/lib/pkgconfig
    read -ra shared <<<"$(pkg-config --define-prefix --cflags --libs taquin)"
    read -ra static <<<"$(pkg-config --define-prefix --cflags --libs --static taquin)"
    cc -std=c11 -Wall -Wextra -Werror -o "$work/shared" "$work/example.c" "${shared[@]}"
    cc -static -o "$work/static" "$work/example.c" "${static[@]}"
    for program in shared static; do
        XDG_CACHE_HOME=$work/cache LD_LIBRARY_PATH=$root/lib "$work/$program" | grep '^31 moves, proven'
    done
}

mkdir "$work/unpacked"
tar -xf "$1" -C "$work/unpacked" --strip-components=1
make -s -C "$work/unpacked" install PREFIX="$work/prefix" >/dev/null
use "$work/unpacked" "$work/prefix"

git -c advice.detachedHead=false clone -q . "$work/clone"
cat >"$work/objcopy" <<'END'
#!/bin/sh
touch "$0.ran" && exec objcopy "$@"
END
chmod +x "$work/objcopy"
# As a packager would: staged, with tools and flags of their own.
OBJCOPY=$work/objcopy CFLAGS=-O0 \
    make -s -C "$work/clone" install DESTDIR="$work/staged" PREFIX=/usr >/dev/null
test -e "$work/objcopy.ran"
use "$work/clone" "$work/staged/usr"
echo "install: 2 passed, 0 failed"
