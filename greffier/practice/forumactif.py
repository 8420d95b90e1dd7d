"""Forumactif, with its phpBB3 and ModernBB skins."""

import random
import re
import secrets
from collections.abc import Callable
from typing import ClassVar
from urllib.parse import quote

from flask import Response, request
from markupsafe import Markup

from greffier.practice.archive import Archive
from greffier.practice.posting import PostingSite, Target
from greffier.practice.records import Post, Topic
from greffier.practice.site import Page

_TOKEN_DIGITS = 64
_MODES = {"newtopic": "topic", "reply": "reply", "quote": "quote", "editpost": "edit"}
_MAX_ROLLS = 20
_NUMBER = "([0-9]{1,9})"
# Applied to a post's HTML; code is matched only to be stepped over.
_INLINE_DICE = re.compile(
    r'<code>.*?</code>|\[roll="?(?P<die>[dD][1-9][0-9]{0,2})"?\](?P<count>[0-9]?)\[/roll\]'
    r"|\[rand\](?:(?P<low>[0-9]{1,6}),)?(?P<high>[0-9]{1,6})\[/rand\]"
)


class Forumactif(PostingSite):
    PATHS: ClassVar[dict[str, str]] = {
        "index": "",
        "forum": "f{id}{offset}-{slug}",
        "topic": "t{id}{offset}-{slug}",
        "posted": "viewtopic?t={id}&topic_name",
        "posting": "post",
        "new_topic": "post?f={id}&mode=newtopic",
        "reply": "post?t={id}&mode=reply",
        "quote": "post?p={id}&mode=quote",
        "edit": "post?p={id}&mode=editpost",
        "member": "u{id}",
        "login": "login",
        "login_as": "login?account={id}",
        "logout": "login?logout=1",
        "messaging": "privmsg",
        "inbox": "privmsg?folder=inbox",
        "private": "privmsg?folder=inbox&mode=read&p={id}",
        "sent": "privmsg?folder=inbox",
        "compose": "privmsg?mode=post",
        "write_to": "privmsg?mode=post&u={id}",
    }
    OFFSET = "p{}"
    LOGIN_ATTEMPTS = 10
    LAST_SEEN_FIELD = "lt"
    FLOOD_SPARES_MODERATORS = True
    DICE = (6, 10, 20, 100)

    def __init__(self, archive: Archive) -> None:
        super().__init__(archive)
        self._dice_seed = secrets.token_hex(8)

    def routes(self) -> dict[str, Callable[..., Response]]:
        return {
            "|forum": self.index,
            f"f{_NUMBER}(?:p{_NUMBER})?-.*": self.listing,
            f"t{_NUMBER}(?:p{_NUMBER})?-.*": self.view_topic,
            rf".*-t{_NUMBER}(?:-{_NUMBER})?\.htm": self.moved_topic,
            rf".*-p{_NUMBER}\.htm": self.moved_post,
            r"viewtopic(?:\.forum)?": self.find_topic,
            f"u{_NUMBER}": self.profile,
            "login": self.login,
            "post": self.posting,
            "privmsg": self.messaging,
        }

    def url(self, kind: str, number: int = 0, start: int = 0, title: str = "") -> str:
        return f"{self.settings.folder}/{self.path(kind, number, start, title)}"

    def post_url(self, post: Post) -> str:
        topic, start = self.locate(post.id)
        return f"{self.url('topic', topic.id, start, topic.title)}#{post.id}"

    def cookie_names(self) -> tuple[str, str]:
        prefix = "fa_" + request.host.partition(":")[0].replace(".", "_")
        return f"{prefix}_sid", f"{prefix}_data"

    def visible_posts(self, topic: Topic) -> list[Post]:
        return topic.public_posts

    def view_topic(self, topic_id: int, start: int) -> Response:
        topic = self.open_topic(topic_id)
        page = Page.of(topic.public_posts, start, self.settings.page_size)
        return self.page("topic", topic=topic, page=page)

    def moved_topic(self, topic_id: int, start: int) -> Response:
        topic = self.open_topic(topic_id)
        return self.redirect(self.url("topic", topic_id, start, topic.title), 301)

    def moved_post(self, post_id: int) -> Response:
        post = self.archive.all_posts.get(post_id) or self.refuse("no_topic", 404)
        return self.redirect(self.post_url(post), 301)

    def find_topic(self) -> Response:
        if self.number("p"):
            return self.moved_post(self.number("p"))
        if "topic_name" in request.args:
            return self.moved_post(self.open_topic(self.number("t")).last_post_id)
        return self.moved_topic(self.number("t"), self.number("start"))

    def body(self, post: Post) -> Markup:
        """The post with its inline dice, which fall the same way at every reading."""
        dice = random.Random(f"{self._dice_seed} {post.id}")

        def roll(tag: re.Match[str]) -> str:
            if tag["die"]:
                count, sides = int(tag["count"] or 1), int(tag["die"][1:])
                faces = ", ".join(str(dice.randint(1, sides)) for _ in range(count))
                shown = Markup(self.words["inline_roll"])
                return shown.format(name=post.author, count=count, die=tag["die"], faces=faces)
            if tag["high"]:
                low, high = sorted((int(tag["low"] or 1), int(tag["high"])))
                shown = Markup(self.words["inline_number"])
                return shown.format(low=low, high=high, number=dice.randint(low, high))
            return tag[0]

        html = super().body(post)
        return Markup(_INLINE_DICE.sub(roll, html)) if post.bbcode else html

    def mode(self) -> str:
        return self.visit.form.get("mode") or request.args.get("mode", "")

    def posting(self) -> Response:
        return self.write(_MODES.get(self.mode()) or self.refuse("no_page", 404))

    def auth(self, form: str) -> tuple[str, str]:
        token = self.sessions.token(self.visit.session, form, _TOKEN_DIGITS)
        return token[:32], token[32:]

    def token_accepted(self, form: str) -> bool:
        """Scripts are known to post without `auth[]`; half of it, or a false one, is refused."""
        token = "".join(self.visit.form.getlist("auth[]"))
        return not token or self.sessions.accepts(self.visit.session, form, token, _TOKEN_DIGITS)

    def length(self, text: str) -> int:
        return len(text.encode(self.settings.charset, "xmlcharrefreplace"))

    def stored(self, post: Post, target: Target) -> Response:
        sides = self.number("post_dice_0")
        if sides in self.DICE and not target.edited:
            count = min(max(self.number("nb_rolls_0"), 1), _MAX_ROLLS)
            faces = [secrets.randbelow(sides) + 1 for _ in range(count)]
            self.archive.post_dice(post.topic_id, post.author, f"d{sides}", faces)
        if not post.approved:
            return self.message("held", next=self.url("forum", target.forum.id), refresh=10)
        link = f"{self.url('posted', post.topic_id)}#{post.id}"
        return self.message("stored", next=link, refresh=3)

    def login(self) -> Response:
        if "logout" in request.args:
            return self.log_out()
        back = self.visit.form.get("redirect") or request.args.get("redirect", "")
        if not re.fullmatch(r"/[\w/?=&%.-]*", back, re.ASCII):
            back = ""
        if "login" in self.visit.form:
            if refusal := self.log_in():
                return self.message(refusal, next=self.url("login"))
        elif not self.member:
            return self.login_page(back=back)
        return self.redirect(back or self.url("index"))

    def ask_login(self, reason: str) -> Response:
        back = quote(request.full_path.removesuffix("?"), safe="")
        return self.redirect(f"{self.url('login')}?redirect={back}")

    def captcha_page(self) -> Response:
        return self.message("captcha", captcha=True)

    def messaging(self) -> Response:
        self.require_member()
        if self.mode() == "read":
            return self.read_private(self.number("p"))
        if self.mode() != "post" and request.method == "GET":
            return self.inbox(self.number("start"))
        recipients, errors = self.named_members(self.visit.form.getlist("username[]"))
        if addressed := self.archive.members.get(self.number("u")):
            recipients.append(addressed)
        return self.write_private(recipients, errors, self.submitted())
