//! Each file in `tests/errors/` ends with the report that it must give, in lines that start with `//>`.

use puzzle_engine::{Params, PuzzleFile, SearchOptions};

#[test]
fn every_error_has_its_report() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/errors")).unwrap();
    for path in folder.map(|entry| entry.unwrap().path()) {
        let (name, text) = (path.file_name().unwrap().to_str().unwrap(), std::fs::read_to_string(&path).unwrap());
        let source = text.split("//>").next().unwrap();
        let counted =
            PuzzleFile::parse(name, source).and_then(|file| file.build(&Params::new())?.count(&SearchOptions::new()));
        let error = counted.err().unwrap_or_else(|| panic!("{name} has no error"));
        assert!(error.position().is_some() && error.hint().is_some(), "{error}");
        let expected =
            source.to_owned() + &error.to_string().lines().map(|line| format!("//> {line}\n")).collect::<String>();
        if std::env::var_os("BLESS").is_some() {
            std::fs::write(&path, expected).unwrap();
        } else {
            assert_eq!(text, expected, "{name}");
        }
    }
}
