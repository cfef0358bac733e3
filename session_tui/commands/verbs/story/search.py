"""The verb that searches everything."""

from session_tui.commands.call import Call
from session_tui.commands.verb import verb
from session_tui.commands.verbs.story.page_words import reader_of
from session_tui.errors import Incomplete


@verb("find TEXT", "find ferryman", access="anyone", aliases=("search",), free_text=True, slow=True)
def find(call: Call) -> None:
    """Search pages, characters, items, tasks, the bestiary, the rules and the log, for what has all these words."""
    if not (text := call.words.text().strip()):
        raise Incomplete("Give the words to look for.")
    call.when_sent.append(lambda _: _show_found(call, text))


def _show_found(call: Call, text: str) -> None:
    from session_tui.views.search import Search

    services, search = call.services, Search(text, reader_of(call), call.known, call.rules)
    batches = search.batches(lambda: services.bestiary.index(call.known.bestiary), services.campaign.newest_first())
    found = [each for batch in batches for each in batch]
    call.show_rows([(each.kind, each.title + (f": {each.excerpt}" if each.excerpt else "")) for each in found])
    if search.is_cut_short or not found:
        call.show("There is more. Add a word to narrow it." if found else "Nothing matches.", "note")
    call.reply.extra["found"] = [{"kind": each.kind, "title": each.title, "text": each.excerpt} for each in found]
