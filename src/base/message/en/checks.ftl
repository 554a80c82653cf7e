### What `check` and `verify` say.
