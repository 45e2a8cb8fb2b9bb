"""A frozen link used to keep its findings past the first thousand compressed, under `more_findings`."""

import base64
import json
import zlib
from typing import Any

from django.db import migrations


def unpack_verdicts(apps: Any, schema_editor: Any) -> None:
    links = apps.get_model("builder", "Link").objects.using(schema_editor.connection.alias)
    for number in list(links.filter(record__en__has_key="more_findings").values_list("pk", flat=True)):
        record = links.get(pk=number).record
        for page in record.values():
            packed = base64.b64decode(page.pop("more_findings"))
            page["result"]["findings"] += json.loads(zlib.decompress(packed))
        links.filter(pk=number).update(record=record)


class Migration(migrations.Migration):
    dependencies = [("builder", "0012_key_uses_and_last_forms")]

    operations = [migrations.RunPython(unpack_verdicts)]
