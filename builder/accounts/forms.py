from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy

EMAIL_HINT = gettext_lazy("Optional. It is used only to reset a forgotten password.")


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    email = forms.EmailField(label=gettext_lazy("E-mail"), required=False, max_length=254, help_text=EMAIL_HINT)

    class Meta:
        model = User
        fields = ["username", "email"]


class EmailForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["email"]
        labels = {"email": gettext_lazy("E-mail")}
        help_texts = {"email": EMAIL_HINT}
