from django.contrib.auth import views as auth
from django.urls import path

from builder.accounts import key_views, views

urlpatterns = [
    path("account/", views.account, name="account"),
    path("account/key/", key_views.show_key, name="my-key"),
    path("account/use-key/", key_views.use_key, name="use-key"),
    path("account/bring-along/", key_views.bring_along, name="bring-along"),
    path("account/erase/", views.erase, name="erase-everything"),
    path("account/sign-up/", views.sign_up, name="sign-up"),
    path("account/sign-in/", views.SignIn.as_view(), name="login"),
    path("account/sign-out/", views.sign_out, name="logout"),
    path("account/password/", views.ChangePassword.as_view(success_url="/account/?saved=1"), name="password_change"),
    path("account/forgotten/", views.ResetPassword.as_view(), name="password_reset"),
    path(
        "account/forgotten/sent/",
        auth.PasswordResetDoneView.as_view(template_name="accounts/reset_sent.html"),
        name="password_reset_done",
    ),
    path("account/reset/<uidb64>/<token>/", views.ChooseNewPassword.as_view(), name="password_reset_confirm"),
]
