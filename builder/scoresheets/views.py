"""Choosing a mission or a rally, and setting it up. Once started, a game is play mode's."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder.models import Owner
from builder.play import services as play_services
from builder.scoresheets import services
from builder.scoresheets.forms import MissionForm, RallyForm
from builder.scoresheets.services import own_warbands
from builder.web.owners import owner_for_writing, owner_of
from builder.web.requests import one_use_key
from rules.edits import Refused
from rules.play.booklets import mission_cards, rally_modules
from rules.play.missions.tracker import MissionTracker
from rules.play.rally.tracker import RallyTracker
from rules.play.seating import Plan


def start(request: HttpRequest, owner: Owner, kind: str, plan: Plan) -> HttpResponse:
    # The key is bound to the form, not to the plan: a form sent twice must not draw twice.
    key = one_use_key(request, kind, repr(sorted(request.POST.lists())))
    return redirect("game", play_services.start(kind=kind, terms=plan.as_terms(), owner=owner, key=key).token)


@require_http_methods(["GET", "HEAD", "POST"])
def missions(request: HttpRequest) -> HttpResponse:
    form = MissionForm(request.POST if request.method == "POST" else None, own_warbands(request))
    if form.is_valid():
        try:
            return start(request, owner_for_writing(request), MissionTracker.kind, form.plan)
        except Refused as error:
            form.add_error(None, str(error))
    context = {"form": form, "booklet": mission_cards()}
    return render(request, "scoresheets/missions.html", context, status=422 if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def rally(request: HttpRequest) -> HttpResponse:
    form = RallyForm(request.POST if request.method == "POST" else None, services.stored_board(owner_of(request)))
    if form.is_valid():
        with transaction.atomic():
            owner = owner_for_writing(request)
            services.store_board(owner=owner, board=form.plan.board)
            return start(request, owner, RallyTracker.kind, form.plan)
    context = {"form": form, "booklet": rally_modules()}
    return render(request, "scoresheets/rally.html", context, status=422 if form.errors else 200)
