"""The words that a line adds to the saves against a spell or a breath: for all its targets, or for some of them."""

from collections.abc import Callable, Iterable, Iterator

from session_tui.commands.parameters.people import SomeCharacters, people_picks
from session_tui.commands.scope import Scope
from session_tui.game.harm.blows import ADVANTAGES
from session_tui.game.model.changes import SaveWord
from session_tui.game.model.powers import Power
from session_tui.game.sheets.skills import circumstances_of, is_in_rules, named_check, skill_and_use
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import plain_label
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor, Pen
from session_tui.grammar.kinds import Scattered
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.setting import Context
from session_tui.grammar.vocabulary import ADVANTAGE
from session_tui.rules.model import Ruleset

SaidOfSaves = tuple[SaveWord, ...]
_PEOPLE = SomeCharacters()


def labels_for(rules: Ruleset, power: Power) -> dict[str, str]:
    """Each word that its save can take, with its label."""
    save = named_check(rules, power.save)
    known = circumstances_of(rules, skill_and_use(rules, save)[1]) if is_in_rules(rules, save) else {}
    own = {word: plain_label(rule.label or word) for word, rule in known.items()}
    own.pop(rules.spells.word if power.is_spell else "", "")
    return {"adv": "Advantage", "dis": "Disadvantage", **own}


class SaveWords(Scattered[Scope, SaveWord]):
    """The words for a spell's saves, such as `half-cover` for every target, or `adv=Orc,Ogre` for those two."""

    usage, what = "adv|dis|COVER[=WHO]", "a word for the save, such as adv"

    def __init__(self, power_meant: Callable[[Context[Scope]], Power | None]) -> None:
        self._power_meant = power_meant

    def _labels(self, at: Context[Scope]) -> dict[str, str]:
        power = self._power_meant(at)
        return labels_for(at.rules, power) if power and power.save else {}

    def more(self, at: Cursor[Scope], value: SaidOfSaves) -> Iterator[Match[SaidOfSaves]]:
        if at.is_end or not (labels := self._labels(at)):
            return
        short = {sign: word for word, sign in ADVANTAGES.items()}
        words = Lexicon(((e, e) for e in labels), whole=[(word, short[sign]) for word, sign in ADVANTAGE.items()])
        if not at.word.key:
            yield from (each.giving((*value, SaveWord(each.value))) for each in at.look_up_among_others(words))
        elif at.word.key not in at.keys:
            for key in at.key(words):
                for people in at.moved_to(key.end).need(_PEOPLE):
                    yield key.followed_by(people, (*value, SaveWord(key.value, people.value)))

    def more_options(self, at: Context[Scope], value: SaidOfSaves) -> Iterable[str]:
        return self._labels(at)

    def write(self, value: SaidOfSaves, pen: Pen[Scope]) -> str:
        return " ".join(f"{word}={_PEOPLE.write(whom, pen)}" if whom else word for word, whom in value)

    def ask(self, at: Asking[Scope]) -> SaidOfSaves | None:
        """With several targets, each word is ticked for those who have it."""
        targets, known, said = at.earlier("targets") or (), at.scope.known.characters, []
        for word, label in self._labels(at).items():
            place = at.part(word, f"Save: {label.lower()}")
            if targets[1:] and all(who in known for who in targets):
                said += (
                    [SaveWord(word, whom)]
                    if (whom := place.several(people_picks(map(known.__getitem__, targets))))
                    else []
                )
            elif place.switch():
                said.append(SaveWord(word))
        return tuple(said) or None
