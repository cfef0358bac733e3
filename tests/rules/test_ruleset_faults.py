import pytest

from session_tui.rules.validation.report import MAX_FAULTS


def sneak(text):
    return f"skills: {{sneak: {{{text}}}}}"


def verb(text):
    return sneak(f"outcomes: {{success: {{then: [{{{text}}}]}}}}")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("skils: {}", "Did you mean skills?"),
        ("target_term: TN", "Did you mean target-term?"),
        ("extends: oncewas", "given twice, first on line 1"),
        ("skills:", "has no value"),
        ("skills: [sneak]", "cannot be a list"),
        ("skills: {Dark Arts: {}}", "Write it as dark-arts."),
        ("skills: {sneek: {armor: 0}}", "Did you mean sneak?"),
        ("skills: {sneek: null}", "no “sneek” to remove. Did you mean sneak?"),
        ("name: ''", "empty"),
        ("time: {round: 0}", "Give from 1 to 3,600."),
        ("time: {round: 1:30}", "Give a whole number."),
        ("time: {units: {day: 5}}", "a unit already"),
        ("coins: {cp: 0}", "Give from 1"),
        ("ties: coin", "Use higher-modifier or reroll."),
        ("tables: {size: {big: 1}}", "cannot begin a row"),
        (f"tables: {{{', '.join(f't{n}: {{1: 1}}' for n in range(51))}}}", "at most 50 tables"),
        (sneak(f"uses: {{{', '.join(f'u{n}: {{dice: d6+{n}}}' for n in range(20))}}}"), "at most 20 kinds of dice"),
        ("tables: {size: {}}", "has no rows"),
        ("tables: {min: {1: 1}}", "a function already"),
        ("abilities: {bonus: 10 / score}", "divides by zero"),
        ("abilities: {lowest: 11}", "above the highest"),
        ("abilities: {names: {hp: Heft}}", "a field of every sheet"),
        ("abilities: {names: {will-power: Nerve}}", "Use one short word."),
        ("stats: {speed: {default: 30 / dex}}", "divides by zero"),
        ("stats: {speed: {aliases: [Initiative]}}", "both the stat initiative and the stat speed"),
        ("ranks: {cap: levle}", "Did you mean level?"),
        ("ranks: {default-tier: expret}", "Did you mean expert?"),
        ("races: {elf: {modifiers: [{skill: snek, roll: 2}]}}", "Did you mean sneak?"),
        ("races: {elf: {modifiers: [{skill: sneak, word: hid, roll: 2}]}}", "Did you mean hide?"),
        ("races: {elf: {modifiers: [{to: [sneak], ad: 2}]}}", "Did you mean add?"),
        ("actions: {turns: [[full], [half, hlaf]]}", "Did you mean half?"),
        ("actions: {turns: [[full]]}", "No turn affords “half”"),
        ("taking: {action-times: {ful: 1m}}", "Did you mean full?"),
        ("initiative: {dice: '7'}", "always gives the same total"),
        ("initiative: {ability: dexx}", "Did you mean dex?"),
        ("attack: {defences: null}", "nothing to beat"),
        ("attack: {melee: close-combat atack}", "Did you mean attack?"),
        ("health: {steadying: concentrate focus}", "has no target"),
        ("health: {wounds: {light: {heals: soon}}}", "is not a time"),
        ("health: {wounds: {light: {heals: ''}}}", "Give a time"),
        ("health: {wounds: {graze: {penalty: 0}}}", "lacks heals"),
        ("calendar: {months: {Thaw: 0}}", "cannot have 0 days"),
        ("calendar: {months: {Thaw: 30}, day: 31}", "no day 31"),
        ("calendar: {months: {Thaw: 30}, month: Thow}", "Did you mean Thaw?"),
        ("circumstances: {secret: {}}", "a word of the commands"),
        (sneak("armour: 1"), "Did you mean armor?"),
        (sneak("about: slow, but sure"), "holds a comma in quotes"),
        (sneak(f"notes: ['{'{1}' * 11}']"), "at most 10 formulas"),
        (sneak("key: other"), "not a key here"),
        (sneak("take10: maybe"), "Give true or false."),
        (sneak("abilities: dex"), "Give a list"),
        (sneak("abilities: [dexx]"), "Did you mean dex?"),
        (sneak("default-ability: str"), "not among the abilities"),
        (sneak("aliases: [Spot]"), "both the skill perceive and the skill sneak"),
        (sneak("action: hlaf"), "Did you mean half?"),
        (sneak("stat: atack"), "Did you mean attack?"),
        (sneak("opposed-by: percieve"), "Did you mean perceive?"),
        (sneak("first: sneak"), "could go on for ever"),
        (sneak("dice: d2O"), "is not dice"),
        (sneak("dice: 900d900"), "too many dice"),
        (sneak("time: 1d4r"), "(1d4)r"),
        (sneak("time: {pages}"), "in quotes"),
        (sneak("time: 900y"), "too long"),
        (sneak("time-class: 5"), "no time class 5"),
        (sneak("class-times: [1r]"), "Give one for each."),
        (sneak("target: 10 +"), "is not a formula"),
        (sneak("target: 10 + margin"), "cannot name “margin” here"),
        (sneak("target: ranks.snek"), "Did you mean ranks.sneak?"),
        (sneak("target: flor(3)"), "Did you mean floor?"),
        (sneak("target: min(3)"), "Write min(a, b)."),
        (sneak("target: 1 / 0"), "divides by zero"),
        (sneak("target: 9 ** 9 ** 9"), "too large"),
        (sneak("inputs: {foe: {kind: character}}, target: foe.levle"), "Did you mean foe.level?"),
        (sneak("inputs: {foe: {kind: character, default: 1}}"), "cannot have a default"),
        (sneak("inputs: {die: {}}"), "a key of the commands"),
        (sneak("inputs: {class: {}}"), "No formula could name"),
        (sneak("inputs: {dark: {}}, choices: {dark: {options: {a: 1}}}"), "both an input and a choice"),
        (sneak("choices: {dark: {options: {}}}"), "no options"),
        (sneak("circumstances: {hide: {}}"), "both the use hide and a circumstance"),
        (sneak("circumstances: {hard: {}}"), "both a target and a circumstance"),
        (sneak("circumstances: {dark: {roll: -darkness}}"), "cannot name “darkness”"),
        (sneak("specialities: {names: [Big Cities]}"), "Write it as big-cities."),
        (sneak("notes: ['costs {level']"), "brace without its partner"),
        (sneak("outcomes: {success: {text: 'gets {amount}'}}"), "cannot name “amount”"),
        (sneak("outcomes: {superb: {text: wow}}"), "either beat-by or fail-by"),
        (sneak("outcomes: {superb: {beatby: 5}}"), "Did you mean beat-by?"),
        (sneak("outcomes: {superb: {beat-by: 0}}"), "begin at the same margin"),
        (sneak("outcomes: {failure: {fail-by: 3}}"), "No outcome covers a margin of -1"),
        (verb("do: efect"), "Did you mean effect?"),
        (verb("do: effect"), "lacks name"),
        (verb("do: effect, name: x, who: foe"), "no character input “foe”"),
        (verb("do: effect, name: x, check: snek"), "Did you mean sneak?"),
        (verb("do: earn, coin: cp"), "nothing to earn"),
        (verb("do: earn, coin: gold, dice: d6"), "Try cp, sp, gp or pp."),
        (verb("do: hp, amount: lots"), "is not dice"),
        (verb("do: check, check: sneak"), "could go on for ever"),
        (verb("do: roll, dice: d6, text: '{roled}'"), "Did you mean rolled?"),
    ],
)
def test_one_mistake_is_one_fault_with_a_way_out(faults, change, said):
    [fault] = faults(f"extends: worldgate\n{change}")
    assert fault.startswith("worldgate.yaml:" if "turns: [[full]]" in change else "own.yaml:2: ")
    assert said in fault


def test_every_fault_is_listed_in_order_with_its_line(faults):
    listed = faults("""
        extends: worldgate
        time:
          round: 0
        skills:
          sneak:
            armour: 1
            opposed-by: percieve
            uses:
              hide:
                target: 10 + levle
                target: 5
                notes:
                  - fine
                  - "{nothing}"
    """)
    assert [int(fault.split(":")[1]) for fault in listed] == [3, 6, 7, 10, 11, 14]


def test_a_fault_in_a_base_names_the_base(write, faults):
    write("extends: worldgate\n\nranks: {cap: levle}", "base.yaml")
    assert [fault.split(" ")[0] for fault in faults("extends: base.yaml\nnmae: x")] == ["own.yaml:2:", "base.yaml:3:"]


def test_removing_what_the_base_relies_on_says_what_broke(faults):
    assert any(
        "Your changes break skills.sneak.opposed-by" in f
        for f in faults("extends: worldgate\nskills: {perceive: null}")
    )


def test_a_new_game_is_told_what_it_lacks(faults):
    assert faults("name: Mine\nskills: {}") == [
        "own.yaml:1: A ruleset that extends no other lacks abilities and actions. Add them."
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("extends: worldgate\nskills:\n\tsneak: {}", "own.yaml:3: This is not YAML"),
        ("extends: worldgate\nskills:\n\tsneak: {}", "spaces, not tabs"),
        ("extends: worldgate\nname: Rules: ours", "own.yaml:2: This is not YAML"),
        ("extends: worldgate\nname: *ours", "own.yaml:2: This alias names no anchor"),
        ("extends: worldgate\n---\nname: x", "own.yaml:2: A second document"),
        ("extends: worldgate\ntime: {{a}: b}", "own.yaml:2: A key must be plain text"),
        ("extends: worldgate\n<<: 3", "takes the alias of a mapping"),
        ("# ours\nextends: wordlgate", "own.yaml:2: “wordlgate” is neither"),
        ("extends: wordlgate", "Did you mean worldgate?"),
        ("extends: gone.yaml", "own.yaml:1: There is no file"),
        ("", "This is not a ruleset"),
    ],
)
def test_a_file_that_cannot_be_read_says_where(faults, text, said):
    [fault] = faults(text)
    assert said in fault


def test_one_fault_repeated_on_a_line_also_ends_the_search(faults):
    listed = faults("extends: worldgate\n" + sneak(f"notes: [{', '.join([repr('{nothing}')] * 400)}]"))
    assert [("nothing" in fault, "Stopped" in fault) for fault in listed] == [(True, False), (False, True)]


def test_the_list_of_faults_has_an_end(faults):
    listed = faults("extends: worldgate\n" + "".join(f"k{number}: 1\n" for number in range(400)))
    assert len(listed) == MAX_FAULTS + 1
    assert "Stopped" in listed[-1]
