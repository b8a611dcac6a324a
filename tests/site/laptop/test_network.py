import re

import ifaddr
import pytest

from konchinka_site.laptop import network, upkeep
from konchinka_site.laptop.run import Run
from tests.clients import visitor

HOME, OFFICE = "192.168.1.7/24", "10.0.0.5/22"


def adapters(found):
    split = ((name, *address.split("/")) for name, address in found.items())
    return [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, int(bits), name)]) for name, ip, bits in split
    ]


@pytest.mark.parametrize(
    "found",
    [
        {"lo": "127.0.0.1/8", "docker0": "172.17.0.1/16", "eth0": OFFICE, "wlan0": HOME},
        {"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1/24", "Intel(R) Wi-Fi 6": OFFICE},
        {
            "VMware Virtual Ethernet Adapter for VMnet8": "192.168.0.2/24",
            "Realtek PCIe GbE": OFFICE,
        },
        {"TAP-Windows Adapter V9": "192.168.0.6/24", "Famatech": "26.1.2.3/8", "Realtek": OFFICE},
        {"bridge100": "192.168.64.1/24", "utun4": "192.168.0.9/32", "en0": "172.20.10.2/28"},
        {"unheard-of": "192.168.0.1/24", "unknown": "192.168.0.9/32", "Ethernet": OFFICE},
    ],
)
def test_the_real_network_wins_the_code(found):
    assert network.wifi_first(adapters(found))[0] == [*found.values()][-1].split("/")[0]


def test_the_address_follows_the_network_and_a_choice_holds_while_it_can(
    club, settings, tmp_path, monkeypatch
):
    settings.DATA_DIR, settings.PUBLIC_URL = tmp_path, ""
    found, run = {"wlan0": HOME, "eth0": OFFICE}, Run(network.EVERYWHERE, 8000)
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters(found))

    def link():
        upkeep.follow_address(run)
        shown = visitor(club).get(f"/clubs/{club.pk}/links", headers={"Host": "localhost:8000"})
        return re.search(r'value="http://(.+?):8000/k/', shown.text)[1]

    assert link() == "192.168.1.7"
    run.choose("http://10.0.0.5:8000")
    run.choose("http://elsewhere.example")
    assert link() == "10.0.0.5"
    found = {"wlan0": "172.20.10.2/28"}
    assert link() == "172.20.10.2"
