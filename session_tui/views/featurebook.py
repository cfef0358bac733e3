"""All that the program does about a feature, in words: what it changes, counts, allows and sets off."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from session_tui.errors import Refusal
from session_tui.game.characters.actions import an_action
from session_tui.game.model.powers import Pool, Power
from session_tui.game.powers import granted, pools
from session_tui.game.sheets.skills import check_title, named_check
from session_tui.names import fold
from session_tui.rules import library
from session_tui.rules.model import Condition, Feature, PoolRule, PowerRule, Ruleset
from session_tui.rules.model import consequences as do
from session_tui.rules.model.features import PoolSize
from session_tui.structs import replace
from session_tui.text import listed
from session_tui.views import powers, rulebook
from session_tui.views.formula_words import FormulaWords, of_one, with_units
from session_tui.views.rulebook import Page, sentence

MAX_EFFECTS_TOLD = 4
_MOMENTS = {
    "gained": "When it is gained",
    "ends": "When it ends",
    "fight_start": "As a fight begins",
    "turn_start": "As their turn begins",
    "turn_end": "As their turn ends",
    "acts": "When they spend an action",
    "attacks": "When they attack",
    "defends": "When they defend",
    "hits": "When they hit",
    "is_hit": "When they are hit",
    "casts": "When they cast",
    "rests": "After any rest",
    "harmed": "When they are harmed",
    "falls": "When they fall to 0 HP",
    "recovers": "When they stop dying",
}
_PLAIN = {
    do.Die: "die",
    do.Stabilize: "become stable",
    do.Treat: "have a wound treated",
    do.Forfeit: "lose the rest of the turn",
    do.Waste: "spoil materials",
    do.Earn: "get paid",
    do.ResetRepeats: "start counting attempts anew",
}


def in_words(power: Power, say: FormulaWords) -> Power:
    """The power with words, or a number, for each of its formulas."""
    texts = {key: text for key in Power.__struct_fields__ if isinstance(text := getattr(power, key), str)}
    return replace(power, **{key: say.template(text) for key, text in texts.items() if "{" in text})  # type: ignore[arg-type]


def _rule_named(rules: Ruleset, name: str) -> tuple[str, Condition] | None:
    """A condition or an effect, after its key."""
    among = (rules.conditions | dict(library.effects(rules))).items()
    return next(((key, rule) for key, rule in among if fold(name) in (fold(key), fold(rule.name))), None)


def _gain(amount: str, more: str, less: str) -> str:
    return less.format(amount[1:]) if amount.startswith("-") else more.format(amount)


def _deed(rules: Ruleset, step: do.Consequence, say: FormulaWords) -> str:
    """What follows “they”."""
    match step:
        case do.GiveEffect(name=name):
            name = found[1].name if (found := _rule_named(rules, name)) else name
            does = " ".join(rulebook.standing_lines(rules, Feature(modifiers=step.modifiers), say)).removesuffix(".")
            parts = [
                f"gain {name}" + f" at {say.number(step.value)}" * bool(step.value),
                does and f"({does})",
                step.time and f"for {say.template(step.time)}",
                step.until and f"through {'their' if step.until == step.who else 'the other one’s'} next turn",
                "for one roll" * step.once,
                "until a rest" * step.until_rest,
            ]
            return " ".join(filter(None, parts))
        case do.ClearEffect(spells=int() | str() as level):
            return f"lose what spells of up to level {say.number(level)} have left"
        case do.ClearEffect(name=name, by=by, time=time):
            part = say.template(time) or (say.number(by) if by is not None else "")
            return f"lose {part and f'{part} of '}{name.replace('-', ' ') or 'this'}"
        case do.Forfeit(kind=kind) if kind:
            return f"lose {an_action(kind)}"
        case do.ChangePool(name=name, amount=amount, dice=dice):
            told = say.template(dice) or say.number(amount or 0)
            return _gain(told, "get back {} of ", "spend {} of ") + pools.title(rules, name)
        case do.ChangeItem(name=name, amount=amount):
            return _gain(say.number(amount), "get {} ", "use up {} ") + name
        case do.ChangeHitPoints(amount=amount, revives=True):
            return f"live, with {say.template(amount).removesuffix(' HP')} HP"
        case do.ChangeHitPoints(amount=amount, type=kind):
            return _gain(
                say.template(amount).removesuffix(" HP"), "regain {} HP", f"take {{}} {kind and f'{kind} '}damage"
            )
        case do.GiveTemporary(amount=amount):
            return f"gain {say.template(amount)} temporary HP"
        case do.GiveWound(kind=kind):
            return f"take a {kind} wound"
        case do.GainAction(kind=kind):
            return f"gain {an_action(kind)}"
        case do.AskForCheck(check=check):
            return f"are asked for {check_title(rules, named_check(rules, check))}"
        case do.FollowUp(check=check, target=target):
            number = "" if target is None else say.number(target)
            against = number and f" against {f'{rules.target_term} ' * (rules.target_term not in number)}{number}"
            edge = ("", " with advantage", " with disadvantage")[step.advantage]
            return f"roll {check_title(rules, named_check(rules, check))}{against}{edge}"
        case do.RollDice(dice=dice, text=text):
            return f"roll {say.template(dice)} for the GM to read, “{say.template(text)}”"
        case do.Note(text=text):
            return f"get the note “{say.template(text)}”"
    return _PLAIN.get(type(step), "")


def steps_text(rules: Ruleset, steps: Iterable[do.Consequence], say: FormulaWords) -> str:
    """Such as “they regain 1d10 HP; if they fail, they gain Prone”."""
    told: list[tuple[str, list[str]]] = []
    for step in steps:
        opening = "" if step.when is True else f"if {say.condition(step.when)}, "
        opening += "they" if step.who == do.SELF else "the other side"
        if not told or told[-1][0] != opening:
            told.append((opening, []))
        told[-1][1].append((str if step.who == do.SELF else of_one)(_deed(rules, step, say)))
    return with_units("; ".join(f"{opening} {listed(deeds)}" for opening, deeds in told))


def _power(rules: Ruleset, rule: PowerRule) -> Power:
    with suppress(Refusal):  # A GM's own may not fit the rules, and using it tells why.
        return granted.read(rules, Power(name=rule.name, is_spell=rule.spell), rule.words)
    return Power(name=rule.name)


def power_text(rules: Ruleset, rule: PowerRule, say: FormulaWords) -> str:
    """What it costs and does."""
    power = in_words(_power(rules, rule), say)
    to_hit = f"{'ranged' if power.ranged else 'melee'} attack" if power.rolls_to_hit and power.damage else ""
    parts = [
        with_units(powers.terms_text(rules, power, power.words, to_hit)),
        "" if rule.when is True else f"only if {say.condition(rule.when)}",
        steps_text(rules, rule.then, say),
        power.note,
    ]
    return " ".join(sentence(part) for part in parts if part)


def _as_a_condition(rule: Condition, say: FormulaWords) -> Iterator[str]:
    yield "" if rule.spares is False else f"It spares them if {say.condition(rule.spares)}"
    yield "Given again, its number rises by 1" * rule.stacks
    yield "The first roll that it counts for uses it up" * rule.once
    yield "It ends when whoever gave it falls" * rule.sustained
    yield f"They can end it{rule.ending_takes and f' with {an_action(rule.ending_takes)}'}" * rule.ends_at_will


def _refill(key: str, pool: PoolSize) -> str:
    return pools.refilled_by(Pool(name=key, size=0, per=pool.per, recharge=pool.recharge))


def _own_lines(rules: Ruleset, feature: Feature, say: FormulaWords) -> Iterator[str]:
    yield from rulebook.standing_lines(rules, feature, say)
    for key, pool in feature.pools.items():
        refill = _refill(key, pool)
        yield sentence(f"Uses of {pool.name or key}: " + ", ".join(filter(None, [say.number(pool.size), refill])))
    for rule in feature.powers.values():
        yield (text := power_text(rules, rule, say)) and f"{rule.name}: {text}"
    for moment in feature.at.__struct_fields__:
        if steps := getattr(feature.at, moment):
            yield sentence(f"{_MOMENTS.get(moment, moment)}: {steps_text(rules, steps, say)}")
    yield from map(sentence, _as_a_condition(feature, say)) if isinstance(feature, Condition) else ()


def effect_lines(rules: Ruleset, names: Iterable[str], giver: str = "", said: str = "") -> Iterator[str]:
    """What these effects do, conditions aside. Of many that differ in one word, the first stands for all."""
    found = filter(None, (_rule_named(rules, name) for name in dict.fromkeys(names)))
    own = [rule for key, rule in found if key not in rules.conditions]
    for rule in own[:1] if own[MAX_EFFECTS_TOLD:] else own:
        told = " ".join(
            filter(None, [sentence(rule.about) * (rule.about != said), *_own_lines(rules, rule, FormulaWords(rules))])
        )
        yield told and (told if rule.name == giver else f"{rule.name}: {told}")


def lines(rules: Ruleset, feature: Feature, say: FormulaWords, used: Iterable[do.Consequence] = ()) -> list[str]:
    """All that it does, and what the effects that it gives do."""
    steps = [*used, *(step for moment in feature.at.__struct_fields__ for step in getattr(feature.at, moment))]
    steps += [step for rule in feature.powers.values() for step in rule.then]
    given = [step.name for step in steps if isinstance(step, do.GiveEffect) and fold(step.name) != fold(feature.name)]
    given += [key for rule in feature.powers.values() for key in _power(rules, rule).inflicts]
    return list(dict.fromkeys(filter(None, [*_own_lines(rules, feature, say), *effect_lines(rules, given)])))


def page(rules: Ruleset, feature: Feature) -> Page:
    notes = tuple(lines(rules, feature, FormulaWords(rules)))
    return Page(title=feature.name, about=feature.about, notes=notes, house=feature.house)


def action_page(rules: Ruleset, rule: PowerRule) -> Page:
    """For one of the things that anyone can do."""
    told = lines(rules, Feature(powers={"": rule}), FormulaWords(rules))
    given = (_rule_named(rules, step.name) for step in rule.then if isinstance(step, do.GiveEffect))
    told += [f"{each[1].name}: {each[1].about}" for each in given if each and each[0] in rules.conditions]
    notes = tuple(line.removeprefix(f"{rule.name}: ") for line in told)
    return Page(title=sentence(rule.name)[:-1], about=f"Anyone can do this. {rule.about}".strip(), notes=notes)


def pool_page(rules: Ruleset, key: str, rule: PoolRule) -> Page:
    """For something that any sheet can count, such as hit dice."""
    say, refill = FormulaWords(rules), _refill(key, rule)
    added = f", with {say.number(rule.rerolls)} added" if rule.rerolls else ""
    on_a_save = "turns a failed save into a success" if rule.rerolls is None else f"rolls a failed save again{added}"
    told = [
        f"Everyone has: {say.number(rule.size)}" if rule.size else "Only those who are given it have any",
        refill and f"Refilled: {refill}",
        rule.saves and f"Spending one {on_a_save}",
        rule.retries and "Used straight after a missed attack or a check, one rolls its die again",
        rule.used and f"With each one used: {steps_text(rules, rule.used, say)}",
        rule.empty and f"With the last: {steps_text(rules, rule.empty, say)}",
    ]
    return Page(
        title=rule.name, about="", notes=tuple(sentence(each) for each in told if isinstance(each, str) and each)
    )
