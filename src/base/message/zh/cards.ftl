### New puzzles and cards.

## Levels, and decks of cards

level-easy = 简单
level-medium = 中等
level-hard = 困难
a-challenge = 题目
graded-card = 第 { $number } 题：{ $level }
card = 第 { $number } 题
solved-in-moves = { $moves } 步
so-many-graded-cards = { $made ->
    [0] 没有
   *[other] 只有 { $made } 道
    }{ $level }的题目
so-many-cards = { $made ->
    [0] 没有
   *[other] 只有 { $made } 道
    }题目
try-another-level = { $fact }；请换一个 { $level }
no-such-cards = 若要求唯一解，这个谜题{ $so_many }
gave-up-on-cards = 已放弃：试了很多次，结果{ $so_many }，但实际上可能还有
too-few-cards = 若要求唯一解，且对称的只算一道，这个谜题{ $so_many }，凑不够 { $wanted } 道
stopped-after-cards = 已停止：要 { $wanted } 道题，只出了 { $made } 道
other-levels-make-up = { $levels }的题目找到的太少，已用其他难度补足
no-cards-asked = 至少要出一道题
no-cards-asked-hint = 请填 1 或更大的数
empty-size = 谜题至少要有一行一列
empty-size-hint = 尺寸请写成 8x8 这样
ask-for-fewer = 请少要一些

## New logic puzzles

no-labels-to-learn = 图里没有可以参照的线索
no-labels-to-learn-hint = 请在图里为每种线索各放一个例子
no-solution-at-size = 它的规则在这个尺寸下无解
try-another-size = 请换一个 { $size }
declare-clues = 请用 `clue` 语句声明线索，并写明每种线索如何由解得出
ask-for-smaller-size = 请把 { $size } 改小一些
size-cannot-change = { $size } 改变不了 { $names }
size-cannot-change-hint = 请去掉它，直接按想要的尺寸给出这些参数
size-not-from-picture-hint = 请去掉 { $size }，改设文件自己的参数，或者写 `grid box({ $param })`
size-not-from-picture = 棋盘的尺寸不是由 `{ $param }` 决定的
only-one-picture-is-new = 只有 `{ $param }` 是新的，{ $others } 保持不变
clues-in-several-params = 线索不只在 `{ $param }` 里，还在 { $others } 里
barren-search = 搜索了很久，也没找到有唯一解的线索
barren-search-hint = 请换一个 { $size } 或 { $seed }；如果线索决定棋盘的形状，在文件里写上 `sketch` 会有帮助
cannot-generate = `generate` 无法为这类谜题出新题：{ $reason }
no-clues-to-make = 它没有声明线索，也没有用来放线索的图形参数
givens-not-unique = 把已知的拼块写进文件后，解不是唯一的
givens-not-unique-hint = 充当已知条件的约束，读图的方式必须与 `given` 相同
deal-for-one-pair = `generate` 发的是要全部消完的牌局，而这道题的目标只是一对牌
deal-for-one-pair-hint = 请把 `link` 换成 `constraint clear`
deals-change-rules = 有一条约束的含义会随牌的位置而变，试了 { $most_deals } 个牌局都消不完
deals-change-rules-hint = 请按位置来指定格子，例如 `column(0)` 或一张图，不要按上面的牌来指定
