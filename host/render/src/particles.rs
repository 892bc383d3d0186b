//! Drawing an emitter. Each particle is a stance of its own, and particles of one age share a look.

use neap_core::draw::Figure;
use neap_core::particles::Emitter;
use neap_core::scene::Placement;

use crate::figures::shape_reach;
use crate::frame::{Frame, Quad, Stance};
use crate::stage::{Area, Supplies};

/// Draws the particles of the node at `node`, unless none is in sight of `lens`.
pub fn draw(emitter: &Emitter, node: &Placement, lens: usize, with: &mut Supplies, frame: &mut Frame) {
    let Supplies { assets, figures, .. } = with;
    let reach = match emitter.figure() {
        Figure::Sprite(sprite) => figures.sprite_reach(sprite, assets),
        Figure::Shape(shape) => shape_reach(shape),
        Figure::Text(_) => return,
    };
    let space = emitter.space(node);
    let (center, reach) = emitter.extent(&space, reach);
    let quads_after = frame.quads.len().saturating_add(emitter.stored() as u32);
    if !frame.lenses[lens].sight().overlaps(&Area { center, reach }) || !figures.has_room(quads_after) {
        return;
    }
    let plain = match emitter.figure() {
        Figure::Sprite(sprite) => figures.add_sprite(sprite, assets, &mut frame.looks),
        Figure::Shape(shape) => figures.add_shape(shape, &mut frame.looks),
        Figure::Text(_) => return,
    };
    let Some(look) = plain.clone().next().map(|index| frame.looks.rows()[index as usize]) else { return };
    let (colors, painted) = (emitter.colors(), |color| look.painted(color, look.blend()));
    // A few particles are cheaper with a look each than with one for every step of a life.
    let is_shared = emitter.stored() >= colors.len();
    let palette = frame.looks.extend(colors.iter().copied().filter(|_| is_shared).map(painted));

    emitter.for_each_sights(&space, |sights| {
        let stances = frame.stances.extend(sights.placements().map(|placement| Stance::from(&placement)));
        if is_shared {
            let looks = sights.steps.iter().map(|&step| (palette.start + u32::from(step)).min(palette.end - 1));
            frame.draw_alike(lens, stances.zip(looks).map(|(stance, look)| Quad { stance, look }));
        } else {
            let looks = frame.looks.extend(sights.steps.iter().map(|&step| painted(colors[usize::from(step)])));
            frame.draw_alike(lens, stances.zip(looks).map(|(stance, look)| Quad { stance, look }));
        }
    });
}
