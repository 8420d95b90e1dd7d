"""Finding a round's reply on the topic, whoever put it there and whatever became of its text."""

import parser
from greffier.fights import letters
from greffier.fights.advancing import advance
from greffier.fights.correcting import (
    correctable,
    drop_correction,
    last_correction,
    open_correction,
    resumption,
)
from greffier.fights.docket import Docket, running_on
from greffier.fights.drafting import current_draft
from greffier.fights.gathering import gather
from greffier.fights.resembling import likeness
from greffier.french import say
from greffier.reply.ledger import Reference, read_ledger, references
from greffier.store.tables import RUNNING, SENT, Draft, Post
from resolver.dice import commitment

Marked = list[tuple[Post, Reference]]


def recognise(docket: Docket) -> None:
    """Advance past every reply that the topic shows: several, after a backup was restored."""
    while _Search(docket).run():
        pass
    if say("reply.note.new_seed") in docket.round.notes:
        docket.alert("new_seed")


def take_as_published(docket: Docket, draft: Draft, first: Post) -> None:
    """Advance, and own up if the reply commits to a seed that a restore has lost."""
    round, codes = docket.round, _codes(first)
    later = filter(docket.is_official, docket.topic_posts(first.number + 1))
    parts = [first, *(post for post in later if codes & _codes(post))]
    promised = read_ledger("\n".join(parser.own_words(each.text) for each in parts)).commitment
    advance(docket, draft, first)
    if promised not in (None, commitment(round.next_seed)) and docket.round is not round:
        docket.round.notes = [*docket.round.notes, str(say("reply.note.new_seed"))]


def _codes(post: Post) -> set[str]:
    return {each.code for each in references(parser.own_words(post.text))}


class _Search:
    def __init__(self, docket: Docket) -> None:
        self.docket, self.round = docket, docket.round
        self.words = {
            post: parser.own_words(post.text) for post in docket.topic_posts(self.round.after_post)
        }
        self.official = [post for post in self.words if docket.is_official(post)]
        self.marked: Marked = [
            (post, reference)
            for post, words in self.words.items()
            for reference in references(words)
            if reference.fight == docket.fight.code
        ]

    def run(self) -> bool:
        """Whether the fight moved on to another round."""
        here = (self.round.number, self.round.correction)
        trusted = [(post, ref) for post, ref in self.marked if post in self.official]
        own = [(post, ref) for post, ref in trusted if (ref.number, ref.correction) == here]
        ahead = [(post, ref) for post, ref in trusted if (ref.number, ref.correction) > here]
        if self._reopen_forgotten(trusted):
            return True
        if self.docket.fight.status not in RUNNING:
            return False
        self._note_oddities(trusted)
        self._settle_letters()
        if visible := [(post, ref) for post, ref in own if not post.pending]:
            return self._found(visible)
        if own:
            self.round.status = "held"
            self.docket.alert("held")
            return False
        if ahead:
            return self._overtaken(*ahead[0])
        return self._without_reference()

    def _reopen_forgotten(self, trusted: Marked) -> bool:
        """A correction that a restored backup never knew comes before whatever followed it."""
        docket, fight = self.docket, self.docket.fight
        shown = [ref for post, ref in trusted if ref.correction and not post.pending]
        if not (shown and (played := correctable(docket))):
            return False
        latest = max((ref.correction for ref in shown if ref.number == played.number), default=0)
        rival = running_on(docket.session, fight.board, fight.topic_id) not in (None, fight.id)
        if rival or latest <= last_correction(docket, played):
            return False
        open_correction(docket, played, latest)
        return True

    def _found(self, visible: Marked) -> bool:
        docket, round = self.docket, self.round
        first, reference = visible[0]
        draft = self._version(reference) or self._recomputed(visible)
        if draft is None:
            self._unmatched(first)
            return False
        parts = {ref.part for _, ref in visible if ref.code == reference.code}
        if len(parts) < reference.parts:
            round.draft_id = draft.id
            self._wait_for_parts()
            return False
        take_as_published(docket, draft, first)
        return True

    def _version(self, reference: Reference) -> Draft | None:
        same = [each for each in self.docket.versions(self.round) if each.code == reference.code]
        exact = (each for each in same if each.version == reference.version)
        return next(exact, same[-1] if same else None)

    def _recomputed(self, visible: Marked) -> Draft | None:
        """The reply was drafted after this database was saved: draft again from the same posts."""
        docket, round = self.docket, self.round
        first, reference = visible[0]
        self._block(first)
        for post in () if round.correction else docket.private_posts(round.number):
            # The inbox was read again in one go, before the topic said where this round ended.
            if post.time and first.time and post.time > first.time:
                post.round = round.number + 1
        lost = say("reply.note.new_seed")
        if lost in round.notes and (seed := read_ledger(self.words[visible[-1][0]]).seed):
            round.seed, round.notes = seed, [note for note in round.notes if note != lost]
        draft = current_draft(docket, gather(docket, round))
        return draft if draft.code == reference.code else None

    def _block(self, reply: Post) -> None:
        """Nothing may be sent for a round that the topic has already answered."""
        round = self.round
        round.reply_post, round.closed = reply.number, True
        round.status, round.approved_by = "drafted" if round.draft_id else "collecting", None
        if not round.correction:
            round.until_post = reply.number

    def _unmatched(self, reply: Post) -> None:
        self._block(reply)
        self.docket.alert("unmatched", reply.number, post=reply.number)

    def _overtaken(self, later: Post, reference: Reference) -> bool:
        docket, round = self.docket, self.round
        may_give_way = round.correction and round.status not in SENT
        if may_give_way and (reference.number == round.number or resumption(docket)):
            docket.alert("correction_dropped")
            drop_correction(docket)
            return True
        self._unmatched(later)
        return False

    def _wait_for_parts(self) -> None:
        marks = self._marks()
        unanswered = [each for each in letters.sent_parts(self.docket) if each.mark not in marks]
        if any(each.status == "held" for each in unanswered):
            self.round.status = "held"
            self.docket.alert("held")
        elif unanswered:
            self._doubt()
        else:
            self.round.status = "sending"
            if not self.round.approved_by:
                self.docket.alert("parts_missing")

    def _not_found(self) -> None:
        round, sent = self.round, letters.sent_parts(self.docket)
        if round.reply_post:
            round.reply_post = None
            round.until_post = round.until_post if round.correction else None
        if any(each.status == "held" for each in sent):
            round.status = "held"
            self.docket.alert("held")
        elif sent:
            self._doubt()
        elif round.status in SENT:
            round.status = "approved" if round.approved_by else "drafted"

    def _doubt(self) -> None:
        self.round.status = "uncertain"
        self.docket.alert("uncertain", max(each.id for each in letters.sent_parts(self.docket)))

    def _marks(self) -> set[str]:
        return {str(ref) for post, ref in self.marked if post in self.official and not post.pending}

    def _settle_letters(self) -> None:
        """Before anything is sent, and after any doubt, the topic says what is already there."""
        pending = {str(ref) for post, ref in self.marked if post.pending}
        for letter in letters.letters(self.docket, "waiting", "sending", "uncertain"):
            if letters.is_on_topic(self.docket, letter.mark):
                letter.status = "held" if letter.mark in pending else "sent"
            elif letter.status != "waiting" and not letter.part:
                letter.status = "dropped"
                text = "" if letter.to else letter.text.partition("\n")[0]
                self.docket.alert(
                    "letter_lost", letter.id, text=letter.to or parser.own_words(text)
                )

    def _note_oddities(self, trusted: Marked) -> None:
        docket, round = self.docket, self.round
        genuine = {reference for _, reference in trusted}
        for post, reference in self.marked:
            if (reference.number, reference.correction) == (round.number, round.correction):
                if reference not in genuine and self._version(reference):
                    docket.alert("imitation", post.number, author=post.author, post=post.number)
            elif post in self.official and reference.part == 1:
                self._note_second_reply(post, reference)

    def _note_second_reply(self, post: Post, reference: Reference) -> None:
        docket = self.docket
        played = docket.published(reference.number)
        if not (played and (draft := docket.draft(played))):
            return
        if post.number == played.reply_post:
            is_version = any(each.code == reference.code for each in docket.versions(played))
            if is_version and reference.code != draft.code:
                docket.alert_about(played, "reply_replaced", reference.code, post=post.number)
                self.round.manual = True
        elif post.number > (played.reply_post or 0) and not docket.is_reply(post):
            docket.alert_about(played, "doubled", post.number, post=post.number)
            self.round.manual = True

    def _without_reference(self) -> bool:
        """A paste without its reference: known by its seed, or by its heading and its words."""
        docket, round = self.docket, self.round
        for post in self._unmarked():
            like = likeness(self.words[post], docket.versions(round))
            revealed = round.seed in self.words[post] and not round.correction
            is_blocking = like.is_close and post.number == round.reply_post
            if revealed or like.is_same or is_blocking:
                if is_blocking or not like.draft or self._is_forgotten(post, like.draft):
                    self._unmatched(post)
                    return False
                docket.alert("reworded", post.number, post=post.number, version=like.draft.version)
                take_as_published(docket, like.draft, post)
                return True
            if like.is_close and post.number != round.after_post:
                docket.alert("resembles", post.number, post=post.number)
                round.manual = True
        self._not_found()
        return False

    def _unmarked(self) -> list[Post]:
        round, marked = self.round, {post for post, _ in self.marked}
        return [
            post
            for post in self.official
            if not (post in marked or post.pending or self.docket.is_reply(post))
            and (post.number > (round.until_post or 0) or post.number == round.reply_post)
        ]

    def _is_forgotten(self, post: Post, nearest: Draft) -> bool:
        """A draft made after a restore cannot be what was pasted before it, however alike."""
        restored, posted = self.docket.fight.restored_at, post.time or self.round.opened_at
        return bool(restored and posted <= restored <= nearest.created_at)
