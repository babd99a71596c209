#!/bin/sh
# `make install`, `uninstall` and `run` as a user meets them. The arguments are the make command.
set -eu

root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
config=$root/etc/kmsfire.conf

fail() {
    echo "check-install: $1" >&2
    exit 1
}

"$@" install DESTDIR="$root" PREFIX=/opt/fire
grep -q '^ExecStart=/opt/fire/bin/kmsfire ' "$root/opt/fire/lib/systemd/system/kmsfire.service" ||
    fail "the unit does not follow PREFIX"
[ -s "$root/opt/fire/share/man/man1/kmsfire.1" ] || fail "there is no manual page"
(cd "$root" && opt/fire/bin/kmsfire --config "$config" --text Hi --frames 2 --record - | wc -c) |
    grep -qx 384030 || fail "the installed program does not record two frames"
"$@" uninstall DESTDIR="$root" PREFIX=/opt/fire
[ -z "$(find "$root" -type f)" ] || fail "uninstall left files"

echo 'idle = 1m' >"$config"
"$@" install DESTDIR="$root"
"$@" uninstall DESTDIR="$root"
[ "$(cat "$config")" = 'idle = 1m' ] || fail "an existing config was touched"

gif=$("$@" run ARGS="-c /dev/null --device $root/no-card --frames 2" 2>/dev/null | sed -n 's/.*: //p')
[ "$(head -c 6 "$gif")" = GIF89a ] || fail "make run recorded no GIF without a display"

# The rest works on copies from the tarball, with none of the caller's variables.
"$@" dist >/dev/null
unset MAKEFLAGS WERROR
quick="make -s -j$(nproc) MINIMAL=1 CFLAGS=-g KERNEL_FLAGS="
for copy in one two; do
    mkdir "$root/$copy"
    tar -C "$root/$copy" --strip-components=1 -xf build/kmsfire-*.tar.gz
    $quick -C "$root/$copy" CC=cc CPPFLAGS='-DMARK="#$$"'
done
cmp "$root/one/build/kmsfire" "$root/two/build/kmsfire" || fail "two builds differ"

make -s -C "$root/one" install DESTDIR="$root" prefix=/opt/fire CC=false PKG_CONFIG=false
cmp "$root/opt/fire/bin/kmsfire" "$root/two/build/kmsfire" || fail "install built another program"
for named in sysconfdir=/moved ''; do
    make -s -j"$(nproc)" -C "$root/one" install DESTDIR="$root" $named
    "$root/usr/local/bin/kmsfire" --help | grep -q /moved/kmsfire.conf ||
        fail "the program was not built for the last SYSCONFDIR"
    "$root/usr/local/bin/kmsfire" --version | grep -qx 'features: none' ||
        fail "a new SYSCONFDIR lost the variables of the build"
done

# says WORDS PKG-CONFIG-MODULES MAKE-ARGUMENT...
says() {
    rm -rf "$root/modules" && mkdir "$root/modules"
    for module in $2; do
        cp "$(pkg-config --variable=pcfiledir "$module")/$module.pc" "$root/modules"
    done
    words=$1
    shift 2
    PKG_CONFIG_LIBDIR=$root/modules make -s -C "$root/two" "$@" 2>&1 | grep -q "$words" ||
        fail "make $* does not say: $words"
}
says 'kmsfire needs libdrm (Debian: libdrm-dev)' libevdev
says 'WITH_SOUND=1 needs alsa (Debian: libasound2-dev)' 'libdrm libevdev' WITH_SOUND=1
says 'Building with WITH_SOUND=0 for lack of alsa' 'libdrm libevdev' build/flags

echo "install, uninstall, run and dist work"
