//! Playing what `neap pack` made, from a folder or from wherever a program keeps it.
//!
//! ```no_run
//! use std::{collections::HashMap, io, sync::Arc};
//! use neap::pack::{BundleReader, Pack};
//!
//! struct InMemory(HashMap<String, Vec<u8>>);
//!
//! impl BundleReader for InMemory {
//!     fn size(&self, name: &str) -> io::Result<Option<u64>> {
//!         Ok(self.0.get(name).map(|bytes| bytes.len() as u64))
//!     }
//!
//!     fn read_at(&self, name: &str, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
//!         let rest = self.0.get(name).and_then(|bytes| bytes.get(offset as usize..));
//!         io::Read::read_exact(&mut rest.unwrap_or_default(), buffer)
//!     }
//! }
//!
//! # let files = HashMap::new();
//! let pack = Pack::open(vec![Arc::new(InMemory(files))], None)?;
//! let engine = neap::Engine::start(neap::Files::from_pack(pack), neap::Options::new())?;
//! # Ok::<(), neap::Error>(())
//! ```

pub use neap_pack::{BundleReader, FolderReader, Pack, PackError, Secret};

use crate::Error;

impl From<PackError> for Error {
    fn from(error: PackError) -> Self {
        match error {
            PackError::Usage(why) => Self::Usage(why),
            PackError::Write(why) => Self::Write(why),
            other => Self::game(other),
        }
    }
}
