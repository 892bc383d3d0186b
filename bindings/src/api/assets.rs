//! The asset layer, by ids.

use neap_core::assets::{AssetId, Image};

use crate::Host;
use crate::declare::Reply;

natives!(
    /// Loads an asset, of the given kind if there is one. Returns its id, its kind and its normalised path.
    fn load(host: &mut Host, path: String, kind: Option<String>) -> Reply<(u32, String, String)> {
        host.pulse.excuse();
        let assets = &mut host.world.assets;
        let id = match kind {
            Some(kind) => assets.load_kind(&path, &kind)?,
            None => assets.load(&path)?,
        };
        Ok((id.index(), assets.kind(id).into(), assets.path(id).into()))
    }
);

fast_natives!(
    /// An image's width and height.
    fn image_size(host: &mut Host, image: AssetId) -> Reply<[u32; 2]> {
        let image = host.world.assets.get::<Image>(image)?;
        Ok([image.width, image.height])
    }

    /// Takes a count on an asset, or gives one back.
    fn hold(host: &mut Host, asset: AssetId, is_taken: bool) -> Reply {
        let assets = &mut host.world.assets;
        if is_taken {
            assets.retain(asset)
        } else {
            assets.release(asset)
        }
        Ok(())
    }
);
