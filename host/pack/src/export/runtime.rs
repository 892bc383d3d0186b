//! The Neap binary that an export starts with.
//!
//! Every binary has a mark, by which another Neap reads its version without running it. An export sets a byte of the
//! mark, so that one which has lost its end says so instead of acting as Neap.
//!
//! - A PE signature covers the whole file and goes at its end. The runtime's is taken off, and the author signs the export.
//! - A Mach-O signature covers the mapped pages, and Apple's processors run nothing without one. So no byte of such a
//!   binary is changed. `codesign` refuses a file with anything after them, which is what a separate game is for.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use crate::PackError;
use crate::reader::read_exact_at;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const TAG_BYTES: usize = 16;
/// That of [`Mark`]. Every format keeps it between addresses and offsets in the file.
const MARK_ALIGNMENT: usize = 256;
/// Enough for the headers of a PE file.
const HEADER_BYTES: u64 = 4096;
const PE_SUBSYSTEM: usize = 68;
const PE_WINDOWS_GUI: u8 = 2;

/// A tag, a byte that is 1 in an export, and the version, which zeros follow.
#[repr(C, align(256))]
struct Mark([u8; 64]);

static MARK: Mark = {
    let (mut bytes, text) = ([0; 64], concat!("\u{1}neap runtime 1\u{2}\0", env!("CARGO_PKG_VERSION")).as_bytes());
    bytes.split_at_mut(text.len()).0.copy_from_slice(text);
    Mark(bytes)
};

/// As it is in the running file, which may not be as it was compiled.
fn own_mark() -> [u8; 64] {
    // SAFETY: the pointer comes from a reference, so it is valid and aligned.
    unsafe { std::ptr::read_volatile(&MARK.0) }
}

/// Whether the running binary has been made an export.
pub(super) fn is_export() -> bool {
    own_mark()[TAG_BYTES] == 1
}

/// Whether `path` is an earlier export whose game is lost, or a runtime whose game lies beside it.
pub(super) fn is_replaceable(path: &Path, has_game_beside: bool) -> bool {
    let bytes = if path.is_file() { fs::read(path).unwrap_or_default() } else { return false };
    find_mark(&bytes).is_some_and(|mark| has_game_beside || bytes[mark + TAG_BYTES] == 1)
}

fn find_mark(bytes: &[u8]) -> Option<usize> {
    let own = own_mark();
    let is_mark = |chunk: &[u8]| chunk.len() >= own.len() && chunk[..TAG_BYTES] == own[..TAG_BYTES];
    bytes.chunks(MARK_ALIGNMENT).position(is_mark).map(|index| index * MARK_ALIGNMENT)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum System {
    Linux,
    Windows,
    MacOs,
}

/// A Neap binary of this version, for any system.
pub struct Runtime {
    bytes: Vec<u8>,
    system: System,
    mark: usize,
}

impl Runtime {
    /// Reads the binary, and does not run it.
    pub fn read(path: &Path) -> Result<Self, PackError> {
        let refuse =
            |why: &dyn std::fmt::Display| PackError::Usage(format!("cannot export from {}: {why}", path.display()));
        if !path.metadata().map_err(|error| refuse(&error))?.is_file() {
            return Err(refuse(&"it is not a file"));
        }
        let bytes = fs::read(path).map_err(|error| refuse(&error))?;
        let system = match bytes.first_chunk() {
            Some(b"\x7fELF") => Some(System::Linux),
            Some([0xcf, 0xfa, 0xed, 0xfe] | [0xca, 0xfe, 0xba, 0xbe | 0xbf]) => Some(System::MacOs),
            _ => pe_header(&bytes).map(|_| System::Windows),
        };
        let (system, mark) = system.zip(find_mark(&bytes)).ok_or_else(|| refuse(&"it is not a Neap binary"))?;
        let version =
            bytes[mark + TAG_BYTES + 1..mark + MARK.0.len()].split(|&byte| byte == 0).next().unwrap_or_default();
        if bytes[mark + TAG_BYTES] == 1 || bytes.ends_with(super::MAGIC) {
            return Err(refuse(&"it is an exported game, not Neap itself"));
        }
        if version != VERSION.as_bytes() {
            return Err(refuse(&format_args!("it is Neap {}, and this is Neap {VERSION}", version.escape_ascii())));
        }
        Ok(Self { bytes, system, mark })
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn file_name(&self, id: &str) -> String {
        if self.system == System::Windows { format!("{id}.exe") } else { id.into() }
    }

    /// Readies it to have a game added.
    pub(super) fn make_export(&mut self) {
        if self.system != System::MacOs {
            self.bytes[self.mark + TAG_BYTES] = 1;
        }
        if let Some(header) = pe_header(&self.bytes) {
            // Otherwise a console would open beside the game's window.
            self.bytes[header.optional + PE_SUBSYSTEM] = PE_WINDOWS_GUI;
            self.bytes[header.signature_entry..][..8].fill(0);
            let is_after_code = |&start: &usize| start > self.mark.max(header.signature_entry + 8);
            self.bytes.truncate(header.signature.filter(is_after_code).unwrap_or(usize::MAX));
        }
    }
}

/// Offsets in a PE file.
struct PeHeader {
    optional: usize,
    /// Of the data directory's entry for the signature.
    signature_entry: usize,
    signature: Option<usize>,
}

fn pe_header(bytes: &[u8]) -> Option<PeHeader> {
    let number = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let start = number(0x3c).filter(|_| bytes.starts_with(b"MZ"))?;
    let optional = bytes.get(start..)?.starts_with(b"PE\0\0").then_some(start + 24)?;
    // The directory comes later in a 64-bit header. The signature is the fifth of its entries of 8 bytes.
    let signature_entry = optional + if number(optional)? & 0xffff == 0x20b { 112 } else { 96 } + 4 * 8;
    let signature = Some(number(signature_entry)?).filter(|_| number(signature_entry + 4) != Some(0));
    number(signature_entry + 4).map(|_| PeHeader { optional, signature_entry, signature })
}

/// The length of `file`, without the signature that Windows's tools may have added.
pub(super) fn end_before_signature(file: &File) -> io::Result<u64> {
    let length = file.metadata()?.len();
    let mut start = vec![0; length.min(HEADER_BYTES) as usize];
    read_exact_at(file, 0, &mut start)?;
    Ok(pe_header(&start).and_then(|header| header.signature).map_or(length, |start| length.min(start as u64)))
}
