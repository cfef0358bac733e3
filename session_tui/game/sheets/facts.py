"""What any formula can read of a character and of what they are doing. No modifier counts here, so none can loop."""

from typing import NamedTuple

from session_tui.game.calendar import almanac, calendar_of
from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.sheets import classes, features, pool_sizes, sheet, wares
from session_tui.game.state import State
from session_tui.names import fold, singulars
from session_tui.rules.formula import NotGiven
from session_tui.rules.model import Ruleset


class Situation(NamedTuple):
    """What a number is wanted for. A modifier whose formula names a part that is missing is passed over."""

    state: State | None = None
    check: Check | None = None
    """The roll that is being made, by either side."""
    other: Character | None = None
    """The other side."""
    ability: str = ""
    """The one that the roll uses."""
    slot: int | None = None
    """The level at which a spell is cast."""


NOWHERE = Situation()


def given(value: int | None, name: str) -> int:
    if value is None:
        raise NotGiven(name)
    return value


def of_situation(rules: Ruleset, at: Situation, key: str, detail: str) -> int | None:
    """None if the name is not one of a situation's."""
    check = at.check
    match key:
        case "word":
            return int(bool(check and detail in (*check.words, check.speciality, *attack_words(check))))
        case "slot" if at.slot is not None:
            return at.slot
        case "given" if detail:
            return int(check.numbers.get(detail, 0)) if check else 0
        case "uses" if detail:
            return int(at.ability == detail)
        case "weapon" if detail:
            return int(bool(check and check.weapon and wares.is_a(rules, check.weapon, detail)))
        case "date" | "moon" if detail:
            if at.state is None:
                raise NotGiven(key)
            return given(almanac.number_named(calendar_of(at.state, rules), at.state.clock, key, detail), key)
    return None


def attack_words(check: Check) -> tuple[str, ...]:
    """The kind of attack that it is, if it is one."""
    return ("ranged" if check.ranged else "melee",) if check.defender or check.weapon else ()


def _is_a(wanted: str, name: str) -> bool:
    """A steel shield is a shield, and a scroll of shield is not."""
    return wanted in singulars(name) or (" of " not in name.lower() and wanted in singulars(name.rpartition(" ")[2]))


def _with_detail(rules: Ruleset, who: Character, key: str, detail: str) -> int | None:
    wanted = fold(detail)
    match key:
        case "effect" | "trait" | "value":
            sources = {"effect": ("condition", "effect"), "trait": ("trait",)}.get(
                key, ("condition", "effect", "trait")
            )
            seen = (each for each in features.of(rules, who).held if each.source in sources and not each.secret)
            value = max((each.value for each in seen if wanted in (fold(each.key), fold(each.name))), default=0)
            return value if key == "value" else int(value > 0)
        case "feature":
            return int(any(fold(each.key) == wanted for each in classes.grants_of(rules, who)))
        case "level":
            return dict(who.classes).get(detail, 0)
        case "dc":
            return max((e.dc for e in who.effects if fold(e.condition) == wanted and not e.secret), default=0) or None
        case "pool":
            return pool_sizes.left_in(rules, who, detail)
        case "holds":
            known = (item for item in who.items if not item.secret)
            return sum(item.count for item in known if _is_a(wanted, item.name) or wares.is_a(rules, item.name, detail))
        case "wears":
            worn = ((item.name, *wares.sorts_worn(rules, item)) for item in who.items if item.worn and not item.secret)
            return sum(wanted in map(fold, names) for names in worn)
        case "score" if detail in rules.abilities.names:
            return who.abilities.get(detail, sheet.plain_score(rules))
        case "immune":
            return int(features.is_immune(rules, who, detail))
        case "race":
            return int(fold(who.race) == wanted)
        case "kind":
            return int(features.kind_of(rules, who) == detail)
        case "size" if detail in rules.sizes:
            return list(rules.sizes).index(detail)
    skill_key, _, speciality = detail.partition(".")
    if key == sheet.RANKS and (skill := rules.rollable(skill_key)):
        among = [speciality] if speciality else ["", *sheet.specialities_of(who, skill)]
        # An improvised character counts as trained, and no more than that.
        spent = max(sheet.ranks_in(who, skill, each) for each in among)
        return 1 if who.improvised else spent + sheet.given_ranks(rules, who, skill).value
    return None


def of_character(rules: Ruleset, who: Character, key: str, detail: str = "") -> int:
    """The value of a name such as `hp` or `effect.prone`, with hyphens for underscores, and parted at its dot."""
    if detail:
        return given(_with_detail(rules, who, key, detail), key)
    if key in rules.stats:
        return given(sheet.stat(rules, who, key), key)
    match "" if key in rules.abilities.names else key:
        case "penalties":
            return who.penalties
        case "armor":
            return who.armor
        case "hp":
            return given(who.hp, key)
        case "max-hp":
            return given(who.max_hp, key)
        case "nonlethal":
            return who.nonlethal
        case "npc":
            return int(who.npc)
        case "dead":
            return int(sheet.is_dead(rules, who))
        case "dying":
            return int(sheet.is_dying(rules, who))
        case "improvised":
            return int(who.improvised)
        case "size" if (size := features.size_of(rules, who)) in rules.sizes:
            return list(rules.sizes).index(size)
    return int(sheet.basics(rules, who)(key))


def read(rules: Ruleset, who: Character, at: Situation, held: features.HeldFeature | None, name: str) -> int:
    """The value of a name in a formula of a feature that they hold."""
    key, _, detail = name.replace("_", "-").partition(".")
    if held and held.item and name == "masterwork":
        return int(held.item.masterwork)
    if held and name == "value":
        return held.value
    if held and held.effect and name == "slot" and at.slot is None:
        return held.effect.slot or 0
    if key == "other" and key not in rules.stats:
        if detail == "source":
            return int(bool(held and held.effect and at.other and at.other.id in (held.effect.by, held.effect.giver)))
        if at.other is None:
            raise NotGiven(key)
        return of_character(rules, at.other, *detail.partition(".")[::2]) if detail else 1
    if name == "trained" and at.check and (skill := rules.rollable(at.check.skill)):
        return int(sheet.is_trained(rules, who, skill, at.check.speciality))
    found = of_situation(rules, at, key, detail)
    return of_character(rules, who, key, detail) if found is None else found
