//! Text: font files, laying characters out, and the pictures of glyphs.

mod face;
mod font;
mod glyphs;
mod layout;

use neap_core::assets::{AssetId, Assets};
use rustc_hash::FxHashMap;

use face::Face;
use font::Font;
pub use font::FontLoader;
pub use glyphs::Glyphs;

/// The fonts in use, each with the version of its asset. No id stands for the built-in one.
/// A failure is kept, so that a missing file is not looked for in every frame.
#[derive(Default)]
pub struct Typesetter(FxHashMap<Option<AssetId>, (u32, Result<Face, String>)>);

impl Typesetter {
    pub fn face(&mut self, font: Option<AssetId>, assets: &mut Assets) -> Result<&mut Face, String> {
        font.into_iter().for_each(|id| assets.touch(id));
        let (_, face) = self.0.entry(font).or_insert_with(|| {
            let Some(id) = font else { return (0, Face::new(None)) };
            let font = assets.get::<Font>(id).map_err(|error| error.to_string());
            (assets.version(id), font.and_then(|font| Face::new(Some(&font))))
        });
        face.as_mut().map_err(|cause| cause.clone())
    }

    /// Drops the fonts for whose id and version `is_outdated` holds.
    pub fn forget_fonts(&mut self, mut is_outdated: impl FnMut(AssetId, u32) -> bool) {
        self.0.retain(|font, (version, _)| !font.is_some_and(|id| is_outdated(id, *version)));
    }
}
