"""Form bodies in the board's own charset, where Flask assumes UTF-8."""

import re
import sys
import unicodedata
from collections.abc import Iterator
from urllib.parse import parse_qsl

from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import BadRequest
from werkzeug.sansio.multipart import Data, Epilogue, Field, File, MultipartDecoder
from werkzeug.wrappers import Request

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff]")
_REFERENCE = re.compile(r"&#([0-9]{1,7});")


def read_form(request: Request, charset: str) -> MultiDict[str, str]:
    body = request.get_data()
    if request.mimetype == "multipart/form-data":
        fields = list(_parts(body, request.mimetype_params.get("boundary", ""), charset))
    else:
        fields = parse_qsl(body.decode(charset, "replace"), True, encoding=charset)
    return MultiDict((name, _clean(value, charset)) for name, value in fields)


def _parts(body: bytes, boundary: str, charset: str) -> Iterator[tuple[str, str]]:
    decoder = MultipartDecoder(boundary.encode())
    decoder.receive_data(body)
    decoder.receive_data(None)
    name, content = "", b""
    try:
        while not isinstance(event := decoder.next_event(), Epilogue):
            if isinstance(event, Field | File):
                name, content = event.name, b""
            elif isinstance(event, Data):
                content += event.data
                if not event.more_data:
                    yield name, content.decode(charset, "replace")
    except ValueError as error:
        raise BadRequest("The multipart body is malformed.") from error


def _clean(value: str, charset: str) -> str:
    if charset.lower() not in ("utf-8", "utf8"):
        # Browsers send what the charset lacks as numeric references.
        value = _REFERENCE.sub(lambda found: chr(min(int(found[1]), sys.maxunicode)), value)
    return unicodedata.normalize("NFC", _CONTROL.sub("", value))
