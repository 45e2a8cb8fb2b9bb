"""The mission card of a warband's game. On two phones, both sides keep the same score sheet."""

from django.utils.translation import gettext as _

from rules.play.booklets import mission_cards
from rules.play.missions.plan import MissionPlan, Player
from rules.play.missions.tracker import MissionTracker
from rules.play.tracker import Question, Terms


def ask_for_mission() -> Question:
    """Build the set-up's question that offers the mission cards."""
    cards = ((card.id, str(card.name)) for card in mission_cards().chapters.values())
    return Question("mission", _("Mission card"), "", (("", _("No mission")), *cards))


def shared_terms(_sheet: object, agreed: Terms, side: int) -> Terms:
    """Return one side's terms in a game of two bands. `agreed` may name a `mission`."""
    mission = {"mission": agreed["mission"]} if "mission" in agreed else {}
    return {**mission, "side": str(side)}


def find_seats(side: str) -> tuple[int, int]:
    """Return the band's seat on the score sheet, then its opponent's. On one phone, the band has the first."""
    return (2, 1) if side == "1" else (1, 2)


def build_score_sheet(card: str, band: str, side: str) -> MissionTracker:
    """Build the score sheet of one mission card, for a band and its opponent."""
    ours, theirs = find_seats(side)
    names = {ours: band, theirs: _("Opponent")}
    plan = MissionPlan(players=(Player(name=names[1]), Player(name=names[2])), missions=(card,))
    return MissionTracker(plan.as_terms())
