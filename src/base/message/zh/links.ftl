## Links of any site

links-read = 可以读 puzz.link、f-puzzles 和 Simon Tatham 的 Solo 的链接，以及任何含有数独 81 个数字的链接；请复制完整的链接，并加上引号
link-not-read = 这是 { $site } 的链接，读不了
link-type-it-in = 请手动输入题目：`list` 会列出各题型，`sudoku-variants` 带有常见的附加规则
link-sudokupad-hint = 如果这道题有 f-puzzles 链接，请改用它；否则请手动输入到 `sudoku-variants`
link-webpbn-hint = 请在该网站把题目导出为 XML，再给出那个文件
link-variant = 链接里写着 `{ $variant }`，所以其中的数字不是标准数独
link-variant-hint = 请把数字和附加规则交给 `sudoku-variants`
link-wrong-length = 链接里的数独有 { $cells } 格，而不是 81 格
link-several-boards = 链接里有几道不同的数独
link-board-hint = 请复制一道题的完整链接，并加上引号

## f-puzzles

f-puzzles-short = 这个 f-puzzles 链接里没有题目，而引擎从不联网获取内容
f-puzzles-short-hint = 请打开它，导出带有 `?load=` 的长链接
f-puzzles-cut-off = 这个 f-puzzles 链接不完整或已损坏
f-puzzles-bad-key = 这个 f-puzzles 链接里的 `{ $key }` 不是该网站的写法，或者它的值不是数字
f-puzzles-copy-again = 请从 f-puzzles 重新导出链接，完整复制，并加上引号
f-puzzles-unknown = 这个 f-puzzles 链接里有 { $keys }，读不了
f-puzzles-drawings = 这个 f-puzzles 链接里有图形（{ $keys }），而它们的规则不在数据里
f-puzzles-add-rule = 请在 f-puzzles 里删掉它，用 `convert` 转换新链接，再在文件里加上自己的 `rule`
f-puzzles-rules = 这个 f-puzzles 链接的文字规则可能比它的约束要求更多，求出的解也许会违反它们：{ $rules }
f-puzzles-rules-hint = 请用 `convert` 把链接转换成文件；约束里没有的要求，请在文件里写成 `rule`，然后删掉文件的最后一行
f-puzzles-entries = 玩家填入的数字已略去，只读了已知数
f-puzzles-colours = 格子的颜色已略去；如果颜色代表某条规则，请用 `convert` 转换后自己加上

## Simon Tatham's puzzles

tatham-other-game = 这是 Simon Tatham 的游戏 `{ $game }`，读不了
tatham-not-solo = 这个游戏 ID 属于 Simon Tatham 的 Solo 以外的游戏，或者不完整
tatham-only-solo = 他的游戏里只能读 Solo，而且要完整的游戏 ID
tatham-seed = 这是 Simon Tatham 谜题的随机种子，只有他的程序才能把它变成盘面
tatham-no-board = 这个 Simon Tatham 谜题的链接里没有盘面
tatham-copy-id = 请在 Solo 里复制“by game ID”链接，它的尺寸后面有一个 `:`
solo-broken = 这个 Solo 的游戏 ID 不完整或已损坏

## Sudoku and nonogram files

a-sudoku-file = 一个数独文件
sudoku-not-square = 数独应是正方形，而这个是 { $rows } x { $columns }
sudoku-file-form = 请写九行，每行九个数字，空格写 `.`
a-webpbn-file = 一个 Web Paint-by-Number 文件
webpbn-export-again = 请从 Web Paint-by-Number 重新导出 XML
webpbn-no-puzzle = 这个文件里没有 `puzzle`
webpbn-other-type = 这道题的类型是 `{ $other }`，读不了
webpbn-other-type-hint = 只能读方格上的数织，即 `grid` 类型
webpbn-no-clues = 这道题没有 `{ $lines }` 的线索
webpbn-no-colour = `{ $name }` 不是这道题里可用于色段的颜色
webpbn-bad-image = 这幅图不是由本题的颜色组成的矩形
too-many-colours = 这道数织有 { $count } 种颜色
too-many-colours-hint = 每种颜色要用一个字母表示，所以最多 52 种

too-large-for-link = 这道题太大，放不进链接，请改为发送文件
