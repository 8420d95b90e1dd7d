from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from scraper.dates import Calendar

PARIS = ZoneInfo("Europe/Paris")
# Already Sunday 1 March in Paris.
NOW = datetime(2026, 2, 28, 23, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("printed", "utc"),
    [
        ("Mar 3 Mar 2020 - 21:05", "2020-03-03 20:05"),
        ("Dim 20 Aoû 2017 - 22:11", "2017-08-20 20:11"),
        ("Mer 20 Aoû - 12:39", "2025-08-20 10:39"),
        ("Mar 7 Mai - 9:00", "2024-05-07 07:00"),
        ("Ven 17 Juin - 3:46", "2022-06-17 01:46"),
        ("Sam 12 Juil - 21:13", "2025-07-12 19:13"),
        ("Mer 31 Déc - 23:59", "2025-12-31 22:59"),
        ("Jeu 29 Fév - 12:00", "2024-02-29 11:00"),
        ("Hier à 2:13", "2026-02-28 01:13"),
        ("Aujourd’hui à 0:18", "2026-02-28 23:18"),
        ("Yesterday at 12:55 am", "2026-02-27 23:55"),
        ("Wed Jun 06, 2012 11:52 pm", "2012-06-06 21:52"),
        ("1er février 2026, 12:07", "2026-02-01 11:07"),
        ("mar. 3 mars 2020 21:05", "2020-03-03 20:05"),
        ("3/5/2021, 16:56", "2021-05-03 14:56"),
        ("am 26/10/13, 03:48 pm", "2013-10-26 13:48"),
        ("2013-03-27, 13:26", "2013-03-27 12:26"),
        ("Ter 24 Jan 2017, 15:35", "2017-01-24 14:35"),
    ],
)
def test_a_printed_date_gives_its_moment(printed, utc):
    assert Calendar(PARIS, NOW, "fr").read(printed) == datetime.fromisoformat(f"{utc}Z")


@pytest.mark.parametrize(
    "printed",
    [
        "25 octobre 2020, 02:30",  # the hour that is lived twice
        "29 mars 2020, 02:30",  # the hour that is skipped
        "20 Aoû - 12:39",
        "Lun 20 Aoû - 12:39",
        "Avant-hier à 2:13",
        "31 février 2020, 10:00",
        "3 mars 2020, 25:00",
        "3/5/2021, 16:56",
        "il y a 7 minutes",
        "",
    ],
)
def test_a_date_that_cannot_be_known_gives_none(printed):
    assert Calendar(PARIS, NOW, "en").read(printed) is None


def test_a_relative_date_needs_the_time_of_reading():
    assert Calendar(PARIS).read("Hier à 2:13") is None
