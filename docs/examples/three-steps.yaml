# An example of a game with more to its fights. It has three actions a turn, and attacks that get harder as the turn goes on,
# less so with an agile weapon. Its four degrees of success also say how much of a blast gets past a save. A shield helps only
# while it is raised. The fallen are dying by degrees, and come back wounded. Work is rolled once, and then pays by the day.
#
#   weapon Ana Knife 1d4 agile
#   spell Ogre Blast 4d6 flame save=reflex dc=18 half

name: Three Steps

abilities:
  names: {might: Might, grace: Grace}
  lowest: -2
  highest: 6
stats:
  ac: {name: AC, default: 12 + level + grace}
ranks:
  gives: {trained: level + 2, expert: level + 4}
coins: {sp: 1}

actions:
  kinds:
    action: {seconds: 2}
    reaction: {off-turn: true}
  turns: [[action, action, action]]

attack:
  melee: strike
  ranged: strike
  against: ac
  critical: {outcome: critical, multiplies: total}
damage:
  types: [blade, flame]
health: {dying-at-zero: true, felled: [unconscious]}

everyone:
  at:
    falls: [{do: effect, when: not npc, name: dying, value: 1 + critical + value.wounded}]
    harmed: [{do: effect, when: was_felled, name: dying, value: value.dying + 1 + critical}]
    recovers: [{do: clear, name: dying}, {do: effect, when: was_dying, name: wounded}]

conditions:
  frightened:
    about: It wears off by 1 as each of their turns ends.
    valued: true
    modifiers: [{to: [checks, ac], add: -value}]
    at: {turn-end: [{do: clear, by: 1}]}
  unconscious: {helpless: true}
  wounded: {valued: true, stacks: true}
  dying:
    valued: true
    at:
      gained: [{do: die, when: value >= 4}]
      turn-start: [{do: ask, when: dying, check: recovery}]

goods:
  shield:
    powers:
      raise-shield: {words: action=action, then: [{do: effect, name: raised shield}]}
effects:
  raised-shield:
    modifiers: [{to: [ac], add: 2}]
    at: {turn-start: [{do: clear}]}

checks:
  strike:
    abilities: [might]
    tier: trained
    action: action
    repeats: round
    counter: attacks
    circumstances: {agile: {}}
    modifiers:
      striking-again: {add: "-(5 - word.agile) * min(repeats, 2)"}
    shifts: true
    outcomes: &degrees
      critical: {beat-by: 10}
      fumble: {fail-by: 10}
  reflex:
    abilities: [grace]
    shifts: true
    outcomes:
      critical: {beat-by: 10, damage: 0}
      fumble: {fail-by: 10, damage: 2}
  recovery:
    flat: true
    target: 10 + value.dying
    shifts: true
    outcomes:
      critical: {beat-by: 10, then: [{do: clear, name: dying, by: 2}, &rally {do: stabilize, when: not value.dying}]}
      success: {then: [{do: clear, name: dying, by: 1}, *rally]}
      failure: {then: [{do: effect, name: dying, value: value.dying + 1}]}
      fumble: {fail-by: 10, then: [{do: effect, name: dying, value: value.dying + 2}]}

skills:
  trip:
    abilities: [might]
    action: action
    repeats: round
    counter: attacks
    modifiers:
      striking-again: {add: "-5 * min(repeats, 2)"}
  menace:
    abilities: [might]
    action: action
    shifts: true
    outcomes:
      <<: *degrees
      critical: {beat-by: 10, then: [{do: effect, who: opponent, name: frightened, value: 2}]}
      success: {then: [{do: effect, who: opponent, name: frightened, value: 1}]}
  trade:
    abilities: [grace]
    time: 1d
    target: 14 + level
    roll: once
    shifts: true
    outcomes:
      critical: {beat-by: 10, then: [{do: earn, coin: sp, dice: "5"}]}
      success: {then: [{do: earn, coin: sp, dice: "3"}]}
      failure: {then: [{do: earn, coin: sp, dice: "1"}]}
      fumble: {fail-by: 10, text: is sent away, stalls: true}
