from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Coalesce

STATES = ("proposed", "ready", "playing", "reported", "disputed", "confirmed", "bye")


def fill_states(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Give each match the state that its other fields implied. Its game's start, or else its own, dates it."""
    alias = schema_editor.connection.alias
    matches = apps.get_model("builder", "Match").objects.using(alias)
    plays = apps.get_model("builder", "Play").objects.using(alias)
    scored = matches.exclude(first_score=None).exclude(second_score=None)
    matches.exclude(proposer=None).update(state="proposed")
    matches.filter(pk__in=plays.exclude(match=None).values("match")).update(state="playing")
    scored.update(state="reported", winner="draw")
    scored.exclude(disputed="").update(state="disputed")
    scored.filter(confirmed=True).update(state="confirmed")
    scored.filter(first_score__gt=F("second_score")).update(winner="first")
    scored.filter(first_score__lt=F("second_score")).update(winner="second")
    matches.filter(second=None).update(state="bye")
    begun = Subquery(plays.filter(match=OuterRef("pk")).order_by("created").values("created")[:1])
    matches.exclude(state__in=("proposed", "ready", "bye")).update(fought=Coalesce(begun, "created"))


class Migration(migrations.Migration):
    dependencies = [("builder", "0021_draft_rounds")]

    operations = [
        migrations.AddField(
            model_name="match",
            name="state",
            field=models.CharField(choices=[(one, one.title()) for one in STATES], default="ready", max_length=16),
        ),
        migrations.AddField(
            model_name="match",
            name="winner",
            field=models.CharField(
                blank=True,
                choices=[("first", "first"), ("draw", "draw"), ("second", "second")],
                default="",
                max_length=8,
            ),
        ),
        migrations.AddField(model_name="match", name="fought", field=models.DateTimeField(null=True)),
        migrations.RunPython(fill_states, migrations.RunPython.noop),
    ]
