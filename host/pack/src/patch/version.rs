//! The order of a game's versions.

use std::cmp::Reverse;

/// Whole numbers with dots between them, then perhaps a pre-release such as `-beta.2`, then perhaps `+` and anything.
/// The order is that of Semantic Versioning, for any count of numbers.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Version {
    /// Without trailing zeros, so that 1.2 is 1.2.0.
    numbers: Vec<u64>,
    is_pre_release: Reverse<bool>,
    pre_release: Vec<Label>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Label {
    Number(u64),
    Word(String),
}

impl Version {
    pub fn parse(text: &str) -> Result<Self, String> {
        let ordered = text.split('+').next().unwrap_or_default();
        let (numbers, labels) =
            ordered.split_once('-').map_or((ordered, None), |(numbers, rest)| (numbers, Some(rest)));
        let numbers = numbers.split('.').map(str::parse).collect::<Result<Vec<u64>, _>>().ok();
        let mut numbers = numbers
            .filter(|_| text.bytes().all(|byte| byte.is_ascii_graphic()))
            .ok_or_else(|| format!("the version {text:?} has no order; write it like \"1.2.0\" or \"1.2.0-beta.1\""))?;
        while numbers.pop_if(|last| *last == 0).is_some() {}
        let label = |label: &str| label.parse().map_or_else(|_| Label::Word(label.into()), Label::Number);
        let pre_release = labels.into_iter().flat_map(|labels| labels.split('.')).map(label).collect();
        Ok(Self { numbers, is_pre_release: Reverse(labels.is_some()), pre_release })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_in_the_order_of_their_numbers() {
        let texts = "0 0.9 1.0.0-1 1.0.0-beta 1-beta.2 1.0-beta.11 1.0.0-rc 1 1.0.0.1 1.2 1.10 2026.01.05".split(' ');
        let versions: Vec<_> = texts.map(|text| Version::parse(text).unwrap()).collect();
        assert!(versions.is_sorted_by(|a, b| a < b));
        assert_eq!(Version::parse("1.2"), Version::parse("1.2.0+build-7"));
    }

    #[test]
    fn other_text_has_no_order() {
        for text in ["", "v1", "1..2", "1.2 ", "winter", "1.99999999999999999999", "1-a\nb"] {
            assert!(Version::parse(text).unwrap_err().contains("has no order"), "{text}");
        }
    }
}
