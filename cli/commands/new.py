"""`knights-trial new`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from knights_trial.cli import completion, options
from knights_trial.cli.output.report import Format, print_report
from knights_trial.cli.output.streams import tell
from knights_trial.rules.errors import KnightsTrialError

FileArgument = Annotated[Path, typer.Argument(metavar="FILE", help="The variant file to write, such as kitchen.yaml.")]
FromOption = Annotated[str, options.text("--from", "VARIANT", "The variant to start from.", completion.variants)]
AnswerOption = Annotated[
    list[str] | None, options.text("--set", "NAME=VALUE", "Answer a question. May be repeated.", completion.changes)
]
NameOption = Annotated[str | None, typer.Option("--name", help="What to call it. The file's name otherwise.")]
DescriptionOption = Annotated[str | None, typer.Option("--description", help="A line on how it plays.")]
AuthorOption = Annotated[str | None, typer.Option("--author", help="Who made it.")]
NoQuestionsOption = Annotated[bool, typer.Option("--no-questions", help="Ask nothing, even at a terminal.")]


def new(
    file: FileArgument,
    start: FromOption = "baseline",
    changes: AnswerOption = None,
    name: NameOption = None,
    description: DescriptionOption = None,
    author: AuthorOption = None,
    no_questions: NoQuestionsOption = False,
    force: options.ForceOption = False,
    player: options.PlayersOption = None,
    skill: options.SkillsOption = None,
    games: options.GamesOption = None,
    seed: options.SeedOption = None,
    output_format: options.FormatOption = Format.TABLE,
) -> None:
    """Make a variant file by answering questions.

    It asks the open questions phase by phase, then offers house rules: ready-made ones, and abilities and conditions
    of your own. You can go back, or skip the rest. The file holds just the differences, and its difficulty is shown
    beside that of the variant it started from. Without a terminal nothing is asked, and --set gives the answers. To
    change a file, start from it and add --force.

    Examples:
      knights-trial new kitchen.yaml
      knights-trial new short.yaml --from quick --set surround=any_four --no-questions
      knights-trial new kitchen.yaml --from kitchen.yaml --force
    """
    from knights_trial.cli.reports.new_file import new_file_report
    from knights_trial.engine.diagnosis import diagnose
    from knights_trial.engine.studies.compare import compare
    from knights_trial.engine.studies.inputs import load_one
    from knights_trial.engine.studies.method import each_method
    from knights_trial.variants import Variant, check_writable, load, save
    from knights_trial.variants.files.writing import settled
    from knights_trial.variants.spelling import first_legible

    # Whatever can be refused is refused before the first question.
    if file.suffix.lower() == ".json":
        raise KnightsTrialError(f"new writes YAML, not JSON. Name the file {file.with_suffix('.yaml')}.")
    check_writable(file, overwrite=force)
    method = options.method_options(False, player, skill, games, seed, None, False, None, several=True)
    each_method(method)
    parent = load_one(start, ())
    base = load(parent, changes or ())
    # A file that is being changed keeps what it says about itself.
    if parent.lineage[0] == file.resolve():
        draft = replace(load(file), rules=base.rules, rule_notes=base.rule_notes, levels=base.levels)
    else:
        draft = Variant(file.stem, base.rules, rule_notes=base.rule_notes)
    draft = replace(
        draft,
        name=first_legible(name or "", draft.name),
        description=draft.description if description is None else description,
        author=draft.author if author is None else author,
    )
    if _has_terminal() and not no_questions:
        from knights_trial.cli.wizard import interview
        from knights_trial.engine.compiling.ahead import compiling_ahead

        with compiling_ahead("game", "practice"):
            draft = interview(draft)
    elif not (changes or no_questions):
        tell("There is no terminal to ask questions at. Give the answers with --set NAME=VALUE.")
    draft, losses = settled(draft, base.rules)
    for loss in losses:
        tell(loss)
    save(draft, file, parent=parent, overwrite=force)
    tell(f"Wrote {file}.")

    saved = load(file)
    if parent.name == saved.name:
        parent = replace(parent, name=f"{parent.name} (before)")
    print_report(new_file_report(file, compare(parent, saved, **method), diagnose(saved.rules)), output_format)


def _has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()
