"""The smallest printable changes that bring matchups into their bands. docs/statistics.md gives the method."""

from fairfight.analysis.questions.tune.limits import Limits, check_tuning, read_varied
from fairfight.analysis.questions.tune.question import aimed_at, tune
from fairfight.analysis.questions.tune.search import Effort
from fairfight.analysis.questions.tune.writing import check_copy, write_fix

__all__ = ["Effort", "Limits", "aimed_at", "check_copy", "check_tuning", "read_varied", "tune", "write_fix"]
