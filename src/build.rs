//! Lists the files of `puzzles/`, so that shipping a puzzle takes nothing but its file.

use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=puzzles");
    let mut puzzles = Vec::new();
    for entry in fs::read_dir("puzzles")? {
        puzzles.extend(entry?.file_name().to_string_lossy().strip_suffix(".puz").map(str::to_owned));
    }
    puzzles.sort();
    let entry = |name: &String| {
        format!(r#"("{name}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles/{name}.puz"))),"#)
    };
    let entries: String = puzzles.iter().map(entry).collect();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("shipped.rs"), format!("&[{entries}]"))?)
}
