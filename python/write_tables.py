"""Writes `floorsight/_tables.py` from the plan file's schema, which is itself generated from the Rust types."""

import json
import textwrap
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
TARGET = HERE / "floorsight/_tables.py"

OPENING = '''"""The tables of the plan file as types. `python/write_tables.py` generates this file."""

import os
from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict
'''

# A table's class is named after its key, except for these.
CLASSES = {"wall": "Solid", "obstacle": "Solid", "legend": "Symbol"}
PATHS = {"file", "logo"}
PLAIN = {"number": "float", "integer": "int", "string": "str", "boolean": "bool"}

Schema = dict[str, Any]


def hint(key: str, schema: Schema, classes: dict[str, str]) -> str:
    """The type of `key`. Each table within it is added to `classes`."""
    if "enum" in schema:
        return f"Literal[{', '.join(json.dumps(choice) for choice in schema['enum'])}]"
    kinds = schema.get("type")
    if choices := schema.get("anyOf") or (isinstance(kinds, list) and [schema | {"type": kind} for kind in kinds]):
        return " | ".join(hint(key, choice, classes) for choice in choices if choice.get("type") != "null")
    if "properties" in schema:
        name = CLASSES.get(key, key.capitalize())
        classes[name] = table(name, schema, classes)
        return name
    if kinds == "array":
        return f"Sequence[{hint(key, schema.get('items', {'type': 'number'}), classes)}]"
    if kinds == "object":
        return f"Mapping[str, {hint(key, schema['additionalProperties'], classes)}]"
    return "str | os.PathLike[str]" if key in PATHS else PLAIN[schema["type"]]


def docstring(schema: Schema) -> str:
    """The first paragraph of the description."""
    text = " ".join(schema["description"].split("\n\n")[0].split()).replace("\\", "\\\\")
    lines = textwrap.wrap('"""' + text, 112)
    return textwrap.indent("\n".join(lines) + ('"""\n' if len(lines) == 1 else '\n"""\n'), "    ")


def table(name: str, schema: Schema, classes: dict[str, str], ending: str = "") -> str:
    """The class of a table. Python 3.10 needs a base class for the keys that are required."""

    def fields(are_required: bool) -> str:
        return "".join(
            f"    {key}: {hint(key, value, classes)}{ending}\n{docstring(value)}"
            for key, value in schema["properties"].items()
            if (key in schema.get("required", ())) == are_required
        )

    required = fields(True)
    base = f"class _{name}(TypedDict):\n{required}\n\n" if required else ""
    parent = f"_{name}" if required else "TypedDict"
    return f"{base}class {name}({parent}, total=False):\n{docstring(schema)}\n{fields(False)}"


def module() -> str:
    """The text of the file."""
    schema = json.loads((HERE.parent / "docs/plan.schema.json").read_text(encoding="utf-8"))
    del schema["properties"]["version"]
    schema["description"] = (
        "The keys of the plan file. One with a `map` of symbols is a grid, and any other a building."
    )
    classes: dict[str, str] = {}
    classes["PlanKeys"] = table("PlanKeys", schema, classes, " | None")
    names = "".join(f'    "{name}",\n' for name in sorted(classes))
    return "\n\n".join([f"{OPENING}\n__all__ = [\n{names}]\n", *classes.values()])


if __name__ == "__main__":
    TARGET.write_text(module(), encoding="utf-8")
