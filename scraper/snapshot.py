"""A page with its secrets removed, fit for a bug report."""

import re
from collections.abc import Iterable
from html import escape
from urllib.parse import quote_plus

from bs4 import BeautifulSoup, Comment

from scraper.document import in_utf8

MASK = "removed"

_SECRET_FIELD = re.compile(r"sid|tid|token|auth|key|hash|pass|mail|confirm|checksum", re.IGNORECASE)
_SECRET_PARAMETER = re.compile(r"([?&;](?:sid|tid|key|hash|k|token|auth)=)[^&\"'#\s<]+")
_HEX_TOKEN = re.compile(r"\b[0-9a-f]{32,}\b")
_NEEDED_SCRIPT = re.compile(
    r"""_userdata\[["'](?:session_logged_in|tpl_used)["']\]\s*=\s*["']?\w+["']?;?"""
)


def without_secrets(raw: bytes, charset: str, secrets: Iterable[str]) -> bytes:
    """Scripts and comments go whole, but for the two lines by which Forumactif is known."""
    # The line end keeps Beautiful Soup from taking a short answer for a file name.
    soup = BeautifulSoup(in_utf8(raw, charset).decode() + "\n", "lxml")
    for comment in soup.find_all(string=lambda text: isinstance(text, Comment)):
        comment.extract()
    for script in soup.find_all("script"):
        script.string = " ".join(_NEEDED_SCRIPT.findall(script.string or ""))
    for field in soup.select("input[name][value]"):
        if _SECRET_FIELD.search(str(field["name"])):
            field["value"] = MASK
    page = _HEX_TOKEN.sub(MASK, _SECRET_PARAMETER.sub(rf"\1{MASK}", soup.decode()))
    for secret in filter(None, secrets):
        for spelling in (secret, escape(secret, quote=False), escape(secret), quote_plus(secret)):
            page = page.replace(spelling, MASK)
    return page.encode(errors="replace")
