//! Expressions and functions. Precedence is of no interest, so operators are read as a flat list.

use std::mem;

use super::{Function, Kind, Parser, Step, is_binary_operator};

/// How many of a call's string arguments, and how many tokens of one part, a label takes in.
const LABEL_STRINGS: usize = 3;
const LABEL_PART_TOKENS: usize = 16;

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Step {
        self.operations(true)
    }

    /// `allows_methods` is false between the `?` and `:` of a conditional.
    fn operations(&mut self, allows_methods: bool) -> Step {
        loop {
            while matches!(self.text(0), b"not" | b"!" | b"-" | b"#" | b"~") {
                self.at += 1;
            }
            self.operand(allows_methods)?;
            if !is_binary_operator(self.text(0)) {
                break;
            }
            self.at += 1;
        }
        if self.accept("?") {
            self.operations(false)?;
            self.expect(":")?;
            self.expression()?;
        }
        Ok(())
    }

    fn operand(&mut self, allows_methods: bool) -> Step {
        let is_literal = self.is_kind(0, Kind::Number) || self.is_kind(0, Kind::String);
        if is_literal || matches!(self.text(0), b"nil" | b"true" | b"false" | b"...") {
            self.at += 1;
            Ok(())
        } else if self.text(0) == b"{" {
            self.table()
        } else if self.accept("function") {
            self.function_body(None)
        } else if matches!(self.text(0), b"|" | b"||") || (self.is_kind(0, Kind::Word) && self.text(1) == b"->") {
            self.in_function(|parser| parser.short_function(allows_methods))
        } else {
            self.suffixed(allows_methods)
        }
    }

    pub(super) fn suffixed(&mut self, allows_methods: bool) -> Step {
        let mut callee = self.at;
        if self.accept("(") {
            self.expression()?;
            self.expect(")")?;
            callee = self.at;
        } else {
            self.variable()?;
        }
        loop {
            let is_guarded = self.accept("?.");
            if self.accept("[") {
                self.expression()?;
                self.expect("]")?;
            } else if matches!(self.text(0), b"(" | b"{") || self.is_kind(0, Kind::String) {
                let is_string_call = self.is_kind(0, Kind::String);
                self.labelled(callee..self.at, Self::arguments)?;
                // In `class "Bat" { ... }` the string belongs to the label of the table.
                if !is_string_call {
                    callee = self.at;
                }
            } else if self.accept(".") || (allows_methods && self.accept(":")) || is_guarded {
                self.name()?;
            } else {
                return Ok(());
            }
        }
    }

    fn arguments(&mut self) -> Step {
        if !self.accept("(") {
            return self.operand(true);
        }
        let parts = self.label.len();
        while !self.accept(")") {
            if self.is_kind(0, Kind::String) && self.label.len() < parts + LABEL_STRINGS {
                self.label.push(self.at..self.at + 1);
            }
            self.expression()?;
            self.accept(",");
        }
        Ok(())
    }

    fn table(&mut self) -> Step {
        self.expect("{")?;
        // In a list of records, `{ name = "fireball", cast = function() end }`, the name tells them apart.
        let value = self.at + if self.text(1) == b"=" { 2 } else { 0 };
        let is_list_item = self.label.last().is_some_and(|part| part.is_empty());
        let is_named = is_list_item && self.is_kind(value - self.at, Kind::String);
        self.labelled(value..value + usize::from(is_named), |parser| {
            while !parser.accept("}") {
                parser.field()?;
                let _ = parser.accept(",") || parser.accept(";");
            }
            Ok(())
        })
    }

    fn field(&mut self) -> Step {
        let start = self.at;
        if self.accept("[") {
            self.expression()?;
            self.expect("]")?;
        } else if self.is_kind(0, Kind::Word) && self.text(1) == b"=" {
            self.at += 1;
        }
        let key = start..self.at;
        if !key.is_empty() {
            self.expect("=")?;
        }
        let is_named = key.len() == 1;
        self.labelled(key, Self::expression)?;
        if is_named && self.function.is_none() {
            self.parsed.fields.push(start..self.at);
        }
        Ok(())
    }

    /// From `(` to `end`. `colon` is the token that declares a method's `self`.
    pub(super) fn function_body(&mut self, colon: Option<usize>) -> Step {
        self.in_function(|parser| {
            parser.locals.extend(colon);
            parser.expect("(")?;
            parser.parameters(")")?;
            parser.block(&[])?;
            parser.expect("end")
        })
    }

    fn short_function(&mut self, allows_methods: bool) -> Step {
        if self.accept("|") {
            self.parameters("|")?;
        } else if !self.accept("||") {
            let parameter = self.name()?;
            self.locals.push(parameter);
        }
        self.expect("->")?;
        if self.text(0) == b"do" { self.do_block(&[]) } else { self.operations(allows_methods) }
    }

    fn parameters(&mut self, closer: &str) -> Step {
        while !self.accept(closer) {
            if !self.accept(",") && !self.accept("...") {
                let parameter = self.name()?;
                self.locals.push(parameter);
            }
        }
        Ok(())
    }

    fn in_function(&mut self, read: impl FnOnce(&mut Self) -> Step) -> Step {
        let outer_label = mem::take(&mut self.label);
        let words = outer_label
            .iter()
            .flat_map(|part| self.tokens[part.clone()].iter().take(LABEL_PART_TOKENS))
            .filter(|token| token.kind != Kind::Symbol)
            .map(|token| token.text);
        let label = words.collect::<Vec<_>>().join(&b'.');
        let (index, locals) = (self.parsed.functions.len(), self.locals.len());
        self.parsed.functions.push(Function { tokens: self.at..self.at, label, children: Vec::new() });
        match self.function {
            Some(parent) => self.parsed.functions[parent].children.push(index),
            None => self.parsed.outer_functions.push(index),
        }
        let parent = self.function.replace(index);
        read(self)?;
        self.parsed.functions[index].tokens.end = self.at;
        self.locals.truncate(locals);
        (self.function, self.label) = (parent, outer_label);
        Ok(())
    }
}
