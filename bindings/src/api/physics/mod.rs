//! Physics. `bodies.rs`, `joints.rs` and `world.rs` are modules of both `flat` and `space`, like the simulation itself.

pub mod flat;
#[cfg(feature = "3d")]
pub mod space;

use crate::declare::{Refusal, Reply};

/// The item at a place that counts from 1.
pub(super) fn item<T: Copy>(list: &[T], place: usize) -> Reply<T> {
    list.get(place.wrapping_sub(1)).copied().ok_or_else(|| Refusal(format!("there is no item {place}")))
}
