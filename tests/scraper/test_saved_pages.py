"""`greffier read`, and the states in which a page reaches a disk."""

import codecs
import json
import quopri

import pytest

from greffier.cli.read import read
from scraper import MAX_PAGE_BYTES, ScraperError, read_page
from tests.scraper.pages import GUESTS_TEXT, page_with

RAW = page_with("phpbb_prosilver_3.3", (GUESTS_TEXT, "L’œil"))
TEXT = RAW.decode()
ARCHIVE = (
    b'From: <Saved by a browser>\r\nContent-Type: multipart/related; boundary="cut"\r\n\r\n'
    b"--cut\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
    + quopri.encodestring(RAW)
    + b"\r\n--cut--\r\n"
)
VARIANTS = {
    "bom": codecs.BOM_UTF8 + RAW,
    "crlf": RAW.replace(b"\n", b"\r\n"),
    "utf-16": TEXT.encode("utf-16"),
    "windows-1252": TEXT.replace("UTF-8", "ISO-8859-1").encode("cp1252"),
    "windows-1252 said to be utf-8": TEXT.encode("cp1252"),
    "utf-8 said to be windows-1252": RAW.replace(b"UTF-8", b"windows-1252"),
    "unknown charset": TEXT.replace("UTF-8", "rot13").encode("cp1252"),
    "absolute links": b"<!-- saved -->\n" + RAW.replace(b'"./', b'"https://jeu.invalid/jdr/'),
    "xml declaration": b'<?xml version="1.0" encoding="UTF-8"?>\n' + RAW,
    "single-file archive": ARCHIVE,
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_page_reads_the_same_however_it_was_saved(variant):
    page = read_page(VARIANTS[variant])
    assert page == read_page(RAW)
    assert page.posts[1].text == "L’œil"


UNUSABLE = {
    "empty": (b"", "not_a_topic"),
    "binary": (bytes(range(256)) * 20, "not_a_topic"),
    "half": (RAW[: len(RAW) // 2], "truncated"),
    "open comment": (page_with("forumactif_blank", (GUESTS_TEXT, "<!--")), "truncated"),
    "huge": (b" " * (MAX_PAGE_BYTES + 1), "too_large"),
    "all tags": (b"<i>" * 200_001, "too_large"),
    "limit": (b"<html><body><h1>Request limit exceeded</h1></body></html>", "rate_limited"),
    "challenge": (b"<html><head><title>Just a moment...</title></head></html>", "blocked"),
}


@pytest.mark.parametrize("kind", UNUSABLE)
def test_what_is_not_a_whole_topic_page_is_a_named_error(kind):
    raw, code = UNUSABLE[kind]
    with pytest.raises(ScraperError) as error:
        read_page(raw)
    assert error.value.code == code


def test_read_prints_a_line_a_file_and_goes_on_after_a_bad_one(tmp_path, capsys):
    good = tmp_path / "gué.html"
    good.write_bytes(RAW)
    assert read([tmp_path / "absent.html", tmp_path, good], as_json=True) == 1
    absent, folder, page = map(json.loads, capsys.readouterr().out.splitlines())
    assert (absent["error"], folder["error"]) == ("unreadable_file", "unreadable_file")
    assert (page["file"], page["engine"]) == (str(good), "phpbb")
    assert page["posts"][1] == {
        "id": 102,
        "author": "Un colporteur",
        "author_id": None,
        "time": "2020-03-04T07:30:00Z",
        "text": "L’œil",
    }


def test_read_for_people_shows_posts_without_their_escape_sequences(tmp_path, capsys):
    file = tmp_path / "page.html"
    file.write_bytes(page_with("phpbb_prosilver_3.3", (GUESTS_TEXT, "a\x1b[2Jb")))
    assert read([file], as_json=False) == 0
    shown = capsys.readouterr().out
    assert "#102  Un colporteur (guest)  2020-03-04 07:30 UTC" in shown
    assert "\x1b" not in shown
