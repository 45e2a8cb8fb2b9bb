"""Finds this computer's addresses on the local network. It reads the system's own tables, and sends no packet."""

import ipaddress
import re
import subprocess
import sys
from pathlib import Path

import ifaddr

# No phone can reach these adapters, though their addresses are private too. Windows gives the longer names.
TUNNELS = ("tun", "utun", "tap", "wg", "wireguard", "tailscale", "ppp", "ipsec")
VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "hyper-v")

# Each finds the default route's adapter in the system's routing table: by its name, or on Windows by its address.
LINUX_ROUTE = re.compile(r"^(?P<adapter>\S+)\s+0{8}\s+\w{8}\s+\w+\s+\d+\s+\d+\s+(?P<metric>\d+)\s+0{8}\s", re.MULTILINE)
WINDOWS_ROUTE = re.compile(r"^\s*0\.0\.0\.0\s+0\.0\.0\.0\s+\S+\s+(?P<adapter>[\d.]+)\s+(?P<metric>\d+)", re.MULTILINE)
MAC_ROUTE = re.compile(r"^\s*interface: (?P<adapter>\S+)", re.MULTILINE)


def command_output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=5).stdout


def default_route(platform: str = sys.platform) -> str | None:
    """Return the name or the address of the adapter that has the default route. A hall's network may have none."""
    try:
        if platform == "linux":
            routes = LINUX_ROUTE.finditer(Path("/proc/net/route").read_text())
        elif platform == "win32":
            routes = WINDOWS_ROUTE.finditer(command_output("route", "print", "-4"))
        else:
            routes = MAC_ROUTE.finditer(command_output("/sbin/route", "-n", "get", "default"))
    except (OSError, subprocess.TimeoutExpired):
        return None
    best = min(routes, key=lambda route: int(route.groupdict().get("metric", 0)), default=None)
    return best["adapter"] if best else None


def lan_addresses() -> list[str]:
    """List this computer's IPv4 addresses, starting with the one that phones are likeliest to reach."""
    route = default_route()
    drawbacks = {}
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        for address in (ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if address.is_loopback or address.is_link_local:
                continue
            drawbacks[str(address)] = (
                # This counts first, since a VPN takes the default route for itself.
                name.startswith(TUNNELS),
                route not in (adapter.name, str(address)),
                name.startswith(VIRTUAL),
                not str(address).startswith("192.168."),
            )
    return sorted(drawbacks, key=lambda address: drawbacks[address])
