"""Answers as plain sentences, the most important first. `ranked` plays no games: it reads answers already given."""

from fairfight.analysis.questions.findings.finding import Finding
from fairfight.analysis.questions.findings.ranking import findings_of, ranked, summarised

__all__ = ["Finding", "findings_of", "ranked", "summarised"]
