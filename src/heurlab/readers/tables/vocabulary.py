"""What the words in a header mean."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from heurlab.results.clocks import Clock

LABELS = ("algorithm", "instance", "run")
ROLES = (
    *LABELS,
    *("value", "time", "success", "status", "budget", "reference", "attribute"),
    *("mean", "sd", "success_rate", "runs", "best", "mean_value", "sd_value"),
    *("parameter", "measure", "answer", "feasible", "violation", "ignore"),
)
OUTCOMES = ("success", "status", "timed_out", "exit", "answer", "feasible", "violation")
# A header 'best' or 'measure' means something else.
_OWN_HEADERS = frozenset(ROLES[: ROLES.index("best")])
TITLE = "table title"  # heads the column that holds the titles of stacked tables
SCANNED = "command for any "  # with the name of a parameter, heads hyperfine's commands without it
LONGEST_NAME = 200  # longer cells are messages or solutions
_MOST_REMEMBERED = 100_000  # the headers of the widest table, and their parts
EXACT, USUAL, WEAK = range(3)


@dataclass(frozen=True)
class Meaning:
    role: str  # one of ROLES, or a kind of column that only headers can announce
    rank: int  # of two columns with one role, the lower rank has it


_SECONDS_PER = {
    "s|secs?|seconds?|seg|segundos?|sekunden|secondes": 1.0,
    "ms|msecs?|millis|milliseconds?": 1e-3,
    "us|μs|microseconds?": 1e-6,
    "ns|nanos|nanoseconds?": 1e-9,
    "mins?|minutes?": 60.0,
    "h|hrs?|hours?": 3600.0,
}
_COUNTS = {
    "evals?|evaluations?|n?fes?|n?fevs?|n?fevals?|nevals?": "evaluations",
    "n?iters?|iterations?|nit|iteraciones|iteracoes": "iterations",
    "steps?": "steps",
    "flips?": "flips",
    "gens?|generations?": "generations",
    "epochs?": "epochs",
}
_EVALUATIONS, *_OTHER_COUNTS = _COUNTS
_UNIT = f"(?: (?:in )?(?:{'|'.join(_SECONDS_PER)}))?"
_COUNT = f"(?:{'|'.join(_COUNTS)})"
_HOW_MANY = "(?:(?:n|nb|no|num|number|total|function|fitness|used) (?:of )?)*"
_ID = "(?: ?(?:name|id)| (?:no|nr|num|number|index|idx|file))?"
_TIME = (
    "(?:(?:total|cpu|wall|clock|elapsed|run|running|exec|execution|solve|solving|solution|sol|comp"
    "|computation|computing|search|user|real|job) ?)*(?:time|tempo|tiempo|temps|zeit|laufzeit)"
    "(?: (?:taken|elapsed|spent|used|total|(?:de |d )?(?:exec|ejec|calc)\\w*))?"
    "|elapsed|duration|cpu|wall ?clock|rtime"
)
_MEAN = "(?:mean|avg|average|ave|media|medio|promedio|moyenne|mittelwert)"
_BEST = "(?:best|final|min|minimum|minimo|menor|melhor|mejor|meilleur|incumbent)"
_COST = (
    "(?:(?:total|solution|sol|tour|route|path) )?(?:cost|objective(?: function)?|obj|objval"
    "|fitness|fit|loss|score|quality|makespan|length|distance|energy|accuracy|profit|reward"
    "|hypervolume|value|val|fval|f|fx|f x|of|fo|raw y|custo|coste?o?|cout|kosten|valor|wert"
    "|distancia|(?:metric|indicator|function) value)(?: val| value| found| obt(?:ai|e)?n?[ei]do?)?"
)
_OBJECTIVES = (
    r"\b(?:colou?re?s|bins|cut|tardiness|benefi(?:t|cio)|lucro|penalty|r?mse|mae|igd|hv)\b"
)
_STAGES = "train(?:ing)?|test|val(?:id|idation)?|init(?:ial)?|start|final|end|before|after"
_EFFORTS = r"\b(?:mem|memory|memoria|rss|conflicts|decisions|calls|expanded)\b"
_SPREAD = "(?:sd|std|st ?dev|std ?dev|(?:std|standard) deviation)"
_STATISTIC = (
    "worst|max|maximum|median|var|variance|sum|total|rank|ranking|wins|diff|difference"
    "|improvement|speedup|ratio|p value|(?:best )?lb ?\\d?|lower bound|bound"
    "|desv\\w*(?: padrao)?|dev|deviation|variancia|current"
)
_MEANINGS = [
    ("algorithm", USUAL, f"(?:algorithm(?:s|e|us)?|algos?|alg|algoritmos?|solvers?){_ID}"),
    (
        "algorithm",
        USUAL,
        f"(?:methods?|(?:meta ?)?heuristics?|optimi[sz]er|heuristica|metodo|methode){_ID}",
    ),
    ("algorithm", WEAK, f"(?:config|configuration|variant|strategy|approach|classifier){_ID}"),
    ("instance", USUAL, f"(?:(?:problem|test) )?(?:instances?|inst|instancias?|instanz){_ID}"),
    ("instance", USUAL, f"(?:problem[aes]?|data ?sets?|benchmark|function|func|fid|graph){_ID}"),
    ("instance", WEAK, f"(?:file ?(?:name)?|name|id|input|task|(?:test ?)?case|caso|formula){_ID}"),
    ("run", USUAL, f"(?:run|rep|repeat|repetition|replica(?:te|tion)?|trial|execution){_ID}"),
    ("run", USUAL, "(?:random |rng |run )?seeds?|semilla|semente|ejecucion|execucao|lauf"),
    ("value", USUAL, f"(?:{_BEST} )?{_COST}(?: {_BEST})?|best so far(?: .*)?|best found"),
    ("value", WEAK, f"{_BEST}(?: solution| sol| y)?|result|solution|ub|upper bound|y|evaluation"),
    ("value", WEAK, f"{_COST} (?:totale?|km|eur|usd|(?:de la |da )?solu(?:cion|cao))"),
    ("value", USUAL, f"(?:ub|upper bound) {_COST}"),
    ("value", WEAK + 1, f"(?:{_BEST} |{_MEAN} |rel |relative )?(?:gap|a?rpd|error|regret)"),
    ("average", USUAL, f"{_MEAN} (?:best )?{_COST}|(?:best )?{_COST} {_MEAN}"),
    ("mean", USUAL, _MEAN),
    ("time", USUAL, f"(?:{_TIME}){_UNIT}|(?:cpu |wall |elapsed )?(?:seconds|secs?|milliseconds)"),
    ("time", USUAL, f"{_HOW_MANY}(?:{_EVALUATIONS})(?: count| used)?"),
    ("time", USUAL, f"time to (?:target|solution){_UNIT}|ttt|tts|run ?length"),
    ("time", WEAK, f"{_HOW_MANY}(?:{'|'.join(_OTHER_COUNTS)})(?: count)?|t{_UNIT}"),
    ("time", WEAK, f"{_MEAN} (?:{_TIME}|{_COUNT}){_UNIT}|(?:{_TIME}|{_COUNT}) {_MEAN}{_UNIT}"),
    ("time", WEAK + 1, f"(?:(?:time|t|tempo) (?:to )?{_BEST}|best time|ttb){_UNIT}"),
    ("success", USUAL, "(?:is |target )?(?:success|successful|succeeded|solved|found|hit|reached)"),
    ("status", USUAL, "(?:run ?|solver |exit )?status|outcome|termination(?: reason)?"),
    ("exit", USUAL, "(?:exit|return|ret) ?codes?|exit ?(?:val|value)?"),
    ("answer", USUAL, "answer|verdict"),
    ("violation", USUAL, f"{_HOW_MANY}(?:constraint )?violations?"),
    ("timed_out", USUAL, "(?:is )?(?:timed ?out|censored)"),
    ("feasible", USUAL, "(?:is )?(?:feasible|valid)"),
    ("budget", USUAL, f"(?:(?:time|{_COUNT}) ?)?(?:budget|limit|cut ?off)(?: time)?{_UNIT}"),
    ("budget", USUAL, f"(?:time ?out|max ?time){_UNIT}|(?:max|budget) ?{_COUNT}"),
    ("reference", USUAL, f"(?:best ?known|known (?:best|optimum)|reference|ref)(?: {_COST})?"),
    ("reference", USUAL, f"(?:bks|bkv|opt|optim(?:um|al|a|o)|otimo)(?: {_COST})?|[fz] ?opt"),
    ("reference", USUAL, "(?:best ?known|known best|optimal) (?:solution|sol)(?: value| or .*)?"),
    ("sd", USUAL, f"{_SPREAD}(?: .*)?|(?:(?:best )?{_COST}|{_TIME}) {_SPREAD}"),
    ("success_rate", USUAL, "(?:success|succ|hit) (?:rate|ratio|probability|percent)|sr"),
    ("successes", USUAL, f"{_HOW_MANY}(?:successes|hits|successful runs)"),
    ("runs", USUAL, f"{_HOW_MANY}(?:runs|trials|repetitions)"),
    ("metric", USUAL, f"(?:metric|indicator|measure|statistic){_ID}"),
    ("title", USUAL, TITLE),
    ("dimension", USUAL, "dims?|dimensions?|dimensionality|n ?var"),
    ("attribute", USUAL, "[nmkd]|(?:problem |instance )?size|class|group|family|type|category|set"),
    ("attribute", USUAL, f"{_HOW_MANY}(?:nodes|vertices|edges|arcs|cities|customers|vehicles)"),
    ("attribute", USUAL, f"{_HOW_MANY}(?:jobs|machines|items|variables|vars|clauses|constraints)"),
    (
        "attribute",
        USUAL,
        "[ve](?: or [nm])?|density|radius|capacity|features|classes|samples|year|tamanho",
    ),
    ("statistic", USUAL, f"(?:{_STATISTIC})(?: {_COST})?|{_MEAN} rank|gap .*"),
    ("index", USUAL, "|index|idx|unnamed 0|no|nr|row"),
]
_ANY_MEANING = "|".join(f"(?P<row{k}>{words})" for k, (*_, words) in enumerate(_MEANINGS))
NUMBERED_RUN = re.compile(r"(?i)(?:run|seed|rep|trial|exec\w*?|ejecu\w*?|lauf)[ _#.=-]*(\d+)")
_BRACKETED = re.compile(r"\s*[(\[][^()\[\]]*[)\]]\s*$")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")


@lru_cache(maxsize=_MOST_REMEMBERED)
def words_of(header: str) -> str:
    """'MetricName', 'metric_name' and 'Métric name' all give 'metric name'."""
    return " ".join(re.findall(r"[^\W_]+", folded(_HUMP.sub(" ", header))))


def folded(text: str) -> str:
    """Without accents, capitals and double spaces."""
    letters = unicodedata.normalize("NFKD", " ".join(text.split()))
    return "".join(c for c in letters if not unicodedata.combining(c)).casefold()


@lru_cache(maxsize=_MOST_REMEMBERED)
def meaning(header: str) -> Meaning | None:
    """The role that a header announces, whatever its letter case and its unit in brackets."""
    if len(header) > 60:
        return None
    if header.strip("()[] ") == "%":
        return Meaning("statistic", USUAL)
    if re.fullmatch(r"\|\w+\|", header):  # the size of a set
        return Meaning("attribute", USUAL)
    bare = words_of(_BRACKETED.sub("", header) or header)
    for words in dict.fromkeys((words_of(header), bare, re.sub(r"(?<=[a-z]{4})s$", "", bare))):
        if words.replace(" ", "_") in _OWN_HEADERS:
            return Meaning(words.replace(" ", "_"), EXACT)
        if found := re.fullmatch(_ANY_MEANING, words):
            return Meaning(*_MEANINGS[int(str(found.lastgroup).removeprefix("row"))][:2])
    return None


def role_of(header: str) -> str | None:
    found = meaning(header)
    return found.role if found else None


def hints_of(header: str, weakest: int = WEAK + 1) -> set[str]:
    """The roles of a header's single words, and of its unit: too weak to give it a role."""
    telling = (word for word in words_of(header).split() if len(word) > 2 and word != "total")
    found = filter(None, map(meaning, telling))
    ranked = (each for each in found if each.rank <= weakest)
    words = {"statistic" if each.rank > WEAK else each.role for each in ranked}  # a gap is no value
    words |= {"statistic"} if re.search(_EFFORTS, words_of(header)) else set()
    words |= {"value"} if re.search(_OBJECTIVES, words_of(header)) else set()
    return words | {"time"} if has_time_unit(header) else words


def has_time_unit(header: str) -> bool:
    """'Czas (ms)' is a time in any language, but 'GA-h' is not."""
    return time_unit(header) is not None and bool(re.search(r"[(\[]\w+[)\]]$|(?<!-)ms$", header))


def is_known(header: str) -> bool:
    return role_of(header) not in (None, "index")


def is_average(header: str) -> bool:
    return re.search(rf"\b{_MEAN}\b", words_of(header)) is not None


def is_best(header: str) -> bool:
    return re.search(rf"\b{_BEST}\b", words_of(header)) is not None


def is_stage(name: str) -> bool:
    """A name for which of one algorithm's results is meant."""
    return re.fullmatch(_STAGES, words_of(name)) is not None


def names_success(header: str) -> bool:
    """'path_found' does, but 'limit_reached' may say the opposite."""
    words = words_of(header)
    return bool(re.search(r"(?<!\bnot) (?:found|solved|success(?:ful)?|completed)$", words))


def names_feasibility(header: str) -> bool:
    words = words_of(header).split()
    return words[-1:] == ["feasible"] and {"not", "non", "in"}.isdisjoint(words)


def is_objective_name(header: str) -> bool:
    return (
        re.search(r"\b(?:cost|obj|objective|fitness)(?: val| value)?$", words_of(header))
        is not None
    )


def seconds_per(unit: str) -> float | None:
    return next((size for names, size in _SECONDS_PER.items() if re.fullmatch(names, unit)), None)


def time_unit(header: str) -> float | None:
    """The seconds in one unit of a column whose header ends in a unit of time."""
    *rest, last = words_of(header).split() or [""]
    return seconds_per(last) if rest or len(last) > 3 or last in ("ms", "sec") else None


def count_unit(header: str) -> str | None:
    """What a column counts, where its header says: evaluations, steps, flips, …"""
    words = words_of(header)
    found = (unit for names, unit in _COUNTS.items() if re.search(rf"(\b|max)({names})\b", words))
    return next(found, None)


def clock_of(header: str) -> Clock:
    if time_unit(header):
        return "seconds"
    return "evaluations" if count_unit(header) else "time"


def run_numbers(names: Sequence[str]) -> list[str] | None:
    """The numbers in 'Run 1', 'Run 2', … or in 1, 2, …; None for other names."""
    found = [NUMBERED_RUN.fullmatch(name) for name in names]
    if all(found):
        return [match[1] for match in found if match]
    counted = ([str(k + first) for k in range(len(names))] for first in (0, 1))
    return list(names) if len(names) > 1 and list(names) in counted else None
