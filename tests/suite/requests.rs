//! The request layer, through JSON as another language uses it, and the data that the command prints from it.

use puzzle_engine::request::Session;
use puzzle_engine::{Language, Loader, SearchOptions};
use serde_json::{Value, json};

use crate::support::{pipe, run};

const SMALL_SUDOKU: &str = "use sudoku(side = 4, clues = { 12.. / 34.. / ..4. / ...1 })";

fn ask_in(language: Language, ask: &str, text: &str, mut request: Value) -> Value {
    (request["ask"], request["source"]) = (ask.into(), json!({"name": "test.puz", "text": text}));
    match Session::new(SearchOptions::new()).answer(serde_json::from_value(request).unwrap(), language) {
        Ok(reply) => json!(reply)["answer"].clone(),
        Err(problem) => json!(problem),
    }
}

pub fn ask(ask: &str, text: &str, request: Value) -> Value {
    ask_in(Language::English, ask, text, request)
}

#[test]
fn check_describes_pieces_cells_and_clues() {
    let calendar = run("check calendar --date 12-3 --format json").json();
    assert_eq!(calendar["params"][0]["value"], json!({"month": 12, "day": 3}));
    let puzzle = &calendar["puzzle"];
    assert_eq!((&puzzle["cells"][1], &puzzle["size"]), (&json!({"at": [0, 1, 0], "label": "Feb"}), &json!([7, 7, 1])));
    assert_eq!(puzzle["open"], json!([[1, 5, 0], [2, 2, 0]]));

    let text = "grid 1 x 3\npiece D (colour = red, count = any) { ## }\nconstraint given({ D D . })";
    let puzzle = &pipe("check - --format json", text).json()["puzzle"];
    let shape = json!([{"at": [0, 0, 0], "label": null}, {"at": [0, 1, 0], "label": null}]);
    let piece = json!({"name": "D", "colour": "#ff0000", "least": 0, "most": null, "shapes": [shape], "edges": null});
    assert_eq!((&puzzle["pieces"][0], &puzzle["givens"][0]["piece"]), (&piece, &json!("D")));

    let puzzle = &run("check slitherlink --clues '{ 3 . / . 1 }' --format json").json()["puzzle"];
    assert_eq!(puzzle["clues"][1], json!({"at": [1, 1, 0], "label": "1", "picture": "clues"}));
    assert_eq!(
        (&puzzle["unknowns"][0]["on"], &puzzle["unknowns"][0]["values"]),
        (&json!("edges"), &json!([false, true]))
    );
    assert_eq!(run("check sudoku --format json").json()["puzzle"]["clues"].as_array().unwrap().len(), 21);
}

#[test]
fn every_shipped_puzzle_is_described_in_json_and_toml() {
    for shipped in ask("catalog", "", json!({})).as_array().unwrap() {
        let name = shipped["name"].as_str().unwrap();
        let described: toml::Table = run(&format!("check {name} --format toml")).answer().parse().unwrap();
        assert_eq!(described["puzzle"]["title"].as_str(), shipped["title"].as_str(), "{name}");
    }
}

#[test]
fn an_error_is_json_when_the_answer_would_be() {
    let failed = pipe("solve - --format json", "grid 2 x 2\nconstraint fil");
    let (answer, error) = (failed.json(), &failed.json()["error"]);
    assert_eq!((failed.code, &answer["status"], &error["hint"]), (2, &json!("error"), &json!("did you mean `fill`?")));
    assert_eq!(error["locations"][0]["start"], json!([2, 12]));
    assert!(failed.err.contains("did you mean `fill`?"));
    for line in
        ["solve nothing.puz --format json", "count queens --format=json --n x", "solve queens --format json --nonsense"]
    {
        assert_eq!(run(line).json()["status"], "error", "{line}");
    }
    assert_eq!(run("generate queens --n 3 --format json").json()["status"], "unsolvable");
    assert_eq!(run("solve nothing.puz").out, "");
    // Output that has begun closes itself, and gets no second object.
    assert_eq!(
        pipe("solve sudoku --each clues=- --format json", format!("{}\nnonsense\n", ".".repeat(81))).json()["status"],
        "stopped"
    );
}

#[test]
fn marks_are_written_as_the_values_of_one_unknown() {
    let board = &ask("describe", SMALL_SUDOKU, json!({}))["board"];
    let unknown = &board["sheet"]["unknowns"][0];
    assert_eq!((&board["tray"], &unknown["values"]), (&Value::Null, &json!([1, 2, 3, 4])));
    assert_eq!(unknown["places"].as_array().unwrap().len(), 10);

    let mut entries = Vec::new();
    loop {
        let hint = ask("hint", SMALL_SUDOKU, json!({"position": {"entries": entries}}));
        if hint["advice"] != "next" {
            break assert_eq!(hint["advice"], "finished", "{hint}");
        }
        entries.extend_from_slice(hint["step"]["entries"].as_array().unwrap());
    }
    assert_eq!(ask("view", SMALL_SUDOKU, json!({"position": {"entries": entries}}))["solved"], true);

    let repeated = json!({"unknown": "piece", "cells": [[0, 2, 0]], "value": 1});
    let hint = ask("hint", SMALL_SUDOKU, json!({"position": {"entries": [repeated]}}));
    assert_eq!((&hint["advice"], &hint["step"]["entries"][0]), (&json!("take_back"), &repeated));
    let placed = json!({"placements": [{"piece": "1", "cells": [[0, 2, 0]]}, {"piece": "3", "cells": [[0, 0, 0]]}]});
    assert_eq!(ask("carry", SMALL_SUDOKU, json!({"position": placed}))["entries"], json!([repeated]));
}

#[test]
fn a_cross_is_a_mark_that_is_false() {
    let cross = json!({"unknown": "piece", "cells": [[0, 0, 0]], "value": false});
    let hint = ask("hint", "use star-battle", json!({"position": {"entries": [cross]}}));
    assert_eq!((&hint["advice"], &hint["step"]["entries"]), (&json!("take_back"), &json!([cross])));
}

#[test]
fn answers_and_problems_come_in_the_language_that_is_asked_for() {
    let wrong = SMALL_SUDOKU.replace("...1", "1..1");
    let solved = ask_in(Language::Chinese, "solve", &wrong, json!({"index": 0, "distinct": false}));
    assert!(
        solved["reason"].as_str().unwrap().contains("无法同时满足") && solved["because"][0]["cells"].is_array(),
        "{solved}"
    );
    assert_eq!(ask_in(Language::Chinese, "describe", SMALL_SUDOKU, json!({}))["puzzle"]["title"], "数独");

    let problem = ask("generate", "use calendar(date = \"12-3\")", json!({"seed": 1, "size": [3, 3]}));
    assert!(problem["words"]["id"].is_string() && !problem["message"].as_str().unwrap().contains("--"), "{problem}");
}

#[test]
fn lists_of_cells_are_told_from_other_lists() {
    let chains = ask("chains", include_str!("../../puzzles/sudoku-variants.puz"), json!({}));
    let sorts = ["arrows", "black_dots", "thermometers", "white_dots", "sandwich_rows"].map(|name| &chains[name]);
    assert_eq!(json!(sorts), json!(["line", "pair", "line", "pair", null]));
}

#[test]
fn a_day_has_one_name_in_every_language() {
    let day = |language| ask_in(language, "describe", "use calendar(date = 12-3)", json!({}))["day"].clone();
    assert_eq!([day(Language::English), day(Language::Chinese)], ["3 December", "3 December"]);
}

#[test]
fn a_star_is_described_as_it_is_drawn() {
    let described = ask("describe", "use star-battle", json!({}));
    assert_eq!(described["board"]["sheet"]["unknowns"][0]["symbol"], "★");
    assert!(described["puzzle"]["rules"][0].as_str().unwrap().contains('★'));
}

/// Whether a player would write this entry: it is not given, and says more than that a place is empty.
fn is_drawn(entry: &Value, sheet: &Value) -> bool {
    let unknown = sheet["unknowns"].as_array().unwrap().iter().find(|unknown| unknown["name"] == entry["unknown"]);
    let (unknown, value) = (unknown.unwrap(), &entry["value"]);
    let is_empty = match unknown["on"].as_str().unwrap() {
        "walls" => *value == true,
        "cells" | "nothing" => *value == false || *value == unknown["blank"],
        _ => *value == false || *value == 0,
    };
    !is_empty && unknown["places"].as_array().unwrap().contains(&entry["cells"])
}

#[test]
fn every_shipped_sheet_is_solved_by_what_a_player_draws() {
    let size = |view: &Value| view["svg"].as_str().unwrap().lines().next().unwrap().to_owned();
    for shipped in ask("catalog", "", json!({})).as_array().unwrap() {
        let (name, text) = (&shipped["name"], shipped["text"].as_str().unwrap());
        // Clues that are sentences stand on no sheet.
        if !text.contains("\nclue ") || text.contains("\nclue \"") {
            continue;
        }
        let sheet = &ask("describe", text, json!({}))["board"]["sheet"];
        let mut position = ask("solve", text, json!({"index": 0, "distinct": false}))["position"].clone();
        position["entries"].as_array_mut().unwrap().retain(|entry| is_drawn(entry, sheet));
        let [start, end] = [json!({}), position].map(|position| ask("view", text, json!({"position": position})));
        assert_eq!((&start["solved"], &end["solved"]), (&json!(false), &json!(true)), "{name}");
        assert!(start["svg"] != end["svg"] && size(&start) == size(&end), "{name}");
    }
}

#[test]
fn colours_are_offered_with_their_blank() {
    let unknown = &ask("describe", include_str!("../pictures/colours.puz"), json!({}))["board"]["sheet"]["unknowns"][0];
    assert_eq!(
        (&unknown["blank"], &unknown["colours"]),
        (&json!("."), &json!([null, "#ffd700", "#d1302f", "#000000"]))
    );
}

#[test]
fn a_printed_stone_or_wall_is_not_drawn_again() {
    let places = |text: &str| ask("describe", text, json!({}))["board"]["sheet"]["unknowns"][0]["places"].clone();
    let stones = "grid 1 x 2\nfind black on cells\nrule black[0, 0]\nshow { b . } as circles\nshow black as circles";
    assert_eq!(places(stones), json!([[[0, 1, 0]]]));
    let walls = "grid 1 x 3\nfind same on links\nrule not same[links[0]]\nshow [links[0]] as walls\nshow same as rooms";
    assert_eq!(places(walls), json!([[[0, 1, 0], [0, 2, 0]]]));
}

#[test]
fn every_shipped_puzzle_has_its_rules_and_captions_in_chinese() {
    let is_chinese = |text: &str| text.chars().any(|letter| ('一'..='鿿').contains(&letter));
    for name in Loader::shipped_names() {
        let file = Loader::new().shipped(name).unwrap();
        let about = file.about_in(Language::Chinese);
        assert!(!about.is_empty() && about.into_iter().all(is_chinese), "{name}");
        assert!(file.params().all(|param| is_chinese(param.caption_in(Language::Chinese))), "{name}");
    }
    let described = ask_in(Language::Chinese, "describe", "use queens", json!({}));
    assert!(described["about"][0].as_str().unwrap().contains("皇后"));
    assert_eq!(described["params"][0]["caption"], "边长");
}

#[test]
fn a_mark_on_a_tile_follows_the_game() {
    let rules = "grid { K K / A A }\nconstraint connect\nconstraint clear\n";
    let text = format!(r#"{rules}show [c for c in cells if tile[c] == "A" and tile[0, 0] != 0] as "*""#);
    let badges = |moves: Value| {
        let view = ask("view", &text, json!({"position": {"placements": [], "entries": [], "moves": moves}}));
        view["squares"].as_array().unwrap().iter().map(|square| square["badge"].clone()).collect::<Value>()
    };
    assert_eq!(badges(json!([])), json!([null, null, "*", "*"]));
    assert_eq!(badges(json!([[[0, 0, 0], [0, 1, 0]]])), json!([null, null]));
    assert_eq!(pipe("check - --format svg", &text).answer().matches(">*<").count(), 2);
    pipe("hint -", &text).ends(0, &["* (1, 0) (1, 1)"]);
    pipe("check -", format!("{rules}show rows as paths")).ends(2, &["can only put a mark on tiles"]);
    pipe("check -", format!("{rules}show [move.from] as \"*\"")).ends(2, &["cannot read `move`"]);
}

#[test]
fn a_move_with_one_way_steps_replays() {
    let text = "grid { A . A }\nconstraint connect(steps = [(0, -1)])\nconstraint clear";
    let at = |moves: Value| json!({"placements": [], "entries": [], "moves": moves});
    let linked = ask("link", text, json!({"position": at(json!([])), "from": [0, 0, 0], "to": [0, 2, 0]}));
    assert_eq!(linked["path"], json!([[0, 2, 0], [0, 1, 0], [0, 0, 0]]));
    for path in [linked["path"].clone(), json!([[0, 0, 0], [0, 1, 0], [0, 2, 0]])] {
        assert_eq!(ask("view", text, json!({"position": at(json!([path]))}))["solved"], true);
        assert_eq!(ask("carry", text, json!({"position": at(json!([path]))}))["moves"], json!([linked["path"]]));
    }
}
