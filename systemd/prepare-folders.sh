#!/bin/sh
# Creates the folders that the units write to. The argument names their owner, as chown takes it.
#
# StateDirectory= and CacheDirectory= would do this, but they keep a unit from starting on a
# read-only root. The units ignore a failure of this script, and then only saving fails.
set -eu
umask 077

state=/var/lib/kmsfire
cache=/var/cache/kmsfire

# The units of kmsfire 1.1 keep the saved tuning in this folder, and a link to it in place of ours.
# The folder itself cannot be renamed, since systemd 257 has mounted it by way of that link.
private=/var/lib/private/kmsfire
if [ "$(readlink -m $state)" = $private ]; then
    rm $state
fi
if [ -e $private/tuning ]; then
    mkdir -p $state
    mv -T $private/tuning $state/tuning
fi

# Each folder may be on a file system of its own, of which only one is writable.
status=0
for folder in $state $cache; do
    mkdir -p "$folder" && chown -hR "$1" "$folder/." || status=1
done
exit $status
