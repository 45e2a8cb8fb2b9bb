import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("builder", "0008_disputed_results"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="band_owner",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="builder.owner"
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="claim_token",
            field=models.CharField(blank=True, max_length=64, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="event",
            name="deleted",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="lists_shown",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="owner",
            name="key",
            field=models.CharField(blank=True, max_length=32, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="play",
            name="battle",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="plays", to="builder.battle"
            ),
        ),
        migrations.AddField(
            model_name="play",
            name="match",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="plays", to="builder.match"
            ),
        ),
    ]
