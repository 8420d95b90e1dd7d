"""Logging in, with one attempt a password: a few wrong ones lock the account."""

import hashlib
import re
import secrets
from typing import Any

from scraper import forms, notices
from scraper.document import Node, hrefs
from scraper.engines.protocol import Software
from scraper.errors import ScraperError
from scraper.outcomes import errors_on
from scraper.records import Settings
from scraper.session import Answer, Session

# After a refusal that may not be the password's fault.
PAUSE = 3600.0

_ABOUT_PASSWORDS = re.compile(r"mot de passe|passwor|contraseña|senha", re.IGNORECASE)


class Account:
    """The board's account, and in `memory` what the board has refused of it."""

    def __init__(self, settings: Settings, session: Session, memory: dict[str, Any]) -> None:
        self._settings = settings
        self._session = session
        self._memory = memory

    @property
    def exists(self) -> bool:
        return bool(self._settings.username and self._settings.password)

    def is_in(self, software: Software, root: Node) -> bool:
        """By the page; or, since themes drop the log-out link, by phpBB's user cookie."""
        if software.logged_in(root):
            return True
        if notices.login_form(root) is not None or any("mode=login" in h for h in hrefs(root)):
            return False
        return any(
            cookie["name"].endswith("_u") and cookie["value"] not in ("", "1")
            for cookie in self._session.cookies
        )

    def require(self) -> None:
        if not self.exists:
            raise ScraperError(
                "no_account", "Greffier has no account on this board: give it a name and password."
            )

    def log_in(self, software: Software) -> None:
        self.require()
        self._check_earlier_refusal()
        answer = self._login_page(software)
        if self.is_in(software, answer.root):
            return
        node = notices.login_form(answer.root)
        if node is None:
            raise notices.diagnose(answer.root, answer.status)
        if notices.has_captcha(node):
            raise notices.error("captcha")
        form = forms.filled(
            forms.load(self._session, answer, node, ticked=("autologin",)),
            {
                "username": self._settings.username or "",
                "password": self._settings.password or "",
                "login": "Connexion",
            },
        )
        self._session.pace.wait(form.loaded_at, self._settings.form_delay)
        self._judge(software, self._session.post(form.action, forms.encode(form)))

    def _login_page(self, software: Software) -> Answer:
        for path in software.PATHS.login:
            answer = self._session.get(path)
            if answer.status != 404:
                break
        return answer

    def _judge(self, software: Software, answer: Answer) -> None:
        # A board may send the member on to another host; its own root tells as much.
        landing = answer if answer.location is None else self._session.get("")
        if self.is_in(software, landing.root):
            self._memory.pop("refusal", None)
            return
        message = errors_on(answer.root) or notices.message_of(answer.root)
        meaning = notices.meaning_of(message)
        if meaning == "captcha" or notices.has_captcha(answer.root):
            raise self._remember(notices.error("captcha", message))
        if meaning in ("board_disabled", "rate_limited"):
            raise notices.error(meaning, message)
        if meaning == "bad_token":
            raise ScraperError(
                "bad_token",
                "The board found the log-in form invalid: raise the form delay if this repeats.",
            )
        if _ABOUT_PASSWORDS.search(message) or notices.login_form(answer.root) is not None:
            code, remedy = (
                "password_rejected",
                "then change either, as this pair is not tried again",
            )
        else:
            code, remedy = "login_failed", "and that the configured address is the board's own"
        raise self._remember(
            ScraperError(
                code,
                f"The board did not let {self._settings.username} in: check the name and password "
                f"in a browser, {remedy}.{notices.quoting(message)}",
            )
        )

    def _remember(self, error: ScraperError) -> ScraperError:
        salt = secrets.token_hex(16)
        self._memory["refusal"] = {
            "salt": salt,
            "fingerprint": self._fingerprint(salt),
            "code": error.code,
            "message": str(error),
            "at": self._session.pace.clock(),
        }
        return error

    def _check_earlier_refusal(self) -> None:
        refusal = self._memory.get("refusal")
        if not refusal or refusal["fingerprint"] != self._fingerprint(refusal["salt"]):
            return
        waited = abs(self._session.pace.clock() - refusal["at"])
        if refusal["code"] == "password_rejected" or waited < PAUSE:
            raise ScraperError(refusal["code"], refusal["message"])

    def _fingerprint(self, salt: str) -> str:
        secret = f"{self._settings.username}\n{self._settings.password}".encode(errors="replace")
        return hashlib.scrypt(secret, salt=salt.encode(), n=2**14, r=8, p=1, dklen=16).hex()
