"""The commands as tables. `typer utils docs` gives the same in 1,200 lines, which is too long to look things up in."""

import typer

from inglenook.cli.app import app
from tests.manual.markdown import code, one_line, table

_SHARED = {"--json", "--yes", "--all"}


def commands():
    root = typer.main.get_command(app)
    yield "Every command takes `--help`. These options go before the command."
    yield table(["Option", "Effect"], [(code(_spelling(option)), option.help) for option in root.params])
    groups = {name: each for name, each in root.commands.items() if hasattr(each, "commands")}
    yield _table({name: each for name, each in root.commands.items() if name not in groups})
    for name, group in groups.items():
        yield f"### {name}"
        yield one_line(group.help)
        yield _table({f"{name} {inner}": command for inner, command in group.commands.items()})


def with_json():
    """The names of the commands that take --json."""
    for name, each in typer.main.get_command(app).commands.items():
        for inner, command in getattr(each, "commands", {"": each}).items():
            if any("--json" in parameter.opts for parameter in command.params):
                yield f"{name} {inner}".strip()


def _table(named):
    rows = []
    for name, command in named.items():
        explained = [each for each in command.params if each.help and not _SHARED.intersection(each.opts)]
        usage = [_usage(each) for each in command.params if _is_argument(each) or each not in explained]
        notes = [f"{code(_spelling(each))}: {each.help}" for each in explained]
        rows.append((code(" ".join([name, *usage])), "<br>".join([command.help, *notes])))
    return table(["Command", "What it does, and its options"], rows)


def _is_argument(parameter):
    return parameter.param_type_name == "argument"


def _usage(parameter):
    return _spelling(parameter) if parameter.required else f"[{_spelling(parameter)}]"


def _spelling(parameter):
    value = (parameter.metavar or parameter.name.upper()).strip("[].")
    if _is_argument(parameter):
        return value + "..." * (parameter.nargs == -1)
    names = "/".join(parameter.opts + parameter.secondary_opts)
    return names if parameter.is_flag else f"{names} {value}"
