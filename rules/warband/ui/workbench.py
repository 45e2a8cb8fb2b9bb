"""What the editor shows of a warband: its members, who can be recruited, and its settings."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from django.utils.translation import get_language

from rules.assist.choices import Choice, Judge, judged
from rules.ui.settings import Settings, settings
from rules.warband import edits, figures
from rules.warband.catalogue import WarbandCatalogue
from rules.warband.checks import check
from rules.warband.document import Warband
from rules.warband.force import Force
from rules.warband.sheet import Card, Line, WarbandSheet
from rules.warband.ui.panel import Panel, WarbandJudge, panel


@dataclass(frozen=True, slots=True)
class BandSettings:
    common: Settings
    stage: str
    year: int | None


@dataclass(frozen=True, slots=True)
class Miniatures:
    weapon: str
    field: str
    owned: int | None


@dataclass(frozen=True, slots=True)
class Place:
    card: Card
    panel: Panel | None


@dataclass(frozen=True)
class Workbench:
    places: list[Place]
    recruits: tuple[Choice, ...]
    settings: BandSettings
    miniatures: tuple[Miniatures, ...]
    shopping_list: tuple[Line, ...]
    stash: tuple[str, ...]
    has_unnamed: bool


def recruits(force: Force, judge: WarbandJudge) -> Iterator[Choice]:
    for name, post in force.index.posts.items():
        profile = post.profile
        free = (str(force.index.items[item].name) for item in post.free_gear)
        detail = " · ".join([figures.key_stats(profile, get_language()), *free])
        plain = Choice(name, str(profile.name), price=profile.price, list_price=profile.price, detail=detail)
        yield judged(plain, judge(edits.Recruit(name)))


def miniatures(force: Force) -> Iterator[Miniatures]:
    owned, index = force.owned, force.index
    for item in index.items.values():
        if index.kinds[item.kind].shows and (item.id in index.issued or item.id in owned):
            yield Miniatures(str(item.name), edits.SetOwned(index.faction.id, item.id, None).field, owned.get(item.id))


def workbench(document: Warband, catalogue: WarbandCatalogue, sheet: WarbandSheet, opened: str) -> Workbench:
    force, judge = sheet.force, Judge(document, catalogue, partial(check, like=sheet.force), sheet.result)
    return Workbench(
        places=[
            Place(card, panel(member, force, judge) if member.id == opened else None)
            for member, card in zip(document.members, sheet.cards, strict=True)
        ],
        recruits=tuple(recruits(force, judge)),
        settings=BandSettings(
            settings(document, catalogue, force.index.options, edits.SetBandOption), document.stage, document.year
        ),
        miniatures=tuple(miniatures(force)),
        shopping_list=tuple(sheet.shopping_list),
        stash=sheet.stash,
        has_unnamed=any(not member.name for member in document.members),
    )
