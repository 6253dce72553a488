"""The reader that has a language model translate."""

from dataclasses import dataclass, field
from typing import ClassVar

from arglogic.errors import InputError
from arglogic.logic.syntax import Argument
from arglogic.nl.models import LLM
from arglogic.nl.readers.outlines import outline_of
from arglogic.nl.text import Passage
from arglogic.nl.translation import WAYS, translate


@dataclass(frozen=True)
class LLMReader:
    """Reads English through a language model, and checks its formulas. It encodes the premises before it sees a claim.

    Args:
        llm: The model.
        samples: In how many ways to have each text encoded, from 1 to 4. The first gives the argument. If another
            gives a different verdict, that is a caveat.

    Raises:
        InputError: If `samples` is out of range. Reading raises it for a text that the model cannot encode, and
            `BackendError` if the server fails.

    Example:
        >>> reader = LLMReader(LLM("smollm3", base_url="http://localhost:8473/v1"), samples=2)
        >>> read("All cats purr. Tom is a cat. So Tom purrs.", reader)  # doctest: +SKIP
    """

    llm: LLM = field(default_factory=LLM)
    samples: int = 1
    reads_options: ClassVar[bool] = True

    def __post_init__(self) -> None:
        if self.samples not in range(1, len(WAYS) + 1):
            raise InputError(f"samples must be from 1 to {len(WAYS)}, not {self.samples!r}")

    @property
    def concurrency(self) -> int:
        return self.llm.concurrency

    def read(self, passage: Passage) -> list[Argument]:
        """An argument for each step of the passage. Most callers want the function `read`.

        Args:
            passage: The text.

        Raises:
            InputError: If it draws no conclusion, or the model refuses it or gives no usable reply.
            BackendError: If the server fails.

        Example:
            >>> LLMReader(LLM(base_url="no address")).read(Passage("It rains. So it is wet."))
            Traceback (most recent call last):
            arglogic.errors.BackendError: 'no address' is not a URL...
        """
        return translate(self.llm, outline_of(passage), self.samples)


def llm_of(reader: LLMReader | str) -> LLM:
    """For a job other than reading arguments, which only a model can do."""
    if not (isinstance(reader, LLMReader) or reader == "llm"):
        raise InputError(f"the reader must be 'rules', 'llm' or an LLMReader, not {reader!r}")
    return reader.llm if isinstance(reader, LLMReader) else LLM()
