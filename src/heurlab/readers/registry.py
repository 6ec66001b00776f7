"""The formats that are recognised by content. Any other file is tried as a table.

A format's module has `read(sources, catalogue, options)`. It is given the files that match here,
claims the ones that it uses, and yields `Results`, or `suites.logs.Log`s for a black-box suite.
"""

import re
from dataclasses import dataclass

from heurlab.readers.packing import head_of
from heurlab.readers.source import Source


@dataclass(frozen=True)
class Format:
    module: str  # in heurlab.readers; imported only when it has files
    head: bytes = b"(?!)"  # a pattern for the file's first bytes …
    name: str = "(?!)"  # … or for its name, which still tells when the beginning is damaged
    distinctive: bool = True  # no user's own table looks like this


_INFO_LINE = rb"\s*(\w+ *=[^\n]*)?\b(funcId|indicator) *="
_IOH_INFO = rb"(?=[^\n]*\b(algInfo|maximization) *=|.*IOHprofiler_f)"

# A file belongs to the first format that matches it.
FORMATS = (
    Format("suites.ioh", rb'\s*\{.*"function_id"\s*:', r"IOHprofiler_f[^/]*\.json$"),
    Format(
        "suites.ioh_legacy", b"(?=%b)%b" % (_INFO_LINE, _IOH_INFO), r"IOHprofiler_f[^/]*\.info$"
    ),
    Format("suites.coco", _INFO_LINE, r"bbobexp[^/]*\.info$"),
    Format("suites.unlisted", rb'% f\w* evaluation|%\s+% index|"function eval|evaluations raw_y'),
    Format("aslib", rb"(?=\s*[%@]).*@attribute\s+\W?runstatus", r"algorithm_runs\.arff$"),
    Format("suites.cec", name=r"_f?\d{1,3}_d?\d{1,3}d?\.(txt|dat|csv)$", distinctive=False),
)
STORE = Format("stored", rb"SQLite format 3\0")


def format_of(source: Source) -> Format | None:
    head = head_of(source).removeprefix(b"\xef\xbb\xbf")
    known = (STORE, *FORMATS)
    by_content = (each for each in known if re.match(each.head, head, re.IGNORECASE | re.DOTALL))
    by_name = (each for each in known if re.search(each.name, source.name, re.IGNORECASE))
    return next(by_content, None) or next(by_name, None)
