//! Where lines end. Unicode's rules give the places; a word that is longer than a line is cut between graphemes.

use unicode_linebreak::{BreakClass, break_property};

use super::shaping::Cluster;

/// How many closing marks may stick out past the end of a line, where the next line would else begin with one.
const MOST_HANGING: usize = 3;

/// Whether no line should begin with it. Unicode allows some of these after a space, as in French.
pub fn is_closing(character: char) -> bool {
    use BreakClass::{CloseParenthesis, ClosePunctuation, Exclamation, InfixSeparator, NonStarter};
    let class = break_property(character.into());
    matches!(class, ClosePunctuation | CloseParenthesis | Exclamation | InfixSeparator | NonStarter)
        || matches!(character, '\u{bb}' | '\u{2019}' | '\u{201d}' | '\u{203a}')
}

fn is_opening(character: char) -> bool {
    break_property(character.into()) == BreakClass::OpenPunctuation || matches!(character, '\u{2018}' | '\u{201c}')
}

pub fn width_of(clusters: &[Cluster]) -> f32 {
    clusters.iter().fold(0.0, |width, cluster| width + cluster.advance)
}

/// How many there are without the spaces at their end.
pub fn trimmed(clusters: &[Cluster]) -> usize {
    clusters.iter().rposition(|cluster| !cluster.first.is_whitespace()).map_or(0, |last| last + 1)
}

/// How many of them fit in `width`. Spaces always do.
pub fn fitting(clusters: &[Cluster], width: f32) -> usize {
    let mut x = 0.0;
    let overflows = |cluster: &Cluster| {
        x += cluster.advance;
        x > width && !cluster.first.is_whitespace()
    };
    clusters.iter().position(overflows).unwrap_or(clusters.len())
}

/// How many of them go on the first line: at least one, if there are any.
pub fn line_length(clusters: &[Cluster], width: f32) -> usize {
    let fit = fitting(clusters, width);
    if fit == clusters.len() {
        return fit;
    }
    let is_decent = |&at: &usize| {
        let (last, next) = (clusters[at - 1].first, clusters[at].first);
        !is_opening(last) && !is_closing(next) && !next.is_whitespace()
    };
    let least = fit.max(1);
    let hanging = || {
        let mut marks = 0;
        let tail = clusters[least..].iter().take_while(|next| {
            marks += usize::from(is_closing(next.first));
            marks <= MOST_HANGING && (is_closing(next.first) || next.first.is_whitespace())
        });
        let tail = tail.count();
        if marks > MOST_HANGING { least } else { least + tail }
    };
    let between_words = (1..=fit).rfind(|&at| clusters[at].may_begin_line);
    between_words.or_else(|| (1..=fit).rfind(is_decent)).unwrap_or_else(hanging)
}
