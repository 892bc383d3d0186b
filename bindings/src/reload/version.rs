//! A script's text as hashes, for comparing it with another version.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;

use super::outline::{Outline, Statement};
use super::pairing::Item;
use super::parse::Tokens;
use super::tokens::{Kind, Token};

/// Gives the old local that one of a version's stands for.
pub(super) trait AsOld: Fn(usize) -> Option<usize> + Copy {}
impl<F: Fn(usize) -> Option<usize> + Copy> AsOld for F {}

/// An outline with the hash of each token.
pub(super) struct Version<'a> {
    pub outline: &'a Outline<'a>,
    words: Vec<u64>,
    /// That of each statement, with its functions blanked out.
    pub shapes: Vec<u64>,
}

impl<'a> Version<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Self {
        let mut version = Self { outline, words: outline.tokens.iter().map(word).collect(), shapes: Vec::new() };
        version.shapes = outline.statements.iter().map(|it| version.shape(&it.tokens, &it.functions)).collect();
        version
    }

    /// The tokens of a range, with each of the `functions` in it as one `None`.
    fn surface(&self, tokens: &Tokens, functions: &[usize]) -> Vec<Option<usize>> {
        let (mut surface, mut at) = (Vec::new(), tokens.start);
        for body in functions.iter().map(|&function| &self.outline.functions[function].tokens) {
            surface.extend((at..body.start).map(Some).chain([None]));
            at = body.end;
        }
        surface.extend((at..tokens.end).map(Some));
        surface
    }

    pub fn shape(&self, tokens: &Tokens, functions: &[usize]) -> u64 {
        let text = |at: usize| self.outline.tokens.get(at).map(|token| token.text);
        // A formatter adds and removes these.
        let is_last_comma = |at: usize| text(at) == Some(b",") && text(at + 1) == Some(b"}");
        let surface = self.surface(tokens, functions).into_iter().filter(|at| !at.is_some_and(is_last_comma));
        hash(surface.map(|at| at.map_or(0, |at| self.words[at])).collect::<Vec<_>>())
    }

    /// The top-level locals named outside `functions`.
    fn locals(&self, tokens: &Tokens, functions: &[usize], as_old: impl AsOld) -> Vec<Option<usize>> {
        self.surface(tokens, functions).into_iter().filter_map(|at| self.outline.local_at[at?]).map(as_old).collect()
    }

    pub fn statement_items(&self, as_old: impl AsOld) -> Vec<Item<'_>> {
        let item = |(statement, shape): (&Statement, &u64)| {
            let mut locals = self.locals(&statement.tokens, &statement.functions, as_old);
            locals.extend(statement.declares.iter().copied().map(as_old));
            Item { key: hash((shape, locals)), words: &self.words[statement.tokens.clone()] }
        };
        self.outline.statements.iter().zip(&self.shapes).map(item).collect()
    }

    pub fn opening_items(&self, statements: &[usize]) -> Vec<Item<'_>> {
        let item = |&index: &usize| {
            let tokens = self.outline.statements[index].tokens.clone();
            let is_opening = |token: &&Token| token.kind == Kind::Word || matches!(token.text, b"." | b":" | b",");
            let opening = self.outline.tokens[tokens.clone()].iter().take_while(is_opening).count();
            Item { key: hash(&self.words[tokens.start..][..opening]), words: &self.words[tokens] }
        };
        statements.iter().map(item).collect()
    }

    /// What each field name is given in a statement, each time that it occurs.
    pub fn fields(&self, statement: &Statement, as_old: impl AsOld) -> FxHashMap<&'a [u8], Vec<u64>> {
        let mut fields = FxHashMap::<_, Vec<u64>>::default();
        let before =
            |at: usize| statement.functions.partition_point(|&it| self.outline.functions[it].tokens.start < at);
        for field in &statement.fields {
            let functions = &statement.functions[before(field.start)..before(field.end)];
            let value = hash((self.shape(field, functions), self.locals(field, functions, as_old)));
            fields.entry(self.outline.tokens[field.start].text).or_default().push(value);
        }
        fields
    }

    pub fn function_items(&self, functions: &[usize]) -> Vec<Item<'_>> {
        let functions = functions.iter().map(|&index| &self.outline.functions[index]);
        functions
            .map(|function| Item { key: hash(&function.label), words: &self.words[function.tokens.clone()] })
            .collect()
    }

    pub fn functions_of(&self, statements: Vec<usize>) -> Vec<usize> {
        statements.into_iter().flat_map(|index| self.outline.statements[index].functions.iter().copied()).collect()
    }
}

/// Neither the choice of quotes nor the kind of line end in a string is an edit.
fn word(token: &Token) -> u64 {
    match (token.kind, token.text) {
        (Kind::String, [b'"' | b'\'', inside @ .., _]) => hash((inside, "quoted")),
        (Kind::String, text) => hash(text.iter().filter(|&&byte| byte != b'\r').collect::<Vec<_>>()),
        (_, text) => hash(text),
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
