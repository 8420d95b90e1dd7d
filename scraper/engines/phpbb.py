"""phpBB 3.0 to 3.3 in prosilver or subsilver2 and their descendants, and phpBB 2."""

import re

from scraper.bbcode import Dialect, to_bbcode
from scraper.document import Node, blank, classes, first, hrefs, select, text_of
from scraper.engines.protocol import Paths
from scraper.reading import Reading, Skin, mark_guests, unreadable
from scraper.records import Post

# The account's preferences could otherwise reverse the order or hide old posts.
_OLDEST_FIRST = "st=0&sk=t&sd=a"
PATHS = Paths(
    topic="viewtopic.php?t={topic}&" + _OLDEST_FIRST,
    later_page="viewtopic.php?t={topic}&start={start}&" + _OLDEST_FIRST,
    post="viewtopic.php?p={post}&" + _OLDEST_FIRST,
    locate="viewtopic.php?p={post}",
    forum="viewforum.php?f={forum}&st=0&sk=t&sd=d",
    later_forum_page="viewforum.php?f={forum}&start={start}&st=0&sk=t&sd=d",
    login=("ucp.php?mode=login", "login.php"),
    reply="posting.php?mode=reply&t={topic}",
    reply_in_forum="posting.php?mode=reply&f={forum}&t={topic}",
    compose="ucp.php?i=pm&mode=compose",
    inbox="ucp.php?i=pm&folder=inbox",
    private="ucp.php?i=pm&mode=view&f=0&p={message}",
    last_post_field="topic_cur_post_id",
)

_PROSILVER = Skin(
    "prosilver",
    author=(
        "p.author [class*=username]",
        "p.author strong a",
        ".postprofile .username, .postprofile .username-coloured",
        "p.author strong",
        ".username, .username-coloured",
    ),
    date=("p.author",),
    body=("div.content", ".content"),
)
_SUBSILVER2 = Skin(
    "subsilver2",
    author=(".postauthor",),
    date=("td.gensmall",),
    body=("div.postbody",),
)
_PHPBB2 = Skin("phpbb2", author=("span.name b",), date=("td + td span.postdetails",), body=())

_MODERN = Dialect(keeps_newlines=True, strike="s")
_TABLES = Dialect(keeps_newlines=False, strike="s")
_POST_ID = re.compile(r"p(\d{1,12})")
_MEMBER = re.compile(r"mode=viewprofile&u=(\d{1,12})")
_SIGNATURE_RULE = "\n" + "_" * 17


def find_posts(root: Node, selector: str | None) -> list[tuple[int, Node, Skin]]:
    if selector:
        numbered = ((re.search(r"\d{1,12}", n.get("id", "")), n) for n in select(root, selector))
        return [(int(found[0]), node, _PROSILVER) for found, node in numbered if found]
    return [
        (int(found[1]), node, _PROSILVER)
        for node in root.iter("div", "article")
        if (name := node.get("id")) and (found := _POST_ID.fullmatch(name))
    ] or _find_tables(root)


def _find_tables(root: Node) -> list[tuple[int, Node, Skin]]:
    posts = []
    for anchor in root.iter("a"):
        if found := re.fullmatch(r"(p?)(\d{1,12})", anchor.get("name", "")):
            holder, skin = ("table", _SUBSILVER2) if found[1] else ("tr", _PHPBB2)
            node = next(anchor.iterancestors(holder), None)
            if node is not None and first(node, *skin.author) is not None:
                posts.append((int(found[2]), node, skin))
    return posts


def read_posts(root: Node, reading: Reading) -> tuple[str, list[Post]]:
    found = find_posts(root, reading.selectors.get("post"))
    if not found:
        return "", []
    skin = reading.adapt(found[0][2])
    posts = []
    for post_id, node, _ in found:
        if "deleted" not in classes(node):
            posts.append(_read_post(post_id, node, skin, reading))
        blank(node)
    return skin.name, mark_guests(posts)


def _read_post(post_id: int, node: Node, skin: Skin, reading: Reading) -> Post:
    text = _take_text(node, skin, reading)
    if text is None:
        raise unreadable("body", post_id)
    author = first(node, *skin.author)
    if author is None:
        raise unreadable("author", post_id)
    author_id = _author_id(node, author, skin)
    return Post(
        id=post_id,
        author=text_of(author),
        author_id=author_id,
        guest=False if author_id else _is_guest(node),
        time=reading.time_of(node, skin),
        text=text,
        pending=any("unapproved" in classes(notice) for notice in node.iter("p")),
    )


def _take_text(node: Node, skin: Skin, reading: Reading) -> str | None:
    """The body as BBCode; it is then taken out of the tree."""
    reading.drop_signatures(node)
    body = first(node, *skin.body)
    if body is None:
        return _take_phpbb2_text(node) if skin.name == "phpbb2" else None
    text = to_bbcode(body, _MODERN if skin.name == "prosilver" else _TABLES)
    blank(body)
    return text


def _take_phpbb2_text(node: Node) -> str | None:
    """Quotes cut the body into several spans, which share a cell with the signature."""
    span = first(node, "span.postbody")
    cell = None if span is None else span.getparent()
    if cell is None:
        return None
    for notice in select(cell, "span.gensmall"):
        blank(notice)
    text = to_bbcode(cell, _TABLES)
    blank(cell)
    return text.rpartition(_SIGNATURE_RULE)[0].rstrip() if _SIGNATURE_RULE in text else text


def _author_id(node: Node, author: Node, skin: Skin) -> int | None:
    links = hrefs(next(author.iterancestors("a"), author))
    if skin.name != "prosilver":
        # Table skins link to the profile from a button, which phpBB 2 puts in the next row.
        buttons = node.getnext() if skin.name == "phpbb2" else node
        for signature in select(node, ".postbody"):
            blank(signature)
        pictured = [] if buttons is None else buttons.xpath("descendant::a[img]/@href")
        links += map(str, pictured)
    found = next(filter(None, map(_MEMBER.search, links)), None)
    return int(found[1]) if found and int(found[1]) > 1 else None


def _is_guest(node: Node) -> bool | None:
    """For a name with no link: members have a post count or a joining date beside it."""
    if first(node, "dd.profile-posts, dd.profile-joined") is not None:
        return False
    profile = first(node, ".postprofile", "span.postdetails")
    return None if profile is None else not re.search(r": ?\d", text_of(profile))


def read_private(root: Node, message_id: int, reading: Reading) -> Post | None:
    node = first(root, "div.post.pm", "div.post")
    if node is None:
        return None
    skin = reading.adapt(_PROSILVER)
    return _read_post(message_id, node, skin, reading)


def logged_in(root: Node) -> bool:
    for link in root.iter("a"):
        href, is_typed = link.get("href", ""), "postlink" in link.get("class", "")
        if ("mode=logout" in href or "logout=true" in href) and not is_typed:
            return True
    return any(item.get("id") == "username_logged_in" for item in root.iter("li"))
