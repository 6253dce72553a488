"""Make a step's argument, with the background that it needs and the notes that bear on its verdict."""

from collections.abc import Sequence
from typing import NamedTuple

from arglogic.logic.language import NUMBER, Atom, Kind, Legend, Note, symbols_of
from arglogic.logic.solving import Reply
from arglogic.logic.syntax import Argument
from arglogic.nl.english import Reading, Statement
from arglogic.nl.readers.asking import answer_from, formula_of
from arglogic.nl.readers.unused_exceptions import may_have_exceptions, possible_exceptions
from arglogic.nl.text import CleanText, clipped

# What these leave closed or apart can only hide a proof, so they do not matter once there is one.
_LOSING = frozenset({Kind.CLOSED, Kind.NEAR_MISS, Kind.NOT_DEDUCTIVE})
# These may have added to what a sentence says, which matters only if a proof rests on it.
_ADDING = frozenset({Kind.TENSE, Kind.UNSAFE, Kind.SUPPOSITION})
# These may have done either.
_CHANGING = frozenset({Kind.AMBIGUOUS, Kind.PRONOUN})
_SETTLING = Reply.YES, Reply.NO


class _Grounds(NamedTuple):
    reply: Reply | None
    """None if the solver was not asked or gave up, or if the premises are inconsistent."""
    support: list[Statement]
    background: list[Statement]
    """What goes without saying, and belongs in the argument."""

    @property
    def is_settled(self) -> bool:
        return self.reply in _SETTLING


def argument_of(
    text: CleanText,
    reading: Reading,
    premises: list[Statement],
    conclusion: Statement,
    idle: Sequence[Statement],
    given: Sequence[Statement],
    more: Sequence[Note],
) -> Argument:
    """One step's argument. `given` are all the text's premises, `idle` those that no other step needs, and `more` the
    notes on the whole.

    Where a note or some background may matter, the solver is asked first. Its answer then tells which background the
    argument needs, and which notes its verdict may turn on. The others are left out.
    """
    bearing = _bearing_on([*premises, conclusion], reading.background)
    sure = [statement for statement in bearing if not statement.is_default]
    notes = [(statement, note) for statement in (*premises, conclusion) for note in statement.notes]
    notes += [(conclusion, note) for note in _about_the_whole(text, premises, conclusion, sure)]
    qualifiers = [statement for statement in idle if statement.may_qualify]
    is_doubted = any(note.kind in _LOSING | _ADDING | _CHANGING for _, note in notes)
    grounds = _Grounds(None, premises, sure)
    if bearing or qualifiers or is_doubted or may_have_exceptions(given):
        grounds = _grounds(premises, conclusion, sure, bearing)

    notes += [(statement, note) for statement in grounds.background for note in statement.notes]
    kept = [note for statement, note in notes if _may_matter(note, statement, conclusion, grounds)]
    if grounds.is_settled:
        unused = (statement for statement in qualifiers if statement not in (*grounds.support, conclusion))
        kept += (_may_take_back(text, statement) for statement in unused)
        kept += possible_exceptions(text, grounds.support, conclusion, given, reading.background)
    kept += (Note(Kind.ASSUMED, f"It goes without saying: {statement.source}") for statement in grounds.background)

    statements = [*premises, *grounds.background, conclusion]
    formulas = [formula_of(statement) for statement in statements]
    return Argument(
        formulas[:-1],
        formulas[-1],
        meanings=Legend(reading.meanings).about(formulas, with_symbols=True),
        sources=[statement.source for statement in statements],
        notes=[*kept, *more],
    )


def _grounds(
    premises: list[Statement], conclusion: Statement, sure: list[Statement], bearing: list[Statement]
) -> _Grounds:
    """Background that holds only as a rule is used only if it settles what the `sure` background leaves open."""
    answer, background = answer_from([*premises, *sure], conclusion), sure
    if answer is not None and answer.answer is Reply.UNKNOWN and bearing != sure:
        by_default = answer_from([*premises, *bearing], conclusion)
        if by_default is not None and by_default.answer in _SETTLING:
            answer, background = by_default, bearing
    if answer is None or answer.answer is Reply.INCONSISTENT:
        return _Grounds(None, premises, background)
    support = [(*premises, *background)[position] for position in answer.support]
    if answer.answer in _SETTLING:
        background = [statement for statement in background if statement in support]
    return _Grounds(answer.answer, support, background)


def _may_matter(note: Note, statement: Statement, conclusion: Statement, grounds: _Grounds) -> bool:
    """Whether the verdict may turn on a note on this statement."""
    if grounds.reply is None:
        return True
    if not grounds.is_settled:
        return note.kind not in _ADDING or statement is conclusion
    if note.kind in _ADDING | _CHANGING:
        return statement is conclusion or statement in grounds.support
    return note.kind not in _LOSING


def _may_take_back(text: CleanText, statement: Statement) -> Note:
    said = f'"{clipped(statement.source)}" plays no part here, but may take back or narrow another premise.'
    return text.note(Kind.QUALIFICATION, said, statement.sentence.span)


def _bearing_on(statements: Sequence[Statement], background: Sequence[Statement]) -> list[Statement]:
    """The background that is about these statements' own things and predicates."""
    if not background:
        return []
    symbols = set(symbols_of(map(formula_of, statements)))

    def bears(statement: Statement) -> bool:
        own = [symbol for symbol in symbols_of([formula_of(statement)]) if not symbol.is_number]
        names = {symbol for symbol in own if not (symbol.is_predicate or symbol.arity)}
        if len(names) == len(own):
            return names <= symbols
        shared = symbols.intersection(own) - names
        return bool(shared) and (not names or not symbols.isdisjoint(names) or any(not s.arity for s in shared))

    # What "is the oldest" means brings in the ages, and with those that there are no ties.
    symbols.update(symbols_of(formula_of(each) for each in background if _is_definition(each) and bears(each)))
    return list(filter(bears, background))


def _is_definition(statement: Statement) -> bool:
    return formula_of(statement).operator in ("iff", "implies")


def _about_the_whole(
    text: CleanText, premises: Sequence[Statement], conclusion: Statement, background: Sequence[Statement]
) -> list[Note]:
    drawn, notes = formula_of(conclusion), []
    linking = list(filter(_is_definition, background))
    given = {
        symbol.name
        for symbol in symbols_of(map(formula_of, (*premises, *linking)))
        if symbol.is_predicate or " " in symbol.name
    }
    concluded = [
        symbol.name for symbol in symbols_of([drawn]) if symbol.is_predicate or symbol.arity or NUMBER in symbol.name
    ]
    may_be_tautology = not premises and len(drawn.atoms) < sum(isinstance(step, Atom) for step in drawn.postfix)
    if concluded and given.isdisjoint(concluded) and not may_be_tautology:
        said = (
            f'This is not deductive as written: "{clipped(conclusion.source)}" shares no statement with its premises.'
        )
        notes.append(text.note(Kind.NOT_DEDUCTIVE, said, conclusion.sentence.span))
    if (
        len(premises) > 1
        and premises[0].formula == drawn
        and premises[0].role == "given"
        and conclusion.role == "concluded"
    ):
        said = f'"{clipped(premises[0].source)}" is read as a premise, but may only announce the conclusion.'
        notes.append(text.note(Kind.CIRCULAR, said, premises[0].sentence.span))
    for premise in premises:
        if premise.role == "concluded" and conclusion.role == "concluded":
            notes.append(
                text.note(
                    Kind.EARLIER_STEP, f'An earlier step holds: "{clipped(premise.source)}"', premise.sentence.span
                )
            )
    return notes
