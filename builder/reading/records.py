"""A frozen link's verdict as it is stored. Findings that no page shows are compressed: a list may have 60,000."""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any

from rules.findings import Result
from rules.sheet import MOST_REMARKS


def recorded(result: Result) -> dict[str, Any]:
    """The fields that hold it, in a language's part of the record."""
    verdict = result.as_json()
    findings = verdict["findings"]
    if len(findings) <= MOST_REMARKS:
        return {"result": verdict}
    rest = zlib.compress(json.dumps(findings[MOST_REMARKS:]).encode())
    return {"result": verdict | {"findings": findings[:MOST_REMARKS]}, "more_findings": base64.b64encode(rest).decode()}


def verdict_in(record: Mapping[str, Any]) -> dict[str, Any]:
    """Whole, as `Result.as_json` gave it."""
    verdict: dict[str, Any] = record["result"]
    if rest := record.get("more_findings"):
        return verdict | {"findings": verdict["findings"] + json.loads(zlib.decompress(base64.b64decode(rest)))}
    return verdict
