"""A copy is a variant of the list that it was made from, and is named after it: "Kampfgruppe Adler, variant 2".

A player who does not have the original gets number 1, which is not written.
"""

from itertools import count

from django.utils.translation import gettext as _

from builder.models import Owner, Roster
from rules.common.text import Text
from rules.document import MAX_NAME

# The same in every language and for every number, so that a long name is always cut at the same place.
LONGEST_STEM = MAX_NAME - 20


def suffix(number: int) -> str:
    return _(", variant %(number)s") % {"number": number}


def variant_name(title: str, original: Roster, number: int) -> str:
    """Name a variant after its original's title, without the number that the original may have been given."""
    if own_number := original.variant_number:
        # The player may have switched language since.
        given = Text.worded(lambda: suffix(own_number))
        title = title.removesuffix(given.fr).removesuffix(given.en)
    if number == 1:
        return title[:MAX_NAME]
    return title[:LONGEST_STEM].rstrip() + suffix(number)


def family_of(roster_id: int, originals: dict[int, int]) -> int:
    """Return the id of the list that this one descends from, given the original of each variant."""
    while roster_id in originals:
        roster_id = originals[roster_id]
    return roster_id


def next_number(owner: Owner, original: Roster) -> int:
    """Return the lowest number that none of the owner's variants in this list's family has."""
    variants = list(owner.rosters.exclude(variant_number=None).values_list("pk", "original__roster", "variant_number"))
    originals = {pk: made_from for pk, made_from, _number in variants if made_from}
    family = family_of(original.pk, originals)
    taken = {number for pk, _made_from, number in variants if family_of(pk, originals) == family}
    if original.owner_id == owner.pk or owner.grants.filter(link__roster=original, link__revoked=False).exists():
        taken |= {1, original.variant_number}
    return next(number for number in count(1) if number not in taken)
