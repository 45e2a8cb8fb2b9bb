"""A tile's openings in the editor, and what a tap or a drop does to each."""

import re
from typing import NamedTuple

from rules.assist.choices import ChoiceJudge
from rules.edits import escape_argument
from rules.stalingrad.catalogue import ArmyCatalogue
from rules.stalingrad.document import Army
from rules.stalingrad.force import Force
from rules.stalingrad.piece_views import Opening
from rules.stalingrad.placing import Land, find_refusal

ArmyJudge = ChoiceJudge[Army, ArmyCatalogue]
MOVING = re.compile(r"(.*)/move/([0-9]{1,3})", re.DOTALL)
FROM_THE_BOX = "/option/"


class HeldOption(NamedTuple):
    """An option that is picked up, from the box or from an opening."""

    name: str
    option: str | None = None
    source: str | None = None
    source_slot: int = 0

    def place_in(self, entry: str, index: int) -> Land:
        """Build the edit that puts this option in a slot."""
        return Land(entry, index, self.option, self.source, self.source_slot)


class SlotView(NamedTuple):
    """A slot in the editor, with what a tap, a drag or a drop does to it."""

    opening: Opening
    key: str
    is_open: bool
    # This key is open while the slot's option is held.
    move_key: str
    # The two halves of a drag's edit.
    drag: str
    drop: str
    # These are set only while an option is held.
    place_edit: str = ""
    refusal: str = ""
    lifted: bool = False


def slot_key(entry: str, index: int) -> str:
    """Return the key that opens a slot's panel."""
    return f"{entry}/slot/{index}"


def move_key(entry: str, index: int) -> str:
    """Return the key that picks up the option in a slot."""
    return f"{entry}/move/{index}"


def find_held_option(opened: str, force: Force) -> HeldOption | None:
    """Return the option that the open panel's key says is picked up, if any."""
    options = force.piece_index.options
    if opened.startswith(FROM_THE_BOX) and (option := options.get(opened.removeprefix(FROM_THE_BOX))):
        return HeldOption(option.name, option.id)
    if at := MOVING.fullmatch(opened):
        for placed in force.document.tiles:
            if placed.id == at[1] and (name := placed.option_at(int(at[2]))):
                return HeldOption(options[name].name if name in options else name, None, placed.id, int(at[2]))
    return None


def build_slot_view(
    entry: str, opening: Opening, opened: str, held_option: HeldOption | None, judge: ArmyJudge
) -> SlotView:
    """Build a slot for the editor. While an option is held, it says whether that option can go there."""
    index, key = opening.index, slot_key(entry, opening.index)
    drag = f"{Land.name}?source={escape_argument(entry)}&source_slot={index}"
    drop = f"entry={escape_argument(entry)}&slot={index}"
    plain = SlotView(opening, key, key == opened, move_key(entry, index), drag, drop)
    if held_option is None:
        return plain
    if (held_option.source, held_option.source_slot) == (entry, index):
        return plain._replace(lifted=True)
    place_edit = held_option.place_in(entry, index)
    refusal = find_refusal(place_edit, judge)
    return plain._replace(place_edit=str(place_edit), refusal=refusal.caption if refusal else "")
