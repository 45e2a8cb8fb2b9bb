"""The mission card of a warband's game on one phone. The band has the first seat, and its opponent the second."""

from django.utils.translation import gettext as _

from rules.play.booklets import mission_cards
from rules.play.missions.plan import MissionPlan, Player
from rules.play.missions.tracker import MissionTracker
from rules.play.tracker import Question

OPPONENT_SEAT = 2


def ask_for_mission() -> Question:
    """Build the set-up's question that offers the mission cards."""
    cards = ((card.id, str(card.name)) for card in mission_cards().chapters.values())
    return Question("mission", _("Mission card"), "", (("", _("No mission")), *cards))


def build_score_sheet(card: str, band: str) -> MissionTracker:
    """Build the score sheet of one mission card, for a band and its opponent."""
    plan = MissionPlan(players=(Player(name=band), Player(name=_("Opponent"))), missions=(card,))
    return MissionTracker(plan.as_terms())
