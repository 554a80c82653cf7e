### Hints, explained steps and positions.
