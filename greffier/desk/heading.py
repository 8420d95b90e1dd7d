"""What every page about one fight is given: the fight, its board, and what its forms carry."""

from functools import partial
from typing import Any

from flask import render_template

from greffier.fights.deciding import edition_of
from greffier.fights.docket import Docket
from greffier.fights.impartiality import is_blind
from greffier.store.tables import RUNNING, SENT
from scraper.address import topic_url


def render_fight(template: str, docket: Docket, **context: Any) -> str:
    fight, round, blind = docket.fight, docket.round, is_blind(docket)
    running = fight.status in RUNNING
    return render_template(
        template,
        fight=fight,
        round=round,
        number=docket.round_label(round),
        board=docket.board,
        zone=docket.board.zone,
        engine=docket.dialect.engine,
        topic_url=partial(topic_url, docket.board.url, docket.dialect.engine, fight.topic_id),
        edition=edition_of(docket),
        blind=blind,
        running=running,
        amendable=running and not blind and round.status not in SENT,
        **context,
    )
