"""`heurlab.read`, and the reading options that every other function accepts too."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypedDict, Unpack

from heurlab.api import options
from heurlab.api.declaring import Option, declarations, public
from heurlab.support.errors import HeurlabError
from heurlab.support.wording import listing

if TYPE_CHECKING:
    from heurlab.results.model import Results


class Reading(TypedDict, total=False):
    """How to read the data."""

    maximize: Annotated[bool, Option("Higher values are better.")]
    minimize: Annotated[
        bool, Option("Lower values are better, though the data suggests otherwise.")
    ]
    reference: Annotated[
        Any,
        Option(
            "Best-known values: a table, a 'name : value' list, a folder of solutions or one "
            "number; in Python also a mapping."
        ),
    ]
    columns: Annotated[
        str | Mapping[str, str | int] | Iterable[str] | None,
        Option("Which column plays which role, such as 'instance=ID,value=z{run}'."),
    ]
    names: Annotated[
        str | None,
        Option("Roles to take from each file's path, such as '{algorithm}/{instance}.csv'."),
    ]
    where: Annotated[
        str | Mapping[str, object] | Iterable[str] | None,
        Option("Keep only the rows with COLUMN=VALUE, or with COLUMN!=VALUE."),
    ]
    status: Annotated[
        str | Mapping[Any, str] | Iterable[str] | None,
        Option(
            "What a word, code or cell means, as WORD=success, timeout, crash or failed; "
            "* matches anything.",
            signed=True,
        ),
    ]
    pattern: Annotated[
        str | Iterable[str] | None,
        Option("Reads logs by a regular expression with groups such as (?P<value>...)."),
    ]
    encoding: Annotated[str | None, Option("The text's encoding, such as cp1250.")]
    sheet: Annotated[
        str | int | Iterable[str | int] | None, Option("A sheet to read, by name or position.")
    ]
    cells: Annotated[
        str | None, Option("The part of a table to read, such as B3:F20, or the lines 3:20.")
    ]
    decimal: Annotated[
        Literal["point", "comma"] | None,
        Option("The decimal mark, where a number such as 1,234 could mean either."),
    ]
    attributes: Annotated[
        str | None, Option("Attributes to take from each instance's name, such as 'X-n{n}-k{k}'.")
    ]
    budget: Annotated[
        float | None, Option("The limit that the runs had, where the data does not say.")
    ]
    clock: Annotated[
        Literal["evaluations", "seconds"] | None,
        Option("Which clock to use, or the unit of a column headed 'time'."),
    ]
    algorithms: Annotated[str | Iterable[str] | None, Option("Keep only this algorithm.")]
    instances: Annotated[str | Iterable[str] | None, Option("Keep only this instance.")]
    exclude: Annotated[
        str | Iterable[str] | None,
        Option("Leave out this algorithm or instance; * matches anything."),
    ]
    rename: Annotated[
        str | Mapping[str, str] | Iterable[str] | None,
        Option("Another name for an algorithm or instance, as OLD=NEW."),
    ]
    speed: Annotated[
        str | Mapping[str, float] | Iterable[str] | None,
        Option("NAME=FACTOR: this algorithm's machine was FACTOR times as fast as yours."),
    ]


@public
def read(*data: options.Data, **reading: Unpack[Reading]) -> "Results":
    """Load results from files, folders, archives, recipes, data frames or arrays, in any mix.

    The format of a file is recognised by its content. Where the data could be read in ways that
    change the verdict, the error's `choices` each hold the `arguments` for one of them.
    """
    from heurlab.readers.asking import read_or_ask
    from heurlab.readers.loading import inputs_of, load

    inputs = inputs_of(data)
    return read_or_ask(lambda arguments: load(inputs, arguments, _checked), reading)


def _checked(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """A recipe's options, as if they had been passed to `read`."""
    declared = declarations(read)
    if unknown := sorted(arguments.keys() - Reading.__annotations__.keys()):
        raise HeurlabError(
            f"{listing(map(repr, unknown))} is no option. "
            f"The options are {listing(Reading.__annotations__, 30)}."
        )
    return {name: declared[name].checked(value) for name, value in arguments.items()}
