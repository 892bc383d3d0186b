//! Files in a zip archive.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;
use std::sync::Mutex;

use zip::ZipArchive;

use super::source::check_size;
use super::tree::Tree;
use super::{Entry, Source, lock, normalize, path};

/// The most files and folders in one archive, counting the folders that its paths imply.
pub const MAX_ZIP_ENTRIES: usize = 500_000;

/// A zip archive. Opening one reads only its index.
///
/// Links, and entries whose names would leave the archive, are left out.
pub struct ZipSource<R> {
    archive: Mutex<ZipArchive<R>>,
    /// Each file's position in the archive's index.
    files: Tree<usize>,
}

impl ZipSource<BufReader<File>> {
    /// Opens the archive at a real path.
    pub fn open(file: impl AsRef<Path>) -> io::Result<Self> {
        Self::new(BufReader::new(File::open(file)?))
    }
}

impl<R: Read + Seek> ZipSource<R> {
    /// Opens the archive that `reader` holds.
    pub fn new(reader: R) -> io::Result<Self> {
        let archive = ZipArchive::new(reader).map_err(|error| invalid(format!("it is not a whole zip ({error})")))?;
        let mut files = Tree::default();
        let mut count = 0;
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index)?;
            // macOS writes UTF-8 without the flag that says so, and PowerShell 5 writes backslashes.
            let name = str::from_utf8(entry.name_raw()).map(Into::into).or_else(|_| entry.name())?.replace('\\', "/");
            let Ok(path) = normalize(&name) else { continue };
            if entry.is_symlink() || path::inside(&path, "__MACOSX").is_some() {
                continue;
            }
            count += files.missing_names(&path);
            if count > MAX_ZIP_ENTRIES {
                return Err(invalid(format!("it has more than {MAX_ZIP_ENTRIES} files and folders")));
            }
            let added =
                if name.ends_with('/') { files.make_folder(&path).map(drop) } else { files.insert(&path, index) };
            added.map_err(|_| invalid(format!("it has both a file and a folder on the path '{path}'")))?;
        }
        Ok(Self { archive: Mutex::new(archive), files })
    }
}

impl<R: Read + Seek + Send> Source for ZipSource<R> {
    fn entry(&self, path: &str) -> io::Result<Option<Entry>> {
        Ok(self.files.entry(path))
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let mut archive = lock(&self.archive);
        let file = archive.by_index(*self.files.file(path)?)?;
        let size = file.size();
        check_size(size)?;
        // The index may lie about the size. Asking for one byte more also reaches the checksum.
        let mut bytes = Vec::new();
        file.take(size + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| invalid(format!("its zip is damaged ({error})")))?;
        if bytes.len() as u64 != size {
            return Err(invalid("its zip is damaged (the size differs from the index)".into()));
        }
        Ok(bytes)
    }

    fn list(&self, path: &str) -> io::Result<Vec<String>> {
        self.files.list(path)
    }
}

fn invalid(message: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, message)
}
