"""phpBB 3.3 with the prosilver style."""

import hashlib
import re
import secrets
from collections.abc import Callable
from html import escape
from typing import ClassVar

from flask import Response, request

from greffier.practice.posting import PostingSite, Target
from greffier.practice.records import Post, Topic
from greffier.practice.site import Page

_COOKIE = "phpbb3_essai"
_GUEST_ID = 1
_TOKEN_DIGITS = 40
_MODES = {"post": "topic", "reply": "reply", "quote": "quote", "edit": "edit"}
_RECIPIENT = re.compile(r"address_list\[u\]\[([0-9]{1,9})\]")
_SIZE = re.compile(r"\[size=([0-9]{1,9})\]", re.IGNORECASE)
_MAX_SIZE = 200


class Phpbb(PostingSite):
    PATHS: ClassVar[dict[str, str]] = {
        "index": "index.php",
        "forum": "viewforum.php?f={id}{offset}",
        "topic": "viewtopic.php?t={id}{offset}",
        "post": "viewtopic.php?p={id}#p{id}",
        "new_topic": "posting.php?mode=post&f={id}",
        "reply": "posting.php?mode=reply&t={id}",
        "quote": "posting.php?mode=quote&p={id}",
        "edit": "posting.php?mode=edit&p={id}",
        "member": "memberlist.php?mode=viewprofile&u={id}",
        "login": "ucp.php?mode=login",
        "login_as": "ucp.php?mode=login&account={id}",
        "logout": "ucp.php?mode=logout",
        "captcha": "ucp.php?mode=confirm&type=2",
        "inbox": "ucp.php?i=pm&folder=inbox{offset}",
        "private": "ucp.php?i=pm&mode=view&f=0&p={id}",
        "sent": "ucp.php?i=pm&mode=view&p={id}",
        "compose": "ucp.php?i=pm&mode=compose&action=post",
        "write_to": "ucp.php?i=pm&mode=compose&u={id}",
    }
    OFFSET = "&start={}"
    LOGIN_ATTEMPTS = 3
    LAST_SEEN_FIELD = "topic_cur_post_id"
    FLOOD_SPARES_MODERATORS = False

    def routes(self) -> dict[str, Callable[..., Response]]:
        return {
            r"|index\.php": self.index,
            r"viewforum\.php": lambda: self.listing(self.number("f"), self.number("start")),
            r"viewtopic\.php": self.view_topic,
            r"posting\.php": self.posting,
            r"ucp\.php": self.control_panel,
            r"memberlist\.php": lambda: self.profile(self.number("u")),
        }

    def url(self, kind: str, number: int = 0, start: int = 0, title: str = "") -> str:
        path, mark, anchor = self.path(kind, number, start).partition("#")
        if not self.visit.has_cookie:
            path += f"{'&' if '?' in path else '?'}sid={self.visit.session.id}"
        return f"./{path}{mark}{anchor}"

    def cookie_names(self) -> tuple[str, str]:
        return f"{_COOKIE}_sid", f"{_COOKIE}_k"

    def cookies(self) -> dict[str, str]:
        member_id = self.member.id if self.member else _GUEST_ID
        return {f"{_COOKIE}_u": str(member_id), **super().cookies()}

    def visible_posts(self, topic: Topic) -> list[Post]:
        if self.moderating:
            return topic.posts
        return [p for p in topic.posts if not p.deleted and (p.approved or self.may_edit(p))]

    def view_topic(self) -> Response:
        newest_first = request.args.get("sd") == "d"
        if self.number("p"):
            topic, start = self.locate(self.number("p"), newest_first)
        else:
            topic, start = self.open_topic(self.number("t")), self.number("start")
        posts = self.visible_posts(topic)[:: -1 if newest_first else 1]
        page = Page.of(posts, start, self.settings.page_size)
        return self.page("topic", topic=topic, page=page, order="&sk=t&sd=d" * newest_first)

    def posting(self) -> Response:
        return self.write(_MODES.get(request.args.get("mode", "")) or self.refuse("no_page", 404))

    def token_fields(self, form: str) -> dict[str, object]:
        return {
            "creation_time": int(self.settings.clock()),
            "form_token": self.sessions.token(self.visit.session, form, _TOKEN_DIGITS),
        }

    def token_accepted(self, form: str) -> bool:
        token = self.visit.form.get("form_token", "")
        genuine = self.sessions.accepts(self.visit.session, form, token, _TOKEN_DIGITS)
        return genuine and "creation_time" in self.visit.form

    def checksum(self, text: str) -> str:
        return hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()

    def length(self, text: str) -> int:
        return len(escape(text, quote=False).replace('"', "&quot;"))

    def errors(self, form: str, needs_subject: bool, floods: bool = True) -> list[str]:
        errors = super().errors(form, needs_subject, floods)
        sizes = _SIZE.findall(self.visit.form.get("message", ""))
        if any(int(size) > _MAX_SIZE for size in sizes):
            errors.append(self.words["too_big"])
        return errors

    def stored(self, post: Post, target: Target) -> Response:
        if self.moderating:
            self.archive.lock(post.topic_id, "lock_topic" in self.visit.form)
        if post.approved:
            return self.redirect(self.url("post", post.id))
        return self.message("held", next=self.url("topic", post.topic_id), refresh=10)

    def control_panel(self) -> Response:
        mode = request.args.get("mode")
        if mode == "login":
            return self.login()
        if mode == "logout":
            return self.log_out()
        if mode == "confirm":
            return self.picture(self.visit.session.captcha)
        if mode == "compose":
            return self.compose()
        if mode == "view" and self.number("p"):
            return self.read_private(self.number("p"))
        return self.inbox(self.number("start"))

    def login(self) -> Response:
        form, session = self.visit.form, self.visit.session
        if self.member:
            return self.redirect(self.url("index"))
        if "login" not in form:
            back = request.args.get("redirect", "index.php")
            return self.login_page(heading=self.words["log_in"], back=back)
        solved = bool(session.captcha) and form.get("confirm_code", "").upper() == session.captcha
        refusal = self.log_in(solved) if self.token_accepted("login") else "invalid_form"
        if refusal == "locked_out":
            return self.captcha_page()
        # The field comes twice, and PHP keeps the last.
        back = ["index.php", *form.getlist("redirect")][-1].removeprefix("./")
        if not re.fullmatch(r"\w+\.php(\?[\w=&%.-]*)?", back, re.ASCII):
            back = "index.php"
        if refusal:
            error = self.words[refusal]
            return self.login_page(heading=self.words["log_in"], back=back, error=error)
        back = re.sub(r"[?&]sid=\w*", "", back)
        return self.redirect(f"./{back}{'&' if '?' in back else '?'}sid={self.visit.session.id}")

    def ask_login(self, reason: str) -> Response:
        back = "./" + request.full_path.rpartition("/")[2]
        return self.login_page(heading=self.words[reason], back=back)

    def captcha_page(self) -> Response:
        self.visit.session.captcha = secrets.token_hex(3).upper()
        heading, error = self.words["log_in"], self.words["locked_out"]
        return self.login_page(heading=heading, back="index.php", error=error, captcha=True)

    def compose(self) -> Response:
        """Names typed in `username_list` only join the recipients: sending takes another submit."""
        self.require_member()
        form = self.visit.form
        typed = form.get("username_list", "").splitlines()
        named, errors = self.named_members(typed)
        listed = [int(found[1]) for name in form if (found := _RECIPIENT.fullmatch(name))]
        numbers = dict.fromkeys([*listed, self.number("u"), *(member.id for member in named)])
        members = self.archive.members
        recipients = [members[number] for number in numbers if number in members]
        send = self.submitted() and not typed and "add_to" not in form
        return self.write_private(recipients, errors, send)
