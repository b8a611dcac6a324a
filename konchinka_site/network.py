"""The socket that `serve` listens on, and the addresses at which phones can reach it."""

import socket
import sys
from collections.abc import Iterable
from ipaddress import ip_address

import ifaddr

EVERYWHERE = "0.0.0.0"
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "hyper")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=1024)


def addresses(host: str, port: int) -> list[str]:
    hosts = wifi_first(ifaddr.get_adapters()) if host == EVERYWHERE else [host]
    return [f"http://[{at}]:{port}" if ":" in at else f"http://{at}:{port}" for at in hosts]


def wifi_first(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """This machine's IPv4 addresses: home networks first, VPNs and containers last."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), not ip.startswith("192.168."), ip)
        for adapter in adapters
        for ip in (each.ip for each in adapter.ips)
        if isinstance(ip, str) and not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)
    ]
    return [ip for *_, ip in sorted(found)] or ["localhost"]


def allow_open_files(wanted: int) -> None:
    """macOS starts a process with 256, and every phone in a hall holds one."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
