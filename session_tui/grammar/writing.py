"""Writing a group or a command as the words that are read back as the same."""

from collections.abc import Mapping
from typing import Any

from session_tui.grammar.declaring import Group
from session_tui.grammar.kind import Pen
from session_tui.grammar.setting import Context, Setting
from session_tui.grammar.shapes import Parameter, Shape, plain_order, shape_of


def written(group: Group, scope: Setting, careful: bool = False, by_id: bool = False) -> str:
    """The group's words. They are as plain as can be unless `careful`, and name things by id if they are `by_id`."""
    return partly_written(type(group), shape_of(type(group)).values_of(group), scope, careful, by_id)


def partly_written(
    group: type[Group], values: Mapping[str, Any], scope: Setting, careful: bool = False, by_id: bool = False
) -> str:
    """The words for some of a group's values, up to the first required parameter that has none."""
    return _words(group, values, Pen(Context(scope, values), careful, by_id, _nested))


def words_of_each(shape: Shape, values: Mapping[str, Any], scope: Setting) -> dict[str, str]:
    """For each value, the words that its parameter's kind reads alone, even after a rename."""
    pen = Pen(Context(scope, values), True, True, _nested)
    return {each.name: each.kind.write(values[each.name], pen) for each in shape.parameters if each.name in values}


def _nested(group: Group, outer: Pen[Any]) -> str:
    values = shape_of(type(group)).values_of(group)
    return _words(type(group), values, Pen(Context(outer.scope, values, outer), outer.careful, outer.by_id, _nested))


def _words(group: type[Group], values: Mapping[str, Any], pen: Pen[Any]) -> str:
    order, words = plain_order(group), []
    for each in order.in_writing:
        if each.name and each.name not in values and each.is_required:
            break
        words.append(_written(each, values, pen) if each.name else each.kind.usage)
    general = [_written(each, values, pen) for each in order.shape.general]
    # Straight after the verb, a general word cannot be taken for anything else.
    at = order.opening if pen.careful else len(words)
    return " ".join(filter(None, [*words[:at], *general, *words[at:]]))


def _written(each: Parameter, values: Mapping[str, Any], pen: Pen[Any]) -> str:
    value = values.get(each.name, each.default)
    if each.has_default and value == each.default and type(value) is type(each.default):
        return ""
    words = each.kind.write(value, pen)
    return f"{each.keys[0]}={words}" if each.keys else f"{each.leads[0]} {words}" if each.leads else words
