### Tile-linking games.
