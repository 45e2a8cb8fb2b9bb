import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0002_drop_catalogue_tables"),
    ]

    operations = [
        migrations.CreateModel(
            name="ArmyFaction",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField(help_text="A summary, in our own words.")),
                (
                    "colour",
                    models.CharField(
                        choices=[
                            ("olive", "olive"),
                            ("field-grey", "field-grey"),
                            ("brick", "brick"),
                            ("olive-drab", "olive-drab"),
                            ("khaki", "khaki"),
                            ("horizon-blue", "horizon-blue"),
                            ("forest", "forest"),
                            ("ochre", "ochre"),
                            ("plum", "plum"),
                        ],
                        default="olive",
                        help_text="Its lists wear it.",
                        max_length=16,
                    ),
                ),
                (
                    "emblem",
                    models.CharField(
                        choices=[
                            ("shield", "shield"),
                            ("star", "star"),
                            ("ringed-star", "ringed-star"),
                            ("roundel", "roundel"),
                            ("cross-of-lorraine", "cross-of-lorraine"),
                            ("v", "v"),
                            ("disc", "disc"),
                        ],
                        default="shield",
                        max_length=17,
                    ),
                ),
                ("army", models.JSONField(help_text="The title of a list that has none.")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ArmyOption",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField(help_text="A summary, in our own words.")),
                ("budget", models.PositiveSmallIntegerField(help_text="In place of the list's own.", null=True)),
                (
                    "most_orders",
                    models.PositiveSmallIntegerField(help_text="Numbered and special orders together.", null=True),
                ),
                (
                    "badge_rule",
                    models.BooleanField(help_text="Each tile must share a badge with one bought before it."),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ArmyRuling",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField(help_text="A summary, in our own words.")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Badge",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("neutral", models.BooleanField(help_text="Under the badge rule, it goes with any other.")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Box",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                (
                    "confirmed",
                    models.BooleanField(
                        help_text="Its costs agree with the publisher's booklets. The others rest on one fan's reading."
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="CampaignFigure",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("value", models.PositiveSmallIntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Circumstance",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Effect",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField(help_text="A summary, in our own words.")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="MeleeClass",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("fight", models.SmallIntegerField(help_text="Added to the roll to win a fight.")),
                ("wound", models.SmallIntegerField(help_text="Added to the roll to wound.")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PieceId",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Rank",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("may_lead", models.BooleanField(help_text="He may lead the band.")),
                ("precedence", models.PositiveSmallIntegerField(help_text="Nobody leads a man of higher precedence.")),
                ("may_load", models.BooleanField(help_text="He may be a heavy weapon's loader.")),
                (
                    "picture",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("ak47", "ak47"),
                            ("bagpipes", "bagpipes"),
                            ("bayonet", "bayonet"),
                            ("binoculars", "binoculars"),
                            ("bowie-knife", "bowie-knife"),
                            ("bundle-grenade", "bundle-grenade"),
                            ("corporal", "corporal"),
                            ("crosshair", "crosshair"),
                            ("dynamite", "dynamite"),
                            ("flamethrower", "flamethrower"),
                            ("fn-fal", "fn-fal"),
                            ("katana", "katana"),
                            ("kevlar-vest", "kevlar-vest"),
                            ("land-mine", "land-mine"),
                            ("lee-enfield", "lee-enfield"),
                            ("luger", "luger"),
                            ("machine-gun", "machine-gun"),
                            ("medical-pack", "medical-pack"),
                            ("molotov", "molotov"),
                            ("mortar", "mortar"),
                            ("mp-40", "mp-40"),
                            ("musket", "musket"),
                            ("panzerfaust", "panzerfaust"),
                            ("person", "person"),
                            ("rank-3", "rank-3"),
                            ("sawed-off-shotgun", "sawed-off-shotgun"),
                            ("sergeant", "sergeant"),
                            ("smoke-bomb", "smoke-bomb"),
                            ("star-medal", "star-medal"),
                            ("stick-grenade", "stick-grenade"),
                            ("teller-mine", "teller-mine"),
                            ("three-leaves", "three-leaves"),
                            ("walkie-talkie", "walkie-talkie"),
                            ("winchester-rifle", "winchester-rifle"),
                        ],
                        max_length=17,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Reinforcement",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("name", models.JSONField(help_text="The result that earns it.")),
                ("points", models.PositiveSmallIntegerField(help_text="Added to the budget for the next round.")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Scenario",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField(help_text="A summary, in our own words.")),
                ("page", models.PositiveSmallIntegerField(help_text="In the booklet.")),
                ("turns", models.PositiveSmallIntegerField()),
                ("cards", models.PositiveSmallIntegerField(help_text="In a player's hand.")),
                ("initiative", models.JSONField(help_text="Who starts with it.")),
                ("deploys_first", models.JSONField()),
                ("reinforcements", models.JSONField(null=True)),
                ("victory", models.JSONField(help_text="How it is won.")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Tag",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="WarbandRuling",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField(help_text="A summary, in our own words.")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="snapshot",
            name="version",
            field=models.PositiveSmallIntegerField(
                db_default=1, help_text="Of the content's shape: see Catalogue.UPGRADES."
            ),
        ),
        migrations.CreateModel(
            name="ArmyCheck",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField(help_text="A summary, in our own words.")),
                (
                    "severity",
                    models.CharField(
                        choices=[("error", "error"), ("warning", "warning")],
                        help_text="An error makes a list illegal, and a warning does not.",
                        max_length=16,
                    ),
                ),
                ("waivable", models.BooleanField(help_text="A house rule may waive it.")),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("severity__in", ("error", "warning"))), name="armycheck_severity_is_known"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Band",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                (
                    "pattern",
                    models.CharField(
                        choices=[("solid", "solid"), ("double", "double"), ("dashed", "dashed"), ("dotted", "dotted")],
                        help_text="Ours, to tell bands apart without colour.",
                        max_length=16,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("pattern__in", ("solid", "double", "dashed", "dotted"))),
                        name="band_pattern_is_known",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="BattleSize",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                (
                    "least",
                    models.PositiveSmallIntegerField(help_text="It runs from these army points to the next size's."),
                ),
                ("boards", models.CharField(help_text="A number, or a range such as 2–4.", max_length=16)),
                ("terrain", models.CharField(help_text="Likewise, of terrain tiles.", max_length=16)),
                ("primary", models.JSONField(help_text="Its primary objectives.")),
                ("primary_points", models.PositiveSmallIntegerField(help_text="The victory points of each.")),
                ("secondary", models.PositiveSmallIntegerField(help_text="How many secondary objectives it has.")),
                ("secondary_points", models.PositiveSmallIntegerField(help_text="The victory points of each.")),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("least",), name="one_battlesize_per_least")],
            },
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                (
                    "players",
                    models.PositiveSmallIntegerField(
                        help_text="On one side. The highest is the most that an alliance may have."
                    ),
                ),
                ("cards", models.PositiveSmallIntegerField(help_text="Held by each.")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("players",), name="one_hand_per_players"),
                    models.CheckConstraint(condition=models.Q(("players__gte", 1)), name="hand_has_a_player"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                (
                    "short_name",
                    models.JSONField(help_text="For a phone's rows and buttons, where its name is long.", null=True),
                ),
                (
                    "picture",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("ak47", "ak47"),
                            ("bagpipes", "bagpipes"),
                            ("bayonet", "bayonet"),
                            ("binoculars", "binoculars"),
                            ("bowie-knife", "bowie-knife"),
                            ("bundle-grenade", "bundle-grenade"),
                            ("corporal", "corporal"),
                            ("crosshair", "crosshair"),
                            ("dynamite", "dynamite"),
                            ("flamethrower", "flamethrower"),
                            ("fn-fal", "fn-fal"),
                            ("katana", "katana"),
                            ("kevlar-vest", "kevlar-vest"),
                            ("land-mine", "land-mine"),
                            ("lee-enfield", "lee-enfield"),
                            ("luger", "luger"),
                            ("machine-gun", "machine-gun"),
                            ("medical-pack", "medical-pack"),
                            ("molotov", "molotov"),
                            ("mortar", "mortar"),
                            ("mp-40", "mp-40"),
                            ("musket", "musket"),
                            ("panzerfaust", "panzerfaust"),
                            ("person", "person"),
                            ("rank-3", "rank-3"),
                            ("sawed-off-shotgun", "sawed-off-shotgun"),
                            ("sergeant", "sergeant"),
                            ("smoke-bomb", "smoke-bomb"),
                            ("star-medal", "star-medal"),
                            ("stick-grenade", "stick-grenade"),
                            ("teller-mine", "teller-mine"),
                            ("three-leaves", "three-leaves"),
                            ("walkie-talkie", "walkie-talkie"),
                            ("winchester-rifle", "winchester-rifle"),
                        ],
                        help_text="With none, it takes that of the first item of its kind.",
                        max_length=17,
                    ),
                ),
                (
                    "in_text",
                    models.JSONField(
                        help_text="As a sentence names it: in English after “the”, in French with its article."
                    ),
                ),
                ("note", models.JSONField(help_text="What it does, where its figures do not say.", null=True)),
                ("price", models.PositiveSmallIntegerField()),
                (
                    "rarity",
                    models.PositiveSmallIntegerField(
                        help_text="Of special equipment: the 2D6 roll that finds it.", null=True
                    ),
                ),
                ("upkeep", models.PositiveSmallIntegerField(help_text="Paid before each game.")),
                (
                    "from_year",
                    models.PositiveSmallIntegerField(help_text="The first year in which it may be bought.", null=True),
                ),
                (
                    "move",
                    models.CharField(
                        blank=True,
                        choices=[("none", "none"), ("half", "half"), ("all", "all")],
                        help_text="How much of his move a man gives up to fire it.",
                        max_length=16,
                    ),
                ),
                ("range", models.CharField(blank=True, help_text="In inches, or `thrown`.", max_length=16)),
                ("strength", models.CharField(blank=True, max_length=16)),
                (
                    "shots",
                    models.CharField(
                        blank=True, help_text="A number, or a template: `cone`, `small`, `large`.", max_length=16
                    ),
                ),
                ("uses", models.PositiveSmallIntegerField(help_text="Times in a game, or 0 for no limit.")),
                ("grit_change", models.SmallIntegerField(help_text="To its wearer's Grit.")),
                ("move_change", models.SmallIntegerField(help_text="To its wearer's Move.")),
                (
                    "fires_as",
                    models.ForeignKey(
                        db_index=False,
                        help_text="The weapon that it also serves as.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.item",
                    ),
                ),
                (
                    "fits",
                    models.ManyToManyField(
                        blank=True,
                        help_text="For a fitting: the weapons that it goes on.",
                        related_name="+",
                        to="rules.item",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FreeGear",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "item",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.item"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Kind",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                (
                    "exclusive",
                    models.BooleanField(
                        help_text="A member carries one item of this kind, so the editor swaps it for another."
                    ),
                ),
                ("stacks", models.BooleanField(help_text="The same item is often bought twice.")),
                (
                    "shows",
                    models.PositiveSmallIntegerField(
                        help_text="For guns: a miniature is known by the one with the lowest figure.", null=True
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("exclusive", False), ("stacks", False), _connector="OR"),
                        name="kind_swaps_or_stacks",
                    )
                ],
            },
        ),
        migrations.AddField(
            model_name="item",
            name="kind",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.kind"
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="melee",
            field=models.ForeignKey(
                db_index=False,
                help_text="What it counts as in a fight.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="rules.meleeclass",
            ),
        ),
        migrations.CreateModel(
            name="OrderKind",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("token", models.JSONField(help_text="As the checklist names its token.")),
                ("cap", models.PositiveSmallIntegerField(help_text="The most that an army can use.")),
                ("free", models.PositiveSmallIntegerField(help_text="How many every army has.")),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("free__lte", models.F("cap"))), name="orderkind_free_is_within_the_cap"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("id", models.CharField(help_text="Unique within a faction: several have a `sniper`.", max_length=64)),
                ("name", models.JSONField()),
                ("price", models.PositiveSmallIntegerField()),
                ("upkeep", models.PositiveSmallIntegerField(help_text="Paid before each game.")),
                ("fights", models.BooleanField(help_text="If not, he needs no weapon.")),
                (
                    "picture",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("ak47", "ak47"),
                            ("bagpipes", "bagpipes"),
                            ("bayonet", "bayonet"),
                            ("binoculars", "binoculars"),
                            ("bowie-knife", "bowie-knife"),
                            ("bundle-grenade", "bundle-grenade"),
                            ("corporal", "corporal"),
                            ("crosshair", "crosshair"),
                            ("dynamite", "dynamite"),
                            ("flamethrower", "flamethrower"),
                            ("fn-fal", "fn-fal"),
                            ("katana", "katana"),
                            ("kevlar-vest", "kevlar-vest"),
                            ("land-mine", "land-mine"),
                            ("lee-enfield", "lee-enfield"),
                            ("luger", "luger"),
                            ("machine-gun", "machine-gun"),
                            ("medical-pack", "medical-pack"),
                            ("molotov", "molotov"),
                            ("mortar", "mortar"),
                            ("mp-40", "mp-40"),
                            ("musket", "musket"),
                            ("panzerfaust", "panzerfaust"),
                            ("person", "person"),
                            ("rank-3", "rank-3"),
                            ("sawed-off-shotgun", "sawed-off-shotgun"),
                            ("sergeant", "sergeant"),
                            ("smoke-bomb", "smoke-bomb"),
                            ("star-medal", "star-medal"),
                            ("stick-grenade", "stick-grenade"),
                            ("teller-mine", "teller-mine"),
                            ("three-leaves", "three-leaves"),
                            ("walkie-talkie", "walkie-talkie"),
                            ("winchester-rifle", "winchester-rifle"),
                        ],
                        help_text="In place of his rank's or his weapon's.",
                        max_length=17,
                    ),
                ),
                ("move", models.PositiveSmallIntegerField(help_text="In inches.")),
                ("shoot", models.PositiveSmallIntegerField(help_text="The D6 roll that he needs.")),
                ("fight", models.PositiveSmallIntegerField(help_text="The D6 roll that he needs.")),
                ("strength", models.PositiveSmallIntegerField()),
                ("grit", models.PositiveSmallIntegerField()),
                ("attacks", models.PositiveSmallIntegerField()),
                ("wounds", models.PositiveSmallIntegerField()),
                ("pluck", models.PositiveSmallIntegerField()),
                ("fame", models.PositiveSmallIntegerField(help_text="Soldiers have none.", null=True)),
                ("fortune", models.PositiveSmallIntegerField(help_text="Soldiers have none.", null=True)),
                (
                    "buys",
                    models.ManyToManyField(
                        blank=True,
                        help_text="What he may always buy. Allowances open more.",
                        related_name="+",
                        to="rules.item",
                    ),
                ),
                (
                    "has",
                    models.ManyToManyField(
                        blank=True,
                        help_text="What his price includes.",
                        related_name="+",
                        through="rules.FreeGear",
                        to="rules.item",
                    ),
                ),
                (
                    "rank",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.rank"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="freegear",
            name="profile",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.profile"
            ),
        ),
        migrations.CreateModel(
            name="RollTable",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                (
                    "source",
                    models.CharField(
                        choices=[("adaptation", "adaptation"), ("summary", "summary")],
                        help_text="The adaptation, or players' summaries of the base game.",
                        max_length=16,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("source__in", ("adaptation", "summary"))), name="rolltable_source_is_known"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Rule",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField(help_text="A summary, in our own words.")),
                (
                    "source",
                    models.CharField(
                        choices=[("adaptation", "adaptation"), ("summary", "summary"), ("rulebook", "rulebook")],
                        help_text="The adaptation, players' summaries of the base game, or its rulebook, which we lack.",
                        max_length=16,
                    ),
                ),
                (
                    "brief",
                    models.JSONField(
                        help_text="Of a weapon's rule: a few words for a player who is choosing.", null=True
                    ),
                ),
                ("price", models.PositiveSmallIntegerField(help_text="Of a skill that can be bought.", null=True)),
                ("rallies", models.BooleanField(help_text="The band tests to flee on the Pluck of whoever has it.")),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("source__in", ("adaptation", "summary", "rulebook"))),
                        name="rule_source_is_known",
                    )
                ],
            },
        ),
        migrations.AddField(
            model_name="profile",
            name="rules",
            field=models.ManyToManyField(
                blank=True,
                help_text="The special rules and skills that he starts with.",
                related_name="+",
                to="rules.rule",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="rules",
            field=models.ManyToManyField(blank=True, help_text="Its special rules.", related_name="+", to="rules.rule"),
        ),
        migrations.CreateModel(
            name="ArmyStarter",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField(help_text="A summary, in our own words.")),
                ("document", models.JSONField(help_text="The list's own fields, as in the list format.")),
                (
                    "faction",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.armyfaction",
                    ),
                ),
                (
                    "scenario",
                    models.ForeignKey(
                        db_index=False,
                        help_text="For one of its official armies.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.scenario",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SetUp",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField(help_text="A summary, in our own words.")),
                ("ending", models.JSONField(help_text="How it is won.")),
                ("turns", models.PositiveSmallIntegerField()),
                ("cards", models.PositiveSmallIntegerField(help_text="In a player's hand.")),
                ("deck", models.PositiveSmallIntegerField(help_text="The fewest cards in a deck.")),
                (
                    "attacker",
                    models.PositiveSmallIntegerField(
                        help_text="His percentage of the army points. A fixture gives both sides' as `shares`."
                    ),
                ),
                ("defender", models.PositiveSmallIntegerField()),
                (
                    "hard_attacker",
                    models.PositiveSmallIntegerField(
                        help_text="Likewise `hard_shares`, for a game that is hard on the defender.", null=True
                    ),
                ),
                ("hard_defender", models.PositiveSmallIntegerField(null=True)),
                ("scored", models.BooleanField(help_text="It is won on victory points.")),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("attacker__range", (1, 100)), ("defender__range", (1, 100))),
                        name="setup_shares_are_percentages",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("hard_attacker__range", (1, 100)), ("hard_defender__range", (1, 100))),
                        name="setup_hard_shares_are_percentages",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("hard_attacker__isnull", True), ("hard_defender__isnull", True)),
                            models.Q(("hard_attacker__isnull", False), ("hard_defender__isnull", False)),
                            _connector="OR",
                        ),
                        name="setup_hard_attacker_goes_with_hard_defender",
                    ),
                ],
            },
        ),
        migrations.AddField(
            model_name="rank",
            name="tags",
            field=models.ManyToManyField(
                blank=True, help_text="`hero`, `soldier` or `special`.", related_name="+", to="rules.tag"
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="not_with",
            field=models.ManyToManyField(
                blank=True, help_text="What cannot be carried with it.", related_name="+", to="rules.tag"
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="tags",
            field=models.ManyToManyField(
                blank=True, help_text="Besides its id and its kind.", related_name="+", to="rules.tag"
            ),
        ),
        migrations.CreateModel(
            name="Tile",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                (
                    "name",
                    models.CharField(
                        help_text="As printed on the cardboard, whatever the edition's language.", max_length=100
                    ),
                ),
                ("cost", models.PositiveSmallIntegerField()),
                (
                    "break_point",
                    models.PositiveSmallIntegerField(help_text="The losses that break it, or 0 if none do."),
                ),
                (
                    "victory_points",
                    models.PositiveSmallIntegerField(
                        help_text="What breaking it is worth. Unknown until someone has read its back.", null=True
                    ),
                ),
                ("armour", models.BooleanField(help_text="It brings an armoured vehicle.")),
                (
                    "kind",
                    models.CharField(
                        choices=[("platoon", "platoon"), ("hero", "hero"), ("command", "command")], max_length=16
                    ),
                ),
                ("subtitle", models.CharField(blank=True, max_length=100)),
                ("orders", models.PositiveSmallIntegerField(help_text="The numbered orders that it brings.")),
                (
                    "badges_known",
                    models.BooleanField(help_text="Someone has read them. A fixture leaves `badges` out until then."),
                ),
                (
                    "badges",
                    models.ManyToManyField(
                        blank=True, help_text="For the badge rule.", related_name="+", to="rules.badge"
                    ),
                ),
                (
                    "box",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.box"
                    ),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.armyfaction",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Slot",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("size", models.CharField(choices=[("small", "small"), ("large", "large")], max_length=16)),
                (
                    "order_while_filled",
                    models.BooleanField(help_text="It brings a numbered order while it holds an option."),
                ),
                (
                    "bands",
                    models.ManyToManyField(
                        blank=True,
                        help_text="It takes the options of its size that have one of these.",
                        related_name="+",
                        to="rules.band",
                    ),
                ),
                (
                    "unconfirmed_bands",
                    models.ManyToManyField(
                        blank=True,
                        help_text="It may take these too, and the check warns of it.",
                        related_name="+",
                        to="rules.band",
                    ),
                ),
                (
                    "tile",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.tile"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TileOption",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                (
                    "name",
                    models.CharField(
                        help_text="As printed on the cardboard, whatever the edition's language.", max_length=100
                    ),
                ),
                ("cost", models.PositiveSmallIntegerField()),
                (
                    "break_point",
                    models.PositiveSmallIntegerField(help_text="The losses that break it, or 0 if none do."),
                ),
                (
                    "victory_points",
                    models.PositiveSmallIntegerField(
                        help_text="What breaking it is worth. Unknown until someone has read its back.", null=True
                    ),
                ),
                ("armour", models.BooleanField(help_text="It brings an armoured vehicle.")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("support", "support"),
                            ("gear", "gear"),
                            ("trait", "trait"),
                            ("order", "order"),
                            ("customization", "customization"),
                            ("aircraft", "aircraft"),
                        ],
                        max_length=16,
                    ),
                ),
                ("size", models.CharField(choices=[("small", "small"), ("large", "large")], max_length=16)),
                ("markers", models.PositiveSmallIntegerField(help_text="The markers that it brings.")),
                ("special_orders", models.PositiveSmallIntegerField()),
                ("bluff_orders", models.PositiveSmallIntegerField()),
                (
                    "band",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.band"
                    ),
                ),
                (
                    "effect",
                    models.ForeignKey(
                        db_index=False,
                        help_text="What it does, where that is more than bringing units.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.effect",
                    ),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.armyfaction",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Copies",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("count", models.PositiveSmallIntegerField(help_text="How many the box holds.")),
                (
                    "box",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.box"
                    ),
                ),
                (
                    "option",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.tileoption",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Unit",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=100)),
                ("count", models.PositiveSmallIntegerField()),
                (
                    "piece",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.pieceid",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WarbandCheck",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField(help_text="A summary, in our own words.")),
                (
                    "severity",
                    models.CharField(
                        choices=[("error", "error"), ("warning", "warning")],
                        help_text="An error makes a list illegal, and a warning does not.",
                        max_length=16,
                    ),
                ),
                ("waivable", models.BooleanField(help_text="A house rule may waive it.")),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("severity__in", ("error", "warning"))),
                        name="warbandcheck_severity_is_known",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="WarbandFaction",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField(help_text="A summary, in our own words.")),
                (
                    "colour",
                    models.CharField(
                        choices=[
                            ("olive", "olive"),
                            ("field-grey", "field-grey"),
                            ("brick", "brick"),
                            ("olive-drab", "olive-drab"),
                            ("khaki", "khaki"),
                            ("horizon-blue", "horizon-blue"),
                            ("forest", "forest"),
                            ("ochre", "ochre"),
                            ("plum", "plum"),
                        ],
                        default="olive",
                        help_text="Its lists wear it.",
                        max_length=16,
                    ),
                ),
                (
                    "emblem",
                    models.CharField(
                        choices=[
                            ("shield", "shield"),
                            ("star", "star"),
                            ("ringed-star", "ringed-star"),
                            ("roundel", "roundel"),
                            ("cross-of-lorraine", "cross-of-lorraine"),
                            ("v", "v"),
                            ("disc", "disc"),
                        ],
                        default="shield",
                        max_length=17,
                    ),
                ),
                ("band", models.JSONField(help_text="The title of a list that has none.")),
                ("currency", models.JSONField(null=True)),
                (
                    "first_year",
                    models.PositiveSmallIntegerField(
                        help_text="Of the period that its list is written for.", null=True
                    ),
                ),
                ("last_year", models.PositiveSmallIntegerField(null=True)),
                (
                    "flee_test",
                    models.CharField(
                        choices=[("leader", "leader"), ("highest", "highest"), ("never", "never")],
                        help_text="On whose Pluck the band tests to flee.",
                        max_length=16,
                    ),
                ),
                ("names", models.JSONField(help_text="Names to suggest for its members.")),
                (
                    "scavenges",
                    models.BooleanField(
                        help_text="In a campaign, it recovers weapons from the field when the enemy flees."
                    ),
                ),
                ("harakiri", models.BooleanField(help_text="In a campaign, a captured hero dies.")),
                (
                    "leader_rule",
                    models.ForeignKey(
                        db_index=False,
                        help_text="The rule that its leader gains.",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.rule",
                    ),
                ),
                (
                    "local_weapons",
                    models.ManyToManyField(
                        blank=True,
                        help_text="If there are any, a campaign's other weapons come by airdrop.",
                        related_name="+",
                        to="rules.item",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="profile",
            name="faction",
            field=models.ForeignKey(
                db_index=False,
                help_text="With none, the row applies to every faction.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="rules.warbandfaction",
            ),
        ),
        migrations.CreateModel(
            name="PriceModifier",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("text", models.JSONField(help_text="As the faction's page states it.")),
                ("from_price", models.PositiveSmallIntegerField(help_text="Only items of this list price or more.")),
                (
                    "below_price",
                    models.PositiveSmallIntegerField(help_text="Only items of a lower list price.", null=True),
                ),
                ("change", models.SmallIntegerField(help_text="In points.")),
                (
                    "what",
                    models.ManyToManyField(
                        blank=True, help_text="Items with any of these tags.", related_name="+", to="rules.tag"
                    ),
                ),
                (
                    "who",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Buyers with any of these tags, or all if there is none.",
                        related_name="+",
                        to="rules.tag",
                    ),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.warbandfaction",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Limit",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("name", models.JSONField(help_text="Of what is counted.")),
                (
                    "message",
                    models.JSONField(
                        help_text="It may use $count, $least, $most, $subject and, for a member's own limit, $name."
                    ),
                ),
                (
                    "counts",
                    models.CharField(
                        choices=[
                            ("members", "members"),
                            ("skilled", "skilled"),
                            ("gear", "gear"),
                            ("skills", "skills"),
                        ],
                        help_text="`skilled` counts the members who have bought a skill.",
                        max_length=16,
                    ),
                ),
                ("each", models.BooleanField(help_text="Counts each profile or item by itself.")),
                ("per_member", models.BooleanField(help_text="Applies to each member, not to the band.")),
                ("least", models.PositiveSmallIntegerField()),
                ("most", models.PositiveSmallIntegerField(null=True)),
                ("most_in_campaign", models.PositiveSmallIntegerField(help_text="In place of `most`.", null=True)),
                ("gauge", models.BooleanField(help_text="Shown beside the list's points.")),
                (
                    "what",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Only members or gear with any of these tags. With none, all members.",
                        related_name="+",
                        to="rules.tag",
                    ),
                ),
                (
                    "code",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.warbandcheck",
                    ),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        db_index=False,
                        help_text="With none, the row applies to every faction.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.warbandfaction",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Grant",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                (
                    "if_carrying",
                    models.ForeignKey(
                        db_index=False,
                        help_text="The rule is given only with this item.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.item",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.item",
                    ),
                ),
                (
                    "rule",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.rule",
                    ),
                ),
                (
                    "who",
                    models.ManyToManyField(
                        blank=True, help_text="Profiles with any of these tags.", related_name="+", to="rules.tag"
                    ),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        db_index=False,
                        help_text="With none, the row applies to every faction.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.warbandfaction",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Allowance",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                (
                    "if_faction_buys",
                    models.BooleanField(help_text="Only goods that one of the faction's profiles lists under `buys`."),
                ),
                ("needs_count", models.PositiveSmallIntegerField(help_text="Only while the band holds so many…")),
                (
                    "when",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Only in any of these, if there are any.",
                        related_name="+",
                        to="rules.circumstance",
                    ),
                ),
                (
                    "if_may_buy",
                    models.ForeignKey(
                        db_index=False,
                        help_text="Only for those who may always buy this.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.item",
                    ),
                ),
                (
                    "needs_item",
                    models.ForeignKey(
                        db_index=False,
                        help_text="…each carrying this item, if one is named.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.item",
                    ),
                ),
                (
                    "but",
                    models.ManyToManyField(
                        blank=True, help_text="…and none of these.", related_name="+", to="rules.tag"
                    ),
                ),
                (
                    "needs_profile",
                    models.ForeignKey(
                        db_index=False,
                        help_text="…of this profile…",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.tag",
                    ),
                ),
                (
                    "unless",
                    models.ManyToManyField(
                        blank=True, help_text="…and none of these.", related_name="+", to="rules.tag"
                    ),
                ),
                (
                    "what",
                    models.ManyToManyField(
                        blank=True, help_text="Goods with any of these tags…", related_name="+", to="rules.tag"
                    ),
                ),
                (
                    "who",
                    models.ManyToManyField(
                        blank=True, help_text="Profiles with any of these tags…", related_name="+", to="rules.tag"
                    ),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        db_index=False,
                        help_text="With none, the row applies to every faction.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.warbandfaction",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WarbandOption",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField(help_text="A summary, in our own words.")),
                (
                    "skill_price",
                    models.PositiveSmallIntegerField(help_text="What each member pays for the formation's skill."),
                ),
                (
                    "bars",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The profiles that the formation does not take.",
                        related_name="+",
                        to="rules.tag",
                    ),
                ),
                (
                    "factions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Those that may tick it, or all if there is none.",
                        related_name="+",
                        to="rules.warbandfaction",
                    ),
                ),
                (
                    "skills",
                    models.ManyToManyField(
                        blank=True,
                        help_text="With any, it is a formation, in which every member buys one.",
                        related_name="+",
                        to="rules.rule",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="WarbandRulingTopic",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "topic",
                    models.CharField(
                        help_text="What shows the ruling: a check's or a piece's id, or a page's topic.", max_length=64
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="about",
                        to="rules.warbandruling",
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
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.JSONField()),
                ("text", models.JSONField(help_text="A summary, in our own words.")),
                ("document", models.JSONField(help_text="The list's own fields, as in the list format.")),
                (
                    "faction",
                    models.ForeignKey(
                        db_index=False,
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
            name="WinningScore",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("turn", models.PositiveSmallIntegerField()),
                ("points", models.PositiveSmallIntegerField(help_text="The victory points that win after this turn.")),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="to_win",
                        to="rules.battlesize",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ArmyRulingTopic",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "topic",
                    models.CharField(
                        help_text="What shows the ruling: a check's or a piece's id, or a page's topic.", max_length=64
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="about",
                        to="rules.armyruling",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("owner", "topic"), name="one_armyrulingtopic_per_owner_and_topic")
                ],
            },
        ),
        migrations.CreateModel(
            name="BandColour",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "colour",
                    models.CharField(
                        choices=[
                            ("olive", "olive"),
                            ("grey", "grey"),
                            ("white", "white"),
                            ("black", "black"),
                            ("red", "red"),
                            ("yellow", "yellow"),
                            ("green", "green"),
                            ("sky", "sky"),
                            ("blue", "blue"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="colours",
                        to="rules.band",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("colour__in", ("olive", "grey", "white", "black", "red", "yellow", "green", "sky", "blue"))
                        ),
                        name="bandcolour_colour_is_known",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="RollResult",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                ("least", models.PositiveSmallIntegerField(help_text="The lowest roll that gives it.")),
                ("most", models.PositiveSmallIntegerField(help_text="The highest.")),
                ("name", models.JSONField()),
                (
                    "effect",
                    models.CharField(
                        choices=[
                            ("none", "none"),
                            ("event", "event"),
                            ("dead", "dead"),
                            ("injury", "injury"),
                            ("captured", "captured"),
                            ("misses", "misses"),
                            ("broken", "broken"),
                            ("leaves", "leaves"),
                            ("waits", "waits"),
                            ("late", "late"),
                            ("damaged", "damaged"),
                            ("extra", "extra"),
                        ],
                        help_text="What the campaign does about it.",
                        max_length=16,
                    ),
                ),
                (
                    "serious",
                    models.BooleanField(
                        help_text="It keeps a treated hero out of the game, and sends the instructor home."
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.rolltable",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            (
                                "effect__in",
                                (
                                    "none",
                                    "event",
                                    "dead",
                                    "injury",
                                    "captured",
                                    "misses",
                                    "broken",
                                    "leaves",
                                    "waits",
                                    "late",
                                    "damaged",
                                    "extra",
                                ),
                            )
                        ),
                        name="rollresult_effect_is_known",
                    ),
                    models.UniqueConstraint(fields=("table", "least"), name="one_rollresult_per_table_and_least"),
                    models.CheckConstraint(
                        condition=models.Q(("least__gte", 1), ("least__lte", models.F("most"))),
                        name="rollresult_rolls_are_in_order",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Calling",
            fields=[
                ("position", models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")),
                ("row", models.BigAutoField(primary_key=True, serialize=False)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("medic", "medic"),
                            ("radio", "radio"),
                            ("piper", "piper"),
                            ("instructor", "instructor"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "count",
                    models.PositiveSmallIntegerField(
                        help_text="A medic's treatments, the routs in a row that a piper bears, or an instructor's battles."
                    ),
                ),
                (
                    "games",
                    models.PositiveSmallIntegerField(help_text="The games of ammunition that an instructor leaves."),
                ),
                (
                    "item",
                    models.ForeignKey(
                        db_index=False,
                        help_text="What replaces an operator's broken radio.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.item",
                    ),
                ),
                (
                    "rule",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.rule"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("role__in", ("medic", "radio", "piper", "instructor"))),
                        name="calling_role_is_known",
                    ),
                    models.UniqueConstraint(fields=("rule", "role"), name="one_calling_per_rule_and_role"),
                ],
            },
        ),
        migrations.CreateModel(
            name="RuleUse",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.JSONField()),
                ("count", models.PositiveSmallIntegerField(help_text="Times in a game.")),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uses",
                        to="rules.rule",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("count__gte", 1)), name="ruleuse_can_be_used")
                ],
            },
        ),
        migrations.CreateModel(
            name="ScenarioBudget",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "points",
                    models.PositiveSmallIntegerField(
                        help_text="Where players bring their own armies: a size that it can be played at."
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="budgets",
                        to="rules.scenario",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("owner", "points"), name="one_scenariobudget_per_owner_and_points")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.CheckConstraint(
                condition=models.Q(("move__in", ("", "none", "half", "all"))), name="item_move_is_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.CheckConstraint(
                condition=models.Q(("rarity__range", (2, 12))), name="item_rarity_is_a_roll"
            ),
        ),
        migrations.AddConstraint(
            model_name="tile",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind__in", ("platoon", "hero", "command"))), name="tile_kind_is_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="slot",
            constraint=models.CheckConstraint(
                condition=models.Q(("size__in", ("small", "large"))), name="slot_size_is_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="tileoption",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind__in", ("support", "gear", "trait", "order", "customization", "aircraft"))),
                name="tileoption_kind_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="tileoption",
            constraint=models.CheckConstraint(
                condition=models.Q(("size__in", ("small", "large"))), name="tileoption_size_is_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="copies",
            constraint=models.UniqueConstraint(fields=("option", "box"), name="one_copies_per_option_and_box"),
        ),
        migrations.AddConstraint(
            model_name="copies",
            constraint=models.CheckConstraint(condition=models.Q(("count__gte", 1)), name="copies_has_a_copy"),
        ),
        migrations.AddConstraint(
            model_name="unit",
            constraint=models.UniqueConstraint(fields=("piece", "name"), name="one_unit_per_piece_and_name"),
        ),
        migrations.AddConstraint(
            model_name="unit",
            constraint=models.CheckConstraint(condition=models.Q(("count__gte", 1)), name="unit_has_a_counter"),
        ),
        migrations.AddConstraint(
            model_name="warbandfaction",
            constraint=models.CheckConstraint(
                condition=models.Q(("flee_test__in", ("leader", "highest", "never"))),
                name="warbandfaction_flee_test_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="warbandfaction",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("first_year__isnull", True), ("last_year__isnull", True)),
                    models.Q(("first_year__isnull", False), ("last_year__isnull", False)),
                    _connector="OR",
                ),
                name="warbandfaction_first_year_goes_with_last_year",
            ),
        ),
        migrations.AddConstraint(
            model_name="warbandfaction",
            constraint=models.CheckConstraint(
                condition=models.Q(("first_year__lte", models.F("last_year"))), name="warbandfaction_years_are_in_order"
            ),
        ),
        migrations.AddConstraint(
            model_name="profile",
            constraint=models.UniqueConstraint(fields=("faction", "id"), name="one_profile_per_faction_and_id"),
        ),
        migrations.AddConstraint(
            model_name="profile",
            constraint=models.UniqueConstraint(
                condition=models.Q(("faction", None)), fields=("id",), name="one_common_profile_per_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="profile",
            constraint=models.CheckConstraint(
                condition=models.Q(("fight__range", (1, 6)), ("shoot__range", (1, 6))), name="profile_needs_d6_rolls"
            ),
        ),
        migrations.AddConstraint(
            model_name="profile",
            constraint=models.CheckConstraint(condition=models.Q(("wounds__gte", 1)), name="profile_has_a_wound"),
        ),
        migrations.AddConstraint(
            model_name="profile",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("fame__isnull", True), ("fortune__isnull", True)),
                    models.Q(("fame__isnull", False), ("fortune__isnull", False)),
                    _connector="OR",
                ),
                name="profile_fame_goes_with_fortune",
            ),
        ),
        migrations.AddConstraint(
            model_name="pricemodifier",
            constraint=models.CheckConstraint(
                condition=models.Q(("change", 0), _negated=True), name="pricemodifier_changes_something"
            ),
        ),
        migrations.AddConstraint(
            model_name="pricemodifier",
            constraint=models.CheckConstraint(
                condition=models.Q(("from_price__lt", models.F("below_price"))),
                name="pricemodifier_prices_are_in_order",
            ),
        ),
        migrations.AddConstraint(
            model_name="limit",
            constraint=models.CheckConstraint(
                condition=models.Q(("counts__in", ("members", "skilled", "gear", "skills"))),
                name="limit_counts_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="limit",
            constraint=models.CheckConstraint(
                condition=models.Q(("least__gt", 0), ("most__isnull", False), _connector="OR"), name="limit_has_a_bound"
            ),
        ),
        migrations.AddConstraint(
            model_name="limit",
            constraint=models.CheckConstraint(
                condition=models.Q(("least__lte", models.F("most"))), name="limit_bounds_are_in_order"
            ),
        ),
        migrations.AddConstraint(
            model_name="limit",
            constraint=models.CheckConstraint(
                condition=models.Q(("gauge", False), models.Q(("each", False), ("per_member", False)), _connector="OR"),
                name="limit_gauge_is_the_bands",
            ),
        ),
        migrations.AddConstraint(
            model_name="grant",
            constraint=models.CheckConstraint(
                condition=models.Q(("item__isnull", False), ("rule__isnull", False), _connector="OR"),
                name="grant_gives_something",
            ),
        ),
        migrations.AddConstraint(
            model_name="grant",
            constraint=models.CheckConstraint(
                condition=models.Q(("if_carrying", None), ("rule__isnull", False), _connector="OR"),
                name="grant_condition_is_on_a_rule",
            ),
        ),
        migrations.AddConstraint(
            model_name="allowance",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("needs_count", 0), ("needs_item", None), ("needs_profile", None)),
                    models.Q(("needs_count__gt", 0), ("needs_profile__isnull", False)),
                    _connector="OR",
                ),
                name="allowance_counts_a_profile",
            ),
        ),
        migrations.AddConstraint(
            model_name="warbandrulingtopic",
            constraint=models.UniqueConstraint(
                fields=("owner", "topic"), name="one_warbandrulingtopic_per_owner_and_topic"
            ),
        ),
        migrations.AddConstraint(
            model_name="winningscore",
            constraint=models.UniqueConstraint(fields=("owner", "turn"), name="one_winningscore_per_owner_and_turn"),
        ),
    ]
