"""Many comments to a request."""

import hashlib
import math
from collections.abc import Iterable

from arglogic.nl.debate.opinions.vocabulary import Vocabulary
from arglogic.nl.debate.topic_claims import has_two_sides, positions


def batches(texts: Iterable[str], most: int, most_characters: int) -> list[list[str]]:
    """Each text once, in an order that the texts alone decide. That also mixes a file that is sorted by side."""
    mixed = sorted(set(texts), key=lambda text: hashlib.sha256(text.encode()).digest())
    even_size = math.ceil(len(mixed) / math.ceil(len(mixed) / most)) if mixed else 0
    found: list[list[str]] = []
    characters = 0
    for text in mixed:
        if not found or len(found[-1]) == even_size or characters + len(text) > most_characters:
            found.append([])
            characters = 0
        found[-1].append(text)
        characters += len(text)
    return found


def opening(vocabulary: Vocabulary) -> dict[str, object]:
    """What every request starts with. It is the same for all batches, so a server can cache it."""
    request: dict[str, object] = {"topic": vocabulary.topic}
    if has_two_sides(vocabulary.topic):
        request["claim"] = positions(vocabulary.topic)[0]
    numbers = {reason.literal: number for number, reason in enumerate(vocabulary.reasons, 1)}
    statements = {}
    for number, reason in enumerate(vocabulary.reasons, 1):
        under = f" (under {numbers[reason.broader]})" if reason.broader in numbers else ""
        statements[number] = reason.text + under
    if statements:
        request["vocabulary"] = statements
    return request
