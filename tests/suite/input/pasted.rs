//! Boards as other programs print and save them.

use puzzle_engine::{Cell, Params, PuzzleFile};

use crate::support::{pipe, run};

/// The rows of a board as it was read, with `.` for nothing.
fn read(board: &str) -> String {
    let file = PuzzleFile::parse("board", "param board: picture\ngrid board\npiece A").unwrap();
    let puzzle = file.build(&Params::new().set("board", board)).unwrap_or_else(|error| panic!("{board}\n{error}"));
    let grid = puzzle.grid();
    let mark = |cell: Cell| grid.label(cell).unwrap_or(if grid.contains(cell) { "#" } else { "." });
    let part = |row: usize, layer: usize| {
        let cells = (0..grid.columns()).map(|column| Cell::in_layer(row as i32, column as i32, layer as i32));
        cells.map(mark).collect::<Vec<_>>().join(" ")
    };
    let row = |row: usize| (0..grid.layers()).map(|layer| part(row, layer)).collect::<Vec<_>>().join(" | ");
    (0..grid.rows()).map(row).collect::<Vec<_>>().join(" / ")
}

#[track_caller]
fn all_read_as(expected: &str, boards: &[&str]) {
    let misread = boards.iter().map(|board| (board, read(board))).filter(|(_, read)| read != expected);
    assert_eq!(misread.collect::<Vec<_>>(), []);
}

#[test]
fn arrays_of_numbers() {
    all_read_as(
        "7 12 3 / 3 12 7",
        &[
            "[[7,12,3],[3,12,7]]",
            "[\n  [\n    7,\n    12,\n    3\n  ],\n  [\n    3,\n    12,\n    7\n  ]\n]\n",
            "# level 1\nboard = [\n    [7, 12, 3],  # top\n    [3, 12, 7],\n]\n",
            "```json\r\n[[7, 12, 3], [3, 12, 7]]\r\n```\r\n",
            "\n```\n7,12,3\n3,12,7\n```",
            "const board = [[7, 12, 3], [3, 12, 7]];",
            "{\"board\": [[7, 12, 3], [3, 12, 7]]}",
            "{\n  \"board\": [\n    [7, 12, 3],\n    [3, 12, 7]\n  ]\n}",
            "int board[2][3] = {{7, 12, 3}, {3, 12, 7}};",
            "{{7, 12, 3},\n {3, 12, 7}}",
            "((7, 12, 3), (3, 12, 7))",
            "[(7, 12, 3), (3, 12, 7)]",
            "[7, 12, 3]\n[3, 12, 7]\n",
            "[7, 12, 3],\n[3, 12, 7],\n",
            "(7, 12, 3)\n(3, 12, 7)\n",
            "［［７，１２，３］，［３，１２，７］］",
            "[[ 7 12  3]\n [ 3 12  7]]",
            "[ 7 12  3]\n[ 3 12  7]",
            "[[ 7 12\n   3]\n [ 3 12\n   7]]",
            "[[ 7. 12.  3.]\n [ 3. 12.  7.]]",
            "[[7.0e+00 1.2e+01 3.0e+00]\n [3.0e+00 1.2e+01 7.0e+00]]",
            "array([[ 7, 12,  3],\n       [ 3, 12,  7]], dtype=int32)",
            "b = np.array([[7, 12, 3], [3, 12, 7]], dtype=np.uint8)",
            "[array([7, 12, 3]), array([3, 12, 7])]",
            "[[np.int64(7), np.int64(12), np.int64(3)], [np.int64(3), np.int64(12), np.int64(7)]]",
            "7.000000000000000000e+00 1.200000000000000000e+01 3.0e+00\n3.0e+00 1.2e+01 7.0e+00\n",
            "[7 12 3; 3 12 7]",
            "A = [7, 12, 3;\n     3, 12, 7];",
            "A = [7 12 3\n     3 12 7]",
            "A =\n\n     7    12     3\n     3    12     7\n\n",
            "ans =\n\n  2×3 int32 matrix\n\n    7   12    3\n    3   12    7\n",
            "A =\n\n  Columns 1 through 2\n\n     7    12\n     3    12\n\n  Column 3\n\n     3\n     7\n",
        ],
    );
    all_read_as("1 . / . 1", &["[[1, None], [null, 1]]", "[[ 1. nan]\n [nan  1.]]", "[1 NaN; NaN 1]", "1.0,nan\n,1.0"]);
    all_read_as("# . / # #", &["[[ True False]\n [ True  True]]", "[[true,false],[true,true]]"]);
    all_read_as("1 2 | 5 6 / 3 4 | 7 8", &["[[[1 2]\n  [3 4]]\n\n [[5 6]\n  [7 8]]]"]);
    all_read_as("1 2 1", &["[1, 2, 1]", "[1 2 1]", "[[1, 2, 1]]", "[\n 1,\n 2,\n 1\n]"]);
}

#[test]
fn arrays_of_strings() {
    all_read_as(
        "A 東 . / # 東 A",
        &[
            "[['A', '東', ''], ['#', '東', 'A']]",
            r##"[["A", "\u6771", "."], ["#", "\u6771", "A"]]"##,
            "[['A' '東' ' ']\n ['#' '東' 'A']]",
            "array([[b'A', '東', ''],\n       ['#', '東', 'A']], dtype='<U1')",
            "['A東.', '#東A']",
            "[\n  \"A 東 .\",\n  \"# 東 A\"\n]",
            "['A東.'; '#東A']",
            "{'A', '東', ''; '#', '東', 'A'}",
            "C =\n\n  2×3 cell array\n\n    {'A'}    {'東'}    {'.'}\n    {'#'}    {'東'}    {'A'}\n",
            "A, \"東\", \"\"\n \"#\" ,  東, \"A\"\n",
        ],
    );
    all_read_as("a,b c\"d / e] nan", &["\"a,b\", \"c\"\"d\"\n \"e]\", nan", "[['a,b', 'c\"d'], ['e]', 'nan']]"]);
}

#[test]
fn brackets_can_still_be_labels() {
    assert_eq!(read("[A] [B]\n[B] [A]"), "[A] [B] / [B] [A]");
    assert_eq!(read("[]\n]["), "[ ] / ] [");
    assert_eq!(read("[,]\n],["), "[ ] / ] [");
    assert_eq!(read("[A],x\nx,[A]"), "[A] x / x [A]");
    assert_eq!(read("--\t--\n--\t1"), "-- -- / -- 1");
    assert_eq!(read("(a) (b)"), "(a) (b)");
    assert_eq!(read("{ \"a,b\" \"c\" }"), "a,b c");
    assert_eq!(read("{ \"a\" \"b\" / \"b\" \"a\" }"), "a b / b a");
    assert_eq!(read("a =\n= a"), "a = / = a");
    assert_eq!(read("#A\n12"), "# A / 1 2");
    pipe("check -", "grid { [1 2] / [2 1] }\npiece A").ends(0, &["square brackets"]);
}

#[test]
fn broken_arrays_are_refused() {
    let solve = |board: &str| pipe("solve shisen-sho --board -", board);
    solve("[[1, 2],\n [1]]").ends(2, &["<stdin>:2:2", "1 value, but the first has 2"]);
    solve("[[1 2]\n [1 2]").ends(2, &["<stdin>:1:1", "never closed"]);
    solve("[[1 2 ... 2 1]\n [1 2 ... 2 1]]").ends(2, &["<stdin>:1:7", "left out"]);
    solve("[[1 2]\n ...\n [1 2]]").ends(2, &["left out"]);
    solve("    0  ...  29\n0   1  ...   1\n\n[1 rows x 30 columns]").ends(2, &["left out"]);
    solve(&format!("{}1,", "[".repeat(100_000))).ends(2, &["limit is 64"]);
}

#[test]
fn headers_and_indexes() {
    let frames = [
        ",0,1,2\n0,5,6,\n1,6,5,7\n",
        "\t0\t1\t2\n0\t5.0\t6.0\t\n1\t6.0\t5.0\t7.0\n",
        "Unnamed: 0,a,b,c\n0,5,6,\n1,6,5,7\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",5,6,NA\n\"2\",6,5,7\n",
        "   0  1    2\n0  5  6  NaN\n1  6  5  7.0\n",
        "|    |   0 |   1 |   2 |\n|---:|----:|----:|----:|\n|  0 |   5 |   6 |     |\n|  1 |   6 |   5 |   7 |\n",
    ];
    all_read_as("5 6 . / 6 5 7", &frames);
    for frame in frames {
        pipe("check shisen-sho --board -", frame).ends(0, &["skipped the header row and the index column"]);
    }
    assert_eq!(read("0,1,2\n2,1,0\n"), "0 1 2 / 2 1 0");
    pipe("check shisen-sho --board -", "0,1,2\n2,1,0\n").ends(0, &["if it is a header"]);
    pipe("check shisen-sho --board -", "0,A\n1,A\n2,B\n").ends(0, &["if it is an index"]);
    assert_eq!(read(",0,1,\n0,5,6,\n1,6,5,\n"), "5 6 . / 6 5 .");
    pipe("check shisen-sho --board -", ",4,9\n0,5,6\n1,6,5\n2,7,7\n")
        .ends(0, &["if it is a header", "if it is an index"]);
    assert_eq!(read(",A,B\n0,A,B\n1,1,0\n"), ". A B / 0 A B / 1 1 0");
}

#[test]
fn sudoku_files() {
    let line = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let rows: Vec<&str> = (0..9).map(|row| &line[9 * row..][..9]).collect();
    let ruled = |spaces: &str, [left, bar, right]: [&str; 3], rule: &str, frame: &str| {
        let spaced = |part: &str| part.chars().map(String::from).collect::<Vec<_>>().join(spaces);
        let row = |row: &&str| format!("{left}{}{right}\n", [&row[..3], &row[3..6], &row[6..]].map(spaced).join(bar));
        let bands: Vec<String> = rows.chunks(3).map(|band| band.iter().map(row).collect()).collect();
        format!("{frame}\n{}{frame}\n", bands.join(&format!("{rule}\n")))
    };
    let files = [
        format!("#AA. Nonymous\r\n#Dhard, \"very\"; see http://example.org\r\n{}\r\n", rows.join("\r\n")),
        format!("#AJohn123\n{}", rows.join("\n").replace('.', "0")),
        format!("[Puzzle]\n{0}\n[State]\n{0}\n", rows.join("\n")),
        format!("# one puzzle\n{line}\n"),
        ruled("", ["|", "|", "|"], "|---+---+---|", " *-----------*"),
        ruled("", ["", "|", ""], "-----------", ""),
        ruled("", ["", "|", ""], "-----------", "").replace('.', "X"),
        ruled("", ["", "|", ""], "---+---+---", "").replace('.', "-"),
        ruled("", ["", "!", ""], "---!---!---", ""),
        ruled("", ["", " ", ""], "", ""),
        ruled(" ", ["| ", " | ", " |"], "+-------+-------+-------+", "+-------+-------+-------+").replace('.', "0"),
        ruled(" ", ["| ", " | ", " |"], ":-------+-------+-------:", ".-------.-------.-------."),
        ruled(" ", ["│ ", " │ ", " │"], "├───────┼───────┼───────┤", "┌───────┬───────┬───────┐"),
        ruled(" ", ["", " | ", ""], "", ""),
        ruled(" | ", ["| ", " | ", " |"], "+---+---+", "+---+---+").replace('.', " "),
        format!("#LHard\n{}", ruled("", ["", "|", ""], "---+---+---", "")),
    ];
    let expected = run("solve sudoku --format json").out;
    for file in files {
        let solved = pipe("solve sudoku --clues - --format json", &file);
        assert_eq!(solved.out, expected, "{file}\n{}", solved.err);
    }
    pipe("solve sudoku --clues -", "1.|..\n--+--\n.|..\n").ends(2, &["<stdin>:3:1", "3 cells"]);
    assert_eq!(read("10 . | 3 4\n-----+----\n 1 12 | . 2"), "10 . 3 4 / 1 12 . 2");
}
