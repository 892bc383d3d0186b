//! A renderer that has followed every edit must draw what a new one draws.

use fastrand::Rng;
use glam::{DVec2, uvec2};
use neap_core::draw::{Figure, Painter};
use neap_core::scene::Slot;
use neap_core::visual::{Blend, Filter, Geometry, Rect, Shape, Sprite, Text};

use crate::rig::*;

const VIEWPORTS: [[f64; 4]; 3] = [WHOLE, [0.0, 0.0, 0.5, 1.0], [0.5, 0.2, 0.5, 0.6]];

struct Editor {
    rig: Rig,
    random: Rng,
    sprites: Vec<Sprite>,
    cameras: [Slot; 2],
    stage: Slot,
}

impl Editor {
    fn new(seed: u64) -> Editor {
        let mut rig = Rig::new();
        let (cameras, stage) = ([(); 2].map(|()| rig.node(Slot::ROOT, 0.0, 0.0)), rig.node(Slot::ROOT, 0.0, 0.0));
        rig.world.scene.set_camera(cameras[0], camera(1.0, WHOLE)).unwrap();
        rig.set(stage, |settings| settings.y_sort = seed.is_multiple_of(2));
        let mut editor = Editor { rig, random: Rng::with_seed(seed), sprites: Vec::new(), cameras, stage };
        editor.sprites = (0..4).map(|index| editor.paint_image(index)).collect();
        (0..150).for_each(|_| editor.spawn());
        editor
    }

    fn number(&mut self, largest: f64) -> f64 {
        (self.random.f64() * 2.0 - 1.0) * largest
    }

    fn color(&mut self) -> Rgba {
        [self.random.u8(..), self.random.u8(..), self.random.u8(..), self.random.u8(200..)]
    }

    fn paint_image(&mut self, index: usize) -> Sprite {
        let (colors, side) = ([self.color(), self.color()], 10 * self.random.u32(1..4));
        self.rig.image(&index.to_string(), side, 16, |x, y| colors[((x / 3 + y / 5) % 2) as usize])
    }

    fn figure(&mut self) -> Figure {
        let blend =
            [Blend::Add, Blend::Multiply, Blend::Screen].get(self.random.usize(..20)).copied().unwrap_or_default();
        let (bytes, stroke) = (self.color(), self.random.bool().then_some(3.0));
        let corners = (0..4).map(|_| DVec2::new(self.number(20.0), self.number(20.0))).collect();
        let sprite = self.sprites[self.random.usize(..self.sprites.len())];
        let region = Some(Rect::from_array([4.0, 2.0, 12.0, 12.0]));
        match self.random.u8(..7) {
            0 => Shape { blend, ..shape(Geometry::Circle { radius: 9.0 }, stroke, bytes) }.into_figure(),
            1 => shape(Geometry::Polygon(corners), stroke, bytes).into_figure(),
            2 => Text { color: color(bytes), ..label(&self.random.u16(..).to_string(), 12.0) }.into_figure(),
            3 => Sprite { color: color(bytes), blend, region, filter: Filter::Nearest, ..sprite }.into_figure(),
            _ => sprite.into_figure(),
        }
    }

    /// Any node that is not a camera.
    fn pick(&mut self) -> Slot {
        let scene = &self.rig.world.scene;
        scene.slot(self.random.usize(self.stage.index()..scene.slot_bound())).unwrap_or(self.stage)
    }

    fn spawn(&mut self) {
        let (parent, spread) = if self.random.bool() { (self.stage, 110.0) } else { (self.pick(), 20.0) };
        let (x, y, figure) = (self.number(spread), self.number(spread), self.figure());
        self.rig.spawn_in(parent, x, y, figure);
    }

    fn edit(&mut self) {
        let (slot, other, figure) = (self.pick(), self.pick(), self.figure());
        let (small, large, index) = (self.number(1.0), self.number(100.0), self.random.usize(..));
        let (rig, camera_slot) = (&mut self.rig, self.cameras[index % 2]);
        match self.random.u8(..26) {
            0..=2 => self.spawn(),
            3 => rig.pose(camera_slot).x = large,
            4..=6 => rig.pose(camera_slot).y += small * 6.0,
            7 => rig.world.scene.set_camera(camera_slot, camera(2f64.powf(small), VIEWPORTS[index % 3])).unwrap(),
            8 => rig.world.scene.remove_camera(self.cameras[1]),
            9 => rig.draw((small > -0.5).then_some(slot), small * 20.0, 9.0, figure),
            10 if small > 0.3 => _ = self.paint_image(index % 4),
            10 => rig.world.screen.resize(uvec2(64, 48 + 16 * (index % 3) as u32)),
            _ if slot == self.stage => {}
            11 => rig.world.scene.destroy(slot),
            12 => _ = rig.world.scene.set_parent(slot, other),
            13 => rig.pose(slot).x = large,
            14..=15 => rig.pose(slot).y += small * 20.0,
            16 => rig.pose(slot).rotation = large,
            17 => rig.scale(slot, 3f64.powf(small)),
            18 => rig.pose(slot).alpha = small + 0.8,
            19 => rig.set(slot, |settings| settings.visible = small > -0.3),
            20 => rig.set(slot, |settings| settings.z_index = small.round()),
            21 => rig.set(slot, |settings| settings.layer = (large > 0.0).then_some(small.round() as i32)),
            22 => rig.set(slot, |settings| settings.y_sort = small > -0.5),
            23 => {
                rig.world.scene.set_sprite(slot, None);
                rig.world.scene.set_text(slot, None);
            }
            _ => rig.dress(slot, figure),
        }
    }
}

#[test]
fn following_edits_gives_the_same_picture_as_starting_over() {
    for seed in 0..4 {
        let (mut editor, mut lit) = (Editor::new(seed), 0);
        for frame in 0..40 {
            // Some frames are prepared and not drawn, and some are neither.
            for _ in 0..editor.random.usize(1..4) {
                editor.rig.world.drawings.clear();
                (0..1 << editor.random.u8(..5)).for_each(|_| editor.edit());
                if editor.random.bool() {
                    editor.rig.renderer.prepare(&mut editor.rig.world);
                }
            }
            let followed = editor.rig.shot();
            let fresh = Shot(renderer().picture(&mut editor.rig.world).unwrap());
            assert_eq!(followed.differences(&fresh), 0, "seed {seed}, frame {frame}");
            lit += fresh.pixels().len() - fresh.count(BLACK);
        }
        assert!(lit > 40 * 500, "seed {seed} drew only {lit} pixels");
    }
}

#[test]
fn endless_restyling_leaves_other_looks_intact() {
    let mut rig = Rig::new();
    let sprite = rig.square(4, GREEN);
    rig.spawn(8.0, 8.0, sprite);
    rig.spawn(2.0, 20.0, label("Hi", 20.0));
    let nodes: Vec<Slot> = (0..1000).map(|_| rig.spawn(50.0, 50.0, block(2.0, RED))).collect();
    let first = rig.shot();
    for round in 1..=40 {
        nodes.iter().for_each(|&node| rig.dress(node, block(2.0, [RED, BLUE][round % 2])));
        assert_eq!(rig.shot().differences(&first), round % 2 * 4);
    }
}
