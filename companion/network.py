"""The addresses at which phones can reach this machine."""

from ipaddress import IPv4Address, ip_address, ip_network

import ifaddr

# Interfaces of containers, virtual machines and VPNs, which phones on the Wi-Fi cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "tap", "utun", "wg", "zt", "cni", "lx", "bridge")
_VIRTUAL_WORDS = ("vpn", "virtual", "vmware", "tailscale", "wireguard", "wsl", "podman", "zerotier")
_HOME_NETWORKS = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
EVERYWHERE = ("0.0.0.0", "::", "")


def _unlikeliness(interface: str, address: IPv4Address) -> tuple[bool, int]:
    name = interface.lower()
    virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_WORDS)
    homely = (rank for rank, network in enumerate(_HOME_NETWORKS) if address in network)
    return virtual, next(homely, len(_HOME_NETWORKS))


def home_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be on the home network first."""
    found = [
        (adapter.nice_name, IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    usable = [(name, address) for name, address in found if not (address.is_loopback or address.is_link_local)]
    return list(dict.fromkeys(str(address) for _, address in sorted(usable, key=lambda pair: _unlikeliness(*pair))))


def only_this_machine(host: str) -> bool:
    if host == "localhost" or host.endswith(".localhost"):
        return True
    try:
        address = ip_address(host)
    except ValueError:
        return False
    return address.is_loopback or address.is_unspecified


def origin(host: str, port: int | None, scheme: str = "http") -> str:
    return f"{scheme}://{f'[{host}]' if ':' in host else host}{f':{port}' if port else ''}"


def reachable_origins(bound_host: str, port: int | None) -> list[str]:
    """Where other devices find a server that listens on this host. Empty if they cannot."""
    hosts = home_addresses() if bound_host in EVERYWHERE else [bound_host]
    return [origin(host, port) for host in hosts if not only_this_machine(host)]
