"""From a text file's bytes to its text."""

import codecs
import re

from rules.refusal import Refusal

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
}
_BINARY = re.compile("[\x00-\x08\x0e-\x1f]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_AS_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}


def decode(content: bytes) -> str:
    wide = _wide_encoding(content)
    try:
        text = content.decode(wide) if wide else _narrow(content)
    except UnicodeDecodeError:
        text = None
    if text is not None:
        text = text.lstrip("\ufeff").rstrip("\x00\x1a")  # some programs pad a file, or end it with Ctrl-Z
    if text is None or _BINARY.search(text):
        raise Refusal("The file is damaged, or is not a table. Save the table as .xlsx or CSV.")
    return text


def _wide_encoding(content: bytes) -> str | None:
    for marks, encoding in _MARKS.items():
        if content.startswith(marks):
            return encoding
    # With no mark, UTF-16 shows in the zero half of each digit, separator and Latin letter.
    sample = content[:4096]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > max(len(sample) / 20, 1):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _narrow(content: bytes) -> str:
    """UTF-8, Windows-1252, or the first with a few characters pasted in from the second."""
    text = content.decode("utf-8", "surrogateescape")
    stray = len(_STRAY_BYTE.findall(text))
    sound = len(text) - len(text.encode("ascii", "ignore")) - stray
    if stray > sound and not content.startswith(codecs.BOM_UTF8):
        return content.decode("cp1252", "replace")
    return text.translate(_AS_WINDOWS) if stray else text
