//! Keeps `types.d.ts` the same as the Rust types. `BLESS=1 cargo test` writes it afresh.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::{Problem, Reply, Request};

/// Collects a type's declaration, and those of all the types in it.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a type of our own has a place to be written to.
        if T::output_path().is_none() || self.by_name.contains_key(&T::ident(&self.config)) {
            return;
        }
        let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        self.by_name.insert(T::ident(&self.config), declaration);
        T::visit_dependencies(self);
    }
}

#[test]
fn the_typescript_types_are_current() {
    let mut declarations = Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    declarations.visit::<Request>();
    declarations.visit::<Reply>();
    declarations.visit::<Problem>();
    declarations.visit::<crate::Language>();
    let lines = declarations.by_name.values().flat_map(|declaration| declaration.lines().chain([""]));
    let text: String = lines.map(|line| format!("\n{}", line.trim_end())).collect();
    let text = format!("// Generated from the Rust types beside this file, by `BLESS=1 cargo test`.\n{text}");

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/api/request/types.d.ts");
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == text, "run `BLESS=1 cargo test` to write types.d.ts afresh");
}
