"""From a passage to its arguments, by the part that each statement plays in it."""

import re
from dataclasses import replace

from arglogic.errors import InputError
from arglogic.logic.language import AND, Kind, Note, connect, negate
from arglogic.logic.syntax import Argument
from arglogic.nl.english import Statement, read_statements
from arglogic.nl.readers.notes import argument_of, formula_of, presupposed
from arglogic.nl.readers.steps import Line, steps
from arglogic.nl.text import NoConclusionError, Passage, Reference, Sentence, clean, clipped, lay_out

_WH = re.compile(r"(?i)(?:who|whom|whose|what|which|where|when|why|how)\b[^,]*$")


class Discourse:
    """The grammar gives each statement a part and a formula. Another reader may replace the formulas in `reading`."""

    def __init__(self, passage: Passage) -> None:
        self.text = text = clean(str(passage))
        found = {
            name: [s for span in spans for s in lay_out(text.text, *text.place(span))]
            for name, spans in passage.spans().items()
        }
        self._trusted, self._asked = found["context"], found["claim"]
        self._notes: list[Note] = []
        # With a trusted context, the question comes before the reasoning that answers it.
        sentences = [*self._trusted, *self._asked, *found["text"]] if self._trusted else [*found["text"], *self._asked]
        self.reading = read_statements(text, [sentence for sentence in sentences if not self._is_heading(sentence)])
        self._has_reasoning = bool(self._trusted and found["text"])

    def turns(self) -> list[list[Statement]]:
        """What is given, all together, and then one by one what has to follow from it."""
        found, asked = self.reading.statements, set(self._asked)
        given: list[Statement] = []
        later: list[Statement] = []
        for statement, following in zip(found, [*found[1:], None], strict=True):
            if statement.formula:
                drawn = statement.role in ("concluded", "asked") or (following and following.role == "reason")
                is_reasoning = self._has_reasoning and statement.sentence not in self._trusted
                is_given = statement.sentence not in asked and not is_reasoning and (asked or not drawn)
                (given if is_given else later).append(statement)
        return [turn for turn in (given, *([statement] for statement in later)) if turn]

    @property
    def has_conclusion(self) -> bool:
        marked = any(statement.role in ("concluded", "reason", "yes", "no") for statement in self.reading.statements)
        return marked or bool(self._asked) or self._has_reasoning

    def arguments(self) -> list[Argument]:
        asked = set(self._asked)
        claim = [statement for statement in self.reading.statements if statement.sentence in asked]
        others = [statement for statement in self.reading.statements if statement.sentence not in asked]
        if claim and not self._has_reasoning:
            return [self._answering(others, claim)]
        statements = self._with_roles(others, self._conclusion_of(claim) if claim else None)
        lines = self._lines(statements)
        if not any(line.concluded for line in lines):
            ending = f'It ends: "{clipped(statements[-1].source)}"\n' if statements else ""
            raise NoConclusionError(ending + 'Mark one with "so" or "therefore", or a reason with "because".')
        found = steps(lines, [formula_of(statement) for statement in self.reading.background])
        needed = {premise for step in found for premise in step.needs}
        idle = [s for p, s in enumerate(statements) if not lines[p].concluded and p not in needed]
        self._notes += [
            note for statement in idle for note in statement.notes if note.kind in (Kind.UNREAD, Kind.QUALIFICATION)
        ]
        first_bad = next((step for step in found if step.follows is False), None) if found[1:] else None
        arguments = []
        for step in found:
            conclusion, more = statements[step.conclusion], list(self._notes)
            if not lines[step.conclusion].concluded:
                more.append(
                    self._note(
                        Kind.BROUGHT_IN,
                        conclusion,
                        "The reasoning brings in {} by itself. It does not follow from the premises, so no "
                        "later step may use it.",
                    )
                )
            if step is first_bad:
                more.append(self._note(Kind.BAD_STEP, conclusion, "This is the first step that does not follow: {}"))
            arguments.append(
                argument_of(self.text, self.reading, [statements[p] for p in step.premises], conclusion, idle, more)
            )
        return arguments

    def _is_heading(self, sentence: Sentence) -> bool:
        if sentence.is_heading:
            said = (
                f'The heading "{clipped(self.text.words(sentence.span))}" is left out, though it may say how to '
                f"take what is under it."
            )
            self._notes.append(self.text.note(Kind.LEFT_OUT, said, sentence.span))
        return sentence.is_heading

    def _answering(self, context: list[Statement], claim: list[Statement]) -> Argument:
        """Everything but the claim is given, whatever marks it has."""
        conclusion = self._conclusion_of(claim)
        for reply in (statement for statement in context if statement.role in ("yes", "no")):
            self._notes.append(self._note(Kind.LEFT_OUT, reply, "The yes or no in {} is left out."))
        premises = [replace(s, role="given") for s in context if s.formula and not self._is_left_out(s)]
        for statement in claim:
            if statement.formula and statement.role != "asked" and conclusion.role == "asked":
                if statement.role == "supposed":
                    statement.notes.append(Note(Kind.ASSUMED, "The question's condition is added to the context."))
                premises.append(statement)
        members = presupposed(self.text, self.reading, premises, conclusion)
        return argument_of(self.text, self.reading, premises + members, conclusion, premises, self._notes)

    def _conclusion_of(self, claim: list[Statement]) -> Statement:
        said = [statement for statement in claim if statement.formula]
        if not said or (_WH.match(said[-1].source) and said[-1].source.endswith("?")):
            raise InputError("only a yes-or-no question can be answered", clipped(claim[-1].source))
        if said[-1].role == "asked":
            return said[-1]
        source = " ".join(dict.fromkeys(statement.source for statement in said))
        notes = [note for statement in said for note in statement.notes]
        return replace(
            said[-1], source=source, role="concluded", formula=connect(AND, map(formula_of, said)), notes=notes
        )

    def _is_left_out(self, statement: Statement) -> bool:
        """Questions and lists that assert nothing get a note in place of a formula."""
        if statement.role == "asked" or statement.source.endswith("?"):
            self._notes.append(self._note(Kind.LEFT_OUT, statement, "A question states nothing, so {} is left out."))
            return True
        if statement.role == "supposed":
            text = "In {}, a supposition is read as a premise, and is never discharged."
            statement.notes.append(self._note(Kind.SUPPOSITION, statement, text))
        return False

    def _with_roles(self, found: list[Statement], question: Statement | None) -> list[Statement]:
        """Only the statements with a formula, each given or concluded."""
        answered = any(statement.role in ("yes", "no") for statement in found)
        statements: list[Statement] = []
        for statement in found:
            if statement.role == "asked" and (answered or statement.sentence.role == "question"):
                question = statement
            elif statement.role in ("yes", "no") and question:
                asked = formula_of(question)
                source = f"{question.source} {statement.source}"
                statements.append(
                    replace(
                        statement,
                        source=source,
                        role="concluded",
                        formula=asked if statement.role == "yes" else negate(asked),
                        notes=question.notes,
                    )
                )
            elif statement.role in ("yes", "no"):
                if not any(other.sentence is statement.sentence and other.formula for other in found):
                    self._notes.append(
                        self._note(Kind.LEFT_OUT, statement, "No question is asked, so the answer {} is left out.")
                    )
            elif statement.role == "aside":
                self._notes.append(
                    self._note(Kind.SET_ASIDE, statement, "{} is about the reasoning, and is set aside.")
                )
            else:
                if statement.role == "reason" and statements:
                    statements[-1].role = "concluded"
                if statement.formula and not self._is_left_out(statement):
                    statements.append(statement)
        if self._has_reasoning and statements and all(statement.role != "concluded" for statement in statements):
            statements[-1].role = "concluded"
        return statements

    def _lines(self, statements: list[Statement]) -> list[Line]:
        trusted = set(self._trusted)
        has_premises = False
        labels: dict[Reference, list[int]] = {}
        implied: list[int] = []  # premises that have no number of their own
        lines = []
        for position, statement in enumerate(statements):
            sentence = statement.sentence
            if sentence in trusted:
                statement.role = "given"
            concluded = statement.role == "concluded"
            siblings = [
                p
                for p in range(max(0, position - 4), min(position + 5, len(statements)))
                if statements[p].sentence is sentence and p != position
            ]
            checked = (bool(trusted) and sentence not in trusted) or (has_premises and sentence.role == "step")
            cites = self._cited(statement, labels, implied) if concluded and sentence.cites else None
            is_reason = not concluded and any(statements[p].role == "concluded" for p in siblings)
            lines.append(
                Line(
                    formula_of(statement),
                    concluded,
                    checked,
                    cites and (*cites, *(p for p in siblings if p < position)),
                    is_reason,
                )
            )
            has_premises = has_premises or sentence.role == "premise"
            if sentence.reference:
                earlier = [p for p in labels.get(sentence.reference, ()) if p in siblings]
                labels[sentence.reference] = [position] if concluded else [*earlier, position]
            elif not (concluded or checked):
                implied.append(position)
        return lines

    def _cited(
        self, statement: Statement, labels: dict[Reference, list[int]], implied: list[int]
    ) -> tuple[int, ...] | None:
        found: list[int] = []
        for family, number in statement.sentence.cites:
            options = [
                Reference(family, number),
                Reference("", number),
                *(
                    label
                    for label in reversed(labels)
                    if label.number == number and (not family or label.family != "step")
                ),
            ]
            if label := next((label for label in options if label in labels), None):
                found += labels[label]
            elif family != "step" and 0 < number <= len(implied):
                found.append(implied[number - 1])
            else:
                statement.notes.append(
                    self._note(
                        Kind.CITATION,
                        statement,
                        f"{{}} cites {family or 'line'} {number}, and no such line comes before it.",
                    )
                )
        return tuple(found) or None

    def _note(self, kind: Kind, statement: Statement, text: str) -> Note:
        return self.text.note(kind, text.replace("{}", f'"{clipped(statement.source)}"', 1), statement.sentence.span)
