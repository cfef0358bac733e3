"""Verbs for who is in the game."""

from collections.abc import Sequence
from itertools import takewhile

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import take_copies
from session_tui.commands.parsing.own_words import read_name, take_new_name
from session_tui.commands.parsing.words import Word
from session_tui.commands.verb import verb
from session_tui.commands.verbs.characters.field_words import read_bonus_and_fields, read_fields
from session_tui.commands.verbs.characters.sheets import filled_in, is_spelt_out
from session_tui.commands.verbs.story import handouts, pages
from session_tui.commands.verbs.story.page_words import read_scene
from session_tui.errors import Refusal
from session_tui.game.characters import fields, roster
from session_tui.game.characters.model import Character
from session_tui.game.characters.sheet import is_dead
from session_tui.game.deeds.model import Deed, Fact, actor
from session_tui.structs import replace
from session_tui.text import listed

_KINDS = ("npc", "hidden")


def _take_name(call: Call) -> str:
    word = call.words.take("a name")
    if word.key:
        raise Refusal("Give the name first, then the fields.")
    if word.keyword.isdecimal() and (call.words.peek() or word).raw.isalpha():
        raise Refusal(f"Give the name first, and then the number of copies, as in npc Goblin x{word.text}.")
    more = list(takewhile(_goes_on_a_name, call.words)) if word.keyword and word.raw[0].isupper() else []
    if race := next((each for each in more if each.spells(call.rules.races)), None):
        raise Refusal(
            f"For a race, write race={race.keyword}. If it is part of the name, put the whole name in quotes."
        )
    return read_name(call, [word, *call.words.split_off(more)], keywords=_KINDS)


def _goes_on_a_name(word: Word) -> bool:
    """As Rusk does in Captain Rusk. A small letter may be a slip for a keyword, and so may a word that is near one."""
    return word.raw.isalpha() and word.raw.istitle() and not names.nearest(word.raw, (*_KINDS, "secret", "force"))


def _show_fields(call: Call, blank: Character, sheets: Sequence[Character]) -> None:
    """Tell the GM how the line was read. Copies differ only in what they rolled."""
    unfilled, written = fields.fields_of(call.rules, blank), [fields.fields_of(call.rules, each) for each in sheets]
    told: dict[str, Fact] = {}
    for key in (key for key, text in written[0].items() if text != unfilled.get(key)):
        values = [each[key] for each in written]
        told[key] = values[0] if len(set(values)) == 1 else tuple(values)
    if told:
        call.tx.record(Deed("filled-in", facts=told))


@verb("add NAME [npc] [in=SCENE] [FIELD=VALUE...]", "add Mira level=4 hp=20", first="new name")
def add(call: Call) -> None:
    """Add a player character, or an NPC with a full sheet.

    Fields are level, race, the abilities, SKILL=ranks (SKILL/SPECIALITY=ranks where each has its own), the ruleset's
    tiers such as expert=A,B, picks=, gear=SKILL, armor, hp (12, 9/12 or dice), ac, attack, initiative, purse and notes.
    """
    name = _take_name(call)
    hidden = bool(call.words.flag("hidden"))
    scene = read_scene(call)
    npc = bool(call.words.flag("npc")) or hidden or scene is not None
    blank = Character(id="", name=name, npc=npc, hidden=hidden)
    sheet = filled_in(call, blank, read_fields(call))
    roster.add(call.tx, sheet, scene)
    _show_fields(call, blank, [sheet])


@verb("npc NAME [xN] [+M] [FIELD=VALUE...] [hidden] [in=SCENE]", "npc Goblin x3 +1 hp=7", first="new name")
def npc(call: Call) -> None:
    """Improvise NPCs from a name and a number.

    +M is the total for every roll, initiative too, and SKILL=N is that skill's total. They count as trained, and join a
    fight that is under way. A hidden copy has a stand-in number, such as ?2, until it is revealed.
    """
    name, copies = _take_name(call), take_copies(call) or 1
    sheet = Character(id="", name=name, npc=True, improvised=True, hidden=bool(call.words.flag("hidden")))
    scene, given = read_scene(call), read_bonus_and_fields(call)
    sheets = [filled_in(call, sheet, given) for _ in range(copies)]
    roster.add_copies(call.tx, sheets, scene)
    _show_fields(call, sheet, sheets)


@verb("rename WHO|page TITLE NAME", 'rename Goblin1 "Old Snag"', first="character")
def rename(call: Call) -> None:
    """Give a character or a page another name. Links to it still work."""
    if pages.is_about_a_page(call):
        pages.rename_page(call)
        return
    who = call.take_character()
    roster.rename(call.tx, who.id, read_name(call, take_new_name(call, "name"), keywords=_KINDS))


@verb("remove WHO|fallen|page TITLE", "remove gob*", aliases=("delete",), first="character")
def remove(call: Call) -> None:
    """Take characters out of the campaign, and drop their tasks. fallen is the NPCs here who are down or dead."""
    if pages.is_about_a_page(call):
        pages.remove_page(call)
    elif [word.keyword for word in call.words] == ["dead"] and not call.is_someone(call.words.peek()):
        raise Refusal("To remove the NPCs here who are down or dead, type remove fallen.")
    elif not roster.named(call.known, "fallen") and call.words.skip("fallen"):
        here = (who for who in call.known.characters.values() if who.npc and not who.off_stage)
        if not (fallen := [who.id for who in here if who.down or is_dead(call.rules, who)]):
            raise Refusal("No NPC here has fallen.")
        roster.remove(call.tx, fallen)
    else:
        roster.remove(call.tx, call.take_characters())


def _set_benched(call: Call, people: Sequence[str], benched: bool) -> None:
    for who in people:
        character = call.tx.update(replace(call.tx.character(who), benched=benched))
        call.tx.record(Deed("benched" if benched else "unbenched", actor(character)))


@verb("bench WHO", "bench Teth", first="character")
def bench(call: Call) -> None:
    """Leave characters out of party and of fights."""
    people = call.take_characters()
    _set_benched(call, people, True)
    roster.withdraw_from_fight(call.tx, people)


@verb("unbench WHO", "unbench Teth", first="character")
def unbench(call: Call) -> None:
    """Bring benched characters back."""
    benched = [who.id for who in call.known.characters.values() if who.benched]
    word = call.words.take("a character", (call.tx.character(who).name for who in benched))
    if not (people := [who for who in call.characters(word, with_benched=True) if who in benched]):
        call.show(f"“{word.text}” names nobody who is benched.")
        return
    _set_benched(call, people, False)
    if call.known.turn:
        call.tx.warn(f"To enter the fight, {listed(call.tx.character(who).name for who in people)} must join.")


@verb("hide WHO|page TITLE [WHO]", "hide Lurker", first="character")
def hide(call: Call) -> None:
    """Keep NPCs, and all that they do, from the players. Or take back a page that they were shown."""
    if pages.is_about_a_page(call):
        handouts.hide_page(call)
        return
    for who in call.take_characters("an NPC"):
        roster.hide(call.tx, who)


@verb("reveal WHO", "reveal Lurker", first="character")
def reveal(call: Call) -> None:
    """Let the players see hidden NPCs. One who is off stage comes into this scene."""
    hidden = [(who.name, who.id) for who in call.known.characters.values() if who.unseen]
    word = call.words.take("a hidden NPC", (name for name, _ in hidden))
    if is_spelt_out(call, word):  # Then only a hidden namesake can be meant instead.
        hidden = [each for each in hidden if names.split_number(each[0])[0] == names.split_number(word.text)[0]]
    here = [(name, key) for name, key in hidden if not call.known.characters[key].off_stage]
    only = names.matches(word.text, here) or names.matches(word.text, hidden)
    people = list(only) if len(only) == 1 else call.characters(word)
    kinds = [call.tx.character(who).copy_of for who in people]
    for who in [who for who in people if call.tx.character(who).unseen] or people:
        roster.reveal(call.tx, who, with_namesakes=kinds.count(call.tx.character(who).copy_of) > 1)
