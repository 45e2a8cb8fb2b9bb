"""A scenario's page: its two armies, and the way to its game on one phone or two."""

import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, wraps

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder import links
from builder import services as list_services
from builder.battles import services as battle_services
from builder.links.access import game_at
from builder.packs import services as pack_services
from builder.reading import Reading
from builder.scenarios.armies import ArmyFinder, ScenarioArmy
from builder.web import rate_limits
from builder.web.downloads import download, file_name
from builder.web.errors import problem
from builder.web.owners import key_hash, owner_for_writing
from builder.web.requests import one_use_key, uploaded
from rules import store
from rules.document import FORMAT, MAX_BYTES, NotAList
from rules.edits import Refused
from rules.game import AnyGame
from rules.play.battles import BadTerms, Briefing
from rules.play.scenarios import ScenarioOffer

# The sides that the host takes, by the value of his button.
SIDES = {"both": (0, 1), "0": (0,), "1": (1,)}


@dataclass(frozen=True)
class Scenario:
    """A scenario, with the armies that the visitor has for it. It has none if the players bring their own."""

    game: AnyGame
    offer: ScenarioOffer
    briefing: Briefing
    armies: list[ScenarioArmy]
    finder: ArmyFinder

    @cached_property
    def fielded(self) -> list[Reading]:
        """The armies as they would go into a game."""
        return [Reading(document).public for document in self.finder.prepare_for_game(self.armies)]

    @property
    def lacks_figures(self) -> bool:
        return any(kind.list_unknown(army.sheet) for kind in self.game.packing.forms for army in self.fielded)

    @property
    def is_ready(self) -> bool:
        return all(army.is_ready for army in self.armies)


def list_offers(game: AnyGame) -> list[ScenarioOffer]:
    if game.scenarios is None:
        raise Http404
    return game.scenarios.list_offers(store.current(game))


def brief(game: AnyGame, terms: dict[str, str]) -> Briefing:
    assert game.briefing, "a game with scenarios has battles"
    return game.briefing(terms, store.current(game))


def read_scenario(request: HttpRequest, game: AnyGame, offer: ScenarioOffer) -> Scenario:
    briefing = brief(game, {"scenario": offer.id})
    finder = ArmyFinder(game, links.editable_by(request), key_hash(request))
    armies = [finder.find(offer.id, side) for side in briefing.sides] if briefing.gives_armies else []
    return Scenario(game, offer, briefing, armies, finder)


def scenario_page(request: HttpRequest, scenario: Scenario, refusal: str = "") -> HttpResponse:
    factions = {row.id: row for row in store.current(scenario.game).factions}
    context = {
        "scenario": scenario,
        "game": scenario.game,
        "offer": scenario.offer,
        "briefing": scenario.briefing,
        "sides": [(side, factions[side.faction]) for side in scenario.briefing.sides],
        "armies": [(army, one.sheet) for army, one in zip(scenario.armies, scenario.fielded, strict=True)],
        "refusal": refusal,
    }
    return render(request, "scenarios/scenario.html", context, status=400 if refusal else 200)


def in_scenario(view: Callable[[HttpRequest, Scenario], HttpResponse]) -> Callable[..., HttpResponse]:
    """Find the view's scenario, and explain on its page what is refused."""

    @wraps(view)
    @never_cache
    def with_scenario(request: HttpRequest, game_slug: str, scenario_id: str) -> HttpResponse:
        game = game_at(game_slug)
        offer = next((offer for offer in list_offers(game) if offer.id == scenario_id), None)
        if offer is None:
            raise Http404
        scenario = read_scenario(request, game, offer)
        try:
            return view(request, scenario)
        except (BadTerms, NotAList, Refused) as error:
            return scenario_page(request, scenario, str(error))

    return with_scenario


@require_safe
@in_scenario
def show(request: HttpRequest, scenario: Scenario) -> HttpResponse:
    return scenario_page(request, scenario)


@require_POST
@in_scenario
def play(request: HttpRequest, scenario: Scenario) -> HttpResponse:
    """Open the scenario's battle for the posted `side`, which may be "both", and lead to what comes next."""
    side, points = request.POST.get("side", ""), request.POST.get("points", "")
    if side not in SIDES:
        raise Http404
    if not scenario.is_ready:
        raise Refused(_("Enter both armies first."))
    terms = {"scenario": scenario.offer.id, "points": points, "initiative": secrets.choice("01")}
    seat = battle_services.open_scenario(
        game=scenario.game,
        briefing=brief(scenario.game, terms),
        armies=[army.document for army in scenario.fielded],
        sides=SIDES[side],
        host=owner_for_writing(request),
        key=one_use_key(request, scenario.offer.id, side, points),
    )
    if not scenario.armies:
        return redirect("seat", seat.token)
    if side == "both":
        return redirect("game", battle_services.game_at_seat(seat).token)
    return redirect("invitation", seat.battle.token)


@require_POST
@in_scenario
def enter(request: HttpRequest, scenario: Scenario) -> HttpResponse:
    """Open the list in which the player enters the army of the posted `faction`. He only ever gets one."""
    army = next((army for army in scenario.armies if army.side.faction == request.POST.get("faction")), None)
    if army is None or not scenario.offer.lacks_armies:
        raise Http404
    if army.link:
        return redirect("editor", army.link.token)
    owner, key = owner_for_writing(request), one_use_key(request, scenario.offer.id, army.side.faction)
    link = list_services.begin(game=scenario.game, content=army.document.as_json(), owner=owner, key=key)
    return redirect("editor", link.token)


@require_http_methods(["GET", "HEAD", "POST"])
@in_scenario
def fill_in(request: HttpRequest, scenario: Scenario) -> HttpResponse:
    """Ask for the figures that the scenario's armies lack, and keep them in the player's pack."""
    game = scenario.game
    assert game.scenarios
    return pack_services.ask_for_figures(
        request,
        game=game,
        section=game.scenarios.figures_section,
        sheets=[army.sheet for army in scenario.fielded],
        find_pack=partial(pack_services.own_pack_to_correct, game, key_hash(request)),
        save=lambda changes: pack_services.correct_own(owner=owner_for_writing(request), game=game, changes=changes),
        back=reverse("scenario", args=[game.slug, scenario.offer.id]),
    )


@require_POST
@in_scenario
def load(request: HttpRequest, scenario: Scenario) -> HttpResponse:
    """Take in the posted `file`, a pack that must hold one of this scenario's armies."""
    rate_limits.IMPORTS.spend()
    game, pack = pack_services.from_file(uploaded(request, MAX_BYTES))
    rules = game.scenarios if game is scenario.game else None
    if not (rules and any(rules.unpack_army(pack, scenario.offer.id, one.side.faction) for one in scenario.armies)):
        raise Refused(_("This pack holds neither army of this scenario."))
    pack_services.take_in(owner=owner_for_writing(request), game=game, pack=pack)
    return redirect("scenario", game.slug, scenario.offer.id)


@require_safe
@never_cache
def export(request: HttpRequest, game_slug: str) -> HttpResponse:
    """Send a pack of all the armies that the visitor has entered or received."""
    game = game_at(game_slug)
    scenarios = [read_scenario(request, game, offer) for offer in list_offers(game) if offer.lacks_armies]
    armies = [army.document for scenario in scenarios for army in scenario.armies if army.is_ready]
    if not (armies and game.scenarios):
        raise Http404
    try:
        pack = game.scenarios.pack_armies(armies)
        pack_services.text_to_store(pack)
    except NotAList as error:
        return problem(request, 422, _("Too large"), str(error))
    content = json.dumps({"format": FORMAT, "game": game.id, "pack": pack.as_json()}, ensure_ascii=False, indent=2)
    return download(content, "application/json", file_name(pack.name, "pack.json"))
