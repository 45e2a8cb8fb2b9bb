"""`muster serve`: migrate, load the catalogue and serve with waitress."""

import contextlib
import errno
import gc
import os
import signal
import socket
import sys
from collections.abc import Iterable
from typing import Any

import django
from django.conf import settings
from django.core.management import CommandError
from django.db import OperationalError, close_old_connections, connection, connections
from django.urls import get_resolver
from waitress.server import create_server

from config.network import lan_addresses

# Threads for all requests but those in the PDF queue, and the most connections to PostgreSQL that a process opens.
THREADS = 12
# A browser holds up to six connections.
MAX_CONNECTIONS = 500
WANTED_FILES = 4096
# Ten times the largest upload, so that a file past that limit reaches its page and is refused in the player's language.
MAX_BODY_BYTES = 200 * 1024 * 1024


def listen(host: str, port: int) -> socket.socket:
    """Open the server's socket, or say why that cannot be done."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Choose another with --port (or make run PORT=…).") from error
        raise CommandError(f"Cannot listen on {host}:{port}: {error.strerror}.") from error


def proxy_options() -> dict[str, Any]:
    """Return the options that make waitress believe the trusted proxy, if there is one."""
    if not settings.TRUSTED_PROXY:
        return {}
    return {
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
        # A health check, or a proxy that names no scheme, must not be redirected for ever.
        "url_scheme": "https" if settings.SECURE_COOKIES else "http",
    }


def raise_file_limit() -> int:
    """Raise the limit on open files, which is only 256 on macOS, and return how many may now be open."""
    if sys.platform == "win32":
        return WANTED_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= WANTED_FILES:
        return WANTED_FILES
    allowed = WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, WANTED_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed


def prepare_database() -> None:
    """Migrate, load the catalogue, share the secret key and erase what has expired."""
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


def pool_connections() -> None:
    """Have the threads share a few connections to PostgreSQL, which allows only 100 for all processes.

    This comes after `prepare_database`, whose lock lasts as long as its connection and whose errors a pool would hide.
    """
    if connection.vendor == "postgresql":
        connection.settings_dict["CONN_MAX_AGE"] = 0
        # A short `reconnect_timeout` keeps the pool from sleeping on after the database has come back.
        pool = {"min_size": 1, "max_size": THREADS, "timeout": 15, "max_idle": 30, "reconnect_timeout": 2}
        connection.settings_dict["OPTIONS"]["pool"] = pool


def print_addresses(port: int, *, lan: bool, on_loopback: bool, other_addresses: list[str]) -> None:
    """Tell the host where to open Muster, and where its data is."""
    print(f"Muster is ready: open {settings.BASE_URL or f'http://127.0.0.1:{port}'}/")
    if lan and on_loopback:
        # Cookies belong to one host name, so the lists that were made without --lan are at this address alone.
        print(f"That is for the phones. On this computer, your lists stay at http://127.0.0.1:{port}/")
    elif not lan and not settings.BASE_URL:
        print("Only this computer can open it. For the phones in the room, add --lan (or make run LAN=1).")
    if other_addresses:
        print(f"This computer's other addresses: {', '.join(other_addresses)}.")
        print(f"If the phones cannot open Muster, start it again with one of them, as in --lan {other_addresses[0]}")
    database = settings.DATABASES["default"]["NAME"]
    engine = "" if connection.vendor == "sqlite" else ", on PostgreSQL"
    print(f"Its data is in {database}{engine}. Stop with Ctrl+C.", flush=True)


def serve(*, host: str | None, port: int, lan: bool, lan_address: str | None = None) -> None:
    """Run the site until it is stopped. With `lan`, links carry `lan_address`, or else the likeliest address."""
    listener = listen(host or ("0.0.0.0" if lan else "127.0.0.1"), port)
    listening_on, port = listener.getsockname()[:2]
    other_addresses: list[str] = []
    if lan_address:
        os.environ["MUSTER_BASE_URL"] = f"http://{lan_address}:{port}"
    elif lan and not os.environ.get("MUSTER_BASE_URL"):
        addresses = lan_addresses()
        if not addresses:
            raise CommandError("--lan found no network. Join the Wi-Fi, or give this computer's address after --lan.")
        best, *other_addresses = [listening_on] if listening_on in addresses else addresses
        os.environ["MUSTER_BASE_URL"] = f"http://{best}:{port}"
    # Nearly all that is loaded now lives for good, so the collector need not walk it, now or later.
    gc.disable()
    # After every query, a thread waits this long to get the interpreter back from a busy one. The default is 5 ms.
    sys.setswitchinterval(0.001)
    django.setup()
    prepare_database()
    pool_connections()

    from builder.pdf import printing, queue
    from config.wsgi import application

    def respond(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        try:
            return application(environ, start_response)
        finally:
            # Django does this as a response closes, but waitress closes a file's response in another thread.
            close_old_connections()

    def stop(*_signal: object) -> None:
        # Waitress waits for its threads, so those that wait for a PDF must be answered first.
        printing.POOL.close()
        sys.exit(0)

    # Loads every view now, so that the first visitor does not wait for that.
    get_resolver().check()
    server = create_server(
        respond,
        sockets=[listener],
        threads=THREADS + queue.PLACES,
        # The other files are for the database, and for large requests and replies.
        connection_limit=min(MAX_CONNECTIONS, raise_file_limit() // 4),
        asyncore_use_poll=True,
        max_request_body_size=MAX_BODY_BYTES,
        # At the default of 8 KB a read, a large upload takes thousands of turns round the loop.
        recv_bytes=2**18,
        **proxy_options(),
    )
    gc.freeze()
    # A check makes thousands of short-lived objects. At the default of 700, collecting takes a good share of its time.
    gc.set_threshold(20_000)
    gc.enable()
    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGINT, stop)
    on_loopback = listening_on in ("0.0.0.0", "127.0.0.1")
    print_addresses(port, lan=lan, on_loopback=on_loopback, other_addresses=other_addresses)
    server.run()
