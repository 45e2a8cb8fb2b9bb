"""All that a player has, as a ZIP file that another Muster can load. These are the names that hosts' scripts use."""

from builder.archive.layout import MANIFEST, MAX_ARCHIVE_BYTES
from builder.archive.loading import load
from builder.archive.reading import Archive, unpack
from builder.archive.writing import pack_up, packed

__all__ = ["MANIFEST", "MAX_ARCHIVE_BYTES", "Archive", "load", "pack_up", "packed", "unpack"]
