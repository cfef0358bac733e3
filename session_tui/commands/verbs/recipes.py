"""Verbs for tasks that are remembered."""

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.goods_words import read_needs
from session_tui.commands.parsing.own_words import read_name
from session_tui.commands.parsing.task_words import propose, read_work, take_worker
from session_tui.commands.parsing.words import Word, split
from session_tui.commands.verb import verb
from session_tui.errors import Refusal
from session_tui.game.characters.model import Character
from session_tui.game.goods.model import Recipe
from session_tui.game.titles import free_title
from session_tui.structs import replace
from session_tui.text import columns, listed

MAX_RECIPES = 500
_ANYONE = Character(id="anyone", name="Anyone", npc=True, improvised=True)


def known_recipes(call: Call) -> dict[str, Recipe]:
    """By folded title. The GM's own come before the ruleset's."""
    shipped = (
        Recipe(id="", title=each.name or key.replace("-", " ").capitalize(), words=each.task, needs=each.needs)
        for key, each in call.rules.recipes.items()
    )
    return {names.fold(each.title): each for each in (*shipped, *call.known.recipes.values())}


def _told(recipe: Recipe) -> str:
    needs = listed(f"{name} ×{count}" for name, count in recipe.needs.items())
    return recipe.words + (f", needs {needs}" if needs else "")


def _try_out(call: Call, title: str, words: list[Word]) -> None:
    """On somebody who can do anything, so that a slip is refused now and not when the recipe is used."""
    if personal := next((word for word in words if word.key in ("aid", "with", "for", "keep", "against")), None):
        raise Refusal(f"A recipe takes no {personal.key}=. Give it with make.")
    state = call.tx.state.draft()
    state.characters[_ANYONE.id] = _ANYONE
    trial = replace(
        call, tx=replace(call.tx, state=state, lines=[], force=True), known=state, words=call.words.like(words)
    )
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
    """Remember how something is made: the words of a task, and what each piece uses up. Alone, this lists them.

    The same name replaces it, and drop removes it.
    """
    words, known = call.words, known_recipes(call)
    first = words.maybe(each.title for each in known.values())
    if first is None or (not words and names.fold(first.text) in known):
        shown = [each for key, each in known.items() if first is None or key == names.fold(first.text)]
        for line in columns([(each.title, _told(each)) for each in shown]) or ["There are no recipes yet."]:
            call.show(line)
        return
    call.require_gm("recipe to write one")
    title, needs = read_name(call, [first], "name"), words.option("needs")
    typed = words.remaining()
    _try_out(call, title, typed)
    earlier = known.get(names.fold(title))
    if not (earlier and earlier.id) and len(call.known.recipes) >= MAX_RECIPES:
        raise Refusal(f"A campaign can have at most {MAX_RECIPES} recipes. Drop some first.")
    blank = earlier if earlier and earlier.id else Recipe(title=title, words="", **call.tx.identity())
    new = replace(
        blank,
        words=" ".join(word.raw for word in typed),
        needs=read_needs(needs) if needs else {},
        secret=call.tx.secret,
    )
    call.tx.state.recipes[new.id] = new
    call.tx.tell_gm(f"Recipe for {new.title}: {f'{_told(earlier)} → ' if earlier else ''}{_told(new)}")


@verb("make WHO RECIPE [xN] ...", "make Mira Rope x2", access="players", first="character", secret=True)
def make(call: Call) -> None:
    """Start a task from a recipe. It takes more words of task, and is refused without the ingredients."""
    who, known = take_worker(call), known_recipes(call)
    word = call.words.take("a recipe", (each.title for each in known.values()))
    if not known:
        raise Refusal("There are no recipes yet. The GM writes one with recipe.")
    chosen = known[names.pick(word.text, ((each.title, key) for key, each in known.items()), "recipe")]
    call.words = call.words.like([*split(chosen.words), *call.words.remaining()])
    title = free_title(chosen.title, (each.title for each in call.known.tasks.values() if each.is_open))
    task, plan, _ = read_work(call, title, who, makes=chosen.title)
    propose(call, replace(task, needs=chosen.needs | task.needs), plan)
