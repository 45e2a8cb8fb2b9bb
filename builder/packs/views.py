"""Making house pieces, and choosing those that a list uses."""

import json
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.lists import services as list_services
from builder.lists.access import for_editors, game_at
from builder.lists.reading import read
from builder.models import Link, OwnPack
from builder.packs import services as pack_services
from builder.web import rate_limits
from builder.web.downloads import download, file_name
from builder.web.owners import key_hash, owner_for_writing
from builder.web.requests import one_use_key, uploaded
from rules import store
from rules.document import MAX_BYTES, MAX_NAME, NotAList
from rules.edits import AnyEdit, DropPack, Refused, UsePack
from rules.games import GAMES
from rules.ui.pack_forms import RowForm

FORM_METHODS = ["GET", "HEAD", "POST"]


def my_pack(request: HttpRequest, number: int) -> OwnPack:
    return get_object_or_404(
        OwnPack.objects.select_related("owner"), pk=number, owner__key_hash=key_hash(request) or ""
    )


@require_http_methods(FORM_METHODS)
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    """Posting a `game` starts a pack, and posting a `file` loads one."""
    refusal = ""
    try:
        if request.method == "POST":
            if "game" in request.POST:
                game = game_at(request.POST["game"])
                pack = game.packing.format(id=pack_services.new_id(), name=_("My house pieces"))
            else:
                rate_limits.IMPORTS.spend()
                game, pack = pack_services.from_file(uploaded(request, MAX_BYTES))
            return redirect("pack", pack_services.keep(owner=owner_for_writing(request), game=game, pack=pack).pk)
    except NotAList as error:
        refusal = str(error)
    mine = OwnPack.objects.filter(owner__key_hash=key_hash(request) or "")
    context = {
        "packs": [(own.pk, GAMES[own.game], pack_services.pack_of(own)) for own in mine],
        "games": GAMES.values(),
        "refusal": refusal,
    }
    return render(request, "packs/index.html", context, status=400 if refusal else 200)


@require_http_methods(FORM_METHODS)
@never_cache
def show(request: HttpRequest, number: int) -> HttpResponse:
    own = my_pack(request, number)
    game, pack = GAMES[own.game], pack_services.pack_of(own)
    if request.method == "POST":
        if "erase" in request.POST:
            own.delete()
            return redirect("packs")
        name = request.POST.get("name", "").replace("\0", "").strip()[:MAX_NAME]
        pack_services.keep(owner=own.owner, game=game, pack=pack.but(name=name or pack.name))
        return redirect("pack", number)
    sections = []
    for form in game.packing.forms:
        labels = {name: label for name, (label, _row) in form.originals(store.current(game)).items()}
        rows = pack_services.rows_of(pack, form.section).items()
        listed = [(name, labels.get(name) or row.get("name") or name, name in labels) for name, row in rows]
        sections.append(
            {"id": form.section, "title": form.title, "adding": form.adding, "rows": listed, "labels": labels}
        )
    context = {"number": number, "game": game, "pack": pack, "sections": sections}
    return render(
        request, "packs/pack.html", {**context, "factions": pack_services.catalogue_with(game, pack).factions}
    )


def previewed(own: OwnPack, form: type[RowForm], row_id: str, row: dict[str, Any]) -> dict[str, Any]:
    pack = pack_services.with_row(pack_services.pack_of(own), form.section, row_id, row)
    return form.preview(pack_services.catalogue_with(GAMES[own.game], pack), row_id)


@require_http_methods(FORM_METHODS)
@never_cache
def row(request: HttpRequest, number: int, section: str) -> HttpResponse:
    """`?id=` names the row or the piece to correct. With `?preview`, a post saves nothing."""
    own = my_pack(request, number)
    game, pack = GAMES[own.game], pack_services.pack_of(own)
    kind = next((form for form in game.packing.forms if form.section == section), None)
    if kind is None:
        raise Http404
    # A new row gets its id with its form, so that a form sent twice adds it once.
    row_id = request.GET.get("id", "")[:64] or pack_services.new_id()
    original = kind.originals(store.current(game)).get(row_id, ("", None))[1]
    stored = pack_services.rows_of(pack, section).get(row_id, {})
    if "remove" in request.POST:
        pack_services.set_row(own=own, section=section, row_id=row_id, row=None)
        return redirect("pack", number)
    form = kind(pack_services.catalogue_with(game, pack), (original or {}) | stored, request.POST or None)
    preview: dict[str, Any] = {}
    try:
        if not form.is_bound:
            preview = previewed(own, kind, row_id, stored)
        elif form.is_valid() and "preview" in request.GET:
            preview = previewed(own, kind, row_id, pack_services.corrected(form, original))
        elif form.is_valid():
            pack_services.set_row(own=own, section=section, row_id=row_id, row=pack_services.corrected(form, original))
            return redirect("pack", number)
    except NotAList as error:
        form.errors["__all__"] = form.error_class([str(error)])
    context = {"number": number, "game": game, "pack": pack, "form": form, "row_id": row_id, "stored": stored}
    status = 400 if form.errors and "preview" not in request.GET else 200
    return render(request, "packs/row.html", {**context, "original": original, "preview": preview}, status=status)


@require_safe
def export(request: HttpRequest, number: int) -> HttpResponse:
    own = my_pack(request, number)
    content = json.dumps(pack_services.as_file(own), ensure_ascii=False, indent=2)
    return download(content, "application/json", file_name(pack_services.pack_of(own).name, "pack.json"))


@require_POST
def start_list(request: HttpRequest, number: int) -> HttpResponse:
    own, faction = my_pack(request, number), request.POST.get("faction", "")
    game, pack = GAMES[own.game], pack_services.pack_of(own)
    if all(row.id != faction for row in pack_services.catalogue_with(game, pack).factions):
        raise Http404
    content = {"faction": faction, "packs": [pack.as_json()]}
    return redirect(
        "editor",
        list_services.begin(game=game, content=content, owner=own.owner, key=one_use_key(request, faction)).token,
    )


@require_http_methods(["GET", "HEAD", "POST"])
@for_editors
def list_packs(request: HttpRequest, link: Link) -> HttpResponse:
    revision, refusal = link.roster.latest, ""
    reading = read(revision)
    used = {pack.id: pack for pack in reading.document.packs}
    own_packs = OwnPack.objects.filter(owner__key_hash=key_hash(request), game=reading.game.id)
    mine = {own.pack_id: pack_services.pack_of(own) for own in own_packs}
    if request.method == "POST":
        try:
            if pack := used.get(request.POST.get("keep", "")):
                return redirect(
                    "pack", pack_services.keep(owner=owner_for_writing(request), game=reading.game, pack=pack).pk
                )
            wanted = mine.get(request.POST.get("use", ""))
            edit: AnyEdit = UsePack(wanted) if wanted else DropPack(request.POST.get("drop", ""))
            list_services.edit(roster=link.roster, edits=[edit], base=revision.number, key=None)
            return redirect("editor", link.token)
        except (Refused, NotAList) as error:
            refusal = str(error)
    rows = [
        {"pack": pack, "used": name in used, "mine": name in mine, "behind": used.get(name, pack) != pack}
        for name, pack in (used | mine).items()
    ]
    context = {"token": link.token, "head": reading.sheet.heading, "rows": rows, "refusal": refusal}
    return render(request, "packs/of_list.html", context, status=422 if refusal else 200)
