from django import forms
from django.utils.translation import gettext_lazy as _

from rules.document import MAX_NAME


class NameForm(forms.Form):
    """What every game's battle has, beside its terms."""

    name = forms.CharField(
        label=_("Who is playing (optional)"),
        max_length=MAX_NAME,
        required=False,
        widget=forms.TextInput({"placeholder": _("Ada and Boris, on Thursday")}),
    )
