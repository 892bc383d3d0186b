//! Reading a map, with its tilesets and templates. What the engine cannot honour is an error, never left out.

mod cells;
mod element;
mod json;
mod layers;
mod named;
mod objects;
mod properties;
mod tilesets;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use glam::{BVec2, DVec2, IVec2, bvec2, ivec2};
use neap_core::assets::{Assets, Decoded, Image, Loader, MAX_IMAGE_SIDE, Sources, keyed_path};
use neap_core::tiles::{Lattice, MAX_CELL_INDEX, Orientation, Palette, Span, Stagger};
use neap_core::vfs::Vfs;
use rustc_hash::FxHashMap;

use crate::map::{Content, ImageFile, Layer, Map, Tile};
use crate::solids::Solids;
use element::{Element, File, Outcome};
pub use named::{NamedFile, named_files};
use properties::{color_text, properties};

/// The most cells in all tile layers of a map, which then take 256 MiB.
pub const MAX_CELLS: usize = 1 << 26;

/// The most bytes in the files and the objects of a map. What is used many times counts as often.
const MAX_BYTES: usize = 512 << 20;

/// Reads the maps of the Tiled editor.
pub struct MapLoader;

impl Loader for MapLoader {
    fn kind(&self) -> &'static str {
        "map"
    }

    fn extensions(&self) -> &[&'static str] {
        &["tmx", "tmj"]
    }

    fn decode(&self, _: Vec<u8>) -> Result<Decoded, String> {
        Err("a map cannot be read apart from the files that it names".into())
    }

    fn decode_with(&self, bytes: Vec<u8>, sources: &mut Sources) -> Result<Decoded, String> {
        let top = Element::parse(File { path: sources.path().into(), is_map: true }, &bytes, "map")?;
        let mut reader = Reader::new(&top, sources)?;
        reader.count_bytes(&top, bytes.len())?;
        reader.read_tilesets(&top)?;
        reader.read_layers(&top, None)?;
        let size = reader.byte_count + reader.cell_count * size_of::<u32>();
        let map = reader.finish(&top)?;
        for image in &map.images {
            sources.need(&image.key.map_or_else(|| image.path.clone(), |key| keyed_path(&image.path, key)));
        }
        Ok(Decoded::new(map, size))
    }
}

/// Whether `path` has the extension of a map.
pub fn is_map_file(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| MapLoader.extensions().contains(&&*extension.to_lowercase()))
}

/// Finds what would keep the map at `path` from being spawned, whatever the spec.
pub fn check_file(vfs: &Vfs, path: &str) -> Result<(), String> {
    let mut assets = Assets::new(vfs.clone());
    assets.register(MapLoader);
    let map = assets.load(path).and_then(|id| assets.get::<Map>(id)).map_err(|error| error.to_string())?;
    map.images.iter().try_for_each(|image| assets.load(&image.path).map(drop)).map_err(|error| error.to_string())?;
    let solids = |layer| Solids::new(map.clone(), layer, false, &Default::default()).map(drop);
    (0..map.layers.len()).try_for_each(solids).map_err(|problem| format!("{path}: {problem}"))
}

/// A map that is being read.
struct Reader<'a> {
    sources: &'a mut Sources,
    lattice: Lattice,
    /// In cells, unless it is infinite.
    size: Option<IVec2>,
    palette: Palette,
    images: Vec<ImageFile>,
    /// The index and the size of each of `images`.
    known_images: FxHashMap<ImageFile, (usize, DVec2)>,
    tilesets: Vec<tilesets::Tileset>,
    tiles: BTreeMap<u32, Tile>,
    tile_count: usize,
    is_animated: bool,
    templates: FxHashMap<String, Rc<Element>>,
    layers: Vec<Layer>,
    cell_count: usize,
    byte_count: usize,
}

impl<'a> Reader<'a> {
    fn new(top: &Element, sources: &'a mut Sources) -> Outcome<Self> {
        top.allow(&["editorsettings", "properties", "tileset", "layer", "objectgroup", "imagelayer", "group"])?;
        let size = ivec2(top.count("width", 0, MAX_CELL_INDEX)?, top.count("height", 0, MAX_CELL_INDEX)?);
        Ok(Self {
            sources,
            lattice: lattice(top, size)?,
            size: (!top.flag("infinite", false)?).then_some(size),
            palette: Palette::default(),
            images: Vec::new(),
            known_images: FxHashMap::default(),
            tilesets: Vec::new(),
            tiles: BTreeMap::new(),
            tile_count: 0,
            is_animated: false,
            templates: FxHashMap::default(),
            layers: Vec::new(),
            cell_count: 0,
            byte_count: 0,
        })
    }

    fn count_bytes(&mut self, element: &Element, bytes: usize) -> Outcome {
        self.byte_count += bytes;
        let too_many = || element.fault(format_args!("a map's files and objects take at most {} MiB", MAX_BYTES >> 20));
        if self.byte_count > MAX_BYTES { Err(too_many()) } else { Ok(()) }
    }

    /// The top element, called `name`, of the file `path` that `referrer` names.
    fn open(&mut self, referrer: &Element, path: &str, name: &str) -> Outcome<Element> {
        let bytes = self.sources.read(path).map_err(|error| referrer.fault(error))?;
        self.count_bytes(referrer, bytes.len())?;
        Element::parse(File { path: path.into(), is_map: false }, &bytes, name)
    }

    /// The index and the size of an `<image>`. The file gives the size, as the saved one may be stale or absent.
    fn read_image(&mut self, image: &Element) -> Outcome<(usize, DVec2)> {
        if image.child("data").is_some() || image.string("source").starts_with("data:") {
            return Err(image.unsupported("an embedded image"));
        }
        let key = image.color("trans")?.map(|color| color.to_bytes()).map(|[red, green, blue, _]| [red, green, blue]);
        let file = ImageFile { path: image.path("source")?, key };
        if !self.known_images.contains_key(&file) {
            let bytes = self.sources.read(&file.path).map_err(|error| image.fault(error))?;
            let (width, height) =
                Image::measure(&bytes).map_err(|cause| image.fault(format_args!("in '{}': {cause}", file.path)))?;
            self.known_images.insert(file.clone(), (self.images.len(), DVec2::new(width.into(), height.into())));
            self.images.push(file.clone());
        }
        Ok(self.known_images[&file])
    }

    fn finish(self, top: &Element) -> Outcome<Map> {
        let extents = self.layers.iter().filter_map(|layer| match &layer.content {
            Content::Tiles { cells } => cells.extent(),
            _ => None,
        });
        let span = match self.size {
            Some(size) => Span { first: IVec2::ZERO, last: size.max(IVec2::ONE) - 1 },
            None => extents.reduce(Span::union).unwrap_or(Span::of(IVec2::ZERO)),
        };
        Ok(Map {
            orientation: top.get("orientation").unwrap_or("orthogonal").into(),
            lattice: self.lattice,
            span,
            is_infinite: self.size.is_none(),
            parallax_origin: top.pair("parallaxoriginx", "parallaxoriginy", 0.0)?.into(),
            background: top.color("backgroundcolor")?.map(color_text),
            class: top.class(),
            properties: properties(top)?,
            layers: self.layers,
            palette: Arc::new(self.palette),
            images: self.images,
            tilesets: self.tilesets.into_iter().map(|tileset| (tileset.name, tileset.first)).collect(),
            tiles: self.tiles,
            is_animated: self.is_animated,
        })
    }
}

fn lattice(map: &Element, size: IVec2) -> Outcome<Lattice> {
    let side = |name| map.count(name, 1, MAX_IMAGE_SIDE as i32).map(f64::from);
    let cell_size = DVec2::new(side("tilewidth")?, side("tileheight")?);
    let orientation = match map.word("orientation", ["orthogonal", "isometric", "staggered", "hexagonal"])? {
        "orthogonal" => {
            let (left, up) = (bvec2(true, false), bvec2(false, true));
            let orders =
                [("right-down", BVec2::FALSE), ("right-up", up), ("left-down", left), ("left-up", BVec2::TRUE)];
            Orientation::Orthogonal(map.choice("renderorder", &orders)?)
        }
        "isometric" => Orientation::Isometric((f64::from(size.y) * cell_size.x / 2.0).floor()),
        kind => Orientation::Staggered(Stagger {
            shifts_columns: map.choice("staggeraxis", &[("y", false), ("x", true)])?,
            shifts_even: map.choice("staggerindex", &[("odd", false), ("even", true)])?,
            hexagon_side: (kind == "hexagonal").then_some(map.number("hexsidelength", 0.0)?),
        }),
    };
    Ok(Lattice { orientation, cell_size })
}
