#!/bin/sh
# Runs once inside the new root, for the kernel release $1.
set -eu

depmod "$1" 2>/dev/null
echo guest >/etc/hostname
echo '127.0.0.1 localhost guest' >/etc/hosts
echo 'host /host 9p trans=virtio,version=9p2000.L,msize=262144 0 0' >/etc/fstab
printf '%s\n' 9pnet_virtio uinput >/etc/modules-load.d/guest.conf
mkdir /host

useradd -m -s /bin/bash -G video,input player
useradd -m -s /bin/bash -G video viewer
useradd -m -s /bin/bash stranger
useradd -m -s /bin/bash kiosk
echo 'player ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/player
touch /home/player/.hushlogin

systemctl -q enable test-shell.service
systemctl -q set-default multi-user.target

# Under emulation each of these costs time, at every boot, login or reload.
systemctl -q mask serial-getty@ttyS0.service e2scrub_reap.service ldconfig.service \
    apt-daily.timer dpkg-db-backup.timer systemd-hwdb-update.service user@.service \
    dev-hugepages.mount dev-mqueue.mount sys-kernel-debug.mount sys-kernel-tracing.mount \
    modprobe@configfs.service modprobe@dm_mod.service modprobe@efi_pstore.service \
    modprobe@fuse.service modprobe@loop.service kmod-static-nodes.service \
    systemd-random-seed.service systemd-sysusers.service systemd-remount-fs.service \
    systemd-update-utmp.service systemd-update-utmp-runlevel.service \
    systemd-journal-catalog-update.service
find /lib/systemd/system-generators -type f ! -name systemd-fstab-generator -delete
rm /lib/udev/rules.d/60-persistent-storage*
