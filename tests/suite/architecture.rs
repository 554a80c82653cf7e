//! Holds the code to the shape that `docs/architecture.md` describes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Each may import only from those before it.
const FOLDERS: [&str; 13] = [
    "base", "geometry", "syntax", "solvers", "model", "kinds", "language", "compile", "tasks", "render", "formats",
    "api", "cli",
];

pub fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path)
}

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// A file without its comments and its tests, which may use anything.
pub fn code(path: &Path) -> String {
    if path.strip_prefix(source("")).unwrap().iter().any(|part| part.to_string_lossy().contains("tests")) {
        return String::new();
    }
    let text = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    before_tests.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

/// The first name of each path that starts at `text`: one, or several in braces.
fn first_names(text: &str) -> Vec<&str> {
    if !text.starts_with('{') {
        return vec![first_word(text)];
    }
    let (mut names, mut depth) = (Vec::new(), 0);
    for (offset, mark) in text.char_indices() {
        depth += i32::from(mark == '{') - i32::from(mark == '}');
        match (depth, mark) {
            (0, _) => break,
            (1, '{' | ',') => names.push(first_word(&text[offset + 1..])),
            _ => {}
        }
    }
    names.into_iter().filter(|name| !name.is_empty()).collect()
}

/// The folder of each name that `lib.rs` exports.
fn exported_names() -> HashMap<String, String> {
    let root = code(&source("lib.rs"));
    let exports = root.split("pub use ").skip(1).map(|rest| rest.split_once(';').unwrap().0);
    let named = |export: &str| {
        let names = first_names(export.rsplit_once("::").unwrap().1);
        names.into_iter().map(|name| (name.to_owned(), first_word(export).to_owned())).collect::<Vec<_>>()
    };
    // A macro is exported where it is defined.
    exports.flat_map(named).chain([("message".to_owned(), "base".to_owned())]).collect()
}

/// The names that a folder's files take from the crate's root, each with its file.
fn root_names(folder: &str) -> Vec<(String, PathBuf)> {
    let mut found = Vec::new();
    for file in files_in(&source(folder)) {
        let code = code(&file);
        let depth = file.strip_prefix(source("")).unwrap().iter().count() - usize::from(file.ends_with("mod.rs"));
        assert!(!code.contains(&"super::".repeat(depth)), "{} reaches the root by `super`", file.display());
        let names = code.split("crate::").skip(1).flat_map(first_names);
        found.extend(names.map(|name| (name.to_owned(), file.clone())));
    }
    found
}

#[test]
fn folders_import_one_way() {
    let exported = exported_names();
    let mut faults = Vec::new();
    for (rank, folder) in FOLDERS.iter().enumerate() {
        for (name, file) in root_names(folder) {
            let home = exported.get(&name).unwrap_or(&name);
            if !FOLDERS[..=rank].contains(&home.as_str()) {
                faults.push(format!("{} uses {name}, from {home}", file.display()));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn every_folder_has_its_place() {
    let entries = std::fs::read_dir(source("")).unwrap().map(Result::unwrap);
    for folder in entries.filter(|entry| entry.path().is_dir()) {
        assert!(FOLDERS.contains(&folder.file_name().to_str().unwrap()), "{folder:?}");
    }
}

#[test]
fn solvers_know_nothing_of_files() {
    assert!(root_names("solvers").iter().all(|(name, _)| name != "syntax"));
}

#[test]
fn only_the_command_line_touches_the_machine() {
    for file in FOLDERS.iter().filter(|&&folder| folder != "cli").flat_map(|folder| files_in(&source(folder))) {
        for banned in ["std::fs", "std::process", "Instant", "SystemTime", "print!", "println!", "dbg!"] {
            assert!(!code(&file).contains(banned), "{} uses {banned}", file.display());
        }
    }
}

#[test]
fn only_the_command_line_names_flags() {
    let is_flag = |text: &str, offset: usize| {
        !text[..offset].ends_with('-') && text[offset + 2..].starts_with(|c: char| c.is_ascii_lowercase() || c == '{')
    };
    let files = FOLDERS.iter().filter(|&&folder| folder != "cli").flat_map(|folder| files_in(&source(folder)));
    let mut faults = Vec::new();
    // That part of the catalogue is the command line's own.
    for file in files.filter(|file| !file.ends_with("commands.ftl")) {
        let code = code(&file);
        let naming = code.lines().filter(|line| line.match_indices("--").any(|(offset, _)| is_flag(line, offset)));
        faults.extend(naming.map(|line| format!("{}: {}", file.display(), line.trim())));
    }
    assert_eq!(faults, [""; 0], "name a `Setting` instead");
}

#[test]
fn no_dead_code_is_hidden() {
    for file in files_in(&source("")) {
        assert!(!code(&file).contains("dead_code"), "{}", file.display());
    }
}

#[test]
fn the_command_line_needs_only_the_public_api() {
    let _compiled_here: fn(&crate::kinds::Registry) -> std::process::ExitCode = crate::cli::main;
    let exported = exported_names();
    assert!(root_names("cli").iter().all(|(name, _)| name == "kinds" || exported.contains_key(name)));
}
