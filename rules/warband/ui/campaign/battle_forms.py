"""After a game: its result, and the fates of the fallen."""

from collections.abc import Mapping

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.document import MAX_NAME
from rules.play.campaigns import NO_GAME
from rules.warband.campaign import battle, camp, upkeep
from rules.warband.campaign.step import CampaignStep, find_role, is_hero
from rules.warband.force import Fighter
from rules.warband.ui.campaign.fields import (
    SHARED,
    Answers,
    WarbandForm,
    count_field,
    die_field,
    menu_field,
    tick_field,
    warn_of_late_orders,
)

MOST_KILLS = 99
LEFT_OUT = "left-out"


class ResultForm(WarbandForm):
    slug, title, button = "result", gettext_lazy("The result"), gettext_lazy("Continue")
    reads_play = True

    outcome = forms.ChoiceField(label=gettext_lazy("Result"), choices=list(battle.OUTCOMES.items()))
    opponent = forms.CharField(label=gettext_lazy("Opponent"), required=False, max_length=MAX_NAME, help_text=SHARED)

    def prepare(self) -> None:
        """Ask for the result, each member's state and the weapons spent, filled in from play mode."""
        played, force = self.played, self.force
        if played is NO_GAME:
            self.fields["outcome"] = menu_field(_("Result"), battle.OUTCOMES.items(), required=True)
        else:
            # A game in which neither band was beaten is no victory.
            self.fields["outcome"].initial = played.outcome or "drawn"
        if force.index.faction.flee_test != "never":
            self.fields["fled"] = tick_field(_("My band fled"), initial=played.fled)
        self.fields["enemy_fled"] = tick_field(_("The enemy fled"), initial=played.enemy_fled)
        self.warnings = warn_of_late_orders(force)
        if arrears := upkeep.arrears(force):
            label = _("Pay the upkeep of late additions that fought in this game: %(upkeep)s")
            self.fields["arrears"] = tick_field(label % {"upkeep": arrears}, initial=True)
        self.treatments = battle.count_treatments(force)
        hit: dict[str, forms.Field] = {}
        away: dict[str, forms.Field] = {}
        others: dict[str, forms.Field] = {}
        spent = {}
        for man in force.present:
            states = self.list_possible_states(man)
            state = next((state for state in self.list_states_from_play(man) if state in states), "")
            group = away if state == LEFT_OUT else hit if state or played is NO_GAME else others
            group[f"state_{man.number}"] = forms.ChoiceField(
                label=str(man), choices=list(states.items()), initial=state, required=False
            )
            for item, label in battle.list_single_use_weapons(man).items():
                used = item in played.spent.get(man.member.id, ())
                spent[f"spent_{man.number}_{item}"] = tick_field(f"{label} ({man})", initial=used)
        self.add_group(_("Casualties"), hit)
        self.add_group(_("Left out of the game"), away)
        self.add_group(_("Those who came through"), others, collapsed=True)
        if self.tables:
            self.add_group(_("Kills"), self.build_kill_fields(), collapsed=True)
        self.add_group(_("Single-use weapons that were used"), spent)

    def build_kill_fields(self) -> dict[str, forms.Field]:
        """Build a field for each member's kills, filled in from play mode."""
        fields = {}
        for man in self.force.present:
            kills = self.played.kills.get(man.member.id, 0)
            fields[f"kills_{man.number}"] = count_field(man, max(kills, MOST_KILLS), initial=kills or None)
        return fields

    def read_kills(self) -> Mapping[str, int]:
        """Read each member's kills from the answers, or from play mode if they were not asked."""
        if not self.tables:
            return self.played.kills
        return {man.member.id: kills for n, man in self.men.items() if (kills := self.cleaned_data.get(f"kills_{n}"))}

    def list_possible_states(self, man: Fighter) -> dict[str, str]:
        """Return the states that a member can end a game in, with their labels."""
        states = {"": _("Came through"), "fallen": _("Out of action")}
        if find_role(man, "radio", self.catalogue):
            states["wounded"] = _("Wounded")
        if self.treatments and not find_role(man, "medic", self.catalogue):
            states["treated"] = _("Treated by the medic")
            if not is_hero(man):
                states["saved"] = _("Treated, and got back up")
        return states | {LEFT_OUT: _("Took no part")}

    def list_states_from_play(self, man: Fighter) -> list[str]:
        """List the states that play mode saw a member in, the most exact first."""
        name, played = man.member.id, self.played
        treated = name in played.treated
        fallen = name in played.fallen
        seen = {
            LEFT_OUT: name in played.left_out,
            "saved": treated and not fallen,
            "treated": treated,
            "fallen": fallen,
            "wounded": name in played.wounded,
        }
        return [state for state, holds in seen.items() if holds]

    def read_states(self) -> dict[str, str]:
        """Read from the answers the state of each member who did not simply come through."""
        men = self.force.present
        return {man.member.id: state for man in men if (state := self.cleaned_data.get(f"state_{man.number}"))}

    def read_casualties(self) -> dict[str, str]:
        """Read from the answers the state of each member who was wounded or taken out."""
        return {member: state for member, state in self.read_states().items() if state != LEFT_OUT}

    def read_left_out(self) -> list[str]:
        """Read from the answers the ids of the members who took no part."""
        return [member for member, state in self.read_states().items() if state == LEFT_OUT]

    def is_wiped_out(self) -> bool:
        """Tell whether the answers leave out of action every member who took part."""
        states = self.read_states()
        return bool(states) and all(states.get(man.member.id) in ("fallen", LEFT_OUT) for man in self.force.present)

    def clean(self) -> None:
        """Refuse a result that contradicts who fled or fell, a game that nobody fought, or too many treatments."""
        told = self.cleaned_data
        if problem := battle.find_contradiction(
            told.get("outcome", ""), fled=told.get("fled", False), enemy_fled=told.get("enemy_fled", False)
        ):
            raise forms.ValidationError(problem)
        if len(self.read_left_out()) == len(self.force.present) > 0:
            raise forms.ValidationError(_("At least one member must have taken part."))
        # A league may have given him the game on points.
        if told.get("outcome") == "won" != self.initial.get("outcome") and self.is_wiped_out():
            raise forms.ValidationError(_("A band with nobody left standing has not won. Change the result."))
        most = battle.count_treatments(self.force, self.read_left_out())
        if sum(state in ("treated", "saved") for state in self.read_casualties().values()) > most:
            too_many = _("The medic treats at most %(count)s men a game.") % {"count": most}
            raise forms.ValidationError(too_many if most else _("A medic who took no part has treated nobody."))

    def apply_answers(self, step: CampaignStep, answers: Answers) -> None:
        """Pay any upkeep still owed, and record the game's result."""
        spent = [
            (man.member.id, item)
            for man in self.force.present
            for item in battle.list_single_use_weapons(man)
            if answers[f"spent_{man.number}_{item}"]
        ]
        told = {name: answers[name] for name in ("outcome", "opponent", "fled", "enemy_fled") if name in answers}
        if answers.get("arrears"):
            camp.charge_upkeep(step, upkeep.arrears(self.force))
        battle.enter_result(
            step,
            **told,
            casualties=self.read_casualties(),
            kills=self.read_kills(),
            taken_up=self.played.taken_up,
            spent=spent,
            left_out=self.read_left_out(),
        )


class FatesForm(WarbandForm):
    slug, title, button = "fates", gettext_lazy("Injuries"), gettext_lazy("Continue")

    def prepare(self) -> None:
        """Ask for each roll that is due after the game."""
        self.intro = [_("Enter your own dice, or leave a box empty and Muster rolls.")]
        self.due = list(battle.list_rolls_due(self.force, self.standing))
        for table in self.catalogue.roll_tables:
            men = (man for man, name in self.due if name == table.id)
            self.add_group(table.name, {f"{table.id}_{man.number}": die_field(man, table.dice) for man in men})

    def apply_answers(self, step: CampaignStep, answers: Answers) -> None:
        """Apply the rolls that were typed, and roll the others."""
        battle.roll_fates(step, {(man.member.id, table): answers[f"{table}_{man.number}"] for man, table in self.due})
