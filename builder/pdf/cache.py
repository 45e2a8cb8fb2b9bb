import contextlib
import os
from typing import Any

from django.core.cache.backends.filebased import FileBasedCache


class CappedFileCache(FileBasedCache):
    """Django's own cap counts files, whatever their size. This one counts bytes, and drops the oldest first."""

    def __init__(self, folder: str, params: dict[str, Any]) -> None:
        super().__init__(folder, params)
        self.folder, self.max_bytes = folder, params["OPTIONS"]["MAX_BYTES"]

    def _cull(self) -> None:
        # Another process may be culling too.
        with contextlib.suppress(FileNotFoundError), os.scandir(self.folder) as entries:
            room = self.max_bytes
            for entry in sorted(entries, key=lambda entry: entry.stat().st_mtime_ns, reverse=True):
                room -= entry.stat().st_size
                if room < 0:
                    os.unlink(entry.path)  # noqa: PTH108
