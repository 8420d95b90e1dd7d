"""The round review: the posts and their readings on one side, the reply on the other."""

from dataclasses import dataclass
from typing import Any

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from greffier.desk.cards import Card, cards, in_words
from greffier.desk.differences import between_drafts
from greffier.desk.heading import render_fight
from greffier.desk.inbox import alerts_of
from greffier.desk.ruling_forms import kinds_for, summary
from greffier.desk.visit import docket_of, number
from greffier.desk.words import say
from greffier.fights import deciding, impartiality, publishing
from greffier.fights.docket import Docket
from greffier.fights.gathering import Gathering, gather
from greffier.fights.minutes import Minutes
from greffier.fights.refreshing import holds, stale_prose
from greffier.reply.compose import ENDING, INTRO
from greffier.store.tables import RUNNING, Draft, Post
from resolver.narration import Narrator
from resolver.orders import Order
from resolver.rounds import next_actors
from resolver.state import AnyFighter

pages = Blueprint("review", __name__)


@dataclass(frozen=True)
class Beat:
    """A place for the GM's prose. `story` is what Greffier would say there."""

    key: str
    text: str
    story: str = ""
    actor: str | None = None
    stale: bool = False
    grave: bool = False


@pages.get("/combats/<int:fight_id>/round")
def page(fight_id: int) -> ResponseReturnValue:
    with docket_of(fight_id) as docket:
        if docket.fight.status not in RUNNING:
            return redirect(url_for("fight.page", fight_id=fight_id), 303)
        if impartiality.is_blind(docket):
            return render_fight("review/blind.html", docket, may_peek=impartiality.may_peek(docket))
        system, gathering = docket.rulebook.system, gather(docket, docket.round)
        narrator = Narrator(system, gathering.state)
        shown = cards(gathering, narrator)
        draft = publishing.show(docket) if docket.round.draft_id else None
        return render_fight(
            "review/page.html",
            docket,
            alerts=alerts_of(docket),
            settings=docket.settings,
            gathering=gathering,
            cards=shown,
            plans=_plans(gathering, narrator, shown) if docket.round.number else [],
            rulings=[(e, summary(narrator, e.ruling)) for e in docket.entries(docket.round)],
            kinds=kinds_for(system, gathering.state),
            beats=_beats(docket, draft),
            max_prose=deciding.MAX_PROSE,
            draft=draft,
            **_about(docket, gathering, draft) if draft else {},
        )


def draft_seen(docket: Docket) -> Draft | None:
    """The version of this round that the GM's last page showed."""
    seen = docket.session.get(Draft, number("vue") or 0)
    if seen and seen.round_id == docket.round.id:
        return publishing.show(docket, seen.version)
    return None


def _about(docket: Docket, gathering: Gathering, draft: Draft) -> dict[str, Any]:
    seen, minutes, wording = draft_seen(docket), docket.minutes(draft), docket.rulebook.wording
    fighters = docket.rulebook.load(draft.state).fighters
    return {
        "earlier": seen if seen and seen.id != draft.id else None,
        "changes": between_drafts(seen, draft) if seen and seen.id != draft.id else [],
        "holds": holds(docket, gathering, draft),
        "deaths": [
            wording.fill("{who:de}", {"who": wording.name(fighters[n])}) for n in minutes.deaths
        ],
        "mourned": number("mort") == draft.id,
        "offers": [fighters[name] for name in dict(minutes.offers) if fighters[name].player],
        "candidates": _candidates(docket),
    }


def _candidates(docket: Docket) -> list[Post]:
    """What could be this round's reply: no other round's, but the one that a correction mends."""
    round = docket.round
    return [
        post
        for post in docket.topic_posts(round.after_post)
        if post.number != round.after_post and docket.is_official(post)
        if post.number == round.until_post or not docket.is_reply(post)
    ]


def _plans(
    gathering: Gathering, narrator: Narrator, shown: list[Card]
) -> list[tuple[AnyFighter, str, bool]]:
    """What those who act without a post of their own will do, and whether it was ordered."""
    plans = []
    ruled, orders = gathering.ruled, gathering.orders
    posted = {line.fighter.id for card in shown for line in card.lines}
    for fighter in next_actors(narrator.system, gathering.state):
        order = orders.get(fighter.id, Order())
        if fighter.player and fighter.id in posted:
            continue
        if fighter.id in ruled:
            order = Order(ruled[fighter.id].actions)
        if order.actions:
            plans.append((fighter, in_words(narrator, order), True))
        elif fighter.standing:
            words = narrator.describe(fighter.standing)
            plans.append((fighter, say("plan", "standing", words=words), False))
        elif not fighter.player:
            words = narrator.wording.word("tactic", fighter.tactic)
            plans.append((fighter, say("plan", "tactic", words=words), False))
    return plans


def _beats(docket: Docket, draft: Draft | None) -> list[Beat]:
    texts = {beat: each["text"] for beat, each in docket.round.prose.items()}
    minutes = docket.minutes(draft) if draft else Minutes()
    stale = stale_prose(docket, draft) if draft else []
    told = {
        each.beat: Beat(
            each.beat,
            texts.get(each.beat, ""),
            each.story,
            draft.state["fighters"][each.actor]["name"] if draft and each.actor else None,
            each.beat in stale,
            # A story gives criticals and deaths a line of their own.
            bool(minutes.criticals) and "\n" in each.story,
        )
        for each in minutes.passages
        if each.story
    }
    gone = [Beat(key, texts[key], stale=True) for key in stale if key not in told]
    first, last = (Beat(key, texts.get(key, "")) for key in (INTRO, ENDING))
    return [first, *told.values(), *gone, last]
