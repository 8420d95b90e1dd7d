"""The Flask application: its limits, its headers, its error pages and its place behind a proxy."""

import logging
import secrets
from collections.abc import Iterable
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError, CSRFProtect
from werkzeug.exceptions import HTTPException
from werkzeug.middleware.proxy_fix import ProxyFix

from greffier.config import DeskConfig
from greffier.desk import (
    access,
    calendar,
    decisions,
    fight,
    history,
    inbox,
    new_fight,
    players,
    review,
    rulings,
    sheets,
    words,
)
from greffier.desk.forms import MAX_TEXT
from greffier.desk.games import games
from greffier.desk.visit import REFUSALS, admit
from greffier.errors import GreffierError
from greffier.office import Office
from greffier.preview import to_html
from greffier.store.database import StoreError
from greffier.vitals import vitals
from scraper.length import MAX_PAGE_BYTES

log = logging.getLogger(__name__)

MAX_UPLOAD = MAX_PAGE_BYTES
MAX_FORM = 1_000_000
SECRET_FILE = "desk.secret"
SESSION_LIFE = timedelta(days=30)

_FAMILIES = (
    access,
    inbox,
    review,
    decisions,
    rulings,
    fight,
    calendar,
    history,
    new_fight,
    sheets,
    players,
)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    # Invitations and players' links are secrets held in the address.
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex",
}


def create_app(office: Office) -> Flask:
    desk = office.config.desk
    app = Flask("greffier.desk")
    app.config.update(
        OFFICE=office,
        SECRET_KEY=_secret(office.database.folder / SECRET_FILE),
        SESSION_COOKIE_NAME="greffier",
        SESSION_COOKIE_PATH=sub_path(desk) or "/",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=urlsplit(desk.url or "").scheme == "https",
        PERMANENT_SESSION_LIFETIME=SESSION_LIFE,
        SEND_FILE_MAX_AGE_DEFAULT=timedelta(minutes=10),
        MAX_CONTENT_LENGTH=MAX_UPLOAD,
        MAX_FORM_MEMORY_SIZE=MAX_FORM,
        # A page left open on a phone for a day must still work; and no referrer is ever sent.
        WTF_CSRF_TIME_LIMIT=None,
        WTF_CSRF_SSL_STRICT=False,
    )
    CSRFProtect(app)
    app.before_request(admit)
    app.after_request(_protect)
    app.register_error_handler(HTTPException, _failure)
    for kind in REFUSALS:
        app.register_error_handler(kind, _refusal)
    for family in _FAMILIES:
        app.register_blueprint(family.pages)
    _equip_templates(app)

    @app.get("/health")
    def health() -> ResponseReturnValue:
        healthy, facts = vitals(office)
        return jsonify(facts), 200 if healthy else 503

    mounted = _mounted(app.wsgi_app, sub_path(desk))
    outermost = ProxyFix(mounted, x_for=1, x_proto=1, x_host=1) if desk.behind_proxy else mounted
    app.wsgi_app = outermost  # type: ignore[method-assign, assignment]
    return app


def sub_path(desk: DeskConfig) -> str:
    return urlsplit(desk.url or "").path


def _mounted(app: WSGIApplication, prefix: str) -> WSGIApplication:
    """Answer under `prefix`, whether the proxy strips it or passes it on."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if prefix:
            environ["SCRIPT_NAME"] = prefix
            if f"{path}/".startswith(f"{prefix}/"):
                environ["PATH_INFO"] = path.removeprefix(prefix) or "/"
        return app(environ, start_response)

    return answer


def _equip_templates(app: Flask) -> None:
    templates = app.jinja_env
    templates.trim_blocks = templates.lstrip_blocks = True
    templates.filters.update(
        plain=words.plain,
        capital=words.capital,
        listed=words.listed,
        when=words.when,
        percent=words.percent,
        grouped=words.grouped,
        preview=to_html,
    )
    templates.globals.update(
        words=words.catalogue(), games=games, max_text=MAX_TEXT, max_upload=MAX_UPLOAD // 10**6
    )


def _failure(error: HTTPException) -> ResponseReturnValue:
    key = "expired" if isinstance(error, CSRFError) else str(error.code)
    if error.code == 404 and request.blueprint == "players":
        key = "players"
    known = key if key in words.catalogue()["failure"] else "other"
    text = words.say("failure", known, upload=MAX_UPLOAD // 10**6, form=MAX_FORM // 10**6)
    return render_template("failure.html", text=text), error.code or 500


def _refusal(error: Exception) -> ResponseReturnValue:
    if isinstance(error, StoreError):
        log.error("%s", error)
        return render_template("failure.html", text=words.say("failure", "store")), 503
    return render_template("failure.html", text=words.explained(error)), 409


def _protect(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"
    return response


def _secret(path: Path) -> str:
    """What signs the cookies. Deleting its file ends every session at the next start."""
    try:
        if not path.exists():
            path.touch(mode=0o600)
        if not (secret := path.read_text("ascii").strip()):
            path.write_text(secret := secrets.token_hex(32), "ascii")
        return secret
    except (OSError, UnicodeError) as error:
        raise GreffierError(f"{path}: cannot be used: {error}.") from error
