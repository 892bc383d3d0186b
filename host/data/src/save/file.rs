//! The bytes of a save, which docs/saves.md describes.

/// The layout that this engine writes. A later one must keep the signature, the place of this number, and the
/// checksum at the end, by which an older engine tells a newer save from a damaged one.
pub const FORMAT: u32 = 1;

const SIGNATURE: &[u8; 8] = b"NEAPSAVE";

/// What a save says of itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Header {
    /// The game's data version.
    pub version: u32,
    /// When it was written, in whole seconds since 1970.
    pub time: u64,
}

/// Why bytes are not a save that this engine reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Flaw {
    Damaged(&'static str),
    NewerFormat(u32),
}

pub(super) fn wrap(header: Header, payload: &[u8]) -> Vec<u8> {
    let (version, time, length) = (header.version, header.time, payload.len() as u64);
    let mut bytes = Vec::with_capacity(payload.len() + 64);
    for part in [SIGNATURE, &FORMAT.to_le_bytes()[..], &version.to_le_bytes(), &time.to_le_bytes()] {
        bytes.extend_from_slice(part);
    }
    bytes.extend(length.to_le_bytes());
    bytes.extend_from_slice(payload);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub(super) fn unwrap(bytes: &[u8]) -> Result<(Header, &[u8]), Flaw> {
    let (mut rest, checksum) = bytes.split_last_chunk().ok_or(CUT_SHORT)?;
    let is_intact = crc32fast::hash(rest) == u32::from_le_bytes(*checksum);
    if take(&mut rest)? != *SIGNATURE {
        return Err(Flaw::Damaged("it does not begin as a save does"));
    } else if !is_intact {
        return Err(Flaw::Damaged("its checksum does not match"));
    }
    let format = u32::from_le_bytes(take(&mut rest)?);
    if format > FORMAT {
        return Err(Flaw::NewerFormat(format));
    }
    let version = u32::from_le_bytes(take(&mut rest)?);
    let time = u64::from_le_bytes(take(&mut rest)?);
    if u64::from_le_bytes(take(&mut rest)?) != rest.len() as u64 || format == 0 || version == 0 {
        return Err(Flaw::Damaged("its header is wrong"));
    }
    Ok((Header { version, time }, rest))
}

const CUT_SHORT: Flaw = Flaw::Damaged("it is cut short");

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], Flaw> {
    let (first, rest) = bytes.split_first_chunk().ok_or(CUT_SHORT)?;
    *bytes = rest;
    Ok(*first)
}
