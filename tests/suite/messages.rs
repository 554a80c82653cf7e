//! The catalogue of messages: both languages and the source agree, and messages are worded as they should be.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::Entry;
use puzzle_engine::{Cell, Error, Language, Loader, Message, PuzzleFile, Violation, message};

use crate::architecture::{code, files_in, source};
use crate::support::{Scratch, pipe, run};

/// The names of the arguments of each id.
type Signatures = BTreeMap<String, BTreeSet<String>>;

fn name_at(text: &str) -> String {
    text.trim_start().chars().take_while(|&c| c.is_ascii_alphanumeric() || c == '_').collect()
}

fn catalogue(language: Language) -> Signatures {
    let built_in = code(&source("base/message/catalogue.rs"));
    let mut found = Signatures::new();
    for file in files_in(&source("base/message").join(language.code())) {
        let area = file.file_stem().unwrap().to_str().unwrap();
        assert!(built_in.contains(&format!("\"{area}\"")), "catalogue.rs lacks {area}");
        let text = std::fs::read_to_string(&file).unwrap();
        let resource = fluent_syntax::parser::parse(text.as_str())
            .unwrap_or_else(|(_, faults)| panic!("{}: {faults:?}", file.display()));
        for entry in resource.body {
            let Entry::Message(message) = entry else { continue };
            let id = message.id.name;
            assert!(text.contains(&format!("\n{id} =")), "{id} is not written as the catalogue searches for it");
            let tree = format!("{:?}", message.value);
            assert!(!tree.contains("MessageReference") && !tree.contains("TermReference"), "{id} must stand alone");
            let variables = tree.split("VariableReference { id: Identifier { name: \"").skip(1).map(name_at);
            assert!(found.insert(id.to_owned(), variables.collect()).is_none(), "{id} is defined twice");
        }
    }
    found
}

/// The names of the arguments of a `message!`, from the text after its id.
fn argument_names(call: &str) -> BTreeSet<String> {
    let (mut names, mut depth, mut is_in_string) = (BTreeSet::new(), 0, false);
    let mut marks = call.char_indices();
    while let Some((offset, mark)) = marks.next() {
        match mark {
            '\\' => _ = marks.next(),
            '"' => is_in_string = !is_in_string,
            _ if is_in_string => {}
            '(' | '[' | '{' => depth += 1,
            ')' if depth == 0 => break,
            ')' | ']' | '}' => depth -= 1,
            ',' if depth == 0 => _ = names.insert(name_at(&call[offset + 1..])),
            _ => {}
        }
    }
    names.remove("");
    names
}

/// Each `message!` in the source: its id, and the names of its arguments.
fn uses() -> Vec<(String, BTreeSet<String>)> {
    let files = files_in(&source("")).into_iter().filter(|file| file.extension().is_some_and(|end| end == "rs"));
    let mut found = Vec::new();
    for code in files.map(|file| code(&file)) {
        for (offset, opening) in code.match_indices("message!(") {
            let call = code[offset + opening.len()..].trim_start().strip_prefix('"');
            found
                .extend(call.and_then(|call| call.split_once('"')).map(|(id, rest)| (id.into(), argument_names(rest))));
        }
    }
    found
}

#[test]
fn every_language_has_every_message_with_the_same_arguments() {
    let english = catalogue(Language::English);
    for &language in Language::ALL {
        let other = catalogue(language);
        let ids: BTreeSet<&String> = english.keys().chain(other.keys()).collect();
        let differing: Vec<_> = ids.into_iter().filter(|&id| english.get(id) != other.get(id)).collect();
        assert!(differing.is_empty(), "{language:?} differs from English in {differing:?}");
    }
}

#[test]
fn the_source_uses_the_catalogue_exactly() {
    let (catalogue, uses) = (catalogue(Language::English), uses());
    let wrong: Vec<_> = uses.iter().filter(|(id, names)| catalogue.get(id) != Some(names)).collect();
    assert!(wrong.is_empty(), "the catalogue lacks these, or gives them other arguments: {wrong:?}");
    let unused: Vec<_> = catalogue.keys().filter(|&id| uses.iter().all(|(used, _)| used != id)).collect();
    assert!(unused.is_empty(), "nothing uses {unused:?}");
}

#[test]
fn every_message_can_be_worded() {
    const MOST_ARGUMENTS: usize = 12;
    for (id, names) in catalogue(Language::English) {
        let mut names = names.into_iter().map(|name| &*name.leak());
        let arguments = [(); MOST_ARGUMENTS].map(|()| (names.next().unwrap_or("spare"), Message::from("§")));
        let message = Message::entry(id.clone().leak(), arguments);
        // One that is not found is shown as its id. A few English words are their own ids.
        assert_ne!(message.in_language(Language::Chinese), id);
        assert!(message.to_string() != id || !id.contains('-'), "{id}");
    }
}

#[test]
fn a_message_of_several_lines_or_variants_is_found_whole() {
    let stats = |threads: usize| message!("stats", methods = "x", nodes = 5, threads);
    assert_eq!(stats(1).to_string(), "method: x\nnodes: 5, on 1 thread");
    assert_eq!(stats(2).to_string(), "method: x\nnodes: 5, on 2 threads");
    assert_eq!(message!("weekday", number = 6).in_language(Language::Chinese), "星期日");
}

#[test]
fn every_shipped_puzzle_has_its_words_in_chinese() {
    // The names of these toys are not translated.
    const BRANDS: [&str; 3] = ["iq-fit", "iq-puzzler-pro", "katamino"];
    let is_chinese = |text: &str| text.contains(|c| ('\u{4e00}'..='\u{9fff}').contains(&c));
    for name in Loader::shipped_names() {
        let file = PuzzleFile::shipped(name).unwrap();
        assert!(BRANDS.contains(&name) || is_chinese(file.title_in(Language::Chinese).unwrap()), "{name}");
        assert!(file.params().filter_map(|param| param.help_in(Language::Chinese)).all(is_chinese), "{name}");
        let rules = file.text().unwrap().split("\nrule \"").skip(1);
        let after_words = rules.map(|rule| rule.split_once('"').unwrap().1.trim_start());
        after_words.for_each(|rest| assert!(rest.starts_with("zh \""), "{name}: {rest:.40}"));
    }
}

#[test]
fn users_text_and_large_numbers_are_shown_as_they_are() {
    let huge = message!("list-and-more", first = "{ $more }", more = u128::MAX);
    assert_eq!(huge.to_string(), format!("{{ $more }} and {} more", u128::MAX));
    let exact = message!("list-and-more", first = "甲", more = (1u64 << 53) - 1);
    assert_eq!(exact.in_language(Language::Chinese), "甲 及另外 9007199254740991 个");
}

#[test]
fn a_message_is_data() {
    let violation = Violation::new("broken", [Cell::new(1, 2), Cell::in_layer(0, 0, 3)]);
    assert_eq!(violation.to_string(), "broken, at r2c3 and r1c1 of layer 4");
    assert_eq!(violation.words().in_language(Language::Chinese), "broken，位置：r2c3 和 第 4 层的 r1c1");
    let cells = serde_json::json!({"items": [{"cell": [1, 2]}, {"cell": [0, 0, 3]}], "joint": "and", "more": 0});
    let expected = serde_json::json!({"id": "violation-at", "arguments": {"fault": "broken", "cells": cells}});
    assert_eq!(serde_json::to_value(violation.words()).unwrap(), expected);
}

#[test]
fn an_error_can_be_reworded() {
    let words = Message::translated("no such colour", [(Language::Chinese, "没有这种颜色".to_owned())]);
    let error = Error::new(words).with_suggestion("gren", ["green"]);
    assert_eq!((error.message(), error.hint()), ("no such colour", Some("did you mean `green`?")));
    let report = error.in_language(Language::Chinese).to_string();
    assert!(report.starts_with("错误: 没有这种颜色") && report.ends_with("提示: 是不是想写 `green`？"), "{report}");
}

/// Standard output and standard error, with only these variables of the locale.
fn in_locale(variables: &[(&str, &str)], line: &str) -> [String; 2] {
    let scratch = Scratch::new();
    let mut command = scratch.command(line);
    let output =
        command.env_remove("LC_ALL").env_remove("LC_MESSAGES").envs(variables.iter().copied()).output().unwrap();
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn the_flag_or_else_the_locale_chooses_the_language() {
    const CHINESE: (&str, &str) = ("LANG", "zh_CN.UTF-8");
    let is_chinese = |variables: &[(&str, &str)], flag: &str| {
        in_locale(variables, &format!("solve calendar --date 12-3 {flag}"))[0].contains("12月3日")
    };
    assert!(is_chinese(&[CHINESE], "") && is_chinese(&[("LANG", "fr_FR")], "--lang zh"));
    assert!(is_chinese(&[("LANG", "en_GB"), ("LC_MESSAGES", "zh_TW")], ""));
    assert!(!is_chinese(&[CHINESE], "--lang en") && !is_chinese(&[CHINESE, ("LC_ALL", "C")], ""));
}

#[test]
fn the_locale_alone_never_changes_data() {
    for line in [
        "solve dominoes --n 3 --format json",
        "check calendar --date 12-3 --format toml",
        "count calendar --each date=12-1..12-2",
        "list --format json",
        "export calendar --date 12-3 --format dlx",
    ] {
        let [english, chinese] = ["C", "zh_CN.UTF-8"].map(|locale| in_locale(&[("LANG", locale)], line));
        assert!(!english[0].is_empty() && english[0] == chinese[0], "{line}: {english:?}");
    }
    let asked = run("solve dominoes --n 3 --format json --lang zh").json();
    assert!(asked["status"] == "unsolvable" && asked["reason"].as_str().unwrap().contains("需要填满 9 格"), "{asked}");
}

#[test]
fn a_param_named_lang_keeps_its_flag() {
    let file = "param lang: int = 1\ngrid 1 x lang\npiece A (count = any)";
    assert_eq!(pipe("count - --lang 3", file).answer(), "8");
    pipe("check - --lang 3 --engine-lang zh", file).ends(0, &["共 3 格"]);
}
