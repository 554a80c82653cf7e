### Hints, explained steps and positions.
too-many-steps-hint = leave out { $steps }, and ask `hint` for one step
