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
from rules.warband.campaign.records import describe_record_changes
from rules.warband.campaign.upkeep import count_on_order
from rules.warband.catalogue import Calling, RollResult, WarbandCatalogue
from rules.warband.document import Member, Standing, Stored, Warband
from rules.warband.edits import Dismiss
from rules.warband.force import Fighter, Force, number_members

Kind = Literal["coin", "battle", "fallen", "event"]
LONGEST_LINE = 2000


def find_role(fighter: Fighter, role: str, catalogue: WarbandCatalogue) -> Calling | None:
    """Return the catalogue's row for a member's role between games, such as medic, or None if he lacks that role."""
    return next((row for row in catalogue.callings if row.role == role and row.rule in fighter.kit.rules), None)


def is_hero(fighter: Fighter) -> bool:
    """Tell whether a member counts as a hero in a campaign: he is no soldier, or has been promoted."""
    return "soldier" not in fighter.kit.faction_profile.tags or fighter.member.record.promoted


def map_numbers(document: Warband) -> dict[str, int]:
    """Map each member's id to his number."""
    return {member.id: number for member, number in zip(document.members, number_members(document), strict=True)}


def name_with_profile(fighter: Fighter) -> Text:
    """Write a member's name followed by his profile. An unnamed man goes by his profile already."""
    profile = fighter.kit.faction_profile.profile.name
    return Text.worded(lambda: f"{fighter} ({profile})" if fighter.member.name.strip() else fighter)


class CampaignStep:
    """One step of a campaign while it is taken. It holds the changing band, the new log lines and the dice."""

    def __init__(self, document: Warband, catalogue: WarbandCatalogue, dice: random.Random) -> None:
        self.document, self.catalogue, self.dice = document, catalogue, dice
        self.notes: list[LogLine] = []
        # Whatever else the band holds when the step ends has been delivered.
        self.pending = orders.count_pending(self.force)
        if document.standing:
            self.record_numbers()

    def record_numbers(self) -> None:
        """Record each member's number in the campaign, so that it is never given to another."""
        numbers = map_numbers(self.document)
        self.update_standing(numbers=numbers, enlisted=max([self.standing.enlisted, *numbers.values()]))

    def finish(self) -> tuple[Warband, list[LogLine]]:
        """End the step. Return the band, and the new lines for its ledger and diary."""
        self.record_numbers()
        advances = tuple(one for one in self.standing.advances if self.force.find_fighter(one.member))
        standing = orders.with_pending(self.force, self.standing.but(advances=advances), self.pending)
        return self.document.but(standing=standing), self.notes

    @property
    def force(self) -> Force:
        """The band as it now stands, joined to its catalogue."""
        return Force(self.document, self.catalogue)

    @property
    def standing(self) -> Standing:
        """The campaign's state as it now stands."""
        return self.document.standing or Standing()

    def update_standing(self, **changes: Any) -> None:
        """Change these fields of the campaign's state."""
        self.document = self.document.but(standing=self.standing.but(**changes))

    def find_member(self, fighter: Fighter) -> Member | None:
        """Return a member as this step has left him so far, or None if he has left the band."""
        return next((member for member in self.document.members if member.id == fighter.member.id), None)

    def update_record(self, fighter: Fighter, **changes: Any) -> None:
        """Change these fields of a member's record, if he is still in the band."""
        if member := self.find_member(fighter):
            self.document = self.document.replacing(with_record(member, **changes))

    def add_to_stash(self, *stored: Stored) -> None:
        """Add items to the stash, as far as it has room."""
        if stored:
            self.document = self.document.but(stash=(*self.document.stash, *stored)[:MAX_ENTRIES])

    def write_line(self, kind: Kind, message: str, *, amount: int = 0, **values: object) -> None:
        """Write a line of the ledger or the diary, in both languages."""
        text = Text.worded(say(message, **values))
        en, fr = text.en[:LONGEST_LINE], text.fr[:LONGEST_LINE]
        self.notes.append(LogLine(kind=kind, battle=self.standing.battles, en=en, fr=fr, amount=amount))

    def log_record_changes(self, fighter: Fighter, message: str = gettext_noop("%(name)s: %(changes)s.")) -> None:
        """Write in the diary how a member's record has changed since `fighter` was read."""
        if (member := self.find_member(fighter)) and member.record != fighter.member.record:
            profile = fighter.kit.faction_profile.profile
            changes = Text.worded(
                lambda: " · ".join(describe_record_changes(fighter.member, member, profile, self.catalogue))
            )
            if changes.en:
                self.write_line("event", message, name=fighter, changes=changes)

    def roll_dice(self, table: str) -> int:
        """Roll the dice that a table uses: a D6, 2D6 or a D66."""
        first = self.dice.randint(1, 6)
        dice = self.catalogue.table(table).dice
        return first if dice == "d6" else first + self.dice.randint(1, 6) * (10 if dice == "d66" else 1)

    def roll_on_table(self, table: str, given: int | None, who: object) -> tuple[int, RollResult]:
        """Roll on a table, or use the player's `given` roll, and write it in the diary. Return it with its result."""
        roll = given or self.roll_dice(table)
        result = self.catalogue.result_of(table, roll)
        self.write_line(
            "event", gettext_noop("%(who)s, roll %(roll)s: %(result)s."), who=who, roll=roll, result=result.name
        )
        return roll, result

    def remove_member(self, fighter: Fighter, message: str) -> None:
        """Remove a member from the band, and write why in the diary."""
        self.write_line("fallen", message, name=name_with_profile(fighter))
        self.document = Dismiss(fighter.member.id).apply(self.document, self.catalogue)

    def bury(self, fighter: Fighter, message: str = gettext_noop("%(name)s is dead.")) -> None:
        """Remove a dead member. A band that scavenges keeps his weapons if the enemy fled."""
        if self.force.index.faction.scavenges and self.standing.enemy_fled:
            undelivered = count_on_order(self.force)
            for held in fighter.kit.gear:
                if "weapon" in held.item.all_tags and (fighter.member.id, held.item.id) not in undelivered:
                    self.add_to_stash(Stored(item=held.item.id, paid=held.price))
                    self.write_line(
                        "event", gettext_noop("Recovered from %(name)s: %(item)s."), name=fighter, item=held.item.name
                    )
        self.remove_member(fighter, message)
