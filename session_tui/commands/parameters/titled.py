"""The kind of parameter for whatever has a title and an id, such as a task or a contest."""

from collections.abc import Callable, Iterable
from typing import Protocol, TypeVar

from session_tui.commands.scope import Scope
from session_tui.game.model.ids import AnyId
from session_tui.grammar.asking import Pick
from session_tui.grammar.controls import Option
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor, Pen
from session_tui.grammar.kinds import Named
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.setting import Context
from session_tui.quoting import by_id

_Id = TypeVar("_Id", bound=str, covariant=True)


class HasTitle(Protocol[_Id]):
    """Anything that has an id and a title."""

    @property
    def id(self) -> _Id: ...

    @property
    def title(self) -> str: ...


class Titled(Named[Scope, AnyId]):
    """One of some things, by its title or as @id. The value is its id."""

    usage = "TITLE"

    def __init__(self, noun: str, among: Callable[[Context[Scope]], Iterable[HasTitle[AnyId]]]) -> None:
        self.noun, self.what, self._among = noun, f"the title of {'an' if noun[0] in 'aeiou' else 'a'} {noun}", among

    def lexicon(self, at: Context[Scope]) -> Lexicon[AnyId]:
        titles = tuple((each.title, each.id) for each in self._among(at))
        return at.scope.once(titles, lambda: Lexicon(titles))

    def read(self, at: Cursor[Scope]) -> Iterable[Match[AnyId]]:
        keyword = at.word.keyword
        if keyword.startswith("@") and (key := next((e.id for e in self._among(at) if e.id == keyword[1:]), None)):
            return [at.match(key)]
        return super().read(at)

    def write(self, value: AnyId, pen: Pen[Scope]) -> str:
        title = next((each.title for each in self._among(pen) if each.id == value), "")
        hit = self.lexicon(pen).whole(title)
        return pen.name(title) if hit and len(hit.found) == 1 and not pen.by_id else by_id(value).text

    def picks(self, at: Context[Scope]) -> Iterable[Pick[AnyId]]:
        return ((Option(each.id, each.title), each.id) for each in self._among(at))


OPEN_TASK = Titled("task under way", lambda at: (task for task in at.scope.known.tasks.values() if task.is_open))
