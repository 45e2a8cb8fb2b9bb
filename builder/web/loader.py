"""Loads templates without their indentation, so that no page has to carry and compress it.

So a template must not indent inside a <pre> or a <textarea>.
"""

import re

from django.template import Origin
from django.template.loaders import filesystem

INDENTATION = re.compile(r"\n +")
# A line that is only a tag of these kinds prints nothing, and need not leave its line break.
SILENT_LINE = re.compile(r"^({% (?:if|elif|else|endif|for|empty|endfor|with|endwith)\b[^%]*%})\n", re.MULTILINE)


class Unindented(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        return SILENT_LINE.sub(r"\1", INDENTATION.sub("\n", source)) if origin.name.endswith(".html") else source
