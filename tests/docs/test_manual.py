import re
from pathlib import Path

import pytest

from docs.generate import PAGES
from session_tui.cli.playing import open_table
from session_tui.commands.registry import SECTIONS
from session_tui.rules.load import SHIPPED, load_shipped
from support.game import PARTY

ROOT = Path(__file__).parents[2]
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples(page):
    """A block tagged `session continued` goes on from the one before."""
    scripts = []
    for continued, block in re.findall(r"```session( continued)?\n(.*?)```", page.read_text(encoding="utf-8"), re.S):
        scripts.append(scripts.pop() + block if continued else block)
    return [pytest.param(script, id=f"{page.name}-{number}") for number, script in enumerate(scripts, 1)]


def play(new_game, block):
    """Run an example as the program would, and give its last reply."""
    ruleset = re.match(r"# ruleset: (\S+)", block)
    game = new_game(ruleset=ruleset[1] if ruleset else "worldgate")
    game.close()
    game.table = open_table(game.folder)
    return game.do("\n".join(line for line in block.splitlines() if not line.startswith("#")))


@pytest.mark.parametrize("block", [example for page in MANUAL for example in examples(page)])
def test_example_runs(new_game, tmp_path, monkeypatch, block):
    monkeypatch.chdir(tmp_path)
    assert play(new_game, block)["ok"]


@pytest.mark.parametrize("name", PAGES)
def test_generated_page_is_current(name):
    assert (ROOT / "docs" / name).read_text(encoding="utf-8") == PAGES[name](), "Run make docs"


def anchors(page):
    """As GitHub makes them from headings."""
    prose = re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.S | re.M)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"^#+ (.+)", prose, re.M)}


@pytest.mark.parametrize("page", [*MANUAL, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    places = [(page.parent / (name or page.name), anchor) for name, anchor in links]
    assert [
        (to.name, anchor) for to, anchor in places if not to.exists() or (anchor and anchor not in anchors(to))
    ] == []


STORY = """
npc Goblin x2 +1 hp=9
npc Wolf +2
npc Lurker +1 hidden
keep Goblin1
keep Wolf
effect gob2 shaken
wound Brann light
spell Teth Shield when=hit guard=5
contest Brann resist vs Guard wins=3 title=Drinking
task Sword Brann craft 5
ask Mira perceive 10
as Mira perform earn die=20
pay Brann,Mira +5gp
item Mira Ration, Chain Mail, Shield
item Mira Ring price=3gp
recipe Rope str 10 time=4h
spell Teth Sparks 2d6
task Shield Brann craft 5
"""


def test_the_example_of_every_verb_that_stays_in_the_game_works_at_some_point_of_an_evening(new_game):
    moments = ["", PARTY + STORY, PARTY + STORY + "pause Sword\nremove gob*", PARTY + STORY + "drop Sword"]
    games = [new_game(script) for script in (*moments, PARTY + STORY + "fight Brann,Mira,gob* die=1,20")]
    outside = {"host", "invite", "revoke", "kick", "import", "export"}
    examples = [
        verb.example_in(games[0].table.rules)
        for verbs in SECTIONS.values()
        for verb in verbs
        if verb.example and verb.name not in outside
    ]
    assert [line for line in examples if all(game.connect().preview(line).error for game in games)] == []


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_help_shows_a_rulesets_own_examples_and_they_work(new_game, ruleset):
    examples = dict(load_shipped(ruleset).examples)
    game = new_game(f"{examples.pop('add')}\nadd Brann\nnpc Guard +2 hp=9\nfight", ruleset)
    if "craft" in game.table.rules.skills:
        game.do("set Brann craft=1")
    for name, line in examples.items():
        assert line in game.text(f"help {name}")
        game.do(line)
