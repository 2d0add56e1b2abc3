"""The addresses at which phones can reach this machine."""

from ipaddress import IPv4Address

import ifaddr

# Containers, virtual machines and VPNs, on which no phone at the table is.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "tailscale", "tun", "utun", "wg", "zt")


def lan_addresses() -> list[str]:
    """Return this machine's IPv4 addresses, with Wi-Fi first.

    They are asked of the interfaces, since a hotspot has no route to anywhere.
    """
    adapters = [each for each in ifaddr.get_adapters() if not each.name.startswith(VIRTUAL)]
    adapters.sort(key=lambda adapter: not adapter.name.startswith("w"))
    addresses = [IPv4Address(ip.ip) for adapter in adapters for ip in adapter.ips if ip.is_IPv4]
    return [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
