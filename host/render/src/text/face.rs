//! One font, ready for use, with its recent layouts.

use std::hash::BuildHasher;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use cosmic_text::fontdb::{Database, FaceInfo, Language, Weight};
use cosmic_text::{Attrs, Family, FontSystem};
use neap_core::visual::{Align, Text};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Font;
use super::layout::{Layout, wrap_width};

/// The family by which the font is asked for. Its own could be the same as the fallback's.
const FAMILY: &str = "chosen";
/// When the recent layouts take this many bytes, they replace the older ones.
const GENERATION_BYTES: usize = 4 << 20;

/// All that a layout depends on, besides the characters.
type Setting = (Option<u32>, Align);

struct Cached {
    characters: Box<str>,
    setting: Setting,
    layout: Arc<Layout>,
}

pub struct Face {
    /// Holds only this font and the built-in one, so text looks the same whatever else is loaded or installed.
    pub(super) system: FontSystem,
    pub(super) weight: Weight,
    /// In ems.
    line_height: f32,
    /// By the hash of their characters and setting.
    recent: FxHashMap<u64, Cached>,
    older: FxHashMap<u64, Cached>,
    recent_bytes: usize,
}

impl Face {
    /// `font`, with the built-in font for the characters that it lacks; or the built-in font alone.
    pub(super) fn new(font: Option<&Font>) -> Result<Face, String> {
        let Font(built_in) = Font::built_in()?;
        let chosen = font.map_or(&built_in, |Font(info)| info).clone();
        let (weight, families) = (chosen.weight, vec![(FAMILY.into(), Language::English_UnitedStates)]);
        let mut database = Database::new();
        let id = database.push_face_info(FaceInfo { families, ..chosen });
        if font.is_some() {
            database.push_face_info(built_in);
        }
        let mut system = FontSystem::new_with_locale_and_db("en-US".into(), database);
        let loaded = system.get_font(id, weight).ok_or("the font is damaged (its tables cannot be read)")?;
        let metrics = loaded.metrics();
        let line_height = (metrics.ascent - metrics.descent + metrics.leading) / f32::from(metrics.units_per_em);
        let line_height = if line_height > 0.0 { line_height } else { 1.0 };
        let (recent, older) = Default::default();
        Ok(Face { system, weight, line_height, recent, older, recent_bytes: 0 })
    }

    pub fn layout(&mut self, text: &Text) -> Result<Arc<Layout>, String> {
        let setting = (wrap_width(text).map(f32::to_bits), text.align);
        let hash = FxBuildHasher.hash_one((&text.text, setting));
        let fits = |cached: &Cached| cached.setting == setting && *cached.characters == text.text;
        if let Some(cached) = self.recent.get(&hash).filter(|cached| fits(cached)) {
            return Ok(cached.layout.clone());
        }
        let cached = match self.older.remove(&hash).filter(fits) {
            Some(cached) => cached,
            None => Cached { characters: text.text.as_str().into(), setting, layout: Arc::new(self.lay_out(text)?) },
        };
        if self.recent_bytes > GENERATION_BYTES {
            (self.older, self.recent_bytes) = (std::mem::take(&mut self.recent), 0);
        }
        let layout = cached.layout.clone();
        self.recent_bytes += size_of::<(Cached, Layout)>() + text.text.len() + size_of_val(&*layout.glyphs);
        self.recent.insert(hash, cached);
        Ok(layout)
    }

    fn lay_out(&mut self, text: &Text) -> Result<Layout, String> {
        let attributes = Attrs::new().family(Family::Name(FAMILY)).weight(self.weight);
        // Shaping follows the font's own rules, and a damaged font must not end the game.
        catch_unwind(AssertUnwindSafe(|| Layout::new(&mut self.system, &attributes, self.line_height, text)))
            .map_err(|_| "a text could not be laid out; its font may be damaged".into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use neap_core::color::Color;

    #[test]
    fn a_layout_serves_every_size_until_many_others_have_passed() {
        let mut face = Face::new(None).unwrap();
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
        Text { text: "score".into(), font: None, size: 10.0, width: None, align, pivot, color }
    }
}
