"""What the settings read from the machine: folders, the secret key, the public address and the release."""

import hashlib
import os
import secrets
import tempfile
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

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


def mail_server() -> SplitResult:
    parts = urlsplit(os.environ.get("MUSTER_MAIL_URL", ""))
    if parts.geturl() and (parts.scheme not in ("smtp", "smtps") or not parts.hostname):
        raise ImproperlyConfigured("MUSTER_MAIL_URL must look like smtp://user:password@mail.example.org:587.")
    return parts


def rate_limits(defaults: dict[str, int]) -> dict[str, int]:
    wanted = os.environ.get("MUSTER_RATE_LIMITS", "").strip().lower()
    if wanted == "off":
        return {}
    changes = dict(pair.strip().partition("=")[::2] for pair in wanted.split(",") if wanted not in ("", "on"))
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
