"""Minimal unsatisfiable subsets of premises: the evidence behind conflicts and supports."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from arglogic.logic.language import Atom, Formula, atoms_of, evaluate
from arglogic.logic.solving.deciding import Decider, is_propositional
from arglogic.logic.solving.solver import Solver

_HUB = 200
_WORTH_ROTATING = 24  # with fewer premises, asking the solver is faster


class Constraints:
    """Premises that can be switched on and off by position, beside a background that is always on.

    With no background, a core is a conflict. With the negated conclusion, a core is a support.
    """

    def __init__(
        self,
        solver: Decider,
        premises: Sequence[Formula],
        literals: Sequence[int],
        *background: Formula,
    ) -> None:
        self._solver = solver
        self._formulas = (*premises, *background)
        self._literals = literals
        self._background = [solver.encode(formula) for formula in background]
        self.positions = range(len(premises))

    def satisfiable(self, positions: Iterable[int]) -> bool:
        return self._solver.satisfiable(self._background + [self._literals[p] for p in positions])

    def last_core(self, positions: Iterable[int]) -> list[int]:
        """A core among the `positions` that the solver has just found unsatisfiable."""
        core = self._solver.core()
        first_with = {self._literals[p]: p for p in sorted(positions, reverse=True)}
        return sorted(position for literal, position in first_with.items() if literal in core)

    def shrink(self, core: list[int]) -> tuple[int, ...]:
        """A minimal core within a core, by trying to delete each premise."""
        needed: set[int] = set()
        for position in core[::-1]:
            if position in needed or position not in core:
                continue
            others = [p for p in core if p != position]
            if self.satisfiable(others):
                self._rotate(position, core, needed)
            else:
                core = self.last_core(others)
        return tuple(core)

    def indispensable(self, core: Sequence[int]) -> set[int]:
        """The positions that are in every core, given one minimal core."""
        if len(core) == len(self.positions):
            return set(core)
        needed: set[int] = set()
        batches = [list(core)]
        while batches:
            batch = [p for p in batches.pop() if p not in needed]
            if not batch or not self.satisfiable(sorted(set(self.positions).difference(batch))):
                continue
            if len(batch) == 1:
                self._rotate(batch[0], self.positions, needed)
            else:
                batches += batch[: len(batch) // 2], batch[len(batch) // 2 :]
        return needed.intersection(core)

    def minimal_cores(self) -> Iterator[tuple[int, ...]]:
        """Every minimal core, lazily, by MARCO (Liffiton, Previti, Malik and Marques-Silva 2016)."""
        unexplored = Solver(self._solver.budget)
        dropped = [unexplored.fresh() for _ in self.positions]
        while unexplored.satisfiable(()):
            chosen = unexplored.true_variables()
            seed = [p for p in self.positions if dropped[p] not in chosen]
            if self.satisfiable(seed):
                unexplored.add([-dropped[p] for p in self._correction(seed)])
            else:
                core = self.shrink(self.last_core(seed))
                yield core
                unexplored.add([dropped[p] for p in core])

    def _correction(self, seed: list[int]) -> list[int]:
        """The positions left out of a maximal satisfiable set that holds the seed."""
        kept, left_out = list(seed), []
        for position in sorted(set(self.positions).difference(seed)):
            if self.satisfiable([*kept, position]):
                kept.append(position)
            else:
                left_out.append(position)
        return left_out

    def _rotate(self, start: int, active: Collection[int], needed: set[int]) -> None:
        """Add to `needed` what the solver's model, which breaks `start` alone, shows to be needed.

        If flipping one atom mends that formula and breaks just one other, the other is needed too
        (recursive model rotation, Belov and Marques-Silva 2011). A long chain then costs one call.
        """
        needed.add(start)
        if len(active) < _WORTH_ROTATING or not is_propositional(self._solver):
            return
        switched_on = {*active, *range(len(self.positions), len(self._formulas))}
        values = self._solver.model()
        model = {atom: values[atom.name] for atom in self._occurrences}
        stack: list[tuple[int | None, Atom | None]] = [(start, None)]
        while stack:
            broken, flipped = stack.pop()
            if flipped is not None:
                model[flipped] = not model[flipped]
            if broken is not None:
                for other, atom in self._moves(broken, model, switched_on, needed):
                    needed.add(other)
                    stack += (None, atom), (other, atom)  # the first entry undoes the flip

    def _moves(
        self, broken: int, model: dict[Atom, bool], switched_on: set[int], needed: set[int]
    ) -> Iterator[tuple[int, Atom]]:
        # An atom of very many formulas would make each move as slow as a call of the solver.
        atoms = [atom for atom in atoms_of([self._formulas[broken]]) if len(self._occurrences[atom]) <= _HUB]
        neighbours = {p for atom in atoms for p in self._occurrences[atom]} & switched_on
        if neighbours <= needed:
            return
        self._solver.budget.spend(len(neighbours))
        flips = {atom: 1 << bit for bit, atom in enumerate(atoms)}
        breaks = {p: ~evaluate(self._formulas[p], lambda atom: -model[atom] ^ flips.get(atom, 0)) for p in neighbours}
        once = twice = 0
        for bits in breaks.values():
            twice |= once & bits
            once |= bits
        for position, bits in breaks.items():
            alone = bits & ~twice & ((1 << len(atoms)) - 1)
            if alone and position not in needed:
                yield position, atoms[alone.bit_length() - 1]

    @cached_property
    def _occurrences(self) -> dict[Atom, list[int]]:
        occurrences = defaultdict(list)
        for position, formula in enumerate(self._formulas):
            for atom in atoms_of([formula]):
                occurrences[atom].append(position)
        return occurrences
