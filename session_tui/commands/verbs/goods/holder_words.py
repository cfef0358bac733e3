"""Reading who holds things: a character, a group or the stash."""

from session_tui.commands.call import Call
from session_tui.commands.parsing.words import Word
from session_tui.game.characters.model import Character
from session_tui.game.goods import ledger
from session_tui.game.goods.model import STASH


def is_holder(call: Call, word: Word | None) -> bool:
    return word is not None and (word.keyword == STASH or call.is_someone(word))


def is_own_name(word: Word, own: Character) -> bool:
    return word.keyword == "me" or word.spells([own.name])


def holders_named(call: Call, word: Word) -> list[str]:
    found = [
        who for part in word.parts() or [word] for who in ([STASH] if part.keyword == STASH else call.characters(part))
    ]
    return list(dict.fromkeys(found))


def take_holders(call: Call, what: str = "a character, or stash") -> list[str]:
    return holders_named(call, call.words.take(what, [*call.name_options(groups=True), STASH]))


def take_holder(call: Call, what: str = "a character, or stash") -> Character:
    """One character or the stash, as this seat knows them."""
    word = call.words.take(what, [*call.name_options(), STASH])
    return call.known.stash if word.keyword == STASH else call.character(word)


def take_own_holders(call: Call) -> list[str]:
    """A player may leave out their own name."""
    first = call.words.peek()
    if call.seat.role == "player":
        own = call.known.characters[call.seat.character]
        if first is None or call.words.peek(1) is None or not is_holder(call, first):
            return [own.id]
        if first.could_mean(item.name for item in own.items) and not is_own_name(first, own):
            return [own.id]
    people = take_holders(call)
    call.require_own(people)
    return people


def known_holder(call: Call, who: str) -> Character:
    return ledger.holders(call.known)[who]
