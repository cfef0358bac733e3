"""An attack or a saving throw, from a stat block's sentences to the words of a saved attack."""

import re
from dataclasses import dataclass, field

from session_tui.exchange.statblocks.figures import key_for
from session_tui.exchange.statblocks.phrases import DICE, SIZE, Prose, agrees, loose, one_of
from session_tui.game.model.powers import (
    ADVANTAGE,
    BLOODIED,
    FOE_BLOODIED,
    HOLDING,
    SAVE,
    THEIR_START,
    THEIR_TURN,
    TURN,
)
from session_tui.game.sheets import bodies, conditions
from session_tui.names import fold
from session_tui.rules.model import Ruleset

A_ROUND = "1r"
"""Until the start of the next turn of whoever acts in their own."""
_WHO = "(?:the target|the creature|a creature|a target|it)"
_EVERYONE = "(?:each creature in (?:it|th(?:at|e) (?:area|line|cone))|the target|one target)"
_DISTANCE = r"(\d+(?:/\d+)?) (?:ft\.?|feet)"
_UNLESS = "(?! ,? (?:if|unless|when|instead|against|only|to |at the|each|every))"
_EACH_TURN = "at the end of each of (?:its|their|his|her) turns"
_SUFFERER = r"(?:(?:the|an?|each|that) (?:[a-z]{1,15}\s)?(?:target|creature)|it|they)"
_SAVES_AGAIN = "(?:can |may )?(?:repeats? (?:the|this|its|their)|makes? another(?: [a-z]{3,12})?) sav(?:ing throw|e)"
_ENDS_IT = (
    r"(?:, ending (?:the|this) [a-z\s]{1,30}?(?: early)?(?: on (?:itself|themselves|themself))? on a success"
    r"|\. on a success(?:ful save)?, the [a-z\s]{1,30}? ends(?: (?:on|for) it(?:self)?)?(?=\.))"
)
_REPEATS = (
    f"(?:(?:and |{_SUFFERER} ){_SAVES_AGAIN} {_EACH_TURN}|{_EACH_TURN}, {_SUFFERER} {_SAVES_AGAIN}){_ENDS_IT}"
    r"|\(save ends\)"
)
_ONCE_MORE = (
    f"(?:and |{_SUFFERER} |when it |at which point it ){_SAVES_AGAIN}"
    f"(?: at the end of its next turn(?: if it is still [a-z]{{1,20}})?{_ENDS_IT}|(?=\\. second failure))"
)
_SPAN = r"(?:,? for (\d{1,3}) (round|minute|hour|day)s?)?"
_THEIRS = "its|their|(?:the|that) (?:target|creature)'s"
_TO_THE_DAMAGE = r"(?:[\s,.;:]|or|reach|ranged?|\d[\d/]*+\s?(?:ft|feet)|one (?:[a-z]+\s){0,2}?(?:target|creature))*"
_CASES = {
    FOE_BLOODIED: "the target is bloodied",
    BLOODIED: r"the [a-z\s-]{1,30}? is bloodied",
    ADVANTAGE: r"the [a-z\s-]{1,30}? had advantage(?: on the attack roll)?",
    HOLDING: r"the target is grappled by the [a-z]{1,30}",
}
_SHAPE = "(cone|line|sphere|emanation|cube|cylinder)"


@dataclass
class PlayedAction:
    """What one paragraph does, as far as the rules can play it."""

    roll: list[str] = field(default_factory=list)
    damage: list[str] = field(default_factory=list)
    save: list[str] = field(default_factory=list)
    inflicts: list[str] = field(default_factory=list)
    only: list[str] = field(default_factory=list)
    escape: str = ""
    instead: list[str] = field(default_factory=list)
    """The words for other damage in some case."""
    lasts: str = ""
    worsens: list[str] = field(default_factory=list)
    """The words for what a second failed save brings."""
    drains: list[str] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    """For the GM to apply, such as its reach."""
    follow_up: "PlayedAction | None" = None
    """A save against further damage after a hit, which is rolled apart."""

    @property
    def words(self) -> list[str]:
        inflicted = [f"inflicts={','.join(dict.fromkeys(self.inflicts))}"] if self.inflicts else []
        lasts = [f"lasts={self.lasts}"] if self.lasts and self.inflicts else []
        only = [f"only={','.join(dict.fromkeys(self.only))}"] if self.only and self.inflicts else []
        escape = [f"escape={self.escape}"] if self.escape and self.inflicts else []
        harm = [*" + ".join(self.damage).split(), *self.instead, *self.drains]
        return [*self.roll, *harm, *self.save, *inflicted, *escape, *only, *lasts, *self.worsens]


class ActionReader:
    """The reader of one action's sentences, in one ruleset's names for damage, conditions and saves."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self._amount = rf"(?:(\d{{1,4}}) \( ({DICE}) \)|\(?({DICE})\)?|(\d{{1,4}}))"
        self._damage = rf"{self._amount} (?:({one_of(rules.damage.types)}) damage|damage(?= of the type))"
        self._condition = one_of(name for key, each in rules.conditions.items() for name in (key, *each.aliases))
        self._conditions = f"(?P<conditions>{self._condition}(?:(?:,? and|,) {self._condition})*)"
        self._ability = one_of([*rules.abilities.names, *rules.abilities.names.values()])

    def read(self, prose: Prose) -> PlayedAction:
        action = PlayedAction()
        if not self._attack(prose, action) and not self._save(prose, action):
            self._healing(prose, action)
        self._drain(prose, action)
        return action

    def _drain(self, prose: Prose, action: PlayedAction) -> None:
        """As in “its Hit Point maximum decreases by an amount equal to the damage taken”."""
        kinds = [each.partition(" ")[2] for each in action.damage]
        named = f"(?:({one_of(kinds)}) )" + ("" if kinds[1:] else "?")
        falls = "(?:its|the target's) hit point maximum (?:decreases|is reduced) by an amount equal to the"
        opening = "(?:if the target is a creature, |failure or success : )?"
        if kinds and all(kinds) and not prose.has("saving throw or its hit point"):
            found = prose.pluck(f"{opening}{falls} {named}damage taken")
            action.drains = [f"drains={(found[1] or kinds[0]).lower()}"] if found else []

    def _second_failure(self, prose: Prose, action: PlayedAction) -> None:
        """A save that is made once more, and leaves something worse if it fails again."""
        worse = f"second failure : {_WHO} has the ({self._condition}) condition(?:,? instead of the [a-z]+ condition)?"
        if not (
            action.inflicts and prose.has(worse) and prose.pluck(_ONCE_MORE) and (found := prose.pluck(worse + _SPAN))
        ):
            return
        lasts = [found[2] + found[3][0].lower()] if found[2] else []
        if prose.pluck(_REPEATS):
            most = prose.pluck(r"after (\d+) (minute|hour)s?, it succeeds automatically")
            lasts = [SAVE, *([most[1] + most[2][0].lower()] if most else lasts)]
        action.lasts = SAVE
        action.worsens = [f"worsens={conditions.key_named(self._rules.conditions, found[1])}"]
        action.worsens += [f"worse-lasts={','.join(lasts)}"] if lasts else []

    def names_a_condition(self, text: str) -> bool:
        return bool(loose(self._condition).search(text))

    def _attack(self, prose: Prose, action: PlayedAction) -> bool:
        kind = "(melee|ranged|)(?: or ranged)? (?:weapon |spell )?attack(?: roll)?"
        if not (found := prose.take(rf"{kind} : ([+-]) (\d{{1,2}})(?: to hit|(?= [,.(]| reach| range))")):
            return False
        action.roll = [found[2] + found[3], *(["ranged"] if found[1].lower() == "ranged" else [])]
        for word in ("reach", "ranged?"):
            distance = prose.pluck(f"(?:or )?{word} {_DISTANCE}")
            if distance and (word, distance[1]) != ("reach", "5"):
                action.facts.append(f"{word[:5]} {distance[1]} ft")
        prose.pluck(r"one (?:target|creature) \.")
        if prose.seek("hit : ") or self._unlabelled_hit(prose):
            self._harm(prose, action)
            self._riders(prose, action)
            self._save_after_hit(prose, action)
        return True

    def _unlabelled_hit(self, prose: Prose) -> bool:
        """Go to damage that has no “Hit:” before it, if nothing but the reach and the target lies between."""
        return bool(prose.take(rf"{_TO_THE_DAMAGE}(?:(?:on a )?hit[\s,.]*+)?(?={self._damage})"))

    def _part(self, prose: Prose, action: PlayedAction, before: str = "", after: str = "") -> bool:
        found = prose.sees(before + self._damage + after)
        dice = (found[2] or found[3] or "").replace(" ", "") if found else ""
        if not found or (dice and not agrees(found[1] or "", dice)):
            return False
        prose.accept(found)
        kind = next((each for each in self._rules.damage.types if fold(each) == fold(found[5] or "")), "")
        action.damage.append(f"{dice or found[4]} {kind}")
        return True

    def _harm(self, prose: Prose, action: PlayedAction) -> None:
        """Damage that depends on something that the rules cannot tell, such as a charge, stays unread."""
        if self._part(prose, action, after="(?! (?:if|unless|when|at the))"):
            self._other_dice(prose, action)
            prose.skip(f" [,-] or {self._damage}[^.,-]*(?=[,-] plus)")
            while self._part(prose, action, " [,-]? (?:plus|and) ", _UNLESS):
                pass

    def _other_dice(self, prose: Prose, action: PlayedAction) -> None:
        """As in “or 2 (1d4) Piercing damage if the swarm is Bloodied”."""
        own, _, kind = action.damage[0].partition(" ")
        for case, words in _CASES.items() if action.roll else ():
            if found := prose.take(rf" [,-]? (or|plus) \d{{1,4}} \( ({DICE}) \) {kind} damage if {words}(?= [.,-])"):
                dice = found[2].replace(" ", "")
                action.instead = [f"instead={dice if found[1].lower() == 'or' else f'{own}+{dice}'}", f"if={case}"]
                return

    def _spared(self, text: str) -> list[str] | None:
        """The words of only= for “a non-Undead creature” or the like. None if the rules know none of those it names."""
        named = re.findall(r"(?:non-|isn't an? |\bor )([a-z]+)", text.lower())
        words = [bodies.NOT + each for each in named]
        return words if words and set(words) <= set(bodies.limits(self._rules)) else None

    def _size_limit(self, prose: Prose, action: PlayedAction, then: str) -> re.Match[str] | None:
        """What follows, with any largest size that it holds for. Under rules with no sizes, that is a fact."""
        limit = rf"if the target is (?:an? )?(?:(?P<size>{SIZE}) or smaller(?: creature)?|creature),"
        found = prose.take(rf" (?:,? and|\.)? (?:{limit})? {then}")
        if found and (found["size"] or "").lower() in self._rules.sizes:
            action.only = [found["size"].lower()]
        elif found and found["size"]:
            action.facts.append(f"{found['conditions'].lower()} only if {found['size'].capitalize()} or smaller")
        return found

    def _inflict(self, prose: Prose, action: PlayedAction, found: re.Match[str]) -> None:
        named = loose(self._condition).findall(found["conditions"])
        action.inflicts += [conditions.key_named(self._rules.conditions, each) for each in named]
        if escape := prose.take(r" \(escape DC (\d+)\)(?: from [a-z\s']+(?=[.,]))?"):
            action.escape = escape[1]
        if until := prose.take(rf" until the (start|end) of (?:({_THEIRS})|[a-z\s-]{{1,60}}'s) (?:next )?turn"):
            is_start = until[1].lower() == "start"
            action.lasts = (THEIR_START if is_start else THEIR_TURN) if until[2] else A_ROUND if is_start else TURN
        elif span := prose.take(r" for (\d{1,3}) (round|minute|hour|day)s?"):
            action.lasts = span[1] + span[2][0].lower()
        if action.save and not until and not prose.has("second failure") and prose.pluck(_REPEATS):
            most = span or prose.pluck(r"after (\d+) (minute|hour)s?, it succeeds automatically")
            action.facts += [f"at most {most[1]} {most[2]}"] if most else []
            action.lasts = SAVE

    def _riders(self, prose: Prose, action: PlayedAction) -> None:
        has = f"(?:has the|is(?: knocked)?) {self._conditions}(?: conditions?)?(?! (?:if|unless|instead|condition))"
        pushed = r"(?:is pushed up to (?P<pushed>\d+) feet straight away from the [a-z\s]{1,30}? and )?"
        if not (found := self._size_limit(prose, action, f"{_WHO} {pushed}{has}")):
            return
        action.facts += [f"pushed {found['pushed']} ft"] if found["pushed"] else []
        self._inflict(prose, action, found)
        held = "until (?:the|this) grapple ends"
        for also in (f"{_WHO} {has} {held}", f"(?:{held}|while {action.inflicts[0]}), {_WHO} {has}"):
            if not action.lasts and (found := prose.take(rf" (?:,? and|\.) {also}")):
                self._inflict(prose, action, found)

    def _save_words(self, ability: str, dc: str) -> list[str]:
        key = key_for(self._rules, f"{key_for(self._rules, ability)} save")
        return [f"save={key or ability.lower() + '-save'}", f"dc={dc}"]

    def _save_after_hit(self, prose: Prose, action: PlayedAction) -> None:
        effect = r"(?:is subjected to the following effect|must make the following saving throw)\. "
        saves = rf"(?:{effect}|(?=must (?:make|succeed on) a DC))"
        plain = prose.take(rf" (?:,? and|\.) (?:if the target is a creature, )?{_WHO} {saves}")
        limited = None if plain else prose.sees(rf" \. if the target is ([^.,]{{1,80}}), {_WHO} (?={effect}|must)")
        if not (plain or limited):
            return
        later = PlayedAction()
        if limited and (spared := self._spared(limited[1])):
            later.only = spared
            prose.accept(limited)
        elif limited:
            prose.at = limited.end()
        prose.take(effect)
        if not self._save(prose, later):
            return
        if later.damage or action.inflicts:
            action.follow_up = later
        else:
            action.save, action.inflicts, action.lasts = later.save, later.inflicts, later.lasts
            action.facts, action.worsens = action.facts + later.facts, later.worsens
            action.only, action.escape = action.only + later.only, later.escape

    def _save(self, prose: Prose, action: PlayedAction) -> bool:
        if found := prose.seek(rf"(?:response -)?({self._ability}) saving throw : DC (\d{{1,2}})(?= [,.(])"):
            action.save = self._save_words(found[1], found[2])
            self._area(prose, action)
            if prose.seek("(?:first )?failure : "):
                self._harm(prose, action)
                self._riders(prose, action)
                self._second_failure(prose, action)
            is_half = action.damage and prose.pluck("success : half damage(?: only)?")
        elif self._older_save(prose, action):
            is_half = action.damage and prose.pluck(
                r"(?:or|and|on a success(?:ful save)?, [a-z\s]{1,20}?takes(?: only)?) half (?:as much|the) damage"
                "(?: on a success(?:ful (?:one|save))?)?"
            )
        else:
            return False
        action.save += ["half"] if is_half else []
        return True

    def _area(self, prose: Prose, action: PlayedAction) -> None:
        wide = r"(?:,? \d+-foot-?(?:wide|high|tall))?"
        each = " , each (creature|enemy) in an? "
        if area := prose.take(rf"{each}(\d+)-foot(?:-?long|-?radius)?{wide} {_SHAPE}"):
            foes = "enemies in a " if area[1].lower() == "enemy" else ""
            action.facts.append(f"{foes}{area[2]}-ft {area[3].lower()}")
            prose.take(r" originating from the [a-z-]+(?=\.)")
            if centre := prose.take(rf" centered on a point (?:the [a-z\s-]+ can see )?within {_DISTANCE}"):
                action.facts.append(f"within {centre[1]} ft")
        elif one := prose.take(rf" , one ({SIZE} or smaller )?creature (?:the [a-z\s-]+ can see )?within {_DISTANCE}"):
            action.facts.append(f"one {one[1] or ''}target within {one[2]} ft")
            action.only += [size for size in self._rules.sizes if (one[1] or "").lower().startswith(size)]

    def _older_save(self, prose: Prose, action: PlayedAction) -> bool:
        """Only one whose result is clear, since these sentences also tell of the creature's own saves."""
        opening = rf"(?:{_EVERYONE} )?(?:must )?(?:make|succeed on)s? a DC (\d{{1,2}}) ({self._ability}) saving throw"
        failed = rf"\. on a (?:failed save|failure), {_WHO}"
        takes = rf"(?:, taking|,? or take|{failed} takes) "
        becomes = f"(?:be|become|fall|is|becomes|falls)(?: knocked)? {self._conditions}(?! (?:if|unless))"
        either = f"(?:,? or|{failed}) "
        if not (found := prose.seek(f"{opening}(?={takes}{self._damage}|{either}{becomes})")):
            return False
        action.save = self._save_words(found[2], found[1])
        if area := prose.has(rf"(\d+)[-\s]foot(?:[-\s]radius)? {_SHAPE}"):
            action.facts.append(f"{area[1]}-ft {area[2].lower()}")
        if prose.take(takes):
            self._harm(prose, action)
            prose.take(" on a failed save")
        if inflicted := prose.take(f"(?:{either}|,? and ){becomes}"):
            self._inflict(prose, action, inflicted)
        return True

    def _healing(self, prose: Prose, action: PlayedAction) -> None:
        found = prose.has(rf"the target (?:magically )?regains (\d{{1,4}}) \( ({DICE}) \) hit points")
        if found and agrees(found[1], dice := found[2].replace(" ", "")):
            prose.accept(found)
            action.roll = [f"heals={dice}"]
