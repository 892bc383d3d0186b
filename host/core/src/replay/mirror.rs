//! What a run knows of `user/`: what it has found there, and what it has changed itself.
//!
//! A recording run and its replay keep the same mirror. So the first need only store what it finds to be otherwise,
//! and the second can read back what it has written.

use std::collections::HashMap;

use super::entry::{Look, Reply};

pub(super) type Key = (Look, String);

#[derive(Default)]
pub(super) struct Mirror(pub HashMap<Key, Reply>);

impl Mirror {
    /// A file is at `path`, whose contents may be unknown.
    pub fn write(&mut self, path: &str, contents: Option<Reply>) {
        self.0.insert((Look::Entry, path.into()), Reply::File);
        match contents.filter(|contents| !contents.is_failure()) {
            Some(contents) => self.0.insert((Look::Read, path.into()), contents),
            None => self.forget(Look::Read, path),
        };
        let mut rest = path;
        while !rest.is_empty() {
            let (folder, name) = split(rest);
            self.0.insert((Look::Entry, folder.into()), Reply::Folder);
            if let Some(Reply::Names(mut names)) = self.forget(Look::List, folder) {
                if let Err(place) = names.binary_search_by(|other| other.as_str().cmp(name)) {
                    names.insert(place, name.into());
                }
                self.0.insert((Look::List, folder.into()), Reply::Names(names));
            }
            rest = folder;
        }
    }

    /// Nothing is at `path`. Gives the contents that were known.
    pub fn remove(&mut self, path: &str) -> Option<Reply> {
        let (folder, name) = split(path);
        if let Some(Reply::Names(names)) = self.0.get_mut(&(Look::List, folder.into())) {
            names.retain(|other| other != name);
        }
        self.0.insert((Look::Entry, path.into()), Reply::Nothing);
        self.forget(Look::List, path);
        self.forget(Look::Read, path)
    }

    /// The names of what is known to be in a folder that has never been listed.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let present = self.0.iter().filter(|(_, reply)| matches!(reply, Reply::File | Reply::Folder));
        let places = present.map(|((_, path), _)| split(path));
        places.filter(|&(parent, name)| parent == folder && !name.is_empty()).map(|(_, name)| name.into()).collect()
    }

    fn forget(&mut self, look: Look, path: &str) -> Option<Reply> {
        self.0.remove(&(look, path.into()))
    }
}

fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}
