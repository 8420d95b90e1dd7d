"""A board's forms, filled in and encoded as a browser would."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from urllib.parse import urlencode

from scraper.document import Node, first
from scraper.records import Form
from scraper.session import Answer, Session

_BUTTONS = frozenset({"submit", "button", "image", "reset", "file"})


def message_form(root: Node) -> Node | None:
    """The full form for writing a post or a private message, not a topic page's quick reply."""
    for form in root.iter("form"):
        quick = form.get("id") in ("quick_reply", "qr_postform")
        if not quick and first(_scope(form), "textarea[name=message]") is not None:
            return form
    return None


def _scope(form: Node) -> Node:
    """Table skins open a form where HTML allows none, which leaves its fields beside it."""
    parent = form.getparent()
    return parent if len(form) == 0 and parent is not None else form


def fields_of(form: Node) -> Iterator[tuple[str, str]]:
    """Every field that a browser would send, repeated names included, and no button."""
    for node in _scope(form).iter("input", "textarea", "select"):
        name, kind = node.get("name"), node.get("type", "text").lower()
        if not name or node.get("disabled") is not None or kind in _BUTTONS:
            continue
        if node.tag == "textarea":
            yield name, node.text or ""
        elif node.tag == "select":
            unasked = () if node.get("multiple") is not None else ("option",)
            if (option := first(node, "option[selected]", *unasked)) is not None:
                yield name, option.get("value", option.text or "")
        elif kind not in ("checkbox", "radio"):
            yield name, node.get("value", "")
        elif node.get("checked") is not None:
            yield name, node.get("value", "on")


def number_in(form: Node, name: str) -> int | None:
    value = dict(fields_of(form)).get(name, "")
    return int(value) if re.fullmatch(r"\d{1,12}", value) else None


def offers(form: Node, name: str) -> bool:
    return any(node.get("name") == name for node in _scope(form).iter())


def load(session: Session, answer: Answer, form: Node, ticked: tuple[str, ...] = ()) -> Form:
    """The form of a page just fetched, with those of the `ticked` boxes that it has."""
    action = session.resolve(answer.url, form.get("action") or answer.url)
    loaded = Form(action, tuple(fields_of(form)), answer.charset, session.pace.clock())
    return filled(loaded, {name: "on" for name in ticked if offers(form, name)})


def filled(form: Form, values: Mapping[str, str]) -> Form:
    kept = (pair for pair in form.fields if pair[0] not in values)
    return replace(form, fields=(*kept, *values.items()))


def encode(form: Form) -> bytes:
    """What the page's charset lacks goes as `&#NNNN;`, which such boards expect."""
    return urlencode(form.fields, encoding=form.charset, errors="xmlcharrefreplace").encode()
