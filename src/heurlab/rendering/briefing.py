"""Which of an answer's notes a short form of it states, and which it leaves for later."""

from collections.abc import Iterable
from dataclasses import dataclass

from heurlab.analyses.answer import Answer
from heurlab.support.notes import Kind, Note

_FEW_WARNINGS = 2


@dataclass(frozen=True)
class Briefing:
    cautions: tuple[Note, ...]  # could change the verdict
    doubts: tuple[Note, ...]  # a few of the other warnings
    omissions: tuple[Note, ...]  # what does not count
    basis: tuple[str, ...]  # how the data was read, and the direction, reference, budget and test
    hidden: tuple[Note, ...]


def briefing_of(answer: Answer, tables: Iterable[str] = ()) -> Briefing:
    """`tables` are those that are shown. Alerts are not among the notes, as they come first."""
    cautions: list[Note] = []
    doubts: list[Note] = []
    omissions: list[Note] = []
    basis: list[Note] = []
    hidden: list[Note] = []
    for note in (each for each in answer.noted if each not in answer.alerts):
        if note.decisive:
            cautions.append(note)
        elif note.kind is Kind.LEFT_OUT:
            omissions.append(note)
        elif note.is_warning:
            doubts.append(note)
        else:
            (hidden if note.minor else basis).append(note)
    doubts.sort(key=lambda note: note.kind is not Kind.DOUBT)  # before what reading repaired
    # Many lesser warnings would bury the cautions, but an answer with warnings always shows some.
    shown = 0 if cautions and len(doubts) > _FEW_WARNINGS else _FEW_WARNINGS
    doubts, hidden = doubts[:shown], doubts[shown:] + hidden
    used = (name for name in (*answer.evidence, *tables) if name in answer.layouts)
    methods = filter(None, map(answer.method_of, dict.fromkeys(used)))
    said = [
        *(note.fact for note in _in_brief(basis)),
        *(method.briefly() for method in methods if method.level is not None),
    ]
    return Briefing(
        _in_brief(cautions),
        _in_brief(doubts),
        _in_brief(omissions),
        (*dict.fromkeys(said),),
        (*hidden,),
    )


def _in_brief(notes: Iterable[Note]) -> tuple[Note, ...]:
    """Each note in its few words, and once, though several may come to the same."""
    return tuple({note.fact: note for note in map(Note.briefly, notes)}.values())
