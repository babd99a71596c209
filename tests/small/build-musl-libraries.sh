#!/bin/sh
# Builds libdrm and libevdev from Debian 13's source packages, as static libraries for musl.
# apt keeps its state in the folder too, so nothing is installed.
#
# usage: build-musl-libraries.sh FOLDER
set -eu

mkdir -p "$1"
prefix=$(realpath "$1")
work=$prefix/work
rm -rf "$work"
mkdir -p "$work/lists/partial" "$prefix/include"
cd "$work"

# shellcheck disable=SC2016
apt-get indextargets --format 'deb-src $(REPO_URI) trixie main' 'Label: Debian' 'Component: main' |
    sort -u >sources.list
private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o Acquire::Retries=3 \
        -o APT::Sandbox::User="$(id -un)" "$@"
}
private_apt update
private_apt source --download-only --tar-only libdrm libevdev >/dev/null

# musl-gcc sees no system headers, but the kernel's serve any C library.
ln -sfn /usr/include/linux /usr/include/asm-generic "/usr/include/$(gcc -dumpmachine)/asm" \
    "$prefix/include/"

# build NAME MESON-OPTION...
build() {
    name=$1
    shift
    mkdir "$name"
    tar -C "$name" --strip-components=1 -xf "$name"_*.orig.tar.?z
    {
        env -u MAKEFLAGS CC=musl-gcc CFLAGS="-isystem $prefix/include" PKG_CONFIG_LIBDIR=/nowhere \
            meson setup "$name/out" "$name" --prefix="$prefix" --libdir=lib --buildtype=release \
            --default-library=static "$@" && ninja -C "$name/out" install
    } >"$name.log" 2>&1 || { tail -n 40 "$name.log" >&2; exit 1; }
}

build libdrm --auto-features=disabled -Dtests=false
build libevdev -Dtests=disabled -Ddocumentation=disabled
cd "$prefix"
rm -rf "$work"
