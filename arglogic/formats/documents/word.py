"""Word files, by way of mammoth. What it would drop or wrongly keep is first put right in the file's XML."""

import html
import io
import re
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement
from xml.parsers.expat import ExpatError

from bs4 import BeautifulSoup

from arglogic.errors import InputError
from arglogic.formats.documents.limits import check_bytes
from arglogic.formats.documents.markup import html_blocks
from arglogic.formats.documents.word_numbers import Numbers
from arglogic.formats.documents.word_styles import Styles, local_name
from arglogic.nl.policies import Block, unreadable

_STYLE_MAP = "p.Title => h1:fresh\nr.ClauseNumber => data\nr.RaisedText => sup"
_PART = re.compile(r"word/(?:document|footnotes|endnotes|styles|numbering|header|footer)[0-9]*\.xml")
# Elements that mammoth drops, each with one that it knows and that shows the same.
_STAND_INS = {"fldSimple": "smartTag", "dir": "smartTag", "bdo": "smartTag", "cr": "br", "ptab": "tab"}
_WITHOUT_TEXT = {"altChunk", "OLEObject", "subDoc", "sym"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, OSError, KeyError, ValueError, ExpatError, ElementTree.ParseError)


def word_blocks(path: Path) -> list[Block]:
    import mammoth

    try:
        with zipfile.ZipFile(path) as archive:
            check_bytes(sum(entry.file_size for entry in archive.infolist()))
            files = {name: archive.read(name) for name in archive.namelist()}
        parts = {name: ElementTree.fromstring(data) for name, data in files.items() if _PART.fullmatch(name)}
        _show_as_word_does(parts)
        converted = mammoth.convert_to_html(
            _packed({**files, **{name: ElementTree.tostring(root) for name, root in parts.items()}}),
            convert_image=mammoth.images.img_element(lambda image: {}),
            style_map=_STYLE_MAP,
            include_embedded_style_map=False,
        )
    except InputError:
        raise
    except (*_DAMAGE, RuntimeError):  # the last is for a password, or too deep a nesting
        raise InputError("this is no Word document that can be read", "Save it as .docx, with no password.") from None
    warnings = [message.message for message in converted.messages]
    return html_blocks(_with_numbers(converted.value) + _left_out(parts, warnings), has_lines=False)


def _packed(files: Mapping[str, bytes]) -> io.BytesIO:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream


def _show_as_word_does(parts: Mapping[str, Element]) -> None:
    styles = Styles(parts.get("word/styles.xml", Element("styles")))
    for root in parts.values():
        namespace = root.tag.removesuffix(local_name(root))
        numbers = Numbers(parts.get("word/numbering.xml", Element("numbering")), styles)
        _replace_dropped_elements(root, namespace)
        for paragraph in root.findall(f".//{namespace}p"):
            _apply_styles(paragraph, styles, namespace)
            is_gone = paragraph.find("{*}pPr/{*}rPr/{*}del") is not None or styles.hides_end_of(paragraph)
            if not is_gone and (label := numbers.next_label(paragraph)) and _text(paragraph):
                paragraph.insert(0, _run(label, namespace, "ClauseNumber"))


def _replace_dropped_elements(root: Element, namespace: str) -> None:
    for parent in list(root.iter()):
        for position, child in enumerate(parent):
            name = local_name(child)
            if name in ("oMath", "oMathPara"):  # its layout has the meaning: a half would come out as 12
                parent[position] = _run(unreadable(f"equation: {_text(child)}"), namespace)
            elif name == "Choice" and parent.find("{*}Fallback") is not None:
                child.clear()  # mammoth reads the other copy, and a number must be counted once
            elif name in _STAND_INS:
                child.tag = namespace + _STAND_INS[name]


def _apply_styles(paragraph: Element, styles: Styles, namespace: str) -> None:
    for run in _own_runs(paragraph):
        if any(styles.is_on(effect, run, paragraph) for effect in ("vanish", "strike", "dstrike")):
            run[:] = run.findall("{*}fldChar")  # mammoth needs both ends of a field
        elif styles.is_raised(run) and _text(run):
            run[:] = _run(_text(run), namespace, "RaisedText")


def _own_runs(parent: Element) -> list[Element]:
    """Not those of a text box within it, whose paragraphs have their own styles."""
    return [run for child in parent for run in ([child] if local_name(child) == "r" else _own_runs(child))]


def _run(text: str, namespace: str, style: str = "") -> Element:
    run = Element(f"{namespace}r")
    if style:
        SubElement(SubElement(run, f"{namespace}rPr"), f"{namespace}rStyle", {f"{namespace}val": style})
    SubElement(run, f"{namespace}t").text = text
    return run


def _text(element: Element) -> str:
    return "".join(text.text or "" for text in element.iterfind(".//{*}t"))


def _with_numbers(markup: str) -> str:
    """A numbered paragraph becomes an item with Word's number, since HTML would count its lists afresh."""
    soup = BeautifulSoup(markup, "html.parser")
    for item in soup.find_all("li"):
        item["data-number"] = ""
    for label in soup.find_all("data"):
        block = label.find_parent(["p", "li"])
        if block is None or label.find_parent(re.compile("^h[1-6]$")):
            label.insert_after(" ")
            continue
        block["data-number"] = label.extract().get_text()
        if block.name == "p":
            block.name = "li"
            block.wrap(soup.new_tag("ol"))
    return str(soup)


def _has_words(drawing: Element) -> bool:
    """A text box, a chart or a diagram. Of these mammoth gives no warning."""
    return bool(_text(drawing)) or any(local_name(inner) in ("chart", "relIds") for inner in drawing.iter())


def _left_out(parts: Mapping[str, Element], warnings: list[str]) -> str:
    """As HTML: the headers and footers, and whatever mammoth ignores that has content."""
    ignored = {re.split("[:}]", warning)[-1] for warning in warnings if "unrecognised element" in warning}
    if any("w:sym element" in warning for warning in warnings):
        ignored.add("sym")
    lines = []
    for root in parts.values():
        if local_name(root) in ("hdr", "ftr"):
            texts = filter(None, map(_text, root.iterfind(".//{*}p")))
            lines += [f'<p data-aside data-place="margin">{html.escape(text)}</p>' for text in texts]
            continue
        for element in root.iter():
            name = local_name(element)
            is_ignored = name in ignored and (name in _WITHOUT_TEXT or _text(element))
            if is_ignored or (name == "drawing" and _has_words(element)):
                said = html.escape(f"A part of the file ({name}) cannot be read. {_text(element)}")
                lines.append(f'<p data-unreadable data-place="embedded part">{said}</p>')
    return "".join(dict.fromkeys(lines))
