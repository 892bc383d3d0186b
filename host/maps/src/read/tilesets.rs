//! Tilesets: sheets that are cut into a grid, and collections of images.

use glam::{DVec2, dvec2};
use neap_core::assets::MAX_IMAGE_SIDE;
use neap_core::tiles::{Cell, TileArt};
use neap_core::visual::Rect;

use super::Reader;
use super::element::{Element, Outcome};
use super::properties::properties;
use crate::map::Tile;

/// The most tiles in all tilesets of a map.
const MAX_TILES: usize = 1 << 20;

pub struct Tileset {
    pub name: String,
    /// The number of its tile 0, and the one past its last tile's.
    pub first: u32,
    pub end: u32,
    /// Absent if it is embedded.
    pub path: Option<String>,
    /// The point of a tile object's box that its position gives, as a pivot; absent for the map's default.
    pub alignment: Option<DVec2>,
}

const ALIGNMENTS: [(&str, Option<DVec2>); 10] = [
    ("unspecified", None),
    ("topleft", Some(dvec2(0.0, 0.0))),
    ("top", Some(dvec2(0.5, 0.0))),
    ("topright", Some(dvec2(1.0, 0.0))),
    ("left", Some(dvec2(0.0, 0.5))),
    ("center", Some(dvec2(0.5, 0.5))),
    ("right", Some(dvec2(1.0, 0.5))),
    ("bottomleft", Some(dvec2(0.0, 1.0))),
    ("bottom", Some(dvec2(0.5, 1.0))),
    ("bottomright", Some(dvec2(1.0, 1.0))),
];

/// What only the editor uses.
const EDITORS: [&str; 6] = ["editorsettings", "grid", "terraintypes", "terrains", "transformations", "wangsets"];

impl Reader<'_> {
    pub(super) fn read_tilesets(&mut self, map: &Element) -> Outcome {
        let first = |tileset: &Element| tileset.count("firstgid", 1, Cell::TILE_MASK as i32);
        let mut tilesets = map.all("tileset").map(|set| Ok((first(set)? as u32, set))).collect::<Outcome<Vec<_>>>()?;
        tilesets.sort_by_key(|(first, _)| *first);
        // An image that has grown since the map was saved has more tiles than there are numbers before the next.
        let limits = tilesets.iter().skip(1).map(|(first, _)| *first).chain([Cell::TILE_MASK]);
        tilesets.iter().zip(limits).try_for_each(|(&(first, tileset), limit)| self.read_tileset(tileset, first, limit))
    }

    /// The number of tile 0 of the external tileset that a template names. It is added if the map lacks it.
    pub(super) fn first_tile_of(&mut self, tileset: &Element) -> Outcome<u32> {
        let path = Some(tileset.path("source")?);
        if let Some(known) = self.tilesets.iter().find(|known| known.path == path) {
            return Ok(known.first);
        }
        let first = self.tilesets.last().map_or(1, |last| last.end);
        self.read_tileset(tileset, first, Cell::TILE_MASK).map(|()| first)
    }

    /// Numbers the tiles from `first`, and below `limit`.
    fn read_tileset(&mut self, reference: &Element, first: u32, limit: u32) -> Outcome {
        let path = reference.get("source").map(|_| reference.path("source")).transpose()?;
        let external = path.as_ref().map(|path| self.open(reference, path, "tileset")).transpose()?;
        let set = external.as_ref().unwrap_or(reference);
        set.allow(&[&["image", "tile", "tileoffset", "properties"][..], &EDITORS].concat())?;
        let plain = TileArt {
            image: 0,
            region: Rect::from_array([0.0; 4]),
            offset: set.child("tileoffset").map_or(Ok(DVec2::ZERO), |offset| offset.pair("x", "y", 0.0))?,
            fits_cell: set.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
            keeps_aspect: set.choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
            frames: Vec::new(),
        };
        let alignment = set.choice("objectalignment", &ALIGNMENTS)?;
        let index = self.tilesets.len();
        self.tilesets.push(Tileset { name: set.string("name"), first, end: first, path, alignment });

        if let Some(image) = set.child("image") {
            let (image, size) = self.read_image(image)?;
            for (tile, region) in (first..limit).zip(cut(set, size)?) {
                self.add_art(set, tile, TileArt { image, region, ..plain.clone() })?;
            }
        }
        let mut described = Vec::new();
        for element in set.all("tile") {
            element.allow(&["properties", "image", "objectgroup", "animation", "terrain"])?;
            let tile = first + element.count("id", 0, Cell::TILE_MASK as i32)? as u32;
            if let Some(image) = element.child("image").filter(|_| tile < limit) {
                let (image, size) = self.read_image(image)?;
                self.add_art(element, tile, TileArt { image, region: part_of(element, size)?, ..plain.clone() })?;
            }
            described.push((tile, element));
        }
        // A sheet that has shrunk leaves behind what was said of the tiles that it has lost.
        let end = self.tilesets[index].end;
        described
            .into_iter()
            .filter(|(tile, _)| *tile < end)
            .try_for_each(|(tile, element)| self.describe(element, tile, first))
    }

    fn add_art(&mut self, element: &Element, tile: u32, art: TileArt) -> Outcome {
        self.tile_count += 1;
        if self.tile_count > MAX_TILES {
            return Err(element.fault(format_args!("a map's tilesets have at most {MAX_TILES} tiles")));
        }
        self.palette.insert(tile, art);
        self.tilesets.last_mut().into_iter().for_each(|tileset| tileset.end = tileset.end.max(tile + 1));
        Ok(())
    }

    fn describe(&mut self, element: &Element, tile: u32, first: u32) -> Outcome {
        let Some(mut art) = self.palette.get(tile).cloned() else { return Ok(()) };
        let mut milliseconds = 0.0;
        for frame in element.all("animation").flat_map(|animation| animation.all("frame")) {
            let id = frame.count("tileid", 0, Cell::TILE_MASK as i32)? as u32;
            if self.palette.get(first + id).is_none() {
                return Err(frame.fault(format_args!("an animation shows the tile {id}, which its tileset lacks")));
            }
            let duration = frame.count("duration", 0, i32::MAX)?;
            // Tiled stops for good at a frame that has no duration.
            milliseconds += if duration == 0 { f64::INFINITY } else { duration.into() };
            art.frames.push((first + id, milliseconds / 1000.0));
            self.is_animated = true;
        }
        self.palette.insert(tile, art);
        let shapes = element.all("objectgroup").flat_map(|group| group.all("object"));
        let shapes = shapes.map(|shape| self.read_collision_shape(shape)).collect::<Outcome<_>>()?;
        self.tiles.insert(tile, Tile { class: element.class(), properties: properties(element)?, shapes });
        Ok(())
    }
}

/// The regions of a sheet's tiles, in the order of their ids.
fn cut(set: &Element, image: DVec2) -> Outcome<impl Iterator<Item = Rect> + use<>> {
    let side = |name| set.count(name, 1, MAX_IMAGE_SIDE as i32).map(f64::from);
    let gap = |name| set.whole::<u16>(name).map(|gap| f64::from(gap.unwrap_or_default()));
    let (size, margin, spacing) = (dvec2(side("tilewidth")?, side("tileheight")?), gap("margin")?, gap("spacing")?);
    let [columns, rows] = ((image - margin + spacing) / (size + spacing)).as_uvec2().to_array();
    let place = move |id: u32| dvec2((id % columns).into(), (id / columns).into());
    Ok((0..columns * rows).map(move |id| Rect { origin: place(id) * (size + spacing) + margin, size }))
}

/// The region of a tile in a collection.
fn part_of(tile: &Element, image: DVec2) -> Outcome<Rect> {
    let (origin, size) =
        (tile.pair("x", "y", 0.0)?, dvec2(tile.number("width", image.x)?, tile.number("height", image.y)?));
    if origin.min_element() < 0.0 || size.min_element() < 1.0 || (origin + size).cmpgt(image).any() {
        return Err(tile.fault(format_args!("the tile lies outside its image, which is {}x{}", image.x, image.y)));
    }
    Ok(Rect { origin, size })
}
