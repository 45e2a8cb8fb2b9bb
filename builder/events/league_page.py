"""A league's public page: the parts that all its readers share, and a player's own box."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from builder import links
from builder.campaigns import services as campaign_services
from builder.events import services as event_services
from builder.events.board import Board
from builder.events.formats import Format
from builder.events.ladder import Ladder
from builder.models import Entry, Event, Grant, Match
from builder.services import ledger
from rules.common.caches import sized_cache
from rules.store import catalogue_version


@dataclass(frozen=True)
class SharedParts:
    """What is the same for every reader of a league."""

    html: dict[str, SafeString]
    # The names of those who can be offered a battle, by entry.
    players: dict[int, str]


def state_of_bands(event_id: int) -> Hashable:
    """Return all that `Entry.band` and `Entry.followed` depend on. A band changes with no write to its league."""
    columns = ("roster", "roster__owner", "owner", "band_owner", "roster__head")
    bands = tuple(Entry.objects.filter(event=event_id, roster__deleted=None).order_by("pk").values_list(*columns))
    borrowed = [
        roster for roster, holder, owner, band_owner, _head in bands if roster and holder != (band_owner or owner)
    ]
    if not borrowed:
        return bands
    grants = Grant.objects.filter(link__roster__in=borrowed, link__revoked=False)
    return bands, tuple(grants.order_by("pk").values_list("owner", "link"))


@lru_cache(maxsize=256)
def digest_bands(event_id: int, *_changing: object) -> str:
    return sha256(repr(state_of_bands(event_id)).encode()).hexdigest()[:12]


def mark_of_bands(event: Event) -> str:
    """Return a text that changes within a minute of a band's edit. The bands are read once a minute, for everyone."""
    minute = int(timezone.now().timestamp()) // 60
    return digest_bands(event.pk, event.token, event.version, minute)


@sized_cache(2_000_000, lambda parts, *_asked: sum(map(len, parts.html.values())))
def render_shared_parts(token: str, page_number: int, *_changing: object) -> SharedParts:
    board = Board(Event.objects.get(token=token))
    ladder = Ladder(board, page_number)
    context = {"ladder": ladder, "board": board, "event": board.event, "format": board.format}
    html = {
        "facts": render_to_string("events/facts.html", context),
        "podium": board.render_podium(),
        "ladder": render_to_string("events/ladder.html", context),
        "diary": render_to_string("events/diary.html", context),
    }
    return SharedParts(html, {entry.pk: entry.name for entry in ladder.players})


def shared_parts(event: Event, page_number: int) -> SharedParts:
    """Return the cached parts, which are drawn once for each state of the league and its bands."""
    changing = event.version, state_of_bands(event.pk), get_language(), catalogue_version()
    return render_shared_parts(event.token, page_number, *changing)


def list_opponents(entry: Entry, players: dict[int, str]) -> list[tuple[int, str]]:
    """List the id and the name of each player to whom this one can propose a battle."""
    if not entry.plays:
        return []
    unfinished = event_services.matches_of(entry).exclude(state__in=Match.SETTLED)
    busy = {side for sides in unfinished.values_list("first", "second") for side in sides}
    return [(pk, name) for pk, name in players.items() if pk != entry.pk and pk not in busy]


def band_context(request: HttpRequest, entry: Entry) -> dict[str, object]:
    """Return what a player's own box says of his band. It holds the band's link, so it is for him alone."""
    if (band := entry.band) is None:
        return {}
    if (link := links.editable_by(request).filter(roster=band).first()) is None:
        # The seat was handed back without the band.
        return {"band_elsewhere": True}
    document = Format(entry.event).reading_of(entry).document
    return {
        "band_token": link.token,
        "founded": ledger.in_campaign(document),
        "waiting": [one for one in campaign_services.waiting_for(band, document) if one.entry == entry],
    }
