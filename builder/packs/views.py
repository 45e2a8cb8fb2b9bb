"""Making house pieces, and choosing those that a list uses."""

import json
from collections.abc import Callable, Container
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder import services as list_services
from builder.links.access import for_editors, game_at
from builder.links.header import header_for
from builder.models import Link, OwnPack
from builder.packs import services as pack_services
from builder.packs.merging import key_as_text, key_from_text, states_of
from builder.packs.reading import PackReading, merge_context
from builder.packs.typed_rows import bind_as_correction, bind_row_form, opening_values
from builder.packs.uses import users_of
from builder.reading import read
from builder.web import rate_limits
from builder.web.downloads import download, file_name
from builder.web.owners import key_hash, owner_for_writing
from builder.web.questions import ask_first, is_confirmed
from builder.web.requests import one_use_key, upload_refusal, uploaded
from rules import store
from rules.document import MAX_BYTES, MAX_NAME, Document, NotAList, Pack, decode
from rules.edits import Refused
from rules.game import AnyGame
from rules.games import GAMES
from rules.packs import RowKey, alike, with_row

FORM_METHODS = ["GET", "HEAD", "POST"]


def my_pack(request: HttpRequest, number: int) -> OwnPack:
    return get_object_or_404(
        OwnPack.objects.select_related("owner"), pk=number, owner__key_hash=key_hash(request) or ""
    )


def to_pack(number: int, replaced_version: int | None) -> HttpResponse:
    """Lead to the pack's page, which offers to undo the change that replaced this version."""
    return redirect(reverse("pack", args=[number], query={"undo": replaced_version} if replaced_version else None))


def ticked_rows(request: HttpRequest, field: str, *packs: Pack) -> list[RowKey]:
    ticked = set(request.POST.getlist(field))
    return [key for pack in packs for key in states_of(pack) if key_as_text(key) in ticked]


def compare(request: HttpRequest, own: OwnPack, other: Pack, refusal: str = "") -> HttpResponse:
    """Asks what to do with another version of a pack, which the page holds until the player has chosen."""
    game, mine = GAMES[own.game], pack_services.pack_of(own)
    try:
        merged = pack_services.merge(game, mine, other)
    except NotAList:
        # They do not fit in one pack, which merging will say. He can still keep both, or replace his.
        merged = mine
    context = {
        "number": own.pk,
        "pack": mine,
        "merge": merge_context(game, mine, other, merged),
        "other": other.as_text(),
        "seen": pack_services.digest(mine.as_text()),
        "refusal": refusal,
    }
    return render(request, "packs/compare.html", context, status=409 if refusal else 200)


def receive(request: HttpRequest, game: AnyGame, pack: Pack) -> HttpResponse:
    own = pack_services.keep(owner=owner_for_writing(request), game=game, pack=pack)
    return redirect("pack", own.pk) if alike(pack_services.pack_of(own), pack) else compare(request, own, pack)


@require_http_methods(FORM_METHODS)
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    """Posting a `game` starts a pack, and posting a `file` loads one."""
    refusal = ""
    try:
        if request.method == "POST":
            if "game" in request.POST:
                game = game_at(request.POST["game"])
                pack = pack_services.new_pack(game)
            else:
                rate_limits.IMPORTS.spend()
                game, pack = pack_services.from_file(uploaded(request, MAX_BYTES))
            return receive(request, game, pack)
    except NotAList as error:
        refusal = str(error)
    mine = OwnPack.objects.filter(owner__key_hash=key_hash(request) or "")
    context = {
        "packs": pack_services.titles_of(mine),
        "games": GAMES.values(),
        "refusal": refusal,
    }
    return render(request, "packs/index.html", context, status=upload_refusal(request, MAX_BYTES) if refusal else 200)


@require_POST
def load(request: HttpRequest, number: int) -> HttpResponse:
    """Take the player's answer to `compare`. Its `choice` is to merge, to replace or to keep both."""
    own, choice = my_pack(request, number), request.POST.get("choice")
    rate_limits.IMPORTS.spend()
    try:
        other = GAMES[own.game].packing.format.read(decode(request.POST.get("other", "")))
        pack_services.text_to_store(other)
    except NotAList as error:
        raise BadRequest from error
    try:
        if choice == "both":
            key = one_use_key(request) or pack_services.new_id()
            return redirect("pack", pack_services.keep_beside(own=own, other=other, key=key).pk)
        rows = None if choice == "replace" else ticked_rows(request, "take", pack_services.pack_of(own), other)
        replaced = pack_services.take_version(own=own, other=other, seen=request.POST.get("seen", ""), rows=rows)
    except (Refused, NotAList) as error:
        return compare(request, my_pack(request, number), other, str(error))
    return to_pack(number, replaced)


def erase(request: HttpRequest, own: OwnPack) -> HttpResponse:
    if is_confirmed(request):
        own.delete()
        return redirect("packs")
    return ask_first(
        request,
        question=_("Delete the pack “%(name)s”?") % {"name": pack_services.pack_of(own).name},
        consequence=_("This cannot be undone. Lists that use it keep their own copy."),
        action=_("Delete the pack"),
        back=reverse("pack", args=[own.pk]),
    )


@require_http_methods(FORM_METHODS)
@never_cache
def show(request: HttpRequest, number: int) -> HttpResponse:
    """Show a pack.

    `?saved=<section>/<id>` says what that row now holds, and `?undo=<version>` offers to restore that version.
    """
    own, refusal = my_pack(request, number), ""
    versions = {str(version.pk): version for version in own.versions.defer("content")}
    if "erase" in request.POST:
        return erase(request, own)
    if request.method == "POST":
        try:
            if "restore" in request.POST:
                version = versions.get(request.POST["restore"])
                return to_pack(number, pack_services.restore(own=own, version=version))
            pack_services.rename(own=own, name=request.POST.get("name", "").strip()[:MAX_NAME])
            return redirect("pack", number)
        except (Refused, NotAList) as error:
            refusal = str(error)
    reading = pack_services.reading_of(own)
    sections = [
        {
            "id": section,
            "title": kind.title,
            "adding": kind.adding,
            "rows": [reading.named(key) for key in reading.rows if key[0] == section],
            "labels": {key[1]: label for key, (label, _row) in reading.originals.items() if key[0] == section},
        }
        for section, kind in reading.kinds.items()
    ]
    saved = key_from_text(request.GET.get("saved", ""))
    context = {
        "number": number,
        "game": reading.game,
        "pack": reading.pack,
        "sections": [section for section in sections if section["rows"] or section["adding"] or section["labels"]],
        "factions": reading.catalogue.factions,
        "saved": reading.described(saved) if saved in reading.rows or saved in reading.originals else None,
        "versions": versions.values(),
        "undo": versions.get(request.GET.get("undo", "")),
        "refusal": refusal,
    }
    return render(request, "packs/pack.html", context, status=400 if refusal else 200)


def preview_row(reading: PackReading, key: RowKey, row: dict[str, Any] | None) -> dict[str, Any]:
    catalogue = PackReading(reading.game, with_row(reading.pack, key, row)).catalogue
    return reading.kinds[key[0]].preview(catalogue, key[1])


def row_key(request: HttpRequest, game: AnyGame, section: str, held: Container[RowKey] = ()) -> RowKey:
    """Return the section and the id of the row that the request is about.

    `?id=` names the row or the piece to correct. A new row gets one with its form, so that it is added once.
    """
    kind = next((kind for kind in game.packing.forms if kind.section == section), None)
    row_id = request.GET.get("id", "")[:64]
    if kind is None or not (kind.adding or (section, row_id) in held or row_id in kind.originals(store.current(game))):
        raise Http404
    return section, row_id or pack_services.new_id()


def row_page(
    request: HttpRequest,
    reading: PackReading,
    key: RowKey,
    save: Callable[[RowKey, dict[str, Any]], HttpResponse],
    context: dict[str, Any],
) -> HttpResponse:
    """Show a row's form, or save it. With `?preview`, a post saves nothing."""
    is_sent = request.POST and "remove" not in request.POST
    form = bind_row_form(reading, key, request.POST) if is_sent else reading.form(key)
    if not form.row:
        # A link to a new row may name it.
        form.initial.update({name: request.GET[name] for name in ("name", "faction") if name in request.GET})
    context = {"game": reading.game, "pack": reading.pack, "form": form, "row_id": key[1], **context}
    context["shown"] = urlencode(opening_values(form), doseq=True)
    if form.is_valid() and (namesake := form.row_to_correct()):
        key = (key[0], namesake)
        form = bind_as_correction(reading, key, form)
    try:
        if not form.is_bound:
            context["preview"] = preview_row(reading, key, reading.rows.get(key))
        elif form.is_valid() and "preview" in request.GET:
            context["preview"] = preview_row(reading, key, form.to_store())
        elif form.is_valid():
            return save(key, form.to_store())
    except (Refused, NotAList) as error:
        context["refusal"] = str(error)
    status = 400 if (context.get("refusal") or form.errors) and "preview" not in request.GET else 200
    return render(request, "packs/row.html", context, status=status)


@require_http_methods(FORM_METHODS)
@never_cache
def row(request: HttpRequest, number: int, section: str) -> HttpResponse:
    own, back, refusal = my_pack(request, number), reverse("pack", args=[number]), ""
    reading = pack_services.reading_of(own)
    key = row_key(request, reading.game, section, reading.rows)
    if "remove" in request.POST:
        try:
            return to_pack(number, pack_services.remove_row(own=own, key=key))
        except (Refused, NotAList) as error:
            refusal = str(error)

    def save(key: RowKey, written: dict[str, Any]) -> HttpResponse:
        pack_services.set_row(own=own, key=key, row=written, before=reading.rows.get(key))
        return redirect(f"{back}?{urlencode({'saved': key_as_text(key)})}")

    context = {
        "number": number,
        "back": back,
        "removable": key in reading.rows,
        "users": [reading.named(user) for user in users_of(reading, key)],
        "refusal": refusal,
    }
    return row_page(request, reading, key, save, context)


@require_http_methods(FORM_METHODS)
def list_row(request: HttpRequest, token: str, section: str) -> HttpResponse:
    """A row's form, reached from a list. It leads back to the editor, at the panel that `?open=` names."""
    return for_editors(partial(row_from_list, section))(request, token)


def row_from_list(section: str, request: HttpRequest, link: Link) -> HttpResponse:
    listed, opened = read(link.roster.latest), request.GET.get("open", "")
    key = row_key(request, listed.game, section)
    reading = PackReading(listed.game, pack_services.pack_to_correct(listed.document, key_hash(request), [key]))
    back = f"{reverse('editor', args=[link.token])}?{urlencode({'open': opened})}"
    if request.GET.get("back") == "campaign":
        back = reverse("campaign", args=[link.token])

    def save(key: RowKey, written: dict[str, Any]) -> HttpResponse:
        changes = {key: pack_services.RowChange(written, reading.rows.get(key))}
        pack_services.correct_list(roster=link.roster, owner=owner_for_writing(request), changes=changes)
        return redirect(back)

    return row_page(request, reading, key, save, {"back": back, "list_title": listed.sheet.heading.title})


@require_safe
def export(request: HttpRequest, number: int) -> HttpResponse:
    own = my_pack(request, number)
    content = json.dumps(pack_services.as_file(own), ensure_ascii=False, indent=2)
    return download(content, "application/json", file_name(pack_services.pack_of(own).name, "pack.json"))


@require_POST
def start_list(request: HttpRequest, number: int) -> HttpResponse:
    own, faction = my_pack(request, number), request.POST.get("faction", "")
    game, pack = GAMES[own.game], pack_services.pack_of(own)
    if all(row.id != faction for row in PackReading(game, pack).catalogue.factions):
        raise Http404
    content = {"faction": faction, "packs": [pack.as_json()]}
    return redirect(
        "editor",
        list_services.begin(game=game, content=content, owner=own.owner, key=one_use_key(request, faction)).token,
    )


def update_context(document: Document, held: Pack, pack: Pack) -> dict[str, Any]:
    """Say how a list's copy of a pack and the player's own version differ."""
    try:
        update = pack_services.plan_update(document, held, pack)
    except NotAList:
        # The list has no room for it, which updating will say.
        return {"is_due": True}
    if alike(held, update.offered):
        return {"keeps_deleted": not alike(held, pack)}
    return {
        "is_due": update.is_due,
        "seen": update.seen,
        "merge": merge_context(update.game, held, update.offered, update.merged),
    }


@require_http_methods(FORM_METHODS)
@for_editors
def list_packs(request: HttpRequest, link: Link) -> HttpResponse:
    reading, refusal = read(link.roster.latest), ""
    game, used = reading.game, {pack.id: pack for pack in reading.document.packs}
    mine = pack_services.packs_for(reading.document, key_hash(request))
    if request.method == "POST":
        try:
            if pack := used.get(request.POST.get("keep", "")):
                return receive(request, game, pack)
            if pack := pack_services.pack_among(mine, request.POST.get("use", "")):
                chosen = ticked_rows(request, f"take-{pack.id}", used.get(pack.id, pack), pack)
                pack_services.use(roster=link.roster, pack=pack, seen=request.POST.getlist("seen"), chosen=chosen)
            else:
                pack_services.drop(roster=link.roster, pack_id=request.POST.get("drop", ""))
            return redirect("editor", link.token)
        except (Refused, NotAList) as error:
            refusal = str(error)
    titles = {title.id: title for title in pack_services.titles_of(mine)}
    rows = {
        name: {"pack": pack, "used": name in used, "mine": name in titles} for name, pack in (used | titles).items()
    }
    for held, pack in pack_services.other_versions(reading.document, key_hash(request)):
        rows[held.id] |= update_context(reading.document, held, pack)
    header = header_for(request, link, "list", reading)
    context = {"token": link.token, "header": header, "rows": rows.values(), "refusal": refusal}
    return render(request, "packs/of_list.html", context, status=422 if refusal else 200)
