#!/bin/bash
# Usage: unpack-prometheus.sh FOLDER   Puts Debian's promtool and node exporter in FOLDER/usr/bin.
# They are unpacked and not installed, because installing them starts servers.
set -euo pipefail
mkdir -p "$1"
cd "$1"
[[ ! -e unpacked ]] || exit 0

# Debian 12 has promtool in the server's package.
with_promtool=prometheus
if [[ $(LC_ALL=C apt-cache policy promtool) =~ Candidate:\ [0-9] ]]; then
    with_promtool=promtool
fi
echo "Unpacking $with_promtool and prometheus-node-exporter into $1" >&2
rm -f ./*.deb
apt-get download -qq -o APT::Sandbox::User="$(id -un)" "$with_promtool" prometheus-node-exporter ||
    { echo "If the package lists are missing or old, run: sudo apt-get update" >&2 && exit 1; }
for package in ./*.deb; do
    dpkg-deb --extract "$package" .
done
rm ./*.deb
touch unpacked
