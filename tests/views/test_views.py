"""What views say, where no screen's test would show it."""

import pytest
from markdown_it import MarkdownIt

from session_tui.rules.load import SHIPPED


def test_a_kept_view_follows_the_time_left_on_an_effect(game):
    seat, mira = game.connect(), game.id_of("Mira")
    game.do("effect Mira glad 10m")
    first = seat.view().characters[mira]
    game.do("roll d6")
    assert seat.view().characters[mira] is first
    game.do("advance 4m")
    assert [effect.left for effect in seat.view().characters[mira].effects] == ["6m"]


@pytest.mark.parametrize(
    ("words", "text", "brief"),
    [
        ("time=5d", "2 of 5 days", "2/5 days"),
        ("time=5d successes=3", "0 of 3 successes", "0/3"),
        ("time=5d makes=Nail x4", "piece 1 of 4: 2 of 5 days", "piece 1/4"),
        ("time=1d", "took 1 day", "1 day"),
    ],
)
def test_a_tasks_progress_in_full_and_in_brief(game, words, text, brief):
    game.do(f"task Job Brann str 0 {words}\nadvance 2d")
    view = game.connect().view()
    assert (view.tasks[0].progress_text, view.tasks[0].progress_brief) == (text, brief)


def test_only_work_that_fits_in_a_fight_is_casting(game):
    game.do("task Mail Brann str 0 time=1d successes=3\ntask Ward Teth int 0 time=1r successes=3")
    people = game.connect().view().characters.values()
    assert {who.busy: who.casting for who in people if who.busy} == {"Mail 0/3": "", "Ward 0/3": "Ward"}


def test_players_see_who_concentrates_unless_the_effect_is_secret(game):
    seats, teth = (game.connect(), game.connect("Mira")), game.id_of("Teth")
    for line, shown in (
        ("effect Guard held by=Teth concentration", [("held",), ("held",)]),
        ("clear Guard all", [(), ()]),
        ("effect Guard held by=Teth concentration secret", [("held",), ()]),
    ):
        game.do(line)
        assert [seat.view().characters[teth].concentrating for seat in seats] == shown


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("A door %% it is locked %% of oak", "A door ◌ *it is locked* of oak"),
        ("%%one\n\ntwo%% three", "◌ *(secret from here)* one\n\ntwo ◌ *(to here)* three"),
        ("Write `%%so%%`", "Write `%%so%%`"),
        ("Never %%closed", "Never %%closed"),
    ],
)
def test_the_gm_reads_a_pages_secrets_marked_as_such(game, text, shown):
    assert game.connect().notebook().rendered(text) == shown


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_the_search_finds_each_condition_with_a_line_that_shows_it(new_game, ruleset):
    game = new_game(ruleset=ruleset)
    for condition in game.table.rules.conditions.values():
        found = [each for batch in game.connect().search(condition.name) for each in batch]
        assert game.text(next(each.line for each in found if each.title == condition.name)).startswith(condition.name)


def test_a_monsters_turn_begins_with_its_attacks_and_only_the_gm_reads_them(new_game):
    game = new_game('add Mira\nspawn "Goblin Warrior"\nfight die=1,20', "5e")
    assert game.connect().view().backstage.briefing[0].startswith("Scimitar: +4 to hit, 1d6+2 slashing")
    assert "Scimitar" not in game.text("as Mira status")


def test_a_pages_lines_stay_apart_and_its_code_stays_as_it_is(game):
    text = "One\ntwo\n\n```\nthree\nfour\n```\n\n| a |\n|---|\n| b |"
    html = MarkdownIt("js-default").render(game.connect("Mira").notebook().rendered(text))
    assert all(part in html for part in ("One<br>\ntwo", "<code>three\nfour\n</code>", "<td>b</td>"))
