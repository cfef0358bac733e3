import os

import pytest

from session_tui.errors import Refusal
from session_tui.rules.load import MAX_BYTES, MAX_FILES, gather

SECRET = "hunter2"


def test_a_tag_runs_no_code(faults, tmp_path):
    [fault] = faults(f"extends: worldgate\nname: !!python/object/apply:os.mkdir ['{tmp_path / 'made'}']")
    assert "Tags are not allowed" in fault
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    "formula", ["__import__('os')", "level.__class__", "[1] * 9", "(lambda: 1)()", "'a' * 9", "open(1)"]
)
def test_a_formula_is_only_arithmetic(faults, formula):
    [fault] = faults(f'extends: worldgate\nranks: {{cap: "{formula}"}}')
    assert fault.startswith("own.yaml:2:")


def test_a_formula_names_the_level_of_a_known_class_only(faults):
    [fault] = faults("extends: 5e\neveryone: {modifiers: [{to: [ac], add: level.monk + level.wizrd}]}")
    assert fault.startswith("own.yaml:2:")
    assert "Did you mean" in fault and "wizard" in fault


def test_an_alias_bomb_is_refused(faults):
    levels = "".join(f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]\n" for n in range(1, 12))
    assert "counting each alias in full" in faults(f"extends: worldgate\nk0: &k0 [x]\n{levels}")[0]


def test_long_text_cannot_be_multiplied_by_aliases(faults):
    assert "counting each alias" in faults(f"extends: worldgate\na: &a {'x' * 100_000}\nb: [{'*a, ' * 99}]")[0]


def test_inheritance_cannot_multiply_a_small_file(faults):
    words, uses = (", ".join(f"{stem}{number}: {{}}" for number in range(400)) for stem in "wu")
    [fault] = faults(f"extends: worldgate\nskills: {{sneak: {{circumstances: {{{words}}}, uses: {{{uses}}}}}}}")
    assert "counting what each use inherits" in fault


@pytest.mark.parametrize(
    "nested",
    ["name: " + "[" * 50 + "]" * 50, "".join(f"k{n}: &k{n} [{f'*k{n - 1}' if n else ''}]\n" for n in range(50))],
    ids=["brackets", "aliases"],
)
def test_deep_nesting_is_refused(faults, nested):
    assert "nested more than" in faults(f"extends: worldgate\n{nested}")[0]


def test_endless_nesting_is_refused(faults):
    assert "nest" in faults("extends: worldgate\nname: " + "[" * 400_000)[0]


def test_an_alias_cannot_hold_itself(faults):
    assert "names no anchor" in faults("extends: worldgate\nskills: &all {sneak: *all}")[0]


def test_a_large_file_is_refused(faults):
    assert "too large" in faults("extends: worldgate\n" + "#" * MAX_BYTES)[0]


def test_a_loop_of_extends_is_refused(write, faults):
    write("extends: own.yaml", "base.yaml")
    assert faults("extends: base.yaml")[0].startswith("base.yaml:1: Extending “own.yaml” makes a loop.")


def test_a_long_chain_is_refused(write, faults):
    for number in range(MAX_FILES):
        write(f"extends: b{number + 1}.yaml", f"b{number}.yaml")
    assert f"at most {MAX_FILES} files" in faults("extends: b0.yaml")[0]


def test_extends_stays_in_the_rulesets_folder(write):
    outside = write("extends: worldgate", "outside.yaml")
    for base in ("../outside.yaml", outside):
        with pytest.raises(Refusal, match="outside this ruleset's folder"):
            gather(write(f"extends: '{base}'", "rules/own.yaml"))


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_links_and_pipes_lead_nowhere(write, tmp_path):
    own = write("extends: link.yaml", "rules/own.yaml")
    (own.parent / "link.yaml").symlink_to(write("extends: worldgate", "outside.yaml"))
    with pytest.raises(Refusal, match="outside"):
        gather(own)
    os.mkfifo(tmp_path / "pipe.yaml")
    for path in (tmp_path / "pipe.yaml", tmp_path, write("extends: pipe.yaml")):
        with pytest.raises(Refusal, match="not an ordinary file"):
            gather(path)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("notes.txt", f"extends: {SECRET}"),
        ("login.yaml", f"name: {SECRET}\n{SECRET}: 1\n{SECRET}: 2\ntime: {SECRET}"),
        ("broken.yaml", f"{SECRET}: [{SECRET}: *{SECRET}"),
        ("tagged.yaml", f"a: !{SECRET} b"),
        ("text.yaml", SECRET),
    ],
)
def test_nothing_of_another_kind_of_file_is_shown(write, faults, name, content):
    write(content, name)
    assert SECRET not in "".join(faults(f"extends: {name}"))


def test_control_characters_never_reach_a_terminal(load, faults):
    assert load('extends: worldgate\nname: "a\\e[2Jb\\u202e\\nc"').name == "a�[2Jb� c"
    assert "\x1b" not in faults('extends: worldgate\n"\\e[2J": 1')[0]
    assert faults("extends: worldgate\nname: a\x1bb")[0].startswith("own.yaml:2: This line holds a control character")
