"""A knowledge graph of concepts, and paths through it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

IS_A = "IsA"


class Hop(NamedTuple):
    relation: str
    forward: bool
    concept: str


@dataclass(frozen=True, repr=False)
class KnowledgeGraph:
    senses: Mapping[str, Sequence[str]]
    """The concepts that a phrase in lower case can name, the commonest first."""
    steps: Mapping[str, Sequence[Hop]]
    """Each edge, from both of its ends."""
    names: Mapping[str, str] = field(default_factory=dict)
    """The phrase for a concept, where that is not its own name."""
    definitions: Mapping[str, str] = field(default_factory=dict)

    def name(self, concept: str) -> str:
        return self.names.get(concept, concept)

    def paths(self, start: str, longest: int, taxonomic: bool) -> Iterator[tuple[Hop, ...]]:
        """A shortest path to each concept in reach, the nearest first. A taxonomic one goes up and then down."""
        seen = {start}
        found: list[tuple[Hop, ...]] = [()]
        for path in found:
            yield path
            for step in self.steps.get(end(start, path), ()) if len(path) < longest else ():
                turns_up = bool(path) and step.forward and not path[-1].forward
                if step.concept not in seen and not (taxonomic and (step.relation != IS_A or turns_up)):
                    seen.add(step.concept)
                    found.append((*path, step))

    def follow(self, start: str, path: Sequence[Hop]) -> list[tuple[Hop, ...]]:
        """The paths from another start that take the same relations in the same directions, one for each end."""
        found: dict[str, tuple[Hop, ...]] = {start: ()}
        for wanted in path:
            onward = (
                (*way, step) for at, way in found.items() for step in self.steps.get(at, ()) if step[:2] == wanted[:2]
            )
            found = {way[-1].concept: way for way in onward if way[-1].concept != start}
        return list(found.values())

    def written(self, first: str, path: Sequence[Hop], last: str) -> str:
        """With its two ends in the words that a text has for them."""
        arrows = [f" -{step.relation}-> " if step.forward else f" <-{step.relation}- " for step in path] or [" = "]
        names = [*(self.name(step.concept) for step in path[:-1]), last]
        return first + "".join(arrow + name for arrow, name in zip(arrows, names, strict=True))


def end(start: str, path: Sequence[Hop]) -> str:
    return path[-1].concept if path else start
