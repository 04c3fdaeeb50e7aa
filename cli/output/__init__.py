"""What a command prints: one `Report`, shown as a table, JSON, CSV or Markdown."""

from knights_trial.cli.output.formats import Format, print_report
from knights_trial.cli.output.report import Block, Bullets, Figures, Heading, Report, Table, Verbatim
from knights_trial.cli.output.streams import tell

__all__ = ["Block", "Bullets", "Figures", "Format", "Heading", "Report", "Table", "Verbatim", "print_report", "tell"]
