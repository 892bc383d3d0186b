//! From an asset's path to how it is made, and making it on any thread.
//!
//! Most paths are a file's. Two forms name something that is derived from a file: `hero.json#3` is a part of a
//! sheet, and `tiles.png#ff00ff` is an image with one colour made transparent.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::image::ImageLoader;
use super::{AssetError, AssetId, Assets, Decoded, Image, Loader, Sources};
use crate::sheet::Sheet;
use crate::vfs::Vfs;

const SHEET_MARK: &str = ".json#";

/// The file that the asset at `path` comes from: `path` itself, unless it names a part of a sheet or a keyed image.
pub fn file_of(path: &str) -> &str {
    split_part(path).map(|(file, _)| file).or(split_key(path).map(|(file, _)| file)).unwrap_or(path)
}

/// The path of the image in `file` with all pixels of the colour `key` made transparent.
pub fn keyed_path(file: &str, [red, green, blue]: [u8; 3]) -> String {
    format!("{file}#{red:02x}{green:02x}{blue:02x}")
}

fn split_part(path: &str) -> Option<(&str, &str)> {
    let end = path.to_ascii_lowercase().find(SHEET_MARK)? + SHEET_MARK.len();
    Some((&path[..end - 1], &path[end..]))
}

fn split_key(path: &str) -> Option<(&str, [u8; 3])> {
    let (file, digits) = path.rsplit_once('#')?;
    let is_color = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let [_, key @ ..] = u32::from_str_radix(digits, 16).ok().filter(|_| is_color)?.to_be_bytes();
    Some((file, key))
}

#[derive(Clone)]
pub(super) struct Recipe {
    pub file: String,
    pub loader: Arc<dyn Loader>,
    pub form: Form,
}

#[derive(Clone, PartialEq)]
pub(super) enum Form {
    /// The loader decodes the file.
    File,
    /// The loader needs no file.
    Defined,
    /// The frame or slice of this name is copied out of the sheet's image.
    Part(String),
}

/// One try at making an asset.
#[derive(Clone)]
pub(super) struct Made {
    pub outcome: Result<Decoded, AssetError>,
    pub sources: Sources,
    pub time: Duration,
}

impl Recipe {
    /// Reads and decodes anything but a part.
    pub fn make(&self, vfs: &Vfs) -> Made {
        let (start, mut sources) = (Instant::now(), Sources::new(vfs.clone(), self.file.clone()));
        // Loaders hand damaged files to other people's decoders, and a panic in one must not end the game.
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let bytes = if self.form == Form::Defined { Vec::new() } else { vfs.read(&self.file)? };
            self.loader.decode_with(bytes, &mut sources).map_err(|cause| self.refusal(cause))
        }))
        .unwrap_or_else(|_| Err(self.refusal(format!("the {} decoder failed on it", self.loader.kind()))));
        Made { outcome, sources, time: start.elapsed() }
    }

    fn refusal(&self, cause: String) -> AssetError {
        AssetError::Undecodable { path: self.file.clone(), cause }
    }
}

impl Assets {
    /// Whether `path` is of a kind that some loader reads, and its file is there.
    pub fn can_load(&self, path: &str) -> bool {
        self.recipe(path).is_some_and(|recipe| self.vfs.exists(&recipe.file).unwrap_or(false))
    }

    /// None if no loader takes the path.
    pub(super) fn recipe(&self, path: &str) -> Option<Recipe> {
        let (file, loader, form): (_, Arc<dyn Loader>, _) = if let Some(loader) = self.defined.get(path) {
            (path, loader.clone(), Form::Defined)
        } else if let Some((file, part)) = split_part(path) {
            (file, Arc::new(ImageLoader { key: None }), Form::Part(part.into()))
        } else if let Some((file, key)) = split_key(path) {
            (file, Arc::new(ImageLoader { key: Some(key) }), Form::File)
        } else {
            // The longest extension first, since one may have a dot in it.
            let name = path.to_ascii_lowercase();
            (path, name.match_indices('.').find_map(|(dot, _)| self.loaders.get(&name[dot + 1..]))?.clone(), Form::File)
        };
        Some(Recipe { file: file.into(), loader, form })
    }

    /// Makes an asset now, or finishes making it if that has begun in the background.
    pub(super) fn make(&mut self, path: &str, recipe: &Recipe) -> Made {
        match &recipe.form {
            Form::File => self.jobs.finish(path, &self.vfs).unwrap_or_else(|| recipe.make(&self.vfs)),
            Form::Defined => recipe.make(&self.vfs),
            Form::Part(part) => {
                let (start, mut sources) = (Instant::now(), Sources::new(self.vfs.clone(), recipe.file.clone()));
                let outcome = self.cut(path, part, &mut sources);
                Made { outcome, sources, time: start.elapsed() }
            }
        }
    }

    fn cut(&mut self, path: &str, part: &str, sources: &mut Sources) -> Result<Decoded, AssetError> {
        let file = sources.path().to_owned();
        sources.need(&file);
        let mut count_in = |assets: &Self, id: AssetId| sources.add_files(&assets.asset(id).sources);
        let sheet = self.load(&file).inspect(|&id| count_in(self, id))?;
        let sheet = self.get::<Sheet>(sheet)?;
        let image = sheet.load_image(&file, self).inspect(|&id| count_in(self, id))?;
        let image = sheet.cut(part, &*self.get::<Image>(image)?);
        image.map(Image::into_decoded).map_err(|cause| AssetError::Undecodable { path: path.into(), cause })
    }
}
