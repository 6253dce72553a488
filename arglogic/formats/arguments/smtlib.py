"""An argument as a script in SMT-LIB, which asks all that its status depends on."""

from collections.abc import Iterator

from arglogic.logic.language import DATE, Atom, Formula, Sort, Symbol, atoms_of, spell, substitute, typed
from arglogic.logic.solving import SmtWriter
from arglogic.logic.syntax import Argument

_MOST_DROPPED = 200  # premises; their checks take space by the square


def as_smtlib(argument: Argument) -> str:
    lines, codes = _first_order(argument) if argument.is_first_order else _propositional(argument)
    premises = [f"premise{number}" for number in range(1, len(codes))]
    lines += [
        f"(define-fun {name} () Bool {code})" for name, code in zip([*premises, "conclusion"], codes, strict=True)
    ]
    questions = []
    for dropped in premises if len(premises) <= _MOST_DROPPED else ():
        others = [name for name in premises if name != dropped]
        questions.append((f"sat if {dropped} is needed", [*others, "(not conclusion)"]))
    questions.append(("sat if the premises are consistent", premises))
    questions.append(("unsat if they entail the conclusion", [*premises, "(not conclusion)"]))
    # Each question starts afresh, since cvc5 takes `push` only with an option that Z3 refuses.
    scripts = (
        "\n".join([f"; {meaning}", *lines, *(f"(assert {formula})" for formula in asserted), "(check-sat)\n"])
        for meaning, asserted in questions
    )
    return "(reset)\n".join(scripts)


def _propositional(argument: Argument) -> tuple[list[str], list[str]]:
    """The declarations, and the code of each formula. Each atom is a constant, whatever its terms."""
    atoms = atoms_of(argument.formulas)
    plain = {atom: Formula((Atom(f"a{number}"),)) for number, atom in enumerate(atoms, 1)}
    signature, formulas = typed([substitute(formula, plain) for formula in argument.formulas])
    declarations = [f"(declare-const {plain[atom]} Bool) ; {_comment(spell(atom.name))}" for atom in atoms]
    return ["(set-logic QF_UF)", *declarations], list(map(SmtWriter(signature, formulas).formula, formulas))


def _first_order(argument: Argument) -> tuple[list[str], list[str]]:
    signature, formulas = typed(argument.formulas)
    writer = SmtWriter(signature, formulas)
    codes = list(map(writer.formula, formulas))
    has_theories = any(sort.kind not in ("truth", "thing") for sort in writer.sorts)
    return [f"(set-logic {'ALL' if has_theories else 'UF'})", *_declarations(writer), *writer.helpers()], codes


def _declarations(writer: SmtWriter) -> Iterator[str]:
    if DATE in writer.sorts:
        yield "; A date is its day's number, counting from 0001-01-01 as 1."
    for line, declared in writer.declarations():
        if isinstance(declared, Symbol):
            unit = entry.result.unit if (entry := writer.signature.entries.get(declared)) else ""
            line += f" ; {_comment(declared.name + (f', in {unit}' if unit else ''))}"
        yield f"{line} ; {_comment(str(declared))}" if isinstance(declared, Sort) else line


def _comment(text: str) -> str:
    return ascii(text)[1:-1]
