"""Checking a board without posting."""

from collections.abc import Callable

from scraper.engines import engine_of
from scraper.errors import ScraperError
from scraper.messages import reply_form
from scraper.records import Finding, Page
from scraper.visit import Visit

_NAMES = {"phpbb": "phpBB", "forumactif": "Forumactif"}


def examine(visit: Visit, find_topic: Callable[[], int] | None) -> list[Finding]:
    """Each check rests on those before it, so the first failure ends the list."""
    findings = []
    check = "engine"
    try:
        findings.append(_engine(visit))
        check = "login"
        findings.append(_login(visit))
        if find_topic is not None:
            check = "posts"
            topic_id = find_topic()
            page = visit.page(visit.paths.topic.format(topic=topic_id))
            findings += _posts(page)
            check = "reply"
            if visit.account.exists:
                reply_form(visit, topic_id)
                findings.append(Finding(check, True, "The account is given the reply form."))
    except ScraperError as error:
        cause, _, remedy = str(error).partition(": ")
        findings.append(Finding(check, False, f"{cause}.", remedy[:1].upper() + remedy[1:]))
    return findings


def _engine(visit: Visit) -> Finding:
    home = visit.session.get("")
    seen = engine_of(home.root)
    if seen is None:
        raise ScraperError(
            "unknown_engine",
            f"{visit.session.base} looks like neither phpBB nor Forumactif: check the address.",
        )
    if seen != (visit.settings.engine or seen):
        raise ScraperError(
            "unknown_engine", f"The board runs {_NAMES[seen]}: set engine to {seen}."
        )
    visit.memory["engine"] = seen
    return Finding("engine", True, f"{_NAMES[seen]} at {visit.session.base}")


def _login(visit: Visit) -> Finding:
    if not visit.account.exists and not visit.settings.username:
        return Finding("login", True, "No account: Greffier reads as a guest, and the GM pastes.")
    visit.account.log_in(visit.software)
    return Finding("login", True, f"Logged in as {visit.settings.username}.")


def _posts(page: Page) -> list[Finding]:
    known = page.skin != "custom"
    named = all(post.author_id or post.guest for post in page.posts)
    dated = sum(post.time is not None for post in page.posts)
    return [
        Finding(
            "skin",
            True,
            page.skin if known else "A rewritten theme, read by its structure.",
            "" if known else "Save a page and check its reading; set selectors if it is wrong.",
        ),
        Finding("posts", True, f"{len(page.posts)} on the first page of “{page.title}”."),
        Finding(
            "authors",
            True,
            "Known by account id." if named else "Known by name only: the page shows no ids.",
            "" if named else "Let Greffier see profiles, so that renaming a member is harmless.",
        ),
        Finding(
            "dates",
            True,
            f"{dated} of {len(page.posts)} read.",
            "" if dated else "Choose a date format with a year, or set the `date` selector.",
        ),
    ]
