# What the spells of spells_5e.txt leave on their targets, for make_spells.py. Each is an entry of a ruleset's `effects`.
# One with `each` is made once for every word in that list, which takes the place of %.
# Its name is its spell's, unless it has another. An effect that is not here has only its spell's note.
acid-arrow:
  about: The acid burns once more, as their turn ends.
  at: {turn-end: [{do: hp, amount: "-{max(slot, 2)}d4", type: acid}, {do: clear}]}
aid: {modifiers: [{to: [max-hp], add: "5 * max(slot - 1, 1)", about: +5 for each slot level above the first}]}
animal-friendship: &charm
  about: Harm ends it. If that was not from the caster's side, give it again.
  spares: immune.charmed
  at: {harmed: [{do: clear}]}
aura-of-life:
  about: At 0 hit points, they regain 1 as their turn begins.
  resists: [necrotic]
  at: {turn-start: [{do: hp, when: hp == 0, amount: "1"}]}
awaken: *charm
bane: {modifiers: [{to: [attack, saves], dice: -1d4}]}
barkskin: {modifiers: [{to: [ac], least: 17}]}
beacon-of-hope: {modifiers: [{to: [wis-save, death-save], advantage: 1}]}
bestow-curse:
  about: Checks and saves of that ability have disadvantage.
  each: [str, dex, con, int, wis, cha]
  modifiers: [{to: [skills, ability-checks, saves], advantage: -1, when: uses.%}]
curse-attacks: {name: Bestow Curse (attacks), about: Attacks on the caster have disadvantage., personal: true, modifiers: [{to: [attack], advantage: -1, when: other.source}]}
curse-dodge:
  name: Bestow Curse (dodge)
  about: In a fight, a failed Wis save as their turn begins makes them spend it dodging.
  personal: true
curse-damage:
  name: Bestow Curse (damage)
  about: The caster's hits and spells deal 1d8 necrotic more. It is counted for hits.
  personal: true
  modifiers: [{to: [damage-taken], dice: +1d8, deals: necrotic, when: other.source}]
blink:
  about: As their turn ends, 4 or more on a d6 takes them to the Ethereal Plane until their next.
  at: {turn-end: [{do: roll, dice: 1d6, text: "Blink rolls {rolled}. On 4 or more they are away until their next turn."}]}
calm-emotions: {immune: [charmed, frightened]}
charm-monster: *charm
charm-person: *charm
cleansing:
  name: Cleansing
  about: It ends blinded, deafened and poisoned.
  instant: true
  at: {gained: [{do: clear, name: blinded}, {do: clear, name: deafened}, {do: clear, name: poisoned}]}
confusion:
  about: A d10 settles what they do each turn.
  at:
    turn-start:
      - do: roll
        dice: 1d10
        text: "Confusion rolls {rolled}. On 1 they wander, on 2–6 do nothing, on 7–8 strike at random, and on 9–10 act freely."
conjure-minor-elementals:
  each: [acid, cold, fire, lightning]
  modifiers: [{to: [damage], dice: "+{max(slot, 4) - 2}d8", deals: "%"}]
contact-other-plane:
  about: Failing an Int save at DC 15 costs 6d6 psychic, and incapacitates until a long rest.
  instant: true
  at:
    gained:
      - {do: check, check: int-save, target: 15}
      - {do: hp, when: not passed, amount: -6d6, type: psychic}
      - {do: effect, when: not passed, name: incapacitated, until-rest: true}
contagion:
  about: They make a Con save as each turn ends. Three successes end it, and after three failures it runs its course.
  personal: true
  spares: immune.poisoned
  at:
    turn-end:
      - {do: check, when: value.saves_failed < 3, check: con-save, target: other.spell_dc}
      - &made {do: effect, when: passed, name: saves-made}
      - &failed {do: effect, when: not passed, name: saves-failed}
      - &thrice {do: clear, when: value.saves_made >= 3}
    ends: [{do: clear, name: saves-made}, {do: clear, name: saves-failed}]
maze:
  about: Gone, until an action and Investigation at DC 20 find the way out.
  powers:
    escape:
      name: Escape
      words: action=action
      then: [{do: check, check: investigation, target: 20}, {do: clear, when: passed, name: maze}]
saves-made: {name: Saves made, valued: true, stacks: true}
saves-failed: {name: Saves failed, valued: true, stacks: true}
death-ward:
  about: The first time that they would fall, they keep 1 hit point.
  at: {falls: [{do: hp, amount: "1", revives: true}, {do: clear, name: prone}, {do: clear}]}
disintegrate:
  about: A target that it leaves at 0 hit points is dust.
  instant: true
  at: {gained: [{do: die, when: hp <= 0}]}
dispel-evil-and-good:
  about: Celestials, elementals, fey, fiends and undead attack them with disadvantage.
  modifiers:
    - to: [attackers]
      advantage: -1
      when: other.kind.celestial or other.kind.elemental or other.kind.fey or other.kind.fiend or other.kind.undead
dispel-magic:
  about: It ends each spell on the target of up to the slot's level.
  instant: true
  at: {gained: [{do: clear, spells: slot}]}
divine-favor:
  about: Their weapons deal 1d4 radiant more.
  modifiers: [{to: [damage], dice: +1d4, deals: radiant, when: &armed uses.str or uses.dex}]
divine-word:
  about: It kills at up to 20 hit points, stuns at up to 30, blinds at up to 40 and deafens at up to 50.
  instant: true
  at:
    gained:
      - {do: effect, when: 20 < hp <= 30, name: stunned, time: 1h}
      - {do: effect, when: 20 < hp <= 40, name: blinded, time: "{60 if hp <= 30 else 10}m"}
      - {do: effect, when: 20 < hp <= 50, name: deafened, time: "{60 if hp <= 30 else 10 if hp <= 40 else 1}m"}
      - {do: die, when: hp <= 20}
dominate-beast: &dominated
  about: Harm gives them another save.
  spares: immune.charmed
  personal: true
  at: {harmed: [&wis {do: check, check: wis-save, target: other.spell_dc}, &freed {do: clear, when: passed}]}
dominate-monster: *dominated
dominate-person: *dominated
enhance-ability:
  about: Checks of that ability have advantage.
  each: [str, dex, int, wis, cha]
  modifiers: [{to: [skills, ability-checks, initiative], advantage: 1, when: uses.%}]
enlarged:
  name: Enlarged by magic
  about: Str checks and saves have advantage, and weapons deal 1d4 more.
  modifiers:
    - {to: [skills, ability-checks, saves], advantage: 1, when: uses.str}
    - {to: [damage], dice: +1d4, when: *armed}
reduced:
  name: Reduced by magic
  about: Str checks and saves have disadvantage, and weapons deal 1d4 less.
  modifiers:
    - {to: [skills, ability-checks, saves], advantage: -1, when: uses.str}
    - {to: [damage], dice: -1d4, when: *armed}
ensnaring-strike:
  about: The thorns deal 1d6 piercing a slot level as their turn begins.
  spares: immune.restrained
  at: {turn-start: [{do: hp, amount: "-{max(slot, 1)}d6", type: piercing}]}
enthrall: {modifiers: [{to: [perception], add: -10}]}
eyebite-sleep:
  name: Eyebite (asleep)
  about: Harm or a shake wakes them.
  implies: [unconscious]
  at: {harmed: [{do: clear}]}
faerie-fire: &outlined
  immune: [invisible]
  modifiers: [{to: [attackers], advantage: 1}]
  at: {gained: [{do: clear, name: invisible}]}
false-life:
  about: It gives 2d4+4 temporary hit points, and 5 more a higher slot.
  instant: true
  at: {gained: [{do: temp-hp, amount: "2d4+{5 * max(slot, 1) - 1}"}]}
stuck:
  name: stuck
  about: Held by a spell. An action and Athletics against its DC break free.
  sustained: true
  spares: immune.restrained
  powers:
    escape:
      name: Escape
      when: dc.stuck
      words: action=action
      then: [{do: check, check: athletics, target: dc.stuck}, {do: clear, when: passed, name: stuck}]
warm-shield:
  name: Fire Shield (warm)
  about: Whoever hits them in melee takes 2d8 fire.
  resists: [cold]
  at: {is-hit: [{do: hp, who: opponent, when: melee, amount: -2d8, type: fire}]}
chill-touch: {about: They cannot regain hit points., immune: [healing]}
chill-shield:
  name: Fire Shield (chill)
  about: Whoever hits them in melee takes 2d8 cold.
  resists: [fire]
  at: {is-hit: [{do: hp, who: opponent, when: melee, amount: -2d8, type: cold}]}
flesh-to-stone:
  about: They make a Con save as each turn ends. Three successes end it, and three failures petrify, for good after the minute.
  personal: true
  at:
    turn-end:
      - {do: check, when: value.saves_failed < 3, check: con-save, target: other.spell_dc}
      - *made
      - *failed
      - {do: effect, when: not passed and value.saves_failed >= 3, name: petrified}
      - *thrice
    ends:
      - {do: clear, when: not expired and value.saves_failed >= 3, name: petrified}
      - {do: clear, name: saves-made}
      - {do: clear, name: saves-failed}
foresight: {modifiers: [{to: [checks], advantage: 1}, {to: [attackers], advantage: -1}]}
freedom-of-movement: {immune: [paralyzed, restrained]}
gaseous-form:
  resists: &weapons [bludgeoning, piercing, slashing]
  immune: [prone]
  modifiers: [{to: [str-save, dex-save, con-save], advantage: 1}, {to: [attack], forbids: A mist cannot attack.}]
  at: {falls: [{do: clear}]}
goodberry:
  about: Each of ten berries heals 1 hit point.
  pools: {berries: {name: Berries, size: 10}}
  powers: {berry: {name: Eat a berry, words: heals=1 action=bonus pool=Berries}}
  at: {gained: [{do: pool, name: berries, amount: 10}]}
guidance:
  each:
    [acrobatics, animal-handling, arcana, athletics, deception, history, insight, intimidation, investigation, medicine,
     nature, perception, performance, persuasion, religion, sleight-of-hand, stealth, survival]
  modifiers: [{to: ["%"], dice: +1d4}]
guiding-bolt: {once: true, modifiers: [{to: [attackers], advantage: 1}]}
haste:
  about: When it ends, they lose their next turn.
  modifiers: [{to: [ac], add: 2}, {to: [dex-save], advantage: 1}]
  at:
    gained: [{do: action, kind: action, when: other.self}]
    turn-start: [{do: action, kind: action}]
    ends: [{do: effect, name: incapacitated, until: self}]
heroes-feast:
  about: Their maximum hit points rise by 2d10.
  resists: [poison]
  immune: [frightened, poisoned]
  at:
    gained:
      - {do: roll, dice: 2d10, text: "The feast gives {rolled} hit points."}
      - {do: effect, name: well fed, time: 24h, modifiers: [{to: [max-hp], add: rolled}]}
heroism:
  about: Each turn brings temporary hit points, as many as the caster's spell modifier.
  personal: true
  immune: [frightened]
  at: {gained: [{do: clear, name: frightened}], turn-start: [{do: temp-hp, amount: "{other.spell_mod}"}]}
hex:
  each: [str, dex, con, int, wis, cha]
  about: The caster's hits deal 1d6 necrotic more, and checks of that ability have disadvantage.
  personal: true
  modifiers:
    - {to: [damage-taken], dice: +1d6, deals: necrotic, when: other.source}
    - {to: [skills, ability-checks], advantage: -1, when: uses.%}
hideous-laughter:
  about: They cannot get up. Harm gives them another save, with advantage.
  personal: true
  at: {harmed: [{<<: *wis, advantage: 1}, *freed]}
holy-aura: {modifiers: [{to: [saves], advantage: 1}, {to: [attackers], advantage: -1}]}
hunters-mark:
  about: The caster's hits deal 1d6 force more.
  personal: true
  modifiers: [{to: [damage-taken], dice: +1d6, deals: force, when: other.source}]
hypnotic-pattern: &entranced
  about: Harm ends it.
  spares: immune.charmed
  sustained: true
  at: {harmed: [{do: clear}]}
invisibility: &peaceful
  about: It ends when they attack or cast. End it too if they do harm in another way.
  at: {attacks: [{do: clear}], casts: [{do: clear}]}
irresistible-dance:
  spares: immune.charmed
  modifiers: [{to: [attack, dex-save], advantage: -1}, {to: [attackers], advantage: 1}]
mage-armor: {modifiers: [{to: [ac], base: 13 + dex, when: not wears.armor}]}
magic-weapon:
  about: It adds 1 to hit and to damage, 2 from a 3rd-level slot, and 3 from a 6th.
  modifiers: [{to: [attack, damage], add: 1 + (slot > 2) + (slot > 5), when: *armed}]
mass-heal: {instant: true, at: {gained: [&whole {do: hp, amount: "{max_hp - hp}"}]}}
mass-suggestion: *charm
mind-blank: {immune: [psychic, charmed]}
modify-memory: *entranced
pass-without-trace: {modifiers: [{to: [stealth], add: 10}]}
phantasmal-killer:
  about: As each turn ends, a Wis save ends it, and a failure repeats the damage.
  personal: true
  modifiers: [{to: [attack, skills, ability-checks], advantage: -1}]
  at: {turn-end: [*wis, *freed, {do: hp, when: not passed, amount: "-{max(slot, 4)}d10", type: psychic}]}
power-word-heal:
  about: It restores every hit point, and ends charmed, frightened, paralyzed, poisoned and stunned.
  instant: true
  at:
    gained:
      - *whole
      - {do: clear, name: charmed}
      - {do: clear, name: frightened}
      - {do: clear, name: paralyzed}
      - {do: clear, name: poisoned}
      - {do: clear, name: stunned}
power-word-kill:
  about: It kills at up to 100 hit points, and otherwise deals 12d12 psychic.
  instant: true
  at: {gained: [{do: die, when: hp <= 100}, {do: hp, when: hp > 100, amount: -12d12, type: psychic}]}
power-word-stun:
  about: A Con save as each turn ends can end it.
  spares: hp > 150
  personal: true
  implies: [stunned]
  at: {turn-end: [&con {do: check, check: con-save, target: other.spell_dc}, *freed]}
protection-from-energy: {each: [acid, cold, fire, lightning, thunder], resists: ["%"]}
protection-from-evil-and-good:
  about: Aberrations, celestials, elementals, fey, fiends and undead attack them with disadvantage.
  modifiers:
    - to: [attackers]
      advantage: -1
      when: >-
        other.kind.aberration or other.kind.celestial or other.kind.elemental or other.kind.fey or other.kind.fiend
        or other.kind.undead
protection-from-poison: {resists: [poison], at: {gained: [{do: clear, name: poisoned}]}}
raise-dead:
  about: The dead live again with 1 hit point, at −4 to every roll. Each long rest takes 1 off that.
  instant: true
  at: {gained: [&ordeal {do: effect, when: dead, name: back-from-death, value: 4}, &alive {do: hp, when: dead, amount: "1", revives: true}]}
back-from-death:
  name: Back from death
  about: Each long rest takes 1 off the penalty.
  valued: true
  modifiers: [{to: [checks], add: -value}]
ray-of-enfeeblement:
  about: Rolls that use Str have disadvantage.
  modifiers: [{to: [checks], advantage: -1, when: uses.str}, {to: [damage], dice: -1d8}]
regenerate:
  about: They regain 1 hit point each turn.
  at: {turn-start: [{do: hp, when: hp < max_hp, amount: "1"}]}
remove-curse:
  about: It ends Bestow Curse and Hex.
  instant: true
  at:
    gained:
      - {do: clear, name: curse-attacks}
      - {do: clear, name: curse-dodge}
      - {do: clear, name: curse-damage}
      - {each: [str, dex, con, int, wis, cha], do: clear, name: bestow-curse-%}
      - {each: [str, dex, con, int, wis, cha], do: clear, name: hex-%}
resilient-sphere:
  immune: [acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic, radiant, slashing, thunder]
restore:
  name: Restoration
  each: [blinded, deafened, paralyzed, poisoned, charmed, petrified]
  about: It ends that condition.
  instant: true
  at: {gained: [{do: clear, name: "%"}]}
restore-exhaustion:
  name: Restoration (exhaustion)
  about: It takes off one level.
  instant: true
  at: {gained: [{do: clear, name: exhaustion, by: 1}]}
restore-other:
  name: Restoration (other)
  about: It lifts a curse, or a loss of an ability or of maximum hit points.
  instant: true
  at: {gained: [{do: note, text: "is rid of a curse, or of a loss of an ability or of maximum hit points. Clear it."}]}
resurrection:
  about: The dead live again with all their hit points, at −4 to every roll. Each long rest takes 1 off that.
  instant: true
  at: {gained: [*ordeal, &risen {<<: *alive, amount: "{max_hp}"}]}
revivify: {about: The dead live again with 1 hit point., instant: true, at: {gained: [*alive]}}
sanctuary: *peaceful
searing-smite:
  about: They burn for 1d6 a slot level as their turn begins, and then a Con save can end it.
  personal: true
  at: {turn-start: [{do: hp, amount: "-{max(slot, 1)}d6", type: fire}, *con, *freed]}
sequester: {about: Harm ends it., at: {harmed: [{do: clear}]}}
shining-smite: *outlined
sleep:
  about: As their next turn ends, a Wis save ends it, and a failure leaves them unconscious. Harm wakes them.
  spares: immune.exhaustion or race.elf
  sustained: true
  at:
    turn-end: [{<<: *wis, when: not effect.fast_asleep}, *freed, {do: effect, when: not passed, name: fast-asleep}]
    harmed: [{do: clear}]
    ends: [{do: clear, name: fast-asleep}]
fast-asleep: {name: Fast asleep, implies: [unconscious]}
slow-spell: {name: Slowed by magic, modifiers: [{to: [ac, dex-save], add: -2}]}
spare-the-dying: {about: The dying are stable., instant: true, at: {gained: [{do: stabilize, when: dying}]}}
stinking-cloud:
  about: They take no action or bonus action this turn.
  spares: immune.poisoned
  at: {turn-end: [{do: clear}]}
stoneskin: {resists: *weapons}
suggestion: *charm
true-resurrection: {about: The dead live again with all their hit points., instant: true, at: {gained: [*risen]}}
vicious-mockery: {once: true, modifiers: [{to: [attack], advantage: -1}]}
vitriolic-sphere:
  about: The acid deals 5d4 more as their turn ends.
  at: {turn-end: [{do: hp, amount: -5d4, type: acid}, {do: clear}]}
warding-bond:
  about: The caster takes as much damage as they do.
  personal: true
  resists: [all]
  modifiers: [{to: [ac, saves], add: 1}]
  at: {harmed: [{do: hp, who: opponent, amount: "-{damage}"}]}
weird:
  about: As each turn ends, a Wis save ends it, and a failure deals 5d10 psychic.
  personal: true
  at: {turn-end: [*wis, *freed, {do: hp, when: not passed, amount: -5d10, type: psychic}]}
wind-walk: {resists: *weapons, immune: [prone]}
