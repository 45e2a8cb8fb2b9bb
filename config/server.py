"""`muster serve`: migrate, load the catalogue and serve with waitress."""

import contextlib
import ctypes
import errno
import gc
import ipaddress
import os
import signal
import socket
import sys
from typing import Any

import django
import ifaddr
from django.conf import settings
from django.core.management import CommandError
from django.db import OperationalError, connection, connections
from django.urls import get_resolver

from config.connections import Server

MAX_BODY_BYTES = 21 * 1024 * 1024
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8
# Containers, virtual machines and tunnels have private addresses too, which no phone can reach.
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg", "tailscale")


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
        raise CommandError("--lan found no network. Join the Wi-Fi, or set MUSTER_BASE_URL to this computer's address.")
    return min(candidates)[2]


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Choose another with --port (or make run PORT=…).") from error
        raise CommandError(f"Cannot listen on {host}:{port}: {error.strerror}.") from error


def proxy_options() -> dict[str, Any]:
    if not settings.TRUSTED_PROXY:
        return {}
    return {
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
        # A health check, or a proxy that names no scheme, must not be redirected for ever.
        "url_scheme": "https" if settings.SECURE_COOKIES else "http",
    }


def share_between_threads() -> None:
    """Keeps one heavy request from costing the others their time, and the process its memory."""
    # After every query, a thread waits this long to get the interpreter back from a busy one. The default is 5 ms.
    sys.setswitchinterval(0.001)
    # With a heap for each thread, glibc would keep the most that each has ever needed.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_ARENA_MAX, 1)
        # A block this large goes back to the system when it is freed. Left alone, glibc raises the bar to 32 MB.
        mallopt(M_MMAP_THRESHOLD, 256 * 1024)


def prepare_database() -> None:
    from builder.management.cleanup import sweep
    from builder.management.database import startup_lock, upgrade
    from builder.models import SiteKey

    with startup_lock():
        upgrade()
        if not os.environ.get("MUSTER_SECRET_KEY"):
            settings.SECRET_KEY = SiteKey.objects.get_or_create(pk=1, defaults={"value": settings.SECRET_KEY})[0].value
        # With the disk full, lists can still be read.
        with contextlib.suppress(OperationalError):
            sweep()
    connections.close_all()


def serve(*, host: str | None, port: int, lan: bool) -> None:
    listener = listen(host or ("0.0.0.0" if lan else "127.0.0.1"), port)
    port = listener.getsockname()[1]
    if lan and not os.environ.get("MUSTER_BASE_URL"):
        os.environ["MUSTER_BASE_URL"] = f"http://{lan_address()}:{port}"
    # Nearly all that is loaded now lives for good, so the collector need not walk it, now or later.
    gc.disable()
    share_between_threads()
    django.setup()
    prepare_database()

    from builder.pdf.printing import POOL
    from builder.web.threads import WAITING
    from config.wsgi import application

    # Loads every view now, so that the first visitor does not wait for that.
    get_resolver().check()
    server = Server(application, listener, max_request_body_size=MAX_BODY_BYTES, **proxy_options())
    WAITING.on_change = server.threads.make_up_for
    server.threads.before_stopping.append(POOL.close)
    # Those who wait for a PDF must leave connections for those who edit.
    POOL.places.count = min(POOL.places.count, server.most * 3 // 4)
    gc.freeze()
    # A check makes thousands of short-lived objects. At the default of 700, collecting takes a good share of its time.
    gc.set_threshold(20_000)
    gc.enable()
    print(f"Muster is ready: open {settings.BASE_URL or f'http://127.0.0.1:{port}'}/")
    if lan and listener.getsockname()[0] in ("0.0.0.0", "127.0.0.1"):
        # Cookies belong to one host name, so the lists that were made without --lan are at this address alone.
        print(f"That is for the phones. On this computer, your lists stay at http://127.0.0.1:{port}/")
    elif not lan and not settings.BASE_URL:
        print("Only this computer can open it. For the phones in the room, add --lan (or make run LAN=1).")
    database = settings.DATABASES["default"]["NAME"]
    print(
        f"Its data is in {database}{'' if connection.vendor == 'sqlite' else ', on PostgreSQL'}. Stop with Ctrl+C.",
        flush=True,
    )
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    server.run()
