"""Everything that a report says, gathered within a budget. docs/reports.md gives the method."""
