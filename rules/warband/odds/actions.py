"""What each man of a band can roll for, and what he must be asked first."""

from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext as _

from rules.odds.questions import (
    ON,
    Action,
    Actor,
    AnswerLine,
    OddsParticipants,
    Question,
    Target,
    make_option,
    make_switch,
)
from rules.warband import figures
from rules.warband.campaign.upkeep import band_with_usable_gear
from rules.warband.catalogue import Deed, DiceModifier, Item, WarbandCatalogue
from rules.warband.document import Warband
from rules.warband.faction_index import FactionIndex
from rules.warband.force import Fighter, Force
from rules.warband.odds import locating, steps
from rules.warband.odds.arms import (
    TEMPLATES,
    AttackOption,
    current_profile,
    list_attack_options,
    list_rule_ids,
    list_strengths,
    range_in_inches,
)
from rules.warband.odds.rolls import STOPS, WEAKENS
from rules.warband.odds.wounds import CHART_RANGE

USUAL_GRIT = "3"
OFF_THE_CHART = f"{CHART_RANGE.stop}+"
OBSTACLES = (3, 4, 5)
EXPLAINED_BY = {"shoot": "shot", "fight": "fight", "throw": "grenade"}


def chart_caveat() -> str:
    """Return the warning that the wound chart is inferred."""
    return _("The wound chart is inferred.")


def grit_question() -> Question:
    """Build the question that asks for the target's Grit."""
    beyond = make_option(OFF_THE_CHART, bars=_("This Grit is off the wound chart."))
    return Question("grit", _("Target’s Grit"), (*(make_option(n, grit=n) for n in CHART_RANGE), beyond), USUAL_GRIT)


def cover_question(label: str) -> Question:
    """Build a question that asks what obstacle protects the target."""
    options = (make_option(0, _("Nothing")), *(make_option(n, f"{n}+", cover=n) for n in OBSTACLES))
    return Question("cover", label, options, "0")


def cover_questions(deed: Deed) -> Iterator[Question]:
    """Yield the questions about obstacles for a shot, a fight or a throw."""
    nothing = make_option(0, _("Nothing"))
    if deed == "throw":
        yield cover_question(_("Obstacle that he touches, on the thrower’s side"))
        options = (make_option(n, f"{n}+", shelter=n) for n in (WEAKENS, STOPS))
        yield Question(
            "shelter", _("Obstacle between the blast and him"), (make_option(0, _("Nothing, or 3+")), *options), "0"
        )
    elif deed == "fight":
        yield cover_question(_("Obstacle between them"))
    else:
        yield cover_question(_("Obstacle in the way (fence 3+, man 4+)"))
        options = (make_option(n, f"{n}+", second=n) for n in OBSTACLES)
        yield Question("second", _("Second obstacle"), (nothing, *options), "0", ("cover", tuple(map(str, OBSTACLES))))


def move_question(item: Item) -> Question:
    """Build the question that asks how far he has moved, which can rule out firing this weapon."""
    too_far = _("He has moved too far to use this weapon this turn.")
    options = (
        make_option("no", _("Not at all")),
        make_option("half", _("Up to half"), bars=too_far if item.move == "all" else ""),
        make_option("more", _("Further"), bars=too_far),
    )
    return Question("moved", _("He has moved"), options, "no")


def list_saves(index: FactionIndex) -> list[DiceModifier]:
    """List the dice modifiers of the skills that let a target ignore a wound."""
    return [row for row in index.catalogue.dice_modifiers if row.effect == "saves-on" and row.rule]


def list_questions(arm: AttackOption, index: FactionIndex) -> Iterator[Question]:
    """List all that must be asked before this attack's odds can be given."""
    item, deed = arm.item, arm.attack.deed
    if item and arm.attack.strength is None:
        options = tuple(make_option(n, strength=n) for n in list_strengths(item) or CHART_RANGE)
        yield Question(f"strength-{item.id}", _("Strength of this shot, from your rulebook"), options)
    yield grit_question()
    yield from cover_questions(deed)
    if item and deed != "fight" and item.move in ("half", "all"):
        yield move_question(item)
    for bit, (condition, change) in enumerate(arm.optional):
        yield make_switch(f"{deed}-{change.effect}", f"{condition} ({change.source})", ticked=1 << bit)
    for row in list_saves(index):
        if row.deed == deed:
            label = _("The target has %(skill)s") % {"skill": index.rules[row.rule or ""].name}
            yield make_switch(f"target-{row.rule}", label, save=row.amount)


def list_notes(arm: AttackOption, man: Fighter) -> Iterator[str]:
    """List the reminders shown under this attack's odds."""
    item = arm.item
    deed = arm.attack.deed
    strength = current_profile(man).strength
    if item and item.range == "thrown" and deed != "fight":
        yield _("He throws up to %(far)s” away and %(high)s” high.") % {"far": strength * 2, "high": strength}
    if deed == "throw":
        yield _("Centre the template on a figure in range. All who are under it, even partly, are hit.")
    elif deed == "fight":
        yield _("The side with the initiative strikes first, and a survivor strikes back. Then both step back 1”.")
    else:
        yield _("The odds leave out jams.")
    for rule in arm.reminders:
        yield _("%(name)s: %(text)s") % {"name": rule.name, "text": rule.text}
    yield _(
        "The odds leave out Fame, which changes a die by 1, and Fortune, which avoids a wound on 4+ (both inferred)."
    )


def weapon_name(arm: AttackOption, man: Fighter) -> str:
    """Name an attack's weapon, with its range unless it is used in a fight."""
    if arm.item is None:
        return _("Unarmed")
    reach = figures.format_range(arm.item, current_profile(man).strength) or (
        f"{far}”" if (far := range_in_inches(arm.item)) else ""
    )
    return f"{arm.item.short_name or arm.item.name} {'' if arm.attack.deed == 'fight' else reach}".strip()


def build_action(arm: AttackOption, man: Fighter, index: FactionIndex) -> Action:
    """Build the odds page's action for one of a man's attacks."""
    item, deed = arm.item, arm.attack.deed
    given = (arm.attack, tuple(change for _condition, change in arm.optional))
    template = bool(item and deed != "fight" and item.shots in TEMPLATES)
    # Some grenades, such as smoke, wound nobody.
    harmless = bool(item and deed == "throw" and not item.strength)
    first = (
        AnswerLine(steps.describe_throw_roll)
        if deed == "throw"
        else AnswerLine(steps.describe_hit_roll, ("ticked",), given)
    )
    rest = (
        AnswerLine(steps.describe_cover_roll, ("ticked", "cover", "second"), given),
        AnswerLine(steps.describe_wound_roll, ("ticked", "strength", "grit", "shelter"), given),
        AnswerLine(steps.describe_save_roll, ("save",)),
    )
    totals = ("ticked", "strength", "grit", "cover", "second", "shelter", "save")
    verbs = {"shoot": _("Shoot"), "fight": _("Fight"), "throw": _("Throw")}
    return Action(
        key=f"{deed}-{item.id}" if item else deed,
        verb=verbs[deed],
        name=weapon_name(arm, man),
        picture=index.picture(item) if item else "muscle-up",
        questions=() if harmless else tuple(list_questions(arm, index)),
        verdict=AnswerLine(steps.summarise_landing_chance)
        if harmless
        else AnswerLine(steps.summarise_wound_chance, totals, (*given, template)),
        steps=(first,) if harmless else (first, *rest),
        caveat="" if harmless else chart_caveat(),
        notes=tuple(list_notes(arm, man)),
        see=(EXPLAINED_BY[deed],) if harmless else (EXPLAINED_BY[deed], "wound-chart"),
        source=""
        if harmless
        else _("The wound chart is that of the Lord of the Rings game, on which this one is built."),
    )


def list_actions(man: Fighter, index: FactionIndex) -> list[Action]:
    """List an action for each way in which a man can attack, then his roll to locate an ambusher."""
    attacks = [build_action(arm, man, index) for arm in list_attack_options(man, index)]
    return [*attacks, locating.build_action(man, index)]


def build_target(man: Fighter, index: FactionIndex) -> Target:
    """Describe an enemy as a target, with the answers that his Grit and skills give."""
    worn = {held.item.id: held.item.grit_change for held in man.kit.gear}
    grit = current_profile(man).grit + sum(worn.values())
    has = list_rule_ids(man)
    telling = (row.rule for row in index.catalogue.dice_modifiers if row.effect in ("saves-on", "warning"))
    names = [str(index.rules[rule].name) for rule in dict.fromkeys(telling) if rule and rule in has]
    answers = {"grit": OFF_THE_CHART if grit >= CHART_RANGE.stop else str(grit)}
    answers |= {f"target-{row.rule}": ON if row.rule in has else "" for row in list_saves(index)}
    answers |= locating.list_answers(man, index)
    name = man.member.name.strip() or str(man.kit.faction_profile.profile.name)
    return Target(name, ", ".join([f"{_('Grit')} {grit}", *names]), tuple(answers.items()))


def build_usable_force(document: Warband, catalogue: WarbandCatalogue) -> Force:
    """Join a band to its catalogue, with only the gear that it could fight with now."""
    listed = Force(document, catalogue)
    return Force(band_with_usable_gear(listed), catalogue, like=listed)


def list_participants(
    document: Warband, catalogue: WarbandCatalogue, opposing: tuple[Warband, WarbandCatalogue] | None
) -> OddsParticipants:
    """List the band's members who can roll and, given an opposing band, their targets."""
    force = build_usable_force(document, catalogue)
    enemy = build_usable_force(*opposing) if opposing else None
    actors = [
        Actor(
            man.member.id,
            (),
            str(man),
            str(man.kit.faction_profile.profile.name) if man.member.name.strip() else "",
            partial(list_actions, man, force.index),
        )
        for man in force.present
    ]
    return OddsParticipants(
        actors, list(dict.fromkeys(build_target(man, enemy.index) for man in enemy.present)) if enemy else []
    )
