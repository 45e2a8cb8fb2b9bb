"""The editor's settings for an army: boxes, allies and rounds."""

from dataclasses import dataclass, replace

from rules.assist.choices import Choice
from rules.stalingrad import edits
from rules.stalingrad.document import LAST_ROUND
from rules.stalingrad.force import Force
from rules.stalingrad.pack import HOUSE_BOX
from rules.ui.settings import Settings, Switch, build_settings, faction_choices


@dataclass(frozen=True, slots=True)
class OwnedBox:
    switch: Switch
    field: str
    count: int


@dataclass(frozen=True, slots=True)
class AllyFields:
    label: str
    name: str
    faction: str
    factions: tuple[tuple[str, str], ...]
    budget: int | None
    even_share: int | None
    name_field: str
    faction_field: str
    budget_field: str
    remove: str


@dataclass(frozen=True, slots=True)
class ArmySettings:
    common: Settings
    boxes: tuple[OwnedBox, ...]
    allies: tuple[AllyFields, ...]
    has_shares: bool
    room_for_ally: bool
    next_round: int
    reinforcements: tuple[Choice, ...]


def build_common_settings(force: Force, *, for_battle: bool) -> Settings:
    """Build the settings that every game has, with the budget that an option such as Tournament imposes."""
    army, catalogue = force.document, force.catalogue
    offered = [row for row in catalogue.options if force.allies or not row.pools_points]
    if for_battle:
        offered = [row for row in offered if row.budget is None]
    common = build_settings(army, catalogue, offered)
    imposing = (row for row in catalogue.options if row.id in army.options and row.budget is not None)
    return replace(
        common,
        budget=force.budget,
        budget_set_by=next((str(row.name) for row in imposing), ""),
        factions=() if force.allies else common.factions,
    )


def build_army_settings(force: Force, *, for_battle: bool = False) -> ArmySettings:
    """Build what an army's settings panel shows: its boxes, its allies and its next round."""
    army, catalogue = force.document, force.catalogue
    boxes = (
        OwnedBox(
            Switch(
                str(box.name),
                "",
                bool(count),
                str(edits.SetBoxes(box.id, 0 if count else 1)),
                str(edits.SetBoxes(box.id, count)),
            ),
            edits.SetBoxes(box.id, None).field,
            count,
        )
        for box in catalogue.boxes
        if box.id != HOUSE_BOX
        for count in [army.owned(box.id)]
    )
    allies = (
        AllyFields(
            label=str(ally),
            name=ally.player.name,
            faction=ally.player.faction,
            factions=faction_choices(catalogue, ally.player.faction),
            budget=ally.player.budget,
            even_share=ally.budget,
            name_field=edits.NameAlly(name, "").field,
            faction_field=edits.SetAllyFaction(name, "").field,
            budget_field=edits.SetAllyBudget(name, None).field,
            remove=str(edits.RemoveAlly(name)),
        )
        for name, ally in force.allies.items()
    )
    reinforcements = (
        Choice(
            str(row.points), f"+{row.points}", str(edits.NextRound(army.round + 1, row.points)), detail=str(row.name)
        )
        for row in catalogue.reinforcements
        if army.round < LAST_ROUND
    )
    return ArmySettings(
        common=build_common_settings(force, for_battle=for_battle),
        boxes=tuple(boxes),
        allies=tuple(allies),
        has_shares=not force.pools_points,
        room_for_ally=len(army.players) < max(hand.players for hand in catalogue.hands),
        next_round=army.round + 1,
        reinforcements=tuple(reinforcements),
    )
