//! `bindgen WASM FOLDER` writes `engine.js`, its types, `engine.wasm` and `engine.wasm.xz` into the folder.
//!
//! This is the part of the wasm-bindgen command that the build needs, and compiles in a fraction of the time.

mod ordering;

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [wasm, folder] = &arguments[..] else { return Err("usage: bindgen WASM FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("engine").web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.demangle(false).generate(folder)?;
    let folder = Path::new(folder);
    let module = ordering::with_like_functions_together(&fs::read(folder.join("engine_bg.wasm"))?)?;
    fs::write(folder.join("engine.wasm"), &module)?;
    pack(&module, &folder.join("engine.wasm.xz"))
}

/// With gzip alone, the page would be over its limit.
fn pack(module: &[u8], to: &Path) -> Result<(), Box<dyn Error>> {
    let mut options = XzOptions::with_preset(6);
    // WebAssembly has no alignment for the position to predict.
    (options.lzma_options.pb, options.lzma_options.lc, options.lzma_options.nice_len) = (0, 4, 273);
    options.set_check_sum_type(CheckType::Crc32);
    let mut writer = XzWriter::new(File::create(to)?, options)?;
    writer.write_all(module)?;
    writer.finish()?;
    Ok(())
}
