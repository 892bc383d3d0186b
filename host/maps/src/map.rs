//! A map as it was saved. What is serialised is what scripts are told of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DAffine2, DVec2};
use neap_core::tiles::{Cell, Cells, Lattice, Palette, Span};
use serde::Serialize;

/// Custom properties, by name.
pub type Properties = BTreeMap<String, Property>;

/// The value of a custom property.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Property {
    /// A bool.
    Boolean(bool),
    /// An int, a float, or the id of an object.
    Number(f64),
    /// A string, a colour as `#rrggbbaa`, or a file's path in the game.
    Text(String),
    /// A list.
    List(Vec<Property>),
    /// The members of a class.
    Members(Properties),
}

impl Property {
    /// About how many bytes it takes.
    fn size(&self) -> usize {
        size_of::<Self>()
            + match self {
                Property::Text(text) => text.len(),
                Property::List(items) => items.iter().map(Property::size).sum(),
                Property::Members(members) => size_of_all(members),
                Property::Boolean(_) | Property::Number(_) => 0,
            }
    }
}

fn size_of_all(properties: &Properties) -> usize {
    properties.iter().map(|(name, value)| name.len() + value.size()).sum()
}

/// An asset of the kind `map`.
#[derive(Debug, Serialize)]
pub struct Map {
    /// Tiled's word for it.
    pub orientation: String,
    /// Where its cells lie.
    #[serde(skip)]
    pub lattice: Lattice,
    /// Its cells; of an infinite map, the least span that holds its tiles.
    #[serde(skip)]
    pub span: Span,
    /// Whether tiles may lie outside `span`.
    pub is_infinite: bool,
    /// The point at which a view sees no parallax.
    pub parallax_origin: [f64; 2],
    /// As `#rrggbbaa`.
    pub background: Option<String>,
    /// Empty if it has none.
    pub class: String,
    /// Its own.
    pub properties: Properties,
    /// Bottom first, each group before what is in it.
    pub layers: Vec<Layer>,
    /// What its tiles look like.
    #[serde(skip)]
    pub palette: Arc<Palette>,
    /// The images that its tiles and layers count in.
    #[serde(skip)]
    pub images: Vec<ImageFile>,
    /// Each tileset's name and the number of its tile 0, in rising order of that.
    #[serde(skip)]
    pub tilesets: Vec<(String, u32)>,
    /// The tiles that have more than a picture, by number.
    #[serde(skip)]
    pub tiles: BTreeMap<u32, Tile>,
    /// Whether any tile is animated.
    pub is_animated: bool,
}

impl Map {
    /// The name of a tile's tileset, and its id there.
    pub fn origin_of(&self, tile: u32) -> Option<(&str, u32)> {
        self.palette.get(tile)?;
        self.tilesets.iter().rfind(|(_, first)| *first <= tile).map(|(name, first)| (&**name, tile - first))
    }

    /// The number of the tile that has `id` in a tileset of that name.
    pub fn tile_number(&self, tileset: &str, id: u32) -> Option<u32> {
        let numbers = self.tilesets.iter().filter_map(|(_, first)| first.checked_add(id));
        numbers.into_iter().find(|&tile| self.origin_of(tile) == Some((tileset, id)))
    }

    /// The cells of a tile layer, as they were saved.
    pub fn cells(&self, layer: usize) -> Option<&Cells> {
        match &self.layers.get(layer)?.content {
            Content::Tiles { cells } => Some(cells),
            _ => None,
        }
    }

    /// The cells of a tile layer, with the changes that made `played` from `saved` in an `older` version of the map.
    /// Where the map itself has been edited, the edit wins.
    pub fn merge_cells(&self, layer: usize, older: &Map, saved: &Cells, played: &Cells) -> Cells {
        let mut cells = self.cells(layer).cloned().unwrap_or_default();
        saved.compare(played, |at, saved, played| {
            if let Some(played) = self.translate(played, older)
                && self.translate(saved, older) == Some(cells.get(at))
                && (self.is_infinite || self.span.contains(at))
            {
                cells.set(at, played);
            }
        });
        cells
    }

    /// What a cell of `other`, which is another version of the map, is in this one. Adding a tile to one tileset
    /// renumbers those of the next.
    fn translate(&self, cell: Cell, other: &Map) -> Option<Cell> {
        let Some(origin @ (tileset, id)) = other.origin_of(cell.tile()) else { return Some(Cell::EMPTY) };
        let is_same = self.origin_of(cell.tile()) == Some(origin);
        if is_same { Some(cell) } else { self.tile_number(tileset, id).map(|tile| cell.with_tile(tile)) }
    }
}

/// An image that a map uses.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ImageFile {
    /// In the game.
    pub path: String,
    /// A colour that stands for transparent.
    pub key: Option<[u8; 3]>,
}

/// What a tileset says of one tile.
#[derive(Debug, Default)]
pub struct Tile {
    /// Empty if it has none.
    pub class: String,
    /// Its own.
    pub properties: Properties,
    /// Its collision shapes, in the pixels of its picture.
    pub shapes: Vec<Object>,
}

/// One layer. Its tint and parallax include those of its groups.
#[derive(Debug, Serialize)]
pub struct Layer {
    /// Stays the same when the map is edited; 0 in old maps.
    pub id: u32,
    /// Need not be unique.
    pub name: String,
    /// Empty if it has none.
    pub class: String,
    /// The index of its group.
    pub group: Option<usize>,
    /// In its group's space.
    pub offset: [f64; 2],
    /// From 0 to 1.
    pub alpha: f64,
    /// Whether it is shown.
    pub visible: bool,
    /// Multiplies its images.
    pub tint: [f64; 4],
    /// The engine's word for its blend mode.
    pub blend: &'static str,
    /// How fast it scrolls, where the map's speed is 1.
    pub parallax: [f64; 2],
    /// Its own.
    pub properties: Properties,
    /// What is in it.
    #[serde(flatten)]
    pub content: Content,
}

/// What is in a layer.
#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant tells of its fields")]
pub enum Content {
    /// Tiles in cells.
    Tiles {
        #[serde(skip)]
        cells: Cells,
    },
    /// Objects, in draw order.
    Objects { objects: Vec<Object> },
    /// One of the map's images, if any, and whether it repeats along x and along y.
    Image { image: Option<usize>, repeats: [bool; 2] },
    /// The layers that name it as their group.
    Group,
}

/// The kind of an [`Object`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "these are Tiled's")]
pub enum ObjectShape {
    Rect,
    Ellipse,
    Capsule,
    Point,
    Polygon,
    Polyline,
    Tile,
    Text,
}

/// An object, with what its template and its tile give it. It lies in its layer's pixels, also on an isometric map.
#[derive(Debug, Serialize)]
pub struct Object {
    /// Stays the same when the map is edited; 0 in old maps.
    pub id: u32,
    /// Need not be unique.
    pub name: String,
    /// Empty if it has none.
    pub class: String,
    /// Its kind.
    pub shape: ObjectShape,
    /// Of the middle of its box; of a polygon or a polyline, of the point that `points` count from.
    pub x: f64,
    /// Likewise.
    pub y: f64,
    /// Of its box.
    pub width: f64,
    /// Of its box.
    pub height: f64,
    /// Radians, clockwise about `x` and `y`.
    pub rotation: f64,
    /// From 0 to 1.
    pub alpha: f64,
    /// Whether it is shown.
    pub visible: bool,
    /// Its outline before it is turned and moved, as x and y in turn. Empty for a point.
    pub points: Vec<f64>,
    /// The number of a tile object's tile, with its flags.
    pub cell: Option<u32>,
    /// What a text object says.
    pub text: Option<TextBlock>,
    /// Its own, over those of its template and its tile.
    pub properties: Properties,
}

impl Object {
    /// About how many bytes it takes.
    pub(crate) fn size(&self) -> usize {
        let text = self.text.as_ref().map_or(0, |block| block.text.len() + block.font.len());
        let words = self.name.len() + self.class.len() + text;
        size_of::<Self>() + words + size_of_val(&*self.points) + size_of_all(&self.properties)
    }

    /// From its own space to its layer's.
    pub fn transform(&self) -> DAffine2 {
        DAffine2::from_angle_translation(self.rotation, DVec2::new(self.x, self.y))
    }

    /// Its outline, in its layer's space.
    pub fn outline(&self) -> impl Iterator<Item = DVec2> {
        let transform = self.transform();
        self.points.chunks_exact(2).map(move |point| transform.transform_point2(DVec2::from_slice(point)))
    }
}

/// The text of an object. The fields are Tiled's.
#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct TextBlock {
    pub text: String,
    /// Its family, followed by " bold" and " italic" if it is so.
    pub font: String,
    pub size: f64,
    pub color: [f64; 4],
    pub wraps: bool,
    pub underline: bool,
    pub strikeout: bool,
    pub halign: &'static str,
    pub valign: &'static str,
}
