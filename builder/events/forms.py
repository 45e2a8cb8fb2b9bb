import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any, Self
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.core.validators import MinValueValidator
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from builder import links
from builder.events.formats import Format, empty_list
from builder.events.services import MOST_ROUNDS
from builder.importing import understand_text
from builder.models import Event, Owner, OwnPack
from builder.models.events import MOST_DESCRIPTION
from builder.packs.services import pack_among, titles_of
from builder.reading import shown
from builder.reading.overview import Overview
from rules import store
from rules.document import MAX_BUDGET, MAX_NAME, Document, NotAList
from rules.game import AnyGame
from rules.games import typed

FURTHEST_DEADLINE = timedelta(days=730)
SHARE_LINK = re.compile(r"\S*/l/(\w+)\S*")
MINUTE = "%Y-%m-%dT%H:%M"


@cache
def zones() -> list[tuple[str, str]]:
    names = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return [("", "—"), *((name, name.replace("_", " ")) for name in ["UTC", *names])]


class SettingsForm(forms.Form):
    """What may change once an event is made."""

    name = forms.CharField(
        label=gettext_lazy("Name of the event"),
        max_length=MAX_NAME,
        widget=forms.TextInput({"placeholder": gettext_lazy("Thursday at the club")}),
    )
    date = forms.DateField(
        label=gettext_lazy("Date"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    place = forms.CharField(label=gettext_lazy("Venue"), max_length=MAX_NAME, required=False)
    description = forms.CharField(
        label=gettext_lazy("A word for the players"),
        max_length=MOST_DESCRIPTION,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    planned_rounds = forms.IntegerField(
        label=gettext_lazy("Number of rounds"),
        min_value=1,
        max_value=MOST_ROUNDS,
        required=False,
        widget=forms.NumberInput({"placeholder": gettext_lazy("Until you end it")}),
    )
    # Text, since its time zone is in another field.
    deadline = forms.CharField(
        label=gettext_lazy("Deadline for lists (optional)"),
        required=False,
        widget=forms.TextInput({"type": "datetime-local"}),
    )
    zone = forms.ChoiceField(
        label=gettext_lazy("Your time zone"), choices=zones, required=False, widget=forms.Select({"data-zone": ""})
    )

    @classmethod
    def for_event(cls, posted: Mapping[str, Any] | None, event: Event) -> Self:
        deadline = event.deadline.astimezone(ZoneInfo(event.zone)).strftime(MINUTE) if event.deadline else ""
        form = cls(posted, initial={name: getattr(event, name) for name in cls.base_fields} | {"deadline": deadline})
        if event.pairing == Event.Pairing.SWISS:
            message = _("Round %(limit_value)s has already been paired.")
            form.fields["planned_rounds"].validators.append(MinValueValidator(event.rounds, message))
        else:
            del form.fields["planned_rounds"]
        return form

    def clean(self) -> dict[str, Any]:
        when, zone = self.cleaned_data.get("deadline"), self.cleaned_data.get("zone")
        self.cleaned_data["deadline"] = None
        if when and not zone:
            self.add_error("zone", _("Choose the time zone of the deadline."))
        elif when and zone:
            with suppress(ValueError, OverflowError):
                moment = datetime.fromisoformat(when).replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)
                unchanged = (when, zone) == (self.initial.get("deadline"), self.initial.get("zone"))
                if unchanged or timedelta(0) < moment - timezone.now() < FURTHEST_DEADLINE:
                    return self.cleaned_data | {"deadline": moment}
            self.add_error("deadline", _("Give a date and a time within the next two years."))
        return self.cleaned_data


class EventForm(SettingsForm):
    budget = forms.IntegerField(label=gettext_lazy("Points"), min_value=1, max_value=MAX_BUDGET)
    pairing = forms.ChoiceField(
        label=gettext_lazy("Pairings"),
        choices=[(kind.value, kind.label) for kind in (Event.Pairing.SWISS, Event.Pairing.ROUND_ROBIN)],
    )

    def __init__(self, posted: Mapping[str, Any] | None, game: AnyGame, owner: Owner | None) -> None:
        super().__init__(posted, initial={"budget": empty_list(game).budget})
        if game.campaigning:
            self.fields["pairing"].choices = Event.Pairing.choices  # type: ignore[attr-defined]
        if game.sides:
            self.fields["opposes_sides"] = forms.BooleanField(label=_("Axis against Allies"), required=False)
        self.catalogue = catalogue = store.current(game)
        self.packs = OwnPack.objects.filter(owner=owner, game=game.id) if owner else OwnPack.objects.none()
        # An option for some factions alone is each player's own choice.
        options = [
            (row.id, f"{row.name} — {row.text}") for row in catalogue.options if not getattr(row, "factions", ())
        ]
        rules = [(row.id, str(row.name)) for row in catalogue.checks if row.waivable and row.severity == "error"]
        for name, label, choices in (("options", _("Options"), options), ("waive", _("Rules to waive"), rules)):
            self.fields[name] = forms.MultipleChoiceField(
                label=label, choices=choices, required=False, widget=forms.CheckboxSelectMultiple
            )
        packs = [("", "—"), *((one.id, one.name or one.id) for one in titles_of(self.packs))]
        self.fields["pack"] = forms.ChoiceField(label=_("House pieces"), choices=packs, required=False)

    def clean_pack(self) -> object:
        return pack_among(self.packs, self.cleaned_data["pack"])

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        for row in self.catalogue.options:
            imposed = getattr(row, "budget", None)
            if imposed and row.id in cleaned.get("options", ()) and cleaned.get("budget", imposed) != imposed:
                message = _("The option “%(name)s” is played at %(points)s points.")
                self.add_error("budget", message % {"name": row.name, "points": imposed})
        return cleaned


class PlayerForm(forms.Form):
    player = forms.CharField(label=gettext_lazy("Your name"), max_length=MAX_NAME)


def list_at(token: str) -> Document:
    try:
        return shown(links.find_readable(token)).document
    except Http404 as error:
        raise NotAList(_("No list on this site has that link.")) from error


class ProxyForm(forms.Form):
    """A list that the organiser enters for a player."""

    player = forms.CharField(label=gettext_lazy("The player’s name"), max_length=MAX_NAME)
    chosen = forms.ChoiceField(label=gettext_lazy("One of your lists, or a ready-made one"), required=False)
    text = forms.CharField(
        label=gettext_lazy("Or paste his share link, or his list as text"),
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, posted: Mapping[str, Any] | None, terms: Format, own: list[Overview], player: str) -> None:
        """Offer the organiser's lists and the ready-made ones. `player` is the name of one who has entered already."""
        super().__init__(posted, initial={"player": player})
        self.terms, self.fields["player"].disabled = terms, bool(player)
        self.lists = {one.token for one in own}
        self.starters = {row.id: row for row in terms.starters}
        mine = [(one.token, " · ".join([one.head.title, *one.facts, one.points])) for one in own if one.head]
        ready = [
            (row.id, f"{row.name} · {terms.catalogue.faction_name(row.faction)}") for row in self.starters.values()
        ]
        self.fields["chosen"].choices = [("", "—"), *mine, *ready]  # type: ignore[attr-defined]

    def document(self, chosen: str, text: str) -> Document:
        if found := SHARE_LINK.fullmatch(text):
            return list_at(found[1])
        if text:
            imported = understand_text(text)
            if imported.notes:
                # An entry is fixed, so nothing in it may rest on a guess that nobody has seen.
                advice = _("Check it on the import page first, then choose it here.")
                raise NotAList(" ".join([*imported.notes[:3], advice]))
            return imported.document
        if starter := self.starters.get(chosen):
            return typed(empty_list(self.terms.game).as_json() | starter.content())
        if chosen not in self.lists:
            raise NotAList(_("Choose a list, or paste one."))
        return list_at(chosen)

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        try:
            cleaned["judged"] = self.terms.judged(self.document(cleaned.get("chosen", ""), cleaned.get("text", "")))
        except NotAList as error:
            self.add_error("text", str(error))
        return cleaned
