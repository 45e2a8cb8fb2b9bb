"""Showing a player his key, using one, and bringing along what the browser held before."""

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from builder import links
from builder.accounts import keys
from builder.accounts import services as account_services
from builder.accounts.forms import KeyForm
from builder.accounts.holdings import holdings_of
from builder.web import owners, rate_limits, sign_outs
from builder.web.questions import ask_first, is_confirmed, show_secret_link
from builder.web.requests import path_in_query

FORM = require_http_methods(["GET", "HEAD", "POST"])


def next_page(request: HttpRequest) -> str:
    return path_in_query(request) or reverse("home")


def after_signing_in(request: HttpRequest, destination: str) -> HttpResponse:
    """Offer to bring along what the browser held, if anything, on the way to `destination`."""
    hidden = owners.hidden_owner(request)
    if hidden and holdings_of(hidden):
        return redirect(reverse("bring-along", query={"next": destination}))
    return redirect(destination)


@FORM
def show_key(request: HttpRequest) -> HttpResponse:
    """Show the player his key. A post reissues it."""
    owner = owners.meant_owner(request)
    if owner is None:
        return redirect("use-key")
    if request.method != "POST":
        code = keys.format_key(keys.key_of(owner))
        # After a #, the key reaches no server's log.
        url = f"{links.absolute(request, 'use-key')}#{code}"
        context = {"title": _("My key"), "code": code, "next": next_page(request)}
        return show_secret_link(request, "accounts/key.html", url, **context)
    if not is_confirmed(request):
        return ask_first(
            request,
            question=_("Replace your key?"),
            consequence=_("The old key stops working. Your other browsers will need the new one, or your password."),
            action=_("Revoke and replace"),
            back=request.path,
        )
    keys.reissue_key(owner=owner, browser_hash=owners.browser_hash(request))
    return redirect(reverse("my-key", query={"new": 1}))


@FORM
def use_key(request: HttpRequest) -> HttpResponse:
    """Ask for a key, and make this browser its owner until he signs out."""
    if request.method == "POST":
        rate_limits.SIGN_INS.spend()
    form = KeyForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/use_key.html", {"form": form}, status=400 if form.errors else 200)
    if form.owner.key_hash != owners.key_hash(request):
        auth.logout(request)
        owners.remember_key(request, form.owner)
        sign_outs.note_player(request)
    return after_signing_in(request, next_page(request))


@FORM
def bring_along(request: HttpRequest) -> HttpResponse:
    """Name what the browser held before its player signed in, and offer to move it.

    `owner` is the number of the owner whose things the page named.
    """
    hidden, taker = owners.hidden_owner(request), owners.meant_owner(request)
    if hidden is None or taker is None:
        return redirect(next_page(request))
    if request.POST.get("owner") != str(hidden.pk):
        context = {"owner": hidden, "holdings": holdings_of(hidden), "next": next_page(request)}
        return render(request, "accounts/bring_along.html", context)
    desks = list(hidden.organising.values_list("event__name", flat=True))
    if desks and not is_confirmed(request):
        return ask_first(
            request,
            question=_("Are you the organiser of “%(name)s”?") % {"name": desks[0]},
            consequence=_("The event moves to your account, and leaves this browser when you sign out."),
            action=_("They are mine: add them"),
            back=next_page(request),
        )
    account_services.bring_along(giver=hidden, taker=taker)
    owners.forget_key(request, hidden)
    return after_signing_in(request, next_page(request))
