"""Who plays which missions, and with which warbands."""

import random
from collections.abc import Callable, Collection

from django.utils.translation import gettext as _
from django.utils.translation import override

from rules.common.text import Text
from rules.document import Part
from rules.edits import Refused
from rules.play.booklets import mission_cards
from rules.play.seating import Plan
from rules.sheet import Sheet
from rules.warband.sheet import WarbandSheet

PLAYER_COUNTS = range(2, 5)
WARBAND_GAME = "lotow-ww2"


class Member(Part):
    name: Text
    cost: int


class FieldedWarband(Part):
    """A warband as it stood when the game began."""

    name: Text
    members: tuple[Member, ...]


class Player(Part):
    name: str = ""
    band: FieldedWarband | None = None


class MissionPlan(Plan):
    players: tuple[Player, ...]
    missions: tuple[str, ...]


def fielded(sheet: Callable[[], Sheet]) -> FieldedWarband:
    """Record a warband for a mission, in both languages, since those who follow the game may read the other one."""
    with override("en"):
        english = sheet()
    with override("fr"):
        french = sheet()
    if not isinstance(english, WarbandSheet) or not isinstance(french, WarbandSheet):
        raise Refused(_("This list is an army. The missions are played with a skirmish warband."))
    members = tuple(
        Member(name=Text(en=f"{en.number}. {en.title}", fr=f"{fr.number}. {fr.title}"), cost=en.outfit.cost)
        for en, fr in zip(english.cards, french.cards, strict=True)
        if not en.absent
    )
    if not members:
        raise Refused(_("This band has nobody to field. Recruit a member first."))
    return FieldedWarband(name=Text(en=english.heading.title, fr=french.heading.title), members=members)


def dealt(picked: Collection[str], drawn: int, chance: random.Random) -> tuple[str, ...]:
    """Return the picked missions and `drawn` others at random, in the order of the cards."""
    cards = mission_cards().chapters
    deck = [card for card in cards if card not in picked]
    if not picked and not drawn:
        raise Refused(_("Tick a mission, or draw at least one."))
    if drawn > len(deck):
        raise Refused(_("Too many missions to draw. Cards left in the deck: %(count)s.") % {"count": len(deck)})
    hand = {*picked, *chance.sample(deck, drawn)}
    return tuple(card for card in cards if card in hand)
