"""What people write in a cell in place of a number."""

import re
from functools import lru_cache

import polars as pl

FAILURES = ("wrong", "timeout", "crashed", "failed")  # the more telling first
_WORDS = {
    "blank": "|na|nan|nan±nan|nd|null|none|nil|missing|div0|running",
    "timeout": "to|tl|tle|oot|dnf|(?:timed?out|timelimit|limit|budget|cutoff|outoftime"
    "|max(?:iters?|iterations|evals|evaluations|time|steps|flips))(?:reached|exceeded)?",
    "crashed": "crash|crashed|err|error|exception|mo|ml|mle|oom|memout|outofmemory|memorylimit"
    "|segfault|killed|abort|aborted|runtimeerror",
    "failed": "inf|infinity|1inf|fail|failed|failure|infeasible|infeas|unsolved|notsolved|unknown"
    "|nosolution|nosol|notfound|gaveup|stalled|stagnated|notapplicable|other",
}
_YES = "true|t|yes|y|1|wahr|vrai|verdadero|verdadeiro|ja|oui|si|sim"
_NO = "false|f|no|n|0|falsch|faux|falso|nein|non|nao|não"
_SOLVED = (
    "ok|success|successful|succeeded|solved|sat|unsat|satisfiable|unsatisfiable|opt|optimal"
    "|optimum|optimumfound|optimalsolution|allsolutions|solutionfound"
    "|finished|done|complete|completed|converged|found|hit|target"
    "|targetreached|reached|pass|passed|correct|verified|✓|✔"
)
_OUTCOMES = {
    "wrong": "wrong|incorrect",
    **_WORDS,
    "failed": f"{_WORDS['failed']}|{_NO}|feasible|suboptimal|invalid|indet(?:erminate)?|∞|✗|✘",
    "solved": f"{_YES}|{_SOLVED}",
}
# With the punctuation go the errors of spreadsheets, such as #VALUE!, which leaves a blank.
_PUNCTUATION = r"^#\w+[!?]$|[\s_\-–—−+./#!?*<>()]"
_ANY_WORD = re.compile("|".join([*_WORDS.values(), "∞"]))
_PUNCTUATION_PATTERN = re.compile(_PUNCTUATION)

# As Python prints them: np.float64(1.5), tensor(1.5) and [1.5].
WRAPPED = r"(?:(?:np\.\w+|tensor|array)\(\[?|\[)([-+]?\d+\.?\d*(?:e[-+]?\d+)?)[\])]+"
SIGNIFICANCE = "[-+=≈]"  # after a mean, the outcome of a test against another algorithm
_WRAPPED = re.compile(WRAPPED)
_NUMBER = re.compile(
    r"""(?:\\(?:text|math)bf\{|[*$€£<>≥~(']|\s)* [-+−–]? [$€£]?
    (?: \d{1,3} (?: (?:[ \u202f\u2009'’_]\d{3})+ | (?:,\d{2,3})+ | (?:\.\d{3})+ )
      | \d+ | (?=[.,]\d) )
    (?: ,\d+ | \.\d* )? (?: [eEdD][-+−]?\d+ )?
    (?: \s*(?:%|[mµμnu]?s|secs?|(?:milli|micro|nano)?seconds?|min|h|[$€£])
      | (?:\s?days?,?\s\d+|-\d+)?(?::\d\d){1,2}(?:[.,]\d+)? | m[\d.]+s
      | /\d+ )?
    (?: \s*(?:±|\+/?-|\$?\\pm|\().* )? [*†‡})$]* (?: \s*"""
    + SIGNIFICANCE
    + ")?",
    re.VERBOSE,
)
_LONGEST_NUMBER = 400
_MOST_REMEMBERED = 100_000  # the search for separator, header and roles asks about a cell often


@lru_cache(maxsize=_MOST_REMEMBERED)
def is_number(cell: str) -> bool:
    """A number in any usual dress, such as 1.234,5 or 98% or 3.1 ± 0.2."""
    return len(cell) < _LONGEST_NUMBER and bool(_NUMBER.fullmatch(cell) or _WRAPPED.fullmatch(cell))


@lru_cache(maxsize=_MOST_REMEMBERED)
def is_word(cell: str) -> bool:
    """A mark for a failed or missing run, such as TO or n/a."""
    return bool(cell and _ANY_WORD.fullmatch(_PUNCTUATION_PATTERN.sub("", cell.lower())))


def is_flag(cell: str) -> bool:
    return re.fullmatch(rf"{_YES}|{_NO}|[01][.,]0+", cell.lower()) is not None


def word_kind(text: pl.Expr) -> pl.Expr:
    """'blank', 'timeout', 'crashed' or 'failed'; null for any other text."""
    bare = text.fill_null("").str.to_lowercase().str.replace_all(_PUNCTUATION, "")
    bare = bare.str.replace("∞", "inf", literal=True)
    return pl.coalesce(
        pl.when(bare.str.contains(f"^(?:{words})$")).then(pl.lit(kind))
        for kind, words in _WORDS.items()
    )


@lru_cache(maxsize=_MOST_REMEMBERED)
def outcome_of(cell: str) -> str | None:
    """As `word_kind`, or 'wrong' or 'solved'. Of 'timeout (cpu)', the word that tells counts."""
    text = re.sub(r"[.,]0+$", "", cell.lower())
    if kind := _outcome_of_word(_PUNCTUATION_PATTERN.sub("", text)):
        return None if re.fullmatch(r"-\d+", text) else kind
    words = re.findall(r"[^\W\d_]+", text)
    kinds = {_outcome_of_word(word) for word in words if len(word) > 2}
    failure = next((k for k in FAILURES if k in kinds), None)
    return failure or ("solved" if kinds == {"solved"} and "no" not in words else None)


def _outcome_of_word(word: str) -> str | None:
    return next((kind for kind, words in _OUTCOMES.items() if re.fullmatch(words, word)), None)
