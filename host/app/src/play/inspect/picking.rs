//! Where nodes are in the window, in its physical pixels.

use neap_bindings::Host;
use neap_render::picking;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{read, unknown};

/// Of those under one pixel.
const MOST_NODES: usize = 1000;
/// In pixels. What lies further out is no part of any window, or not a number.
const FURTHEST: f64 = 1e7;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pixel {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Node {
    slot: usize,
}

/// `at { x, y }` gives the slots of the nodes there, topmost first, and `outline { slot }` gives lines around one.
pub(super) fn answer(Host { world, painter, .. }: &mut Host, name: &str, arguments: Json) -> Result<Json, String> {
    match name {
        "at" => {
            let Pixel { x, y } = read(arguments)?;
            let slots = world.as_drawn(|world| picking::nodes_at(world, &mut **painter, (x, y).into()));
            #[cfg(feature = "3d")]
            let slots = [slots, world.as_drawn(|world| super::space_picking::nodes_at(world, (x, y).into()))].concat();
            Ok(slots.iter().take(MOST_NODES).map(|slot| slot.index()).collect())
        }
        "outline" => {
            let slot = world.scene.slot(read::<Node>(arguments)?.slot).ok_or("there is no such node")?;
            let mut lines = world.as_drawn(|world| picking::outline(world, &mut **painter, slot));
            #[cfg(feature = "3d")]
            lines.extend(world.as_drawn(|world| super::space_picking::outline(world, slot)));
            lines.retain(|line| line.iter().all(|point| point.length() < FURTHEST));
            Ok(lines.iter().map(|[from, to]| json!([from.to_array(), to.to_array()])).collect())
        }
        _ => unknown("picking", name),
    }
}
