"""Everything that can be published, as bytes. The same arguments always give the same bytes."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from knights_trial.cli.publish.book import GAME, book, byline
from knights_trial.cli.publish.document import Text, marked, typed
from knights_trial.cli.publish.drawings import board_size, board_svg
from knights_trial.cli.publish.formats.bbcode import to_bbcode
from knights_trial.cli.publish.formats.html import to_html
from knights_trial.cli.publish.formats.markdown import to_markdown
from knights_trial.cli.publish.formats.pdf import to_pdf
from knights_trial.cli.publish.formats.typesetting import Paper, typeset
from knights_trial.engine.studies.measurement import Measurement
from knights_trial.rules.wording.grammar import capital, plural
from knights_trial.rules.wording.rulebook import rulebook
from knights_trial.rules.wording.scope import scope_of
from knights_trial.rules.wording.text import Section, joined
from knights_trial.rules.words import USEFUL_FACES
from knights_trial.variants import Variant, load

Kind: TypeAlias = Literal["md", "html", "pdf", "bbcode"]


def render(
    variant: Variant,
    kind: Kind,
    *,
    against: Variant | None = None,
    figures: Sequence[Measurement] = (),
    example: bool = True,
    paper: Paper = "a4",
) -> bytes:
    """The rulebook. Without `figures` (from `measure_difficulty`) and the worked `example`, no game is played."""
    document = book(variant, against or load("baseline"), figures, example=example)
    if kind == "pdf":
        return to_pdf(document, paper)
    return {"md": to_markdown, "html": to_html, "bbcode": to_bbcode}[kind](document).encode()


def render_card(variant: Variant, *, paper: Paper = "a4") -> bytes:
    """The reference card as a PDF: a page for each two-sided card that the rules need."""
    text = rulebook(variant.rules)
    sections = [
        ("Set up", [*_briefly(text.set_up), *_briefly(text.components)]),
        *((f"{number}. {phase.title}", list(_briefly(phase))) for number, phase in enumerate(text.phases, start=1)),
        (text.ending.title, list(_briefly(text.ending))),
    ]
    return typeset("card", _identity(variant) | {"sections": sections}, paper, typed=[typed(variant.name).text])


def render_mat(variant: Variant, *, paper: Paper = "a4") -> bytes:
    """The play mat as a PDF."""
    rules = variant.rules
    hand = [f"{capital(plural(USEFUL_FACES[face]))} ({face})" for face in scope_of(rules).hand_faces]
    data = _identity(variant) | {
        "board": board_svg(rules, pieces=False),
        "size": board_size(rules),
        "phases": [phase.title for phase in rulebook(rules).phases],
        "trays": ["Advances", *hand],
    }
    return typeset("mat", data, paper, typed=[span.text for span in (typed(variant.name), *byline(variant))])


def _identity(variant: Variant) -> dict[str, object]:
    return {"game": GAME, "name": typed(variant.name), "byline": byline(variant), "code": variant.id}


def _briefly(section: Section) -> Iterator[Text]:
    """A line of the card for each passage, and for each step that has a name of its own."""
    for passage in section.passages:
        apart = passage.kind == "steps" and not passage.title
        for line in passage.lines if apart else [joined(passage.lines)]:
            if line.brief:
                yield marked(line.brief)
