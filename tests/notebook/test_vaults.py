"""Obsidian vaults, in and out."""

import pytest

from session_tui.exchange.vault import reading

FORD = "---\naliases:\n  - The Ford\ndate: {{bad\n---\nCafé by [[Mill]]\n\n> [!secret]\n> A spy"


@pytest.fixture
def vault(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"Places/Reedford.md": FORD, "Mill.md": "See [[The Ford]]", ".trash/Old.md": "x"}.items():
        put(tmp_path / "my vault" / name, text.encode())
    return tmp_path / "my vault"


def put(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def page(game, title):
    return game.connect().notebook().page(title)


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in folder.rglob("*.md")}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_reads_alike_however_it_was_saved(game, vault, encoding, end):
    put(vault / "Places/Reedford.md", FORD.replace("\n", end).encode(encoding))
    assert "2 new" in game.text("import my vault notes")
    assert (page(game, "Reedford").text, page(game, "Reedford").backlinks) == (FORD, ("Mill",))


def test_what_is_not_a_page_of_the_folder_is_listed_and_not_read(game, vault, tmp_path):
    put(tmp_path / "outside/UpcomingDates.md", b"private")
    (vault / "UpcomingDates.md").symlink_to(tmp_path / "outside/UpcomingDates.md")
    (vault / "More").symlink_to(tmp_path / "outside")
    for name, data in {
        "map.png": b"\x89PNG",
        "Huge.md": b"x" * 100_001,
        "Out.md": b"![[../outside/UpcomingDates]]",
    }.items():
        put(vault / name, data)
    text = game.text("import my vault notes")
    assert all(
        part in text for part in ("3 new", "skipped: map.png", "UpcomingDates.md: a link", "More: a link", "Huge.md: A")
    )
    assert "Nothing matches" in game.text("find private")


def test_importing_again_updates_but_keeps_what_was_edited_here(game, vault):
    game.do("import my vault notes\nnote @Mill Burnt\nnote @Reedford Flooded")
    put(vault / "Mill.md", b"Rebuilt")
    reply = game.do("import my vault notes")
    assert "Changed both here and in the vault: Mill." in reply["warnings"][0]
    assert "Burnt" in page(game, "Mill").text
    game.do("import my vault notes overwrite")
    assert (page(game, "Mill").text, "Flooded" in page(game, "Reedford").text) == ("Rebuilt", True)
    put(vault / "Mill.md", b"Sold")
    assert "1 updated" in game.text("import my vault notes preview")
    assert page(game, "Mill").text == "Rebuilt"
    assert (game.do("import my vault notes")["warnings"], page(game, "Mill").text) == ([], "Sold")


def test_namesakes_in_two_folders_stay_apart(game, vault):
    put(vault / "Places/Mill.md", b"Another")
    put(vault / "Index.md", b"[[Places/Mill]]")
    game.do("import my vault notes")
    assert (page(game, "Mill (Places)").backlinks, page(game, "Mill").backlinks) == (("Index",), ("Reedford",))
    assert "4 unchanged" in game.text("import my vault notes")


def test_an_export_has_links_that_obsidian_follows_and_comes_back_unchanged(game, vault, tmp_path):
    game.do('import my vault notes\nrename page Mill "Old Mill"\nset Guard notes="Takes bribes"\nnote @Guard Asleep')
    game.do('page "../up: CON" Out\npage "con" See [[../up: CON]]\nexport notes out')
    written = files_in(tmp_path / "out")
    assert sorted(written) == ["-up- CON.md", "Guard.md", "Old Mill.md", "Places/Reedford.md", "_con.md"]
    assert "[[Old Mill|Mill]]" in written["Places/Reedford.md"]
    assert written["Old Mill.md"] == "See [[Places/Reedford|The Ford]]"
    assert written["Guard.md"] == "> [!secret] Takes bribes\n\n> [!secret] Day 1: Asleep\n"
    assert "0 new, 0 updated, 5 unchanged" in game.text("import out notes")


def test_an_export_replaces_no_file_unasked_and_writes_through_no_link(game, vault, tmp_path):
    game.do("import my vault notes\nexport notes my vault overwrite\nnote @Mill Burnt")
    before = files_in(vault)
    assert "Mill.md" in game.send("export notes my vault")["error"]
    assert files_in(vault) == before
    (tmp_path / "out").mkdir()
    (tmp_path / "out/Places").symlink_to(vault / "Places")
    assert "not an ordinary file" in game.send("export notes out overwrite")["error"]
    assert (files_in(vault), (tmp_path / "out/Mill.md").exists()) == (before, False)


def test_a_vault_past_the_limit_is_refused(game, vault, monkeypatch):
    monkeypatch.setattr(reading, "MAX_PAGES", 1)
    assert "too large" in game.refusal("import my vault notes")
    assert "does not exist" in game.refusal("import nowhere notes")
