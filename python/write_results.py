"""Writes `floorsight/results.py` from the schema of the results, which is itself generated from the Rust types."""

import json
import keyword
import re
import textwrap
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
TARGET = HERE / "floorsight/results.py"

OPENING = '''"""The keys of the command's JSON results, as frozen dataclasses.

A key that the JSON leaves out is None, False or an empty list here. `from` is `from_`.
`python/write_results.py` generates this file.
"""

from dataclasses import dataclass
from typing import Any, Literal

Position = tuple[float, float]
"""An x and a y in metres. A result has them if its plan has an origin."""
'''

# The names that differ from Rust's. In Python an answer is a result with its plan and its methods.
NAMES = {"AimedCamera": "Camera", "Report": "ReportResult"} | {
    f"{question}Answer": f"{question}Result" for question in ("Camera", "Guard", "Escape", "Sneak")
}
# The types that hold all keys of another.
BASES = {"Zone": "Share", "GuardAnswer": "CameraAnswer", "Entrance": "SneakRoute"}
PLAIN = {"number": "float", "integer": "int", "string": "str", "boolean": "bool", "null": "None"}

Schema = dict[str, Any]


def sentences(schema: Schema) -> str:
    """The description on one line, in Python's words."""
    text = re.sub(r"`(\w+)`", lambda name: f"`{NAMES.get(name[1], name[1])}`", schema.get("description", ""))
    return " ".join(text.replace("`None`", "None").split())


def wrapped(text: str, indent: int, hanging: int = 0) -> str:
    return textwrap.fill(text, 116, initial_indent=" " * indent, subsequent_indent=" " * (indent + hanging))


class Module:
    """The declarations so far. Each follows those that it names."""

    def __init__(self, definitions: dict[str, Schema]) -> None:
        self.definitions = definitions
        self.declared: dict[str, str] = {}

    def name(self, own: str) -> str:
        """The Python name of a definition, which is declared if it is new."""
        name, schema = NAMES.get(own, own), self.definitions[own]
        if name not in self.declared:
            is_class = "properties" in schema
            self.declared[name] = self.dataclass(own, name) if is_class else self.alias(name, schema)
        return name

    def hint(self, schema: Schema) -> str:
        if "$ref" in schema:
            return self.name(schema["$ref"].rsplit("/", 1)[1])
        if "anyOf" in schema:
            return " | ".join(map(self.hint, schema["anyOf"]))
        if "oneOf" in schema:
            words = [choice.get("const") for choice in schema["oneOf"]]
            return f"Literal{json.dumps(words)}" if all(words) else "str | dict[str, Any]"
        if isinstance(schema["type"], list):
            return " | ".join(self.hint(schema | {"type": kind}) for kind in schema["type"])
        if schema["type"] != "array":
            return PLAIN[schema["type"]]
        item, count = self.hint(schema["items"]), schema.get("maxItems")
        if count is None:
            return f"list[{item}]"
        return "Position" if (item, count) == ("float", 2) else f"tuple[{', '.join([item] * count)}]"

    def alias(self, name: str, schema: Schema) -> str:
        return f"{name} = {self.hint(schema)}\n" + wrapped(f'"""{sentences(schema)}', 0) + '\n"""\n'

    def dataclass(self, own: str, name: str) -> str:
        schema, base = self.definitions[own], BASES.get(own)
        inherited = self.definitions[base]["properties"] if base else {}
        keys = [
            key for key in dict.fromkeys([*schema.get("required", ()), *schema["properties"]]) if key not in inherited
        ]
        head = f"class {name}({self.name(base)}):" if base else f"class {name}:"
        lines = ["@dataclass(frozen=True)", head, wrapped(f'"""{sentences(schema)}', 4), "", "    Attributes:"]
        fields = []
        for key in keys:
            field, hint = key + "_" * keyword.iskeyword(key), self.hint(schema["properties"][key])
            has_default = hint == "bool" or hint.startswith("list[") or hint.endswith(" | None")
            fields.append(f"    {field}: {hint}{'' if has_default or key in schema['required'] else ' | None'}")
            lines.append(wrapped(f"{field}: {sentences(schema['properties'][key])}", 8, 4))
        return "\n".join([*lines, '    """', "", *fields, ""])


def module() -> str:
    """The text of the file."""
    written = Module(json.loads((HERE.parent / "docs/result.schema.json").read_text(encoding="utf-8"))["$defs"])
    written.name("Report")
    return "\n\n".join([OPENING, *written.declared.values()])


if __name__ == "__main__":
    TARGET.write_text(module(), encoding="utf-8")
