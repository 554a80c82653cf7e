### Params, their values, and series of them.
