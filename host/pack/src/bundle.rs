//! The bytes of a bundle: a header, the files, an index of them, and the index's length.
//!
//! The manifest has the hash of the index, and the index has the hash of each file. So whatever is read can be checked
//! without reading anything else.

use std::io::{self, ErrorKind, Write};

use neap_core::vfs::MAX_FILE_BYTES;
use rustc_hash::FxHashMap;

use crate::manifest::{Bundle, Hash, MAX_MANIFEST_BYTES};
use crate::{BundleReader, Secret, secret};

/// What every bundle starts with.
pub(crate) const MAGIC: &[u8; 8] = b"NEAPBNDL";
/// The magic, and the version of the format.
const HEADER: &[u8; 12] = b"NEAPBNDL\x01\0\0\0";
const FOOTER_BYTES: u64 = 4;
/// An entry is longer than its line in the manifest, but not this many times.
const MAX_INDEX_BYTES: u64 = 8 * MAX_MANIFEST_BYTES;
const TAG_BYTES: u64 = 16;

const COMPRESSED: u8 = 1;
const ENCRYPTED: u8 = 2;
const COMPRESSION_LEVEL: i32 = 9;
/// Below this, starting the decompressor takes longer than the reading that it saves.
const SMALLEST_COMPRESSED: usize = 1024;

/// Where one file is in its bundle, and how it is stored.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    offset: u64,
    stored_size: u32,
    size: u32,
    flags: u8,
    /// Of the bytes after compression and before encryption.
    digest: Hash,
}

/// Writes a bundle in one pass.
pub(crate) struct Writer<'a, W> {
    out: W,
    secret: Option<&'a Secret>,
    whole: blake3::Hasher,
    index: Vec<u8>,
    /// Files with the same contents share their bytes.
    offsets: FxHashMap<Hash, u64>,
}

/// What the manifest says of a written bundle.
pub(crate) struct Written {
    pub hash: Hash,
    pub size: u64,
    pub index: Hash,
}

impl<'a, W: Write> Writer<'a, W> {
    pub fn new(out: W, secret: Option<&'a Secret>) -> io::Result<Self> {
        let mut writer =
            Self { out, secret, whole: blake3::Hasher::new(), index: Vec::new(), offsets: FxHashMap::default() };
        writer.put(HEADER)?;
        Ok(writer)
    }

    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.whole.update(bytes);
        self.out.write_all(bytes)
    }

    /// Adds a file that has come through the VFS, whose limits make its sizes fit the index.
    pub fn add(&mut self, path: &str, mut bytes: Vec<u8>, may_compress: bool) -> io::Result<()> {
        let (size, mut flags) = (bytes.len(), 0);
        if may_compress && size >= SMALLEST_COMPRESSED {
            let compressed = zstd::bulk::compress(&bytes, COMPRESSION_LEVEL)?;
            // A smaller saving is not worth the time that it adds to every load.
            if compressed.len() <= size - size / 4 {
                (bytes, flags) = (compressed, COMPRESSED);
            }
        }
        let digest = secret::store(self.secret, &mut bytes);
        if self.secret.is_some() {
            flags |= ENCRYPTED;
        }
        let end = self.whole.count();
        let offset = *self.offsets.entry(digest).or_insert(end);
        if offset == end {
            self.put(&bytes)?;
        }
        self.index.extend((path.len() as u16).to_le_bytes());
        self.index.extend(path.as_bytes());
        self.index.extend(offset.to_le_bytes());
        self.index.extend((bytes.len() as u32).to_le_bytes());
        self.index.extend((size as u32).to_le_bytes());
        self.index.push(flags);
        self.index.extend(digest.0);
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<Written> {
        let index = std::mem::take(&mut self.index);
        self.put(&index)?;
        self.put(&(index.len() as u32).to_le_bytes())?;
        self.out.flush()?;
        Ok(Written { hash: self.whole.finalize().into(), size: self.whole.count(), index: Hash::of(&index) })
    }
}

/// The slots of the files of `bundle`, in its order. `None` if `reader` has no `file`, and an error if that is not `bundle`.
pub(crate) fn read_index(reader: &dyn BundleReader, file: &str, bundle: &Bundle) -> io::Result<Option<Vec<Slot>>> {
    let Some(size) = reader.size(file)? else { return Ok(None) };
    if size != bundle.size {
        return Err(invalid(format!("it has {size} bytes, and should have {}", bundle.size)));
    }
    let wrong = || invalid("its index differs from the manifest");
    let room = size.checked_sub(HEADER.len() as u64 + FOOTER_BYTES).ok_or_else(wrong)?;
    let (mut header, mut footer) = ([0; HEADER.len()], [0; FOOTER_BYTES as usize]);
    reader.read_at(file, 0, &mut header)?;
    if header != *HEADER {
        return Err(invalid("it does not start as a bundle of version 1 does"));
    }
    reader.read_at(file, size - FOOTER_BYTES, &mut footer)?;
    let length = u64::from(u32::from_le_bytes(footer));
    if length > room.min(MAX_INDEX_BYTES) {
        return Err(wrong());
    }
    let (start, mut index) = (size - FOOTER_BYTES - length, vec![0; length as usize]);
    reader.read_at(file, start, &mut index)?;
    if Hash::of(&index) != bundle.index {
        return Err(wrong());
    }
    let mut rest = &index[..];
    let slots: Option<Vec<Slot>> = bundle.files.iter().map(|path| next_slot(&mut rest, path, start)).collect();
    slots.map(Some).ok_or_else(wrong)
}

/// The next entry of an index, if it is for `path` and its bytes lie before `end`.
fn next_slot(index: &mut &[u8], path: &str, end: u64) -> Option<Slot> {
    let length = u16::from_le_bytes(take(index)?);
    index.split_off(..usize::from(length)).filter(|&named| named == path.as_bytes())?;
    let slot = Slot {
        offset: u64::from_le_bytes(take(index)?),
        stored_size: u32::from_le_bytes(take(index)?),
        size: u32::from_le_bytes(take(index)?),
        flags: u8::from_le_bytes(take(index)?),
        digest: Hash(take(index)?),
    };
    let stored_size = u64::from(slot.stored_size);
    let is_small = u64::from(slot.size) <= MAX_FILE_BYTES && stored_size <= MAX_FILE_BYTES + TAG_BYTES;
    (is_small && slot.offset.checked_add(stored_size)? <= end).then_some(slot)
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

impl Slot {
    /// The file's contents, from the bundle `file`.
    pub fn read(&self, reader: &dyn BundleReader, file: &str, secret: Option<&Secret>) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.stored_size as usize];
        reader.read_at(file, self.offset, &mut bytes)?;
        if !secret::restore(secret.filter(|_| self.flags & ENCRYPTED != 0), &self.digest, &mut bytes) {
            return Err(invalid("this file's bytes differ from those that were packed"));
        }
        match self.flags & COMPRESSED {
            0 => Ok(bytes),
            _ => zstd::bulk::decompress(&bytes, self.size as usize),
        }
    }
}

fn invalid(why: impl Into<String>) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, why.into())
}
