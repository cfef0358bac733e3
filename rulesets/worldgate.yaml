# yaml-language-server: $schema=ruleset.schema.json
name: Worldgate
credit: The skill rules of the Worldgate campaign setting, by its authors on D&D Wiki.
optional: [skills.animal-lore.uses.spur]
target-term: TN

examples:
  add: add Mira level=4 race=elf dex=3 expert=sneak sneak=5
  set: set Mira level=6 sneak=7
  check: check Mira sneak 15 noisy
  odds: odds Brann craft item price=20sp
  contest: contest Mira sneak vs Guard
  ask: ask party perceive 15
  task: task Sword Brann craft item price=20sp masterwork ease=1
  plan: plan Brann craft item price=20sp masterwork
  rules: rules craft item

abilities:
  names: {str: Strength, dex: Dexterity, con: Constitution, int: Intelligence, wis: Wisdom, cha: Charisma}

stats:
  ac: {name: AC, aliases: [Armor Class, Armour Class]}
  attack: {aliases: [Attack Bonus, To Hit, Atk]}
  initiative: {aliases: [Init]}

ranks:
  cap: level / 2 + 1
  tiers: {expert: level / 2 + 4, master: level / 2 + 7}

races:
  arcaeli:
    modifiers: [{to: [perceive hearing], add: 4, type: racial}, {to: [perform], add: 4, type: racial}]
  dwarf:
    aliases: [dwarves, dwarven]
    modifiers:
      - {to: [craft], add: 4, type: racial}
      - {to: [sneak], add: 4, type: size}
      - {to: [close-combat grapple], add: -4, type: size}
  elf:
    aliases: [elves, elven]
    modifiers: [{to: [knowledge], add: 4, type: racial}]
  human:
    aliases: [humans]
    modifiers: [{to: [profession], add: 4, type: racial}]
  jaegroj:
    modifiers: [{to: [deceive], add: 4, type: racial}, {to: [perceive sight], add: 4, type: racial}]
  tshy:
    modifiers:
      - {to: [athletics], add: 4, type: racial}
      - {to: [close-combat grapple], add: 4, type: size}
      - {to: [sneak], add: -4, type: size}

coins: {cp: 1, sp: 10, gp: 100, pp: 1000}
difficulties: {trivial: 0, average: 10, difficult: 20, hard: 30, heroic: 40, epic: 50}
circumstances:
  favorable: {add: 2, aliases: [favourable]}
  unfavorable: {add: -2, aliases: [unfavourable]}

time:
  round: 6
  house: An attempt has ten increments, and repeated attempts shorter than a day fill 8 hours a day.
time-classes:
  term: DC
  names: [instant, continued, prolonged, lasting, extended]

actions:
  kinds:
    full: {seconds: 6}
    half: {seconds: 3}
    free: {unlimited: true}
  turns: [[full], [half, half]]

aid: {target: 10, bonus: 2}
trade: {house: "The rules give no rate between coins, so ten of each make the next. A thing sells for half its price."}
travel: {forage: survival forage, navigate: survival navigate, watch: perceive, senses: [hearing, sight]}
# The rules give no prices, but they say which checks each masterwork helps. The group of each weapon is our reading.
goods:
  weapon: {weapon: true, helps: [close-combat]}
  sword: {attack: heavy-blades, helps: [close-combat]}
  longsword: {attack: heavy-blades, helps: [close-combat]}
  dagger: {attack: light-blades thrown-weapons, helps: [close-combat]}
  axe: {attack: axes, helps: [close-combat]}
  mace: {attack: maces-and-clubs, helps: [close-combat]}
  hammer: {attack: picks-and-hammers, helps: [close-combat]}
  spear: {attack: spears-and-lances thrown-weapons, helps: [close-combat]}
  bow: {attack: ranged bows, helps: [ranged-combat]}
  longbow: {attack: ranged bows, helps: [ranged-combat]}
  crossbow: {attack: ranged crossbows, helps: [ranged-combat]}
  sling: {attack: ranged slings, helps: [ranged-combat]}
  shield: {helps: [close-combat block]}
  climbers-kit: {name: Climber's kit, helps: [athletics climb, athletics catch]}
  craft-tools: {helps: [craft]}
  disguise-kit: {helps: [deceive impersonate]}
  medical-kit: {helps: [medicine]}
  instrument: {helps: [perform]}
  sabotage-tools: {helps: [sabotage]}
  manacles: {helps: [sleight-of-hand tie]}
taking:
  action-times: {full: 2m, half: 1m, free: 6s, none: 3s}

initiative:
  ability: dex
  house: Initiative is d20 + Dex, rolled once a fight.

attack:
  melee: close-combat attack
  ranged: ranged-combat attack
  defences:
    parry: {check: close-combat parry, ranged: false, wielded: true}
    block: {check: close-combat block, automatic: holds.shield}
    evade: {check: resist evade}
  house: A ranged attack can be blocked or evaded, but not parried.

damage:
  types: [bludgeoning, piercing, slashing, acid, cold, fire, lightning, poison]
  physical: [bludgeoning, piercing, slashing]
  qualities: [magic, silver]
  house: The rules name no types of damage, so these are the usual ones.
groups:
  saves: [resist]
  attacks: [close-combat attack, ranged-combat attack]
  defences: [close-combat parry, close-combat block, resist evade]
  careful-work:
    [craft, knowledge research, language decipher, medicine, ranged-combat, sabotage, sleight-of-hand, weave]

conditions:
  fatigued:
    about: Tired out by long effort, until a rest.
    house: &named The rules name it without saying what it does.
  prone:
    about: On the ground, until they spend a half action to rise.
    ends-at-will: true
    ending-takes: half
    house: *named
    modifiers:
      - {to: [close-combat], add: -4}
      - {to: [attackers], add: 4, word: melee}
      - {to: [attackers], add: -4, word: ranged}
  shaken: {about: "Afraid, and 2 worse at every check.", house: *named, modifiers: [{to: [checks], add: -2}]}
  stunned:
    about: Cannot act.
    house: &added The rules lack it.
    helpless: true
    modifiers: [{to: [defences], add: -4}]
  unconscious:
    about: Cannot act or defend.
    house: *added
    helpless: true
    modifiers: [{to: [defences], add: -20}]
  distracted:
    about: Must pass Concentrate before any careful work.
    house: The TN is the one for wounds, and the list of careful work is ours.
    modifiers: [&restricted {to: [careful-work], steadying: true}]
  grappled:
    about: Held, until they wriggle out, win a grapple of their own, or the holder lets go or falls.
    house: The rules say only that the restricted must concentrate. Here they also cannot move away, and evade at −4.
    sustained: true
    modifiers:
      - *restricted
      - {to: [resist evade], add: -4}
      - to: &moving
          [acrobatics balance, acrobatics tumble, athletics climb, athletics swim, athletics long-jump,
           athletics high-jump, sneak]
        forbids: Someone who is grappled must get free first.
      - {to: [acrobatics escape], when: not effect.tied, forbids: Escape is for bonds. Wriggle is for a grapple.}
  tied:
    aliases: [tied-up]
    about: Bound, until they escape or are freed.
    house: The rules say only that the restricted must concentrate. Here they also cannot move or fight, and evade at −4.
    modifiers:
      - *restricted
      - {to: [resist evade], add: -4}
      - {to: *moving, forbids: Someone who is tied up must get free first.}
      - {to: [close-combat, ranged-combat], forbids: Someone who is tied up must get free first.}
  underwater:
    about: Holds breath, then checks Constitution each round. An attack, a defence or a full action costs a round more.
    at:
      gained: [{do: effect, name: holding breath, time: "{max(1, 10 + con)}r"}]
      attacks: &strenuous [{do: clear, name: holding breath, time: 1r}]
      defends: *strenuous
      acts: [{do: clear, name: holding breath, time: 1r, when: action.full and not attack}]
      turn-start: [{do: ask, check: con breath, when: not (effect.holding_breath or effect.out_of_breath)}]
      ends: [{do: clear, name: holding breath}, {do: clear, name: out of breath}]
  afflicted:
    aliases: [poisoned, diseased]
    about: Has a disease or a poison. Its number is the TN to resist it.
    valued: true
    several: true
  str-drain: &drain
    name: Str drain
    about: The ability is lower by this much, until Medicine restores it.
    valued: true
    stacks: true
    modifiers: [{to: [str], add: -value}]
  dex-drain: {<<: *drain, name: Dex drain, modifiers: [{to: [dex], add: -value}]}
  con-drain: {<<: *drain, name: Con drain, modifiers: [{to: [con], add: -value}]}
  int-drain: {<<: *drain, name: Int drain, modifiers: [{to: [int], add: -value}]}
  wis-drain: {<<: *drain, name: Wis drain, modifiers: [{to: [wis], add: -value}]}
  cha-drain: {<<: *drain, name: Cha drain, modifiers: [{to: [cha], add: -value}]}

effects:
  stuck: {name: stuck, about: Wedged until they squeeze through., modifiers: [*restricted]}
  spurring: {name: spurring, about: The rounds in a row that they have spurred a mount., valued: true, stacks: true}
  behind-the-mount:
    name: behind the mount
    house: The rules give no number for cover. Here it is +4 to defences, until the end of the rider's next turn.
    modifiers:
      - {to: [defences], add: 4}
      - {to: [attacks], forbids: Nobody can attack while hanging at a mount's side.}
  tended:
    name: tended
    valued: true
    several: true
    once: true
    modifiers:
      - to: [resist poison]
        when: value < 2 or value == (given.strength or value.afflicted)
        passes: true
        note: The treatment counts in place of this roll.

health:
  wounds:
    light: {penalty: 1, heals: 1d}
    serious: {penalty: 2, heals: "{30 - con}d", treatment: "{margin}d"}
    critical: {penalty: 4, heals: "{180 - 7 * con}d", treatment: "{margin}w"}
    nonlethal: {penalty: 1, heals: "{max(1, penalty)}h", word: nonlethal}
  steadying: concentrate pain
  keep-focus: concentrate hit
  house: >-
    Wounds give penalties of 1, 2 and 4. A nonlethal one has the penalty of the blow, and heals in an hour a point.
    Work of an hour or more needs no Concentrate first.

checks:
  con:
    uses:
      breath:
        about: >-
          Breath lasts 10 + Con rounds, one fewer for each full action, attack or defence. After that, check each round.
        target: 10 + repeats
        repeats: rest
        lapses: 1m
        aid: false
        take20: false
        outcomes:
          success: {text: holds on for another round}
          failure:
            text: runs out of breath
            then: [{do: reset}, {do: effect, name: out of breath, when: effect.underwater}]
            stalls: true

skills:
  acrobatics:
    aliases: [Balance, Tumble, Escape Artist]
    about: Controlled movement. The check is part of a move.
    abilities: [dex]
    armor: 1
    opposed-by: close-combat
    circumstances:
      obstructed: &obstructed {target: 2, group: obstruction, aliases: [lightly-obstructed, slightly-obstructed]}
      very-obstructed: &very-obstructed {target: 5, group: obstruction, aliases: [severely-obstructed]}
      slippery: &slippery {target: 2, group: footing, aliases: [lightly-slippery, slightly-slippery]}
      very-slippery: &very-slippery {target: 5, group: footing, aliases: [severely-slippery]}
      sloped: {target: 2, aliases: [angled]}
      unstable: &unstable {target: 5, aliases: [moving]}
      fast: &fast {add: -10, note: Covers twice the distance.}
    outcomes:
      failure: {text: makes no progress}
      mishap: {text: falls prone or gets stuck}
    uses:
      balance:
        about: From trivial for a path as wide as the shoulders to epic for one as wide as a finger.
        opposed-by: null
        outcomes:
          success: {text: crosses at half speed}
          mishap: &falls {text: falls prone, then: &prone [{do: effect, name: prone}]}
      squeeze:
        about: From trivial for a gap as wide as the shoulders to epic for one as wide as the head.
        opposed-by: null
        outcomes:
          success: {text: gets through at quarter speed, then: [{do: clear, name: stuck}]}
          mishap: {text: gets stuck, then: [{do: effect, name: stuck}]}
      fall:
        about: Shortens a fall by 1 m, and by another for each 5 points of margin.
        target: 10
        opposed-by: null
        steadying: false
        take20: false
        circumstances: {fast: null}
        yields: 1 + margin / 5
        outcomes:
          success: {text: "the fall counts as {amount} m shorter"}
          failure: {text: takes the whole fall}
          mishap: {text: takes the whole fall and lands prone, then: *prone}
      tumble:
        about: Passes an opponent with no penalty to defence. Check once for each opponent.
        untrained: false
        inputs:
          past: {kind: character, about: "the opponent, whose Close Combat modifier is the TN"}
        target: past.skill.close_combat
        outcomes:
          success: {text: gets past at half speed}
          mishap: *falls
      escape:
        aliases: [escape-artist]
        about: Opposed by whoever tied the bonds. Better bonds take longer.
        action: full
        opposed-by: sleight-of-hand tie
        circumstances: {fast: null}
        outcomes:
          success: {text: gets free, then: [{do: clear, name: tied}]}
          failure: {text: is still held}
          mishap: {text: gets stuck}
      wriggle:
        about: Gets out of a grapple, against the holder's Close Combat.
        action: full
        opposed-by: close-combat grapple
        circumstances: {fast: null}
        outcomes:
          success: {text: gets free, then: [{do: clear, name: grappled}]}
          failure: {text: is still held}
          mishap: {text: gets stuck}
      earn:
        about: An hour of stunts for an audience, at 1 cp a point of margin.
        target: 15
        time: 1h
        time-class: 2
        take20: false
        opposed-by: null
        circumstances: {fast: null}
        yields: margin
        outcomes: &wages
          success: {text: "earns {amount} cp", then: [{do: earn, coin: cp}]}
          failure: {text: earns nothing}
          mishap: null

  animal-lore:
    aliases: [Handle Animal, Animal Handling, Ride]
    about: Handling, training, rearing and riding animals. Only training and rearing need ranks.
    abilities: [wis]
    action: half
    untrained: false
    inputs:
      animal: {kind: character, about: "the animal, whose wounds, tiredness and fear raise the TN"}
    modifiers:
      wounded-animal: {target: animal.penalties}
    circumstances:
      fatigued: {target: 2, group: tiredness, implied: animal.effect.fatigued}
      exhausted: {target: 5, group: tiredness, implied: animal.effect.exhausted}
      shaken: {target: 2, group: fear, implied: animal.effect.shaken}
      frightened: {target: 5, group: fear, implied: animal.effect.frightened}
      panicked: {target: 10, group: fear, implied: animal.effect.panicked}
    uses:
      handle:
        aliases: [handle-animal]
        about: Has an animal do a trick that it knows.
        target: 10
        untrained: true
        outcomes: &obeys
          success: {text: the animal obeys}
          failure: {text: the animal does not obey}
      push:
        about: Has an animal do something that it is able to but was never taught.
        target: 20
        untrained: true
        outcomes: *obeys
      simple-trick:
        about: Come, down, fetch, heel, perform, seek, stay or work.
        target: 15
        time: 2w
        time-class: 4
        product: knowledge
        outcomes: &learns
          success: {text: the animal learns it}
          failure: {text: the animal has not learned it}
      difficult-trick:
        about: Attack, defend, guard or track.
        target: 25
        time: 4w
        time-class: 4
        product: knowledge
        outcomes: *learns
      easy-purpose:
        about: Heavy labor, performance or riding.
        target: 15
        time: 1mo
        time-class: 4
        product: knowledge
        outcomes: *learns
      difficult-purpose:
        about: Combat riding, fighting, guarding or hunting.
        target: 25
        time: 2mo
        time-class: 4
        product: knowledge
        outcomes: *learns
      rear:
        about: Up to three animals of one kind at once. Some kinds take as long as 12 months.
        inputs:
          level: {kind: count, about: the animal's level}
        target: 10 + level
        time: 2mo
        time-class: 4
        outcomes:
          success: {text: the animal is reared and tame}
          failure: {text: the animal is not tamed}
      control-mount:
        about: Each round of battle, on a mount that is not trained for it.
        target: 25
        untrained: true
        outcomes:
          success: {text: controls the mount this round}
          failure: {text: spends the whole round keeping the mount from bolting, then: [{do: forfeit}]}
      fast-mount:
        aliases: [dismount]
        about: Mounting or dismounting. The mount may be at most one size larger than the rider.
        target: 25
        untrained: true
        action: none
        armor: 1
        outcomes:
          success: {text: gets on or off as part of a move}
          failure: {text: needs a half action to get on or off, then: [{do: forfeit, kind: half}]}
      warmount:
        about: Directs a war-trained mount to attack.
        target: 15
        untrained: true
        action: free
        outcomes:
          success: {text: rider and mount both attack}
          failure: {text: only one of rider and mount attacks}
      knees:
        aliases: [guide-with-knees]
        about: Steers without hands. Check as the turn begins.
        target: 10
        untrained: true
        action: none
        outcomes:
          success: {text: has both hands free}
          failure: {text: needs a hand for the reins}
      leap:
        about: >-
          Jumps an obstacle as part of the mount's move. How far is rolled with the lower of the rider's Animal Lore
          and the mount's Athletics.
        target: 20
        take20: false
        untrained: true
        action: none
        outcomes:
          success:
            text: the mount jumps
            then:
              - do: roll
                who: animal
                dice: d20+{min(skill.animal_lore, animal.skill.athletics)}
                text: >-
                  The jump is {rolled}, which clears {max(0, rolled) // 3} m, or a
                  height of {max(0, rolled) // 7 * 50} cm.
          failure: {text: "falls off where the jump began, taking falling damage", then: *prone}
      soft-fall:
        about: A reaction to falling from a mount.
        steadying: false
        take20: false
        target: 20
        untrained: true
        action: none
        outcomes:
          success: {text: lands unhurt}
          failure: {text: takes falling damage}
      spur:
        about: The injury's DR rises by 1 for each round in a row that the mount was spurred before.
        house: The rules do not say what a DR does. The mount rolls Resist against 10 + DR, or takes a light wound.
        target: 20
        untrained: true
        outcomes:
          success:
            text: the mount gains 4 m this round and risks an injury at DR {5 + value.spurring}
            then:
              - {do: check, who: animal, check: resist, target: 15 + value.spurring}
              - {do: wound, who: animal, kind: light, when: not passed}
              - {do: effect, name: spurring, time: 2r}
          failure: {text: "the mount is no faster, and unhurt", then: [{do: clear, name: spurring}]}
      stay-in-saddle:
        about: A reaction when the mount rears, bolts or is hurt.
        steadying: false
        take20: false
        target: 10
        untrained: true
        action: none
        outcomes:
          success: {text: keeps the saddle}
          failure: {text: "falls off and lands prone, taking falling damage", then: *prone}
      cover:
        about: A reaction, hanging at the mount's side.
        steadying: false
        target: 20
        untrained: true
        action: none
        outcomes:
          success:
            text: has cover, and cannot attack from there
            then: [{do: effect, name: behind the mount, until: self}]
          failure: {text: gets no cover}

  athletics:
    aliases: [Climb, Swim, Jump]
    about: Strenuous movement, as part of a move. Each hour of climbing or swimming calls for Resist (fatigue).
    abilities: [str]
    armor: 1
    circumstances:
      obstructed: *obstructed
      very-obstructed: *very-obstructed
      slippery: *slippery
      very-slippery: *very-slippery
      unstable: *unstable
      fast: *fast
    outcomes:
      failure: {text: makes no progress}
      mishap: {text: loses hold or goes under}
    uses:
      climb:
        gear: 2
        strain: &hourly {every: 1h, check: resist fatigue}
        circumstances:
          chimney: {target: -10, group: bracing}
          corner: {target: -5, group: bracing}
        outcomes:
          success: {text: climbs at quarter speed}
          mishap: {text: loses hold}
      swim:
        about: Under water, breath lasts 10 + Con rounds; then check Constitution (breath).
        strain: *hourly
        circumstances:
          calm: {group: water}
          rough: {target: 5, group: water, shared: true}
          broken: {target: 10, group: water, shared: true}
          stormy: {target: 15, group: water, shared: true, must-roll: true}
        outcomes:
          success: {text: swims at quarter speed, then: [{do: clear, name: underwater}]}
          mishap:
            text: goes under and must hold breath
            then: [{do: effect, name: underwater, when: not effect.underwater}]
      holds:
        about: Making holds is a task with no roll. Each takes a minute and a piton, or in ice only an axe.
        house: There is one hold to a metre.
        roll: never
        time: "{height}m"
        inputs:
          height: {kind: count, default: 1, about: metres}
        circumstances: {ice: {}, fast: null}
        modifiers:
          pitons: {when: not word.ice and holds.piton < height, forbids: "That takes a piton a metre: {height} in all."}
        outcomes: {success: {text: the holds are made}, mishap: null}
        finish: [{do: item, name: Piton, amount: -height, when: not word.ice}]
      catch:
        about: Stops a fall while climbing, one's own or another's.
        action: free
        steadying: false
        take20: false
        gear: 2
        inputs:
          wall: {kind: count, about: the TN to climb the wall}
        target: wall + 10
        circumstances: {fast: null}
        outcomes:
          success: {text: stops the fall}
          failure: {text: the fall goes on}
          mishap: {text: loses hold}
      long-jump:
        about: TN 3 a metre, after a run of 8 m.
        inputs:
          distance: {about: metres}
        target: 3 * distance
        circumstances: &jumping
          standing: {target-times: 2}
          fast: null
        outcomes: &clears
          success: {text: clears it}
          failure: {text: does not clear it}
          mishap: {text: does not clear it and finds no hold}
      high-jump:
        about: TN 7 a half metre, after a run of 8 m. Without jumping, a creature reaches 4/3 of its height.
        inputs:
          height: {about: metres}
        target: 14 * height
        circumstances: *jumping
        outcomes: *clears

  close-combat:
    aliases: [Melee]
    about: Fighting hand to hand. Pick three weapon groups.
    abilities: [str]
    armor: 1
    gear: 2
    action: half
    opposed-by: close-combat parry
    specialities:
      picks: 3
      names:
        [axes, flails-and-chains, heavy-blades, light-blades, maces-and-clubs, picks-and-hammers, pole-arms, shields,
         spears-and-lances, unarmed]
    uses:
      attack:
        stat: attack
        circumstances:
          nonlethal: {add: -5, aliases: [subdue], note: A hit does nonlethal damage.}
      parry:
        about: Defends with a weapon, or unarmed. A tie is a hit.
        action: none
        steadying: false
        opposed-by: close-combat attack
      block:
        about: Defends with a shield. A tie is a hit.
        speciality: shields
        action: none
        steadying: false
        opposed-by: close-combat attack
      grapple:
        about: The one who begins it and wins has the other grappled, or gets free if they were held.
        opposed-by: close-combat grapple
        one-sided: true
        gear: 0
        outcomes:
          success:
            text: wins the grapple
            then:
              - {do: effect, who: opponent, name: grappled, when: other and not effect.grappled}
              - {do: clear, name: grappled}
      stunt: &stunt
        about: A display of skill, which helps to intimidate those who saw it.
        house: The bonus lapses with a rest.
        target: 25
        action: full
        opposed-by: null
        outcomes:
          success:
            text: gains +5 on the next attempt to intimidate someone who saw it
            then:
              - do: effect
                name: stunt
                modifiers: [{to: [persuade intimidate], add: 5, when: not word.no_witness}]
                once: true
                until-rest: true
          failure: {text: the stunt does not come off}
      trick: &trick
        about: A stunt of great precision, such as cutting a cord. It gives no bonus.
        target: 25
        action: full
        opposed-by: null
        outcomes:
          success: {text: the trick comes off}
          failure: {text: the trick does not come off}

  concentrate:
    aliases: [Concentration]
    about: Keeping one's mind on a task. Anyone restrained or badly distracted must pass it before careful work.
    abilities: [con]
    wound-penalty: false
    steadying: false
    take20: false
    outcomes:
      success: {text: keeps focus}
      failure: {text: loses focus}
    uses:
      hit:
        about: A reaction to being wounded during work that needs full attention.
        inputs:
          dr: {kind: count, about: the attack's damage rating}
        target: 10 + dr
      pain:
        about: Comes before any check by someone who is wounded, and before careful work by the held or distracted.
        target: 10 + penalties
        outcomes:
          success: {text: is steady enough to act}
          failure: {text: cannot steady themselves}
      focus:
        about: Concentrating on purpose, such as to hold a weave.
        action: full

  craft:
    about: Making and mending things. Pick three crafts.
    house: DC 0 to 4 take a round, a minute, an hour, a day and a week.
    abilities: [int]
    untrained: false
    gear: 2
    time: 1d
    class-times: &working-times [1r, 1m, 1h, 1d, 1w]
    specialities:
      picks: 3
      names:
        [architecture, armorsmithing, baking, blacksmithing, brewing, carriages, carts-and-wagons, fletching,
         gemcutting, mechanics, pottery, ships-and-boats, siege-weapons, tailoring, weaponsmithing]
    inputs:
      ease: {kind: count, about: "steps of TN −5, each taking five times as long"}
    modifiers:
      ease: {when: ease > 0, target: -5 * ease, time-times: 5 ** ease}
    outcomes:
      failure: {text: the work is not finished}
      mishap: {text: half the materials are wasted, then: [{do: waste, share: 1 / 2}]}
    uses:
      item:
        about: TN 10, 20, 30 or 40 for a price in cp, sp, gp or pp, plus a tenth of the price. Never convert the coin.
        inputs:
          price: {kind: price, about: "the item's price, in the coin that it is listed in"}
        product: item
        target: 10 + 10 * price.coin + price.amount / 10
        circumstances:
          masterwork: {target: 5}
        outcomes:
          success: {text: the item is made}
      repair:
        about: The penalty of the damaged item that is named counts against its repair too.
        product: repair
        targets: {simple: 10, average: 20, complex: 30}
        time: 1h
        outcomes:
          success: {text: the item is mended}
      appraise:
        about: Values goods and tools of one's own trade.
        targets: &rarities {common: 10, rare: 20, exotic: 30}
        time: 1m
        inputs: null
        modifiers: null
        outcomes: &appraisal
          success: {text: knows its value}
          failure: {text: cannot tell its value}
          mishap: null
      earn:
        about: A day's work at 10 cp a point of margin.
        target: 10
        time-class: 3
        take20: false
        inputs: null
        modifiers: null
        yields: 10 * margin
        outcomes: *wages
      odd-jobs: &odd-jobs
        about: A day as an untrained helper, which is a task with no roll, and pays 5 to 10 cp.
        untrained: true
        roll: never
        target: 0
        inputs: null
        modifiers: null
        choices: null
        outcomes:
          success: &helps {text: is paid as a helper, then: [{do: earn, coin: cp, dice: 1d6+4}]}
          failure: *helps
          mishap: null

  deceive:
    aliases: [Bluff, Deception, Disguise, Forgery]
    about: Lies, feints, forgeries and disguises. Seduction is opposed by Resist (Wis).
    abilities: [cha]
    action: full
    opposed-by: perceive
    covert: true
    circumstances:
      reasonable: {add: 5, group: belief, aliases: [easy-to-believe]}
      possible: {group: belief}
      unlikely: {add: -5, group: belief, aliases: [hard-to-believe]}
      outrageous: {add: -10, group: belief}
      unknown-customs: {add: -10, aliases: [customs-unknown]}
      unknown-language: {add: -10, aliases: [language-unknown]}
    outcomes:
      success: {text: is believed}
      failure: {text: is not believed}
    uses:
      bluff: {}
      feint:
        action: half
        outcomes:
          success: {text: the feint works}
          failure: {text: the feint is seen through}
      forge:
        aliases: [forgery]
        about: Keep the total for later. Whoever examines the document checks Perceive against it.
        time: 10m
        time-class: 2
        outcomes:
          success: {text: the document passes}
          failure: {text: the forgery is found out}
      impersonate:
        aliases: [disguise, masquerade]
        about: >-
          A relative includes a close friend, and a spouse a lover. Other age and size are one category away, and
          another size includes another race.
        gear: 2
        circumstances:
          stranger: {group: closeness}
          relative: {add: -5, group: closeness, aliases: [friend, close-friend]}
          spouse: {add: -10, group: closeness, aliases: [lover]}
          other-gender: {add: -5, aliases: [different-gender]}
          other-age: {add: -5, aliases: [different-age, younger, older]}
          other-race: {add: -10, when: not word.other_size, aliases: [different-race]}
          other-size: {add: -15, aliases: [different-size, smaller, larger]}
        outcomes:
          success: {text: the disguise holds}
          failure: {text: the disguise is seen through}

  knowledge:
    about: Recalling and researching facts. Pick three fields. The untrained may try up to TN 10.
    abilities: [int]
    untrained: target <= 10
    take20: false
    steadying: false
    targets: &questions {easy: 10, detailed: 20, obscure: 30}
    specialities:
      picks: 3
      names:
        [architecture, dungeoneering, geography, history, local, mechanics, monster-lore, nature, nobility-and-royalty,
         religion, netherplanes]
    outcomes:
      success: {text: knows the answer}
      failure: {text: recalls nothing useful}
    uses:
      recall:
        targets: *questions
      research:
        about: Each hour gives +1, up to the library's limit. The untrained may try up to TN 15.
        targets: *questions
        untrained: target <= 15
        take20: true
        steadying: true
        product: knowledge
        time: "{max(hours, 1)}h"
        inputs:
          hours: {kind: count, default: 1, unit: 1h, about: hours of study}
        choices:
          library:
            to: formulas
            about: the most that its books can add
            options: {small: 5, medium: 10, large: 15, encompassing: 20}
        modifiers:
          research: {add: "min(hours, library)"}
        outcomes:
          success: {text: finds the answer}
          failure: {text: finds nothing useful}
      monster-abilities:
        about: &monster-lore Needs Monster Lore of the creature's type. Each of the four facts has its own check.
        speciality: monster-lore
        inputs: &creature
          level: {kind: count, about: the creature's level}
        target: 5 + level
        outcomes:
          success: {text: knows its ability values}
      monster-skills:
        about: *monster-lore
        speciality: monster-lore
        inputs: *creature
        target: 10 + level
        outcomes:
          success: {text: knows its skill modifiers}
      monster-feats:
        about: *monster-lore
        speciality: monster-lore
        inputs: *creature
        target: 15 + level
        outcomes:
          success: {text: knows its feats}
      monster-magic:
        about: *monster-lore
        speciality: monster-lore
        inputs: *creature
        target: 20 + level
        outcomes:
          success: {text: knows its magical abilities}

  language:
    aliases: [Linguistics, Speak Language, Decipher Script]
    about: >-
      Everyone ranks as an expert in their native tongue, and the skill adds two more; speech and script count apart.
      Ordinary talk between fluent speakers needs no check.
    abilities: [int]
    untrained: not speciality
    tier: expert
    specialities: {picks: 2}
    outcomes:
      failure: {text: the meaning is lost}
      mishap: {text: there is a serious misunderstanding}
    uses:
      converse:
        targets: {everyday: 10, detailed: 20, complicated: 30}
        outcomes:
          success: {text: is understood}
      decipher:
        aliases: [decipher-script]
        product: knowledge
        about: For foreign, archaic or incomplete writing. The ranks count even for a language that is not known.
        any-speciality: true
        untrained: false
        targets: {easy: 20, standard: 30, complicated: 40}
        time: "{max(pages, 1)}m"
        inputs:
          pages: {kind: count, default: 1, about: at a minute each}
        choices:
          damage:
            about: how much is illegible or missing
            options: {slight: 5, moderate: 10, serious: 15, extreme: 20}
            aliases: {slightly: slight, moderately: moderate, seriously: serious, extremely: extreme}
        outcomes:
          success: {text: reads it}
          failure: {text: cannot read it}
          mishap: {text: misreads it}

  medicine:
    aliases: [Heal, First Aid]
    about: Treating wounds, poison and disease.
    abilities: [wis]
    gear: 2
    time: 1m
    inputs:
      patient: {kind: character, about: "the patient, whose wounds and race change the TN"}
    wound-penalty: not patient.self
    modifiers:
      wounded-patient: {target: patient.penalties}
      other-race: {when: patient.other_race, target: 10}
    circumstances:
      unconscious: {target: 5, implied: patient.effect.unconscious}
    outcomes:
      failure: {text: the treatment does no good}
    uses:
      affliction:
        aliases: [cure, poison, treat-poison, treat-disease]
        about: >-
          The TN is the one to resist the poison or disease. A success takes a day off it, or with stand-in counts
          as the patient's next Resist roll against it.
        inputs: &affliction
          strength: {kind: count, about: "the TN to resist it, unless it is the highest that they are afflicted with"}
        target: strength if given.strength or patient.value.afflicted < 2 else patient.value.afflicted
        circumstances: {stand-in: {}}
        outcomes:
          success:
            text: the treatment helps
            then:
              - {do: clear, who: patient, name: afflicted, value: strength, time: 1d, when: not word.stand_in}
              - do: effect
                who: patient
                name: tended
                value: strength if given.strength else patient.value.afflicted
                when: word.stand_in
      drain:
        about: Ability drain never heals by itself. Unless restore= names the ability, it is the first that is drained.
        target: 25
        choices:
          restore: {to: formulas, default: 0, options: {str: 1, dex: 2, con: 3, int: 4, wis: 5, cha: 6}}
        outcomes:
          success:
            text: restores 1 point of a drained ability
            # Each sees what those before it did, so the first ability comes last.
            then:
              - do: clear
                who: patient
                name: cha-drain
                by: 1
                when: >-
                  restore == 6 or not (restore or patient.effect.str_drain or patient.effect.dex_drain or patient.effect.con_drain
                  or patient.effect.int_drain or patient.effect.wis_drain)
              - do: clear
                who: patient
                name: wis-drain
                by: 1
                when: >-
                  restore == 5 or not (restore or patient.effect.str_drain or patient.effect.dex_drain or patient.effect.con_drain
                  or patient.effect.int_drain)
              - do: clear
                who: patient
                name: int-drain
                by: 1
                when: >-
                  restore == 4 or not (restore or patient.effect.str_drain or patient.effect.dex_drain
                  or patient.effect.con_drain)
              - do: clear
                who: patient
                name: con-drain
                by: 1
                when: restore == 3 or not (restore or patient.effect.str_drain or patient.effect.dex_drain)
              - do: clear
                who: patient
                name: dex-drain
                by: 1
                when: restore == 2 or not (restore or patient.effect.str_drain)
              - do: clear
                who: patient
                name: str-drain
                by: 1
                when: restore <= 1
      treat:
        about: >-
          Goes to the wound that is named, or else the worst not yet treated. It removes a light one, and takes a
          day off a serious one or a week off a critical one for each point of margin. Only the best treatment counts.
        target: 15
        outcomes:
          success: {text: the wound is treated, then: [{do: treat, who: patient}]}
      stabilize:
        target: 10
        action: full
        outcomes:
          success: {text: the patient is stable, then: [{do: stabilize, who: patient}]}
          failure: {text: the patient is still dying}
      autopsy:
        target: 20
        modifiers: {wounded-patient: null}
        circumstances: null
        outcomes:
          success: {text: finds the cause of death}
          failure: {text: cannot tell the cause of death}

  perceive:
    aliases: [Analyze, Perception, Spot, Listen, Search, Sense Motive, Insight]
    about: Noticing things, and reading people. Opposes Deceive, Sneak and Sleight of Hand.
    abilities: [wis]
    opposed-by: sneak
    steadying: false
    inputs:
      distance: {about: "metres, at −1 for each full 2"}
    modifiers:
      distance: {add: -(distance // 2)}
    circumstances:
      hearing: {aliases: [sound]}
      sight: {aliases: [seeing]}
      contrast: {add: 10, aliases: [stark-contrast]}
    choices:
      masked:
        to: roll
        about: how well the surroundings hide it
        options: {weakly: -5, moderately: -10, strongly: -15, completely: -20}
        aliases: {almost-completely: completely}
    outcomes:
      success: {text: notices}
      failure: {text: notices nothing}
    uses:
      notice:
        about: A reaction.
      search:
        about: Looking on purpose.
        steadying: true
        action: half
        outcomes:
          success: {text: finds it}
          failure: {text: finds nothing}
      compulsion:
        about: The TN is the one to resist the magic.
        opposed-by: null
        outcomes:
          success: {text: can tell whether magic controls them}
          failure: {text: cannot tell}

  perform:
    aliases: [Performance]
    about: Entertaining, for a few seconds or a whole evening. Pick three kinds.
    abilities: [cha]
    gear: 2
    action: full
    specialities:
      picks: 3
      names:
        [act, comedy, dance, keyboard-instruments, oratory, percussion-instruments, string-instruments,
         wind-instruments, song]
    choices:
      audience:
        about: how they feel about the performer
        options: {friendly: -10, positive: -5, neutral: 0, negative: 5, rejecting: 10}
    outcomes:
      success: {text: entertains the audience}
      failure: {text: leaves the audience cold}
    uses:
      impress:
        targets: &stations {commoners: 10, merchants: 20, nobles: 30}
        outcomes:
          success: {text: makes a good impression}
      earn:
        about: A day of playing in public, at 10 cp a point of margin.
        target: 15
        time: 1d
        time-class: 3
        take20: false
        yields: 10 * margin
        outcomes: *wages

  persuade:
    aliases: [Persuasion, Diplomacy, Intimidate, Intimidation, Gather Information]
    about: Winning someone over by reason or threat. Opposed by Persuade or Resist.
    abilities: [cha]
    action: full
    opposed-by: persuade
    choices:
      deal:
        to: roll
        about: what it is like for the other side
        options: {perfect: 10, good: 5, average: 0, bad: -5, horrible: -10}
        aliases: {advantageous: good, disadvantageous: bad}
      relation:
        to: roll
        about: how the two stand
        options: {intimate: 15, close: 10, positive: 5, neutral: 0, negative: -5, hard: -10, hostile: -15}
        aliases: {loose-positive: positive, loose-negative: negative}
    outcomes:
      success: {text: the proposal is accepted}
      counter-offer: {fail-by: 1, text: "there may be a counter-offer, and another roll"}
      failure: {fail-by: 6, text: the proposal is refused}
      talks-end: {fail-by: 10, text: the talks are over for now, stalls: true}
    uses:
      convince: {aliases: [barter, bargain]}
      intimidate:
        aliases: [intimidation]
        about: The target does anything short of plain self-destruction.
        opposed-by: resist wis
        circumstances:
          no-witness: {about: "The target did not see the stunt, so its bonus is kept for another"}
        outcomes:
          success:
            text: "the target obeys while watched, and for 1d20 hours after"
            then: [{do: effect, who: opponent, name: intimidated, time: (1d20)h}]
          counter-offer: null
          failure: {text: the target is not cowed}
          talks-end: null
          mishap: {text: "the target lies, or turns traitor at the first chance"}
      gather:
        aliases: [gather-information]
        product: knowledge
        about: Asking around. A higher total learns more.
        targets: {news: 10, specific: 20, well-kept: 30}
        opposed-by: null
        outcomes:
          success: {text: learns something}
          counter-offer: null
          failure: {text: learns nothing}
          talks-end: null

  profession:
    about: Providing a service. Pick three professions.
    house: DC 0 to 4 take a round, a minute, an hour, a day and a week.
    abilities: [wis]
    untrained: false
    time: 1d
    class-times: *working-times
    specialities:
      picks: 3
      names:
        [apothecary, artist, boater, bookkeeper, driver, farmer, fisher, guide, herbalist, herdsman, innkeeper,
         lumberjack, miller, miner, porter, rancher, sailor, scribe, siege-engineer, stablehand, tanner, teamster,
         woodcutter]
    choices:
      customer:
        about: how much they need or like the service
        options: {dependent: -10, positive: -5, neutral: 0, negative: 5, alternatives: 10}
    outcomes:
      success: {text: the work goes well}
      failure: {text: the work goes badly}
    uses:
      impress:
        about: Experts in the field count as nobles.
        targets: *stations
        action: full
        outcomes:
          success: {text: the customer is convinced}
          failure: {text: the customer is not convinced}
      appraise:
        about: Values goods, tools and services of one's own profession.
        targets: *rarities
        outcomes: *appraisal
      earn:
        about: A day's work at 10 cp a point of margin.
        target: 10
        time-class: 3
        take20: false
        yields: 10 * margin
        outcomes: *wages
      odd-jobs: *odd-jobs

  ranged-combat:
    aliases: [Archery]
    about: Shooting and throwing. Pick three weapon groups. Only special weapons or ammunition can be nonlethal.
    abilities: [dex]
    armor: 1
    gear: 2
    action: half
    opposed-by: resist evade
    specialities:
      picks: 3
      names: [bows, crossbows, ray-weapons, slings, thrown-weapons]
    uses:
      attack:
        stat: attack
        house: The rules give no number for cover. Here it takes 4 off a shot.
        circumstances:
          cover: {target: 4}
      stunt: *stunt
      trick: *trick

  resist:
    about: >-
      Str against being held or paralysed, Dex against blasts and blows, Con against poison and disease, Int against
      illusions, Wis against magic on the mind, and Cha against attacks on the soul or karma.
    abilities: [str, dex, con, int, wis, cha]
    default-ability: con
    steadying: false
    take20: false
    outcomes:
      success: {text: resists}
      failure: {text: succumbs}
    uses:
      evade:
        about: Dodges an attack, at −2 for each one dodged before in the round. A tie is a hit.
        abilities: [dex]
        default-ability: null
        opposed-by: close-combat attack
        repeats: round
        modifiers:
          evading-again: {add: -2 * repeats}
        outcomes: null
      poison:
        aliases: [disease]
        about: Against a disease or a poison, at the number that they are afflicted with.
        inputs: *affliction
        target: strength if given.strength or value.afflicted < 2 else value.afflicted
      fatigue:
        about: >-
          After each hour of climbing or swimming. The TN rises by 1 each time, until a rest or a break of
          eight hours.
        target: 15 + repeats
        repeats: rest
        outcomes:
          success: {text: keeps going}
          failure: {text: is fatigued, then: [{do: effect, name: fatigued, time: 8h, until-rest: true}], stalls: true}

  sabotage:
    aliases: [Disable Device, Open Lock, Lockpicking]
    about: Tampering with mechanisms. The hardest locks and traps take hours.
    abilities: [int]
    untrained: false
    gear: 2
    time: 1m
    opposed-by: perceive
    circumstances:
      no-traces: {target: 5}
    choices:
      device:
        about: its condition
        options: {good: -5, average: 0, poor: 5}
    outcomes:
      failure: {text: makes no progress}
      mishap: {text: springs the trap or wrecks the device}
    uses:
      lock:
        aliases: [open-lock, lockpicking, pick-lock]
        targets: {primitive: 10, common: 20, complex: 30}
        outcomes:
          success: {text: the lock opens}
          mishap: {text: wrecks the lock}
      trap:
        aliases: [disarm]
        targets: {easy: 20, dangerous: 30, complicated: 40}
        outcomes:
          success: {text: the trap is disarmed}
          mishap: {text: springs the trap}

  sleight-of-hand:
    aliases: [Pick Pocket, Use Rope]
    about: Quick fingers. Only tying someone up needs no ranks.
    abilities: [dex]
    armor: 1
    untrained: false
    action: half
    opposed-by: perceive
    covert: true
    circumstances:
      soft: {add: 5, group: item, aliases: [flexible]}
      bulky: {add: -5, group: item, aliases: [long]}
    outcomes:
      success: {text: goes unnoticed}
      failure: {text: is noticed}
    uses:
      steal:
        aliases: [pick-pocket]
        outcomes:
          success: {text: gets the item}
          failure: {text: finds no opening}
          mishap: {text: is caught in the act}
      conceal:
        outcomes:
          success: {text: the item stays hidden}
          failure: {text: the item is found}
      tie:
        aliases: [use-rope]
        about: Keep the total for later escapes. Masterwork gear means masterwork manacles.
        untrained: true
        action: full
        gear: 2
        opposed-by: acrobatics escape
        one-sided: true
        covert: false
        circumstances:
          ropes: {group: bonds}
          manacles: {add: 5, group: bonds}
          restraints: {add: 10, group: bonds, aliases: [full-body]}
          soft: null
          bulky: null
        outcomes:
          success: {text: the bonds hold, then: [{do: effect, who: opponent, name: tied, when: other}]}
          failure: {text: the captive gets free}
      earn:
        about: A day of tricks and juggling for an audience, at 10 cp a point of margin.
        house: The rules give this work DC 3 but no time, so it takes a day, as other wages at DC 3 do.
        target: 10
        covert: false
        time: 1d
        time-class: 3
        take20: false
        opposed-by: null
        circumstances: null
        yields: 10 * margin
        outcomes: *wages

  sneak:
    aliases: [Stealth, Hide, Move Silently]
    about: Moving unnoticed at half speed, as part of a move. It is impossible in the open while watched.
    abilities: [dex]
    armor: 1
    opposed-by: perceive
    covert: true
    circumstances:
      dampening: {add: 5, group: surface, aliases: [noise-dampening]}
      noisy: {add: -5, group: surface}
      very-noisy: {add: -10, group: surface}
      fast: *fast
    outcomes:
      success: {text: goes unnoticed}
      failure: {text: is noticed}
    uses:
      hide:
        circumstances:
          camouflage: {add: 2, group: camouflage, aliases: [matching]}
          mismatched: {add: -2, group: camouflage, aliases: [mismatching]}

  survival:
    aliases: [Wilderness Lore]
    about: Getting by in the wild, for anything from a half action to hours.
    abilities: [wis]
    action: half
    opposed-by: sneak
    circumstances:
      unfamiliar: {target: 5}
      unnatural: {target: 10}
      unnatural-weather: {target: 10}
    uses:
      forage:
        about: A day's food and water for one, and for another with each 3 points of margin.
        notes: [Travel is at half speed while foraging.]
        target: 10
        time: 1d
        opposed-by: null
        yields: 1 + margin / 3
        gathers: Ration
        outcomes:
          success: {text: "feeds {amount} for a day"}
          failure: {text: finds too little to live on}
      hazard:
        about: Quicksand, poisonous plants, a predator's range and the like.
        take20: false
        target: 15
        opposed-by: null
        outcomes:
          success: {text: avoids the hazard}
          failure: {text: walks into the hazard}
      navigate:
        target: 15
        opposed-by: null
        outcomes:
          success: {text: keeps to the way}
          failure: {text: gets lost}
      weather:
        about: A rough forecast for a day, and for another with each 5 points of margin.
        target: 20
        opposed-by: null
        yields: 1 + margin / 5
        outcomes:
          success: {text: "makes a {amount}-day forecast"}
          failure: {text: cannot read the sky}
      track:
        about: Opposed by the Sneak of someone who hides their trail.
        outcomes:
          success: {text: follows the trail}
          failure: {text: loses the trail}

  weave:
    aliases: [Spellcraft, Arcana]
    about: Casting and understanding magic. The TN is 10 + ranks + circle.
    abilities: [int]
    untrained: false
    action: half
    inputs:
      ranks: {kind: count, about: the Weave ranks of whoever made the magic}
      circle: {kind: count, about: the weave's circle}
    target: 10 + ranks + circle
    outcomes:
      failure: {text: comes to no conclusion}
    uses:
      identify:
        about: Examines a magical item.
        product: knowledge
        targets: {simple: 10, complex: 20, powerful: 30}
        time: 1m
        outcomes:
          success: {text: knows what the item does}
      analyze:
        about: Works out what a casting in progress, or other magic, does. Plague and Dragon magic are legendary.
        targets: {basic: 10, powerful: 20, legendary: 30}
        outcomes:
          success: {text: understands the magic}
      cast:
        about: A full action for each roll, and as many successes as the circle. Start it as a task to count them.
        targets: {novice: 10, advanced: 20, ritual: 30}
        action: full
        inputs:
          ranks: {kind: count, about: the fewest Weave ranks that can cast it}
        modifiers:
          too-few-ranks:
            when: not improvised and ranks.weave < ranks
            forbids: That weave needs {ranks} ranks in Weave, and the caster has {ranks.weave}.
        successes: max(circle, 1)
        focus: true
        outcomes:
          success: {text: the weave takes shape}
          failure: {text: makes no progress}
          mishap: {text: loses the weave and must start again, stalls: false}
