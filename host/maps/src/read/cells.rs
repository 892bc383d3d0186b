//! The cells of a tile layer, in each of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::{IVec2, ivec2};
use neap_core::tiles::{Cell, Cells, MAX_CELL_INDEX, Span};

use super::element::{Element, Outcome};
use super::{MAX_CELLS, Reader};

impl Reader<'_> {
    pub(super) fn read_cells(&mut self, layer: &Element) -> Outcome<Cells> {
        let mut cells = Cells::default();
        let Some(data) = layer.child("data") else { return Ok(cells) };
        data.allow(&["chunk", "tile"])?;
        let origin = |block: &Element| Ok::<_, String>(block.pair("x", "y", 0.0)?.as_ivec2());
        for chunk in data.all("chunk") {
            self.read_block(data, chunk, chunk, origin(layer)? + origin(chunk)?, &mut cells)?;
        }
        let is_bare = data.text.trim().is_empty() && data.child("tile").is_none();
        if !is_bare || self.size.is_some() && data.child("chunk").is_none() {
            self.read_block(data, layer, data, origin(layer)?, &mut cells)?;
        }
        Ok(cells)
    }

    /// `data` gives the encoding, `sized` the size, and `holder` the cells.
    fn read_block(
        &mut self,
        data: &Element,
        sized: &Element,
        holder: &Element,
        origin: IVec2,
        cells: &mut Cells,
    ) -> Outcome {
        let size = ivec2(sized.count("width", 0, MAX_CELL_INDEX)?, sized.count("height", 0, MAX_CELL_INDEX)?);
        if !Span::ALL.contains(origin) || !Span::ALL.contains(origin + size) {
            return Err(sized.fault(format_args!("columns and rows count at most {MAX_CELL_INDEX} from 0")));
        }
        let too_large = || sized.fault(format_args!("a map's layers have at most {MAX_CELLS} cells"));
        let (count, before) = (size.x as usize * size.y as usize, cells.capacity());
        if self.cell_count + count > MAX_CELLS {
            return Err(too_large());
        }
        let numbers = decode(data, holder, count)?;
        if numbers.len() != count {
            let found = if numbers.len() > count { "more".into() } else { numbers.len().to_string() };
            return Err(holder.fault(format_args!("{}x{} cells were expected, but there are {found}", size.x, size.y)));
        }
        let mut last_known = 0;
        for (index, cell) in (0..).zip(numbers.into_iter().map(Cell)).filter(|(_, cell)| cell.tile() != 0) {
            let (at, tile) = (origin + ivec2(index % size.x, index / size.x), cell.tile());
            if std::mem::replace(&mut last_known, tile) != tile && self.palette.get(tile).is_none() {
                return Err(
                    holder.fault(format_args!("the cell {}, {} has the tile {tile}, which no tileset has", at.x, at.y))
                );
            }
            cells.set(at, cell);
        }
        // Tiles that lie far apart take more room than their number.
        self.cell_count += count.max(cells.capacity() - before);
        if self.cell_count > MAX_CELLS { Err(too_large()) } else { Ok(()) }
    }
}

/// Unpacks little more than `count` cells, however many there are.
fn decode(data: &Element, holder: &Element, count: usize) -> Outcome<Vec<u32>> {
    let damaged = |cause: &dyn std::fmt::Display| holder.fault(format_args!("the layer's cells are damaged ({cause})"));
    match data.word("encoding", ["", "csv", "base64"])? {
        "csv" => {
            let fields = holder.text.split(',').map(str::trim).filter(|field| !field.is_empty());
            let number = |field: &str| {
                let shown = &field[..field.floor_char_boundary(40)];
                field.parse().map_err(|_| damaged(&format_args!("{shown:?} is not the number of a tile")))
            };
            fields.map(number).collect()
        }
        "base64" => {
            let text: String = holder.text.split_whitespace().collect();
            let packed = STANDARD.decode(text).map_err(|error| damaged(&error))?;
            let unpacker: Box<dyn Read> = match data.word("compression", ["", "zlib", "gzip", "zstd"])? {
                "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&*packed)),
                "gzip" => Box::new(flate2::bufread::GzDecoder::new(&*packed)),
                "zstd" => Box::new(zstd::Decoder::with_buffer(&*packed).map_err(|error| damaged(&error))?),
                _ => Box::new(&*packed),
            };
            let mut bytes = Vec::new();
            unpacker.take(count as u64 * 4 + 4).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
            Ok(bytes.as_chunks::<4>().0.iter().copied().map(u32::from_le_bytes).collect())
        }
        _ => holder.all("tile").map(|tile| Ok(tile.whole("gid")?.unwrap_or_default())).collect(),
    }
}
