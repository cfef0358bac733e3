"""The parameters that name a recipe and add words to it."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Annotated

import msgspec

from session_tui.commands.parameters.checks import MoreCheckWords
from session_tui.commands.parameters.work import WorkDetails, WorkTerms
from session_tui.commands.saved import as_kept
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.model.goods import STASH, Recipe
from session_tui.game.model.ids import NO_ONE, NO_RECIPE, CharacterId
from session_tui.game.plans.legality import is_beyond
from session_tui.game.plans.plan import plan_check
from session_tui.game.tasks.products import more_of, shortfall_among
from session_tui.grammar.asking import Asking, Pick
from session_tui.grammar.controls import Option
from session_tui.grammar.declaring import ANYWHERE, UNLISTED, Group, Label
from session_tui.grammar.fit import SLIGHT, Match
from session_tui.grammar.kind import Cursor, Pen
from session_tui.grammar.kinds import Flag, Named
from session_tui.grammar.lexicon import MAX_NAME_WORDS, Lexicon
from session_tui.grammar.setting import Context
from session_tui.grammar.words import text_of
from session_tui.names import fold, singulars
from session_tui.rules import library
from session_tui.rules.model import RecipeRule
from session_tui.structs import replace


@lru_cache(maxsize=4)
def _shipped(name: str) -> dict[str, RecipeRule]:
    return msgspec.json.decode(library.read(name, "recipes") or b"{}", type=dict[str, RecipeRule])


def known_recipes(scope: Scope) -> dict[str, Recipe]:
    """The recipes that a seat knows, by their keys, which are their folded titles. The GM's replace the ruleset's."""

    def gathered() -> dict[str, Recipe]:
        rules = {**(_shipped(scope.rules.library) if scope.rules.library else {}), **scope.rules.recipes}
        shipped = (
            Recipe(
                id=NO_RECIPE, title=each.name or key.replace("-", " ").capitalize(), words=each.task, needs=each.needs
            )
            for key, each in rules.items()
        )
        return {fold(each.title): each for each in (*shipped, *scope.known.recipes.values())}

    return scope.once(known_recipes, gathered)


def recipe_by_key(scope: Scope, key: str) -> Recipe:
    if key not in known_recipes(scope):
        raise Refusal(f"There is no recipe “{key}”.")
    return known_recipes(scope)[key]


def terms_of(scope: Scope, recipe: Recipe, who: CharacterId = NO_ONE) -> WorkTerms:
    """The work that a recipe holds, for that worker or for anyone."""
    try:
        terms = scope.once((recipe.words, who), lambda: as_kept(WorkTerms, recipe.words, scope, who=who))
    except Refusal as refusal:
        raise Refusal(f"The recipe for {recipe.title} cannot be used as it is written. {refusal}") from None
    return replace(terms, details=replace(terms.details, needs=recipe.needs | terms.details.needs))


def recipes_within_reach(scope: Scope) -> Iterator[tuple[str, Recipe]]:
    """The recipes to offer, with their keys. A player gets those that their training and tools allow."""
    own = scope.own
    for key, recipe in known_recipes(scope).items():
        if own is None or scope.once((_may_follow, recipe.words), partial(_may_follow, scope, own, recipe)):
            yield key, recipe


def _may_follow(scope: Scope, who: Character, recipe: Recipe) -> bool:
    try:
        return not is_beyond(plan_check(scope.known, scope.rules, who, terms_of(scope, recipe, who.id).check))
    except Refusal:
        return False


class RecipeTitle(Named[Scope, str]):
    """A recipe, by its title or the plural of that. The value is its key."""

    usage, what, noun = "NAME", "a recipe", "recipe"
    whole_only = True

    def lexicon(self, at: Context[Scope]) -> Lexicon[str]:
        known = known_recipes(at.scope)
        return at.scope.once(RecipeTitle, lambda: Lexicon((each.title, key) for key, each in known.items()))

    def read(self, at: Cursor[Scope]) -> Iterator[Match[str]]:
        yield from super().read(at)
        for count, word in enumerate(at.rest()[:MAX_NAME_WORDS], 1):
            if not word.is_plain or word.sign:
                return
            plural_of = singulars(text_of(at.rest()[:count]))[1:]
            yield from (at.match(key, count, SLIGHT) for key in plural_of if key in known_recipes(at.scope))

    def missed(self, at: Cursor[Scope]) -> Refusal:
        return (
            super().missed(at)
            if self.lexicon(at)
            else Refusal("There are no recipes yet. The GM writes one with recipe.")
        )

    def write(self, value: str, pen: Pen[Scope]) -> str:
        return pen.name(recipe_by_key(pen.scope, value).title)


class RecipeToFollow(RecipeTitle):
    """A recipe that the worker is to follow. The start of its title is enough."""

    usage = "RECIPE"
    whole_only = False

    def ask(self, at: Asking[Scope]) -> str | None:
        """Those that a player lacks the ingredients for come last, say so, and are not chosen to begin with."""
        own = at.scope.own
        picks: list[Pick[str | None]] = []
        for key, recipe in recipes_within_reach(at.scope):
            short = more_of(shortfall_among(at.scope.known, [own.id, STASH], recipe.needs)) if own else ""
            picks.append((Option(recipe.title, recipe.title, short and f"needs {short}", is_rare=bool(short)), key))
        picks.sort(key=lambda pick: bool(pick[0].note))
        none_yet: list[Pick[str | None]] = [(Option("", "None"), None)] if picks and picks[0][0].note else []
        return at.choice(none_yet + picks, "Not set")


def _check_of_recipe(at: Context[Scope]) -> list[Check]:
    recipe = known_recipes(at.scope).get(at.earlier("recipe", ""))
    try:
        return [terms_of(at.scope, recipe, at.earlier("who", "")).check] if recipe else []
    except Refusal as refusal:
        if isinstance(at, Cursor):
            at.fail(refusal)
        return []


class RecipeAdditions(Group, frozen=True, kw_only=True):
    """The words of task that a line adds to the earlier parameter `recipe`."""

    check: Annotated[Check | None, MoreCheckWords(_check_of_recipe), ANYWHERE, Label(folded=True)] = None
    details: WorkDetails = WorkDetails()
    roll: Annotated[bool, Flag(), ANYWHERE, UNLISTED] = False
    """It is rolled, though the recipe takes 10."""

    def onto(self, scope: Scope, terms: WorkTerms) -> WorkTerms:
        terms = replace(terms, check=replace(terms.check, take=None)) if self.roll else terms
        return terms.with_more(scope, self.check, self.details)
