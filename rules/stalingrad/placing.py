"""Puts a picked-up option in a slot. A tap and a drop send the same edit, and `find_refusal` alone judges it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.assist.choices import ChoiceJudge, find_worsened
from rules.edits import Refused, find_entry
from rules.findings import ChoiceEffect, Result
from rules.stalingrad.catalogue import ArmyCatalogue
from rules.stalingrad.checks import check
from rules.stalingrad.document import Army
from rules.stalingrad.edits import ArmyEdit, MoveOption, SetSlot
from rules.stalingrad.piece_index import index_pieces
from rules.stalingrad.subjects import InSlot


@dataclass(frozen=True, slots=True)
class Refusal:
    # A few words, to stand under the opening.
    caption: str
    reason: str


@dataclass(frozen=True)
class Land(ArmyEdit):
    """Puts in a slot an `option` from the box, or swaps in the one from a slot of the tile `source`."""

    entry: str
    slot: int
    option: str | None = None
    source: str | None = None
    source_slot: int = 0

    def apply_unchecked(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        """Make the edit without asking whether the option fits."""
        if self.source is None:
            return SetSlot(self.entry, self.slot, self.option).apply(document, catalogue)
        if find_entry(document.tiles, self.source).option_at(self.source_slot) is None:
            raise Refused(_("That is no longer in the list."))
        return MoveOption(self.source, self.source_slot, self.entry, self.slot).apply(document, catalogue)

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        """Make the edit. Raises `Refused` if either option does not fit where it ends up."""
        if refusal := find_refusal(self, ChoiceJudge(document, catalogue, check, check(document, catalogue))):
            raise Refused(refusal.reason)
        return self.apply_unchecked(document, catalogue)


def find_refusal(land: Land, judge: ChoiceJudge[Army, ArmyCatalogue]) -> Refusal | None:
    """Say why the held option, or the one that comes back in exchange, cannot go there. Return None if both can."""
    after: Result = judge.check(land.apply_unchecked(judge.document, judge.catalogue), judge.catalogue)
    faults = [
        (finding, finding.subject)
        for finding in find_worsened(judge.result, after)
        if finding.bearing is ChoiceEffect.FORBIDDEN
        and finding.severity == "error"
        and isinstance(finding.subject, InSlot)
    ]
    captions = {"slot-size": _("Wrong size"), "slot-band": _("Wrong band"), "wrong-faction": _("Another army")}
    for finding, place in faults:
        if (finding.member, place.slot) == (land.entry, land.slot):
            return Refusal(captions.get(finding.code, _("No")), finding.message)
    for finding, place in faults:
        options = index_pieces(judge.catalogue).options
        name = options[place.option].name if place.option in options else place.option
        values = {"option": name, "fault": captions.get(finding.code, _("No")).lower(), "reason": finding.message}
        return Refusal(
            _("No swap: %(fault)s") % values, _("%(option)s cannot go back in exchange. %(reason)s") % values
        )
    return None
