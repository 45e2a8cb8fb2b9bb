"""What each man of a band can roll for, and what he must be asked first."""

from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext as _

from rules.odds.questions import ON, Action, Actor, Cast, Line, Question, Target, option, switch
from rules.warband import figures
from rules.warband.campaign.upkeep import in_hand
from rules.warband.catalogue import Deed, DiceModifier, Item, WarbandCatalogue
from rules.warband.document import Warband
from rules.warband.faction_index import FactionIndex
from rules.warband.force import Force, Trooper
from rules.warband.odds import steps
from rules.warband.odds.arms import TEMPLATES, Arm, arms_of, inches, profile_of, rules_of, strengths
from rules.warband.odds.rolls import STOPS, WEAKENS
from rules.warband.odds.wounds import CHART_RANGE

USUAL_GRIT = "3"
OFF_THE_CHART = f"{CHART_RANGE.stop}+"
OBSTACLES = (3, 4, 5)
EXPLAINED_BY = {"shoot": "shot", "fight": "fight", "throw": "grenade"}


def chart_caveat() -> str:
    return _("The wound chart is inferred: the game’s own was not found.")


def grit_question() -> Question:
    beyond = option(OFF_THE_CHART, bars=_("This Grit is off the wound chart that we have."))
    return Question("grit", _("Target’s Grit"), (*(option(n, grit=n) for n in CHART_RANGE), beyond), USUAL_GRIT)


def cover_question(label: str) -> Question:
    options = (option(0, _("Nothing")), *(option(n, f"{n}+", cover=n) for n in OBSTACLES))
    return Question("cover", label, options, "0")


def cover_questions(deed: Deed) -> Iterator[Question]:
    nothing = option(0, _("Nothing"))
    if deed == "throw":
        yield cover_question(_("Obstacle that he touches, on the thrower’s side"))
        options = (option(n, f"{n}+", shelter=n) for n in (WEAKENS, STOPS))
        yield Question(
            "shelter", _("Obstacle between the blast and him"), (option(0, _("Nothing, or 3+")), *options), "0"
        )
    elif deed == "fight":
        yield cover_question(_("Obstacle between them"))
    else:
        yield cover_question(_("Obstacle in the way (fence 3+, man 4+)"))
        options = (option(n, f"{n}+", second=n) for n in OBSTACLES)
        yield Question("second", _("Second obstacle"), (nothing, *options), "0", ("cover", tuple(map(str, OBSTACLES))))


def move_question(item: Item) -> Question:
    too_far = _("He has moved too far to use this weapon this turn.")
    options = (
        option("no", _("Not at all")),
        option("half", _("Up to half"), bars=too_far if item.move == "all" else ""),
        option("more", _("Further"), bars=too_far),
    )
    return Question("moved", _("He has moved"), options, "no")


def saves(index: FactionIndex) -> list[DiceModifier]:
    return [row for row in index.catalogue.dice_modifiers if row.effect == "saves-on" and row.rule]


def questions(arm: Arm, index: FactionIndex) -> Iterator[Question]:
    item, deed = arm.item, arm.attack.deed
    if item and arm.attack.strength is None:
        options = tuple(option(n, strength=n) for n in strengths(item) or CHART_RANGE)
        yield Question(f"strength-{item.id}", _("Strength of this shot, from your rulebook"), options)
    yield grit_question()
    yield from cover_questions(deed)
    if item and deed != "fight" and item.move in ("half", "all"):
        yield move_question(item)
    for bit, (condition, change) in enumerate(arm.optional):
        yield switch(f"{deed}-{change.effect}", f"{condition} ({change.source})", ticked=1 << bit)
    for row in saves(index):
        if row.deed == deed:
            label = _("The target has %(skill)s") % {"skill": index.rules[row.rule or ""].name}
            yield switch(f"target-{row.rule}", label, save=row.amount)


def notes(arm: Arm, man: Trooper) -> Iterator[str]:
    item = arm.item
    deed = arm.attack.deed
    strength = profile_of(man).strength
    if item and item.range == "thrown" and deed != "fight":
        yield _("He throws up to %(far)s” away and %(high)s” high.") % {"far": strength * 2, "high": strength}
    if deed == "throw":
        yield _("Centre the template on a figure in range. All who are under it, even partly, are hit.")
    elif deed == "fight":
        yield _("The side with the initiative strikes first, and a survivor strikes back. Then both step back 1”.")
    else:
        yield _("The sources differ on jams, so the odds leave them out.")
    for rule in arm.reminders:
        yield _("%(name)s: %(text)s") % {"name": rule.name, "text": rule.text}
    yield _(
        "The odds leave out Fame, which changes a die by 1, and Fortune, which avoids a wound on 4+ (both inferred)."
    )


def weapon_name(arm: Arm, man: Trooper) -> str:
    if arm.item is None:
        return _("Unarmed")
    reach = figures.reach(arm.item, profile_of(man).strength) or (f"{far}”" if (far := inches(arm.item)) else "")
    return f"{arm.item.short_name or arm.item.name} {'' if arm.attack.deed == 'fight' else reach}".strip()


def action(arm: Arm, man: Trooper, index: FactionIndex) -> Action:
    item, deed = arm.item, arm.attack.deed
    given = (arm.attack, tuple(change for _condition, change in arm.optional))
    template = bool(item and deed != "fight" and item.shots in TEMPLATES)
    # Such as smoke.
    harmless = bool(item and deed == "throw" and not item.strength)
    first = Line(steps.throwing) if deed == "throw" else Line(steps.hitting, ("ticked",), given)
    rest = (
        Line(steps.passing, ("ticked", "cover", "second"), given),
        Line(steps.wounding, ("ticked", "strength", "grit", "shelter"), given),
        Line(steps.saving, ("save",)),
    )
    totals = ("ticked", "strength", "grit", "cover", "second", "shelter", "save")
    verbs = {"shoot": _("Shoot"), "fight": _("Fight"), "throw": _("Throw")}
    return Action(
        key=f"{deed}-{item.id}" if item else deed,
        verb=verbs[deed],
        name=weapon_name(arm, man),
        picture=index.picture(item) if item else "muscle-up",
        questions=() if harmless else tuple(questions(arm, index)),
        verdict=Line(steps.landing) if harmless else Line(steps.chance, totals, (*given, template)),
        steps=(first,) if harmless else (first, *rest),
        caveat="" if harmless else chart_caveat(),
        notes=tuple(notes(arm, man)),
        see=(EXPLAINED_BY[deed],) if harmless else (EXPLAINED_BY[deed], "wound-chart"),
    )


def actions_of(man: Trooper, index: FactionIndex) -> list[Action]:
    return [action(arm, man, index) for arm in arms_of(man, index)]


def target(man: Trooper, index: FactionIndex) -> Target:
    worn = {held.item.id: held.item.grit_change for held in man.kit.gear}
    grit = profile_of(man).grit + sum(worn.values())
    has = rules_of(man)
    telling = (row.rule for row in index.catalogue.dice_modifiers if row.effect in ("saves-on", "warning"))
    names = [str(index.rules[rule].name) for rule in dict.fromkeys(telling) if rule and rule in has]
    answers = {"grit": OFF_THE_CHART if grit >= CHART_RANGE.stop else str(grit)}
    answers |= {f"target-{row.rule}": ON if row.rule in has else "" for row in saves(index)}
    name = man.member.name.strip() or str(man.kit.post.profile.name)
    return Target(name, ", ".join([f"{_('Grit')} {grit}", *names]), tuple(answers.items()))


def armed(document: Warband, catalogue: WarbandCatalogue) -> Force:
    listed = Force(document, catalogue)
    return Force(in_hand(listed), catalogue, like=listed)


def cast(document: Warband, catalogue: WarbandCatalogue, opposing: tuple[Warband, WarbandCatalogue] | None) -> Cast:
    force = armed(document, catalogue)
    enemy = armed(*opposing) if opposing else None
    actors = [
        Actor(
            man.member.id,
            (),
            str(man),
            str(man.kit.post.profile.name) if man.member.name.strip() else "",
            partial(actions_of, man, force.index),
        )
        for man in force.present
    ]
    return Cast(actors, list(dict.fromkeys(target(man, enemy.index) for man in enemy.present)) if enemy else [])
