from django.contrib.auth import views as auth
from django.urls import path, reverse_lazy

from builder.views import account, packs

FORM = "account/form.html"
SIGN_IN = reverse_lazy("login")

urlpatterns = [
    path("account/", account.account, name="account"),
    path("account/archive.zip", account.download_archive, name="archive"),
    path("account/load/", account.load_archive, name="load-archive"),
    path("account/erase/", account.erase, name="erase-everything"),
    path("account/sign-up/", account.sign_up, name="sign-up"),
    path("account/sign-in/", account.SignIn.as_view(), name="login"),
    path("account/sign-out/", auth.LogoutView.as_view(next_page="home"), name="logout"),
    path("account/password/", account.ChangePassword.as_view(success_url="/account/?saved=1"), name="password_change"),
    path("account/forgotten/", account.ResetPassword.as_view(), name="password_reset"),
    path(
        "account/forgotten/sent/",
        auth.PasswordResetDoneView.as_view(template_name="account/reset_sent.html"),
        name="password_reset_done",
    ),
    path(
        "account/reset/<uidb64>/<token>/",
        auth.PasswordResetConfirmView.as_view(template_name=FORM, success_url=SIGN_IN),
        name="password_reset_confirm",
    ),
    path("packs/", packs.index, name="packs"),
    path("packs/<int:number>/", packs.show, name="pack"),
    path("packs/<int:number>/pack.json", packs.export, name="export-pack"),
    path("packs/<int:number>/start/", packs.start_list, name="start-with-pack"),
    path("packs/<int:number>/rows/<slug:section>/", packs.row, name="pack-row"),
]
