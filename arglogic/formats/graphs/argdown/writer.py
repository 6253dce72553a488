"""Write a graph as Argdown that reads back as the same graph."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from arglogic.formats.graphs.argdown.graph import VERSION
from arglogic.graphs import ATTACK, INFERENCE, STATEMENT, Graph, GraphBuilder

_SPECIAL = re.compile(r"[\\#*_\[\]{}<>@]|/(?=[/*])|([.:])(?=[~^vAEOP-]\S{0,2}\1)")


def as_argdown(graph: Graph) -> str:
    return _Writer(graph).text()


class _Writer:
    """A link is a plain relation if it can be, or else a reconstructed argument, or else an argument in its place."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._settings: dict[str, Any] = {"version": VERSION, "ids": {}, "schemes": {}, "links": {}, "titles": {}}
        self._untitled: list[str] = []
        self._names: dict[str, str] = {}
        taken: set[str] = set()
        for node in (node for node in graph.kinds if not self._is_plain(node)):
            title = " ".join(re.sub(r"[\[\]<>/\\]", " ", graph.titles.get(node, node))[:80].split()) or "untitled"
            is_argument = graph.kinds[node] != STATEMENT or node.startswith("<")
            while (name := f"<{title}>" if is_argument else title) in taken:
                title += "'"
            taken.add(name)
            self._names[node] = name
            self._note(node, name)
            if node not in graph.titles:
                self._untitled.append(name)
            elif graph.titles[node] != title:
                self._settings["titles"][name] = graph.titles[node]

    def text(self) -> str:
        graph = self._graph
        blocks = ["\n".join(self._block(node)) for node in self._names]
        settings = self._settings | {"untitled": self._untitled, "claim": self._names.get(graph.major_claim or "")}
        front = yaml.safe_dump(
            {"arglogic": {k: v for k, v in settings.items() if v}}, allow_unicode=True, width=1 << 30
        )
        return f"===\n{front}===\n\n" + "\n\n".join(blocks) + "\n"

    def _is_plain(self, link: str) -> bool:
        graph = self._graph
        if graph.kinds[link] == STATEMENT or link in graph.titles or link in graph.tags:
            return False
        if [graph.kinds[source] for source in graph.sources[link]] != [STATEMENT] or len(graph.targets[link]) != 1:
            return False
        (source,), (target,) = graph.sources[link], graph.targets[link]
        twins = (o for o in graph.targets[source] if graph.kinds[o] == graph.kinds[link] and target in graph.targets[o])
        is_clear = graph.kinds[link] == ATTACK or graph.kinds[target] == STATEMENT or self._is_reconstructed(target)
        return is_clear and next(twins) == link

    def _is_reconstructed(self, link: str) -> bool:
        graph = self._graph
        ends = *graph.of_kind(STATEMENT, graph.sources[link]), *graph.targets[link]
        are_statements = all(graph.kinds[end] == STATEMENT and not end.startswith("<") for end in ends)
        return graph.kinds[link] == INFERENCE and len(graph.targets[link]) == 1 < len(ends) and are_statements

    def _note(self, node: str, name: str) -> None:
        """`name` is the id that the reader will give it."""
        if name != node:
            self._settings["ids"][name] = node
        if (kind := self._graph.kinds[node]) != STATEMENT and self._graph.texts[node] != GraphBuilder.SCHEMES[kind]:
            self._settings["schemes"][name] = self._graph.texts[node]

    def _reference(self, node: str) -> str:
        name = self._names[node]
        return name if name.startswith("<") else f"[{name}]"

    def _block(self, node: str) -> Iterator[str]:
        graph = self._graph
        text = graph.texts[node] if graph.kinds[node] == STATEMENT else graph.descriptions.get(node, "")
        tags = "".join(f" #({tag})" for tag in graph.tags.get(node, ()))
        yield self._reference(node) + (": " + _SPECIAL.sub(r"\\\g<0>", text) if text else "") + tags
        for link in filter(self._is_plain, graph.sources[node]):
            (source,) = graph.sources[link]
            self._note(link, GraphBuilder.name(graph.kinds[link], [self._names[source]], [self._names[node]]))
            yield f"  <{self._sign(link, node)} {self._reference(source)}"
        if graph.kinds[node] == STATEMENT:
            return
        sources = graph.of_kind(STATEMENT, graph.sources[node])
        if self._is_reconstructed(node):
            *premises, conclusion = (
                f"({number}) {self._reference(end)}" for number, end in enumerate((*sources, *graph.targets[node]), 1)
            )
            yield from ("", *premises, "----", conclusion)
        else:
            self._settings["links"][self._names[node]] = graph.kinds[node]
            yield from (f"  <+ {self._reference(source)}" for source in sources)
            yield from (f"  {self._sign(node, target)}> {self._reference(target)}" for target in graph.targets[node])

    def _sign(self, link: str, target: str) -> str:
        """An attack on an inference is an undercut, except where Argdown itself attacked the argument."""
        graph = self._graph
        if graph.kinds[link] == INFERENCE:
            return "+"
        from_argdown = target in graph.titles and graph.texts[link] == GraphBuilder.SCHEMES[ATTACK]
        if graph.kinds[target] == STATEMENT or from_argdown:
            return "-"
        if self._is_plain(link):
            source = self._names[graph.sources[link][0]]
            self._settings["schemes"][GraphBuilder.name(ATTACK, [source], [self._names[target]])] = graph.texts[link]
        return "_"
