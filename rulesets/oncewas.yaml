# yaml-language-server: $schema=ruleset.schema.json
# Adapted from the OnceWas RPG, which builds on Basic Fantasy, and shared like them under CC BY-SA 4.0:
# https://creativecommons.org/licenses/by-sa/4.0/
name: OnceWas
credit: Adapted from chapter 7 of the OnceWas RPG, which builds on Basic Fantasy. CC BY-SA 4.0.
optional: [skills.inside-knowledge.outcomes, skills.animal-handling.modifiers.wounded-or-frightened]

examples:
  add: add Mira level=3 dex=16 hp=11 ac=14 bluff=2 craft/bowyer=1
  check: check Mira spot 10 distance=35
  contest: contest Mira bluff vs Guard
  attack: attack Mira Guard damage=1d8
  task: task Fetch Mira animal-handling teach
  rules: rules jump long

abilities:
  names: {str: Strength, dex: Dexterity, con: Constitution, int: Intelligence, wis: Wisdom, cha: Charisma}
  are-scores: true
  lowest: 3
  highest: 18
  bonus: ability_bonus(score)

tables:
  ability_bonus: {3: -3, 4: -2, 6: -1, 9: 0, 13: 1, 16: 2, 18: 3}

stats:
  ac: {name: AC, aliases: [Armor Class, Armour Class], default: 11 + dex}
  attack: {aliases: [Attack Bonus, To Hit, Atk]}
  initiative: {aliases: [Init]}

ranks:
  cap: level
  budget: level + 2

coins: {cp: 1, sp: 10, ep: 50, gp: 100, pp: 500}
difficulties: {very-easy: 3, easy: 6, normal: 10, hard: 13, very-hard: 15, extremely-difficult: 20}
ties: higher-modifier
trade: {house: A thing sells for half its price.}
travel: {forage: hunting, navigate: survival, watch: perception}

time:
  round: 10
  units: {turn: 600}
  house: An attempt has ten increments, and repeated attempts shorter than a day fill 8 hours a day.

actions:
  kinds:
    full: {seconds: 10, house: true}
    half: {seconds: 5, house: true}
    free: {unlimited: true, house: true}
  turns: [[full], [half, half]]

initiative:
  ability: dex
  house: Initiative is d20 + Dex, rolled once a fight.

attack:
  melee: melee-attack
  ranged: ranged-attack
  against: ac
  house: An attack is a half action, and d20 + attack against AC. A sheet without them uses Str or Dex, and 11 + Dex.

damage:
  types: [bludgeoning, piercing, slashing, acid, cold, fire, lightning, poison]
  physical: [bludgeoning, piercing, slashing]
  qualities: [magic, silver]
  house: The rules name no types of damage, so these are the usual ones.

conditions:
  collapsed: {about: Too exhausted to act., helpless: true}
  prone:
    about: On the ground, until they spend a half action to rise.
    ends-at-will: true
    ending-takes: half
    house: &added The chapter on skills has no conditions, so this is an addition.
    modifiers:
      - {to: [melee-attack], add: -4}
      - {to: [ac], add: -4, word: melee}
      - {to: [ac], add: 4, word: ranged}
  shaken: {about: "Afraid, and 2 worse at every check.", house: *added, modifiers: [{to: [checks], add: -2}]}
  stunned: {about: Cannot act., house: *added, helpless: true, modifiers: [{to: [ac], add: -2}]}
  unconscious: {about: Cannot act., house: *added, helpless: true, modifiers: [{to: [ac], add: -4}]}
  grappled:
    about: Held, until they win a grapple of their own, or the holder lets go or falls.
    house: &unsaid The chapter does not say what it does.
    sustained: true
    modifiers:
      - {to: [ac], add: -2}
      - to: &moving [balance, climb, jump, move-silently, swim, tumble, ranged-attack]
        forbids: Someone who is grappled must get free first.
  tied:
    aliases: [tied-up]
    about: Bound, until they escape or are freed.
    house: *unsaid
    modifiers:
      - {to: [ac], add: -4}
      - {to: *moving, forbids: Someone who is tied up must get free first.}
      - {to: [melee-attack, brawling], forbids: Someone who is tied up must get free first.}

effects:
  tricks: {name: tricks, about: "The tricks that an animal knows, of at most six.", valued: true, stacks: true}
  intimidated:
    name: intimidated
    at:
      ends:
        - {do: note, when: expired and effect.unfavorable, text: "is no longer cowed, and attacks at once"}
        - {do: effect, when: expired, name: unfavorable}

health:
  felled: [unconscious]
  dead-at: -11
  dying-note: First aid from someone with a rank in Heal can still save them.
  broken-by-effort: {bed-rest: needs bed rest}

rests:
  night:
    name: night's rest
    time: 8h
    nightly: true
    house: The chapter speaks of healing at the normal rate, and gives none. A night's rest heals 1 hit point.
    then:
      - {do: hp, when: hp < max_hp and not (effect.bed_rest or effect.needs_bed_rest), amount: "1"}
      - {do: effect, when: effect.needs_bed_rest and hp < max_hp and not busy, name: bed rest, time: 1w, restores: 1}
      - {do: clear, when: not busy, name: needs bed rest}

checks:
  hide:
    about: A Dexterity check that takes no ranks.
    house: &no-dc The rules give no DC, so it is 10.
    abilities: [dex]
    target: 10
    opposed-by: spot
    covert: true
    outcomes:
      success: {text: stays unseen}
      failure: {text: is seen}
  move-silently:
    aliases: [Sneak, Stealth]
    about: A Dexterity check that takes no ranks.
    house: *no-dc
    abilities: [dex]
    target: 10
    opposed-by: perception
    covert: true
    outcomes:
      success: {text: goes unheard}
      failure: {text: is heard}
  melee-attack:
    abilities: [str]
    stat: attack
    action: half
    naturals: true
  ranged-attack:
    abilities: [dex]
    stat: attack
    action: half
    naturals: true

skills:
  alchemy:
    about: Chemistry, potions and natural substances.
    abilities: [int]
    target: 13
    outcomes:
      success: {text: works out its properties}
      failure: {text: cannot tell}

  animal-handling:
    aliases: [Handle Animal]
    about: Commanding and training animals.
    house: *no-dc
    abilities: [cha]
    target: 10
    circumstances:
      wounded: {target: 2}
      frightened: {target: 2, when: not word.wounded}
    inputs:
      animal: {kind: character, about: "the animal, whose harm, fear and tricks count"}
    modifiers:
      wounded-or-frightened:
        target: 2
        when: >-
          not (word.wounded or word.frightened)
          and (animal.effect.shaken or animal.effect.frightened or animal.hp < animal.max_hp)
    outcomes:
      success: {text: the animal obeys}
      failure: {text: the animal does not obey}
    uses:
      handle:
        about: Has an animal do a trick that it knows.
        house: *no-dc
      push:
        about: Has an animal do something that it was never taught, make a forced march, or hustle for over an hour.
        house: The rules give no DC, so it is 15.
        target: 15
        outcomes:
          success: {text: the animal obeys on its next action}
      teach:
        about: >-
          An animal can learn six tricks, such as attack, come, defend, down, fetch, guard, heel, perform, seek, stay,
          track and work.
        house: *no-dc
        time: 1w
        product: knowledge
        modifiers:
          six-tricks: {when: animal.value.tricks >= 6, forbids: An animal can learn no more than six tricks.}
        outcomes:
          success:
            text: the animal learns the trick
            then: [{do: effect, who: animal, name: tricks, when: animal.value.tricks < 6}]
          failure: {text: the animal has not learned the trick}

  appraise:
    about: Valuing common or well-known things.
    house: The rules give no DC for common things, so it is 10. The check is rolled in secret.
    abilities: [int]
    target: 10
    secret: true
    outcomes:
      success: {text: knows its value}
      failure:
        text: can only guess
        then: [{do: roll, dice: 2d6+3, text: "guesses {10 * rolled}% of its value"}]
    uses:
      rare:
        aliases: [exotic]
        about: The rarest things have a higher DC.
        target: 17
        outcomes:
          failure: {text: cannot put a value on it}

  balance:
    aliases: [Acrobatics]
    about: Crossing a precarious surface, a round at a time.
    abilities: [dex]
    target: 15
    outcomes:
      success: {text: moves at half speed this round}
      failure: {text: cannot move this round}
      mishap: {text: falls}

  bluff:
    aliases: [Deceive, Deception]
    about: Works only on someone who is aware of the character.
    abilities: [cha]
    target: 15
    opposed-by: sense-motive
    covert: true
    outcomes:
      success: {text: "is believed, or gets the wanted reaction for about a round"}
      failure: {text: is not believed}

  brawling:
    aliases: [Grappling, Grapple, Brawling/Grappling]
    about: In a contest, the one who begins it and wins has the other grappled, or gets free if they were held.
    house: *no-dc
    abilities: [str, dex]
    target: 10
    opposed-by: brawling
    one-sided: true
    modifiers:
      unopposed: {when: other, forbids: "A grapple is a contest, so put vs before the name."}
    outcomes:
      success:
        text: wins the grapple
        then:
          - {do: effect, who: opponent, name: grappled, when: other and not effect.grappled}
          - {do: clear, name: grappled}

  climb:
    aliases: [Climbing]
    abilities: [str]
    target: 12

  craft:
    about: Making or mending, given time and materials. Each craft has its own ranks.
    abilities: [int]
    target: 15
    product: item
    specialities:
      own-ranks: true
      names: [armorer, bowyer, glass-blower, leatherworker, potter, shipbuilder, silversmith, wheelwright, weaver]
    uses:
      repair: {product: repair}

  decipher:
    aliases: [Decipher Script]
    about: Reading foreign, archaic or incomplete writing, a page at a time.
    abilities: [int]
    target: 19
    product: knowledge
    outcomes:
      success: {text: gets the gist of a page}
      failure: {text: cannot read it, then: [{do: check, check: decipher conclusion}]}
    uses:
      conclusion:
        about: Follows a failure by itself, to see whether the reader is misled.
        house: It is rolled in secret, at the DC of the first check.
        target: null
        secret: true
        outcomes:
          success: {text: draws no false conclusion}
          failure: {text: draws a false conclusion}

  diplomacy:
    aliases: [Persuade, Persuasion]
    about: Changing attitudes. Advocates who plead before a third party may need several rolls.
    house: *no-dc
    abilities: [cha]
    target: 10
    opposed-by: diplomacy
    outcomes:
      success: {text: changes their attitude}
      failure: {text: their attitude stays as it was}
    uses:
      reaction:
        about: "2d6 + Cha + ranks: 2 or less attack, 3 to 7 unfavorable, 8 to 11 favorable, 12 or more very favorable."
        <<: &reaction
          dice: 2d6
          target: 8
          opposed-by: null
          outcomes:
            success: null
            failure: null
            very-favorable: {beat-by: 4, text: the reaction is very favorable}
            favorable: {beat-by: 0, text: the reaction is favorable}
            unfavorable: {fail-by: 1, text: the reaction is unfavorable}
            attack: {fail-by: 6, text: they attack at once}

  disguise:
    about: Changing one's looks, or passing as someone else. Keeping a low profile gives at most +5.
    abilities: [cha]
    target: 15
    opposed-by: spot
    covert: true
    circumstances:
      inconspicuous: {add: 5, group: attention}
      suspicious: {add: -5, group: attention}
    outcomes:
      success: {text: the disguise holds}
      failure: {text: the disguise is seen through}

  endurance:
    about: Tiring work, at −1 for each hour already done. Afterwards, rest three times the hours worked.
    house: *no-dc
    abilities: [con]
    target: 10
    time: 1h
    repeats: rest
    modifiers:
      hours-worked: {add: -repeats}
    outcomes:
      success: {text: keeps going for an hour}
      failure:
        text: "collapses, and must rest three times the hours worked"
        stalls: true
        then: &collapse
          - {do: effect, when: repeats > 0, name: collapsed, time: "{3 * repeats}h"}
          - {do: reset}
    finish: *collapse

  engineering:
    about: Buildings, bridges, aqueducts and fortifications.
    abilities: [int]
    target: 15
    outcomes: &lore
      success: {text: knows the answer}
      failure: {text: does not know}

  escape-artist:
    about: Slipping out of ropes.
    abilities: [dex]
    target: 15
    opposed-by: rope-use
    outcomes:
      success: {text: gets free, then: [{do: clear, name: tied}]}
      failure: {text: is still bound}

  forgery:
    about: >-
      Faking documents or spotting fakes, in a language that one can read and write. It needs writing materials, and a
      signature needs a sample. Generic means that no particular person's hand is copied. A document that goes against
      orders, or costs its reader something, is suspicious to whoever examines it.
    abilities: [int]
    target: 15
    opposed-by: investigation
    secret: true
    time: 1m
    inputs:
      pages: {kind: count, about: "of a long or complex document, at 1d4 minutes each"}
    modifiers:
      pages: {when: pages > 0, time: "({pages}d4)m"}
    circumstances:
      generic: {add: 4}
    outcomes:
      success: {text: the document passes}
      failure: {text: the forgery is found out}
    examined-by: examine
    uses:
      examine:
        aliases: [detect]
        about: Looks for the signs of a fake. Against a stored forgery, a plain Forgery check is this one.
        opposed-by: forgery
        inputs: null
        modifiers: null
        circumstances:
          generic: null
          suspicious: &suspicious
            add: 2
            about: The document goes against orders or what is known, or costs its reader something
            house: true
        outcomes:
          success: {text: sees that it is forged}
          failure: {text: takes it for genuine}

  geography:
    about: The lands, peoples and wonders of the world.
    abilities: [int]
    target: 13
    outcomes: *lore

  heal:
    aliases: [Medicine, First Aid]
    about: >-
      First aid for someone at −1 to −10 hit points, which needs a rank. The patient then needs a week in bed for the
      next hit point, and heals as usual after that.
    abilities: [wis]
    target: 10
    untrained: not patient
    inputs:
      patient: {kind: character, about: the dying character}
    outcomes:
      success:
        text: the first aid is sound, and helps if the patient is dying
        then:
          - {do: effect, who: patient, when: patient.dying, name: bed rest, time: 1w, restores: 1}
          - {do: hp, who: patient, when: patient.dying, amount: "1"}
          - {do: stabilize, who: patient, when: patient.dying}
      failure: {text: the first aid does no good}

  history:
    about: Rulers, wars, migrations and the founding of cities.
    abilities: [int]
    target: 13
    outcomes: *lore

  hunting:
    aliases: [Fishing]
    about: Hunting and fishing.
    house: As a task, each success brings one Ration.
    gathers: Ration
    abilities: [wis]
    target: 13
    outcomes:
      success: {text: makes a catch}
      failure: {text: catches nothing}

  inside-knowledge:
    aliases: [Rumors Around Town, Gather Information]
    about: An evening of talk in one's home town. A higher total learns more.
    house: An evening is 4 hours, and the few gold pieces for drinks are 3.
    inputs:
      drinks: {kind: count, default: 3, about: the gold pieces that are spent}
    abilities: [cha]
    target: 13
    time: 4h
    product: knowledge
    outcomes:
      success: {text: hears the town's main news, then: &drinks [{do: earn, coin: gp, dice: "-{drinks}"}]}
      failure: {text: hears nothing of use, then: *drinks}

  intimidate:
    aliases: [Intimidation]
    about: The target talks, advises and gives limited help, but its true attitude does not improve.
    abilities: [cha, str]
    target: 10
    opposed-by: sense-motive
    outcomes:
      success:
        text: >-
          the target acts very favorable while watched and for 1d6 turns after, then turns unfavorable, or attacks if it
          already was
        then: [{do: effect, who: opponent, name: intimidated, time: (1d6)turn}]
      failure: {text: the target is not cowed}

  investigation:
    aliases: [Search]
    about: Finding by reasoning what the senses miss. Each rank also adds 1 to a Perception check for traps.
    abilities: [int]
    target: 15
    opposed-by: forgery
    circumstances:
      suspicious: *suspicious
    outcomes:
      success: {text: finds it}
      failure: {text: finds nothing}

  jump:
    house: *no-dc
    abilities: [str]
    target: 10
    outcomes:
      success: {text: clears it}
      failure: {text: does not clear it}
    uses:
      long:
        about: DC 1 a foot. At its middle, the jump is a quarter as high as it is long.
        inputs:
          distance: {about: feet}
        target: distance
      high:
        about: DC 4 a foot.
        inputs:
          height: {about: feet}
        target: 4 * height

  labor:
    aliases: [Labour]
    about: Manual work that needs some training. Each kind has its own ranks.
    abilities: [con]
    target: 13
    specialities:
      own-ranks: true
      names: [bricklaying, carpentry, farming, hunting, mining, sailing]

  leadership:
    about: Has an NPC who is no retainer follow an order, unless there is good reason not to. It leaves no grudge.
    house: *no-dc
    abilities: [cha]
    target: 10
    outcomes:
      success: {text: is followed}
      failure: {text: is not followed}
    uses:
      reaction:
        about: A reaction roll of 2d6 + Cha, which adds the ranks if a Leadership check succeeds first.
        first: leadership
        <<: *reaction

  magic-lore:
    aliases: [Arcana, Spellcraft]
    about: Spells, magic items and traditions, arcane signs, constructs, dragons and magical beasts.
    abilities: [int]
    target: 15
    outcomes: *lore

  perception:
    aliases: [Listen, Perceive]
    about: Noticing things with any of the senses.
    abilities: [wis]
    target: 13
    opposed-by: move-silently
    outcomes: &noticing
      success: {text: notices}
      failure: {text: notices nothing}
    uses:
      traps:
        aliases: [check-for-traps, find-traps]
        house: The chapter has no check for traps of its own, so it is Perception.
        modifiers:
          investigation: {add: ranks.investigation, when: not improvised}
        outcomes:
          success: {text: finds any trap}
          failure: {text: finds no trap}

  perform:
    aliases: [Performance]
    about: Each kind of performance, and each instrument, has its own ranks.
    abilities: [cha]
    target: 13
    specialities:
      own-ranks: true
      names:
        [act, comedy, dance, oratory, vocals, bells, chimes, drums, fiddle, flute, gong, harp, harpsichord, lute,
         mandolin, pan-pipes, piano, pipe-organ, recorder, trumpet]
    outcomes: &entertaining
      success: {text: entertains the audience}
      failure: {text: leaves the audience cold}

  poison:
    about: Poisons, and the plants and animals that carry them.
    abilities: [int]
    target: 15
    outcomes: *lore

  profession:
    about: Making a living at work that is not manual. Each profession has its own ranks.
    abilities: [wis]
    target: 10
    specialities:
      own-ranks: true
      names: [estate-management, cartography, cooking, law, lay-clergy]

  religion:
    about: Gods, rites, holy signs, priesthoods and cults.
    abilities: [wis]
    target: 13
    outcomes: *lore

  ride:
    aliases: [Riding]
    about: >-
      Each kind of mount has its own ranks. Check only for a feat, such as steering with the knees, keeping the saddle,
      jumping, or taking an untrained mount into battle.
    house: *no-dc
    abilities: [dex]
    target: 10
    specialities: {own-ranks: true}

  rope-use:
    aliases: [Use Rope]
    about: Difficult knots, and tying up a prisoner.
    abilities: [dex]
    target: 10
    opposed-by: escape-artist
    one-sided: true
    outcomes:
      success: {text: the knot holds, then: [{do: effect, who: opponent, name: tied, when: other}]}
      failure: {text: the knot gives}

  sail:
    aliases: [Sailing]
    about: Rigging, navigating and the language of boats.
    abilities: [int]
    target: 15

  sense-motive:
    aliases: [Insight]
    about: A feeling for whether someone can be trusted.
    abilities: [wis]
    target: 13
    opposed-by: bluff
    outcomes:
      success: {text: reads them rightly}
      failure: {text: cannot read them}

  sleight-of-hand:
    aliases: [Pick Pocket]
    about: Taking, planting or concealing something.
    abilities: [dex]
    target: 15
    opposed-by: spot
    covert: true
    outcomes:
      success: {text: goes unnoticed}
      failure: {text: is noticed}

  soldier:
    about: >-
      Tactics, sieges and staying alive in battle, with the best ability. Whatever their class, a soldier takes no
      penalty with a shield, a short bow, or a sword that is short or long.
    abilities: [str, dex, con, int, wis, cha]
    target: 13

  spot:
    about: Seeing what is hiding, or hard to see.
    house: *no-dc
    abilities: [wis]
    target: 10
    opposed-by: hide
    inputs:
      distance: {about: "feet, at −1 for each full 10"}
    modifiers:
      distance: {add: -(distance // 10)}
    circumstances:
      distracted: {add: -5}
    outcomes: *noticing
    uses:
      lips:
        about: Needs a clear view from within 30 feet, and the language. Complex or mumbled speech raises the DC.
        modifiers: {too-far: {when: distance > 30, forbids: Lips cannot be read from more than 30 feet.}}
        target: 15
        opposed-by: null
        time: 1m
        secret: true
        outcomes:
          success: {text: gets the gist of a minute's speech}
          failure: {text: cannot follow it}
          mishap: {text: draws a false conclusion}

  survival:
    aliases: [Wilderness Lore]
    about: Shelter, fire and food in the wild.
    abilities: [wis]
    target: 15

  swim:
    aliases: [Swimming]
    about: Check each round in the water.
    modifiers:
      in-armor: {when: armor or holds.armor or holds.armour or holds.mail, forbids: Nobody in armor can normally swim.}
    abilities: [str]
    target: 10
    outcomes:
      success: {text: swims at up to half speed}
      failure: {text: makes no headway}

  tracking:
    about: Knowing and following tracks.
    abilities: [wis]
    target: 15
    outcomes:
      success: {text: follows the trail}
      failure: {text: loses the trail}

  tumble:
    abilities: [dex]
    target: 15
    uses:
      fall:
        outcomes:
          success: {text: the fall counts as 10 feet shorter}
          failure: {text: takes the whole fall}
      entertain:
        target: 13
        outcomes: *entertaining
