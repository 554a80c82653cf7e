//! The gallery in the docs. `BLESS=1` writes its tables from the shipped files, and redraws its pictures.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use itertools::Itertools;
use serde_json::Value;

use crate::support::run;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// The tables of shipped genres stand between these lines of the page.
const TABLES: [&str; 2] = ["<!-- The tests write what follows. -->\n", "<!-- The tests write what is above. -->\n"];

/// The names of the page's pictures, without their extension.
fn pictures(page: &str) -> BTreeSet<&str> {
    page.split("images/gallery/").skip(1).filter_map(|link| Some(link.split_once(".svg")?.0)).collect()
}

/// An example's path, or else the name of a shipped puzzle.
fn source(name: &str) -> String {
    let example = format!("{ROOT}/examples/{name}.puz");
    if Path::new(&example).exists() && !Path::new(&format!("{ROOT}/puzzles/{name}.puz")).exists() {
        format!("'{example}'")
    } else {
        name.to_owned()
    }
}

/// `None` for a file such as a library, whose sample is no puzzle to be solved.
fn row(genre: &Value) -> Option<String> {
    let [name, title] = ["name", "title"].map(|key| genre[key].as_str().unwrap());
    if !run(&format!("solve {name}")).err.contains("the only solution") {
        return None;
    }
    let flags = genre["params"].as_array().unwrap().iter().map(|param| format!("`--{}`", param.as_str().unwrap()));
    let image =
        |end: &str, alt: &str| format!(r#"<img src="images/gallery/{name}{end}.svg" width="280" alt="{title}{alt}">"#);
    let has_clues = !genre["params"].as_array().unwrap().is_empty();
    let (puzzle, solution) = (if has_clues { image("", "") } else { String::new() }, image("-solved", ", solved"));
    let about = format!("**{title}**<br>[`{name}`](../puzzles/{name}.puz)<br>{}", flags.format(", "));
    Some(format!("| {about} | {puzzle} | {solution} |\n"))
}

fn tables() -> String {
    let listed = run("list --format json").json();
    let genres = listed["puzzles"].as_array().unwrap().iter();
    let by_group = genres.filter_map(|genre| Some((genre["group"].as_str()?.strip_prefix("Logic: ")?, genre)));
    let table = |(group, genres): (&str, Vec<&Value>)| {
        let (heading, rows) = (group[..1].to_uppercase() + &group[1..], genres.into_iter().filter_map(row).join(""));
        format!("\n## {heading}\n\n| genre, file and params | puzzle | solution |\n| --- | --- | --- |\n{rows}")
    };
    by_group.into_group_map().into_iter().sorted_by_key(|(group, _)| *group).map(table).join("") + "\n"
}

/// A genre that is not yet in the gallery fails no test, so that adding one is adding one file.
#[test]
fn the_gallery_is_what_the_engine_draws() {
    let (path, is_blessing) = (format!("{ROOT}/docs/gallery.md"), std::env::var_os("BLESS").is_some());
    let mut page = fs::read_to_string(&path).unwrap();
    if is_blessing {
        let [start, end] = TABLES.map(|line| page.find(line).unwrap());
        page.replace_range(start + TABLES[0].len()..end, &tables());
        fs::write(&path, &page).unwrap();
    }
    for picture in pictures(&page) {
        let (command, name) = picture.strip_suffix("-solved").map_or(("check", picture), |name| ("solve", name));
        let drawn = format!("{}\n", run(&format!("{command} {} --format svg", source(name))).answer());
        let path = format!("{ROOT}/docs/images/gallery/{picture}.svg");
        if is_blessing {
            fs::write(&path, &drawn).unwrap();
        }
        let kept = fs::read_to_string(&path).unwrap();
        assert!(kept.lines().eq(drawn.lines()), "{path} is out of date; BLESS=1 redraws it");
    }
}

#[test]
fn the_examples_in_the_gallery_have_one_solution() {
    let pictures = pictures(include_str!("../../docs/gallery.md"));
    let examples = pictures.into_iter().filter(|name| source(name) != *name).collect_vec();
    assert!(examples.len() >= 5);
    examples.iter().for_each(|name| assert_eq!(run(&format!("count {}", source(name))).answer(), "1", "{name}"));
}
