//! Tells what an edit did to a script: which statements, top-level locals and functions live on.
//!
//! A statement lives on if it reads the same with its functions blanked out, and its names still
//! mean the same locals. A function lives on if its parent does and it has the same label or text.

use super::outline::{Outline, Statement};
use super::pairing::{groups, pair_up, unpaired, unused};
use super::version::Version;

/// Each list has an entry for every new item: the index of its old one.
pub(super) struct Changes {
    pub statements: Vec<Option<usize>>,
    /// For a statement that does not live on, the one of which it is the edited version.
    pub origins: Vec<Option<usize>>,
    /// For each of those, by index, the names of its constructors' fields that read the same as before.
    pub same_fields: Vec<(usize, Vec<Vec<u8>>)>,
    pub locals: Vec<Option<usize>>,
    pub functions: Vec<Option<usize>>,
    /// Whether a function's own text, apart from the functions inside it, is new.
    pub is_edited: Vec<bool>,
}

pub(super) fn compare(old: &Outline, new: &Outline) -> Changes {
    let (old, new) = (Version::new(old), Version::new(new));
    let locals = pair_locals(&old, &new);
    let mut statements = pair_up(&old.statement_items(Some), &new.statement_items(|local| locals[local]));
    let mut functions = vec![None; new.outline.functions.len()];

    for (statement, paired) in new.outline.statements.iter().zip(&mut statements) {
        let Some(index) = *paired else { continue };
        let olds = &old.outline.statements[index].functions;
        if keeps_order(&pair_functions(&old, olds, &new, &statement.functions)) {
            statement.functions.iter().zip(olds).for_each(|(&new, &old)| functions[new] = Some(old));
        } else {
            // Its functions changed places, so it has to put them where they now belong.
            *paired = None;
        }
    }
    let olds = old.functions_of(unused(old.outline.statements.len(), &statements));
    let news = new.functions_of(unpaired(&statements));
    for (&function, paired) in news.iter().zip(pair_functions(&old, &olds, &new, &news)) {
        functions[function] = paired.map(|at| olds[at]);
    }

    // Parents come before their children.
    let mut is_edited = vec![true; functions.len()];
    for (index, function) in new.outline.functions.iter().enumerate() {
        let Some(before) = functions[index].map(|old_index| &old.outline.functions[old_index]) else { continue };
        is_edited[index] =
            old.shape(&before.tokens, &before.children) != new.shape(&function.tokens, &function.children);
        let pairs = pair_functions(&old, &before.children, &new, &function.children);
        let is_in_place = !is_edited[index] && keeps_order(&pairs);
        is_edited[index] = !is_in_place;
        for (at, &child) in function.children.iter().enumerate() {
            functions[child] = if is_in_place { Some(at) } else { pairs[at] }.map(|at| before.children[at]);
        }
    }

    let origins = pair_edited(&old, &new, &statements);
    let same_fields = |(index, origin): (usize, &Option<usize>)| {
        let before = old.fields(&old.outline.statements[(*origin)?], Some);
        let after = new.fields(&new.outline.statements[index], |local| locals[local]);
        let same = after.into_iter().filter(|(name, values)| before.get(name) == Some(values));
        Some((index, same.map(|(name, _)| name.to_vec()).collect()))
    };
    let same_fields = origins.iter().enumerate().filter_map(same_fields).collect();
    Changes { statements, origins, same_fields, locals, functions, is_edited }
}

/// Pairs the statements that `kept` leaves over by how they begin, as in `local hero` or `M.hero`.
fn pair_edited(old: &Version, new: &Version, kept: &[Option<usize>]) -> Vec<Option<usize>> {
    let (olds, news) = (unused(old.outline.statements.len(), kept), unpaired(kept));
    let mut origins = vec![None; kept.len()];
    for (&index, paired) in news.iter().zip(pair_up(&old.opening_items(&olds), &new.opening_items(&news))) {
        origins[index] = paired.map(|at| olds[at]);
    }
    origins
}

fn keeps_order(pairs: &[Option<usize>]) -> bool {
    pairs.iter().enumerate().all(|(index, paired)| paired.is_none_or(|old| old == index))
}

fn pair_functions(old: &Version, olds: &[usize], new: &Version, news: &[usize]) -> Vec<Option<usize>> {
    let (old_items, new_items) = (old.function_items(olds), new.function_items(news));
    let mut pairs = pair_up(&old_items, &new_items);
    // A function with a new label and the same text was renamed.
    let (olds, news) = (unused(olds.len(), &pairs), unpaired(&pairs));
    for group in groups(olds.iter().map(|&at| old_items[at].words), news.iter().map(|&at| new_items[at].words)) {
        if let ([old_at], [new_at]) = (&group.0[..], &group.1[..]) {
            pairs[news[*new_at]] = Some(olds[*old_at]);
        }
    }
    pairs
}

/// Locals are paired by name. Where a name is declared twice, the statements that use it decide.
fn pair_locals(old: &Version, new: &Version) -> Vec<Option<usize>> {
    let (old_names, new_names) = (&old.outline.locals, &new.outline.locals);
    let (mut pairs, mut is_taken) = (vec![None; new_names.len()], vec![false; old_names.len()]);
    let mut link = |old: usize, new: usize| {
        let is_free = pairs[new].is_none() && !is_taken[old];
        if is_free {
            (pairs[new], is_taken[old]) = (Some(old), true);
        }
        is_free
    };

    let mut landmarks: Vec<_> = groups(old.shapes.iter(), new.shapes.iter())
        .filter_map(|(olds, news)| (olds.len() == 1 && news.len() == 1).then(|| (news[0], olds[0])))
        .collect();
    landmarks.sort_unstable();
    // Uses are stronger evidence than declarations, which often differ in their value alone.
    let evidence: [fn(&Statement) -> &[usize]; 2] = [|statement| &statement.uses, |statement| &statement.declares];
    for locals_of in evidence {
        for &(new_index, old_index) in &landmarks {
            for &local in locals_of(&new.outline.statements[new_index]) {
                let candidates = locals_of(&old.outline.statements[old_index]);
                candidates.iter().any(|&before| old_names[before] == new_names[local] && link(before, local));
            }
        }
    }
    for (olds, news) in groups(old_names.iter(), new_names.iter()) {
        for local in news {
            olds.iter().any(|&before| link(before, local));
        }
    }
    // The module's own table is itself under any name.
    if let (Some(before), Some(local)) = (old.outline.returned_local(), new.outline.returned_local()) {
        link(before, local);
    }
    pairs
}
