"""An Argdown document as one graph.

A statement is a node, and so is an argument that has only a description. A reconstructed argument is its inferences.
What Argdown cannot say of a graph, such as its ids, is in the front matter under `arglogic`, where `writer` puts it.
"""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from arglogic.errors import InputError
from arglogic.formats.files.source import Source
from arglogic.formats.graphs.argdown.syntax import Document, Element, StructureError
from arglogic.graphs import ATTACK, INFERENCE, STATEMENT, Graph, GraphBuilder

VERSION = 1


def as_graph(document: Document, source: Source) -> Graph:
    try:
        graph = _Reader(document, (settings := _settings(document)).get("links", {})).graph(Path(source.name).stem)
        return _renamed(graph, settings) if settings else graph
    except StructureError as fault:
        raise fault.error.at(source.place(fault.line)) from None
    except InputError as error:
        raise error.at(source.name) from None
    except (yaml.YAMLError, AttributeError, LookupError, TypeError, RecursionError):
        raise InputError("the front matter's 'arglogic' part cannot be read", place=source.name) from None


def _settings(document: Document) -> dict[str, Any]:
    if "\narglogic:" not in document.front_matter:
        return {}
    settings: dict[str, Any] = yaml.safe_load(document.front_matter)["arglogic"]
    if settings["version"] > VERSION:
        raise InputError("this was written by a newer arglogic")
    return settings


def _is_strict(document: Document) -> bool:
    """Then an attack between two statements says that they are contrary, which goes both ways."""
    return bool(re.search(r"""\bmodel"?\s*:[\s\S]{,2000}?\bmode"?\s*:\s*["']?strict\b""", document.front_matter))


def _renamed(graph: Graph, settings: dict[str, Any]) -> Graph:
    ids = {node: str(settings.get("ids", {}).get(node, node)) for node in graph.kinds}
    if len(set(ids.values())) < len(ids):
        raise InputError("two nodes of the graph have one id")
    untitled, schemes = set(settings.get("untitled", ())), settings.get("schemes", {})
    titles = {**graph.titles, **settings.get("titles", {})}
    return replace(
        graph,
        kinds={ids[node]: kind for node, kind in graph.kinds.items()},
        texts={ids[node]: str(schemes.get(node, text)) for node, text in graph.texts.items()},
        edges=tuple((ids[start], ids[end]) for start, end in graph.edges),
        major_claim=ids.get(settings.get("claim", "")),
        titles={ids[node]: str(title) for node, title in titles.items() if node not in untitled and node in ids},
        tags={ids[node]: tags for node, tags in graph.tags.items()},
        descriptions={ids[node]: text for node, text in graph.descriptions.items()},
    )


class _Reader:
    def __init__(self, document: Document, links: dict[str, str]) -> None:
        """`links` has the kind of each argument that stands for an inference or an attack, and for no statement."""
        self._document, self._links, self._built = document, links, GraphBuilder()
        self._conclusions: dict[str, str] = {}
        """For each reconstructed argument, its main conclusion."""
        self._inferences: dict[int, str] = {}
        """By the line of its bar, and by that of its conclusion."""
        self._is_strict = _is_strict(document)

    def graph(self, name: str) -> Graph:
        document, built = self._document, self._built
        for structure in document.structures:
            steps = structure.inferences()
            for bar, conclusion, premises in steps:
                sources, target = list(map(self._node, premises)), self._node(conclusion)
                node = f"<{structure.title}>" if structure.title and conclusion is steps[-1][1] else None
                scheme = " ".join(bar.raw.partition("{")[0].strip(" -").split())
                link = built.link(INFERENCE, sources, [target], node, scheme or None)
                self._inferences |= {bar.line: link, conclusion.line: link}
                self._conclusions |= {node: target} if node else {}
        built.left_out += [f"the earlier definition of <{structure.title}>" for structure in document.replaced]
        dropped = {element.line for structure in document.replaced for element in structure.elements}
        above: list[Element] = []
        for element in document.elements:
            while above and (element.kind != "relation" or above[-1].indent >= element.indent):
                if element.kind == "relation" and above[-1].kind != "relation":
                    break
                above.pop()
            if element.kind == "relation":
                if not above:
                    raise StructureError("a relation has no statement or argument above it", element.line)
                self._relate(self._parent(above[-1], element), element)
            elif element.title and element.line not in dropped:
                self._node(element)
            above.append(element)
        loose = [e for e in document.elements if e.kind == "paragraph" and not e.title and e.text not in built.kinds]
        built.left_out += [f"{len(loose)} untitled paragraphs that are in no relation"] if loose else []
        return built.graph(name)

    def _parent(self, above: Element, relation: Element) -> str:
        """A relation under a bar, and an undercut under a conclusion, are of that inference."""
        if above.line in self._inferences and (above.kind == "inference" or relation.relation in ("<_", "_")):
            return self._inferences[above.line]
        if above.kind == "inference":
            raise StructureError("this relation is of an inference that is defined again below", relation.line)
        return self._node(above)

    def _node(self, element: Element) -> str:
        built, title, text = self._built, element.title, self._document.said(element)
        node = f"<{title}>" if element.is_argument else title or text
        if not text:
            raise StructureError("a statement has no text", element.line)
        if node in self._links:
            built.link(self._links[node], [], [], node)
        elif node not in self._conclusions:
            built.add(node, STATEMENT, text)
        if built.kinds[node] != STATEMENT and title in self._document.descriptions:
            built.descriptions[node] = text
        if title:
            built.titles[node] = title
        if element.tags:
            built.tags[node] = tuple(dict.fromkeys((*built.tags.get(node, ()), *element.tags)))
        return node

    def _relate(self, parent: str, element: Element) -> None:
        child, sign = self._node(element), element.relation
        ways = [(parent, child)] if sign.endswith(">") else [(child, parent)]
        if sign == "><":
            ways.append((parent, child))
        for source, target in ways:
            kind = INFERENCE if "+" in sign else ATTACK
            is_source = kind == INFERENCE and target in self._links and self._built.kinds[source] == STATEMENT
            if source in self._links or is_source:
                self._built.edges[source, target] = None
                continue
            start = self._conclusions.get(source, source)
            if kind == INFERENCE and self._conclusions.get(source) == target:
                continue  # the sketch of what a reconstruction has spelt out
            self._built.link(kind, [start], [target], scheme="Undercut" if "_" in sign else None)
            are_statements = all(self._built.kinds[n] == STATEMENT and not n.startswith("<") for n in (start, target))
            if self._is_strict and "-" in sign and are_statements:
                self._built.link(kind, [target], [start])
