"""Someone's reasoning as steps, each with the number that the text gives it."""

from arglogic.nl.text.cleaning import CleanText, Span
from arglogic.nl.text.labels import read_label
from arglogic.nl.text.sentence_ends import blocks, sentences_in


def numbered_steps(text: CleanText, start: int, end: int) -> list[tuple[int, Span]]:
    """A step runs from its number to the next one, or to the answer. Where there are no numbers, it is a sentence.

    A step with no number of its own, or with one that is not higher than the last, gets the next. What comes before
    step 1 is step 0.
    """
    steps: list[tuple[int | None, Span]] = []
    for block in blocks(text.text, start, end):
        for span in sentences_in(text.text, block) if block and block[0] < block[1] else ():
            label = read_label(text.words(span).lstrip("# ") + " ")
            is_within_a_step = bool(steps) and steps[-1][0] is not None
            if label.reference:
                steps.append((label.reference.number, span))
            elif is_within_a_step and label.role not in ("answer", "conclusion"):
                steps[-1] = steps[-1][0], (steps[-1][1][0], span[1])
            else:
                steps.append((None, span))
    first = next((position for position, (number, _) in enumerate(steps) if number is not None), 0)
    if first and steps[first][0] == 1:
        steps[:first] = [(0, (steps[0][1][0], steps[first - 1][1][1]))]
    numbered, last = [], -1
    for number, span in steps:
        last = number if number is not None and number > last else max(last, 0) + 1
        numbered.append((last, span))
    return numbered
