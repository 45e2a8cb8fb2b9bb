from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("builder", "0018_photos"),
    ]

    operations = [
        migrations.AddField(
            model_name="battle",
            name="language",
            field=models.CharField(blank=True, db_default="", default="", max_length=8),
        ),
        migrations.AddField(
            model_name="event",
            name="language",
            field=models.CharField(blank=True, db_default="", default="", max_length=8),
        ),
        migrations.AddField(
            model_name="roster",
            name="language",
            field=models.CharField(blank=True, db_default="", default="", max_length=8),
        ),
    ]
