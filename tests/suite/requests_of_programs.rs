//! The requests that the packages make and the page does not, through JSON.

use puzzle_engine::request::Session;
use puzzle_engine::{Language, SearchOptions};
use serde_json::{Value, json};

struct Client(Session);

impl Client {
    fn new() -> Self {
        Self(Session::new(SearchOptions::new()))
    }

    fn ask(&mut self, ask: &str, source: &Value, mut request: Value) -> Value {
        (request["ask"], request["source"]) = (ask.into(), source.clone());
        match self.0.answer(serde_json::from_value(request).unwrap(), Language::English) {
            Ok(reply) => json!(reply)["answer"].clone(),
            Err(problem) => json!(problem),
        }
    }

    fn solve(&mut self, source: &Value) -> Value {
        self.ask("solutions", source, json!({"limit": 1}))["solutions"][0].clone()
    }

    fn count(&mut self, source: &Value) -> Value {
        self.ask("count", source, json!({"distinct": false}))["count"].clone()
    }
}

fn shipped(name: &str, values: Value) -> Value {
    json!({"shipped": name, "values": values})
}

fn sudoku(clues: impl Into<Value>) -> Value {
    shipped("sudoku", json!({"side": 4, "clues": clues.into()}))
}

const CLUES: [&str; 6] = [
    "1..4.4..2..3.3..",
    "12..34....4....1",
    "1...............",
    "11..............",
    "1..4.4..2..3.3.1\n",
    "{ 1..4 / .4.. / 2..3 / .3.. }",
];

#[test]
fn values_are_typed_and_their_names_are_checked() {
    let mut client = Client::new();
    for date in [json!("12-3"), json!("2026-12-03"), json!({"month": 12, "day": 3})] {
        assert_eq!(client.count(&shipped("calendar", json!({"date": date}))), "67");
    }
    let rows = json!([[1, 0, null, 4], [0, 4, 0, 0], [2, 0, 0, 3], [0, 3, 0, 0]]);
    assert_eq!(client.solve(&sudoku(rows))["rows"][0], json!([1, 2, 3, 4]));
    assert_eq!(client.ask("load", &shipped("queens", json!({"m": 4})), json!({}))["severity"], "error");

    // What a description gives can be given back.
    for name in ["genius-square", "akari", "lianliankan", "futoshiki", "skyscrapers", "nonogram"] {
        let sample = shipped(name, json!({}));
        let params = client.ask("describe", &sample, json!({}))["params"].clone();
        let value = |param: &Value| (param["name"].as_str().unwrap().to_owned(), param["value"].clone());
        let values: Value = params.as_array().unwrap().iter().map(value).collect();
        assert_eq!(client.solve(&shipped(name, values)), client.solve(&sample), "{name}");
    }
}

#[test]
fn a_loop_and_a_batch_answer_as_fresh_sessions_do() {
    let (mut looping, mut counts) = (Client::new(), Vec::new());
    for clues in CLUES.iter().chain(&["12345...........", CLUES[0]]) {
        let source = sudoku(*clues);
        assert_eq!(looping.ask("load", &source, json!({})), Client::new().ask("load", &source, json!({})));
        assert_eq!(looping.solve(&source), Client::new().solve(&source), "{clues}");
        counts.push(looping.count(&source));
        assert_eq!(counts.last(), Some(&Client::new().count(&source)), "{clues}");
    }
    let load = serde_json::from_value(json!({"ask": "load", "source": sudoku(CLUES[1])})).unwrap();
    assert!(looping.0.answer_at_once(&load, Language::English.into()).is_some());

    let counted = looping.ask("batch", &sudoku(""), json!({"each": "clues", "values": CLUES, "count": true}));
    assert_eq!(counted["counts"], json!(counts[..CLUES.len()]));
    let solved = looping.ask("batch", &sudoku(""), json!({"each": "clues", "values": CLUES}));
    assert_eq!((&solved["solutions"][0], &solved["solutions"][3]), (&looping.solve(&sudoku(CLUES[0])), &Value::Null));
    let bad = json!({"each": "n", "values": [4, "four"], "count": true, "from": 10});
    assert_eq!(looping.ask("batch", &shipped("queens", json!({})), bad)["locations"][0]["file"], "n[11]");
}

#[test]
fn solutions_come_in_batches_from_any_index_and_verify() {
    let (mut client, queens) = (Client::new(), shipped("queens", json!({"n": 6})));
    let mut found = Vec::new();
    let mut listed = client.ask("solutions", &queens, json!({"limit": 2}));
    while let Some(some) = listed["solutions"].as_array().filter(|some| !some.is_empty()) {
        found.extend(some.clone());
        listed = client.ask("more", &Value::Null, json!({"limit": 2}));
    }
    assert_eq!(found.len(), 4);
    assert_eq!(client.ask("solutions", &queens, json!({"limit": 1, "from": 2}))["solutions"][0], found[2]);
    assert_eq!(client.ask("verify", &queens, json!({"position": found[3]})), Value::Null);
    assert!(client.ask("verify", &queens, json!({"position": {}}))["message"].is_string());

    let wrong = json!({"position": {"text": "[[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,1,2]]"}});
    assert!(client.ask("verify", &sudoku(CLUES[0]), wrong)["cells"][0].is_array());
    assert!(client.ask("solutions", &sudoku(CLUES[3]), json!({"limit": 1, "explain": true}))["reason"].is_string());
}

#[test]
fn steps_fill_the_board_and_a_source_may_start_from_a_position() {
    let (mut client, mut source) = (Client::new(), sudoku(CLUES[4]));
    let route = client.ask("steps", &source, json!({}));
    let entries = route["steps"].as_array().unwrap().iter().map(|step| step["step"]["entries"].as_array().unwrap());
    assert_eq!((entries.flatten().count(), &route["level"]), (9, &json!("easy")));
    assert_eq!(client.ask("steps", &sudoku(CLUES[3]), json!({}))["cause"], "unsolvable");

    source["position"] = json!({"text": "{ 13.4 / .4.. / 2..3 / .3.. }"});
    assert_eq!(client.count(&source), "0");
}

#[test]
fn shards_add_up_and_a_matrix_is_lists() {
    let (mut client, queens) = (Client::new(), shipped("queens", json!({})));
    let mut shard =
        |index| json!(["", client.ask("count", &queens, json!({"distinct": false, "shard": [index, 2]}))["text"]]);
    let shards = [shard(1), shard(2)];
    assert_eq!(client.ask("merge", &Value::Null, json!({"shards": shards}))["count"], "92");

    let options = json!([["a", "x:red"], ["b", "x:blue"], ["b", "x:red"]]);
    let matrix = json!({"matrix": {"options": options, "secondary": ["x"]}});
    assert_eq!(client.solve(&matrix)["options"], json!([0, 2]));
    assert_eq!(client.ask("verify", &matrix, json!({"position": {"options": [0, 2]}})), Value::Null);
}

#[test]
fn a_lost_game_is_reshuffled_and_used_files_go_by_their_paths() {
    let (mut client, mut game) = (Client::new(), shipped("shisen-sho", json!({"board": [["A", "B"], ["B", "A"]]})));
    assert_eq!(client.ask("moves", &game, json!({"position": {}})), json!([]));
    game["position"] = client.ask("reshuffle", &game, json!({"position": {}, "seed": 1}));
    assert_eq!(client.ask("moves", &game, json!({"position": {}})).as_array().unwrap().len(), 2);

    let files = json!({"top/a/x.puz": "use \"y.puz\"", "top/a/y.puz": "use queens(n = 6)", "y.puz": "use queens"});
    assert_eq!(client.count(&json!({"name": "top/main.puz", "text": "use \"a/x.puz\"", "files": files})), "4");
}
