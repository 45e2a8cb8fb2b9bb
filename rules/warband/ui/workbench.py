"""What the editor shows of a warband: its rows, their panels, who can be recruited, and its settings."""

from collections.abc import Iterator
from functools import cache, lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import get_language

from rules.assist.choices import Choice, Judge
from rules.common.caches import cache_per_owner
from rules.edits import find
from rules.sheet import Summary
from rules.ui.settings import LAST, RECRUITING, SETTINGS, Settings, settings
from rules.warband import edits, figures
from rules.warband.catalogue import WarbandCatalogue
from rules.warband.checks import check
from rules.warband.document import Warband
from rules.warband.faction_index import FactionIndex
from rules.warband.force import Force
from rules.warband.kit import visibility
from rules.warband.member_cards import Card, Line
from rules.warband.permissions import goods_on_sale
from rules.warband.sheet import WarbandSheet, section_titles
from rules.warband.ui.panel import NO_STALL, Group, Particulars, Stall, buyer_of, closed_goods, stall_of
from rules.warband.ui.recruits import Section, recruiting

MINIATURES = "/miniatures"
# The panels of any further rows are fetched when they are opened.
MOST_PANELS_HELD = 30
# Packs can bring thousands of weapons and profiles. Past this many, no panel is held.
MOST_GOODS_HELD = 200


class Row(NamedTuple):
    """A member, or identical unnamed ones."""

    card: Card
    ids: tuple[str, ...]
    numbers: str
    is_open: bool = False

    @property
    def key(self) -> str:
        """What opens its panel."""
        return self.ids[0] if len(self.ids) == 1 else edits.joined_ids(self.ids)

    @property
    def cost(self) -> int:
        return self.card.outfit.cost * len(self.ids)

    @property
    def steps(self) -> tuple[str, str] | None:
        """The edits for one man fewer and one more, where the row can be counted up and down."""
        card = self.card
        if len(self.ids) > 1 or (card.outfit.section == "soldier" and card.outfit.stats and card.is_anonymous):
            return str(edits.DismissAlike(card.id)), str(edits.Duplicate(card.id, last=True))
        return None


class Panel(NamedTuple):
    row: Row
    # The keys of the rows before and after.
    previous: str
    next: str
    stall: Stall
    particulars: Particulars
    # Of the open one alone.
    judged: tuple[Group, ...] = ()
    closed: tuple[Choice, ...] = ()

    @property
    def last_of_them(self) -> str:
        return self.row.ids[-1]

    @property
    def has_heavy_weapon(self) -> bool:
        return any(group.key == "heavy" and group.in_use for group in self.stall.groups)

    @property
    def rules(self) -> tuple[Summary, ...]:
        return (*self.row.card.outfit.rules, *self.stall.weapon_rules)

    @property
    def groups(self) -> tuple[Group, ...]:
        return self.judged or self.stall.groups


class BandSettings(NamedTuple):
    common: Settings
    stage: str
    year: int | None


class Miniatures(NamedTuple):
    weapon: str
    picture: str
    field: str
    owned: int | None


def spans(numbers: list[int]) -> str:
    """As in 4, 6–8."""
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    return ", ".join(
        str(first) if first == last else f"{first}–{last}" for first, last in zip(firsts, lasts, strict=True)
    )


def row_of(cards: list[Card]) -> Row:
    if len(cards) == 1:
        return Row(cards[0], (cards[0].id,), str(cards[0].number))
    return Row(cards[0], tuple(card.id for card in cards), spans([card.number for card in cards]))


def opened_ids(opened: str, document: Warband) -> set[str]:
    ids = [member.id for member in document.members]
    if opened == LAST and opened not in ids:
        return set(ids[-1:])
    return {opened} if opened in ids else set(edits.split_ids(opened)).intersection(ids)


def rows_of(sheet: WarbandSheet, open_ids: set[str]) -> list[Row]:
    """The men who are open keep a row to themselves, or buying a rifle would merge them with the other riflemen."""
    rows = []
    for squad in sheet.squads:
        for is_open in (False, True):
            if cards := [card for card in squad.cards if (card.id in open_ids) == is_open]:
                rows.append(row_of(cards)._replace(is_open=is_open))
    order = list(section_titles())
    places = {card.id: place for place, card in enumerate(sheet.cards)}
    return sorted(rows, key=lambda row: (order.index(row.card.outfit.section), places[row.card.id]))


@cache
def stat_names(_language: str) -> tuple[tuple[str, str], ...]:
    return tuple(figures.stat_names())


@cache_per_owner(lru_cache(2))
def profile_names(index: FactionIndex, _language: str) -> tuple[tuple[str, str], ...]:
    return tuple((name, str(post.profile.name)) for name, post in index.posts.items())


def miniatures(force: Force) -> Iterator[Miniatures]:
    owned, index = force.owned, force.index
    for item in index.items.values():
        if visibility(index, item) and (item.id in index.issued or item.id in owned):
            field = edits.SetOwned(index.faction.id, item.id, None).field
            yield Miniatures(str(item.name), index.picture(item), field, owned.get(item.id))


class Workbench:
    """All but the rows is worked out when the page asks for it: the answer to a purchase needs one panel alone."""

    def __init__(self, sheet: WarbandSheet, opened: str) -> None:
        self.sheet, self.force, document = sheet, sheet.force, sheet.force.document
        self.judge = Judge(document, self.force.catalogue, partial(check, like=self.force), sheet.result)
        open_ids = opened_ids(opened, document)
        self.rows = rows_of(sheet, open_ids)
        if open_ids:
            opened = next(row.key for row in self.rows if row.ids[0] in open_ids)
        self.opened = opened if open_ids or opened in (RECRUITING, SETTINGS, MINIATURES) else ""
        self.stat_names, self.stash = stat_names(get_language()), sheet.stash
        self.on_sale: dict[str, frozenset[str]] = {}

    @property
    def sections(self) -> list[tuple[str, list[Row]]]:
        titles = section_titles()
        return [(titles[key], list(rows)) for key, rows in groupby(self.rows, lambda row: row.card.outfit.section)]

    def panel(self, row: Row, place: int) -> Panel:
        force, language = self.force, get_language()
        member = find(force.document.members, row.card.id)
        profiles = profile_names(force.index, language)
        neighbours = self.rows[place - 1].key, self.rows[(place + 1) % len(self.rows)].key
        if (trooper := force.trooper(member.id)) is None:
            profiles = ((member.profile, row.card.outfit.profile), *profiles)
            return Panel(row, *neighbours, NO_STALL, Particulars(member, row.ids, profiles, False, 0))
        if member.profile not in self.on_sale:
            self.on_sale[member.profile] = goods_on_sale(force, trooper)
        buyer = buyer_of(trooper, row.ids, self.on_sale[member.profile], force)
        stall = stall_of(force.index, buyer, language)
        bare = edits.bare_comrades(force.document, member)
        comrades = len(bare) if bare and edits.common_gear(member, force.index) else 0
        held = Panel(row, *neighbours, stall, Particulars(member, row.ids, profiles, buyer.in_campaign, comrades))
        if row.key != self.opened:
            return held
        closed = tuple(closed_goods(trooper, buyer, force))
        return held._replace(judged=stall.judged(self.judge, force.left), closed=closed)

    @property
    def open_panel(self) -> Panel | None:
        return next((self.panel(row, place) for place, row in enumerate(self.rows) if row.key == self.opened), None)

    @property
    def panels(self) -> Iterator[Panel]:
        """One for each row, and one for the man who would be split off from it."""
        index = self.force.index
        held = MOST_PANELS_HELD if len(index.items) + len(index.posts) <= MOST_GOODS_HELD else 0
        for place, row in enumerate(self.rows):
            if place < held or row.key == self.opened:
                yield self.panel(row, place)
                if len(row.ids) > 1:
                    yield self.panel(row_of([card for card in self.sheet.cards if card.id == row.ids[-1]]), place)

    @property
    def recruiting(self) -> tuple[Section, ...]:
        # A wide screen shows it when nothing else is open.
        return recruiting(self.force, self.judge if self.opened in ("", RECRUITING) else None)

    @property
    def settings(self) -> BandSettings:
        force, document = self.force, self.force.document
        common = settings(document, force.catalogue, force.index.options, edits.SetBandOption)
        return BandSettings(common, document.stage, document.year)

    @property
    def miniatures(self) -> tuple[Miniatures, ...]:
        return tuple(miniatures(self.force))

    @property
    def shopping_list(self) -> tuple[Line, ...]:
        return tuple(self.sheet.shopping_list)


def workbench(document: Warband, catalogue: WarbandCatalogue, sheet: WarbandSheet, opened: str) -> Workbench:
    return Workbench(sheet, opened)
