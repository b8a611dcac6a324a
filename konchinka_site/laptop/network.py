"""The socket that `serve` listens on, and the addresses at which phones can reach it."""

import re
import socket
import sys
from collections.abc import Iterable
from ipaddress import ip_address

import ifaddr

EVERYWHERE = "0.0.0.0"
LOOPBACK = "127.0.0.1"
# Adapters by their names on Linux and macOS, and by their descriptions on Windows.
VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lxc|lxd|vmnet|vnic|vbox|u?tun|tap|wg|zt|ppp|ipsec|feth|ham)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|anyconnect"
    r"|amnezia|outline|warp|lynx|fortinet|pangp|bluetooth",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11|беспровод", re.IGNORECASE)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=2048)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)  # phones leave with no word
    # Connections inherit it. Without it, an answer's end waits 40 ms for its start's receipt.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def addresses(host: str, port: int) -> list[str]:
    hosts = wifi_first(ifaddr.get_adapters()) if host == EVERYWHERE else [host]
    return [url(each, port) for each in hosts]


def wifi_first(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """This machine's IPv4 addresses: a real local network first, VPNs and virtual machines last."""
    found = [
        (_doubts(adapter.nice_name, each.ip, each.network_prefix), each.ip)
        for adapter in adapters
        for each in adapter.ips
        if isinstance(each.ip, str)
        and not (ip_address(each.ip).is_loopback or ip_address(each.ip).is_link_local)
    ]
    return [ip for _doubt, ip in sorted(found)] or ["localhost"]


def _doubts(name: str, ip: str, prefix: int) -> list[bool]:
    """The gravest first. A router keeps the address that ends in 1, and so does a VM's host."""
    return [
        bool(VIRTUAL.search(name)) or prefix > 29,
        not ip_address(ip).is_private,
        ip.endswith(".1"),
        not WIRELESS.search(name),
        not ip.startswith("192.168."),
    ]


def allow_open_files(wanted: int) -> None:
    """macOS starts a process with 256, and every phone in a hall holds one."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
