"""A page's Markdown as lines."""

import random

import pytest
from session_tui.screens.drawing.lines import width_of
from session_tui.screens.drawing.markdown import markdown_lines
from session_tui.screens.library.reader import beginning

from session_tui.views.reflow import with_meant_breaks


def drawn(text, width=40):
    return markdown_lines(with_meant_breaks(text), width, lambda address: address.upper if "page:" in address else None)


def rows(text, width=40):
    return ["".join(span.text for span in line).rstrip() for line in drawn(text, width)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## Mill\nOld.\n\n### Loft\nDusty.", ["Mill", "────", "Old.", "", "Loft", "Dusty."]),
        ("- a\n  - b\n- c\n\n9. d\n10. e", ["• a", "  • b", "• c", "", "9. d", "10. e"]),
        ("- " + "word " * 9, ["• word word word word word word word", "  word word"]),
        ("> a\n>\n> > b", ["│ a", "│", "│ │ b"]),
        ("```\na  *b*\n\n\tc\n```", ["  a  *b*", "", "      c"]),
        ("d6|Who\n-|-\n1-3|A<br>B\n4|", ["d6   Who", "───  ───", "1-3  A", "     B", "4"]),
        ("a|b|c|d|e\n-|-|-|-|-\n" + "12345678|" * 5, [f"{name}  12345678" for name in "abcde"]),
        ("[@click=app.quit]x[/] <b>y</b> ![map](a.png)", ["[@click=app.quit]x[/] <b>y</b> (picture:", "map)"]),
        ("x" * 50, ["x" * 40, "x" * 10]),
    ],
)
def test_each_kind_of_block_has_its_shape(text, expected):
    assert rows(text) == expected


def test_emphasis_and_links_survive_wrapping_and_only_pages_can_be_followed():
    lines = drawn("**Go *now*** to [the far old ford](page:Ford), not [out](https://example.invalid)", 20)
    spans = [span for line in lines for span in line]
    assert ("now", "bold italic") in [span[:2] for span in spans]
    assert [(span.text, span.click()) for span in spans if span.click] == [
        ("the far", "PAGE:FORD"),
        ("old ford", "PAGE:FORD"),
    ]


WRAPPED = """The mill stands where the river bends, and its wheel has
not turned since the flood. Nobody goes there after dark.
Owls do."""


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (WRAPPED, 1),
        ("> " + WRAPPED.replace("\n", "\n> "), 1),
        (WRAPPED + "\nSmell: damp flour", 2),
        ("Roses are red\nand so is the wine", 2),
        ("The first rumour is that the miller drowned last spring.\nThe second is that he did not.", 2),
    ],
)
def test_lines_that_an_editor_wrapped_run_on_and_the_others_stay_apart(text, count):
    assert len(rows(text, 200)) == count


def test_any_text_fits_its_width_and_has_nothing_for_a_terminal_to_act_on():
    chance = random.Random(1)
    pieces = [
        "\n",
        "\n\n",
        "# ",
        "- ",
        "1. ",
        "> ",
        "|",
        "a|b\n-|-\n",
        "```",
        "**",
        "*",
        "`",
        "[a](page:b)",
        " ",
        "語語",
    ]
    pieces += ["word ", "x" * 30, "&#27;[2J", "\x1b[2J", "&Tab;", "&NewLine;", "&#x202e;", "\t", "<br>", "---", "~~"]
    for _ in range(300):
        lines = drawn("".join(chance.choices(pieces, k=25)), 50)
        assert all(width_of(line) <= 50 and all(span.text.isprintable() for span in line) for line in lines)


def test_the_beginning_of_a_text_is_whole_lines_with_its_secrets_closed():
    assert beginning("a\nb", 5) == "a\nb"
    assert beginning("a\n%%b\nc%%\nd", 2) == "a\n%%b%%"
    assert beginning("---\na: 1\nb: 2\nc: 3\n---\nd\ne\nf", 2).endswith("---\nd")
