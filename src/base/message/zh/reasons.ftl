### Why a puzzle has no solution.
