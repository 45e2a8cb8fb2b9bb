"""What lets a browser install the site and read it with no network."""

import json
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from builder.web.tags import asset


@cache
def worker_source() -> str:
    root = settings.STATICFILES_DIRS[0]
    files = sorted(path for path in root.rglob("*") if path.suffix in (".css", ".js", ".woff2", ".svg"))
    assets = [asset(path.relative_to(root).as_posix()) for path in files]
    return f"const ASSETS = {json.dumps(assets)};\nimportScripts({json.dumps(asset('js/worker.js'))});\n"


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """Send the service worker's script.

    It comes from the root, since a worker sees only what lies under its own address.
    """
    return HttpResponse(worker_source(), "text/javascript", headers={"Cache-Control": "no-cache"})


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": asset(f"img/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    content = {
        "name": "Muster",
        "description": _("Your lists and your games, beside the dice."),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f1ead7",
        "theme_color": "#2f3522",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
def kept(request: HttpRequest) -> HttpResponse:
    """Show the list of the pages that this device has kept."""
    return render(request, "play/offline.html")
