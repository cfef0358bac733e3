"""The words for money and things."""

from session_tui.advice import spelt_out
from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.model import Deed, Fact, Shift
from session_tui.game.model.goods import STASH
from session_tui.rules.spans import long_span
from session_tui.text import listed, with_count
from session_tui.views.narrator.wording import (
    Phrasing,
    arrow,
    bracketed,
    coins,
    counts,
    does,
    joined,
    large,
    led,
    number,
    of_the_party,
    shift,
    whom,
    written,
)


def label(deed: Deed) -> str:
    """Such as “Dagger ×3”."""
    return with_count(deed.name, 1 if deed.amount is None else deed.amount)


def described(deed: Deed) -> str:
    return label(deed) + bracketed(joined(", ", *deed.names, deed.text))


def needs(deed: Deed, form: str = "") -> str:
    return listed(f"{name} ×{count:{form}}" for name, count in counts(deed, "needs").items())


def _debt(fact: Fact) -> str:
    return coins(fact, "0") if isinstance(fact, dict) else ""


def _holding_shift(change: Shift) -> str:
    if change.name == "owes":
        return f"owes {arrow(change, _debt)}"
    if isinstance(change.before, dict) and isinstance(change.after, dict) and len(change.before) == 1:
        ((coin, before),) = change.before.items()
        return f"{before:,} → {change.after.get(coin, 0):,} {coin}"
    return arrow(change, large)


def holding(deed: Deed) -> str:
    """Such as “5 → 4 gp”, or “40 sp → 39 sp 8 cp” where change was made."""
    return ", ".join(map(_holding_shift, deed.shifts)) or "no change"


def _holdings(deed: Deed) -> str:
    return "; ".join(f"{each.who.name} {holding(each)}" for each in deed.parts)


def _gave(deed: Deed) -> str:
    taker = listed(each.name.lower() if each.id == STASH else each.name for each in deed.whom)
    what = label(deed) if deed.name else coins(deed.coins) + led(" for ", deed.text)
    return f"gives {what} to {taker} ({_holdings(deed)})"


def _item_changed(deed: Deed) -> str:
    told = [described(each) + (", secret" if each.secret else "") for each in deed.parts]
    return deed.who.name + (": " if told[1:] else " has ") + " → ".join(told)


def _with_stats(deed: Deed) -> str:
    return deed.name + bracketed(", ".join(f"{each.name} {arrow(each)}" for each in deed.shifts))


def _shared(deed: Deed) -> str:
    share, rest = counts(deed, "each"), counts(deed, "rest")
    left = f", and {coins(rest)} to the stash" if rest else ""
    how = f"{coins(share)} each to {whom(deed)}{left}" if share else "too few coins to go round, so all to the stash"
    return f"{coins(deed.coins)} is shared{led(' for ', deed.text)}: {how}"


def recipe_words(deed: Deed) -> str:
    return spelt_out(deed.text) + led(", needs ", needs(deed))


def _repeating(deed: Deed) -> str:
    period = written(deed, "every") or long_span(deed.seconds or 0)
    period = period.removeprefix("1 ") if period.count(" ") == 1 else period
    return f"Every {period}{led(' until ', written(deed, 'until'))}, first on {deed.date}: {deed.name}"


def _how_often(times: int) -> str:
    return "once" if times == 1 else f"{times:,} times"


def _repeated(deed: Deed) -> str:
    short = f", but supplies ran short {_how_often(times)}" if (times := number(deed, "short")) else ""
    return f"{deed.name}: {_how_often(deed.amount or 0)}{short}"


def _ran_short(deed: Deed) -> str:
    if deed.how == "shared":
        return f"The party ran out of {deed.name}, having shared what there was. {whom(deed)} went without this time."
    return f"{whom(deed)} ran out of {deed.name}."


_THEIR_LOOT = of_the_party("loot")
"""Stocking an NPC is preparing, and no part of the story."""
PHRASINGS: dict[Act, Phrasing] = {
    "item": Phrasing(described),
    "holding": does(holding, "detail"),
    "got": does(lambda d: f"gets {described(d)}{bracketed(holding(d)) if d.shifts else ''}", topic=_THEIR_LOOT),
    "used": does(lambda d: f"uses {label(d)}{led(' on ', whom(d))} ({holding(d)})"),
    "bought": does(lambda d: f"buys {label(d)} for {coins(d.coins)} ({holding(d)})", topic="loot"),
    "sold": does(lambda d: f"sells {label(d)} for {coins(d.coins)} ({holding(d)})", topic="loot"),
    "gave": does(_gave, topic="loot"),
    "item-changed": Phrasing(_item_changed),
    "put-on": does(lambda d: f"equips {_with_stats(d)}"),
    "took-off": does(lambda d: f"puts away {_with_stats(d)}"),
    "earned": does(lambda d: f"gets {coins(d.coins)}{led(' for ', d.text)} ({holding(d)})", topic=_THEIR_LOOT),
    "paid": does(lambda d: f"pays {coins(d.coins)}{led(' for ', d.text)} ({holding(d)})", topic="loot"),
    "changed-coins": does(lambda d: f"changes coins ({holding(d)})"),
    "shared": Phrasing(_shared, topic="loot"),
    "shares": Phrasing(_holdings, "detail"),
    "priced": Phrasing(lambda d: f"The price of {d.name}: {arrow(shift(d))}"),
    "priced-by-recipe": Phrasing(lambda d: f"The price of {d.name} is {written(d, 'price')}"),
    "recipe": Phrasing(lambda d: f"Recipe for {d.name}: {' → '.join(map(recipe_words, d.parts))}"),
    "recipe-words": Phrasing(recipe_words),
    "repeating": Phrasing(_repeating, lambda d: "detail" if d.minor else "plain"),
    "repeated": Phrasing(_repeated, lambda d: "bad" if number(d, "short") else "plain"),
    "stopped-repeating": Phrasing(lambda d: f"No longer repeated: {d.name}"),
    "ran-short": Phrasing(_ran_short, "alert"),
    "fell-to": Phrasing(lambda d: f"{whom(d)} fell to {d.name}.", "alert"),
    "routine-came-up": Phrasing(lambda d: f"{d.name}: rolled {d.amount or 0}.", "alert"),
    "routine-check-failed": Phrasing(lambda d: f"{whom(d)} failed: {d.name}.", "alert"),
    "routine-failed": Phrasing(lambda d: f"{d.text} {d.name} is no longer repeated.", "alert"),
    "routine-note": Phrasing(lambda d: d.date + led(": ", d.text), "note"),
}
