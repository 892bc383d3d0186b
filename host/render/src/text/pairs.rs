//! Shaping scores, timers and other ever new pieces of ASCII from a table of pairs.
//!
//! A character is **inert** if no rule of the font but kerning starts at it. In a piece that has only those, a glyph's
//! advance depends on nothing but the next glyph and the script, and seldom on that. The table learns each pair by having
//! it shaped.

use glam::Vec2;
use ttf_parser::gdef::GlyphClass;
use ttf_parser::gpos::PositioningSubtable;
use ttf_parser::gsub::SubstitutionSubtable;
use ttf_parser::opentype_layout::{Coverage, LayoutTable, Lookup};
use ttf_parser::{Face, Tag};

use super::pieces::{Fonts, Shaped};

const ASCII: usize = 128;
/// In place of the second character of a pair, at the end of a piece. It is not inert, so a piece that has it is refused.
const END: u8 = 0;
/// The features that the shaper turns on for horizontal Latin text.
const FEATURES: [&[u8; 4]; 22] = [
    b"abvm", b"blwm", b"calt", b"ccmp", b"clig", b"curs", b"dist", b"kern", b"liga", b"locl", b"ltra", b"ltrm",
    b"mark", b"mkmk", b"rand", b"rclt", b"rlig", b"rvrn", b"Harf", b"HARF", b"Buzz", b"BUZZ",
];
/// A font with more rules than this is not looked through, and has no inert characters.
const MOST_RULES: usize = 50_000;

/// In place of an advance. Any sum with one of these is not finite.
const UNKNOWN: f32 = f32::NAN;
/// More happens to the pair than to the advance of its first glyph.
const IRREGULAR: f32 = f32::INFINITY;

pub struct Pairs {
    /// The glyph of each inert character and of the space, and 0 for the others.
    ids: [u16; ASCII],
    /// In ems, by first and second character.
    advances: Vec<[f32; ASCII]>,
}

/// Each character of `words` with the next.
#[inline(always)]
fn pairs_in(words: &[u8]) -> impl Iterator<Item = [u8; 2]> {
    (0..words.len()).map(|at| [words[at], *words.get(at + 1).unwrap_or(&END)])
}

impl Pairs {
    #[cold]
    pub fn new(fonts: &Fonts) -> Self {
        let read = |bytes: &[u8], index| inert_glyphs(&Face::parse(bytes, index).ok()?);
        let ids = fonts.system.db().with_face_data(fonts.first, read).flatten().unwrap_or([0; ASCII]);
        Self { ids, advances: vec![[UNKNOWN; ASCII]; ASCII] }
    }

    /// Adds the glyphs of `piece`, or else nothing, and tells which.
    #[inline]
    pub fn shape(&mut self, piece: &[u8], fonts: &mut Fonts, glyphs: &mut Vec<Shaped>) -> bool {
        let first_glyph = glyphs.len();
        for (start, pair) in pairs_in(piece).enumerate() {
            let Some(advance) = self.advance(pair, fonts) else {
                glyphs.truncate(first_glyph);
                return false;
            };
            let id = self.id(pair[0]);
            glyphs.push(Shaped { font: fonts.first, id, start: start as u16, advance, offset: Vec2::ZERO });
        }
        true
    }

    /// If all pairs of `words` are known and regular, writes where each character starts and gives where the last
    /// ends, as if each word and each space were shaped alone.
    #[inline(always)]
    pub fn place(&self, words: &[u8], pens: &mut [f32]) -> Option<f32> {
        let (advances, mut pen, mut all_bits) = (&self.advances[..ASCII], 0.0f32, 0);
        for (start, [first, second]) in pens.iter_mut().zip(pairs_in(words)) {
            (*start, all_bits) = (pen, all_bits | first);
            pen += advances[usize::from(first) % ASCII][usize::from(second) % ASCII];
        }
        (all_bits.is_ascii() && pen.is_finite()).then_some(pen)
    }

    /// Learns the pairs of `words`, up to the first that is irregular.
    #[cold]
    pub fn learn_all(&mut self, words: &[u8], fonts: &mut Fonts) {
        pairs_in(words).find(|&pair| self.advance(pair, fonts).is_none());
    }

    #[inline(always)]
    pub fn id(&self, character: u8) -> u16 {
        self.ids[usize::from(character) % ASCII]
    }

    #[inline(always)]
    fn advance(&mut self, pair: [u8; 2], fonts: &mut Fonts) -> Option<f32> {
        let known = *self.advances.get(usize::from(pair[0]))?.get(usize::from(pair[1]))?;
        if known.is_nan() { self.learn(pair, fonts) } else { Some(known).filter(|known| known.is_finite()) }
    }

    #[cold]
    fn learn(&mut self, pair: [u8; 2], fonts: &mut Fonts) -> Option<f32> {
        let advance = match pair {
            _ if self.id(pair[0]) == 0 => None,
            [b' ', b' '] => None,
            [b' ', END] => self.measure("", pair, fonts),
            [first @ b' ', _] | [first, b' '] => self.advance([first, END], fonts),
            _ if pair.iter().any(u8::is_ascii_alphabetic) => self.measure("", pair, fonts),
            // A letter anywhere in its word makes the script Latin.
            _ => self.measure("", pair, fonts).filter(|&alone| self.measure("a ", pair, fonts) == Some(alone)),
        };
        self.advances[usize::from(pair[0])][usize::from(pair[1])] = advance.unwrap_or(IRREGULAR);
        advance
    }

    fn measure(&mut self, before: &str, pair: [u8; 2], fonts: &mut Fonts) -> Option<f32> {
        let characters = if pair[1] == END { &pair[..1] } else { &pair[..] };
        let shaped = fonts.shape(&format!("{before}{}", str::from_utf8(characters).ok()?), false);
        let glyphs = &shaped[shaped.len().checked_sub(characters.len())?..];
        let are_plain = glyphs.iter().zip(characters).all(|(glyph, &character)| {
            (glyph.font, glyph.id, glyph.offset) == (fonts.first, self.id(character), Vec2::ZERO)
        });
        let spares_second = pair[1] == END || self.advance([pair[1], END], fonts)? == glyphs[1].advance;
        (are_plain && spares_second).then_some(glyphs[0].advance)
    }
}

fn inert_glyphs(face: &Face) -> Option<[u16; ASCII]> {
    let tables = face.tables();
    // Apple's tables are state machines, which do not say where their rules start.
    if tables.morx.is_some() || tables.kerx.is_some() {
        return None;
    }
    let substitutions = tables.gsub.into_iter().flat_map(active_lookups).flat_map(|lookup| {
        lookup.subtables.into_iter::<SubstitutionSubtable>().map(|subtable| Some(subtable.coverage()))
    });
    let positionings = tables.gpos.into_iter().flat_map(active_lookups).flat_map(|lookup| {
        let rules = lookup.subtables.into_iter::<PositioningSubtable>();
        rules.map(|subtable| (!matches!(subtable, PositioningSubtable::Pair(_))).then(|| subtable.coverage()))
    });
    let starts: Vec<Option<Coverage>> = substitutions.chain(positionings).take(MOST_RULES).collect();
    (starts.len() < MOST_RULES).then(|| {
        std::array::from_fn(|code| {
            let character = char::from(code as u8);
            let glyph = face.glyph_index(character).filter(|_| !character.is_ascii_control());
            // Kerning may reach across a glyph that is not a base.
            let is_base = |glyph| {
                tables.gdef.and_then(|gdef| gdef.glyph_class(glyph)).is_none_or(|class| class == GlyphClass::Base)
            };
            let is_inert = |&glyph: &_| is_base(glyph) && !starts.iter().flatten().any(|start| start.contains(glyph));
            // A space is shaped alone, so no rule reaches it.
            glyph.filter(|glyph| character == ' ' || is_inert(glyph)).map_or(0, |glyph| glyph.0)
        })
    })
}

/// The lookups that may apply to Latin text, or to text of no script.
fn active_lookups(table: LayoutTable<'_>) -> impl Iterator<Item = Lookup<'_>> {
    let required = table.scripts.into_iter().filter_map(|script| script.default_language?.required_feature);
    let usual = table.features.into_iter().filter(|feature| FEATURES.map(Tag::from_bytes).contains(&feature.tag));
    let features = usual.chain(required.filter_map(|index| table.features.get(index)));
    let mut indices: Vec<u16> = features.flat_map(|feature| feature.lookup_indices).take(MOST_RULES).collect();
    indices.sort_unstable();
    indices.dedup();
    indices.into_iter().filter_map(move |index| table.lookups.get(index))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{Face, Font};

    #[test]
    fn pairs_give_what_the_shaper_gives_and_leave_ligatures_to_it() {
        let mut face = Face::new(vec![(None, Font::built_in().unwrap().0)]).unwrap();
        let fonts = &mut face.pieces.fonts;
        let (mut pairs, mut dice, mut taken) = (Pairs::new(fonts), fastrand::Rng::with_seed(1), 0);
        for _ in 0..300 {
            let choices = if dice.bool() { &b"0117-.,/:%"[..] } else { b"17AVTo-.,Yfil`" };
            let piece: Vec<u8> = (0..dice.usize(1..7)).map(|_| *dice.choice(choices).unwrap()).collect();
            let mut glyphs = Vec::new();
            if pairs.shape(&piece, fonts, &mut glyphs) {
                assert_eq!(*glyphs, *fonts.shape(str::from_utf8(&piece).unwrap(), false));
                taken += 1;
            }
        }
        assert!(taken > 150, "{taken}");
        let mut advance = |piece: &[u8]| {
            let mut glyphs = Vec::new();
            pairs.shape(piece, fonts, &mut glyphs).then(|| glyphs[0].advance)
        };
        assert!(advance(b"AV1").unwrap() < advance(b"AH1").unwrap());
        assert_eq!(advance(b"A V1"), advance(b"A"));
        assert!(advance(b"HP 1").is_some());
        for refused in ["fi1", "1  2", "1\0", "1\n2", "1é"] {
            assert_eq!(advance(refused.as_bytes()), None, "{refused}");
        }
    }
}
