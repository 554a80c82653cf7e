//! Lists the files of `puzzles/`, so that shipping a puzzle takes nothing but its file. It also runs the grammar over
//! each, so that no run of the program has to.

extern crate alloc;

use std::path::PathBuf;
use std::{env, fs};

use pest::Parser;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/puz.pest"]
struct Grammar;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=puzzles");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut puzzles = Vec::new();
    for entry in fs::read_dir("puzzles")? {
        puzzles.extend(entry?.file_name().to_string_lossy().strip_suffix(".puz").map(str::to_owned));
    }
    puzzles.sort();
    // The playground has a limit on its size, and starts only once.
    let is_for_page = env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32";
    let (mut texts, mut matches) = (String::new(), String::new());
    for name in puzzles {
        let text = fs::read_to_string(format!("puzzles/{name}.puz"))?;
        fs::write(out.join(&name), if is_for_page { Vec::new() } else { records(&text).unwrap_or_default() })?;
        texts += &format!(r#"("{name}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles/{name}.puz"))),"#);
        matches += &format!(r#"include_bytes!(concat!(env!("OUT_DIR"), "/{name}")),"#);
    }
    fs::write(out.join("shipped.rs"), format!("&[{texts}]"))?;
    Ok(fs::write(out.join("matches.rs"), format!("&[{matches}]"))?)
}

/// What the grammar matches, as `syntax/prematched.rs` reads it. A file that gives `None` is parsed when it is opened,
/// which also words any error in it.
fn records(text: &str) -> Option<Vec<u8>> {
    let mut records = Vec::new();
    let pairs = Grammar::parse(Rule::file, text).ok().filter(|_| !text.contains('\r'))?;
    for pair in pairs.flatten().filter(|pair| pair.as_rule() != Rule::EOI) {
        let rule = Rule::all_rules().iter().position(|&rule| rule == pair.as_rule())?;
        let span = pair.as_span();
        for field in [rule, pair.into_inner().len(), span.start(), span.end()] {
            records.extend(u16::try_from(field).ok()?.to_le_bytes());
        }
    }
    Some(records)
}
