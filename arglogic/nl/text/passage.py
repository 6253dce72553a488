"""An argument in English."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from arglogic.errors import InputError
from arglogic.graphs import Graph, one_inference

MAX_PASSAGE = 200_000
"""Characters in one passage: some 70 pages."""


class NoConclusionError(InputError):
    """The mark of loose prose, by which a corpus of it can be recognised."""

    def __init__(self, detail: str = "", cause: str = "the text draws no conclusion") -> None:
        super().__init__(cause, detail)


@dataclass(frozen=True, slots=True)
class Passage:
    """English text, whole or already split into premises and a claim.

    Args:
        text: The text.
        topic: What is debated, for NLI mode and search.
        premises: Sentences, beside the text or in its place.
        claim: The conclusion, or a yes-or-no question. With a claim, all the rest counts as premises.
        context: Trusted premises, from which the text has to reason.
        options: The answers from which the question in `claim` lets one choose. `read` gives an argument for each.
        id: Its name.
        labels: Any other values to keep with it.
        graph: The graph that it stands for.

    Raises:
        InputError: If it is empty, or longer than 200,000 characters.

    Example:
        >>> ask(*read(Passage("No cat barks. Tom is a cat.", claim="Does Tom bark?"))).answer
        'no'
    """

    text: str = ""
    topic: str | None = None
    _: KW_ONLY
    premises: Sequence[str] = ()
    claim: str | None = None
    """The conclusion, or a yes-or-no question about it."""
    context: str = ""
    """Trusted premises. Then `text` is reasoning from them, and what it brings in by itself is not believed."""
    options: Sequence[str] = ()
    id: str | None = field(default=None, compare=False)
    labels: Mapping[str, object] = field(default_factory=dict, compare=False, repr=False)
    graph: Graph | None = field(default=None, compare=False, repr=False)
    """The argument graph that it stands for, if it came as one."""

    def __post_init__(self) -> None:
        if isinstance(self.premises, str) or not isinstance(self.premises, Sequence):
            raise InputError("a passage's premises must be a list of sentences")
        if isinstance(self.options, str) or not isinstance(self.options, Sequence):
            raise InputError("a passage's options must be a list of sentences")
        object.__setattr__(self, "premises", tuple(self.premises))
        object.__setattr__(self, "options", tuple(self.options))
        parts = self.text, *self.premises, self.claim or "", self.context, *self.options
        for part in *parts, self.topic or "":
            if not isinstance(part, str):
                raise InputError(f"expected text, not {type(part).__name__}")
            if broken := re.search("[\ud800-\udfff]", part):
                raise InputError("the text holds a broken character", f"It follows: {part[: broken.start()][-40:]}")
        if (length := sum(map(len, parts))) > MAX_PASSAGE:
            raise InputError(
                f"the text is longer than the limit of {MAX_PASSAGE:,} characters",
                f"It has {length:,}. Give each argument a record of its own.",
            )
        if not any(part.strip() for part in parts):
            raise InputError("the text is empty")
        if not all(option.strip() for option in self.options):
            raise InputError("an option is empty")

    def __str__(self) -> str:
        return " ".join(filter(None, (self.text, *self.premises, self.claim, self.context, *self.options)))

    def spans(self) -> dict[str, list[tuple[int, int]]]:
        """Where the `text` with the premises, the `claim`, the `context` and the `options` are in `str(self)`.

        Example:
            >>> Passage("It rains.", claim="It is wet.").spans()["text"]
            [(0, 9)]
        """
        parts = [
            *(("text", part) for part in (self.text, *self.premises)),
            ("claim", self.claim),
            ("context", self.context),
            *(("options", option) for option in self.options),
        ]
        found: dict[str, list[tuple[int, int]]] = {"text": [], "claim": [], "context": [], "options": []}
        start = 0
        for name, part in parts:
            if part:
                found[name].append((start, start + len(part)))
                start += len(part) + 1
        return found


def as_graph(value: Graph | Passage | str) -> Graph:
    """A text that is not split into premises and a claim is a single statement."""
    if isinstance(value, Graph):
        return value
    passage = value if isinstance(value, Passage) else Passage(value)
    if not passage.claim:
        return passage.graph or one_inference((), str(passage))
    return passage.graph or one_inference([*filter(None, (passage.text, *passage.premises))], passage.claim)
