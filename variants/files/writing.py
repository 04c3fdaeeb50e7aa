"""A variant as a small commented file."""

import re
import sys
import textwrap

import yaml

from knights_trial.rules.catalogue import BASELINE, SETTINGS, RuleSet
from knights_trial.rules.settings import Value
from knights_trial.variants.spelling import format_value, with_plain_spaces
from knights_trial.variants.variant import Variant

FORMAT = 1
_HEADING = "# A variant of A Knight's Trial by Combat, for knights-trial. Rules that are not listed are inherited."


def to_yaml(variant: Variant, *, extends: str = "baseline", inherited: RuleSet = BASELINE) -> str:
    """The text of a file with just the differences from `inherited`, which must be the rules of `extends`."""
    about = {"name": variant.name, "description": variant.description, "author": variant.author, "extends": extends}
    rules = [_rule(name, value) for name, value in variant.rules.differences(inherited).items()]
    lines = [
        _HEADING,
        f"format: {FORMAT}",
        *(f"{key}: {_scalar(text)}" for key, text in about.items() if text),
        "rules:",
        "\n\n".join(rules) or "  # Nothing differs yet. 'knights-trial explain' lists what can go here.",
    ]
    return "\n".join(lines) + "\n"


def _rule(name: str, value: Value) -> str:
    setting = SETTINGS[name]
    comment = textwrap.fill(
        f"{setting.question} {setting.sentence(value)}", width=100, initial_indent="  # ", subsequent_indent="  # "
    )
    return f"{comment}\n  {name}: {format_value(value)}"


def _scalar(text: str) -> str:
    """On one line, and in quotes unless every YAML reader takes it as the same text without."""
    is_simple = text.isprintable() and re.match(r"\w", text) and text == with_plain_spaces(text)
    written = yaml.safe_dump(text, default_style=None if is_simple else '"', allow_unicode=True, width=sys.maxsize)
    line = written.split("\n")[0]
    return "".join(each if with_plain_spaces(each) == each else f"\\u{ord(each):04x}" for each in line)
