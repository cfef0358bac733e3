"""The small formulas of a ruleset: arithmetic on named numbers, and nothing else."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from simpleeval import SimpleEval

from session_tui.errors import Refusal
from session_tui.rules.model import Formula

Number = int | Fraction
Lookup = Callable[[str], Number]
"""Gives the value of a name such as `margin` or `patient.level`, or raises NotGiven."""
Tables = Mapping[str, Mapping[int, int]]

MAX_LENGTH = 200
MAX_VALUE = 10**12
MAX_EXPONENT = 20
MAX_REMEMBERED = 20_000
FUNCTIONS: Mapping[str, Callable[..., Number]] = {
    "min": min,
    "max": max,
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
}
OTHER = "other"
"""How a formula names the other side of a roll."""
DATE_PARTS = ("hour", "day", "weekday", "month", "year")
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


class NotGiven(Exception):
    """A formula named something that this check does not have, so the rule that holds it is passed over."""


def _power(base: Number, exponent: Number) -> Number:
    if exponent != int(exponent) or abs(int(exponent)) > MAX_EXPONENT:
        raise OverflowError
    return Fraction(base) ** int(exponent)


def _bounded(operation: Callable[[Any, Any], Number]) -> Callable[[Number, Number], Number]:
    def apply(left: Number, right: Number) -> Number:
        result = operation(left, right)
        if max(abs(int(result)), result.denominator) > MAX_VALUE:
            raise OverflowError
        return result

    return apply


_OPERATORS: Mapping[type, Callable[..., Any]] = {
    ast.Add: _bounded(operator.add),
    ast.Sub: _bounded(operator.sub),
    ast.Mult: _bounded(operator.mul),
    ast.Div: _bounded(Fraction),
    ast.FloorDiv: _bounded(operator.floordiv),
    ast.Mod: _bounded(operator.mod),
    ast.Pow: _bounded(_power),
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_STRUCTURE = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.BoolOp, ast.And, ast.Or, ast.IfExp, ast.Name, ast.Load)


class _DottedNames(ast.NodeTransformer):
    """Makes `patient.level` one name, so that no formula ever reads an attribute of a Python object."""

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner = self.visit(node.value)
        return ast.Name(f"{owner.id}.{node.attr}", ast.Load()) if isinstance(owner, ast.Name) else node


def _is_allowed(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        return isinstance(node.value, int | float) and abs(node.value) <= MAX_VALUE
    if isinstance(node, ast.Call):
        return isinstance(node.func, ast.Name)
    return isinstance(node, _STRUCTURE) or type(node) in _OPERATORS


@lru_cache(maxsize=2048)
def parse_formula(text: str) -> ast.AST:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A formula can have at most {MAX_LENGTH} characters.")
    try:
        tree: ast.AST = _DottedNames().visit(ast.parse(text.strip(), mode="eval").body)
    except (SyntaxError, ValueError, MemoryError):
        raise Refusal(f"“{text}” is not a formula. Write one like 10 + level / 2.") from None
    if not all(map(_is_allowed, ast.walk(tree))):
        raise Refusal(f"“{text}” may hold only numbers, names, arithmetic, comparisons and {', '.join(FUNCTIONS)}.")
    return tree


def read_table(table: Mapping[int, int], key: Number) -> int:
    """The last row that the key has reached, or the first row."""
    return table[max((row for row in table if row <= key), default=min(table))]


class _Evaluator(SimpleEval):  # type: ignore[misc]
    def __init__(self, lookup: Lookup, tables: Tables) -> None:
        functions = {name: partial(read_table, table) for name, table in tables.items()}
        super().__init__(operators=_OPERATORS, functions={**functions, **FUNCTIONS})
        self.nodes[ast.Name] = lambda node: lookup(node.id)
        self.nodes[ast.Constant] = lambda node: Fraction(str(node.value)) if type(node.value) is float else node.value


def _work_out(formula: str, lookup: Lookup, tables: Tables) -> Number:
    try:
        value: Number = _Evaluator(lookup, tables).eval(formula, parse_formula(formula))
    except ZeroDivisionError:
        raise Refusal(f"The ruleset's formula “{formula}” divides by zero here.") from None
    except OverflowError:
        raise Refusal(f"The ruleset's formula “{formula}” gives too large a number here.") from None
    except TypeError:
        raise Refusal(f"The ruleset's formula “{formula}” gives a function the wrong number of values.") from None
    return value


_remembered: dict[tuple[object, ...], str | Number] = {}
"""By the tables' id, a formula and the values that it has looked up so far: the name it needs next, or its result."""
_tables_in_use: dict[object, Tables] = {}
"""Kept alive for good, so that no others get their id. Only reloading a ruleset adds one."""


def evaluate_exactly(formula: Formula, lookup: Lookup, tables: Tables) -> Number:
    """It looks up only the names that it needs, and is worked out only for values that it has not yet met."""
    if not isinstance(formula, str):
        return int(formula)
    key: tuple[object, ...] = (id(tables) if tables else 0, formula)
    while isinstance(step := _remembered.get(key), str):
        key = (*key, lookup(step))
    if step is not None:
        return step
    if len(_remembered) > MAX_REMEMBERED:
        _remembered.clear()
    key = key[:2]
    _tables_in_use[key[0]] = tables

    def noting(name: str) -> Number:
        nonlocal key
        _remembered[key], value = name, lookup(name)
        key = (*key, value)
        return value

    result = _work_out(formula, noting, tables)
    _remembered[key] = result
    return result


def evaluate(formula: Formula, lookup: Lookup, tables: Tables) -> int:
    """Fractions are kept to the end, then rounded down."""
    return math.floor(evaluate_exactly(formula, lookup, tables)) if isinstance(formula, str) else int(formula)


def fill(template: str, lookup: Lookup, tables: Tables) -> str:
    """The text with each {formula} worked out."""
    if "{" not in template:
        return template
    return PLACEHOLDER.sub(lambda found: str(evaluate(found[1], lookup, tables)), template)
