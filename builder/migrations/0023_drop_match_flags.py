from django.db import migrations


# Apart from the migration before, since PostgreSQL does not alter a table whose rows the same transaction has changed.
class Migration(migrations.Migration):
    dependencies = [("builder", "0022_match_states")]

    operations = [
        migrations.RemoveField(model_name="match", name="confirmed"),
        migrations.RemoveField(model_name="match", name="proposer"),
    ]
