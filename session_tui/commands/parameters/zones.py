"""The kinds of parameter for zones: their names, `@Bridge` for all who are there, and their circumstances."""

from collections.abc import Iterable, Iterator, Sequence

from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.model.characters import Character
from session_tui.game.sheets import places
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.kinds import Named, Several
from session_tui.grammar.lexicon import MAX_NAME_WORDS, Lexicon
from session_tui.grammar.own_words import NewName
from session_tui.grammar.setting import Context, Setting
from session_tui.grammar.words import NO_WORD, Word
from session_tui.quoting import quoted
from session_tui.text import listed

MARK = "@"
NO_ZONE_WORD = "none"
MAX_REMINDER = 30


def zone_names(scope: Scope) -> Lexicon[str]:
    return scope.once(zone_names, lambda: Lexicon.of(zone.name for zone in places.zones_around(scope.known)))


def people_there(scope: Scope, name: str) -> list[Character]:
    """Those in the zone whom this seat knows of."""
    zone = places.zone_named(scope.known, name)
    return places.people_in(scope.known, zone) if zone else []


def marked_zones(scope: Scope, words: Sequence[Word], index: int) -> list[Match[str]]:
    """The zones that the words from here on name, as @Bridge does."""
    first = words[index] if index < len(words) else NO_WORD
    if not (first.raw.startswith(MARK) and first.text[1:]) or first.keyword[1:] in scope.known.characters:
        return []
    bare = first._replace(raw=first.raw[1:], text=first.text[1:], keyword=first.keyword[1:])
    found = zone_names(scope).read([bare, *words[index + 1 : index + MAX_NAME_WORDS]], 0)
    return [Match(each.value, index + each.end, each.cost, each.doubt) for each in found]


def who_is_meant(scope: Scope, words: Sequence[Word]) -> Iterator[str]:
    """For a preview: whom each @ZONE among a line's words stands for."""
    for index in range(len(words)):
        for match in marked_zones(scope, words, index)[-1:]:
            people = sorted(people_there(scope, match.value), key=lambda who: who.npc)
            yield f"In {match.value}: {listed((who.name for who in people), most=8) or 'nobody'}"


class KnownZone(Named[Scope, str]):
    """A zone of this scene, by its name."""

    usage, what, noun = "ZONE", "a zone", "zone"

    def lexicon(self, at: Context[Scope]) -> Lexicon[str]:
        return zone_names(at.scope)


class _NewZone(NewName):
    """The name of a zone that there is not yet."""

    def __init__(self, ends_the_line: bool) -> None:
        super().__init__("zone", most_words=4, fillers=("the",))
        self._ends_the_line = ends_the_line

    def goes_on(self, at: Cursor[Setting], word: Word) -> bool:
        """Where circumstances can follow, a misspelt one must not become part of the name."""
        return self._ends_the_line or not word.text[:1].islower()


class AnyZone(Kind[Scope, str]):
    """A zone of this scene, or the name of a new one. In quotes, a name is never short for another."""

    usage, what, fillers = "ZONE", "a zone", ("the",)
    is_own_words = True

    def __init__(self, ends_the_line: bool = False) -> None:
        """One that `ends_the_line` can be none, which is the empty name."""
        self._new, self._takes_none = _NewZone(ends_the_line), ends_the_line

    def read(self, at: Cursor[Scope]) -> Iterator[Match[str]]:
        if self._takes_none and at.word.keyword == NO_ZONE_WORD:
            yield at.match("")
        elif at.word.raw.startswith(MARK):
            yield from marked_zones(at.scope, at.words, at.index)
        else:
            yield from at.look_up(zone_names(at.scope), whole_only=at.word.is_quoted)
            yield from self._new.read(at)

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return zone_names(at.scope).names

    def write(self, value: str, pen: Pen[Scope]) -> str:
        return pen.name(value) if value else NO_ZONE_WORD

    def ask(self, at: Asking[Scope]) -> str | None:
        """A player picks from the zones that they know. The GM, who makes more of them, types a name or its start."""
        names = zone_names(at.scope)
        if names and not at.scope.seat.is_gm:
            own = at.scope.own and places.zone_of(at.scope.known, at.scope.own)
            others = ((Option(f"={name}", name), name) for name in names.names if not own or name != own.name)
            picked = at.choice([*others, (Option("other", "Somewhere else"), "")])
            return at.part("name", "Its name", required=True).own_words(self) if picked == "" else picked
        typed = at.but(hint=listed(names.names, "or", most=4) or "A name, such as Bridge").own_words(self, names.names)
        hit = names.find(typed) if typed else None
        return next(iter(hit.found)) if hit and len(hit.found) == 1 else typed


class _Circumstance(Named[Scope, str]):
    """A word that some check of the game takes, or in quotes any words, as a reminder."""

    usage, what, noun = "WORD", "a circumstance of this game (Tab lists them), any reminder in quotes", "circumstance"

    def lexicon(self, at: Context[Scope]) -> Lexicon[str]:
        rules = places.every_circumstance(at.rules)
        aliases = ((alias, word) for word, rule in rules.items() for alias in rule.aliases)
        return at.scope.once(_Circumstance, lambda: Lexicon(((word, word) for word in sorted(rules)), whole=aliases))

    def read(self, at: Cursor[Scope]) -> Iterable[Match[str]]:
        if not (at.word.is_quoted and (text := at.word.text.strip())):
            return super().read(at)
        if len(text) > MAX_REMINDER:
            raise Refusal(f"A zone's reminder can have at most {MAX_REMINDER} characters.")
        return [*at.look_up(self.lexicon(at), whole_only=True)] or [at.match(text)]

    def write(self, value: str, pen: Pen[Scope]) -> str:
        return pen.word(value) if value in places.every_circumstance(pen.scope.rules) else quoted(value)


def _may_follow(word: Word) -> bool:
    return word.is_plain or word.is_quoted or word.raw == ","


class ZoneWords(Several[Scope, str]):
    """Circumstances, with spaces or commas between them."""

    def __init__(self) -> None:
        from session_tui.game.combat.zones import MAX_WORDS

        super().__init__(_Circumstance(), MAX_WORDS, "WORDS")

    def separator(self, at: Cursor[Scope]) -> Match[None] | None:
        return at.match(None, int(at.word.raw in (",", "and"))) if _may_follow(at.word) else None

    def ask(self, at: Asking[Scope]) -> tuple[str, ...] | None:
        word = at.but(is_required=True).own_words(self.each, self.each.options(at))
        return (word,) if word else None
