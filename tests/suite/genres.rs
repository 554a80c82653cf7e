//! What every shipped genre promises, found from the files alone, and a genre that is added from outside.

use itertools::Itertools;
use puzzle_engine::{
    Cell, Format, Input, Language, Loader, ParamValue, Params, Puzzle, PuzzleFile, SearchOptions, Solution, Style,
};

use crate::support::{Scratch, run};

/// The shipped files that declare clues.
pub fn genres() -> impl Iterator<Item = (&'static str, PuzzleFile)> {
    let files = Loader::shipped_names().map(|name| (name, PuzzleFile::shipped(name).unwrap()));
    files.filter(|(_, file)| file.text().unwrap().contains("\nclue "))
}

fn solutions(puzzle: &Puzzle) -> Vec<Solution> {
    puzzle.solutions(&SearchOptions::new()).unwrap().take(2).try_collect().unwrap()
}

fn address(puzzle: &Puzzle) -> String {
    String::from_utf8(puzzle.export(&Style::new(Format::Url), &SearchOptions::new()).unwrap().bytes().to_vec()).unwrap()
}

fn label(value: &ParamValue) -> String {
    match value {
        ParamValue::Int(number) => number.to_string(),
        ParamValue::Text(text) => text.clone(),
        ParamValue::List(items) => items.iter().map(label).filter(|item| item != "0").join(","),
        _ => String::new(),
    }
}

/// The labels that a param gives, without blanks and clues that say nothing.
fn given_labels(value: &ParamValue) -> Vec<(Option<Cell>, String)> {
    let all = match value {
        ParamValue::Picture(picture) => {
            picture.cells().map(|cell| (Some(cell), picture.label(cell).unwrap_or("#").to_owned())).collect()
        }
        ParamValue::List(entries) => entries.iter().map(|entry| (None, label(entry))).collect(),
        _ => Vec::new(),
    };
    let is_blank = |cell: &Option<Cell>, label: &str| cell.is_none() && [".", "-1", "0"].contains(&label);
    all.into_iter()
        .filter(|(cell, label)| {
            !is_blank(cell, label) && !label.contains(['?', '#', ','].as_slice())
                || label.contains(',') && !label.contains('?') && label.chars().any(|c| c.is_ascii_digit())
        })
        .collect()
}

#[test]
fn each_sample_has_one_solution_from_which_its_clues_follow() {
    let mut derived = 0;
    for (name, file) in genres() {
        let puzzle = file.build(&Params::new()).unwrap();
        let found = solutions(&puzzle);
        let has_sample = file.params().any(|param| !given_labels(&puzzle.param(param.name()).unwrap()).is_empty());
        assert!(found.len() == 1 || !has_sample && !found.is_empty(), "{name} has {} solutions", found.len());
        let possible = puzzle.possible_clues(&found[0]).unwrap_or_else(|error| panic!("{name}: {error}"));
        for (param, clues) in possible.iter().into_group_map_by(|clue| &clue.param) {
            let value = puzzle.param(param).unwrap();
            let is_on_cells = matches!(&value, ParamValue::Picture(it) if it.rows() == puzzle.grid().rows());
            for (cell, label) in given_labels(&value) {
                let is_here = |cells: &[Cell]| !is_on_cells || cells.contains(&cell.unwrap());
                let parts = |label: &str| label.split(',').map(str::to_owned).sorted().collect_vec();
                let follows = clues.iter().any(|clue| is_here(&clue.cells) && parts(&clue.label) == parts(&label));
                assert!(follows, "{name}: `{label}` at {cell:?} of {param} does not follow from the solution");
                derived += 1;
            }
        }
    }
    assert!(derived > 300, "only {derived} clues were derived");
}

#[test]
fn each_genre_speaks_both_languages_and_answers_to_all_its_names() {
    for (name, file) in genres() {
        let (english, chinese) = (file.about_in(Language::English), file.about_in(Language::Chinese));
        assert!(!english.is_empty() && english.iter().zip(&chinese).all(|(a, b)| a != b), "{name}");
        assert!(file.params().all(|param| !param.caption_in(Language::Chinese).is_ascii()), "{name}");
        assert_ne!(file.group().id(), Some("group-others"), "{name}");
    }
    for (other, name) in [("Light Up", "akari"), ("数回", "slitherlink"), ("numlin", "numberlink"), ("MASYU", "masyu")]
    {
        assert_eq!(PuzzleFile::shipped(other).unwrap().name(), format!("{name}.puz"));
    }
    let names =
        genres().flat_map(|(_, file)| file.names().iter().map(|name| name.to_lowercase()).unique().collect_vec());
    assert_eq!(names.duplicates().collect_vec(), ["sudoku"]);
}

#[test]
fn each_sample_comes_back_from_its_address() {
    for (name, file) in genres() {
        let puzzle = file.build(&Params::new()).unwrap();
        if !puzzle.export_formats().contains(&Format::Url) {
            continue;
        }
        let written = address(&puzzle);
        let read = Loader::new().open(&Input::new(name, written.as_str())).unwrap().build(&Params::new()).unwrap();
        assert_eq!(address(&read), written, "{name}");
        let (before, after) = (solutions(&puzzle), solutions(&read));
        assert_eq!(before.len(), after.len(), "{name}");
        if before.len() == 1 && puzzle.pieces().is_empty() {
            assert_eq!(before, after, "{name}");
        }
    }
}

/// Shade cells so that each number counts the shaded ones in its own 3 x 3 block.
const MOSAIC: &str = r#"
puzzle "Mosaic" zh "马赛克"
about "A number counts the shaded cells in its 3 x 3 block."
param clues: picture = { 4 . / . . }
param across: list = [2, 2]
clue clues on c in cells: 0..9, "?" = count(shaded[[c] + around(c)])
clue across on line in rows: 0..width = count(shaded[line])
address "mosaic": numbers(clues), numbers(across, optional = true)
grid box(clues)
find shaded on cells
rule for c in clues if clues[c] != "?": count(shaded[[c] + around(c)]) == clues[c]
rule for line, n in zip(rows, across) if n != ".": count(shaded[line]) == n
"#;

#[test]
fn a_genre_from_outside_is_one_file() {
    let scratch = Scratch::new();
    scratch.write("mosaic.puz", MOSAIC);
    assert_eq!(scratch.run("count mosaic.puz").answer(), "1");
    // The sample's rows would leave no solution.
    assert_eq!(scratch.run("count mosaic.puz --clues '{ 1 - _ / . . 0 }'").answer(), "2");
    scratch.run("count mosaic.puz --clues '{ 1 x }'").ends(2, &["`x` at r1c2", "0 to 9 or `?`"]);

    let written = scratch.run("export mosaic.puz --clues '{ 1 . . / . ? 0 }' --across '[_, 1]' --format url");
    assert_eq!(written.answer(), "https://puzz.link/p?mosaic/3/2/1i.0g1");
    scratch.run(&format!("count {}", written.answer())).ends(2, &["`mosaic`", "--genre"]);
    assert_eq!(scratch.run(&format!("count {} --genre mosaic.puz", written.answer())).answer(), "1");
    scratch
        .run(&format!("convert {} --genre mosaic.puz", written.answer()))
        .ends(0, &["use \"mosaic.puz\"(", "[_, 1]"]);

    let loader = Loader::new().genre(&Input::new("mosaic.puz", MOSAIC));
    let puzzle = loader.open(&Input::new("pasted", written.answer())).unwrap().build(&Params::new()).unwrap();
    let clues = puzzle.possible_clues(&solutions(&puzzle)[0]).unwrap();
    assert_eq!(clues.iter().map(|clue| &clue.label).join(" "), "1 1 0 1 1 0 0 1");
}

#[test]
fn an_address_is_written_only_if_it_holds_the_whole_puzzle() {
    let scratch = Scratch::new();
    scratch.write("variant.puz", "use slitherlink\nrule count(fence) > 4");
    scratch.run("export variant.puz --format url").ends(2, &["usual rules", "variant.puz:2"]);
    run("export numberlink --fill true --format url").ends(2, &["`fill`"]);
    run("export sudoku-variants --white_dots '[[(0, 0), (0, 1)]]' --format url").ends(2, &["`white_dots`"]);
    run("export sudoku --side 8 --format url").ends(2, &["8 x 8"]);
    run("export star-battle --areas '{ a a b b a a / a a b b a a }' --format url").ends(2, &["several parts"]);
    run("export numberlink --ends '{ A . A }' --format url").ends(2, &["`A`"]);
    // A copy of the genre whose defaults have been changed is still not what the site means by it.
    scratch.write("strict.puz", scratch.run("generate numberlink --strict true --size 3x3").answer());
    scratch.run("export strict.puz --format url").ends(2, &["`strict`"]);
    for genre in ["sudoku", "sudoku --side 4", "slitherlink --size 4x4"] {
        let written = scratch.pipe("export - --format url", scratch.run(&format!("generate {genre}")).answer());
        assert_eq!(run(&format!("count {}", written.answer())).answer(), "1");
    }
}

#[test]
fn addresses_are_read_as_the_site_reads_them() {
    for (address, count) in [
        ("lits/4/2/800", "9"),
        ("kakuro/2/1/k-533", "1"),
        ("yajilin/b/3/3/d0.d", "1"),
        ("yajilin/3/3/d02d", "1"),
        ("type=player&slither/2/2/8c", "2"),
        ("slither/2/2/8c/anything", "2"),
    ] {
        assert_eq!(run(&format!("count https://puzz.link/p?{address}")).answer(), count, "{address}");
    }
    run("count https://puzz.link/p?slither/f/2/2/8c").ends(2, &["the flag `f`"]);
}
