"""A campaign's guided sequence, for those who may edit; and its diary and ledger, for anyone with the share link."""

from itertools import groupby
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from builder import links
from builder import services as list_services
from builder.campaigns import leagues, reports
from builder.campaigns import services as campaign_services
from builder.campaigns.next_step import NextStep
from builder.campaigns.plot import plot
from builder.campaigns.report_views import report_context
from builder.events.services.actions import Action
from builder.events.services.agreed import list_agreed_battles
from builder.events.services.cards import MatchCard
from builder.links.access import for_editors, handles_damage
from builder.links.header import header_for
from builder.models import Link
from builder.play.services import view_of
from builder.reading import Reading, read
from builder.services import ledger
from builder.web.owners import key_hash
from builder.web.requests import one_use_key, whole_number
from rules.document import MAX_NAME, NotAList

BATTLES_A_PAGE = 10
RECENT_BATTLES = 5
NOT_ANSWERS = ("csrfmiddlewaretoken", "key", "base")


def apply_correction(request: HttpRequest, link: Link, reading: Reading) -> HttpResponse | None:
    """Act on a button that undoes something, changes the game or sets a league's result aside. Return None if none
    was pressed.
    """
    roster, posted = link.roster, request.POST
    query: dict[str, str] = {}
    if "undo" in posted:
        campaign_services.undo_sequence(roster=roster, battle=whole_number(posted.get("undo", "")))
    elif "back" in posted:
        campaign_services.undo_entry(roster=roster, after=whole_number(posted.get("back", "")))
    elif "aside" in posted:
        leagues.set_aside(roster=roster, document=reading.document, match=whole_number(posted.get("aside", "")))
        query = {"aside": "1"}
    elif "wait" in posted:
        leagues.make_wait(roster=roster, match=whole_number(posted.get("wait", "")))
    elif "use_game" in posted:
        # The game answers the other questions afresh, but it does not know the opponent's name.
        query = {"game": posted.get("use_game", ""), "opponent": posted.get("opponent", "")[:MAX_NAME]}
    else:
        return None
    return redirect(reverse("campaign", args=[link.token], query=query))


def take_posted_step(request: HttpRequest, step: NextStep) -> bool:
    answers = sorted((name, values) for name, values in request.POST.lists() if name not in NOT_ANSWERS)
    return step.take(
        base=whole_number(request.POST.get("base", "")),
        match=whole_number(request.POST.get("match", "")),
        key=one_use_key(request, repr(answers)),
    )


def campaign_context(link: Link, reading: Reading, step: NextStep) -> dict[str, Any]:
    roster, campaigning = link.roster, reading.game.campaigning
    assert campaigning
    undoable = campaign_services.last_sequence(roster)
    events = [entry.event for entry in roster.entries.filter(event__deleted=None).select_related("event")]
    entry = list(campaign_services.last_entry(roster))
    news = roster.lines.filter(battle=step.battle or 0).exclude(kind="tally").order_by("pk")
    return {
        "game": reading.game,
        "token": link.token,
        "head": reading.sheet.heading,
        "base": roster.latest.number,
        "battle": step.battle,
        "progress": campaigning.progress(reading.document),
        "step": step.forms[0],
        "due": [form for form in step.forms[1:] if form.prominent],
        "first": next((form for form in step.forms[1:] if form.comes_first), None),
        "extras": [form for form in step.forms[1:] if not form.prominent],
        "play": step.game,
        "play_tally": step.game and view_of(step.game, follower=False).tally,
        "other_plays": [(one, view_of(one, follower=False).tally) for one in step.games if one != step.game],
        "waiting": step.result,
        "results_aside": leagues.results_aside(roster) if events else [],
        "corrected": undoable and leagues.find_corrected_result(roster, reading.document, undoable),
        "leagues": events,
        "news": ledger.as_log_lines(news),
        "undoable": undoable,
        "last_entry": entry,
        "taken_back": campaign_services.describe_undoing(roster, reading, entry) if entry else [],
    }


def story_context(request: HttpRequest, link: Link, reading: Reading, step: NextStep) -> dict[str, Any]:
    """Return the band's record and, between two battles, the last one's report."""
    roster, campaigning = link.roster, reading.game.campaigning
    assert campaigning
    if not step.battle:
        return {}
    context = {
        "outcomes": reports.count_outcomes(roster, reading),
        "past_battles": reports.reported_battles(roster)[:RECENT_BATTLES],
        "spare": campaigning.spare(reading.document, reading.catalogue),
    }
    # Once the band has gone to battle, or when an answer was refused, the form is what the player came for.
    if step.forms[0].reads_play or any(form.is_bound for form in step.forms):
        return context
    report = reports.find_report(roster, reading, step.battle)
    return context | report_context(request, link, report) if report else context


def agreed_context(agreed: list[MatchCard], step: NextStep) -> dict[str, Any]:
    """Return the band's agreed league battles, and whether its next game is one of them, on two phones."""
    is_next = step.forms[0].reads_play and not step.result
    return {"agreed": agreed, "plays_in_league": is_next and any(Action.PLAY in card.may for card in agreed)}


def path_after_step(link: Link, step: NextStep) -> str:
    """Return the campaign's page. After an advance it is scrolled to the advances, if any still ask something."""
    was_due = any(form.prominent and form.is_bound for form in step.forms[1:])
    return reverse("campaign", args=[link.token], fragment="due" if was_due else None)


@require_http_methods(["GET", "HEAD", "POST"])
@for_editors
def campaign(request: HttpRequest, link: Link) -> HttpResponse:
    """Show the campaign's next step, or take the one that is posted."""
    reading = read(link.roster.latest)
    if reading.game.campaigning is None:
        raise Http404
    if corrected := apply_correction(request, link, reading):
        return corrected
    has_step = bool(request.POST.get("step"))
    game_token = (request.POST if has_step else request.GET).get("game")
    step = NextStep(link.roster, reading, request.POST, game_token)
    step.forms[0].initial.setdefault("opponent", request.GET.get("opponent", ""))
    refusal = ""
    try:
        if has_step and take_posted_step(request, step):
            return redirect(path_after_step(link, step))
    except (list_services.Stale, NotAList) as error:
        refusal = str(error)
    context = campaign_context(link, reading, step) | story_context(request, link, reading, step)
    agreed = list_agreed_battles(link.roster, key_hash(request)) if context["leagues"] else []
    context |= agreed_context(agreed, step)
    context |= {"refusal": refusal, "header": header_for(request, link, "campaign", reading)}
    return render(request, "campaigns/campaign.html", context, status=400 if has_step else 200)


@require_safe
@handles_damage
def diary(request: HttpRequest, link: Link) -> HttpResponse:
    own = read(link.roster.latest)
    reading = own.public
    campaigning = reading.game.campaigning
    if link.kind != Link.Kind.LIVE or campaigning is None or (latest := campaigning.battles(reading.document)) is None:
        raise Http404
    written = link.roster.lines.order_by("pk")
    lines = written.filter(undone=False)
    newest = min(whole_number(request.GET["from"]), latest) if "from" in request.GET else latest
    # The first page also shows a battle that was undone and has not been entered again.
    page = written.filter(battle__lte=newest + (newest == latest), battle__gt=newest - BATTLES_A_PAGE)
    notes = sorted(page.exclude(kind="tally"), key=lambda line: -line.battle)
    tallies = list(lines.filter(kind="tally").values_list("battle", "rating", "treasury"))
    context: dict[str, Any] = {
        "token": link.token,
        "head": reading.sheet.heading,
        "header": header_for(request, link, "campaign", own) if links.may_edit(request, link) else None,
        "plot": plot(tallies),
        "fallen": ledger.as_log_lines(lines.filter(kind="fallen")),
        "battles": [(number, list(some)) for number, some in groupby(notes, key=lambda note: note.battle)],
        "reported": {battle for battle, _rating, _treasury in tallies if battle},
        "older": newest - BATTLES_A_PAGE,
    }
    return render(request, "campaigns/diary.html", context)
