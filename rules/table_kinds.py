"""The registry of what can be played. A list is played at the kind that bears its game's id."""

from rules.missions.play import MissionTable
from rules.play import TableKind
from rules.rally.play import RallyTable
from rules.stalingrad.game import STALINGRAD
from rules.stalingrad.play import ArmyTable
from rules.stalingrad.scoring import questions
from rules.warband.game import WARBAND
from rules.warband.play import WarbandTable

TABLE_KINDS: dict[str, TableKind] = {
    WARBAND.id: TableKind(lambda sheet, terms: WarbandTable(sheet)),
    STALINGRAD.id: TableKind(ArmyTable, questions),
    MissionTable.kind: TableKind(lambda sheet, terms: MissionTable(terms)),
    RallyTable.kind: TableKind(lambda sheet, terms: RallyTable(terms)),
}
