//! The one spelling of a path inside a game, and which names are safe on every system.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::VfsError;

/// The longest path, in bytes of UTF-8.
pub const MAX_PATH_BYTES: usize = 1024;
/// The longest name that can be written. File systems allow 255, and an atomic write adds a suffix.
pub const MAX_NAME_BYTES: usize = 240;

/// The canonical form of `path`: names in Unicode NFC joined by single slashes. The root is `""`.
pub fn normalize(path: &str) -> Result<String, VfsError> {
    if path.len() > MAX_PATH_BYTES {
        let start = &path[..path.floor_char_boundary(40)];
        return Err(VfsError::bad_path(&format!("{start}..."), format!("it is longer than {MAX_PATH_BYTES} bytes")));
    }
    let problem = if matches!(path.as_bytes(), [b'/', ..] | [b'a'..=b'z' | b'A'..=b'Z', b':', ..]) {
        "it is absolute, and paths are relative to the game's folder"
    } else if path.contains('\\') {
        "folders are separated by '/', not by a backslash"
    } else if path.contains(char::is_control) {
        "it contains a control character"
    } else if path.split('/').any(|name| name == "..") {
        "'..' could lead outside the game's files"
    } else {
        let names: Vec<_> = names(path).filter(|&name| name != ".").map(compose).collect();
        return Ok(names.join("/"));
    };
    Err(VfsError::bad_path(path, problem))
}

/// Why a file or folder called `name` could not be created on Windows, macOS and Linux alike.
pub fn why_not_portable(name: &str) -> Option<String> {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_device = matches!(
        stem.as_bytes(),
        b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'0'..=b'9'] | [b'L', b'P', b'T', b'0'..=b'9']
    );
    if name.is_empty() {
        Some("a name cannot be empty".into())
    } else if name.len() > MAX_NAME_BYTES {
        Some(format!("a name cannot be longer than {MAX_NAME_BYTES} bytes"))
    } else if let Some(character) = name.chars().find(|&c| c.is_control() || r#"<>:"/\|?*"#.contains(c)) {
        Some(format!("a name cannot contain {character:?} on every system"))
    } else if name.ends_with(['.', ' ']) {
        Some("a name cannot end with a dot or a space on Windows".into())
    } else {
        is_device.then(|| format!("'{stem}' is the name of a device on Windows"))
    }
}

/// `name` in NFC. macOS may store "é" as two code points where a script has one.
pub(super) fn compose(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfc().collect::<String>().into() }
}

pub(super) fn names(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').filter(|name| !name.is_empty())
}

pub(super) fn join(folder: &str, rest: &str) -> String {
    if folder.is_empty() || rest.is_empty() { format!("{folder}{rest}") } else { format!("{folder}/{rest}") }
}

/// The folder that holds `path`, and its name there.
pub(super) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// The rest of `path` if it is `folder` or lies under it.
pub(super) fn inside<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    let rest = path.strip_prefix(folder)?;
    if folder.is_empty() || rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}
