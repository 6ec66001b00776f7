"""Runs the examples of the manual and of the docstrings, and checks what the manual names.

Each page runs in a scratch folder that holds `examples/` and the demo's store. A block opened
with title="NAME" is written to that file first; one opened with `notest` is not run. Plain calls
of `heurlab` share the page's process, since starting one takes longer than most of them.
"""

import doctest
import importlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import heurlab
from heurlab.cli.main import COMMANDS

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "src"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```(\w+)([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PLAIN_CALL = re.compile(r"""heurlab((?: +(?:[\w./=%,:-]+|"[\w ]*"))+)(?: +#.*)?""")
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def shell_block(code):
    calls = [PLAIN_CALL.fullmatch(line) for line in code.splitlines()]
    if not all(calls):
        return [f"subprocess.run(['bash', '-euc', {code!r}], check=True)"]
    run = "assert not importlib.import_module('heurlab.cli.main').main({})"
    return [run.format(shlex.split(call[1])) for call in calls]


def as_script(page):
    """The page as one Python program, so that its snippets share their names."""
    lines = ["import importlib, pathlib, subprocess"]
    for language, remark, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        if named := re.search(r'title="(.+?)"', remark):
            lines.append(f"pathlib.Path({named[1]!r}).parent.mkdir(parents=True, exist_ok=True)")
            lines.append(f"pathlib.Path({named[1]!r}).write_text({code!r}, encoding='utf-8')")
        elif "notest" in remark:
            continue
        elif language == "sh":
            lines += shell_block(code)
        elif language == "python":
            lines.append(code)
    return "\n".join(lines)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "\n" in as_script(page)],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_snippets_run(page, demo, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copytree(demo, tmp_path / "demo")
    (tmp_path / "page.py").write_text(as_script(page), encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "page.py"],
        cwd=tmp_path,
        env=os.environ | {"PATH": PATH},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-3000:]


@pytest.mark.parametrize(
    "module",
    [
        ".".join(file.relative_to(SOURCE).with_suffix("").parts)
        for file in sorted(SOURCE.rglob("*.py"))
        if b">>> " in file.read_bytes()
    ],
)
def test_docstring_examples_run(module):
    failed, tried = doctest.testmod(importlib.import_module(module))
    assert tried and not failed


def prose_of(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@each_page
def test_links_lead_somewhere(page):
    def exists(path, anchor):
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors_of(target))

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page))
    assert [link for link in links if not exists(*link)] == []


@each_page
def test_named_paths_exist(page):
    """A path is ours if it starts with a folder of ours; capitals make a placeholder."""
    text = page.read_text(encoding="utf-8")
    paths = re.findall(r"(?<![\w/.-])[\w.-]+/[\w./-]*(?<!\.)", text)
    paths += [
        f"{name.replace('.', '/')}.py" for name in re.findall(r"\bbenchmarks\.[\w.]*\w", text)
    ]
    homes = dict.fromkeys((".ci", "benchmarks", "docs", "examples", "src", "tests"), ROOT)
    homes |= {each.name: each.parent for each in SOURCE.glob("heurlab/*/")}
    ours = [homes[top] / path for path in paths if (top := path.split("/")[0]) in homes]
    assert [path for path in ours if not path.stem.isupper() and not path.exists()] == []


def test_the_readme_lists_every_page():
    linked = re.findall(r"\]\((docs/[^)#]+\.md)", prose_of(PAGES[0]))
    assert {ROOT / path for path in linked} == set(PAGES[1:])


def test_the_reference_names_every_option_and_export(command):
    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    helps = "".join(command(name, "--help")[1] for name in COMMANDS)
    options = set(re.findall(r"^│ \*? *(--[a-z-]+)", helps, re.MULTILINE))
    assert len(options) > 30
    assert {option for option in options if not re.search(f"{option}\\b", reference)} == set()
    names = [*heurlab.__all__, *heurlab.stats.__all__]
    assert [name for name in names if not re.search(rf"\b{name}\b", reference)] == []
