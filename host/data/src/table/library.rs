//! What one running game knows of its tables.

use std::collections::BTreeMap;

use neap_core::vfs::{Layout, Provider, Vfs};

use super::reader::Reader;
use super::{Problems, Request, Table};

/// Reads a game's tables, and remembers how.
#[derive(Default)]
pub struct Library {
    /// The last good call for each sheet, since a table that is referred to is read as the game reads it.
    requests: Vec<Request>,
    /// Where each file came from, to notice when a new mount covers it.
    providers: BTreeMap<String, Option<Provider>>,
    /// The mounts that were last followed.
    layout: Option<Layout>,
}

impl Library {
    /// Reads a table anew. Also gives the files on which the result depends, whether or not it is good.
    pub fn read(&mut self, vfs: &Vfs, request: Request) -> (Result<Table, Problems>, Vec<String>) {
        self.layout.get_or_insert_with(|| vfs.layout());
        self.requests.push(request.clone());
        let mut reader = Reader::new(vfs, &self.requests);
        let (table, files) = (reader.read(&request), Vec::from_iter(reader.files));
        self.requests.pop();
        if table.is_ok() {
            let sheet = request.options.0.get("sheet");
            self.requests.retain(|other| other.path != request.path || other.options.0.get("sheet") != sheet);
            self.requests.push(request);
        }
        for path in &files {
            self.providers.entry(path.clone()).or_insert_with(|| vfs.provider(path));
        }
        (table, files)
    }

    /// Whether anything has been mounted since [`covered_files`](Self::covered_files). It looks at no file.
    pub fn has_new_mounts(&self, vfs: &Vfs) -> bool {
        self.layout.as_ref().is_some_and(|layout| *layout != vfs.layout())
    }

    /// The files that come from another mount than when they were read, or when this was last asked.
    pub fn covered_files(&mut self, vfs: &Vfs) -> Vec<String> {
        self.layout = Some(vfs.layout());
        let is_covered = |(path, provider): (&String, &mut Option<Provider>)| {
            (std::mem::replace(provider, vfs.provider(path)) != *provider).then(|| path.clone())
        };
        self.providers.iter_mut().filter_map(is_covered).collect()
    }
}
