"""Putting down an option that is in hand. A tap and a drop send the same edit, and `refusal_of` alone judges it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.assist.choices import Judge, worsened
from rules.edits import Refused, find
from rules.findings import Bearing, Result
from rules.stalingrad.catalogue import ArmyCatalogue
from rules.stalingrad.checks import check
from rules.stalingrad.document import Army
from rules.stalingrad.edits import ArmyEdit, MoveOption, SetSlot
from rules.stalingrad.stock import stock_of
from rules.stalingrad.subjects import InSlot


@dataclass(frozen=True, slots=True)
class Refusal:
    # A few words, to stand under the opening.
    caption: str
    reason: str


@dataclass(frozen=True)
class Land(ArmyEdit):
    """An `option` from the box, or the one in an opening of the tile `source`, which is then a swap."""

    entry: str
    slot: int
    option: str | None = None
    source: str | None = None
    source_slot: int = 0

    def unguarded(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        if self.source is None:
            return SetSlot(self.entry, self.slot, self.option).apply(document, catalogue)
        if find(document.tiles, self.source).option_at(self.source_slot) is None:
            raise Refused(_("That is no longer in the list."))
        return MoveOption(self.source, self.source_slot, self.entry, self.slot).apply(document, catalogue)

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        if refusal := refusal_of(self, Judge(document, catalogue, check, check(document, catalogue))):
            raise Refused(refusal.reason)
        return self.unguarded(document, catalogue)


def refusal_of(land: Land, judge: Judge[Army, ArmyCatalogue]) -> Refusal | None:
    """Why the check forbids it: for the option in hand, or else for the one that comes back in exchange."""
    after: Result = judge.check(land.unguarded(judge.document, judge.catalogue), judge.catalogue)
    faults = [
        (finding, finding.subject)
        for finding in worsened(judge.result, after)
        if finding.bearing is Bearing.FORBIDDEN and finding.severity == "error" and isinstance(finding.subject, InSlot)
    ]
    captions = {"slot-size": _("Wrong size"), "slot-band": _("Wrong band"), "wrong-faction": _("Another army")}
    for finding, place in faults:
        if (finding.member, place.slot) == (land.entry, land.slot):
            return Refusal(captions.get(finding.code, _("No")), finding.message)
    for finding, place in faults:
        options = stock_of(judge.catalogue).options
        name = options[place.option].name if place.option in options else place.option
        values = {"option": name, "fault": captions.get(finding.code, _("No")).lower(), "reason": finding.message}
        return Refusal(
            _("No swap: %(fault)s") % values, _("%(option)s cannot go back in exchange. %(reason)s") % values
        )
    return None
