"""Reports on paper. Python chooses the words and draws the plots, and `report.typ` sets them."""

PAPERS = {"a4": "a4", "letter": "us-letter"}
"""With Typst's names for them."""
