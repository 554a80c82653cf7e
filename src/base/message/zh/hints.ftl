### Hints, explained steps and positions.
too-many-steps-hint = 请去掉 { $steps }，改用 `hint` 一步一步看
