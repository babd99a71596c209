#!/bin/sh
# Packs busybox, the virtio drivers and the program into an initramfs on stdout. A program that is
# not static is one for arm64, and gets its libraries from the sysroot.
#
# usage: build-initramfs.sh KERNEL_ROOT PROGRAM [SYSROOT]
set -eu
PATH=$PATH:/usr/sbin:/sbin

kernel=$1 program=$2 sysroot=${3:-}
version=$(ls "$kernel/lib/modules")
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT

(cd "$root" && mkdir bin dev lib modules proc run sys)
install -m 755 "$(dirname "$0")/guest-init.sh" "$root/init"
cp "$kernel/bin/busybox" "$program" "$root/bin"

if [ -n "$sysroot" ]; then
    cp "$sysroot/lib/ld-linux-aarch64.so.1" "$root/lib"
    qemu-aarch64 -L "$sysroot" -E LD_TRACE_LOADED_OBJECTS=1 "$program" |
        awk '$2 == "=>" { print $3 }' | while read -r library; do
        cp "$sysroot$library" "$root/lib"
    done
fi

# Numbered, so that each module is loaded after those it needs.
depmod -b "$kernel" "$version"
modprobe -d "$kernel" -S "$version" --show-depends -a virtio_pci virtio_gpu virtio_input evdev |
    awk '$1 == "insmod" && !seen[$2]++ { print 100 + NR, $2 }' |
    while read -r number module; do
        cp "$module" "$root/modules/$number-$(basename "$module")"
    done

cd "$root"
find . | cpio --quiet --create --format=newc --owner=0:0
