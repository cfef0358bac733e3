"""Random tables as people write them, and those that cannot be read."""

import pytest

from session_tui.commands.world import Manuscript

PETS = "| dice: 1d1 | Small | Says |\n|-|-|-|\n| 1 | mouse | eek |\n^small\n\n- moose\n\n^big\n\nProse. ^prose"
LIST = "- a decoy\n- another\n\n"


def grid(header, *rows):
    return "\n".join([f"| {header} |", "|-" * (header.count(" | ") + 1) + "|", *(f"| {row} |" for row in rows)])


@pytest.fixture
def road(game):
    def write(text):
        for title, each in {"Pets": PETS, "Annals": "Of old.\n\n- 1492: founded\n- 1500: burnt", "Road": text}.items():
            assert game.send(f"rewrite {title}", manuscript=Manuscript(each))["ok"]
        return game

    return write


@pytest.mark.parametrize(
    ("text", "dice", "result"),
    [
        ("1. alder\n2. birch\n3-4. cedar\n5. damson\n6. elder", "4", "cedar"),
        ("1. alder\n2. birch\n3-4. cedar\n5. damson\n6. elder", "6", "elder"),
        (LIST + "Trees:\n\n1–3) alder\n4–6) birch", "4", "birch"),
        ("- **1-3:** alder\n- **4-6:** birch", "5", "birch"),
        ("- 1-3 alder\n- 4-6 birch", "3", "alder"),
        ("1-3 alder\n4 birch", "4", "birch"),
        (grid("**d6** - Strange trees | x", "1-3 | alder", "4-6 | birch"), "4", "birch"),
        (grid("Roll (d6 + 3) | x", "4-6 | alder", "7-9 | birch"), "4", "birch"),
        ("d4\tTree\n1\talder\n2-4\tbirch", "3", "birch"),
        ("Roll 2d2:\n2. alder\n3. birch\n4. cedar", "1,2", "birch"),
        ("1. alder\n1. birch\n1. cedar", "3", "cedar"),
        ("- 2 wolves\n- 3 bears", "2", "3 bears"),
        ("- 1-3 wolves\n- 2-4 bears", "2", "2-4 bears"),
        ("> [!note]\n> 1-5. alder\n> 6. birch", "6", "birch"),
        (LIST + grid("Roll | x", "10 or lower | short", "11-19 | fair", "20+ | long"), "3", "short"),
        ("Roll 2d6.\n\n" + grid("Roll | x", "6- | miss", "7–9 | mixed", "10 and up | hit"), "6,5", "hit"),
        (grid("d4-2 | x", "−1 | sour", "0 | flat", "+1 to +2 | mild"), "1", "sour"),
        (grid("d6-4 | x", "-3--2 | sour", "-1-2 | flat"), "2", "sour"),
        (grid("**1D6** | x", "**1-6** | 2D4 rats in room D4"), "1,2,3", "5 rats in room D4"),
        (grid("dice:1d10000 | x", "1-1660 | low", "1661-10000 | high"), "17,60", "low"),
        (grid("d66 | x", "11-36 | low", "41-66 | high"), "4,1", "high"),
        (grid("d4 | x | d4 | x", "1 | a | 3 | c", "2 | b | 4 | d"), "3", "c"),
        (grid("Tree | d4", "alder | 1-3", "birch | 4"), "4", "birch"),
        (grid("d4 | 1-2 | 3-4", "Tree | alder | birch"), "3", "birch"),
        (grid("d2 Trees", "alder", "birch"), "2", "birch"),
        (grid("Wurf | x", "1-5 | Erle", "6 | Birke"), "5", "Erle"),
        ("- 1d4 × 2,500 gp", "3", "7500 gp"),
        ("- `dice: 1d4+1|nodice` rats ^rats", "3", "4 rats"),
        ("- [[Pets#^big]], [it](Pets.md#^big), [[Pets#^prose]], [[Annals]]", "", "moose, moose, Pets, Annals"),
        ("- `dice: [[Pets^small]]|Says` `dice: 2[[Pets^big]]` `dice: [](Pets.md#^big)`", "1", "eek moose, moose moose"),
        ("- [[#^mine]]\n\nText\n\n- inner\n^mine", "", "inner"),
    ],
)
def test_a_table_gives_the_row_that_its_writer_meant(road, text, dice, result):
    assert road(text).do(f"draw Road die={dice}" if dice else "draw Road")["text"][0] == f"Road: {result}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LIST + grid("d6 | x", "1-3 | a", "four | b", "5-6 | c"), "“four”"),
        (LIST + grid("Roll | x", "6- | a", "7-9 | b", "10+ | c"), "which dice"),
        (LIST + grid("dice: luck | x", "1 | a"), "“dice: luck”"),
        (LIST + grid("d6 | x", "a | b"), "no numbers"),
        (LIST + grid("d2 | x | d4 | y", "1-2 | a | 1-4 | b"), "several columns"),
        (LIST + "| d6 | x |\n| 1-6 | a |", "under the header"),
        (LIST + "<table><tr><td>d6</td></tr></table>", "HTML"),
        ("2. a\n3. b\n4. c\n5. d", "which dice"),
        (grid("d2 | x", "1-2 | a", "1-2 | b"), "2 rows for"),
        ("- [[Pets#^gone]]", "no block"),
        ("- `dice: [[Pets^prose]]`", "no table"),
        ("- `dice: [[Nowhere^a]]`", "no such page"),
        ("- `dice: #tag`", "neither dice nor a link"),
        *(
            (grid(f"{roll} | x", "1-10 | low", "11+ | high"), f"“{roll}” has words where numbers are needed")
            for roll in ("d20 + level", "1d20+CHA", "d20 plus rank", "d20 - Wis mod", "Level + d20", "d20 (advantage)")
        ),
        ("Roll d20 + party level:\n\n1-10. low\n11-30. high", "“d20 + party level” has words"),
    ],
)
def test_a_table_that_cannot_be_read_is_refused_and_nothing_else_is_rolled(road, text, cause):
    assert cause in road(text).refusal("draw Road")


@pytest.mark.parametrize("place", ["#Night", "#^dark", "^dark"])
def test_a_heading_or_a_block_picks_one_table(road, place):
    game = road(
        "- day\n\n```\n# Night\n- code\n```\n\nNight\n=====\n- owls\n^dark\n\n# Dawn\n\n" + grid("d2 | x", "1-2 | a")
    )
    assert game.do(f"draw Road{place}")["text"][0] == "Road: owls"
