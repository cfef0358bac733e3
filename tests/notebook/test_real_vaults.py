"""What real vaults have in them: Markdown links, block ids, namesakes, colour codes and files saved in every way."""

import pytest

from session_tui.commands.world import Manuscript


@pytest.fixture
def bring(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def bring_in(files):
        for name, content in files.items():
            (path := tmp_path / "world" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return game.text("import world notes")

    return bring_in


def read(game, title, who=None):
    reader = game.connect(who).notebook()
    page = reader.page(title)
    return page, reader.rendered(page.text)


def bytes_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "link",
    [
        "[it](../Places/Old%20Mill.md)",
        "[it](<Places/Old Mill.md#The wheel>)",
        '[it](/Places/Old%20Mill.md "A tip")',
        "[it](Old Mill)",
        "[it](world/Places/Old%20Mill.md#^a1)",
        "[it][mill]\n\n[mill]: ../Places/Old%20Mill.md",
    ],
)
def test_a_markdown_link_is_a_link(game, bring, link):
    bring({"Places/Old Mill.md": "A wheel", "People/Hobb.md": f"[Web](https://example.org/Old%20Mill.md) {link}"})
    assert read(game, "Old Mill")[0].backlinks == ("Hobb",)
    assert read(game, "Hobb")[1].startswith("[Web](https://example.org/Old%20Mill.md) [it](page:Old%20Mill)")


def test_a_link_finds_the_file_in_its_folders_and_no_namesake(game, bring):
    tour = "[here](index.md) [[places/reef/index]] [[town/index|there]] [up](../../index.md)"
    bring(
        {
            "index.md": "Root",
            "places/cove/index.md": "Cove",
            "places/town/index.md": "Town",
            "places/cove/Tour.md": tour,
        }
    )
    assert read(game, "Tour")[1] == (
        "[here](page:index%20%28cove%29) [index](page:places%2Freef%2Findex) [there](page:index%20%28town%29) "
        "[up](page:index)"
    )
    bring({"Lost.md": "[[places/reef/index]] [gone](./reef/index.md)"})
    assert [read(game, title)[0].backlinks for title in ("index", "index (cove)", "index (town)")] == [("Tour",)] * 3


def test_a_player_follows_a_markdown_link_only_to_a_handout_and_learns_no_title(game, bring):
    links = "[the mill](Mill.md), [strangers](Cult.md), [](Cult.md) ![x](Cult.md) [Masked Man](Mayor.md)"
    odd = f"[a](Cult%7CCult.md) [[Cult|[b](Cult.md)]] [c]({'Cult/' * 90}Cult.md) [d\ne](Cult.md) [f][g]\n\n[g]: Cult.md"
    bring(
        {
            "Mill.md": "A wheel",
            "Cult.md": "Eels",
            "Mayor.md": "---\nalias: Masked Man\n---\nKind",
            "Letter.md": f"{links} {odd}",
        }
    )
    game.do("show Letter\nshow Mill\nshow Mayor")
    page, drawn = read(game, "Letter", "Mira")
    assert drawn == "[the mill](page:Mill), strangers, Masked Man a b c d e f"
    assert "Cult" not in f"{page} {game.do('as Mira page Letter')}"
    assert [read(game, title, "Mira")[0].backlinks for title in ("Mill", "Mayor")] == [("Letter",), ()]


@pytest.mark.parametrize("link", ["[a [b] c](The Cult.md)", "[1][b](Cult.md)", "[![a](b.png)](../Cult)"])
def test_brackets_in_a_links_words_bare_no_address(game, bring, link):
    bring({"Letter.md": f"See {link}"})
    assert "Cult" not in game.text("show Letter\nas Mira page Letter")


def test_a_block_id_is_never_shown(game, bring):
    text = "Quiet. ^spy-here\n\n- ale ^a1\n\n| a |\n|-|\n| b |\n^grid\n\n"
    text += "[[Inn#^a1]] [[#^grid]] [[Inn^grid]]\n\n```\nx ^2\n```"
    bring({"Inn.md": text})
    game.do("show Inn")
    seen = [game.text("page Inn"), game.text("as Mira page Inn"), read(game, "Inn")[1], read(game, "Inn", "Mira")[1]]
    assert [(each.count("^"), "x ^2" in each) for each in seen] == [(1, True)] * 4
    assert read(game, "Inn")[0].text == text


def test_titles_that_differ_in_a_hyphen_stay_two_pages(game, bring):
    game.do('page "Resign" Give up')
    assert "2 new" in bring({"Re-sign.md": "Sign again", "Resign.md": "Give up", "A.md": "[[Resign]]"})
    game.do("show Resign\nshow A")
    assert [read(game, title)[0].backlinks for title in ("Resign", "Re-sign")] == [("A",), ()]
    assert [game.do(f"page {title}")["page"]["text"] for title in ("resign", "re-sign")] == ["Give up", "Sign again"]
    assert game.connect("Mira").notebook().titles() == ["A", "Resign", "Mira"]
    game.do("show Re-sign")
    assert [read(game, title, "Mira")[0].text for title in ("Resign", "Re-sign")] == ["Give up", "Sign again"]
    assert "3 unchanged" in bring({})


def test_an_unchanged_vault_is_exported_byte_for_byte(game, bring, tmp_path):
    files = {
        "Bare.md": b"No line end, and [[The Ford]] [x](a/Ford.md) [[nowhere/Ford]]",
        "a/Ford.md": b"---\r\naliases: [The Ford]\r\n---\r\nWet  \r\n\r\n",
        "Marked.markdown": "\ufeffCafe\u0301 \x1b[31mred\x1b[0m\rmixed\r\n".encode(),
        "Cafe\u0301 #1?.MD": "Café".encode("windows-1252"),
        "Wide.md": "Wide\n".encode("utf-16"),
        "Empty.md": b"",
    }
    bring(files)
    game.reopen()
    game.do("export notes out\nexport notes world")
    assert bytes_in(tmp_path / "out") == bytes_in(tmp_path / "world") == files
    game.send("rewrite Wide", manuscript=Manuscript("Narrow"))
    game.do("export notes out overwrite")
    assert bytes_in(tmp_path / "out") == files | {"Wide.md": b"Narrow\n"}


def test_titles_sort_as_people_count(game, bring):
    titles = ["Éa", "Fen", "session 2", "Session 10"]
    bring(dict.fromkeys((f"{title}.md" for title in titles), "[[Fen]]"))
    game.do("\n".join(f"show {title}" for title in titles))
    assert [game.connect(who).notebook().titles()[:4] for who in (None, "Mira")] == [titles] * 2
    assert read(game, "Fen")[0].backlinks == ("Éa", "session 2", "Session 10")


def test_wrapped_lines_are_joined_and_meant_ones_are_not(game, bring):
    wrapped = (
        "The road runs down through the alders to the ford, where the old\nferryman waits for [the miller](Mill.md)."
    )
    bring({"Road.md": f"{wrapped}\n\nAC 12\nHP 7"})
    assert game.do("page Road")["text"][1:] == [
        "The road runs down through the alders to the ford, where the old ferryman waits for the miller.",
        "AC 12",
        "HP 7",
    ]


def test_an_export_for_players_has_only_what_all_of_them_read(game, bring, tmp_path):
    letter = "---\ntag: LEAK\n---\nCome to [[Mill]], [[LEAK Cult|friend]]. %%LEAK%%\n\n## GM notes\nLEAK"
    bring({"LEAK/Letter.md": letter, "Mill.md": "A wheel", "LEAK Cult.md": "LEAK", "Hers.md": "LEAK"})
    assert "No page has been shown" in game.refusal("export notes out players")
    game.do('show Letter\nshow Mill\nshow Hers Mira\nrename page Mill "LEAK Lair"\nset Guard notes=LEAK')
    assert "Hers" in game.text("export notes out players")
    assert bytes_in(tmp_path / "out") == {"Letter.md": b"Come to [[Mill]], friend.\n", "Mill.md": b"A wheel\n"}
    assert "not for players" in game.refusal("export notes world players overwrite")
    assert bytes_in(tmp_path / "world")["LEAK/Letter.md"] == letter.encode()


@pytest.mark.parametrize(
    "secret",
    [
        "\x1b[1;31m## Notes for the GM\x1b[0m\nLEAK",
        "## \x1b[38;5;9mSecret\x1b(B\x1b[m\nLEAK",
        "\x1b]8;;https://example.org\x1b\\Secret:\x1b]8;;\x1b\\ LEAK",
        "�[31m## Notes for the GM�[0m\n\nFirst.\n\nLEAK",
        "\x07## Notes for the GM\n\nFirst.\n\nLEAK",
        "\u200b## Notes for the GM\n\nFirst.\n\nLEAK",
    ],
)
def test_terminal_codes_hide_no_secret_and_reach_no_terminal(game, bring, secret):
    said = bring({"\x1b[32mWeir\x1b[0m.md": f"\x1b[1mWater\x1b[0m [x](%1b%5b2J.md)\n\n{secret}"})
    said += game.text("show Weir") + read(game, "Weir")[1]
    assert game.do("as Mira page Weir")["text"] == ["Weir", "Water x"]
    assert not {"\x1b", "\x07"} & set(said)


def test_a_name_that_windows_takes_for_a_device_is_never_written(game, bring, tmp_path):
    game.do('page "COM¹" Text\npage "aux .x" Text\nexport notes out')
    assert sorted(bytes_in(tmp_path / "out")) == ["_COM¹.md", "_aux .x.md"]
    assert all("device" in game.refusal(line) for line in ("export party nul.csv", "export notes con"))


def test_a_link_to_a_twin_that_was_not_shown_leads_players_nowhere(game, bring, tmp_path):
    bring({"Resign.md": "Give up", "Re-sign.md": "Sign again", "Old Mill.md": "[[Resign]] [[Re-sign]] [[old-mill]]"})
    game.do("show Resign")
    game.do("show Old Mill")
    assert read(game, "Old Mill", "Mira")[1] == "[Resign](page:Resign) Re-sign [old-mill](page:Old%20Mill)"
    game.do("export notes out players")
    assert (tmp_path / "out/Old Mill.md").read_text().startswith("[[Resign]] Re-sign [[")


@pytest.mark.parametrize(
    "code",
    [
        "````\n```\n[[Mill]] %%x%% [!note]\n```\n````",
        "- ```\n  [[Mill]]\n  %%x%%\n  ```",
        "> ```\n> [[Mill]]",
    ],
)
def test_a_block_of_code_is_drawn_as_written_and_no_further_than_it_goes(game, bring, code):
    bring({"Mill.md": f"{code}\n\n[[Mill]] %%y%%"})
    assert read(game, "Mill")[1] == f"{code}\n\n[Mill](page:Mill) ◌ *y*"


def test_a_link_that_is_written_anew_does_not_split_the_cell_of_its_table(game, bring, tmp_path):
    bring({"Mill.md": "A wheel", "Map.md": "a | b\n--|--\n1 | [[Mill]]\n\n[[Mill]]"})
    game.do("rename page Mill Forge")
    game.do("export notes out")
    assert (tmp_path / "out/Map.md").read_text().strip() == "a | b\n--|--\n1 | [[Forge\\|Mill]]\n\n[[Forge|Mill]]"


@pytest.mark.parametrize(("opening", "indent"), [("1. Cellar", "    "), ("- Cellar", "\t"), ("> [!note]", "> ")])
def test_a_plugins_block_is_read_in_a_list_or_a_callout(game, bring, opening, indent):
    lines = ["```statblock", "name: Rat", "hp: 5", "```", "```encounter", "name: Den", "creatures: [2: Rat]", "```"]
    assert "Den is prepared: Rat ×2" in bring({"Mill.md": f"\n{indent}".join([opening, *lines])})


def test_links_and_pictures_in_a_plugins_block_are_no_fault(game, bring):
    rat = "```statblock\nname: Giant Rat\nimage: ![[Rat, big.png]]\nhp: 5\n```"
    members = ["4: [[giant-rat|Giant Rat]]", "2: [[Beasts/Giant Rat]], hidden", "[[Giant Rat, Nibbler]]"]
    reply = bring({"Mill.md": f"{rat}\n```encounter\nname: Den\ncreatures:\n - " + "\n - ".join(members) + "\n```"})
    assert "Left out" not in reply
    game.do("spawn Den")
    names = [who.name for who in game.state.characters.values() if who.npc]
    assert [sum(name.startswith(kind) for name in names) for kind in ("Giant Rat", "Nibbler")] == [6, 1]


def test_an_encounter_that_is_only_a_template_is_named(bring):
    assert "Mill:1: This encounter has no creatures" in bring({"Mill.md": "```encounter\nname:\ncreatures:\n - \n```"})


def test_a_folder_taken_for_a_file_or_a_file_for_a_folder_is_told_the_way(game, bring):
    bring({"Mill.md": "A wheel"})
    assert "is a folder. Add notes" in game.refusal("import world")
    assert "Give the folder that it is in" in game.refusal("import world/Mill.md notes")
