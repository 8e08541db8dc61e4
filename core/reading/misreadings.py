"""Wordings that the networks take, with confidence, for a simpler problem than the one set."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from core.physics.motion import Motion, Query
from core.physics.units import Dimension
from core.reading.asking import question_in
from core.reading.directions import has_crossed_directions
from core.reading.quantities import find_quantities
from core.reading.times_of_day import is_time_of_day

_SEVERAL = (
    r"(?:(?!1\b)\d+(?:\.\d+)?|two|three|four|five|six|seven|eight|nine|ten|twelve|\w+teen"
    r"|twenty|thirty|forty|fifty|sixty|hundred|a half|half a)"
)
_PIECE = r"(?:lap|length|circuit|round|loop|floor|storey|stories|story|step|stride|pace|block)"
_SHARE = r"(?:half|(?:third|quarter|fourth|fifth|tenth)s?|\d+ ?%|per ?cent|\d/\d)"
_RATE = r"(?:acceleration|deceleration|rate|speed|velocity)"
_A_MULTIPLE = (
    rf"\b(?:{_SHARE}|twice|(?:doubl|tripl|halv)\w+|\w+ times)(?: of)? "
    rf"(?:(?:that|this|its|his|her|their)(?: initial| original| launch)? {_RATE}"
    rf"|the (?:initial|original|launch) {_RATE}|as (?:fast|quickly|hard))\b"
    rf"|\b{_RATE} (?:\w+ ){{0,2}}(?:doubl|tripl|halv)e[sd]?\b(?!,? from)"
)
_FROM_THE_START = ("t", "dx", "height", "at.t", "at.dx")


@dataclass(frozen=True)
class _Claim:
    """A text, and the reading that it was given."""

    text: str
    motion: Motion
    query: Query

    @property
    def is_one_phase(self) -> bool:
        return self.motion.setup in ("line", "down", "up")

    @property
    def is_halved(self) -> bool:
        return bool(self.motion.conditions & {"halfway", "half-time"})

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.text, re.IGNORECASE))

    def asks(self, pattern: str) -> bool:
        return bool(re.search(pattern, question_in(self.text), re.IGNORECASE))

    def reads(self, role: str, before: str = "", after: str = "") -> bool:
        """Whether a value in a matching role stands between such words."""
        spans = (fact.span for fact in self.motion.facts if re.fullmatch(role, fact.variable))
        return any(self._stands(span, before, after) for span in spans if span)

    def skips(self, *dimensions: Dimension, before: str = "", after: str = "") -> bool:
        """Whether a value of such a dimension, between such words, was given no role."""
        read = {fact.span for fact in self.motion.facts}
        found = (q for q in find_quantities(self.text) if q.measure.dimension in dimensions)
        return any(
            self._stands(span, before, after) for span in {(q.start, q.end) for q in found} - read
        )

    def leaves_unread(self, pattern: str) -> bool:
        """Whether the text has such words, and they end in no value that was given a role."""
        ends = {fact.span[1] for fact in self.motion.facts if fact.span}
        return any(m.end() not in ends for m in re.finditer(pattern, self.text, re.IGNORECASE))

    def _stands(self, span: tuple[int, int], before: str, after: str) -> bool:
        opens = re.search(rf"{before}$", self.text[: span[0]], re.IGNORECASE)
        return bool(opens and re.match(after, self.text[span[1] :], re.IGNORECASE))


def doubt_about(text: str, motion: Motion, query: Query) -> str:
    """Why a reading should not be trusted, and what to do; empty if nothing speaks against it."""
    claim = _Claim(text, motion, query)
    return next((advice for applies, advice in _DOUBTS if applies(claim)), "")


def _takes_one_for_all(claim: _Claim) -> bool:
    if not claim.is_one_phase:
        return False
    lengths = r"dx|height"
    is_counted = claim.says(
        rf"\b{_SEVERAL}[- ](?:complete |full )?(?:{_PIECE}s?|times a?round)\b|\btwice a?round\b"
    )
    each = rf"\b(?:(?:each|every|one)(?: {_PIECE})?(?: (?:is|being|of|measures))*|{_PIECE}s of) "
    per = r"(?:[- ](?:long|high|tall))? (?:each|per|(?:\w+ )?(?:track|pool|circuit|loop|oval))\b"
    if is_counted and (claim.reads(lengths, before=each) or claim.reads(lengths, after=per)):
        return True
    # A second mention, as in "how long does a lap take?", may keep the problem to one of them.
    is_named_once = not claim.says(rf"\b{_PIECE}s?\b.*\b{_PIECE}\b")
    if is_named_once and claim.reads(lengths, after=rf" (?:per|each|every) {_PIECE}\b"):
        return True
    if claim.reads("t", after=r" (?:each|every|a|per) (?:day|night|morning|week)\b"):
        return claim.says(rf"\b(?:{_SEVERAL}|in a|in one) (?:day|night|week|month|year)s?\b")
    return claim.reads("dx", after=r" each way\b") and claim.says(r"\bround[- ]trip|\bin all\b")


def _is_not_on_a_line(claim: _Claim) -> bool:
    is_a_lap = claim.says(r"\blaps?\b") and claim.asks(r"\b(?:displacement|average velocity)\b")
    crosses = has_crossed_directions(claim.text, claim.motion)
    return claim.motion.setup == "line" and (is_a_lap or crosses)


def _starts_the_clock_wrongly(claim: _Claim) -> bool:
    """An `at` moment is measured from the start, and from nowhere else."""
    top = r" after (?:\w+ ){1,3}(?:top|peak|highest|maximum|greatest)\b"
    is_from_the_top = claim.motion.setup == "up" and claim.reads(r"at\.t", after=top)
    not_spent = r"(?<!\bfor)(?<!\bcounts off)(?<!\bcounts)(?<!\bwaits)(?<!\bwaited) "
    return is_from_the_top or claim.reads(r"at\.t", before=not_spent, after=r" before\b")


def _takes_a_reading_for_a_duration(claim: _Claim) -> bool:
    """From t₁ = 2 s to t₂ = 7 s is not 7 s."""
    first = r"\bt_?[1₁0₀i] ?= ?"
    starts_late = claim.says(rf"{first}[0.,]*[1-9]") and claim.skips(Dimension.TIME, before=first)
    return claim.is_one_phase and starts_late and claim.reads("t", before=r"\bt_?[2₂f]? ?= ?")


def _times_part_by_the_clock(claim: _Claim) -> bool:
    """The time between two times of day is trusted only as the whole of one motion."""
    return any(
        is_time_of_day(claim.text, fact.span)
        and (claim.motion.setup, fact.variable) != ("line", "t")
        for fact in claim.motion.facts
        if fact.measure.dimension is Dimension.TIME
    )


def _leaves_out_the_launch_height(claim: _Claim) -> bool:
    wants_the_height = claim.query.variable == "top.rise" and claim.asks(
        r"\b(?:maximum|greatest|highest|peak) (?:height|altitude)\b"
    )
    is_from_the_launch = claim.asks(r"\b(?:above|from|relative to|gain\w*)\b")
    has_a_height = claim.says(r"\bfrom (?:a|an initial) height of\b")
    return wants_the_height and has_a_height and not is_from_the_launch


def _needs_a_difference(claim: _Claim) -> bool:
    if claim.query.variable == "nth.dx":
        return claim.asks(r"\b(?:between|from) the \w+ (?:second )?(?:and|to) (?:the )?\w+ second")
    if not claim.is_one_phase or claim.query.variable not in _FROM_THE_START:
        return False
    if claim.reads(r"at\..*", before=r"\b(?:last|final|remaining) "):
        return True
    if _starts_after_the_start(claim):
        return True
    if claim.is_halved and claim.says(r"\b(?:second|last|lower|remaining) half\b"):
        return True
    wants_the_rest = claim.asks(
        r"\b(?:additional|extra|remaining) (?:time|distance)|\bthe (?:rest|remainder)\b"
        r"|\bhow much (?:more|longer|f[au]rther)\b"
    )
    has_a_part = claim.reads(r"at\.(?:t|dx|height)") or claim.skips(
        Dimension.LENGTH, Dimension.TIME
    )
    return wants_the_rest and has_a_part


def _starts_after_the_start(claim: _Claim) -> bool:
    """Whether a distance is wanted "between 2 s and 5 s"."""
    clock = r"(?:t_?\w? ?= ?)?"
    between = rf"\b(?:between|from) {clock}[0.,]*[1-9][\d.,]*(?: ?s\w*)? (?:and|to|until) {clock}\d"
    is_timed = claim.reads(r"(?:at\.)?t", before=rf" (?:and|to|until) {clock}") or claim.reads(
        r"at\.t", before=rf"\b(?:between|from) {clock}"
    )
    return not claim.query.variable.endswith(".t") and is_timed and claim.asks(between)


def _takes_a_term_for_a_value(claim: _Claim) -> bool:
    """In "a = 0.8t + 5 m/s²" the 5 is not the acceleration."""
    term = r"(?:[\d.)]t|[-+−=] ?t)(?:\^\d|[²³])? ?[-+−] ?"
    return claim.reads(r".*", before=term)


def _leaves_out_a_gap(claim: _Claim) -> bool:
    wants_a_gap = claim.query.variable == "dx" and claim.asks(
        r"\b(?:how (?:far|close|near)|what distance|how many \w+) (?:away )?"
        r"(?:from|to|short of|before|in front of|beyond|past) "
        r"(?!(?:\w+ )?(?:start|origin|initial|point|place|where|rest|stop))"
    )
    ahead = r" (?:ahead|away|in front|from|before|short of|down the)\b"
    return wants_a_gap and claim.skips(Dimension.LENGTH, after=ahead)


def _takes_a_relative_value(claim: _Claim) -> bool:
    is_a_share = claim.reads("dx|t|height", before=rf"{_SHARE} of (?:an?|the|its|his|her) ")
    is_an_excess = claim.reads(
        "avg|v0|v",
        after=r" (?:(?:over|above|under|below) the (?:\S+ ){0,3}limit"
        r"|(?:faster|slower|more|less) than)\b",
    )
    is_scaled = claim.leaves_unread(_A_MULTIPLE) or (is_a_share and not claim.is_halved)
    return claim.is_one_phase and (is_scaled or is_an_excess)


def _scales_a_speed_that_changed(claim: _Claim) -> bool:
    """After a phase of speeding up, "half that speed" may be half of one that is not printed."""
    is_changing = claim.motion.setup.startswith("phases") and "changing" in claim.motion.setup
    read = {fact.span for fact in claim.motion.facts}
    return is_changing and any(
        q.is_relative and (q.start, q.end) in read for q in find_quantities(claim.text)
    )


def _keeps_earths_gravity(claim: _Claim) -> bool:
    is_scaled = claim.says(
        rf"\bgravit\w+[^.,]{{0,40}}\b(?:{_SHARE}|sixth|twice|\w+ times)[^.,]{{0,10}}"
        r" (?:as (?:strong|much|great|large)|stronger|weaker|that|what|Earth)"
    )
    is_in_flight = claim.motion.setup in ("up", "down", "horizontal", "angled")
    is_assumed = not claim.reads("g") and claim.motion.world == "Earth"
    return is_scaled and is_in_flight and is_assumed


def _takes_the_yardstick(claim: _Claim) -> bool:
    """In "Mach 2, where sound does 300 m/s" and "9 rods (1 rod = 5 m)", the value is the unit's."""
    is_a_multiple = claim.says(
        r"\bMach \d|\d ?c\b|\bc/\d"
        rf"|(?:{_SHARE}|twice|times)(?: of)? the (?:speed|velocity) of (?:light|sound)"
    )
    constant = r"(?:\bc ?= ?|\b(?:sound|light|Mach 1)\b(?!\.\d)[^.(]{0,25})"
    if is_a_multiple and claim.reads("avg|v0|v", before=constant):
        return True
    counted = re.findall(rf"\b{_SEVERAL}[- ]([a-z]{{3,}})s\b", claim.text, re.IGNORECASE)
    return claim.is_one_phase and any(
        claim.reads("dx|height|t", before=rf"\b(?:1|one|an?) {unit} ?(?:=|is|equals)(?: about)? ?")
        for unit in counted
    )


def _skips_what_is_pointed_at(claim: _Claim) -> bool:
    """A question about "this time" or "that distance" leans on one that the text gave."""
    read = {fact.measure.dimension for fact in claim.motion.facts}
    return claim.is_one_phase and any(
        claim.asks(rf"\b(?:in|over|within) (?:this|that|the same) {word}\b")
        and dimension not in read
        and claim.skips(dimension)
        for word, dimension in (("time", Dimension.TIME), ("distance", Dimension.LENGTH))
    )


def _answers_the_case_before(claim: _Claim) -> bool:
    """A value that comes with a "would" replaces an earlier one, so it cannot be spare."""
    supposed = r"(?:(?!rather than|instead of)[^.?]|\.\d)*"
    kinds = (Dimension.TIME, Dimension.LENGTH, Dimension.VELOCITY, Dimension.ACCELERATION)
    is_skipped = claim.skips(*kinds, before=rf"\bwould\b{supposed}")
    return claim.is_one_phase and claim.asks(r"^(?!.*\bcompare).*\bwould\b") and is_skipped


def _swaps_start_and_end(claim: _Claim) -> bool:
    is_named = r"(?: ?=| of| is| was) ?[+(]?"
    first = rf"\b(?:v_?[0₀oi]|u|initial (?:speed|velocity)){is_named}"
    last = rf"\b(?:v_?f|final (?:speed|velocity)){is_named}"
    is_swapped = claim.reads("v", before=first) or claim.reads("v0", before=last)
    return claim.motion.setup == "line" and is_swapped


def _lands_on_a_moving_floor(claim: _Claim) -> bool:
    cabin = r"(?:lift|elevator)"
    is_inside = claim.says(
        rf"\b{cabin}(?:['’]s)? (?:floor|ceiling)"
        rf"|\b(?:floor|ceiling) of (?:an?|the) (?:\w+ )?{cabin}\b(?! shaft| well)"
    )
    return claim.motion.setup in ("up", "down") and is_inside and claim.reads("v0")


def _counts_a_stop(claim: _Claim) -> bool:
    while_moving = r"\b(?:while|when) (?:\w+ ){0,3}(?:moving|driving|in motion)\b|\bexcluding\b"
    has_a_stop = claim.says(r"\binclud\w+ [^.]{0,30}\b(?:stop|break|rest|halt|wait)")
    return (
        claim.is_one_phase
        and has_a_stop
        and claim.asks(while_moving)
        and claim.skips(Dimension.TIME)
    )


_DOUBTS: tuple[tuple[Callable[[_Claim], bool], str], ...] = (
    (_takes_one_for_all, "A value seems to be that of one lap, step, leg or day. Enter the total."),
    (_is_not_on_a_line, "This motion does not keep to one line, so its direction matters."),
    (_starts_the_clock_wrongly, "A time is not counted from the start. Enter it from the start."),
    (_takes_a_reading_for_a_duration, "Two clock readings are given. Enter the time between them."),
    (_times_part_by_the_clock, "Times of day are given. Enter how long each motion lasts."),
    (_leaves_out_the_launch_height, "The launch is above the ground. Check which height is asked."),
    (_needs_a_difference, "This asks about part of the way. Ask for it from that moment on."),
    (_takes_a_term_for_a_value, "A value is one term of a formula in time, so it is not constant."),
    (_leaves_out_a_gap, "This asks for a gap. Solve for the distance covered, then subtract."),
    (_takes_a_relative_value, "One value is given in terms of another. Enter it as a number."),
    (_scales_a_speed_that_changed, "A value is a multiple of another. Check which one is meant."),
    (_keeps_earths_gravity, "Gravity is given in terms of the Earth's. Enter it as a number."),
    (_takes_the_yardstick, "A value is given as a multiple of another. Enter the product."),
    (
        _skips_what_is_pointed_at,
        "The question points to a value that was not used. Give it a role.",
    ),
    (_answers_the_case_before, "A new value is supposed but was not used. Give it a role."),
    (_swaps_start_and_end, "The starting and final velocities seem to be swapped. Check them."),
    (_lands_on_a_moving_floor, "The lift's floor moves too. Solve this as two bodies that meet."),
    (_counts_a_stop, "The time includes a stop. Enter the time spent moving."),
)
