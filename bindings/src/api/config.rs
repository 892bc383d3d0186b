//! Config files, and values as TOML, JSON and MessagePack.

use mlua::{BString, LuaString, Value};
use neap_data::config::{self, Format};
use neap_data::encoding;
use neap_data::value::Unfit;

use super::values::{self, Culprit, Data};
use crate::Host;
use crate::declare::Reply;

fn format_named(name: &str) -> Reply<Format> {
    let Some(format) = Format::named(name) else { refuse!("there is no format {name:?}") };
    Ok(format)
}

natives!(
    /// The value in `bytes`, or nil and what is wrong in them. `path` is for the message, and `null` stands for nulls.
    fn decode(
        host: &mut Host,
        format: String,
        bytes: LuaString,
        path: Option<String>,
        label: Option<String>,
        null: Value,
    ) -> Reply<Result<Data, String>> {
        host.pulse.excuse();
        let named = |label: String| {
            encoding::named(&label).or_else(|expected| refuse!("'encoding' must be {expected}, not {label:?}"))
        };
        let value = config::decode(format_named(&format)?, &bytes.as_bytes(), label.map(named).transpose()?);
        Ok(value.map(|value| Data(value, null)).map_err(|mistake| mistake.describe(path.as_deref())))
    }

    /// The bytes of a value; or nil, the path to what cannot be written, and that thing or words for it.
    fn encode(
        host: &mut Host,
        format: String,
        value: Value,
        is_pretty: bool,
    ) -> Reply<(Option<BString>, Option<String>, Option<Culprit>)> {
        host.pulse.excuse();
        let format = format_named(&format)?;
        let in_words = |unfit: Unfit| Unfit { path: unfit.path, what: Culprit::Words(unfit.what) };
        Ok(match values::take(value).and_then(|value| config::encode(format, &value, is_pretty).map_err(in_words)) {
            Ok(bytes) => (Some(bytes.into()), None, None),
            Err(unfit) => (None, Some(unfit.path), Some(unfit.what)),
        })
    }
);
