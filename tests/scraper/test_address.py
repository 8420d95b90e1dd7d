import subprocess
import sys

import pytest

from scraper import Address, ScraperError, message_length, parse_address, topic_url

ROOT = "https://jeu.invalid/"


@pytest.mark.parametrize(
    ("path", "folder", "engine", "topic", "post", "forum"),
    [
        ("", "", None, None, None, None),
        ("jdr/forum", "jdr/forum/", None, None, None, None),
        ("jdr/index.php?sid=1", "jdr/", "phpbb", None, None, None),
        ("jdr/viewtopic.php?f=3&t=12&start=20&sid=ab", "jdr/", "phpbb", 12, None, 3),
        ("viewtopic.php?p=35#p35", "", "phpbb", None, 35, None),
        ("viewtopic.php?t=12&view=unread#unread", "", "phpbb", 12, None, None),
        ("viewforum.php?f=3", "", "phpbb", None, None, 3),
        ("t12-le-pont", "", "forumactif", 12, None, None),
        ("t12p25-l%C3%A9p%C3%A9e-f3#345", "", "forumactif", 12, 345, None),
        ("t12-pont?view=newest", "", "forumactif", 12, None, None),
        ("f3p50-arene", "", "forumactif", None, None, 3),
        ("c2-jeu", "", "forumactif", None, None, None),
        ("u5", "", "forumactif", None, None, None),
        ("privmsg?folder=inbox", "", "forumactif", None, None, None),
        ("login?redirect=%2Ft12-a", "", "forumactif", None, None, None),
        ("viewtopic?t=12&topic_name#345", "", "forumactif", 12, 345, None),
        ("viewtopic.forum?t=12", "", "forumactif", 12, None, None),
        ("le-pont-t12-25.htm", "", "forumactif", 12, None, None),
        ("t1000-contre-nous-t12.htm", "", "forumactif", 12, None, None),
        ("arene-f3/le-pont-t12.htm", "", "forumactif", 12, None, 3),
        ("le-pont-p345.htm", "", "forumactif", None, 345, None),
        ("arene-f3/", "", "forumactif", None, None, 3),
    ],
)
def test_a_pasted_address_is_understood(path, folder, engine, topic, post, forum):
    assert parse_address(ROOT + path) == Address(ROOT + folder, engine, topic, post, forum)


@pytest.mark.parametrize(
    "url", ["https://jeu.invalid:443/t12-a", "jeu.invalid/t12-a?de=https://ailleurs.invalid/"]
)
def test_the_usual_port_and_an_address_in_the_query_leave_the_board_the_same(url):
    assert parse_address(url) == Address(ROOT, "forumactif", 12, None, None)


def test_an_address_needs_no_scheme_and_keeps_no_credentials():
    assert parse_address(" Jeu.invalid/t12-a\n").base == ROOT
    assert parse_address("https://moi:secret@jeu.invalid/").base == ROOT


@pytest.mark.parametrize("url", ["", "le pont", "file:///t12-a", "http://[", "http://a:b/", "a\0b"])
def test_what_is_no_web_address_is_refused(url):
    with pytest.raises(ScraperError) as error:
        parse_address(url)
    assert error.value.code == "bad_address"


@pytest.mark.parametrize("engine", ["phpbb", "forumactif"])
def test_the_addresses_given_out_can_be_read_back(engine):
    assert parse_address(topic_url(ROOT, engine, 12)) == Address(ROOT, engine, 12, None, None)
    assert parse_address(topic_url(ROOT, engine, 12, 345)).post_id == 345


def test_length_is_counted_after_escaping():
    assert message_length("é&\"'\r\n", "phpbb") == 1 + 5 + 6 + 1 + 1
    assert message_length("é&\n", "forumactif") == 2 + 5 + 2


def test_heavy_libraries_load_only_when_needed():
    script = (
        "import sys, scraper; assert not {'lxml', 'httpx'} & set(sys.modules);"
        "scraper.Forum; assert 'bs4' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
