import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="ArmyCheck",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField()),
                ("severity", models.CharField(max_length=16)),
                ("waivable", models.BooleanField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ArmyFaction",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField()),
                ("army", models.JSONField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ArmyOption",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField()),
                ("budget", models.PositiveSmallIntegerField(null=True)),
                ("most_orders", models.PositiveSmallIntegerField(null=True)),
                ("badge_rule", models.BooleanField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ArmyRuling",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField()),
                ("about", models.JSONField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Badge",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("neutral", models.BooleanField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Band",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("colours", models.JSONField()),
                ("pattern", models.CharField(max_length=16)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="BattleSize",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("least", models.PositiveSmallIntegerField()),
                ("boards", models.CharField(max_length=16)),
                ("terrain", models.CharField(max_length=16)),
                ("primary", models.JSONField()),
                ("primary_points", models.PositiveSmallIntegerField()),
                ("secondary", models.PositiveSmallIntegerField()),
                ("secondary_points", models.PositiveSmallIntegerField()),
                ("to_win", models.JSONField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Box",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("confirmed", models.BooleanField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="CampaignFigure",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("value", models.PositiveSmallIntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Effect",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("players", models.PositiveSmallIntegerField()),
                ("cards", models.PositiveSmallIntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Kind",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("exclusive", models.BooleanField()),
                ("stacks", models.BooleanField()),
                ("shows", models.PositiveSmallIntegerField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="MeleeClass",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("fight", models.SmallIntegerField()),
                ("wound", models.SmallIntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="OrderKind",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("token", models.JSONField()),
                ("cap", models.PositiveSmallIntegerField()),
                ("free", models.PositiveSmallIntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Rank",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("tags", models.JSONField()),
                ("may_lead", models.BooleanField()),
                ("precedence", models.PositiveSmallIntegerField()),
                ("may_load", models.BooleanField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Reinforcement",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("points", models.PositiveSmallIntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="RollTable",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("source", models.CharField(max_length=16)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Rule",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField()),
                ("source", models.CharField(max_length=16)),
                ("price", models.PositiveSmallIntegerField(null=True)),
                ("uses", models.JSONField()),
                ("rallies", models.BooleanField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Scenario",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField()),
                ("page", models.PositiveSmallIntegerField()),
                ("turns", models.PositiveSmallIntegerField()),
                ("cards", models.PositiveSmallIntegerField()),
                ("initiative", models.JSONField()),
                ("deploys_first", models.JSONField()),
                ("reinforcements", models.JSONField(null=True)),
                ("victory", models.JSONField()),
                ("budgets", models.JSONField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SetUp",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField()),
                ("ending", models.JSONField()),
                ("turns", models.PositiveSmallIntegerField()),
                ("cards", models.PositiveSmallIntegerField()),
                ("deck", models.PositiveSmallIntegerField()),
                ("shares", models.JSONField()),
                ("hard_shares", models.JSONField(null=True)),
                ("scored", models.BooleanField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("game", models.CharField(max_length=64)),
                ("content", models.TextField()),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Unit",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("piece", models.CharField(max_length=64)),
                ("name", models.CharField(max_length=100)),
                ("count", models.PositiveSmallIntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="WarbandCheck",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField()),
                ("severity", models.CharField(max_length=16)),
                ("waivable", models.BooleanField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="WarbandOption",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField()),
                ("factions", models.JSONField()),
                ("skills", models.JSONField()),
                ("skill_price", models.PositiveSmallIntegerField()),
                ("bars", models.JSONField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="WarbandRuling",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField()),
                ("about", models.JSONField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("in_text", models.JSONField()),
                ("note", models.JSONField(null=True)),
                ("tags", models.JSONField()),
                ("price", models.PositiveSmallIntegerField()),
                ("rarity", models.PositiveSmallIntegerField(null=True)),
                ("upkeep", models.PositiveSmallIntegerField()),
                ("from_year", models.PositiveSmallIntegerField(null=True)),
                ("move", models.CharField(blank=True, max_length=16)),
                ("range", models.CharField(blank=True, max_length=16)),
                ("strength", models.CharField(blank=True, max_length=16)),
                ("shots", models.CharField(blank=True, max_length=16)),
                ("uses", models.PositiveSmallIntegerField()),
                ("fires_as", models.CharField(blank=True, max_length=64)),
                ("fits", models.JSONField()),
                ("not_with", models.JSONField()),
                ("grit_change", models.SmallIntegerField()),
                ("move_change", models.SmallIntegerField()),
                ("rules", models.JSONField()),
                (
                    "kind",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.kind"),
                ),
                (
                    "melee",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.meleeclass"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="RollResult",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("least", models.PositiveSmallIntegerField()),
                ("most", models.PositiveSmallIntegerField()),
                ("name", models.JSONField()),
                ("effect", models.CharField(max_length=16)),
                ("serious", models.BooleanField()),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.rolltable"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Calling",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("role", models.CharField(max_length=16)),
                ("count", models.PositiveSmallIntegerField()),
                ("games", models.PositiveSmallIntegerField()),
                (
                    "item",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.item"
                    ),
                ),
                (
                    "rule",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.rule"),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ArmyStarter",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField()),
                ("document", models.JSONField()),
                (
                    "faction",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.armyfaction"
                    ),
                ),
                (
                    "scenario",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.scenario"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Tile",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=100)),
                ("kind", models.CharField(max_length=32)),
                ("cost", models.PositiveSmallIntegerField()),
                ("break_point", models.PositiveSmallIntegerField()),
                ("victory_points", models.PositiveSmallIntegerField(null=True)),
                ("armour", models.BooleanField()),
                ("subtitle", models.CharField(blank=True, max_length=100)),
                ("orders", models.PositiveSmallIntegerField()),
                ("badges", models.JSONField(null=True)),
                (
                    "box",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.box"),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.armyfaction"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Slot",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("size", models.CharField(max_length=16)),
                ("bands", models.JSONField()),
                ("unconfirmed_bands", models.JSONField()),
                ("order_while_filled", models.BooleanField()),
                (
                    "tile",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.tile"),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="TileOption",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=100)),
                ("kind", models.CharField(max_length=32)),
                ("cost", models.PositiveSmallIntegerField()),
                ("break_point", models.PositiveSmallIntegerField()),
                ("victory_points", models.PositiveSmallIntegerField(null=True)),
                ("armour", models.BooleanField()),
                ("size", models.CharField(max_length=16)),
                ("markers", models.PositiveSmallIntegerField()),
                ("special_orders", models.PositiveSmallIntegerField()),
                ("bluff_orders", models.PositiveSmallIntegerField()),
                (
                    "band",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.band"),
                ),
                (
                    "effect",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.effect"
                    ),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.armyfaction"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Copies",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("count", models.PositiveSmallIntegerField()),
                (
                    "box",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.box"),
                ),
                (
                    "option",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.tileoption"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="WarbandFaction",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField()),
                ("band", models.JSONField()),
                ("currency", models.JSONField(null=True)),
                ("first_year", models.PositiveSmallIntegerField(null=True)),
                ("last_year", models.PositiveSmallIntegerField(null=True)),
                ("flee_test", models.CharField(max_length=16)),
                ("names", models.JSONField()),
                ("local_weapons", models.JSONField()),
                ("scavenges", models.BooleanField()),
                ("harakiri", models.BooleanField()),
                (
                    "leader_rule",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.rule"),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PriceModifier",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("text", models.JSONField()),
                ("who", models.JSONField()),
                ("what", models.JSONField()),
                ("from_price", models.PositiveSmallIntegerField()),
                ("below_price", models.PositiveSmallIntegerField(null=True)),
                ("change", models.SmallIntegerField()),
                (
                    "faction",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.warbandfaction",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Limit",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("message", models.JSONField()),
                ("counts", models.CharField(max_length=16)),
                ("what", models.JSONField()),
                ("each", models.BooleanField()),
                ("per_member", models.BooleanField()),
                ("least", models.PositiveSmallIntegerField()),
                ("most", models.PositiveSmallIntegerField(null=True)),
                ("most_in_campaign", models.PositiveSmallIntegerField(null=True)),
                ("gauge", models.BooleanField()),
                (
                    "code",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.warbandcheck"
                    ),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.warbandfaction",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Grant",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("who", models.JSONField()),
                (
                    "if_carrying",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.item"
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.item"
                    ),
                ),
                (
                    "rule",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.rule"
                    ),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.warbandfaction",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Allowance",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("who", models.JSONField()),
                ("unless", models.JSONField()),
                ("what", models.JSONField()),
                ("but", models.JSONField()),
                ("if_faction_buys", models.BooleanField()),
                ("when", models.JSONField()),
                ("needs_count", models.PositiveSmallIntegerField()),
                ("needs_profile", models.CharField(blank=True, max_length=64)),
                (
                    "if_may_buy",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.item"
                    ),
                ),
                (
                    "needs_item",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.item"
                    ),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.warbandfaction",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="WarbandStarter",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField()),
                ("document", models.JSONField()),
                (
                    "faction",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.warbandfaction"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                ("position", models.PositiveIntegerField()),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("id", models.CharField(max_length=64)),
                ("name", models.JSONField()),
                ("price", models.PositiveSmallIntegerField()),
                ("upkeep", models.PositiveSmallIntegerField()),
                ("fights", models.BooleanField()),
                ("move", models.PositiveSmallIntegerField()),
                ("shoot", models.PositiveSmallIntegerField()),
                ("fight", models.PositiveSmallIntegerField()),
                ("strength", models.PositiveSmallIntegerField()),
                ("grit", models.PositiveSmallIntegerField()),
                ("attacks", models.PositiveSmallIntegerField()),
                ("wounds", models.PositiveSmallIntegerField()),
                ("pluck", models.PositiveSmallIntegerField()),
                ("fame", models.PositiveSmallIntegerField(null=True)),
                ("fortune", models.PositiveSmallIntegerField(null=True)),
                ("buys", models.JSONField()),
                ("has", models.JSONField()),
                ("rules", models.JSONField()),
                (
                    "rank",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.rank"),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.warbandfaction",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("faction", "id"), name="one_profile_per_faction_and_id")
                ],
            },
        ),
    ]
