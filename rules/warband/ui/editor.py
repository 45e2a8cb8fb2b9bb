"""What the editor shows of a warband: its rows, their panels, who can be recruited, and its settings."""

from collections.abc import Iterator
from functools import cache, lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import get_language, ngettext

from rules.assist.choices import Choice, ChoiceJudge
from rules.common.caches import cache_per_owner
from rules.edits import find_entry, join_ids, split_ids
from rules.sheet import Summary
from rules.ui.looks import Looks, build_looks
from rules.ui.settings import LAST, RECRUITING, SETTINGS, Settings, build_settings
from rules.warband import edits, figures
from rules.warband.catalogue import WarbandCatalogue
from rules.warband.checks import check
from rules.warband.document import Warband
from rules.warband.faction_index import FactionIndex
from rules.warband.force import Force
from rules.warband.kit import rank_visibility
from rules.warband.member_cards import Card, PricedItem
from rules.warband.permissions import list_goods_on_sale
from rules.warband.sheet import WarbandSheet, section_titles
from rules.warband.ui.panel import (
    NO_OFFERS,
    Group,
    MemberFields,
    MemberOffers,
    build_buyer,
    gather_offers,
    list_forbidden_goods,
)
from rules.warband.ui.recruits import Section, offer_recruits

MINIATURES = "/miniatures"
# With a member's id, this opens his whole row, for a page that does not yet know the ids of the men just added to it.
ROW_OF = "/row/"
# The panels of any further rows are fetched when they are opened.
MOST_PANELS_HELD = 30
# Packs can bring thousands of weapons and profiles. Past this many, no panel is held.
MOST_GOODS_HELD = 200


class MemberRow(NamedTuple):
    """One row of the editor: a member, or identical unnamed ones."""

    card: Card
    ids: tuple[str, ...]
    numbers: str
    # The ids of those who are painted.
    painted: tuple[str, ...]
    is_open: bool = False

    @property
    def key(self) -> str:
        """The key that opens this row's panel."""
        return self.ids[0] if len(self.ids) == 1 else join_ids(self.ids)

    @property
    def key_after_counting(self) -> str:
        """The key that opens this row's panel once men have been added to it or taken from it."""
        return ROW_OF + self.ids[0]

    @property
    def cost(self) -> int:
        """The cost of all the members in the row."""
        return self.card.outfit.cost * len(self.ids)

    @property
    def steps(self) -> tuple[str, str] | None:
        """The edits for one man fewer and one more, where the row can be counted up and down."""
        card = self.card
        if len(self.ids) > 1 or (card.outfit.section == "soldier" and card.outfit.stats and card.is_anonymous):
            # They name the man who would be the last to go.
            model = (self.painted or self.ids)[0]
            return str(edits.DismissAlike(model)), str(edits.Duplicate(model, last=True))
        return None


class Panel(NamedTuple):
    row: MemberRow
    # The keys of the rows before and after.
    previous: str
    next: str
    on_offer: MemberOffers
    member_fields: MemberFields
    # Only the open panel has these.
    judged: tuple[Group, ...] = ()
    closed: tuple[Choice, ...] = ()

    @property
    def last_member_id(self) -> str:
        """The id of the member to be split off: the row's last unpainted one, or else its last."""
        unpainted = [member_id for member_id in self.row.ids if member_id not in self.row.painted]
        return (unpainted or self.row.ids)[-1]

    @property
    def looks(self) -> Looks:
        """The row's photo, and whether all its men are painted."""
        looks = build_looks(self.member_fields.member, self.row.ids, self.row.card.outfit.picture)
        return looks._replace(painted=self.row.painted == self.row.ids)

    @property
    def has_heavy_weapon(self) -> bool:
        return any(group.key == "heavy" and group.in_use for group in self.on_offer.groups)

    @property
    def rules(self) -> tuple[Summary, ...]:
        """The summaries of his own rules, then of his weapons'."""
        return (*self.row.card.outfit.rules, *self.on_offer.weapon_rules)

    @property
    def groups(self) -> tuple[Group, ...]:
        """The panel's groups of choices, which are judged only if it is open."""
        return self.judged or self.on_offer.groups


class BandSettings(NamedTuple):
    common: Settings
    stage: str
    year: int | None


class Miniatures(NamedTuple):
    weapon: str
    picture: str
    field: str
    owned: int | None


def format_ranges(numbers: list[int]) -> str:
    """Write numbers as ranges, as in "4, 6–8"."""
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    return ", ".join(
        str(first) if first == last else f"{first}–{last}" for first, last in zip(firsts, lasts, strict=True)
    )


def build_row(cards: list[Card]) -> MemberRow:
    """Build the editor's row for one member, or for several identical ones."""
    ids = tuple(card.id for card in cards)
    painted = tuple(card.id for card in cards if card.painted)
    return MemberRow(cards[0], ids, format_ranges([card.number for card in cards]), painted)


def find_open_members(opened: str, sheet: WarbandSheet) -> set[str]:
    """Return the ids of the members that the open panel's key names."""
    ids = [member.id for member in sheet.force.document.members]
    if opened.startswith(ROW_OF) and opened not in ids:
        rows = ({card.id for card in squad.cards} for squad in sheet.squads)
        return next((row for row in rows if opened.removeprefix(ROW_OF) in row), set())
    if opened == LAST and opened not in ids:
        return set(ids[-1:])
    return {opened} if opened in ids else set(split_ids(opened)).intersection(ids)


def build_rows(sheet: WarbandSheet, open_ids: set[str]) -> list[MemberRow]:
    """Build the editor's rows. The open members keep a row apart, or buying a rifle would merge them with others."""
    rows = []
    # Men who were alike may be so no longer, and only one row is open.
    groups = [squad.cards for squad in sheet.squads]
    first = next((group for group in groups if any(card.id in open_ids for card in group)), None)
    for group in groups:
        for is_open in (False, True):
            if cards := [card for card in group if (group is first and card.id in open_ids) == is_open]:
                rows.append(build_row(cards)._replace(is_open=is_open))
    order = list(section_titles())
    places = {card.id: place for place, card in enumerate(sheet.cards)}
    return sorted(rows, key=lambda row: (order.index(row.card.outfit.section), places[row.card.id]))


@cache
def stat_names(_language: str) -> tuple[tuple[str, str], ...]:
    """Return each stat's short and full name, cached for each language."""
    return tuple(figures.stat_names())


@cache_per_owner(lru_cache(2))
def profile_names(index: FactionIndex, _language: str) -> tuple[tuple[str, str], ...]:
    """Return the faction's profiles as ids and names, cached for each language."""
    return tuple((name, str(faction_profile.profile.name)) for name, faction_profile in index.faction_profiles.items())


def suits_a_row(index: FactionIndex, profile: str) -> bool:
    """Tell whether a whole row may change to this profile, which it may not if a band has only so many."""
    return not index.has_limit(index.faction_profiles[profile], "members")


def list_miniature_fields(force: Force) -> Iterator[Miniatures]:
    """List a field for each weapon that the faction's miniatures may carry, with how many the player owns."""
    owned, index = force.owned, force.index
    for item in index.items.values():
        if rank_visibility(index, item) and (item.id in index.available or item.id in owned):
            field = edits.SetOwned(index.faction.id, item.id, None).field
            yield Miniatures(str(item.name), index.picture(item), field, owned.get(item.id))


class WarbandEditor:
    """What the editor shows of a band. All but the rows is worked out on demand, since a purchase needs one panel."""

    def __init__(self, sheet: WarbandSheet, opened: str) -> None:
        self.sheet, self.force, document = sheet, sheet.force, sheet.force.document
        self.judge = ChoiceJudge(document, self.force.catalogue, partial(check, like=self.force), sheet.result)
        open_ids = find_open_members(opened, sheet)
        self.rows = build_rows(sheet, open_ids)
        if open_ids:
            opened = next(row.key for row in self.rows if row.is_open)
        self.opened = opened if open_ids or opened in (RECRUITING, SETTINGS, MINIATURES) else ""
        self.stat_names, self.stash = stat_names(get_language()), sheet.stash
        self.on_sale: dict[str, frozenset[str]] = {}

    @property
    def first_upkeep_warning(self) -> str:
        """The sentence that tells a founding band that it could not pay its first upkeep, or "" if it could."""
        force = self.force
        if force.document.stage != "founding" or force.left is None or not 0 <= force.left < force.upkeep:
            return ""
        message = ngettext(
            "For a campaign, keep %(upkeep)s point for the first upkeep. You have %(left)s left.",
            "For a campaign, keep %(upkeep)s points for the first upkeep. You have %(left)s left.",
            force.upkeep,
        )
        return message % {"upkeep": force.upkeep, "left": force.left}

    @property
    def sections(self) -> list[tuple[str, list[MemberRow]]]:
        """The rows, grouped under the titles of their sections."""
        titles = section_titles()
        return [(titles[key], list(rows)) for key, rows in groupby(self.rows, lambda row: row.card.outfit.section)]

    def build_panel(self, row: MemberRow, place: int) -> Panel:
        """Build the panel of the row at this place. Its choices are judged only if it is open."""
        force, language = self.force, get_language()
        member = find_entry(force.document.members, row.card.id)
        profiles = profile_names(force.index, language)
        neighbours = self.rows[place - 1].key, self.rows[(place + 1) % len(self.rows)].key
        if (fighter := force.find_fighter(member.id)) is None:
            profiles = ((member.profile, row.card.outfit.profile), *profiles)
            return Panel(row, *neighbours, NO_OFFERS, MemberFields(member, row.ids, profiles, False, 0))
        if len(row.ids) > 1:
            profiles = tuple(one for one in profiles if one[0] == member.profile or suits_a_row(force.index, one[0]))
        if member.profile not in self.on_sale:
            self.on_sale[member.profile] = list_goods_on_sale(force, fighter)
        buyer = build_buyer(fighter, row.ids, self.on_sale[member.profile], force)
        on_offer = gather_offers(force.index, buyer, language)
        bare = edits.list_unequipped_comrades(force.document, member)
        comrades = len(bare) if bare and edits.list_common_gear(member, force.index) else 0
        held = Panel(row, *neighbours, on_offer, MemberFields(member, row.ids, profiles, buyer.in_campaign, comrades))
        if row.key != self.opened:
            return held
        closed = tuple(list_forbidden_goods(fighter, buyer, force))
        return held._replace(judged=on_offer.judge_groups(self.judge, force.left), closed=closed)

    @property
    def open_panel(self) -> Panel | None:
        """The panel of the row that is open, if any."""
        return next(
            (self.build_panel(row, place) for place, row in enumerate(self.rows) if row.key == self.opened), None
        )

    @property
    def panels(self) -> Iterator[Panel]:
        """The panels that the page holds ready: one for each row, and one for the man who would be split off it."""
        index = self.force.index
        held = MOST_PANELS_HELD if len(index.items) + len(index.faction_profiles) <= MOST_GOODS_HELD else 0
        for place, row in enumerate(self.rows):
            if place < held or row.key == self.opened:
                yield self.build_panel(row, place)
                if len(row.ids) > 1:
                    yield self.build_panel(
                        build_row([card for card in self.sheet.cards if card.id == row.ids[-1]]), place
                    )

    @property
    def recruiting(self) -> tuple[Section, ...]:
        """The sections of the recruiting panel."""
        # A wide screen shows it when nothing else is open.
        return offer_recruits(self.force, self.judge if self.opened in ("", RECRUITING) else None)

    @property
    def settings(self) -> BandSettings:
        """What the settings panel shows."""
        force, document = self.force, self.force.document
        common = build_settings(document, force.catalogue, force.index.options, edits.SetBandOption)
        return BandSettings(common, document.stage, document.year)

    @property
    def miniatures(self) -> tuple[Miniatures, ...]:
        """The fields in which the player records the miniatures that he owns."""
        return tuple(list_miniature_fields(self.force))

    @property
    def shopping_list(self) -> tuple[PricedItem, ...]:
        """The miniatures that the player lacks, by weapon."""
        return tuple(self.sheet.shopping_list)


def build_editor(document: Warband, catalogue: WarbandCatalogue, sheet: WarbandSheet, opened: str) -> WarbandEditor:
    """Build what the editor shows of a band, with the panel that `opened` names open."""
    return WarbandEditor(sheet, opened)
