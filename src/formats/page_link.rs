//! A link that opens a puzzle in the playground. `docs/playground.md` describes its form, and `web/src/state/link.ts`
//! reads it.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::json;

use crate::{Error, message};

/// The page unpacks no more than this.
const MOST_BYTES: usize = 4 << 20;

/// It opens on the empty board. Any part of `page` from a `#` is left out.
pub(crate) fn write(page: &str, name: &str, text: &str) -> Result<String, Error> {
    let contents = json!({ "name": name, "text": text, "mode": "play" }).to_string();
    if contents.len() > MOST_BYTES {
        return Err(Error::new(message!("too-large-for-link")));
    }
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::best());
    let packed = packer.write_all(contents.as_bytes()).and_then(|()| packer.finish());
    let fragment = URL_SAFE_NO_PAD.encode(packed.expect("memory can always be written to"));
    Ok(format!("{}#v1={fragment}", page.split('#').next().unwrap_or(page)))
}
