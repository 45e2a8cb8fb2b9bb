"""A campaign's guided sequence, for those who may edit; and its diary and ledger, for anyone with the share link."""

from contextlib import nullcontext
from itertools import groupby
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from builder import links
from builder import services as list_services
from builder.campaigns import games, leagues
from builder.campaigns import services as campaign_services
from builder.campaigns.plot import plot
from builder.links.access import for_editors, handles_damage
from builder.models import Link
from builder.play.services import casualties_of, view_of
from builder.reading import read
from builder.services import ledger
from builder.services.belongings import changed_since
from builder.web.requests import one_use_key, whole_number
from rules.document import NotAList
from rules.play.campaigns import NO_GAME

BATTLES_A_PAGE = 10
NOT_ANSWERS = ("csrfmiddlewaretoken", "key", "base")


@require_http_methods(["GET", "HEAD", "POST"])
@for_editors
def campaign(request: HttpRequest, link: Link) -> HttpResponse:
    roster, revision, refusal = link.roster, link.roster.latest, ""
    reading = read(revision)
    if (campaigning := reading.game.campaigning) is None:
        raise Http404
    if "undo" in request.POST:
        campaign_services.undo_sequence(roster=roster, battle=whole_number(request.POST["undo"]))
        return redirect("campaign", link.token)
    if "back" in request.POST:
        campaign_services.undo_entry(roster=roster, after=whole_number(request.POST["back"]))
        return redirect("campaign", link.token)
    if "aside" in request.POST:
        leagues.set_aside(roster=roster, document=reading.document, match=whole_number(request.POST["aside"]))
        return redirect(reverse("campaign", args=[link.token], query={"aside": 1}))
    if "wait" in request.POST:
        leagues.make_wait(roster=roster, match=whole_number(request.POST["wait"]))
        return redirect("campaign", link.token)

    posted, base = request.POST.get("step"), whole_number(request.POST.get("base", ""))
    answers = sorted((name, values) for name, values in request.POST.lists() if name not in NOT_ANSWERS)
    key = one_use_key(request, repr(answers))
    kinds = [reading.game.step_forms[slug] for slug in campaigning.steps(reading.document)]
    battle = campaigning.battles(reading.document)
    waiting = next(iter(leagues.waiting_for(roster, reading.document)), None)
    plays = games.games_since_last_battle(roster, waiting.play if waiting else None) if kinds[0].reads_play else []
    play = games.choose_game(plays, reading.document, (request.POST if posted else request.GET).get("game"))
    played = casualties_of(play) if play else NO_GAME
    steps = [
        kind(reading.document, reading.catalogue, played, request.POST if kind.slug == posted else None)
        for kind in kinds
    ]
    if waiting and steps[0].reads_play:
        steps[0].fill_in(outcome=waiting.outcome, opponent=waiting.opponent)
    if posted and list_services.key_was_used(roster, key):
        return redirect("campaign", link.token)
    try:
        if posted and changed_since(roster, base):
            raise list_services.Stale
        if step := next((step for step in steps if step.is_valid()), None):
            match = whole_number(request.POST.get("match", ""))
            with leagues.recording_battle(roster, (battle or 0) + 1, match) if step.reads_play else nullcontext():
                campaign_services.take_step(roster=roster, step=step.take, base=revision.number, key=key)
            return redirect("campaign", link.token)
    except (list_services.Stale, NotAList) as error:
        refusal = str(error)

    undoable = campaign_services.last_sequence(roster)
    events = [entry.event for entry in roster.entries.filter(event__deleted=None).select_related("event")]
    context = {
        "game": reading.game,
        "token": link.token,
        "head": reading.sheet.heading,
        "base": revision.number,
        "battle": battle,
        "progress": campaigning.progress(reading.document),
        "step": steps[0],
        "extras": steps[1:],
        "play": play,
        "play_tally": play and view_of(play, follower=False).tally,
        "other_plays": [(one, view_of(one, follower=False).tally) for one in plays if one != play],
        "refusal": refusal,
        "waiting": waiting,
        "results_aside": leagues.results_aside(roster) if events else [],
        "corrected": undoable and leagues.find_corrected_result(roster, reading.document, undoable),
        "leagues": events,
        "news": ledger.as_log_lines(roster.lines.filter(battle=battle or 0).exclude(kind="tally").order_by("pk")),
        "undoable": undoable,
        "last_entry": list(campaign_services.last_entry(roster)),
    }
    return render(request, "campaigns/campaign.html", context, status=400 if posted else 200)


@require_safe
@handles_damage
def diary(request: HttpRequest, link: Link) -> HttpResponse:
    reading = read(link.roster.latest).public
    campaigning = reading.game.campaigning
    if link.kind != Link.Kind.LIVE or campaigning is None or (latest := campaigning.battles(reading.document)) is None:
        raise Http404
    written = link.roster.lines.order_by("pk")
    lines = written.filter(undone=False)
    newest = min(whole_number(request.GET["from"]), latest) if "from" in request.GET else latest
    # The first page also shows a battle that was undone and has not been entered again.
    page = written.filter(battle__lte=newest + (newest == latest), battle__gt=newest - BATTLES_A_PAGE)
    notes = sorted(page.exclude(kind="tally"), key=lambda line: -line.battle)
    context: dict[str, Any] = {
        "token": link.token,
        "head": reading.sheet.heading,
        "mine": links.may_edit(request, link),
        "plot": plot(list(lines.filter(kind="tally").values_list("battle", "rating", "treasury"))),
        "fallen": ledger.as_log_lines(lines.filter(kind="fallen")),
        "battles": [(number, list(some)) for number, some in groupby(notes, key=lambda note: note.battle)],
        "older": newest - BATTLES_A_PAGE,
    }
    return render(request, "campaigns/diary.html", context)
