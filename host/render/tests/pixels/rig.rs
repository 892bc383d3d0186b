//! A small world with a renderer, and short ways to fill it.

use std::io::Cursor;
use std::sync::{Arc, LazyLock, Mutex};

use glam::{DVec2, dvec2};
use neap_core::assets::{AssetId, Image};
use neap_core::camera::Camera;
use neap_core::color::Color;
use neap_core::config::Config;
use neap_core::door::MemoryDoor;
use neap_core::draw::{Drawing, Figure, Painter};
use neap_core::log::Log;
use neap_core::material::{Material, Role};
use neap_core::scene::{Pose, Settings, Slot};
use neap_core::vfs::{MemorySource, Vfs};
use neap_core::visual::{Align, Blend, Filter, Geometry, Rect, Shape, Sprite, Text};
use neap_core::world::World;
use neap_render::{Gpu, Renderer};

pub type Rgba = [u8; 4];
pub const BLACK: Rgba = [0, 0, 0, 255];
pub const WHITE: Rgba = [255; 4];
pub const RED: Rgba = [255, 0, 0, 255];
pub const GREEN: Rgba = [0, 255, 0, 255];
pub const BLUE: Rgba = [0, 0, 255, 255];

pub fn renderer() -> Renderer {
    static GPU: LazyLock<Gpu> = LazyLock::new(Gpu::new);
    Renderer::new(GPU.clone())
}

pub struct Rig {
    pub world: World,
    pub renderer: Renderer,
    pub files: MemorySource,
    pub logged: Arc<Mutex<Vec<String>>>,
}

impl Rig {
    /// A screen of 64 by 64 units, in a window of as many pixels.
    pub fn new() -> Rig {
        Rig::sized(64, 64)
    }

    pub fn sized(width: u32, height: u32) -> Rig {
        let mut config = Config::default();
        (config.window.width, config.window.height) = (width, height);
        (config.screen.width, config.screen.height) = (width, height);
        let (vfs, files) = (Vfs::new(Arc::new(MemoryDoor::new())), MemorySource::new());
        vfs.mount(files.clone(), "").unwrap();
        let logged = Arc::new(Mutex::new(Vec::new()));
        let sink = logged.clone();
        let log = Log::new(move |_, message| sink.lock().unwrap().push(message.to_owned()));
        let mut world = World::new(config, vfs, log).unwrap();
        neap_render::register_loaders(&mut world.assets);
        Rig { world, renderer: renderer(), files, logged }
    }

    /// Writes a file and loads it, or reloads it.
    pub fn asset(&mut self, path: &str, bytes: &[u8]) -> AssetId {
        self.files.insert(path, bytes).unwrap();
        self.world.assets.reload(path).unwrap();
        self.world.assets.load(path).unwrap()
    }

    pub fn image(&mut self, name: &str, width: u32, height: u32, pixel: impl Fn(u32, u32) -> Rgba) -> Sprite {
        let mut file = Cursor::new(Vec::new());
        let image = image::RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into());
        image.write_to(&mut file, image::ImageFormat::Png).unwrap();
        Sprite::new(self.asset(&format!("{name}.png"), file.get_ref()), Filter::Linear)
    }

    pub fn square(&mut self, side: u32, color: Rgba) -> Sprite {
        self.image(&format!("{side}-{:x}", u32::from_be_bytes(color)), side, side, |_, _| color)
    }

    pub fn node(&mut self, parent: Slot, x: f64, y: f64) -> Slot {
        let slot = self.world.scene.create(parent).unwrap();
        *self.pose(slot) = at(x, y);
        slot
    }

    pub fn spawn_in(&mut self, parent: Slot, x: f64, y: f64, figure: impl IntoFigure) -> Slot {
        let slot = self.node(parent, x, y);
        self.dress(slot, figure);
        slot
    }

    pub fn spawn(&mut self, x: f64, y: f64, figure: impl IntoFigure) -> Slot {
        self.spawn_in(Slot::ROOT, x, y, figure)
    }

    pub fn dress(&mut self, slot: Slot, figure: impl IntoFigure) {
        match figure.into_figure() {
            Figure::Sprite(sprite) => self.world.scene.set_sprite(slot, Some(&sprite)),
            Figure::Shape(shape) => self.world.scene.set_shape(slot, Some(shape)),
            Figure::Text(text) => self.world.scene.set_text(slot, Some(text)),
        }
    }

    pub fn draw(&mut self, node: Option<Slot>, x: f64, y: f64, figure: impl IntoFigure) {
        self.world.drawings.push(Drawing { node, pose: at(x, y), figure: figure.into_figure() });
    }

    pub fn camera(&mut self, x: f64, y: f64, zoom: f64, viewport: [f64; 4]) -> Slot {
        let slot = self.node(Slot::ROOT, x, y);
        self.world.scene.set_camera(slot, camera(zoom, viewport)).unwrap();
        slot
    }

    /// A stock shader with some of its uniforms set.
    pub fn stock(&mut self, name: &str, uniforms: &[(&str, &[f64])]) -> Material {
        let mut material = Material::new(self.world.assets.load(name).unwrap());
        uniforms.iter().for_each(|&(name, numbers)| material.set_uniform(name, Some(numbers.into())));
        material
    }

    /// Writes `name`.wgsl, with `declarations` and a `fragment` that returns `color`.
    pub fn shader(&mut self, name: &str, declarations: &str, color: &str) -> Material {
        let code = format!("{declarations}\nfn fragment(pixel: Pixel) -> vec4f {{ return {color}; }}");
        Material::new(self.asset(&format!("{name}.wgsl"), code.as_bytes()))
    }

    pub fn shade(&mut self, slot: Slot, material: &Material) {
        self.world.scene.set_material(slot, Role::Surface, material.clone()).unwrap();
    }

    /// Makes a node that has a post effect.
    pub fn effect(&mut self, parent: Slot, material: &Material) -> Slot {
        let slot = self.node(parent, 0.0, 0.0);
        self.world.scene.set_material(slot, Role::PostEffect, material.clone()).unwrap();
        slot
    }

    pub fn pose(&mut self, slot: Slot) -> &mut Pose {
        self.world.scene.pose_mut(slot)
    }

    pub fn scale(&mut self, slot: Slot, scale: f64) {
        let pose = self.pose(slot);
        (pose.scale_x, pose.scale_y) = (scale, scale);
    }

    pub fn set(&mut self, slot: Slot, change: impl FnOnce(&mut Settings)) {
        let mut settings = *self.world.scene.settings(slot);
        change(&mut settings);
        self.world.scene.set_settings(slot, settings);
    }

    /// Ends a frame and draws it.
    pub fn shot(&mut self) -> Shot {
        self.world.end_frame();
        Shot(self.renderer.picture(&mut self.world).unwrap())
    }
}

pub const WHOLE: [f64; 4] = [0.0, 0.0, 1.0, 1.0];

pub fn camera(zoom: f64, viewport: [f64; 4]) -> Camera {
    let (viewport, shake) = (Rect::from_array(viewport), DVec2::ZERO);
    Camera { enabled: true, zoom, viewport, bounds: None, shake, target: None, background: None }
}

pub fn at(x: f64, y: f64) -> Pose {
    Pose { x, y, ..Pose::IDENTITY }
}

pub fn color(bytes: Rgba) -> Color {
    Color(bytes.map(|byte| f64::from(byte) / 255.0))
}

pub fn shape(geometry: Geometry, stroke: Option<f64>, bytes: Rgba) -> Shape {
    Shape { geometry, stroke, color: color(bytes), blend: Blend::Normal }
}

/// A filled square about the origin.
pub fn block(side: f64, bytes: Rgba) -> Shape {
    let area = Rect::from_array([-side / 2.0, -side / 2.0, side, side]);
    shape(Geometry::Rect { area, radius: 0.0 }, None, bytes)
}

pub fn points(points: &[(f64, f64)]) -> Vec<DVec2> {
    points.iter().map(|&(x, y)| dvec2(x, y)).collect()
}

pub fn label(text: &str, size: f64) -> Text {
    let (align, pivot, color) = (Align::Left, DVec2::ZERO, Color::WHITE);
    Text { text: text.into(), font: None, size, width: None, align, pivot, color, extras: None }
}

pub trait IntoFigure {
    fn into_figure(self) -> Figure;
}

impl IntoFigure for Figure {
    fn into_figure(self) -> Figure {
        self
    }
}

impl IntoFigure for Sprite {
    fn into_figure(self) -> Figure {
        Figure::Sprite(self)
    }
}

impl IntoFigure for Shape {
    fn into_figure(self) -> Figure {
        Figure::Shape(self)
    }
}

impl IntoFigure for Text {
    fn into_figure(self) -> Figure {
        Figure::Text(self)
    }
}

pub struct Shot(pub Image);

impl Shot {
    pub fn pixels(&self) -> &[Rgba] {
        self.0.rgba.as_chunks().0
    }

    pub fn at(&self, x: u32, y: u32) -> Rgba {
        self.pixels()[(y * self.0.width + x) as usize]
    }

    #[track_caller]
    pub fn assert_near(&self, x: u32, y: u32, expected: Rgba) {
        assert!(distance(self.at(x, y), expected) <= 2, "{:?} is not {expected:?}", self.at(x, y));
    }

    pub fn count(&self, color: Rgba) -> usize {
        self.pixels().iter().filter(|&&pixel| pixel == color).count()
    }

    /// The sum of the red channel: the area of white or red figures on black.
    pub fn area(&self) -> f64 {
        self.pixels().iter().map(|pixel| f64::from(pixel[0]) / 255.0).sum()
    }

    /// Left, top, right and bottom of what is not black. The last two are just outside.
    pub fn bounds(&self) -> [u32; 4] {
        let lit = (0..).zip(self.pixels()).filter(|(_, pixel)| **pixel != BLACK);
        lit.fold([u32::MAX, u32::MAX, 0, 0], |[left, top, right, bottom], (index, _)| {
            let (x, y) = (index % self.0.width, index / self.0.width);
            [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)]
        })
    }

    /// How many pixels differ by more than rounding.
    pub fn differences(&self, other: &Shot) -> usize {
        assert_eq!((self.0.width, self.0.height), (other.0.width, other.0.height));
        self.pixels().iter().zip(other.pixels()).filter(|(a, b)| a != b && distance(**a, **b) > 3).count()
    }
}

fn distance(a: Rgba, b: Rgba) -> u8 {
    a.into_iter().zip(b).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}
