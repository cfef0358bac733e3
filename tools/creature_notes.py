"""What the SRD's actions do beyond their numbers, in our own words.

Each pattern is looked for in "TITLE: the text that was not read as a rule". Its groups carry the numbers over.
"""

import re

_DICE = r"\d+ \(([^()]+)\)"
_RETOLD = {
    # Choices within a Multiattack.
    r"replace (\w+|the \w+) attacks? with (?:a use of |an? )(.+?)(?: attack| if available)?\.": "swap {0} for {1}",
    r"^Multiattack: (?:and )?(?:it )?(?:can )?uses? (?:either )?(.+?)(?: if available)?\.?$": "also {0}",
    r"three Slam attacks if it used Hasten": "a third Slam after Hasten",
    r"as many as heads": "one Bite a head",
    r"replace one Fireball with (.+)\.": "swap one for {0}",
    # When it applies.
    r"\(with Advantage during the first round": "add adv in round 1",
    r"\(with Advantage if the target is Grappled": "add adv against whoever it holds",
    r"^[^.]*(?:one|each|throws a) (?:(\w+) or smaller )?creature (?:that is Charmed or )?Grappled by": (
        "needs a held target"
    ),
    r"that is Charmed or Grappled": "needs a charmed or held target",
    r"one (Frightened) creature|one creature (Charmed) by|: that has the (Prone) c": "the target must be {0}",
    r"that is willing or that has": "the target must be willing, grappled, incapacitated or restrained",
    r"creatures? in the [\w ]+'s (?:destination )?space": "for those in its space",
    r"whose space the \w+ enters": "for those it moves through, unprovoked",
    r"starts its turn (?:in a|within) (\d+)": "as a turn starts within {0} ft",
    r"aura in a (\d+)-foot": "reaches {0} ft, on foes as their turns start",
    r"explodes when it dies": "use it as it dies",
    r"isn't an Undead or elf": "elves and undead need no save",
    r"non-Undead|isn't an Undead\b(?! or)": "undead are spared",
    r"demons succeed": "demons are spared",
    r"(?:breath|carried) in a (\d+)-foot Cone": "{0}-ft cone",
    r"Undead in a (\d+)-foot Emanation": "{0}-ft emanation",
    r"(?:point|boulder at a point) (?:it|the giant) can see within (\d+) feet": "aimed within {0} ft",
    r"while it is underwater|^Bubble Dash|^Mucus Cloud": "only in water",
    # Other damage.
    rf"or {_DICE} \w+ damage if the \w+ moved (\d+)\+": "after a {1}-ft run, damage={0}",
    r"(\w+) or smaller (?:creature )?and the \w+ moved (\d+)\+": "a {1}-ft run knocks {0} or smaller prone",
    rf"before the hit, the target takes an extra {_DICE}": "the run adds {0}",
    r"can make one Bite attack against it": "then a free Bite",
    r"of the type chosen": "its origin sets the type",
    r"underwater doesn't grant": "water is no shield from it",
    r"(\d+) Hit Points or fewer, it dies": "a failure kills at {0} hp or less",
    r"(\d+) Hit Points or fewer, it drops": "a failure fells at {0} hp or less",
    r"(\d+) Hit Points or fewer, it has the Unconscious": "a failure means an hour's sleep at {0} hp or less",
    rf"therwise,? (?:the target )?takes {_DICE} (\w+) damage": "anyone else who fails takes {0} {1}",
    rf"therwise takes .* plus {_DICE} (\w+) damage": "and {0} {1}",
    # What lingers.
    r"^Swallow": "swallowed whole and restrained, out of others' reach",
    r"swallowed.* has the Blinded": "blind in there",
    r"swallows a (\w+) or smaller target": "needs a held target, {0} or smaller",
    r"up to (\w+) creatures swallowed": "room for {0}",
    r"takes (\d+) damage or more on a single turn.*? DC (\d+) Con": (
        "{0} damage from within in a turn forces a DC {1} Con save to keep them down"
    ),
    r"^Engulf": "a failure is engulfed and restrained",
    r"^Smother": "may hold Medium or smaller instead, blind, restrained and choking",
    r"(?:Engulf|Smother).*?\(escape DC (\d+)\)": "escape DC {0}",
    r"^Engulf.* DC (\d+) Strength": "Athletics DC {0} to get out",
    r"^Engulf.*Success: Half damage": "half on a success",
    r"attaches to (?:the target|it)": "it clings on",
    r"(?:attached, the target has|covers the target, which has) the Blinded": "a covered target is blinded",
    r"halves the damage it takes": "it shares harm half and half with its victim",
    r"(?:detach|close|stanch).{0,200}? DC (\d+) \w+ \((\w+)\)": "{1} DC {0} ends it",
    rf"takes {_DICE} (\w+) damage(?: plus {_DICE} (\w+) damage)? at the (?:start|end) of (?:each|its)": (
        "then {all} a round"
    ),
    rf"loses {_DICE} Hit Points at the start": "bleeds {0} a turn for a minute, or until healed",
    rf"frog's next turn, the swallowed target takes {_DICE}": "{0} acid as its next turn ends, and then it lets go",
    r"is suffocating": "cannot breathe",
    r"can't regain Hit Points": "no healing meanwhile",
    rf"Hit Point maximum decreases by {_DICE} every 24": "a curse takes {0} maximum hp a day",
    rf"(?:Long Rest|24 hours).*Hit Point maximum decreases by {_DICE}(?! every)": (
        "each failed daily save takes {0} maximum hp"
    ),
    r"Whenever the Poisoned target.*?DC (\d+)": "that is a Con save at DC {0}",
    r"vampire regains Hit Points": "it heals as much as it drains",
    r"no benefit from finishing (?:a )?(Short or Long|Short|Long)": "cursed, so {0} rests do nothing",
    r"cursed for 1 hour\. Until.*Charmed and Poisoned": "a failure is charmed and poisoned for an hour",
    r"instead becomes a (Were\w+)": "a Humanoid who fails is cursed, and at 0 hp rises as a {0}",
    r"Strength score decreases by (\w+)": "drains {0} Str, and kills at 0",
    r"Speed decreases by (\d+)": "{0} ft slower for a turn",
    r"Speed is halved": "half speed for a turn",
    r"Speed is 0": "cannot move for a turn",
    r"can't take (?:a Bonus Action or )?Reaction": "no reactions",
    r"either an action or a Bonus Action": "action or bonus action, never both",
    r"move or take one action": "a move or an action, and no bonus action",
    r"Disadvantage on the next attack": "their next attack has disadvantage",
    r"Disadvantage on saving throws to maintain": "concentration saves have disadvantage for a turn",
    r"Disadvantage on ability checks and attack": "their checks and attacks have disadvantage meanwhile",
    r"escape this grapple have Disadvantage": "escaping has disadvantage",
    rf"Strength-based D20 Tests and subtracts {_DICE}": (
        "a failure has disadvantage with Str and −{0} damage, until they save"
    ),
    r"pirate has Advantage on the next": "its next attack this turn has advantage",
    r"next attack roll made against the target": "the next attack on the target has advantage",
    r"rolls (\w+) whenever it makes": "−{0} on their checks and attacks for a turn",
    r"−(\d) penalty to AC until": "−{0} AC for a turn",
    r"−(\d) penalty to the AC it offers": "mundane gear corrodes by {0}",
    r"(?:pushed|pushes the target) (?:up to )?(\d+) feet": "pushes {0} ft",
    r"(?:pulls|moves) (?:the target|one creature|each creature).{0,80}?(\d+) feet straight toward": (
        "drags its catch {0} ft"
    ),
    r"(?:toward itself, and the target|Bloodied\. If the target is a Medium or smaller creature, it) has the Prone": (
        "knocks prone"
    ),
    r"starts burning": "sets what can burn burning",
    r"^Sleep Breath.*takes damage": "harm or a friend's action wakes a sleeper",
    r"Failure by (\d) or More.*Unconscious": "failing by {0} also means unconscious, until hurt",
    r"(?:to|reduces the target to) 0 Hit Points.*becomes Stable": (
        "at 0 hp they are stable, poisoned and paralyzed for an hour"
    ),
    r"^(?!.*Stable).*While Poisoned, the target has the Paralyzed": "paralyzed while poisoned",
    r"(?:target dies if it is|dies and turns to dust if) reduced to 0": "0 hp from it is death",
    r"until it takes damage, or until it ends": "harm or losing sight of it ends this",
    r"\(AC (\d+)[;,] HP (\d+)": "the bond has AC {0} and {1} hp",
    r"until the rope is destroyed": "until the rope breaks or lets go",
    r"immune to this [\w ]+'s .*? 24 hours": "whoever saves is safe for a day",
    r"can't teleport": "no teleporting out",
    r"can't cast spells with a Verbal": "no spoken spells",
    r"can't be targeted by the \w+'s Tail": "its Tail cannot hit whoever it holds",
    r"gains 1 Exhaustion level": "a failure gains a level of exhaustion",
    # Movement and defence.
    r"(?:moves?|fly|flies|swims) up to half its": "includes a half move",
    r"(?:moves?|fly|flies|swims) up to its": "includes a full move",
    r"without provoking": "provokes nothing",
    r"toward an enemy": "straight at a foe",
    r"teleports? (?:itself or a willing demon within 10 feet of itself )?up to (\d+) feet": "a {0}-ft teleport",
    r"jumps up to (\d+) feet by spending (\d+)": "a {0}-ft jump for {1} ft of movement",
    r"jump to a space within (\d+)": "a {0}-ft jump",
    r"takes? the ((?:Dash|Disengage|Hide)[\w, ]*?) actions?": "{0}",
    r"^Shadow Stealth": "only out of bright light",
    r"^Riposte": "a miss earns it one Rapier attack",
    r"^Whirlwind of Sand": "blinds those beside where it lands for a turn",
    r"gains a \+(\d) bonus to AC": "+{0} AC for a round to its amulet's wearer beside it",
    rf"reduces the damage it takes from the attack by {_DICE}": (
        "takes {0} off a missile's damage, and at 0 throws it back"
    ),
    rf"gains {_DICE} Temporary": "it or an ally gets {0} temporary hp",
    r"^War Cry": "and advantage on attacks for a round",
    r"AC increases by (\d)": "and +{0} AC for a round",
    r"adds (\d) to the roll": "+{0} to a check or save within 30 ft",
    r"^Rampage": "after it hurts someone at half hp",
    r"^Shape-Shift": "changes form, or changes back",
    r"^Ethereal (?:Jaunt|Stride)": "crosses to or from the Ethereal Plane",
    r"^Split": "when halved in hp, slashed or shocked, Medium or larger with 10 hp: two smaller ones share its hp",
    r"^Redirect Attack": "trades places with an ally beside it, who takes the attack",
    r"^Tree Stride": "steps from one big tree to another within 60 ft",
    r"^Pursuit": "teleports next to someone who has just moved, within 120 ft",
    r"^Vanish": "invisible while it concentrates, until it attacks",
    r"^Swoop": "lets its catch fall",
    r"^Ink Cloud.*?(\d+)-foot Cube": "in water, hides a {0}-ft cube for a minute",
    # One of a kind.
    r"^Mucus Cloud": "a failure is cursed to need water",
    r"^Dominate Mind": "it controls them within 60 ft; they save again when hurt",
    r"^Psychic Drain.*\((\w+)\)": "use Consume Memories, and it heals {0}",
    r"^Darkness Aura": "15 ft of magical dark while it concentrates",
    r"^Create Whirlwind": "a 20-ft whirlwind that it steers restrains and carries whoever fails",
    r"^Shriek": "a minute's alarm, heard at 300 ft, when anything comes within 30",
    r"^Possession": "takes over a Humanoid beside it who fails, until they drop or it leaves",
    r"^Gibbering": "a failure spends the turn at random, on a d8",
    r"^Banish": "gone until its next turn",
    r"^Luring Song": "Humanoids and Giants within 300 ft are drawn to it, incapacitated, and save each turn",
    r"^Ignited Illumination": "lights up or goes dark",
    rf"^Deathly Teleport.*{_DICE} (\w+)": "{0} {1} to all within 10 ft of where it was",
    r"^Nightmare Haunting": "Dream, from the Ethereal Plane; its damage also comes off maximum hp",
    r"^Destroy Metal": "rusts away a foot of unattended metal",
    r"^Reflexive Antennae": "when hit, use Antennae",
    r"^Roar: The sphinx": "use First, Second and Third Roar in turn",
    r"^Heart Sight": "a failure gives away mood and alignment",
    r"^World-Shaking": "within 60 ft concentration ends, and Medium or smaller fall prone",
    r"^Animate Trees": "two trees within 60 ft fight as mindless treants",
    rf"^Consume Life.*{_DICE}": "kills someone at 0 hp beside it who fails, and heals {0}",
    r"^Create Specter": "raises a Specter from a Humanoid dead under a minute",
    r"^Unnerving Gaze": "if they see each other",
    r": on itself|self only": "on itself",
    r"cast twice": "cast twice",
    r"included in AC": "counted in its AC",
    r"cast before combat": "already up",
    r"Beast or Humanoid form only": "as a Beast or Humanoid, with no temporary hp or concentration",
    r"24[- ]hour duration|duration is 24 hours|lasts 24 hours": "lasts a day",
}

_TRAITS = {
    rf"^(?:Fire|Heat) Aura.*?(\d+)-foot.*?{_DICE}": "{1} fire within {0} ft as its turn ends",
    rf"^Barbed Hide.*?{_DICE}": "{0} piercing a turn to anyone in a grapple with it",
    rf"^Corrosive Form.*?hits the \w+ with a melee attack roll takes {_DICE}": "{0} acid to whoever hits it in melee",
    r"^Corrosive Form": "each hit costs a mundane weapon −1",
    r"^Berserk": "while berserk, it attacks whoever is nearest",
    rf"^Fire Form.*?{_DICE}": "{0} fire to those it moves through",
    rf"^Water Susceptibility.*?{_DICE}": "{0} cold for each gallon, or 5 ft of water",
    r"^Transparent.*?DC (\d+)": "Perception DC {0} to see it while still",
    r"^Aberrant Ground.*?(\d+)-foot": "difficult ground for {0} ft around",
    r"^Multiple Heads.*?takes (\d+) damage": "{0} damage in a turn cuts off one; two grow back unless it was burnt",
    r"^Reactive Heads": "an opportunity attack for each head",
    r"^Reactive:": "a reaction on everyone's turn",
    r"^Adhesive.*?DC (\d+)": "as an object, it grapples whatever touches it, escape DC {0} with dis",
    r"^Greater Magic Resistance": "no spell hits it, and it makes every save against magic",
    r"^Reflective Carapace": "Magic Missile and ranged spell attacks fail, and bounce back on a 6 of a d6",
    r"^Loathsome Limbs.*?(\d+)\+ Slashing": "at half hp, {0} slashing in a turn sheds a Troll Limb",
    r"^Running Water.*?(\d+) Acid": "{0} acid for a turn ended in it",
    r"^Sunlight:.*?(\d+) Radiant": "{0} radiant a turn, and dis on attacks and checks",
    r"^Misty Escape": "at 0 hp it flees as mist to its resting place",
    r"^Freeze.*?(\d+) feet": "cold slows it by {0} ft for a turn",
    r"^Draconic Origin": "choose acid, cold, fire, lightning or poison",
    r"^Agile": "leaves reach unprovoked",
    r"^Coven Magic.*?DC (\d+)": "three hags together share more spells, at DC {0}",
}


def _notes(table: dict[str, str], text: str) -> str:
    notes = []
    for pattern, words in table.items():
        if found := re.search(pattern, text):
            given = [each.strip() for each in found.groups() if each]
            dice = (re.sub(r" (?=[+−])|(?<=[+−]) ", "", each).replace("−", "-") for each in given)
            given = [re.sub(r"\([AB]\) |Spellcasting to cast | version", "", each) for each in dice]
            notes.append(words.format(*given, all=" ".join(given)))
    return " ".join("; ".join(dict.fromkeys(notes)).split())


def trait_retold(title: str, text: str) -> str:
    """Nothing for one whose name says enough, or that matters in no fight."""
    return _notes(_TRAITS, f"{title}: {text}")


def retold(title: str, unread: str) -> str:
    return _notes(_RETOLD, f"{title}: {unread}") if unread else ""
