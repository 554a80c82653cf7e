//! Books to print.

use crate::support::{Scratch, pipe, run};
use itertools::Itertools;
use puzzle_engine::{Book, Fonts, Language, PageSetup, Params, PuzzleFile, SearchOptions};

const SLITHERLINK: &str = "https://puzz.link/p?slither/5/5/cbcbcddad";

/// The texts of each page of an SVG.
fn pages(svg: &str) -> Vec<Vec<String>> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = |page: roxmltree::Node| {
        page.descendants()
            .filter(|node| node.has_tag_name("text"))
            .map(|node| node.text().unwrap().to_owned())
            .collect()
    };
    document.root_element().children().filter(|node| node.has_tag_name("g")).map(texts).collect()
}

fn book(arguments: &str) -> Vec<Vec<String>> {
    pages(run(&format!("book {arguments} --format svg")).answer())
}

fn times(pages: &[Vec<String>], words: &str) -> usize {
    pages.iter().map(|page| page.join(" ").matches(words).count()).sum()
}

fn pdf(title: &str) -> Result<Vec<u8>, puzzle_engine::Error> {
    let puzzle = PuzzleFile::shipped("creek")?.build(&Params::new())?;
    let book = Book::new([puzzle], Language::English, &SearchOptions::new())?;
    Ok(book.to_pdf(&PageSetup::new().title(title), &Fonts::new())?.bytes().to_vec())
}

#[test]
fn files_names_addresses_and_records_make_one_book_with_each_genres_rules_once() {
    let scratch = Scratch::new();
    scratch.write("a.puz", "use masyu").write("b.jsonl", "{\"puzzle\": \"akari\", \"level\": \"hard\"}\n".repeat(2));
    let pages = pages(scratch.run(&format!("book a.puz '{SLITHERLINK}' b.jsonl masyu --format svg")).answer());
    assert_eq!(["visiting every pearl", "along the grid lines", "Place bulbs"].map(|rule| times(&pages, rule)), [1; 3]);
    assert_eq!(times(&pages, "Answers"), 1);
    let (answers, puzzles) = pages.split_last().unwrap();
    for caption in ["1 Masyu", "2 Slitherlink", "3 Akari", "4 Akari", "5 Masyu"] {
        assert!(answers.join(" ").contains(caption), "{caption}: {answers:?}");
    }
    assert_eq!([times(puzzles, "3 hard"), times(puzzles, "4 hard")], [1, 1]);
    assert_eq!(times(&book("akari"), "1 easy"), 1);
}

#[test]
fn pages_have_the_size_and_the_number_of_puzzles_that_are_asked_for() {
    let records = "{\"puzzle\": \"akari\", \"level\": \"easy\"}\n".repeat(7);
    for (per_page, wanted) in [(1, &[1; 7][..]), (2, &[2, 2, 2, 1]), (5, &[5, 2]), (6, &[6, 1])] {
        let written = pipe(&format!("book - --per-page {per_page} --paper a5 --no-answers --format svg"), &records);
        let counts = pages(written.answer()).chunks(1).map(|page| times(page, "easy")).collect_vec();
        assert_eq!(counts, wanted);
    }
    assert!(run("book akari --paper 6x9in --page 2 --format svg").answer().contains(r#"width="6in" height="9in""#));
    run("book akari --paper 6x9 -o b.pdf").ends(2, &["6x9in"]);
    run("book akari --paper quarto -o b.pdf").ends(2, &["a5"]);
    run("book akari --per-page 0 -o b.pdf").ends(2, &["from 1 to"]);
    run("book akari --page 3 -o b.pdf").ends(2, &["from 1 to 2"]);
}

#[test]
fn puzzles_that_are_too_small_to_read_are_named() {
    run("book zebra --per-page 12 --format svg").ends(0, &["puzzle 1 is too small to read"]);
    assert_eq!(run("book zebra akari --format svg").err, "");
}

#[test]
fn a_genre_with_no_show_has_its_clues_printed() {
    let mosaic =
        "param clues: picture = { 4 . / . . }\nclue clues on cells: 0..9\ngrid box(clues)\nfind shaded on cells
        rule for c in clues: count(shaded[[c] + around(c)]) == clues[c]";
    assert_eq!(times(&pages(pipe("book - --no-answers --format svg", mosaic).answer()), "4"), 1);
}

#[test]
fn with_no_show_each_clue_is_drawn_as_its_own_show_would() {
    let file = "param across: list = [1, 2]\nparam downwards: list = [2, 1]\nparam rooms: picture = { a a / b b }
        clue across on rows: 0..9\nclue downwards on columns: 0..9\nclue rooms as rooms
        grid box(rooms)\nfind shaded on cells
        rule for line, n in zip(rows + columns, across + downwards): count(shaded[line]) == n
        rule for room in regions(rooms): any(shaded[room])";
    let shown = format!("{file}\nshow across as left\nshow downwards as top\nshow rooms as rooms");
    assert_eq!(pipe("solve -", file).answer(), pipe("solve -", shown).answer());
}

#[test]
fn several_cards_in_one_file_are_named_as_the_cause() {
    let deck = run("generate masyu --size 5 --cards 2").out;
    pipe("book - --format svg", deck).ends(2, &["several cards", "jsonl"]);
}

#[test]
fn black_and_white_has_only_greys_and_leaves_text_alone() {
    let written = run("book kanoodle coloured-nonogram --bw --title '<b> & fill=\"#ff0000\"' --format svg");
    written.ends(0, &["puzzle 2 has colours that look alike"]);
    let document = roxmltree::Document::parse(&written.out).unwrap();
    let colours = document.descendants().flat_map(|node| [node.attribute("fill"), node.attribute("stroke")]).flatten();
    let colours = colours.filter_map(|colour| colour.strip_prefix('#')).unique().collect_vec();
    assert!(
        colours.len() > 5 && colours.iter().all(|hex| hex[..2] == hex[2..4] && hex[..2] == hex[4..6]),
        "{colours:?}"
    );
    assert_eq!(pages(&written.out)[0][0], "<b> & fill=\"#ff0000\"");
}

#[test]
fn a_solver_is_told_what_the_grid_does_not_show() {
    assert_eq!(times(&book("star-battle"), "Stars: 1"), 1);
    assert_eq!(times(&book("zebra"), "The Norwegian keeps the dog"), 1);
    let variant = book("sudoku-variants --anti_knight true");
    assert_eq!([times(&variant, "knight's move"), times(&variant, "thermometer")], [1, 0]);
    // The grid has no shading, so each shaded shape is a ship of the fleet.
    let ships = run("book battleships --no-answers --format svg").answer().matches("fill=\"#44566e\"").count();
    assert_eq!(ships, 10);
}

#[test]
fn a_puzzle_with_no_solution_or_several_is_named() {
    let scratch = Scratch::new();
    scratch.write("none.puz", "use queens(n = 3)").write("two.puz", "use queens(n = 4)");
    let written = scratch.run("book none.puz akari two.puz --format svg");
    written.ends(1, &["none.puz has no solution", "puzzle 2 (two.puz) has several", "One of several solutions"]);
    scratch.write("old.pdf", "old").run("book none.puz -o old.pdf").ends(1, &["nothing to print"]);
    assert_eq!(scratch.read("old.pdf"), "old");
    pipe("book - -o b.pdf", "{\"puzzle\": \"akari\"}\n\n{\"puzzle\": \"grid 2 x\"}").ends(2, &["line 3 of <stdin>"]);
}

#[test]
fn books_and_decks_run_over_dates() {
    for command in ["book calendar", "generate calendar --level easy"] {
        let pages = pages(run(&format!("{command} --each date=12-30..12-31 --lang zh --format svg")).answer());
        let text = pages.concat().concat().replace(' ', "");
        assert_eq!(["12月30日", "12月31日", "答案"].map(|words| text.matches(words).count()), [2, 2, 1], "{text}");
    }
    assert_eq!(times(&book("akari calendar --set date=3-1"), "1 March"), 2);
    run("book akari masyu --each date -o b.pdf").ends(2, &["none of these puzzles has a param `date`"]);
}

#[test]
fn a_pdf_holds_its_fonts_and_never_lacks_a_letter() {
    let file = pdf("Ωmega №1").unwrap();
    let count = |word: &str| file.windows(word.len()).filter(|window| *window == word.as_bytes()).count();
    assert!(file.starts_with(b"%PDF"));
    assert_eq!([count("/MediaBox"), count("/FontFile2")], [2, 2]);
    assert_eq!(file, pdf("Ωmega №1").unwrap());

    let refusal = pdf("数独").unwrap_err().to_string();
    assert!(refusal.contains("`数` or `独`") && refusal.contains("fonts-noto-cjk"), "{refusal}");
    assert!(pdf("שלום").unwrap_err().to_string().contains("leftwards"));
    Scratch::new().write("a.ttf", "text").run("book akari --font a.ttf -o b.pdf").ends(2, &["not a font"]);
}

#[test]
fn a_length_to_cut_may_have_its_unit() {
    let cut = |kerf: &str| run(&format!("export pentominoes --format svg --kerf {kerf}"));
    assert_eq!(cut("0.15mm").answer(), cut("0.15").answer());
    cut("0,15").ends(2, &["with a point"]);
}
