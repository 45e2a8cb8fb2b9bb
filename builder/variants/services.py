"""Making a variant, and finding the lists to compare one with."""

import re
from collections.abc import Callable

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from builder import links
from builder import services as list_services
from builder.models import Link, Owner
from builder.reading import Reading, read_if_sound
from builder.reading.overview import Overview, filter_by_search, overviews
from builder.variants.names import lineage, next_name
from rules.document import NotAList

# Any older list can still be compared, by its share link.
MOST_OFFERED = 40
TOKEN = re.compile(r"(?:^|/l/)([A-Za-z0-9]+)(?:[/?#]|$)")


class Incomparable(Exception):
    """Two lists cannot be compared. The message is for the player."""


def make_variant(*, reading: Reading, mine: QuerySet[Link], owner: Owner, key: str | None, own: bool) -> Link:
    title = reading.sheet.heading.title
    namesakes = filter_by_search(mine, lineage(title).stem).select_related("roster__head")
    band, names = list_services.document_for_copy(reading.document, owner, own=own), dict[int, str]()

    def read_new_names() -> None:
        for link in namesakes.filter(pk__gt=max(names, default=0)).iterator(chunk_size=10):
            document = read_if_sound(link.roster.latest)
            names[link.pk] = document.name if document else ""

    # Once before the lock, so that little is left to read under it.
    read_new_names()
    with transaction.atomic():
        # This locks the owner, so two variants that are asked for at once get different numbers.
        if made := list_services.list_made_with_key(owner=owner, key=key):
            return made
        read_new_names()
        name = next_name(title, filter(None, names.values()))
        return list_services.create(document=band.but(name=name), owner=owner, key=key)


def candidates(link: Link, reading: Reading, mine: QuerySet[Link]) -> tuple[list[Overview], list[Overview]]:
    """The player's other lists of the game: this one's original and variants, by number, and then the rest."""
    stem = lineage(reading.sheet.heading.title).stem
    # The game is not a column. Its id in the text only narrows the search.
    others = mine.exclude(token=link.token).filter(roster__head__document__contains=reading.game.id)
    recent = overviews(others, count=MOST_OFFERED)
    older_namesakes = filter_by_search(others, stem).exclude(token__in=[one.token for one in recent])
    found = [
        (one, lineage(one.head.title))
        for one in recent + overviews(older_namesakes, count=MOST_OFFERED)
        if one.head and one.game is reading.game
    ]
    kin = [one for one, name in sorted(found, key=lambda entry: entry[1].number) if name.stem == stem]
    return kin, [one for one, name in found if name.stem != stem]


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
