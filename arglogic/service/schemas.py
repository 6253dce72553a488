"""JSON schemas that every MCP client takes, and arguments as clients really send them.

Clients pass a tool's schema on to a model's provider, and each provider takes another part of JSON Schema. What they
all take is a plain tree: one type for each value, `items` for each array, and no references or `additionalProperties`.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeAlias

from pydantic import BaseModel

Schema: TypeAlias = dict[str, Any]

_KEPT = "type", "description", "enum", "required", "minimum", "maximum", "minItems", "maxItems"
_EMPTY: tuple[object, ...] = None, "", [], {}


def input_schema(request: type[BaseModel]) -> Schema:
    """Of the types that a field takes, it names the first. The server takes the others all the same."""
    schema = request.model_json_schema()
    return _plain(schema, schema.get("$defs", {}), is_input=True)


def output_schema(result: type[BaseModel]) -> Schema:
    """A client checks each result against it, so a field that may be null stays so."""
    schema = result.model_json_schema()
    return _plain(schema, schema.get("$defs", {}), is_input=False)


def _plain(schema: Schema, definitions: Mapping[str, Schema], is_input: bool) -> Schema:
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]] | schema
    plain = {name: schema[name] for name in _KEPT if name in schema}
    if "anyOf" in schema:
        choices = [_plain(choice, definitions, is_input) for choice in schema["anyOf"]]
        return choices[0] | plain if is_input else {"anyOf": choices} | plain
    if schema["type"] == "array":
        plain["items"] = _plain(schema["items"], definitions, is_input) if schema.get("items") else {}
    if "properties" in schema:
        plain["properties"] = {
            name: _plain(field, definitions, is_input) for name, field in schema["properties"].items()
        }
    return plain


def as_declared(value: Any, schema: Schema) -> Any:
    """With a list or an object that came as a JSON string decoded, and without optional fields that are empty."""
    if isinstance(value, str) and schema.get("type") in ("array", "object") and value:
        with suppress(ValueError, RecursionError):  # validation then says what the field takes
            value = json.loads(value)
    if isinstance(value, list) and "items" in schema:
        return [as_declared(item, schema["items"]) for item in value]
    if not (isinstance(value, dict) and "properties" in schema):
        return value
    fields = {name: as_declared(given, schema["properties"].get(name, {})) for name, given in value.items()}
    optional = schema["properties"].keys() - set(schema.get("required", ()))
    return {name: given for name, given in fields.items() if not (name in optional and given in _EMPTY)}
