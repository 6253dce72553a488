"""Read what a person sees in a document into blocks. Each kind of file comes by way of HTML."""

from arglogic.formats.documents.markdown import markdown_blocks
from arglogic.formats.documents.markup import html_blocks
from arglogic.formats.documents.pdf import pdf_blocks
from arglogic.formats.documents.word import word_blocks

__all__ = ["html_blocks", "markdown_blocks", "pdf_blocks", "word_blocks"]
