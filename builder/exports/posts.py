"""A list as a post for Discord, WhatsApp or a forum: in that place's markup, and within its length."""

from bisect import bisect_right
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from builder.exports import write_words
from builder.exports.layouts import BBCODE, DISCORD, WHATSAPP, Layout, lay_out
from builder.models import Link
from builder.reading import shown
from rules.common.caches import sized_cache
from rules.exchange.details import detail_line
from rules.exchange.writing import Written
from rules.store import catalogue_version


class Place(NamedTuple):
    layout: Layout
    longest: int


# A forum's length is phpBB's, unless its host has changed it.
PLACES = {"discord": Place(DISCORD, 2000), "whatsapp": Place(WHATSAPP, 65_536), "forum": Place(BBCODE, 60_000)}


def length_of(text: str) -> int:
    """Count characters as a browser does, for which an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def shorten(words: Written, count: int) -> Written:
    """Keep the title, so many members or tiles without their notes, the totals and the verdict, and say so."""
    rows = [replace(row, notes=[], data={}) for row in words.rows[:count]]
    message = _("%(shown)s of %(all)s, without the details. The whole list is at this link.")
    mark = detail_line("shortened", message % {"shown": count, "all": len(words.rows)})
    return replace(words, preamble=[], rows=rows, findings=[], notes=[], details=[], closing=[mark])


def write_post(words: Written, link: str, place: Place) -> str:
    """Lay a list out for a place, with as much of it as fits."""
    whole = lay_out(words, link, place.layout)
    if length_of(whole) <= place.longest:
        return whole

    def shortened(count: int) -> str:
        return lay_out(shorten(words, count), link, place.layout)

    fitting = bisect_right(range(1, len(words.rows) + 1), place.longest, key=lambda count: length_of(shortened(count)))
    return shortened(fitting)


def weigh(posts: dict[str, str], link: Link, _address: str, document: str, *_rest: str) -> int:
    return sum(map(len, posts.values())) + len(document) + len(str(link.record))


@sized_cache(2_000_000, weigh)
def cached_posts(link: Link, address: str, _document: str, _language: str, _catalogues: str) -> dict[str, str]:
    words = write_words(shown(link))
    return {name: write_post(words, address, place) for name, place in PLACES.items()}


def posts_of(link: Link, address: str) -> dict[str, str]:
    """Return a link's post for each place. A post is for others, so it never holds miniatures or boxes."""
    return cached_posts(link, address, link.shows.document, get_language(), catalogue_version())
