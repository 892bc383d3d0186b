use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use neap_core::door::{Door, MemoryDoor};
use neap_core::vfs::Entry;

use super::*;

const FILE: &str = "user/saves/slot.save";

/// A disk that takes only so many more changes.
struct Failing(MemoryDoor, AtomicUsize);

impl Failing {
    fn spend(&self) -> io::Result<()> {
        let left = self.1.try_update(Relaxed, Relaxed, |left| left.checked_sub(1));
        left.map(drop).map_err(|_| io::ErrorKind::StorageFull.into())
    }
}

impl Door for Failing {
    fn real_time(&self) -> f64 {
        0.0
    }

    fn unix_time(&self) -> f64 {
        258.5
    }

    fn cpu_time(&self) -> f64 {
        0.0
    }

    fn entry(&self, path: &str) -> io::Result<Option<Entry>> {
        self.0.entry(path)
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0.read(path)
    }

    fn list(&self, path: &str) -> io::Result<Vec<String>> {
        self.0.list(path)
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.spend().and_then(|()| self.0.write(path, bytes))
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        self.spend().and_then(|()| self.0.remove(path))
    }
}

/// A disk on which the numbers 1 and then 2 have been saved. In MessagePack, a small number is its own byte.
fn disk() -> (Arc<Failing>, Vfs) {
    let door = Arc::new(Failing(MemoryDoor::new(), usize::MAX.into()));
    let vfs = Vfs::new(door.clone());
    slot(&vfs).write(&[1]).unwrap();
    slot(&vfs).write(&[2]).unwrap();
    (door, vfs)
}

fn slot(vfs: &Vfs) -> Slot<'_> {
    Slot::named(vfs, "slot", 3).unwrap()
}

/// The number that is read, and whether it is from the previous save.
fn read(vfs: &Vfs) -> (f64, bool) {
    let Loaded { value: Value::Number(number), fallback, .. } = slot(vfs).read().unwrap() else { panic!() };
    (number, fallback.is_some())
}

#[test]
fn the_bytes_are_as_documented() {
    let bytes = disk().1.read(FILE).unwrap();
    let (body, checksum) = bytes.split_at(33);
    assert_eq!(body, b"NEAPSAVE\x01\0\0\0\x03\0\0\0\x02\x01\0\0\0\0\0\0\x01\0\0\0\0\0\0\0\x02");
    assert_eq!(checksum, crc32fast::hash(body).to_le_bytes());
}

#[test]
fn any_cut_flipped_bit_or_added_byte_gives_the_previous_save() {
    let (_, vfs) = disk();
    let good = vfs.read(FILE).unwrap();
    assert_eq!(read(&vfs), (2.0, false));
    let flip = |bit: usize| {
        let mut bytes = good.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        bytes
    };
    let cuts = (0..good.len()).map(|length| good[..length].to_vec());
    for bytes in cuts.chain((0..good.len() * 8).map(flip)).chain([[&good[..], b"\0"].concat(), vec![0; good.len()]]) {
        vfs.write(FILE, &bytes).unwrap();
        assert_eq!(read(&vfs), (1.0, true), "{bytes:?}");
    }
}

#[test]
fn a_damaged_save_is_set_aside_and_does_not_replace_the_previous() {
    let (_, vfs) = disk();
    for _ in 0..2 {
        vfs.write(FILE, b"scribbles all over").unwrap();
        assert_eq!(read(&vfs), (1.0, true));
        slot(&vfs).write(&[3]).unwrap();
        assert_eq!(read(&vfs), (3.0, false));
    }
    assert_eq!(vfs.read("user/saves/slot.damaged").unwrap(), b"scribbles all over");
}

#[test]
fn a_disk_that_gives_out_at_any_step_leaves_what_was_read_before() {
    for (steps, is_damaged) in [(0, false), (1, false), (0, true), (1, true)] {
        let (door, vfs) = disk();
        if is_damaged {
            vfs.write(FILE, b"").unwrap();
        }
        let before = read(&vfs);
        door.1.store(steps, Relaxed);
        let message = slot(&vfs).write(&[3]).unwrap_err().to_string();
        assert!(message.starts_with("cannot write 'user/saves/slot.") && message.ends_with("no storage space"));
        assert_eq!(read(&vfs), before);
    }
}

#[test]
fn a_deletion_that_is_cut_off_brings_back_no_older_save() {
    let (door, vfs) = disk();
    door.1.store(1, Relaxed);
    assert!(slot(&vfs).delete().is_err());
    assert_eq!(read(&vfs), (2.0, false));
}

#[test]
fn a_newer_format_is_neither_read_nor_written_over() {
    let body = b"NEAPSAVE\x02\0\0\0anything";
    let newer = [&body[..], &crc32fast::hash(body).to_le_bytes()].concat();
    for path in [FILE, "user/saves/slot.previous"] {
        let (_, vfs) = disk();
        vfs.write(FILE, b"damaged").unwrap();
        vfs.write(path, &newer).unwrap();
        let refusal = SaveError::Newer { path: path.into(), what: "format", found: 2, known: 1 };
        assert_eq!(slot(&vfs).read(), Err(refusal.clone()));
        assert_eq!(slot(&vfs).write(&[3]), Err(refusal));
        assert_eq!(vfs.read(path).unwrap(), newer);
    }
}

#[test]
fn only_its_own_leftovers_are_cleared() {
    let (_, vfs) = disk();
    for name in [".slot.save.aB3dE9", ".slot.previous.000000", ".slot2.save.aB3dE9", "notes.txt"] {
        vfs.write(&format!("{FOLDER}/{name}"), b"").unwrap();
    }
    assert_eq!(list(&vfs).unwrap(), ["slot"]);
    slot(&vfs).write(&[3]).unwrap();
    assert_eq!(vfs.list(FOLDER).unwrap(), [".slot2.save.aB3dE9", "notes.txt", "slot.previous", "slot.save"]);
}
