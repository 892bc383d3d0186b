//! Objects and their templates.

use std::f64::consts::{PI, TAU};
use std::rc::Rc;

use glam::{DAffine2, DVec2, dvec2};
use neap_core::color::Color;
use neap_core::tiles::{Cell, Orientation};

use super::Reader;
use super::element::{Element, Outcome, length};
use super::properties::properties;
use crate::map::{Object, ObjectShape, Properties, TextBlock};

/// How many straight sides stand for a whole ellipse.
const ELLIPSE_SIDES: u32 = 24;

const SHAPES: [(&str, ObjectShape); 6] = [
    ("ellipse", ObjectShape::Ellipse),
    ("capsule", ObjectShape::Capsule),
    ("point", ObjectShape::Point),
    ("polygon", ObjectShape::Polygon),
    ("polyline", ObjectShape::Polyline),
    ("text", ObjectShape::Text),
];

impl Reader<'_> {
    /// The objects of a layer, in draw order.
    pub(super) fn read_objects(&mut self, layer: &Element) -> Outcome<Vec<Object>> {
        layer.allow(&["properties", "object"])?;
        // An isometric map measures along the sides of its cells, each of which counts as one cell's height.
        let projection = match self.lattice.orientation {
            Orientation::Isometric(top) => {
                let slant = self.lattice.cell_size.x / self.lattice.cell_size.y;
                DAffine2::from_cols(dvec2(slant, 1.0) / 2.0, dvec2(-slant, 1.0) / 2.0, dvec2(top, 0.0))
            }
            _ => DAffine2::IDENTITY,
        };
        let mut objects = Vec::new();
        for element in layer.all("object") {
            let merged = self.apply_template(element, true)?;
            objects
                .push((element.number("y", 0.0)?, self.read_object(merged.as_ref().unwrap_or(element), projection)?));
        }
        if layer.choice("draworder", &[("topdown", true), ("index", false)])? {
            objects.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        }
        Ok(objects.into_iter().map(|(_, object)| object).collect())
    }

    pub(super) fn read_collision_shape(&mut self, element: &Element) -> Outcome<Object> {
        let merged = self.apply_template(element, false)?;
        self.read_object(merged.as_ref().unwrap_or(element), DAffine2::IDENTITY)
    }

    /// The object with what its template adds, if it has one.
    fn apply_template(&mut self, object: &Element, may_have_tile: bool) -> Outcome<Option<Element>> {
        if object.get("template").is_none() {
            return Ok(None);
        }
        let path = object.path("template")?;
        if !self.templates.contains_key(&path) {
            let template = self.open(object, &path, "template")?;
            template.allow(&["tileset", "object"])?;
            self.templates.insert(path.clone(), Rc::new(template));
        }
        let template = self.templates[&path].clone();
        let base = template.child("object").ok_or_else(|| template.missing("object"))?;
        let mut merged = object.clone();
        if let Some(cell) = base.whole("gid")?.map(Cell).filter(|_| object.get("gid").is_none()) {
            if !may_have_tile {
                return Err(object.unsupported("a tile as a collision shape"));
            }
            let tileset = template.child("tileset").ok_or_else(|| template.missing("tileset"))?;
            let id = cell.tile().saturating_sub(tileset.whole("firstgid")?.unwrap_or(1));
            let tile = (self.first_tile_of(tileset)? + id).min(Cell::TILE_MASK);
            merged.attributes.push(("gid".into(), cell.with_tile(tile).0.to_string()));
        }
        // The first of two attributes counts, and the last of two children.
        merged
            .attributes
            .push(("class".into(), Some(object.class()).filter(|class| !class.is_empty()).unwrap_or(base.class())));
        merged.attributes.extend(base.attributes.iter().filter(|(name, _)| name != "id").cloned());
        merged.children.splice(0..0, base.children.iter().cloned());
        Ok(Some(merged))
    }

    fn read_object(&mut self, element: &Element, projection: DAffine2) -> Outcome<Object> {
        element.allow(&[&["properties"][..], &SHAPES.map(|(name, _)| name)].concat())?;
        let shape_of = |child: &Element| SHAPES.iter().find(|(name, _)| *name == child.name).map(|(_, shape)| *shape);
        let (shape, detail) = element.children.iter().rev().find_map(|child| Some((shape_of(child)?, child))).unzip();
        let cell = element.whole("gid")?.map(Cell).filter(|cell| cell.tile() != 0);
        let shape = cell.map_or(shape.unwrap_or(ObjectShape::Rect), |_| ObjectShape::Tile);
        let (mut size, mut class) = (element.pair("width", "height", 0.0)?, element.class());
        let (mut inherited, mut pivot) = (Properties::new(), DVec2::ZERO);
        if let Some(tile) = cell.map(Cell::tile) {
            let lost = || element.fault(format_args!("an object has the tile {tile}, which no tileset has"));
            size = DVec2::select(size.cmpeq(DVec2::ZERO), self.palette.get(tile).ok_or_else(lost)?.region.size, size);
            let usual = dvec2(if let Orientation::Isometric(_) = self.lattice.orientation { 0.5 } else { 0.0 }, 1.0);
            pivot = self.tilesets.iter().rfind(|set| set.first <= tile).and_then(|set| set.alignment).unwrap_or(usual);
            if let Some(tile) = self.tiles.get(&tile) {
                inherited.clone_from(&tile.properties);
                class = if class.is_empty() { tile.class.clone() } else { class };
            }
        }
        inherited.extend(properties(element)?);

        let (outline, middle) = match (shape, detail) {
            (ObjectShape::Polygon | ObjectShape::Polyline, Some(detail)) => (points(detail)?, DVec2::ZERO),
            _ => (outline(shape, size), size * (0.5 - pivot)),
        };
        // Pictures and text stand upright on a map whose ground is slanted.
        let slant =
            if matches!(shape, ObjectShape::Tile | ObjectShape::Text) { DAffine2::IDENTITY } else { projection };
        let rotation = element.number("rotation", 0.0)?.to_radians();
        let position = projection.transform_point2(element.pair("x", "y", 0.0)?)
            + DVec2::from_angle(rotation).rotate(slant.transform_vector2(middle));
        let object = Object {
            id: element.whole("id")?.unwrap_or_default(),
            name: element.string("name"),
            class,
            shape,
            x: position.x,
            y: position.y,
            width: size.x,
            height: size.y,
            rotation,
            alpha: element.number("opacity", 1.0)?,
            visible: element.flag("visible", true)?,
            points: outline.into_iter().flat_map(|point| slant.transform_vector2(point).to_array()).collect(),
            cell: cell.map(|cell| cell.0),
            text: detail.filter(|_| shape == ObjectShape::Text).map(text).transpose()?,
            properties: inherited,
        };
        self.count_bytes(element, object.size()).map(|()| object)
    }
}

/// Of a shape that fills a box of `size`, about the middle of that.
fn outline(shape: ObjectShape, size: DVec2) -> Vec<DVec2> {
    let half = size / 2.0;
    let around = |side: u32, start: f64| DVec2::from_angle(start + f64::from(side) * TAU / f64::from(ELLIPSE_SIDES));
    match shape {
        ObjectShape::Point => Vec::new(),
        ObjectShape::Ellipse => (0..ELLIPSE_SIDES).map(|side| around(side, 0.0) * half).collect(),
        ObjectShape::Capsule => {
            let (radius, start) = (half.min_element(), if half.x > half.y { -PI / 2.0 } else { 0.0 });
            let cap = (0..=ELLIPSE_SIDES / 2).map(|side| around(side, start) * radius + (half - radius));
            cap.clone().chain(cap.map(|point| -point)).collect()
        }
        _ => vec![-half, dvec2(half.x, -half.y), half, dvec2(-half.x, half.y)],
    }
}

fn points(element: &Element) -> Outcome<Vec<DVec2>> {
    let point = |text: &str| text.split_once(',').and_then(|(x, y)| Some(dvec2(length(x)?, length(y)?)));
    let points = element.read("points", "pairs of numbers", |text| text.split_whitespace().map(point).collect())?;
    points.ok_or_else(|| element.missing("points"))
}

fn text(element: &Element) -> Outcome<TextBlock> {
    let mut font = element.get("fontfamily").unwrap_or("sans-serif").to_owned();
    for style in ["bold", "italic"] {
        if element.flag(style, false)? {
            font = format!("{font} {style}");
        }
    }
    if !element.flag("kerning", true)? {
        return Err(element.unsupported("text without kerning"));
    }
    Ok(TextBlock {
        text: element.text.clone(),
        font,
        size: element.number("pixelsize", 16.0)?.max(1.0),
        color: element.color("color")?.unwrap_or(Color::BLACK).0,
        wraps: element.flag("wrap", false)?,
        underline: element.flag("underline", false)?,
        strikeout: element.flag("strikeout", false)?,
        halign: element.word("halign", ["left", "center", "right"])?,
        valign: element.word("valign", ["top", "center", "bottom"])?,
    })
}
