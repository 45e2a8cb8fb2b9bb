"""An army, computed for reading."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.common.text import unnamed
from rules.differences.changes import group_repeats
from rules.findings import Result
from rules.sheet import (
    Detail,
    Details,
    Gauge,
    Highlight,
    Listing,
    Measure,
    Remark,
    Sheet,
    Summary,
    build_heading,
    list_common_aspects,
)
from rules.stalingrad.catalogue import ArmyCatalogue
from rules.stalingrad.checks import check_force
from rules.stalingrad.counters import CounterView, view_counter
from rules.stalingrad.document import Army, Placed
from rules.stalingrad.force import Force
from rules.stalingrad.makeup import MakeUp, build_make_up
from rules.stalingrad.piece_views import CounterStack, Opening, PieceView, apply_losses, view_piece, view_tile
from rules.stalingrad.subjects import InSlot

# This is twice what a tile can have. An imported list may heap options on one, and its remarks name those.
MOST_OPENINGS_DRAWN = 10
# Kinds of counter whose figures a page can open. The boxes have under a hundred, but packs can bring thousands.
MOST_COUNTERS = 300


@dataclass(frozen=True, slots=True)
class Card:
    """One tile with its options, worked out for reading."""

    id: str
    tile: PieceView
    openings: tuple[Opening, ...]
    # In an alliance, this names its player, or says who pays what.
    owner: str = ""
    notes: str = ""
    remarks: tuple[Remark, ...] = ()
    photo: str = ""
    painted: bool = False
    # It arrives on the turn that the scenario gives.
    reinforcement: bool = False

    @property
    def picture(self) -> str:
        """The silhouette of its first unit, which stands in for its photo."""
        return self.tile.units[0].counter.picture if self.tile.units else ""

    @property
    def drawn_openings(self) -> tuple[Opening, ...]:
        """The openings that are drawn: all of them, unless an import has heaped on too many."""
        return self.openings[:MOST_OPENINGS_DRAWN]

    @property
    def pieces(self) -> list[PieceView]:
        """The tile, then each of its options."""
        return [self.tile, *(opening.option for opening in self.openings if opening.option)]

    @property
    def cost(self) -> int:
        """The cost of the tile and its options."""
        return sum(one.cost for one in self.pieces)

    @property
    def at_fault(self) -> bool:
        """Whether any of the list's errors is about this tile."""
        return any(remark.severity == "error" for remark in self.remarks)


@dataclass(frozen=True, slots=True)
class AllyTotal:
    """An ally's own total."""

    name: str
    faction: str
    gauge: Gauge


@dataclass(frozen=True, slots=True)
class ScenarioUnit:
    """A counter that a scenario gives."""

    unit: CounterStack
    orders: int

    @property
    def stars(self) -> str:
        """A star for each order that it brings."""
        return "★" * self.orders


@dataclass(frozen=True)
class ArmySheet(Sheet):
    force: Force
    cards: tuple[Card, ...]
    scenario_units: tuple[ScenarioUnit, ...]

    @property
    def set_aside(self) -> tuple[PieceView, ...]:
        """The pieces that are set aside, with their losses."""
        return tuple(
            apply_losses(view_piece(self.force.piece_index, row.piece.id), dict(row.lost))
            for row in self.force.set_aside
        )

    @cached_property
    def make_up(self) -> MakeUp:
        """The army's surviving units, grouped by kind."""
        return build_make_up(
            [*(unit for one in self.pieces for unit in one.units), *(gift.unit for gift in self.scenario_units)]
        )

    @property
    def counters(self) -> tuple[CounterView, ...]:
        """Every kind of counter that the sheet draws, destroyed or not."""
        units = [
            *(unit for one in (*self.pieces, *self.set_aside) for unit in one.units),
            *(g.unit for g in self.scenario_units),
        ]
        return tuple(dict.fromkeys(unit.counter for unit in units))[:MOST_COUNTERS]

    @cached_property
    def pieces(self) -> list[PieceView]:
        """Every tile and option that the army fields."""
        return [one for card in self.cards for one in card.pieces]

    @property
    def ally_totals(self) -> tuple[AllyTotal, ...]:
        """Each ally's spending against his share."""
        return tuple(
            AllyTotal(
                str(ally), self.force.catalogue.faction_name(ally.player.faction), Gauge("", ally.cost, ally.budget)
            )
            for ally in self.force.allies.values()
        )

    @property
    def hand(self) -> str:
        """The sentence that says how many cards each ally holds, and from which deck."""
        force = self.force
        hand = next((hand for hand in force.catalogue.hands if hand.players == len(force.allies)), None)
        if hand is None:
            return ""
        decks = [fielded.contents.tile.faction for fielded in force.high_commands[:1]] or force.factions
        values = {"cards": hand.cards, "deck": _(" or ").join(force.catalogue.faction_name(deck) for deck in decks)}
        return _("Each player holds %(cards)s cards, from one deck (%(deck)s).") % values

    @property
    def checklist(self) -> list[tuple[str, list[tuple[str, int]]]]:
        """The markers and order tokens to take out of the box, with their counts."""
        force, markers = self.force, Counter[str]()
        for one in self.pieces:
            # Two armies may have markers of one name.
            piece = force.piece_index.pieces.get(one.id)
            army = f" ({force.catalogue.faction_name(piece.faction)})" if piece and len(force.factions) > 1 else ""
            markers[one.name + army] += one.markers
        orders = Counter({str(kind.token): force.orders[kind.id] for kind in force.catalogue.order_kinds})
        groups = [(_("Markers"), markers), (_("Order tokens"), orders)]
        return [(title, list((+counts).items())) for title, counts in groups if +counts]

    @property
    def rules(self) -> list[Summary]:
        """What the chosen options do, where that is more than bringing units."""
        options = {one.name: one for one in self.pieces if one.size}
        rules = [Summary(one.id, name, one.explained) for name, one in options.items() if one.effect]
        if unread := [name for name, one in options.items() if not one.effect and (one.markers or not one.units)]:
            rules.append(Summary("unread", ", ".join(unread), _("See the piece itself, or its box’s rules.")))
        if any(one.markers for one in options.values()):
            text = _("They serve the units of their own tile, or the whole army from a command tile.")
            rules.append(Summary("markers", _("Markers"), text))
        return rules

    def listings(self) -> list[Listing]:
        """List each tile in plain words, with its options and its player."""
        return [
            Listing(
                card.id,
                card.tile.name,
                card.cost,
                goods=tuple(one.name for one in card.pieces[1:]),
                roles=tuple(filter(None, [card.owner, _("reinforcement") if card.reinforcement else ""])),
                photo=card.photo,
                painted=card.painted,
            )
            for card in self.cards
        ]

    def highlights(self) -> list[Highlight]:
        """List the tiles for the army's picture, each with its options."""
        return [highlight_tile(card) for card in self.cards]

    def without(self, left_out: Collection[str]) -> "ArmySheet":
        """Return the sheet without the tiles that stay out of a game."""
        army = self.force.document
        if len(kept := [placed for placed in army.tiles if placed.id not in left_out]) == len(army.tiles):
            return self
        part = build_sheet(army.with_entries(kept), self.force.catalogue)
        head = self.heading.fielding(len(kept), len(army.tiles), part.heading.cost, part.heading.gauges)
        return replace(part, heading=head, result=self.result)

    def counts(self) -> Details:
        """Return the boxes owned, the losses, what is set aside or given, and the allies, for the history."""
        force, army = self.force, self.force.document
        counts: Details = {
            ("box", box.id): Detail(_("Boxes, %(name)s") % {"name": box.name}, army.owned(box.id))
            for box in force.catalogue.boxes
        }
        for card, placed in zip(self.cards, army.tiles, strict=True):
            for unit, count in sum(map(Counter, (placed.lost or {}).values()), Counter[str]()).items():
                label = _("%(who)s, losses (%(unit)s)") % {"who": card.tile.name, "unit": unit}
                counts["lost", placed.id, unit] = Detail(label, count, placed.id)
        for name, count in Counter(one.name for one in self.set_aside).items():
            counts["aside", name] = Detail(_("Set aside, %(name)s") % {"name": name}, count)
        for name, count in Counter(f"{gift.unit.name} {gift.stars}".strip() for gift in self.scenario_units).items():
            counts["extra", name] = Detail(_("From the scenario, %(name)s") % {"name": name}, count)
        for player, total in zip(force.allies, self.ally_totals, strict=True):
            share = _("No limit") if total.gauge.most is None else total.gauge.most
            counts["ally", player] = Detail(_("Ally"), f"{total.name} ({total.faction}, {share})", unset="–")
        return counts

    def aspects(self) -> Details:
        """Return the common aspects, whether boxes are recorded, and where each option sits, for the history."""
        army = self.force.document
        aspects = list_common_aspects(army, self.listings())
        # These keys match only while the counts or the options are the same, which is when nothing else would be said.
        owned = tuple(army.owned(box.id) for box in self.force.catalogue.boxes)
        aspects["boxes", owned] = Detail(_("Boxes recorded") if army.boxes else _("Boxes cleared"), army.boxes)
        for card, placed in zip(self.cards, army.tiles, strict=True):
            held = {index: option for index, option in enumerate(placed.slots) if option}
            label = _("%(who)s: options moved") % {"who": card.tile.name}
            aspects["slots", placed.id, *sorted(held.values())] = Detail(label, held)
            arrival = _("%(who)s: reinforcement") if card.reinforcement else _("%(who)s: no longer a reinforcement")
            aspects["arrival", placed.id] = Detail(arrival % {"who": card.tile.name}, card.reinforcement)
        aspects["scenario",] = Detail(_("Scenario changed"), army.scenario)
        return aspects

    @property
    def units(self) -> Counter[str]:
        """The number of surviving units, by name."""
        units = Counter[str]()
        for unit in self.make_up.units:
            units[unit.name] += unit.count
        return units

    @property
    def composition(self) -> str:
        """The army in one line: its numbers of tiles and units."""
        tiles = len(self.cards)
        units = self.units.total()
        counts = [
            (tiles, ngettext("%(count)s tile", "%(count)s tiles", tiles)),
            (units, ngettext("%(count)s unit", "%(count)s units", units)),
        ]
        return ", ".join(text % {"count": count} for count, text in counts if count)

    def measures(self) -> dict[str, list[Measure]]:
        """Return the numbers of tiles, orders and each unit, by which two armies are compared."""
        orders = (Measure(str(kind.name), self.force.orders[kind.id]) for kind in self.force.catalogue.order_kinds)
        return {
            _("In all"): [Measure(_("Tiles"), len(self.cards)), *orders, Measure(_("Units"), self.units.total())],
            _("Units"): [Measure(name, count) for name, count in self.units.items()],
        }


def highlight_tile(card: Card) -> Highlight:
    """Sum up a tile by its options. Its silhouette is that of its most numerous unit."""
    units = (unit for one in card.pieces for unit in one.units)
    commonest = max(units, key=lambda unit: unit.count, default=None)
    options = tuple(group_repeats(one.name for one in card.pieces[1:]))
    return Highlight(
        title=card.tile.name,
        details=options or tuple(filter(None, [card.tile.subtitle])),
        cost=card.cost,
        picture=commonest.counter.picture if commonest else "treasure-map",
        photo=card.photo,
    )


def describe_owner(placed: Placed, force: Force) -> str:
    """Name a tile's player, or say what each ally pays for a high command."""
    if force.piece_index.is_high_command(placed.tile):
        return ", ".join(f"{ally} {(placed.shares or {}).get(name, 0)}" for name, ally in force.allies.items())
    return str(force.allies.get(placed.player or "", ""))


def build_cards(force: Force, result: Result) -> list[Card]:
    """Build a card for each tile, marking the openings that hold an error."""
    faulty = {(error.member, error.subject.slot) for error in result.errors if isinstance(error.subject, InSlot)}
    made = []
    for placed in force.document.tiles:
        own, openings = view_tile(force.piece_index, placed)
        marked = (replace(one, at_fault=True) if (placed.id, one.index) in faulty else one for one in openings)
        owner = describe_owner(placed, force)
        card = Card(placed.id, own, tuple(marked), owner, placed.notes, photo=placed.photo or "")
        made.append(replace(card, painted=placed.painted, reinforcement=placed.reinforcement))
    return made


def build_order_gauges(force: Force) -> list[Gauge]:
    """Count each kind of order. Under a tournament's limit, numbered and special orders are counted together."""
    gauges = {kind.id: Gauge(str(kind.name), force.orders[kind.id]) for kind in force.catalogue.order_kinds}
    if force.most_orders is not None and "too-many-orders" not in force.document.waive:
        gauges["numbered"] = Gauge(_("Orders"), force.counted_orders, force.most_orders)
        gauges["special"] = Gauge(_("Of which special"), force.orders["special"], is_part=True)
    return list(gauges.values())


def build_sheet(document: Army, catalogue: ArmyCatalogue, verdict: Result | None = None) -> ArmySheet:
    """Compute an army for reading. A given `verdict` is shown in place of today's check."""
    force = Force(document, catalogue)
    result = verdict or check_force(force)
    tiles = build_cards(force, result)
    scenario_units = tuple(
        ScenarioUnit(CounterStack(view_counter(force.piece_index, document.faction, extra.unit), 1), extra.orders)
        for extra in force.extras
    )
    units = len(scenario_units) + sum(unit.alive for card in tiles for one in card.pieces for unit in one.units)
    faction = next((row for row in catalogue.factions if row.id == document.faction), None)
    head = build_heading(
        document,
        catalogue,
        result,
        untitled=_("Alliance") if force.allies else str(faction.army if faction else unnamed(document.faction)),
        budget=force.budget,
        gauges=[*build_order_gauges(force), Gauge(_("Units"), units)],
        facts=[_("Round %(number)s") % {"number": document.round}] if document.round > 1 else [],
    )
    head = replace(head, faction=" + ".join(catalogue.faction_name(name) for name in force.factions))
    if head.painted:
        head = replace(head, painted=replace(head.painted, label=_("tiles painted")))
    remarked = tuple(replace(card, remarks=head.remarks_on(card.id)) for card in tiles)
    return ArmySheet(head, result, force, remarked, scenario_units)
