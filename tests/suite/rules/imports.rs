//! puzz.link addresses and `.non` files.

use puzzle_engine::{Error, Input, Loader, Params, PuzzleFile};

use super::count_of;
use crate::support::{Scratch, pipe, run};

fn open(name: &str, text: &str) -> Result<PuzzleFile, Error> {
    Loader::new().open(&Input::new(name, text))
}

fn address(query: &str) -> Result<PuzzleFile, Error> {
    open("address", &format!("https://puzz.link/p?{query}"))
}

/// The file on one line, with `/` between the rows of its pictures.
fn on_one_line(file: &PuzzleFile) -> String {
    let lines = file.text().unwrap().lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    let text = lines.collect::<Vec<_>>().join(" / ");
    text.replace("{ / ", "{ ").replace(" / }", " }").replace(", / ", ", ").replace("( / ", "(").replace(" / )", ")")
}

#[test]
fn every_genre_is_read() {
    let cases = [
        ("akari/3/3/j4j", "akari(walls = { . . . / . 4 . / . . . })", 1),
        ("lightup/3/2/6.a", "akari(walls = { 1 . # / 0 . . })", 1),
        ("fillomino/2/2/3ig0", "{ 3 . / . . }, walls = [[(0, 0), (0, 1)]])", 1),
        ("fillomino/2/2/3.h", "fillomino(givens = { 3 ? / . . })", 3),
        ("hashi/3/3/3g.i1g2", "hashi(islands = { 3 . ? / . . . / 1 . 2 })", 1),
        ("heyawake/3/2/k01g", "heyawake(rooms = { 1 2 2 / 1 2 2 }, clues = { 1 . . / . . . })", 6),
        ("hitori/3/2/a-0a@2.1", "hitori(numbers = { 10 10 ? / 2 . 1 })", 4),
        ("kakuro/3/2/l.l.433-", r"kakuro(clues = { # 4\ 3\ # / \3 . . # / # . . # })", 1),
        ("kakuro/4/1/0Em900", r"kakuro(clues = { # # 9\ # # / # \24 . . . })", 2),
        ("lits/4/3/00u0", "lits(rooms = { 1 1 1 1 / 2 2 2 2 / 2 2 2 2 })", 6),
        ("mashu/3/3/i10", "masyu(pearls = { b . . / . . w / . . . })", 1),
        ("nonogram/4/2/21g1121g", "nonogram(downwards = [[2], [1], [0], [1]], across = [[2, 1], [1]])", 1),
        ("numlin/3/2/-10g-10i", "numberlink(ends = { 16 . 16 / . . . })", 4),
        ("nurikabe/3/2/2j.", "nurikabe(clues = { 2 . . / . . ? })", 2),
        ("shikaku/3/2/2.j", "shikaku(clues = { 2 ? . / . . . })", 1),
        ("shikaku/1/2/+101g", r#"shikaku(clues = { "257" / . })"#, 0),
        (
            "skyscrapers/3/3/3h1h.hg2gj3j",
            r#"north = [3, _, _], south = [1, _, _], west = ["?", _, _], east = [_, 2, _], givens = { . . . / . 3 . /"#,
            1,
        ),
        ("slither_play/2/2/8c", "slitherlink(clues = { 3 . / 2 . })", 2),
        ("slitherlink/2/2/j", "slitherlink(clues = { . . / . . })", 13),
        ("starbattle/4/4/1/000vvo", "{ 1 1 1 1 / 2 2 2 2 / 3 3 3 3 / 4 4 4 4 }", 2),
        ("sudoku/4/4/1234h1g2m", "block_columns = 2, givens = { 1 2 3 4 / . . 1 . / 2 . . . / . . . . })", 3),
        ("sudoku/6/6/123456456123231564564231312645l", "block_rows = 2, block_columns = 3,", 1),
        ("tents/3/2/0g.g0i4", r#"tents(downwards = [0, _, "?"], across = [_, 0], trees = { . T . / . . . })"#, 1),
        ("yajilin/3/3/d10d", "yajilin(clues = { . . . / . 0↑ . / . . . })", 1),
        ("yajilin/4/2/b801a+2.b", "yajilin(clues = { . . 1← . / ? ?↓ . . })", 0),
    ];
    for (query, words, solutions) in cases {
        let file = address(query).unwrap();
        assert!(on_one_line(&file).contains(words) && file.notes().is_empty(), "{}", on_one_line(&file));
        assert_eq!(count_of(file.build(&Params::new())), solutions, "{query}");
    }
}

#[test]
fn an_address_may_come_in_many_wrappings() {
    let forms = [
        "http://pzv.jp/p.html?slither/2/2/8c",
        "puzz.link/p?slither_edit/2/2/8c/\r\n",
        "<https://puzz.link/p?slither/2/\n  2/8c>",
        "https://puzz.link/p?slither%2F2%2F2%2F8c&from=chat",
        "https：／／puzz.link/p？slither/2/2/8c",
    ];
    for form in forms {
        assert!(on_one_line(&open("address", form).unwrap()).ends_with("{ 3 . / 2 . })"), "{form}");
    }
}

#[test]
fn a_doubtful_address_is_refused_by_name() {
    let cases = [
        ("scrin/2/2/j", "genre `scrin`"),
        ("slither/f/2/2/j", "flag `f`"),
        ("slither/v:knight/2/2/j", "`v:knight` marks a variant"),
        ("slither", "cut off"),
        ("slither/2", "cut off"),
        ("slither/2/2", "cut off"),
        ("slither//2/j", "no number of columns"),
        ("slither/2/2/", "cut off"),
        ("slither/3/3/8c", "cut off"),
        ("heyawake/3/2/00", "cut off"),
        ("nurikabe/2/2/-1", "cut off"),
        ("lits/4/3/00u", "cut off"),
        ("kakuro/3/2/l.l.43", "cut off"),
        ("starbattle/4/4/", "cut off"),
        ("slither/0/2/j", "cannot be 0"),
        ("slither/2/99999999999999999999999/j", "the limit is 300"),
        ("slither/2/2/f", "`f` means nothing"),
        ("sudoku/5/5/z", "5 x 5"),
        ("slither/2/2/j\nhttps://puzz.link/p?slither/2/2/j", "more than one address"),
    ];
    for (query, words) in cases {
        let error = address(query).expect_err(query);
        assert!(error.message().contains(words) && error.position().is_some() && error.hint().is_some(), "{error}");
    }
    run("solve https://example.org/puzzle.puz").ends(2, &["nothing is ever fetched"]);
}

const CORNER: &str =
    "title \"角，\"\nby \"Me\"\nwidth 3\nheight 3\n\nrows\n1,1\n\n3\n\ncolumns\n1 1\n1\n1, 1\n\ngoal \"101000111\"\n";

#[test]
fn nonograms_are_read() {
    let file = open("corner.non", CORNER).unwrap();
    let wanted =
        "// by: Me / puzzle \"角，\" / use nonogram(across = [[1, 1], [0], [3]], downwards = [[1, 1], [1], [1, 1]])";
    assert_eq!((on_one_line(&file).as_str(), count_of(file.build(&Params::new()))), (wanted, 1));
    for form in [CORNER.replace('\n', "\r\n"), CORNER.replace("1,1\n\n", "１，１\n0\n").replace("rows\n", "Rows:\n\n")]
    {
        assert_eq!(on_one_line(&open("<stdin>", &form).unwrap()), wanted);
    }
    let valid = [
        CORNER.replace("width", "columns").replace("height", "rows"),
        CORNER.replace("width 3\nheight 3\n", "").replace("rows", "rows 3").replace("columns", "columns 3"),
        format!("; a remark\nmaxrule 1\n{}", CORNER.replace("\n1\n", "\n% here\nand here\n1\n")),
        CORNER.replace("1,1", "1x,1*"),
        CORNER.replace("角，", "&#35282;&#xff0c;"),
    ];
    valid.iter().for_each(|form| assert_eq!(on_one_line(&open("<stdin>", form).unwrap()), wanted, "{form}"));
    assert_eq!(open("a.non", &CORNER.replace("角，", "Caf&eacute; &amp; tea")).unwrap().title(), Some("Café & tea"));
    let whole = CORNER.find("\n\ngoal").unwrap();
    for end in (0..whole).filter(|&end| CORNER.is_char_boundary(end)) {
        assert!(open("corner.non", &CORNER[..end]).is_err(), "{}", &CORNER[..end]);
    }
    let faults = [
        ("height 3", "height 2000000000", "`rows` has 4 lines, but the height is 2000000000"),
        ("width 3", "", "no line `width`"),
        ("width 3", "width 0", "1 or more"),
        ("width 3", "width 3\nwidth 3", "appears twice"),
        ("rows\n1,1", "color a #ff0000\nrows\n1a,1b", "no `color` line names"),
        ("1,1", "1.5", "`1.5` is not the length"),
        ("width 3", "width 3\ncolumns 4", "does not agree"),
        ("1,1", "1,-1", "`-1` is not the length"),
    ];
    for (right, wrong, words) in faults {
        let error = open("corner.non", &CORNER.replace(right, wrong)).unwrap_err();
        assert!(error.message().contains(words) && error.position().is_some() && error.hint().is_some(), "{error}");
    }
}

#[test]
fn both_work_wherever_a_puzzle_does() {
    const ADDRESS: &str = "https://puzz.link/p?slither/2/2/8c";
    let scratch = Scratch::new();
    scratch.write("corner.non", CORNER).write("link.txt", ADDRESS);
    for (puzzle, solutions) in [(ADDRESS, "2"), ("link.txt", "2"), ("corner.non", "1")] {
        assert_eq!(scratch.run(&format!("count {puzzle}")).answer(), solutions);
        assert_eq!(pipe("count -", scratch.run(&format!("convert {puzzle}")).answer()).answer(), solutions);
        assert_eq!(scratch.pipe("count -", format!("use \"{puzzle}\"")).answer(), solutions);
        scratch.run(&format!("solve {puzzle} -o saved.json")).answer();
        scratch.run(&format!("verify {puzzle} saved.json")).answer();
    }
    assert_eq!(pipe("count -", format!("use \"{ADDRESS}\"\nrule fence[(0, 0), (0, 1)]")).answer(), "1");
}
