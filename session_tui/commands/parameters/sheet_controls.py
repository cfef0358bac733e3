"""The controls for a sheet's fields in a dialog. They show what it has now, and give only what is changed."""

from collections.abc import Iterator

from session_tui.commands.parameters.people import has_hit_points
from session_tui.commands.scope import Scope
from session_tui.game.characters import fields
from session_tui.game.characters.editing import TypedField
from session_tui.game.model.checks import Check
from session_tui.game.model.powers import Power
from session_tui.game.powers import arsenal, notation
from session_tui.game.powers.kinds import SavedDamage
from session_tui.game.sheets import modifiers
from session_tui.game.sheets.field_table import SheetField, choices_for, field_for, sheet_fields
from session_tui.game.sheets.skills import check_label, rollables
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option, plain_label
from session_tui.grammar.kinds import Signed
from session_tui.grammar.own_words import NewName
from session_tui.grammar.readers import list_items, whole_number
from session_tui.rules.model import Ruleset, once_per_ruleset
from session_tui.text import plain_signs

_NAME, _BONUS, _DAMAGE = NewName(), Signed(), SavedDamage()


def _entry_label(rules: Ruleset, entry: str) -> str:
    skill, _, speciality = entry.partition("/")
    if skill in rollables(rules):
        return check_label(rules, Check(skill=skill, speciality=speciality))
    return plain_label(entry.replace(":", " "))


@once_per_ruleset
def _entries_offered(rules: Ruleset) -> dict[str, dict[str, str]]:
    """For each field that is a list, the label of each entry that it could have."""
    offered = {key: choices_for(rules, each) for key, each in sheet_fields(rules).items() if each.kind == "list"}
    branches = ((key, each.specialities) for key, each in rules.skills.items())
    offered["picks"] = tuple(
        f"{key}/{name}" for key, rule in branches if rule and not rule.own_ranks for name in rule.names
    )
    offered["traits"] = tuple(rules.traits)
    offered["gear"] = tuple(
        key for key, skill in rules.skills.items() if any(e.gear for e in (skill, *skill.uses.values()))
    )
    for key in rules.ranks.gives:
        offered[key] = (*rules.skills, *(check for check in rules.checks if check not in rules.abilities.names))
    return {key: {entry: _entry_label(rules, entry) for entry in entries} for key, entries in offered.items()}


class SheetControls:
    """The controls for the fields of a new sheet, or of those that the earlier parameter `who` names."""

    def __init__(self, at: Asking[Scope], is_improvised: bool) -> None:
        named = [at.scope.known.characters[who] for who in at.earlier("who", ())]
        self._at, self._rules, self._is_new = at, at.rules, not named
        self._who = named[0] if len(named) == 1 else None
        self._is_improvised = is_improvised or any(who.improvised for who in named)
        self._now = fields.fields_of(at.rules, self._who) if self._who else {}
        if self._who and self._who.max_hp is not None:
            self._now["max-hp"] = str(self._who.max_hp)

    def changes(self) -> Iterator[TypedField]:
        branches = [key for key in self._now if "/" in key]
        for key in (*sheet_fields(self._rules), *branches):
            field = field_for(self._rules, key, self._is_improvised)
            if field is None or not self._has(field):
                continue
            label = self._rules.abilities.names.get(key) or field.label
            label = _entry_label(self._rules, key) if field.part == "ranks" else label
            place = self._at.part(key, label, folded=not self._is_up_front(field))
            with place.refusals():
                if field.has_definitions:
                    yield from self._definitions(place, field)
                elif field.kind == "list":
                    yield from self._entries(place, field)
                else:
                    yield from self._value(place, key, field)

    def _has(self, field: SheetField) -> bool:
        scope, key, rules = self._at.scope, field.key, self._rules
        if field.seen_by == "gm" and not scope.seat.is_gm:
            return False
        if key in ("hp", "max-hp"):
            is_counted = "max-hp" in self._now or (not self._is_new and self._who is None)
            return (key == "max-hp") == is_counted and (scope.seat.is_gm or has_hit_points(scope))
        if key in self._now and key not in ("purse", "pools"):
            return True
        everyone = scope.known.characters.values()
        match field.part:
            case "purse":
                return self._is_new
            case "classes" | "feats" | "casting":
                return not self._is_improvised
            case "pools":
                return False
            case "stats" if rules.attack and rules.attack.defences and field.kind == "count":
                # Where attacks are opposed, a number such as AC matters only to a table that has taken it up.
                return rules.stats[key].default is not None or any(key in who.stats for who in everyone)
            case "bonus":
                return self._is_improvised
            case "ranks":
                return self._is_improvised or (field.section != "checks" and not rules.ranks.gives)
            case "armor":
                return any(each.armor for each in rules.skills.values())
            case "reduction":
                return bool(rules.damage.qualities)
            case "powers":
                return self._is_new or self._who is not None
        return True

    def _is_up_front(self, field: SheetField) -> bool:
        rules = self._rules
        if field.key in ("hp", "max-hp"):
            return has_hit_points(self._at.scope)
        is_the_defence = rules.attack is not None and field.key == rules.attack.against
        if self._is_improvised:
            return field.key == "bonus" or is_the_defence
        return field.key in ("level", "class") or (not self._is_new and (field.part == "abilities" or is_the_defence))

    def _value(self, at: Asking[Scope], key: str, field: SheetField) -> Iterator[TypedField]:
        """A number is the new value, and never a step."""
        now = self._now.get(key, "")
        at = at.but(usual=now, hint={"hp": "12 or 2d8", "purse": "20 gp", "reduction": "5 or 10/silver"}.get(key, ""))
        at.hint = at.hint or self._implied(key, field)
        if not field.is_number or key == "hp":
            text = at.text(
                (Option(each, plain_label(each)) for each in choices_for(self._rules, field)),
                is_long=field.seen_by == "gm",
            )
        elif text := plain_signs(at.number()):
            if field.kind == "count" and text.startswith("+"):
                at.refuse("Give the new number itself, with no plus sign.")
            text = str(whole_number(text, at.label, field.lowest, field.highest))
        if text != now.replace("\n", " ").strip():
            yield TypedField(key, text)

    def _implied(self, key: str, field: SheetField) -> str:
        """What a number counts as while the sheet leaves it out, so that a step up from it is no fall."""
        if field.part == "abilities":
            return "10" if self._rules.abilities.are_scores else "0"
        stat = modifiers.stat(self._rules, self._who, key) if self._who and key in self._rules.stats else None
        return "" if stat is None else str(stat)

    def _entries(self, at: Asking[Scope], field: SheetField) -> Iterator[TypedField]:
        now = list_items(self._now.get(field.key, ""))
        labels = {each: _entry_label(self._rules, each) for each in now} | _entries_offered(self._rules)[field.key]
        chosen = at.but(usual=now).several((Option(each, label), each) for each, label in labels.items())
        added, dropped = [each for each in chosen if each not in now], [each for each in now if each not in chosen]
        if added and (dropped or self._is_new):
            yield TypedField(field.key, ",".join(chosen))
        elif added or dropped:
            yield TypedField(field.key, ("+" if added else "-") + ",".join(added or dropped), True, True)

    def _definitions(self, at: Asking[Scope], field: SheetField) -> Iterator[TypedField]:
        """Ticks for those that they have and those that the ruleset lists, and boxes for one of their own."""
        is_spell = field.key == "spells"
        now = {notation.split_entry(each)[0]: each for each in notation.entries(self._now.get(field.key, ""))}
        listed = {name: notation.entry_of(name, "") for name in arsenal.listed_words(self._rules, is_spell)}
        entries = now | {name: entry for name, entry in listed.items() if name not in now}
        chosen = [*at.but(usual=[*now.values()]).several((Option(name, name), each) for name, each in entries.items())]
        if name := _NAME.ask(at.part("new", "Another spell" if is_spell else "Another weapon")):
            power = Power(
                name=name,
                damage=_DAMAGE.ask(at.part("damage", "Its damage", hint="1d8")) or "",
                bonus=_BONUS.ask(at.part("bonus", "To hit", hint="from the sheet")),
                ranged=at.part("ranged", "Ranged").switch(),
            )
            chosen.append(notation.entry_of(name, notation.power_words(power)))
        if set(chosen) != set(now.values()):
            yield TypedField(field.key, "; ".join(chosen))
