"""Gives the lists stored so far what new ones get: whether they are in a campaign, and their original."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import QuerySet

# Until now, only this name tied a variant to its original.
VARIANT = re.compile(r"(.*), variante? ([0-9]{1,9})")
LONGEST_STEM = 80


def fields_of(text: str) -> dict[str, Any]:
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}


def describe_lists_of_one_owner(rosters: QuerySet[Any], links: QuerySet[Any], rows: Iterable[Any]) -> None:
    by_name: dict[tuple[str, str], list[int]] = defaultdict(list)
    for pk, owner, text in rows:
        fields = fields_of(text)
        changes: dict[str, Any] = {}
        game, name = str(fields.get("game")), str(fields.get("name", "")).strip()
        if fields.get("standing") is not None:
            changes["in_campaign"] = True
        if variant := VARIANT.fullmatch(name):
            changes["variant_number"] = int(variant[2])
            # A name that several lists share says nothing.
            if owner and len(namesakes := by_name[game, variant[1]]) == 1:
                changes["original"] = links.filter(roster=namesakes[0], kind="live", revoked=False).first()
        else:
            by_name[game, name[:LONGEST_STEM].rstrip()].append(pk)
        if changes:
            rosters.filter(pk=pk).update(**changes)


def describe_lists(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    rosters = apps.get_model("builder", "Roster").objects.using(schema_editor.connection.alias)
    links = apps.get_model("builder", "Link").objects.using(schema_editor.connection.alias)
    rows = rosters.exclude(head=None).order_by("owner", "pk").values_list("pk", "owner", "head__document")
    for _owner, his_rows in groupby(rows.iterator(chunk_size=100), key=lambda row: row[1]):
        describe_lists_of_one_owner(rosters, links, his_rows)


class Migration(migrations.Migration):
    dependencies = [
        ("builder", "0016_filings_and_originals"),
    ]

    operations = [
        migrations.RunPython(describe_lists, migrations.RunPython.noop),
    ]
