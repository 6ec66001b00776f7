"""From a file's bytes to its text, for every reader."""

import codecs
import unicodedata
from dataclasses import dataclass

import chardet

from heurlab.support.errors import HeurlabError
from heurlab.support.notes import Kind, Note, Remedy


class NotTextError(HeurlabError):
    """A file's bytes are no text, so it may be passed over in a folder."""


@dataclass(frozen=True)
class Decoded:
    text: str  # without a byte-order mark, and with one spelling of each accent
    encoding: str | None  # None where the bytes are UTF-8


def decode(data: bytes, name: str, encoding: str | None = None) -> Decoded:
    """The text of the file `name`, in the user's encoding or else the one that chardet finds."""
    encoding = (
        encoding
        or chardet.detect(
            data,
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            max_bytes=len(data) + 1,
            prefer_superset=True,
        )["encoding"]
    )
    if encoding is None:
        raise NotTextError(
            f"{name} is damaged, or is not text. If it is text, name its encoding, "
            "as in --encoding utf-8."
        )
    try:
        text = data.decode(encoding)
        is_utf8 = text.encode() in (data, data.removeprefix(codecs.BOM_UTF8))
    except LookupError:
        raise HeurlabError(
            f"--encoding {encoding}: no such encoding is known. Give one such as utf-8 or cp1252."
        ) from None
    except UnicodeError:
        raise HeurlabError(
            f"{name} is damaged, or is not {encoding} text. Name its encoding with --encoding."
        ) from None
    plain = unicodedata.normalize("NFC", text.removeprefix("\ufeff"))
    return Decoded(plain, None if is_utf8 else encoding)


def encoding_note(files: str, encoding: str) -> Note:
    """For files that are not UTF-8. A few accents cannot settle a code page, hence the remedy."""
    remedy = Remedy("If names look wrong, state the encoding", "encoding")
    return Note(Kind.READ, f"{files}: read as {encoding}.", remedy)
