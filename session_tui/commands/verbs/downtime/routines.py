"""The verb for whatever repeats on the clock, such as rent or rations."""

from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import read_span
from session_tui.commands.parsing.dice_words import take_dice
from session_tui.commands.parsing.words import Word
from session_tui.commands.verb import verb
from session_tui.commands.verbs.goods.coin_words import take_payment
from session_tui.commands.verbs.goods.holder_words import holders_named
from session_tui.commands.verbs.goods.item_words import read_item_name, take_count, take_item
from session_tui.commands.verbs.story.random_tables import take_table
from session_tui.errors import Incomplete, Refusal
from session_tui.game.goods import items, ledger, upkeep
from session_tui.game.goods.model import STASH, Item, Routine
from session_tui.game.goods.purses import coins_text
from session_tui.game.time.calendar import calendar_of, moment
from session_tui.names import find, fold, pick_name
from session_tui.rules.spans import MINUTE, is_unit, long_span
from session_tui.structs import replace
from session_tui.text import listed

REPEATABLE = ("pay", "item", "use", "damage", "draw", "note")


def _take_period(call: Call) -> int:
    words = call.words
    first = words.take("a time, such as 1d")
    if first.keyword.isdecimal() and words:
        first = Word(f"{first.text} {words.take('a unit of time').text}")
    period = read_span(call, Word(f"1 {first.text}") if is_unit(first.keyword, call.rules.time) else first)
    if period < MINUTE:
        raise Refusal("every repeats at most once a minute. For harm in each round of a fight, use an effect.")
    return period


def _with_people(call: Call, routine: Routine) -> tuple[Routine, str]:
    word = call.words.take("a character, party or stash", [*call.name_options(groups=True), STASH])
    named = [who for part in word.parts() if part.keyword != "party" for who in holders_named(call, part)]
    routine = replace(routine, who=tuple(named), party=any(part.keyword == "party" for part in word.parts()))
    holders = ledger.holders(call.known)
    return routine, listed([*(["the party"] if routine.party else []), *(holders[who].name for who in named)], most=4)


def _item_to_use(call: Call) -> Item:
    """By the name under which someone has it, if anyone does yet."""
    count, held = take_count(call), [each.name for who in ledger.holders(call.known).values() for each in who.items]
    call.words.offer(() if call.words else [*held, call.rules.travel.food])
    if not call.words:
        raise Incomplete("Give the item.")
    name = read_item_name(call, call.words.remaining())
    known = {fold(each): each for each in (*held, call.rules.travel.food)}
    found = find(name, ((each, each) for each in known.values()))
    found = found or next((known[key] for key in items.singulars(name) if key in known), None)
    if not found:
        call.tx.warn(f"Nobody has any {name} yet.")
    return Item(name=found or name, count=count or 1)


def _read_command(call: Call, routine: Routine) -> Routine:
    repeated = pick_name(
        call.words.take(f"what to repeat: {listed(REPEATABLE, 'or')}", REPEATABLE).text,
        REPEATABLE,
        "command that can repeat",
    )
    if repeated == "note":
        if not (text := call.words.free_text()):
            raise Incomplete("Give the text.")
        return replace(routine, title=text, note=text)
    if repeated == "draw":
        page, heading = take_table(call)
        return replace(routine, title=f"{page.title}{f'#{heading}' if heading else ''}", page=page.id, heading=heading)
    routine, whom = _with_people(call, routine)
    if repeated == "pay":
        coins, why = take_payment(call, needs_sign=True)
        how = "pays" if min(coins.values()) < 0 else "gets"
        amounts = {coin: abs(amount) for coin, amount in coins.items()}
        if min(coins.values()) < 0 < max(coins.values()):
            raise Refusal("A regular payment goes one way. Give one sign.")
        each = " each" if routine.party or routine.who[1:] else ""
        title = f"{whom} {how} {coins_text(call.rules, amounts)}{each}"
        return replace(routine, title=f"{why[:1].upper()}{why[1:]} ({title})" if why else title, coins=coins, why=why)
    if repeated == "damage":
        dice = take_dice(call.words, "the amount")
        return replace(routine, title=f"{dice.text} damage to {whom}", damage=dice.text)
    thing = _item_to_use(call) if repeated == "use" else take_item(call)[0]
    title = f"{items.label(thing)} {'used by' if repeated == 'use' else 'for'} {whom}"
    return replace(routine, title=title, item=thing, uses=repeated == "use")


def _subject(routine: Routine) -> tuple[object, ...]:
    """What it is about, whatever its amounts and its period."""
    thing = fold(routine.item.name) if routine.item else fold(routine.why or routine.note) or routine.page
    return routine.who, routine.party, thing, bool(routine.coins), bool(routine.damage)


@verb("every [TIME] [for=TIME] COMMAND", "every 1d pay party -5cp for lodging", secret=True)
def every(call: Call) -> None:
    """Repeat pay, item, use, damage, draw or note on the clock, until you drop it. Alone, this lists them.

    What a purse cannot pay is owed. With use, someone who has run out takes from the stash, or from the others whom the
    line names. When nobody has any left, the clock stops. for= ends the repeats after that long.
    """
    state, calendar = call.tx.state, calendar_of(call.known, call.rules)
    if not call.words:
        rows = [
            (each.title, f"every {long_span(each.period)}", f"next {moment(calendar, each.due)}")
            for each in state.routines.values()
        ]
        call.show_rows(rows, if_none="Nothing repeats yet. Try: every 1d pay party -5cp for lodging")
        return
    period, lasts = _take_period(call), call.words.option("for")
    ends = state.clock + read_span(call, lasts) if lasts else None
    if ends is not None and ends < state.clock + period:
        raise Refusal("for= is over before the first time comes.")
    blank = Routine(
        title="", period=period, due=state.clock + period, ends=ends, secret=call.tx.secret, **call.tx.identity()
    )
    new = _read_command(call, blank)
    if not call.tx.force and any((each.title, each.period) == (new.title, period) for each in state.routines.values()):
        raise Refusal(f"That already repeats: {new.title}. To have it happen twice, add force.", ["force"])
    if not new.secret and any(each.secret and _subject(each) == _subject(new) for each in state.routines.values()):
        call.tx.insist(
            [f"The like of this repeats in secret, and players would see this one: {new.title}. Add secret."]
        )
    upkeep.start(call.tx, new)
