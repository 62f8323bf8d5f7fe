"""Checking requests and replies against openapi.yaml."""

from pathlib import Path

import jsonschema
import yaml

DOCUMENT = yaml.safe_load((Path(__file__).resolve().parents[2] / "openapi.yaml").read_text())


def resolve(item):
    while "$ref" in item:
        names, item = item["$ref"].split("/")[1:], DOCUMENT
        for name in names:
            item = item[name]
    return item


def properties_of(schema):
    schema = resolve(schema)
    found = dict(schema.get("properties", {}))
    for base in schema.get("allOf", []):
        found |= properties_of(base)
    return found


def check(schema, value):
    """Stricter than the schema: a field that is not described fails too."""
    schema = {key: item for key, item in resolve(schema).items() if key != "unevaluatedProperties"}
    jsonschema.Draft202012Validator(
        {**schema, "components": DOCUMENT["components"]}).validate(value)
    assert set(value) <= set(properties_of(schema))


def check_reply(method, path, reply):
    responses = DOCUMENT["paths"][path][method]["responses"]
    response = resolve(responses.get(str(reply.status)) or responses["default"])
    check(response["content"][reply.headers["Content-Type"]]["schema"], reply.json)
