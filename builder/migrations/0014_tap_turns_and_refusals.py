from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("builder", "0013_plain_verdicts"),
    ]

    operations = [
        migrations.AddField(
            model_name="tap",
            name="refusal",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="tap",
            name="turn",
            field=models.PositiveSmallIntegerField(null=True),
        ),
    ]
