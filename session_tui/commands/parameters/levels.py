"""The parameters of a new level: its class, its hit die, and the choices that it opens."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from session_tui.commands.parameters.fields import FieldWords
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.characters import levels, limits, maximum
from session_tui.game.characters.editing import TypedField
from session_tui.game.model.characters import Character
from session_tui.game.sheets import choices, classes, sheet
from session_tui.game.sheets.choices import OpenChoice
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option, plain_label
from session_tui.grammar.kinds import Choice, Flag
from session_tui.grammar.readers import whole_number
from session_tui.grammar.setting import Context
from session_tui.rules import library
from session_tui.structs import replace
from session_tui.text import counted

MAX_POINTS_ASKED = 4


def _only_one(at: Context[Scope]) -> Character | None:
    named = at.earlier("who", ())
    return at.scope.known.characters[named[0]] if len(named) == 1 else None


def _before_and_after(at: Context[Scope]) -> tuple[Character, Character] | None:
    """The sheet of the one who is named, as it is and at the new level with nothing chosen."""
    if who := _only_one(at):
        with suppress(Refusal):
            return who, levels.risen(at.rules, who, levels.one_level_up(who, at.earlier("key") or ""))
    return None


def _class_keys(at: Context[Scope]) -> Iterable[str]:
    """Their own come first."""
    who = _only_one(at)
    return dict.fromkeys((*dict(who.classes if who else ()), *library.classes(at.rules).classes))


class ClassToRise(Choice):
    """The class that a level is in."""

    def __init__(self) -> None:
        super().__init__("class", _class_keys, "CLASS")

    def ask(self, at: Asking[Scope]) -> str | None:  # type: ignore[override]
        who = _only_one(at)
        return at.but(is_required=True).choice(self.picks(at)) if who and who.classes else None


class RollsHitDie(Flag):
    """Whether the hit die is rolled, in place of taking its fixed value."""

    def ask(self, at: Asking[Scope]) -> bool | None:  # type: ignore[override]
        sheets = _before_and_after(at)
        if not (sheets and (sides := levels.die_gained(at.rules, *sheets))):
            return None
        picks = [
            (Option("fixed", f"Take {maximum.fixed_face(sides)}"), False),
            (Option("roll", f"Roll d{sides}"), True),
        ]
        return at.but(is_required=True).choice(picks) or None


class LevelChoices(FieldWords):
    """The fields that change with a level. A dialog asks only for what that level opens."""

    def ask(self, at: Asking[Scope]) -> tuple[TypedField, ...] | None:
        if (sheets := _before_and_after(at)) is None:
            return None
        before, after = sheets
        added: dict[str, list[str]] = {}
        left = choices.opened(at.rules, before, after)
        for place, choice in enumerate(left):  # A feat that is chosen may add choices of its own to the list.
            had = replace(after, feats=(*after.feats, *added.get("feats", ())))
            for key, entry in _chosen(at, f"choice{place}", had, choice):
                added.setdefault(key, []).append(entry)
                feat = library.classes(at.rules).feats[entry] if key == "feats" else None
                if feat and feat.choose:
                    left.append(OpenChoice(feat.name, feat.choose, choices.count_in(at.rules, feat, after.level)))
        added |= _spells(at, before, after)
        given = [_addition(key, entries, is_count=key in at.rules.abilities.names) for key, entries in added.items()]
        return (*given, *_ranks(at, after)) or None


def _addition(key: str, entries: list[str], is_count: bool) -> TypedField:
    return TypedField(key, f"+{len(entries) if is_count else ','.join(entries)}", is_signed=True, is_change=True)


def _chosen(at: Asking[Scope], name: str, who: Character, choice: OpenChoice) -> Iterator[tuple[str, str]]:
    """The key of a field, and an entry to add to it, for each thing that is chosen. An ability's entry is a point."""
    rules, rule, feats = at.rules, choice.rule, tuple[str, ...]()
    place = at.part(name, choice.name if choice.number == 1 else f"{choice.name} ({choice.number})")
    if rule.feats:
        picks = [(Option(key, feat.name), key) for key, feat in levels.feats_for(rules, who, rule).items()]
        unset = "Raise abilities" if rule.points else "As usual" if rule.usual else "Later"
        feats = place.several(picks) if choice.number > 1 else tuple(filter(None, [place.choice(picks, unset)]))
        yield from (("feats", key) for key in feats)
    if rule.tier:
        below = list(rules.ranks.gives)[: list(rules.ranks.gives).index(rule.tier)] if rules.ranks.gives else []
        skills = (key for key in rule.among or rules.skills if classes.tier_of(rules, who, key) in (below or [""]))
        chosen = place.several((Option(key, rules.skills[key].name), key) for key in skills)
        if len(chosen) > choice.number:
            place.refuse(f"Choose at most {choice.number}.")
        yield from ((rule.tier, key) for key in chosen)
    scores = {key: who.abilities.get(key, sheet.plain_score(rules)) for key in rules.abilities.names}
    for point in range(0 if feats else min(MAX_POINTS_ASKED, rule.points * choice.number)):
        options = [(Option(key, rules.abilities.names[key], str(score)), key) for key, score in scores.items()]
        if ability := at.part(f"{name}-point{point}", "And 1 to" if point else "Add 1 to").choice(options, "Later"):
            yield ability, ""


def _spells(at: Asking[Scope], before: Character, after: Character) -> dict[str, list[str]]:
    key = next((key for key, level in after.classes if (key, level) not in before.classes), "")
    known = levels.spells_for(at.rules, after, key) if key else {}
    newest = sorted(known, key=lambda name: -known[name])
    picks = ((Option(name, name, f"level {known[name]}" if known[name] else "no slot"), name) for name in newest)
    chosen = at.part("spells", "New spells").several(picks)
    return {"spells": list(chosen)} if chosen else {}


def _ranks(at: Asking[Scope], who: Character) -> Iterator[TypedField]:
    """A box for each skill that can take more ranks. Those in which they have none are folded."""
    rules, budget = at.rules, limits.point_budget(at.rules, who)
    points = "" if budget is None else f", {counted(max(0, budget - sum(who.ranks.values())), 'point')} to spend"
    for key, cap in levels.room_for_ranks(rules, who).items():
        skill, _, speciality = key.partition("/")
        label, now = f"{rules.skills[skill].name} {plain_label(speciality)}".strip(), who.ranks.get(key, 0)
        is_folded = bool(who.ranks or who.tiers) and not (now or key in who.tiers)
        place = at.part(key, f"{label} (to {cap})", folded=is_folded, usual=now or None, hint=f"0{points}")
        with place.refusals():
            if (text := place.number()) and (ranks := whole_number(text, label, 0)) != now:
                yield TypedField(key, str(ranks))
