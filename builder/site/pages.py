"""A game's rule pages, in order: how it is played, its own, then those that every game has."""

from functools import partial

from django.utils.translation import gettext as _

from rules import store
from rules.catalogue import Catalogue
from rules.game import AnyGame
from rules.ui.pages import Entry, Page, Topic
from rules.ui.reference import chapter_pages, play_aid


def check_entries(catalogue: Catalogue) -> list[Entry]:
    return [*map(Entry.of, catalogue.checks), *(Entry.of(option, "option-") for option in catalogue.options)]


def pages_of(game: AnyGame) -> list[Page]:
    catalogue = store.current(game)
    checks = [(check, catalogue.rulings_about(check.id)) for check in catalogue.checks]
    return [
        *chapter_pages(game, catalogue),
        Page(
            "aid",
            _("Play aid"),
            "site/rules/aid.html",
            lambda: {"columns": play_aid(game)},
            topic=Topic.PLAYING,
            picture="knapsack",
        ),
        *game.pages(catalogue),
        Page(
            "checks",
            _("What makes a list legal"),
            "site/rules/checks.html",
            lambda: {"checks": checks, "options": catalogue.options},
            entries=partial(check_entries, catalogue),
            topic=Topic.LISTS,
            picture="binoculars",
        ),
        Page(
            "rulings",
            _("Our rulings"),
            "site/rules/rulings.html",
            lambda: {"rulings": catalogue.rulings},
            entries=lambda: [Entry.of(ruling, doubt=_("Ruling")) for ruling in catalogue.rulings],
            topic=Topic.LISTS,
            picture="rank-3",
        ),
    ]


def group_by_topic(pages: list[Page]) -> list[tuple[str, str, list[Page]]]:
    """Sort a game's pages into groups, each with its CSS class and its heading."""
    headings = {
        Topic.PLAYING: _("How to play"),
        Topic.FACTIONS: _("Factions"),
        Topic.REFERENCE: _("Look it up"),
        Topic.LISTS: _("Checking a list"),
    }
    return [(topic.name.lower(), headings[topic], [page for page in pages if page.topic is topic]) for topic in Topic]
