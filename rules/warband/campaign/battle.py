"""After a game: its result, then each casualty's fate."""

from collections.abc import Collection, Iterator, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from rules.play.campaigns import NO_GAME
from rules.warband.campaign.edits import take_item
from rules.warband.campaign.guns import keep_guns_taken_up
from rules.warband.campaign.step import CampaignStep, find_role, is_hero
from rules.warband.catalogue import RollResult
from rules.warband.document import Carried, Standing, Stored
from rules.warband.force import Fighter, Force

OUTCOMES = {"won": gettext_lazy("Victory"), "drawn": gettext_lazy("Draw"), "lost": gettext_lazy("Defeat")}


def list_single_use_weapons(fighter: Fighter) -> dict[str, str]:
    """Return the names, by id, of a member's bought or found weapons that serve only once."""
    held = (held.item for held in fighter.kit.gear if held.found or not held.free)
    return {item.id: str(item.name) for item in held if item.kind == "single-use" and item.uses == 1}


def count_treatments(force: Force, left_out: Collection[str] = ()) -> int:
    """Count the men that the band's medics can treat in a game."""
    medics = (find_role(man, "medic", force.catalogue) for man in force.present if man.member.id not in left_out)
    return sum(calling.count for calling in medics if calling)


def find_contradiction(outcome: str, *, fled: bool, enemy_fled: bool) -> str:
    """Return the message that says why a result disagrees with who fled, or "" if it does not."""
    if fled and enemy_fled:
        return _("The game ends when one band flees, so both cannot have fled.")
    if fled and outcome == "won":
        return _("A band that fled has not won. Change the result, or untick “My band fled”.")
    if enemy_fled and outcome == "lost":
        return _("An enemy who fled has not won. Change the result, or untick “The enemy fled”.")
    return ""


def enter_result(
    step: CampaignStep,
    *,
    outcome: str,
    opponent: str = "",
    fled: bool = False,
    enemy_fled: bool = False,
    casualties: Mapping[str, str],
    kills: Mapping[str, int],
    spent: Collection[tuple[str, str]] = (),
    left_out: Collection[str] = (),
    taken_up: Mapping[str, tuple[str, str]] = NO_GAME.taken_up,
) -> None:
    """Record a game's result, its casualties and the weapons spent.

    `casualties` gives each member's state by his id. `spent` pairs a member's id with a single-use weapon's.
    """
    force, standing = step.force, step.standing
    routs = standing.routs + 1 if fled else 0
    step.update_standing(
        phase="fates", battles=standing.battles + 1, routs=routs, enemy_fled=enemy_fled, paid=None, unused=()
    )
    step.update_standing(casualties=dict(casualties), kills=dict(kills), fates={}, won=outcome == "won")
    step.update_standing(taken_up={first: Carried(member=by, item=item) for first, (by, item) in taken_up.items()})
    message = gettext_noop("%(outcome)s against %(opponent)s") if opponent else "%(outcome)s"
    step.write_line("battle", message, outcome=OUTCOMES[outcome], opponent=opponent)
    if fled or enemy_fled:
        step.write_line("event", gettext_noop("The band fled.") if fled else gettext_noop("The enemy fled."))
    for man in force.fighters:
        record = man.member.record
        if casualties.get(man.member.id) == "saved":
            step.write_line("event", gettext_noop("The medic sent %(name)s back into the fight."), name=man)
        if stayed := man.member.id in left_out:
            step.write_line("event", gettext_noop("%(name)s took no part in the game."), name=man)
        step.update_record(
            man, misses=max(record.misses - 1, 0), streak=0 if record.misses or stayed else record.streak + 1
        )
        for item in list_single_use_weapons(man):
            if (man.member.id, item) in spent and (member := step.find_member(man)):
                step.document = step.document.replacing(take_item(member, item, force.index)[0])
        if record.status == "awaiting-transfer":
            step.update_record(man, status="")
            if fled:
                step.remove_member(man, gettext_noop("%(name)s is transferred."))
    if not any(list_rolls_due(step.force, step.standing)):
        roll_fates(step, {})


def list_rolls_due(force: Force, standing: Standing) -> Iterator[tuple[Fighter, str]]:
    """List the rolls to make after a game, each as a member and the id of his table."""
    catalogue = force.catalogue
    for man in force.fighters:
        state = standing.casualties.get(man.member.id)
        if state in ("fallen", "treated"):
            soldiers_table = "treatment" if state == "treated" else "soldier"
            yield man, "hero" if is_hero(man) else soldiers_table
        if state and find_role(man, "radio", catalogue) and man.member.record.status != "no-radio":
            yield man, "radio"
        if (piper := find_role(man, "piper", catalogue)) and standing.routs >= piper.count:
            yield man, "transfer"


def apply_fate(step: CampaignStep, man: Fighter, roll: int, result: RollResult) -> None:
    """Apply the result of a member's roll after a game, such as death, an injury or a transfer."""
    member = step.find_member(man)
    assert member, "only those still in the band roll"
    match result.effect:
        case "dead":
            step.bury(man)
        case "captured" if step.force.index.faction.harakiri:
            step.bury(man, gettext_noop("%(name)s chooses death over capture."))
        case "injury":
            step.update_record(man, injuries=(*member.record.injuries[-99:], roll))
        case "leaves":
            step.remove_member(man, gettext_noop("%(name)s is transferred."))
        case "waits":
            step.update_record(man, misses=max(member.record.misses, 1), status="awaiting-transfer")
        case "misses":
            step.update_record(man, misses=max(member.record.misses, 1))
        case "broken":
            step.update_record(man, status="no-radio")


def roll_fates(step: CampaignStep, rolls: Mapping[tuple[str, str], int | None]) -> None:
    """Make every roll due after a game.

    `rolls` are the player's own, by member's id and table; Muster rolls the rest.
    """
    force, standing, seriously_hurt = step.force, step.standing, set()
    for man, table in list_rolls_due(force, standing):
        if step.find_member(man) is None:
            continue
        roll, result = step.roll_on_table(table, rolls.get((man.member.id, table)), man)
        apply_fate(step, man, roll, result)
        if table == "hero":
            step.update_standing(fates=step.standing.fates | {man.member.id: roll})
        if result.serious:
            seriously_hurt.add(man.member.id)
            if table == "hero" and standing.casualties[man.member.id] == "treated" and step.find_member(man):
                step.write_line(
                    "event", gettext_noop("The medic could not send %(name)s back into the fight."), name=man
                )
    keep_guns_taken_up(step, force)
    for man in force.fighters:
        if step.find_member(man):
            end_instruction(step, man, hurt=man.member.id in seriously_hurt)
    replace_radios(step)
    step.update_standing(phase="advances")


def end_instruction(step: CampaignStep, man: Fighter, *, hurt: bool) -> None:
    """Send an instructor home if he has fought his last battle or is badly hurt. Other members are left alone."""
    if (calling := find_role(man, "instructor", step.catalogue)) is None:
        return
    if man.member.record.streak >= calling.count:
        step.remove_member(man, gettext_noop("%(name)s has finished training the band, and returns to London."))
        for held in man.kit.gear:
            if held.free and not held.found and held.item.kind == "heavy":
                step.add_to_stash(Stored(item=held.item.id))
                step.update_standing(gift=held.item.id, ammunition=calling.games)
                message = gettext_noop("Left in the stash: the %(item)s, with ammunition for %(games)s games.")
                step.write_line("event", message, item=held.item.in_text, games=calling.games)
    elif hurt:
        step.remove_member(man, gettext_noop("%(name)s is flown back to London wounded, and leaves no weapon behind."))


def replace_radios(step: CampaignStep) -> None:
    """Give a working radio to each operator whose own is broken and whose new one has been delivered."""
    force = step.force
    for man in force.fighters:
        calling = find_role(man, "radio", step.catalogue)
        if not (calling and calling.item and man.member.record.status == "no-radio"):
            continue
        if calling.item in man.kit.gear_tags and not step.pending[man.member.id, calling.item]:
            step.document = step.document.replacing(take_item(man.member, calling.item, force.index)[0])
            step.update_record(man, status="")
            step.write_line("event", gettext_noop("%(name)s has a new radio."), name=man)
