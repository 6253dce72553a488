"""The properties of Word's text, whether they are set on it or come from a style."""

from xml.etree.ElementTree import Element

_OFF = ("0", "false", "off")


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def attribute(element: Element, name: str) -> str:
    """In either of Word's two namespaces."""
    return element.get(element.tag.removesuffix(local_name(element)) + name, "")


def value_of(element: Element, path: str) -> str | None:
    """Of the element at a path such as "rPr/vanish". It is empty if that has no value, and None if there is none."""
    child = element.find("/".join("{*}" + name for name in path.split("/")))
    return None if child is None else attribute(child, "val")


class Styles:
    def __init__(self, root: Element) -> None:
        self._by_id = {attribute(style, "styleId"): style for style in root.iterfind("{*}style")}
        self._known: dict[tuple[str | None, str], str | None] = {}

    def inherited(self, style: str | None, path: str) -> str | None:
        """From the style, or from those that it is based on."""
        if (style, path) not in self._known:
            name, value, seen = style, None, set()
            while value is None and name is not None and name in self._by_id and name not in seen:
                seen.add(name)
                value, name = value_of(self._by_id[name], path), value_of(self._by_id[name], "basedOn")
            self._known[style, path] = value
        return self._known[style, path]

    def of_paragraph(self, paragraph: Element, path: str) -> str | None:
        own = value_of(paragraph, path)
        return self.inherited(value_of(paragraph, "pPr/pStyle"), path) if own is None else own

    def is_on(self, effect: str, run: Element, paragraph: Element) -> bool:
        path = f"rPr/{effect}"
        if (own := value_of(run, path)) is not None:
            return own not in _OFF
        by_run = self.inherited(value_of(run, "rPr/rStyle"), path)
        by_paragraph = self.inherited(value_of(paragraph, "pPr/pStyle"), path)
        if effect == "dstrike":
            return (by_paragraph if by_run is None else by_run) not in (None, *_OFF)
        # The others are toggles: set by both styles, they are off.
        return (by_run not in (None, *_OFF)) != (by_paragraph not in (None, *_OFF))

    def hides_end_of(self, paragraph: Element) -> bool:
        """Such a paragraph takes no number."""
        properties = paragraph.find("{*}pPr")
        return properties is not None and self.is_on("vanish", properties, paragraph)

    def is_raised(self, run: Element) -> bool:
        """In a way that mammoth does not see."""
        if value_of(run, "rPr/vertAlign") is not None:
            return False
        half_points = value_of(run, "rPr/position") or ""
        is_lifted = half_points.isdecimal() and int(half_points) >= 6
        return is_lifted or self.inherited(value_of(run, "rPr/rStyle"), "rPr/vertAlign") == "superscript"
