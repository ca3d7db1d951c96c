"""Programs written against a release keep working. At a release, run: python -m tests.safety.test_interface

A line of the list is a name or a command, then its parameters or fields in order. Those in [brackets] are optional.
`name=` is given only by keyword, `--option=` takes a value, and `*` and `**` stand for any number more.
"""

import dis
import inspect
from dataclasses import is_dataclass
from pathlib import Path

import typer

from inglenook import assistant as api
from inglenook.cli.app import app
from tests.manual.python_api import MADE_BY_CALLERS, public, services, source_of

RELEASED = Path(__file__).with_name("interface.txt")


def parameters(call):
    for each in inspect.signature(call).parameters.values():
        word = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**", each.KEYWORD_ONLY: f"{each.name}="}
        if each.name != "self" and not each.name.startswith("_"):
            yield word.get(each.kind, each.name), each.default is each.empty and "*" not in word.get(each.kind, "")


def library():
    for name, thing in ({name: getattr(api, name) for name in api.__all__} | services()).items():
        bases = thing.__mro__ if inspect.isclass(thing) else ()
        yield name, {}
        if inspect.isroutine(thing) or is_dataclass(thing) or tuple in bases or name in (*MADE_BY_CALLERS, "Settings"):
            yield f"{name}()", dict(parameters(thing))
        for base in (each for each in bases if each.__module__.startswith("inglenook.")):
            for member in public(source_of(base)):
                found = getattr(thing, member.name) if member.is_function else None
                yield (f"{name}.{member.name}()", dict(parameters(found))) if found else (f"{name}.{member.name}", {})
            # griffe misses the attributes of `self.a, self.b = ...`.
            for step in dis.get_instructions(base.__init__) if inspect.isfunction(base.__init__) else ():
                if step.opname == "STORE_ATTR" and not step.argval.startswith("_"):
                    yield f"{name}.{step.argval}", {}


def commands(name, command):
    words = dict.fromkeys(command.context_settings.get("help_option_names", ()), False)
    for each in command.params:
        if each.param_type_name == "argument":
            words |= {each.name.upper(): each.required} | ({"*": False} if each.nargs == -1 else {})
        else:
            for at, flag in enumerate(each.opts + each.secondary_opts):
                words[flag if each.is_flag else f"{flag}="] = each.required and at == 0
    yield name, words
    for inner, each in getattr(command, "commands", {}).items():
        yield from commands(f"{name} {inner}", each)


def interface():
    """For each name, its parameters and whether each is required."""
    return dict([*library(), *commands("inglenook", typer.main.get_command(app))])


def faults(line, today):
    name, _, listed = line.partition(": ")
    if name not in today:
        yield f"{name} is gone"
        return
    old, new = {word.strip("[]"): word[0] != "[" for word in listed.split()}, today[name]
    for word in old:
        if word not in new and not (word.endswith("=") and word[:-1] in in_order(new)):
            yield f"{name}: {word} is gone"
        elif word in in_order(old) and in_order(old).index(word) != in_order(new).index(word):
            yield f"{name}: {word} has moved"
    for word, required in new.items():
        if required and not (old.get(word) or old.get(f"{word}=")):
            yield f"{name}: {word} has become required"


def in_order(words):
    return [word for word in words if word.isidentifier() or word == "*"]


def test_all_that_was_released_is_still_there():
    today, lines = interface(), RELEASED.read_text(encoding="utf-8").splitlines()
    broken = dict.fromkeys(fault for line in lines for fault in faults(line, today))
    assert lines
    assert not broken, "\n".join([f"Programs rely on these. Restore them, and do not edit {RELEASED.name}.", *broken])


if __name__ == "__main__":
    lines = set(RELEASED.read_text(encoding="utf-8").splitlines())
    for name, words in interface().items():
        listed = " ".join(word if required else f"[{word}]" for word, required in words.items())
        lines.add(f"{name}: {listed}" if listed else name)
    RELEASED.write_text("".join(f"{line}\n" for line in sorted(lines)), encoding="utf-8", newline="\n")
