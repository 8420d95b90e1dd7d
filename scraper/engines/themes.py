"""Finding a post's author and body in a rewritten theme, from structure and class names."""

import re

from scraper.document import Node, text_of

MEMBER_LINK = re.compile(r"(?:/u|mode=viewprofile&u=)(\d{1,12})$")

_NAME = re.compile("pseudo|name|author|auteur|nom|poster|usr_grp_clr", re.IGNORECASE)
_TEXT = re.compile("content|contenu|message|msg|prose|text|corps", re.IGNORECASE)
_PROFILE = re.compile("profil|avatar|user|rank|field|champ", re.IGNORECASE)
_LONGEST_NAME = 60


def likely_author(post: Node) -> Node | None:
    """The first member's link, coloured name, or short text whose class says it is a name."""
    named = [node for node in post.iterdescendants() if _names_author(node)]
    best = min(named, key=lambda node: text_depth(node, post), default=None)
    if best is None:
        return None
    return next((node for node in named if best in node.iterancestors()), best)


def likely_body(post: Node) -> Node | None:
    """The block with most text that holds neither profile nor byline."""
    author = likely_author(post)
    around = set() if author is None else {author, *author.iterancestors()}
    blocks = [
        block
        for block in post.iterdescendants("div", "td", "section", "article")
        if block not in around and not any(map(_PROFILE.search, _classes_up(block, post)))
    ]
    named = [block for block in blocks if _TEXT.search(block.get("class", ""))]
    named = named or [block for block in blocks if "body" in block.get("class", "")]
    # A post that is only a picture must not lose to the date beside it.
    dateless = [block for block in blocks if not re.search(r"\d:\d\d$", text_of(block))]
    return max(named or dateless or blocks, key=lambda block: len(text_of(block)), default=None)


def text_depth(node: Node, post: Node) -> int:
    """How many blocks of text lie around a node: the more, the likelier that a member typed it."""
    return sum(1 for names in _classes_up(node, post)[1:] if _TEXT.search(names))


def _classes_up(node: Node, post: Node) -> list[str]:
    """The classes of a node and of its ancestors within the post."""
    names = []
    for holder in (node, *node.iterancestors()):
        if holder is post:
            break
        names.append(holder.get("class", ""))
    return names


def _names_author(node: Node) -> bool:
    names = node.get("class", "")
    hinted = _NAME.search(names) or MEMBER_LINK.search(node.get("href", ""))
    return bool(hinted) and "mentiontag" not in names and 0 < len(text_of(node)) <= _LONGEST_NAME
