from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from rules.common.text import searchable


def fold_search_words(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Spell out the ligatures and typographic marks in each list's words, as a search now does with what is typed."""
    rosters = apps.get_model("builder", "Roster").objects.using(schema_editor.connection.alias)
    for pk, words in list(rosters.values_list("pk", "words")):
        if searchable(words) != words:
            rosters.filter(pk=pk).update(words=searchable(words))


class Migration(migrations.Migration):
    dependencies = [("builder", "0014_tap_turns_and_refusals")]

    operations = [migrations.RunPython(fold_search_words, migrations.RunPython.noop)]
