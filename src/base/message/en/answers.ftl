### What is said about solutions, and about tasks that do not apply.

no-such-format = { $what } cannot be written as { $format }
use-formats = use { $formats }
