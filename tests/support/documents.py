"""Reading published documents as a person would see them."""

import io
import re
from html.parser import HTMLParser

import pdfplumber
from markdown_it import MarkdownIt

MM = 72 / 25.4


class Page(HTMLParser):
    """The tags of an HTML page, and the text that it shows."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def pdf_pages(data):
    return pdfplumber.open(io.BytesIO(data)).pages


def pdf_text(data):
    """In the order in which it was set, without any white space, since lines break anywhere."""
    return squeezed("".join(letter["text"] for page in pdf_pages(data) for letter in page.chars))


def squeezed(text):
    return re.sub(r"\s", "", text)


def as_html(data, kind):
    """A text format as a browser, a Markdown viewer or a forum would turn it into a page."""
    text = data.decode()
    if kind == "bbcode":
        text = re.sub(r"\[(/?\w+)(=[^]]*)?\]", r"<\1>", text.replace("&", "&amp;").replace("<", "&lt;"))
        return Page(text.replace("\N{ZERO WIDTH SPACE}", ""))
    return Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text) if kind == "md" else text)


def shown(data, kind):
    """What a reader sees, without white space and with straight apostrophes."""
    return (pdf_text(data) if kind == "pdf" else squeezed(as_html(data, kind).text)).replace("’", "'")
