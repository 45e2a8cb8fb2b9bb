"""The two pages that any feature may need: a question before a loss, and a secret link that was asked for."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from builder.web.qr import qr_svg


def is_confirmed(request: HttpRequest) -> bool:
    return "sure" in request.POST


def ask_first(
    request: HttpRequest, *, question: str, consequence: str, action: str, back: str, picture: str = ""
) -> HttpResponse:
    """Ask before doing what cannot be undone. The `action` button posts the same form again, confirmed.

    `picture` is the address of a photo that would be lost.
    """
    fields = [
        (name, value) for name, values in request.POST.lists() for value in values if name != "csrfmiddlewaretoken"
    ]
    context = {"question": question, "consequence": consequence, "action": action, "back": back, "fields": fields}
    return render(request, "web/question.html", context | {"picture": picture})


def show_secret_link(request: HttpRequest, template: str, url: str, **context: object) -> HttpResponse:
    """Show a secret link on a page of its own, since other pages may stay open after their reader's right has ended.

    `template` extends `web/secret.html`.
    """
    response = render(request, template, {"url": url, "qr": qr_svg(url), **context})
    add_never_cache_headers(response)
    return response
