"""Forumactif (Forumotion, Foroactivo, Forumeiros): its stock skins, Blank Theme, and rewrites."""

import re
from copy import deepcopy
from dataclasses import replace

from scraper.bbcode import Dialect, to_bbcode
from scraper.dice import announced_rolls, inline_rolls
from scraper.document import Node, blank, classes, first, hrefs, number_of, select, text_of
from scraper.engines.protocol import Paths
from scraper.engines.themes import MEMBER_LINK, likely_author, likely_body, text_depth
from scraper.errors import ScraperError
from scraper.reading import Reading, Skin, mark_guests, unreadable
from scraper.records import Post

PATHS = Paths(
    topic="t{topic}-",
    later_page="t{topic}p{start}-",
    post=None,
    locate="viewtopic?p={post}",
    forum="f{forum}-",
    later_forum_page="f{forum}p{start}-",
    login=("login",),
    reply="post?t={topic}&mode=reply",
    reply_in_forum=None,
    compose="privmsg?mode=post",
    inbox="privmsg?folder=inbox",
    private="privmsg?folder=inbox&mode=read&p={message}",
    last_post_field="lt",
)

_BYLINE = ("p.author a[href*='/u']", ".postprofile dt strong", ".postprofile-head strong")
# A skin is recognised by its last body selector together with one of its author selectors.
_SKINS = (
    Skin("blank", (".post_pseudo",), (".post_date",), (".post_message > div", ".post_message")),
    Skin("modernbb", (".postprofile-name",), (".topic-date",), (".content > div", ".content")),
    Skin("awesomebb", (".post-author-name",), (".post-date",), (".post-content",)),
    Skin("mobile", (".post-details",), (".post-info .h3",), (".post-content",)),
    Skin("punbb", ("h4.username",), (".posthead",), (".entry-content",)),
    Skin("invision", (*_BYLINE, "p.author"), ("p.author",), (".post-entry > div", ".post-entry")),
    Skin("phpbb3", (*_BYLINE, "p.author"), ("p.author",), (".content > div", ".content")),
    Skin("phpbb2", ("span.name",), ("td + td span.postdetails",), (".postbody > div", ".postbody")),
)
_REWRITTEN = Skin("custom", (), (), ())
_SIGNATURES = ".signature_div, .sig-content, .post-signature"

_DIALECT = Dialect(keeps_newlines=False, strike="strike")
_SESSION = re.compile(r"""_userdata\[["']session_logged_in["']\]\s*=\s*(\d)""")
_POST_CLASS = re.compile(r"(?:^|\s)post--(\d{1,12})(?:\s|$)")
_BY = re.compile(r"(?:^|\s)(?:par|by|por|von|da) (.+)")
_DATE_AHEAD = re.compile(
    r" (?:(?:le|on|em|el|am) )?(?:Hier|Aujourd|Today|Yesterday|Ho[jy]|Ontem|Ayer|"
    r"\w{3} (?:\w{3} )?\d{1,2}\b|\d+[/.-]\d)"
)
_EDIT_NOTICE = re.compile(
    r"(?:Dernière édition par|Last edited by|Última edi(?:ção|ción) por) [^\n]{1,200}"
    r"(?:édité|edited|editado) \d+ [^\n]*$"
)
_GUEST_RANKS = frozenset({"Invité", "Guest", "Invitado", "Convidado", "Gast", "Ospite"})
_FOUNDER = 1


def session_flag(root: Node) -> bool | None:
    """What the platform's inline script says of the log-in; None on any other page."""
    for script in root.iter("script"):
        if found := _SESSION.search(script.text or ""):
            return found[1] == "1"
    return None


def logged_in(root: Node) -> bool:
    flag = session_flag(root)
    return any("logout=" in href for href in hrefs(root)) if flag is None else flag


def has_posts(root: Node) -> bool:
    """Whether the page marks posts as Forumactif does, other than inside a phpBB post."""
    posts = _find_posts(root, None)
    holders = posts[0][1].iterancestors() if posts else ()
    return bool(posts) and not any(re.fullmatch(r"p\d+", n.get("id", "")) for n in holders)


def _find_posts(root: Node, selector: str | None) -> list[tuple[int, Node]]:
    posts: list[tuple[int, Node]] = []
    nodes = select(root, selector) if selector else root.xpath("//@class[contains(., 'post--')]/..")
    for node in nodes:
        found = _POST_CLASS.search(node.get("class", ""))
        if selector and not found:
            found = re.search(r"(\d{1,12})", node.get("id", ""))
        # The phpBB2 skin marks a second row, which holds the buttons.
        if found and (not posts or posts[-1][0] != int(found[1])):
            posts.append((int(found[1]), node))
    return posts


def read_posts(root: Node, reading: Reading) -> tuple[str, list[Post]]:
    found = _find_posts(root, reading.selectors.get("post")) or [
        (int(number), node)
        for node in select(root, ".post[id]")
        if (number := node.get("id", "").removeprefix("p")).isdecimal() and len(number) < 13
    ]
    if not found:
        return "", []
    skin = reading.adapt(_skin_of(found[0][1]))
    parted = _untangle(found, skin)
    sound = [post_id for post_id, _, typed in parted if post_id and not typed]
    posts: dict[int, Post] = {}
    for post_id, node, typed in parted:
        if post_id and post_id not in posts and not typed:
            posts[post_id] = _read_post(post_id, node, skin, reading)
        elif max(posts, default=0) < post_id and all(post_id < n for n in sound if n not in posts):
            posts |= _read_doubtful(post_id, node, skin, reading)
    for _, node in found:
        blank(node)
    return skin.name, mark_guests(list(posts.values()))


def _read_doubtful(post_id: int, node: Node, skin: Skin, reading: Reading) -> dict[int, Post]:
    """A post inside another's text is a forgery, or a real one that an unclosed tag swallowed.

    Nothing tells which, so it is passed on as a guest's: seen, and not obeyed.
    """
    try:
        post = _read_post(post_id, node, skin, reading)
    except ScraperError:
        return {}
    return {post_id: replace(post, author_id=None, guest=True, rolls=())}


def _skin_of(post: Node) -> Skin:
    """Markup typed inside a body can imitate another skin, so an author found there is void."""
    matches = [
        (skin, author)
        for skin in _SKINS
        if (author := first(post, *skin.author)) is not None
        and first(post, skin.body[-1]) is not None
    ]
    bodies = {first(post, *skin.body) for skin, _ in matches}
    for skin, author in matches:
        if not bodies.isdisjoint(author.iterancestors()):
            continue
        depth = text_depth(author, post)
        rival = likely_author(post) if depth else None
        if rival is None or text_depth(rival, post) >= depth:
            return skin
    return _REWRITTEN


def _untangle(found: list[tuple[int, Node]], skin: Skin) -> list[tuple[int, Node, bool]]:
    """Part posts that an unclosed tag has nested, and mark those that lay in another's text."""
    nodes = {node for _, node in found}
    nested = {node for node in nodes if not nodes.isdisjoint(node.iterancestors())}
    texts = {first(node, *skin.body) for node in nodes if nested}
    texts.update(sign for node in nodes if nested for sign in select(node, _SIGNATURES))
    parted = []
    for post_id, node in reversed(found):
        if node in nested:
            typed = skin.name == _REWRITTEN.name or not texts.isdisjoint(node.iterancestors())
            parted.append((post_id, deepcopy(node), typed))
            blank(node)
        else:
            parted.append((post_id, node, False))
    return parted[::-1]


def _read_post(post_id: int, node: Node, skin: Skin, reading: Reading) -> Post:
    reading.drop_signatures(node, _SIGNATURES)
    body = _body_of(node, skin)
    if body is None:
        raise unreadable("body", post_id)
    rolls = inline_rolls(body, "", reading.dice_faces)
    text = _EDIT_NOTICE.sub("", to_bbcode(body, _DIALECT)).rstrip()
    blank(body)
    author = _author_of(node, skin)
    if not author:
        raise unreadable("author", post_id)
    author_id = _author_id(node, author)
    guest = False if author_id else _is_guest(node)
    rolls = tuple(replace(roll, roller=author) for roll in rolls)
    if not guest and _rolls_dice(author, author_id, reading.dice_account):
        rolls += announced_rolls(text, reading.dice_faces)
    return Post(post_id, author, author_id, guest, reading.time_of(node, skin), text, rolls=rolls)


def _rolls_dice(author: str, author_id: int | None, account: str | None) -> bool:
    return author.casefold() == account.casefold() if account else author_id == _FOUNDER


def _body_of(post: Node, skin: Skin) -> Node | None:
    body = first(post, *skin.body)
    if body is None:
        return likely_body(post)
    if skin.name == "punbb":
        return _innermost_wrapper(body)
    holder = body.getparent()
    if holder is not None and holder is first(post, skin.body[-1]) and _has_loose_text(holder):
        # The theme has no wrapper, so that `div` is the member's; or the member closed it early.
        return holder
    return body


def _has_loose_text(holder: Node) -> bool:
    """Text beside the wrapper other than an edit notice, which always gives an hour."""
    texts = (holder.text, *(child.tail for child in holder))
    return any(text and text.strip() and not re.search(r"\d:\d\d", text) for text in texts)


def _innermost_wrapper(body: Node) -> Node:
    """PunBB nests the message in bare `div`s, beside the edit notice's paragraph."""
    while len(body) and body[0].tag == "div" and not body[0].attrib and not _has_loose_text(body):
        if any(text_of(node) and node.tag != "p" for node in body[0].itersiblings()):
            break
        body = body[0]
    return body


def _author_of(post: Node, skin: Skin) -> str:
    node = first(post, *skin.author)
    if node is None:
        node = likely_author(post)
    if node is None or not {"author", "post-details"}.intersection(classes(node)):
        return text_of(node)
    # A byline: "par NAME", and on some skins the date.
    if (name := first(node, "a[href*='/u']", ".usr_grp_clr", "strong")) is not None:
        return text_of(name)
    words = found[1] if (found := _BY.search(text_of(node))) else text_of(node)
    return _DATE_AHEAD.split(words)[0]


def _author_id(post: Node, author: str) -> int | None:
    """Only a link that bears the author's name is theirs: profiles link to other members too."""
    for link in post.iter("a"):
        if found := MEMBER_LINK.search(link.get("href", "")):
            names = (text_of(link), *(image.get("alt") for image in link.iter("img")))
            if author in names:
                return int(found[1]) or None
    return number_of(first(post, ".postprofile-avatar[data-id]"), "data-id") or None


def _is_guest(post: Node) -> bool | None:
    ranked = any(text.strip() in _GUEST_RANKS for text in post.itertext())
    return True if ranked or first(post, "[data-id='-1']") is not None else None


def read_private(root: Node, message_id: int, reading: Reading) -> Post | None:
    node = first(root, ".post", ".post-wrap", ".post-section")
    if node is None:
        return None
    return _read_post(message_id, node, reading.adapt(_skin_of(node)), reading)
