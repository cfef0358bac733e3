"""Turning views into HTML. Every value is escaped, so users' text stays text."""

import re
from collections.abc import Sequence
from functools import cache
from urllib.parse import unquote

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from session_tui.commands.offers.model import Thing
from session_tui.game.calendar import short_date, time_of_day, when
from session_tui.grammar.controls import ON, Field, Option, ticked
from session_tui.names import fold
from session_tui.remote.web.forms import is_at_once
from session_tui.remote.web.log import folded
from session_tui.remote.web.order import counted
from session_tui.rules.spans import short_span
from session_tui.text import percent, signed
from session_tui.views.notebook import PAGE_LINK
from session_tui.views.planner import HEADINGS, MONEY_HEADINGS
from session_tui.views.status import effect_text

FEW_SUGGESTIONS = 8
"""More than this many are not shown under a box that may stay empty, until something is typed in it."""
TEMPLATES = ("frame", "play", "sheet", "tasks", "notes", "replies", "form")


def _cells(row: str) -> list[str]:
    return re.split(" {2,}", row.strip())


def _json(value: object) -> Markup:
    """For an attribute in single quotes, where double ones need no escape. They would double the page's size."""
    return Markup(str(escape(msgspec.json.encode(value).decode())).replace("&#34;", '"'))


def _suggested(field: Field) -> list[Option]:
    """Those of a text's suggestions that have what is typed. None, once one has been taken."""
    typed = fold(field.value.strip())
    if not (typed or field.is_required) and field.options[FEW_SUGGESTIONS:]:
        return []
    fitting = [each for each in field.options if typed in fold(each.label)]
    return [] if any(each.value == field.value for each in fitting) else fitting


def _confine(tokens: Sequence[Token]) -> None:
    """A link leads to a page or opens a site in a new tab. Nothing else of Markdown's keeps an attribute."""
    for token in tokens:
        address = str(token.attrs.get("href", ""))
        token.attrs = {name: value for name, value in token.attrs.items() if name == "start"}
        if address.startswith(PAGE_LINK):
            token.attrs = {"href": "#", "data-page": unquote(address.removeprefix(PAGE_LINK))}
        elif address.lower().startswith(("https://", "http://")):
            token.attrs = {"href": address, "target": "_blank", "rel": "noopener noreferrer"}
        elif token.type in ("heading_open", "heading_close"):  # They rank below the page's title.
            token.tag = f"h{min(6, int(token.tag[1]) + 2)}"
        _confine(token.children or ())


class Renderer:
    """The templates, compiled once for all pages. Each part of a page is a macro in one of them."""

    def __init__(self) -> None:
        self._markdown = MarkdownIt("js-default", {"breaks": True}).disable("image")
        templates = Environment(
            loader=PackageLoader(__package__),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        templates.filters |= {"signed": signed, "percent": percent, "span": short_span, "markdown": self._prose}
        templates.filters |= {"effect": effect_text, "cells": _cells, "fold": fold, "ticked": ticked}
        templates.filters |= {"counted": counted, "folded": folded, "json": _json, "suggested": _suggested}
        templates.tests |= {"at_once": is_at_once}
        templates.globals |= {"Thing": Thing, "when": when, "short_date": short_date, "hour": time_of_day, "ON": ON}
        templates.globals |= {"PLAN_HEADINGS": (*HEADINGS, *MONEY_HEADINGS)}
        modules = (templates.get_template(f"{name}.html").module for name in TEMPLATES)
        self._macros = {name: macro for module in modules for name, macro in vars(module).items() if callable(macro)}

    def __call__(self, macro: str, *values: object) -> str:
        return str(self._macros[macro](*values)).strip()

    def _prose(self, text: str) -> Markup:
        tokens = self._markdown.parse(text)
        _confine(tokens)
        return Markup(self._markdown.renderer.render(tokens, self._markdown.options, {}))


@cache
def shared_renderer() -> Renderer:
    """The one renderer of the process, so that hosting again compiles no template again."""
    return Renderer()
