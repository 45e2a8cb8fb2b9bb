"""Picking a campaign's tables."""

from collections.abc import Iterable

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.warband.campaign import camp
from rules.warband.campaign.step import CampaignStep
from rules.warband.campaign.tables import Tables, name_tables
from rules.warband.ui.campaign.fields import Answers, WarbandForm

NO_TABLES = "-"


class TablesForm(WarbandForm):
    slug, title, button = "tables", gettext_lazy("The campaign’s tables"), gettext_lazy("Use these tables")
    offers_rulebook = True

    def prepare(self) -> None:
        """Ask which tables the campaign uses from now on, and draw attention to any that its player should know of."""
        self.intro = [
            _("With tables, Muster works out experience, advances, injuries and income. You can change any figure."),
            _("Experience already gained stays, and earns no advance for the past."),
        ]
        in_use = self.tables.id if self.tables else None
        self.prominent = "tables" not in self.standing.model_fields_set
        if self.league_tables and in_use not in self.league_tables:
            self.prominent = True
            self.add_tables_field(next(iter(self.league_tables)))
        else:
            self.add_tables_field(in_use or self.first_offer)

    @property
    def first_offer(self) -> str:
        """The id of the tables that a player most likely wants: his league's, his own, or else Muster's."""
        return next(iter(self.offered), NO_TABLES)

    @property
    def choosable(self) -> dict[str, Tables]:
        """The tables on offer by id, and those in use even if their pack has gone."""
        return self.offered | ({self.tables.id: self.tables} if self.tables else {})

    def describe_choices(self) -> Iterable[tuple[str, str, str]]:
        """List each choice as its id, its name and a line about it."""
        for tables in self.choosable.values():
            if tables.is_house:
                about = _("Ours, not the game’s. Nothing to enter.")
            elif tables.id in self.league_tables:
                about = _("Your league plays with these.")
            else:
                about = _("Entered from a rulebook.")
            yield tables.id, str(name_tables(tables)), about
        yield NO_TABLES, _("No tables"), _("You enter each figure after every battle.")

    def add_tables_field(self, initial: str) -> None:
        """Add the choice of tables. Left unanswered, it changes nothing."""
        label = "<span><b>{}</b> <small>{}</small></span>"
        choices = [(key, format_html(label, name, about)) for key, name, about in self.describe_choices()]
        self.fields["tables"] = forms.ChoiceField(
            label=_("Tables"), choices=choices, initial=initial, required=False, widget=forms.RadioSelect
        )

    def apply_answers(self, step: CampaignStep, answers: Answers) -> None:
        """Put the campaign on the chosen tables."""
        if answers["tables"]:
            camp.pick_tables(step, self.choosable.get(answers["tables"]))
