"""openapi.yaml against the operation table, field by field. --help prints that table."""

import re

import pytest

from harness import description
from harness.server import run

OPERATIONS = re.findall(r"^  (\S+) ", run("--help")[1].split("  batch ")[0], re.M)
JSON_TYPES = {"[true|false]": {"boolean"}, "N": {"integer"}, "TEXT": {"integer", "string"},
              "BOARD": {"array", "string"}, "MOVES": {"array", "string"}, "JSON": {"object"}}


def declared_fields(name):
    """Each field's placeholder and default. The fields are the first group of flags."""
    group = next(part for part in run(name, "--help")[1].split("\n\n") if part.startswith("  --"))
    lines = re.findall(r"^  --(\S+) (\S+) .*?(?:\(default (\S+)\))?$", group, re.M)
    return {flag.replace("-", "_"): (placeholder, default) for flag, placeholder, default in lines}


def described_request(name):
    body = description.resolve(description.DOCUMENT["paths"]["/" + name]["post"]["requestBody"])
    return body["content"]["application/json"]


def described_field(name, field):
    schema = description.properties_of(described_request(name)["schema"])[field]
    return {**description.resolve(schema), **schema}


FIELDS = [(name, field) for name in OPERATIONS for field in declared_fields(name)]


def test_every_operation_is_a_described_route():
    routes = {path for path, route in description.DOCUMENT["paths"].items() if "post" in route}
    assert routes == {"/" + name for name in [*OPERATIONS, "batch"]}


@pytest.mark.parametrize("name", OPERATIONS)
def test_the_body_and_the_query_have_the_declared_fields(name):
    request = described_request(name)
    assert set(declared_fields(name)) == set(description.properties_of(request["schema"]))
    description.check(request["schema"], request["example"])
    route = description.DOCUMENT["paths"]["/" + name]
    query = route["parameters"] + route["get"].get("parameters", [])
    assert set(declared_fields(name)) == {description.resolve(each)["name"] for each in query}


@pytest.mark.parametrize("name, field", FIELDS)
def test_a_field_has_its_declared_type_and_default(name, field):
    placeholder, default = declared_fields(name)[field]
    schema = described_field(name, field)
    if "enum" in schema:
        assert schema["enum"] == placeholder.split("|")
    else:
        types = schema["type"]
        assert set(types if isinstance(types, list) else [types]) == JSON_TYPES[placeholder]
    if placeholder == "[true|false]":
        assert schema["x-default"] is (default == "true")
    elif placeholder == "N" or "enum" in schema:
        assert str(schema.get("x-default", "")) == default


@pytest.mark.parametrize("name, field", [
    (name, field) for name, field in FIELDS
    if described_field(name, field).get("type") == "integer"])
def test_a_number_has_its_described_bounds(server, name, field):
    def is_out_of_bounds(value):
        # The unknown field ends the request before it runs, but after the first field is checked.
        return server.post("/" + name, **{field: value, "unknown": 1})["field"] == field

    schema = described_field(name, field)
    assert is_out_of_bounds(schema["minimum"] - 1) and not is_out_of_bounds(schema["minimum"])
    most = schema.get("maximum", 2**52)
    assert not is_out_of_bounds(most) and is_out_of_bounds(most + 1) == ("maximum" in schema)
