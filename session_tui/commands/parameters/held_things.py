"""The parameters for so many of something that is held already, as give, use and sell take."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from session_tui import names
from session_tui.commands.parameters.things import Masterwork, SoMany, WhichStack, has_several_stacks, held_by
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.goods import choosing, ledger
from session_tui.game.model.characters import Character
from session_tui.game.model.goods import Item
from session_tui.game.model.ids import CharacterId
from session_tui.grammar.asking import Pick
from session_tui.grammar.controls import Option
from session_tui.grammar.declaring import ANYWHERE, EARLY, UNLISTED, Label
from session_tui.grammar.fit import SLIGHT, Match
from session_tui.grammar.kind import Cursor
from session_tui.grammar.kinds import Flag, Named
from session_tui.grammar.lexicon import MAX_SHORTENED_WORDS, Lexicon
from session_tui.grammar.setting import Context
from session_tui.grammar.vocabulary import ARTICLES
from session_tui.grammar.words import Word, text_of
from session_tui.names import singulars


def _is_meant_for_a_thing(at: Cursor[Scope]) -> bool:
    """Whether the word is no count, and no slip for a character, either of which could stand here too."""
    if not at.word.text.isalpha() or at.word.raw in (*ARTICLES, "x", "to"):
        return False
    people = (who.name for who in at.scope.known.characters.values() if names.is_prefix(at.word.text[0], who.name))
    return not names.nearest(at.word.text, people)


class HeldName(Named[Scope, str]):
    """The name of something that the parameter `who` holds, or its plural."""

    usage, what, noun = "ITEM", "the item", "item"

    def lexicon(self, at: Context[Scope]) -> Lexicon[str]:
        return at.scope.once(
            (HeldName, at.earlier("who")),
            lambda: Lexicon.of({names.fold(item.name): item.name for item in held_by(at)}.values()),
        )

    def read(self, at: Cursor[Scope]) -> list[Match[str]]:
        is_keyword = at.word.keyword in at.keywords
        found = at.look_up(self.lexicon(at), whole_only=is_keyword)
        found += [each for each in self._plurals(at) if all(each.end != other.end for other in found)]
        if not (found or is_keyword) and _is_meant_for_a_thing(at):
            raise self.missed(at)
        return found

    def _plurals(self, at: Cursor[Scope]) -> Iterator[Match[str]]:
        lexicon = self.lexicon(at)
        for count, word in enumerate(at.rest()[:MAX_SHORTENED_WORDS], 1):
            if not word.is_plain:
                return
            ones = (lexicon.read([Word(one, one)], 0) for one in singulars(text_of(at.rest()[:count]))[1:])
            for match in next(filter(None, ones), []):
                yield Match(match.value, at.index + count, match.cost + SLIGHT, match.doubt)

    def missed(self, at: Cursor[Scope]) -> Refusal:
        named = at.earlier("who")
        holder = ledger.holders(at.scope.known)[CharacterId(named) if isinstance(named, str) else named[0]]
        if not holder.items:
            return Refusal(f"{holder.name} has no items.")
        if not at.word.is_plain:
            return super().missed(at)
        hint = names.suggestion(at.word.text, self.lexicon(at).names)
        return Refusal(f"{holder.name} has no “{at.word.text}”.{hint}")

    def picks(self, at: Context[Scope]) -> Iterable[Pick[str]]:
        counts = Counter[str]()
        for item in held_by(at):
            counts[item.name] += item.count
        return ((Option(name, name, f"×{count}"), name) for name, count in counts.items())


class HeldThings(SoMany, frozen=True, kw_only=True):
    """So many of something that is held, or all of it. Of several stacks of one name, it means the plainest."""

    name: Annotated[str, HeldName(), Label("Item")]
    all: Annotated[bool, Flag(), ANYWHERE, EARLY, Label("All of them", up_front=True)] = False
    number: Annotated[WhichStack, Label("Which stack", when=has_several_stacks, up_front=True)] = None
    masterwork: Annotated[Masterwork, UNLISTED] = False
    damaged: Annotated[bool, Flag(), ANYWHERE, EARLY, UNLISTED] = False

    def settled(self, scope: Scope) -> Self:
        if self.all and (self.count or self.leading):
            raise Refusal("Give a count or all, not both.")
        return super().settled(scope)

    def lots(self, who: Character) -> list[Item]:
        """So many from each of that holder's stacks."""
        stacks = choosing.held_stacks(who, self.name, self.masterwork, self.damaged)
        return choosing.lots_from(who, stacks, None if self.all else self.count or 1, self.number)
