"""The registry of what can be played. A list's kind is its game's id."""

from rules.play.missions.tracker import MissionTracker
from rules.play.rally.tracker import RallyTracker
from rules.play.tracker import TrackerKind
from rules.stalingrad.game import STALINGRAD
from rules.stalingrad.play.scoring import questions, shared_terms
from rules.stalingrad.play.tracker import ArmyTracker
from rules.warband.game import WARBAND
from rules.warband.play.tracker import WarbandTracker

TRACKER_KINDS: dict[str, TrackerKind] = {
    WARBAND.id: TrackerKind(lambda sheet, terms: WarbandTracker(sheet, terms.get("side", ""))),
    STALINGRAD.id: TrackerKind(ArmyTracker, questions, shared_terms),
    MissionTracker.kind: TrackerKind(lambda sheet, terms: MissionTracker(terms)),
    RallyTracker.kind: TrackerKind(lambda sheet, terms: RallyTracker(terms)),
}
