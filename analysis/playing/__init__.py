"""Getting matchups played or solved, alone or against their variants, and how many games that takes."""
