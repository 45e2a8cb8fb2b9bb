import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("builder", "0015_plain_search_words"),
    ]

    operations = [
        migrations.AddField(
            model_name="roster",
            name="in_campaign",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="roster",
            name="original",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="builder.link"
            ),
        ),
        migrations.AddField(
            model_name="roster",
            name="variant_number",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.CreateModel(
            name="Filing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("pinned", models.BooleanField(default=False)),
                ("put_away", models.BooleanField(default=False)),
                ("tags", models.JSONField(default=list)),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="filings",
                        to="builder.owner",
                    ),
                ),
                (
                    "roster",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="filings", to="builder.roster"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("owner", "roster"), name="one_filing_per_owner_and_list")
                ],
            },
        ),
    ]
