"""Units as books print them, turned into symbols that Pint and people both read."""

import re

# What follows "in" tells the inch from the preposition.
_AFTER_INCHES = (
    r"\.?/|\.\s[a-z]|\.?[,;?)]"
    r"|[ -](?:high|tall|long|wide|deep|thick|above|below|apart|from|and|before|in)\b"
)
_LENGTHS = {
    "km": r"kms?|kilo ?met(?:er|re)s?",
    "cm": r"cms?|centimet(?:er|re)s?",
    "Mm": r"(?-i:Mm)|megamet(?:er|re)s?",
    "mm": r"mm|millimet(?:er|re)s?",
    "μm": r"[μu]m|micromet(?:er|re)s?|microns?",
    "nm": r"(?-i:nm)|nanomet(?:er|re)s?",
    "nmi": r"nautical[ -]miles?|nmi",
    "fm": r"(?-i:fm)|femtomet(?:er|re)s?",
    "angstrom": r"(?-i:Å)|[aå]ngstr[oö]ms?",
    "furlong": r"furlongs?",
    "fathom": r"fathoms?",
    "pc": r"parsecs?|(?-i:pc)",
    "ly": r"light[ -]years?|(?-i:ly)",
    "au": r"(?-i:AU)|astronomical[ -]units?",
    "mi": r"miles?|mi",
    "m": r"met(?:er|re)s?|mtrs?|m",
    "ft": r"feet|foot|ft",
    "yd": r"yards?|yds?",
    "in": rf"inch(?:es)?|in(?={_AFTER_INCHES})|(?<=\d-)in(?=\s)",
}
_TIMES = {
    "ms": r"milli ?seconds?|msec|ms",
    "μs": r"microseconds?|[μu]s",
    "ns": r"nanoseconds?|(?-i:ns)",
    "ps": r"picoseconds?|(?-i:ps)",
    "s": r"seconds?|secs?|s",
    "min": r"minutes?|mins?",
    "h": r"hours?|hrs?|h",
    "day": r"days?",
    "week": r"weeks?",
    "fortnight": r"fortnights?",
    "month": r"months?",
    "yr": r"years?|yrs?|y",
    "kyr": r"(?-i:kyr)|millenni(?:um|a)|thousand[ -]years",
    "Myr": r"(?-i:Myr)|million[ -]years",
    "century": r"century|centuries",
}
_SPEEDS = {
    "mph": r"mph|m\.p\.h\.?",
    "km/h": r"kph|kmph|kmh|k\.p\.h\.?",
    "knot": r"knots?|kts?",
    "ft/s": r"fps",
    "ft/min": r"fpm",
    "m/s": r"mps",
}


def _any_of(table: dict[str, str]) -> str:
    return "|".join(table.values())


_END = r"(?![a-zμ])"
_TIME = _any_of(_TIMES)
# The point in "ft. per sec", but not the full stop in "10 m. A second ball".
_ABBREVIATING = r"(?:\.(?!\s(?-i:[A-Z])))?"
_PER = (
    r"(?:\s?/\s?|[ -]per[ -]|\s(?:in\s)?(?:each|every)\s"
    r"|\san?\s(?=(?:hour|minute|second\b|day|year)(?!\s(?:later|earlier|ago)\b)))"
)
_SQUARED = r"(?:\s?\^\s?\(?2\)?|\s?²|2|\s2(?=[.,;?)]\s|[.?]?$|\s[a-z]{2,}\b(?<!seconds))|\ssquared)"
_INVERSE = r"(?:\s?\^\s?\(?[-−–]\s?|\s?⁻|\s?[-−–])(?P<inverse>[12¹²])\)?(?!\d|\.\d)"
UNIT = re.compile(
    rf"""(?:
        (?P<field>N\s?/\s?kg|N[ ·]kg(?:\^-1|⁻¹))
      | (?P<angle>°(?!\s?(?-i:[CF])\b)|deg(?:ree)?s?{_END}(?!\s(?:c\b|f\b|cel|fah|cent)))
      | (?P<over>{_any_of(_LENGTHS)})\s?[·.*]?\s?(?P<under>{_TIME}){_INVERSE}
      | (?:(?P<speed>{_any_of(_SPEEDS)}){_END}
          | (?P<length>{_any_of(_LENGTHS)}){_END}
            (?:{_ABBREVIATING}{_PER}(?P<square>square\s)?(?P<per>{_TIME}){_END}(?P<squared>{_SQUARED}(?!\d))?)?)
        (?:(?:(?:,|{_ABBREVIATING}){_PER}|[·*](?=s\b))(?P<again>{_TIME}){_END})?
      | (?P<time>{_TIME}){_END}
    )(?![²³⁻/]|\^|\d)""".replace("[ -]", r"[\s-]").replace(" ?", r"\s?"),
    re.VERBOSE | re.IGNORECASE,
)


def unit_in(match: re.Match[str]) -> str:
    if match["field"]:
        return "m/s²"
    if match["angle"]:
        return "°"
    if match["time"]:
        return _symbol(_TIMES, match["time"])
    if match["over"]:
        squared = "²" * (match["inverse"] in "2²")
        return f"{_symbol(_LENGTHS, match['over'])}/{_symbol(_TIMES, match['under'])}{squared}"
    parts = [_symbol(_SPEEDS, match["speed"])] if match["speed"] else []
    parts += [_symbol(_LENGTHS, match["length"])] if match["length"] else []
    parts += [_symbol(_TIMES, match["per"])] if match["per"] else []
    if match["square"] or match["squared"]:
        parts[-1] += "²"
    elif match["again"]:
        parts.append(_symbol(_TIMES, match["again"]))
    return "/".join(parts).replace("/s/s", "/s²").replace("mi/h", "mph").replace("mph²", "mi/h²")


def _symbol(table: dict[str, str], words: str) -> str:
    # The slash satisfies the look-ahead that tells the inch from the preposition.
    return next(s for s, p in table.items() if re.match(f"(?:{p})/$", words + "/", re.IGNORECASE))
