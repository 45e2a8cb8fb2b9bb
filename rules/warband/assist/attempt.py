"""A warband that is being completed. It takes a change only if the validators find nothing new against it."""

from itertools import islice

from rules.assist.choices import worsened
from rules.assist.inspector import Inspector
from rules.findings import Bearing, Finding, Result
from rules.sizes import LIMITS
from rules.warband.catalogue import WarbandCatalogue
from rules.warband.document import Member, Warband
from rules.warband.edits import in_formation
from rules.warband.faction_index import Post, index_of
from rules.warband.force import Force


class Attempt:
    def __init__(self, document: Warband, inspect: Inspector[Warband, WarbandCatalogue], *, lenient: bool) -> None:
        """A lenient attempt uses the limits that the player has waived."""
        self.document, self.inspect, self.lenient = document, inspect, lenient
        self.index = index_of(inspect.catalogue, document.faction)
        self.result: Result = inspect(document)
        self.free_ids: list[str] = []
        # What the player chose, which stays.
        self.chosen = {member.id: member for member in document.members}
        # A man who could be paid for was turned away, for want of a miniature.
        self.ran_out = False

    @property
    def force(self) -> Force:
        force: Force = self.result.force
        return force

    @property
    def left(self) -> int:
        return (self.document.budget or 0) - self.result.cost

    def member(self, member_id: str) -> Member:
        return next(member for member in self.document.members if member.id == member_id)

    def objects_to(self, finding: Finding) -> bool:
        if finding.severity == "waived" and finding.bearing is Bearing.COUNT:
            return not self.lenient
        return finding.severity != "warning" or finding.bearing is Bearing.COUNT

    def recruit(self, post: Post, *gear: str, after: int = 0) -> Member:
        """Not yet in the band. `after` skips the ids of others who join with him."""
        if len(self.free_ids) <= after:
            self.free_ids = list(islice(self.document.new_ids(), after + 1))
        return in_formation(
            Member(id=self.free_ids[after], profile=post.profile.id, gear=gear), self.document, self.index
        )

    def take(self, *changed: Member, mending: Finding | None = None) -> bool:
        """Adds or replaces these members, unless that does harm, or fails to mend."""
        members = {member.id: member for member in (*self.document.members, *changed)}
        if len(members) > LIMITS["entries"]:
            return False
        document = self.document.with_entries(members.values())
        result = self.inspect(document, self.result)
        if objections := {new.code for new in worsened(self.result, result) if self.objects_to(new)}:
            self.ran_out |= objections == {"missing-miniatures"}
            return False
        if mending and any(finding.key == mending.key for finding in result.errors):
            return False
        self.document, self.result, self.free_ids = document, result, []
        return True
