"""The manual is true: its examples run, their output is as shown, and its links lead somewhere.

Each page runs from top to bottom in an empty folder of its own.

- In a `console` block, every `$ knights-trial ...` line is run. The lines below it must be in its output, in order and
  whatever the spacing; `...` stands for what is left out. It must succeed, unless the output shown is an error.
- A `python` block is run.
- A `yaml` block whose first line is a comment with a file name is saved under that name.
- An `sh` block is too slow to run, or needs a person.
"""

import re
import shlex
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.support import command_reference
from tests.support.commands import run

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").rglob("*.md"))]


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def examples(page):
    return [token for token in tokens(page) if token.type == "fence" and token.info in ("console", "python", "yaml")]


def name_of(page):
    return page.relative_to(PROJECT).as_posix()


def squeezed(text):
    """Without what depends on the terminal's width."""
    return " ".join(re.sub(r"[─-]{3,}", "", text).split())


def run_console(block):
    for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        line, *shown = example.splitlines()
        program, *arguments = shlex.split(line, comments=True)
        assert program == "knights-trial", f"A console block holds only our own commands: {line}"
        redirected = arguments[-2:-1] == [">"]
        outcome = run(*(arguments[:-2] if redirected else arguments))
        if redirected:
            Path(arguments[-1]).write_text(outcome.out, "utf-8")
        assert outcome.status == (2 if any(text.startswith("Error") for text in shown) else 0), (line, outcome.err)
        unread = [squeezed(outcome.out), squeezed(outcome.err)]
        for piece in filter(None, (squeezed(piece) for text in shown for piece in text.split("..."))):
            stream = next((index for index, text in enumerate(unread) if piece in text), None)
            assert stream is not None, f"$ {line}\ndoes not go on to print\n{piece}\nin\n{outcome.err}{outcome.out}"
            unread[stream] = unread[stream].partition(piece)[2]


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=name_of)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in examples(page):
        if example.info == "console":
            run_console(example.content)
        elif example.info == "python":
            exec(compile("\n" * (example.map[0] + 1) + example.content, page, "exec"), names)
        elif named := re.match(r"# (\S+\.ya?ml)\n", example.content):
            Path(named[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(named[1]).write_text(example.content, "utf-8")


@pytest.mark.parametrize("block", ["$ knights-trial --version\nknights-trial 0.0", "$ knights-trial show nothing"])
def test_a_false_example_is_caught(block):
    with pytest.raises(AssertionError):
        run_console(block)


def anchors(page):
    parsed = tokens(page)
    headings = (parsed[index + 1].content for index, token in enumerate(parsed) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    addresses = (urlsplit(child.attrs.get("href") or child.attrs.get("src") or "") for child in inline)
    return [
        ((page.parent / unquote(address.path)).resolve() if address.path else page, unquote(address.fragment))
        for address in addresses
        if not address.scheme and (address.path or address.fragment)
    ]


@pytest.mark.parametrize("page", [page for page in PAGES if links(page)], ids=name_of)
def test_the_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors(target), f"{target}#{anchor}"


def test_the_readme_leads_to_every_page():
    assert set((PROJECT / "docs").glob("*.md")) - {target for target, _ in links(PROJECT / "README.md")} == set()


def test_the_command_reference_is_current():
    is_current = command_reference.PAGE.read_text("utf-8") == command_reference.current_page()
    assert is_current, "Run: python -m tests.support.command_reference"
