"""Pages that are not what was asked for, and what a board's messages mean."""

import re

from scraper.document import Node, first, hrefs, select, text_of
from scraper.errors import ScraperError

_MESSAGES = (
    "#message p",
    "h1.page-title + p, h1.page-title + .panel p, h1.page-title + .block p",
    "p.message",
    "div.msg",
)
# Some skins use these for their widgets and footers as well.
_BLOCKS = (
    "table.forumline td[align=center] span.gen, table.tablebg p.gen",
    ".block-content",
    "span.gen",
)
_CAPTCHA = (
    "input[name=confirm_code], input[name=qa_answer], #funcaptcha, .g-recaptcha, .h-captcha, "
    ".cf-turnstile"
)
_CHALLENGE = "#challenge-form, #cf-wrapper, #challenge-error-text, #cf-error-details"
_MEANINGS = tuple(
    (code, re.compile(pattern))
    for code, pattern in (
        ("captcha", r"tentatives de connexion|login attempts|n[úu]mero m[áa]ximo de \d+ intentos"),
        ("rate_limited", r"request limit|too many requests|trop de requêtes"),
        ("bad_token", r"form was invalid|envoi du formulaire|formulaire.{0,20}(?:in|pas )valide"),
        ("flood", r"so soon after|devez patienter|(?:si|aussi|trop) (?:tôt|vite|rapide)|"
                  r"anti-?flood|flood control|contrôle d[eu] flood"),
        ("too_long", r"maximum number of allowed char|maxim\w+ de caractères|trop long|too long|"
                     r"longueur de votre message"),
        ("held", r"(?:be|être) (?:approved|approuvé|validé)|attente de (?:valid|modér|approb)"),
        ("posted", r"avec succès|successfully|con éxito|com sucesso|a été envoyé|has been sent"),
        ("locked", r"is locked|est verrouillé|está bloqueado"),
        ("missing_topic", r"not exist|no posts exist|n'existe (?:pas|plus)|introuvable|no existe"),
        ("board_disabled", r"currently unavailable|indisponible|maintenance|en construction"),
        ("blocked", r"been banned|été banni|êtes banni|été exclu"),
        ("login_required", r"logged in to|être (?:inscrit et )?connecté"),
        ("forbidden", r"not authori[sz]ed|pas autorisé|ne pouvez pas|seuls les|sorry, but only|"
                      r"you cannot"),
    )
)  # fmt: skip
_BY_STATUS = {401: "blocked", 403: "forbidden", 404: "missing_topic", 410: "missing_topic"}
_EXPLANATIONS = {
    "login_required": "The board shows this page to members only: give Greffier an account, or "
    "save the page while logged in.",
    "forbidden": "The account may not use this page: grant it the permission on the board.",
    "missing_topic": "The board has no such topic or page: check the address.",
    "board_disabled": "The board is closed for now: wait until it reopens.",
    "locked": "The topic is locked: unlock it on the board.",
    "captcha": "The board asks for a captcha, which Greffier does not solve: log in once with a "
    "browser, or poll from a saved page.",
    "blocked": "The board or its host turns Greffier away: ask its administrator, try from "
    "another network, or poll from a saved page.",
    "rate_limited": "The board finds requests too frequent: raise the delay between them.",
    "print_view": "This is the print view, which has no post ids: save the ordinary topic page.",
    "no_posts": "This topic page shows no post that Greffier can find: set the board's selectors.",
    "not_a_topic": "This is not a topic page of phpBB or Forumactif: check the address or file.",
}


def meaning_of(message: str) -> str | None:
    words = message.lower().replace("’", "'")
    return next((code for code, pattern in _MEANINGS if pattern.search(words)), None)


def message_of(root: Node) -> str:
    """The text of an information page. A block that may be a mere widget counts only if alone."""
    for selector in _MESSAGES:
        if texts := [text_of(node)[:400] for node in select(root, selector)[:5]]:
            return next(filter(meaning_of, texts), texts[0])
    blocks = next(filter(None, (select(root, selector) for selector in _BLOCKS)), [])
    return text_of(blocks[0])[:400] if len(blocks) == 1 else ""


def login_form(root: Node) -> Node | None:
    """The log-in page's own form, before any that a theme puts in its header."""
    forms = [form for form in root.iter("form") if first(form, "input[name=password]") is not None]
    named = [f for f in forms if f.get("id") == "login" or f.get("name") == "form_login"]
    return (named or forms)[-1] if forms else None


def has_captcha(node: Node) -> bool:
    return first(node, _CAPTCHA) is not None


def quoting(message: str) -> str:
    """The board's own words, to end an error's text with."""
    return f" The board says: “{message}”" if message else ""


def error(code: str, message: str = "") -> ScraperError:
    return ScraperError(code, _EXPLANATIONS[code] + quoting(message))


def turned_away(root: Node) -> str | None:
    """The code of a page that the host served in the board's stead."""
    title = text_of(root.find("head/title")).lower()
    if len(hrefs(root)) > 8:
        return None
    if first(root, _CHALLENGE) is not None or title.startswith(("just a moment", "attention req")):
        return "blocked"
    limited = meaning_of(text_of(root)[:2000]) == "rate_limited"
    return "rate_limited" if limited and first(root, ".post, textarea") is None else None


def diagnose(root: Node, status: int = 200) -> ScraperError:
    """Name what a page is, given that it lacks the posts or the form that were expected."""
    if code := turned_away(root):
        return error(code)
    if first(root, "textarea[name=message]") is not None and not _looks_like_topic(root):
        return error("not_a_topic")
    message = message_of(root)
    if (code := meaning_of(message)) in _EXPLANATIONS:
        return error(code, message)
    if first(root, "div.page-number, .post > div.date") is not None:
        return error("print_view")
    if _looks_like_topic(root):
        return error("no_posts")
    if code := _BY_STATUS.get(status):
        return error("blocked" if code == "forbidden" and not message else code, message)
    form = login_form(root)
    if has_captcha(root if form is None else form):
        return error("captcha")
    if form is not None and first(root, "a.topictitle, a.forumtitle, a.forumlink") is None:
        return error("login_required")
    return error("not_a_topic", message)


def _looks_like_topic(root: Node) -> bool:
    return any("mode=reply" in href and "#" not in href for href in hrefs(root))
