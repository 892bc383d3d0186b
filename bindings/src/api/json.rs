//! Reading JSON files for std-lua.

use neap_core::text;
use neap_data::config::read_json;

use super::values::Data;
use crate::Host;
use crate::declare::Reply;

natives!(
    /// The value in a JSON file of at most `max_bytes`, which may not have `null`.
    fn read(host: &mut Host, path: String, max_bytes: usize) -> Reply<Data> {
        let bytes = host.world.vfs.read(&path)?;
        if bytes.len() > max_bytes {
            refuse!("{path}: such a file has at most {max_bytes} bytes, not {}", bytes.len());
        }
        let text = text::decode(&bytes).or_else(|error| refuse!("{path}: {error}"))?;
        read_json(&text, false).map(Data::from).or_else(|mistake| refuse!("{}", mistake.describe(Some(&path))))
    }
);
