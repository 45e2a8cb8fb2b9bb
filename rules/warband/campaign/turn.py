"""What every step of a campaign works with: the band as it changes, the lines written so far, and the dice."""

import random
from collections import Counter
from typing import Any, Literal

from django.utils.translation import gettext_noop

from rules.campaigns import LogLine
from rules.document import MAX_ENTRIES
from rules.findings import say
from rules.text import Text
from rules.warband.campaign.edits import with_record
from rules.warband.catalogue import Calling, RollResult, WarbandCatalogue
from rules.warband.document import Member, Standing, Stored, Warband
from rules.warband.edits import Dismiss
from rules.warband.force import Force, Trooper

D66_TABLES = ("hero",)
Kind = Literal["coin", "battle", "fallen", "event"]


def calling_of(trooper: Trooper, role: str, catalogue: WarbandCatalogue) -> Calling | None:
    return next((row for row in catalogue.callings if row.role == role and row.rule in trooper.kit.rules), None)


def is_hero(trooper: Trooper) -> bool:
    return "soldier" not in trooper.kit.post.tags or trooper.member.record.promoted


def purchases(force: Force) -> Counter[str]:
    carried = (held.item.id for trooper in force.troopers for held in trooper.kit.gear if not held.free)
    return Counter([*carried, *(stored.item for stored in force.document.stash if stored.paid)])


class Turn:
    def __init__(self, document: Warband, catalogue: WarbandCatalogue, dice: random.Random) -> None:
        self.document, self.catalogue, self.dice = document, catalogue, dice
        self.notes: list[LogLine] = []

    @property
    def force(self) -> Force:
        return Force(self.document, self.catalogue)

    @property
    def standing(self) -> Standing:
        return self.document.standing or Standing()

    def stand(self, **changes: Any) -> None:
        self.document = self.document.but(standing=self.standing.but(**changes))

    def member(self, trooper: Trooper) -> Member | None:
        """As he is now, or None if he has gone."""
        return next((member for member in self.document.members if member.id == trooper.member.id), None)

    def record(self, trooper: Trooper, **changes: Any) -> None:
        if member := self.member(trooper):
            self.document = self.document.replacing(with_record(member, **changes))

    def store(self, *stored: Stored) -> None:
        if stored:
            self.document = self.document.but(stash=(*self.document.stash, *stored)[:MAX_ENTRIES])

    def write(self, kind: Kind, message: str, *, amount: int = 0, **values: object) -> None:
        text = Text.worded(say(message, **values))
        self.notes.append(LogLine(kind=kind, battle=self.standing.battles, en=text.en, fr=text.fr, amount=amount))

    def roll(self, table: str, given: int | None, who: object) -> tuple[int, RollResult]:
        roll = given or self.dice.randint(1, 6)
        if not given and table in D66_TABLES:
            roll += 10 * self.dice.randint(1, 6)
        result = self.catalogue.result_of(table, roll)
        self.write("event", gettext_noop("%(who)s, roll %(roll)s: %(result)s."), who=who, roll=roll, result=result.name)
        return roll, result

    def lose(self, trooper: Trooper, message: str) -> None:
        self.write("fallen", message, name=trooper, profile=trooper.kit.post.profile.name)
        self.document = Dismiss(trooper.member.id).apply(self.document, self.catalogue)

    def bury(self, trooper: Trooper, message: str = gettext_noop("%(name)s (%(profile)s) is dead.")) -> None:
        if self.force.index.faction.scavenges and self.standing.enemy_fled:
            for held in trooper.kit.gear:
                if "weapon" in held.item.all_tags:
                    self.store(Stored(item=held.item.id, paid=held.price))
                    self.write(
                        "event", gettext_noop("Recovered from %(name)s: %(item)s."), name=trooper, item=held.item.name
                    )
        self.lose(trooper, message)
