### New puzzles, cards and booklets.
