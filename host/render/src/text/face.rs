//! One font with its fallbacks, ready for use, and its recent layouts.

use std::hash::BuildHasher;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use cosmic_text::fontdb::{Database, FaceInfo, ID, Language, Weight};
use cosmic_text::{Attrs, AttrsList, Family, FontSystem};
use neap_core::assets::AssetId;
use neap_core::text_map::TextMap;
use neap_core::visual::Text;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::layout::{Layout, LineMetrics, Setting};
use super::shaping::Shaper;

/// When the recent layouts take this many bytes, they replace the older ones.
const GENERATION_BYTES: usize = 4 << 20;

struct Cached {
    characters: Box<str>,
    setting: Setting,
    layout: Arc<Layout>,
}

pub struct Face {
    /// Holds only these fonts, so text looks the same whatever else is loaded or installed.
    pub(super) system: FontSystem,
    pub(super) weight: Weight,
    assets: Vec<(ID, Option<AssetId>)>,
    attributes: AttrsList,
    metrics: LineMetrics,
    /// By the hash of their characters and setting.
    recent: FxHashMap<u64, Cached>,
    older: FxHashMap<u64, Cached>,
    recent_bytes: usize,
}

impl Face {
    /// Each character comes from the first of `fonts` that has it. There is at least one.
    pub(super) fn new(fonts: Vec<(Option<AssetId>, FaceInfo)>) -> Result<Face, String> {
        let (weight, mut database, mut assets) = (fonts[0].1.weight, Database::new(), Vec::new());
        for (place, (asset, font)) in fonts.into_iter().enumerate() {
            // cosmic-text ranks fallbacks by name and style, in ways that differ between systems. With nothing
            // to tell them apart, it takes them in order.
            let families = vec![(place.to_string(), Language::English_UnitedStates)];
            let (post_script_name, style, stretch) = Default::default();
            let font = FaceInfo { families, post_script_name, weight, style, stretch, ..font };
            assets.push((database.push_face_info(font), asset));
        }
        let mut system = FontSystem::new_with_locale_and_db("en-US".into(), database);
        let loaded = system.get_font(assets[0].0, weight).ok_or("the font is damaged (its tables cannot be read)")?;
        let (font, em) = (loaded.metrics(), f32::from(loaded.metrics().units_per_em));
        let height = (font.ascent - font.descent + font.leading) / em;
        let baseline = (font.ascent + font.descent) / (2.0 * em);
        let metrics = LineMetrics { height: if height > 0.0 { height } else { 1.0 }, baseline };
        let attributes = AttrsList::new(&Attrs::new().family(Family::Name("0")).weight(weight));
        let (recent, older) = Default::default();
        Ok(Face { system, weight, assets, attributes, metrics, recent, older, recent_bytes: 0 })
    }

    /// The asset that one of its fonts came from.
    pub(super) fn asset_of(&self, font: ID) -> Option<AssetId> {
        self.assets.iter().find(|(id, _)| *id == font)?.1
    }

    pub fn layout(&mut self, text: &Text) -> Result<Arc<Layout>, String> {
        self.cached(&text.text, Setting::of(text, false))
    }

    pub fn map(&mut self, text: &Text) -> Result<Arc<TextMap>, String> {
        self.cached(&text.text, Setting::of(text, true))?.map.clone().ok_or_else(|| "a text has no map".into())
    }

    fn cached(&mut self, text: &str, setting: Setting) -> Result<Arc<Layout>, String> {
        let hash = FxBuildHasher.hash_one((text, setting));
        let fits = |cached: &Cached| cached.setting == setting && *cached.characters == *text;
        if let Some(cached) = self.recent.get(&hash).filter(|cached| fits(cached)) {
            return Ok(cached.layout.clone());
        }
        let cached = match self.older.remove(&hash).filter(fits) {
            Some(cached) => cached,
            None => Cached { characters: text.into(), setting, layout: Arc::new(self.lay_out(text, setting)?) },
        };
        if self.recent_bytes > GENERATION_BYTES {
            (self.older, self.recent_bytes) = (std::mem::take(&mut self.recent), 0);
        }
        let layout = cached.layout.clone();
        self.recent_bytes += size_of::<(Cached, Layout)>() + text.len() + layout.bytes();
        self.recent.insert(hash, cached);
        Ok(layout)
    }

    fn lay_out(&mut self, text: &str, setting: Setting) -> Result<Layout, String> {
        let mut shaper = Shaper { system: &mut self.system, attributes: &self.attributes };
        // Shaping follows the font's own rules, and a damaged font must not end the game.
        catch_unwind(AssertUnwindSafe(|| Layout::new(&mut shaper, self.metrics, text, setting)))
            .map_err(|_| "a text could not be laid out; its font may be damaged".into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Font;
    use neap_core::color::Color;
    use neap_core::visual::Align;

    #[test]
    fn a_layout_serves_every_size_until_many_others_have_passed() {
        let mut face = Face::new(vec![(None, Font::built_in().unwrap().0)]).unwrap();
        let first = face.layout(&plain()).unwrap();
        assert!(Arc::ptr_eq(&first, &face.layout(&Text { size: 20.0, ..plain() }).unwrap()));
        face.recent_bytes = GENERATION_BYTES + 1;
        for round in 0..2 {
            let text = Text { text: round.to_string(), ..plain() };
            face.layout(&text).unwrap();
            face.recent_bytes = GENERATION_BYTES + 1;
        }
        assert_eq!(Arc::strong_count(&first), 1);
    }

    fn plain() -> Text {
        let (align, pivot, color) = (Align::Left, glam::DVec2::ZERO, Color::WHITE);
        Text { text: "score".into(), font: None, size: 10.0, width: None, align, pivot, color, extras: None }
    }
}
