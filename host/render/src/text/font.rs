//! The font kind of asset.

use std::sync::Arc;

use cosmic_text::fontdb::{Database, FaceInfo, Source};
use cosmic_text::skrifa::raw::TableProvider;
use cosmic_text::skrifa::{FontRef, MetadataProvider};
use neap_core::assets::{Decoded, Loader};

use super::Face;

/// A TrueType or OpenType font; of a collection, the first.
pub struct Font(pub(super) FaceInfo);

impl Font {
    /// DejaVu Sans.
    pub fn built_in() -> Result<Font, String> {
        Font::read(Arc::new(dejavu::sans::regular()))
    }

    fn read(bytes: Arc<dyn AsRef<[u8]> + Send + Sync>) -> Result<Font, String> {
        check((*bytes).as_ref())?;
        let mut database = Database::new();
        database.load_font_source(Source::Binary(bytes));
        let face = database.faces().next().ok_or("the font is damaged (it has no name)")?;
        Ok(Font(face.clone()))
    }
}

/// Font readers skip what they cannot read, so without this a damaged file would just draw nothing.
fn check(bytes: &[u8]) -> Result<(), String> {
    let font = FontRef::from_index(bytes, 0).map_err(|_| match bytes {
        [] => "the file is empty",
        [b'w', b'O', b'F', b'F' | b'2', ..] => "it is a web font (WOFF); convert it to TTF or OTF",
        _ => "it is not a TrueType or OpenType font",
    })?;
    let mut tables = font.table_directory().table_records().iter();
    if tables.any(|table| u64::from(table.offset()) + u64::from(table.length()) > bytes.len() as u64) {
        return Err("the font is damaged (the file is cut short)".into());
    }
    let has_metrics = font.head().is_ok_and(|head| head.units_per_em() > 0) && font.hmtx().is_ok();
    let has_pictures = font.outline_glyphs().format().is_some() || !font.bitmap_strikes().is_empty();
    if !(has_metrics && has_pictures && font.charmap().has_map()) {
        return Err("the font is damaged (its glyphs, their sizes or their characters cannot be read)".into());
    }
    Ok(())
}

pub struct FontLoader;

impl Loader for FontLoader {
    fn kind(&self) -> &'static str {
        "font"
    }

    fn extensions(&self) -> &[&'static str] {
        &["ttf", "otf", "ttc"]
    }

    fn decode(&self, bytes: Vec<u8>) -> Result<Decoded, String> {
        let size = bytes.len();
        let font = Font::read(Arc::new(bytes))?;
        // Refused now, a bad file leaves the last good one in use.
        Face::new(vec![(None, font.0.clone())])?;
        Ok(Decoded::new(font, size))
    }
}
