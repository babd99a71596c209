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

"$@" install DESTDIR="$root" SYSCONFDIR=/elsewhere BUILD="$root/build" CFLAGS=-O0 KERNEL_FLAGS=
"$@" install DESTDIR="$root" SYSCONFDIR=/moved BUILD="$root/build" CFLAGS=-O0 KERNEL_FLAGS=
"$root/usr/local/bin/kmsfire" --help | grep -q /moved/kmsfire.conf ||
    fail "the program was not built again for a new SYSCONFDIR"

gif=$("$@" run ARGS="-c /dev/null --device $root/no-card --frames 2" 2>/dev/null | sed -n 's/.*: //p')
[ "$(head -c 6 "$gif")" = GIF89a ] || fail "make run recorded no GIF without a display"
echo "install, uninstall and run work"
