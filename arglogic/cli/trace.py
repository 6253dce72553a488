"""How a similarity and its trace look, in the terminal and in JSON."""

from collections.abc import Callable, Sequence

from arglogic.cli.corpus import BY_WEIGHT
from arglogic.cli.display import show_notes
from arglogic.cli.terminal import Styled, show
from arglogic.kernel.measure import Overlap
from arglogic.kernel.similarity import Similarity
from arglogic.logic.syntax import Argument, parse
from arglogic.nl.debate import vocabulary_of
from arglogic.nl.feedback import big, clip, in_english, ratio
from arglogic.nl.text import Passage


def show_similarity(result: Similarity, pair: Sequence[Argument | Passage], unit: str) -> None:
    arguments = [item for item in pair if isinstance(item, Argument)]
    meanings = {name: text for argument in reversed(arguments) for name, text in argument.meanings.items()}

    def words(statement: str) -> str:
        return clip(in_english(parse(statement), meanings) if any(a.sources for a in arguments) else statement)

    premises, conclusions = result.premise_overlap, result.conclusion_overlap
    arithmetic = (
        f"{ratio(result.sigma)} × {ratio(result.premises)} + {ratio(1 - result.sigma)} × "
        f"{ratio(result.conclusions)} = {ratio(result.score)}"
    )
    show(Styled(f"Similarity {float(result.score):.4g}", "bold"), Styled(f"   {arithmetic}", "dim"))
    if [item.id for item in pair] != ["1", "2"]:
        show(f"A is {pair[0].id or 'the query'}, and B is {pair[1].id}.")
    if unit == BY_WEIGHT:
        _weighted(premises, conclusions)
        return
    _heading("Premises", premises)
    _matches(premises, words, [argument.sources if vocabulary_of(argument) else () for argument in arguments])
    if not arguments:
        _heading("Conclusions", conclusions)
        _matches(conclusions, words)
        return
    _heading("Conclusions", conclusions, f" {unit}")
    show(Styled("    A   ", "dim"), words(conclusions.left[0]))
    show(Styled("    B   ", "dim"), words(conclusions.right[0]))
    for example in conclusions.examples:
        show(Styled("  = ", "green"), Styled("both give ", "dim"), words(example))
    if conclusions.shared > len(conclusions.examples):
        show(Styled(f"    and {big(conclusions.shared - len(conclusions.examples))} more", "dim"))
    for letter, argument in zip("AB", arguments, strict=True):
        if argument.caveats or argument.assumptions:
            show()
            show(Styled(f"On {letter}", "bold"))
            show_notes(argument)


def _weighted(premises: Overlap, conclusions: Overlap) -> None:
    _heading("Premises", premises, f" {BY_WEIGHT}, from embeddings")
    for side, clauses in zip("AB", (premises.left, premises.right), strict=True):
        for position, clause in enumerate(clauses, 1):
            show(Styled(f"    {side}{position}  ", "dim"), clip(clause))
    for match, weight in zip(premises.matches, premises.weights, strict=True):
        show(Styled("  ≈ ", "green"), f"A{match.left[0] + 1} and B{match.right[0] + 1} share {weight:,}")
    for other in premises.examples:
        show(Styled(f'    Both are near "{clip(other)}"', "dim"))
    _heading("Conclusions", conclusions, f" {BY_WEIGHT if conclusions.sides else 'classes'}, from entailment")
    _matches(conclusions, clip)
    for side, pro in zip("AB", conclusions.sides, strict=False):
        if pro is not None:
            show(Styled(f"    {side} is for its topic with probability {pro:.2f}", "dim"))


def _heading(title: str, overlap: Overlap, unit: str = "") -> None:
    show()
    least, most = ("", "") if overlap.exact else ("at least ", "at most ")
    show(Styled(title, "bold"), f": {least}{big(overlap.shared)} shared of {most}{big(overlap.total)}{unit}")


def _matches(overlap: Overlap, words: Callable[[str], str], quotes: Sequence[Sequence[str]] = ()) -> None:
    """`quotes` has for each side, if it is a comment, its own words for each statement."""
    sides = overlap.left, overlap.right

    def statement(mark: Styled, side: int, position: int) -> None:
        inferred = Styled("  (inferred)" if position in overlap.inferred[side] else "", "cyan")
        show(mark, Styled(f"{'AB'[side]}{position + 1}  ", "dim"), words(sides[side][position]), inferred)
        if quotes and quotes[side]:
            show(Styled(f'        "{clip(quotes[side][position])}"', "dim"))

    for match in overlap.matches:
        members = [(0, position) for position in match.left] + [(1, position) for position in match.right]
        for index, member in enumerate(members):
            statement(Styled("    " if index else "  ≈ " if overlap.links else "  = ", "green"), *member)
    for side, positions in enumerate(overlap.unmatched):
        for position in positions:
            statement(Styled("  · ", "dim"), side, position)
        if not sides[side] and not overlap.sides and overlap.total > max(map(len, sides)):
            show(Styled(f"  · {'AB'[side]} has none, which counts as a class of its own", "dim"))
    names = {text: f"{'AB'[side]}{p + 1}" for side in (1, 0) for p, text in enumerate(sides[side])}
    for other in overlap.examples:
        names[other] = f'"{clip(other)}"'
    if not overlap.total:
        show(Styled("    Neither has any, which counts as full agreement.", "dim"))
    for link in overlap.links:
        reason = f": {link.reason}" if link.reason else ""
        show(
            Styled(
                f"    {names[link.premise]} entails {names[link.hypothesis]} ({link.probability:.2f}){reason}", "dim"
            )
        )
