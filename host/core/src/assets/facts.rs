//! What there is to know about an asset, for whoever looks into a running game.

use std::time::Duration;

use super::recipe::Form;
use super::{AssetId, Assets};

/// One asset, as it is now.
#[derive(Debug, Clone, PartialEq)]
pub struct Facts {
    /// Normalised.
    pub path: String,
    /// As its loader names it.
    pub kind: &'static str,
    /// Where its file is, as [`Vfs::origin`](crate::vfs::Vfs::origin) says. None if it has no file.
    pub source: Option<String>,
    /// About how much memory it holds. None while it is evicted.
    pub bytes: Option<usize>,
    /// How long reading and decoding it last took. It differs from run to run, so scripts are not told.
    pub load_time: Duration,
    /// As [`Assets::count`].
    pub count: u64,
    /// The assets that it needs directly.
    pub needs: Vec<AssetId>,
}

impl Assets {
    /// Every asset that has been loaded, oldest first.
    pub fn ids(&self) -> impl Iterator<Item = AssetId> + use<> {
        (0..self.assets.len() as u32).map(AssetId)
    }

    /// The bundle of a pack that the asset's file is in.
    pub fn bundle(&self, id: AssetId) -> Option<String> {
        self.vfs.bundle(&self.asset(id).recipe.file)
    }

    /// Describes an asset, without loading it or counting as a use.
    pub fn facts(&self, id: AssetId) -> Facts {
        let asset = self.asset(id);
        Facts {
            path: asset.path.clone(),
            kind: self.kind(id),
            source: self.vfs.origin(&asset.recipe.file).filter(|_| asset.recipe.form != Form::Defined),
            bytes: asset.decoded.as_ref().map(|decoded| decoded.bytes),
            load_time: asset.load_time,
            count: self.count(id),
            needs: asset.needs.clone(),
        }
    }
}
