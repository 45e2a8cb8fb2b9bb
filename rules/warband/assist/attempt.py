"""A warband that is being completed. It takes a change only if the validators find nothing new against it."""

from itertools import islice

from rules.assist.capped_checker import CappedChecker
from rules.assist.choices import find_worsened
from rules.findings import ChoiceEffect, Finding, Result
from rules.sizes import LIMITS
from rules.warband.catalogue import WarbandCatalogue
from rules.warband.document import Member, Warband
from rules.warband.edits import with_formation_skill
from rules.warband.faction_index import FactionProfile, index_of
from rules.warband.force import Force


class Attempt:
    """One try at completing a band."""

    def __init__(self, document: Warband, checker: CappedChecker[Warband, WarbandCatalogue], *, lenient: bool) -> None:
        """Start from the player's band. A lenient attempt may exceed the limits that he has waived."""
        self.document, self.checker, self.lenient = document, checker, lenient
        self.index = index_of(checker.catalogue, document.faction)
        self.result: Result = checker(document)
        self.free_ids: list[str] = []
        # What the player chose, which stays.
        self.chosen = {member.id: member for member in document.members}
        # A man who could be paid for was turned away, for want of a miniature.
        self.ran_out = False

    @property
    def force(self) -> Force:
        """The band as it now stands, joined to its catalogue."""
        force: Force = self.result.force
        return force

    @property
    def left(self) -> int:
        """The points left to spend."""
        return (self.document.budget or 0) - self.result.cost

    def member(self, member_id: str) -> Member:
        """Return the band's member with this id."""
        return next(member for member in self.document.members if member.id == member_id)

    def objects_to(self, finding: Finding) -> bool:
        """Tell whether a new finding is reason enough to reject a change."""
        if finding.severity == "waived" and finding.bearing is ChoiceEffect.COUNT:
            return not self.lenient
        return finding.severity != "warning" or finding.bearing is ChoiceEffect.COUNT

    def make_recruit(self, faction_profile: FactionProfile, *gear: str, after: int = 0) -> Member:
        """Build a member who is not yet in the band. `after` skips the ids of others who join with him."""
        if len(self.free_ids) <= after:
            self.free_ids = list(islice(self.document.new_ids(), after + 1))
        return with_formation_skill(
            Member(id=self.free_ids[after], profile=faction_profile.profile.id, gear=gear), self.document, self.index
        )

    def try_change(self, *changed: Member, mending: Finding | None = None) -> bool:
        """Add or replace these members, and tell whether that was accepted.

        It is not if it brings a new fault, or fails to mend `mending`.
        """
        members = {member.id: member for member in (*self.document.members, *changed)}
        if len(members) > LIMITS["entries"]:
            return False
        document = self.document.with_entries(members.values())
        result = self.checker(document, self.result)
        if objections := {new.code for new in find_worsened(self.result, result) if self.objects_to(new)}:
            self.ran_out |= objections == {"missing-miniatures"}
            return False
        if mending and any(finding.key == mending.key for finding in result.errors):
            return False
        self.document, self.result, self.free_ids = document, result, []
        return True
