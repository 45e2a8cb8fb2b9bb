import re
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.forms import AuthenticationForm, PasswordResetForm, UserCreationForm, UsernameField
from django.contrib.auth.models import User
from django.core import mail
from django.core.validators import MaxLengthValidator
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy

from builder.accounts import keys
from builder.accounts.guesses import try_password
from builder.models import Owner
from builder.web.rate_limits import OverLimit

# Accounts that are already stored may share a name or an address. The oldest come first.
MOST_ACCOUNTS_TRIED = 3
EMAIL_HINT = gettext_lazy("Optional. Used only to sign in or reset your password.")


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    email = forms.EmailField(label=gettext_lazy("E-mail"), required=False, max_length=254, help_text=EMAIL_HINT)

    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": UsernameField}
        error_messages = {
            "username": {"invalid": gettext_lazy("Use letters, digits and @ . + - _ only, with no space.")}
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.MAIL_IS_SET_UP:
            self.fields["email"].help_text = gettext_lazy("Optional. You can sign in with it.")

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if find_accounts(name):
            raise forms.ValidationError(gettext_lazy("An account already has this name. Sign in, or choose another."))
        return name

    def clean_email(self) -> str:
        return require_unused_address(self.cleaned_data["email"])


class EmailForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["email"]
        labels = {"email": gettext_lazy("E-mail")}
        help_texts = {"email": EMAIL_HINT}

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"]
        return address if address.casefold() == self.instance.email.casefold() else require_unused_address(address)


class KeyForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Your key"),
        max_length=500,
        widget=forms.TextInput(
            {
                "placeholder": "XXXX-XXXX-XXXX-XXXX-XXXX",
                "class": "figure",
                "autocomplete": "off",
                "autocapitalize": "characters",
                "spellcheck": "false",
            }
        ),
    )

    def clean_code(self) -> str:
        key = keys.read_key(self.cleaned_data["code"])
        if len(key) != keys.LENGTH:
            raise forms.ValidationError(gettext_lazy("A key has 20 letters and digits, in five groups of four."))
        owner = Owner.objects.filter(key=key).first()
        if owner is None:
            raise forms.ValidationError(
                gettext_lazy("Unknown key. It may be mistyped, replaced, or from another site.")
            )
        self.owner = owner
        return key


def require_unused_address(address: str) -> str:
    if address and find_accounts(address):
        raise forms.ValidationError(gettext_lazy("An account already has this e-mail address."))
    return address


def find_accounts(typed: str) -> list[User]:
    """Return the accounts with this name, then those with this e-mail address, in any case.

    `iexact` would not know É from é on SQLite.
    """
    letters = ("|".join(map(re.escape, sorted({one, one.lower(), one.upper()}))) for one in typed)
    pattern = "^" + "".join(f"(?:{cases})" for cases in letters) + "$"
    oldest = User.objects.order_by("pk")
    found = [*oldest.filter(username=typed), *oldest.filter(username__regex=pattern)[:MOST_ACCOUNTS_TRIED]]
    if "@" in typed:
        found += oldest.filter(email__iexact=typed)[:MOST_ACCOUNTS_TRIED]
    return list(dict.fromkeys(found))


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": gettext_lazy("No account has this name or e-mail address with this password.")
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name = self.fields["username"]
        assert isinstance(name, forms.CharField)
        name.label = gettext_lazy("Username or e-mail")
        name.max_length = name.widget.attrs["maxlength"] = 254
        name.validators.append(MaxLengthValidator(254))

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        typed, refusal = self.cleaned_data["username"], None
        accounts: list[User | str] = [*find_accounts(typed)]
        for account in accounts or [typed.casefold()]:
            try:
                if self.opens(account):
                    return self.cleaned_data
            except OverLimit as error:
                # A namesake's limit is no reason to refuse the next account.
                refusal = error
        raise refusal or self.get_invalid_login_error()

    def opens(self, account: User | str) -> bool:
        def is_right() -> bool:
            # For an unknown name too, which then takes as long.
            self.user_cache = authenticate(self.request, username=str(account), password=self.cleaned_data["password"])
            return self.user_cache is not None

        assert self.request is not None
        return try_password(self.request, account, is_right)


class ResetForm(PasswordResetForm):
    """Sends the e-mail that resets a password.

    Raises `OSError` if the mail server fails, where Django's own only logs it.
    """

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Opened for any address, so that a server that is down does not tell which ones have an account.
        with mail.get_connection() as self.server:
            super().save(*args, **kwargs)

    def send_mail(self, subject: str, body: str, context: Any, sender: str | None, to: str, **_: Any) -> None:  # type: ignore[override]
        title, text = render_to_string(subject, context).strip(), render_to_string(body, context)
        mail.send_mail(title, text, sender, [to], connection=self.server)
