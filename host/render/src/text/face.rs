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
use super::pieces::{Fonts, Pieces, Shaped};

/// When the recent layouts take this many bytes, they replace the older ones.
const GENERATION_BYTES: usize = 4 << 20;

struct Cached {
    characters: Box<str>,
    setting: Setting,
    layout: Layout,
}

pub struct Face {
    pub(super) pieces: Pieces,
    weight: Weight,
    assets: Vec<(ID, Option<AssetId>)>,
    pub(super) metrics: LineMetrics,
    /// The last label. Labels often change in every frame, and are laid out as fast as they could be looked up.
    label: Layout,
    shaped: Vec<Shaped>,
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
        let pieces = Pieces::new(Fonts { system, attributes, first: assets[0].0 });
        let (label, shaped, recent, older) = Default::default();
        Ok(Face { pieces, weight, assets, metrics, label, shaped, recent, older, recent_bytes: 0 })
    }

    /// The asset and weight of the font that is asked first.
    #[inline]
    pub(super) fn first_font(&self) -> (Option<AssetId>, Weight) {
        (self.assets[0].1, self.weight)
    }

    pub fn layout(&mut self, text: &Text) -> Result<&Layout, String> {
        Ok(self.layout_and_fonts(text)?.0)
    }

    /// The layout of `text`, with what it takes to draw its glyphs.
    pub(super) fn layout_and_fonts(&mut self, text: &Text) -> Result<(&Layout, Inkwell<'_>), String> {
        let (setting, Face { label, pieces, shaped, metrics, .. }) = (Setting::of(text, false), &mut *self);
        let is_label = guarded(|| label.set_label(pieces, shaped, *metrics, &text.text, setting))?;
        let layout = if is_label {
            &self.label
        } else {
            let hash = self.remember(&text.text, setting)?;
            &self.recent[&hash].layout
        };
        Ok((layout, Inkwell { system: &mut self.pieces.fonts.system, weight: self.weight, assets: &self.assets }))
    }

    pub fn map(&mut self, text: &Text) -> Result<Arc<TextMap>, String> {
        let hash = self.remember(&text.text, Setting::of(text, true))?;
        self.recent[&hash].layout.map.clone().ok_or_else(|| "a text has no map".into())
    }

    /// Makes sure that the layout is among the recent ones, and gives its key there.
    fn remember(&mut self, text: &str, setting: Setting) -> Result<u64, String> {
        let hash = FxBuildHasher.hash_one((text, setting));
        let fits = |cached: &Cached| cached.setting == setting && *cached.characters == *text;
        if self.recent.get(&hash).is_some_and(fits) {
            return Ok(hash);
        }
        let cached = match self.older.remove(&hash).filter(fits) {
            Some(cached) => cached,
            None => {
                let layout = guarded(|| Layout::new(&mut self.pieces, self.metrics, text, setting))?;
                Cached { characters: text.into(), setting, layout }
            }
        };
        if self.recent_bytes > GENERATION_BYTES {
            (self.older, self.recent_bytes) = (std::mem::take(&mut self.recent), 0);
        }
        self.recent_bytes += size_of::<Cached>() + text.len() + cached.layout.bytes();
        self.recent.insert(hash, cached);
        Ok(hash)
    }
}

/// What it takes to draw the glyphs of a face.
pub(super) struct Inkwell<'a> {
    pub system: &'a mut FontSystem,
    pub weight: Weight,
    assets: &'a [(ID, Option<AssetId>)],
}

impl Inkwell<'_> {
    /// The asset that one of the fonts came from.
    #[inline]
    pub fn asset_of(&self, font: ID) -> Option<AssetId> {
        self.assets.iter().find(|(id, _)| *id == font)?.1
    }
}

/// Shaping follows the font's own rules, and a damaged font must not end the game.
#[inline]
pub(super) fn guarded<T>(lay_out: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(lay_out)).map_err(|_| "a text could not be laid out; its font may be damaged".into())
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
        face.layout(&plain()).unwrap();
        face.layout(&Text { size: 20.0, ..plain() }).unwrap();
        assert_eq!(face.recent.len(), 1);
        for round in 0..2 {
            face.recent_bytes = GENERATION_BYTES + 1;
            face.layout(&Text { text: format!("{round}\n"), ..plain() }).unwrap();
        }
        let kept = face.recent.values().chain(face.older.values()).map(|cached| &*cached.characters);
        assert_eq!(kept.collect::<Vec<_>>(), ["1\n", "0\n"]);
    }

    #[test]
    fn a_label_is_laid_out_as_any_other_text() {
        let mut face = Face::new(vec![(None, Font::built_in().unwrap().0)]).unwrap();
        for characters in ["", " ", "HP 1,170", "  AVA  office ", "x12 fi7", "wide enough to wrap"] {
            for (width, align) in [(None, Align::Right), (Some(80.0), Align::Center), (Some(80.0), Align::End)] {
                let text = Text { text: characters.into(), width, align, ..plain() };
                let general = Layout::new(&mut face.pieces, face.metrics, characters, Setting::of(&text, false));
                assert_eq!(*face.layout(&text).unwrap(), general, "{characters}");
                assert!(crate::text::rough_reach(&text).is_none_or(|rough| rough >= general.reach(&text)));
            }
        }
        assert!(face.recent.values().all(|cached| &*cached.characters == "wide enough to wrap"));
    }

    fn plain() -> Text {
        let (align, pivot, color) = (Align::Left, glam::DVec2::ZERO, Color::WHITE);
        Text { text: "score\nboard".into(), font: None, size: 10.0, width: None, align, pivot, color, extras: None }
    }
}
