"""A ruleset's formulas in words, such as “they are raging and the roll uses Str”. Only arithmetic keeps its signs."""

import ast
import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import groupby

from session_tui.errors import Refusal
from session_tui.rules.formula import PLACEHOLDER, NotGiven, evaluate_exactly, parse_formula
from session_tui.rules.model import Formula, Ruleset
from session_tui.text import counted, listed, signed

_SIGNS: Mapping[type, tuple[str, int]] = {
    ast.Add: ("+", 1),
    ast.Sub: ("-", 1),
    ast.Mult: ("×", 2),
    ast.Div: ("/", 2),
    ast.FloorDiv: ("/", 2),
    ast.Mod: ("modulo", 2),
    ast.Pow: ("to the power of", 3),
}
"""Each with how tightly it binds."""
_COMPARED: Mapping[type, tuple[str, str]] = {
    ast.Eq: ("is", "is not"),
    ast.NotEq: ("is not", "is"),
    ast.Lt: ("is below", "is at least"),
    ast.LtE: ("is at most", "is above"),
    ast.Gt: ("is above", "is at most"),
    ast.GtE: ("is at least", "is below"),
}
_MIRRORED: Mapping[type, type] = {ast.Lt: ast.Gt, ast.LtE: ast.GtE, ast.Gt: ast.Lt, ast.GtE: ast.LtE}
_NUMBERS = {
    "hp": "HP",
    "max hp": "maximum HP",
    "value": "its number",
    "slot": "the slot's level",
    "spent": "the amount spent",
    "rolled": "the roll",
    "damage": "the damage",
    "excess": "the damage beyond 0",
    "margin": "the margin",
    "die": "the die",
    "value.": "the count of {}",
    "level.": "{} level",
    "pool.": "what is left of {}",
    "score.": "the {} score",
    "ranks.": "their rank in {}",
    "holds.": "their count of {}",
    "armor": "the armor penalty",
    "passed": "the number passed",
    "dc.": "the DC of being {}",
    "size.": "{}",
    "skill.": "their {}",
    "damage.": "the {} damage",
}
"""By the name, or by its start where a detail follows."""
_STATES = {
    **dict.fromkeys(("effect.", "race.", "kind.", "dc."), ("are {}", "are not {}")),
    **dict.fromkeys(("trait.", "feature."), ("have {}", "lack {}")),
    **{key: (f"are {key}", f"are not {key}") for key in ("dying", "dead", "busy", "trained")},
    "holds.": ("hold {}", "hold no {}"),
    "wears.": ("wear {}", "wear no {}"),
    "immune.": ("are immune to {}", "are not immune to {}"),
    "pool.": ("have {} left", "have no {} left"),
    "ranks.": ("are trained in {}", "are untrained in {}"),
    "level.": ("have {} levels", "have no {} levels"),
    "npc": ("are an NPC", "are a hero"),
    "improvised": ("have no full sheet", "have a full sheet"),
    "armor": ("have an armor penalty", "have no armor penalty"),
    "passed": ("pass", "fail"),
    "was felled": ("were at 0 HP already", "were above 0 HP"),
    "was dying": ("were dying", "were stable"),
    "source": ("gave this", "did not give this"),
    "other race": ("are of another race", "are of the same race"),
    "self": ("are the same one", "are someone else"),
}
"""What is said of someone when it holds, and when it does not."""
_EVENTS = {
    "word.": ("it is {}", "it is not {}"),
    "action.": ("its kind is {}", "its kind is not {}"),
    "uses.": ("the roll uses {}", "the roll does not use {}"),
    "weapon.": ("it is made with {}", "it is not made with {}"),
    "damage.": ("there is {} damage", "there is no {} damage"),
    "hit": ("it hits", "it misses"),
    "melee": ("it is in melee", "it is not in melee"),
    "critical": ("it is a critical hit", "it is no critical hit"),
    "expired": ("its time is up", "it ends early"),
    "masterwork": ("it is masterwork", "it is not masterwork"),
    "stopping": ("the damage is of a type that stops it", "the damage is of no type that stops it"),
}


class FormulaWords:
    """Words for the formulas of one rule. `known` has names that stand for a number here, or for another formula."""

    def __init__(self, rules: Ruleset, known: Mapping[str, Formula] | None = None) -> None:
        self._rules, self._known = rules, known or {}

    def number(self, formula: Formula) -> str:
        if not isinstance(formula, str):
            return str(formula)
        tree = parse_formula(formula)
        if isinstance(tree, ast.Compare | ast.BoolOp):
            return f"1 if {self._clause(tree)}"
        names = {each.id for each in ast.walk(tree) if isinstance(each, ast.Name)} - self._known.keys()
        if len(names) == 1 and self._is_yes_or_no(name := names.pop()):
            no, yes = (FormulaWords(self._rules, {**self._known, name: each}).number(formula) for each in (0, 1))
            return f"{no} (or {yes} if {self._fact(name, True)})"
        return self._number(tree)

    def _is_yes_or_no(self, name: str) -> bool:
        key = self._parts(name)[1]
        return key not in _NUMBERS and (key in _STATES or key in _EVENTS)

    def amount(self, formula: Formula) -> str:
        """With its sign."""
        if not isinstance(formula, str):
            return signed(formula)
        text = self.number(formula)
        return text if text.startswith("-") else f"+{text}"

    def condition(self, formula: Formula) -> str:
        """A clause to follow “if”."""
        return self._clause(parse_formula(str(formula)), True)

    def template(self, text: str) -> str:
        """Text with a {formula} here and there. One that could be misread is set off in brackets."""

        def worded(found: re.Match[str]) -> str:
            words = self.number(found[1])
            touches = text[: found.start()][-1:].isalnum() or text[found.end() :][:1].isalnum()
            is_clear = found[0] == text or re.fullmatch(r"-?\d+" if touches else r"[^-+×/,]+|-\d+", words)
            return words if is_clear else f"({words})"

        return PLACEHOLDER.sub(worded, text)

    def _settled(self, node: ast.AST) -> str:
        """Its value, if all that it names is known."""

        def lookup(name: str) -> int:
            if not isinstance(value := self._known.get(name), int):
                raise NotGiven(name)
            return value

        with suppress(NotGiven, Refusal):
            value = evaluate_exactly(ast.unparse(node), lookup, self._rules.tables)
            return str(int(value)) if value == int(value) else str(value)
        return ""

    def _parts(self, name: str) -> tuple[str, str, str]:
        """Whose it is, if not the bearer's; its key in the tables; and its detail."""
        words, owner = name.replace("_", " ").split("."), ""
        if words[1:] and not any(f"{words[0]}." in each for each in (_NUMBERS, _STATES, _EVENTS)):
            owner = "the other side" if words[0] == "other" else f"the {words[0]}"
            words = words[1:]
        detail = " ".join(words[1:])
        return owner, words[0] + "." * bool(detail), detail.title() if detail in self._rules.abilities.names else detail

    def _name(self, name: str) -> str:
        if name in self._known:
            return self.number(self._known[name])
        owner, key, detail = self._parts(name)
        if stat := self._rules.stats.get(key.replace(" ", "-")):
            text = " ".join(word if word.isupper() else word.lower() for word in stat.name.split())
        elif key in self._rules.abilities.names:
            text = key.title()
        elif self._is_yes_or_no(name):
            return f"(1 if {self._fact(name, True)})"
        else:
            text = _NUMBERS.get(key, key.replace(".", " {}")).format(detail)
        return f"{owner}'s {re.sub('^(the|their) ', '', text)}" if owner else text

    def _number(self, node: ast.AST, binding: int = 0) -> str:
        if settled := self._settled(node):
            return settled
        match node:
            case ast.Name(id=name):
                return self._name(name)
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return f"-{self._number(operand, 3)}"
            case ast.BinOp(left=left, op=ast.Div() | ast.FloorDiv(), right=ast.Constant(value=2)):
                return f"half of {self._number(left, 3)}"
            case ast.BinOp(left=left, op=ast.Mult(), right=ast.Compare() as test):
                return f"({self._number(left)} if {self._clause(test)})"
            case ast.BinOp(left=left, op=operator, right=right):
                sign, own = _SIGNS[type(operator)]
                text = f"{self._number(left, own)} {sign} {self._number(right, own + (sign not in '+×'))}"
                return f"({text})" if own < binding else text
            case ast.Call(func=ast.Name(id=name), args=arguments):
                text = self._call(name, arguments)
                return f"({text})" if binding and ", " in text else text
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                if settled := self._settled(test):
                    return self._number(otherwise if settled == "0" else body, binding)
                text = f"{self._number(body, 1)} if {self._clause(test)}, or else {self._number(otherwise)}"
                return f"({text})" if binding else text
        return f"(1 if {self._clause(node)})"

    def _call(self, name: str, arguments: list[ast.expr]) -> str:
        told = [self._number(each) for each in sorted(arguments, key=lambda each: bool(self._settled(each)))]
        if name in ("min", "max"):
            if len(told) == 2 and any(map(self._settled, arguments)):
                return f"{told[0]}, at {'most' if name == 'min' else 'least'} {told[1]}"
            return f"the {'lower' if name == 'min' else 'higher'} of {listed(told)}"
        endings = {"ceil": "rounded up", "floor": "rounded down", "abs": "without its sign"}
        if name in endings:
            return f"{listed(told)}, {endings[name]}"
        if told == ["level"] and len(rows := sorted(self._rules.tables.get(name, {}).items())) in range(2, 5):
            return ", ".join([str(rows[0][1]), *(f"{value} from level {level}" for level, value in rows[1:])])
        return name.replace("_", " ") + ("" if told == ["level"] else f" for {listed(told)}")

    def _fact(self, name: str, holds: bool) -> str:
        owner, key, detail = self._parts(name)
        if key in _EVENTS and not owner:
            return _EVENTS[key][not holds].format(detail)
        if key in _STATES:
            return f"{owner or 'they'} {(of_one if owner else str)(_STATES[key][not holds].format(detail))}"
        if name == "other":
            return f"there is {'another' if holds else 'no other'} side"
        return f"{self._name(name)} is {'not ' * holds}0" if owner or key in _NUMBERS else _given(key, detail, holds)

    def _clause(self, node: ast.AST, holds: bool = True, is_inner: bool = False) -> str:
        match node:
            case ast.Name(id=name) if name not in self._known:
                return self._fact(name, holds)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return self._clause(operand, not holds, is_inner)
            case ast.BoolOp(op=operator, values=values):
                joiner = "and" if isinstance(operator, ast.And) == holds else "or"
                text = _joined([self._clause(each, holds, True) for each in values], joiner)
                return f"({text})" if is_inner else text
            case ast.Compare(left=left, ops=operators, comparators=others):
                pairs = zip([left, *others], map(type, operators), others, strict=False)
                return _joined([self._compared(*pair, holds) for pair in pairs], "and" if holds else "or")
        return f"{self._number(node)} is {'not ' * holds}0"

    def _compared(self, left: ast.AST, operator: type, right: ast.AST, holds: bool) -> str:
        if isinstance(left, ast.Constant):
            left, operator, right = right, _MIRRORED.get(operator, operator), left
        if (ast.unparse(left), operator, ast.unparse(right)) == ("passed", ast.GtE, "0"):
            return f"that roll was {'made' if holds else 'not made'}"
        if {ast.unparse(left), ast.unparse(right)} == {"npc", "other.npc"}:
            return f"the other is {'a friend' if (operator is ast.Eq) == holds else 'a foe'}"
        return f"{self._number(left)} {_COMPARED[operator][not holds]} {self._number(right)}"


def _given(key: str, detail: str, holds: bool) -> str:
    return f"there is {'a' if holds else 'no'} {key.replace('.', ' ')}{detail}"


def of_one(predicate: str) -> str:
    """What follows “they”, as it is said of one."""
    verb, space, rest = predicate.partition(" ")
    one = {"are": "is", "have": "has", "were": "was", "pass": "passes", "gave": "gave", "did": "did"}
    return one.get(verb, f"{verb}s") + space + rest


def with_units(text: str) -> str:
    """With “10 minutes” for each time that is written as 10m."""
    units = {"r": "round", "m": "minute", "h": "hour", "d": "day", "w": "week"}
    return re.sub(r"(?<![\w+)])(\d+)([rmhdw])\b(?!\()", lambda found: counted(int(found[1]), units[found[2]]), text)


def _joined(clauses: list[str], joiner: str) -> str:
    """Clauses that differ only in their last word say the rest once."""
    told = []
    for start, group in groupby(clauses, lambda each: each if "(" in each else each.rpartition(" ")[0]):
        alike, is_denial = list(group), start.endswith((" no", " not"))
        if alike[1:] and not (is_denial and joiner == "or"):
            alike = [f"{start} {listed((each.rpartition(' ')[2] for each in alike), 'or' if is_denial else joiner)}"]
        told += alike
    return f"{',' * any(' or ' in each for each in told[:-1])} {joiner} ".join(told)
