"""The kinds of parameter that name characters. Each value is an id."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated

from session_tui import names
from session_tui.commands.parameters.zones import MARK, marked_zones, people_there, zone_names
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.roster import MAX_CHARACTERS
from session_tui.game.sheets import sheet
from session_tui.grammar.asking import Asking, Pick
from session_tui.grammar.controls import Option
from session_tui.grammar.declaring import Implied, When
from session_tui.grammar.fit import LATER, SLIGHT, START, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.kinds import Named, Several
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.setting import Context
from session_tui.grammar.vocabulary import BEFORE_A_TARGET, BETWEEN_NAMES
from session_tui.quoting import by_id

GROUPS = {"party": (False,), "npcs": (True,), "everyone": (False, True)}
"""Each word for a whole side, with the values of `npc` that it covers."""

_ID = re.compile("[0-9a-f]{12}")

Shortlist = Callable[[Context[Scope]], Iterable[Character]]
"""Gives the characters to offer, likeliest first. The others can still be named."""


def _everyone(at: Context[Scope]) -> Iterable[Character]:
    return at.scope.known.characters.values()


def heroes(at: Context[Scope]) -> Iterable[Character]:
    """The players' characters."""
    return (who for who in at.scope.known.characters.values() if not who.npc)


def is_away(scope: Scope, who: Character) -> bool:
    """Whether they take no part in what is going on."""
    return who.off_stage or who.benched or (scope.known.turn is not None and who.id not in scope.known.combatants)


def has_hit_points(scope: Scope) -> bool:
    """Whether this game counts them: always, unless it has wounds and nobody has been given any."""
    return not scope.rules.health.wounds or any(who.hp is not None for who in scope.known.characters.values())


def people_picks(people: Iterable[Character]) -> list[Pick[CharacterId]]:
    return [(Option(who.id, who.name), who.id) for who in people]


def _names_known(scope: Scope) -> Lexicon[CharacterId]:
    """Those on stage have the first claim to a part of a name."""
    people = scope.known.characters.values()
    here, elsewhere = ([(who.name, who.id) for who in people if who.off_stage == away] for away in (False, True))
    return Lexicon(here, elsewhere, later=2)


class OneCharacter(Named[Scope, CharacterId]):
    """One character: by name, as `me` from a player, or by id in what is kept."""

    usage, what, noun = "WHO", "a character", "character"
    is_subject = is_independent = True

    def __init__(self, what: str = "", usage: str = "", aimed: bool = False, offering: Shortlist = _everyone) -> None:
        """One who is `aimed` at can follow at, on, to or vs."""
        self.what, self.usage, self._offering = what or self.what, usage or self.usage, offering
        self.fillers = BEFORE_A_TARGET if aimed else ()

    def lexicon(self, at: Context[Scope]) -> Lexicon[CharacterId]:
        return at.scope.once(_names_known, lambda: _names_known(at.scope))

    def read(self, at: Cursor[Scope]) -> Iterable[Match[CharacterId]]:
        scope, keyword = at.scope, at.word.keyword
        if keyword == "me" and scope.own:
            return [at.match(scope.own.id)]
        if keyword.startswith("@") and keyword[1:] in scope.known.characters:
            return [at.match(CharacterId(keyword[1:]))]
        found = at.look_up(self.lexicon(at), whole_only=keyword in GROUPS)
        # So `fight force` overrules, even where someone is called Force.
        return [each.giving(each.value, SLIGHT) for each in found] if keyword in at.keywords else found

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return (who.name for who in self._offering(at))

    def missed(self, at: Cursor[Scope]) -> Refusal:
        word, lexicon = at.word, self.lexicon(at)
        if not lexicon:
            return Refusal("There are no characters yet. Add one with add NAME, or npc NAME +2.")
        if word.keyword in GROUPS or word.keyword.endswith("*"):
            return Refusal(f"“{word.text}” names several, and this takes one character.")
        if absent := next((name for name in at.scope.elsewhere if names.is_prefix(word.text, name)), None):
            return Refusal(f"{absent} is in another scene.")
        if marked_zones(at.scope, at.words, at.index):
            return Refusal(f"“{word.text}” names everyone in a zone, and this takes one character.")
        if word.raw.startswith(MARK) and not _ID.fullmatch(word.text[1:]):
            return Refusal(
                f"There is no zone “{word.text[1:]}”.{names.suggestion(word.text[1:], zone_names(at.scope).names)}"
            )
        if word.keyword.startswith("@"):
            return Refusal("Someone whom this names is no longer in the game, or is out of sight.")
        if word.keyword.endswith("s") and (kind := lexicon.find(word.text[:-1])) and len(kind.found) > 1:
            line, kind_of = at.reading.line, f"{word.text[:-1]}*"
            mended = line[: word.start] + kind_of + line[word.end :]
            return Refusal(f"There is no character “{word.text}”. For all of that kind, write {kind_of}.", (), [mended])
        if word.keyword.lstrip("+-")[:1].isdecimal():
            return Refusal(f"Give {self.what} before “{word.text}”.")
        return super().missed(at)

    def write(self, value: CharacterId, pen: Pen[Scope]) -> str:
        who = pen.scope.known.characters.get(value)
        # Quotes cannot tell a character from a task of the same name, where a command takes either.
        titles = (task.title for task in pen.scope.known.tasks.values() if task.is_open) if pen.careful else ()
        has_namesake = who and names.fold(who.name) in map(names.fold, titles)
        return by_id(value).text if pen.by_id or has_namesake or who is None else pen.name(who.name)

    def picks(self, at: Context[Scope]) -> Iterable[Pick[CharacterId]]:
        return people_picks(sorted(self._offering(at), key=lambda who: is_away(at.scope, who)))


class OneOrAKind(Kind[Scope, tuple[CharacterId, ...]]):
    """One part of a list of characters: a name, a side such as party, all who begin alike as in gob*, or @Bridge."""

    is_independent = True

    def __init__(
        self, one: OneCharacter, with_benched: bool = False, in_any_scene: bool = False, with_dead: bool = False
    ) -> None:
        """A side is those on stage, without its dead heroes. With `in_any_scene`, it has all of a split party."""
        self._one, self._with_benched, self.usage, self.what = one, with_benched, one.usage, one.what
        self._in_any_scene, self._with_dead = in_any_scene, with_dead

    def read(self, at: Cursor[Scope]) -> Iterator[Match[tuple[CharacterId, ...]]]:
        if at.word.keyword in GROUPS:
            yield at.match(tuple(who.id for who in self._side(at)))
            # A name of several words can begin with such a word.
            yield from (each.giving((each.value,)) for each in self._one.read(at) if each.end > at.index + 1)
            return
        yield from (match.giving((match.value,)) for match in self._one.read(at))
        for zone in marked_zones(at.scope, at.words, at.index) if at.word.is_plain else ():
            yield zone.giving(self._in_zone(at.scope, zone.value))
        for count, word in enumerate(at.rest()[:3], 1):
            if not word.is_plain or word.sign or (count > 1 and word.raw == "*"):
                return
            if word.raw.endswith("*"):
                stem = " ".join(each.text for each in at.rest()[:count])[:-1]
                people, cost = _beginning_so(at.scope, stem)
                at.reading.spend(len(at.scope.known.characters) // 20)
                yield from [at.match(tuple(who.id for who in people), count, cost)] if people else ()

    def _in_zone(self, scope: Scope, name: str) -> tuple[CharacterId, ...]:
        return tuple(who.id for who in people_there(scope, name))

    def _side(self, at: Cursor[Scope]) -> list[Character]:
        side = (who for who in _everyone(at) if who.npc in GROUPS[at.word.keyword])
        here = (who for who in side if not who.off_stage or (self._in_any_scene and not who.npc))
        at.reading.spend(len(at.scope.known.characters) // 50)
        people = [who for who in here if self._with_benched or not who.benched]
        return [who for who in people if self._with_dead or who.npc or not sheet.is_dead(at.rules, who)] or people

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return (*self._one.options(at), *GROUPS, *(MARK + name for name in zone_names(at.scope).names))

    def missed(self, at: Cursor[Scope]) -> Refusal:
        return Refusal(f"“{at.word.text}” names nobody.") if at.word.raw.endswith("*") else self._one.missed(at)


def _beginning_so(scope: Scope, stem: str) -> tuple[list[Character], int]:
    everyone = scope.known.characters.values()
    found = [who for who in everyone if not stem or names.is_prefix(stem, who.name)]
    cost = START if found else LATER
    found = found or [who for who in everyone if any(names.is_prefix(stem, tail) for tail in names.tails(who.name))]
    return [who for who in found if not who.off_stage] or found, cost


class _ListOfNames(Several[Scope, tuple[CharacterId, ...]]):
    """Names with commas between them, or a word such as “and”."""

    def __init__(self, each: OneOrAKind, joining: tuple[str, ...]) -> None:
        super().__init__(each, MAX_CHARACTERS)
        self._joining = joining

    def separator(self, at: Cursor[Scope]) -> Match[None] | None:
        if at.word.raw == ",":
            return at.match(None, 2 if at.peek().raw in self._joining and at.peek(2).is_plain else 1)
        return at.match(None, cost=SLIGHT) if at.word.raw in self._joining else None


class SomeCharacters(Kind[Scope, tuple[CharacterId, ...]]):
    """Characters such as oda,wolf1 or party or gob*: in the order given, and within a group as they were added."""

    is_subject = is_independent = True

    def __init__(
        self,
        one: OneCharacter | None = None,
        with_benched: bool = False,
        with_dead: bool = False,
        part: OneOrAKind | None = None,
        joining: tuple[str, ...] = BETWEEN_NAMES,
    ) -> None:
        self._one = one = one or OneCharacter()
        self._list = _ListOfNames(part or OneOrAKind(one, with_benched, with_dead=with_dead), joining)
        self.usage, self.what, self.fillers = one.usage, one.what, one.fillers

    def read(self, at: Cursor[Scope]) -> Iterator[Match[tuple[CharacterId, ...]]]:
        for match in self._list.read(at):
            if people := tuple(dict.fromkeys(who for part in match.value for who in part)):
                yield match.giving(people)
            else:
                at.fail(Refusal(f"“{at.word.text}” names nobody."))

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return self._list.options(at)

    def missed(self, at: Cursor[Scope]) -> Refusal:
        refusal = self._list.missed(at)
        if at.word.keyword.lstrip("+-")[:1].isdecimal() and at.scope.seat.is_gm and at.scope.known.characters:
            return Refusal(f"{refusal} For all the player characters, write party.")
        return refusal

    def write(self, value: tuple[CharacterId, ...], pen: Pen[Scope]) -> str:
        return ",".join(self._one.write(who, pen) for who in value)

    def ask(self, at: Asking[Scope]) -> tuple[CharacterId, ...] | None:
        return at.several(self._one.picks(at)) or None


def first_named(at: Context[Scope], parameter: str = "who") -> Character | None:
    """The character that an earlier parameter names, or the first of several."""
    named = at.earlier(parameter)
    return at.scope.known.characters.get(named[0] if isinstance(named, tuple) and named else named)


PLAYER = OneCharacter("a player's character", offering=heroes)
Someone = Annotated[CharacterId, OneCharacter()]
Characters = Annotated[tuple[CharacterId, ...], SomeCharacters()]
DeadOrAlive = Annotated[tuple[CharacterId, ...], SomeCharacters(with_dead=True)]
"""For what is done with a body or a sheet too, where party has its dead."""
FromAnyScene = Annotated[tuple[CharacterId, ...], SomeCharacters(part=OneOrAKind(OneCharacter(), in_any_scene=True))]

OR_OWN = Implied(lambda at: at.scope.seat.character or None)
"""For one character: a player can leave out their own."""
OR_ONLY_OWN = Implied(lambda at: (at.scope.seat.character,) if at.scope.seat.character else None)
"""The same, for a parameter that takes several."""
OR_ACTOR = Implied(lambda at: at.scope.actor and at.scope.actor.id)
"""For one character: left out, it is a player's own, or else whoever has the turn."""
OR_ONLY_ACTOR = Implied(lambda at: at.scope.actor and (at.scope.actor.id,))


def for_the_gm(word: str) -> When:
    """For a parameter that players cannot use. A command that is made as data must be judged by `run` as well."""
    return When(lambda at: at.scope.seat.is_gm, f"Only the GM can use {word}.")
