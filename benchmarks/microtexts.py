"""The microtexts as Peldszus and Stede published them, and the graphs that Trier University made of them."""

import re
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from arglogic import Passage
from arglogic.graphs import STATEMENT


class Original(NamedTuple):
    claim: str
    units: list[str]
    topic: str | None
    stance: str | None


def originals(data: Path) -> list[Original]:
    found = []
    for path in sorted(data.glob("microtexts/xml/*.xml")):
        root = ElementTree.parse(path).getroot()
        units = {unit.get("id"): unit.text for unit in root.iter("edu")}
        targets = {edge.get("src"): edge.get("trg") for edge in root.iter("edge")}
        claim = " ".join(text for name, text in units.items() if targets[name] not in targets)
        found.append(Original(claim, list(units.values()), root.get("topic_id"), root.get("stance")))
    return found


def original_of(passage: Passage, texts: list[Original]) -> Original:
    """The two join by their words alone."""

    def words(sentences: list[str]) -> set[str]:
        return set(re.findall(r"\w+", " ".join(sentences).lower()))

    ours = words([passage.graph.texts[node] for node in passage.graph.of_kind(STATEMENT)])
    return max(texts, key=lambda text: len(ours & words(text.units)) / len(ours | words(text.units)))
