//! The index of names that memory and zip sources share.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};

use super::{Entry, path};

/// Nesting is bounded by the limit on a path's length, so dropping one cannot overflow the stack.
pub(super) enum Tree<T> {
    File(T),
    Folder(BTreeMap<String, Tree<T>>),
}

impl<T> Default for Tree<T> {
    fn default() -> Self {
        Tree::Folder(BTreeMap::new())
    }
}

impl<T> Tree<T> {
    fn child(&self, name: &str) -> Option<&Self> {
        match self {
            Tree::Folder(children) => children.get(name),
            Tree::File(_) => None,
        }
    }

    fn find(&self, path: &str) -> Option<&Self> {
        path::names(path).try_fold(self, Self::child)
    }

    /// How many files and folders adding `path` would create.
    pub fn missing_names(&self, path: &str) -> usize {
        let mut tree = self;
        path::names(path).skip_while(|name| tree.child(name).map(|child| tree = child).is_some()).count()
    }

    pub fn entry(&self, path: &str) -> Option<Entry> {
        self.find(path).map(|tree| if matches!(tree, Tree::File(_)) { Entry::File } else { Entry::Folder })
    }

    pub fn file(&self, path: &str) -> io::Result<&T> {
        match self.find(path) {
            Some(Tree::File(file)) => Ok(file),
            _ => Err(ErrorKind::NotFound.into()),
        }
    }

    pub fn list(&self, path: &str) -> io::Result<Vec<String>> {
        match self.find(path) {
            Some(Tree::Folder(children)) => Ok(children.keys().cloned().collect()),
            _ => Err(ErrorKind::NotFound.into()),
        }
    }

    /// The children of the folder at `path`, which is created if need be.
    pub fn make_folder(&mut self, path: &str) -> io::Result<&mut BTreeMap<String, Self>> {
        path::names(path)
            .try_fold(self.children()?, |children, name| children.entry(name.into()).or_default().children())
    }

    fn children(&mut self) -> io::Result<&mut BTreeMap<String, Self>> {
        match self {
            Tree::Folder(children) => Ok(children),
            Tree::File(_) => Err(ErrorKind::NotADirectory.into()),
        }
    }

    pub fn insert(&mut self, path: &str, file: T) -> io::Result<()> {
        if self.entry(path) == Some(Entry::Folder) {
            return Err(ErrorKind::IsADirectory.into());
        }
        let (folder, name) = path::split(path);
        self.make_folder(folder)?.insert(name.into(), Tree::File(file));
        Ok(())
    }

    /// Removes a file or an empty folder.
    pub fn remove(&mut self, path: &str) -> io::Result<()> {
        let (folder, name) = path::split(path);
        match self.find(path) {
            None => Err(ErrorKind::NotFound.into()),
            Some(Tree::Folder(children)) if !children.is_empty() => Err(ErrorKind::DirectoryNotEmpty.into()),
            Some(_) => self.make_folder(folder).map(|children| _ = children.remove(name)),
        }
    }
}
