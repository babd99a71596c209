#!/bin/sh
# Installs those of the named Debian packages that are missing, with sudo only when not root.
set -eu

if ! command -v apt-get >/dev/null; then
    echo "apt-get is not here; install your system's equivalents of: $*" >&2
    exit 1
fi

# One at a time, under make -j.
exec 9<"$0"
flock 9

missing=
for package; do
    [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | sort -u)" = installed ] ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# One broken third-party source should not stop an installation from the others.
as_root apt-get update -qq || true
# shellcheck disable=SC2086
as_root env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -y -qq \
    --no-install-recommends $missing 9<&-
