"""All that a player has, as a ZIP file that another Muster can load. These are the names that hosts' scripts use."""

from builder.accounts.archives.layout import MANIFEST, MAX_ARCHIVE_BYTES
from builder.accounts.archives.loading import load
from builder.accounts.archives.reading import Archive, unpack
from builder.accounts.archives.writing import pack_up, packed

__all__ = ["MANIFEST", "MAX_ARCHIVE_BYTES", "Archive", "load", "pack_up", "packed", "unpack"]
