//! Rewriting a short, plain text with a number in it over the looks that it had.
//!
//! Scores and the like change in every frame. This gives what [`Glyphs::add_looks`] gives, in under half the time, since
//! it has no layout and uses only pictures that have been drawn.

use glam::{DVec2, Vec2Swizzles, Vec4Swizzles, dvec4, vec2};
use neap_core::visual::Text;

use super::face::{Face, guarded};
use super::glyphs::{Brush, Glyphs, Sizing, family_key, key_and_place, pixel_and_quarter};
use super::pieces::{Pieces, has_digit};
use crate::frame::Look;

/// In bytes.
const LONGEST: usize = 32;

impl Glyphs {
    /// Writes the looks of `text` over `old`, which are glyphs, if they are as many and are batched alike. If it
    /// gives nothing, some may have been written, but each is batched as before.
    #[inline(always)]
    pub fn rewrite_label(&self, face: &mut Face, text: &Text, scale: f32, old: &mut [Look]) -> Option<()> {
        let (characters, Sizing { em, unit, size }) = (text.text.as_bytes(), Sizing::of(text, scale)?);
        if text.extras.is_some() || text.width.is_some() || characters.len() > LONGEST {
            return None;
        }
        let (metrics, family) = (face.metrics, family_key(face.first_font(), Brush { em: size, spread: 0.0 }));
        // The general path makes the table, under its guard.
        let Pieces { pairs, fonts, .. } = &mut face.pieces;
        let pairs = pairs.as_mut().filter(|_| has_digit(&text.text))?;
        let mut pens = [0.0; LONGEST];
        let width = pairs.place(characters, &mut pens).or_else(|| {
            guarded(|| pairs.learn_all(characters, fonts)).ok()?;
            pairs.place(characters, &mut pens)
        })?;

        let extent = vec2(width, metrics.height).as_dvec2() * text.size;
        let baseline = f64::from(0.5 * metrics.height + metrics.baseline) * em;
        let origin = ((-extent * text.pivot / unit).map(f64::round) + DVec2::Y * baseline.round()).xyxy();
        let (at_hand, color, mut old) = (self.at_hand()?, text.color.to_bytes(), old.iter_mut());
        for (&character, &pen) in characters.iter().zip(&pens) {
            let (x, quarter) = pixel_and_quarter(pen, em);
            let (key, place) = key_and_place(family, pairs.id(character), quarter);
            let (held, picture) = &at_hand[place];
            let Some(picture) = (if *held == key { picture } else { self.known(key)? }) else { continue };
            let look = old.next().filter(|look| !picture.has_color && look.has_texture_of(&picture.look))?;
            let edges = (origin + dvec4(x, 0.0, x, 0.0) + picture.edges) * unit;
            *look = picture.look.between(edges.xy(), edges.zw()).colored(color);
        }
        old.next().is_none().then_some(())
    }
}

#[cfg(test)]
mod tests {
    use neap_core::color::Color;
    use neap_core::visual::Align;

    use super::*;
    use crate::atlas::Atlas;
    use crate::frame::Table;
    use crate::text::Font;

    #[test]
    fn a_rewritten_label_has_the_looks_of_a_new_one() {
        let mut face = Face::new(vec![(None, Font::built_in().unwrap().0)]).unwrap();
        let (mut glyphs, mut atlas, mut dice) = (Glyphs::default(), Atlas::default(), fastrand::Rng::with_seed(1));
        let (choices, mut rewritten) = (Vec::from_iter("0117711AVT.,- fié\n".chars()), 0);
        for _ in 0..400 {
            let characters = (0..dice.usize(1..8)).map(|_| *dice.choice(&choices).unwrap()).collect();
            let (size, scale) = dice.choice([(12.0, 1.0), (9.0, 1.37), (30.0, 2.0)]).unwrap();
            let (text, pivot) = (characters, DVec2::new(dice.f64(), dice.f64()));
            let (color, align) = (Color([0.2, 0.4, 1.0, dice.f64()]), dice.choice([Align::Left, Align::End]).unwrap());
            let text = Text { text, font: None, size, width: None, align, pivot, color, extras: None };
            let mut looks = Table::default();
            glyphs.add_looks(&mut face, &text, scale, &mut atlas, &mut looks).unwrap();
            let blank = |look: &Look| look.between(DVec2::ZERO, DVec2::ZERO).colored([0; 4]);
            let mut old: Vec<Look> = looks.rows().iter().rev().map(blank).collect();
            if glyphs.rewrite_label(&mut face, &text, scale, &mut old).is_some() {
                assert_eq!(
                    bytemuck::cast_slice::<_, u32>(&old),
                    bytemuck::cast_slice::<_, u32>(looks.rows()),
                    "{}",
                    text.text
                );
                assert_eq!(glyphs.rewrite_label(&mut face, &text, scale, &mut old[1..]), None);
                old.push(old[0]);
                assert_eq!(glyphs.rewrite_label(&mut face, &text, scale, &mut old), None);
                rewritten += 1;
            }
        }
        assert!(rewritten > 100, "{rewritten}");
    }
}
