"""The command that searches everything."""

from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.grammar.declaring import Label
from session_tui.grammar.own_words import UnquotedText


@verb("find", "find ferryman", access="anyone", aliases=("search",), free_text=True, slow=True)
class FindAnything(Command, frozen=True, kw_only=True):
    """Search pages, characters, items, tasks, the bestiary, the rules and the log, for what has all these words."""

    text: Annotated[str, UnquotedText("the words to look for"), Label("Words to look for")]

    def run(self, call: Call) -> None:
        call.when_sent.append(lambda _: _show_found(call, self.text))


def _show_found(call: Call, text: str) -> None:
    from session_tui.views.search import CampaignSearch

    services, search = call.services, CampaignSearch(text, call.scope.pages, call.known, call.rules)
    batches = search.batches(lambda: services.bestiary.index(call.known.bestiary), services.campaign.newest_first())
    found = [each for batch in batches for each in batch]
    call.show_rows([(each.kind, each.title + (f": {each.excerpt}" if each.excerpt else "")) for each in found])
    if search.is_cut_short or not found:
        call.show("There is more. Add a word to narrow it." if found else "Nothing matches.", "note")
    call.reply.extra["found"] = [{"kind": each.kind, "title": each.title, "text": each.excerpt} for each in found]
