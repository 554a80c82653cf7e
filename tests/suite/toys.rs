//! Balls, pieces with several shapes and colours, and the pictures that show them.

use crate::support::{Scratch, pipe, run};
use puzzle_engine::kinds::{Argument, Arrangement, Kind, PackingRule, Registry, Type};
use puzzle_engine::{Params, PuzzleFile, SearchOptions, Violation};

/// The classic of two rods and two slabs, which go together in one way.
const TETRAHEDRON: &str = "grid tetrahedron 4
piece Rod (count = 2) { #### }
piece Slab (count = 2, lattice = square) { ### / ### }
constraint fill";

#[test]
fn every_command_works_on_a_heap_of_balls() {
    let scratch = Scratch::new();
    scratch.write("t.puz", TETRAHEDRON);
    assert_eq!(scratch.run("count t.puz").answer(), "3");
    assert_eq!(scratch.run("count t.puz --distinct").answer(), "1");
    assert_eq!(scratch.pipe("count -", scratch.run("export t.puz").answer()).answer(), "3");
    assert_eq!(scratch.pipe("count -", scratch.run("generate t.puz").answer()).answer(), "1");
    scratch.run("solve t.puz -o solved.json").answer();
    scratch.run("verify t.puz solved.json").answer();
    scratch.run("solve t.puz --steps").ends(0, &["Step 4 of 4", "Layer 1 is the bottom"]);
    scratch.run("solve t.puz --format svg").ends(0, &["layer 1 (bottom)"]);
    assert!(!scratch.run("check t.puz").answer().split("Slab").last().unwrap().contains("layer"));

    let mut position = "{.}".to_owned();
    for _ in 0..4 {
        let hint = scratch.run(&format!("hint t.puz --position '{position}' --format json")).json();
        position = hint["position"].as_str().unwrap().to_owned();
    }
    scratch.run(&format!("hint t.puz --position '{position}'")).ends(0, &["already a solution"]);
}

#[test]
fn only_a_flat_piece_of_balls_can_be_turned_onto_its_mirror_image() {
    let ways = |piece: &str| {
        let count = pipe("count -", format!("grid pyramid 4\npiece A {piece}"));
        count.answer().parse::<u32>().unwrap()
    };
    assert_eq!(ways("(flip = true) { ### / #.. }"), ways("{ ### / #.. }"));
    assert_eq!(ways("(flip = true) { ### | #.. / #.. | ... }"), 2 * ways("{ ### | #.. / #.. | ... }"));
}

#[test]
fn a_list_param_picks_from_a_set() {
    let text =
        "param chosen: list = [\"L\", \"T\", \"Y\"]\ngrid 5 x 3\npieces pentominoes (only = chosen)\nconstraint fill";
    assert_eq!(pipe("count -", text).answer(), "4");
    assert_eq!(pipe("count - --chosen [I,X,W]", text).answer(), "0");
    pipe("count - --chosen [L,T,Q]", text).ends(2, &["Q"]);
}

#[test]
fn a_colour_shows_in_pictures_and_nowhere_else() {
    let puzzle = |options: &str| format!("grid 2 x 4\npiece Blue (count = 4{options}) {{ ## }}\nconstraint fill");
    pipe("solve - --format svg", puzzle("")).ends(0, &["#0000ff"]);
    pipe("solve - --format svg", puzzle(", color = \"#ff8800\"")).ends(0, &["#ff8800"]);
    pipe("solve -", puzzle(", colour = ornage")).ends(2, &["`orange`"]);
    let shard = |options| pipe("count - --distinct --shard 1/1 --format json", puzzle(options)).answer().to_owned();
    assert_eq!(shard(""), shard(", colour = red"));
}

#[test]
fn an_option_of_a_kind_wins_over_a_built_in_one() {
    struct Anything;
    impl PackingRule for Anything {
        fn check(&self, _: &Arrangement<'_>) -> Result<(), Violation> {
            Ok(())
        }
    }
    for name in ["colour", "color", "only", "lattice"] {
        let kind = Kind::packing("own", "", move |arguments| {
            assert_eq!(arguments.piece_option(&arguments.pieces()[0], name).unwrap().number()?, 7);
            Ok(Anything)
        });
        let registry = Registry::new().with(kind.piece_option(Argument::new(name, Type::Other("N"), "")));
        let file =
            PuzzleFile::parse_with("own.puz", &format!("grid 1 x 2\npiece A ({name} = 7)\nconstraint own"), &registry);
        let count = file.unwrap().build(&Params::new()).unwrap().count(&SearchOptions::new()).unwrap();
        assert_eq!(count.to_u64(), Some(2));
    }
}

#[test]
fn cells_that_must_stay_open_stand_out_on_an_unfinished_board() {
    run("hint calendar --date 12-3").ends(0, &["(Dec)", "(3)"]);
    assert!(!run("solve calendar --date 12-3").answer().contains("(Dec)"));
}

#[test]
fn a_hint_says_why_in_every_format() {
    let corner = "grid 2 x 3\npiece L { #. / ## }\npiece J { #. / ## }\nconstraint fill";
    let hint = |format: &str| pipe(&format!("hint - --position '{{J../JJ.}}' --format {format}"), corner);
    hint("text").ends(0, &["<L>", "Why: only L can cover r1c2"]);
    hint("svg").ends(0, &["only L can cover r1c2", "<circle"]);
    assert_eq!(hint("json").json()["because"][0]["cells"], serde_json::json!([[0, 1]]));
}

#[test]
fn a_list_of_shapes_has_copies_where_they_can_be_moved_onto_each_other() {
    let count = |options: &str, bank: &str| {
        let text = format!("param bank: list\ngrid 2 x 3\npieces shapes(bank) {options}\nconstraint fill");
        pipe(&format!("count - --bank '{bank}'"), text)
    };
    assert_eq!(count("", "[{##}, {#/#}, {##}]").answer(), "3");
    assert_eq!(count("(rotate = false)", "[{##}, {#/#}, {##}]").answer(), "2");
    assert_eq!(count("(count = 0..1)", "[{##/#.}, {.#/##}, {###}]").answer(), "2");
    assert_eq!(count("(count = 0..1)", "[tetrominoes, {##}]").answer(), "6");
    count("", "[{##}, L]").ends(2, &["a shape", "pentominoes"]);
}

#[test]
fn an_unsolved_printed_grid_shows_its_bank_of_shapes() {
    let drawn = |bank: &str| run(&format!("check statue-park --bank '{bank}' --format svg")).answer().to_owned();
    // The grid has no shading, so each shaded shape is one of the bank.
    let shapes = |bank: &str| drawn(bank).matches("fill=\"#44566e\"").count();
    assert_eq!([shapes("[tetrominoes]"), shapes("[tetrominoes, tetrominoes]")], [5, 10]);
}
