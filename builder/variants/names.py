"""A variant is tied to its original by its name alone: "Kampfgruppe Adler, variant 2"."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import count
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from rules.document import MAX_NAME

ORIGINAL = 1
# The same in every language and for every number, so that a long name is always cut at the same place.
LONGEST_STEM = MAX_NAME - 20


class Lineage(NamedTuple):
    stem: str
    number: int


def suffix(number: object) -> str:
    return _(", variant %(number)s") % {"number": number}


@cache
def any_suffix() -> re.Pattern[str]:
    """Return a pattern for a variant's suffix in any language, since the player may have switched."""
    patterns = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            patterns.append(re.escape(suffix("NUMBER")).replace("NUMBER", "([0-9]+)"))
    return re.compile("|".join(patterns))


def lineage(title: str) -> Lineage:
    """Read from a list's name which original and variant it is.

    The suffix may stand anywhere, as it does in the name of a variant's copy.
    """
    found = any_suffix().search(title)
    number = int(found[found.lastindex or 0]) if found else ORIGINAL
    return Lineage(any_suffix().sub("", title).strip()[:LONGEST_STEM].rstrip(), number)


def next_name(title: str, others: Iterable[str]) -> str:
    stem = lineage(title).stem
    taken = {kin.number for kin in map(lineage, [title, *others]) if kin.stem == stem}
    return stem + suffix(next(number for number in count(ORIGINAL + 1) if number not in taken))
