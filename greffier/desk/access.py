"""Logging in and out, and the links that `greffier user add` prints."""

import re
import threading
from datetime import datetime

from flask import Blueprint, abort, current_app, redirect, render_template, request, session
from flask.typing import ResponseReturnValue

from greffier.desk import users
from greffier.desk.visit import office, refused_on
from greffier.desk.words import mistake
from greffier.store.tables import User

pages = Blueprint("access", __name__)

TRIES_AN_ADDRESS = 20
_OWN_PATH = re.compile(r"/(?!/)[^\\\x00-\x20]*")


class _Tries:
    """Recent failed log-ins by address, against one visitor who goes through many names."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._made: list[tuple[str, datetime]] = []

    def count(self, address: str, now: datetime) -> None:
        with self._lock:
            self._made = [each for each in self._made if abs(now - each[1]) < users.PENALTY]
            if sum(each[0] == address for each in self._made) >= TRIES_AN_ADDRESS:
                raise users.throttled()
            self._made.append((address, now))

    def forgive(self, address: str, now: datetime) -> None:
        with self._lock:
            self._made = [each for each in self._made if each != (address, now)]


@pages.get("/connexion")
def log_in() -> ResponseReturnValue:
    return render_template("access/log_in.html")


@pages.post("/connexion")
@refused_on(log_in)
def check_password() -> ResponseReturnValue:
    tries = current_app.extensions.setdefault("tries", _Tries())
    attempt = request.remote_addr or "", office().now()
    tries.count(*attempt)
    user = users.authenticate(office(), request.form["name"], request.form["password"])
    tries.forgive(*attempt)
    return _let_in(user)


@pages.post("/deconnexion")
def log_out() -> ResponseReturnValue:
    session.clear()
    return redirect(f"{request.script_root}/", 303)


@pages.get("/invitation/<token>")
def invitation(token: str) -> ResponseReturnValue:
    user = users.invited(office(), token) or abort(410)
    return render_template("access/invitation.html", name=user.name, least=users.MIN_PASSWORD)


@pages.post("/invitation/<token>")
@refused_on(invitation)
def accept(token: str) -> ResponseReturnValue:
    if request.form["password"] != request.form["again"]:
        raise mistake("passwords_differ")
    return _let_in(users.set_password(office(), token, request.form["password"]))


@pages.get("/entree/<token>")
def enter(token: str) -> ResponseReturnValue:
    return _let_in(users.invited(office(), token, "entry") or abort(410))


def _let_in(user: User) -> ResponseReturnValue:
    session.clear()
    session.update(user=user.id, key=user.session_key)
    session.permanent = True
    wanted = request.args.get("suite", "")
    return redirect(request.script_root + (wanted if _OWN_PATH.fullmatch(wanted) else "/"), 303)
