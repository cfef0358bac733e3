"""A user's own keys, and the ids that were released."""

import json
import re
from itertools import islice
from pathlib import Path

import pytest
from session_tui.screens import settings
from session_tui.screens.app import LocalApp
from session_tui.screens.keyboard.bindable import BINDABLE
from session_tui.screens.keyboard.keymap import names_for
from session_tui.screens.keyboard.keys import KEYS, RESERVED, START_KEYS
from sitting import as_gm, sitting
from textual.theme import BUILTIN_THEMES

ROOT = Path(__file__).parents[2]
LINES = Path(__file__).with_name("released_keys.txt").read_text(encoding="utf-8").splitlines()[1:]
RELEASED = {key_id: " ".join(strokes) for key_id, _, *strokes in map(str.split, LINES)}
BUSY = """
hp Bandit1 -1
npc Rat +1 hp=1
down Rat
effect Mira shaken
task Dig Mira str 10 time=9d
task Fence Mira str 10 time=9d
as Mira task Bow Mira str 10 time=9d
every 1d pay Mira -1cp
item Mira Rope x2 price=1sp
keep Rat
encounter Pack Rat x2
page Names See [[The Ferry]].
note @Names - Ash
delay
"""


def keep(home, keys):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(json.dumps({"keys": keys}))


def test_all_the_released_keys_are_a_sound_keymap(home):
    keep(home, RELEASED)
    loaded = settings.load(home / "settings.json", BUILTIN_THEMES)
    assert len(RELEASED) > 140
    assert (loaded.problems, loaded.keys) == ([], RELEASED)


def names_on_screen(screen):
    tree = screen.tab.tree_list
    folds = [row for row in tree.walk() if row.children]
    rows = [
        *islice(tree.walk(everything=True), 150),
        *(row for fold in folds for row in islice(tree.walk(True, fold), 40)),
    ]
    entries = [entry for row in rows for entry in screen.tab.entries_for([row])]
    return {entry.name for entry in (*entries, *screen.own_keys.rowless_entries())}


async def test_every_released_id_stands_for_something_that_can_be_done(demo):
    reached = set()
    async with as_gm(demo) as gm:
        for script in (BUSY, "end\nscene Mill\ntask Well Mira str 10 time=9d\ntask Wall Mira str 10 time=9d"):
            demo.do(script)
            for tab in "12345":
                await gm.press(tab)
                reached |= names_on_screen(gm.table)
        await gm.press(":page Names", "<enter>", "<escape>", "<enter>")
        reached |= {*gm.table.own_keys.by_id, *(entry.name for entry in gm.table.tab.entries())}
    ids = RELEASED.keys() - {key.id for key in START_KEYS}
    assert not " ".join(sorted(each for each in ids if reached.isdisjoint(names_for(each))))


def test_every_entry_can_be_given_a_key():
    places = "|".join({key_id.partition(".")[0] for key_id in BINDABLE})
    folders = (ROOT / "screens", ROOT / "session_tui" / "commands" / "offers")
    sources = "".join(path.read_text(encoding="utf-8") for folder in folders for path in folder.rglob("*.py"))
    named = set(re.findall(rf'"((?:{places})\.(?!for_)[a-z_0-9]+)"', sources)) - {"table.tab"}
    assert sorted(named - {*BINDABLE, *(key.id for key in KEYS)}) == []


async def test_the_released_keys_work_as_a_keymap_and_win_over_new_defaults(demo, home):
    keep(home, RELEASED)
    async with as_gm(demo) as gm:
        await gm.press("y")  # It is yes by default.
        assert demo.status()["fight"]["turn"] == "Teth"
        await gm.press("/mira", "<enter>", "g", "/teth", "<enter>", "D")
        assert demo.status()["fight"]["turn"] == "Mira"
        assert [name for name, who in demo.status()["characters"].items() if who["down"]] == ["Teth"]
        await gm.press("3", "<down>", "p")
        assert "paused" in {task["status"] for task in demo.status()["tasks"].values()}
        await gm.press("<tab>")
        assert "[4 Contests]" in gm.rows[0]
        await gm.press("8")
        assert "[5 Library]" in gm.rows[0]


async def test_a_stroke_keeps_its_usual_meaning_where_ones_own_does_not_apply(demo, home):
    keep(home, {"tasks.pause": "c"})
    async with as_gm(demo) as gm:
        await gm.press("3", "<down>", "<enter>")
        assert re.search("Pause +c │", gm.text)
        await gm.press("<escape>", "c")
        assert "paused" in {task["status"] for task in demo.status()["tasks"].values()}
        await gm.press("1", "<enter>")
        assert re.search("Roll a check.* c │", gm.text)


async def test_any_character_can_be_a_key_two_can_swap_and_one_can_have_none(demo, home):
    keep(home, {"table.next": ", é", "table.undo": "U", "table.redo": "u", "character.check": "", "act.half": "."})
    async with as_gm(demo) as gm:
        await gm.press(",éUUu.c")
        assert demo.status()["fight"]["turn"] == "Teth"
        assert next(demo.table.campaign.newest_first()).command == "act half"
        assert "c is no key" in gm.text
        assert ", next" in gm.rows[-1]


async def test_the_list_of_campaigns_takes_a_keymap_too(home):
    keep(home, {"start.demo": "d"})
    async with sitting(LocalApp(None)) as gm:
        await gm.press("d")
        assert "Which demo?" in gm.text


@pytest.mark.parametrize("keys", [KEYS, START_KEYS])
def test_a_stroke_has_one_meaning(keys):
    strokes = [stroke for key in keys for stroke in key.default.split()]
    assert len({*strokes, *RESERVED}) == len(strokes) + len(RESERVED)
