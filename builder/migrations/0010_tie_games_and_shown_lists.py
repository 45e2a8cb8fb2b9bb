"""Fills in the columns that the previous migration added. PostgreSQL cannot do both in one transaction."""

from typing import Any

from django.db import migrations


def mark_shown_lists(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("builder", "Event").objects.using(schema_editor.connection.alias)
    events.filter(rounds__gt=0).update(lists_shown=True)


def tie_shared_games(apps: Any, schema_editor: Any) -> None:
    """A game's `meeting` used to be its battle's token, or its event's token and its match's number."""
    alias = schema_editor.connection.alias
    plays = apps.get_model("builder", "Play").objects.using(alias)
    battles = apps.get_model("builder", "Battle").objects.using(alias)
    matches = apps.get_model("builder", "Match").objects.using(alias)
    for number, meeting, started in list(plays.exclude(meeting="").values_list("pk", "meeting", "created")):
        token, _slash, match_number = meeting.partition("/")
        if match_number:
            # A match that is younger than the game has only inherited its number, after a restore.
            match = matches.filter(event__token=token, pk=int(match_number), created__lte=started).first()
            plays.filter(pk=number).update(match=match)
        else:
            plays.filter(pk=number).update(battle=battles.filter(token=token).first())


class Migration(migrations.Migration):
    dependencies = [("builder", "0009_keys_and_seats")]

    operations = [migrations.RunPython(mark_shown_lists), migrations.RunPython(tie_shared_games)]
