"""The project's own pages, and variations on them."""

from pathlib import Path

from scraper import read_page

PAGES = Path(__file__).parents[2] / "fixtures" / "pages"
GUESTS_TEXT = "Je passe mon chemin."
FIRST_TEXT = "[action]attaque le passeur[/action]"


def page_with(name, *swaps):
    """A fixture's bytes, with the first occurrence of each (old, new) pair replaced."""
    text = (PAGES / f"{name}.html").read_text(encoding="utf-8")
    for old, new in swaps:
        assert old in text
        text = text.replace(old, new, 1)
    return text.encode()


def text_read(name, body):
    """The BBCode of a post whose body is served as `body`."""
    return read_page(page_with(name, (GUESTS_TEXT, body))).posts[1].text
