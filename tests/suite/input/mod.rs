//! Files as people really write them give the same answers as tidy ones, or a message that names the cause.

mod assemblies;
mod calendars;
mod candour;
mod drawings;
mod kinds;
mod linking;
mod pasted;

use std::io::Write;

use crate::support::{Scratch, pipe, run};

const TRAY: &str = "puzzle \"托盘\"\ngrid {\n  一月 二月 café\n  四月 五月 六月\n}\npiece V {\n  #.\n  ##\n}\npiece D { ## }\nconstraint fill\nconstraint uncovered(café)\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn encodings_line_ends_spaces_and_punctuation() {
    let full_width = |c: char| if "{}()#.".contains(c) { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c };
    let forms: Vec<Vec<u8>> = vec![
        TRAY.into(),
        format!("\u{feff}{}", TRAY.replace('\n', "\r\n")).into(),
        TRAY.replace('\n', "\r").into(),
        TRAY.trim_end().into(),
        TRAY.replace("  ", "\t").replace(' ', "\t").into(),
        TRAY.replacen("  ##", "\t##", 1).into(),
        TRAY.replace(' ', "\u{a0}").into(),
        TRAY.replace(' ', "\u{3000}").into(),
        TRAY.chars().map(full_width).collect::<String>().into(),
        TRAY.replace("\"托盘\"", "“托盘”").into(),
        TRAY.replacen('é', "e\u{301}", 1).into(),
        TRAY.replace("constraint fill", "CONSTRAINT Fill").replace("grid", "Grid").into(),
        utf16(&format!("\u{feff}{TRAY}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{TRAY}"), u16::to_be_bytes),
    ];
    forms.iter().for_each(|form| assert_eq!(pipe("count -", form).answer(), "2", "{}", String::from_utf8_lossy(form)));
    pipe("count -", encoding_rs::GBK.encode(TRAY).0).ends(0, &["2\n", "read as GBK"]);
    let board = "一万 二万 东风 红中\n发财 白板 三条 五筒\n发财 白板 三条 五筒\n一万 二万 东风 红中\n";
    pipe("solve shisen-sho --board -", encoding_rs::GBK.encode(board).0).ends(0, &["东风", "发财", "read as GBK"]);
    let board = "甲 乙 丙 丁\n红 黄 蓝 绿\n红 黄 蓝 绿\n甲 乙 丙 丁\n";
    pipe("solve shisen-sho --board -", encoding_rs::GBK.encode(board).0).ends(0, &["甲", "绿", "read as GBK"]);
    let board = "東 南 西 北\n中 發 白 萬\n中 發 白 萬\n東 南 西 北\n";
    pipe("solve shisen-sho --board -", encoding_rs::BIG5.encode(board).0).ends(0, &["東", "發", "read as Big5"]);
    pipe("count -", utf16(TRAY, u16::to_le_bytes)).ends(2, &["not text", "UTF-8"]);
    pipe("count -", b"PK\x03\x04\x00\x00\xff\xfe\x81").ends(2, &["not text"]);
    assert_eq!(
        pipe("count -", "grid ２ x ２\npiece A { x }\nconstraint COLORS\n".replace("２ x ２", "{ x y x }")).answer(),
        "2"
    );
    assert_eq!(pipe("count -", "grid ２ × ３\npiece A").answer(), "6");
}

#[test]
fn drawing_rules() {
    let fits = |grid: &str, piece: &str| {
        pipe("count -", format!("grid {grid}\npiece A (rotate = false) {piece}\nconstraint fill")).answer() == "1"
    };
    for piece in [
        "{\n  # #\n  ###\n}",
        "{ X X / XXX }",
        "{ ■.■ / ■■■ }",
        "{\n# . #\n# # #\n}",
        "{\n#\t\t#\n#\t#\t#\n}",
        "{ #.#\n  ### }",
        "{\n O O // top\n OOO\n}",
    ] {
        assert!(fits("{ #.# / ### }", piece), "{piece}");
    }
    assert!(fits("{ ##. / .## }", "{\n  # #\n    # #\n}"));
    assert!(fits("{ .# / ## / #. }", "{\n   #\n  ##\n  #\n}"));
    assert!(fits("hex { .## / ### / ##. }", "{\n   # #\n  # # #\n   # #\n}"));
    assert!(fits("hex {\n a b\nc d e\n}", "{ .## / ### }"));
    assert!(fits("{ ## | #. }", "{ ## | # }"));
}

#[test]
fn doubtful_drawings_are_refused_or_noted() {
    pipe("count -", "grid 2 x 3\npiece T {\n  口\n口口口\n}").ends(2, &["wider than the spaces"]);
    assert_eq!(pipe("count -", "grid 2 x 3\npiece T {\n　口\n口口口\n}").answer(), "2");
    pipe("count -", "grid {\n    a b\n  c d\n}\npiece A").ends(0, &["indentation is not a gap"]);
    pipe("count -", "grid 2 x 2\npiece A\nconstraint within(A, { 10 / 01 })")
        .ends(0, &["every mark but `.` is a cell"]);
    pipe("solve -", "grid { A 00 B }\nconstraint connect\nconstraint alike(a, B)\nconstraint clear")
        .ends(1, &["did you mean `A`?"]);
}

#[test]
fn spreadsheets() {
    let forms = [
        "1,3,3,4\n,6,,\n4,,2,1\n6,,4,2\n",
        "1;3;3;4\r\n;6;;\r\n4;;2;1\r\n6;;4;2\r\n;;;\r\n\r\n",
        "1\t3\t3\t4\n\t6\t\t\n4\t\t2\t1\n6\t\t4\t2",
        "\"1\",\"3\",\"3\",\"4\"\n\"\",\"6\",\"\",\"\"\n\"4\",\"\",\"2\",\"1\"\n\"6\",\"\",\"4\",\"2\"\n",
        "sep=;\n1; 3; 3; 4\n0;6;0;0\n4.0;0;2E+00;1\n6;0;4;2\n",
        "My board,,,\n,,,\n1,3,3,4\n,6,,\n4,,2,1\n6,,4,2\n",
        "棋盘\n1,3,3,4\n,6,,\n4,,2,1\n6,,4,2\n",
        "1 3 3 4\n0 6 0 0\n4 0 2 1\n6 0 4 2\n",
    ];
    for form in forms {
        let solved = pipe("solve lianliankan --board - --format json", form);
        assert_eq!(
            solved.json()["solutions"][0]["moves"][0]["path"].to_string(),
            "[[2,0],[2,1],[3,1],[3,2]]",
            "{form}"
        );
        assert_eq!(solved.err.contains("skipped the title"), form.starts_with(['M', '棋']), "{form}");
    }
    pipe("solve lianliankan --board -", "Level one\n1 3 3 4\n0 6 0 0\n").ends(2, &["<stdin>:1:1", "title"]);
    pipe("solve lianliankan --board -", "1,3,3,4\n0,6,0\n").ends(2, &["<stdin>:2:1", "3 fields"]);
}

#[test]
fn a_blank_row_at_either_end_of_a_sheet_is_a_row() {
    let count = |picture: &str| pipe("count slitherlink --clues -", picture).answer().to_owned();
    for drawn in [". . .\n. 3 .\n1 . 2\n", ". 3 .\n1 . 2\n. . .\n", ". . .\n. 3 .\n. . .\n. . .\n"] {
        for separator in [",", ";", "\t"] {
            let sheet = drawn.replace(' ', separator).replace('.', "");
            assert_eq!(count(&sheet), count(drawn), "{sheet:?}");
            assert_eq!(count(&format!("{}\r\n", sheet.replace('\n', "\r\n"))), count(drawn), "{sheet:?}");
        }
    }
    assert_eq!(count("Level one,,\n,3,\n,,\n,,2\n"), count("{.3./.../..2}"));
    let arrows = |picture: &str| pipe("check yajilin --clues - --format svg", picture).answer().to_owned();
    assert_eq!(arrows("10>,,\n,1v,0<\n,,\n"), arrows("10> . .\n. 1v 0<\n. . .\n"));
    // A grid of a fixed size says which blank rows are too many.
    let file = "param p: picture\ngrid 2 x 2\npieces [A, B] (count = 2)\nconstraint fill\nconstraint given(p)";
    let scratch = Scratch::new();
    scratch.write("p.csv", ",\n,\nA,B\nB,A\n,\n");
    assert_eq!(scratch.pipe("count - --p p.csv", file).answer(), "1");
}

#[test]
fn a_mark_that_ends_each_row_is_no_separator() {
    let solved = |board: &str| pipe("solve shisen-sho --board - --format json", board).answer().to_owned();
    for board in
        ["1 2;\n1 2;\n", "1 2;\r\n1 2", "1,2;\n1,2;\n", "12；\n12；\n", "1 2,\n1 2,\n", "1 2; 1 2", "1\t2;\n1\t2;"]
    {
        assert_eq!(solved(board), solved("{12/12}"), "{board}");
    }
}

#[test]
fn pasted_sudokus() {
    let line = "800000000003600000070090200050007000000045700000100030001000068008500010090000400";
    let rows = || line.as_bytes().chunks(9).map(|row| std::str::from_utf8(row).unwrap());
    let solve = |clues: &str| pipe("solve sudoku --clues - --format json", clues);
    let expected = run("solve sudoku --format json").out;
    let csv =
        |row: &str| row.chars().map(|digit| digit.to_string().replace('0', "")).collect::<Vec<_>>().join(",") + "\n";
    for clues in
        [line.to_owned(), line.replace('0', "."), rows().collect::<Vec<_>>().join("\n"), rows().map(csv).collect()]
    {
        assert_eq!(solve(&clues).out, expected, "{clues}");
    }
    let boxed = |row: &str| format!("{}|{}|{}\n", &row[..3], &row[3..6], &row[6..]);
    assert_eq!(solve(&rows().map(boxed).collect::<String>()).out, expected);
    solve(&rows().skip(1).map(boxed).collect::<String>()).ends(2, &["is 8 x 9, but must be 9 x 9"]);
    solve(&line[1..]).ends(2, &["1 x 80"]);
    let blank_first_row = format!(",,,,,,,,\n{}", rows().skip(1).map(csv).collect::<String>());
    assert!(solve(&blank_first_row).out.contains(r#"{"piece":"3","cells":[[1,2]]}"#));
}

#[test]
fn dates() {
    for date in [
        "12-3",
        "12/03",
        "2026-12-03",
        "Dec 3",
        "3 December",
        "the 3rd of dec",
        "December 3rd, 2026",
        "12月3日",
        "十二月三号",
        "１２－３",
        "Thu 2026-12-3",
        "2026年12月3日 周四",
    ] {
        run(&format!("count calendar --date '{date}'")).ends(0, &["67\n", "3 December"]);
    }
    run("count calendar --date 2-29").ends(0, &["64\n", "29 February"]);
    run("count calendar-weekday --date 2021-04-08").ends(0, &["1228\n", "Thursday 8 April"]);
    run("count calendar --date 25-12").ends(2, &["`12-25`"]);
    run("count calendar --date 2025-2-29").ends(2, &["February 2025"]);
    run("count calendar --date 'Mon 2026-12-03'").ends(2, &["is a Thursday, not a Monday"]);
    run("count calendar --date 3.12.2026").ends(2, &["day or the month first"]);
    let chinese = "param date: date\ngrid { 十二月 1月 3日 4日 周四 星期五 }\npiece A (count = 3)\nconstraint uncovered(date.month, date.day, date.weekday)";
    let solved = pipe("solve - --date 2026-12-03", chinese);
    assert!(
        ["十二月", "3日", "周四"].iter().all(|label| solved.answer().contains(label)) && !solved.out.contains("4日"),
        "{solved:?}"
    );
}

#[test]
fn params_by_flag_set_and_file() {
    let scratch = Scratch::new();
    scratch
        .write("a.toml", "\u{feff}blockers = [\"A1\", \"A3\", [0, 3], \"A5\", \"A6\", \"E3\", \"E4\"]\r\n")
        .write("b.toml", "date = “12-3”\nflips = false");
    for flags in
        ["--params a.toml", "--blockers 'A1, A3 0,3 (0, 4) A6,E3，E4'", "--set 'blockers=A1 A3 A4 A5 A6 E3 E4'"]
    {
        assert_eq!(scratch.run(&format!("count genius-square {flags}")).answer(), "22317");
    }
    assert_eq!(scratch.run("count --flips true calendar --params b.toml").answer(), "67");
    scratch
        .write("c.toml", "n = 4\nm = 5")
        .run("count queens --params c.toml")
        .ends(2, &["c.toml:2:1", "no param `m`"]);
    let ambiguous = "param open: cells\ngrid { 0 1 / 2 3 }\npiece A\nconstraint uncovered(open)";
    pipe("count - --open 0,1", ambiguous).ends(2, &["could be the cell (0, 1) or labels"]);
    assert_eq!(pipe("count - --open 2,3", ambiguous).answer(), "2");
    let clashing = "param limit: int = 1\nparam steps: int = 1\ngrid limit x steps\npiece A";
    assert_eq!(
        pipe("solve - --set limit=2 --steps 3 --limit 9 --format json", clashing).json()["solutions"]
            .as_array()
            .unwrap()
            .len(),
        6
    );
}

fn burr(grid_type: u8, problems: &str) -> String {
    let shapes = r#"<voxel x="3" y="1" z="1" name="Bar">#1#+</voxel><voxel x="1" y="1" z="2">##</voxel><voxel x="1" y="1" z="1" name="a dot">#2</voxel>"#;
    format!(
        r#"<?xml version="1.0"?><puzzle><gridType type="{grid_type}"/><extra/><shapes>{shapes}</shapes><problems>{problems}</problems></puzzle>"#
    )
}

#[test]
fn burrtools() {
    let problem = |attributes: &str, dots: &str, pairs: &str| {
        format!(
            r#"<problem {attributes}><shapes><shape id="1" count="1"/><shape id="2" {dots}/></shapes><result id="0"/><bitmap>{pairs}</bitmap></problem>"#
        )
    };
    let (fixed, ranged) = (
        problem("name=\"one\"", "", ""),
        problem("name=\"two\"", r#"min="0" max="1""#, r#"<pair piece="1" result="0"/>"#),
    );
    assert_eq!(pipe("count -", burr(0, &fixed)).answer(), "1");
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipped.write_all(&encoding_rs::WINDOWS_1252.encode(&burr(0, &ranged).replace("two", "Würfel")).0).unwrap();
    let converted = pipe("convert -", zipped.finish().unwrap());
    converted.ends(0, &["Würfel", "constraint comes_apart"]);
    assert_eq!(pipe("count -", converted.out).answer(), "3");

    let both = burr(0, &format!("{fixed}{ranged}"));
    pipe("count -", &both).ends(2, &["--problem", "1 (one) or 2 (two)"]);
    assert_eq!(
        [pipe("count - --problem 1", &both).answer(), pipe("count --problem two -", &both).answer()],
        ["1", "3"]
    );
    pipe("count -", burr(2, &fixed)).ends(2, &["spheres"]);
    pipe("count -", burr(0, &ranged.replace("name=", "maxHoles=\"0\" name="))).ends(2, &["maxHoles"]);
    assert_eq!(pipe("count -", burr(0, &ranged.replace("name=", "maxHoles=\"1\" name="))).answer(), "3");
    pipe("count -", format!("<puzzle>{}", "<a>".repeat(100_000))).ends(2, &["limit"]);
}

#[test]
fn knuths_format() {
    let count = |text: &str| Scratch::new().write("a.dlx", text).run("count a.dlx");
    assert_eq!(count("| colours\r\np q r | x y\r\np q x y:A\r\np r x:A y\r\np x:B\r\nq x:A\r\nr y:B").answer(), "1");
    assert_eq!(count("2:3|a\na\na\na\n").answer(), "4");
    assert_eq!(count("a b |x y\na x\nb x\nb y\n").answer(), "1");
    count("a |x |y\n").ends(2, &["a.dlx:1:6", "second `|`"]);
    assert_eq!(count("a b | x\na x:Ｂ\nb x:B\n").answer(), "0");
    assert_eq!(count("Ｑ Q\nＱ\nQ\nQ Ｑ\n").answer(), "2");
    assert_eq!(count("a\u{3000}b ｜ x\na x：1\nb x:1\n").answer(), "1");
    assert_eq!(count("２|Ｑ\nQ\nＱ\nQ\n").answer(), "3");
    count("a | x\na\nx\n").ends(0, &["1\n", "a.dlx:3:1: dropped"]);
    count("apple b\nappel\n").ends(2, &["a.dlx:2:1", "did you mean `apple`?"]);
    count("a b\na a\n").ends(2, &["a.dlx:2:3", "twice"]);
    count("a | b | c\n").ends(2, &["second `|`"]);
    count("a b\na:X\n").ends(2, &["a.dlx:2:1", "colour"]);
}

#[test]
fn the_width_of_names_changes_a_matrixs_fingerprint_only_if_it_matters() {
    let fingerprint = |text: &str| {
        Scratch::new().write("a.dlx", text).run("count a.dlx --shard 1/1 --format json").json()["puzzle"].to_string()
    };
    assert_eq!(fingerprint("Ｐ q | x\nＰ x:Ａ\nq x:Ａ\n"), fingerprint("P q | x\nP x:A\nq x:A\n"));
    assert_ne!(fingerprint("P q | x\nP x:Ａ\nq x:A\n"), fingerprint("P q | x\nP x:A\nq x:A\n"));
    Scratch::new().write("a.dlx", "Ｐ\nＰ\n").run("solve a.dlx").ends(0, &["Ｐ"]);
}

#[test]
fn limits_refuse_at_once_and_deep_solutions_work() {
    pipe("check -", format!("let a = {}", "[".repeat(100_000))).ends(2, &["limit is 64"]);
    let doubling: String = (0..40).map(|level| format!("let a{} = [a{level}, a{level}]\n", level + 1)).collect();
    pipe("check -", format!("let a0 = 1\n{doubling}grid 1 x 1\npiece A")).ends(2, &["values in a list"]);
    run("count queens --each n=1..200000").ends(2, &["200000", "limit is 100000"]);
    let mut bomb = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    bomb.write_all(&vec![b' '; 65 << 20]).unwrap();
    pipe("convert -", bomb.finish().unwrap()).ends(2, &["once unpacked", "limit"]);
    let deep = run("solve dominoes --n 300 --format json --stats --threads 1");
    assert_eq!(deep.json()["solutions"][0]["placements"].as_array().unwrap().len(), 45_000);
    deep.ends(0, &["nodes: 4500"]);
}

#[test]
fn a_param_takes_the_flag_of_its_name_unless_it_is_set() {
    let puzzle = "param forced: int = 1\nparam limit: int = 1\nparam format: int = 1\n\
                  grid limit x forced\npiece A (count = any)";
    assert_eq!(pipe("count --forced 2 - --limit 2", puzzle).answer(), "16");
    let listed = |flags: &str| {
        pipe(&format!("solve - --format json {flags}"), puzzle).json()["solutions"].as_array().unwrap().len()
    };
    assert_eq!(listed("--forced 2 --limit 2 --all"), 16);
    assert_eq!(listed("--limit 3 --engine-limit 5"), 5);
    assert_eq!(listed("--set limit=3 --limit 5"), 5);
    assert_eq!(listed("--set limit=3 --engine-limit 5"), 5);
}
