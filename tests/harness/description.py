"""Checking requests and replies against openapi.yaml."""

import json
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


def validator_of(schema):
    return jsonschema.Draft202012Validator({**schema, "components": DOCUMENT["components"]})


def properties_of(schema, value=None):
    """Of a choice of schemas, only those that the value fits count."""
    schema = resolve(schema)
    found = dict(schema.get("properties", {}))
    choices = schema.get("oneOf", []) + schema.get("anyOf", [])
    for base in schema.get("allOf", []) + [c for c in choices if validator_of(c).is_valid(value)]:
        found |= properties_of(base, value)
    return found


def check(schema, value):
    """Stricter than the schema: a field that is not described fails too."""
    validator_of(schema).validate(value)
    assert set(value) <= set(properties_of(schema, value))


def check_reply(method, path, reply):
    responses = DOCUMENT["paths"][path][method]["responses"]
    response = resolve(responses.get(str(reply.status)) or responses[f"{reply.status // 100}XX"])
    schema = resolve(response["content"][reply.headers["Content-Type"]]["schema"])
    if schema.get("type") == "array":
        for line in reply.body.splitlines():
            check(schema["items"], json.loads(line))
    else:
        check(schema, reply.json)
