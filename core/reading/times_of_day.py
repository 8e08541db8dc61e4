"""The time that passes between two times of day, as in "from 9:40 a.m. until noon"."""

import re

from core.physics.units import Measure

_TIME_OF_DAY = re.compile(
    r"""\b(?:12(?::00)?\s)?(?P<named>noon|midday|midnight)\b
    | \b(?<![.,])(?:(?<=\bat\s|\bby\s)|(?<=until\s)|(?=0))
      (?P<military>(?:[01]\d|2[0-3])[0-5]\d)\s?(?:hours|hrs|h)\b
    | \b(?<![:.,])(?P<hour>[01]?\d|2[0-3])(?:[:.h](?P<minute>[0-5]\d)(?![:.]?\d))?
      # The last point of "p.m." may be a full stop.
      (?: \s?(?P<half>[ap])(?:\.\s?)?m\b(?:\.(?!\s(?-i:[A-Z])|$))?
        | \so['’]clock
        | (?<=[:h]\d\d))""",
    re.VERBOSE | re.IGNORECASE,
)
_ANOTHER_CLOCK_OR_DAY = re.compile(
    r"\b(?:time zones?|(?:local|standard|eastern|central|mountain|pacific) time|GMT|UTC"
    r"|(?-i:[ECMP][SD]?T|[A-Z][a-z]+ time)|tomorrow|yesterday|(?:next|following|previous) day"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day.*(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b",
    re.IGNORECASE,
)
_HALF_DAY = 12 * 60


def elapsed_in(text: str) -> tuple[tuple[int, int], Measure] | None:
    """Where the second of just two times of day stands, and how long after the first it is."""
    times = list(_TIME_OF_DAY.finditer(text))
    if len(times) != 2 or not any(map(_is_no_stopwatch, times)):
        return None
    start, end = map(_minutes, times)
    day = 2 * _HALF_DAY if all(map(_tells_its_half, times)) else _HALF_DAY
    minutes = (end - start) % day
    # So long a wait past the end of the dial more likely means that the arrival was told first.
    is_reversed = end % day < start % day and minutes > day / 2
    if not minutes or is_reversed or _ANOTHER_CLOCK_OR_DAY.search(text):
        return None
    return times[1].span(), Measure(minutes, "min") if minutes % 15 else Measure(minutes / 60, "h")


def is_time_of_day(text: str, span: tuple[int, int] | None) -> bool:
    return bool(span and (time := _TIME_OF_DAY.match(text, span[0])) and time.span() == span)


def _minutes(time: re.Match[str]) -> int:
    if time["named"]:
        return 0 if time["named"].lower() == "midnight" else _HALF_DAY
    if digits := time["military"]:
        return int(digits[:2]) * 60 + int(digits[2:])
    minutes = int(time["hour"]) * 60 + int(time["minute"] or 0)
    if time["half"]:
        return minutes % _HALF_DAY + _HALF_DAY * (time["half"] in "pP")
    return minutes


def _tells_its_half(time: re.Match[str]) -> bool:
    if time["named"] or time["half"] or "h" in time[0].lower():
        return True
    return time["hour"].startswith("0") or int(time["hour"]) > 12


def _is_no_stopwatch(time: re.Match[str]) -> bool:
    """A bare 1:45 or 14:20 could be minutes and seconds; 08:15 and 8h15 are not."""
    return bool(re.search(r"[a-z]|^0\d", time[0], re.IGNORECASE))
