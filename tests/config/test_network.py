"""Which address `--lan` gives to the phones."""

from pathlib import Path

import ifaddr
import pytest

from config import network, server

LINUX = """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
vboxnet0\t0038A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0
tun0\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0
wlan0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0
eth0\t00000000\t0101A8C0\t0003\t0\t0\t100\t00000000\t0\t0\t0
"""
MAC = "   route to: default\ndestination: default\n    gateway: 10.0.0.1\n  interface: en0\n      flags: <UP,GATEWAY>\n"
WINDOWS = """Destination réseau    Masque réseau  Adr. passerelle   Adr. interface Métrique
          0.0.0.0          0.0.0.0         10.0.0.1         10.0.0.7     35
     192.168.56.0    255.255.255.0         On-link      192.168.56.1    281
Itinéraires persistants :
          0.0.0.0          0.0.0.0         10.0.0.1  Par défaut
"""


@pytest.mark.parametrize(
    ("platform", "table", "adapter"),
    [("linux", LINUX, "eth0"), ("darwin", MAC, "en0"), ("win32", WINDOWS, "10.0.0.7"), ("darwin", "", None)],
)
def test_the_default_route_is_read_from_the_systems_table(monkeypatch, platform, table, adapter):
    monkeypatch.setattr(Path, "read_text", lambda _path: table)
    monkeypatch.setattr(network, "command_output", lambda *_command: table)
    assert network.default_route(platform) == adapter


@pytest.mark.parametrize(
    ("other", "route"),
    [
        ("an unknown kind", "wifi"),
        ("an unknown kind", "10.0.0.7"),
        ("utun3", "utun3"),
        ("bridge100", None),
        ("docker0", None),
        ("VirtualBox Host-Only Ethernet Adapter", None),
        ("VMware Virtual Ethernet Adapter for VMnet8", None),
    ],
)
def test_the_wifi_comes_first_and_the_others_follow(monkeypatch, other, route):
    addresses = {"lo": "127.0.0.1", "eth0": "169.254.3.4", other: "192.168.56.1", "wifi": "10.0.0.7"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "default_route", lambda: route)
    assert network.lan_addresses() == ["10.0.0.7", "192.168.56.1"]


def test_the_other_addresses_are_printed_with_the_way_to_use_them(capsys):
    server.print_addresses(8000, lan=True, on_loopback=True, other_addresses=["192.168.56.1", "172.17.0.1"])
    printed = capsys.readouterr().out
    assert "192.168.56.1, 172.17.0.1" in printed
    assert "--lan 192.168.56.1" in printed
