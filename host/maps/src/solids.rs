//! The colliders of one layer: its tiles' collision shapes, or its objects, merged into outlines.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use glam::{DAffine2, DVec2, dvec2};
use neap_core::tiles::{Cell, Cells};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::map::{Content, Map, Object, ObjectShape, Properties, Property};
use crate::outlines::{Group, Outlines, PatchKey, Point};
use crate::picture;

/// Points are rounded to this many steps to the pixel.
const STEPS: f64 = 64.0;
/// The side of a patch, in cells.
const PATCH_CELLS: f64 = 32.0;
/// Shapes are drawn freehand, so a point this many pixels or less from its tile's edge counts as on it.
const SNAP: f64 = 0.5;
/// The properties that reach a collider, and what they are called there.
const SURFACE_KEYS: [(&str, &str); 5] = [
    ("one_way", "one_way"),
    ("sensor", "sensor"),
    ("friction", "friction"),
    ("bounce", "bounce"),
    ("collision_layer", "layer"),
];

/// The colliders in one square of a layer.
#[derive(Debug, Serialize)]
pub struct Patch {
    /// Names the square.
    pub key: String,
    /// Empty if it has none any more.
    pub colliders: Vec<Collider>,
}

/// As a body's spec gives one.
#[derive(Debug, Serialize)]
#[allow(missing_docs, reason = "the fields are the spec's")]
pub struct Collider {
    pub chain: Option<Vec<f64>>,
    pub closed: Option<bool>,
    pub polygon: Option<Vec<f64>>,
    #[serde(flatten)]
    pub surface: Properties,
}

#[derive(PartialEq)]
struct Surface {
    properties: Properties,
    /// Whether its shapes are lines, which have no inside.
    is_open: bool,
}

/// A shape. A closed one runs clockwise on screen, so its top runs to the right.
type Piece = (Group, Vec<Point>);

/// The colliders of one layer.
pub struct Solids {
    map: Arc<Map>,
    layer: usize,
    /// Whether all in the layer collides, with or without shapes of its own.
    is_solid: bool,
    /// By group.
    surfaces: Vec<Surface>,
    /// The shapes of each kind of cell, from the top left of its box.
    stamps: FxHashMap<Cell, Rc<[Piece]>>,
    cells: Cells,
    outlines: Outlines,
    /// These stay whole, since a sensor must also notice what is inside it.
    sensors: BTreeMap<PatchKey, Vec<Piece>>,
    changed: BTreeSet<PatchKey>,
}

/// Fails if a tile has a collision shape with no extent.
fn check_shapes(map: &Map) -> Result<(), String> {
    let broken = map.tiles.iter().find(|(_, tile)| tile.shapes.iter().any(is_degenerate));
    let Some((tileset, id)) = broken.and_then(|(&tile, _)| map.origin_of(tile)) else { return Ok(()) };
    Err(format!("the tile {id} of the tileset {tileset:?} has a collision shape with no extent"))
}

fn is_degenerate(shape: &Object) -> bool {
    let points: Vec<Point> = shape.outline().map(round).collect();
    match shape.shape {
        ObjectShape::Point | ObjectShape::Text | ObjectShape::Tile => false,
        ObjectShape::Polyline => points.windows(2).all(|pair| pair[0] == pair[1]),
        _ => double_area(&points) == 0,
    }
}

fn flag(properties: &Properties, name: &str) -> Option<bool> {
    // Old versions of Tiled have only strings.
    properties.get(name).map(|value| *value == Property::Boolean(true) || *value == Property::Text("true".into()))
}

impl Solids {
    /// Those of the layer at that index, but for the objects at the indices `left_out`. It has no tiles yet.
    pub fn new(map: Arc<Map>, layer: usize, is_solid: bool, left_out: &BTreeSet<usize>) -> Result<Self, String> {
        check_shapes(&map)?;
        let own = map.layers.get(layer).ok_or("there is no such layer")?;
        let mut solids = Self {
            outlines: Outlines::new((map.lattice.cell_size.max_element() * PATCH_CELLS * STEPS) as i64),
            is_solid: is_solid || flag(&own.properties, "solid") == Some(true),
            map: map.clone(),
            layer,
            surfaces: Vec::new(),
            stamps: FxHashMap::default(),
            cells: Cells::default(),
            sensors: BTreeMap::new(),
            changed: BTreeSet::new(),
        };
        if let Content::Objects { objects } = &own.content {
            let mut objects = objects.iter().enumerate().filter(|(index, _)| !left_out.contains(index));
            objects.try_for_each(|(_, object)| solids.add_object(object))?;
        }
        Ok(solids)
    }

    /// Takes on the layer's cells as they are now.
    pub fn follow(&mut self, cells: &Cells) {
        std::mem::replace(&mut self.cells, cells.clone()).compare(cells, |at, old, new| {
            let origin = round(self.map.lattice.cell_box(at).origin);
            for (cell, weight) in [(old, -1), (new, 1)].into_iter().filter(|(cell, _)| *cell != Cell::EMPTY) {
                self.stamp(cell).iter().for_each(|piece| self.add(piece, origin, weight));
            }
        });
    }

    /// The patches that have changed since the last call.
    pub fn take_changes(&mut self) -> Vec<Patch> {
        self.outlines.settle(&mut self.changed);
        std::mem::take(&mut self.changed).into_iter().map(|key| self.patch(key)).collect()
    }

    fn patch(&self, key: PatchKey) -> Patch {
        let numbers =
            |points: &[Point]| Some(points.as_flattened().iter().map(|&steps| steps as f64 / STEPS).collect());
        let surface = |group: Group| self.surfaces[group].properties.clone();
        // What can be passed from below has only its top.
        let is_kept = |group, from: Point, to: Point| from[0] < to[0] || !self.is(group, "one_way");
        let chains = self.outlines.chains(key, is_kept).into_iter().map(|(group, mut points)| {
            let closed = (points.first() == points.last()).then_some(true);
            points.truncate(points.len() - usize::from(closed.is_some()));
            Collider { chain: numbers(&points), closed, polygon: None, surface: surface(group) }
        });
        let sensors = self.sensors.get(&key).into_iter().flatten().map(|(group, points)| Collider {
            chain: None,
            closed: None,
            polygon: numbers(points),
            surface: surface(*group),
        });
        Patch { key: format!("{},{}", key[0], key[1]), colliders: chains.chain(sensors).collect() }
    }

    fn is(&self, group: Group, name: &str) -> bool {
        flag(&self.surfaces[group].properties, name) == Some(true)
    }

    fn add(&mut self, &(group, ref points): &Piece, origin: Point, weight: i32) {
        let moved = points.iter().map(|point| [point[0] + origin[0], point[1] + origin[1]]);
        let edges = moved.clone().zip(moved.clone().cycle().skip(1));
        if self.surfaces[group].is_open {
            // A line has no sides to tell apart, and one that doubles back must not cancel itself.
            edges.take(points.len() - 1).for_each(|(a, b)| self.outlines.add(group, a.min(b), a.max(b), weight));
        } else if self.is(group, "sensor") {
            let piece: Piece = (group, moved.collect());
            let key = self.outlines.patch_of(piece.1[0]);
            let pieces = self.sensors.entry(key).or_default();
            match (weight < 0).then(|| pieces.iter().position(|known| *known == piece)).flatten() {
                Some(index) => _ = pieces.remove(index),
                None => pieces.push(piece),
            }
            self.changed.insert(key);
        } else {
            edges.for_each(|(from, to)| self.outlines.add(group, from, to, weight));
        }
    }

    fn add_object(&mut self, object: &Object) -> Result<(), String> {
        let (map, is_solid) = (self.map.clone(), flag(&object.properties, "solid"));
        let mut pieces = Vec::new();
        if let Some((cell, art)) = object.cell.map(Cell).and_then(|cell| Some((cell, map.palette.get(cell.tile())?))) {
            let place = object.transform() * picture::place(cell, art, dvec2(object.width, object.height));
            pieces = self.shapes_of(cell.tile(), place, &object.properties);
        }
        let has_outline = !matches!(object.shape, ObjectShape::Point | ObjectShape::Text);
        if pieces.is_empty() && has_outline && is_solid.unwrap_or(self.is_solid) {
            if is_degenerate(object) {
                return Err(format!("the object {} is solid, but has no extent", object.id));
            }
            pieces.extend(self.piece(object.outline(), object.shape == ObjectShape::Polyline, &[&object.properties]));
        }
        pieces.iter().filter(|_| is_solid != Some(false)).for_each(|piece| self.add(piece, [0; 2], 1));
        Ok(())
    }

    fn stamp(&mut self, cell: Cell) -> Rc<[Piece]> {
        if let Some(pieces) = self.stamps.get(&cell) {
            return pieces.clone();
        }
        let (map, none) = (self.map.clone(), Properties::new());
        let (lattice, properties) = (&map.lattice, map.tiles.get(&cell.tile()).map_or(&none, |tile| &tile.properties));
        let (is_solid, mut pieces) = (flag(properties, "solid"), Vec::new());
        if let Some(art) = map.palette.get(cell.tile()).filter(|_| is_solid != Some(false)) {
            let bottom_left = DAffine2::from_translation(lattice.cell_box(Default::default()).size * DVec2::Y);
            let place = bottom_left * art.stretched(cell, art.size_in(lattice), lattice.is_hexagonal());
            pieces = self.shapes_of(cell.tile(), place, properties);
            if pieces.is_empty() && is_solid.unwrap_or(self.is_solid) {
                pieces.extend(self.piece(lattice.cell_outline().into_iter(), false, &[properties]));
            }
        }
        self.stamps.entry(cell).or_insert(pieces.into()).clone()
    }

    /// A tile's collision shapes, where `place` puts its picture.
    fn shapes_of(&mut self, tile: u32, place: DAffine2, properties: &Properties) -> Vec<Piece> {
        let map = self.map.clone();
        let (Some(art), Some(tile)) = (map.palette.get(tile), map.tiles.get(&tile)) else { return Vec::new() };
        let snap =
            |point: DVec2, edge: DVec2| DVec2::select((point - edge).abs().cmple(DVec2::splat(SNAP)), edge, point);
        let shapes = tile.shapes.iter().filter(|shape| !matches!(shape.shape, ObjectShape::Point | ObjectShape::Text));
        let pieces = shapes.filter_map(|shape| {
            let (is_open, owners) = (shape.shape == ObjectShape::Polyline, [&shape.properties, properties]);
            let snapped = shape.outline().map(|point| snap(snap(point, DVec2::ZERO), art.region.size));
            // Snapping flattens a sliver along an edge.
            self.piece(snapped.map(|point| place.transform_point2(point)), is_open, &owners)
                .or_else(|| self.piece(shape.outline().map(|point| place.transform_point2(point)), is_open, &owners))
        });
        pieces.collect()
    }

    /// Its surface comes from the first of `owners` that has each property, or else from the layer.
    fn piece(&mut self, outline: impl Iterator<Item = DVec2>, is_open: bool, owners: &[&Properties]) -> Option<Piece> {
        let mut points: Vec<Point> = outline.map(round).collect();
        points.dedup();
        if !is_open && points.first() == points.last() {
            points.pop();
        }
        match double_area(&points) {
            _ if points.len() < 2 => return None,
            0 if !is_open => return None,
            ..0 => points.reverse(),
            _ => {}
        }
        let owners = owners.iter().copied().chain([&self.map.layers[self.layer].properties]);
        let given = |name: &str| owners.clone().find_map(|owner| owner.get(name)).cloned();
        let properties = SURFACE_KEYS.iter().filter_map(|&(name, key)| Some((key.into(), given(name)?)));
        let properties = properties.filter(|(_, value)| *value != Property::Boolean(false)).collect();
        let surface = Surface { properties, is_open };
        let group = self.surfaces.iter().position(|known| *known == surface).unwrap_or_else(|| {
            self.surfaces.push(surface);
            self.surfaces.len() - 1
        });
        Some((group, points))
    }
}

fn round(point: DVec2) -> Point {
    // Far past any map, and low enough that sums and products cannot overflow.
    const FARTHEST: f64 = 1e15;
    point.to_array().map(|number| (number * STEPS).round().clamp(-FARTHEST, FARTHEST) as i64)
}

/// Positive if the points run clockwise on screen.
fn double_area(points: &[Point]) -> i128 {
    let cross = |(a, b): (&Point, &Point)| i128::from(a[0]) * i128::from(b[1]) - i128::from(a[1]) * i128::from(b[0]);
    points.iter().zip(points.iter().cycle().skip(1)).map(cross).sum()
}
