"""A player's data, with or without an account. Signing in and passwords are Django's own views."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth import views as auth_views
from django.contrib.auth.models import User
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.accounts import archive
from builder.accounts import services as account_services
from builder.accounts.forms import EmailForm, SignUpForm
from builder.lists import links
from builder.models import Owner, Roster
from builder.web import owners, rate_limits
from builder.web.downloads import download_file
from builder.web.requests import upload_refusal, uploaded, whole_number
from builder.web.work import Turns
from rules.document import NotAList

WRITING_ARCHIVES = Turns(places=4, each=3, patience=60)
LOADING_ARCHIVES = Turns(places=3, each=2, patience=60)


@receiver(auth.user_logged_in)
def adopt_browser(request: HttpRequest, user: User, **_more: Any) -> None:
    owner = account_services.adopt(user=user, browser_hash=owners.browser_hash(request))
    request.session[owners.SESSION_KEY] = owner.key_hash


@require_http_methods(["GET", "HEAD", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        rate_limits.SIGN_UPS.spend()
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        auth.login(request, form.save())
        return redirect("home")
    return render(request, "accounts/form.html", {"form": form, "title": _("Create an account")})


class SignIn(auth_views.LoginView):
    template_name = "accounts/form.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        own = {"title": _("Sign in"), "signing_in": True, "can_reset": settings.MAIL_IS_SET_UP}
        return super().get_context_data(**kwargs) | own

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        rate_limits.SIGN_INS.spend()
        rate_limits.GUESSES.spend(by=User.normalize_username(request.POST.get("username", "").strip()))
        return super().post(request, *args, **kwargs)


class ChangePassword(auth_views.PasswordChangeView):
    template_name = "accounts/form.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        rate_limits.GUESSES.spend(by=request.user.get_username())
        return super().post(request, *args, **kwargs)


class ResetPassword(auth_views.PasswordResetView):
    template_name = "accounts/form.html"
    email_template_name = "accounts/reset_mail.txt"
    subject_template_name = "accounts/reset_subject.txt"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.MAIL_IS_SET_UP:
            raise Http404
        self.extra_email_context = {"root": links.public_root(request)}
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        rate_limits.RESETS.spend()
        rate_limits.MAILS.spend(by=form.cleaned_data["email"].casefold())
        return super().form_valid(form)


def page(request: HttpRequest, *, status: int = 200, **context: object) -> HttpResponse:
    if owners.signed_in(request) and "email_form" not in context:
        context["email_form"] = EmailForm(instance=request.user)
    return render(request, "accounts/account.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and owners.signed_in(request):
        form = EmailForm(request.POST, instance=request.user)
        if not form.is_valid():
            return page(request, status=400, email_form=form)
        form.save()
        return redirect(f"{reverse('account')}?saved=1")
    return page(request, loaded=whole_number(request.GET["loaded"]) if "loaded" in request.GET else None)


@require_safe
@never_cache
def download_archive(request: HttpRequest) -> HttpResponseBase:
    rate_limits.DOWNLOADS.spend()
    rosters = Roster.objects.filter(pk__in=links.editable_by(request).values("roster")).order_by("pk")
    with WRITING_ARCHIVES.taken():
        file = archive.packed(owners.owner_of(request) or Owner(pk=0), rosters.select_related("head").iterator(10))
    return download_file(file, "application/zip", f"muster-{timezone.now():%Y-%m-%d}.zip")


@require_POST
def load_archive(request: HttpRequest) -> HttpResponse:
    rate_limits.IMPORTS.spend()
    try:
        with LOADING_ARCHIVES.taken():
            unpacked = archive.unpack(uploaded(request, archive.MAX_ARCHIVE_BYTES))
            count = archive.load(archive=unpacked, owner=owners.owner_for_writing(request))
    except NotAList as error:
        return page(request, status=upload_refusal(request, archive.MAX_ARCHIVE_BYTES), refusal=str(error))
    return redirect(f"{reverse('account')}?loaded={count}")


@require_POST
def erase(request: HttpRequest) -> HttpResponse:
    if "sure" not in request.POST:
        return page(request, status=400, refusal=_("Nothing was deleted: tick the box first."))
    owner = owners.owner_of(request)
    auth.logout(request)
    if owner:
        account_services.erase_everything(owner=owner)
    return redirect(f"{reverse('account')}?erased=1")
