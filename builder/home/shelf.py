"""A player's lists as the home page shows them: searched, filtered, sorted, and with the pinned ones first."""

from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import FilteredRelation, Q, QuerySet, Subquery
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from builder.models import Link, Owner
from builder.reading.overview import Allowance, Overview, overview
from builder.web.requests import whole_number
from rules import store
from rules.catalogue import AnyFaction
from rules.common.text import Text, searchable
from rules.games import GAMES

PAGE = 30
MOST_SEARCHED_WORDS = 8
# Each order's label and column. Titles depend on the language, so they are sorted afterwards.
ORDERS = {
    "": (gettext_lazy("Last changed"), "-roster__head__created"),
    "name": (gettext_lazy("A to Z"), "roster__words"),
    "new": (gettext_lazy("Newest"), "-roster__created"),
}


@dataclass(frozen=True)
class Query:
    """What the home page's address asks for. Each field is one of its parameters."""

    q: str = ""
    game: str = ""
    campaign: str = ""
    tag: str = ""
    away: str = ""
    sort: str = ""
    page: str = ""

    @classmethod
    def read(cls, parameters: QueryDict) -> "Query":
        return cls(**{name: parameters.get(name, "").strip() for name in asdict(cls())})

    @property
    def parameters(self) -> dict[str, str]:
        return {name: value for name, value in asdict(self).items() if value}

    def address(self, **changes: str) -> str:
        """Return the address of the first page of this query, once changed."""
        return reverse("home", query=replace(self, **{"page": ""} | changes).parameters)


@dataclass(frozen=True)
class Filed:
    """What finds one list, without reading its document."""

    link_id: int
    words: str
    game: str
    in_campaign: bool
    shared: bool
    pinned: bool
    put_away: bool
    tags: list[str]


class Choice(NamedTuple):
    """A link that changes the filter or the order."""

    label: str
    address: str
    chosen: bool


@dataclass(frozen=True)
class Shelf:
    """One page of a player's lists, with the links to the others."""

    rows: list[tuple[Overview, Filed]]
    # Of all his lists, whatever the query.
    count: int
    filters: list[Choice]
    orders: list[Choice]
    previous: str
    next: str


def filed_lists(mine: QuerySet[Link], owner_hash: str | None, sort: str) -> list[Filed]:
    """Return all his lists in the order asked for, the pinned ones first."""
    owner = Subquery(Owner.objects.filter(key_hash=owner_hash).values("pk"))
    his_filing = FilteredRelation("roster__filings", condition=Q(roster__filings__owner=owner))
    _label, column = ORDERS.get(sort, ORDERS[""])
    rows = mine.annotate(filing=his_filing).order_by(column, "-pk")
    columns = ("pk", "roster__words", "roster__head__catalogue__game", "roster__in_campaign", "roster__owner__key_hash")
    found = [
        Filed(pk, words, game, in_campaign, holder not in (None, owner_hash), bool(pinned), bool(put_away), tags or [])
        for pk, words, game, in_campaign, holder, pinned, put_away, tags in rows.values_list(
            *columns, "filing__pinned", "filing__put_away", "filing__tags"
        )
    ]
    if sort == "name":
        found.sort(key=sorting_title)
    return sorted(found, key=lambda one: not one.pinned)


@cache
def factions_by_words(game: str, _catalogues: str) -> dict[str, AnyFaction]:
    """Return a game's factions by the words that stand for them in a list's own, just after its name."""
    return {searchable(f"{row.name.en} {row.name.fr}"): row for row in store.current(GAMES[game]).factions}


@cache
def faction_aliases(game: str) -> dict[str, list[str]]:
    return GAMES[game].fixtures.aliases("factions")


def name_and_faction(one: Filed) -> tuple[str, AnyFaction | None]:
    for words, faction in factions_by_words(one.game, store.catalogue_version()).items():
        name, found, _members = one.words.partition(words)
        if found:
            return name.strip(), faction
    return one.words, None


def sorting_title(one: Filed) -> str:
    name, faction = name_and_faction(one)
    return name if name or faction is None else searchable(str(faction.untitled))


def words_of_faction(one: Filed) -> str:
    """Return what players call a list's faction, and the title that the list shows if it has no name."""
    name, faction = name_and_faction(one)
    if faction is None:
        return ""
    titles = () if name else (faction.untitled.en, faction.untitled.fr)
    return " ".join((*faction_aliases(one.game).get(faction.id, ()), *titles))


@cache
def words_of_kind(game: str, in_campaign: bool) -> str:
    """Return the words that find a game's lists, and its campaigns, in both languages."""
    text = Text.worded(lambda: f"{GAMES[game].name} {_('Campaign') if in_campaign else ''}")
    return searchable(f"{text.en} {text.fr}")


def is_found(one: Filed, words: list[str]) -> bool:
    others = searchable(" ".join([words_of_faction(one), *(f"#{tag}" for tag in one.tags)]))
    known = f"{one.words} {words_of_kind(one.game, one.in_campaign)} {others}"
    return all(word in known for word in words)


def narrow(lists: list[Filed], query: Query) -> list[Filed]:
    """Return the lists that the query asks for. A search also looks among those that are put away."""
    words = searchable(query.q).split()[:MOST_SEARCHED_WORDS]
    if words:
        lists = [one for one in lists if is_found(one, words)]
    if query.away or not words:
        lists = [one for one in lists if one.put_away == bool(query.away)]
    if query.game:
        lists = [one for one in lists if GAMES[one.game].slug == query.game]
    if query.campaign:
        lists = [one for one in lists if one.in_campaign]
    if tag := searchable(query.tag):
        lists = [one for one in lists if tag in map(searchable, one.tags)]
    return lists


def filter_choices(lists: list[Filed], query: Query) -> list[Choice]:
    """Return the filters that are worth a tap. Tapping one that is on turns it off."""

    def toggle(label: str, name: str, value: str) -> Choice:
        chosen = searchable(getattr(query, name)) == searchable(value)
        return Choice(label, query.address(**{name: "" if chosen else value}), chosen)

    in_view = narrow(lists, Query(away=query.away))
    games = [game for game in GAMES.values() if any(one.game == game.id for one in in_view)]
    choices = [toggle(str(game.name), "game", game.slug) for game in games if len(games) > 1]
    if any(one.in_campaign for one in in_view):
        choices.append(toggle(_("In campaign"), "campaign", "1"))
    put_away = sum(one.put_away for one in lists)
    if put_away:
        choices.append(toggle(_("Put away (%(count)s)") % {"count": put_away}, "away", "1"))
    tags = {searchable(tag): tag for one in in_view for tag in one.tags}
    choices += [toggle(f"#{tags[plain]}", "tag", tags[plain]) for plain in sorted(tags)]
    if not choices:
        return []
    unfiltered = Query(sort=query.sort).address()
    label = _("All (%(count)s)") % {"count": len(lists) - put_away}
    return [Choice(label, unfiltered, query.address() == unfiltered), *choices]


def read_rows(shown: list[Filed]) -> list[tuple[Overview, Filed]]:
    """Read these lists in their order, so that the page's allowance goes to those at the top."""
    links = Link.objects.select_related("roster__head").exclude(roster__head=None)
    by_id, allowance = links.in_bulk([one.link_id for one in shown]), Allowance()
    return [(overview(by_id[one.link_id], allowance), one) for one in shown if one.link_id in by_id]


def build_shelf(mine: QuerySet[Link], owner_hash: str | None, query: Query) -> Shelf:
    lists = filed_lists(mine.filter(roster__deleted=None), owner_hash, query.sort)
    found = narrow(lists, query)
    page = Paginator(found, PAGE).get_page(max(whole_number(query.page), 1))
    return Shelf(
        rows=read_rows(list(page)),
        count=len(lists),
        filters=filter_choices(lists, query),
        orders=[Choice(str(ORDERS[sort][0]), query.address(sort=sort), sort == query.sort) for sort in ORDERS],
        previous=query.address(page=str(page.previous_page_number())) if page.has_previous() else "",
        next=query.address(page=str(page.next_page_number())) if page.has_next() else "",
    )
