"""How long a page may be, and how long a board finds a message."""

from html import escape

from scraper.records import Engine

MAX_PAGE_BYTES = 8_000_000


def message_length(text: str, engine: Engine) -> int:
    """phpBB counts characters once HTML is escaped; Forumactif is taken to count bytes."""
    escaped = escape(text.replace("\r\n", "\n"), quote=False).replace('"', "&quot;")
    if engine == "phpbb":
        return len(escaped)
    return len(escaped.replace("\n", "\r\n").encode(errors="replace"))
