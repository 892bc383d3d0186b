//! The picture of a tile object.

use std::f64::consts::FRAC_PI_2;

use glam::{DAffine2, DMat2, DVec2, dvec2};
use neap_core::tiles::{Cell, TileArt};
use serde::Serialize;

/// From the pixels of `art` to the space of an object of `size` that shows it.
pub(crate) fn place(cell: Cell, art: &TileArt, size: DVec2) -> DAffine2 {
    DAffine2::from_translation(dvec2(-size.x, size.y) / 2.0) * art.stretched(cell, size, false)
}

/// How a sprite on a node at the middle of a tile object shows it.
#[derive(Debug, Serialize)]
pub struct Picture {
    /// Which of the map's images.
    image: usize,
    region: [f64; 4],
    pivot: [f64; 2],
    /// Added to the object's.
    rotation: f64,
    /// A negative one flips it.
    scale: [f64; 2],
}

impl Picture {
    /// For an object of `size` that shows `art` with the flags of `cell`.
    pub fn new(cell: Cell, art: &TileArt, size: DVec2) -> Self {
        let place = place(cell, art, size);
        let (rotation, scale) = match cell.has(Cell::FLIP_DIAGONAL) {
            true => (FRAC_PI_2, DMat2::from_cols(-DVec2::Y, DVec2::X) * place.matrix2),
            false => (0.0, place.matrix2),
        };
        let pivot = Some(place.inverse().translation / art.region.size).filter(|pivot| pivot.is_finite());
        let (pivot, scale) = (pivot.unwrap_or_default().into(), [scale.x_axis.x, scale.y_axis.y]);
        Self { image: art.image, region: art.region.to_array(), pivot, rotation, scale }
    }
}
