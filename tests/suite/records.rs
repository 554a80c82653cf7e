//! Files of records, and verdicts on their answers.

use crate::support::{Run, Scratch, pipe, run};
use serde_json::{Value, json};

const CLUES: &str = "{1 . . . / . . 1 . / . 3 . . / . . . 4}";
const RIGHT: &str = "1 2 4 3\n3 4 1 2\n4 3 2 1\n2 1 3 4";
const WRONG: &str = "1 2 4 3\n3 4 1 2\n4 3 2 1\n2 1 4 4";

fn record(more: Value) -> String {
    let mut record = json!({"params": {"clues": CLUES, "side": 4}});
    record.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    format!("{record}\n")
}

/// The line and the status of each verdict.
fn verdicts(run: &Run) -> Vec<String> {
    let verdicts = run.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    verdicts.map(|verdict| format!("{} {}", verdict["line"], verdict["status"].as_str().unwrap())).collect()
}

#[test]
fn each_line_gets_its_verdict_and_a_bad_one_stops_nothing() {
    let lines = [
        record(json!({"answer": RIGHT})),
        record(json!({"answer": WRONG, "id": "b"})),
        "{\"params\": {\n\n".to_owned(),
        record(json!({"answer": "I do not know."})),
        // An empty answer is not made up for by the record's own solution.
        record(json!({"answer": null, "solution": RIGHT})),
        record(json!({"answer": [[1, 2, 4, 3], [3, 4, 1, 2], [4, 3, 2, 1], [2, 1, 3, 4]]})),
        record(json!({"answer": 1243341243212134u64})),
    ];
    let wanted = ["1 valid", "2 invalid", "3 error", "5 unreadable", "6 unanswered", "7 valid", "8 valid"];
    let scratch = Scratch::new();
    let utf_16: Vec<u8> = format!("\u{feff}{}", lines.concat()).encode_utf16().flat_map(u16::to_le_bytes).collect();
    scratch
        .write("a.jsonl", lines.concat())
        .write("b.txt", lines.concat().replace("}\n", "}\r\n"))
        .write("c.jsonl", utf_16);
    for arguments in ["a.jsonl --threads 1", "a.jsonl --threads 3", "b.txt", "c.jsonl"] {
        let judged = scratch.run(&format!("verify sudoku {arguments} --format jsonl"));
        assert_eq!((judged.code, verdicts(&judged)), (2, wanted.map(String::from).into()), "{arguments}");
    }
    scratch
        .run("verify sudoku a.jsonl")
        .ends(2, &["line 2 (b): wrong: ", "line 3: bad record", "3 of 7 answers valid"]);
    let all = scratch.run("verify sudoku a.jsonl --format json").json();
    assert_eq!([&all["counts"]["valid"], &all["verdicts"][1]["id"]], [&json!(3), &json!("b")]);
    pipe("verify sudoku -", lines[..2].concat()).ends(1, &["1 wrong"]);
    pipe("verify sudoku -", &lines[0]).ends(0, &["1 of 1"]);
    pipe("verify -", &lines[0]).ends(2, &["no whole `puzzle`"]);
}

#[test]
fn a_solution_that_stands_in_for_an_answer_is_counted_apart() {
    let lines = [record(json!({"answer": RIGHT})), record(json!({"solution": RIGHT}))];
    pipe("verify sudoku -", lines.concat()).ends(0, &["for 1 record with no `answer`"]);
    pipe("verify sudoku -", &lines[1]).ends(0, &["1 of 1 solution valid"]);
}

#[test]
fn answers_in_a_file_of_their_own_go_line_by_line() {
    let scratch = Scratch::new();
    let whole = run(&format!("generate sudoku --side 4 --clues '{CLUES}' --format json")).json()["puzzle"].clone();
    let solved = pipe("solve - --format json", whole.as_str().unwrap()).json()["solutions"][0].clone();
    let own = json!({"puzzle": whole, "solution": solved, "id": 7});
    scratch.write("own.jsonl", format!("{own}\n").repeat(3));
    scratch.write("saved.jsonl", format!("{solved}\n\n{}\n{solved}", json!({"id": 8, "answer": solved})));
    let judged = scratch.run("verify own.jsonl saved.jsonl --format jsonl");
    assert_eq!(verdicts(&judged), ["1 valid", "2 unanswered", "3 error", "4 error"]);
    scratch.run("verify own.jsonl").ends(0, &["3 of 3"]);

    scratch.write("data.jsonl", record(json!({})).repeat(3));
    scratch.write("answers.txt", format!("```text\n1243341243212134\n{}\n```\n", json!(WRONG)));
    let judged = scratch.run("verify sudoku data.jsonl answers.txt --format jsonl");
    assert_eq!(
        (judged.code, verdicts(&judged)),
        (1, ["1 valid", "2 invalid", "3 unanswered"].map(String::from).into())
    );
}

#[test]
fn records_may_be_listed_in_one_document() {
    let records = [RIGHT, WRONG]
        .map(|answer| json!({"puzzle": "sudoku", "params": {"clues": CLUES, "side": "4"}, "answer": answer}));
    let generated = json!({"status": "generated", "puzzle": "sudoku", "puzzles": records});
    for text in
        [generated.to_string(), format!("{generated:#}"), json!(records).to_string(), format!("{:#}", json!(records))]
    {
        Scratch::new().write("a.json", &text).run("verify a.json").ends(1, &["record 1: valid", "record 2: wrong"]);
    }
    pipe("verify -", "").ends(2, &["no records"]);
    Scratch::new().write("a.jsonl", records[0].to_string()).run("solve a.jsonl").ends(2, &["`book`"]);
}
