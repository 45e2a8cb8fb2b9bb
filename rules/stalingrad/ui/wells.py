"""A tile's openings in the editor, and what a tap or a drop does to each."""

import re
from typing import NamedTuple

from rules.assist.choices import Judge
from rules.edits import escaped
from rules.stalingrad.catalogue import ArmyCatalogue
from rules.stalingrad.document import Army
from rules.stalingrad.faces import Opening
from rules.stalingrad.force import Force
from rules.stalingrad.placing import Land, refusal_of

ArmyJudge = Judge[Army, ArmyCatalogue]
MOVING = re.compile(r"(.*)/move/([0-9]{1,3})", re.DOTALL)
FROM_THE_BOX = "/option/"


class Hand(NamedTuple):
    """An option that is picked up, from the box or from an opening."""

    name: str
    option: str | None = None
    source: str | None = None
    source_slot: int = 0

    def landing(self, entry: str, index: int) -> Land:
        return Land(entry, index, self.option, self.source, self.source_slot)


class Well(NamedTuple):
    opening: Opening
    key: str
    is_open: bool
    # What is open while its option is in hand.
    move_key: str
    # The two halves of a drag's edit.
    drag: str
    drop: str
    # With an option in hand.
    landing: str = ""
    refusal: str = ""
    lifted: bool = False


def slot_key(entry: str, index: int) -> str:
    return f"{entry}/slot/{index}"


def move_key(entry: str, index: int) -> str:
    return f"{entry}/move/{index}"


def in_hand(opened: str, force: Force) -> Hand | None:
    options = force.stock.options
    if opened.startswith(FROM_THE_BOX) and (option := options.get(opened.removeprefix(FROM_THE_BOX))):
        return Hand(option.name, option.id)
    if at := MOVING.fullmatch(opened):
        for placed in force.document.tiles:
            if placed.id == at[1] and (name := placed.option_at(int(at[2]))):
                return Hand(options[name].name if name in options else name, None, placed.id, int(at[2]))
    return None


def well(entry: str, opening: Opening, opened: str, hand: Hand | None, judge: ArmyJudge) -> Well:
    index, key = opening.index, slot_key(entry, opening.index)
    drag = f"{Land.name}?source={escaped(entry)}&source_slot={index}"
    drop = f"entry={escaped(entry)}&slot={index}"
    plain = Well(opening, key, key == opened, move_key(entry, index), drag, drop)
    if hand is None:
        return plain
    if (hand.source, hand.source_slot) == (entry, index):
        return plain._replace(lifted=True)
    landing = hand.landing(entry, index)
    refusal = refusal_of(landing, judge)
    return plain._replace(landing=str(landing), refusal=refusal.caption if refusal else "")
