"""Ready-made recipes for well-known tools, whose headers would mislead if taken one by one."""

from dataclasses import dataclass, field, replace

from heurlab.readers.tables.cells.table import Table
from heurlab.readers.tables.proposal.chosen import take_columns
from heurlab.readers.tables.proposal.draft import Draft, naming
from heurlab.readers.tables.recipe import Use
from heurlab.readers.tables.vocabulary import LABELS, SCANNED
from heurlab.results.naming import matching


@dataclass(frozen=True)
class Tool:
    name: str
    signature: tuple[str, ...]  # headers that it always writes
    roles: dict[str, tuple[str, ...]]  # all of these columns that the table has
    clocks: tuple[tuple[str, ...], ...] = ()  # of each, the first column that the table has
    statuses: dict[str, str] = field(default_factory=dict)  # as --status would give them


_COUNTS = ("elapsed_budget", "number")
_TOOLS = (
    Tool(
        "BenchExec",
        ("task", "{algorithm} status", "{algorithm} cputime (s)"),
        {
            "instance": ("task", "task 2", "task 3"),
            "status": ("{algorithm} status", "{algorithm} category"),
            "time": ("{algorithm} cputime (s)",),
            "measure": ("{algorithm} walltime (s)", "{algorithm} memory (MB)"),
        },
        statuses={"true*": "success", "false*": "success", "*memory*": "crash", "missing": ""},
    ),
    Tool(
        "Downward Lab",
        ("algorithm", "domain", "problem", "coverage"),
        {
            "algorithm": ("algorithm",),
            "instance": ("domain", "problem"),
            "attribute": ("domain",),
            "success": ("coverage",),
            "status": ("error",),
            "measure": ("cost", "expansions", "memory"),
        },
        (("total_time", "planner_time", "search_time", "planner_wall_clock_time"),),
        {"*out-of-time*": "timeout", "*out-of-memory*": "crash"},
    ),
    Tool(
        "hyperfine",
        ("command", "mean", "times"),
        {"algorithm": ("command",), "status": ("exit_codes",), "measure": ("memory_usage_byte",)},
        (("times",),),
        {"0": "success", "*": "crash"},
    ),
    Tool(
        "benchopt",
        ("solver_name", "idx_rep", "stop_val", "objective_value"),
        {
            "algorithm": ("solver_name",),
            "instance": ("objective_name", "data_name", "dataset_name"),
            "run": ("idx_rep",),
            "value": ("objective_value",),
        },
        (("time",),),
    ),
    Tool(
        "Optuna",
        ("number", "datetime_start", "state"),
        {
            "value": ("value",),
            "feasible": ("state",),
            "violation": ("system_attrs_constraints", "user_attrs_constraint"),
        },
        (("number",),),
        {"COMPLETE": "success", "*": "failed"},
    ),
    Tool(
        "Nevergrad",
        ("optimizer_name", "loss", "budget", "elapsed_budget"),
        {"algorithm": ("optimizer_name",), "value": ("loss",), "status": ("error",)},
        (("elapsed_budget",), ("elapsed_time",)),
        {"": "", "*": "crash"},
    ),
)


def take_known_tool(draft: Draft) -> dict[str, str]:
    """Give the roles that the user has not given, and return what the tool's statuses mean."""
    table = draft.table

    def present(*names: str) -> list[str]:
        return [n for n in names if matching(n.replace("{algorithm}", "*"), table.headers)]

    if {"gen", "nevals"} <= set(table.headers):
        draft.leave([table.headers.index("nevals")], "DEAP counts these for each generation")
    tool = next((t for t in _TOOLS if present(*t.signature) == list(t.signature)), None)
    if tool is None:
        return {}
    why = f"{tool.name} writes it so"
    if tool.name == "hyperfine" and draft.seeks("algorithm") and draft.seeks("instance"):
        _check_scans(table)
    roles = [(role, name) for role, names in tool.roles.items() for name in present(*names)]
    free = [(role, name) for role, name in roles if draft.seeks(role)]
    take_columns(draft, [p for p in free if table.find(p[1]) in (None, *draft.open)], why)
    for names in tool.clocks if draft.seeks("time") else ():
        for name in present(*names)[:1]:
            unit = "evaluations" if name in _COUNTS else "seconds"
            draft.add(Use("time", why, (table.headers.index(name),), unit, shift=name == "number"))
    draft.recipe = replace(draft.recipe, tool=tool.name)
    if tool.name == "Nevergrad":
        _name_settings(draft, why)
    elif tool.name == "BenchExec":
        _take_verdicts(draft, why)
    has_objectives = tool.name == "Optuna" and not draft.has("value")
    still_open = [k for k in draft.open if has_objectives and table.headers[k].startswith("values")]
    still_open += draft.headed(*LABELS) if tool.name == "Optuna" else []
    draft.leave([k for k in draft.open if k not in still_open], f"{tool.name} also writes it")
    return tool.statuses


def _check_scans(table: Table) -> None:
    """Where several commands each take a parameter's values, those may be the instances."""
    readings = []
    for k in (k for k in table.columns if table.headers[k].startswith(SCANNED)):
        name = table.headers[k].removeprefix(SCANNED)
        own = [j for j in table.columns if table.headers[j] in (name, f"parameters.{name}")][-1:]
        if own and table.varies(k, [str(own[0])]) and table.varies(own[0], [str(k)]):
            readings.append(naming(f"algorithm={table.name(k)}", f"instance={table.name(own[0])}"))
    if readings:
        fact = "the commands scan a parameter, which may name instances or settings."
        raise table.doubt(fact, [*readings, naming("algorithm=command")])


def _take_verdicts(draft: Draft, why: str) -> None:
    """A status is also the tool's verdict, and a task may state the expected one."""
    for status in draft.stacks:
        if status.wording == "status" and draft.seeks("answer"):
            draft.add(replace(status, role="answer"))
    for k in draft.columns("instance")[1:]:
        if all(cell.startswith(("true", "false")) for cell in draft.table.sample(k)):
            draft.assign("expected", [k], why)


def _name_settings(draft: Draft, why: str) -> None:
    """Each setting is an instance, and its budget is part of it, as in Nevergrad's own plots."""
    table, optimiser = draft.table, draft.keys(["algorithm"])
    known = ("name", "function_name", "function_class")
    names = [table.headers.index(header) for header in known if header in table.headers][:1]
    # What each optimiser keeps fixed describes the optimiser.
    varied = [
        k
        for k in draft.open
        if k not in names
        and table.headers[k] not in ("seed", "pseudotime")
        and table.column(k).n_unique() > 1
        and (table.headers[k] == "budget" or table.varies(k, optimiser))
    ]
    if draft.seeks("instance") and (names or varied):
        prefixes = [""] * len(names) + [f"{table.headers[k]}=" for k in varied]
        draft.assign("instance", [*names, *varied], why, *prefixes)
