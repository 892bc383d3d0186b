//! An emitter's particles in space, as a renderer takes them.

use glam::{Affine3A, DVec3, Vec3};

use super::curve::step_of;
use super::{Emitter, Space};
use crate::color::Color;
use crate::draw::Figure;
use crate::space::cards::{Card, CardStyle};
use crate::visual::{Blend, Filter};

impl Emitter<3> {
    /// What its cards have in common.
    pub(crate) fn card_style(&self) -> CardStyle {
        match self.figure() {
            Figure::Sprite(sprite) => CardStyle::of(sprite, false),
            disc => {
                let blend = if let Figure::Shape(shape) = disc { shape.blend } else { Blend::Normal };
                CardStyle { image: None, region: None, filter: Filter::Linear, blend, is_upright: false }
            }
        }
    }

    /// Adds a card for each living particle, oldest first. `node` leads from its node's space to the world's.
    pub(crate) fn add_cards(&self, node: Affine3A, alpha: f32, cards: &mut Vec<Card>) {
        let (swarm, settings) = (&self.swarm, &self.settings);
        let space = match settings.space {
            Space::World => Affine3A::from_translation(DVec3::from(self.anchor).as_vec3()),
            Space::Local => node,
        };
        let scale = space.matrix3.determinant().abs().cbrt();
        let shape = [settings.stretch * scale, settings.solid.aspect * scale];
        let faded = |&Color([red, green, blue, own]): &Color| Color([red, green, blue, own * f64::from(alpha)]);
        let colors: Vec<_> = self.colors().iter().map(|color| faded(color).to_bytes()).collect();
        let vector = |columns: &[Vec<f32>; 3], index: usize| Vec3::from(columns.each_ref().map(|column| column[index]));
        let living = swarm.ages.iter().enumerate().filter(|(_, age)| **age < 1.0);
        cards.extend(living.map(|(index, &age)| {
            let step = step_of(age);
            let size = self.sizes.at(age, step) * swarm.sizes[index];
            Card {
                center: space.transform_point3(vector(&swarm.positions, index)),
                size: shape.map(|side| side * size),
                rotation: swarm.rotations[index] + swarm.turns[index] * age,
                heading: match settings.orient {
                    true => space.transform_vector3(vector(&swarm.velocities, index)),
                    false => Vec3::ZERO,
                },
                color: colors[usize::from(step).min(colors.len() - 1)],
            }
        }));
    }
}
