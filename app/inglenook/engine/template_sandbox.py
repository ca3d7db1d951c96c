"""Running a chat template. It comes from a downloaded file, so it gets Jinja's sandbox and a budget."""

import json
from collections.abc import Sized
from typing import Any, NoReturn

from jinja2 import TemplateError, nodes
from jinja2.ext import Extension, loopcontrols
from jinja2.parser import Parser
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

# In loop rounds and characters made. Templates see short markers in place of the turns, so real ones need far less.
_BUDGET, _BUDGET_PER_MESSAGE = 1_000_000, 20_000
_CALL_COST = 10
_LARGEST_POWER = 4096


class SandboxedTemplate:
    """Not for two threads at once. Raises whatever the template does."""

    def __init__(self, source: str) -> None:
        self._sandbox = _Sandbox()
        tree = self._sandbox.parse(source)
        for loop in tree.find_all(nodes.For):
            loop.iter = _metered(loop.iter)
        for assignment in tree.find_all(nodes.Assign):
            assignment.node = _metered(assignment.node)
        tree.set_environment(self._sandbox)
        self._template = self._sandbox.from_string(tree)

    def render(self, messages: list[dict[str, str]], **variables: object) -> str:
        self._sandbox.budget = _BUDGET + _BUDGET_PER_MESSAGE * len(messages)
        return "".join(map(self._sandbox.meter, self._template.generate(messages=messages, **variables)))


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**"})

    def __init__(self) -> None:
        super().__init__(trim_blocks=True, lstrip_blocks=True, optimized=False, extensions=[loopcontrols, _Generation])
        self.budget = _BUDGET
        self.filters.update(metered=self.meter, tojson=_to_json)
        self.globals.update(raise_exception=_refuse)

    def meter(self, value: Any) -> Any:
        self._spend(1 + (len(value) if isinstance(value, Sized) else 0))
        return value

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        self._spend(_CALL_COST)
        return super().call(context, function, *args, **kwargs)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        sizes = [len(side) if isinstance(side, Sized) else int(abs(side)) for side in (left, right)]
        if operator == "**" and sizes[1] > _LARGEST_POWER:
            _refuse("A number is too large.")
        self._spend(sizes[0] * sizes[1])
        return super().call_binop(context, operator, left, right)

    def _spend(self, cost: int) -> None:
        self.budget -= cost
        if self.budget < 0:
            _refuse("The template does too much work.")


class _Generation(Extension):
    """Some templates mark the assistant's part with a `generation` block, which matters only in training."""

    tags = {"generation"}  # noqa: RUF012

    def parse(self, parser: Parser) -> list[nodes.Node]:
        next(parser.stream)
        return parser.parse_statements(("name:endgeneration",), drop_needle=True)


def _metered(expression: nodes.Node) -> nodes.Filter:
    return nodes.Filter(expression, "metered", [], [], None, None, lineno=expression.lineno)


def _to_json(value: object, ensure_ascii: bool = False, **options: Any) -> str:
    return json.dumps(value, ensure_ascii=ensure_ascii, **options)


def _refuse(message: str) -> NoReturn:
    raise TemplateError(message)
