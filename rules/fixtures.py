"""Reads the YAML files in fixtures/."""

from pathlib import Path
from typing import Any

import yaml
from django.conf import settings

Rows = dict[str, list[dict[str, Any]]]


def read(path: Path) -> Rows:
    """A file maps table names to rows. Keys that begin with a dot only hold YAML anchors."""
    content = yaml.load(path.read_text(encoding="utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return {table: rows for table, rows in content.items() if not table.startswith(".")}


def files(folder: str) -> list[Path]:
    return sorted((settings.FIXTURES_DIR / folder).glob("*.yaml"))


def merge(parts: list[Rows]) -> Rows:
    merged: Rows = {}
    for part in parts:
        for table, rows in part.items():
            merged.setdefault(table, []).extend(rows)
    return merged
