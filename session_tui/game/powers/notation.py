"""Attacks, spells and pools as words, in both directions. Commands, sheets, the bestiary and rulesets all use these."""

import re
from functools import lru_cache
from typing import Annotated, Any, Self, cast

from msgspec import structs

from session_tui.dice.notation import DICE_WORD
from session_tui.errors import Incomplete, Refusal
from session_tui.game.model.powers import (
    ALWAYS,
    CASES,
    FRIENDS,
    HIT,
    MAX_STEPS,
    MELEE_HIT,
    NO_ROLL,
    SAVE,
    SELF,
    SPELL,
    TRIGGERS,
    UNTIMED,
    AttackStep,
    Pool,
    Power,
)
from session_tui.game.powers import damage, kinds
from session_tui.game.powers.damage_words import BARE_WOUND, WOUND_KIND, CheckNamed, Qualities
from session_tui.game.powers.kinds import REFILL, THEN, Clearable
from session_tui.game.sheets.skills import with_weapon_words
from session_tui.grammar.declaring import ANYWHERE, RARE, UNLISTED, Group, Key, Label, When
from session_tui.grammar.kinds import Choice, Flag, OneOf, Several, Signed, WholeNumber
from session_tui.grammar.readers import tidy_name
from session_tui.grammar.reading import read_group
from session_tui.grammar.setting import Context, Setting
from session_tui.grammar.writing import written
from session_tui.rules.formula import NotGiven, fill
from session_tui.rules.model import NO_ACTION, Ruleset, once_per_ruleset
from session_tui.structs import replace

MAX_POOL = 10_000
MAX_TEXTS_KEPT = 4000
NO_RATING = -1
"""The damage rating of dr=none, since 0 is a rating."""
_ENTRY = re.compile(r'(?:"[^"]*"?|[“„][^“”"]*[”“]|[^;"])+')
_BEGINS_THE_WORDS = re.compile(rf"\s(?:[+-][0-9]|{DICE_WORD}|\{{|[a-z]+=|[0-9]+\s+[a-z]+=)")

_ACTION = Choice("action", lambda at: (*at.rules.actions.kinds, NO_ACTION))
_ACTIONS = Several(_ACTION, MAX_STEPS)
_AIM = Choice("aim", lambda at: (SELF, FRIENDS), "self|friends")
_TRIGGER = Choice("moment", lambda at: TRIGGERS, "MOMENT")
_CASE = Choice("case", lambda at: CASES, "CASE")
_DAMAGE_TYPE = Choice("type of damage", lambda at: at.rules.damage.types, "TYPE")
_CONDITION = Choice("condition", lambda at: at.rules.conditions, "CONDITION")
_STAT = Choice("stat", lambda at: at.rules.stats, "STAT")
_NO_RULES = cast(Setting, None)
"""The kinds here need the rules only to read."""
_UNLESS_KEYED = When(lambda at: not at.earlier("keyed_damage"))
_BLANK = Power(name="")


def _amount(called: str, lowest: int, highest: int, blank: int) -> Clearable:
    return Clearable(WholeNumber(lowest, highest, called), blank)


def _has_properties(at: Context[Setting]) -> bool:
    return any(kinds.Properties().options(at))


def _has_a_save(at: Context[Setting]) -> bool:
    return bool(at.earlier("save"))


class PowerTerms(Group, frozen=True, kw_only=True):
    """What the words of an attack or a spell say. Each is a field of `Power`, and None where they leave it alone."""

    bonus: Annotated[int | None, Signed(), ANYWHERE, Label("To hit", "from the sheet", up_front=True)] = None
    damage: Annotated[str | None, kinds.SavedDamage(), ANYWHERE, _UNLESS_KEYED, Label(up_front=True)] = None
    keyed_damage: Annotated[str | None, kinds.SavedDamage(), Key("damage"), UNLISTED] = None
    qualities: Annotated[tuple[str, ...] | None, Qualities(), ANYWHERE, RARE, Label("Counts as")] = None
    properties: Annotated[
        tuple[str, ...] | None, Clearable(kinds.Properties(), ()), Key(), RARE, Label(when=_has_properties)
    ] = None
    added_properties: Annotated[tuple[str, ...] | None, kinds.AddedProperties(), ANYWHERE, UNLISTED] = None
    count: Annotated[str | None, kinds.AttackCount(), ANYWHERE, Label("Attacks in one action")] = None
    ranged: Annotated[bool | None, OneOf({"ranged": True, "melee": False}), ANYWHERE, Label("Reach", up_front=True)] = (
        None
    )
    half: Annotated[
        bool | None, Flag(), ANYWHERE, RARE, Label("Half damage on a save", up_front=_has_a_save, after="dc")
    ] = None
    concentration: Annotated[bool | None, Flag(), ANYWHERE, RARE, Label("Needs concentration")] = None
    extra: Annotated[bool | None, Flag(), ANYWHERE, RARE, Label("Adds to another hit")] = None
    once: Annotated[bool | None, Flag("once-a-turn"), ANYWHERE, RARE, Label("Adds once in a turn")] = None
    heals: Annotated[str | None, Clearable(kinds.Healing()), Key("heals", "heal"), RARE, Label(hint="1d8")] = None
    roll: Annotated[str | None, Clearable(CheckNamed(), none=NO_ROLL), Key(), RARE, Label("Attacks with")] = None
    against: Annotated[str | None, Clearable(_STAT), Key(), RARE, Label("Must reach")] = None
    crit: Annotated[
        tuple[int | None, int | None] | None,
        Clearable(kinds.CriticalRange(), (None, None)),
        Key(),
        Label("Critical", "19/x2"),
    ] = None
    wound: Annotated[
        str | None, Clearable(WOUND_KIND), Key(), RARE, Label(up_front=True, when=lambda at: at.rules.health.wounds)
    ] = None
    bare_wound: Annotated[str | None, BARE_WOUND, ANYWHERE, UNLISTED] = None
    dr: Annotated[
        int | None,
        _amount("dr", 0, 9999, NO_RATING),
        Key(),
        RARE,
        Label("Damage rating", when=lambda at: at.rules.health.keep_focus),
    ] = None
    save: Annotated[
        str | None, Clearable(CheckNamed(saves_first=True)), Key(), Label("Saving throw", up_front=True)
    ] = None
    or_save: Annotated[
        str | None, Clearable(CheckNamed(saves_first=True)), Key("or-save"), RARE, Label("Or, if better")
    ] = None
    dc: Annotated[
        str | None,
        Clearable(kinds.SaveTarget()),
        Key(),
        Label(lambda rules: f"Save {rules.target_term}", up_front=_has_a_save),
    ] = None
    inflicts: Annotated[tuple[str, ...] | None, Clearable(kinds.Inflicted(), ()), Key(), RARE] = None
    escape: Annotated[
        int | None, _amount("escape", 1, 1000, 0), Key(), RARE, Label(lambda rules: f"Escape {rules.target_term}")
    ] = None
    instead: Annotated[str | None, Clearable(kinds.Healing()), Key(), RARE, Label("Other damage dice", "1d4")] = None
    case: Annotated[str | None, Clearable(_CASE), Key("if"), RARE, Label("Deals those if")] = None
    only: Annotated[
        tuple[str, ...] | None,
        Clearable(kinds.Victims(), ()),
        Key(),
        RARE,
        Label("Inflicts it only on", when=lambda at: at.rules.sizes or at.rules.kinds),
    ] = None
    lasts: Annotated[str | None, Clearable(kinds.Lasting(UNTIMED, SAVE)), Key(), RARE, Label(hint="3 rounds")] = None
    worsens: Annotated[str | None, Clearable(_CONDITION), Key(), RARE, Label("A second failure gives")] = None
    worse_lasts: Annotated[
        str | None, Clearable(kinds.Lasting((SAVE,), SAVE)), Key("worse-lasts"), RARE, Label("That lasts", "1 minute")
    ] = None
    drains: Annotated[str | None, Clearable(_DAMAGE_TYPE), Key(), RARE, Label("Lowers the maximum by its")] = None
    stays: Annotated[str | None, Clearable(kinds.Lasting((ALWAYS,))), Key(), RARE, Label("Goes on for", "1 hour")] = (
        None
    )
    again: Annotated[str | None, Clearable(_ACTION, none=NO_ACTION), Key(), RARE, Label("Is repeated by")] = None
    aim: Annotated[str | None, Clearable(_AIM), Key(), RARE, Label("Is meant for")] = None
    choose: Annotated[
        tuple[str, ...] | None, Clearable(kinds.Alternatives(), ()), Key(), RARE, Label("Has a choice of", "fire,cold")
    ] = None
    takes: Annotated[str | None, Clearable(kinds.Lasting()), Key(), RARE, Label("Time to cast", "1 minute")] = None
    ritual: Annotated[bool | None, Flag(), ANYWHERE, RARE, Label("Can be a ritual")] = None
    makes: Annotated[
        tuple[AttackStep, ...] | None,
        Clearable(kinds.AttackSteps(), ()),
        Key(),
        RARE,
        Label("Makes these attacks", "Bite, Claw"),
    ] = None
    action: Annotated[
        tuple[str, ...] | None, Clearable(_ACTIONS, (), none=(NO_ACTION,)), Key(), RARE, Label("Takes")
    ] = None
    level: Annotated[
        int | None,
        _amount("level", 0, 20, 0),
        Key(),
        RARE,
        Label("Level of slot", when=lambda at: at.rules.spells.slots),
    ] = None
    pool: Annotated[str | None, Clearable(kinds.PoolPaidFrom()), Key(), RARE, Label("Paid from")] = None
    cost: Annotated[int | None, _amount("cost", 1, MAX_POOL, 1), Key(), RARE, Label("Cost from that pool")] = None
    uses: Annotated[int | None, _amount("uses", 1, MAX_POOL, 0), Key()] = None
    per: Annotated[str | None, Clearable(REFILL), Key(), Label("Refills each")] = None
    recharge: Annotated[int | None, Clearable(kinds.Recharge(), 0), Key(), RARE, Label("Recharges on", "5")] = None
    when: Annotated[str | None, Clearable(_TRIGGER), Key(), RARE, Label("Is a reaction to")] = None
    guard: Annotated[int | None, _amount("guard", 1, 100, 0), Key(), RARE, Label("Adds to the defence")] = None
    reduces: Annotated[str | None, Clearable(kinds.Reduction()), Key(), RARE, Label("Takes off the damage", "half")] = (
        None
    )
    cancels: Annotated[bool | None, Flag(), ANYWHERE, RARE, Label("Cancels the spell")] = None
    refunds: Annotated[bool | None, Flag(), ANYWHERE, RARE, Label("Its caster keeps the slot")] = None
    note: Annotated[str | None, Clearable(kinds.PowerNote()), Key(), RARE] = None

    def settled(self, scope: Setting) -> Self:
        if self.damage and self.keyed_damage and damage.parts_of(self.damage)[-1].type:
            both = damage.read(scope.rules, [*self.damage.split(), *self.keyed_damage.split()])
            return replace(self, damage=both, keyed_damage=None).settled(scope)
        if None not in (self.damage, self.keyed_damage) or None not in (self.wound, self.bare_wound):
            raise Refusal(f"The line gives {'wound' if self.bare_wound else 'damage'} twice.")
        for text in (
            self.damage,
            self.keyed_damage,
            self.heals,
            self.dc,
            self.count,
            self.reduces,
            self.lasts,
            self.stays,
            self.worse_lasts,
        ):
            _require_known_names(scope.rules, text or "")
        if self.choose and not self.inflicts and not set(self.choose) <= set(scope.rules.damage.types):
            raise Refusal("choose= takes types of damage, or one word for each thing in inflicts=.")
        if (self.takes and not scope.rules.spells.task) or (self.ritual and not scope.rules.spells.ritual):
            raise Refusal(f"{scope.rules.name} has no rule for that.", advice="Begin the spell with a task.")
        terms = replace(self, damage=self.keyed_damage, keyed_damage=None) if self.keyed_damage else self
        return replace(terms, wound=self.bare_wound, bare_wound=None) if self.bare_wound else terms

    def applied_to(self, rules: Ruleset, base: Power) -> Power:
        """The power with what these words change. Damage that names no type keeps the one that it had."""
        given: dict[str, Any] = {key: value for key, value in structs.asdict(self).items() if value is not None}
        if "crit" in given:
            given["threat"], given["times"] = given.pop("crit")
        if "keyed_damage" in given:
            given["damage"] = given.pop("keyed_damage")
        if added := given.pop("added_properties", None):
            given["properties"] = with_weapon_words(rules, given.get("properties", base.properties), added)
        if self.dr == NO_RATING:
            given["dr"] = None
        if self.damage and " " not in self.damage:
            given["damage"] = f"{self.damage} {damage.first_type(base.damage)}".strip()
        power = replace(base, **given)
        if "properties" not in given and not _has_own_roll(power):  # Those that it had were words of that roll.
            power = replace(power, properties=())
        return _require_consistent(power)


def _has_own_roll(power: Power) -> bool:
    return not power.makes and bool(power.rolls_to_hit or power.words)


def _require_known_names(rules: Ruleset, text: str) -> None:
    """Each {formula} may name only what every sheet has."""

    def lookup(name: str) -> int:
        if name.partition(".")[0] != "level" and name not in (
            "slot",
            "spent",
            "casting",
            *(key.replace("-", "_") for key in (*rules.abilities.names, *rules.stats)),
        ):
            raise NotGiven(name)
        return 1

    try:
        if "{" in text:
            fill(text, lookup, rules.tables)
    except NotGiven as unknown:
        raise Refusal(f"“{unknown}” is not level, slot, an ability or a stat.") from None


def _require_consistent(power: Power) -> Power:
    if bool(power.save or power.or_save) != bool(power.save and power.dc) or (power.dc and not power.save):
        raise Incomplete("Give both save= and dc=.", ["dc=" if power.save else "save="])
    if (power.half or power.ending == SAVE) and not power.save:
        raise Incomplete(f"{'half' if power.half else 'lasts=save'} needs save= and dc=.", ["save="])
    if power.lasts and not (power.inflicts or power.concentration or power.guard):
        raise Incomplete("lasts= needs inflicts=, the condition that it is for.", ["inflicts="])
    if power.worsens and power.ending != SAVE:
        raise Incomplete("worsens= needs lasts=save, the save that can be failed again.", ["lasts="])
    if power.worse_lasts and not power.worsens:
        raise Incomplete("worse-lasts= needs worsens=, the condition that it is for.", ["worsens="])
    if "{" in power.worse_lasts:
        raise Refusal("worse-lasts= takes a plain time, with no formula.")
    if power.drains and power.drains not in (part.type for part in damage.parts_of(power.damage)):
        raise Refusal(f"It deals no {power.drains} damage to drain.")
    if bool(power.instead) != bool(power.case):
        raise Incomplete("Give both instead= and if=.", ["if=" if power.instead else "instead="])
    if power.instead and not (power.damage and power.rolls_to_hit):
        raise Refusal("instead= is for the damage of an attack roll.")
    if power.escape and not power.inflicts:
        raise Incomplete("escape= needs inflicts=, the hold that it is for.", ["inflicts="])
    if power.only and not power.inflicts:
        raise Incomplete("only= needs inflicts=, the condition that it limits.", ["inflicts="])
    if power.again and not power.stays:
        raise Incomplete("again= needs stays=, the time in which it can be repeated.", ["stays="])
    if power.makes and (power.damage or power.save or power.heals or power.bonus is not None):
        raise Refusal("makes= lists other attacks, and takes no numbers of its own.")
    if power.extra and (not power.damage or power.save or power.makes or power.bonus is not None):
        raise Refusal("extra is for damage that is added to a hit, with no roll or save of its own.")
    if power.once and not power.extra:
        raise Incomplete("once-a-turn is for damage that is added to a hit, so it needs extra.", ["extra"])
    if (power.guard or power.reduces) and power.when not in (HIT, MELEE_HIT):
        raise Incomplete("guard= and reduces= are for a reaction to a hit.", ["when="], advice="Add when=hit.")
    if power.guard and power.lasts and not (power.time or power.inflicts):
        raise Refusal("A guard lasts for a time, such as lasts=1r.")
    if (power.cancels and power.when != SPELL) or (power.refunds and not power.cancels):
        raise Refusal(
            "Only a reaction to a spell cancels, and only one that cancels refunds.", advice="Add when=spell cancels."
        )
    if power.when and (power.words or power.extra):
        raise Refusal("A reaction cannot be extra damage, or begin with a check, a task or an effect. Try guard=.")
    if power.properties and not _has_own_roll(power):
        raise Refusal(f"{power.properties[0]} is a word of an attack roll, and this has none of its own.")
    if power.heals and power.damage:
        raise Refusal("Give damage or heals=, not both.")
    return replace(power, uses=power.uses or 1) if power.per or power.recharge else power


class StoredPower(Group, frozen=True, kw_only=True):
    """The words of an attack or a spell, as a sheet or a ruleset has them."""

    words: Annotated[str, kinds.KeptCommand(), UNLISTED] = ""
    terms: PowerTerms = PowerTerms()


@once_per_ruleset
def _setting(rules: Ruleset) -> Setting:
    return Setting(rules)


@once_per_ruleset
def _already_read(rules: Ruleset) -> dict[str, StoredPower]:
    """A held weapon is read for every view of its owner, and a creature's attacks for every copy."""
    return {}


def read_power(rules: Ruleset, base: Power, words: str) -> Power:
    """The base, with whatever the words change."""
    known = _already_read(rules)
    if (stored := known.get(words)) is None:
        if len(known) >= MAX_TEXTS_KEPT:
            known.clear()
        stored = known[words] = read_group(StoredPower, words, _setting(rules))
    return stored.terms.applied_to(rules, replace(base, words=stored.words) if stored.words else base)


@lru_cache(maxsize=1024)
def power_words(power: Power) -> str:
    """What `read_power` reads back the same."""
    own = (key for key in PowerTerms.__struct_fields__ if key in Power.__struct_fields__)
    given = {key: value for key in own if (value := getattr(power, key)) != getattr(_BLANK, key)}
    if power.threat or power.times:
        given["crit"] = power.threat, power.times
    if power.uses == 1 and (power.per or power.recharge):
        del given["uses"]
    return f" {THEN} ".join(filter(None, [power.words, written(PowerTerms(**given), _NO_RULES)]))


def entries(text: str) -> list[str]:
    """A sheet's field lists them with semicolons between."""
    return [each.strip() for each in _ENTRY.findall(text) if each.strip()]


@lru_cache(maxsize=1024)
def split_entry(entry: str) -> tuple[str, str]:
    """The name and the words of `Longbow: 1d8 ranged`."""
    found = re.fullmatch(r'\s*(?:"([^"]*)"|([^:]*))\s*:?(.*)', entry, re.DOTALL)
    assert found
    name, words = found[1] or found[2] or "", found[3]
    if not found[1] and (start := _BEGINS_THE_WORDS.search(name)):  # The colon was left out.
        name, words = entry[: found.start(2) + start.start()], entry[found.start(2) + start.start() :]
    return tidy_name(name), words.strip()


def entry_of(name: str, words: str) -> str:
    name = f'"{name}"' if re.search("[;:]" if words else "[;:,]", name) or _BEGINS_THE_WORDS.search(name) else name
    return f"{name}: {words}" if words else name


class PoolTerms(Group, frozen=True, kw_only=True):
    """A pool's size, and what refills it."""

    size: Annotated[int, WholeNumber(0, MAX_POOL, "A pool's size"), ANYWHERE]
    per: Annotated[str, REFILL, Key(), Label("Refills each")] = ""
    recharge: Annotated[int, kinds.Recharge(), Key(), Label("Recharges on", "5")] = 0

    def pool(self, name: str) -> Pool:
        return Pool(name=name, size=self.size, per=self.per, recharge=self.recharge)


def read_pool(rules: Ruleset, name: str, words: str) -> Pool:
    return read_group(PoolTerms, words, _setting(rules)).pool(name)


def pool_words(pool: Pool) -> str:
    return written(PoolTerms(size=pool.size, per=pool.per, recharge=pool.recharge), _NO_RULES)
