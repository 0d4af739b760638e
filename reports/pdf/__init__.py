"""Reports on paper. `report.typ` sets the blocks that `reports/document` makes."""

PAPERS = {"a4": "a4", "letter": "us-letter"}
"""With Typst's names for them."""
