"""Databases as releases left them, each with what it must show. `make.py` adds one; none is ever changed."""

import gzip
import json
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Store:
    name: str

    @property
    def manifest(self):
        return json.loads((FOLDER / f"{self.name}.json").read_text(encoding="utf-8"))

    def unpack(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.decompress((FOLDER / f"{self.name}.sqlite3.gz").read_bytes()))
        return path


STORES = [Store(path.stem) for path in sorted(FOLDER.glob("*.json"))]
