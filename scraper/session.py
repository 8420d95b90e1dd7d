"""HTTP with one board: its cookies, its redirects, and the limits on what it may send back."""

import ssl
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from http.cookiejar import Cookie
from typing import Any, cast

import httpx

from scraper import notices
from scraper.cutoff import Cutoff
from scraper.document import Node, charset_of, parse, too_large
from scraper.errors import ScraperError
from scraper.length import MAX_PAGE_BYTES
from scraper.pace import Pace
from scraper.records import Settings

MAX_REDIRECTS = 5
# No version: phpBB ends a session whose User-Agent changes.
USER_AGENT = "Greffier (combat clerk for role-playing forums{contact})"

_THIS_MACHINE = frozenset({"localhost", "127.0.0.1", "::1"})


class NotSent(ScraperError):
    """A failure before any byte of the request could leave."""


@dataclass(frozen=True)
class Answer:
    url: str = field(repr=False)
    status: int
    location: str | None = field(repr=False)
    raw: bytes = field(repr=False)
    charset: str
    root: Node


class Session:
    def __init__(
        self,
        settings: Settings,
        base: str,
        cookies: Iterable[dict[str, Any]],
        pace: Pace,
        transport: httpx.BaseTransport | None,
    ) -> None:
        self.base = base
        self.pace = pace
        self.requests = 0
        self._settings = settings
        self._transport = transport
        self._client: httpx.Client | None = None
        self._cutoff = Cutoff()
        self._jar = httpx.Cookies().jar
        for cookie in cookies:
            self._jar.set_cookie(_thaw(cookie))

    @property
    def cookies(self) -> list[dict[str, Any]]:
        keys = ("name", "value", "domain", "path", "secure", "expires")
        return [{key: getattr(cookie, key) for key in keys} for cookie in self._jar]

    def close(self) -> None:
        if self._client is not None:
            self._client.close()
            self._client = None

    def get(self, address: str) -> Answer:
        """Fetch a page of the board, by an address that may be relative to its root."""
        url = self.resolve(self.base, address)
        for _ in range(MAX_REDIRECTS + 1):
            answer = self._exchange("GET", url)
            if answer.location is None:
                return answer
            url = self.resolve(url, answer.location)
        raise ScraperError(
            "redirected", "The board redirects in a loop: check its address and cookie settings."
        )

    def post(self, url: str, body: bytes) -> Answer:
        """Submit a form, once. A redirect is handed back, not followed."""
        return self._exchange("POST", self.resolve(self.base, url), body)

    def resolve(self, page: str, link: str) -> str:
        """The address that a link on `page` leads to, provided that it stays on the board."""
        try:
            origin, target = httpx.URL(page), httpx.URL(page).join(link)
            stays = _same_board(origin, target)
        except (httpx.InvalidURL, ValueError):
            raise NotSent(
                "bad_address", "An address of the board is malformed: check the configured one."
            ) from None
        if not stays:
            raise NotSent(
                "redirected",
                f"The board leads to {target.scheme}://{target.netloc.decode()}, where Greffier "
                "does not follow: if the board has moved, configure its new address.",
            )
        return str(target.copy_with(fragment=None, userinfo=b""))

    def _exchange(self, method: str, url: str, body: bytes | None = None) -> Answer:
        try:
            self.pace.before_request()
        except ScraperError as error:
            raise NotSent(error.code, str(error)) from None
        self.requests += 1
        headers = {} if body is None else {"Content-Type": "application/x-www-form-urlencoded"}
        try:
            with (
                self._cutoff.after(2 * self._settings.timeout) as extensions,
                self._open().stream(
                    method, url, content=body, headers=headers, extensions=extensions
                ) as response,
            ):
                self._check_status(response)
                # A form's answer is never thrown away: it says what became of a message.
                if body is None:
                    date, age = (response.headers.get(name, "") for name in ("date", "age"))
                    self.pace.compare_clocks(date, age, self._settings.check_clock)
                raw = _read(response)
        except (httpx.HTTPError, httpx.InvalidURL, zlib.error) as error:
            raise self.pace.failed(self._unreachable(error)) from None
        finally:
            self.pace.after_request()
        root = parse(raw, response.charset_encoding)
        if code := notices.turned_away(root):
            raise self.pace.failed(notices.error(code), told_to_stop=True)
        if response.status_code in (401, 403) and notices.diagnose(root, 403).code == "blocked":
            raise self.pace.failed(notices.error("blocked"), told_to_stop=True)
        self.pace.succeeded()
        location = response.headers["location"] if response.has_redirect_location else None
        charset = charset_of(raw, response.charset_encoding)
        return Answer(url, response.status_code, location, raw, charset, root)

    def _check_status(self, response: httpx.Response) -> None:
        status, retry_after = response.status_code, response.headers.get("retry-after")
        if status == 429:
            raise self.pace.failed(notices.error("rate_limited"), retry_after, told_to_stop=True)
        if status >= 500 or status == 408:
            error = ScraperError(
                "unreachable", f"The board answers with error {status}: wait until it recovers."
            )
            raise self.pace.failed(error, retry_after)

    def _unreachable(self, error: Exception) -> ScraperError:
        unsent = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.PoolTimeout)
        if isinstance(error, httpx.TimeoutException):
            cause = f"no answer within {self._settings.timeout:g} s"
        else:
            # Other errors' texts can quote headers, and so cookies.
            cause = (
                str(error).replace(": ", ", ") if unsent else "its answer was cut short or garbled"
            )
        return (NotSent if unsent else ScraperError)(
            "unreachable",
            f"Cannot reach {self.base} ({cause}): check the address, and that the board is up.",
        )

    def _open(self) -> httpx.Client:
        if self._client is not None:
            return self._client
        contact = " ".join((self._settings.contact or "").split())
        agent = USER_AGENT.format(contact=f"; {contact}" if contact else "")
        try:
            self._client = httpx.Client(
                headers={
                    b"User-Agent": agent.encode("ascii", "replace"),
                    b"Accept": b"text/html",
                    b"Accept-Encoding": b"gzip",
                },
                cookies=self._jar,
                timeout=self._settings.timeout,
                transport=self._transport,
                verify=_trust(),
                # A proxy cannot reach a board on this machine, such as the practice board.
                trust_env=httpx.URL(self.base).host not in _THIS_MACHINE,
            )
        except (ImportError, ValueError, OSError):
            # Their texts can quote the proxy's password.
            raise NotSent(
                "unreachable",
                "This machine's proxy or certificate settings cannot be used: check HTTPS_PROXY, "
                "HTTP_PROXY and ALL_PROXY, which must name an HTTP proxy, and SSL_CERT_FILE.",
            ) from None
        return self._client


@cache
def _trust() -> ssl.SSLContext:
    """Reading the root certificates takes longer than a page, so a process does it once."""
    return httpx.create_ssl_context()


def _same_board(origin: httpx.URL, target: httpx.URL) -> bool:
    """The same host and port, or the step up from HTTP to HTTPS."""
    if target.host != origin.host:
        return False
    upgraded = (origin.scheme, origin.port, target.scheme) == ("http", None, "https")
    return target.port == origin.port and (upgraded or target.scheme == origin.scheme)


def _read(response: httpx.Response) -> bytes:
    """The body, inflated here because httpx would not stop at the limit."""
    packed = response.headers.get("content-encoding", "").lower() in ("gzip", "x-gzip", "deflate")
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32) if packed else None
    body = bytearray()
    for chunk in cast("Iterator[bytes]", response.stream):
        body += inflater.decompress(chunk, MAX_PAGE_BYTES + 1) if inflater else chunk
        if len(body) > MAX_PAGE_BYTES:
            raise too_large()
    return bytes(body)


def _thaw(kept: dict[str, Any]) -> Cookie:
    shared = kept["domain"].startswith(".")
    return Cookie(
        version=0,
        port=None,
        port_specified=False,
        domain_specified=shared,
        domain_initial_dot=shared,
        path_specified=True,
        discard=False,
        comment=None,
        comment_url=None,
        rest={},
        **kept,
    )
