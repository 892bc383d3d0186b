//! Pairs the items of an old list with those of its edited version, and leaves doubtful ones out.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// How alike two texts must be to be paired on that alone, and by how much they must beat any rival.
const LEAST_LIKENESS: f32 = 0.5;
const LEAST_LEAD: f32 = 0.02;
/// More pairs of candidates than this are paired by their order alone.
const MOST_COMPARISONS: usize = 2500;

pub(super) struct Item<'a> {
    /// What the item is: only items with one key are candidates for each other.
    pub key: u64,
    /// The hash of each of its tokens.
    pub words: &'a [u64],
}

/// For each new item, the index of its old one.
pub(super) fn pair_up(old: &[Item], new: &[Item]) -> Vec<Option<usize>> {
    let mut pairs = vec![None; new.len()];
    for (olds, news) in groups(old.iter().map(|item| item.key), new.iter().map(|item| item.key)) {
        let old_words: Vec<_> = olds.iter().map(|&index| old[index].words).collect();
        let new_words: Vec<_> = news.iter().map(|&index| new[index].words).collect();
        for (index, paired) in news.into_iter().zip(pair_candidates(&old_words, &new_words)) {
            pairs[index] = paired.map(|at| olds[at]);
        }
    }
    pairs
}

/// The indices of the old and of the new items that have each key.
pub(super) fn groups<K: Hash + Eq>(
    old: impl Iterator<Item = K>,
    new: impl Iterator<Item = K>,
) -> impl Iterator<Item = (Vec<usize>, Vec<usize>)> {
    let mut groups = FxHashMap::<K, (Vec<usize>, Vec<usize>)>::default();
    for (index, key) in old.enumerate() {
        groups.entry(key).or_default().0.push(index);
    }
    for (index, key) in new.enumerate() {
        groups.entry(key).or_default().1.push(index);
    }
    groups.into_values()
}

/// The indices below `count` that `pairs` does not use.
pub(super) fn unused(count: usize, pairs: &[Option<usize>]) -> Vec<usize> {
    let mut is_used = vec![false; count];
    pairs.iter().flatten().for_each(|&index| is_used[index] = true);
    (0..count).filter(|&index| !is_used[index]).collect()
}

pub(super) fn unpaired(pairs: &[Option<usize>]) -> Vec<usize> {
    (0..pairs.len()).filter(|&index| pairs[index].is_none()).collect()
}

fn pair_candidates(old: &[&[u64]], new: &[&[u64]]) -> Vec<Option<usize>> {
    if old.len() == 1 && new.len() == 1 {
        return vec![Some(0)];
    }
    let mut pairs = pair_equal(old, new);
    pair_alike(old, new, &mut pairs);

    // What is left is paired in order, where as many old as new items follow the same paired one.
    let (olds, news) = (unused(old.len(), &pairs), unpaired(&pairs));
    let paired_before = |(left_over, index): (usize, &usize)| index - left_over;
    for (old_run, new_run) in
        groups(olds.iter().enumerate().map(paired_before), news.iter().enumerate().map(paired_before))
    {
        if old_run.len() == new_run.len() {
            old_run.into_iter().zip(new_run).for_each(|(old_at, new_at)| pairs[news[new_at]] = Some(olds[old_at]));
        }
    }
    pairs
}

fn pair_equal(old: &[&[u64]], new: &[&[u64]]) -> Vec<Option<usize>> {
    // Of several equal items, one that has kept its place is itself.
    let has_stayed = |index: usize| old.len() == new.len() && old[index] == new[index];
    let mut waiting = FxHashMap::<&[u64], VecDeque<usize>>::default();
    for index in (0..old.len()).filter(|&index| !has_stayed(index)) {
        waiting.entry(old[index]).or_default().push_back(index);
    }
    (0..new.len())
        .map(|index| if has_stayed(index) { Some(index) } else { waiting.get_mut(new[index])?.pop_front() })
        .collect()
}

fn pair_alike(old: &[&[u64]], new: &[&[u64]], pairs: &mut [Option<usize>]) {
    let (olds, news) = (unused(old.len(), pairs), unpaired(pairs));
    if olds.len() * news.len() > MOST_COMPARISONS {
        return;
    }
    let scores: Vec<Vec<f32>> =
        news.iter().map(|&n| olds.iter().map(|&o| likeness(old[o], new[n])).collect()).collect();
    for (row, &new_index) in news.iter().enumerate() {
        let stands_out = |&column: &usize| {
            let score = scores[row][column];
            let is_close = |rival: f32| rival > score - LEAST_LEAD;
            score >= LEAST_LIKENESS
                && scores[row].iter().filter(|&&rival| is_close(rival)).count() == 1
                && scores.iter().filter(|rivals| is_close(rivals[column])).count() == 1
        };
        pairs[new_index] = (0..olds.len()).find(stands_out).map(|column| olds[column]);
    }
}

/// The share of their tokens that two texts have in common, from 0 to 1.
fn likeness(old: &[u64], new: &[u64]) -> f32 {
    let mut counts = FxHashMap::<u64, i32>::default();
    old.iter().for_each(|word| *counts.entry(*word).or_default() += 1);
    new.iter().for_each(|word| *counts.entry(*word).or_default() -= 1);
    let differing: i32 = counts.values().map(|count| count.abs()).sum();
    1.0 - differing as f32 / (old.len() + new.len()) as f32
}
