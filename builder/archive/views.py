"""Downloading an archive, and loading one."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from builder import archive
from builder.lists import links
from builder.models import Roster
from builder.web import owners, rate_limits
from builder.web.downloads import download_file
from builder.web.errors import problem
from builder.web.requests import upload_refusal, uploaded, whole_number
from builder.web.work import Turns
from rules.document import NotAList

WRITING_ARCHIVES = Turns(places=4, each=3, patience=60)
LOADING_ARCHIVES = Turns(places=3, each=2, patience=60)


@require_safe
@never_cache
def download_archive(request: HttpRequest) -> HttpResponseBase:
    owner = owners.meant_owner(request)
    if owner is None:
        text = _("You are not signed in, or your session has ended. Sign in, then try again.")
        sign_in = (_("Sign in"), f"{reverse('login')}?next={reverse('account')}")
        return problem(request, 403, _("Nothing to download"), text, sign_in)
    rate_limits.DOWNLOADS.spend()
    rosters = Roster.objects.filter(pk__in=links.editable_by(request).values("roster")).order_by("pk")
    with WRITING_ARCHIVES.taken():
        file = archive.packed(owner, rosters.select_related("head").iterator(10))
    return download_file(file, "application/zip", f"muster-{timezone.now():%Y-%m-%d}.zip")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def load_archive(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        loaded = whole_number(request.GET["loaded"]) if "loaded" in request.GET else None
        return render(request, "archive/load.html", {"loaded": loaded})
    rate_limits.IMPORTS.spend()
    try:
        with LOADING_ARCHIVES.taken():
            unpacked = archive.unpack(uploaded(request, archive.MAX_ARCHIVE_BYTES))
            count = archive.load(archive=unpacked, owner=owners.owner_for_writing(request))
    except NotAList as error:
        status = upload_refusal(request, archive.MAX_ARCHIVE_BYTES)
        return render(request, "archive/load.html", {"refusal": str(error)}, status=status)
    return redirect(f"{reverse('load-archive')}?loaded={count}")
