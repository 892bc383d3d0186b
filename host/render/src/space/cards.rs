//! Cards and lines as rows of the frame's flats. gpu/space/flats.wgsl reads them.

use std::ops::Range;

use glam::Vec3;
use neap_core::space::cards::{Card, CardStyle, Line};
use neap_core::visual::{Blend, Sprite};
use neap_core::world::World;

use super::bounds::Bounds;
use super::records::{Draw, Flat, ViewRecord};
use super::sight::Sight;
use crate::atlas::TextureId;
use crate::frame::Frame;
use crate::stage::Supplies;

/// Below these is the index of a card's look.
const IS_DISC: u32 = 1 << 28;
const IS_UPRIGHT: u32 = 1 << 29;
const ADDS: u32 = 1 << 30;
/// Fog makes it fainter, and does not colour it.
const FADES: u32 = 1 << 31;

/// A style as the GPU takes it.
struct Suit {
    mode: u32,
    blend: Blend,
    texture: Option<TextureId>,
}

/// This frame's cards. Their images are in the atlas, so that they share draw calls however they are sorted.
#[derive(Default)]
pub struct Deck {
    /// Each with the index of its style.
    cards: Vec<(Card, u32)>,
    styles: Vec<CardStyle>,
    /// By style. Absent if it shows nothing.
    suits: Vec<Option<Suit>>,
}

impl Deck {
    pub fn collect(&mut self, world: &World) {
        self.cards.clear();
        self.styles.clear();
        world.each_cards(|style, cards| {
            if self.styles.last() != Some(style) {
                self.styles.push(*style);
            }
            let style = self.styles.len() as u32 - 1;
            self.cards.extend(cards.iter().filter(|card| card.color[3] > 0).map(|card| (*card, style)));
        });
    }

    /// Adds the looks of the styles to the frame.
    pub fn add_looks(&mut self, Supplies { assets, figures, .. }: &mut Supplies, frame: &mut Frame) {
        self.suits.clear();
        self.suits.extend(self.styles.iter().map(|style| {
            let (mut mode, mut texture) = (IS_DISC, None);
            if let Some(image) = style.image {
                let sprite = Sprite { region: style.region, ..Sprite::new(image, style.filter) };
                mode = figures.add_sprite(&sprite, assets, &mut frame.looks).next()?;
                texture = frame.looks.rows()[mode as usize].texture();
            }
            let adds = style.blend == Blend::Add;
            let flags = [(IS_UPRIGHT, style.is_upright), (ADDS, adds), (FADES, style.blend != Blend::Normal)];
            mode |= flags.into_iter().filter_map(|(flag, is_set)| is_set.then_some(flag)).sum::<u32>();
            Some(Suit { mode, blend: if adds { Blend::Normal } else { style.blend }, texture })
        }));
    }

    /// The index and centre of each card that may be seen.
    pub fn seen(&self, sight: &Sight) -> impl Iterator<Item = (u32, Vec3)> {
        let is_seen = |Card { center, size: [width, height], .. }: &Card| {
            sight.frustum.may_see(&Bounds { center: *center, reach: Vec3::splat((width.abs() + height.abs()) / 2.0) })
        };
        (0..)
            .zip(&self.cards)
            .filter(move |(_, (card, _))| is_seen(card))
            .map(|(index, (card, _))| (index, card.center))
    }

    /// Draws a card over what `draws` has.
    pub fn draw(&self, index: u32, view: &ViewRecord, draws: &mut Vec<Draw>, frame: &mut Frame) {
        let (card, style) = &self.cards[index as usize];
        let Some(suit) = &self.suits[*style as usize] else { return };
        let rotation = card.rotation + if card.heading == Vec3::ZERO { 0.0 } else { angle_of_heading(card, view) };
        let [x, y, z, rotation, width, height] =
            [card.center.x, card.center.y, card.center.z, rotation, card.size[0], card.size[1]].map(f32::to_bits);
        let row = frame.space.flats.push([x, y, z, u32::from_le_bytes(card.color), width, height, rotation, suit.mode]);
        match draws.last_mut() {
            Some(Draw::Cards { flats, blend, texture })
                if *blend == suit.blend && texture.zip(suit.texture).is_none_or(|(a, b)| a == b) =>
            {
                (flats.end, *texture) = (row + 1, texture.or(suit.texture));
            }
            _ => draws.push(Draw::Cards { flats: row..row + 1, blend: suit.blend, texture: suit.texture }),
        }
    }
}

/// Which way the card would go in the picture if it moved along its heading, anticlockwise from the right.
fn angle_of_heading(card: &Card, view: &ViewRecord) -> f32 {
    let mut heading = card.heading;
    if view.is_orthographic == 0 {
        let ray = card.center - view.origin;
        heading = heading * ray.dot(view.back).abs() + ray * heading.dot(view.back);
    }
    heading.dot(view.up).atan2(heading.dot(view.right))
}

/// Adds the rows of `lines`, and gives their indices.
pub fn add_lines(lines: &[Line], frame: &mut Frame) -> Range<u32> {
    frame.space.flats.extend(lines.iter().map(|line| -> Flat {
        let end = |end: Vec3| [end.x.to_bits(), end.y.to_bits(), end.z.to_bits(), u32::from_le_bytes(line.color)];
        bytemuck::cast(line.ends.map(end))
    }))
}
