"""What a chat shows for a link: a title, a description, an address and a picture."""

import hashlib
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language

from builder import links
from rules.store import catalogue_version


@dataclass(frozen=True)
class Preview:
    """The tags that pictures/tags.html puts in a page's head."""

    title: str
    description: str
    url: str
    picture_url: str
    language: str

    @property
    def locale(self) -> str:
        """The language as Open Graph names it."""
        return {"en": "en_GB", "fr": "fr_FR"}[self.language]


def preview_language(request: HttpRequest, made_in: str) -> str:
    """Return the language that the address asks for, or else the maker's. A chat's robot speaks for no reader."""
    known = dict(settings.LANGUAGES)
    return next((code for code in (request.GET.get("lang"), made_in) if code in known), None) or get_language()


def version_of(content: object) -> str:
    """Return a short text that changes with what a picture shows. Chats keep a picture as long as its address lasts."""
    return hashlib.sha256(repr((content, catalogue_version(), settings.RELEASE)).encode()).hexdigest()[:10]


def picture_path(view: str, token: str, version: str = "") -> str:
    """Return the path of a picture in the active language. Its view ignores the version, and draws today's."""
    query = {"lang": get_language(), "v": version} if version else {"lang": get_language()}
    return reverse(view, args=[token], query=query)


def page_preview(request: HttpRequest, title: str, description: str, picture: str) -> Preview:
    """Return the preview of the requested page, in the active language. `picture` is a path."""
    root = links.public_root(request)
    return Preview(title, description, root + request.path, root + picture, get_language())
