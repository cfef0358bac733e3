"""Rolling what an attack or a spell does, as changes that are ready to land."""

from collections.abc import Callable, Sequence
from functools import partial

from session_tui.dice.cup import Thrown
from session_tui.dice.notation import parse_dice
from session_tui.game.deeds.model import NOBODY, Deed, actor, addends, given, plain_sum
from session_tui.game.model.changes import AnyChange, HitPoints, NewEffect, NewWound, SaveWord, Threat
from session_tui.game.model.characters import Character, Effect
from session_tui.game.model.checks import Check
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.powers import SAVE, THEIR_START, THEIR_TURN, TURN, Power
from session_tui.game.plans.plan import plan_check
from session_tui.game.powers import provisos
from session_tui.game.powers.damage import parts_of
from session_tui.game.rolls import rolling
from session_tui.game.sheets import bodies, conditions, features, modifiers
from session_tui.game.sheets.facts import Situation
from session_tui.game.sheets.skills import against_a_spell, named_check
from session_tui.game.terms import Term, dice_among, stacked, total_of
from session_tui.game.transaction import Transaction
from session_tui.rules.aims import DAMAGE_FACE
from session_tui.rules.model import Condition, Critical, Ruleset
from session_tui.structs import replace

Landing = HitPoints | NewWound | NewEffect
ADVANTAGES = {"adv": 1, "dis": -1}


def _together(throws: Sequence[Thrown]) -> Thrown:
    faces = tuple(face for each in throws for face in each.faces)
    total, fixed = sum(each.total for each in throws), sum(each.fixed for each in throws)
    were_typed = [each.typed and at not in each.filled_in for each in throws for at in range(len(each.faces))]
    filled_in = tuple(at for at, typed in enumerate(were_typed) if not typed) if any(were_typed) else ()
    return Thrown(total, faces, any(were_typed), fixed=fixed, filled_in=filled_in)


def _throw_part(tx: Transaction, text: str, owner: CharacterId, times: int, with_numbers: bool) -> Thrown:
    """Throw one part's dice `times` times. The numbers added to them count once, or each time `with_numbers`."""
    dice = parse_dice(text)
    thrown = _together([tx.cup.throw(dice, owner, "the damage") for _ in range(times)])
    extra = 0 if with_numbers else thrown.fixed - thrown.fixed // times
    return thrown._replace(total=thrown.total - extra, fixed=thrown.fixed - extra)


def _take_once_a_turn(tx: Transaction, who: CharacterId, name: str) -> bool:
    """False if they have had it in this turn. Outside a fight, each attack is a turn."""
    fighter, turn = tx.state.combatants.get(who), tx.state.shown_turn or tx.state.turn
    if fighter and turn:
        if (name, turn) in fighter.added:
            return False
        if not tx.secret:
            tx.update(replace(fighter, added=(*(each for each in fighter.added if each[1] == turn), (name, turn))))
    return True


def _for_better_faces(
    tx: Transaction, attacker: Character, attack: Check, throws: Sequence[Thrown], again: Callable[[], Thrown]
) -> list[Term]:
    """What features add by raising low faces, or by a second throw. Whoever throws real dice makes that themselves."""
    if not (found := modifiers.for_a_power(tx.rules, attacker, DAMAGE_FACE, Situation(tx.state, attack))):
        return []
    raiser = max(found, key=lambda each: each.base or 0)

    def raised(thrown: Thrown) -> int:
        return sum(max(0, (raiser.base or 0) - face) for face in thrown.faces)

    terms, first = [Term(raiser.held.name, sum(map(raised, throws)), secret=raiser.held.secret)], throws[0]
    name = modifiers.rerolled_by(found)
    if name and first.faces and _take_once_a_turn(tx, attacker.id, name) and not first.typed:
        with tx.cup.withholding_typed():
            second = again()
        terms.append(Term(name, second.total + raised(second) - first.total - raised(first)))
    return [term for term in terms if term.value > 0]


def roll_hit(
    tx: Transaction, attacker: Character, attack: Check, text: str, critical: Critical | None, is_hit: bool = True
) -> HitPoints:
    """The damage of an attack, with whatever the attacker adds to it if it has hit."""
    how, times = (critical.multiplies, critical.times) if critical else ("", 1)
    parts = parts_of(text)
    throws = [
        _throw_part(
            tx, part.dice, attacker.id, times if how == "dice" or (how == "weapon" and not at) else 1, how != "dice"
        )
        for at, part in enumerate(parts)
    ]
    found = modifiers.on_damage(
        tx.rules, attacker, Situation(tx.state, attack, tx.state.characters.get(attack.defender))
    )
    found = found if is_hit else []
    rolling.use_up(tx, (attacker.id, attack.defender), modifiers.used_up(found), tx.secret)
    added = stacked(modifiers.terms_in(found))
    terms = [term._replace(value=term.value * (times if how == "weapon" else 1)) for term in added if term.value]
    dice = dice_among(added) * (times if how == "dice" else 1)
    rolled = rolling.throw_bonus_dice(tx, dice, attacker.id)
    terms += rolled
    again = partial(
        _throw_part, tx, parts[0].dice, attacker.id, times if how in ("dice", "weapon") else 1, how != "dice"
    )
    terms += _for_better_faces(tx, attacker, attack, throws, again)
    factor = times if how == "total" else 1
    thrown = _together(throws)

    # A penalty cannot eat into the later parts, such as a flaming sword's fire.
    later = [(part.type, max(0, each.total) * factor) for part, each in zip(parts[1:], throws[1:], strict=True)]
    beyond_first = sum(amount for _, amount in later)

    def dealt(among: Sequence[Term]) -> int:
        return max(tx.rules.damage.least, (throws[0].total + total_of(among)) * factor) + beyond_first

    seen = [term for term in terms if not term.secret]
    whole, shown = dealt(terms), dealt(seen)
    if tx.is_logged and (thrown.faces or terms):
        total, unseen = (thrown.total + total_of(terms)) * factor, (total_of(terms) - total_of(seen)) * factor
        roll = replace(plain_sum(thrown, text), total=total, terms=addends(terms), unseen=unseen)
        facts = given(times=times if critical else 0)
        tx.record(Deed("dealt", actor(attacker), amount=whole, unseen=whole - shown, facts=facts, roll=roll))
    types = {(term.type, term.dice): each.rule.deals for each in found for term in each.terms if each.rule.deals}
    own = ((types.get((term.type, term.dice)), each.value * factor) for term, each in zip(dice, rolled, strict=True))
    later += [(kind, amount) for kind, amount in own if kind]
    by_type = ((parts[0].type, whole - sum(amount for _, amount in later)), *later)
    return HitPoints(
        who=attack.defender, amount=-whole, unseen=shown - whole, parts=by_type, weapon=(), critical=bool(critical)
    )


def roll_once(tx: Transaction, text: str, user: Character | None = None, heals: bool = False) -> HitPoints:
    """Roll one amount for all who are caught. The caller fills in `who` for each of them."""
    parts, owner = parts_of(text), user.id if user else ""
    dice = [parse_dice(part.dice) for part in parts]
    throws = [tx.cup.throw(each, owner) if dice[1:] else tx.cup.throw_or_take_total(each, owner) for each in dice]
    by_type = tuple((part.type, max(0, each.total)) for part, each in zip(parts, throws, strict=True))
    total, thrown = sum(amount for _, amount in by_type), _together(throws)
    if thrown.faces:
        tx.record(Deed("threw", actor(user) if user else NOBODY, roll=replace(plain_sum(thrown, text), total=total)))
    return HitPoints(who=NO_ONE, amount=total) if heals else HitPoints(who=NO_ONE, amount=-total, parts=by_type)


def inflicted(tx: Transaction, user: CharacterId, power: Power, whom: CharacterId) -> list[NewEffect]:
    """The conditions and effects that a power gives one target."""
    until = {TURN: user, THEIR_TURN: whom, THEIR_START: whom}.get(power.ending, NO_ONE)
    seconds = tx.span(power.time, user) if power.time else None
    blank = Effect(
        name="",
        until=until,
        early=power.ending == THEIR_START,
        worsens=power.worsens,
        worse_lasts=power.worse_lasts,
        save=power.save if power.ending == SAVE else "",
        dc=int(power.dc) if power.ending == SAVE else 0,
        by=user if power.concentration else NO_ONE,
        concentration=power.name if power.concentration else "",
        slot=power.level if power.is_spell else None,
    )
    if power.stays and not power.lasts:  # It is an area that knocks down or the like, and they get up by themselves.
        blank = Effect(name="")
    keys = power.inflicts[:1] if power.chooses_effect else power.inflicts
    given = [conditions.recognised(tx.rules, replace(blank, name=key, giver=user)) for key in keys]
    for at, each in enumerate(given):
        if not each.save and (rule := features.lasting(tx.rules, each.condition)) and rule.sustained:
            given[at] = replace(each, dc=power.escape or int(power.dc or 0))
    return [NewEffect(who=whom, effect=each, seconds=seconds) for each in _tied_together(tx.rules, given, user)]


def _tied_together(rules: Ruleset, given: list[Effect], user: CharacterId) -> list[Effect]:
    """All that one attack or spell gives ends with the first of it, or with its hold. A fall is got up from apart."""
    ruled = [(each, features.lasting(rules, each.condition) or Condition()) for each in given]
    holds = [replace(each, by=user) for each, rule in ruled if rule.sustained]
    lasting = holds + [each for each, rule in ruled if not (rule.sustained or rule.ends_at_will)]
    parts = [replace(each, part_of=lasting[0].name, by=lasting[0].by) for each in lasting[1:]]
    loose = [each for each, rule in ruled if rule.ends_at_will and not rule.sustained]
    if lasting:
        loose = [replace(each, save="", dc=0) for each in loose]
    return [*lasting[:1], *parts, *loose]


def save_against(tx: Transaction, power: Power) -> Check:
    check = replace(named_check(tx.rules, power.save), target=int(power.dc), forced=True)
    return against_a_spell(tx.rules, check) if power.is_spell else check


def with_words(save: Check, whom: CharacterId, said: Sequence[SaveWord]) -> Check:
    """One target's save, with what the line says of it."""
    words = dict.fromkeys(each.word for each in said if whom in each.whom or not each.whom)
    circumstances = (word for word in words if word not in ADVANTAGES and word not in save.words)
    advantage = sum({save.advantage, *(ADVANTAGES.get(word, 0) for word in words)})
    return replace(save, advantage=advantage, words=(*save.words, *circumstances))


def _fitted(tx: Transaction, user: CharacterId, power: Power, whom: CharacterId) -> Power:
    """With the save that this target is better at, and with a size in place of one that goes by the user's."""

    def worth(save: str) -> tuple[int, int]:
        plan = plan_check(tx.state, tx.rules, tx.character(whom), named_check(tx.rules, save), "prelude")
        return plan.seen_modifier + modifiers.PASSIVE_ADVANTAGE * plan.advantage, save == power.save

    only = bodies.relative_to(tx.rules, tx.character(user), power.only)
    return replace(power, only=only, save=max(power.save, power.or_save, key=worth) if power.or_save else power.save)


def results(
    tx: Transaction, user: CharacterId, power: Power, whom: CharacterId, amount: HitPoints | None, hit: bool
) -> list[AnyChange]:
    """All that a power does to one target. After a hit, a save is only against the conditions."""
    harm: list[Landing] = []
    proviso = provisos.of(tx.rules, power)
    if amount:
        has_qualities = amount.weapon is not None or power.qualities
        amount = replace(
            amount, dr=power.dr, with_wound=bool(power.wound), drains=proviso.drains, lowers_maximum=power.drains
        )
        harm.append(replace(amount, who=whom, weapon=power.qualities if has_qualities else None))
    harm += [NewWound(who=whom, kind=power.wound, dr=power.dr)] if power.wound else []
    power = _fitted(tx, user, power, whom) if power.or_save or power.only else power
    riders = inflicted(tx, user, power, whom)
    if riders and power.only and not tx.force and not bodies.is_within(tx.rules, tx.character(whom), power.only):
        tx.record(Deed("immune", tx.actor(whom), name=riders[0].effect.name))
        riders = []
        if hit or not harm:  # Nothing is left to save against.
            return [*harm]
    if not power.save or (power.aim and tx.character(user).npc == tx.character(whom).npc):
        return [*harm, *riders]
    lands = (*(() if hit else harm), *riders)
    save = conditions.save_to_avoid(tx.rules, tx.character(whom), save_against(tx, power), [e.effect for e in riders])
    half = not hit and (power.half or bool(user and provisos.always_halves(tx.rules, tx.character(user), power)))
    threat = Threat(who=whom, name=power.name, save=save, lands=lands, half=half)
    if user and proviso is not provisos.NONE:
        scope = provisos.facing(tx.rules, tx.character(user), tx.character(whom))
        advantage = sum({save.advantage, max(-1, min(1, scope.number_or(proviso.save_advantage, 0)))})
        passed = False if scope.number_or(proviso.save_fails, 0) else None
        threat = replace(threat, save=replace(save, advantage=advantage), passed=passed)
    return [*(harm if hit else ()), replace(threat, is_evident=not tx.actor(user).unseen and not tx.secret)]
