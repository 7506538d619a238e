# shellcheck shell=bash
# Where the image's packages come from: MIRROR and SECURITY_MIRROR, or else this machine's apt's.

mirror_labelled() {
    # shellcheck disable=SC2016 # apt expands the field
    apt-get indextargets --format '$(REPO_URI)' "Label: $1" 'Created-By: Packages' | sed -n 1p | grep . ||
        { echo "apt knows no $1 mirror: run apt-get update, or set $2" >&2 && return 1; }
}

# Prints a sources.list. Nothing comes from backports unless it is asked for as NAME/trixie-backports.
debian_sources() {
    local mirror security options='[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]'
    mirror=${MIRROR:-$(mirror_labelled Debian MIRROR)} || return
    security=${SECURITY_MIRROR:-$(mirror_labelled Debian-Security SECURITY_MIRROR)} || return
    printf "deb $options %s main non-free-firmware\n" \
        "$mirror "trixie{,-updates,-backports} "$security trixie-security"
}
