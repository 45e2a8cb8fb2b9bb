"""The header that every page of a list shows to its editors."""

from dataclasses import dataclass
from typing import Literal

from django.http import HttpRequest

from builder import links
from builder.models import Link
from builder.reading import Reading, read
from rules.document import NotAList
from rules.findings import Tally
from rules.sheet import Heading

Tab = Literal["list", "play", "campaign", "share"]


@dataclass(frozen=True)
class Header:
    """What `templates/lists/header.html` draws."""

    token: str
    tab: Tab
    head: Heading
    tally: Tally
    has_campaigns: bool
    is_guest: bool


def header_for(request: HttpRequest, link: Link, tab: Tab, reading: Reading | None = None) -> Header | None:
    """Return a list's header for one of its editors, or None if the list is damaged.

    A view that has already read the list's latest revision passes it as `reading`.
    """
    try:
        reading = reading or read(link.roster.latest)
    except NotAList:
        return None
    return Header(
        token=link.token,
        tab=tab,
        head=reading.sheet.heading,
        tally=reading.sheet.result.tally,
        has_campaigns=reading.game.campaigning is not None,
        is_guest=links.is_guest(request, link.roster),
    )
