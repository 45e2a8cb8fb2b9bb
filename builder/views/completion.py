"""Complete my list: three proposals, to accept or leave."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder import advice, limits, services
from builder.models import Link
from builder.reading import read
from builder.views.access import for_editors
from builder.views.forms import one_use_key, whole_number
from rules.completion import Impossible


@require_http_methods(["GET", "HEAD", "POST"])
@for_editors
def complete(request: HttpRequest, link: Link) -> HttpResponse:
    limits.ADVICE.spend()
    revision, refusal = link.roster.latest, ""
    reading = read(revision)
    leanings, asked = reading.game.leanings, request.GET.get("leaning", "")
    leaning = asked if asked in leanings else next(iter(leanings))
    context = {"token": link.token, "head": reading.sheet.heading, "leanings": leanings, "leaning": leaning}
    try:
        if request.method == "POST":
            seed, base = (whole_number(request.POST.get(name, "")) for name in ("seed", "base"))
            document = advice.completed(reading, seed, leaning).document
            try:
                services.replace(roster=link.roster, document=document, base=base, key=one_use_key(request))
                return redirect("editor", link.token)
            except services.Stale as error:
                refusal = str(error)
        found, next_seed = advice.proposals(reading, whole_number(request.GET.get("seed", "")), leaning)
    except Impossible as error:
        return render(request, "editor/complete.html", {**context, "obstacle": str(error)})
    context |= {"proposals": found, "next_seed": next_seed, "base": revision.number, "refusal": refusal}
    return render(request, "editor/complete.html", context, status=409 if refusal else 200)
