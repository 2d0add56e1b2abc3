"""PDFs of the mat, the deck and the sheets."""
