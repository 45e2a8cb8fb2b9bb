"""The packs that a list uses, or could."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder import packs, services
from builder.models import Link, OwnPack
from builder.owners import key_hash, owner_for_writing
from builder.reading import read
from builder.views.access import for_editors
from rules.document import NotAList
from rules.edits import AnyEdit, DropPack, Refused, UsePack


@require_http_methods(["GET", "HEAD", "POST"])
@for_editors
def list_packs(request: HttpRequest, link: Link) -> HttpResponse:
    revision, refusal = link.roster.latest, ""
    reading = read(revision)
    used = {pack.id: pack for pack in reading.document.packs}
    shelf = OwnPack.objects.filter(owner__key_hash=key_hash(request), game=reading.game.id)
    mine = {own.pack_id: packs.pack_of(own) for own in shelf}
    if request.method == "POST":
        try:
            if pack := used.get(request.POST.get("keep", "")):
                return redirect("pack", packs.keep(owner=owner_for_writing(request), game=reading.game, pack=pack).pk)
            wanted = mine.get(request.POST.get("use", ""))
            edit: AnyEdit = UsePack(wanted) if wanted else DropPack(request.POST.get("drop", ""))
            services.edit(roster=link.roster, edits=[edit], base=revision.number, key=None)
            return redirect("editor", link.token)
        except (Refused, NotAList) as error:
            refusal = str(error)
    rows = [
        {"pack": pack, "used": name in used, "mine": name in mine, "behind": used.get(name, pack) != pack}
        for name, pack in (used | mine).items()
    ]
    context = {"token": link.token, "head": reading.sheet.heading, "rows": rows, "refusal": refusal}
    return render(request, "lists/packs.html", context, status=422 if refusal else 200)
