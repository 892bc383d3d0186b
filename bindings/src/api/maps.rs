//! Tiled maps: what is in one, the nodes that draw its layers, and their colliders. Layers count from 0.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{DVec2, dvec2, ivec2};
use neap_core::assets::AssetId;
use neap_core::camera;
use neap_core::color::Color;
use neap_core::scene::Slot;
use neap_core::tiles::{Cell, Pattern, Span, TileLayer, Tiling};
use neap_core::visual::{Blend, Filter};
use neap_maps::{Content, MAX_CELLS, Map, Patch, Picture, Properties, Solids};
use serde::{Serialize, Serializer};

use super::scene::untransform;
use crate::Host;
use crate::declare::kept::{Kept, Lent, Shown};
use crate::declare::plain::Plain;
use crate::declare::{Refusal, Reply};

/// One version of a map, with its images loaded.
#[derive(Clone)]
pub(super) struct Opened {
    pub map: Arc<Map>,
    images: Arc<[AssetId]>,
}

/// `std-lua/maps/files.lua` declares the same fields.
#[derive(Serialize)]
struct Description<'a> {
    #[serde(flatten)]
    map: &'a Map,
    images: Vec<u32>,
    cell_size: [f64; 2],
    first_cell: [i32; 2],
    last_cell: [i32; 2],
    bounds: [f64; 4],
}

impl Serialize for Opened {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (map, images) = (&*self.map, self.images.iter().map(|image| image.index()).collect());
        let (first_cell, last_cell) = (map.span.first.into(), map.span.last.into());
        let (cell_size, bounds) = (map.lattice.cell_size.into(), map.lattice.bounds(map.span).to_array());
        Description { map, images, cell_size, first_cell, last_cell, bounds }.serialize(serializer)
    }
}

/// A `neap.TileInfo`.
#[derive(Serialize)]
struct TileInfo {
    tile: u32,
    tileset: String,
    id: u32,
    class: String,
    properties: Properties,
    has_shapes: bool,
}

/// The tiles that a node draws.
pub(super) fn tiles_of(host: &mut Host, node: Slot) -> Reply<&mut TileLayer> {
    match host.world.tilings.get_mut(&node) {
        Some(Tiling { pattern: Pattern::Tiles(layer), .. }) => Ok(layer),
        _ => refuse!("the node draws no tiles"),
    }
}

natives!(
    /// Loads a map's images. Returns this version of the map, a description of it, and the paths of those assets.
    fn open(host: &mut Host, asset: u32) -> Reply<(Kept<Opened>, Plain<Opened>, Vec<String>)> {
        host.pulse.excuse();
        let assets = &mut host.world.assets;
        let Some(asset) = assets.id(asset) else { refuse!("there is no such asset") };
        let map = assets.get::<Map>(asset)?;
        let images = map.images.iter().map(|file| match file.key {
            Some(key) => assets.load_keyed_image(&file.path, key),
            None => assets.load_kind(&file.path, "image"),
        });
        let opened = Opened { images: images.collect::<Result<_, _>>()?, map };
        let paths = opened.images.iter().map(|&image| assets.path(image).into()).collect();
        Ok((Kept(opened.clone()), Plain(opened), paths))
    }

    /// Has a node draw a layer of tiles or an image. The tiles that were set while it drew `older_layer` of an
    /// `older` version stay.
    fn show(
        host: &mut Host,
        node: usize,
        opened: Shown<Opened>,
        index: usize,
        is_sharp: bool,
        older: Option<Shown<Opened>>,
        older_layer: Option<usize>,
    ) -> Reply {
        let Opened { map, images } = &opened.0;
        let Some((node, layer)) = host.world.scene.slot(node).zip(map.layers.get(index)) else {
            refuse!("there is no such layer")
        };
        let pattern = match &layer.content {
            Content::Tiles { cells } => {
                let mut cells = cells.clone();
                if let Some((older, saved)) =
                    older.as_ref().and_then(|old| Some((&old.0.map, old.0.map.cells(older_layer?)?)))
                {
                    cells = map.merge_cells(index, older, saved, &tiles_of(host, node)?.cells);
                }
                let (palette, images) = (map.palette.clone(), images.clone());
                Pattern::Tiles(TileLayer { lattice: map.lattice, cells, palette, images, time: 0.0 })
            }
            Content::Image { image: Some(image), repeats } => Pattern::Repeated(images[*image], (*repeats).into()),
            _ => {
                host.world.tilings.remove(&node);
                return Ok(());
            }
        };
        let blend = match layer.blend {
            "add" => Blend::Add,
            "multiply" => Blend::Multiply,
            "screen" => Blend::Screen,
            _ => Blend::Normal,
        };
        let filter = if is_sharp { Filter::Nearest } else { Filter::Linear };
        host.world.tilings.insert(node, Tiling { pattern, color: Color(layer.tint), blend, filter });
        Ok(())
    }

    /// What a map knows of a tile; nothing if it has no such tile.
    fn tile_info(_host: &mut Host, opened: Shown<Opened>, tile: u32) -> Reply<Plain<Option<TileInfo>>> {
        let (map, described) = (&opened.0.map, opened.0.map.tiles.get(&tile));
        Ok(Plain(map.origin_of(tile).map(|(tileset, id)| TileInfo {
            tile,
            tileset: tileset.into(),
            id,
            class: described.map(|tile| tile.class.clone()).unwrap_or_default(),
            properties: described.map(|tile| tile.properties.clone()).unwrap_or_default(),
            has_shapes: described.is_some_and(|tile| !tile.shapes.is_empty()),
        })))
    }

    /// The number of the tile that has `id` in a tileset or, with no id, of the first whose class is `name`.
    fn find_tile(_host: &mut Host, opened: Shown<Opened>, name: String, id: Option<u32>) -> Reply<Option<u32>> {
        let map = &opened.0.map;
        let by_class = || map.tiles.iter().find(|(_, tile)| tile.class == name).map(|(&tile, _)| tile);
        Ok(id.map_or_else(by_class, |id| map.tile_number(&name, id)))
    }

    /// The tile whose picture `tile` shows after `time` seconds; nothing unless it is animated.
    fn frame(_host: &mut Host, opened: Shown<Opened>, tile: u32, time: f64) -> Reply<Option<u32>> {
        let palette = &opened.0.map.palette;
        Ok(palette.get(tile).filter(|art| !art.frames.is_empty()).map(|_| palette.frame(tile, time)))
    }

    /// How a sprite shows a tile object of this size after `time` seconds.
    fn picture(
        _host: &mut Host,
        opened: Shown<Opened>,
        cell: u32,
        size: Plain<[f64; 2]>,
        time: f64,
    ) -> Reply<Plain<Option<Picture>>> {
        let (palette, cell) = (&opened.0.map.palette, Cell(cell));
        Ok(Plain(palette.get(palette.frame(cell.tile(), time)).map(|art| Picture::new(cell, art, size.0.into()))))
    }

    /// Begins the colliders of a layer. `left_out` has the indices of the objects that get none.
    fn solids(
        _host: &mut Host,
        opened: Shown<Opened>,
        index: usize,
        is_solid: bool,
        left_out: Plain<BTreeSet<usize>>,
    ) -> Reply<Kept<Solids>> {
        Solids::new(opened.0.map.clone(), index, is_solid, &left_out.0).map(Kept).map_err(Refusal)
    }

    /// The patches of colliders that have changed, with the tiles that `node` draws if it is given.
    fn changed_patches(host: &mut Host, solids: Lent<Solids>, node: Option<usize>) -> Reply<Plain<Vec<Patch>>> {
        host.pulse.excuse();
        let mut solids = solids;
        if let Some(node) = node.and_then(|node| host.world.scene.slot(node)) {
            solids.0.follow(&tiles_of(host, node)?.cells);
        }
        Ok(Plain(solids.0.take_changes()))
    }
);

fast_natives!(
    /// Goes up each time an asset is reloaded.
    fn version(host: &mut Host, asset: AssetId) -> Reply<u32> {
        Ok(host.world.assets.version(asset))
    }

    /// Has a node draw no layer.
    fn hide(host: &mut Host, node: Slot) -> Reply {
        host.world.tilings.remove(&node);
        Ok(())
    }

    /// What is in a cell, with its flags.
    fn cell(host: &mut Host, node: Slot, column: i32, row: i32) -> Reply<u32> {
        Ok(tiles_of(host, node)?.cells.get(ivec2(column, row)).0)
    }

    /// Changes a cell, and tells whether it was different.
    fn set_cell(host: &mut Host, node: Slot, column: i32, row: i32, tile: u32, flags: u32) -> Reply<bool> {
        let (layer, at) = (tiles_of(host, node)?, ivec2(column, row));
        let cell = if tile == 0 { Cell::EMPTY } else { Cell(flags).with_tile(tile) };
        if tile != 0 && layer.palette.get(tile).is_none() {
            refuse!("the map has no tile {tile}");
        } else if !Span::ALL.contains(at) {
            refuse!("columns and rows count at most {} from 0", Span::ALL.last.x);
        } else if layer.cells.capacity() > MAX_CELLS {
            refuse!("a layer has at most {MAX_CELLS} cells");
        }
        Ok(layer.cells.set(at, cell) != cell)
    }

    /// Sets how many seconds a layer's animations have run.
    fn set_time(host: &mut Host, node: Slot, time: f64) -> Reply {
        tiles_of(host, node)?.time = time;
        Ok(())
    }

    /// The cell that holds a point of a map.
    fn cell_at(host: &mut Host, map: AssetId, x: f64, y: f64) -> Reply<[i32; 2]> {
        Ok(host.world.assets.get::<Map>(map)?.lattice.cell_at(dvec2(x, y)).into())
    }

    /// The middle of a cell of a map.
    fn cell_center(host: &mut Host, map: AssetId, column: i32, row: i32) -> Reply<DVec2> {
        Ok(host.world.assets.get::<Map>(map)?.lattice.cell_box(ivec2(column, row)).center())
    }

    /// The middle of the bottom view, in a node's space. Nothing while no camera gives one.
    fn view_center(host: &mut Host, node: Slot) -> Reply<[Option<f64>; 2]> {
        Ok(host.world.as_drawn(|world| {
            let scene = &world.scene;
            let has_camera = scene.cameras().any(|(slot, camera)| camera.enabled && scene.is_active(slot));
            let view = camera::views(scene, world.screen.size())[0];
            let center = untransform(view.to_screen * scene.exact_transform(node), view.viewport.center());
            center.to_array().map(|number| has_camera.then_some(number))
        }))
    }
);
