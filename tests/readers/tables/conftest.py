import pytest

import heurlab
from heurlab.support.errors import HeurlabError, QuestionError


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Write files, given by name, into the current folder."""
    monkeypatch.chdir(tmp_path)

    def save(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)

    return save


@pytest.fixture
def read(save):
    """Read text or bytes as the file t.csv."""

    def read(content, **options):
        save({"t.csv": content})
        return heurlab.read("t.csv", **options)

    return read


@pytest.fixture
def refusal(read):
    def refusal(content, **options):
        with pytest.raises(HeurlabError) as caught:
            read(content, **options)
        return caught.value.worded("terminal")

    return refusal


def readings(question):
    """The choices, without a last one that only turns the direction of another."""
    *others, last = question.choices
    is_turned = any(last.added == {**other.added, "maximize": True} for other in others)
    return others if is_turned else question.choices


@pytest.fixture
def choices(read):
    """What each choice of the question reads, by the options that it adds."""

    def choices(content, **options):
        with pytest.raises(QuestionError) as caught:
            read(content, **options)
        return {
            choice.worded("terminal"): read(content, **{**options, **choice.arguments})
            for choice in readings(caught.value)
        }

    return choices


@pytest.fixture
def offered():
    """What each choice of the question about a folder reads, in their order."""

    def offered(folder, match=None):
        with pytest.raises(QuestionError, match=match) as caught:
            heurlab.read(folder)
        return [heurlab.read(folder, **choice.arguments) for choice in readings(caught.value)]

    return offered


@pytest.fixture
def rows():
    """The runs of some results, as tuples of the named columns."""
    return lambda results, names="algorithm instance value": results.runs[names.split()].rows()
