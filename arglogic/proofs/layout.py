"""Write a derivation as numbered lines. Only what the conclusion needs is written, and each step once."""

from collections.abc import Sequence
from typing import NamedTuple

from arglogic.proofs.derivation import Case, Step, by
from arglogic.proofs.proof import SEPARATOR, Citation, Line


class _Box(NamedTuple):
    """The main proof or a subproof. Its first entry is its assumption."""

    entries: list["Step | _Box"]


def lay_out(premises: Sequence[Step], conclusion: Step) -> tuple[Line, ...]:
    main, written = _Box(list(premises)), set(premises)
    boxes: dict[Case, _Box] = {}

    def write(step: Step, within: list[_Box]) -> None:
        """A step goes in the outermost box that has all its assumptions, where later steps can cite it too."""
        if step in written:
            return
        written.add(step)
        while within[1:] and within[-1].entries[0] not in step.needs:
            within = within[:-1]
        for cited in step.cited:
            if isinstance(cited, Step):
                write(cited, within)
        cases = [cited for cited in step.cited if isinstance(cited, Case)]
        for case in cases:
            written.add(case.assumption)
            boxes[case] = _Box([case.assumption])
            finish(case.result, [*within, boxes[case]])
        within[-1].entries.extend((*(boxes[case] for case in cases), step))

    def finish(result: Step, within: list[_Box]) -> None:
        write(result, within)
        if within[-1].entries[-1] is not result or result.rule in ("PR", "AS"):
            within[-1].entries.append(by("R", result.formula, result))

    finish(conclusion, [main])
    return _numbered(main, boxes)


def _numbered(main: _Box, boxes: dict[Case, _Box]) -> tuple[Line, ...]:
    lines: list[Line] = []
    places: dict[int, Citation] = {}

    def add(box: _Box, depth: int) -> None:
        first = len(lines) + 1
        for entry in box.entries:
            if isinstance(entry, _Box):
                if lines and lines[-1].depth > depth:
                    lines.append(Line(depth, None, SEPARATOR))
                add(entry, depth + 1)
            else:
                cited = (places[id(boxes[c] if isinstance(c, Case) else c)] for c in entry.cited)
                lines.append(Line(depth, entry.formula, entry.rule, tuple(cited)))
                places[id(entry)] = Citation(len(lines))
        places[id(box)] = Citation(first, len(lines))

    add(main, 0)
    return tuple(lines)
