"""What a server is started with, and its limits."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from arglogic.marking import Question

MAX_BODY = 2_000_000
"""Bytes in a request."""
SEARCH_SECONDS = 5.0
"""For one search, which then gives up and says what it knows."""
REQUEST_SECONDS = 15.0
"""For a whole request, whose worker is then stopped."""
MODEL_SECONDS = 120.0
"""The same, for a case that the server's model may have to read."""
MAX_MODEL_CASES = 1_000
"""Such cases in any hour. Each takes one or two requests to the model, or up to six with repairs."""
MAX_WAITING = 100
"""Requests at one time."""


class Setup(NamedTuple):
    policy: str = ""
    """The text of a rulebook."""
    questions: Mapping[str, Question] = {}
    llm: Mapping[str, Any] | None = None
    """The arguments for the model that reads cases. No request can change them."""
    document: str = ""
    """The plain text from which the rulebook was read, if there is one."""
