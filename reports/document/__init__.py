"""What a report says, as plain blocks of words, tables and drawings. `reports/pdf` and `reports/html` each set them."""
