"""Asks a model for one call of a function, and reads its answer. What it writes is only ever parsed as data."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from inglenook.tools.tool import Arguments, BadCall, Function, Input, Offer

_NO_CALL = "none"
_ATTEMPTS = 2
_TAG = "<tool_call>"
_ARGUMENT = re.compile(r'(\w+)(?:=|": ?)"([^"\n]*)"')


@dataclass(frozen=True)
class Caller:
    """`write` takes a system text, then the user's and the model's turns by turns, and a grammar that it may ignore."""

    write: Callable[[str, Sequence[str], str], str]
    chat_template: str = ""


def inputs_from(offer: Offer[Input], caller: Caller) -> Sequence[Input]:
    """None if the model makes no call, or two bad ones. Raises `BadInput` for a good call that has no answer."""
    function, is_native = offer.function, _TAG in caller.chat_template
    examples = [*function.examples[:-1][:2], function.examples[-1]] if is_native else function.examples
    turns = [turn for text, values in examples for turn in (text, _call(function, values, is_native))] + [offer.text]
    refused: Arguments = {}
    for _ in range(_ATTEMPTS):
        reply = caller.write(_system(function, is_native), turns, _grammar(function, is_native))
        arguments = _arguments(function, reply)
        if not arguments or arguments == refused:
            break
        try:
            return offer.read(arguments)
        except BadCall as error:
            refused = arguments
            turns = [*turns, reply, f"{error} Try again, or answer {_NO_CALL}."]
    return []


def _system(function: Function, is_native: bool) -> str:
    otherwise = f"If it cannot answer the message, write {_NO_CALL}."
    if not is_native:
        return f"Turn each message into one call of {function.name}. {function.purpose} {otherwise}"
    signature = {
        "name": function.name,
        "description": function.purpose,
        "parameters": dict.fromkeys(function.parameters, "string"),
    }
    return f"<tools>\n{json.dumps(signature)}\n</tools>\n\nCall this function for each message. {otherwise}"


def _call(function: Function, values: Sequence[str], is_native: bool) -> str:
    if not values:
        return _NO_CALL
    arguments = dict(zip(function.parameters, values, strict=True))
    if is_native:
        return f"{_TAG}\n{json.dumps({'name': function.name, 'arguments': arguments})}\n</tool_call>"
    return function.name + "(" + ", ".join(f'{name}="{value}"' for name, value in arguments.items()) + ")"


def _grammar(function: Function, is_native: bool) -> str:
    """The closing tag is left off, since it would only be waited for. The line's end is one token with the braces."""
    frame = _call(function, ["@"] * len(function.parameters), is_native).removesuffix("</tool_call>")
    first, *others = map(json.dumps, frame.split("@"))
    rest = (f"({value}) {after}" for value, after in zip(function.parameters.values(), others, strict=True))
    return f'root ::= "{_NO_CALL}" | {first} {" ".join(rest)}'


def _arguments(function: Function, reply: str) -> Arguments:
    """Empty unless the reply is one whole call, in either format."""
    found = [(name, value.strip()) for name, value in _ARGUMENT.findall(reply) if name != "name"]
    is_whole = function.name in reply and sorted(name for name, _ in found) == sorted(function.parameters)
    return dict(found) if is_whole else {}
