"""The commands that write recipes down and list them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Self

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.checks import CheckWords
from session_tui.commands.parameters.prices import OnePrice
from session_tui.commands.parameters.recipes import RecipeTitle, known_recipes, recipe_by_key, terms_of
from session_tui.commands.parameters.secrecy import Openly, keeps_secret
from session_tui.commands.parameters.work import WorkDetails, WorkTerms
from session_tui.commands.saved import as_kept, to_keep
from session_tui.commands.scope import Scope, scope_in
from session_tui.errors import Refusal
from session_tui.game.deeds.model import Deed, given
from session_tui.game.goods import prices
from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.model.goods import Item, Price, Recipe
from session_tui.game.model.ids import CharacterId, RecipeId
from session_tui.game.transaction import Transaction
from session_tui.grammar.declaring import UNLISTED, Group, Key, When
from session_tui.grammar.fit import SLIGHT, Match
from session_tui.grammar.kind import Cursor
from session_tui.grammar.own_words import NewName
from session_tui.grammar.setting import Setting
from session_tui.grammar.writing import written
from session_tui.names import fold
from session_tui.structs import replace
from session_tui.text import listed
from session_tui.views.narrator.goods import recipe_words

MAX_RECIPES = 500
MAX_SHIPPED_SHOWN = 20
_ANYONE = Character(id=CharacterId("anyone"), name="Anyone", npc=True, improvised=True)


def recipe_told(scope: Scope, recipe: Recipe) -> Deed:
    """A recipe's words as users read them, with the present name of each character in it."""
    words = recipe.words
    if "@" in words:
        try:
            words = written(as_kept(WorkTerms, words, scope), scope)
        except Refusal as refusal:
            words = str(refusal).removesuffix(".")
    return Deed("recipe-words", text=words, facts=given(needs=recipe.needs))


class DetailsFirst(Group, frozen=True, kw_only=True):
    """Work as release 0.2.0 saved it, which kept the typed order, even with successes=2 before the skill."""

    details: WorkDetails = WorkDetails()
    check: Annotated[Check, CheckWords()]


def give_recipes_ids(tx: Transaction) -> None:
    """The upgrade for recipes that were saved as typed, with the name of a patient or with the skill not first."""
    scope = scope_in(tx.rules, tx.state)
    for recipe in list(tx.state.recipes.values()):
        with suppress(Refusal):  # One that names somebody who has gone is refused when it is used.
            old = as_kept(DetailsFirst, recipe.words, scope)
            terms = WorkTerms(check=old.check, details=old.details)
            if (words := to_keep(terms, scope)) != recipe.words:
                tx.state.recipes[recipe.id] = replace(recipe, words=words)


def _is_secret(scope: Scope, title: str) -> bool:
    recipe = known_recipes(scope).get(fold(title))
    return recipe is not None and recipe.secret


class ListPrice(OnePrice):
    """A price for the price list. A check that takes one has the first claim, even if its use is not named."""

    def read(self, at: Cursor[Setting]) -> Iterator[Match[Price]]:
        return (match.giving(match.value, 2 * SLIGHT) for match in super().read(at))


@verb("recipe", "recipe Rope str 10 time=4h needs=Hemp:2", secret=True, aliases=("recipes",))
class WriteRecipe(Command, frozen=True, kw_only=True):
    """Remember how something is made, for make to use.

    Write what you would for task, after the worker's name. needs= is what each piece uses up. The same name replaces a
    recipe, and drop removes it. A secret one stays so until you add openly. If the skill has no use for price=, that
    goes into your price list.
    """

    title: Annotated[str, NewName()]
    terms: WorkTerms
    price: Annotated[Price | None, ListPrice(), Key(), UNLISTED] = None
    openly: Annotated[Openly, When(lambda at: _is_secret(at.scope, at.earlier("title", "")))] = False

    def settled(self, scope: Scope) -> Self:
        if self.terms.details.effort.repeats_for or self.terms.check.keep:
            raise Refusal(f"A recipe takes no {'keep' if self.terms.check.keep else 'for'}=. Give it with make.")
        if self.terms.check.openly and _is_secret(scope, self.title):  # The word is then the recipe's, not its check's.
            return replace(self, openly=True, terms=replace(self.terms, check=replace(self.terms.check, openly=False)))
        return self

    def run(self, call: Call) -> None:
        tx, scope, terms = call.tx, call.scope, self.terms
        earlier = known_recipes(scope).get(fold(self.title))
        is_secret = keeps_secret(call, _is_secret(scope, self.title), self.openly)
        self._try_out(call)
        if self.price:
            self._list_price(call, self.price, is_secret)
        if not (earlier and earlier.id) and len(call.known.recipes) >= MAX_RECIPES:
            raise Refusal(f"A campaign can have at most {MAX_RECIPES} recipes. Drop some first.")
        blank = earlier if earlier and earlier.id else Recipe(title=self.title, words="", **tx.identity(RecipeId))
        words = to_keep(replace(terms, details=replace(terms.details, needs={})), scope)
        new = tx.state.recipes[blank.id] = replace(blank, words=words, needs=terms.details.needs, secret=is_secret)
        told = [each for each in (earlier, new) if each]
        deed = Deed("recipe", name=new.title, parts=tuple(recipe_told(scope, each) for each in told))
        tx.record(deed, is_secret or any(_names_the_unseen(scope, each) for each in told))

    def _try_out(self, call: Call) -> None:
        """Work it out for a worker who can do anything, so that a slip is refused now and not when it is used."""
        tx = call.tx.trial(force=True)
        tx.state.characters[_ANYONE.id] = _ANYONE
        trial = replace(call, tx=tx, scope=replace(call.scope, known=tx.state))
        self.terms.draft(trial, self.title, _ANYONE.id, makes=self.title)

    def _list_price(self, call: Call, price: Price, is_secret: bool) -> None:
        if is_secret:
            raise Refusal("This skill has no use for price=, and players can read the price list. Leave it out.")
        ware = replace(prices.ware(call.tx, self.title) or Item(name=self.title), price=price)
        prices.change_own_list(call.tx, [ware])
        call.tx.record(Deed("priced-by-recipe", name=ware.name, facts={"price": f"{price.amount:.15g}{price.coin}"}))


def _names_the_unseen(scope: Scope, recipe: Recipe) -> bool:
    with suppress(Refusal):
        return any(scope.known.characters[who].unseen for who in terms_of(scope, recipe).people)
    return False


@verb("recipe", access="anyone")
class ListRecipes(Command, frozen=True, kw_only=True):
    """Alone, recipe lists them, and with only a name it shows that one."""

    recipe: Annotated[str, RecipeTitle()] = ""

    def run(self, call: Call) -> None:
        known = known_recipes(call.scope)
        shown = [recipe_by_key(call.scope, self.recipe)] if self.recipe else list(known.values())
        shipped = [each.title for each in shown if not each.id]
        if len(shipped) > MAX_SHIPPED_SHOWN:
            call.show(f"{call.rules.name} has recipes for {listed(shipped, most=len(shipped))}", "note")
            shown = [each for each in shown if each.id]
        call.show_rows(
            [(each.title, recipe_words(recipe_told(call.scope, each))) for each in shown],
            if_none="" if known else "There are no recipes yet.",
        )
