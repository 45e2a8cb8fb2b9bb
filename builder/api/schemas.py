"""The API's shapes, for its OpenAPI page. Lists are read by `rules.games`, whose messages name the field."""

from typing import Any, Literal

from ninja import Field, Schema

from rules.document import FORMAT
from rules.games import GAMES


class Problem(Schema):
    error: str = Field(description="Names the field or the cause.")


class Finding(Schema):
    code: str
    severity: Literal["error", "warning", "waived"]
    message: str = Field(description="In the language of Accept-Language.")
    member: str | None = Field(description="The id of the member or tile at fault.")


class Result(Schema):
    legal: bool
    cost: int
    upkeep: int | None = Field(None, description="Warbands only.")
    orders: dict[str, int] | None = Field(None, description="Armies only: numbered, special and bluff.")
    findings: list[Finding]


class Fix(Schema):
    code: str
    member: str | None
    label: str
    list: dict[str, Any] = Field(description="The list with this fix applied.")


class Fixes(Schema):
    fixes: list[Fix]


class Completed(Schema):
    list: dict[str, Any]


class Understood(Schema):
    notes: list[str] = Field(description="What was assumed or not understood, each with its line.")
    list: dict[str, Any]


class Saved(Schema):
    id: str = Field(description="The share link's secret. It gives no right to edit.")
    revision: int
    edit_token: str
    share_url: str
    edit_url: str
    pdf_url: str


class Stored(Schema):
    revision: int
    list: dict[str, Any]
    result: Result


class Replaced(Schema):
    revision: int


def inlined(node: Any, definitions: dict[str, Any]) -> Any:
    """A schema with its references written out, since they would not resolve inside the OpenAPI document."""
    if isinstance(node, list):
        return [inlined(child, definitions) for child in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return inlined(definitions[node["$ref"].rpartition("/")[2]], definitions)
    return {key: inlined(child, definitions) for key, child in node.items() if key != "$defs"}


def list_schemas() -> list[dict[str, Any]]:
    schemas = []
    for game in GAMES.values():
        schema = game.document.model_json_schema()
        schema["properties"] |= {"format": {"const": FORMAT}, "game": {"const": game.id}}
        schemas.append(inlined(schema, schema.get("$defs", {})))
    return schemas


def list_body() -> dict[str, Any]:
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/List"}}}
    return {"requestBody": {"required": True, "content": content}}


def file_body() -> dict[str, Any]:
    content = {
        "text/plain": {"schema": {"type": "string"}},
        "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
    }
    return {"requestBody": {"required": True, "content": content}}


def json_schema() -> dict[str, Any]:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Muster list",
        "oneOf": list_schemas(),
    }
