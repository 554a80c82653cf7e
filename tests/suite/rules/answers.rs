//! `verify` of an answer as people write one.

use puzzle_engine::{Error, Input, Loader, Params, PuzzleFile, SearchOptions};

/// The fault, if it is wrong.
fn verdict(file: &PuzzleFile, answer: &str) -> Result<Option<String>, Error> {
    let verification = file.verify(&Params::new(), &Input::new("answer", answer))?;
    Ok(verification.verdicts()[0].as_ref().err().map(ToString::to_string))
}

/// Each answer with words of its fault or its error, or none if it is right.
#[track_caller]
fn judged(puzzle: &str, answers: &[(&str, &str)]) {
    let file = PuzzleFile::parse("test.puz", puzzle).unwrap();
    for (answer, words) in answers {
        let said = verdict(&file, answer).unwrap_or_else(|error| Some(error.to_string())).unwrap_or_default();
        assert!(said.contains(words) && said.is_empty() == words.is_empty(), "{answer}\n{said}");
    }
}

#[test]
fn numbers_are_a_picture_or_lists() {
    let answers = [
        ("1 2\n2 1\n", ""),
        ("12\r\n21", ""),
        ("[[1, 2], [2, 1]]", ""),
        ("{\"digit\": [[1, 2], [2, 1]]}", ""),
        ("2 1\n1 2", "fails"),
        ("1 2\n2 .", "no value"),
        ("1 2\n2 3", "cannot be `3`"),
        ("1 2", "is 1 x 2, but the board is 2 x 2"),
    ];
    judged("use futoshiki(givens = { 1 . / . . })", &answers);
    let sudoku = "use sudoku(side = 4, clues = { 1... / .... / .... / .... })";
    judged(sudoku, &[("1234\n3412\n2143\n4321", ""), ("1234341221434321", ""), ("1234\n3412\n2143\n432.", "r4c4")]);
    judged("find a, b: 1..2\nrule a < b", &[("a = 1\nb = 2", ""), ("1 2", "a picture cannot give `a`")]);
}

#[test]
fn what_is_not_marked_is_empty() {
    let right =
        ["1 # .\n# # 2", "x # x\n# # x", "- x -\nx x -", "010\n110", "[[false, true, false], [true, true, false]]"];
    let puzzle = "use nurikabe(clues = { 1 . . / . . 2 })";
    judged(puzzle, &right.map(|answer| (answer, "")));
    judged(puzzle, &[(". # #\n# # .", "fails"), (". # .\n# k .", "`k` at r2c2 is no clue")]);
    let stars = "use \"https://puzz.link/p?starbattle/4/4/1/vvo000\"";
    judged(stars, &[(".*..\n...*\n*...\n..*.", ""), (".★..\n...★\n★...\n..★.", ""), ("0100\n0001\n1000\n0010", "")]);
    let ships = "grid 1 x 5\npiece A { # }\npiece B { ## }\nrule covered[0, 0]";
    judged(ships, &[("#.##.", ""), ("10110", ""), ("ABB..", ""), ("###..", "no piece has the shape")]);
}

#[test]
fn lines_are_drawn_or_listed() {
    let answers = [("+-+-+\n|3 3|\n+-+-+", ""), ("# #", ""), ("+-+ +\n|3|3\n+-+ +", "fails")];
    judged("use slitherlink(clues = { 3 3 })", &answers);
    let answers = [
        ("┌─┐\n└─┘", ""),
        ("se ew sw\nne ew nw", ""),
        ("+-w-+\n|   |\n+-+-+", ""),
        ("[[[0,0],[0,1]], [[0,1],[0,2]], [[0,0],[1,0]], [[0,2],[1,2]], [[1,0],[1,1]], [[1,1],[1,2]]]", ""),
        ("┌─┐\n└.┘", "leaves r2c1, but does not enter r2c2"),
        (". w .\n. . .", "no lines"),
    ];
    judged("use masyu(pearls = { . w . / . . . })", &answers);
    judged("use numberlink(ends = { 1 . 1 / 2 . 2 })", &[("111\n222", ""), ("1.1\n222", "fails")]);
    judged("use hashi(islands = { 2 . 2 })", &[("2=2", ""), ("2-2", "fails")]);
    judged(
        "use shikaku(clues = { 2 . / 2 . })",
        &[("aa\nbb", ""), ("ab\nab", "fails"), ("aa\nb.", "r2c2 is in no area")],
    );
}

#[test]
fn what_solve_prints_is_read_back() {
    let genres = "akari aquarium battleships futoshiki hashi hitori kakuro masyu nonogram numberlink shakashaka shikaku slitherlink star-battle statue-park sudoku \
                  tapa tents yajilin";
    for name in genres.split_whitespace() {
        let file = Loader::new().shipped(name).unwrap();
        let puzzle = file.build(&Params::new()).unwrap();
        let solution = puzzle.solutions(&SearchOptions::new()).unwrap().next().unwrap().unwrap();
        assert_eq!(verdict(&file, &format!("Title\n{}", puzzle.draw(&solution))).unwrap(), None, "{name}");
    }
}
