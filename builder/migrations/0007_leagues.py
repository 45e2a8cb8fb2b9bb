import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("builder", "0006_shared_games")]

    operations = [
        migrations.AddField(model_name="match", name="first_battle", field=models.PositiveIntegerField(null=True)),
        migrations.AddField(model_name="match", name="second_battle", field=models.PositiveIntegerField(null=True)),
        migrations.AddField(
            model_name="match",
            name="proposer",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="builder.entry"
            ),
        ),
    ]
