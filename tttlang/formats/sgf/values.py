"""Puts tags into the forms that FF[4] demands of DT, TM and RE. Other tags may be any text.

Each function gives text that already fits as it is, and None where no translation is certain.
"""

import re
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal

_REAL = r"[0-9]+(?:\.[0-9]+)?"

_YEAR_FIRST = re.compile(r"([0-9]{4})\s*[-./年]\s*([0-9]{1,2})\s*[-./月]\s*([0-9]{1,2})(?![0-9])")
# 01/02/2026 is left out, because it means two days.
_DATE_FORMS = ("%Y %m %d", "%d.%m.%Y", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y")

_AMOUNT = r"([0-9]{1,9}(?:\.[0-9]{1,9})?)\s*"
_DURATION = re.compile(
    rf"(?:{_AMOUNT}(?:h|hrs?|hours?)\s*)?(?:{_AMOUNT}(?:m|mins?|minutes?)\s*)?"
    rf"(?:{_AMOUNT}(?:s|secs?|seconds?))?"
)
# 5:00 is left out, because it may be minutes or hours. So is 5+3, which may be seconds.
_CLOCK_FACE = re.compile(r"([0-9]{1,9}):([0-5][0-9]):([0-5][0-9])")

_RESULT = re.compile(rf"0|Draw|Void|\?|[BW]\+({_REAL}|R|Resign|T|Time|F|Forfeit)?")
_DRAWS = ("0", "draw", "1/2-1/2", "½-½", "0.5-0.5")


def iso_date(text: str) -> str | None:
    """The value of DT for a date."""
    if _is_list_of_dates(text):
        return text
    if found := _YEAR_FIRST.match(text.strip()):
        text = " ".join(found.groups())
    for form in _DATE_FORMS:
        with suppress(ValueError):
            return datetime.strptime(text.strip(), form).date().isoformat()
    return None


def _is_list_of_dates(text: str) -> bool:
    """Whether these are days, months or years of the calendar, as in 1996-12-27,28,1997-01."""
    fields: list[str] = []
    for item in text.split(","):
        given = item.split("-")
        if re.fullmatch(r"[0-9]{4}(-[0-9]{2}){0,2}", item):
            fields = given
        elif len(fields) > 1 and re.fullmatch(r"[0-9]{2}(-[0-9]{2})?", item):
            # A short date takes its year, and perhaps its month, from the one before it.
            fields = [*(fields[:-1] if len(given) == 1 else fields[:1]), *given]
        else:
            return False
        year, month, day = map(int, [*fields, "1", "1"][:3])
        try:
            date(year, month, day)
        except ValueError:
            return False
    return True


def seconds(text: str) -> str | None:
    """The value of TM for a time limit."""
    text = text.strip().lower()
    if re.fullmatch(_REAL, text):
        return text
    if not (text and (found := _DURATION.fullmatch(text) or _CLOCK_FACE.fullmatch(text))):
        return None
    hours, minutes, rest = map(Decimal, found.groups("0"))
    return f"{(3600 * hours + 60 * minutes + rest).normalize():f}"


def result(text: str, black_is_first: bool) -> str | None:
    """The value of RE for a result. `1-0` is certain only if Black is first in every sense."""
    if _RESULT.fullmatch(text := text.strip()):
        return text
    text = text.lower().replace("–", "-")
    if win := re.fullmatch(r"([bw])(?:\+\s*(.*))?", text):
        exact = f"{win[1].upper()}+{(win[2] or '').title()}"
        return exact if _RESULT.fullmatch(exact) else exact[:2]
    if text in _DRAWS:
        return "0"
    if text in ("1-0", "0-1") and black_is_first:
        return "B+" if text == "1-0" else "W+"
    return "Void" if text == "void" else None
