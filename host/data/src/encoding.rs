//! The option `encoding`, which tables and config files share.

use std::borrow::Cow;

use encoding_rs::Encoding;
use neap_core::text;

/// The encoding of this name, or what the option should have been.
pub fn named(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or(r#"one such as "gbk", "shift_jis" or "windows-1252""#)
}

/// The text of a file, which is Unicode unless the option says otherwise.
pub(crate) fn decode<'a>(bytes: &'a [u8], option: Option<&'static Encoding>) -> Result<Cow<'a, str>, String> {
    let encoding = option.unwrap_or(encoding_rs::UTF_8);
    let decoded = text::decode_as(bytes, encoding).map_err(|error| match option {
        Some(_) => format!("line {} is not valid {}, which the option 'encoding' says", error.line, encoding.name()),
        None => format!("{error}, or give the option 'encoding', such as \"gbk\", \"shift_jis\" or \"windows-1252\""),
    })?;
    if decoded.contains('\0') {
        return Err("it has zero bytes, so it is not Unicode text; save the file as UTF-8, or if it is UTF-16 \
                    without a byte order mark, give the option 'encoding' as \"utf-16le\""
            .into());
    }
    Ok(decoded)
}
