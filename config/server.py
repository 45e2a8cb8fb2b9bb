"""`muster serve`: migrate, load the catalogue and serve with waitress."""

import errno
import ipaddress
import os
import signal
import socket
import sys
from typing import Any

import django
import ifaddr
from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connections
from waitress.server import create_server

MAX_BODY_BYTES = 21 * 1024 * 1024
# Containers, virtual machines and tunnels have private addresses too, which no phone can reach.
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg", "tailscale")


class CannotServe(Exception):
    pass


def lan_address() -> str:
    """This computer's likeliest address on the local network."""
    candidates = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not ((address := ipaddress.ip_address(ip.ip)).is_loopback or address.is_link_local)
    ]
    if not candidates:
        raise CannotServe("--lan found no network. Join the Wi-Fi, or set MUSTER_BASE_URL to this computer's address.")
    return min(candidates)[2]


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotServe(f"Port {port} is in use. Choose another with --port (or make run PORT=…).") from error
        raise CannotServe(f"Cannot listen on {host}:{port}: {error.strerror}.") from error


def proxy_options() -> dict[str, Any]:
    proxy = os.environ.get("MUSTER_TRUSTED_PROXY")
    return {"trusted_proxy": proxy, "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"} if proxy else {}


def prepare_database() -> None:
    settings.DATA_DIR.mkdir(parents=True, exist_ok=True, mode=0o700)
    try:
        call_command("migrate", verbosity=0, interactive=False)
    except OperationalError as error:
        raise CannotServe(f"The database does not answer: {error}") from error
    from builder.bin import empty_bin

    empty_bin()
    connections.close_all()


def serve(*, host: str | None, port: int, lan: bool) -> None:
    listener = listen(host or ("0.0.0.0" if lan else "127.0.0.1"), port)
    port = listener.getsockname()[1]
    if lan and not os.environ.get("MUSTER_BASE_URL"):
        os.environ["MUSTER_BASE_URL"] = f"http://{lan_address()}:{port}"
    django.setup()
    prepare_database()

    from config.wsgi import application

    server = create_server(
        application, sockets=[listener], threads=12, max_request_body_size=MAX_BODY_BYTES, **proxy_options()
    )
    print(f"Muster is ready: open {settings.BASE_URL or f'http://127.0.0.1:{port}'}/")
    if not lan and not settings.BASE_URL:
        print("Only this computer can open it. For the phones in the room, add --lan (or make run LAN=1).")
    print(f"Its data is in {settings.DATA_DIR}. Stop with Ctrl+C.", flush=True)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    server.run()
