"""A player's data, with or without an account. Signing in and passwords are Django's own views."""

import logging
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth import views as auth_views
from django.contrib.auth.models import User
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from builder import links
from builder.accounts import services as account_services
from builder.accounts.forms import EmailForm, ResetForm, SignInForm, SignUpForm
from builder.accounts.guesses import mark_known_browser, try_password
from builder.accounts.holdings import holdings_of
from builder.accounts.key_views import after_signing_in
from builder.web import owners, rate_limits, sign_outs
from builder.web.errors import problem

logger = logging.getLogger(__name__)


@receiver(auth.user_logged_in)
def start_account_session(request: HttpRequest, user: User, **_more: Any) -> None:
    """Put the account's owner in the session that has just signed in."""
    request.session[owners.SESSION_KEY] = account_services.owner_of_account(user).key_hash
    request.session[owners.RENEWED] = owners.today()
    sign_outs.note_player(request)


@require_http_methods(["GET", "HEAD", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        rate_limits.SIGN_UPS.spend()
    form, owner = SignUpForm(request.POST or None), owners.owner_of(request)
    if owner and owner.user_id:
        # What another account has stays with it.
        owner = None
    if form.is_valid():
        user = form.save()
        if owner:
            account_services.give_account(owner=owner, user=user)
            owners.forget_key(request, owner)
        auth.login(request, user)
        return mark_known_browser(request, redirect("home"), user)
    if "username" in form.errors and (user := account_just_made(request)):
        auth.login(request, user)
        return mark_known_browser(request, after_signing_in(request, reverse("home")), user)
    context = {"form": form, "title": _("Create an account"), "holdings": holdings_of(owner) if owner else []}
    return render(request, "accounts/form.html", context)


def account_just_made(request: HttpRequest) -> User | None:
    """Return the account that has this sign-up form's name and password.

    A double tap makes it, then misses its cookie.
    """
    typed = {"username": request.POST.get("username", ""), "password": request.POST.get("password1", "")}
    form = SignInForm(request, typed)
    return form.get_user() if form.is_valid() else None


def end_session(request: HttpRequest) -> None:
    """Sign out, and have the browser's scripts close the player's pages."""
    auth.logout(request)
    sign_outs.count_sign_out(request)
    sign_outs.note_player(request)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    """Leave the account or the key that the page showed. What it was hiding is there again."""
    if owner := owners.meant_owner(request):
        owners.forget_key(request, owner)
        end_session(request)
    return redirect("home")


class SignIn(auth_views.LoginView):
    template_name = "accounts/form.html"
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        own = {"title": _("Sign in"), "signing_in": True, "can_reset": settings.MAIL_IS_SET_UP}
        return super().get_context_data(**kwargs) | own

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        rate_limits.SIGN_INS.spend()
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        next_page = super().form_valid(form)["Location"]
        return mark_known_browser(self.request, after_signing_in(self.request, next_page), form.get_user())


class ChangePassword(auth_views.PasswordChangeView):
    template_name = "accounts/form.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        try_password(request, form.user, lambda: "old_password" not in form.errors)
        return (
            mark_known_browser(request, self.form_valid(form), form.user)
            if form.is_valid()
            else self.form_invalid(form)
        )


class ResetPassword(auth_views.PasswordResetView):
    template_name = "accounts/form.html"
    form_class = ResetForm
    email_template_name = "accounts/reset_mail.txt"
    subject_template_name = "accounts/reset_subject.txt"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.MAIL_IS_SET_UP:
            raise Http404
        self.extra_email_context = {"root": links.public_root(request)}
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        rate_limits.RESETS.spend()
        rate_limits.MAILS.spend(by=(address := form.cleaned_data["email"].casefold()))
        try:
            return super().form_valid(form)
        except OSError as error:
            logger.error("The mail server failed: %r", error)
            rate_limits.MAILS.refund(by=address)
            form.add_error(None, _("The e-mail could not be sent. Try again later, or ask the site’s host."))
            return self.render_to_response(self.get_context_data(form=form), status=503)


class ChooseNewPassword(auth_views.PasswordResetConfirmView):
    template_name = "accounts/form.html"

    def get_success_url(self) -> str:
        return f"{reverse('login')}?reset=1"

    def form_valid(self, form: Any) -> HttpResponse:
        return mark_known_browser(self.request, super().form_valid(form), form.user)


def ask_to_sign_in(request: HttpRequest, outcome: str) -> HttpResponse:
    text = _("You are not signed in, or your session has ended. Sign in, then try again.")
    return problem(request, 403, outcome, text, (_("Sign in"), f"{reverse('login')}?next={reverse('account')}"))


def render_account_page(request: HttpRequest, *, status: int = 200, **context: object) -> HttpResponse:
    if owners.signed_in(request) and "email_form" not in context:
        context["email_form"] = EmailForm(instance=request.user)
    if owner := owners.owner_of(request):
        context["frozen"] = account_services.count_frozen_links(owner)
    context |= {
        "has_owner": owner is not None,
        "by_key": owners.can_sign_out(request) and not owners.signed_in(request),
    }
    return render(request, "accounts/account.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        if not owners.signed_in(request):
            return ask_to_sign_in(request, _("Nothing was changed"))
        form = EmailForm(request.POST, instance=request.user)
        if not form.is_valid():
            return render_account_page(request, status=400, email_form=form)
        # Saving would bring back an account that has just been erased.
        User.objects.filter(pk=form.instance.pk).update(email=form.cleaned_data["email"])
        return redirect(f"{reverse('account')}?saved=1")
    return render_account_page(request)


@require_POST
def erase(request: HttpRequest) -> HttpResponse:
    if "sure" not in request.POST:
        return render_account_page(request, status=400, refusal=_("Nothing was deleted: tick the box first."))
    if (owner := owners.meant_owner(request)) is None:
        return ask_to_sign_in(request, _("Nothing was deleted"))
    account_services.erase_everything(owner=owner)
    owners.forget_key(request, owner)
    end_session(request)
    return redirect(f"{reverse('account')}?erased=1")
