//! Files are told apart, and one that is named by another is quoted only if it is what it should be.

use std::io::Write;

use puzzle_engine::{Contest, FileKind, Input};

use crate::support::{Scratch, pipe, run};

const BURR: &str = r#"<?xml version="1.0"?><!-- a comment --><puzzle version="2"><shapes>
<voxel x="2" y="1" z="1">##</voxel></shapes>
<problems><problem><shapes><shape id="0"/></shapes><result id="0"/></problem></problems></puzzle>"#;

fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn kind(name: &str, contents: impl Into<Vec<u8>>) -> FileKind {
    FileKind::of(&Input::new(name, contents))
}

#[test]
fn contents_are_enough() {
    let cases = [
        ("// a comment\nGrid 2 x 2", FileKind::Puzzle),
        ("gird 2 x 2\npiece A { # }", FileKind::Puzzle),
        ("https://puzz.link/p?slither/2/2/8c", FileKind::Address),
        ("width 1\nheight 1\nrows\n1\ncolumns\n1\n", FileKind::Nonogram),
        ("| items\na b\na\nb\n", FileKind::Matrix),
        (BURR, FileKind::BurrTools),
        ("grid = 3\nmoves = 4\nwidth = 5", FileKind::Params),
        (include_str!("../../saved/v1-solutions.json"), FileKind::Solutions),
        (include_str!("../../saved/v1-values.toml"), FileKind::Solutions),
        ("[{\"piece\": \"A\", \"cells\": [[0, 0]]}]", FileKind::Solutions),
        (include_str!("../../saved/v1-shard-1.json"), FileKind::Shard),
        ("2 2\n1 0\n1 0\n0 0 1 0", FileKind::Contest(Contest::Huawei)),
        ("1 2\n1 1\n1\n1 1 1 2\n0 0", FileKind::Contest(Contest::Hdu1175)),
        ("1 2\n2 1", FileKind::Picture),
        ("##\n#.", FileKind::Picture),
        ("{AB/BA}", FileKind::Picture),
        ("[[1, 2], [2, 1]]", FileKind::Picture),
        ("|12|..|\n|..|12|\n+--+--+\n|21|..|\n|..|21|", FileKind::Picture),
        ("3..............3", FileKind::Picture),
        ("a secret", FileKind::Other),
        ("<?xml version=\"1.0\"?><svg/>", FileKind::Other),
        ("{\"token\": \"abc\"}", FileKind::Other),
        ("", FileKind::Other),
    ];
    for (text, wanted) in cases {
        assert_eq!(kind("pasted", text), wanted, "{text}");
    }
    assert_eq!(kind("pasted", gzipped(BURR)), FileKind::BurrTools);
    assert_eq!(kind("pasted", gzipped("1 2")), FileKind::Other);
    let checkpoints = [
        (include_str!("../../saved/v1-checkpoint.toml"), false),
        (include_str!("../../saved/v1-family-checkpoint.toml"), true),
    ];
    for (text, wanted) in checkpoints {
        assert!(matches!(kind("pasted", text), FileKind::Checkpoint { is_series, .. } if is_series == wanted));
    }
}

#[test]
fn a_name_settles_what_damaged_contents_do_not() {
    let kinds = [
        ("a.PUZ", FileKind::Puzzle),
        ("a.dlx", FileKind::Matrix),
        ("a.non", FileKind::Nonogram),
        ("a.xmpuzzle", FileKind::BurrTools),
        ("a.csv", FileKind::Picture),
        ("a.toml", FileKind::Params),
    ];
    kinds.iter().for_each(|&(name, wanted)| assert_eq!(kind(name, "some words"), wanted));
}

#[test]
fn each_command_knows_what_it_was_given() {
    let scratch = Scratch::new();
    scratch.write("plain.xml", BURR).write("packed", gzipped(BURR)).write("mine.puz", "grid 1 x 1");
    for name in ["plain.xml", "packed"] {
        assert_eq!(pipe("count -", scratch.run(&format!("convert {name}")).answer()).answer(), "1");
        assert_eq!(scratch.pipe("count -", format!("use \"{name}\"")).answer(), "1");
    }
    scratch.run("convert mine.puz").ends(2, &["needs no converting"]);
    pipe("solve -", "1,2\n2,1").ends(2, &["is a picture", "--clues"]);
    pipe("solve -", "n = 8").ends(2, &["--params"]);
    pipe("solve -", run("solve queens --format json").answer()).ends(2, &["verify"]);
}

#[test]
fn a_file_from_a_stranger_cannot_print_a_private_one() {
    let private = [
        "a secret",
        "use the secret door",
        "let me keep a secret",
        "title: secret\nwidth secret\nheight 1\nrows\nsecret\ncolumns\n",
        "https://example.org/hook?secret",
        "root:secret:0:0\nnobody:x:65534:65534\n",
        "machine home\nlogin me\npassword secret\n",
        "name = me\npassword = secret\n",
        "user,key\nme,secret0123456789abcdefghij\n",
        "{\"secret\": \"secret\"}",
        "<?xml version=\"1.0\"?><config secret>",
        "| secret\nsecret secret",
    ];
    let scratch = Scratch::new();
    for (name, text) in ["note.txt", ".env", "linked.puz"].iter().flat_map(|name| private.map(|text| (name, text))) {
        scratch
            .write(name, text)
            .write("theirs.puz", format!("use \"{name}\""))
            .write("theirs.toml", format!("board = \"{name}\""));
        // Under the name of a puzzle, text that starts with a statement is one.
        let is_a_puzzle = name.ends_with(".puz") && ["use", "let"].iter().any(|word| text.starts_with(word));
        for line in ["check theirs.puz", "check shisen-sho --params theirs.toml"].iter().skip(usize::from(is_a_puzzle))
        {
            let checked = scratch.run(line);
            checked.ends(2, &[name]);
            assert!(!format!("{checked:?}").contains("secret"), "{text}: {checked:#?}");
        }
    }
    scratch.write("broken.puz", "grid 2 x 2\npeice A").write("rules.txt", "grid 1 x 2\npiece A");
    scratch.pipe("count -", "use \"broken.puz\"").ends(2, &["peice A"]);
    assert_eq!(scratch.pipe("count -", "use \"rules.txt\"").answer(), "2");
}
