# yaml-language-server: $schema=ruleset.schema.json
# This file is Open Game Content, and may be used only under the Open Game License 1.0a: see OGL-1.0a.txt.
name: d20 3.5
credit: Open Game Content from the System Reference Document 3.5, under the Open Game License 1.0a.
optional: [skills.swim.strain, skills.swim.uses.fatigue, spells.resistance.passed-by, spells.resistance]

examples:
  add: add Mira level=3 dex=16 hp=16 ac=17 class-skills=hide,craft hide=6 craft/bowmaking=4
  check: check Mira reflex 15
  contest: contest Mira hide vs Guard
  attack: attack Mira Guard ranged damage=1d8
  act: act move draws a bow
  task: task Longbow Mira craft bowmaking 12 price=75gp
  plan: plan Mira craft bowmaking 12 price=75gp
  rules: rules tumble

abilities:
  names: {str: Strength, dex: Dexterity, con: Constitution, int: Intelligence, wis: Wisdom, cha: Charisma}
  are-scores: true
  lowest: 0
  highest: 99
  bonus: (score - 10) / 2

stats:
  ac: {name: AC, aliases: [Armor Class, Armour Class], default: 10 + dex}
  touch: {name: Touch AC, default: 10 + dex}
  attack: {aliases: [Attack Bonus, To Hit, Atk]}
  melee-total: {name: Melee total}
  ranged-total: {name: Ranged total}
  base-attack-bonus: {name: Base attack bonus, aliases: [BAB]}
  initiative: {aliases: [Init]}
  fortitude: {aliases: [Fort, Fort Save, Fortitude Save]}
  reflex: {aliases: [Ref, Ref Save, Reflex Save]}
  will: {aliases: [Will Save]}
  grapple: {aliases: [Grp]}
  caster-level: {name: Caster level, default: level, casters: true}

ranks:
  cap: (level + 3) / 2
  tiers: {class-skills: level + 3}
  default-tier: class-skills

races:
  dwarf:
    aliases: [dwarves, dwarven]
    modifiers:
      - {to: [appraise stone], add: 2, type: racial}
      - {to: [appraise metal], add: 2, type: racial}
      - {to: [craft stone], add: 2, type: racial}
      - {to: [craft metal], add: 2, type: racial}
      - {to: [craft armorsmithing], add: 2, type: racial}
      - {to: [craft weaponsmithing], add: 2, type: racial}
      - {to: [search stone], add: 2, type: racial}
  elf:
    aliases: [elves, elven]
    modifiers: [{to: [listen], add: 2, type: racial}, {to: [search], add: 2, type: racial}, {to: [spot], add: 2, type: racial}]
  gnome:
    size: small
    modifiers: [{to: [craft alchemy], add: 2, type: racial}, {to: [listen], add: 2, type: racial}]
  half-elf:
    name: Half-Elf
    modifiers:
      - {to: [diplomacy], add: 2, type: racial}
      - {to: [gather-information], add: 2, type: racial}
      - {to: [listen], add: 1, type: racial}
      - {to: [search], add: 1, type: racial}
      - {to: [spot], add: 1, type: racial}
  half-orc: {name: Half-Orc}
  halfling:
    size: small
    modifiers:
      - {to: [climb], add: 2, type: racial}
      - {to: [jump], add: 2, type: racial}
      - {to: [listen], add: 2, type: racial}
      - {to: [move-silently], add: 2, type: racial}
  human: {}

coins: {cp: 1, sp: 10, gp: 100, pp: 1000}
difficulties:
  {very-easy: 0, easy: 5, average: 10, tough: 15, challenging: 20, formidable: 25, heroic: 30, nearly-impossible: 40}
circumstances:
  favorable: {add: 2}
  unfavorable: {add: -2}
groups:
  saves: [fortitude, reflex, will]
  hindered: [balance, climb, escape-artist, hide, jump, move-silently, sleight-of-hand, tumble]
  ability-checks: [str, dex, con, int, wis, cha]
ties: higher-modifier
travel: {forage: survival forage, navigate: survival navigate, watch: listen}
library: d20-3.5
wearing: {armor: 1, shield: 1}

time:
  round: 6
  units: {tenminutes: 600}
  house: An attempt has ten increments, and repeated attempts shorter than a day fill 8 hours a day.

actions:
  kinds:
    full: {seconds: 6}
    standard: {seconds: 3}
    move: {seconds: 3}
    swift: {house: true}
    free: {unlimited: true}
    opportunity: {off-turn: true}
  turns: [[full, swift], [standard, move, swift], [move, move, swift]]

aid: {target: 10, bonus: 2}
taking:
  action-times: {standard: 2m}

initiative:
  ability: dex
  house: A tie between equal modifiers goes to whoever joined first.

attack:
  melee: melee-attack
  ranged: ranged-attack
  against: ac
  critical: {confirm: true, multiplies: weapon}
  full: {stat: base-attack-bonus, action: full}
  reaction: opportunity
  spared-by: {withdraw: standard}
  provisos: {sneak-attack: {precise: true}}

spells:
  resistance: {trait: spell-resistance, stat: caster-level, passed-by: no-sr}

health:
  dead-at: -10
  healing-stabilizes: true
  felled: [unconscious]
  concentration: {check: concentration, target: 10 + damage}
  nonlethal:
    {type: nonlethal, lethal: lethal, equal: staggered, above: unconscious, hourly: "max(1, level)", regenerating: regeneration}

everyone:
  modifiers:
    - {to: [attack, grapple], add: base_attack_bonus, label: base attack, in-totals: true}
    - {to: [ac, touch], when: other.effect.invisible and not word.seen, add: "-max(dex, 0)", label: unseen attacker, type: no-dex}
  at:
    fight-start:  # It is secret, or its lasting into the turn that players are shown would betray a hidden creature.
      - {do: effect, when: not immune.flat_footed and not dead, name: flat-footed, until: self, early: true, secret: true}
    turn-start:
      - {do: ask, when: dying, check: stabilize}
      - {do: forfeit, when: hp == 0 and not effect.staggered, kind: move}
    acts:
      - {do: hp, when: hp == 0 and (action.standard or action.full), amount: "-1"}
    harmed:
      - {do: note, when: damage >= 50 and hp > -10, text: "took 50 or more at once: roll Fortitude massive-damage."}

damage:
  types: [bludgeoning, piercing, slashing, acid, cold, electricity, fire, sonic, force, positive, negative]
  physical: [bludgeoning, piercing, slashing]
  qualities: [magic, silver, cold-iron, adamantine, epic, good, evil, lawful, chaotic, no-sr]
  vulnerable: 3 / 2

rests:
  night:
    name: night's rest
    time: 8h
    nightly: true
    then:
      - {do: hp, when: hp < max_hp and not dying, amount: "{level}"}
      - {do: clear, name: fatigued}
      - {do: clear, name: prone}
      - {do: clear, name: grappling}

experience: {}  # The reference document has no table of levels.

sizes:
  fine:
    modifiers: [{to: [attack, ac, touch], add: 8}, {to: [grapple], add: -16}, {to: [hide], add: 16, type: size}]
  diminutive:
    modifiers: [{to: [attack, ac, touch], add: 4}, {to: [grapple], add: -12}, {to: [hide], add: 12, type: size}]
  tiny:
    modifiers: [{to: [attack, ac, touch], add: 2}, {to: [grapple], add: -8}, {to: [hide], add: 8, type: size}]
  small:
    modifiers: [{to: [attack, ac, touch], add: 1}, {to: [grapple], add: -4}, {to: [hide], add: 4, type: size}]
  medium: {}
  large:
    modifiers: [{to: [attack, ac, touch], add: -1}, {to: [grapple], add: 4}, {to: [hide], add: -4, type: size}]
  huge:
    modifiers: [{to: [attack, ac, touch], add: -2}, {to: [grapple], add: 8}, {to: [hide], add: -8, type: size}]
  gargantuan:
    modifiers: [{to: [attack, ac, touch], add: -4}, {to: [grapple], add: 12}, {to: [hide], add: -12, type: size}]
  colossal:
    modifiers: [{to: [attack, ac, touch], add: -8}, {to: [grapple], add: 16}, {to: [hide], add: -16, type: size}]
usual-size: medium

kinds:
  aberration: {}
  animal: {}
  construct: &lifeless
    at: {falls: [{do: die}]}
    immune:
      [critical, nonlethal, paralyzed, stunned, fatigued, exhausted, confused, fascinated, shaken, frightened, panicked]
  dragon: {immune: [paralyzed]}
  elemental: {immune: [critical, paralyzed, stunned]}
  fey: {}
  giant: {}
  humanoid: {}
  magical-beast: {}
  monstrous-humanoid: {}
  ooze: &mindless {immune: [critical, paralyzed, stunned, confused, fascinated, shaken, frightened, panicked]}
  outsider: {}
  plant: *mindless
  undead: *lifeless
  vermin: {immune: [confused, fascinated, shaken, frightened, panicked]}
usual-kind: humanoid

conditions:
  blinded:
    about: Half speed. Whatever needs sight fails.
    modifiers:
      - {to: [attack], misses: 50}
      - {to: [ac, touch], add: -2}
      - &no-dex {to: [ac, touch], add: "-max(dex, 0)", about: no Dex bonus, type: no-dex}
      - to: [search, balance, climb, escape-artist, hide, jump, move-silently, open-lock, ride, sleight-of-hand,
          swim, tumble, use-rope]
        add: -4
      - {to: [spot], fails: true}
  confused:
    about: >-
      Roll d100. To 10, attacks the caster; to 20, acts freely; to 50, babbles; to 70, flees; above that, attacks the
      nearest. Strikes back at whoever attacked.
    at: {turn-start: [{do: roll, dice: d100, text: "confusion: {rolled}"}]}
  cowering: {about: Too afraid to act., helpless: true, modifiers: [{to: [ac, touch], add: -2}, *no-dex]}
  dazed: {about: Takes no actions., helpless: true}
  dazzled:
    about: Glare makes attacks, Search and Spot 1 worse.
    modifiers: [{to: [attack, search, spot], add: -1}]
  deafened:
    about: A spell with words is spoilt one time in five.
    modifiers: [{to: [initiative], add: -4}, {to: [listen], fails: true}]
  entangled:
    about: Half speed, with no running or charging. Casting needs Concentration at DC 15 + the spell's level.
    modifiers: [{to: [attack], add: -2}, {to: [dex], add: -4}]
  exhausted:
    about: Half speed. An hour of rest leaves them fatigued.
    modifiers: [{to: [str, dex], add: -6, type: tiredness}]
  fascinated:
    about: Only watches. A possible threat allows a new save, and a plain one ends it.
    modifiers: [{to: [listen, spot], add: -4}]
  fatigued:
    about: No running or charging. More fatigue makes them exhausted.
    modifiers: [{to: [str, dex], add: -2, type: tiredness}]
  flat-footed: {name: Flat-footed, about: Makes no attacks of opportunity., modifiers: [*no-dex]}
  frightened:
    about: Flees if there is any way to, and fights only if not.
    modifiers: [&fear {to: [attack, saves, skills, grapple, ability-checks, initiative], add: -2, type: fear}]
  grappling:
    aliases: [grappled]
    sustained: true
    personal: true
    about: Threatens nothing, and has no Dex bonus to AC but against the other grappler.
    modifiers: [{<<: *no-dex, when: not other.source}]
    at: {ends: [{do: clear, name: pinned}, {do: clear, who: opponent, name: grappling}]}
  helpless:
    about: Open to a coup de grace.
    helpless: true
    modifiers:
      - {to: [ac, touch], add: -5 - dex, about: Dex counts as −5, type: no-dex}
      - {to: [ac, touch], add: -4, word: melee, type: on-the-ground}
  invisible:
    about: Their targets lose any Dex bonus to AC. If the other side can see them, add seen to the attack.
    modifiers: [{to: [attack], add: 2, when: not word.seen}, {to: [attackers], misses: 50, when: not word.seen}]
  nauseated: {about: "One move action a turn, and no attacks or spells.", helpless: true}
  panicked: {about: "Drops everything and runs, or cowers if cornered.", modifiers: [*fear]}
  paralyzed: {aliases: [paralysed], about: Can take only mental actions., implies: [helpless]}
  petrified: {about: "Turned to stone, and counts as unconscious.", implies: [unconscious]}
  pinned:
    about: Cannot move.
    sustained: true
    implies: [grappling]
    modifiers: [{to: [ac, touch], add: -4, when: not other.source}]
  prone:
    about: Can shoot only a crossbow. Standing up is a move action, and provokes.
    ends-at-will: true
    ending-takes: move
    modifiers:
      - {to: [melee-attack], add: -4}
      - {to: [ac, touch], add: -4, word: melee, type: on-the-ground}
      - {to: [ac, touch], add: 4, word: ranged}
  shaken: {about: "Afraid, and 2 worse at attacks, saves and checks.", modifiers: [*fear]}
  sickened:
    about: Ill, and 2 worse at attacks, weapon damage, saves and checks.
    modifiers: [{to: [attack, damage, saves, skills, grapple, ability-checks, initiative], add: -2}]
  staggered:
    about: One move or one standard action a turn, not both.
    at: {turn-start: [{do: forfeit, kind: move}]}
  stunned:
    about: Drops what they hold, and takes no actions.
    helpless: true
    modifiers: [{to: [ac, touch], add: -2}, *no-dex]
  turned: {about: "Flees for 10 rounds, or cowers if unable to."}
  unconscious: {about: "Knocked out, and helpless.", implies: [helpless]}

traits:
  fast-healing:
    valued: true
    at:
      turn-start:
        - {do: hp, when: hp < max_hp and nonlethal < value, amount: "{value - nonlethal}"}
        - &mending {do: hp, when: nonlethal > 0, type: nonlethal, amount: "{value}"}
  regeneration:
    about: All damage is nonlethal to it, but for what its regeneration is stopped by.
    valued: true
    at: {turn-start: [*mending]}
  spell-resistance: {name: Spell Resistance, valued: true}
  sneak-attack:
    about: Its dice count against someone who is flanked or has no Dex bonus to AC, and not against the lifeless.
    valued: true
    powers: {sneak-attack: {name: Sneak Attack, words: "{value}d6 extra"}}

checks:
  con:
    uses:
      breath:
        about: Breath lasts as many rounds as the Con score, or half that in a fight. After that, check each round.
        target: 10 + repeats
        repeats: rest
        lapses: 1m
        aid: false
        outcomes:
          success: {text: holds on for another round}
          failure: {text: begins to drown, then: [{do: reset}], stalls: true}
      run:
        about: A run lasts as many rounds as the Con score. After that, check each round.
        target: 10 + repeats
        repeats: rest
        lapses: 1m
        aid: false
        outcomes:
          success: {text: runs for another round}
          failure: {text: must stop running and rest for a minute, then: [{do: reset}], stalls: true}
  wis:
    uses:
      conclusion:
        about: Follows a failure at Decipher Script by itself, to see whether the reader is misled.
        target: 5
        secret: true
        outcomes:
          success: {text: draws no false conclusion}
          failure: {text: draws a false conclusion}

  melee-attack:
    about: &critical A natural 20 threatens a critical hit, which a second roll that hits confirms.
    abilities: [str]
    total: melee-total
    <<: &attack {stat: attack, gear: 1, action: standard, naturals: true, take10: false, take20: false}
    circumstances:
      defensively: &defensively {add: -4, note: "+2 to AC for the round, or +3 with 5 ranks in Tumble."}
      cover: &cover {target: 4}
      flanking: {add: 2}
      nonlethal: {add: -4, group: damage}
      lethal: {add: -4, group: damage}
      <<: &sight
        concealment: {misses: 20, group: sight}
        total-concealment: {misses: 50, group: sight}
        seen: {about: Whoever is invisible can be seen by the other., group: sight}
  ranged-attack:
    about: *critical
    abilities: [dex]
    total: ranged-total
    <<: *attack
    circumstances:
      defensively: *defensively
      cover: *cover
      into-melee: {add: -4}
      <<: *sight
  grapple:
    abilities: [str]
    stat: grapple
    opposed-by: grapple
    take10: false
    take20: false
    uses:
      hold:
        about: After a melee touch attack has hit. It lasts until either escapes or is helpless.
        outcomes:
          success:
            text: gets a hold
            then: [{do: effect, who: opponent, name: grappling}, {do: effect, name: grappling}]
      pin:
        outcomes:
          success: {text: pins them for a round, then: [{do: effect, who: opponent, name: pinned, until: self}]}
      escape:
        about: Ends a grapple, or turns a pin back into one.
        outcomes: &getting-free
          success:
            text: gets loose
            then: [{do: clear, when: not effect.pinned, name: grappling}, {do: clear, name: pinned}]

  fortitude:
    about: A saving throw against harm to the body.
    abilities: [con]
    stat: fortitude
    <<: &save {naturals: true, take10: false, take20: false, aid: false}
    uses:
      massive-damage:
        about: After taking 50 or more damage from one attack.
        target: 15
        outcomes:
          success: {text: survives}
          failure: {text: dies}
  reflex:
    about: A saving throw to dodge an effect on an area.
    abilities: [dex]
    stat: reflex
    circumstances: {cover: {add: 2}}
    <<: *save
  will:
    about: A saving throw against influence on the mind.
    abilities: [wis]
    stat: will
    <<: *save

  level-check:
    about: Opposes Intimidate. Add any bonus on saves against fear.
    opposed-by: intimidate
    take10: false
    take20: false
    aid: false
    modifiers:
      # An improvised NPC counts as having a rank in anything, and its one bonus is already the whole modifier.
      level: {when: not ranks.level_check, add: level}
      wisdom: {when: not ranks.level_check, add: "max(wis, 0)"}
  stabilize:
    about: Each turn, a dying character has a 10% chance to become stable.
    dice: d100
    target: 91
    take10: false
    take20: false
    aid: false
    modifiers:
      flat-chance: {add: -skill.stabilize}
    outcomes:
      success: {text: is stable, then: [{do: stabilize}]}
      failure: {text: is still dying, then: [{do: hp, when: dying, amount: "-1"}]}

skills:
  appraise:
    about: >-
      Valuing a common thing, once only. A glass helps with small or detailed things, and scales with what is sold by
      weight. Own craft means that it was made with a Craft in which the appraiser has 5 ranks.
    abilities: [int]
    target: 12
    time: 1m
    take20: false
    circumstances:
      glass: {add: 2}
      scales: {add: 2}
      own-craft: {when: ranks.craft >= 5, add: 2}
      stone: {}
      metal: {}
    outcomes:
      success: {text: knows its value}
      failure:
        text: does not know its value
        then: [{do: roll, when: ranks.appraise > 0, dice: 2d6+3, text: "guesses {10 * rolled}% of its value"}]
    uses:
      rare:
        about: The untrained can only guess, even on a success.
        target: 15
        targets: {exotic: 20}
        outcomes:
          success:
            text: puts a value on it
            then: [{do: roll, when: ranks.appraise == 0, dice: 2d6+3, text: "guesses {10 * rolled}% of its value"}]
          failure: {text: cannot put a value on it}

  balance:
    about: >-
      Wide is 7 to 12 inches, narrow 2 to 6, and thin less. With under 5 ranks a balancer is flat-footed. Damage calls
      for another check.
    abilities: [dex]
    armor: 1
    take20: false
    targets: {wide: 10, narrow: 15, thin: 20}
    modifiers:
      tumble-synergy: &tumble-synergy {when: ranks.tumble >= 5, add: 2}
    circumstances:
      <<: &surfaces
        obstructed: {target: 2, group: obstruction}
        very-obstructed: {target: 5, group: obstruction}
        slippery: {target: 2, group: footing}
        very-slippery: {target: 5, group: footing}
        sloped: {target: 2}
      fast: {add: -5, note: Moves at full speed.}
    outcomes:
      success: {text: moves at half speed this round}
      failure: {text: cannot move this round}
      mishap: {text: falls}
    uses:
      run:
        about: Running or charging on flagstones, hewn stone or a slope.
        target: 10
        circumstances: null
        outcomes:
          success: {text: runs or charges}
          failure: {text: "cannot run or charge, but may act otherwise"}

  bluff:
    aliases: [Deception, Deceive]
    about: Works only on someone who is aware of the character. A failure usually cannot be tried again.
    abilities: [cha]
    action: full
    take20: false
    opposed-by: sense-motive
    covert: true
    circumstances:
      willing: {target: -5, group: belief}
      doubtful: {target: 5, group: belief}
      unlikely: {target: 10, group: belief}
      incredible: {target: 20, group: belief}
    outcomes:
      success: {text: "is believed, or gets the wanted reaction for about a round"}
      failure: {text: is not believed}
    uses:
      feint:
        notes: [The target adds its base attack bonus.]
        action: standard
        circumstances:
          nonhumanoid: {add: -4, group: target}
          animal: {add: -8, group: target}
        outcomes:
          success: {text: the target loses its Dex bonus to AC against the next melee attack}
          failure: {text: the feint is seen through}
      diversion:
        action: standard
        outcomes:
          success: {text: may try to hide while they look away}
          failure: {text: nobody looks away}
      message:
        about: Passes a secret message in plain speech. A listener can oppose the total with Sense Motive.
        action: none
        target: 15
        targets: {simple: 15, complex: 20}
        circumstances: null
        outcomes:
          success: {text: the message gets across}
          failure: {text: the message is missed}
          mishap: {text: a false message gets across}

  climb:
    about: >-
      Part of a move, with both hands, and no shield or Dex bonus to AC. Damage calls for another check. Pitons make a
      wall DC 15, at a minute for each 3 feet.
    abilities: [str]
    armor: 1
    gear: 2
    take20: false
    targets:
      {slope: 0, ledges: 10, rigging: 10, tree: 15, dungeon-wall: 20, rock-wall: 25, brick-wall: 25, overhang: 25}
    circumstances:
      chimney: {target: -10, group: bracing}
      corner: {target: -5, group: bracing}
      slippery: {target: 5}
      fast: {add: -5, note: Climbs at half speed.}
    outcomes:
      success: {text: climbs at quarter speed}
      failure: {text: makes no progress}
      mishap: {text: falls}
    uses:
      rope:
        target: 15
        targets: {knotted-and-braced: 0, knotted: 5, braced: 5}
        modifiers:
          use-rope-synergy: &use-rope-synergy {when: ranks.use_rope >= 5, add: 2}
      catch-self:
        about: Stops one's own fall, at 20 above a wall's DC or 10 above a slope's.
        inputs: &wall
          wall: {kind: count, about: the DC to climb the wall or slope}
        target: wall + 20
        circumstances: {on-slope: {target: -10}, fast: null}
        outcomes:
          success: {text: stops the fall}
          failure: {text: keeps falling}
          mishap: null
      catch-other:
        notes: ["Needs a melee touch attack first, and the weight must be within the catcher's heavy load."]
        inputs: *wall
        target: wall + 10
        circumstances: {fast: null}
        outcomes:
          success: {text: catches them}
          failure: {text: "misses them, but holds on"}
          mishap: {text: "misses them, and falls too"}

  concentration:
    aliases: [Concentrate]
    about: >-
      Check once for each distraction. Against a spell that does no damage, the DC is that spell's save DC. Vigorous,
      violent and earthquake are kinds of motion.
    abilities: [con]
    take20: false
    targets: {rain: 5, hail: 10, vigorous: 10, violent: 15, entangled: 15, grappled: 20, earthquake: 20}
    inputs:
      spell: {kind: count, about: the level of the spell being cast or held}
    modifiers:
      spell-level: {target: spell}
    outcomes:
      success: {text: carries on}
      failure: {text: "loses the action, and any spell"}
    uses:
      hit:
        inputs:
          dealt: {kind: count, about: the damage taken}
        target: 10 + dealt
      continuous:
        inputs:
          dealt: {kind: count, about: the continuous damage last taken}
        target: 10 + dealt / 2
      defensively:
        target: 15
        outcomes:
          success: {text: acts without provoking attacks of opportunity}

  craft:
    about: >-
      Each craft has its own ranks. A week's success adds total × DC towards the price in silver, and materials cost a
      third of the price. Alchemy needs a spellcaster: acid is DC 15; alchemist's fire, smokesticks and tindertwigs 20;
      antitoxin, sunrods, tanglefoot bags and thunderstones 25. A laboratory counts as masterwork gear.
    abilities: [int]
    gear: 2
    time: 1w
    take20: false
    specialities:
      own-ranks: true
      names: [alchemy, armorsmithing, bowmaking, trapmaking, weaponsmithing]
    targets: &wares
      very-simple: 5
      typical: 10
      high-quality: 15
      superior: 20
      simple-weapon: 12
      martial-weapon: 15
      exotic-weapon: 18
      bow: 12
      composite-bow: 15
      crossbow: 15
      armor: 10
      masterwork: 20
    inputs:
      price: {kind: price, about: "the item's price; masterwork is a separate part, at 300gp or 150gp for armor"}
      ac: {kind: count, about: "the AC bonus of armor or a shield, which adds to the DC"}
      rating: {kind: count, about: "a composite bow's Strength rating, which adds twice"}
    modifiers:
      ac-bonus: {label: AC bonus, target: ac}
      strength-rating: {target: 2 * rating}
    circumstances:
      improvised: {add: -2}
      hasty: {target: 10}
      stone: {}
      metal: {}
    product: item
    progress: {goal: price.sp, gain: total * target, materials: 1 / 3}
    outcomes:
      success: {text: makes progress}
      failure: {text: makes no progress}
      mishap: {text: ruins half the materials, then: [{do: waste, share: 1 / 2}]}
    uses:
      daily:
        about: A check each day, whose progress counts in copper.
        targets: *wares
        time: 1d
        progress: {goal: price.cp, gain: total * target, materials: 1 / 3}
      repair:
        about: At the DC that made the item, for a fifth of its price.
        targets: *wares
        product: repair
        progress: {goal: price.sp, gain: total * target, materials: 1 / 5}
      earn:
        <<: &weekly-wage
          about: A week's work earns half the total in gold. The untrained get 1 sp a day, with no check.
          untrained: false
          target: 0
          take20: false
          yields: total / 2
          outcomes:
            success: {text: "earns {amount} gp", then: [{do: earn, coin: gp}]}
            failure: {text: earns nothing}
            mishap: null
        progress: null
        product: null
        inputs: null
        modifiers: null
        circumstances: {hasty: null}

  decipher-script:
    about: Reading foreign, archaic or incomplete writing, a page at a time and once only.
    abilities: [int]
    untrained: false
    time: 1m
    take20: false
    secret: true
    targets: {simple: 20, standard: 25, intricate: 30}
    outcomes:
      success: {text: gets the gist of a page}
      failure: {text: cannot read it, then: [{do: check, check: wis conclusion}]}

  diplomacy:
    aliases: [Persuasion, Persuade]
    about: Opposed in a negotiation. To change an NPC's attitude, name the attitude that they start with.
    abilities: [cha]
    time: 1m
    take20: false
    opposed-by: diplomacy
    modifiers:
      bluff-synergy: &bluff-synergy {when: ranks.bluff >= 5, add: 2}
      nobility-synergy: {when: ranks.knowledge.nobility_and_royalty >= 5, add: 2}
      sense-motive-synergy: {when: ranks.sense_motive >= 5, add: 2}
    circumstances:
      rushed: {add: -10, time: 1r}
    uses:
      hostile:
        target: 20
        outcomes:
          helpful: {beat-by: 30, text: they turn helpful}
          friendly: {beat-by: 15, text: they turn friendly}
          indifferent: {beat-by: 5, text: they turn indifferent}
          success: {text: they turn merely unfriendly}
          failure: {text: they stay hostile}
      unfriendly:
        target: 15
        outcomes:
          helpful: {beat-by: 25, text: they turn helpful}
          friendly: {beat-by: 10, text: they turn friendly}
          success: {text: they turn indifferent}
          failure: {text: they stay unfriendly}
          mishap: {fail-by: 11, text: they turn hostile}
      indifferent:
        target: 15
        outcomes:
          helpful: {beat-by: 15, text: they turn helpful}
          success: {text: they turn friendly}
          failure: {text: they stay indifferent}
          mishap: {fail-by: 15, text: they turn unfriendly}
      friendly:
        target: 20
        outcomes:
          success: {text: they turn helpful}
          failure: {text: they stay friendly}
          mishap: {fail-by: 20, text: they turn indifferent}
      helpful:
        target: 1
        outcomes:
          success: {text: they stay helpful}
          failure: {text: they turn merely friendly}

  disable-device:
    aliases: [Sabotage]
    about: With a margin of 10 or more, a rogue may leave the trap armed and still get the whole party past it.
    abilities: [int]
    untrained: false
    action: full
    take20: false
    secret: true
    circumstances:
      no-traces: {target: 5}
    outcomes:
      success: {text: disables it}
      failure: {text: may try again}
      mishap: {text: "springs the trap, or wrongly thinks the device disabled"}
    uses:
      simple: {about: Such as jamming a lock., target: 10}
      tricky: {about: Such as loosening a wagon wheel., target: 15, time: (1d4)r}
      difficult: {about: Such as disarming or resetting a trap., target: 20, time: (2d4)r}
      wicked: {about: Such as a complex trap or clockwork., target: 25, time: (2d4)r}
      magic-trap:
        notes: [Only someone with trapfinding can do this.]
        inputs: &spell
          spell: {kind: count, about: the spell's level}
        target: 25 + spell
        time: (2d4)r

  disguise:
    about: One total stands against every viewer's Spot, so keep it for later. A suspicious guard takes 10.
    abilities: [cha]
    time: (1d3)tenminutes
    take20: false
    secret: true
    opposed-by: spot
    inputs:
      age: {kind: count, about: "age categories away from one's own, at −2 each"}
    modifiers:
      age: {add: -2 * age}
    circumstances:
      minor: {add: 5}
      other-gender: {add: -2}
      other-race: {add: -2}
      magic: {add: 10}
      acting: {label: bluff synergy, when: ranks.bluff >= 5, add: 2}
    choices:
      viewer:
        about: how well they know the person who is imitated
        options: {acquaintance: 4, friend: 6, close: 8, intimate: 10}
    outcomes:
      success: {text: the disguise holds}
      failure: {text: the disguise is seen through}

  escape-artist:
    about: A tight space is one that the head fits through and the shoulders do not.
    abilities: [dex]
    armor: 1
    time: 1m
    opposed-by: use-rope bind
    targets: {snare: 23, manacles: 30, tight-space: 30, masterwork-manacles: 35}
    outcomes:
      success: {text: gets free}
      failure: {text: is still held}
    uses:
      ropes:
        modifiers:
          use-rope-synergy: *use-rope-synergy
      net:
        about: Also the spells that entangle with ropes or plants.
        target: 20
        action: full
      grapple:
        about: Ends a grapple, or turns a pin back into one.
        action: standard
        opposed-by: grapple
        outcomes: *getting-free

  forgery:
    about: >-
      Needs writing materials, the language, and a sample to copy. Generic means that no particular person's hand is
      copied. One total stands against every reader, so keep it for later.
    abilities: [int]
    time: 1m
    take20: false
    secret: true
    opposed-by: forgery examine
    examined-by: examine
    inputs:
      pages: {kind: count, about: "of a long or complex document, at 1d4 minutes each"}
    modifiers:
      pages: {when: pages > 0, time: "({pages}d4)m"}
    circumstances:
      generic: {add: 8, group: hand}
      signature: {add: 4, group: hand}
    outcomes:
      success: {text: the document passes}
      failure: {text: the forgery is found out}
    uses:
      examine:
        about: A reader gets one check for each document, and a bonus if it goes against orders or costs them something.
        action: none
        opposed-by: forgery
        inputs: null
        modifiers: null
        circumstances: {casual: {add: -2}, generic: null, signature: null}
        choices:
          document: {to: roll, about: how well the reader knows its kind, options: {unknown: -2, known: 0, familiar: 2}}
          handwriting: {to: roll, about: how well the reader knows it, options: {unknown: -2, known: 0, familiar: 2}}
        outcomes:
          success: {text: sees that it is forged}
          failure: {text: takes it for genuine}

  gather-information:
    about: A particular rumor, item or map is DC 15 to 25, or more. A higher total learns more.
    notes: [The drinks cost a few gold pieces.]
    abilities: [cha]
    target: 10
    targets: {news: 10, specific: 15, obscure: 25}
    time: (1d4+1)h
    modifiers:
      local-synergy: {when: ranks.knowledge.local >= 5, add: 2}
    outcomes:
      success: {text: learns something}
      failure: {text: learns nothing}

  handle-animal:
    aliases: [Animal Handling]
    about: >-
      The untrained can only handle and push tame animals. Training takes 3 hours a day, and fails if it is broken off.
      An animal with Int 1 learns three tricks, and one with Int 2 six.
    house: A training check comes at the end of the time, where the rules put it halfway.
    abilities: [cha]
    untrained: false
    circumstances:
      non-animal: {target: 5}
      companion: {add: 4}
    outcomes:
      success: {text: the animal learns it}
      failure: {text: the animal has not learned it}
    uses:
      handle:
        about: Has an animal do a trick that it knows. It is a free action with one's animal companion.
        target: 10
        action: move
        <<: &commanding
          untrained: true
          circumstances:
            wounded: {target: 2}
          outcomes:
            success: {text: the animal obeys on its next action}
            failure: {text: the animal does not obey}
      push:
        about: For something that it was never taught, or a forced march. It is a move with one's animal companion.
        target: 25
        action: full
        <<: *commanding
      teach:
        target: 15
        targets:
          {attack: 20, come: 15, defend: 20, down: 15, fetch: 15, guard: 20, heel: 15, perform: 15, seek: 15, stay: 15,
           track: 20, work: 15}
        time: 1w
      combat-riding:
        about: Attack, come, defend, down, guard and heel.
        target: 20
        time: 6w
        circumstances:
          upgrade: {label: already trained for riding, time: 3w}
      fighting: {about: "Attack, down and stay.", target: 20, time: 3w}
      guarding: {about: "Attack, defend, down and guard.", target: 20, time: 4w}
      heavy-labor: {about: Come and work., target: 15, time: 2w}
      hunting: {about: "Attack, down, fetch, heel, seek and track.", target: 20, time: 6w}
      performance: {about: "Come, fetch, heel, perform and stay.", target: 15, time: 5w}
      riding: {about: "Come, heel and stay.", target: 15, time: 3w}
      rear:
        about: Raises up to three young of one kind. It cannot be tried again.
        inputs: &hit-dice
          hd: {kind: count, about: the creature's Hit Dice}
        target: 15 + hd
        take20: false
        outcomes:
          success: {text: the animal grows up tame}
          failure: {text: the animal stays wild, stalls: true}

  heal:
    aliases: [Medicine]
    about: A healer's kit counts as masterwork gear.
    abilities: [wis]
    gear: 2
    action: standard
    take20: false
    outcomes:
      failure: {text: the treatment does no good}
    uses:
      first-aid:
        inputs:
          patient: {kind: character, about: the dying character}
        target: 15
        outcomes:
          success: {text: the patient is stable, then: [{do: stabilize, who: patient}]}
      long-term-care:
        about: For up to six patients, but never oneself.
        target: 15
        time: 8h
        outcomes:
          success: {text: "patients regain 2 hp a level and 2 ability points, or twice that with a full day in bed"}
      caltrop:
        target: 15
        outcomes:
          success: {text: the patient moves at full speed again}
      spikes:
        about: For wounds from spike growth or spike stones. The DC is the spell's save DC.
        time: 10m
        outcomes:
          success: {text: the patient moves at full speed again}
      poison:
        about: Check at each of the patient's saves, against the save's DC.
        outcomes: &in-place-of-save
          success: {text: the patient counts as having saved}
          failure: {text: the patient's own save stands}
      disease:
        about: Check at each of the patient's saves, against the save's DC.
        time: 10m
        outcomes: *in-place-of-save

  hide:
    about: Part of a move at up to half speed. It needs cover or concealment, and nobody watching.
    abilities: [dex]
    armor: 1
    opposed-by: spot
    covert: true
    circumstances:
      fast: {add: -5, group: pace}
      running: {add: -20, group: pace}
      attacking: {add: -20, group: pace}
      after-diversion: {add: -10, group: pace}
      invisible: {add: 20, group: invisibility}
      invisible-and-still: {add: 40, group: invisibility}
      fine: {add: 16, type: size, group: size}
      diminutive: {add: 12, type: size, group: size}
      tiny: {add: 8, type: size, group: size}
      small: {add: 4, type: size, group: size}
      large: {add: -4, type: size, group: size}
      huge: {add: -8, type: size, group: size}
      gargantuan: {add: -12, type: size, group: size}
      colossal: {add: -16, type: size, group: size}
    outcomes:
      success: {text: stays unseen}
      failure: {text: is seen}
    uses:
      snipe:
        about: Hiding again after one ranged attack, from 10 feet or more.
        action: move
        modifiers:
          sniping: {add: -20}

  intimidate:
    aliases: [Intimidation]
    about: Useless on the mindless and the fearless, and not worth trying twice.
    abilities: [cha]
    time: 1m
    take20: false
    opposed-by: level-check
    inputs:
      larger: {kind: count, about: size categories above the target}
      smaller: {kind: count, about: size categories below the target}
    modifiers:
      bluff-synergy: *bluff-synergy
      larger: {add: 4 * larger}
      smaller: {add: -4 * smaller}
    outcomes:
      success:
        text: >-
          the target acts friendly while watched and for 1d6 × 10 minutes after, then turns unfriendly, or hostile if it
          already was
        then: [{do: effect, who: opponent, name: intimidated, time: (1d6)tenminutes}]
      failure: {text: the target is not cowed}
      mishap: {text: the target misleads or thwarts them}
    uses:
      demoralize:
        about: Against someone who is threatened in melee and can see it.
        action: standard
        outcomes:
          success:
            text: the target is shaken for a round
            then: [{do: effect, who: opponent, name: shaken, time: 1r}]
          mishap: null

  jump:
    about: Part of a move. The untrained land prone unless they beat the DC by 5.
    abilities: [str]
    armor: 1
    take20: false
    inputs:
      speed: {kind: count, about: "feet: −6 for each 10 below 30, and +4 for each 10 above"}
    modifiers:
      tumble-synergy: *tumble-synergy
      speed: {add: "4 * ((speed - 30) // 10) if speed >= 30 else -6 * ((30 - speed) // 10)"}
      untrained: {when: ranks.jump == 0, note: "Untrained, so lands prone unless the DC is beaten by 5."}
    outcomes:
      success: {text: makes the jump}
      failure: {text: does not make it}
    uses:
      long:
        about: DC 1 a foot, after a run of 20 feet. Pulling up from an edge is a move and a DC 15 Climb check.
        inputs:
          distance: {about: feet}
        target: distance
        circumstances: &standing
          standing: {target-times: 2}
        outcomes:
          failure: {text: "falls short, but may grab the edge with a DC 15 Reflex save"}
          mishap: {text: falls well short}
      high:
        about: DC 4 a foot, after a run of 20 feet. A Medium biped reaches 8 feet, which doubles with each size.
        inputs:
          height: {about: feet}
        target: 4 * height
        take20: true
        circumstances: *standing
      hop-up:
        about: Onto something waist high, for 10 feet of movement.
        target: 10
      down:
        target: 15
        outcomes: &softer-fall
          success: {text: the fall counts as 10 feet shorter}
          failure: {text: takes the whole fall}

  knowledge:
    about: Each field has its own ranks. The untrained may try up to DC 10. It cannot be tried again.
    abilities: [int]
    untrained: target <= 10
    take20: false
    targets: {easy: 10, basic: 15, tough: 20, obscure: 30}
    specialities:
      own-ranks: true
      names:
        [arcana, architecture-and-engineering, dungeoneering, geography, history, local, nature, nobility-and-royalty,
         religion, planes]
    modifiers:
      survival-synergy: {when: word.nature and ranks.survival >= 5, add: 2}
    outcomes:
      success: {text: knows the answer}
      failure: {text: does not know}
    uses:
      monster:
        about: One useful fact, and another for each 5 points of margin.
        inputs: *hit-dice
        target: 10 + hd
        yields: 1 + margin / 5
        outcomes:
          success: {text: "recalls {amount} of its secrets"}

  listen:
    about: Beating the DC by 10 makes out the words of speech.
    abilities: [wis]
    opposed-by: move-silently
    targets: &sounds {battle: -10, talking: 0, armored: 5, unarmored: 10, rogue: 15, whispering: 15, cat: 19, owl: 30}
    inputs:
      distance: {about: "feet, at +1 DC for each full 10"}
    modifiers:
      distance: {target: distance // 10}
    circumstances:
      door: {target: 5}
      stone-wall: {target: 15}
      distracted: {target: 5}
      fascinated: {add: -4}
      asleep: {add: -10, note: A success wakes the sleeper.}
    outcomes:
      success: {text: hears it}
      failure: {text: hears nothing}
    uses:
      retry: {about: Listening again for what was missed., action: move, targets: *sounds}

  move-silently:
    aliases: [Stealth, Sneak]
    about: Part of a move at up to half speed. Scree, bog and undergrowth are noisy; deep snow is very noisy.
    abilities: [dex]
    armor: 1
    opposed-by: listen
    covert: true
    circumstances:
      fast: {add: -5, group: pace}
      running: {add: -20, group: pace}
      noisy: {add: -2, group: surface}
      very-noisy: {add: -5, group: surface}
    outcomes:
      success: {text: goes unheard}
      failure: {text: is heard}

  open-lock:
    aliases: [Lockpicking]
    abilities: [dex]
    untrained: false
    gear: 2
    action: full
    targets: {very-simple: 20, average: 25, good: 30, amazing: 40}
    circumstances:
      improvised: {add: -2}
    outcomes:
      success: {text: the lock opens}
      failure: {text: the lock holds}

  perform:
    aliases: [Performance]
    about: Each kind of performance has its own ranks.
    abilities: [cha]
    gear: 2
    take20: false
    specialities:
      own-ranks: true
      names:
        [act, comedy, dance, keyboard-instruments, oratory, percussion-instruments, string-instruments,
         wind-instruments, sing]
    targets: {routine: 10, enjoyable: 15, great: 20, memorable: 25, extraordinary: 30}
    inputs:
      failures: {kind: count, about: "earlier failures before this audience, at +2 DC each"}
    modifiers:
      earlier-failures: {target: 2 * failures}
    outcomes:
      success: {text: impresses the audience}
      failure: {text: leaves the audience cold}
    uses:
      earn: &busking
        about: A day of playing in public, in a prosperous city.
        target: 10
        time: 1d
        take20: false
        opposed-by: null
        outcomes:
          extraordinary: {beat-by: 20, text: an astounding show, then: [{do: earn, dice: 3d6, coin: gp}]}
          memorable: {beat-by: 15, text: a memorable show, then: [{do: earn, dice: 1d6, coin: gp}]}
          great: {beat-by: 10, text: a great show, then: [{do: earn, dice: 3d10, coin: sp}]}
          enjoyable: {beat-by: 5, text: an enjoyable show, then: [{do: earn, dice: 1d10, coin: sp}]}
          success: {text: a routine show, then: [{do: earn, dice: 1d10, coin: cp}]}
          failure: {text: earns nothing}

  profession:
    about: Each profession has its own ranks.
    abilities: [wis]
    untrained: false
    time: 1w
    specialities: {own-ranks: true}
    uses:
      earn: *weekly-wage

  ride:
    about: Ordinary riding needs no check.
    abilities: [dex]
    take20: false
    modifiers:
      handle-animal-synergy: {when: ranks.handle_animal >= 5, add: 2}
    circumstances:
      bareback: {add: -5, group: saddle}
      ill-suited: {add: -5}
    uses:
      knees:
        about: Steers without hands. Check as the turn begins.
        target: 5
        outcomes:
          success: {text: has both hands free}
          failure: {text: needs a hand for the reins}
      stay-in-saddle:
        about: A reaction when the mount rears or bolts, or the rider is hurt.
        target: 5
        circumstances:
          military-saddle: {add: 2, group: saddle}
        outcomes:
          success: {text: keeps the saddle}
          failure: {text: falls off}
      warhorse:
        about: Directs a war-trained mount to attack.
        target: 10
        action: free
        outcomes:
          success: {text: rider and mount both attack}
          failure: {text: only one of rider and mount attacks}
      cover:
        target: 15
        outcomes:
          success: {text: "has cover, and cannot attack or cast from there"}
          failure: {text: gets no cover}
      soft-fall:
        target: 15
        outcomes:
          success: {text: lands unhurt}
          failure: {text: takes 1d6 falling damage, then: [{do: hp, amount: -1d6}]}
      leap:
        notes: ["For the distance, use the lower of the rider's Ride and the mount's Jump."]
        target: 15
        outcomes:
          success: {text: the mount jumps}
          failure: {text: "falls off, for at least 1d6 damage"}
      spur:
        target: 15
        action: move
        outcomes:
          success: {text: "the mount gains 10 feet this round and takes 1 damage, doubling each round in a row"}
          failure: {text: the mount is no faster}
      control-mount:
        about: Each round of battle, on a mount that is not trained for it.
        target: 20
        action: move
        outcomes:
          success: {text: controls the mount this round}
          failure: {text: can do nothing else this round}
      fast-mount:
        about: Needs a move action left, and a mount at most one size larger than the rider.
        target: 20
        action: free
        armor: 1
        outcomes:
          success: {text: gets on or off as a free action}
          failure: {text: needs a move action to get on or off}

  search:
    aliases: [Investigation]
    about: Covers a 5-foot square, from within 10 feet. An elf may check just by passing within 5 feet of a secret door.
    abilities: [int]
    action: full
    targets: {chest: 10}
    circumstances:
      stone: {}
      abjurations: {add: 4}
    outcomes:
      success: {text: finds it}
      failure: {text: finds nothing}
    uses:
      secret-door:
        target: 20
        targets: {well-hidden: 30}
        modifiers:
          architecture-synergy: {when: ranks.knowledge.architecture_and_engineering >= 5, add: 2}
      trap:
        notes: ["Above DC 20 it takes a rogue, or a dwarf if the trap is in stone."]
        target: 20
        targets: {snare: 23}
      magic-trap:
        notes: [Only someone with trapfinding can do this.]
        inputs: *spell
        target: 25 + spell
      frisk:
        opposed-by: sleight-of-hand conceal
        modifiers:
          frisking: {add: 4}

  sense-motive:
    aliases: [Insight]
    about: Opposes a bluff as a reaction. Anything else takes a minute or more. It cannot be tried again.
    abilities: [wis]
    take20: false
    opposed-by: bluff
    outcomes:
      success: {text: reads them rightly}
      failure: {text: cannot read them}
    uses:
      hunch: {about: A feeling for whether someone can be trusted., target: 20, time: 1m}
      enchantment:
        target: 25
        targets: {dominated: 15}
        time: 1m
        outcomes:
          success: {text: can tell whether magic sways them}
      message:
        about: Listens for a secret message in someone's talk.
        opposed-by: bluff message
        inputs:
          missing: {kind: count, about: "facts that the listener lacks, at −2 each"}
        modifiers:
          missing-facts: {add: -2 * missing}
        outcomes:
          understood: {beat-by: 5, text: understands the message}
          success: {text: "knows that there is a message, but not what"}
          failure: {text: notices no message}
          mishap: {text: infers something false}

  sleight-of-hand:
    aliases: [Pick Pocket]
    about: The untrained may try up to DC 10, and may hide things on themselves.
    abilities: [dex]
    armor: 1
    untrained: target <= 10
    action: standard
    take20: false
    opposed-by: spot
    covert: true
    modifiers:
      bluff-synergy: *bluff-synergy
    circumstances:
      quick: {add: -20, note: It is a free action.}
      retry: {target: 10}
    outcomes:
      success: {text: goes unnoticed}
      failure: {text: is noticed}
    uses:
      palm:
        about: Takes or vanishes something the size of a coin. A watcher who wins sees it, but does not stop it.
        target: 10
      steal:
        notes: ["The victim notices if their Spot beats this total, whether or not the item is taken."]
        target: 20
        untrained: false
        outcomes:
          success: {text: gets the item}
          failure: {text: does not get the item}
      conceal:
        about: Opposed by Spot, or by the Search of someone who frisks.
        untrained: true
        circumstances:
          dagger: {add: 2, group: item}
          tiny: {add: 4, group: item}
          baggy: {add: 2}
        outcomes:
          success: {text: the item stays hidden}
          failure: {text: the item is found}
      earn:
        <<: *busking
        covert: false
        circumstances: null

  speak-language:
    about: Never rolled. Each rank is one more language, which a literate character also reads and writes.
    untrained: false
    specialities:
      names:
        [abyssal, aquan, auran, celestial, common, draconic, druidic, dwarven, elven, giant, gnome, goblin, gnoll,
         halfling, ignan, infernal, orc, sylvan, terran, undercommon]

  spellcraft:
    about: Most uses cannot be tried again. A glyph or symbol needs read magic; a strange effect can be above DC 30.
    abilities: [int]
    untrained: false
    take20: false
    targets: {glyph: 13, symbol: 19, strange: 30}
    modifiers:
      arcana-synergy: {when: ranks.knowledge.arcana >= 5, add: 2}
    circumstances:
      specialty: {add: 2, group: school}
      prohibited: {add: -5, group: school}
    outcomes:
      success: {text: understands the magic}
      failure: {text: cannot tell}
    uses:
      identify: {about: "A spell as it is cast, if it is seen or heard.", inputs: *spell, target: 15 + spell}
      learn:
        about: For wizards. A failure cannot be tried again before the next rank in Spellcraft.
        inputs: *spell
        target: 15 + spell
        time: 8h
        outcomes:
          success: {text: learns the spell}
          failure: {text: does not learn the spell, stalls: true}
      prepare:
        about: For wizards, from a borrowed book, once a day.
        inputs: *spell
        target: 15 + spell
        outcomes:
          success: {text: prepares the spell}
          failure: {text: cannot prepare it today}
      school:
        about: Of an aura seen with detect magic. If it is no spell, give half the caster level.
        inputs: *spell
        target: 15 + spell
      in-effect: {about: "A spell already at work, or what one has made or shaped.", inputs: *spell, target: 20 + spell}
      decipher:
        about: A written spell, without read magic, once a day.
        inputs: *spell
        target: 20 + spell
        action: full
        circumstances:
          scroll: {label: use magic device synergy, when: ranks.use_magic_device >= 5, add: 2}
      after-save: {about: The spell that one has just saved against., inputs: *spell, target: 25 + spell}
      potion: {target: 25, time: 1m}
      diagram:
        about: Lets a magic circle hold a dimensional anchor.
        target: 20
        time: 10m
        secret: true
        outcomes:
          success: {text: the diagram is sound}
          failure: {text: the diagram is flawed}

  spot:
    aliases: [Perception, Perceive]
    about: A total above 20 senses that something invisible is near.
    abilities: [wis]
    opposed-by: hide
    targets: {invisible: 21}
    inputs:
      distance: {about: "feet, at −1 for each full 10"}
    modifiers:
      distance: {add: -(distance // 10)}
    circumstances:
      distracted: {add: -5}
      fascinated: {add: -4}
    outcomes:
      success: {text: sees it}
      failure: {text: sees nothing}
    uses:
      retry: {about: Looking again for what was missed., action: move}
      lips:
        about: Needs a clear view from within 30 feet, and the language. Complex or mumbled speech raises the DC.
        target: 15
        time: 1m
        secret: true
        opposed-by: null
        outcomes:
          success: {text: gets the gist of a minute's speech}
          failure: {text: cannot follow it}
          mishap: {text: draws a false conclusion}

  survival:
    aliases: [Wilderness Lore]
    about: With 5 ranks, a character always knows where north is.
    abilities: [wis]
    take20: false
    circumstances:
      underground: {group: place}
      other-plane: {group: place}
      indoors: {group: place}
    modifiers:
      nature-synergy:
        when: ranks.knowledge.nature >= 5 and not (word.underground or word.other_plane or word.indoors)
        add: 2
      dungeoneering-synergy: {when: word.underground and ranks.knowledge.dungeoneering >= 5, add: 2}
      planes-synergy: {when: word.other_plane and ranks.knowledge.planes >= 5, add: 2}
    uses:
      forage:
        about: A day's food and water for one, and for another with each 2 points of margin.
        notes: [Travel is at half speed while foraging.]
        target: 10
        time: 1d
        yields: 1 + margin / 2
        gathers: Ration
        outcomes:
          success: {text: "feeds {amount} for a day"}
          failure: {text: finds too little to live on}
      shelter:
        about: Against severe weather for a day, for one, and for another with each point of margin.
        target: 15
        yields: 1 + margin
        outcomes:
          success: {text: "shelters {amount}: +2 on Fortitude saves against weather at half speed, or +4 in camp"}
          failure: {text: finds no shelter}
      navigate:
        target: 15
        modifiers: &geography
          geography-synergy: {when: ranks.knowledge.geography >= 5, add: 2}
        outcomes:
          success: {text: keeps to the way}
          failure: {text: gets lost}
      hazard:
        target: 15
        modifiers: *geography
        outcomes:
          success: {text: avoids the hazard}
          failure: {text: walks into the hazard}
      weather:
        about: A forecast for a day, and for another with each 5 points of margin.
        target: 15
        yields: 1 + margin / 5
        outcomes:
          success: {text: "makes a {amount}-day forecast"}
          failure: {text: cannot read the sky}
      track:
        about: A failure can be tried again after an hour outdoors, or 10 minutes indoors.
        notes: [Following a trail above DC 10 takes the Track feat.]
        action: full
        modifiers:
          search-synergy: {when: ranks.search >= 5, add: 2}
        outcomes:
          success: {text: finds the trail}
          failure: {text: loses the trail}

  swim:
    about: Check each round. The armor penalty counts twice. Under water, check Constitution (breath).
    abilities: [str]
    armor: 2
    action: move
    take20: false
    targets: {calm: 10, rough: 15}
    strain: {every: 1h, check: swim fatigue}
    outcomes:
      success: {text: "swims at quarter speed as a move, or half speed as a full action"}
      failure: {text: makes no progress}
      mishap: {text: goes under and must hold breath}
    uses:
      stormy: {target: 20, take10: false}
      fatigue:
        about: After each hour of swimming.
        strain: null
        target: 20
        action: none
        outcomes:
          success: {text: keeps going}
          failure: {text: tires, then: [{do: hp, amount: -1d6, type: nonlethal}]}
          mishap: null

  tumble:
    aliases: [Acrobatics]
    about: >-
      Part of a move, and impossible when armor or a load slows the character. With 5 ranks, fighting defensively gives
      +3 AC and total defense +6.
    abilities: [dex]
    armor: 1
    untrained: false
    take20: false
    modifiers:
      jump-synergy: {when: ranks.jump >= 5, add: 2}
    uses:
      fall:
        target: 15
        outcomes: *softer-fall
      past:
        about: Check once for each opponent.
        target: 15
        <<: &among-enemies
          inputs:
            passed: {kind: count, about: "enemies already passed in this move, at +2 DC each"}
          modifiers:
            enemies-passed: {target: 2 * passed}
          circumstances:
            <<: *surfaces
            fast: {add: -10, note: Moves at full speed.}
        outcomes:
          success: {text: gets past at half speed}
          failure: {text: provokes an attack of opportunity}
      through:
        about: Crosses an enemy's own space. Check once for each.
        target: 25
        <<: *among-enemies
        outcomes:
          success: {text: gets through at half speed}
          failure: {text: stops short and provokes an attack of opportunity}
      earn: *busking

  use-magic-device:
    aliases: [UMD]
    about: An emulation lasts an hour.
    notes: &natural-one [After a failure on a natural 1 the item will not work for them for 24 hours.]
    abilities: [cha]
    untrained: false
    take10: false
    take20: false
    aid: false
    outcomes:
      success: {text: the item works}
      failure: {text: nothing happens}
    uses:
      blindly:
        about: Activates an item without knowing its word.
        notes: *natural-one
        target: 25
        circumstances:
          worked-before: {add: 2}
        outcomes:
          mishap:
            fail-by: 10
            text: the magic goes astray
            then: [{do: roll, dice: 2d6, text: "it strikes the wrong target, or does {rolled} damage to the user"}]
      decipher:
        about: Reads a written spell.
        inputs: *spell
        target: 25 + spell
        time: 1m
        modifiers: &scrolls
          spellcraft-synergy: {when: ranks.spellcraft >= 5, add: 2}
          decipher-script-synergy: {when: ranks.decipher_script >= 5, add: 2}
        outcomes:
          success: {text: reads the spell}
          failure: {text: cannot read the spell today}
      scroll:
        about: It must be deciphered first, and needs an ability score of 10 + the spell's level, real or emulated.
        notes: *natural-one
        inputs:
          caster: {kind: count, about: the scroll's caster level}
        target: 20 + caster
        modifiers: *scrolls
      wand: {about: Also a staff., notes: *natural-one, target: 20}
      class-feature:
        target: 20
        outcomes:
          success: {text: "counts as level {total - 20} in the class"}
      ability-score:
        target: 16
        outcomes:
          success: {text: "counts as having a score of {total - 15}"}
      race: {target: 25}
      alignment: {target: 30}

  use-rope:
    aliases: [Rope Use]
    about: A special knot slips, slides, or comes loose with a tug.
    abilities: [dex]
    action: full
    opposed-by: escape-artist ropes
    targets: {knot: 10, special-knot: 15, one-handed: 15}
    circumstances:
      silk: {add: 2}
      animated: {add: 2}
    outcomes:
      success: {text: the rope holds}
      failure: {text: the rope does not hold}
    uses:
      hook:
        about: Throws a grappling hook, up to 50 feet.
        action: standard
        secret: true
        inputs:
          distance: {default: 0, about: "feet, at +2 DC for each full 10"}
        target: min(10 + 2 * (distance // 10), 20)
        outcomes:
          success: {text: the hook is secure}
          failure: {text: the hook falls back}
          mishap:
            text: the hook only seems to hold
            then: [{do: roll, dice: 1d4, text: "it comes loose in round {rolled} of bearing weight"}]
      splice: {target: 15, time: 5m}
      bind:
        about: Roll when the captive tries to escape.
        time: 1m
        modifiers:
          binding: {add: 10}
          escape-artist-synergy: {when: ranks.escape_artist >= 5, add: 2}
        outcomes:
          success: {text: the bonds hold}
          failure: {text: the captive gets free}
