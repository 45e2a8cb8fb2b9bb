from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("builder", "0005_events")]

    operations = [
        migrations.AddField(
            model_name="play",
            name="meeting",
            field=models.CharField(blank=True, db_index=True, default="", max_length=100),
        ),
        migrations.AddField(model_name="play", name="side", field=models.PositiveSmallIntegerField(default=0)),
    ]
