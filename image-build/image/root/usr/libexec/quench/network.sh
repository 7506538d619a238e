#!/bin/bash
# Usage: network.sh [FOLDER]   Starts what the settings ask for of network, time and metrics, and
# stops the rest. FOLDER stands in for /run.
set -euo pipefail
run=${1:-/run}

declare -A setting
while read -r key _ value; do
    setting[$key]=$value
done < <(quench check 2>/dev/null | grep -E '^(network|metrics)\.')

# 255.255.255.0 gives 24.
prefix_length() {
    local part bits=0
    for part in ${1//./ }; do
        for (( ; part > 0; part >>= 1)); do bits=$((bits + (part & 1))); done
    done
    echo $bits
}

describe_network() {
    printf '%s\n' '[Match]' Type=ether '[Network]' "DNS=${setting[network.dns]}"
    if [[ -n ${setting[network.address]} ]]; then
        echo "Address=${setting[network.address]}/$(prefix_length "${setting[network.netmask]:-255.255.255.0}")"
        [[ -z ${setting[network.gateway]} ]] || echo "Gateway=${setting[network.gateway]}"
    else
        # The machine ID is new at each start, so the address must not depend on it.
        printf '%s\n' DHCP=ipv4 '[DHCPv4]' ClientIdentifier=mac UseHostname=no "Hostname=${setting[network.name]}"
    fi
}

network=(systemd-networkd.{socket,service} systemd-resolved.service)
systemctl stop quench-metrics.service systemd-timesyncd.service "${network[@]}"
[[ ${setting[network.wired]} == yes ]] || exit 0

mkdir -p "$run"/systemd/{network,timesyncd.conf.d}
describe_network >"$run/systemd/network/50-quench.network"
printf '[Time]\nNTP=%s\n' "${setting[network.time_server]}" >"$run/systemd/timesyncd.conf.d/quench.conf"
echo "PORT=${setting[metrics.port]}" >"$run/quench-metrics.env"

[[ ${setting[network.time_sync]} == no ]] || network+=(systemd-timesyncd.service)
[[ ${setting[metrics.serve]} == no ]] || network+=(quench-metrics.service)
systemctl start --no-block "${network[@]}"
