//! The rules that a link states in words.
//!
//! They cannot be obeyed, and to solve without them may give a wrong answer. Mostly they only repeat the link's
//! constraints. A sentence is taken to do so if it has no word but those that describe sudoku or one of these
//! constraints. That errs on the side of refusing.

use itertools::Itertools;

/// Phrases that say the usual thing, though their words could say another. Each is dropped whole.
const USUAL_PHRASES: [&str; 8] = [
    "may not repeat",
    "must not repeat",
    "can not repeat",
    "cannot repeat",
    "do not repeat",
    "no repeats",
    "without repeats",
    "without repetition",
];

const SUDOKU: &str = "normal standard classic regular usual sudoku rule apply place fill put enter the a an of in into with \
    and so that such each every row column box region grid cell digit number contain appear must exactly once \
    have has fun enjoy good luck 标准数独 标准数独规则";

/// What any constraint may be described with.
const CONSTRAINTS: &str = "is are be to on along by as at it its their they them this these those there which if or \
    from between any all both two value marked given shown indicated show indicate give small grey gray";

/// The starts of the keys of some constraints, and the words that describe those.
const WORDS: [(&str, &str); 24] = [
    ("diagonal", "main diagonal long blue also"),
    ("antiknight", "anti antiknight knight s move chess apart separated away cannot not same identical differ"),
    (
        "antiking",
        "anti antiking king s move chess apart separated away cannot not same identical differ touch diagonally",
    ),
    ("disjoint", "disjoint group set same relative position within cannot not different"),
    ("nonconsecutive", "non nonconsecutive consecutive orthogonally adjacent neighbouring neighboring cannot not"),
    ("killercage", "killer cage sum add up total clue top left upper corner within inside"),
    ("thermometer slowthermometer", "thermo thermometer increase strictly bulb end tip starting"),
    ("slowthermometer", "slow stay same"),
    ("arrow doublearrow", "arrow sum add up circle circled attached connected equal pill may can repeat allowed other"),
    ("difference ratio", "kropki dot separated joined connected not necessarily possible"),
    ("difference", "white consecutive differ difference 1 one"),
    ("ratio", "black ratio 1 2 double twice other one"),
    ("xv", "xv x v separated joined connected sum add up 5 10 not necessarily possible"),
    ("odd", "odd circle"),
    ("even", "even square"),
    ("renban", "renban line purple pink set consecutive non repeating order form"),
    (
        "whispers germanwhispers dutchwhispers",
        "german dutch whisper line green orange adjacent differ difference least 4 5",
    ),
    ("palindrome", "palindrome line read same forward backward direction"),
    ("betweenline", "line lie strictly circle circled end"),
    ("sandwichsum", "sandwich sandwiched clue outside sum 1 9"),
    ("littlekillersum", "little killer clue outside sum diagonal arrow may can repeat allowed other"),
    ("quadruple", "quadruple circle four surrounding least"),
    ("extraregion", "extra shaded also"),
    ("regionsumline", "line sum same blue equal segment passes through"),
];

/// The sentences that may say more than a sudoku with these constraints does.
pub(super) fn unexplained(rules: &str, side: usize, constraints: &[&str]) -> Vec<String> {
    let is_there = |starts: &str| starts.split(' ').any(|start| constraints.iter().any(|key| key.starts_with(start)));
    let own = WORDS.iter().filter(|(starts, _)| is_there(starts)).map(|&(_, words)| words).collect_vec();
    let general = [SUDOKU, if own.is_empty() { "" } else { CONSTRAINTS }];
    let known = own.into_iter().chain(general).flat_map(str::split_whitespace).collect_vec();
    let is_known = |word: &str| {
        [Some(word), word.strip_suffix('s'), word.strip_suffix("es")].iter().flatten().any(|stem| known.contains(stem))
    };
    let ranges = ["1 to", "1 through", "from 1", "1"].map(|start| format!("{start} {side}"));
    let boxes = (2..side).filter(|rows| side.is_multiple_of(*rows)).map(|rows| format!("{rows}x{}", side / rows));
    let sizes = ranges.into_iter().chain(boxes).chain([format!("{side}x{side}")]);
    let phrases = sizes.chain(USUAL_PHRASES.map(String::from)).collect_vec();
    let is_explained = |sentence: &str| {
        let words = sentence.to_lowercase().split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).join(" ");
        let rest = phrases.iter().fold(format!(" {words} "), |rest, phrase| rest.replace(&format!(" {phrase} "), " "));
        rest.split_whitespace().all(is_known)
    };
    let sentences = rules.split_inclusive(['.', '!', '\n', '。']).map(str::trim);
    sentences.filter(|sentence| !is_explained(sentence)).map(str::to_owned).collect()
}
