//! Reading JSON files for std-lua.

use mlua::BString;
use neap_core::text;
use neap_data::config::read_json;

use super::values::Data;
use crate::Host;
use crate::declare::Reply;

fn value_in(bytes: &[u8], path: &str, max_bytes: usize) -> Reply<Data> {
    if bytes.len() > max_bytes {
        refuse!("{path}: such a file has at most {max_bytes} bytes, not {}", bytes.len());
    }
    let text = text::decode(bytes).or_else(|error| refuse!("{path}: {error}"))?;
    read_json(&text, false).map(Data::from).or_else(|mistake| refuse!("{}", mistake.describe(Some(path))))
}

natives!(
    /// The value in a JSON file of at most `max_bytes`, which may not have `null`.
    fn read(host: &mut Host, path: String, max_bytes: usize) -> Reply<Data> {
        value_in(&host.world.vfs.read(&path)?, &path, max_bytes)
    }

    /// The same for the bytes of such a file.
    fn parse(_host: &mut Host, bytes: BString, path: String, max_bytes: usize) -> Reply<Data> {
        value_in(&bytes, &path, max_bytes)
    }
);
