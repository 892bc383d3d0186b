//! Graphemes and words. A place that is inside a character, or past the end, counts as the one before it.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

/// `text` as a field can hold it: with no control characters, and with one kind of line end or with spaces for them.
pub fn clean(text: &str, is_multiline: bool) -> String {
    let keep = |character: char| match character {
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some(if is_multiline { '\n' } else { ' ' }),
        '\t' => Some(if is_multiline { '\t' } else { ' ' }),
        '\u{feff}' => None,
        _ => (!character.is_control()).then_some(character),
    };
    text.replace("\r\n", "\n").chars().filter_map(keep).collect()
}

/// How many graphemes begin before `at`.
pub fn count(text: &str, at: usize) -> usize {
    text.grapheme_indices(true).take_while(|&(start, _)| start < at).count()
}

/// The place after the first `count` graphemes, or after as many of them as fit in `bytes`.
pub fn skip(text: &str, count: usize, bytes: usize) -> usize {
    let ends = text.grapheme_indices(true).map(|(start, grapheme)| start + grapheme.len());
    ends.take(count).take_while(|&end| end <= bytes).last().unwrap_or(0)
}

fn words(text: &str) -> impl Iterator<Item = (Range<usize>, bool)> {
    text.split_word_bound_indices().map(|(start, word)| (start..start + word.len(), word.trim().is_empty()))
}

/// The end of the word that `at` is in, or of the next one.
pub fn word_end(text: &str, at: usize) -> usize {
    words(text).find(|(word, is_blank)| word.end > at && !is_blank).map_or(text.len(), |(word, _)| word.end)
}

/// The start of the word that `at` is in, or of the one before.
pub fn word_start(text: &str, at: usize) -> usize {
    let before = words(text).take_while(|(word, _)| word.start < at);
    before.filter(|(_, is_blank)| !is_blank).last().map_or(0, |(word, _)| word.start)
}

/// The word, or the run of spaces, that holds the byte `at`; at the end of the text, the last one.
pub fn word_at(text: &str, at: usize) -> Range<usize> {
    words(text).take_while(|(word, _)| word.start <= at).last().map_or(0..0, |(word, _)| word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pasted_text_is_cleaned() {
        let pasted = "\u{feff}a\r\nb\rc\u{2028}d\te\0\u{1b}";
        assert_eq!([clean(pasted, true), clean(pasted, false)], ["a\nb\nc\nd\te", "a b c d e"]);
    }

    #[test]
    fn a_grapheme_is_never_parted() {
        let text = "e\u{301}\u{1f1f5}\u{1f1f9}x";
        assert_eq!([0, 1, 2, 3, 9].map(|count| skip(text, count, usize::MAX)), [0, 3, 11, 12, 12]);
        assert_eq!([0, 1, 3, 11, 99].map(|at| count(text, at)), [0, 1, 1, 2, 3]);
        assert_eq!(skip(text, 9, 10), 3);
    }

    #[test]
    fn words_are_stepped_over_with_their_spaces() {
        let text = "don't  stop, 3.5";
        assert_eq!([0, 5, 11, 12, 16].map(|at| word_end(text, at)), [5, 11, 12, 16, 16]);
        assert_eq!([16, 13, 7, 2, 0].map(|at| word_start(text, at)), [13, 11, 0, 0, 0]);
        assert_eq!([2, 5, 16].map(|at| word_at(text, at)), [0..5, 5..7, 13..16]);
    }
}
