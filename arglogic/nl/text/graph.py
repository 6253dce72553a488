"""An argument graph, as in the Argument Interchange Format."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

STATEMENT, INFERENCE, ATTACK = "I", "RA", "CA"


@dataclass(frozen=True)
class Graph:
    """Statements, and the inferences and attacks between them. A node is known by its id."""

    kinds: Mapping[str, str]
    texts: Mapping[str, str]
    """What a statement says, and the name of another node's scheme."""
    edges: Sequence[Sequence[str]]
    major_claim: str | None = None

    @cached_property
    def sources(self) -> dict[str, list[str]]:
        return self._lists((end, start) for start, end in self.edges)

    @cached_property
    def targets(self) -> dict[str, list[str]]:
        return self._lists(self.edges)

    @cached_property
    def claim(self) -> str:
        """The major claim, or else the root that most nodes lead to."""
        statements = self.of_kind(STATEMENT)
        roots = [node for node in statements if not self.targets[node]] or statements
        return self.major_claim or max(roots, key=lambda node: len(self.reaching(node)))

    def of_kind(self, kind: str, nodes: Iterable[str] | None = None) -> list[str]:
        return [node for node in (self.kinds if nodes is None else nodes) if self.kinds[node] == kind]

    def reaching(self, start: str, through: Sequence[str] = (STATEMENT, INFERENCE, ATTACK)) -> list[str]:
        """The node, and all that lead to it through nodes of these kinds."""
        found, seen = [start], {start}
        for node in found:
            fresh = [source for source in self.sources[node] if source not in seen and self.kinds[source] in through]
            seen.update(fresh)
            found += fresh
        return found

    def _lists(self, pairs: Iterable[Sequence[str]]) -> dict[str, list[str]]:
        lists: dict[str, list[str]] = {node: [] for node in self.kinds}
        for key, member in pairs:
            lists[key].append(member)
        return lists


def one_inference(premises: Sequence[str], claim: str) -> Graph:
    """The premises support the claim together. With none, the claim stands alone."""
    texts = {"claim": claim} | {f"premise {number}": premise for number, premise in enumerate(premises, 1)}
    kinds = dict.fromkeys(texts, STATEMENT)
    if not premises:
        return Graph(kinds, texts, (), "claim")
    edges = [("inference", node) if node == "claim" else (node, "inference") for node in texts]
    return Graph(kinds | {"inference": INFERENCE}, texts | {"inference": "Default Inference"}, edges, "claim")
