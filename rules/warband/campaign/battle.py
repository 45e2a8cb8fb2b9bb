"""After a game: its result, then each casualty's fate."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from rules.document import MAX_NAME
from rules.warband.campaign.edits import relieved
from rules.warband.campaign.turn import Turn, WarbandStep, calling_of, die, is_hero, tick
from rules.warband.document import Standing, Stored
from rules.warband.force import Force, Trooper

OUTCOMES = {"won": gettext_lazy("Victory"), "drawn": gettext_lazy("Draw"), "lost": gettext_lazy("Defeat")}


def expendables(trooper: Trooper) -> dict[str, str]:
    held = (held.item for held in trooper.kit.gear if held.found or not held.free)
    return {item.id: str(item.name) for item in held if item.kind == "single-use" and item.uses == 1}


class ResultStep(WarbandStep):
    slug, title, button = "result", gettext_lazy("The result"), gettext_lazy("Continue")
    reads_play = True

    outcome = forms.ChoiceField(label=gettext_lazy("Result"), choices=list(OUTCOMES.items()))
    opponent = forms.CharField(label=gettext_lazy("Opponent"), required=False, max_length=MAX_NAME)

    def prepare(self) -> None:
        played, force = self.played, self.force
        self.fields["outcome"].initial = "lost" if played.fled else "won"
        if force.index.faction.flee_test != "never":
            self.fields["fled"] = tick(_("My band fled"), initial=played.fled)
        self.fields["enemy_fled"] = tick(_("The enemy fled"), initial=played.enemy_fled)
        medics = (calling_of(man, "medic", self.catalogue) for man in force.present)
        self.treatments = sum(calling.count for calling in medics if calling)
        casualties, spent = {}, {}
        for man in force.present:
            name, states = man.member.id, [("", _("Came through")), ("fallen", _("Out of action"))]
            if calling_of(man, "radio", self.catalogue):
                states.append(("wounded", _("Wounded")))
            if self.treatments and not calling_of(man, "medic", self.catalogue):
                states.append(("treated", _("Treated by the medic")))
            state = "fallen" if name in played.fallen else "wounded" if name in played.wounded else ""
            casualties[f"state_{man.number}"] = forms.ChoiceField(
                label=str(man), choices=states, initial=state, required=False
            )
            for item, label in expendables(man).items():
                spent[f"spent_{man.number}_{item}"] = tick(
                    f"{label} ({man})", initial=item in played.spent.get(name, ())
                )
        self.group(_("Casualties"), dict(casualties))
        self.group(_("Single-use weapons that were used"), spent)

    def clean(self) -> None:
        if sum(value == "treated" for name, value in self.cleaned_data.items() if name != "opponent") > self.treatments:
            raise forms.ValidationError(
                _("The medic treats at most %(count)s men a game.") % {"count": self.treatments}
            )

    def play(self, turn: Turn, answers: dict[str, Any]) -> None:
        force, fled = self.force, answers.get("fled", False)
        turn.stand(
            phase="fates",
            battles=self.standing.battles + 1,
            routs=self.standing.routs + 1 if fled else 0,
            enemy_fled=answers["enemy_fled"],
            casualties={man.member.id: state for man in force.present if (state := answers[f"state_{man.number}"])},
        )
        message = gettext_noop("%(outcome)s against %(opponent)s") if answers["opponent"] else "%(outcome)s"
        turn.write("battle", message, outcome=OUTCOMES[answers["outcome"]], opponent=answers["opponent"])
        if fled or answers["enemy_fled"]:
            turn.write("event", gettext_noop("The band fled.") if fled else gettext_noop("The enemy fled."))
        for man in force.troopers:
            record = man.member.record
            turn.record(man, misses=max(record.misses - 1, 0), streak=0 if record.misses else record.streak + 1)
            for item in expendables(man):
                if answers.get(f"spent_{man.number}_{item}") and (member := turn.member(man)):
                    turn.document = turn.document.replacing(relieved(member, item, force.index)[0])
            if record.status == "awaiting-transfer":
                turn.record(man, status="")
                if fled:
                    turn.lose(man, gettext_noop("%(name)s (%(profile)s) has his transfer."))
        if not any(rolls_due(turn.force, turn.standing)):
            FatesStep(turn.document, self.catalogue, self.played).play(turn, {})


def rolls_due(force: Force, standing: Standing) -> Iterator[tuple[Trooper, str]]:
    catalogue = force.catalogue
    for man in force.troopers:
        state = standing.casualties.get(man.member.id)
        if state in ("fallen", "treated"):
            yield man, "hero" if is_hero(man) else "treatment" if state == "treated" else "soldier"
        if state and calling_of(man, "radio", catalogue) and man.member.record.status != "no-radio":
            yield man, "radio"
        if (piper := calling_of(man, "piper", catalogue)) and standing.routs >= piper.count:
            yield man, "transfer"


class FatesStep(WarbandStep):
    slug, title, button = "fates", gettext_lazy("Fates"), gettext_lazy("Continue")

    def prepare(self) -> None:
        self.intro = [_("Enter your own dice, or leave a box empty and Muster rolls.")]
        for table in self.catalogue.roll_tables:
            men = (man for man, name in rolls_due(self.force, self.standing) if name == table.id)
            self.group(table.name, {f"{table.id}_{man.number}": die(man, d66=table.id == "hero") for man in men})

    def play(self, turn: Turn, answers: dict[str, Any]) -> None:
        force, seriously_hurt = self.force, set()
        for man, table in rolls_due(force, self.standing):
            if (member := turn.member(man)) is None:
                continue
            roll, result = turn.roll(table, answers.get(f"{table}_{man.number}"), man)
            if result.serious:
                seriously_hurt.add(member.id)
            match result.effect:
                case "dead":
                    turn.bury(man)
                case "captured" if force.index.faction.harakiri:
                    turn.bury(man, gettext_noop("%(name)s (%(profile)s) takes his own life rather than be a prisoner."))
                case "injury":
                    turn.record(man, injuries=(*member.record.injuries[-99:], roll))
                case "leaves":
                    turn.lose(man, gettext_noop("%(name)s (%(profile)s) has his transfer."))
                case "waits":
                    turn.record(man, misses=max(member.record.misses, 1), status="awaiting-transfer")
                case "misses":
                    turn.record(man, misses=max(member.record.misses, 1))
                case "broken":
                    turn.record(man, status="no-radio")
            if (
                table == "hero"
                and result.serious
                and self.standing.casualties[member.id] == "treated"
                and turn.member(man)
            ):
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
        turn.lose(man, gettext_noop("%(name)s (%(profile)s) has done his work, and returns to London."))
        for held in man.kit.gear:
            if held.free and not held.found and held.item.kind == "heavy":
                turn.store(Stored(item=held.item.id))
                turn.stand(gift=held.item.id, ammunition=calling.games)
                message = gettext_noop("He leaves the %(item)s in the stash, with ammunition for %(games)s games.")
                turn.write("event", message, item=held.item.in_text, games=calling.games)
    elif hurt:
        turn.lose(man, gettext_noop("%(name)s (%(profile)s) is flown back to London wounded, and takes his weapon."))


def replace_radios(turn: Turn) -> None:
    force = turn.force
    for man in force.troopers:
        calling = calling_of(man, "radio", turn.catalogue)
        if calling and calling.item and calling.item in man.kit.gear_tags and man.member.record.status == "no-radio":
            turn.document = turn.document.replacing(relieved(man.member, calling.item, force.index)[0])
            turn.record(man, status="")
            turn.write("event", gettext_noop("%(name)s has a new radio."), name=man)
