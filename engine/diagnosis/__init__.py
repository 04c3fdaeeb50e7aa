"""What is odd about a legal variant. A case may be missed, but every finding is proven."""

from knights_trial.engine.diagnosis.findings import Finding, Kind, diagnose

__all__ = ["Finding", "Kind", "diagnose"]
