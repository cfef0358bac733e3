"""Any command, written as words and parsed, is the same command.

The commands come from each verb's example and from seeded random sessions, in every shipped game.
"""

from contextlib import suppress

import pytest

from session_tui.commands.parser import line_for, parse
from session_tui.commands.registry import VERBS, all_commands
from session_tui.commands.scope import scope_of
from session_tui.errors import Refusal
from session_tui.game.seat import GM
from session_tui.grammar.writing import written
from session_tui.rules.load import SHIPPED
from support.improviser import Improviser

TABLE = """
add Mira level=4 hp=12/20 purse=9gp
add Brann hp=9 purse=9gp
add Teth hp=9
npc Guard +4 hp=9
npc Goblin x2 +1 hp=7 ac=12
npc Lurker +2 hidden
item Mira Ration, Ring
item Teth Wand of Web
effect gob2 shaken
spell Teth Sparks 2d6 fire
pool Teth Charges 3
spell Brann Ward when=hit guard=30
attack Guard Brann +30 die=15
page Mill - A wheel
calendar months=Frost,Thaw year=412
calendar festival Yule
calendar moon Luna 28
task Sword Brann str 10 time=1d successes=3
task Shield Brann str 10 time=1d
task Helm Teth str 10 time=1d
pause Helm
move Teth to "Old Bridge"
recipe Rope str 10 time=4h
contest Mira str vs Guard wins=9 title=Drinking
creature Bogling +2 hp=6
encounter Ambush Bogling x2
ask Mira wis 12
as Mira pay +1gp
"""
MORE_LINES = """
use Odo lay on hands x3 on Mira
level Odo rogue roll str=+2 feats=alert
remove fallen
answer Brann ward
react Brann ward never
scene prepare Cellar
send Mira to Mill
rename page Mill to "The Mill"
remove page Mill
hide page Mill Mira
hp Mira temp=1d4+1
heal Mira 2d4+2
wound Mira light
xp party 1,200 shared
give Mira Brann ring
use Teth Charges x2
price Rope
odds Mira stealth vs Guard +2
odds attack Mira gob1 adv
odds fight Ambush
odds advance 3w
agenda month 1mo
every 10m check party dex 12
item Mira Torch x2 lasts=1h
next
delay
end
weapon Mira
spell Teth
pool Teth
pool Teth Charges +1
plan Mira recipe=Rope x2
set Sword time=2d +1 title=Blade
resume Helm
queue Shield before Sword
recipe
every
advance to 8:30pm
advance to the 3rd of Thaw, 412 at noon
effect Mira cursed until full moon
every 1mo from Thaw 3 note Dues until Yule
calendar festival High Moot after=Thaw every=4,400 except=100 in-week
calendar leap Thaw
calendar moon Red 9.5 full=3 Thaw
calendar event the 3rd Tithe Day secret
calendar drop Yule
import world.json calendar name=Vale
advance next
calendar off
page
page Mill
page Weir Water pours over "old" stones, force=3
draw Mill
undo
redo
retract 7 damage
status
rules prone
rules magic missile
rules Mira Medium
import "the srd" rules preview
spell Teth Fly, Misty Step
cast Teth fireball gob1,gob2 half-cover adv=gob2
cast Teth hex gob1 wis
cast Teth alarm ritual
rules reload house.yaml
exit
host off
answer Mira take10
answer Mira evade +1
spawn Bogling x2 hidden
creature Bogling spell Hex effect 1m -1
rules stealth
check party wis 10 die=brann:9
import "my vault" notes preview
export party "a,b.csv" gm
export notes vault overwrite
paste
forget Bogling
forget bog*
creature Bogling weapon Bite +3 1d6 piercing
encounter Ambush more Bogling
encounter
encounter Den 2 Bogling hidden, Bogling
invite
attack Mira gob1,gob2 +2 damage="1d6 force" force die=3,4
cast Teth Sparks gob*
use Teth wand x1 on gob1
wear Mira Ring, Ration none
use Mira help on Brann
attack Mira gob1 shove
item Mira +1 longsword x2, Dagger +2
cast Teth Sparks gob1,@old
attack gob* Mira,Brann
move Mira before Brann
move Mira to old
move Mira to "Old"
move Teth to none
zone old none
zone old half-cover magic
remove zone old
effect Mira,Brann burning (1d4)r damage=1d6 fire save=dex dc=12 by=Teth concentration secret
item Mira 2 torches, "Cloak of 3 eyes" +1 on=stealth,ac price=1,500gp notes="worn, and wet"
""".strip().splitlines()


def faults(game, seat, line, seen):
    scope = scope_of(game.table, seat)
    try:
        command = parse(line, scope)
    except Refusal:
        return
    seen.add(type(command))
    for words in (line_for(command, scope), written(command, scope, by_id=True, careful=True)):
        again = None
        with suppress(Refusal):
            again = parse(words, scope)
        if again != command:
            yield f"{line}  is written as  {words}"


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_the_commands_of_a_random_session(new_game, ruleset):
    game = new_game("add Ada level=3 hp=10\nadd Björn level=3 hp=10\nnpc Goblin x2 +1 hp=7 ac=12", ruleset)
    improviser, found, seen = Improviser(game, 7), [], set()
    for _ in range(400):
        line = improviser.line()
        found += faults(game, GM, line, seen)
        if line.startswith("as ") and (acting := parse(line, scope_of(game.table, GM))):
            found += faults(game, acting.seat, acting.line, seen)
        game.send(line)
    assert not found, "\n".join(found)
    assert len(seen) > 40


def test_every_kind_of_command(new_game):
    found, seen = [], set()
    for game in (new_game(TABLE, "5e"), new_game(f"{TABLE.replace(' fire', '')}\nattack gob1 Mira ask", "worldgate")):
        game.send("add Odo class=paladin")
        for line in (*filter(None, (verb.example_in(game.table.rules) for verb in VERBS.values())), *MORE_LINES):
            found += faults(game, GM, line, seen)
    assert not found, "\n".join(found)
    assert not ", ".join(command.__name__ for command in all_commands() if command not in seen)
