//! The colours of debug drawing.

use neap_core::color::Color;

use super::Physics;
use super::queries::Candidate;
use crate::settings::BodyType;

const STATIC: Color = Color([0.3, 0.9, 0.3, 1.0]);
const KINEMATIC: Color = Color([0.3, 0.6, 1.0, 1.0]);
const DYNAMIC: Color = Color([1.0, 0.6, 0.2, 1.0]);
const SLEEPING: Color = Color([0.6, 0.6, 0.6, 1.0]);
const CHARACTER: Color = Color([1.0, 0.4, 1.0, 1.0]);
const SENSOR: Color = Color([1.0, 1.0, 0.2, 1.0]);
pub(super) const JOINT: Color = Color([0.2, 1.0, 1.0, 1.0]);

impl Physics {
    pub(super) fn color_of(&self, Candidate { body, piece, .. }: &Candidate) -> Color {
        match body.settings.kind {
            _ if piece.surface.sensor => SENSOR,
            BodyType::Static => STATIC,
            BodyType::Kinematic => KINEMATIC,
            BodyType::Character => CHARACTER,
            BodyType::Dynamic if self.is_sleeping(body.slot) == Ok(true) => SLEEPING,
            BodyType::Dynamic => DYNAMIC,
        }
    }
}
