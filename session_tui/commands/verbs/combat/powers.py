"""Verbs that save an attack or a spell on a sheet."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import read_span
from session_tui.commands.parsing.check_words import read_check
from session_tui.commands.parsing.skill_words import is_a_use, names_a_skill
from session_tui.commands.parsing.words import Word, split, text_of
from session_tui.commands.verb import verb
from session_tui.commands.verbs.characters.effect_words import read_effect
from session_tui.commands.verbs.combat.power_words import take_owners, take_power_name, words_after_a_name
from session_tui.commands.verbs.downtime.task_words import read_work
from session_tui.commands.verbs.goods.item_lists import between_commas
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters.model import Character
from session_tui.game.checks.plan import plan_check
from session_tui.game.deeds.model import Deed, Shift, actor, given
from session_tui.game.goods import items
from session_tui.game.powers import arsenal, notation, pools
from session_tui.game.powers.model import Power
from session_tui.quoting import quoted
from session_tui.structs import replace
from session_tui.views import powers


def _trial(call: Call, words: str) -> Call:
    return replace(call, tx=call.tx.trial(force=True), words=call.words.like(split(words)))


def _with_verb(call: Call, who: Character, typed: list[str]) -> list[str]:
    """Words that begin with a skill are a check, or a task if that needs more than one success or has a time."""
    first = split(typed[0])[0] if typed else None
    if first is None or first.keyword in (*notation.VERBS, *notation.FLAGS, *call.rules.health.wounds):
        return typed
    if first.keyword in ("damage", "heal") and typed[1:]:
        return typed[1:] if first.keyword == "damage" else [f"heals={typed[1]}", *typed[2:]]
    if not (names_a_skill(call.rules, first) or is_a_use(call.rules, first)):
        return typed
    with suppress(Refusal):
        check = read_check(_trial(call, " ".join(typed).partition(" then ")[0]), who.id)
        if plan_check(call.known, call.rules, who, check).successes == 1 and check.time is None:
            return ["check", *typed]
    return ["task", *typed]


def _try_out(call: Call, who: Character, power: Power) -> None:
    """Read its words as a use of it would, so that a slip is refused now and not in the middle of a fight."""
    kind, _, words = power.words.partition(" ")
    trial = _trial(call, words)
    if kind.lower() == "effect":
        if time := read_effect(trial, power.name, who.id)[1]:
            read_span(trial, time)
    elif kind.lower() == "check":
        read_check(trial, who.id)
    elif kind:
        read_work(trial, power.name, who.id)
    trial.words.finish()
    arsenal.steps_of(call.rules, who, power)
    if power.pool and not pools.named(call.rules, who, power.pool):
        call.tx.warn(f"{who.name} has no pool called {power.pool} yet. Give one with pool.")


def _store(call: Call, who: Character, name: str, power: Power | None) -> None:
    """A weapon that they hold keeps its own numbers, and takes them along when it changes hands."""
    on_sheet = any(names.fold(each.name) == names.fold(name) for each in who.powers)
    if (held := items.named(who, name)) and not on_sheet and not (power and (power.is_spell or power.uses)):
        words = (notation.power_words(power) or "melee") if power else ""
        items.exchange(call.tx, who.id, held[0], replace(held[0], attack=words), "changed by the GM")
    elif power:
        call.tx.update(arsenal.with_powers(call.tx.character(who.id), [power]))
    else:
        kept = tuple(each for each in who.powers if names.fold(each.name) != names.fold(name))
        call.tx.update(replace(call.tx.character(who.id), powers=kept))


def _save(call: Call, is_spell: bool) -> None:
    people, rules = take_owners(call), call.rules
    own = [each.name for who in people for each in arsenal.powers_of(rules, who)]
    if not call.words:
        call.words.offer([*own, *arsenal.listed_words(rules, is_spell)] if call.seat.is_gm else ())
        views = (view for who in people for view in powers.power_views(call.known, rules, who))
        rows = [(view.name, view.text) for view in views if view.is_spell == is_spell]
        call.show_rows(rows, if_none=f"No {'spell' if is_spell else 'attack'} is saved.")
        return
    known = [*arsenal.listed_words(rules, is_spell), *own]
    if several := _take_listed(call, known):
        for name in several:
            _save_one(call, people, name, [], is_spell)
        return
    is_quoted = not next(iter(call.words)).keyword
    name, typed = take_power_name(call, known), notation.tokens(call.words.free_text())
    call.words.offer([*notation.FLAGS, *rules.damage.types, *rules.damage.qualities])
    for key in notation.KEYS:
        call.words.offer_values(key)
    try:
        _save_one(call, people, name, typed, is_spell)
    except Refusal:
        if is_quoted or not (more := list(takewhile(lambda word: _could_be_in_a_name(call, word, is_spell), typed))):
            raise
        whole = " ".join([name, *more])
        example = f"{'spell' if is_spell else 'weapon'} WHO {quoted(whole)} 1d6"
        raise Refusal(
            f"“{more[0]}” is not understood, and {rules.name} lists no “{whole}”. "
            f"Put a name of several words in quotes, and say what it does: {example}"
        ) from None


def _take_listed(call: Call, known: Sequence[str]) -> list[str]:
    """The rest of the line, if it is several known names with commas between them."""
    by_key = {names.fold(name): name for name in known}
    parts = [names.fold(text_of(part)) for part in between_commas(call.rules, list(call.words))]
    if not parts[1:] or not all(part in by_key for part in parts):
        return []
    call.words.remaining()
    return [by_key[part] for part in parts]


def _could_be_in_a_name(call: Call, word: str, is_spell: bool) -> bool:
    rules = call.rules
    is_a_check = is_spell and (names_a_skill(rules, Word(word)) or is_a_use(rules, Word(word)))
    return word.isalpha() and word.lower() not in words_after_a_name(rules) and not is_a_check


def _save_one(call: Call, people: Sequence[Character], name: str, typed: list[str], is_spell: bool) -> None:
    rules = call.rules
    for who in people:
        old = next((each for each in arsenal.powers_of(rules, who) if names.fold(each.name) == names.fold(name)), None)
        new = None
        if [word.lower() for word in typed] != ["none"]:
            base = old if old and old.is_spell == is_spell else arsenal.from_lists(rules, name, is_spell)
            if not (base or typed):
                wound = "".join(f" or wound={kind}" for kind in list(rules.health.wounds)[:1])
                cost = ", or only what it costs: level=2 action=bonus" if is_spell and rules.spells.slots else ""
                raise Incomplete(f"Say what {name} does, such as {'3d6' if is_spell else '1d8+2'}{wound}{cost}.")
            words = _with_verb(call, who, typed) if is_spell else typed
            new = notation.read_power(rules, base or Power(name=name, is_spell=is_spell), words)
            _try_out(call, who, new)
        elif old is None:
            raise Refusal(f"{who.name} has no {name}.")
        _store(call, who, name, new)
        was, now = (powers.power_text(call.known, rules, who, each) if each else None for each in (old, new))
        facts = given(unknown=any(each.secret for each in items.named(who, name)))
        how, shifts = "saved" if new else "gone", (Shift("", was, now),)
        call.tx.record(Deed("power-saved", actor(who), name=name, how=how, shifts=shifts, facts=facts))


@verb(
    "weapon WHO [NAME] [+N] [DICE [TYPE]]... [ranged] [crit=19/x2] [xN] [KEY=VALUE...]",
    "weapon Mira Longbow 1d8+1 ranged",
    access="players",
    aliases=("weapons",),
    first="character",
    free_text=True,
)
def weapon(call: Call) -> None:
    """Save an attack or change one. The word none after its name removes it. With no name, this lists them.

    For one that the ruleset lists, the name is enough. +N is the whole bonus to hit, and without it the sheet's counts.
    wound= and dr= are for games with wounds. save= and dc= let the target resist, for half damage with half. inflicts=
    gives a condition, and lasts= says for how long. extra marks damage that is added to another attack's hit.
    makes=Claw,Claw,Bite is several attacks in one action, and action= says which action it takes. uses= with per= or
    recharge= limits how often, or pool= spends from a pool. note= is shown when it is used.
    """
    _save(call, is_spell=False)


@verb(
    "spell WHO [NAME] [WORDS...]",
    "spell Teth Sparks 2d6 uses=3 per=day",
    access="players",
    aliases=("spells",),
    first="character",
    free_text=True,
)
def spell(call: Call) -> None:
    """Save a spell or a special power for cast to use. With no name, this lists them.

    For one that the ruleset lists, the name is enough. Otherwise say what it does, in one of three ways. Damage takes
    the words of weapon, and also heals=, level= and concentration: “3d6 save=dex dc=13 half”. An effect takes the words
    of effect: “effect 1m +1 on=ac”. A check or a task can say what a success brings: “int 15 then 2d6”. The word none
    after its name removes it.
    """
    _save(call, is_spell=True)
