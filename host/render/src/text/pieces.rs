//! Shaping one piece of a paragraph, such as a word. Shaping is slow, so pieces are remembered.

use cosmic_text::{AttrsList, FontSystem, ShapeWord, Shaping, fontdb};
use glam::{Vec2, vec2};
use rustc_hash::FxHashMap;
use unicode_bidi::Level;

use super::pairs::Pairs;

/// When the remembered pieces take this many bytes, they are forgotten.
const MOST_BYTES: usize = 4 << 20;

/// A glyph of a piece. Lengths are in ems.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shaped {
    pub font: fontdb::ID,
    pub id: u16,
    /// The byte of the piece at which its cluster starts.
    pub start: u16,
    pub advance: f32,
    /// From the pen, with y downwards.
    pub offset: Vec2,
}

/// The fonts of one face.
pub struct Fonts {
    /// Holds only these fonts, so text looks the same whatever else is loaded or installed.
    pub system: FontSystem,
    pub attributes: AttrsList,
    /// The one that is asked before the others.
    pub first: fontdb::ID,
}

impl Fonts {
    /// The glyphs of `piece` in the order of its characters, by the fonts' own rules.
    pub fn shape(&mut self, piece: &str, is_rtl: bool) -> Box<[Shaped]> {
        let (level, all) = (if is_rtl { Level::rtl() } else { Level::ltr() }, 0..piece.len());
        let word = ShapeWord::new(&mut self.system, piece, &self.attributes, all, level, false, Shaping::Advanced);
        let glyphs = word.glyphs.iter().map(|glyph| Shaped {
            font: glyph.font_id,
            id: glyph.glyph_id,
            start: glyph.start as u16,
            advance: glyph.x_advance,
            offset: vec2(glyph.x_offset, -glyph.y_offset),
        });
        if is_rtl { glyphs.rev().collect() } else { glyphs.collect() }
    }
}

pub struct Pieces {
    pub fonts: Fonts,
    /// Those that run left to right, and those that run right to left.
    known: [FxHashMap<Box<str>, Box<[Shaped]>>; 2],
    known_bytes: usize,
    pub pairs: Option<Pairs>,
}

/// Such a text is shaped by pairs. There is no end of numbers, so remembering them would not help.
#[inline(always)]
pub fn has_digit(text: &str) -> bool {
    text.bytes().rev().any(|byte| byte.is_ascii_digit())
}

impl Pieces {
    pub fn new(fonts: Fonts) -> Self {
        Self { fonts, known: Default::default(), known_bytes: 0, pairs: None }
    }

    /// Adds what [`Fonts::shape`] gives to `glyphs`. A piece is shorter than 64 KiB.
    #[inline]
    pub fn shape(&mut self, piece: &str, is_rtl: bool, glyphs: &mut Vec<Shaped>) {
        if !is_rtl && has_digit(piece) {
            let pairs = self.pairs.get_or_insert_with(|| Pairs::new(&self.fonts));
            if pairs.shape(piece.as_bytes(), &mut self.fonts, glyphs) {
                return;
            }
        }
        match self.known[usize::from(is_rtl)].get(piece) {
            Some(known) => known.iter().for_each(|&glyph| glyphs.push(glyph)),
            None => self.learn(piece, is_rtl, glyphs),
        }
    }

    fn learn(&mut self, piece: &str, is_rtl: bool, glyphs: &mut Vec<Shaped>) {
        if self.known_bytes > MOST_BYTES {
            (self.known, self.known_bytes) = Default::default();
        }
        let shaped = self.fonts.shape(piece, is_rtl);
        glyphs.extend_from_slice(&shaped);
        self.known_bytes += size_of::<(Box<str>, Box<[Shaped]>)>() + piece.len() + size_of_val(&*shaped);
        self.known[usize::from(is_rtl)].insert(piece.into(), shaped);
    }
}
