#!/bin/bash
# Usage: sysroot.sh FOLDER SUITE ARCHITECTURE PACKAGE...
# Unpacks Debian packages into FOLDER to cross-compile against, unless it holds them already.
# The mirror is MIRROR, or the one from which this machine's apt takes Debian.
set -euo pipefail
folder=$1 suite=$2 architecture=$3
shift 3

stamp=$folder/.packages
wanted=$(printf '%s\n' "$suite" "$architecture" "$@")
[[ -f $stamp ]] && ! grep -qvxFf "$stamp" <<<"$wanted" && exit 0
if [[ -e $folder && ! -f $stamp ]]; then
    echo "$folder is not a sysroot made by this script, so it is left alone" >&2
    exit 1
fi

debian_mirror() {
    # shellcheck disable=SC2016 # apt expands the field
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Created-By: Packages' | sed -n 1p
}
mirror=${MIRROR:-$(debian_mirror)}
if [[ -z $mirror ]]; then
    echo "apt knows no Debian mirror: run apt-get update, or set MIRROR" >&2
    exit 1
fi

rm -rf "$folder.new"
mkdir -p "$folder.new"
# Nothing is installed, only unpacked, so an ordinary user needs no chroot.
mode=chrootless
[[ $EUID -ne 0 ]] || mode=root
mmdebstrap --quiet --mode=$mode --variant=extract --architectures="$architecture" \
    --include="$*" "$suite" "$folder.new" "deb $mirror $suite main"

# Absolute links would lead to this machine's own libraries.
find "$folder.new" -type l -lname '/*' -print0 | while IFS= read -r -d '' link; do
    ln -sfnr "$folder.new$(readlink "$link")" "$link"
done
# From Debian 13, packages rely on /lib being /usr/lib.
[[ -e $folder.new/lib ]] || ln -s usr/lib "$folder.new/lib"

echo "$wanted" >"$folder.new/.packages"
rm -rf "$folder"
mv "$folder.new" "$folder"
