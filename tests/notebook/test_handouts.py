"""What players learn of the notebook: only what they are shown, and of that nothing that is marked as the GM's."""

import random
import re

import msgspec
import pytest

from session_tui import lobby
from session_tui.commands.world import Manuscript
from session_tui.game.notebook.markup import MAX_PAGE
from session_tui.game.notebook.sifting import sift
from session_tui.game.seat import GM
from support.game import Game

WAYS_TO_HIDE = [
    "---\nvillain: SECRET\n---\nOpen",
    "\n---\nvillain: SECRET\n\nx: 1\n...\nOpen",
    "Open\n---\nvillain: SECRET\n---",
    "Open %%SECRET%% text",
    "Open\n%%\nSECRET\n\nSECRET\n%%",
    "Open %%SECRET\n\nSECRET",
    "Open `%%` and %%SECRET%%",
    "Open\n```\n%%\n```\n%%SECRET%%",
    "Open \\%% and %%SECRET%%",
    "Open\n\n> [!secret] SECRET\n> SECRET\n>\n> SECRET\nSECRET",
    "Open\n\n> > [!SECRET]- SECRET\n> > SECRET",
    "- Open\n  > [!gm|wide] SECRET",
    "Open > [!secret] SECRET",
    "---\xa0\na: SECRET\n---\nOpen\n\n>\xa0[!\xa0secret]\xa0SECRET",
    "Open\n\n> [!secret] %% SECRET\n\nSECRET %%",
    "Open %%\n> [!secret] %% SECRET\n> SECRET",
    "Open\n\n> [!secret] <!-- SECRET\n\nSECRET -->",
    "Open <!-- SECRET --> <span title='SECRET'>",
    "Open ![[SECRET]] ![[SECRET.png|200]] ![SECRET](SECRET.png)",
    "Open [[SECRET|the stranger]] [[SECRET/Door#SECRET]] [[SECRET\\|them]]",
    'Open [them](SECRET.md "SECRET")\n\n[them]: SECRET.md\n[^1]: SECRET',
    "Open\n```statblock\nname: SECRET\n\nhp: SECRET\n```",
]


def for_players(text):
    return sift(text).text


@pytest.mark.parametrize("text", WAYS_TO_HIDE)
def test_each_way_to_hide_text_hides_it(game, text):
    assert game.table.send(GM, 'rewrite "Mill"', Manuscript(text)).ok
    read = game.do("show Mill\nas Mira page Mill")["page"]["text"]
    assert "Open" in read
    assert "SECRET" not in read


def test_the_rest_is_read_without_gaps(game):
    text = "A %%x%% b [[Mill#Cellar]] [[Far|c]]\n\n%%y%%\n\n> [!note] d\n\n---\n\n```\ne\n```"
    expected = "A b [[Mill]] c\n\n> [!note] d\n\n---\n\n```\ne\n```"
    assert game.table.send(GM, 'rewrite "Town"', Manuscript(text)).ok
    assert game.do("page Mill A wheel\nshow Mill\nshow Town\nas Mira page Town")["page"]["text"] == expected


@pytest.mark.parametrize(
    "piece", ["[[", "%%", "`", "> ", "<!--", "[!secret]", "```x\n", "[a](", "<a ", " ", "---\na:\n", "a (gm)\n"]
)
def test_no_page_takes_long_to_read(piece, capped):
    assert len(for_players("x\n" + piece * (MAX_PAGE // len(piece)))) <= MAX_PAGE + 2


def test_a_line_added_to_a_handout_stays_the_gms_and_a_handout_can_be_taken_back(game):
    game.do("rewrite Letter Dear Mira\nshow Letter\nnote @Letter It is forged\nhide page Letter Brann")
    assert game.do("as Mira page letter")["page"]["text"] == "Dear Mira"
    assert "forged" in game.text("page letter")
    game.refusal("as Brann page letter")


PUBLIC = [
    "add Mira hp=20",
    "add Brann hp=20",
    "npc Goblin x2 +1 hp=5",
    'page "The Ford" Shallow water by [[The Mill]] and [[Crypt|old stones]].',
    'show "The Ford"',
    'scene "The Ford"',
    "npc Goblin +1 hp=5",
    "as Mira note @Crypt What is it",
    "fight party,gob* die=9,8,7",
    "hp Mira -7",
    "pay Mira +47sp",
    "retract 7 damage",
    "end",
    'npc Goblin x2 +1 in="The Mill"',
    'show "The Mill" Mira',
    'scene "The Mill"',
    "session Second",
    "npc Goblin +1",
    'hide page "The Ford"',
]
ASKED = [
    "page",
    "page crypt",
    "page the",
    "page mill",
    "page Alias1",
    "page Plot1",
    "page Goblin",
    "recap",
    "recap full",
]
ASKED += ["recap session=1", "status", "log", *(f"find {word}" for word in ("the", "1", "2", "plot", "goblin", "idol"))]
BEGUN = [
    "page ",
    "page P",
    "note @",
    "note @Pl x",
    "note @Plot2 x",
    "rewrite ",
    "page Plot1 mine",
    "page Plot1 - mine",
    "sheet ",
]


def keep_a_secret(game, chance):
    n, pick = chance.randint(1, 9), chance.choice
    hidden = re.sub(
        "(?<!!)SECRET",
        f"idol{n}",
        pick(WAYS_TO_HIDE[3:6] + WAYS_TO_HIDE[9:11]).removeprefix("Open").removesuffix(" text"),
    )
    text = f"---\naliases: [Alias{n}]\n---\nA wheel near [[The Ford]]. ![[Plot{n}]]%%[[Crypt]]%%{hidden}"
    assert game.table.send(GM, 'rewrite "The Mill"', Manuscript(text)).ok
    if "The Ford" in game.connect("Mira").notebook().titles():
        game.do(f'rewrite "The Ford" Shallow water by [[The Mill]] and [[Crypt|old stones]]. An idol {n} lies there.')
    lines = [
        f'rewrite "Plot{n}" The idol is in [[The Mill]], by [[The Ford]]',
        f'rewrite "Crypt" Vault {n}',
        f'note @"The Mill" idol {n}' if "The Mill" in game.connect("Mira").notebook().titles() else "note idol",
        f'npc Goblin x{n} +{n} in="Cave{n}"',
        f'npc Villain{n} +{n} in="Crypt"',
        f'page "Letter{n}" For Brann, of [[The Mill]]\nshow Letter{n} Brann',
        f'as Brann note @"The Mill" idol {n}',
        f"remind {n}y Doom",
        f'rewrite "Omens" - idol {n}\ndraw Omens',
    ]
    for line in "\n".join(chance.sample(lines, chance.randint(0, 3))).splitlines():
        game.send(line)


def all_that_mira_gets(folder, seed):
    game, chance, seen, stirred = Game(lobby.create(str(folder / "Table"))), random.Random(seed), [], []
    game.table._face = lambda sides: 1
    game.do("\n".join(PUBLIC[:2]))
    mira = game.connect("Mira")
    mira.listen(lambda _, lines: stirred.append(lines))
    mira.watch_pages(lambda: stirred.append("pages"))
    for line in PUBLIC[2:]:
        stirred.clear()
        keep_a_secret(game, chance)
        assert stirred == [], "Her screen stirred for a secret"
        game.do(line)
        reader = mira.notebook()
        seen += [line, list(stirred), mira.view(), [game.send(asked, mira.seat) for asked in ASKED]]
        seen += [(mira.preview(begun), mira.complete(begun)) for begun in BEGUN]
        seen += [(page, reader.rendered(page.text)) for page in map(reader.page, reader.titles())]
    gms = game.text("find idol")
    game.close()
    ids = {}
    text = msgspec.json.format(msgspec.json.encode(seen)).decode()
    return re.sub("[0-9a-f]{12}", lambda found: ids.setdefault(found[0], f"id{len(ids)}"), text).splitlines(), gms


@pytest.mark.parametrize("seed", range(2))
def test_games_that_differ_only_in_the_notebooks_secrets_look_the_same(tmp_path, seed):
    (one, gms_one), (other, gms_other) = (all_that_mira_gets(tmp_path / str(n), 2 * seed + n) for n in (0, 1))
    assert one == other
    assert gms_one != gms_other
    assert any("A wheel near" in line for line in one)


def test_treasure_tagged_lines_and_the_gms_sections_are_left_out():
    text = "A mill. **Treasure:** 47 sp\n\nHobb #secret/traitor\n\n## GM notes\nidol\n### More\ncellar\n## Roof\nThatch"
    assert for_players(text) == "A mill.\n\n## Roof\nThatch"


@pytest.mark.parametrize(
    "label",
    [
        "Secret:",
        "secret:",
        "**Secrets:**",
        "_Secret:_",
        "__Treasure:__",
        "GM note:",
        "DM's notes:",
        "gm:",
        "For the GM:",
    ],
)
@pytest.mark.parametrize("gap", [" ", "\n"])
def test_what_follows_a_label_for_the_gm_is_left_out(label, gap):
    assert for_players(f"A mill.{gap}{label} the idol") == "A mill."


@pytest.mark.parametrize(
    "label", ["**Secrets:**", "Treasure:\n", "_GM notes_: ", "GM:\nhag\n**Loot:**\n", "## _Secrets_", "## __Treasure__"]
)
def test_a_label_that_ends_its_line_keeps_the_list_below_it(label):
    text = f"A mill.\n\n{label}\n- the idol\n- the key\n\n## Roof\nThatch"
    assert for_players(text) == "A mill.\n\n## Roof\nThatch"


def test_a_secret_in_the_midst_of_a_sentence_is_no_label():
    assert "I love you" in for_players("I have a secret: I love you")


@pytest.mark.parametrize("heading", ["##\xa0GM notes", "## Game\xa0Master"])
def test_a_heading_with_a_no_break_space_keeps_its_section_for_the_gm(heading):
    assert for_players(f"A mill.\n\n{heading}\nidol") == "A mill."


def test_a_line_jotted_before_a_page_is_shown_stays_the_gms(new_game):
    game = new_game("add Mira\npage Ferry A flat boat.\nnote @Ferry Hobb lied\nshow Ferry")
    assert ("lied" in game.text("page Ferry"), "lied" in game.text("as Mira page Ferry")) == (True, False)


@pytest.mark.parametrize(
    "secret",
    [
        "Secrets\n-------\nidol\n\n### Deeper\nidol",
        "## 3. Treasure\nidol",
        "##**Secrets**\nidol",
        "## 🔒 Secrets\nidol",
        "## Notes (GM only)\nidol",
        "**Secrets**\n\n- idol\n- idol",
        "> [!warning] GM only\n> idol",
        "| Who | Secret |\n|---|---|\n| Hobb | idol |",
        "<details><summary>Secret</summary>\n\nidol\n</details>",
        "Secret: he lies\n  - idol",
        "> GM: he lies\n> idol",
        "Secret: he lies and\nhides the idol",
    ],
)
def test_the_usual_ways_to_mark_a_secret_all_keep_it(secret):
    read = for_players(f"A mill.\n\n{secret}\n\n## Roof\nThatch")
    assert read.replace(">\n\n", "") == "A mill.\n\n## Roof\nThatch"
