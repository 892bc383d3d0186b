//! A file's buffers, and the numbers and images in them.

use std::borrow::Cow;
use std::sync::Arc;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gltf::json::accessor::{ComponentType, Type};
use gltf::json::buffer::View;
use gltf::json::validation::USize64;
use gltf::json::{Accessor, Index};
use neap_core::assets::Sources;
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

use super::document::{Document, resolve};
use super::{Outcome, at, item, valid};

/// The most memory for a model's numbers while it is read. A few bytes of JSON can ask for any amount.
const MAX_BYTES: usize = 1 << 30;
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Reads each buffer and accessor when it is first needed.
pub struct Data<'a> {
    pub document: &'a Document,
    binary: Option<&'a [u8]>,
    sources: &'a mut Sources,
    buffers: FxHashMap<usize, Cow<'a, [u8]>>,
    /// By accessor.
    floats: FxHashMap<usize, Arc<[f32]>>,
    spent: usize,
}

/// The items of an accessor.
pub struct Rows {
    pub numbers: Arc<[f32]>,
    /// The numbers in each.
    pub width: usize,
}

impl Rows {
    pub fn count(&self) -> usize {
        self.numbers.len() / self.width
    }

    pub fn row(&self, index: usize) -> &[f32] {
        &self.numbers[index * self.width..][..self.width]
    }
}

fn size(number: USize64) -> usize {
    number.0.try_into().unwrap_or(usize::MAX)
}

/// One little-endian number. `bytes` has its size.
fn number(bytes: &[u8], kind: ComponentType, is_normalized: bool) -> f64 {
    let (value, most): (f64, f64) = match kind {
        ComponentType::I8 => ((bytes[0] as i8).into(), i8::MAX.into()),
        ComponentType::U8 => (bytes[0].into(), u8::MAX.into()),
        ComponentType::I16 => (i16::from_le_bytes([bytes[0], bytes[1]]).into(), i16::MAX.into()),
        ComponentType::U16 => (u16::from_le_bytes([bytes[0], bytes[1]]).into(), u16::MAX.into()),
        ComponentType::U32 => (u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(), u32::MAX.into()),
        ComponentType::F32 => return f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
    };
    if is_normalized { (value / most).max(-1.0) } else { value }
}

fn unsigned(kind: ComponentType) -> Outcome<ComponentType> {
    match kind {
        ComponentType::U8 | ComponentType::U16 | ComponentType::U32 => Ok(kind),
        _ => Err("indices must be unsigned whole numbers".into()),
    }
}

impl<'a> Data<'a> {
    pub fn new(document: &'a Document, binary: Option<&'a [u8]>, sources: &'a mut Sources) -> Self {
        Self { document, binary, sources, buffers: FxHashMap::default(), floats: FxHashMap::default(), spent: 0 }
    }

    /// Counts memory that is about to be taken, or work of that size.
    pub fn spend(&mut self, count: usize, bytes_each: usize) -> Outcome<()> {
        self.spent = self.spent.saturating_add(count.saturating_mul(bytes_each));
        if self.spent > MAX_BYTES {
            return Err(format!("the model's numbers take more than {} MiB, which is the limit", MAX_BYTES >> 20));
        }
        Ok(())
    }

    pub fn spent(&self) -> usize {
        self.spent
    }

    fn fetch(&mut self, uri: &str) -> Outcome<Vec<u8>> {
        if let Some(rest) = uri.strip_prefix("data:") {
            return match rest.split_once(',') {
                Some((kind, text)) if kind.ends_with(";base64") => {
                    BASE64.decode(text).map_err(|error| format!("its base64 is damaged ({error})"))
                }
                Some((_, text)) => Ok(percent_decode_str(text).collect()),
                None => Err("its data URI has no comma".into()),
            };
        }
        if uri.starts_with(['/', '\\']) || uri.split(['/', '\\']).next().is_some_and(|first| first.contains(':')) {
            let uri = uri.escape_debug();
            return Err(format!("'{uri}' is not among the game's files; export the model with relative paths"));
        }
        let path = resolve(self.sources.path(), uri);
        self.sources.read(&path).map_err(|error| error.to_string())
    }

    fn read_buffer(&mut self, index: usize) -> Outcome<Cow<'a, [u8]>> {
        let buffer = &self.document.buffers[index];
        let bytes: Cow<[u8]> = match (&buffer.uri, self.binary) {
            (Some(uri), _) => self.fetch(uri)?.into(),
            (None, Some(binary)) if index == 0 => binary.into(),
            (None, _) => return Err("it has no 'uri', and the file has no binary chunk for it".into()),
        };
        if bytes.len() < size(buffer.byte_length) {
            return Err(format!("it is cut short, at {} of {} bytes", bytes.len(), buffer.byte_length.0));
        }
        if buffer.uri.is_some() {
            self.spend(bytes.len(), 1)?;
        }
        Ok(bytes)
    }

    /// A view's bytes, and its stride if it has one.
    fn view(&mut self, index: Index<View>) -> Outcome<(&[u8], Option<usize>)> {
        let view = item(&self.document.views, index, "buffer view")?;
        let (place, buffer) = (at("bufferViews", index.value()), view.buffer.value());
        item(&self.document.buffers, view.buffer, "buffer").map_err(&place)?;
        if !self.buffers.contains_key(&buffer) {
            let bytes = self.read_buffer(buffer).map_err(at("buffers", buffer))?;
            self.buffers.insert(buffer, bytes);
        }
        let rest = self.buffers[&buffer].get(view.byte_offset.map_or(0, size)..);
        let bytes = rest.and_then(|rest| rest.get(..size(view.byte_length)));
        let stride = view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0);
        Ok((bytes.ok_or_else(|| place("it reaches past the end of its buffer".into()))?, stride))
    }

    /// `count` items of `length` bytes each, from `offset` in a view.
    fn items(
        &mut self,
        view: Index<View>,
        offset: usize,
        count: usize,
        length: usize,
    ) -> Outcome<impl Iterator<Item = &[u8]>> {
        let (bytes, stride) = self.view(view)?;
        let stride = stride.unwrap_or(length);
        if stride < length {
            return Err(format!("its items take {length} bytes, and its view's stride is {stride}"));
        }
        let span = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(length));
        let bytes = bytes.get(offset..).and_then(|rest| rest.get(..span));
        let bytes = bytes.ok_or_else(|| format!("its {count} items reach past the end of their buffer view"))?;
        Ok(bytes.chunks(stride).map(move |item| &item[..length]))
    }

    fn numbers<T: Copy + Default>(&mut self, accessor: &Accessor, width: usize, cast: fn(f64) -> T) -> Outcome<Vec<T>> {
        let (kind, count) = (valid(&accessor.component_type, "componentType")?.0, size(accessor.count));
        let length = kind.size() * width;
        let decode = |bytes: &[u8], row: &mut [T]| {
            for (bytes, cell) in bytes.chunks_exact(kind.size()).zip(row) {
                *cell = cast(number(bytes, kind, accessor.normalized));
            }
        };
        self.spend(count, width * size_of::<T>())?;
        let offset = accessor.byte_offset.map_or(0, size);
        let items = accessor.buffer_view.map(|view| self.items(view, offset, count, length)).transpose()?;
        let mut numbers = vec![T::default(); count * width];
        items.into_iter().flatten().zip(numbers.chunks_exact_mut(width)).for_each(|(bytes, row)| decode(bytes, row));

        let Some(sparse) = &accessor.sparse else { return Ok(numbers) };
        let (changed, indices, values) = (size(sparse.count), &sparse.indices, &sparse.values);
        if changed > count {
            return Err(format!("it has {changed} sparse values for {count} items"));
        }
        let index_kind = unsigned(valid(&indices.component_type, "componentType")?.0)?;
        let indices = self.items(indices.buffer_view, size(indices.byte_offset), changed, index_kind.size())?;
        let indices: Vec<usize> = indices.map(|bytes| number(bytes, index_kind, false) as usize).collect();
        for (bytes, index) in self.items(values.buffer_view, size(values.byte_offset), changed, length)?.zip(indices) {
            if index >= count {
                return Err(format!("it has a sparse value for item {index} of {count}"));
            }
            decode(bytes, &mut numbers[index * width..][..width]);
        }
        Ok(numbers)
    }

    /// An accessor that has one of these types, and the numbers in each of its items.
    fn accessor(&self, index: Index<Accessor>, types: &[Type]) -> Outcome<(&'a Accessor, usize)> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        match valid(&accessor.type_, "type").map_err(at("accessors", index.value()))? {
            found if types.contains(&found) => Ok((accessor, found.multiplicity())),
            found => Err(format!("accessors[{}] must be of the type {:?}, not {found:?}", index.value(), types[0])),
        }
    }

    /// The finite numbers of an accessor that has one of these types.
    pub fn rows(&mut self, index: Index<Accessor>, types: &[Type]) -> Outcome<Rows> {
        let ((accessor, width), index) = (self.accessor(index, types)?, index.value());
        if !self.floats.contains_key(&index) {
            let numbers = self.numbers(accessor, width, |number| number as f32).map_err(at("accessors", index))?;
            if let Some(place) = numbers.iter().position(|number| !number.is_finite()) {
                return Err(format!("accessors[{index}]: item {} has the number {}", place / width, numbers[place]));
            }
            self.floats.insert(index, numbers.into());
        }
        Ok(Rows { numbers: self.floats[&index].clone(), width })
    }

    pub fn indices(&mut self, index: Index<Accessor>) -> Outcome<Vec<u32>> {
        let (accessor, width) = self.accessor(index, &[Type::Scalar])?;
        let kind = valid(&accessor.component_type, "componentType").and_then(|kind| unsigned(kind.0));
        kind.and_then(|_| self.numbers(accessor, width, |number| number as u32)).map_err(at("accessors", index.value()))
    }

    /// The file of an image that exists.
    pub fn image(&mut self, index: usize) -> Outcome<Vec<u8>> {
        let image = &self.document.images[index];
        match (&image.uri, image.buffer_view) {
            (_, Some(view)) => Ok(self.view(view)?.0.to_vec()),
            (Some(uri), None) => self.fetch(uri),
            (None, None) => Err("it has neither a 'uri' nor a 'bufferView'".into()),
        }
    }
}
