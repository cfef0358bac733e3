"""Deeds in words for one seat: in full, or as one line."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from msgspec import Struct

from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.lines import Tone, Topic
from session_tui.game.deeds.model import Deed
from session_tui.game.seat import GM, Seat
from session_tui.structs import replace
from session_tui.text import listed
from session_tui.views.narrator import downtime, fights, goods, keeping, people, requests, rolls
from session_tui.views.narrator.columns import LEADS, RESULTS, OneLine, in_columns
from session_tui.views.narrator.secrecy import as_known, for_players, known_to
from session_tui.views.narrator.wording import NO_SHIFT, Phrasing, joined, led

ROOM_FOR_TWO = 80
"""A gist has a second sentence if the two are shorter than this."""
_LEAD_UP = ("forced", "rolled-unseen", "tied", "affected")
"""What can come before the roll that an entry turns on, as a caster's own effect does before the saves."""
_BESIDE_A_ROLL = ("summed", "critical", "matched", "accepted")
_ANY_PLAYER = Seat("watcher")


class Sentence(Struct, frozen=True, gc=False):
    """One line of a deed's full wording."""

    text: str
    tone: Tone
    topic: Topic = ""
    met: tuple[str, ...] = ()
    """The names of the NPCs who come into the players' sight with it."""
    gm_only: bool = False
    is_addressed: bool = False
    """It is for some players, and not for all."""
    date: str = ""
    """The moment that it names. A line of an earlier release may name one anywhere, so this is all of its text."""


def in_full(deeds: Iterable[Deed], seat: Seat) -> list[Sentence]:
    told: list[Sentence] = []
    is_gm = seat.is_gm
    for deed in deeds:
        if (known := as_known(deed, seat)) is None:
            continue
        wording, shared = PHRASINGS[known.what], for_players(deed) if is_gm else known
        tone, topic = wording.tone_of(known), wording.topic_of(known)
        met = () if topic != "people" else known.line.met if known.line else people.met(known)
        date = known.line.text if known.line else known.date
        told.append(Sentence(wording.line(known), tone, topic, met, shared is None, bool(known.to), date))
        if wording.detail and (detail := wording.detail(known)):
            told.append(Sentence(detail, "detail", gm_only=is_gm and not (shared and wording.detail(shared))))
    return told


def texts(deeds: Iterable[Deed], seat: Seat) -> list[str]:
    """Only the words of `in_full`, which is quicker."""
    told: list[str] = []
    for known in known_to(deeds, seat):
        wording = PHRASINGS[known.what]
        told.append(wording.line(known))
        if wording.detail and (detail := wording.detail(known)):
            told.append(detail)
    return told


def without_shifts(deed: Deed) -> Deed:
    """The deed with blanks for its old and new values, by which a later step would be mistaken for an earlier one."""
    blanks = tuple(NO_SHIFT for _ in deed.shifts)
    return replace(deed, shifts=blanks, parts=tuple(map(without_shifts, deed.parts)))


def _headlines(known: Iterable[Deed]) -> list[Deed]:
    return [deed for deed in known if PHRASINGS[deed.what].tone_of(deed) != "detail"]


def _turns_on_a_roll(headlines: Iterable[Deed]) -> bool:
    """A roll that only comes of something else, such as a day's work, does not make its entry a roll."""
    first = next((deed for deed in headlines if deed.what not in _LEAD_UP), None)
    return first is not None and first.what in LEADS


def _told_briefly(headlines: Sequence[Deed]) -> list[str]:
    """The first sentence or two, and a mark if there are more."""
    told = [PHRASINGS[deed.what].line(deed) for deed in headlines[:3]]
    shown = 2 if sum(map(len, told[:2])) < ROOM_FOR_TWO else 1
    return told[:shown] + (["…"] if told[shown:] else [])


def _gist(known: Sequence[Deed]) -> str:
    headlines = _headlines(known)
    if not _turns_on_a_roll(headlines):
        return "; ".join(_told_briefly(headlines))
    row = in_columns(known)
    head = f"{listed((each.name for each in row.who), most=3)} · {row.what}"
    return joined(": ", head, joined(", ", row.verdict, row.numbers, row.consequence))


def gist(deeds: Iterable[Deed], seat: Seat) -> str:
    """An entry as one line of running text. It is empty if the seat knows only of details."""
    return _gist(known_to(deeds, seat))


def as_columns(deeds: Iterable[Deed], seat: Seat) -> OneLine | None:
    """An entry as one row. There is none if the seat knows nothing of it, or only that a turn was passed."""
    known = [deed for deed in known_to(deeds, seat) if PHRASINGS[deed.what].tone_of(deed) != "turn"]
    headlines = _headlines(known) or known
    if not headlines:
        return None
    if _turns_on_a_roll(headlines):
        return in_columns(known)
    first, what = headlines[0], _after_the_name(headlines[0])
    if what is None:
        return OneLine((), PHRASINGS[first.what].line(first), consequence="; ".join(_told_briefly(headlines[1:])))
    alike = [*takewhile(lambda deed: deed.what == first.what and _after_the_name(deed) == what, headlines)]
    who = tuple({deed.who.id: deed.who for deed in alike}.values())
    rest = _told_briefly(headlines[len(alike) if len(who) == len(alike) else 1 :])
    own = (text.removeprefix(f"{first.who.name} ").removeprefix("· ") for text in rest)
    if who[1:]:
        return OneLine(
            who, f"each{' ' if PHRASINGS[first.what].joint == ' ' else ': '}{what}", consequence="; ".join(rest)
        )
    return OneLine(who, what, consequence="; ".join(own))


def _after_the_name(deed: Deed) -> str | None:
    """What its line says of whoever did it. None if the line does not begin with them."""
    wording, name = PHRASINGS[deed.what], deed.who.name
    phrase = wording.phrase(deed)
    if wording.joint is not None:
        return phrase
    return next(
        (phrase.removeprefix(each) for each in (f"{name}: ", f"{name} ") if name and phrase.startswith(each)), None
    )


def _reversal(deed: Deed) -> str:
    """A step that was taken back is known by its gist, and only if it has none by how it was typed."""
    told = _gist(deed.parts)
    return f"{deed.what.title()}: {told}" if told else f"{deed.what.title()} {step(deed.text, ())}"


def enough_for_a_gist(deeds: Sequence[Deed]) -> tuple[Deed, ...]:
    """Those of an entry's deeds that give the GM and players the same gist as all of them do."""
    wanted: set[int] = set()
    hearers = {who for deed in deeds for who in deed.heard_by or ()}
    for seat in (GM, _ANY_PLAYER, *(Seat("player", who) for who in hearers)):
        known = {at: each for at, deed in enumerate(deeds) if (each := as_known(deed, seat))}
        headlines = {at: each for at, each in known.items() if _headlines([each])}
        if _turns_on_a_roll(headlines.values()):
            wanted.update(at for at, each in known.items() if each.what in (*LEADS, *RESULTS, *_BESIDE_A_ROLL))
        else:
            wanted.update(list(headlines)[:3])
    return tuple(deeds[at] for at in sorted(wanted))


def proposal(deed: Deed, for_gm: bool) -> str:
    """What a proposal that still waits would do."""
    known = as_known(deed, GM if for_gm else _ANY_PLAYER)
    return requests.proposal(known) if known else ""


def step(command: str, known: Sequence[Deed]) -> str:
    """For the GM: a command as it was typed, and the gist of what came of it."""
    typed = command.replace('"', "")
    return f"“{typed}”{led(': ', _gist(known))}"


PHRASINGS: dict[Act, Phrasing] = {
    **rolls.PHRASINGS,
    **fights.PHRASINGS,
    **people.PHRASINGS,
    **goods.PHRASINGS,
    **downtime.PHRASINGS,
    **requests.PHRASINGS,
    **keeping.PHRASINGS,
    "undid": Phrasing(_reversal, "note"),
    "redid": Phrasing(_reversal, "note"),
    "retracted": Phrasing(_reversal, "note"),
    "taken-back": Phrasing(lambda d: joined(": ", "Taken back", _gist(d.parts)), "note"),
    "brought-back": Phrasing(lambda d: joined(": ", "Brought back", _gist(d.parts)), "note"),
}
