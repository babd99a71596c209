#!/bin/sh
# Unpacks Debian packages of another architecture, and all they depend on, into a folder.
# apt reads this machine's sources but keeps its state beside that folder, so nothing is installed.
#
# usage: unpack-packages.sh ARCHITECTURE FOLDER PACKAGE...
set -eu

architecture=$1
mkdir -p "$2"
root=$(realpath "$2")
state=$(dirname "$root")/apt
shift 2

mkdir -p "$state/lists/partial" "$state/archives/partial"
cat >"$state/apt.conf" <<END
#clear APT::Architectures;
#clear APT::Update;
APT::Architecture "$architecture";
APT::Architectures { "$architecture"; };
APT::Sandbox::User "$(id -un)";
Acquire::Languages "none";
Acquire::Retries "3";
Debug::NoLocking "true";
Dir::Cache "$state";
Dir::State "$state";
Dir::State::status "/dev/null";
END

private_apt() {
    apt-get -qq -c "$state/apt.conf" "$@"
}

rm -f "$state"/archives/*.deb
# A third-party source may lack this architecture; a missing package is reported below.
private_apt update || true
if ! private_apt install --download-only --no-install-recommends -y "$@"; then
    echo "this machine's apt sources must serve $architecture packages, as Debian's do" >&2
    exit 1
fi

for package in "$state"/archives/*.deb; do
    dpkg-deb --extract "$package" "$root"
done

# Absolute links would lead out of the folder, to this machine's own libraries.
find "$root" -type l -lname '/*' | while read -r link; do
    ln -sfnr "$root$(readlink "$link")" "$link"
done
