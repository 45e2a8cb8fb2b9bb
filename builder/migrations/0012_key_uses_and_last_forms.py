import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("builder", "0011_pack_versions"),
    ]

    operations = [
        migrations.CreateModel(
            name="KeyUse",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("browser_hash", models.CharField(max_length=64)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="key_uses", to="builder.owner"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LastForm",
            fields=[
                ("browser", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("content", models.CharField(max_length=64)),
                ("location", models.TextField()),
                ("until", models.BigIntegerField(db_index=True)),
            ],
        ),
        migrations.DeleteModel(
            name="Receipt",
        ),
        migrations.AddConstraint(
            model_name="keyuse",
            constraint=models.UniqueConstraint(fields=("browser_hash", "owner"), name="one_use_per_browser_and_key"),
        ),
    ]
