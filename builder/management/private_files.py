"""The database holds every edit link, so only its owner may read it, whatever its folder allows."""

import contextlib
import stat
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db.backends.base.base import BaseDatabaseWrapper


def keep_private(connection: BaseDatabaseWrapper, **_more: Any) -> None:
    """Make the database's files readable by their own user alone, as soon as it is connected to.

    The data folder may be shared, and is left alone.
    """
    paths = [settings.DATA_DIR / name for name in ("secret-key", "backups", "pdf-cache")]
    if connection.vendor == "sqlite":
        paths += [Path(f"{connection.settings_dict['NAME']}{suffix}") for suffix in ("", "-wal", "-shm")]
    for path in paths:
        # It may not be there yet, or be another user's.
        with contextlib.suppress(OSError):
            if (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
                path.chmod(mode & ~0o077)
