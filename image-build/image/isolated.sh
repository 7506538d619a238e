#!/bin/bash
# Usage: isolated.sh ARCHITECTURE COMMAND...
# Runs the command as root of namespaces of its own, in which it may chroot into a Debian of that
# architecture. Its mounts and its emulator are invisible outside, and end with it.
set -euo pipefail
architecture=$1
shift
namespaces=(--mount --pid --fork --kill-child --mount-proc)

if [[ $$ -eq 1 ]]; then
    export PATH=$PATH:/usr/sbin:/sbin
    if [[ $architecture != "$(dpkg --print-architecture)" ]]; then
        machine=${architecture/arm64/aarch64}
        # Before Linux 6.7 this cannot be mounted, and the emulator that the host has registered serves.
        ! mount -t binfmt_misc binfmt_misc /proc/sys/fs/binfmt_misc ||
            grep '^:' "/usr/lib/binfmt.d/qemu-${machine/amd64/x86_64}.conf" >/proc/sys/fs/binfmt_misc/register
    fi
    "$@"
elif [[ $EUID -ne 0 ]]; then
    unshare --map-auto --map-root-user "${namespaces[@]}" "$0" "$architecture" "$@"
else
    # Root has no entry in /etc/subuid, and needs none to write the maps itself.
    coproc holder { exec unshare --user sh -c 'echo && cat'; }
    read -r -u "${holder[0]}"
    # shellcheck disable=SC2154 # coproc sets it
    process=$holder_PID
    echo '0 0 65536' | tee "/proc/$process/"{uid,gid}_map >/dev/null
    nsenter --user --target "$process" unshare "${namespaces[@]}" "$0" "$architecture" "$@"
fi
