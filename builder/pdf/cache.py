"""The cache of PDFs and pictures on disk."""

import contextlib
import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.cache import caches
from django.core.cache.backends.filebased import FileBasedCache


class CappedFileCache(FileBasedCache):
    """A file cache that is capped by size, and drops the oldest files first. Django's own cap only counts files."""

    def __init__(self, folder: str, params: dict[str, Any]) -> None:
        super().__init__(folder, params)
        self.folder, self.max_bytes = folder, params["OPTIONS"]["MAX_BYTES"]

    def _key_to_file(self, key: str, version: int | None = None) -> str:
        """Name a file by its key, which is a digest already, so that `forget_pdfs` can find the PDFs of a link."""
        return str(Path(self.folder, f"{key}.djcache"))

    def _cull(self) -> None:
        # Another process may be culling too.
        with contextlib.suppress(FileNotFoundError), os.scandir(self.folder) as entries:
            room = self.max_bytes
            for entry in sorted(entries, key=lambda entry: entry.stat().st_mtime_ns, reverse=True):
                room -= entry.stat().st_size
                if room < 0:
                    os.unlink(entry.path)  # noqa: PTH108


def key_prefix(link: str) -> str:
    """Return the start of the keys of a link's PDFs, given its token or an address that ends with it."""
    return hashlib.sha256(link.rstrip("/").rpartition("/")[2].encode()).hexdigest()[:16]


def forget_pdfs(tokens: Iterable[str]) -> None:
    """Delete the cached PDFs and pictures of the links that have these tokens."""
    prefixes, cache = set(map(key_prefix, tokens)), caches["pdf"]
    if isinstance(cache, CappedFileCache):
        for file in Path(cache.folder).glob("*-*.djcache"):
            if file.name.partition("-")[0] in prefixes:
                file.unlink(missing_ok=True)
