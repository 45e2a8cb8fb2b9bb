"""Free battles: from army points and a set-up to a briefing, and an army under its terms."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from rules.document import MAX_BUDGET
from rules.play.battles import BadTerms, Briefing, Side
from rules.stalingrad.catalogue import ArmyCatalogue, BattleSize, SetUp
from rules.stalingrad.document import USUAL_BUDGET, Army
from rules.stalingrad.force import Force

BUDGET_RULES = ("over-budget", "player-over-budget")


def read_terms(terms: Mapping[str, str], catalogue: ArmyCatalogue) -> tuple[int, BattleSize, SetUp]:
    """Read a free battle's army points, size and set-up from its terms. Raises `BadTerms`."""
    typed = terms.get("points", str(USUAL_BUDGET)).strip()
    least = catalogue.battle_sizes[0].least
    if not (typed.isdecimal() and len(typed) < 9 and least <= int(typed) <= MAX_BUDGET):
        raise BadTerms(_("A free battle has from %(least)s to 10,000 army points.") % {"least": least})
    set_up = next((row for row in catalogue.set_ups if row.id == terms.get("set_up", row.id)), None)
    if set_up is None:
        raise BadTerms(_("Choose one of the set-ups."))
    return int(typed), next(size for size in reversed(catalogue.battle_sizes) if size.least <= int(typed)), set_up


def build_briefing(terms: Mapping[str, str], catalogue: ArmyCatalogue) -> Briefing:
    """Work out a free battle's budgets, table and victory conditions from its terms. Raises `BadTerms`."""
    points, size, set_up = read_terms(terms, catalogue)
    hard = set_up.hard_shares if terms.get("hard") == "1" else None
    first, second = (points * share // 100 for share in hard or set_up.shares)
    names = (_("Attacker"), _("Defender")) if set_up.hard_shares else (_("First side"), _("Second side"))
    facts = [
        (_("Boards"), size.boards),
        (_("Terrain tiles"), size.terrain),
        (_("Turns"), str(set_up.turns)),
        (_("Cards"), _("%(cards)s in hand, from a deck of %(deck)s or more") % set_up.model_dump()),
    ]
    if set_up.scored:
        worth = _("%(what)s, at %(points)s VP")
        facts += [
            (_("Primary objectives"), worth % {"what": size.primary, "points": size.primary_points}),
            (_("Secondary objectives"), worth % {"what": size.secondary, "points": size.secondary_points}),
            *(
                (_("To win after turn %(turn)s") % {"turn": turn}, _("%(points)s VP") % {"points": needed})
                for turn, needed in sorted(size.to_win.items())
            ),
        ]
    title = _("%(name)s, %(points)s points") % {"name": set_up.name, "points": points}
    return Briefing(
        terms={"points": str(points), "set_up": set_up.id, "hard": "1" if hard else ""},
        title=_("%(title)s (hard on the defender)") % {"title": title} if hard else title,
        text=str(set_up.text),
        sides=(Side(names[0], first), Side(names[1], second)),
        facts=tuple(facts),
        ending=str(set_up.ending),
    )


def for_battle(army: Army, catalogue: ArmyCatalogue, budget: int) -> Army:
    """Return the army under a battle's budget, which cannot be waived, and with no option such as Tournament."""
    army = army.but(budget=budget, options=(), waive=tuple(code for code in army.waive if code not in BUDGET_RULES))
    force = Force(army, catalogue)
    if force.agreed_shares <= budget and all(ally.cost <= (ally.budget or 0) for ally in force.allies.values()):
        return army
    # Allies may split their side's points as they like, so shares that were meant for another budget give way.
    return army.but(options=tuple(option.id for option in catalogue.options if option.pools_points))
