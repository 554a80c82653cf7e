### The deductions of a hint. Most messages are clauses, of which `sentence` makes a sentence.

sentence = { SENTENCE($words) }。
look-at = 观察：{ SENTENCE($place) }。
technique-is = 技巧：{ $name }。
link-indented = { $indent }{ $words }
pattern-is-false-hint = 定式必须能由规则推出：请用 `if` 缩小它的范围，或改写成 `rule`
clauses-and = { $first }，{ $last }

## Techniques.

technique-givens = 已知条件
technique-rule = 直接运用规则
technique-counting = 数数
technique-last-value = 唯一余数
technique-last-place = 排除法
technique-only-way-out = 唯一出路
technique-dead-end = 死路
technique-no-branching = 不能分叉
technique-early-loop = 避免提前成环
technique-out-of-reach = 无法到达
technique-kept-apart = 隔开线索
technique-overlap = 重叠法
technique-runs = 排布各段
technique-pattern = 定式
technique-together = 联合运用规则
technique-locked = 区块排除
technique-naked = 显性{ $size ->
    [2] 数对
    [3] 三数组
   *[4] 四数组
}
technique-hidden = 隐性{ $size ->
    [2] 数对
    [3] 三数组
   *[4] 四数组
}
technique-fish = { $size ->
    [2] 二链列（X 翼）
    [3] 三链列（剑鱼）
   *[4] 四链列（水母）
}
technique-chain = 假设推理链
technique-nested-chain = 多重假设
technique-search = 穷举
technique-fitting = 试放拼块
technique-choice = 一种可行的走法
technique-move = 连线消除

## Places and values.

the-clues = 题目的线索
around-cell = { $cell } 附近
spot-region = { $first } 所在的{ $is_cage ->
    [true] 虚线框
   *[false] 区域
}
spot-with-clues = { $line }（{ $count ->
    [1] 线索
   *[other] 各线索为
} { $clues }）
named-at = { $place } 的 { $unknown }
with-candidates = { $place }（{ $values }）
values-at = { $places } 的候选数 { $values }
sides-of = { $cell } 的{ $sides }
side-top = 上边
side-bottom = 下边
side-left = 左边
side-right = 右边
rule-quoted = “{ $words }”
value-other = 其他的数
value-empty = 空格
value-truth = { $holds ->
    [true] 真
   *[false] 假
}
things-shaded = { $count } 个黑格
things-lines = { $count } 条线
things-symbol = { $count } 个 { $symbol }
things-value = { $count } 个 { $value }

## What is so.

claim-shaded = { $places } { $count ->
    [1] 是
   *[other] 都是
}{ $is_true ->
    [true] 黑格
   *[false] 白格
}
claim-symbol = { $places } { $count ->
    [1] {""}
   *[other] 都
}{ $is_true ->
    [true] 有
   *[false] 没有
} { $symbol }
claim-fence = { $places } { $count ->
    [1] {""}
   *[other] 都
}{ $is_true ->
    [true] 有线
   *[false] 没有线
}
claim-border = { $places } { $count ->
    [1] {""}
   *[other] 都
}{ $is_true ->
    [true] 是边界
   *[false] 不是边界
}
claim-link = { $places } { $count ->
    [1] {""}
   *[other] 都
}{ $is_true ->
    [true] 相连
   *[false] 不相连
}
claim-covered = { $places } { $count ->
    [1] {""}
   *[other] 都
}{ $is_true ->
    [true] 被盖住
   *[false] 是空格
}
claim-one-piece = { $places } { $count ->
    [1] {""}
   *[other] 各自
}{ $is_true ->
    [true] 属于
   *[false] 不属于
}同一块
claim-piece = 拼块 { $name } { $is_true ->
    [true] 放在
   *[false] 不放在
} { $cells }
claim-value = { $places } { $count ->
    [1] {""}
   *[other] 都
}{ $sense ->
    [only] 只能是
    [not] 不能是
   *[is] 是
} { $values }
claim-links = { $places } { $count ->
    [1] {""}
   *[other] 都
}{ $sense ->
    [only] 只能连
    [not] 不能连
   *[is] 连
} { $values } 条线
claim-cross-out = 划掉 { $crossed }

## Why.

say-so = { $reason }，所以 { $claims }
say-by-rule = 根据 { $rules }，{ $claims }
say-by-rules = 综合 { $rules }，{ $claims }
say-since = 已知 { $premises }，{ $outcome }
say-for = 对于 { $spots }，{ $outcome }
say-copy = 先抄下 { $count } 个已知数
say-candidates = 现有的候选数：{ $places }
say-search = 没有简短的理由，但按下列规则穷举可知，{ $claims }
say-no-sides = { $spot } 表示它的四条边都没有线
reason-none = { $spot } 要求 { $things }
reason-full = { $spot } 已经有了 { $things }
reason-just-enough = { $spot } 需要 { $things }，而可用的位置正好只有 { $count } 个
reason-pattern = { $spot } 符合定式“{ $name }”
reason-nothing-else = { $has_pieces ->
    [true] 拼块没有别的放法
   *[false] 没有别的可能
}

## Singles, subsets and fish.

say-last-place = 在 { $house } 中，只有 { $place } 能填 { $value }
say-last-cell = { $place } 是 { $house } 最后一个空格，所以填上所缺的 { $value }
say-last-candidate = { $place } 只剩一个候选数，所以填 { $value }
say-one-left = { $place } 只剩 { $value }
reason-sighted = { $places } 的 { $count ->
    [1] { $value }
   *[other] { $value }
} 排除了{ $is_all ->
    [true] 其余的空格
   *[false] 一部分空格
}
reason-crossed = { $places } 的候选数 { $value } 已经划掉
house-has = { $house } 已有 { $values }
values-crossed-out = 候选数 { $values } { $count ->
    [1] 已经
   *[other] 都已
}划掉
say-naked = 在 { $house } 中，{ $places } 合起来只有 { $values } 可填
reason-naked = 其中别的格子不能再填这些数
say-hidden = 在 { $house } 中，{ $values } 只能填在 { $places }
reason-hidden = 这些格子容不下别的数
value-confined = { $spot } 的 { $value } 只能在 { $places }
things-confined = { $spot } 还需要 { $things }，只能在 { $places }
claims-confined = { $spot } 要求下列情形中有 { $count } 个成立：{ $claims }
reason-no-room = 这就占满了 { $covers } 的名额

## Loops and groups.

reason-dead-end = 线走到 { $point } 就无路可走
reason-way-on = 停在 { $point } 的线头只剩一条路可走
reason-passes = 回路在 { $point } 已经一进一出
say-early-loop = { $claims }，否则回路就会提前闭合，漏掉别的线
reason-one-way = 根据{ $rule }，{ $a } 要与 { $b } 连通，而通路只剩一条
reason-cut-off = 根据{ $rule }，各处都要与 { $other } 连通，而 { $places } 连不过去
reason-room-to-grow = { $spot } 所在的区域要凑够 { $size } 格，没有别的出路
reason-no-larger = { $spot } 所在的区域不能超过 { $size } 格
reason-apart = 根据{ $rule }，{ $a } 与 { $b } 不能连在一起
reason-way-to-clue = 根据{ $rule }，{ $cell } 要连到一个线索，而通路只剩一条
reason-no-clue = 根据{ $rule }，{ $cell } 若在其中就要连到一个线索，但它连不到

## Runs.

runs-of = { $spot } 有 { $count } 段黑格，长度为 { $runs }
run-named = { $is_only ->
    [true] 长 { $length } 的那一段
   *[false] 第 { $number } 段（长 { $length }）
}
reason-run-fixed = { $run }只有一种放法
reason-overlap = { $run }在 { $first } 与 { $last } 之间，无论靠哪一头，都会盖住中间
reason-every-fit = 各段的每种排法都有共同之处
reason-no-run = { $is_complete ->
    [true] 各段都已涂完
   *[false] 有些格子哪一段也盖不到
}

## Chains.

chain-suppose = { $is_first ->
    [true] 假设
   *[false] 再假设
} { $claims }
chain-but = 但这样一来，{ $fault }
chain-end = 所以 { $claims }
break-rule = { $rules } 就无法满足
break-rules = { $rules } 就无法同时满足
break-no-value = { $place } 就没有数可填
break-no-place = { $house } 就没有位置填 { $value }
break-twice = { $house } 就有两个 { $value }
break-both = { $claims }，互相矛盾
break-pieces = 拼块就放不下了
break-too-many = { $spot } 就超过了 { $things }
break-too-few = { $spot } 就凑不够 { $things }
break-dead-end = 线在 { $point } 就无路可走
break-branch = 线在 { $point } 就分叉了
break-early-loop = 回路就提前闭合，漏掉了别的线
break-cut-off = { $a } 与 { $b } 就被隔开，违反了{ $rule }
break-too-large = { $spot } 所在的区域就超过了 { $size } 格
break-too-small = { $spot } 所在的区域就凑不够 { $size } 格
break-joined = { $a } 与 { $b } 就连在了一起，违反了{ $rule }
break-no-clue = { $cell } 就连不到任何线索，违反了{ $rule }
