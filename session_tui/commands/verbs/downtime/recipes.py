"""Verbs for tasks that are remembered."""

from contextlib import suppress
from functools import lru_cache

import msgspec

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import read_price
from session_tui.commands.parsing.own_words import keeps_secret, read_name
from session_tui.commands.parsing.phrases import MAX_PHRASE
from session_tui.commands.parsing.words import Word, Words, split, text_of
from session_tui.commands.verb import verb
from session_tui.commands.verbs.downtime.starting import propose
from session_tui.commands.verbs.downtime.task_words import read_work, take_worker
from session_tui.commands.verbs.goods.item_words import read_needs
from session_tui.errors import Refusal
from session_tui.game.characters.model import Character
from session_tui.game.checks.plan import Plan
from session_tui.game.deeds.model import Deed, given
from session_tui.game.downtime.model import Task
from session_tui.game.downtime.products import materials_of
from session_tui.game.downtime.tasks import plan_task
from session_tui.game.goods import items, prices
from session_tui.game.goods.model import Item, Recipe
from session_tui.game.titles import free_title
from session_tui.rules import library
from session_tui.rules.model import RecipeRule
from session_tui.structs import replace
from session_tui.text import listed
from session_tui.views.narrator.goods import recipe_words

MAX_RECIPES = 500
MAX_SHIPPED_SHOWN = 20
_ANYONE = Character(id="anyone", name="Anyone", npc=True, improvised=True)


@lru_cache(maxsize=4)
def _shipped(name: str) -> dict[str, RecipeRule]:
    return msgspec.json.decode(library.read(name, "recipes") or b"{}", type=dict[str, RecipeRule])


def known_recipes(call: Call) -> dict[str, Recipe]:
    """By folded title. The GM's own come before the ruleset's."""
    rules = {**(_shipped(call.rules.library) if call.rules.library else {}), **call.rules.recipes}
    shipped = (
        Recipe(id="", title=each.name or key.replace("-", " ").capitalize(), words=each.task, needs=each.needs)
        for key, each in rules.items()
    )
    return {names.fold(each.title): each for each in (*shipped, *call.known.recipes.values())}


def _words(recipe: Recipe) -> Deed:
    return Deed("recipe-words", text=recipe.words, facts=given(needs=recipe.needs))


def _try_out(call: Call, title: str, words: list[Word]) -> None:
    """Read the recipe for a worker who can do anything, so that a slip is refused now and not when it is used."""
    if personal := next((word for word in words if word.key in ("aid", "with", "for", "keep", "against")), None):
        raise Refusal(f"A recipe takes no {personal.key}=. Give it with make.")
    tx = call.tx.trial(force=True)
    tx.state.characters[_ANYONE.id] = _ANYONE
    trial = replace(call, tx=tx, known=tx.state, words=call.words.like(words))
    read_work(trial, title, _ANYONE.id, makes=title)


@verb(
    "recipe [NAME] [SKILL ...] [needs=ITEM:N,...]",
    "recipe Rope str 10 time=4h needs=Hemp:2",
    access="anyone",
    first="title",
    secret=True,
    aliases=("recipes",),
)
def recipe(call: Call) -> None:
    """Remember how something is made, for make to use. Alone, this lists them.

    Write what you would for task, after the worker's name. needs= is what each piece uses up. The same name replaces a
    recipe, and drop removes it. A secret one stays so until you add openly. If the skill has no use for price=, that
    goes into your price list.
    """
    words, known = call.words, known_recipes(call)
    first = words.maybe(each.title for each in known.values())
    if first is None or (not words and names.fold(first.text) in known):
        shown = [each for key, each in known.items() if first is None or key == names.fold(first.text)]
        shipped = [each.title for each in shown if not each.id]
        if len(shipped) > MAX_SHIPPED_SHOWN:
            call.show(f"{call.rules.name} has recipes for {listed(shipped, most=len(shipped))}", "note")
            shown = [each for each in shown if each.id]
        call.show_rows(
            [(each.title, recipe_words(_words(each))) for each in shown],
            if_none="" if known else "There are no recipes yet.",
        )
        return
    call.require_gm("recipe to write one")
    title, needs = read_name(call, [first], "name"), words.option("needs")
    earlier = known.get(names.fold(title))
    is_secret, typed = keeps_secret(call, bool(earlier and earlier.secret)), words.remaining()
    try:
        _try_out(call, title, typed)
    except Refusal:
        price = next((word for word in typed if word.key == "price"), None)
        if price is None or is_secret:  # Players can read the price list.
            raise
        typed.remove(price)
        _try_out(call, title, typed)
        ware = replace(prices.ware(call.tx, title) or Item(name=title), price=read_price(call.rules, price.value))
        prices.change_own_list(call.tx, [ware])
        call.tx.record(Deed("priced-by-recipe", name=ware.name, facts={"price": price.value.text}))
    if not (earlier and earlier.id) and len(call.known.recipes) >= MAX_RECIPES:
        raise Refusal(f"A campaign can have at most {MAX_RECIPES} recipes. Drop some first.")
    blank = earlier if earlier and earlier.id else Recipe(title=title, words="", **call.tx.identity())
    new = replace(
        blank,
        words=" ".join(word.raw for word in typed),
        needs=read_needs(needs) if needs else {},
        secret=is_secret,
    )
    call.tx.state.recipes[new.id] = new
    call.tx.record(Deed("recipe", name=new.title, parts=tuple(_words(each) for each in (earlier, new) if each)))


def _take_recipe(call: Call) -> Recipe:
    """A title of several words needs no quotes if it is spelt out."""
    known, typed = known_recipes(call), list(call.words)
    if not known:
        raise Refusal("There are no recipes yet. The GM writes one with recipe.")
    for length in range(min(len(typed), MAX_PHRASE), 0, -1):
        spelt = items.singulars(text_of(typed[:length]))
        if key := next((key for key in spelt if key in known), None):
            call.words.split_off(typed[:length])
            return known[key]
    word = call.words.take("a recipe", (each.title for each in known.values()))
    if key := names.find(word.text, ((each.title, key) for key, each in known.items())):
        return known[key]
    hint = names.suggestion(word.text, (each.title for each in known.values()))
    raise Refusal(f"There is no recipe “{word.text}”.{hint} Without one, start the work with task TITLE WHO SKILL.")


@verb("make WHO RECIPE [xN] ...", "make Mira Rope x2", access="players", first="character", secret=True)
def make(call: Call) -> None:
    """Start a task from a recipe. It takes more words of task, and is refused without the ingredients."""
    who = take_worker(call)
    chosen, typed = _take_order(call)
    task, plan, _ = _read_onto_recipe(call, who, chosen, typed)
    propose(call, task, plan, _as_written(call, who, chosen))


def read_making(call: Call, who: str) -> tuple[Task, Plan, int | None]:
    """A recipe and more words of task."""
    return _read_onto_recipe(call, who, *_take_order(call))


def _take_order(call: Call) -> tuple[Recipe, list[Word]]:
    """The recipe that the line names, and the rest of its words."""
    first, is_last = call.words.peek() or Word(""), call.words.peek(1) is None
    is_count = first.keyword.isdecimal() and not is_last and not any(key[:1].isdecimal() for key in known_recipes(call))
    count = [Word(f"x{call.words.take('a count').text}")] if is_count else []
    chosen = _take_recipe(call)
    return chosen, [*count, *call.words.remaining()]


def _read_onto_recipe(call: Call, who: str, chosen: Recipe, typed: list[Word]) -> tuple[Task, Plan, int | None]:
    """A KEY= among the typed words takes the place of the recipe's own."""
    kept = (word for word in split(chosen.words) if not word.key or all(word.key != each.key for each in typed))
    call.words.read_instead([*kept, *typed])
    title = free_title(chosen.title, (each.title for each in call.known.tasks.values() if each.is_open))
    task, plan, successes = read_work(call, title, who, makes=chosen.title)
    return replace(task, needs=chosen.needs | task.needs), plan, successes


def _as_written(call: Call, who: str, chosen: Recipe) -> Task | None:
    """The task that a recipe gives with nothing added, if this worker could begin it."""
    trial = replace(call, tx=call.tx.trial(force=True), words=Words("", [], None))
    with suppress(Refusal):
        return _read_onto_recipe(trial, who, chosen, [])[0]
    return None


def _terms(call: Call, task: Task) -> tuple[object, ...]:
    plan = plan_task(call.tx.state, call.rules, task)
    return task.length, task.needed, task.goal, task.needs, plan.target, materials_of(plan)


def compare_with_recipe(call: Call, task: Task) -> Task | None:
    """The task of the recipe for what this one makes, if there is one. The GM is warned if the two differ."""
    recipe = known_recipes(call).get(names.fold(task.makes)) if task.makes else None
    usual = _as_written(call, task.who, recipe) if recipe else None
    if recipe and usual and _terms(call, usual) != _terms(call, task):
        told = recipe_words(_words(recipe))
        call.tx.warn(f"This differs from the recipe for {recipe.title} ({told}). For that, type make.")
    return usual
