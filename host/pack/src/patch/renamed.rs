//! A search path whose files have other names than a manifest gives them.

use std::io;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::BundleReader;

struct Renamed {
    reader: Arc<dyn BundleReader>,
    names: FxHashMap<String, String>,
}

/// Just these files of `reader`. Each pair is the name that is asked for, and the one that `reader` knows.
pub(super) fn renamed(
    reader: Arc<dyn BundleReader>,
    names: impl Iterator<Item = (String, String)>,
) -> Arc<dyn BundleReader> {
    Arc::new(Renamed { reader, names: names.collect() })
}

impl BundleReader for Renamed {
    fn size(&self, name: &str) -> io::Result<Option<u64>> {
        self.names.get(name).map_or(Ok(None), |own| self.reader.size(own))
    }

    fn read_at(&self, name: &str, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.reader.read_at(self.names.get(name).ok_or(io::ErrorKind::NotFound)?, offset, buffer)
    }
}
