"""`--help` for people who are not programmers: plain text, with no Python types in it."""

import inspect
from collections.abc import Callable
from enum import Enum
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperOption


def help_text(function: Callable[..., None]) -> str:
    """The docstring, with each paragraph that has an indented line marked so that it is not re-wrapped."""
    paragraphs = (inspect.getdoc(function) or "").split("\n\n")
    return "\n\n".join("\b\n" + text if "\n " in "\n" + text else text for text in paragraphs)


class PlainCommand(TyperCommand):
    """typer keeps the types of `ctx` and `formatter` private, hence `Any`."""

    def arguments(self) -> list[tuple[str, str]]:
        """How each argument is written, and what it means."""
        return [
            (each.metavar or str(each.name).upper(), _meaning(each))
            for each in self.params
            if isinstance(each, TyperArgument)
        ]

    def options(self) -> list[tuple[str, str]]:
        """How each option is written, and what it means."""
        return [(_spelling(each), _meaning(each)) for each in self.params if isinstance(each, TyperOption)]

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(spelling for spelling, _ in self.arguments()), "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        for title, rows in (("Arguments", self.arguments()), ("Options", self.options())):
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)


def _spelling(option: TyperOption) -> str:
    names = ", ".join([*option.opts, *option.secondary_opts])
    return names if option.is_flag else f"{names} {option.metavar or str(option.name).upper()}"


def _meaning(parameter: TyperArgument | TyperOption) -> str:
    meaning, default = parameter.help or "", parameter.default
    if isinstance(parameter, TyperOption) and parameter.required:
        return f"{meaning} Required."
    if isinstance(default, Enum):
        default = default.value
    is_told = default is None or isinstance(default, bool) or not parameter.show_default or "default" in meaning
    return meaning if is_told else f"{meaning} The default is {default}."
