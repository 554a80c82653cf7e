//! Puts like functions side by side, so that xz finds each one's likeness close by. That saves 3% of the packed engine.

use std::collections::HashMap;
use std::convert::Infallible;
use std::error::Error;

use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser, Payload, TypeRef,
};

type Reencoded<T> = Result<T, reencode::Error>;

/// The same module with its functions in order of name and then of code, and without its custom sections.
pub fn with_like_functions_together(wasm: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let (mut imported, mut bodies, mut names) = (0, Vec::new(), HashMap::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                imported = imports.into_imports().flatten().filter(|it| matches!(it.ty, TypeRef::Func(_))).count();
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            Payload::CustomSection(section) => names.extend(function_names(&section)),
            _ => {}
        }
    }
    let mut order: Vec<usize> = (0..bodies.len()).collect();
    order.sort_by_cached_key(|&body| (names.get(&(imported + body)), bodies[body]));
    let mut new_indices: Vec<u32> = (0..(imported + bodies.len()) as u32).collect();
    for (position, &body) in order.iter().enumerate() {
        new_indices[imported + body] = (imported + position) as u32;
    }
    let mut module = Module::new();
    Renumbering { order, new_indices }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

/// Each by its index. Rust ends a name with `17h` and a hash, which is all that tells a generic's instances apart.
fn function_names<'a>(section: &CustomSectionReader<'a>) -> Vec<(usize, &'a str)> {
    let KnownCustom::Name(subsections) = section.as_known() else { return Vec::new() };
    let maps = subsections.flatten().filter_map(|names| if let Name::Function(map) = names { Some(map) } else { None });
    let without_hash = |name: &'a str| name.rsplit_once("17h").map_or(name, |(start, _)| start);
    maps.flatten().flatten().map(|naming| (naming.index as usize, without_hash(naming.name))).collect()
}

struct Renumbering {
    /// The old positions of the bodies, in their new order.
    order: Vec<usize>,
    new_indices: Vec<u32>,
}

impl Reencode for Renumbering {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Reencoded<u32> {
        Ok(self.new_indices[function as usize])
    }

    fn parse_function_section(&mut self, new: &mut FunctionSection, old: FunctionSectionReader<'_>) -> Reencoded<()> {
        let types: Vec<u32> = old.into_iter().collect::<Result<_, _>>()?;
        for &body in &self.order {
            new.function(types[body]);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, new: &mut CodeSection, old: CodeSectionReader<'_>) -> Reencoded<()> {
        let bodies: Vec<_> = old.into_iter().collect::<Result<_, _>>()?;
        self.order.clone().into_iter().try_for_each(|body| self.parse_function_body(new, bodies[body].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader<'_>) -> Reencoded<()> {
        Ok(())
    }
}
