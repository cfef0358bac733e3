# yaml-language-server: $schema=ruleset.schema.json
name: 5e
library: 5e
credit: >-
  This work includes material from the System Reference Document 5.2.1 (“SRD 5.2.1”) by Wizards of the Coast LLC,
  available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative Commons Attribution 4.0
  International License, available at https://creativecommons.org/licenses/by/4.0/legalcode. Its names and numbers were
  put into this format, and its rules are told in other words.

examples:
  add: add Mira class=rogue level=3 dex=16 proficient=stealth,smiths-tools purse=90gp
  set: set Mira level=4 expert=stealth
  check: check Mira stealth 15 adv
  contest: contest Mira stealth vs Guard
  ask: ask party perception 15
  attack: attack Mira Guard ranged adv damage=1d8+3
  act: act action dashes
  task: task Shield Mira craft smiths-tools price=10gp
  plan: plan Mira craft smiths-tools price=50gp
  rules: rules craft

abilities:
  names: {str: Strength, dex: Dexterity, con: Constitution, int: Intelligence, wis: Wisdom, cha: Charisma}
  are-scores: true
  lowest: 1
  highest: 30
  bonus: (score - 10) / 2

tables:
  proficiency: {1: 2, 5: 3, 9: 4, 13: 5, 17: 6}
  cantrip: {1: 1, 5: 2, 11: 3, 17: 4}

stats:
  ac: {name: AC, aliases: [Armor Class, Armour Class], default: 10 + dex}
  attack: {aliases: [Attack Bonus, To Hit]}
  initiative: {aliases: [Init]}
  passive-perception: {default: 10, passive: perception}
  passive-insight: {default: 10, passive: insight}
  spell-mod: {name: Spell modifier, default: casting, casters: true}
  spell-dc:
    {name: Spell DC, aliases: [Spell Save DC], default: 8 + proficiency(level) + casting, casters: true}
  spell-attack: {name: Spell attack}
  hit-die: {name: Hit die, default: 8}

ranks:
  gives: {proficient: proficiency(level), expert: 2 * proficiency(level)}

coins: {cp: 1, sp: 10, ep: 50, gp: 100, pp: 1000}
difficulties: {very-easy: 5, easy: 10, medium: 15, hard: 20, very-hard: 25, nearly-impossible: 30}
circumstances:
  magic: {label: against magic}
  inspired: {}
  sunlight: {}
  out-of-sight: {about: What they fear cannot be seen.}
groups:
  attack: [melee-attack, ranged-attack, finesse-attack, spell-attack]
  saves: [str-save, dex-save, con-save, int-save, wis-save, cha-save, death-save]
  ability-checks: [str, dex, con, int, wis, cha]
trade: {house: A thing sells for half its price. Gems and trade goods fetch the whole if you give their price.}
travel: {food: Rations, forage: survival forage, navigate: survival navigate, watch: perception}
goods:
  squalid-lifestyle: {price: 1sp, notes: a day}
  poor-lifestyle: {price: 2sp, notes: a day}
  modest-lifestyle: {price: 1gp, notes: a day}
  comfortable-lifestyle: {price: 2gp, notes: a day}
  wealthy-lifestyle: {price: 4gp, notes: a day}
  aristocratic-lifestyle: {price: 10gp, notes: a day}
wearing: {armor: 1, shield: 1, cloak: 1, footwear: 1, gloves: 1, bracers: 1, headwear: 1, attuned: 3}
recipes:
  potion-of-healing: {name: Potion of Healing, task: craft herbalism-kit price=50gp successes=1}

time:
  round: 6

actions:
  kinds:
    action: {seconds: 6}
    bonus: {}
    move: {}
    free: {unlimited: true}
    reaction: {off-turn: true}
  turns: [[action, bonus, move]]

initiative:
  ability: dex
  together: true
  surprise: disadvantage
  house: A tie goes to the higher modifier, and then to whoever joined first.

attack:
  melee: melee-attack
  ranged: ranged-attack
  thrown: melee-attack
  against: ac
  properties:
    [simple, martial, ammunition, finesse, heavy, light, loading, reach, thrown, two-handed, versatile,
     cleave, graze, nick, push, sap, slow, topple, vex]
  critical: {multiplies: dice}
  provisos:
    sneak-attack:
      needs:
        # A weapon that was saved as bare numbers is of no known kind, and passes.
        a-finesse-or-ranged-weapon: >-
          word.finesse or word.ammunition or not (word.simple or word.martial or spell or weapon.unarmed_strike)
        an-attack-without-disadvantage: advantage >= 0
        advantage-or-an-ally-beside-the-target: advantage != 0 or beside or word.pack
    divine-smite:
      needs: &melee-weapon {a-melee-weapon-or-an-unarmed-strike: not (spell or word.ammunition or weapon.dart)}
      more: 1d8
      more-when: other.kind.fiend or other.kind.undead
    magic-missile: {guarded-by: Shield}
    searing-smite: {needs: *melee-weapon}
    shining-smite: {needs: *melee-weapon}
    acid-arrow: {halves: true}
    blight: {save-fails: other.kind.plant}
    ensnaring-strike: {save-advantage: other.size >= size.large}
    shatter: {save-advantage: -other.kind.construct}
    spirit-guardians: {aura: true}
    conjure-woodland-beings: {aura: true}
    vampiric-touch: {drains: true}
  reaction: reaction
  readied: reaction
  spared-by: {disengage: action}

damage:
  types:
    [acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic, radiant, slashing, thunder]
  physical: [bludgeoning, piercing, slashing]
  least: 0

health:
  dying-at-zero: true
  felled: [unconscious]
  concentration: {check: con-save, target: "min(30, max(10, damage / 2))"}

everyone:
  modifiers:
    - {to: [attack], word: off-hand, action: bonus}
    - to: [attack]
      word: off-hand
      when: (word.simple or word.martial) and not word.light
      forbids: An off-hand attack needs a light weapon.
    - {to: [damage], word: off-hand, label: off-hand, add: "-max(0, dex if uses.dex else str)"}
    - {to: [damage-die], word: two-handed, when: word.versatile and word.melee, base: 10 if word.martial else 8}
    - to: [attack]
      word: two-handed
      when: word.versatile and wears.shield
      forbids: A shield leaves only one hand for the weapon.
  powers:
    unarmed-strike:
      name: Unarmed Strike
      about: A melee attack for 1 + Str.
      quiet: true
      words: "{max(0,1+str)} bludgeoning"
    grapple:
      about: In place of an attack, grapples someone at most one size larger. A Str or Dex save stops it.
      quiet: true
      words: save=str-save or-save=dex-save dc={8+str+proficiency(level)} inflicts=grappled only=one-larger
    shove:
      about: In place of an attack, knocks prone someone at most one size larger. A Str or Dex save stops it.
      quiet: true
      words: save=str-save or-save=dex-save dc={8+str+proficiency(level)} inflicts=prone only=one-larger
    push-away:
      name: Push Away
      about: A shove that moves its target 5 feet.
      quiet: true
      words: >-
        save=str-save or-save=dex-save dc={8+str+proficiency(level)}
        note="A failed save moves them 5 feet, if they are at most one size larger."
    dodge:
      about: For an action, attackers have disadvantage and Dex saves advantage, until the next turn.
      quiet: true
      words: action=action
      then: [{do: effect, name: dodging}]
    dash:
      about: For an action, moves twice as far.
      quiet: true
      words: action=action note="They can move twice as far this turn."
    disengage:
      about: For an action, moves this turn without provoking attacks.
      quiet: true
      words: action=action note="Moving provokes no attack this turn."
    help:
      about: For an action, gives advantage within a round to a friend's next check, or to the next attack on a foe.
      quiet: true
      words: action=action
      then:
        - {do: effect, who: opponent, when: other.npc == npc, name: helped, time: 1r}
        - {do: effect, who: opponent, when: other.npc != npc, name: distracted, time: 1r}
    hide: {about: "For an action, a DC 15 Stealth check to be unseen.", quiet: true, words: check stealth hide}
  at:
    turn-start: [{do: ask, when: dying, check: death-save}]
    harmed:
      - {do: die, when: not npc and hp == 0 and excess >= max_hp and not effect.death_ward}
      - {do: pool, when: not npc and was_felled and excess < max_hp, name: death-failures, amount: -1 - critical}
      - {do: clear, when: hp == 0, name: coming round}
    falls:
      - {do: pool, name: death-failures, amount: 3}
      - {do: pool, name: death-successes, amount: 3}
      - {do: effect, when: not npc and hp == 0 and excess < max_hp, name: prone}
    recovers:
      - {do: pool, name: death-failures, amount: 3}
      - {do: pool, name: death-successes, amount: 3}
      - {do: clear, name: coming round}
      - {do: effect, when: hp == 0, name: coming round, time: (1d4)h, restores: 1}

pools:
  hit-dice:
    size: level
    per: long
    used: [{do: hp, amount: "1d{hit_die}+{con}", least: 1}]
  indomitable: {saves: true, rerolls: level.fighter}
  heroic-inspiration: {saves: true, rerolls: 0, retries: true}
  death-failures: {size: 3, tally: true, empty: [{do: die}]}
  death-successes: {size: 3, tally: true, empty: [{do: stabilize}]}
  legendary-resistance: {per: day, saves: true}
  legendary-actions: {per: turn}
  slot1: {name: slot1, per: long}
  slot2: {name: slot2, per: long}
  slot3: {name: slot3, per: long}
  slot4: {name: slot4, per: long}
  slot5: {name: slot5, per: long}
  slot6: {name: slot6, per: long}
  slot7: {name: slot7, per: long}
  slot8: {name: slot8, per: long}
  slot9: {name: slot9, per: long}

rests:
  short: {time: 1h}
  long:
    time: 8h
    nightly: true
    then:
      - {do: clear, name: drained}
      - {do: hp, when: 0 < hp < max_hp, amount: "{max_hp - hp}"}
      - {do: clear, name: exhaustion, by: 1}
      - {do: clear, name: back from death, by: 1}
      - {do: clear, when: hp > 0, name: prone}

spells:
  slots: slot
  one-slot-a-turn: true
  word: magic
  task: incantation
  ritual: 10m
  abilities: [int, wis, cha]
  by-level:
    {1: [2], 2: [3], 3: [4, 2], 4: [4, 3], 5: [4, 3, 2], 6: [4, 3, 3], 7: [4, 3, 3, 1], 8: [4, 3, 3, 2],
     9: [4, 3, 3, 3, 1], 10: [4, 3, 3, 3, 2], 11: [4, 3, 3, 3, 2, 1], 13: [4, 3, 3, 3, 2, 1, 1],
     15: [4, 3, 3, 3, 2, 1, 1, 1], 17: [4, 3, 3, 3, 2, 1, 1, 1, 1], 18: [4, 3, 3, 3, 3, 1, 1, 1, 1],
     19: [4, 3, 3, 3, 3, 2, 1, 1, 1], 20: [4, 3, 3, 3, 3, 2, 2, 1, 1]}

levels: {highest: 20, hit-points: con, hit-die: hit-die, hit-dice: hit-dice}

experience:
  levels:
    {1: 0, 2: 300, 3: 900, 4: 2700, 5: 6500, 6: 14000, 7: 23000, 8: 34000, 9: 48000, 10: 64000, 11: 85000,
     12: 100000, 13: 120000, 14: 140000, 15: 165000, 16: 195000, 17: 225000, 18: 265000, 19: 305000, 20: 355000}
  challenges:
    {1/8: 25, 1/4: 50, 1/2: 100, 1: 200, 2: 450, 3: 700, 4: 1100, 5: 1800, 6: 2300, 7: 2900, 8: 3900, 9: 5000,
     10: 5900, 11: 7200, 12: 8400, 13: 10000, 14: 11500, 15: 13000, 16: 15000, 17: 18000, 18: 20000, 19: 22000,
     20: 25000, 21: 33000, 22: 41000, 23: 50000, 24: 62000, 25: 75000, 26: 90000, 27: 105000, 28: 120000,
     29: 135000, 30: 155000}
  budgets:
    low:
      {1: 50, 2: 100, 3: 150, 4: 250, 5: 500, 6: 600, 7: 750, 8: 1000, 9: 1300, 10: 1600, 11: 1900,
       12: 2200, 13: 2600, 14: 2900, 15: 3300, 16: 3800, 17: 4500, 18: 5000, 19: 5500, 20: 6400}
    moderate:
      {1: 75, 2: 150, 3: 225, 4: 375, 5: 750, 6: 1000, 7: 1300, 8: 1700, 9: 2000, 10: 2300, 11: 2900,
       12: 3700, 13: 4200, 14: 4900, 15: 5400, 16: 6100, 17: 7200, 18: 8700, 19: 10700, 20: 13200}
    high:
      {1: 100, 2: 200, 3: 400, 4: 500, 5: 1100, 6: 1400, 7: 1700, 8: 2100, 9: 2600, 10: 3100, 11: 4100,
       12: 4700, 13: 5400, 14: 6200, 15: 7800, 16: 9800, 17: 11700, 18: 14200, 19: 17200, 20: 22000}

sizes: {tiny: {}, small: {}, medium: {}, large: {}, huge: {}, gargantuan: {}}
usual-size: medium
kinds:
  {aberration: {}, beast: {}, celestial: {}, construct: {}, dragon: {}, elemental: {}, fey: {}, fiend: {}, giant: {},
   humanoid: {}, monstrosity: {}, ooze: {}, plant: {}, undead: {}}
usual-kind: humanoid

conditions:
  blinded:
    about: Fails any check that needs sight.
    modifiers: [&hampered {to: [attack], advantage: -1}, &exposed {to: [attackers], advantage: 1}]
  charmed:
    personal: true
    about: Does the charmer no harm, and the charmer has advantage when talking to them.
    modifiers: [{to: [attack], when: other.source, forbids: The charmed cannot attack their charmer.}]
  deafened: {about: Fails any check that needs hearing.}
  exhaustion:
    aliases: [exhausted]
    about: Each level takes 5 feet off their speed, and the sixth kills.
    valued: true
    stacks: true
    modifiers: [{to: [checks], add: -2 * value, about: −2 a level}]
    at: {gained: [{do: die, when: value >= 6}]}
  frightened:
    about: Will not go nearer to what they fear. If they cannot see it, add out-of-sight to their rolls.
    modifiers: [{to: [attack, skills, ability-checks, initiative], advantage: -1, when: not word.out_of_sight}]
  grappled:
    sustained: true
    about: Cannot move, and has disadvantage against all but the grappler. An action can try to escape.
    modifiers: [{to: [attack], advantage: -1, when: not other.source}]
    powers:
      escape:
        when: dc.grappled
        words: action=action
        then:
          - {do: check, check: athletics escape, when: skill.athletics >= skill.acrobatics}
          - {do: check, check: acrobatics escape, when: effect.grappled and skill.athletics < skill.acrobatics}
  incapacitated:
    about: Takes no action of any kind, and cannot speak.
    helpless: true
    modifiers: [{to: [initiative], advantage: -1}]
  invisible:
    about: If the other side can see them, add seen to the attack.
    modifiers:
      - {to: [attack, initiative], advantage: 1, when: not word.seen}
      - {to: [attackers], advantage: -1, when: not word.seen}
  paralyzed:
    aliases: [paralysed]
    about: Cannot move.
    implies: [incapacitated]
    modifiers:
      - *exposed
      - &limp {to: [str-save, dex-save], fails: true}
      - &at-their-mercy {to: [attackers], critical: true, word: melee}
  petrified:
    about: Is stone, cannot move, and cannot be poisoned.
    implies: [incapacitated]
    resists: [all]
    immune: [poisoned]
    modifiers: [*exposed, *limp]
  poisoned:
    about: Has disadvantage on attacks and ability checks.
    modifiers: [&unsteady {to: [attack, skills, ability-checks, initiative], advantage: -1}]
  prone:
    about: Crawls, or stands up for half their speed.
    ends-at-will: true
    modifiers: [*hampered, {to: [attackers], advantage: 1, word: melee}, {to: [attackers], advantage: -1, word: ranged}]
  restrained:
    about: Cannot move.
    modifiers: [*hampered, *exposed, {to: [dex-save], advantage: -1}]
  stunned:
    about: Cannot act, and fails Str and Dex saves. Attackers have advantage.
    implies: [incapacitated]
    modifiers: [*exposed, *limp]
  unconscious:
    about: Has dropped what they held, and knows nothing.
    implies: [incapacitated, prone]
    modifiers: [*exposed, *limp, *at-their-mercy]
  burning:
    about: An action spent rolling on the ground puts it out.
    at: {turn-start: [{do: hp, amount: -1d4, type: fire}]}
  dodging:
    about: Until their next turn, attackers have disadvantage, and they have advantage on Dex saves.
    modifiers:
      - to: [attackers]
        advantage: -1
        when: >-
          not (effect.incapacitated or effect.grappled or effect.restrained or effect.blinded
          or (other.effect.invisible and not word.seen))
      - {to: [dex-save], advantage: 1, when: not (effect.incapacitated or effect.grappled or effect.restrained)}
    at: {turn-start: [{do: clear, name: dodging}]}
  hiding:
    about: Perception must reach its number to find them. It ends as they attack or cast, or if they are noisy or found.
    valued: true
    ends-at-will: true
    implies: [invisible]
    at: {attacks: [{do: clear}], casts: [{do: clear}]}

effects:
  helped:
    about: Has advantage on the check that they are helped with.
    once: true
    modifiers: [{to: [skills, ability-checks], advantage: 1}]
  distracted:
    about: The next attack by a friend of the helper has advantage.
    once: true
    modifiers: [{to: [attackers], advantage: 1, when: not other.source and other.npc != npc}]
    personal: true

traits:
  acid-absorption: {absorbs: [acid]}
  fire-absorption: {absorbs: [fire]}
  lightning-absorption: {absorbs: [lightning]}
  aura-of-authority:
    about: Allies within 10 feet add adv to attacks and saves.
    modifiers: [{to: [attack, saves], advantage: 1, when: not effect.incapacitated}]
  aversion-to-fire:
    at: {harmed: [{do: effect, when: damage.fire and hp > 0, name: scorched, until: self, modifiers: [*unsteady]}]}
  berserk:
    at:
      turn-start:
        - {do: roll, when: 0 < 2 * hp <= max_hp and not effect.berserk, dice: d6, text: "berserk on a 6: {rolled}"}
        - {do: effect, when: rolled == 6, name: berserk}
        - {do: clear, when: 2 * hp > max_hp, name: berserk}
  blood-frenzy: {modifiers: [{to: [attack], advantage: 1, when: other.hp < other.max_hp}]}
  bloodied-frenzy: {modifiers: [{to: [attack, saves], advantage: 1, when: 2 * hp <= max_hp}]}
  bloodied-fury: {modifiers: [{to: [attack], advantage: 1, when: 2 * hp <= max_hp}]}
  blurred-form: {modifiers: [{to: [attackers], advantage: -1, when: not effect.incapacitated}]}
  death-burst: {at: {falls: [{do: note, text: bursts as it dies. Use its Death Burst on those beside it.}]}}
  evasion: {modifiers: [{to: [dex-save], evades: true, when: not effect.incapacitated}]}
  flyby: {about: Flying out of reach provokes no attack.}
  incorporeal-movement: {about: "Moves through things, and takes 1d10 force if it stops inside one."}
  invisibility: {implies: [invisible]}
  light-sensitivity:
    about: In bright light, add sunlight to its attacks.
    modifiers: [{to: [attack], advantage: -1, word: sunlight}]
  magic-resistance: {modifiers: [{to: [saves], advantage: 1, word: magic}]}
  pack-tactics:
    about: Add pack to an attack if an able ally is beside the target.
    modifiers: [{to: [attack], advantage: 1, word: pack}]
  regeneration:
    valued: true
    at:
      harmed: [{do: effect, when: stopping and (hp > 0 or trait.undying), name: no regeneration, until: self}]
      turn-start:
        - {do: hp, when: hp < max_hp and (hp > 0 or trait.undying) and not effect.no_regeneration, amount: "{value}"}
  undying:
    about: It dies only if it begins its turn at 0 hit points and does not regenerate.
    lingers: true
    at:
      falls: [{do: effect, name: prone}]
      turn-start: [{do: die, when: hp == 0 and (effect.no_regeneration or not trait.regeneration)}]
  sunlight-sensitivity:
    about: In the sun, add sunlight to its attacks and checks.
    modifiers: [{to: [attack, skills, ability-checks], advantage: -1, word: sunlight}]
  sunlight-weakness:
    about: In the sun, add sunlight to all its rolls.
    modifiers: [{to: [checks], advantage: -1, word: sunlight}]
  swarm: {about: Shares others' space., immune: [healing, temp-hp]}
  undead-fortitude:
    lingers: true
    at:
      falls:
        - {do: check, when: not critical and not damage.radiant, check: con-save, target: 5 + damage}
        - {do: hp, when: passed, amount: "1"}
        - {do: die, when: hp == 0}

checks:
  melee-attack:
    name: Melee attack
    abilities: [str]
    <<: &attack
      stat: attack
      tier: proficient
      action: action
      naturals: true
      circumstances:
        half-cover: {target: 2, group: cover}
        three-quarters-cover: {target: 5, group: cover}
        pack: {}
        seen: {about: Whoever is invisible can be seen by the other.}
        off-hand: {aliases: [offhand], about: "A second attack with a light weapon, as a bonus action."}
        two-handed: {about: "A versatile weapon in both hands, for its larger die."}
        unskilled: {label: not proficient, add: -proficiency(level)}
  ranged-attack: {name: Ranged attack, <<: *attack, abilities: [dex]}
  finesse-attack: {name: Finesse attack, <<: *attack, about: With the better of Str and Dex., abilities: [str, dex]}
  spell-attack: {name: Spell attack, <<: *attack, abilities: [int, wis, cha], stat: spell-attack}

  str-save: {name: Str save, aliases: [Strength Save], abilities: [str]}
  dex-save:
    name: Dex save
    aliases: [Dexterity Save]
    abilities: [dex]
    circumstances: {half-cover: {add: 2, group: cover}, three-quarters-cover: {add: 5, group: cover}}
  con-save: {name: Con save, aliases: [Constitution Save], abilities: [con]}
  int-save: {name: Int save, aliases: [Intelligence Save], abilities: [int]}
  wis-save: {name: Wis save, aliases: [Wisdom Save], abilities: [wis]}
  cha-save: {name: Cha save, aliases: [Charisma Save], abilities: [cha]}
  death-save:
    name: Death save
    about: Three successes make the dying stable, and three failures kill. A 1 counts twice, and a 20 brings back 1 hp.
    target: 10
    naturals: true
    modifiers:
      not-dying: {when: not dying, forbids: Only the dying make death saves.}
    outcomes:
      success:
        then: [{do: pool, when: die < 20, name: death-successes, amount: -1}, {do: hp, when: die == 20, amount: "1"}]
      failure:
        then: [{do: pool, name: death-failures, amount: -2 if die == 1 else -1}]

  craft:
    about: >-
      No roll is needed. It takes a day for each 10 gp of the price, which those who work together share, and materials
      cost half the price. Name the tool.
    roll: never
    target: 0
    time: 1d
    successes: ceil(price.gp / 10)
    materials: 1 / 2
    product: item
    inputs:
      price: {kind: price, about: "the item's price"}
    circumstances:
      alchemists-supplies: {group: tool, when: not ranks.alchemists_supplies,
        forbids: It takes proficiency with Alchemist's Supplies. Tick that under Proficient in Change the sheet.}
      brewers-supplies: {group: tool, when: not ranks.brewers_supplies,
        forbids: It takes proficiency with Brewer's Supplies. Tick that under Proficient in Change the sheet.}
      calligraphers-supplies: {group: tool, when: not ranks.calligraphers_supplies,
        forbids: It takes proficiency with Calligrapher's Supplies. Tick that under Proficient in Change the sheet.}
      carpenters-tools: {group: tool, when: not ranks.carpenters_tools,
        forbids: It takes proficiency with Carpenter's Tools. Tick that under Proficient in Change the sheet.}
      cartographers-tools: {group: tool, when: not ranks.cartographers_tools,
        forbids: It takes proficiency with Cartographer's Tools. Tick that under Proficient in Change the sheet.}
      cobblers-tools: {group: tool, when: not ranks.cobblers_tools,
        forbids: It takes proficiency with Cobbler's Tools. Tick that under Proficient in Change the sheet.}
      cooks-utensils: {group: tool, when: not ranks.cooks_utensils,
        forbids: It takes proficiency with Cook's Utensils. Tick that under Proficient in Change the sheet.}
      glassblowers-tools: {group: tool, when: not ranks.glassblowers_tools,
        forbids: It takes proficiency with Glassblower's Tools. Tick that under Proficient in Change the sheet.}
      jewelers-tools: {group: tool, when: not ranks.jewelers_tools,
        forbids: It takes proficiency with Jeweler's Tools. Tick that under Proficient in Change the sheet.}
      leatherworkers-tools: {group: tool, when: not ranks.leatherworkers_tools,
        forbids: It takes proficiency with Leatherworker's Tools. Tick that under Proficient in Change the sheet.}
      masons-tools: {group: tool, when: not ranks.masons_tools,
        forbids: It takes proficiency with Mason's Tools. Tick that under Proficient in Change the sheet.}
      painters-supplies: {group: tool, when: not ranks.painters_supplies,
        forbids: It takes proficiency with Painter's Supplies. Tick that under Proficient in Change the sheet.}
      potters-tools: {group: tool, when: not ranks.potters_tools,
        forbids: It takes proficiency with Potter's Tools. Tick that under Proficient in Change the sheet.}
      smiths-tools: {group: tool, when: not ranks.smiths_tools,
        forbids: It takes proficiency with Smith's Tools. Tick that under Proficient in Change the sheet.}
      tinkers-tools: {group: tool, when: not ranks.tinkers_tools,
        forbids: It takes proficiency with Tinker's Tools. Tick that under Proficient in Change the sheet.}
      weavers-tools: {group: tool, when: not ranks.weavers_tools,
        forbids: It takes proficiency with Weaver's Tools. Tick that under Proficient in Change the sheet.}
      woodcarvers-tools: {group: tool, when: not ranks.woodcarvers_tools,
        forbids: It takes proficiency with Woodcarver's Tools. Tick that under Proficient in Change the sheet.}
      disguise-kit: {group: tool, when: not ranks.disguise_kit,
        forbids: It takes proficiency with Disguise Kit. Tick that under Proficient in Change the sheet.}
      herbalism-kit: {group: tool, when: not ranks.herbalism_kit,
        forbids: It takes proficiency with Herbalism Kit. Tick that under Proficient in Change the sheet.}
      poisoners-kit: {group: tool, when: not ranks.poisoners_kit,
        forbids: It takes proficiency with Poisoner's Kit. Tick that under Proficient in Change the sheet.}
  incantation:
    about: The casting of a ritual, or of a spell that takes longer than a turn. Begin it with cast.
    roll: never
    target: 0
    action: action
    quiet: true
  labor:
    aliases: [labour]
    about: A day's untrained work, at a hireling's wage.
    house: &wage The rules give only what a hireling costs.
    roll: never
    target: 0
    time: 1d
    yields: 2
    outcomes:
      success: {text: earns 2 sp, then: [{do: earn, coin: sp}]}
    uses:
      skilled:
        about: A day's work with a skill or a tool, at a skilled hireling's wage.
        house: *wage
        outcomes:
          success: {text: earns 2 gp, then: [{do: earn, coin: gp}]}

skills:
  acrobatics:
    abilities: [dex]
    uses: &escaping
      escape:
        about: Ends a grapple. Give the DC, unless the attack that grappled them had one.
        action: action
        target: dc.grappled
        outcomes:
          success: {text: gets free, then: [{do: clear, name: grappled}]}
          failure: {text: is still held}
  animal-handling: {abilities: [wis]}
  arcana: {abilities: [int]}
  athletics: {abilities: [str], uses: *escaping}
  deception: {abilities: [cha], opposed-by: insight, covert: true}
  history: {abilities: [int]}
  insight: {abilities: [wis], opposed-by: deception}
  intimidation: {abilities: [cha], opposed-by: wis-save}
  investigation: {abilities: [int], about: To search for clues and work out what they mean.}
  medicine:
    abilities: [wis]
    uses:
      stabilize:
        about: First aid for someone at 0 hit points.
        action: action
        target: 10
        inputs:
          patient: {kind: character}
        outcomes:
          success: {text: stops the dying, then: [{do: stabilize, who: patient, when: patient.dying}]}
          failure: {text: does not help}
  nature: {abilities: [int]}
  perception: {abilities: [wis], opposed-by: stealth, about: "To spot, listen or search for what is easily missed."}
  performance: {abilities: [cha]}
  persuasion: {abilities: [cha], opposed-by: insight}
  religion: {abilities: [int]}
  sleight-of-hand: {abilities: [dex], opposed-by: perception, covert: true}
  stealth:
    about: To sneak, and to stay unseen.
    abilities: [dex]
    opposed-by: perception
    covert: true
    uses:
      hide:
        about: Needs cover or darkness. Whoever searches must reach the total.
        action: action
        target: 15
        outcomes:
          success: {text: is hidden, then: [{do: effect, name: hiding, value: total}]}
          failure: {text: is not hidden}
  survival:
    abilities: [wis]
    uses:
      forage:
        about: The terrain sets the DC, from 10 in forest, swamp and on the coast to 20 in desert, ice and mountains.
        house: The rules do not say how much is found. A success feeds one, and one more for each 2 points of margin.
        target: 15
        time: 1d
        yields: 1 + margin / 2
        gathers: Rations
        outcomes:
          success: {text: "feeds {amount} for a day"}
          failure: {text: finds too little to live on}
      navigate:
        about: The terrain sets the DC, from 5 in grassland and on the coast to 15 in forest, swamp and mountains.
        target: 10
        time: 1d
        outcomes:
          success: {text: keeps to the way}
          failure: {text: goes astray}

  alchemists-supplies: {name: Alchemist's Supplies, abilities: [int], quiet: true}
  brewers-supplies: {name: Brewer's Supplies, abilities: [int], quiet: true}
  calligraphers-supplies: {name: Calligrapher's Supplies, abilities: [dex], quiet: true}
  carpenters-tools: {name: Carpenter's Tools, abilities: [str], quiet: true}
  cartographers-tools: {name: Cartographer's Tools, abilities: [wis], quiet: true}
  cobblers-tools: {name: Cobbler's Tools, abilities: [dex], quiet: true}
  cooks-utensils: {name: Cook's Utensils, abilities: [wis], quiet: true}
  glassblowers-tools: {name: Glassblower's Tools, abilities: [int], quiet: true}
  jewelers-tools: {name: Jeweler's Tools, abilities: [int], quiet: true}
  leatherworkers-tools: {name: Leatherworker's Tools, abilities: [dex], quiet: true}
  masons-tools: {name: Mason's Tools, abilities: [str], quiet: true}
  painters-supplies: {name: Painter's Supplies, abilities: [wis], quiet: true}
  potters-tools: {name: Potter's Tools, abilities: [int], quiet: true}
  smiths-tools: {name: Smith's Tools, abilities: [str], quiet: true}
  tinkers-tools: {name: Tinker's Tools, abilities: [dex], quiet: true}
  weavers-tools: {name: Weaver's Tools, abilities: [dex], quiet: true}
  woodcarvers-tools: {name: Woodcarver's Tools, abilities: [dex], quiet: true}
  disguise-kit: {name: Disguise Kit, abilities: [cha], quiet: true}
  forgery-kit: {name: Forgery Kit, abilities: [dex], quiet: true}
  gaming-set: {name: Gaming Set, abilities: [wis], quiet: true}
  herbalism-kit: {name: Herbalism Kit, abilities: [int], quiet: true}
  musical-instrument: {name: Musical Instrument, abilities: [cha], quiet: true}
  navigators-tools: {name: Navigator's Tools, abilities: [wis], quiet: true}
  poisoners-kit: {name: Poisoner's Kit, abilities: [int], quiet: true}
  thieves-tools: {name: Thieves' Tools, abilities: [dex], quiet: true}
