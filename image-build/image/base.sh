#!/bin/bash
# Usage: base.sh FILE.tar ARCHITECTURE PACKAGE...   Run it under isolated.sh.
# The slow part of an image, which the boards of one architecture share: Debian 13 with the given
# packages, and without a kernel, apt or Quench.
set -euo pipefail
file=$1 architecture=$2
shift 2
source image-build/image/sources.sh

sources=$(debian_sources)
# A font cache holds only while its folders' times match, and squashfs keeps whole seconds.
# shellcheck disable=SC2016 # mmdebstrap gives each hook the root as $1
mmdebstrap --mode=root --variant=essential --architectures="$architecture" --format=tar \
    --skip=check/qemu --include="$*" --dpkgopt=force-unsafe-io \
    --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-include=/usr/share/doc/*/copyright' \
    --dpkgopt='path-exclude=/usr/share/man/*' --dpkgopt='path-exclude=/usr/share/info/*' \
    --dpkgopt='path-exclude=/usr/share/locale/*' \
    --dpkgopt='path-exclude=/usr/share/fonts/*/NotoSerif*' \
    --customize-hook='find "$1/usr/share/fonts" "$1/usr/local/share/fonts" -type d -exec touch -d @1 {} +' \
    --customize-hook='chroot "$1" fc-cache --system-only --force' \
    trixie "$file" - <<<"$sources"
