"""Players' names, as a room reads them."""

import unicodedata

from rules.common.text import searchable

# Cyrillic and Greek letters whose capitals are drawn like Latin ones, then Latin letters with a stroke or with no dot.
LOOK_ALIKES = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχøłđı", "abekmhopctyxijsabezhikmnoptyxoldi")
# Unicode counts these as letters, marks or symbols, but they show nothing.
BLANKS = "\u034f\u115f\u1160\u2800\ufe0e\ufe0f"


def name_key(name: str) -> str:
    """Return a text that is the same for names that look alike, and by which names are sorted.

    Case, accents, spaces, punctuation and invisible characters make no difference.
    """
    letters = searchable(name).translate(LOOK_ALIKES)
    key = "".join(one for one in letters if unicodedata.category(one)[0] not in "CPZ" and one not in BLANKS)
    return key or name
