#!/bin/bash
# Usage: pack.sh ROOT FILE VERSION ARCH DEPENDENCY...   Packs what `make install` put in ROOT.
set -euo pipefail
root=$1 file=$2 version=$3 arch=$4
shift 4

libc=$(readelf -V "$root/usr/bin/quench" | sed -n 's/.*Name: GLIBC_\([0-9.]\+\).*/\1/p' |
    sort -V | tail -n 1)
size=$(du -sk "$root" | cut -f 1)
install -D -t "$root/DEBIAN" "$(dirname "$0")"/{postinst,prerm,postrm}
echo /etc/quench/quench.ini >"$root/DEBIAN/conffiles"
cat >"$root/DEBIAN/control" <<END
Package: quench
Version: $version
Architecture: $arch
Maintainer: The Quench project <quench@localhost>
Section: education
Priority: optional
Installed-Size: $size
Depends: libc6 (>= $libc)$(printf ', %s' "$@")
Description: science-museum exhibit in which visitors melt and freeze atoms
 Simulates twenty thousand atoms on the whole screen, with a knob and a touch
 screen as its controls, and runs unattended as a systemd service.
END
dpkg-deb --root-owner-group --build "$root" "$file" >/dev/null
echo "Built $file"
