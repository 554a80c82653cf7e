//! What the path after `-o` leads to.

use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::{Error, message};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Pictures and models. Any that the engine writes are recognised before these are looked at.
const FOREIGN_EXTENSIONS: [&str; 33] = [
    "3mf", "ai", "amf", "apng", "avif", "blend", "bmp", "dwg", "dxf", "emf", "eps", "fbx", "gcode", "gif", "glb",
    "gltf", "heic", "ico", "jpeg", "jpg", "obj", "ply", "png", "ps", "scad", "step", "stl", "stp", "svgz", "tif",
    "tiff", "webp", "wmf",
];

#[derive(Clone)]
pub(super) enum Destination {
    StandardOutput,
    /// A device, a pipe, or a file that the caller has already opened for us. It is added to, never replaced.
    Stream(PathBuf),
    /// A file to make or to replace whole, with no symbolic link left in its path.
    File(PathBuf),
}

impl Destination {
    pub fn of(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") || is_open_as(path, Handle::stdout()) {
            return Ok(Self::StandardOutput);
        }
        let last_part = path.as_os_str().to_string_lossy().rsplit(std::path::is_separator).next().map(str::to_owned);
        if path.is_dir() || matches!(last_part.as_deref(), Some("" | "." | "..")) {
            return Err(io::Error::other("it names a folder, and not a file"));
        }
        let is_descriptor = links_from(path)?.iter().any(|link| is_in_descriptor_folder(link));
        if is_descriptor || is_open_as(path, Handle::stderr()) || path.exists() && !path.is_file() {
            return Ok(Self::Stream(path.to_owned()));
        }
        resolved(path).map(Self::File)
    }
}

fn is_open_as(path: &Path, stream: io::Result<Handle>) -> bool {
    path.is_file() && matches!((Handle::from_path(path), stream), (Ok(one), Ok(other)) if one == other)
}

/// `/dev/fd`, or Linux's `/proc/PID/fd`.
fn is_in_descriptor_folder(path: &Path) -> bool {
    path.parent()
        .is_some_and(|folder| folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd"))
}

/// Where a path leads, even if no file is there yet.
pub(super) fn resolved(path: &Path) -> io::Result<PathBuf> {
    Ok(links_from(path)?.pop().unwrap_or_else(|| path.to_owned()))
}

/// The path, and each one that it leads on to, all in their real folders.
fn links_from(path: &Path) -> io::Result<Vec<PathBuf>> {
    let mut chain = Vec::new();
    let mut next = Some(std::path::absolute(path)?);
    while let Some(path) = next {
        if chain.len() > MOST_LINKS {
            return Err(io::Error::other("its symbolic links form a loop"));
        }
        let folder = path.parent().unwrap_or(&path).canonicalize()?;
        let path = folder.join(path.file_name().unwrap_or_default());
        next = path.read_link().ok().filter(|_| !is_in_descriptor_folder(&path)).map(|target| folder.join(target));
        chain.push(path);
    }
    Ok(chain)
}

/// Text in a file with such an extension would only look damaged.
pub(super) fn refuse_foreign_format(extension: &str) -> Result<(), Error> {
    if !FOREIGN_EXTENSIONS.iter().any(|foreign| foreign.eq_ignore_ascii_case(extension)) {
        return Ok(());
    }
    Err(Error::new(message!("foreign-format", extension = extension.to_uppercase()))
        .with_hint(message!("foreign-format-hint")))
}
