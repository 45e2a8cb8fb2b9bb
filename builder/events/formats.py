"""An event's format, and a list under it."""

from contextlib import suppress
from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from builder.models import Entry, Event
from builder.reading import Reading, read
from builder.services import ledger
from rules import store
from rules.catalogue import Catalogue, Starter
from rules.document import FORMAT, Document, NotAList, Pack
from rules.events.scenarios import RoundScenario
from rules.game import AnyGame
from rules.games import GAMES, read_stored, typed
from rules.play.tracker import Terms


@dataclass(frozen=True)
class Format:
    """An event's budget, options, house rules and pack."""

    event: Event

    @property
    def game(self) -> AnyGame:
        return GAMES[self.event.game]

    @property
    def takes_bands(self) -> bool:
        """Whether its entries are live bands. A league of a game with no campaigns has fixed lists."""
        return self.event.is_league and self.game.campaigning is not None

    @cached_property
    def embedded(self) -> tuple[Pack, ...]:
        return (self.game.packing.format.model_validate_json(self.event.pack),) if self.event.pack else ()

    @cached_property
    def catalogue(self) -> Catalogue:
        return Reading(empty_list(self.game).but(packs=self.embedded)).catalogue

    @property
    def options(self) -> list[str]:
        return [str(row.name) for row in self.catalogue.options if row.id in self.event.options]

    @property
    def house_rules(self) -> list[str]:
        return [str(row.name) for row in self.catalogue.checks if row.id in self.event.waive]

    @property
    def packs(self) -> tuple[str, ...]:
        return empty_list(self.game).but(packs=self.embedded).pack_names

    @property
    def starters(self) -> list[Starter]:
        """The ready-made lists, except those that belong to a scenario."""
        return [starter for starter in self.catalogue.starters if starter.suits_any_game]

    @cached_property
    def scenarios(self) -> dict[str, RoundScenario]:
        """What a round may be played for, by id."""
        return {one.id: one for one in self.game.round_scenarios(self.catalogue)}

    def terms_of_round(self, number: int | None) -> Terms:
        """Return what the games of a round's matches start on."""
        row = self.event.round_rows.filter(number=number).first() if number else None
        scenario = self.scenarios.get(row.scenario) if row else None
        return scenario.terms if scenario else {}

    def side_of(self, entry: Entry) -> str:
        """Return the side that an entry fights for, or "" if it has none or the event pairs without regard to sides."""
        if self.game.factions_are_sides:
            return entry.faction
        if self.game.sides and self.event.opposes_sides:
            return self.game.sides(self.catalogue).get(entry.faction, "")
        return ""

    def judged(self, document: Document) -> Reading:
        """The list with the event's budget, options, house rules and pack in place of its own."""
        event = self.event
        if document.game != event.game:
            raise NotAList(_("This list is for another game."))
        if event.is_league and ledger.in_campaign(document):
            # A campaign has no budget, and a league takes all that it has given the band.
            band = ledger.with_campaign_of(document, document).without_belongings()
            return Reading(band.but(waive=tuple(event.waive), packs=self.embedded))
        assert self.game.for_event, "every game that is served has events"
        fitted = self.game.for_event(document.but(packs=()), self.catalogue, event.budget, tuple(event.options))
        # Read back, so that what is stored keeps to the format's limits.
        return Reading(typed(fitted.but(waive=tuple(event.waive)).as_json()).but(packs=self.embedded))

    def reading_of(self, entry: Entry) -> Reading:
        """An entry's list, under the catalogue of the day that it was handed in. A live band is as it stands."""
        if entry.followed:
            with suppress(NotAList):
                band = read(entry.followed).public
                # Until it is founded, its own budget and house rules are not the league's.
                return band if ledger.in_campaign(band.document) else self.judged(band.document)
        base = store.at_version(self.game, entry.catalogue_id) if entry.catalogue_id else None
        return Reading(read_stored(entry.document).but(packs=self.embedded), base).public

    def rating_of(self, entry: Entry) -> int | None:
        if self.game.campaigning is None or not entry.has_list:
            return None
        reading = self.reading_of(entry)
        return self.game.campaigning.rating(reading.document, reading.catalogue)


def empty_list(game: AnyGame) -> Document:
    return typed({"format": FORMAT, "game": game.id, "faction": store.current(game).factions[0].id})
