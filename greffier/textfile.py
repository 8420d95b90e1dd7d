"""Text files as people save them: any line ending, a BOM, UTF-16 or windows-1252."""

import codecs
import os
import unicodedata
from pathlib import Path

from greffier.errors import GreffierError

MAX_BYTES = 20_000_000


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise GreffierError(f"{path}: cannot be read: {error.strerror}.") from error
    if len(raw) > MAX_BYTES:
        raise GreffierError(f"{path}: larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    return decode(raw)


def write_new(path: Path, text: str) -> None:
    """A file that only its owner may read. It never replaces another, and is whole or absent."""
    try:
        descriptor = os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600)
    except FileExistsError:
        raise GreffierError(f"{path} exists already, and is left as it is.") from None
    except OSError as error:
        raise GreffierError(f"{path}: cannot be written: {error.strerror}.") from error
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        path.unlink()
        raise GreffierError(f"{path}: cannot be written: {error.strerror}.") from error


def decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = raw.decode("utf-16", errors="replace")
    else:
        try:
            text = raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = raw.decode("windows-1252", errors="replace")
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
