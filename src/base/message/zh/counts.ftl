### Counts, estimates, shards, checkpoints and designs.
