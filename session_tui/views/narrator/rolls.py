"""The words for checks, contests and dice."""

from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.lines import Tone
from session_tui.game.deeds.model import Bar, Deed, Judgement, Sum
from session_tui.rules.spans import long_span
from session_tui.views.narrator.wording import (
    NO_SUM,
    Phrasing,
    about,
    bracketed,
    does,
    faces,
    joined,
    led,
    names,
    number,
    terms,
    whom,
    with_their,
    worked,
    written,
)


def arithmetic(roll: Sum) -> str:
    """Such as “rolled 12 +5 ranks = 17”."""
    die = f"took {roll.die}" if roll.taken else faces(roll) + ("" if roll.spare is None else f" (not {roll.spare})")
    die += f" (after a reroll by {roll.rerolled_by})" if roll.rerolled_by else ""
    die += " taken from" if roll.die == -sum(roll.faces) < 0 and roll.terms else ""
    added = terms(roll.terms)
    return f"{die} {added}".strip() + (f" = {roll.total}" if added or len(roll.faces) > 1 else "")


def bar_sum(bar: Bar | None) -> str:
    """What a target is made of, such as “TN 15 +2 noisy = 17”."""
    if bar is None or not bar.terms:
        return ""
    if bar.planned is None:
        return f"any {bar.name} would be {terms(bar.terms)}"
    if bar.under:
        return f"{terms(bar.terms).removeprefix('+')} = {bar.planned}"
    return f"{bar.name} {bar.terms[0].value} {terms(bar.terms[1:])} = {bar.planned}"


def meaning(verdict: Judgement | None) -> str:
    """What the outcome means, to follow the verdict."""
    if verdict and verdict.count:
        have, needed = verdict.count
        return f"{have} of {needed} successes" + (", which a task would count" if verdict.uncounted else "")
    return verdict.text if verdict else ""


def _judged(verdict: Judgement, roll: Sum | None, bar: Bar | None) -> str:
    margin = (roll.total - bar.value) * (-1 if bar.under else 1) if roll and bar and bar.value is not None else None
    by = f" by {abs(margin)}" if margin and (margin > 0) == verdict.success else ""
    if roll and margin is not None and verdict.natural:
        by = f" on a natural {roll.die}"
    by = led(", being ", verdict.doomed) or by
    tie = " on a tie" if margin == 0 and verdict.loses_ties and not verdict.success else ""
    return ("succeeds" if verdict.success else "fails") + by + tie


def _tied(deed: Deed) -> str:
    if deed.facts:
        return f"ties with the stored total, so both roll again: {deed.facts['own']} against {deed.facts['rival']}"
    return f"and {whom(deed)} tie, and roll again"


def _check(deed: Deed) -> str:
    roll, bar, verdict = deed.roll, deed.bar, deed.verdict
    what = f"{deed.who.name} · {'aids ' if deed.how == 'aid' else ''}{deed.name}"
    what = joined(": ", written(deed, "task"), what) if deed.facts else what
    if roll is None:
        return f"{what}: {_judged(verdict, None, None)}" if verdict else what
    if verdict is None:
        return f"{what} {roll.total}"
    if verdict.is_lookup:
        return f"{what} {roll.total}: {meaning(verdict)}"
    against = joined(" ", " vs", "" if bar.opposed else bar.name, str(bar.value), "or under" * bar.under) if bar else ""
    judged = _judged(verdict, roll, bar)
    return joined(": ", f"{what} {roll.total}{against}", judged, meaning(verdict))


def _check_detail(deed: Deed) -> str:
    time = f"takes {long_span(deed.seconds)}" if deed.seconds else ""
    return joined(" · ", arithmetic(deed.roll), bar_sum(deed.bar), time) if deed.roll else ""


def _check_tone(deed: Deed) -> Tone:
    return "plain" if deed.verdict is None else "good" if deed.verdict.success else "bad"


def _rolled(deed: Deed) -> str:
    roll = deed.roll or NO_SUM
    return f"{deed.who.name or 'The GM'} rolls {roll.dice}{bracketed(', '.join(deed.names))}: {roll.total:,}"


def _rolled_detail(deed: Deed) -> str:
    roll = deed.roll or NO_SUM
    if not roll.typed and roll.faces in ((), (roll.total,)):
        return ""
    return joined(" · ", faces(roll, ", "), ", ".join(f"{each.value:,} {each.label}".strip() for each in roll.terms))


def _threw(deed: Deed) -> str:
    roll = deed.roll or NO_SUM
    return f"{roll.dice}: {worked(roll)} = {roll.total}"


def score(beat: Deed) -> str:
    """How its contest stands. Of two, whoever took the exchange comes first, and of more the leader does."""
    if not (others := names(beat, "scores")):
        return f"{number(beat, 'won')}–{number(beat, 'lost')}, first to {number(beat, 'needed')}"
    sides = zip((beat.who, *beat.whom), (number(beat, "won"), *map(int, others)), strict=False)
    return ", ".join(f"{who.name} {wins}" for who, wins in sorted(sides, key=lambda side: -side[1]))


def _set_back(deed: Deed) -> str:
    return f"{deed.who.name}: {deed.text}. To end {deed.name} on that, let {deed.who.name} concede"


def _beat(deed: Deed) -> str:
    by = led(" by ", deed.amount) or {"tie": " on a tie", "modifier": " on the higher modifier"}.get(deed.how, "")
    text = f"{deed.who.name} beats {whom(deed)}{by}"
    if number(deed, "needed"):
        return f"{deed.name}: {text} ({score(deed)})"
    return text


def _matched(deed: Deed) -> str:
    if not deed.whom:
        return f"{deed.who.name} beats them all"
    return f"{whom(deed)} met {deed.who.name}'s {deed.amount}{' too' if deed.facts.get('too') else ''}"


PHRASINGS: dict[Act, Phrasing] = {
    "checked": Phrasing(_check, _check_tone, detail=_check_detail),
    "summed": with_their(lambda d: f"{d.name}: {arithmetic(d.roll)}" if d.roll else d.name, "detail"),
    "meant": Phrasing(lambda d: f"{d.who.name}{led(', against ', whom(d))}: {meaning(d.verdict)}", "detail"),
    "rolled-unseen": with_their(lambda d: f"{d.name}: the GM rolls in secret"),
    "too-hurt": does(lambda d: f"is {'too distracted' if d.how else 'in too much pain'} to begin {d.name}", "bad"),
    "remarked": Phrasing(lambda d: d.text, "detail"),
    "ruled": Phrasing(lambda d: d.text, "note"),
    "prompted": about(lambda d: d.text, "alert"),
    "rolled": Phrasing(_rolled, detail=_rolled_detail),
    "threw": Phrasing(_threw, "detail"),
    "stored": Phrasing(lambda d: f"{d.amount} is stored as {d.name}", "note"),
    "unaimed": Phrasing(lambda d: f"They are {d.name} for {long_span(d.seconds or 0)}", "detail"),
    "wasted": Phrasing(lambda d: f"{written(d, 'price')} of materials wasted", "detail"),
    "forced": Phrasing(lambda d: f"Forced by the GM: {d.text}", "note"),
    "unpaid": Phrasing(lambda d: f"{d.text} Nothing more comes of it.", "alert"),
    "rule-failed": Phrasing(lambda d: f"A rule for {d.who.name} could not be carried out. {d.text}", "alert"),
    "tied": does(_tied),
    "beat": Phrasing(_beat),
    "to-roll": does(lambda d: f"must roll {written(d, 'check')} for {d.name}", "note"),
    "rolled-side": does(lambda d: f"rolls {(d.roll or NO_SUM).total} for {d.name}"),
    "set-back": Phrasing(_set_back, "alert"),
    "matched": Phrasing(_matched),
    "won": does(lambda d: f"wins {d.name}{led(': ', d.text)}", "good", "fight"),
    "conceded": does("concedes"),
    "called-off": Phrasing(lambda d: f"{d.name} is called off"),
}
