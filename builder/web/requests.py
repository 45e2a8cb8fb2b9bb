import hashlib

from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme


def is_form(request: HttpRequest) -> bool:
    """Whether a page's form was posted. The API's bodies are left unread, since it takes some as streams."""
    return request.method == "POST" and not request.path.startswith("/api/") and "csrfmiddlewaretoken" in request.POST


def from_script(request: HttpRequest) -> bool:
    """Whether a page's script asks, and so wants a part of a page and no redirect."""
    return "X-Script" in request.headers


def path_in_query(request: HttpRequest, name: str = "next") -> str:
    """Return the page of this site that the query names, or "" if it names none or another site's."""
    path = request.GET.get(name, "")
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None) else ""


def one_use_key(request: HttpRequest, *purpose: str) -> str | None:
    """Return the form's key, to store with the row that it makes. It then stops a repeat even after a crash or a day
    offline.

    It is bound to what was asked, since one page may send several different requests with it.
    """
    key = request.POST.get("key")
    return hashlib.sha256(repr((key, *purpose)).encode()).hexdigest()[:32] if key else None


def whole_number(text: str) -> int:
    """The number that the text spells, or 0."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else 0


def uploaded(request: HttpRequest, limit: int) -> bytes:
    """The form's `file`, cut one byte past the limit so that its reader can tell."""
    files = request.FILES.getlist("file")
    return bytes(files[0].read(limit + 1)) if files else b""


def upload_refusal(request: HttpRequest, limit: int) -> int:
    """The status for a `file` that was refused."""
    return 413 if any((file.size or 0) > limit for file in request.FILES.getlist("file")) else 400
