"""What the value of a parameter can depend on, whether it is typed or asked for in a dialog."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from session_tui.rules.model import Ruleset

T = TypeVar("T")


@dataclass
class Setting:
    """What words are read against. Here that is only the rules, and commands add the campaign."""

    rules: Ruleset
    _kept: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """Keeps a result, such as a lexicon, for all the readings of a line."""
        if key not in self._kept:
            self._kept[key] = work()
        result: T = self._kept[key]
        return result


S_co = TypeVar("S_co", bound=Setting, covariant=True)


class Context(Generic[S_co]):
    """What a parameter can depend on: the setting, and the parameters before it."""

    __slots__ = ("outer", "scope", "values")

    def __init__(self, scope: S_co, values: Mapping[str, Any], outer: "Context[S_co] | None" = None) -> None:
        self.scope, self.values, self.outer = scope, values, outer

    @property
    def rules(self) -> Ruleset:
        return self.scope.rules

    def earlier(self, name: str, default: Any = None) -> Any:
        """The value of an earlier parameter, of this group or of one around it."""
        if name in self.values:
            return self.values[name]
        return self.outer.earlier(name, default) if self.outer else default
