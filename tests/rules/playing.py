"""Small helpers for playing a ruleset through real commands."""

SAMPLES = {"number": "2.5", "count": "2", "price": "20sp", "character": "Other"}


def uses(skill):
    """Each use, and the words that call for it with all its inputs."""
    for key, use in {"": skill, **skill.uses}.items():
        yield use, " ".join([skill.key, key, *(f"{name}={SAMPLES[each.kind]}" for name, each in use.inputs.items())])


def last_roll(game, line):
    return game.do(line)["rolls"][-1]


def character(game, name):
    return game.status()["characters"][name]
