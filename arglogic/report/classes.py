"""The pages on a marked class: one for the teacher, and one with a sheet for each student."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from arglogic.marking import Student, Summary, as_number, as_sequent, given, task
from arglogic.nl.feedback import counted
from arglogic.report.rendering import render

_FUNCTIONS = {"as_number": as_number, "as_sequent": as_sequent, "counted": counted, "given": given, "task": task}


def class_page(title: str, summaries: Sequence[Summary], rows: Sequence[Student], students: int) -> str:
    """`rows` has every attempt, since an answer to review may be in one that does not count yet."""
    names: defaultdict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for number, row in enumerate(rows, 1):
        for marked in row.marks:
            names[marked.question.name, marked.group][row.name or f"Row {number}"] = None
    hardest_first = sorted(enumerate(summaries, 1), key=lambda numbered: _share_right(numbered[1]))
    values = {"summaries": summaries, "hardest_first": hardest_first, "names": names, "students": students}
    return render("class.html", title=title, share_right=_share_right, **values, **_FUNCTIONS)


def feedback_page(title: str, students: Sequence[Student], out_of: Fraction) -> str:
    return render("feedback.html", title=title, students=students, out_of=out_of, **_FUNCTIONS)


def _share_right(summary: Summary) -> float:
    """Of the answers that have a grade. A question with none yet comes last."""
    graded = summary.answers - sum(group.size for group in summary.to_review)
    return summary.right / graded if graded else 2
