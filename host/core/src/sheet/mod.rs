//! Sprite sheets: the frames, clips and slices that an Aseprite JSON export describes.

mod aseprite;
mod part;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::assets::{AssetError, AssetId, Assets, Decoded, Loader, Sources};
use crate::vfs::Vfs;

/// The most bytes in a sheet's file.
pub const MAX_SHEET_BYTES: usize = 32 << 20;

/// An asset of kind sheet. Frames are counted from 1, as in scripts.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Sheet {
    /// The image as the file names it, which [`Sheet::load_image`] finds.
    #[serde(skip)]
    pub image: Option<String>,
    /// In the order of the file. Never empty.
    pub frames: Vec<Frame>,
    /// The number of each frame that has a name.
    #[serde(skip)]
    pub frame_names: BTreeMap<String, usize>,
    /// The file's tags.
    pub clips: BTreeMap<String, Clip>,
    /// Its named rectangles.
    pub slices: BTreeMap<String, Slice>,
}

/// One picture of a sheet.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Frame {
    /// Left, top, width and height in the image.
    pub region: [u16; 4],
    /// As in [`Sprite::trim`](crate::visual::Sprite::trim).
    pub trim: [u16; 4],
    /// In seconds. Above 0.
    pub duration: f64,
}

/// The order in which a clip's frames are shown.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// First to last.
    #[default]
    Forward,
    /// Last to first.
    Reverse,
    /// First to last, and back.
    Pingpong,
    /// Last to first, and back.
    PingpongReverse,
}

/// A named run of frames.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Clip {
    /// Its first frame.
    pub from: usize,
    /// Its last frame, which is not before the first.
    pub to: usize,
    /// Which way it plays.
    pub direction: Direction,
    /// How many times it plays, where each way of a ping-pong is one. For ever if absent.
    pub loops: Option<u32>,
}

/// A rectangle that can change from frame to frame.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Slice {
    /// The artist's note.
    pub data: Option<String>,
    /// By frame.
    pub keys: Vec<SliceKey>,
}

/// What a slice is from one frame on.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct SliceKey {
    /// The first frame that it holds for.
    pub frame: usize,
    /// Left, top, width and height in the untrimmed frame.
    pub bounds: [i32; 4],
    /// The middle part of a nine-slice, from the corner of `bounds`.
    pub center: Option<[i32; 4]>,
    /// A point, from the corner of `bounds`.
    pub pivot: Option<[i32; 2]>,
}

impl Sheet {
    /// Whether a JSON file is meant as a sheet, even if it is damaged.
    pub fn is_meant(bytes: &[u8]) -> bool {
        crate::text::decode(bytes).is_ok_and(|text| text.contains("\"spriteSourceSize\""))
    }

    /// Loads the image of the sheet at `path`.
    pub fn load_image(&self, path: &str, assets: &mut Assets) -> Result<AssetId, AssetError> {
        let image = self.image_path(path, assets.vfs());
        assets
            .load_kind(&image, "image")
            .map_err(|error| AssetError::Undecodable { path: path.into(), cause: format!("its image: {error}") })
    }

    /// Where the image of the sheet at `path` is. Old versions of Aseprite write a path of the artist's machine, so
    /// if the named file is not there, it is the one of that name beside the sheet.
    pub fn image_path(&self, path: &str, vfs: &Vfs) -> String {
        let (folder, own_name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let namesake = || format!("{}.png", own_name.rsplit_once('.').unwrap_or_default().0);
        let named = self.image.as_ref().map_or_else(namesake, |image| image.replace('\\', "/"));
        let mut names: Vec<&str> = folder.split_terminator('/').collect();
        for name in named.split('/') {
            if name != ".." || names.pop().is_none() {
                names.push(name);
            }
        }
        Some(names.join("/"))
            .filter(|image| vfs.exists(image).unwrap_or(false))
            .unwrap_or_else(|| format!("{folder}{}", named.rsplit('/').next().unwrap_or_default()))
    }
}

/// Reads `.json` files as sheets.
pub struct SheetLoader;

impl Loader for SheetLoader {
    fn kind(&self) -> &'static str {
        "sheet"
    }

    fn extensions(&self) -> &[&'static str] {
        &["json"]
    }

    fn decode(&self, bytes: Vec<u8>) -> Result<Decoded, String> {
        let sheet = aseprite::read(&bytes)?;
        let size = sheet.frames.len() * size_of::<Frame>();
        Ok(Decoded::new(sheet, size))
    }

    fn decode_with(&self, bytes: Vec<u8>, sources: &mut Sources) -> Result<Decoded, String> {
        let decoded = self.decode(bytes)?;
        if let Some(sheet) = decoded.data.downcast_ref::<Sheet>() {
            sources.need(&sheet.image_path(sources.path(), sources.vfs()));
        }
        Ok(decoded)
    }
}
