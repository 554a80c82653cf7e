### What is said about solutions, and about tasks that do not apply.

no-such-format = { $what }不能写成 { $format } 格式
use-formats = 请改用 { $formats }
