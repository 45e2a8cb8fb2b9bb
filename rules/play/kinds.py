"""The registry of what can be played. A list is played at the kind that bears its game's id."""

from rules.play.missions.tracker import MissionTable
from rules.play.rally.tracker import RallyTable
from rules.play.tracker import TableKind
from rules.stalingrad.game import STALINGRAD
from rules.stalingrad.play.scoring import questions
from rules.stalingrad.play.tracker import ArmyTable
from rules.warband.game import WARBAND
from rules.warband.play.tracker import WarbandTable

TABLE_KINDS: dict[str, TableKind] = {
    WARBAND.id: TableKind(lambda sheet, terms: WarbandTable(sheet)),
    STALINGRAD.id: TableKind(ArmyTable, questions),
    MissionTable.kind: TableKind(lambda sheet, terms: MissionTable(terms)),
    RallyTable.kind: TableKind(lambda sheet, terms: RallyTable(terms)),
}
