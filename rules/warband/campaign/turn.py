"""What every step of a campaign works with: the band as it changes, the lines written so far, and the dice."""

import random
from typing import Any, Literal

from django.utils.translation import gettext_noop

from rules.common.text import Text
from rules.document import MAX_ENTRIES
from rules.findings import say
from rules.play.campaigns import LogLine
from rules.warband.campaign import orders
from rules.warband.campaign.edits import with_record
from rules.warband.campaign.records import differences
from rules.warband.campaign.upkeep import on_order
from rules.warband.catalogue import Calling, RollResult, WarbandCatalogue
from rules.warband.document import Member, Standing, Stored, Warband
from rules.warband.edits import Dismiss
from rules.warband.force import Force, Trooper, numbers_of

Kind = Literal["coin", "battle", "fallen", "event"]
LONGEST_LINE = 2000


def calling_of(trooper: Trooper, role: str, catalogue: WarbandCatalogue) -> Calling | None:
    return next((row for row in catalogue.callings if row.role == role and row.rule in trooper.kit.rules), None)


def is_hero(trooper: Trooper) -> bool:
    return "soldier" not in trooper.kit.post.tags or trooper.member.record.promoted


def numbered(document: Warband) -> dict[str, int]:
    return {member.id: number for member, number in zip(document.members, numbers_of(document), strict=True)}


def in_full(trooper: Trooper) -> Text:
    """His name and his profile. An unnamed man goes by his profile already."""
    profile = trooper.kit.post.profile.name
    return Text.worded(lambda: f"{trooper} ({profile})" if trooper.member.name.strip() else trooper)


class Turn:
    def __init__(self, document: Warband, catalogue: WarbandCatalogue, dice: random.Random) -> None:
        self.document, self.catalogue, self.dice = document, catalogue, dice
        self.notes: list[LogLine] = []
        # Whatever else the band holds when the step ends has been delivered.
        self.pending = orders.pending(self.force)
        if document.standing:
            self.enlist()

    def enlist(self) -> None:
        numbers = numbered(self.document)
        self.stand(numbers=numbers, enlisted=max([self.standing.enlisted, *numbers.values()]))

    def finish(self) -> tuple[Warband, list[LogLine]]:
        self.enlist()
        advances = tuple(one for one in self.standing.advances if self.force.trooper(one.member))
        standing = orders.with_pending(self.force, self.standing.but(advances=advances), self.pending)
        return self.document.but(standing=standing), self.notes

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
        en, fr = text.en[:LONGEST_LINE], text.fr[:LONGEST_LINE]
        self.notes.append(LogLine(kind=kind, battle=self.standing.battles, en=en, fr=fr, amount=amount))

    def report(self, trooper: Trooper, message: str = gettext_noop("%(name)s: %(changes)s.")) -> None:
        """Writes in the diary how his record now differs from this."""
        if (member := self.member(trooper)) and member.record != trooper.member.record:
            profile = trooper.kit.post.profile
            changes = Text.worded(lambda: " · ".join(differences(trooper.member, member, profile, self.catalogue)))
            if changes.en:
                self.write("event", message, name=trooper, changes=changes)

    def throw(self, table: str) -> int:
        first = self.dice.randint(1, 6)
        dice = self.catalogue.table(table).dice
        return first if dice == "d6" else first + self.dice.randint(1, 6) * (10 if dice == "d66" else 1)

    def roll(self, table: str, given: int | None, who: object) -> tuple[int, RollResult]:
        roll = given or self.throw(table)
        result = self.catalogue.result_of(table, roll)
        self.write("event", gettext_noop("%(who)s, roll %(roll)s: %(result)s."), who=who, roll=roll, result=result.name)
        return roll, result

    def lose(self, trooper: Trooper, message: str) -> None:
        self.write("fallen", message, name=in_full(trooper))
        self.document = Dismiss(trooper.member.id).apply(self.document, self.catalogue)

    def bury(self, trooper: Trooper, message: str = gettext_noop("%(name)s is dead.")) -> None:
        if self.force.index.faction.scavenges and self.standing.enemy_fled:
            undelivered = on_order(self.force)
            for held in trooper.kit.gear:
                if "weapon" in held.item.all_tags and (trooper.member.id, held.item.id) not in undelivered:
                    self.store(Stored(item=held.item.id, paid=held.price))
                    self.write(
                        "event", gettext_noop("Recovered from %(name)s: %(item)s."), name=trooper, item=held.item.name
                    )
        self.lose(trooper, message)
