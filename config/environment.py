"""What the settings read from the machine: folders, the secret key, the public address and the release."""

import hashlib
import os
import re
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

CODE_DIR = Path(__file__).resolve().parent.parent
# A checkout keeps templates, static files, fixtures and translations beside the code; a wheel, inside this package.
ASSETS_DIR = CODE_DIR if (CODE_DIR / "fixtures" / "warband").is_dir() else CODE_DIR / "config" / "assets"


def data_dir() -> Path:
    return Path(os.environ.get("MUSTER_DATA_DIR") or user_data_path("muster", appauthor=False)).expanduser().resolve()


def secret_key() -> str:
    if key := os.environ.get("MUSTER_SECRET_KEY"):
        return key
    path = data_dir() / "secret-key"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        # Written aside and renamed, so that no other process reads half a key. Only its owner can read the file.
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as unfinished:
            unfinished.write(secrets.token_urlsafe(50))
        Path(unfinished.name).replace(path)
    return path.read_text().strip()


def base_url() -> str:
    url = os.environ.get("MUSTER_BASE_URL", "").strip().rstrip("/")
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path or parts.query):
        raise ImproperlyConfigured(f"MUSTER_BASE_URL must look like https://muster.example.org, not {url!r}.")
    return url


def split_secret_url(variable: str) -> SplitResult:
    """Split the address that a variable holds. It may hold a password, so no error quotes any part of it."""
    url = os.environ.get(variable, "").strip()
    try:
        parts = urlsplit(url)
        parts.port  # noqa: B018 - reading it checks that it is a number
    except ValueError:
        parts = None
    # A password's /, ? or # ends the host early, and leaves its @ behind. PostgreSQL takes these two options there.
    query = re.sub(r"(^|&)(user|password)=[^&]*", "", parts.query) if parts else ""
    if parts is None or "#" in url or "@" in parts.path + query:
        raise ImproperlyConfigured(
            f"{variable} cannot be read. In its password, write / as %2F, # as %23, ? as %3F, [ as %5B and ] as %5D. "
            "Its port, if it has one, must be a number."
        )
    return parts


def database_from_url() -> dict[str, Any] | None:
    """Return the settings of the database that DATABASE_URL names, or None if it is not set."""
    url = os.environ.get("DATABASE_URL", "").strip()
    if not url:
        return None
    if not url.startswith("sqlite:"):
        split_secret_url("DATABASE_URL")
    try:
        return dict(dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True))
    except ValueError:
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/name.") from None


def mail_server() -> SplitResult:
    """Return the parts of MUSTER_MAIL_URL, which are empty if it is not set."""
    parts = split_secret_url("MUSTER_MAIL_URL")
    if parts.geturl() and (parts.scheme not in ("smtp", "smtps") or not parts.hostname or "@" in parts.query):
        raise ImproperlyConfigured("MUSTER_MAIL_URL must look like smtp://user:password@mail.example.org:587.")
    return parts


def rate_limits(defaults: dict[str, int]) -> dict[str, int]:
    wanted = os.environ.get("MUSTER_RATE_LIMITS", "").strip().lower()
    if wanted == "off":
        return {}
    changes = dict(pair.strip().partition("=")[::2] for pair in wanted.split(",") if wanted not in ("", "on"))
    # There is no such limit any more, and a host's old setting must not keep his server from starting.
    changes.pop("work", None)
    if not all(name in defaults and figure.isdecimal() for name, figure in changes.items()):
        known = ", ".join(defaults)
        raise ImproperlyConfigured(f"MUSTER_RATE_LIMITS must be off, or look like lists=50,pdfs=20. Limits: {known}.")
    return defaults | {name: int(figure) for name, figure in changes.items()}


def release() -> str:
    """A digest of all that shapes a page or a PDF, so that no cache outlives an upgrade."""
    files = [path for package in ("builder", "rules") for path in (CODE_DIR / package).rglob("*.py")]
    folders = ("templates", "static", "locale", "fixtures")
    files += [path for folder in folders for path in (ASSETS_DIR / folder).rglob("*.*")]
    digest = hashlib.sha256()
    for path in sorted(files):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
