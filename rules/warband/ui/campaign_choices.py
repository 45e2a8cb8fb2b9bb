"""The editor's choices for a member who has a past, or a stash to draw on."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from rules.assist.choices import Choice, Judge, held, judged
from rules.warband.campaign import edits
from rules.warband.campaign.records import marks
from rules.warband.force import Force, Trooper


def from_the_stash(trooper: Trooper, force: Force, judge: Judge[Any, Any]) -> Iterator[Choice]:
    for position, ((item, paid), count) in enumerate(
        Counter((one.item, one.paid) for one in force.document.stash).items()
    ):
        if item in force.index.items:
            plain = Choice(
                f"issue-{position}", str(force.index.items[item].name), detail=f"× {count}" if count > 1 else ""
            )
            yield judged(plain, judge(edits.Issue(trooper.member.id, item, paid)))


def to_the_stash(trooper: Trooper, force: Force) -> Iterator[Choice]:
    if force.document.stage == "campaign" or trooper.member.found:
        for item in {one.item.id: one.item for one in trooper.kit.gear if one.found or not one.free}.values():
            yield Choice(f"stow-{item.id}", str(item.name), str(edits.Stow(trooper.member.id, item.id)))


def record_choices(trooper: Trooper, force: Force) -> Iterator[Choice]:
    for position, (part, key, text) in enumerate(marks(trooper.member.record, force.catalogue)):
        yield held(Choice(f"record-{position}", text), edits.Forget(trooper.member.id, part, key))
