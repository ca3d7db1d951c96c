"""What `inglenook.assistant` exports, from its signatures and docstrings."""

import inspect
from dataclasses import is_dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

import griffe

from inglenook import assistant as api
from tests.manual.markdown import code, one_line, table
from tests.manual.vault import empty_assistant

MADE_BY_CALLERS = ("Profile", "Work")


def exports():
    named = {name: getattr(api, name) for name in api.__all__}
    classes = {name: each for name, each in named.items() if inspect.isclass(each)}
    errors = {name: each for name, each in classes.items() if issubclass(each, Exception)}
    records = {name: each for name, each in classes.items() if is_dataclass(each) or issubclass(each, tuple)}
    functions = {name: each for name, each in named.items() if inspect.isroutine(each)}
    first = {"Profile": api.Profile, "Assistant": api.Assistant}
    others = {name: each for name, each in classes.items() if name not in {*first, *errors, *records, "Settings"}}
    for title, kind in {**first, **services(), **others}.items():
        yield from _class(title, source_of(kind))
    yield "## Functions"
    yield table(["Function", "Notes"], [_call(source_of(each)) for each in functions.values()])
    yield "## Records"
    yield "`Settings` has [a page of its own](settings.md#settings)."
    yield table(["Record", "Fields", "Notes"], [_record(source_of(each)) for each in records.values()])
    yield "## Errors"
    rows = [(code(name), code(each.__base__.__name__), _text(source_of(each))) for name, each in errors.items()]
    yield table(["Error", "Is a kind of", "Notes"], rows)
    yield "## Constants and types"
    rest = [name for name in named if name not in classes and name not in functions]
    yield table(["Name", "Notes"], [(code(name), _text(_defined(api, name))) for name in rest])


def settings():
    described, rows = source_of(api.Settings).members, []
    for name, field in api.Settings.model_json_schema(mode="serialization")["properties"].items():
        default = api.Settings.model_fields[name].default
        allowed = _allowed(field.get("anyOf", [field])[0])
        rows.append(
            (code(name), code(repr(default)) if default or default == 0 else "", allowed, _text(described[name]))
        )
    yield table(["Setting", "Default", "Allowed", "Meaning"], rows)


def services():
    with empty_assistant() as assistant:
        parts = {name: getattr(assistant, name) for name in dir(assistant) if not name.startswith("_")}
    kinds = {f"assistant.{name}": type(part) for name, part in parts.items()}
    return {name: kind for name, kind in kinds.items() if kind.__module__.startswith("inglenook.")}


def source_of(thing):
    return _module(inspect.getmodule(thing))[thing.__name__]


def _defined(module, name):
    """A constant does not know its module, so its imports are followed."""
    found = _module(module)[name]
    if not found.is_alias:
        return found
    origin, _, name = found.target_path.rpartition(".")
    return _defined(import_module(origin), name)


@cache
def _module(module):
    """Unlike `inspect`, griffe finds the docstrings of fields, and keeps annotations as they were written."""
    path = Path(module.__file__)
    return griffe.visit(module.__name__, path, path.read_text(encoding="utf-8"))


def _class(title, source):
    yield f"## {title}"
    if text := _text(source):
        yield text
    calls = [each for each in public(source) if each.is_function or "property" in each.labels]
    if title in MADE_BY_CALLERS:
        calls.insert(0, source["__init__"])
    yield table(["Call", "Notes"], map(_call, calls))


def _record(source):
    notes = [f"{code(each.name)}: {_text(each)}" for each in public(source) if _text(each)]
    fields = [_call(each)[0] if each.is_function else code(each.name) for each in public(source)]
    return code(source.name), ", ".join(fields), "<br>".join(filter(None, [_text(source), *notes]))


def public(source):
    return [member for name, member in source.members.items() if not name.startswith("_")]


def _call(source):
    if not source.is_function:
        return code(f"{source.name}: {source.annotation}"), _text(source)
    parts = []
    for each in source.parameters:
        if each.kind is griffe.ParameterKind.keyword_only and not any(part.startswith("*") for part in parts):
            parts.append("*")
        stars = {griffe.ParameterKind.var_positional: "*", griffe.ParameterKind.var_keyword: "**"}.get(each.kind)
        if each.name not in ("self", "cls"):
            parts.append(stars + each.name if stars else each.name + (f"={each.default}" if each.default else ""))
    name = source.parent.name if source.name == "__init__" else source.name
    returns = "" if str(source.returns) == "None" else f" -> {source.returns}"
    return code(f"{name}({', '.join(parts)}){returns}"), _text(source)


def _text(source):
    return one_line(source.docstring.value) if source.docstring else ""


def _allowed(schema):
    if "minimum" in schema:
        return f"{schema['minimum']:,} to {schema['maximum']:,}"
    if "maxLength" in schema:
        return f"{schema['maxLength']:,} characters"
    return code(*schema.get("enum", ()))
