from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0006_wound_chart"),
    ]

    operations = [
        migrations.AddField(
            model_name="armyoption",
            name="pools_points",
            field=models.BooleanField(default=False, help_text="Allies have no shares: only their total is limited."),
            preserve_default=False,
        ),
    ]
