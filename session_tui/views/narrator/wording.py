"""How one kind of deed is put into words, and the phrases that many kinds share."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from session_tui.advice import spelt_out
from session_tui.dice.cup import Thrown
from session_tui.game.deeds.lines import Tone, Topic
from session_tui.game.deeds.model import Addend, Deed, Fact, Shift, Sum
from session_tui.game.terms import Term, sum_text
from session_tui.text import listed, signed

DeedPhrase = Callable[[Deed], str]
Toning = Tone | Callable[[Deed], Tone]
Filing = Topic | Callable[[Deed], Topic]
_DEFINED = ("weapons", "spells", "pools", "proficient", "expert")
"""The fields of a sheet that hold typed terms."""
NO_SUM = Sum(total=0)
NO_SHIFT = Shift("", "", "")


class Phrasing(NamedTuple):
    """The line for one kind of deed. It must make sense of a deed from which secrets have been left out."""

    says: DeedPhrase | str
    tone: Toning = "plain"
    topic: Filing = ""
    detail: DeedPhrase | None = None
    """A second line, if it has anything to say."""
    joint: str | None = None
    """What stands between the name of who did it and the phrase. With None, the phrase is the whole line."""

    def phrase(self, deed: Deed) -> str:
        return self.says if isinstance(self.says, str) else self.says(deed)

    def line(self, deed: Deed) -> str:
        return self.phrase(deed) if self.joint is None else deed.who.name + self.joint + self.phrase(deed)

    def tone_of(self, deed: Deed) -> Tone:
        return self.tone if isinstance(self.tone, str) else self.tone(deed)

    def topic_of(self, deed: Deed) -> Topic:
        return "" if deed.minor else self.topic if isinstance(self.topic, str) else self.topic(deed)


def does(says: DeedPhrase | str, tone: Toning = "plain", topic: Filing = "") -> Phrasing:
    """As in “Mira joins the fight”."""
    return Phrasing(says, tone, topic, joint=" ")


def owns(says: DeedPhrase | str, tone: Toning = "plain") -> Phrasing:
    """As in “Mira's turn”."""
    return Phrasing(says, tone, joint="'s ")


def about(says: DeedPhrase | str, tone: Toning = "plain") -> Phrasing:
    """As in “Mira: shy ends”."""
    return Phrasing(says, tone, joint=": ")


def with_their(says: DeedPhrase, tone: Toning = "plain") -> Phrasing:
    """As in “Mira · Sneak 18”."""
    return Phrasing(says, tone, joint=" · ")


def of_the_party(topic: Topic) -> Callable[[Deed], Topic]:
    """For what is in a recap only if it is not an NPC's."""
    return lambda deed: "" if deed.who.npc else topic


def joined(between: str, *parts: str) -> str:
    """The parts that are not empty."""
    return between.join(filter(None, parts))


def bracketed(text: str) -> str:
    return f" ({text})" if text else ""


def led(lead: str, text: object) -> str:
    """The text after its lead, or nothing if there is none."""
    return f"{lead}{text}" if text else ""


def whom(deed: Deed, most: int = 12) -> str:
    return listed([each.name for each in deed.whom], most=most)


def number(deed: Deed, key: str) -> int:
    return fact if isinstance(fact := deed.facts.get(key), int) else 0


def written(deed: Deed, key: str) -> str:
    return value(deed.facts.get(key, ""))


def names(deed: Deed, key: str) -> tuple[str, ...]:
    return fact if isinstance(fact := deed.facts.get(key), tuple) else ()


def counts(deed: Deed, key: str) -> dict[str, int]:
    return fact if isinstance(fact := deed.facts.get(key), dict) else {}


def coins(amounts: Mapping[str, int], if_none: str = "nothing") -> str:
    """Such as “3 gp 5 sp”."""
    return " ".join([f"{amount:,} {coin}" for coin, amount in amounts.items() if amount]) or if_none


def value(fact: Fact) -> str:
    if isinstance(fact, dict):
        return coins(fact)
    return "none" if fact is None else listed(fact) if isinstance(fact, tuple) else str(fact)


def shift(deed: Deed) -> Shift:
    """The first, which for most deeds is the only one."""
    return deed.shifts[0] if deed.shifts else NO_SHIFT


def arrow(change: Shift, form: Callable[[Fact], str] = value) -> str:
    return f"{form(change.before)} → {form(change.after)}"


def large(fact: Fact) -> str:
    """With commas between the thousands."""
    return f"{fact:,}" if isinstance(fact, int) else value(fact)


def arrows(deed: Deed, form: Callable[[Fact], str] = value) -> str:
    """Such as “level 2 → 3, ac none → 14”."""
    return ", ".join([field_text(each.name, arrow(each, form)) for each in deed.shifts])


def field_text(name: str, text: str) -> str:
    """A field of a sheet with its value. The user's own words stay as they are."""
    return f"{spelt_out(name).replace('-', ' ')} {spelt_out(text) if name in _DEFINED else text}"


def terms(addends: Iterable[Addend]) -> str:
    """Such as “+5 ranks +3 Dex”."""
    return sum_text([Term(a.label, a.value, "", a.secret, a.counts, a.dice, a.advantage) for a in addends])


def faces(roll: Sum, between: str = "+") -> str:
    """Such as “rolled 3+5”."""
    return Thrown(roll.total, roll.faces, roll.typed, filled_in=roll.filled_in).told(between)


def worked(roll: Sum) -> str:
    """Such as “rolled 3+5 +2”."""
    return f"{faces(roll)} {signed(roll.fixed)}" if roll.fixed else faces(roll)
