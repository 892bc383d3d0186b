//! Text: font files, laying characters out, and the pictures of glyphs.

mod breaking;
mod face;
mod font;
mod glyphs;
mod label;
mod layout;
mod pairs;
mod pieces;
mod raster;
mod shaping;

use neap_core::assets::{AssetId, Assets};
use neap_core::visual::Text;

use face::Face;
use font::Font;
pub use font::FontLoader;
pub use glyphs::Glyphs;
pub use layout::rough_reach;

/// A font with one list of fallbacks.
struct Chain {
    /// The text's own. `None` is the built-in font.
    font: Option<AssetId>,
    fallbacks: Box<[AssetId]>,
    /// Each asset that the face was made from, with its version.
    versions: Vec<(AssetId, u32)>,
    /// A failure is kept, so that a missing file is not looked for in every frame.
    face: Result<Face, String>,
}

impl Chain {
    /// The built-in font comes first if there is no `font`, and else last.
    fn new(font: Option<AssetId>, fallbacks: &[AssetId], assets: &mut Assets) -> Chain {
        let mut order = vec![font];
        for id in fallbacks.iter().chain(assets.fallback_fonts()).copied().map(Some).chain([None]) {
            if !order.contains(&id) {
                order.push(id);
            }
        }
        let load = |&id: &Option<AssetId>| match id {
            Some(asset) => assets.get::<Font>(asset).map(|font| (id, font.0.clone())).map_err(|why| why.to_string()),
            None => Font::built_in().map(|font| (id, font.0)),
        };
        let face = order.iter().map(load).collect::<Result<Vec<_>, _>>().and_then(Face::new);
        let versions = order.into_iter().flatten().map(|id| (id, assets.version(id))).collect();
        Chain { font, fallbacks: fallbacks.into(), versions, face }
    }

    #[inline(always)]
    fn serves(&self, text: &Text) -> bool {
        self.font == text.font && self.fallbacks.iter().eq(text.fallback_fonts())
    }
}

/// The fonts in use.
#[derive(Default)]
pub struct Typesetter {
    chains: Vec<Chain>,
    /// The index of the one that was used last.
    latest: usize,
    /// The game's fallback fonts, when they were last followed.
    game_fallbacks: Vec<AssetId>,
}

impl Typesetter {
    #[inline(always)]
    pub fn face(&mut self, text: &Text, assets: &mut Assets) -> Result<&mut Face, String> {
        text.fonts().for_each(|id| assets.touch(id));
        if !self.chains.get(self.latest).is_some_and(|chain| chain.serves(text)) {
            self.latest = self.find_or_add(text, assets);
        }
        self.chains[self.latest].face.as_mut().map_err(|cause| cause.clone())
    }

    fn find_or_add(&mut self, text: &Text, assets: &mut Assets) -> usize {
        self.chains.iter().position(|chain| chain.serves(text)).unwrap_or_else(|| {
            self.chains.push(Chain::new(text.font, text.fallback_fonts(), assets));
            self.chains.len() - 1
        })
    }

    /// Drops every font if the game has named other fallbacks, and tells whether it has.
    pub fn follow_fallbacks(&mut self, assets: &Assets) -> bool {
        let are_new = self.game_fallbacks != assets.fallback_fonts();
        if are_new {
            *self = Typesetter { game_fallbacks: assets.fallback_fonts().into(), ..Typesetter::default() };
        }
        are_new
    }

    /// Drops what was made from fonts for whose id and version `is_outdated` holds. It is asked about each.
    pub fn forget_fonts(&mut self, mut is_outdated: impl FnMut(AssetId, u32) -> bool) {
        self.chains
            .retain(|chain| chain.versions.iter().filter(|&&(id, version)| is_outdated(id, version)).count() == 0);
    }
}
