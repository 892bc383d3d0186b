//! The asset layer, by ids.

use neap_core::assets::{self, AssetId, Image};
use serde::Serialize;

use crate::Host;
use crate::declare::Reply;
use crate::declare::plain::Plain;

/// `neap.AssetInfo`.
#[derive(Serialize)]
struct Info {
    loaded: bool,
    bytes: usize,
    count: u64,
    source: Option<String>,
    needs: Vec<String>,
}

natives!(
    /// Loads an asset, of the given kind if there is one, and what it needs. Returns its id, its kind and its
    /// normalised path.
    fn load(host: &mut Host, path: String, kind: Option<String>) -> Reply<(u32, String, String)> {
        host.pulse.excuse();
        let assets = &mut host.world.assets;
        let id = assets.load_with_needs(&path)?;
        kind.map_or(Ok(()), |kind| assets.check_kind(id, &kind))?;
        Ok((id.index(), assets.kind(id).into(), assets.path(id).into()))
    }

    /// Whether `path` names an asset whose file is there.
    fn can_load(host: &mut Host, path: String) -> Reply<bool> {
        Ok(host.world.assets.can_load(&path))
    }

    /// The file that an asset's path is in.
    fn file_of(_host: &mut Host, path: String) -> Reply<String> {
        Ok(assets::file_of(&path).into())
    }

    /// What is known of the asset at `path`, if it has ever been loaded.
    fn info(host: &mut Host, path: String) -> Reply<Option<Plain<Info>>> {
        let assets = &host.world.assets;
        Ok(assets.find(&path).map(|id| assets.facts(id)).map(|facts| {
            let needs = facts.needs.iter().map(|&need| assets.path(need).into()).collect();
            let (loaded, bytes) = (facts.bytes.is_some(), facts.bytes.unwrap_or(0));
            Plain(Info { loaded, bytes, count: facts.count, source: facts.source, needs })
        }))
    }

    /// Begins to load an asset in the background, and returns the number of the request.
    fn request(host: &mut Host, path: String) -> Reply<u32> {
        let request = host.world.assets.request(&path)?;
        host.tape().inspect(|tape| tape.add_load(request, &path));
        Ok(request)
    }

    /// Takes what this frame was told of requests: their numbers, and how far each has come.
    fn take_progress(host: &mut Host) -> Reply<(Vec<u32>, Vec<f64>)> {
        Ok(host.inbox.loads.drain(..).map(|load| (load.request, load.fraction)).unzip())
    }

    /// Stands in for the app in a test: the next frame is told how far the requests have come.
    fn poll(host: &mut Host) -> Reply {
        host.pulse.excuse();
        host.inbox.loads.extend(host.world.assets.poll());
        Ok(())
    }
);

fast_natives!(
    /// An image's width and height.
    fn image_size(host: &mut Host, image: AssetId) -> Reply<[u32; 2]> {
        let image = host.world.assets.get::<Image>(image)?;
        Ok([image.width, image.height])
    }

    /// Ends a request.
    fn close_request(host: &mut Host, request: u32) -> Reply {
        host.world.assets.close_request(request);
        Ok(())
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
