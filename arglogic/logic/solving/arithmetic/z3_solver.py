"""Decide whether formulas with arithmetic can be true together, as far as Z3 can within the budget."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from arglogic.errors import LimitError
from arglogic.logic.language import (
    ADD_MONTHS,
    NOT,
    THING,
    Formula,
    Quantifier,
    Symbol,
    Term,
    add_months,
    as_tree,
    declarations_of,
    has_quantifier,
    negate,
    typed,
)
from arglogic.logic.solving.arithmetic import month_facts, preferences
from arglogic.logic.solving.arithmetic.models import IrrationalError, Model
from arglogic.logic.solving.arithmetic.quantifiers import ground_terms, may_need_irrationals, without_witnesses
from arglogic.logic.solving.arithmetic.session import Bound, Session
from arglogic.logic.solving.arithmetic.z3_models import Reader, Witness
from arglogic.logic.solving.budget import Budget
from arglogic.logic.solving.evaluation import holds
from arglogic.logic.solving.interpretation import Value
from arglogic.logic.solving.smt_writer import SmtWriter, smt_number
from arglogic.logic.solving.structure import Structure, structure_of

_FIRST_TURN = 50_000  # steps
_STEPS_A_WISH = 20_000
_MOST_SEEDS = 30
_MOST_SUBJECTS = 200


class Z3Solver:
    """Answers as `Solver` does, about these formulas and what connectives make of them.

    In place of a literal, a formula is the number of its switch.
    """

    def __init__(self, formulas: Sequence[Formula], budget: Budget) -> None:
        budget.require_limit()
        self.budget = budget
        self._given = formulas
        self.signature, converted = typed(formulas)
        self._typed = dict(zip(formulas, converted, strict=True))
        self._writer = SmtWriter(self.signature, converted)
        self._formulas: dict[int, Formula] = {}
        self._witnesses: dict[int, list[Witness]] = {}
        self._to_seed: list[tuple[int, Formula]] = []
        self._sizes: dict[int, int] = {}
        self._steps: dict[Term, month_facts.MonthShift] = {}
        self._has_quantifiers = has_quantifier(*converted)
        self._ground = ground_terms(converted) if self._has_quantifiers else self._writer.terms
        self._learns_months = set(self._ground).issuperset(t for t in self._writer.terms if t.name == ADD_MONTHS)
        self._is_nonlinear = any(
            term.name in ("*", "/")
            and sum(not part.is_number for part in term.arguments[term.name == "/" :]) > (term.name == "*")
            for term in self._writer.terms
        )
        self._session = Session(budget, is_linear=not (self._is_nonlinear or self._has_quantifiers))
        self._session.add(*(line for line, _ in self._writer.declarations()))
        if self._learns_months:
            self._session.add(self._writer.leave_calendar_open())
        # Linear arithmetic with no function or thing has a method that always ends, even with quantifiers.
        self._is_pure = not (self._is_nonlinear or THING in self._writer.sorts) and not (
            any(symbol.arity for symbol in self.signature.entries)
            or any(term.name == ADD_MONTHS for term in self._writer.terms)
        )
        # What the last call was asked, all that was switched on for its model, and that model once it is read.
        self._assumed: Sequence[int] = ()
        self._switched: Sequence[int] = ()
        self._model: Model | None = None

    @property
    def is_linear(self) -> bool:
        """Whether there is nothing but sums and multiples, with no quantifier and no calendar."""
        return not (self._is_nonlinear or self._has_quantifiers or self._steps)

    def as_typed(self, formula: Formula) -> Formula:
        if formula not in self._typed:
            is_denial = formula.postfix[-1] is NOT and negate(formula) in self._typed
            self._typed[formula] = (
                ~self._typed[negate(formula)] if is_denial else typed([formula], self.signature).formulas[0]
            )
        return self._typed[formula]

    def encode(self, formula: Formula) -> int:
        converted = self.as_typed(formula)
        as_tree(converted)  # to check the nesting
        body, quantifiers = without_witnesses(converted)
        first = sum(map(len, self._witnesses.values()))
        witnesses = [Witness(quantifier, f"w{number}") for number, quantifier in enumerate(quantifiers, first)]
        self._session.add(*(f"(declare-const {w.code} {self._writer.sort(w.quantifier.sort)})" for w in witnesses))
        number = self._switch(self._writer.formula(body, {w.quantifier.variable: w.code for w in witnesses}))
        self._formulas[number], self._witnesses[number] = converted, witnesses
        if converted.operator == "forall" and converted.operands[0].operator != "forall":
            self._to_seed.append((number, converted))
        if self._learns_months:
            self._add_steps(converted)
        return number

    def satisfiable(self, assumptions: Sequence[int]) -> bool:
        """Raises `LimitError` if Z3 gives up."""
        turn = _FIRST_TURN
        while (found := self.attempt(assumptions, turn)) is None:
            turn *= 4
        if found and self._is_nonlinear and not self._read().is_rational:
            self._round_irrationals()
            if not self._read().is_rational:
                self._grant_wishes()
            if not self._read().is_rational:
                raise IrrationalError
        return found

    def attempt(self, assumptions: Sequence[int], steps: int) -> bool | None:
        """One turn of each way of asking. None if none of them has an answer."""
        self._assumed = assumptions
        if not self._has_quantifiers:
            return self._check(assumptions, steps)
        # Z3 reasons about the reals, and must not show ∃x (x * x = 2) by an irrational instance.
        is_delicate = self._is_nonlinear and any(may_need_irrationals(self._formulas[n]) for n in assumptions)
        if (found := self._check(assumptions, steps // 2)) or (found is False and not is_delicate):
            return found
        self._add_seeds()
        if (found := self._check(assumptions, steps // 4, by_models=False)) is not None:
            return found
        if THING in self._writer.sorts:
            sizes = range(1, max(4, steps.bit_length() - 12))
            if any(self._check([*assumptions, self._at_most(size)], steps // 8) for size in sizes):
                return True
        return None

    def core(self) -> set[int]:
        return self._session.core()

    def model(self) -> Structure:
        """After a satisfiable call, a model with few things and simple values, checked against the formulas."""
        self._minimise_things()
        self._grant_wishes()
        reader = self._reader()
        witnesses = [witness for number in self._assumed for witness in self._witnesses[number]]
        interpretation = reader.with_tables(self._ground, witnesses)
        for number in self._assumed:
            if not holds(as_tree(self._formulas[number]), {}, interpretation, self.budget):
                raise LimitError("the situation that Z3 found did not pass the check")
        try:
            return structure_of(interpretation, self.signature, declarations_of(self._given), reader.shown(witnesses))
        except ValueError:
            raise LimitError("the situation that was found has a date outside the years 1 to 9999") from None

    def value(self, term: Term) -> Value:
        """After a satisfiable call, a typed term's value in its model."""
        return self._reader().value(term)

    def bound(self, assumptions: Sequence[int], term: Term) -> Bound | None:
        """A guess at the least upper bound of a typed term."""
        if self._has_quantifiers or self._is_nonlinear:  # the optimiser is not made for these
            return None
        code = self._writer.term(term)
        self._session.add(*self._writer.helpers())
        return self._session.bound(assumptions, code, _FIRST_TURN)

    def encode_typed(self, formula: Formula) -> int:
        self._typed[formula] = formula
        return self.encode(formula)

    def _switch(self, code: str) -> int:
        self._session.add(*self._writer.helpers())
        return self._session.switch(code)

    def _check(self, switches: Sequence[int], steps: int, by_models: bool = True) -> bool | None:
        """The model stays as it was unless this succeeds."""
        kept, nearby = (self._switched, self._model), None
        if self._has_quantifiers and self._is_pure and by_models:
            if found := self._session.check_by_elimination(switches, steps):
                self._switched, self._model = switches, None
            if found is not None:
                return found
        while True:
            # First look for a model within the months that have just been explained.
            is_nearby = nearby is not None and self._session.check([*switches, nearby], steps, by_models)
            if not (found := is_nearby or self._session.check(switches, steps, by_models)):
                self._switched, self._model = kept
                return found
            self._switched, self._model = switches, None
            if not self._steps or (nearby := self._explain_months()) is None:
                return True

    def _read(self) -> Model:
        self._model = self._model or Model(self._session.model())
        return self._model

    def _reader(self) -> Reader:
        return Reader(self._read(), self._writer, self.budget)

    def _add_steps(self, formula: Formula) -> None:
        for term in ground_terms([formula]):
            if term.name == ADD_MONTHS and term not in self._steps:
                count = int(term.arguments[1].amount.value) if term.arguments[1].is_number else None
                step = month_facts.MonthShift(
                    f"day{len(self._steps)}", f"months{len(self._steps)}", f"later{len(self._steps)}", count
                )
                for name, part in zip(step[:3], (*term.arguments, term), strict=True):
                    self._session.add(f"(declare-const {name} Int)(assert (= {name} {self._writer.term(part)}))")
                self._session.add(*month_facts.bounds(step, list(self._steps.values())))
                self._steps[term] = step

    def _explain_months(self) -> int | None:
        """If the model has the calendar wrong, the switch that keeps each date near where it is."""
        reader, nearby, is_wrong = self._reader(), [], False
        for step in self._steps.values():
            day, months, result = (int(reader.constant(str(name))) for name in step[:3])
            facts, condition = month_facts.values_around(step, day, months)
            if result != add_months(day, months):
                better_day = month_facts.nearest_with_length(day, months, result - day)
                more_facts, other_condition = month_facts.values_around(step, better_day, months)
                self._session.add(facts, more_facts)
                self.budget.spend(4_000)
                condition, is_wrong = f"(or {condition} {other_condition})", True
            nearby.append(condition)
        return self._session.switch(f"(and true {' '.join(nearby)})") if is_wrong else None

    def _add_seeds(self) -> None:
        """Instances of each rule about one thing, at the names and their images. Z3 does not think of new terms."""
        names = [code for witnesses in self._witnesses.values() for q, code in witnesses if q.sort == THING]
        entries = self.signature.entries
        names += [self._writer.names[s] for s, entry in entries.items() if entry[:2] == ((), THING)]
        functions = [self._writer.names[s] for s, entry in entries.items() if entry[:2] == ((THING,), THING)]
        seeds = [*names, *(f"({function} {name})" for name in names for function in functions)][:_MOST_SEEDS]
        for number, formula in self._to_seed:
            quantifier = formula.postfix[-1]
            assert isinstance(quantifier, Quantifier)
            for seed in seeds if quantifier.sort == THING else ():
                instance = self._writer.formula(formula.operands[0], {quantifier.variable: seed})
                self._session.add(f"(assert (=> s{number} {instance}))")
        self._to_seed = []

    def _at_most(self, size: int) -> int:
        """The switch for having no more things than that. They are called t0, t1, and so on."""
        if size not in self._sizes:
            self._session.add(*(f"(declare-const t{n} Thing)" for n in range(max(self._sizes, default=0), size)))
            each = " ".join(f"(= x t{n})" for n in range(size))
            self._sizes[size] = self._session.switch(f"(forall ((x Thing)) (or false {each}))")
        return self._sizes[size]

    def _minimise_things(self) -> None:
        """Without a quantifier, things that have different names are left apart."""
        if self._has_quantifiers and THING in self._writer.sorts:
            for size in range(1, max(1, len(self._read().things)) + 1):
                if self._check([*self._assumed, self._at_most(size)], _STEPS_A_WISH):
                    return

    def _has_rational_model(self, switches: Sequence[int]) -> bool:
        """The model stays as it was unless this succeeds."""
        kept = self._switched, self._read()
        if not self._check(switches, _STEPS_A_WISH):
            return False
        if not self._read().is_rational:
            self._round_irrationals()
        if self._read().is_rational:
            return True
        self._switched, self._model = kept
        return False

    def _round_irrationals(self) -> None:
        """Fix one irrational value at a time to a decimal near it, as long as a model remains."""
        while irrationals := self._session.irrationals():
            codes = (
                f"(= {name} {smt_number(round(value, places), True)})"
                for places in (0, 2, 6)
                for name, value in irrationals.items()
            )
            switched = self._switched
            if not any(self._check([*switched, self._session.switch(code)], _STEPS_A_WISH) for code in codes):
                return
            self._read()

    def _grant_wishes(self) -> None:
        """Each group at once if that can be, and otherwise each wish that fits with those before it."""
        divisors = [part for term in self._ground if term.name == "/" for part in term.arguments[1:]]
        numbers = [term for term in self._writer.terms if term.is_number and term.sort.is_ordered]
        switches, reader = list(self._switched), self._reader()
        granted: list[str] = []
        variables = self._variables()
        for wishes in preferences.wishes(list(self._subjects()), [d for d in divisors if not d.is_number], numbers):
            for group in [wishes, *([wish] for wish in wishes if wishes[1:])]:
                codes = [wish.code.format(self._writer.term(wish.term, variables, as_real=True)) for wish in group]
                is_met = all(reader.meets(wish.term, variables, wish.is_met_by) for wish in group)
                if not is_met and self.budget.allows(10 * _STEPS_A_WISH):
                    wished = self._switch(f"(and true {' '.join((*granted, *codes))})")
                    is_met = self._has_rational_model([*switches, wished])
                    reader = self._reader()
                granted += codes if is_met else []
                if is_met and group is wishes:
                    break

    def _variables(self) -> dict[str, str]:
        """The code for each made-up name in `_subjects`."""
        codes = [code for witnesses in self._witnesses.values() for _, code in witnesses]
        return {f"?{code}": code for code in (*codes, *(f"t{n}" for n in range(max(self._sizes, default=0))))}

    def _subjects(self) -> Iterator[Term]:
        """The numbers and dates that a situation shows."""
        for number in self._assumed:
            yield from (Term(f"?{code}", (), q.sort) for q, code in self._witnesses[number] if q.sort.is_ordered)
        yield from (term for term in self._ground if term.sort.is_ordered and Symbol.of(term) in self.signature.entries)
        size = next((size for size, switch in self._sizes.items() if switch in self._switched), 0)
        things = [Term(f"?t{n}", (), THING) for n in range(size)]
        for symbol, (arguments, result, _) in self.signature.entries.items():
            if result.is_ordered and arguments and not any(sort.is_ordered for sort in arguments):
                places = [[Term(v, (), sort) for v in sort.values] or things for sort in arguments]
                rows = islice(product(*places), _MOST_SUBJECTS)
                yield from (Term(symbol.name, row, result._replace(unit="")) for row in rows)
