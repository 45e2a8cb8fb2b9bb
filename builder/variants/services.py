"""Finding the lists to compare one with."""

import re
from collections.abc import Callable
from contextlib import suppress

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from builder import links
from builder.models import Link
from builder.reading import Reading
from builder.reading.overview import Allowance, Overview, overview, overviews
from rules.document import NotAList
from rules.game import AnyGame

# Any older list can still be compared, by its share link.
MOST_OFFERED = 40
TOKEN = re.compile(r"(?:^|/l/)([A-Za-z0-9]+)(?:[/?#]|$)")


class Incomparable(Exception):
    """Two lists cannot be compared. The message is for the player."""


def my_lists(request: HttpRequest) -> QuerySet[Link]:
    return links.editable_by(request).filter(roster__deleted=None)


def original_of(request: HttpRequest, link: Link) -> Link | None:
    """Return a link to the list that this one was copied from, if the visitor may still see that list.

    The link that was copied was given to the copy's owner alone. Anyone else must be able to edit the original.
    """
    copied = link.roster.original
    if copied is None or not links.may_edit(request, link):
        return None
    if links.is_owner(request, link.roster):
        with suppress(Http404):
            return links.find_readable(copied.token)
    return my_lists(request).filter(roster=copied.roster_id).first()


def candidates(request: HttpRequest, link: Link, game: AnyGame) -> tuple[list[Overview], list[Overview]]:
    """Return this list's original and variants, and then the player's other lists of the game."""
    others = my_lists(request).exclude(token=link.token).filter(roster__head__catalogue__game=game.id)
    kin = overviews(others.filter(roster__original__roster=link.roster_id), count=MOST_OFFERED)
    if original := original_of(request, link):
        kin.insert(0, overview(original, Allowance()))
    rest = overviews(others.exclude(token__in=[one.token for one in kin]), count=MOST_OFFERED)
    return [one for one in kin if one.game is game], [one for one in rest if one.game is game]


def find_other_list(link: Link, reading: Reading, wanted: str, show: Callable[[Link], Reading]) -> tuple[Link, Reading]:
    """The list that a token or a share link names. Nothing is fetched: only the token counts."""
    token = TOKEN.search(wanted)
    try:
        other = links.find_readable(token[1] if token else "")
        theirs = show(other)
    except Http404:
        text = _("That is not the share link of a list on this site. It may be cut short, or its list deleted.")
        raise Incomparable(text) from None
    except NotAList:
        raise Incomparable(_("That list is damaged, and cannot be compared.")) from None
    if other == link:
        raise Incomparable(_("That link leads to this very list. Choose another."))
    if theirs.game is not reading.game:
        text = _("That list is for another game (%(game)s). Only lists of the same game can be compared.")
        raise Incomparable(text % {"game": theirs.game.name})
    return other, theirs
