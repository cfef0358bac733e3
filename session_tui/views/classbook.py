"""A class, a species, a feat, and each of their features, as a page to look up."""

from collections.abc import Iterator, Mapping

from session_tui.game.sheets import choices
from session_tui.game.sheets.classes import Granted
from session_tui.rules import library
from session_tui.rules.model import Feat, Formula, Grant, Ruleset, once_per_ruleset
from session_tui.text import counted, listed
from session_tui.views import featurebook
from session_tui.views.formula_words import FormulaWords
from session_tui.views.rulebook import Page, sentence


@once_per_ruleset
def features_by_name(rules: Ruleset) -> Mapping[str, list[tuple[str, Grant]]]:
    """Each grant of that name, after the name of what it comes from."""
    found, book = dict[str, list[tuple[str, Grant]]](), library.classes(rules)
    for owners in (book.classes, book.species, book.feats):
        for owner in owners.values():
            for grant in owner.grants.values():
                if grant.name and not (grant.first and grant.choose):
                    found.setdefault(grant.name, []).append((owner.name, grant))
    return found


def _plain(keys: tuple[str, ...], joiner: str = "and") -> str:
    return listed((key.replace("-", " ") for key in keys), joiner, most=40)


def _choice(rules: Ruleset, grant: Grant) -> str:
    if not (rule := grant.choose):
        return ""
    count, feats = choices.count_in(rules, grant, grant.level), library.classes(rules).feats.values()
    names = listed((each.name for each in feats if each.group in rule.feats), "or", most=40)
    parts = [
        f"{counted(rule.points, 'point')} for abilities" + f", up to {rule.highest}" * bool(rule.highest)
        if rule.points
        else "",
        names and f"{count} of {names}",
        rule.tier
        and f"{counted(count, 'skill')} as {rule.tier}" + f", from {_plain(rule.among, 'or')}" * bool(rule.among),
    ]
    return f"Choose {'; or '.join(filter(None, parts))}"


def _lines(rules: Ruleset, grant: Grant) -> tuple[str, ...]:
    """With the numbers of the level that gives it."""
    value: Formula = Granted("", grant, grant.level).value if grant.values else "level"
    say, steps = FormulaWords(rules, {"value": value}), grant.values.items()
    lines = [
        say.template(grant.about),
        *featurebook.lines(rules, grant, say),
        *(f"{tier}: {_plain(checks)}" for tier, checks in grant.trains.items()),
        *(f"From level {level}, always has {listed(names)}" for level, names in grant.spells.items()),
        (grant.at_will and f"Casts {listed(grant.at_will)} with no slot") or "",
        _choice(rules, grant),
        f"The number grows: {', '.join(f'{n} at level {level}' for level, n in steps)}" if len(steps) > 1 else "",
    ]
    return tuple(sentence(line) for line in lines if line)


def feature_page(rules: Ruleset, name: str) -> Page:
    """What all who give it share is said once."""
    found = [(f"{owner}, level {grant.level}", _lines(rules, grant)) for owner, grant in features_by_name(rules)[name]]
    shared = tuple(line for line in found[0][1] if all(line in lines for _, lines in found))
    own = ((owner, " ".join(line for line in lines if line not in shared)) for owner, lines in found)
    notes = (*shared, *(f"{owner}: {text}" for owner, text in own if text))
    return Page(title=name, about="; ".join(owner for owner, _ in found), notes=notes)


def _by_level(grants: Mapping[str, Grant]) -> Iterator[tuple[str, str]]:
    for level in sorted({each.level for each in grants.values()}):
        yield f"Level {level}", ", ".join(each.name for each in grants.values() if each.level == level and each.name)


def _needs(rules: Ruleset, needs: Formula, purpose: str) -> tuple[str, ...]:
    return () if needs is True else (f"It can be {purpose} if {FormulaWords(rules).condition(needs)}.",)


def class_page(rules: Ruleset, key: str) -> Page:
    rule = library.classes(rules).classes[key]
    casts = rule.casts and f"casts with {rules.abilities.names.get(rule.casts, rule.casts)}"
    first = [line for grant in rule.grants.values() if grant.first for line in _lines(rules, grant)]
    return Page(
        title=rule.name,
        about=", ".join(filter(None, ["A class", f"hit die d{rule.hit_die}" if rule.hit_die else "", casts])),
        facts=tuple(_by_level(rule.grants)),
        notes=(*first, *_needs(rules, rule.needs, "combined with another class")),
    )


def species_page(rules: Ruleset, key: str) -> Page:
    rule = library.classes(rules).species[key]
    told = ((each, " ".join(_lines(rules, each))) for each in rule.grants.values())
    notes = (f"{each.name}{f', from level {each.level}' * (each.level > 1)}: {text}" for each, text in told)
    return Page(title=rule.name, about=", ".join(filter(None, ["A species", rule.size])), notes=tuple(notes))


def feat_summary(feat: Feat) -> str:
    return ", ".join(
        filter(None, [feat.group.replace("-", " ").capitalize(), f"from level {feat.level}" * (feat.level > 1)])
    )


def feat_page(rules: Ruleset, key: str) -> Page:
    feat = library.classes(rules).feats[key]
    notes = (*_lines(rules, feat), *_needs(rules, feat.needs, "taken"))
    return Page(title=feat.name, about=feat_summary(feat), facts=tuple(_by_level(feat.grants)), notes=notes)
