"""The `heurlab` command: its subcommands, and how it ends."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from typing import Literal

from cyclopts import App, CycloptsError, Parameter

import heurlab
from heurlab.api.declaring import declarations
from heurlab.cli.actions import ACTIONS
from heurlab.cli.output import Printing, show_answer, tell
from heurlab.cli.signatures import with_arguments
from heurlab.cli.threads import fit_threads_to
from heurlab.support.errors import HeurlabError
from heurlab.support.progress import working

_BAD_INPUT, _INTERRUPTED, _BROKEN_PIPE = 2, 130, 141

# Each is a public function, whose signature and docstring make the command.
COMMANDS = (
    *("report", "demo", "info", "quality", "compare", "anytime", "runtime", "restart"),
    *("schedule", "table", "ablate", "plot", "run", "race", "gate", "solutions", "export"),
)


def build_app(commands: Sequence[str] = COMMANDS) -> App:
    app = App(
        name="heurlab",
        help="Judge randomised optimisation heuristics: which is better, by how much, how surely, "
        "at which time budget, and when to restart.",
        help_format="plaintext",
        default_parameter=Parameter(negative=(), json_list=False, json_dict=False),
    )
    for position, name in enumerate(commands):
        function = getattr(heurlab, name)
        declared = declarations(function)
        if name in ("report", "gate") or name not in ACTIONS:
            declared |= declarations(Printing)
        command = with_arguments(
            ACTIONS.get(name, partial(show_answer, function)), declared.values()
        )
        question = function.__doc__.partition("\n")[0]
        app.command(command, name=name, help=question, sort_key=position)
    app.command(completion, sort_key=len(COMMANDS))
    return app


def completion(shell: Literal["bash", "zsh", "fish"], /) -> None:
    """Print the script that completes heurlab's options in a shell."""
    print(build_app().generate_completion(shell=shell))


def main(words: Sequence[str] | None = None) -> int:
    """Run one command, and return the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Imports and tables make many small objects and few cycles, so collect less often.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # nor at the end, when the system takes all memory back anyway
    words = sys.argv[1:] if words is None else words
    # Setting up a command takes time, so one that is named is set up alone.
    named = [word for word in words[:1] if word in COMMANDS]
    try:
        command, arguments, _ = build_app(named or COMMANDS).parse_args(
            words, exit_on_error=False, print_error=False
        )
        reads_data = "data" in arguments.signature.parameters
        if reads_data:
            fit_threads_to(arguments.args)
        with working() if reads_data else nullcontext():
            status: int | None = command(*arguments.args, **arguments.kwargs)
    except CycloptsError as error:
        tell([f"Error: {error} For the options, add --help."])
        return _BAD_INPUT
    except HeurlabError as error:
        tell([f"Error: {error.worded('terminal')}"])
        return _BAD_INPUT
    except KeyboardInterrupt:
        tell(["Stopped."])
        return _INTERRUPTED
    except OSError as error:
        # Output that could not be written must not make the final flush fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # the reader, such as `head`, has had enough
            return _BROKEN_PIPE
        place = f"{error.filename}: " if error.filename else ""
        tell([f"Error: {place}{error.strerror or error}."])
        return _BAD_INPUT
    return status or 0
