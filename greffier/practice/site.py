"""What both engines do alike: know the visitor, guard the forums and draw the pages."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, ClassVar, NoReturn
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from flask import Flask, Response, abort, g, request
from jinja2 import Environment, PackageLoader
from markupsafe import Markup, escape
from werkzeug.datastructures import MultiDict

from greffier.practice.archive import Archive
from greffier.practice.faults import PAGE_FAULT
from greffier.practice.forms import read_form
from greffier.practice.records import PRACTICE_PASSWORD, Forum, Member, Post, Topic
from greffier.practice.sessions import Session, Sessions
from greffier.practice.wording import date_text, words
from greffier.preview import SMILIES, to_html

_TEMPLATES = Environment(
    loader=PackageLoader("greffier.practice"), autoescape=True, trim_blocks=True, auto_reload=False
)


@dataclass
class Visit:
    session: Session
    has_cookie: bool
    form: MultiDict[str, str]


@dataclass(frozen=True)
class Page:
    """A slice of a topic or a listing."""

    rows: Sequence[Any]
    start: int
    size: int
    total: int

    @classmethod
    def of(cls, rows: Sequence[Any], start: int, size: int) -> "Page":
        """An offset is honoured even if unaligned; one past the end gives the last page."""
        start = max(start, 0)
        if start >= len(rows):
            start = max(len(rows) - 1, 0) // size * size
        return cls(rows[start : start + size], start, size, len(rows))

    @property
    def number(self) -> int:
        return self.start // self.size + 1

    @property
    def count(self) -> int:
        return max(-(-self.total // self.size), 1)

    @property
    def linked(self) -> list[int]:
        """The pages that get a link: both ends and the neighbours."""
        pages = range(1, self.count + 1)
        return [n for n in pages if n in (1, self.count) or abs(n - self.number) <= 2]


class Site(ABC):
    PATHS: ClassVar[dict[str, str]]
    OFFSET: ClassVar[str]
    LOGIN_ATTEMPTS: ClassVar[int]

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.settings = archive.settings
        self.words = words(archive.engine)
        self.sessions = Sessions(archive.settings)
        self.zone = ZoneInfo(archive.settings.timezone)
        self.flask = Flask(__name__, static_folder=None)
        self.flask.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]
        self.flask.before_request(self._welcome)
        self.flask.after_request(self._leave_cookies)
        # One rule and our own dispatch: compiling a routing table is most of a board's start-up.
        self.flask.add_url_rule("/", "page", self._dispatch, methods=["GET", "POST"])
        self.flask.add_url_rule("/<path:_>", "page", self._dispatch, methods=["GET", "POST"])

    def app(self, environ: dict[str, Any], start: Any) -> Any:
        with self.archive.mutex:
            return self.flask(environ, start)

    @abstractmethod
    def routes(self) -> dict[str, Callable[..., Response]]:
        """Views by path pattern; a view takes the pattern's groups as numbers."""

    @abstractmethod
    def url(self, kind: str, number: int = 0, start: int = 0, title: str = "") -> str:
        """One of `PATHS`, as the engine writes it in a link."""

    @abstractmethod
    def cookie_names(self) -> tuple[str, str]:
        """Those of the session id and of the "remember me" key."""

    @abstractmethod
    def ask_login(self, reason: str) -> Response: ...

    @abstractmethod
    def captcha_page(self) -> Response: ...

    @abstractmethod
    def visible_posts(self, topic: Topic) -> list[Post]: ...

    @property
    def visit(self) -> Visit:
        visit: Visit = g.visit
        return visit

    @property
    def member(self) -> Member | None:
        return self.visit.session.member

    @property
    def moderating(self) -> bool:
        return self.member is not None and self.member.moderator

    def number(self, name: str) -> int:
        """A number from the form or the query; 0 when absent or malformed, as in PHP."""
        return self.visit.form.get(name, 0, type=int) or request.args.get(name, 0, type=int)

    def path(self, kind: str, number: int = 0, start: int = 0, title: str = "") -> str:
        plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
        slug = "-".join(re.findall("[a-z0-9]+", plain.lower()))
        offset = self.OFFSET.format(start) if start else ""
        return self.PATHS[kind].format(id=number, offset=offset, slug=slug)

    def absolute(self, link: str) -> str:
        if link.startswith("./"):
            link = self.settings.folder + link[1:]
        return request.host_url.rstrip("/") + link

    def redirect(self, link: str, status: int = 302) -> Response:
        return Response(status=status, headers={"Location": self.absolute(link)})

    def page(self, template: str, status: int = 200, **context: Any) -> Response:
        chosen = _TEMPLATES.select_template(
            [f"{self.archive.engine}/{template}.html", f"{template}.html"]
        )
        html = chosen.render(
            site=self, url=self.url, member=self.member, settings=self.settings, **context
        )
        charset = self.settings.charset
        return Response(
            html.encode(charset, "xmlcharrefreplace"),
            status,
            {"Cache-Control": "private, no-cache"},
            content_type=f"text/html; charset={charset}",
        )

    def message(self, key: str, status: int = 200, **context: Any) -> Response:
        return self.page("message", status, text=self.words[key], **context)

    def refuse(self, key: str, status: int = 200) -> NoReturn:
        abort(self.message(key, status))

    def date(self, timestamp: float) -> str:
        now = datetime.fromtimestamp(self.settings.clock(), self.zone)
        return date_text(self.archive.engine, datetime.fromtimestamp(timestamp, self.zone), now)

    def iso_date(self, timestamp: float) -> str:
        return datetime.fromtimestamp(int(timestamp), UTC).isoformat()

    def html(self, text: str, smilies: bool = True, bare_links: bool = True) -> Markup:
        folder = f"{self.settings.folder}/smilies" if smilies else None
        engine = self.archive.engine
        return to_html(text, engine, inline_styles=True, smilies=folder, bare_links=bare_links)

    def body(self, post: Post) -> Markup:
        if not post.bbcode:
            return escape(post.text).replace("\n", Markup("<br>\n"))
        return self.html(post.text, post.smilies, post.bare_links)

    def author(self, post: Post) -> Member | None:
        return self.archive.members.get(post.author_id or 0)

    def may_edit(self, post: Post) -> bool:
        return self.moderating or (self.member is not None and post.author_id == self.member.id)

    def practice_accounts(self) -> list[Member]:
        return [m for m in self.archive.members.values() if m.password == PRACTICE_PASSWORD]

    def require_member(self, reason: str = "log_in") -> Member:
        return self.member or abort(self.ask_login(reason))

    def open_forum(self, forum_id: int) -> Forum:
        forum = self.archive.forums.get(forum_id) or self.refuse("no_forum", 404)
        if forum.members_only:
            self.require_member("log_in_to_read")
        if forum.moderators_only and not self.moderating:
            self.refuse("forbidden", 403)
        return forum

    def open_topic(self, topic_id: int) -> Topic:
        topic = self.archive.topics.get(topic_id) or self.refuse("no_topic", 404)
        self.open_forum(topic.forum.id)
        if not self.visible_posts(topic):
            self.refuse("no_topic", 404)
        return topic

    def locate(self, post_id: int, newest_first: bool = False) -> tuple[Topic, int]:
        """A post's topic, and the offset of the page where it is or would be."""
        post = self.archive.all_posts.get(post_id) or self.refuse("no_topic", 404)
        topic = self.open_topic(post.topic_id)
        ahead = sum(
            other.id > post_id if newest_first else other.id < post_id
            for other in self.visible_posts(topic)
        )
        return topic, ahead - ahead % self.settings.page_size

    def index(self) -> Response:
        return self.page("index", forums=self.archive.forums.values())

    def listing(self, forum_id: int, start: int = 0) -> Response:
        forum = self.open_forum(forum_id)
        topics = [t for t in self.archive.topics.values() if t.forum is forum and t.public_posts]
        topics.sort(key=lambda topic: -topic.last_post_id)
        page = Page.of(topics, start, self.settings.topics_per_page)
        return self.page("forum", forum=forum, page=page)

    def profile(self, member_id: int) -> Response:
        shown = self.archive.members.get(member_id) or self.refuse("unknown_recipient", 404)
        return self.page("profile", shown=shown)

    def log_in(self, captcha_passed: bool = False) -> str | None:
        """Try the submitted name and password; the result is the key of a refusal, if any."""
        form = self.visit.form
        member = self.archive.find_member(form.get("username", ""))
        if member is None:
            return "unknown_member"
        if member.failed_logins >= self.LOGIN_ATTEMPTS and not captcha_passed:
            return "locked_out"
        if form.get("password") != member.password:
            member.failed_logins += 1
            return "wrong_password"
        member.failed_logins = 0
        self.visit.session = self.sessions.log_in(self.visit.session, member, "autologin" in form)
        return None

    def login_page(self, **context: Any) -> Response:
        offered = {member.id: member for member in self.practice_accounts()}
        return self.page("login", chosen=offered.get(self.number("account")), **context)

    def log_out(self) -> Response:
        self.sessions.end(self.visit.session)
        self.visit.session = self.sessions.resume("", "", request.user_agent.string)
        return self.redirect(self.url("index"))

    def _welcome(self) -> Response | None:
        id_cookie, key_cookie = self.cookie_names()
        session_id = request.cookies.get(id_cookie) or request.args.get("sid", "")
        key = request.cookies.get(key_cookie, "")
        referrer = urlsplit(request.referrer or request.url).netloc
        if request.method == "POST" and referrer != request.host:
            session_id = key = ""
        session = self.sessions.resume(session_id, key, request.user_agent.string)
        form = read_form(request, self.settings.charset)
        g.visit = Visit(session, request.cookies.get(id_cookie) == session.id, form)
        fault = request.environ.get(PAGE_FAULT)
        if fault == "rate_limit":
            return Response(f"<html><body><h1>{self.words[fault]}</h1></body></html>")
        if fault == "captcha":
            return self.captcha_page()
        return self.message(fault) if fault else None

    def cookies(self) -> dict[str, str]:
        session = self.visit.session
        return dict(zip(self.cookie_names(), (session.id, session.key), strict=True))

    def _leave_cookies(self, response: Response) -> Response:
        if "visit" in g and request.cookies.get(self.cookie_names()[0]) != self.visit.session.id:
            for name, value in self.cookies().items():
                response.set_cookie(name, value, max_age=365 * 86400, httponly=True)
        return response

    def _dispatch(self, _: str = "") -> Response:
        folder = self.settings.folder
        if not f"{request.path}/".startswith(f"{folder}/"):
            self.refuse("no_page", 404)
        if request.path == folder:
            return self.redirect(f"{folder}/", 301)
        path = request.path[len(folder) + 1 :]
        for pattern, view in self.routes().items():
            if found := re.fullmatch(pattern, path):
                return view(*(int(group or 0) for group in found.groups()))
        faces = {f"smilies/{name}.svg": face for name, face in SMILIES.values()}
        return self.picture(faces.get(path) or self.refuse("no_page", 404))

    def picture(self, text: str) -> Response:
        svg = _TEMPLATES.get_template("picture.svg").render(text=text)
        return Response(svg, mimetype="image/svg+xml")
