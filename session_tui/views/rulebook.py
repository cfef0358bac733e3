"""A ruleset as pages to look up, one for each skill and each use, and what a modifier does in words."""

from collections.abc import Iterator
from typing import Literal

from session_tui.game.characters.actions import action_name, an_action
from session_tui.game.model.checks import Check
from session_tui.game.sheets.skills import check_title, circumstances_of, named_check, skill_and_use
from session_tui.game.terms import Term
from session_tui.rules.aims import aim_name, on_ability, resolved
from session_tui.rules.model import (
    NO_ACTION,
    Feature,
    Modifier,
    Outcome,
    Ruleset,
    Skill,
    Use,
)
from session_tui.structs import replace
from session_tui.text import listed, signed
from session_tui.views.formula_words import FormulaWords
from session_tui.views.model import View


class RuleOption(View, frozen=True, kw_only=True):
    """Something that can be added to a check."""

    kind: Literal["target", "circumstance", "choice", "input", "speciality", "ability"]
    word: str
    """As it is typed. An input's ends in = and waits for a value."""
    effect: str
    group: str = ""
    """Options of one group exclude each other."""
    house: bool = False


class Page(View, frozen=True, kw_only=True):
    """All that the rules say of one thing, such as a skill, a spell or an item."""

    words: str = ""
    """What names it in a check, such as `craft item`. Empty where there is nothing to roll."""
    title: str
    about: str
    facts: tuple[tuple[str, str], ...] = ()
    options: tuple[RuleOption, ...] = ()
    outcomes: tuple[tuple[str, str], ...] = ()
    notes: tuple[str, ...] = ()
    house: str = ""
    wording: str = ""
    """The book's own text, if the GM has imported it."""


def _modifier_text(rules: Ruleset, rule: Modifier, say: FormulaWords | None = None) -> str:
    say = say or FormulaWords(rules)
    parts = [
        f"roll {say.amount(rule.add)}" if rule.add else "",
        rule.dice and f"roll {say.template(rule.dice)}",
        (rule.advantage and Term("", advantage=rule.advantage).text) or "",
        f"{rules.target_term} {say.amount(rule.target)}" if rule.target else "",
        f"{rules.target_term} ×{say.number(rule.target_times)}" if rule.target_times != 1 else "",
        f"takes {say.template(rule.time)}" if rule.time else "",
        f"time ×{say.number(rule.time_times)}" if rule.time_times != 1 else "",
        f"if {say.condition(rule.when)}" if rule.when is not True else "",
        "not allowed" if rule.forbids else "",
        "no taking 10 or 20" if rule.must_roll else "",
        f"{rules.health.steadying.partition(' ')[0].title()} comes first" if rule.steadying else "",
        "succeeds" if rule.passes else "",
        say.template(rule.note),
    ]
    return ", ".join(filter(None, parts))


def _time_text(rules: Ruleset, use: Use) -> str:
    time = FormulaWords(rules).template(use.time) or (
        "no action" if use.action == NO_ACTION else action_name(use.action)
    )
    return time + (f", {rules.time_classes.term} {use.time_class}" if use.time_class and rules.time_classes else "")


def _facts(rules: Ruleset, skill: Skill, use: Use) -> Iterator[tuple[str, str]]:
    say = FormulaWords(rules)
    yield "Roll", use.dice if use.dice != "d20" else ""
    yield "Ability", listed((ability.title() for ability in use.abilities), "or")
    yield rules.target_term, "" if use.target is None else say.number(use.target)
    yield "Time", _time_text(rules, use)
    exception = f" unless {say.condition(use.untrained)}" if isinstance(use.untrained, str) else ""
    yield "Training", f"needed{exception}" if exception or not use.untrained else ""
    yield "Armor", "" if not use.armor else "penalty applies" + (f" ×{use.armor}" if use.armor > 1 else "")
    yield "Opposed by", use.opposed_by and check_title(rules, named_check(rules, use.opposed_by))
    yield "First", use.first and check_title(rules, named_check(rules, use.first))
    yield "Successes", say.number(use.successes) if use.successes != 1 else ""
    yield "Amount", "" if use.yields is None else say.number(use.yields)
    yield "Progress", f"{say.number(use.progress.gain)} towards {say.number(use.progress.goal)}" if use.progress else ""
    yield "Rolled", "in secret" if use.secret else "in secret by an NPC, unless openly" if use.covert else ""
    if use.strain:
        yield f"Each {use.strain.every}", check_title(rules, named_check(rules, use.strain.check))
    for key, rule in use.modifiers.items():
        yield (
            (rule.label or key.replace("-", " ")).capitalize(),
            _modifier_text(rules, rule) + (" (house)" if rule.house else ""),
        )
    aims = (
        (race.name, rule.add, *aim.partition(" ")[::2])
        for race in rules.races.values()
        for rule in resolved(rules, race.modifiers)
        for aim in rule.to
    )
    bonuses = (
        f"{name} {say.amount(amount)}" + (f" ({word})" if word else "")
        for name, amount, key, word in aims
        if amount and key == skill.key and (use is skill or word in ("", use.key, *use.circumstances))
    )
    yield "Races", ", ".join(bonuses)
    yield "Uses", ", ".join(skill.uses) if use is skill else ""


def _options(rules: Ruleset, skill: Skill, use: Use) -> Iterator[RuleOption]:
    term = rules.target_term
    for word, target in (use.targets or (rules.difficulties if use.target is None else {})).items():
        yield RuleOption(kind="target", word=word, effect=f"{term} {target}", group="target")
    for key, given in use.inputs.items():
        yield RuleOption(kind="input", word=f"{key}=", effect=given.about or given.kind)
    for key, choice in use.choices.items():
        to = {"roll": "roll ", "target": f"{term} ", "formulas": ""}[choice.to]
        for option, value in choice.options.items():
            effect = f"{to}{signed(value)}" if to else f"{value} {choice.about}".strip()
            yield RuleOption(kind="choice", word=f"{key}={option}", effect=effect, group=f"{key}=")
    for word, rule in circumstances_of(rules, use).items():
        effect = _modifier_text(rules, rule) or rule.label
        yield RuleOption(kind="circumstance", word=word, effect=effect, group=rule.group, house=rule.house)
    if use.gear:
        yield RuleOption(kind="circumstance", word="gear", effect=f"roll {signed(use.gear)}")
    for ability in use.abilities if len(use.abilities) > 1 else ():
        yield RuleOption(kind="ability", word=ability, effect="key ability", group="ability")
    for name in skill.specialities.names if skill.specialities else ():
        yield RuleOption(kind="speciality", word=name, effect="", group="speciality")


def _band(say: FormulaWords, key: str, band: Outcome) -> tuple[str, str]:
    edge = f" by {band.beat_by}+" if band.beat_by else f" by {band.fail_by}+" if (band.fail_by or 0) > 1 else ""
    name = "" if key in ("success", "failure") else key.replace("-", " ")
    label = ("Fail" if band.beat_by is None else "Succeed") + edge
    return label, ": ".join(filter(None, [name, say.template(band.text)]))


def _page(rules: Ruleset, skill: Skill, use: Use) -> Page:
    check = Check(skill=skill.key, use="" if use is skill else use.key)
    title, options = check_title(rules, check), tuple(_options(rules, skill, use))
    say = FormulaWords(rules)
    bands = sorted(use.outcomes.items(), key=lambda item: (item[1].fail_by or 0) - (item[1].beat_by or 0))
    return Page(
        words=f"{check.skill} {check.use}".strip(),
        title=title,
        about=use.about,
        facts=tuple(fact for fact in _facts(rules, skill, use) if fact[1]),
        options=options,
        outcomes=tuple(row for key, band in bands if (row := _band(say, key, band))[1]),
        notes=tuple(map(say.template, use.notes)),
        house=use.house,
    )


def page(rules: Ruleset, skill_key: str, use_key: str = "") -> Page:
    return _page(rules, *skill_and_use(rules, Check(skill=skill_key, use=use_key)))


def _aimed_text(rules: Ruleset, rule: Modifier, say: FormulaWords) -> str:
    aims = listed(aim_name(rules, aim).replace("-", " ") for aim in rule.to) or "checks"
    rest = _modifier_text(rules, replace(rule, add=0, dice="", advantage=0, when=True), say)
    are_abilities = all(aim.startswith(on_ability("")) for aim in rule.to)
    added = " ".join(filter(None, [say.template(rule.dice) or rule.about or say.amount(rule.add), rule.deals]))
    kinds = {
        f"fails {aims}": rule.fails,
        "any hit on them is critical": rule.critical,
        f"{'advantage' if rule.advantage > 0 else 'disadvantage'} for {aims}": rule.advantage,
        f"{added} to {aims}": rule.dice or rule.add,
        f"{aims} is {'at least ' * are_abilities}{rule.about or say.number(rule.base or 0)}": rule.base is not None,
        f"{aims} is at least {say.number(rule.least or 0)}": rule.least is not None,
        f"where {aims} is for half the damage, a success takes none and a failure half": rule.evades,
        f"{rule.misses}% of hits miss after all, for {aims}": rule.misses,
        f"{aims} takes {'no action' if rule.action == NO_ACTION else an_action(rule.action)}": rule.action,
        f"{aims}: {rest}": rest,
    }
    told = ", ".join(text for text, holds in kinds.items() if holds)
    is_open = rule.when is True or not told
    return (
        told
        + (f" ({rule.word})" if rule.word and told else "")
        + ("" if is_open else f", if {say.condition(rule.when)}")
    )


def sentence(text: str) -> str:
    return text and text[0].upper() + text[1:] + "." * (text.rstrip("”")[-1:] not in ".!?")


def standing_lines(rules: Ruleset, feature: Feature, say: FormulaWords) -> list[str]:
    """What holds for as long as someone has the feature."""
    implied = listed(rules.conditions[key].name.lower() for key in feature.implies if key in rules.conditions)
    lines = [
        implied and f"Also {implied}",
        "Cannot act" if feature.helpless and not feature.about else "",
        *(_aimed_text(rules, rule, say) for rule in resolved(rules, feature.modifiers)),
        f"Resists {listed(feature.resists)} damage" if feature.resists else "",
        f"Immune: {listed(feature.immune)}" if feature.immune else "",
        f"Vulnerable to {listed(feature.vulnerable)} damage" if feature.vulnerable else "",
        f"Has advantage on saves against being {listed(feature.withstands, 'or')}" if feature.withstands else "",
        f"Is healed by {listed(feature.absorbs)} damage" if feature.absorbs else "",
        "Is down but alive at 0 HP" if feature.lingers else "",
    ]
    return [sentence(line) for line in lines if line]


def gist(rules: Ruleset, feature: Feature) -> str:
    """Its rule in one line."""
    return feature.about or "".join(standing_lines(rules, feature, FormulaWords(rules))[:1])


def house_rulings(rules: Ruleset) -> list[str]:
    """Those that belong to no one skill."""
    parts = (rules.time, rules.initiative, rules.attack, rules.health, rules.damage, rules.trade, *rules.rests.values())
    actions = [f"The {kind} action is an addition." for kind, action in rules.actions.kinds.items() if action.house]
    added = [f"{each.name}: {each.house}" for each in (rules.conditions | rules.traits).values() if each.house]
    return [part.house for part in parts if part and part.house] + actions + added
