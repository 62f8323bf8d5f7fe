"""Writes taquin/_operations.py from openapi.yaml: a function for each route, and its reply's class.

A test holds openapi.yaml to the operation table, so these types follow from the one definition of
each field.

    generate.py DESCRIPTION PACKAGE_FOLDER
"""

import keyword
import re
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

Schema = dict[str, Any]

PLAIN_TYPES = {"integer": "int", "number": "float", "string": "str", "boolean": "bool",
               "null": "None"}
# The schemas that have a name in _replies.py.
NAMED_TYPES = {"Spelling": "Spelling", "Moves": "Moves", "Label": "Label", "Rows": "Board"}
# The field that a function takes first, and without its name.
FIRST_FIELDS = ("board", "target")
DOC_COLUMNS = 92

HEADER = '''"""Written by generate.py from openapi.yaml."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NoReturn

from ._replies import Board, Label, Moves, Reply, Spelling, ask
'''


@dataclass
class Member:
    """A property of an object, over all the variants of that object."""
    schema: Schema
    is_required: bool


def class_name(name: str) -> str:
    return "".join(word.title() for word in re.split("[-_]", name))


def attribute_name(name: str) -> str:
    return name + "_" * keyword.iskeyword(name)


def docstring(paragraphs: list[str]) -> str:
    filled = (textwrap.fill(text, DOC_COLUMNS, subsequent_indent="    ") for text in paragraphs)
    text = "\n\n".join(filled).replace("\\", "\\\\").replace('"""', r'\"\"\"')
    return textwrap.indent(f'"""{text}\n"""', "    ")


def describe(name: str, schema: Schema) -> str:
    default = f" The default is {schema['x-default']!r}." if "x-default" in schema else ""
    return f"{attribute_name(name)}: {schema['description']}{default}"


class Generator:
    def __init__(self, description: Schema) -> None:
        self.description = description
        # The source of each alias, class and function, by its name.
        self.definitions: dict[str, str] = {}

    def resolve(self, schema: Schema) -> Schema:
        if "$ref" not in schema:
            return schema
        target = self.description
        for key in schema["$ref"].split("/")[1:]:
            target = target[key]
        return self.resolve(target)

    def members(self, schema: Schema) -> dict[str, Member]:
        """A member is required only if each variant of a `oneOf` requires it."""
        schema = self.resolve(schema)
        found = {name: Member(member, name in schema.get("required", []))
                 for name, member in schema.get("properties", {}).items()}
        for part in schema.get("allOf", []):
            found |= self.members(part)
        variants = [self.members(variant) for variant in schema.get("oneOf", [])]
        for name in dict.fromkeys(name for variant in variants for name in variant):
            found[name] = self.merge([variant.get(name) for variant in variants])
        return found

    @staticmethod
    def merge(variants: list[Member | None]) -> Member:
        schemas = [member.schema for member in variants if member]
        merged = dict(schemas[0])
        choices = dict.fromkeys(choice for schema in schemas for choice in schema.get("enum", []))
        if len(choices) > len(merged.get("enum", [])):
            merged["enum"] = list(choices)
            merged["description"] = " ".join(
                f"{' or '.join(map(repr, schema['enum']))}: {schema['description']}"
                for schema in schemas)
        return Member(merged, all(member and member.is_required for member in variants))

    def define(self, name: str, source: str) -> str:
        if self.definitions.setdefault(name, source) != source:
            raise ValueError(f"two different definitions would have the name {name}")
        return name

    def type_of(self, name: str, schema: Schema) -> tuple[str, str | None]:
        """The annotation of a value, and the function that makes it from JSON, if it needs one."""
        named = NAMED_TYPES.get(schema.get("$ref", "").rpartition("/")[2])
        if named:
            return named, named if named == "Board" else None
        schema = self.resolve(schema)
        if "enum" in schema:
            return f"Literal[{', '.join(map(repr, schema['enum']))}]", None
        if schema["type"] == "array":
            item, convert = self.type_of(name + "_item", schema["items"])
            return f"list[{item}]", convert and f"lambda items: list(map({convert}, items))"
        if "additionalProperties" in schema:
            return f"Mapping[str, {self.type_of(name, schema['additionalProperties'])[0]}]", None
        if schema["type"] == "object":
            made = self.define_class(class_name(name), schema)
            return made, made + "._of"
        kinds = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
        return " | ".join(PLAIN_TYPES[kind] for kind in kinds), None

    def define_class(self, name: str, schema: Schema) -> str:
        members = self.members(schema)
        lines = ["@dataclass(repr=False, kw_only=True)", f"class {name}(Reply):",
                 docstring([describe(key, member.schema) for key, member in members.items()]), ""]
        converters = []
        for key, member in members.items():
            annotation, convert = self.type_of(key, member.schema)
            absent = "" if member.is_required else " | None = None"
            lines.append(f"    {attribute_name(key)}: {annotation}{absent}")
            if convert:
                converters.append(f"{key!r}: {convert}")
        renamed = {key: attribute_name(key) for key in members if keyword.iskeyword(key)}
        lines += [f"    _converters = {{{', '.join(converters)}}}"] * bool(converters)
        lines += [f"    _renamed = {renamed!r}"] * bool(renamed)
        return self.define(name, "\n".join(lines))

    def parameters(self, fields: dict[str, Member]) -> Iterator[str]:
        def parameter(name: str) -> str:
            annotation = self.type_of(name, fields[name].schema)[0]
            if "enum" in fields[name].schema:
                annotation = self.define(class_name(name), f"{class_name(name)} = {annotation}")
            absent = "" if fields[name].is_required else " | None = None"
            return f"{name}: {annotation}{absent}"

        yield from (parameter(name) for name in fields if name in FIRST_FIELDS)
        yield "*"
        yield from (parameter(name) for name in fields if name not in FIRST_FIELDS)
        # A type checker refuses an unknown field. At run time, the C code names the nearest one.
        yield "**unknown: NoReturn"

    def define_function(self, route: str, post: Schema) -> None:
        request = self.resolve(post["requestBody"])["content"]["application/json"]["schema"]
        fields = self.members(request)
        reply_name = post["responses"]["200"]["$ref"].rpartition("/")[2]
        reply = self.define_class(reply_name, self.description["components"]["schemas"][reply_name])
        name = route.replace("-", "_")
        given = ", ".join(f"{field!r}: {field}" for field in fields)
        self.define(name, "\n".join([
            f"def {name}(", *(f"    {each}," for each in self.parameters(fields)), f") -> {reply}:",
            docstring([post["summary"] + ".",
                       *(describe(key, field.schema) for key, field in fields.items())]),
            f"    return ask({route!r}, {reply}, {{{given}, **unknown}})"]))

    def module(self) -> str:
        for path, item in self.description["paths"].items():
            if "post" in item and path != "/batch":
                self.define_function(path[1:], item["post"])
        return "\n\n\n".join([HEADER + f"\n__all__ = {list(self.definitions)!r}",
                              *self.definitions.values()]) + "\n"


def write_operations(description: Path, package: Path) -> None:
    source = Generator(yaml.safe_load(description.read_text("utf-8"))).module()
    (package / "_operations.py").write_text(source, "utf-8")


if __name__ == "__main__":
    write_operations(Path(sys.argv[1]), Path(sys.argv[2]))
