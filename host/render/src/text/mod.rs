//! Text: font files, laying characters out, and the pictures of glyphs.

mod face;
mod font;
mod glyphs;
mod layout;

use std::collections::hash_map::Entry;

use neap_core::assets::{AssetId, Assets};
use rustc_hash::FxHashMap;

use face::Face;
use font::Font;
pub use font::FontLoader;
pub use glyphs::Glyphs;

/// The fonts in use, each with the version of its asset. No id stands for the built-in one.
#[derive(Default)]
pub struct Typesetter(FxHashMap<Option<AssetId>, (u32, Face)>);

impl Typesetter {
    pub fn face(&mut self, font: Option<AssetId>, assets: &mut Assets) -> Result<&mut Face, String> {
        let (_, face) = match (self.0.entry(font), font) {
            (Entry::Occupied(known), _) => known.into_mut(),
            (Entry::Vacant(new), None) => new.insert((0, Face::new(None)?)),
            (Entry::Vacant(new), Some(id)) => {
                let font = assets.get::<Font>(id).map_err(|error| error.to_string())?;
                new.insert((assets.version(id), Face::new(Some(&font))?))
            }
        };
        font.into_iter().for_each(|id| assets.touch(id));
        Ok(face)
    }

    /// Drops the fonts for whose id and version `is_outdated` holds.
    pub fn forget_fonts(&mut self, mut is_outdated: impl FnMut(AssetId, u32) -> bool) {
        self.0.retain(|font, (version, _)| !font.is_some_and(|id| is_outdated(id, *version)));
    }
}
