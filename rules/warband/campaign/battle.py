"""After a game: its result, then each casualty's fate."""

from collections.abc import Collection, Iterator, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from rules.warband.campaign.edits import relieved
from rules.warband.campaign.turn import Turn, calling_of, is_hero
from rules.warband.catalogue import RollResult
from rules.warband.document import Standing, Stored
from rules.warband.force import Force, Trooper

OUTCOMES = {"won": gettext_lazy("Victory"), "drawn": gettext_lazy("Draw"), "lost": gettext_lazy("Defeat")}


def expendables(trooper: Trooper) -> dict[str, str]:
    held = (held.item for held in trooper.kit.gear if held.found or not held.free)
    return {item.id: str(item.name) for item in held if item.kind == "single-use" and item.uses == 1}


def treatments(force: Force, left_out: Collection[str] = ()) -> int:
    """How many men the medics can treat in a game."""
    medics = (calling_of(man, "medic", force.catalogue) for man in force.present if man.member.id not in left_out)
    return sum(calling.count for calling in medics if calling)


def contradiction(outcome: str, *, fled: bool, enemy_fled: bool) -> str:
    if fled and enemy_fled:
        return _("The game ends when one band flees, so both cannot have fled.")
    if fled and outcome == "won":
        return _("A band that fled has not won. Change the result, or untick “My band fled”.")
    if enemy_fled and outcome == "lost":
        return _("An enemy who fled has not won. Change the result, or untick “The enemy fled”.")
    return ""


def enter_result(
    turn: Turn,
    *,
    outcome: str,
    opponent: str = "",
    fled: bool = False,
    enemy_fled: bool = False,
    casualties: Mapping[str, str],
    kills: Mapping[str, int],
    spent: Collection[tuple[str, str]] = (),
    left_out: Collection[str] = (),
) -> None:
    """`casualties` gives each member's state by his id. `spent` pairs a member's id with a single-use weapon's."""
    force, standing = turn.force, turn.standing
    routs = standing.routs + 1 if fled else 0
    turn.stand(phase="fates", battles=standing.battles + 1, routs=routs, enemy_fled=enemy_fled, paid=None, unused=())
    turn.stand(casualties=dict(casualties), kills=dict(kills), fates={})
    message = gettext_noop("%(outcome)s against %(opponent)s") if opponent else "%(outcome)s"
    turn.write("battle", message, outcome=OUTCOMES[outcome], opponent=opponent)
    if fled or enemy_fled:
        turn.write("event", gettext_noop("The band fled.") if fled else gettext_noop("The enemy fled."))
    for man in force.troopers:
        record = man.member.record
        if casualties.get(man.member.id) == "saved":
            turn.write("event", gettext_noop("The medic sent %(name)s back into the fight."), name=man)
        if stayed := man.member.id in left_out:
            turn.write("event", gettext_noop("%(name)s took no part in the game."), name=man)
        turn.record(man, misses=max(record.misses - 1, 0), streak=0 if record.misses or stayed else record.streak + 1)
        for item in expendables(man):
            if (man.member.id, item) in spent and (member := turn.member(man)):
                turn.document = turn.document.replacing(relieved(member, item, force.index)[0])
        if record.status == "awaiting-transfer":
            turn.record(man, status="")
            if fled:
                turn.lose(man, gettext_noop("%(name)s is transferred."))
    if not any(rolls_due(turn.force, turn.standing)):
        roll_fates(turn, {})


def rolls_due(force: Force, standing: Standing) -> Iterator[tuple[Trooper, str]]:
    catalogue = force.catalogue
    for man in force.troopers:
        state = standing.casualties.get(man.member.id)
        if state in ("fallen", "treated"):
            soldiers_table = "treatment" if state == "treated" else "soldier"
            yield man, "hero" if is_hero(man) else soldiers_table
        if state and calling_of(man, "radio", catalogue) and man.member.record.status != "no-radio":
            yield man, "radio"
        if (piper := calling_of(man, "piper", catalogue)) and standing.routs >= piper.count:
            yield man, "transfer"


def suffer(turn: Turn, man: Trooper, roll: int, result: RollResult) -> None:
    member = turn.member(man)
    assert member, "only those still in the band roll"
    match result.effect:
        case "dead":
            turn.bury(man)
        case "captured" if turn.force.index.faction.harakiri:
            turn.bury(man, gettext_noop("%(name)s chooses death over capture."))
        case "injury":
            turn.record(man, injuries=(*member.record.injuries[-99:], roll))
        case "leaves":
            turn.lose(man, gettext_noop("%(name)s is transferred."))
        case "waits":
            turn.record(man, misses=max(member.record.misses, 1), status="awaiting-transfer")
        case "misses":
            turn.record(man, misses=max(member.record.misses, 1))
        case "broken":
            turn.record(man, status="no-radio")


def roll_fates(turn: Turn, rolls: Mapping[tuple[str, str], int | None]) -> None:
    """`rolls` are the player's own, by member's id and table. Muster rolls the rest."""
    force, standing, seriously_hurt = turn.force, turn.standing, set()
    for man, table in rolls_due(force, standing):
        if turn.member(man) is None:
            continue
        roll, result = turn.roll(table, rolls.get((man.member.id, table)), man)
        suffer(turn, man, roll, result)
        if table == "hero":
            turn.stand(fates=turn.standing.fates | {man.member.id: roll})
        if result.serious:
            seriously_hurt.add(man.member.id)
            if table == "hero" and standing.casualties[man.member.id] == "treated" and turn.member(man):
                turn.write("event", gettext_noop("The medic could not send %(name)s back into the fight."), name=man)
    for man in force.troopers:
        if turn.member(man):
            end_instruction(turn, man, hurt=man.member.id in seriously_hurt)
    replace_radios(turn)
    turn.stand(phase="advances")


def end_instruction(turn: Turn, man: Trooper, *, hurt: bool) -> None:
    if (calling := calling_of(man, "instructor", turn.catalogue)) is None:
        return
    if man.member.record.streak >= calling.count:
        turn.lose(man, gettext_noop("%(name)s has finished training the band, and returns to London."))
        for held in man.kit.gear:
            if held.free and not held.found and held.item.kind == "heavy":
                turn.store(Stored(item=held.item.id))
                turn.stand(gift=held.item.id, ammunition=calling.games)
                message = gettext_noop("Left in the stash: the %(item)s, with ammunition for %(games)s games.")
                turn.write("event", message, item=held.item.in_text, games=calling.games)
    elif hurt:
        turn.lose(man, gettext_noop("%(name)s is flown back to London wounded, and leaves no weapon behind."))


def replace_radios(turn: Turn) -> None:
    force = turn.force
    for man in force.troopers:
        calling = calling_of(man, "radio", turn.catalogue)
        if not (calling and calling.item and man.member.record.status == "no-radio"):
            continue
        if calling.item in man.kit.gear_tags and not turn.pending[man.member.id, calling.item]:
            turn.document = turn.document.replacing(relieved(man.member, calling.item, force.index)[0])
            turn.record(man, status="")
            turn.write("event", gettext_noop("%(name)s has a new radio."), name=man)
