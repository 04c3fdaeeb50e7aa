"""The file that `--chart` names."""

from pathlib import Path
from typing import TYPE_CHECKING

from knights_trial.cli.output import tell
from knights_trial.rules.errors import KnightsTrialError

if TYPE_CHECKING:
    from knights_trial.cli.charts.style import Drawing


def check_chart(path: Path | None, *, force: bool) -> None:
    """Refuse a file that cannot take the chart. Call this before the work, which may be long."""
    if path is None:
        return
    if path.suffix.lower() not in (".png", ".svg"):
        raise KnightsTrialError(f"--chart {path}: a chart's file must end in .png or .svg.")
    if path.is_dir():
        raise KnightsTrialError(f"--chart {path}: that is a folder. Name a file.")
    if not path.parent.is_dir():
        raise KnightsTrialError(f"--chart {path}: there is no folder {path.parent}. Make it, or choose another.")
    if path.exists() and not force:
        raise KnightsTrialError(f"--chart {path}: that file exists. Add --force to replace it, or choose another name.")


def save_chart(path: Path, drawing: "Drawing", *, force: bool) -> None:
    from knights_trial.cli.charts.style import render
    from knights_trial.variants import write_atomically

    write_atomically(path, render(drawing, "svg" if path.suffix.lower() == ".svg" else "png"), overwrite=force)
    tell(f"Wrote the chart to {path}.")
