//! Turning sprites, shapes and text into looks, and keeping what that takes in step with the assets.
//!
//! A figure's reach is the radius about its origin that holds all of it.

mod images;
mod shape;
mod tessellate;

use std::ops::Range;
use std::sync::Arc;

use glam::DVec2;
use neap_core::assets::Assets;
use neap_core::log::{Level, Log};
use neap_core::material::Material;
use neap_core::text_map::TextMap;
use neap_core::vectors::with_wide_vectors;
use neap_core::visual::{Shape, Sprite, Text};
use rustc_hash::FxHashSet;

#[cfg(feature = "egui")]
pub use images::lay_out;
pub use shape::shape_reach;

use crate::atlas::Atlas;
use crate::frame::{Look, Shading, Table};
use crate::text::{Glyphs, Typesetter, rough_reach};

/// One text or polygon can make very many looks and quads, so a frame stops taking them at this number.
const MAX_ROWS: u32 = if cfg!(test) { 100 } else { 6_000_000 };
/// Each takes a draw call, and at least 256 bytes of upload.
const MAX_SHADINGS: usize = 100_000;
/// After this many different warnings, no more are logged.
const MAX_WARNINGS: usize = 100;

/// What no longer holds of the answers that [`Figures`] gave before.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outdated {
    #[default]
    Nothing,
    Looks,
    LooksAndReaches,
}

#[derive(Default)]
pub struct Figures {
    pub atlas: Atlas,
    images: images::Images,
    typesetter: Typesetter,
    glyphs: Glyphs,
    tessellator: tessellate::Tessellator,
    /// The assets' counts of changes and evictions, when they were last followed.
    followed: (u64, u64),
    outdated: Outdated,
    warned: FxHashSet<String>,
    unlogged: Vec<String>,
}

impl Figures {
    /// Drops what came from assets that have changed or gone, and glyphs if there are too many.
    pub fn begin_frame(&mut self, assets: &mut Assets) -> Outdated {
        self.follow(assets);
        if self.glyphs.is_crowded() {
            self.glyphs.clear(&mut self.atlas);
            self.outdated = self.outdated.max(Outdated::Looks);
        }
        std::mem::take(&mut self.outdated)
    }

    /// Logs why figures were left out, once for each cause.
    pub fn end_frame(&mut self, log: &Log) {
        self.glyphs.end_frame();
        self.unlogged.drain(..).for_each(|warning| log.write(Level::Warn, warning));
    }

    /// Drops all that came from assets.
    pub fn forget_assets(&mut self) {
        self.images.clear(&mut self.atlas);
        self.typesetter.forget_fonts(|_, _| true);
        self.glyphs.clear(&mut self.atlas);
    }

    fn follow(&mut self, assets: &mut Assets) {
        let counts = (assets.changes(), assets.evictions());
        if std::mem::replace(&mut self.followed, counts) == counts {
            return;
        }
        let mut outdated = self.images.follow(assets, &mut self.atlas);
        let mut fonts =
            if self.typesetter.follow_fallbacks(assets) { Outdated::LooksAndReaches } else { Outdated::Nothing };
        self.typesetter.forget_fonts(|id, version| {
            let font = match assets.id(id.index()).map(|id| assets.version(id)) {
                Some(current) if current == version && assets.is_loaded(id) => Outdated::Nothing,
                Some(current) if current == version => Outdated::Looks,
                _ => Outdated::LooksAndReaches,
            };
            fonts = fonts.max(font);
            font != Outdated::Nothing
        });
        if fonts != Outdated::Nothing {
            self.glyphs.clear(&mut self.atlas);
            outdated = outdated.max(fonts);
        }
        self.outdated = self.outdated.max(outdated);
    }

    /// The size of the box of `text`.
    pub fn measure(&mut self, text: &Text, assets: &mut Assets) -> Result<DVec2, String> {
        self.follow(assets);
        Ok(self.typesetter.face(text, assets)?.layout(text)?.size(text))
    }

    /// Where the characters of `text` are.
    pub fn map_text(&mut self, text: &Text, assets: &mut Assets) -> Result<Arc<TextMap>, String> {
        self.follow(assets);
        self.typesetter.face(text, assets)?.map(text)
    }

    pub fn sprite_reach(&mut self, sprite: &Sprite, assets: &mut Assets) -> f32 {
        let reach = self.images.reach(sprite, assets);
        self.or_warn(reach)
    }

    pub fn text_reach(&mut self, text: &Text, assets: &mut Assets) -> f32 {
        if let Some(reach) = rough_reach(text) {
            return reach;
        }
        let reach = self.typesetter.face(text, assets).and_then(|face| Ok(face.layout(text)?.reach(text)));
        self.or_warn(reach)
    }

    /// Adds the look of `sprite`, unless it shows nothing, and gives its index as a range.
    pub fn add_sprite(&mut self, sprite: &Sprite, assets: &mut Assets, looks: &mut Table<Look>) -> Range<u32> {
        let look = self.images.look(sprite, assets, &mut self.atlas);
        looks.extend(self.or_warn(look))
    }

    /// Adds the looks of `shape`, and gives their indices.
    pub fn add_shape(&mut self, shape: &Shape, looks: &mut Table<Look>) -> Range<u32> {
        let added = check_room(looks.len()).and_then(|()| shape::add_looks(shape, &mut self.tessellator, looks));
        self.or_warn(added)
    }

    /// Adds the looks of `text` for `scale` pixels to the unit, and gives their indices.
    pub fn add_text(&mut self, text: &Text, scale: f32, assets: &mut Assets, looks: &mut Table<Look>) -> Range<u32> {
        let face = check_room(looks.len()).and_then(|()| self.typesetter.face(text, assets));
        // Rounding is a call without the newer instructions.
        let added = face.and_then(|face| {
            with_wide_vectors(
                #[inline(always)]
                || self.glyphs.add_looks(face, text, scale, &mut self.atlas, looks),
            )
        });
        self.or_warn(added)
    }

    /// Writes the looks of `text` over the `old` ones of a text if that is quick and their quads can stay. Tells
    /// whether it did. If not, they may be spoilt, but are batched as before.
    #[inline(always)]
    pub fn rewrite_text(&mut self, text: &Text, scale: f32, assets: &mut Assets, old: &mut [Look]) -> bool {
        let Ok(face) = self.typesetter.face(text, assets) else { return false };
        self.glyphs.rewrite_label(face, text, scale, old).is_some()
    }

    /// `material` as the GPU takes it, unless one of its assets cannot be had.
    pub fn shading(&mut self, material: &Material, assets: &mut Assets) -> Option<Shading> {
        self.or_warn(Shading::of(material, assets).map(Some).map_err(|error| error.to_string()))
    }

    /// Whether a frame that has this many shadings takes more.
    pub fn has_room_to_shade(&mut self, shadings: usize) -> bool {
        shadings < MAX_SHADINGS || self.or_warn(Err(format!("a frame has at most {MAX_SHADINGS} changes of material")))
    }

    /// Whether a frame that has `quads` takes more.
    pub fn has_room(&mut self, quads: u32) -> bool {
        quads < MAX_ROWS || self.or_warn(check_room(quads).map(|()| true))
    }

    /// The value, or else a default and, once for each cause, a warning that something is not drawn.
    pub fn or_warn<T: Default>(&mut self, result: Result<T, String>) -> T {
        result.unwrap_or_else(|cause| {
            if self.warned.len() < MAX_WARNINGS && !self.warned.contains(&cause) {
                self.unlogged.push(format!("not drawn: {cause}"));
                self.warned.insert(cause);
            }
            T::default()
        })
    }
}

fn check_room(rows: u32) -> Result<(), String> {
    if rows < MAX_ROWS { Ok(()) } else { Err(format!("a frame has at most {MAX_ROWS} sprites, glyphs and triangles")) }
}
