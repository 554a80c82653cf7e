//! `generate` on puzzles with rules.

use std::sync::{Arc, Mutex};

use crate::genres::genres;
use crate::support::{Scratch, pipe, run};
use itertools::Itertools;
use puzzle_engine::{GenerateOptions, Params, PuzzleFile, SearchOptions};
use serde_json::{Value, json};

const LATIN: &str = "param givens: picture\ngrid box(givens)\nfind colour on cells: [\"red\", \"green\", \"blue\"]
rule for line in rows + columns: distinct(colour[line])\nrule for c in givens: colour[c] == givens[c]";

fn generated(arguments: &str) -> String {
    run(&format!("generate {arguments}")).answer().to_owned()
}

/// The words of the first picture, row by row.
fn picture(text: &str) -> Vec<Vec<&str>> {
    let inside = text.split_once("picture = {").unwrap().1.split_once('}').unwrap().0;
    inside.trim().lines().map(|row| row.split_whitespace().collect()).collect()
}

/// The labels of a param of the first puzzle, row by row.
fn labels(arguments: &str, param: &str) -> Vec<Vec<String>> {
    let deck = run(&format!("generate {arguments} --format json")).json();
    assert_eq!(pipe("count -", deck["puzzle"].as_str().unwrap()).answer(), "1", "{arguments}");
    let rows = deck["puzzles"][0]["params"][param].as_str().unwrap().trim_matches(['{', '}']).split('/');
    rows.map(|row| row.split_whitespace().map(str::to_owned).collect()).collect()
}

fn marks(labels: &[Vec<String>]) -> Vec<Vec<bool>> {
    labels.iter().map(|row| row.iter().map(|label| label != ".").collect()).collect()
}

fn clue_count(labels: &[Vec<String>]) -> usize {
    marks(labels).concat().into_iter().filter(|&is_clue| is_clue).count()
}

#[test]
fn every_genre_gives_a_new_puzzle_that_its_params_describe() {
    let options = SearchOptions::new().seed(1);
    for (name, file) in genres() {
        let request = match name {
            "zebra" => GenerateOptions::new(),
            "five-cells" | "pentominous" => GenerateOptions::new().size(4, 5),
            "araf" | "double-choco" => GenerateOptions::new().size(4, 4),
            "statue-park" => GenerateOptions::new().size(6, 8),
            _ => GenerateOptions::new().size(6, 6),
        };
        let deck = file.build(&Params::new()).unwrap().generate_deck(&request, &options);
        let deck = deck.unwrap_or_else(|error| panic!("{name}: {error}"));
        let made = &deck.challenges()[0];
        let params = made.params().iter().fold(Params::new(), |params, (name, value)| params.set(name, value));
        let written = PuzzleFile::parse(name, made.text()).unwrap().build(&Params::new()).unwrap();
        for puzzle in [Some(written), (name != "zebra").then(|| file.build(&params).unwrap())].into_iter().flatten() {
            assert_eq!(puzzle.count(&SearchOptions::new()).unwrap().to_u64(), Some(1), "{}", made.text());
            assert!(puzzle.verify(made.solution()).is_ok(), "{name}");
            assert!(name == "zebra" || puzzle.grid().rows() <= 6, "{name}");
        }
    }
}

/// Thinning switches clues off in one solver, and the audit builds the puzzle afresh without each.
#[test]
fn an_audit_finds_no_spare_clue_in_a_thinned_puzzle() {
    for (genre, seed) in
        ["sudoku", "futoshiki", "tapa", "slant", "heyawake", "skyscrapers"].into_iter().cartesian_product(0..3)
    {
        let audit = pipe("audit - --format json", generated(&format!("{genre} --size 4 --seed {seed}"))).json();
        assert_eq!((&audit["unique"], &audit["spare"]), (&json!(true), &json!([])), "{genre} {seed}");
    }
}

#[test]
fn puzzles_look_like_published_ones() {
    assert!((32..=48).contains(&clue_count(&labels("sudoku --level easy --seed 1", "clues"))));
    assert!(labels("hitori --size 4", "numbers").concat().iter().all(|number| "1234".contains(number)));
    assert!(clue_count(&labels("kakuro --size 7", "clues")) <= 13 + 12);
    let islands = marks(&labels("hashi --size 7", "islands"));
    let touch = |(row, column): (usize, usize)| {
        islands[row][column] && islands[row][column + 1] || islands[column][row] && islands[column + 1][row]
    };
    assert!(!(0..7).cartesian_product(0..6).any(touch));
}

#[test]
fn an_easy_puzzle_has_rooms_as_large_as_its_rules_need() {
    let rooms = labels("heyawake --size 10 --level easy", "rooms").concat();
    assert!((20..=40).contains(&rooms.iter().unique().count()));
}

#[test]
fn a_puzzle_that_needs_no_clue_can_be_easy() {
    for arguments in ["battleships --size 7x5", "nurimisaki --size 2"] {
        let text = generated(&format!("{arguments} --level easy --seed 3"));
        assert_eq!(pipe("count -", text).answer(), "1");
    }
}

#[test]
fn a_data_set_keeps_its_records_if_the_run_is_killed() {
    let scratch = Scratch::new();
    let mut engine = scratch.command("generate slitherlink --size 5 --cards 10000 -o set.jsonl").spawn().unwrap();
    while !scratch.path("set.jsonl").exists() && engine.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    engine.kill().unwrap();
    assert!(!engine.wait().unwrap().success());
    let first: Value = serde_json::from_str(scratch.read("set.jsonl").lines().next().unwrap()).unwrap();
    assert_eq!(first["level"], "easy");
}

#[test]
fn clues_and_rooms_can_be_symmetric() {
    for (genre, param) in [("slitherlink", "clues"), ("nurikabe", "clues"), ("slant", "clues")] {
        let turned = marks(&labels(&format!("{genre} --size 5x6 --symmetry rotate"), param)).concat();
        assert!(turned.iter().eq(turned.iter().rev()), "{genre}");
        let mirrored = marks(&labels(&format!("{genre} --size 5x6 --symmetry mirror"), param));
        assert!(mirrored.iter().all(|row| row.iter().eq(row.iter().rev())), "{genre}");
    }
    let cages = labels("kenken --size 5 --symmetry rotate", "cages").concat();
    let is_kept = |[a, b]: [usize; 2]| (cages[a] == cages[b]) == (cages[24 - a] == cages[24 - b]);
    assert!((0..25).array_combinations().all(is_kept));
    run("generate nonogram --symmetry rotate").ends(2, &["`--symmetry` does not apply"]);
    run("generate kanoodle --symmetry rotate").ends(2, &["`--symmetry` does not apply"]);
}

#[test]
fn the_number_of_clues_can_be_asked_for() {
    assert!((20..=21).contains(&clue_count(&labels("sudoku --size 6 --clue-count 20..21", "clues"))));
    assert_eq!(clue_count(&labels("akari --size 6 --clue-count 12", "walls")), 12);
    run("generate sudoku --clue-count 90..").ends(2, &["only 81 clues"]);
    run("generate sudoku --clue-count 30..20").ends(2, &["cannot end before it starts"]);
    run("generate lits --clue-count 5").ends(2, &["`--clue-count` does not apply"]);
}

#[test]
fn clues_can_be_kept() {
    assert_eq!(labels("slitherlink --keep '{ ..... / .30.. / ..... / ..... }'", "clues")[1][1..3], ["3", "0"]);
    assert_eq!(labels("akari --keep '{ ..... / .3... / ..... / ..... }'", "walls")[1][1], "3");
    assert_eq!(labels("hashi --keep '{ ..... / ..... / ..8.. / ..... / ..... }'", "islands")[2][2], "8");
    assert_eq!(labels("kenken --cages '{ aab / cdb / cdd }'", "cages").concat().concat(), "aabcdbcdd");
    assert_eq!(labels("sudoku --side 4 --clues '{ 12.. / .... / .... / .... }'", "clues")[0][..2], ["1", "2"]);
    run("generate slitherlink --keep '{ 303.. / ..... / ..... }'").ends(1, &["clues that must stay"]);
    run("generate slitherlink --keep '{ 3.. / ... }' --size 5").ends(2, &["5 x 5", "2 x 3"]);
    Scratch::new().write("none.txt", "").run("generate slitherlink --keep none.txt").ends(2, &["none.txt is empty"]);
    run("generate slitherlink --keep '{ 7.. / ... }'").ends(2, &["`7`"]);
}

#[test]
fn a_nonogram_shows_the_setters_picture() {
    let deck = run("generate nonogram --picture '{ .#.#. / ##### / .###. / ..#.. / ..... }' --format json").json();
    let params = json!({"across": "[[1, 1], [5], [3], [1], []]", "downwards": "[[1], [3], [3], [3], [1]]"});
    assert_eq!(deck["puzzles"][0]["params"], params);
    run("generate nonogram --picture '{ #. / .# }'").ends(1, &["r1c1", "change one or two"]);
    run("generate coloured-nonogram --picture '{ #. / .# }'").ends(2, &["cannot be #", "shows its value"]);
    run("generate tapa --picture '{ ##. / ##. }'").ends(1, &["breaks the rules"]);
    run("generate masyu --picture '{ ## }'").ends(2, &["does not apply"]);
}

#[test]
fn a_users_genre_generates_and_keeps_its_preferences() {
    const MOSAIC: &str = "param clues: picture = { 4 . . / . . 2 }
        clue clues on c in cells: 0..9 = count(shaded[[c] + around(c)])
        grid box(clues)\nfind shaded on cells
        rule for c in clues: count(shaded[[c] + around(c)]) == clues[c]
        prefer for c in clues: clues[c] != 4
        prefer count(shaded) == 9";
    let made = pipe("generate - --size 5x6 --format json", MOSAIC).json();
    assert_eq!(pipe("count -", made["puzzle"].as_str().unwrap()).answer(), "1");
    assert!(!made["puzzles"][0]["params"]["clues"].as_str().unwrap().contains('4'));
    assert_eq!(made["puzzles"][0]["solution"]["values"]["shaded"].to_string().matches("true").count(), 9);

    // Its walls shape the board, and it has no sketch.
    let akari = PuzzleFile::shipped("akari").unwrap();
    let unsketched = akari.text().unwrap().lines().filter(|line| !line.starts_with("sketch")).join("\n");
    assert_eq!(pipe("count -", pipe("generate - --size 5", unsketched).answer()).answer(), "1");
}

#[test]
fn mistakes_in_a_sketch_have_their_place() {
    let file = |more: &str| format!("use slitherlink\nsketch find wall on cells\n{more}");
    pipe("solve -", file("rule any(wall)")).ends(2, &["belongs to the sketch"]);
    pipe("generate - --size 4", file("sketch clue[c] = 1")).ends(2, &["no param `clue`", "`clues`"]);
    pipe("generate -", file("sketch clue[c] = 1")).ends(2, &["no param `clue`"]);
    pipe("generate -", file("sketch clues = 1")).ends(2, &["sketch CLUES[PLACE] = LABEL"]);
    pipe("generate -", file("sketch clues[c] = wal[c]")).ends(2, &["`wal`", "`wall`"]);
}

#[test]
fn sentences_are_clues() {
    const ROW: &str = "find Ann, Bob, Cy: 1..3\nrule distinct([Ann, Bob, Cy])\nrule \"Old\": Ann < Bob
        clue \"{a} lives left of {b}\" for a in [Ann, Bob, Cy] for b in [Ann, Bob, Cy]: a < b";
    let made = pipe("generate -", ROW).answer().to_owned();
    let sentences = made.lines().filter(|line| line.starts_with("rule \"")).collect_vec();
    assert_eq!(sentences.len(), 2, "{made}");
    for words in sentences.iter().map(|line| line.split([' ', '"']).collect_vec()) {
        assert_eq!([words[2], words[6]], [words[8], words[10]], "{made}");
    }
    assert_eq!(pipe("count -", &made).answer(), "1");
    assert_eq!(pipe("audit - --format json", ROW).json()["suggest"].as_array().unwrap().len(), 1);
}

#[test]
fn a_data_set_has_no_repeats_and_even_levels_on_any_number_of_threads() {
    let lines =
        |threads| generated(&format!("slitherlink --size 5 --cards 9 --format jsonl --steps --threads {threads}"));
    let text = lines(1);
    assert_eq!(text, lines(3));
    let records: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(records.iter().map(|record| &record["level"]).eq(["easy", "medium", "hard"].iter().cycle().take(9)));
    assert!(records.iter().map(|record| record["params"]["clues"].as_str().unwrap()).all_unique());
    assert!(records.iter().all(|record| record["steps"][0]["technique"].is_string() && record["solution"].is_object()));
    // There are only a few such puzzles, and their turned copies are not new.
    let few = run("generate slitherlink --size 1x2 --level easy --cards 30 --format jsonl");
    few.ends(3, &["gave up"]);
    assert!(few.out.lines().count() <= 4, "{}", few.out);
    run("generate sudoku --steps").ends(2, &["--format jsonl"]);
}

#[test]
fn undeclared_clues_are_learnt_from_the_sample() {
    for genre in ["masyu", "fillomino"] {
        let path = format!("{}/tests/saved/0.2/generated-{genre}.puz", env!("CARGO_MANIFEST_DIR"));
        let text = pipe("generate - --size 4x5", std::fs::read_to_string(path).unwrap()).answer().to_owned();
        assert_eq!(pipe("count -", &text).answer(), "1", "{text}");
        assert_eq!(picture(&text).iter().map(Vec::len).collect_vec(), [5; 4], "{text}");
    }
}

#[test]
fn no_clue_can_be_spared_and_the_loop_is_long() {
    let text = generated("slitherlink --size 5x5");
    let clues = picture(&text);
    for (row, column) in (0..5).cartesian_product(0..5).filter(|&(row, column)| clues[row][column] != ".") {
        let mut fewer = clues.clone();
        fewer[row][column] = ".";
        let fewer = fewer.iter().map(|row| row.join(" ")).join(" / ");
        assert_eq!(run(&format!("solve slitherlink --clues '{{{fewer}}}' --format json")).json()["unique"], false);
    }
    let solved = pipe("solve - --format json", &text).json();
    assert!(solved["solutions"][0]["values"]["fence"].as_array().unwrap().len() >= 18);
}

#[test]
fn the_level_is_that_of_the_steps() {
    let deck = run("generate masyu --size 7x7 --cards 3 --format json").json();
    for (card, level) in deck["puzzles"].as_array().unwrap().iter().zip_eq(["easy", "medium", "hard"]) {
        let path = pipe("solve - --steps --format json", card["puzzle"].as_str().unwrap()).json();
        assert_eq!([&card["level"], &path["level"]], [level; 2]);
    }
}

#[test]
fn the_seed_says_which() {
    let [first, again, other] = [1, 1, 2].map(|seed| generated(&format!("akari --size 5x5 --seed {seed}")));
    assert!(first == again && first != other);
}

#[test]
fn a_picture_needs_no_example_if_its_clues_are_values() {
    let text = pipe("generate - --size 3", LATIN).answer().to_owned();
    assert!(picture(&text).concat().iter().filter(|&&label| label != ".").count() <= 3);
    assert_eq!(pipe("count -", &text).answer(), "1");
}

#[test]
fn a_size_that_cannot_be_is_refused() {
    run("generate binairo --size 5x5").ends(2, &["no solution at this size"]);
    run("generate hashi --size 2x2").ends(2, &["`sketch`", "another `--size`"]);
    run("generate masyu --size 1x1").ends(2, &["cannot make"]);
    run("generate kenken --size 5x6").ends(2, &["5 x 6", "The board is square"]);
    run("generate pentominous --size 6x6").ends(2, &["6 x 6", "in fives"]);
    run("generate masyu --size 0x4").ends(2, &["at least one row"]);
    run("generate masyu --size 900x900").ends(2, &["2500"]);
    run("generate masyu --size big").ends(2, &["8x10"]);
    run("generate kakuro --size 4x4").ends(0, &["exactly one solution"]);
    run("generate sudoku-variants --block_rows 2 --block_columns 2").ends(0, &["exactly one solution"]);
    run("generate calendar --size 4x4").ends(2, &["--size"]);
    run("generate soma --size 4x4").ends(1, &["27 cells, but 48 must be filled"]);
}

#[test]
fn progress_only_rises_and_a_stop_is_obeyed() {
    let puzzle = PuzzleFile::shipped("akari").unwrap().build(&Params::new()).unwrap();
    let fractions = Arc::new(Mutex::new(Vec::new()));
    let log = fractions.clone();
    let options = SearchOptions::new().on_progress(move |progress| log.lock().unwrap().push(progress.fraction));
    puzzle.generate_deck(&GenerateOptions::new().size(5, 5), &options).unwrap();
    let fractions = fractions.lock().unwrap();
    assert!(fractions.len() > 5 && fractions.is_sorted() && fractions.last() <= Some(&1.0));
    assert!(puzzle.generate(&SearchOptions::new().stop_when(|| true)).unwrap_err().is_stopped());
}
