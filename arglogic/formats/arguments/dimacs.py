"""DIMACS CNF: read as a set of premises, and written so that any SAT solver can check a verdict."""

import re
from collections.abc import Iterator, Sequence

from arglogic.errors import InputError
from arglogic.formats.files.source import Record, Source
from arglogic.logic.counting import Literal
from arglogic.logic.language import BOTTOM, OR, Atom, connect, spell
from arglogic.logic.solving import Budget, Solver
from arglogic.logic.syntax import Argument


def read_dimacs(source: Source) -> Iterator[Record]:
    """A premise for each clause, over the atoms x1, x2, …, with `false` as the conclusion."""
    declared: tuple[int, int] | None = None
    clauses: list[list[int]] = [[]]
    for number, line in source.lines():
        words = line.split()
        if not words or words[0].startswith("c"):
            continue
        if words[0] == "%":  # SATLIB's files end so, with a stray 0 after it
            break
        if declared is None:
            if not (header := re.fullmatch(r"p cnf ([0-9]{1,9}) ([0-9]{1,9})", " ".join(words))):
                raise InputError("expected the header 'p cnf VARIABLES CLAUSES'", place=source.place(number))
            declared = int(header[1]), int(header[2])
            continue
        for word in words:
            if not re.fullmatch(r"-?[0-9]{1,9}", word) or abs(int(word)) > declared[0]:
                raise InputError("not a literal of the declared variables", word[:40], source.place(number))
            if int(word):
                clauses[-1].append(int(word))
            else:
                clauses.append([])
    if declared is None:
        return
    # A last clause without its 0 may be whole, or the file may have been cut: only the count can tell.
    clauses = clauses if clauses[-1] else clauses[:-1]
    if len(clauses) != declared[1]:
        found = f"The header says {declared[1]:,}, and there are {len(clauses):,}. Is the file cut off?"
        raise InputError("the number of clauses is not as declared", found, source.name)
    premises = [connect(OR, (Literal(Atom(f"x{abs(n)}"), n < 0).formula for n in clause)) for clause in clauses]
    yield Record(source.name, Argument(premises, BOTTOM))


class _Recorder(Solver):
    def __init__(self) -> None:
        super().__init__(Budget())
        self.clauses: list[Sequence[int]] = []
        self.add = self.clauses.append


def as_dimacs(argument: Argument) -> str:
    if argument.is_first_order:
        raise InputError("DIMACS has no quantifiers or comparisons", "Export to tptp or smtlib.")
    recorder = _Recorder()
    asserted = [recorder.encode(formula) for formula in (*argument.premises, ~argument.conclusion)]
    clauses = [*recorder.clauses, *([literal] for literal in asserted)]
    lines = [
        "c Unsatisfiable exactly when the premises entail the conclusion.",
        f"c The last {len(asserted)} clauses assert each premise in turn, and then deny the conclusion.",
        *(f"c {variable} is {ascii(spell(atom.name))[1:-1]}" for atom, variable in recorder.variables.items()),
        f"p cnf {max(abs(literal) for clause in clauses for literal in clause)} {len(clauses)}",
        *(" ".join(map(str, (*clause, 0))) for clause in clauses),
    ]
    return "\n".join(lines) + "\n"
