//! Saying what is wrong with a shader, and on which of the game's lines.

use std::error::Error;
use std::fmt;

use neap_core::text;
use wgpu::naga::common::wgsl::TryToWgsl;
use wgpu::naga::front::wgsl::ParseError;
use wgpu::naga::valid::{ExpressionError, ValidationError};
use wgpu::naga::{Span, TypeInner, WithSpan};

/// It shows as a loader's error.
#[derive(Debug)]
pub struct Mistake {
    line: Option<usize>,
    message: String,
}

/// Where `span` starts, if that is in the game's `code` and not in what the engine has put after it.
pub fn offset_in(code: &str, span: Span) -> Option<usize> {
    span.to_range().map(|range| range.start).filter(|&start| start < code.len())
}

impl Mistake {
    /// A mistake of the file as a whole.
    pub fn new(message: impl Into<String>) -> Self {
        Self { line: None, message: message.into() }
    }

    /// A mistake at an offset in `code`.
    pub fn at(code: &str, offset: usize, message: impl Into<String>) -> Self {
        let line = code.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        Self { line: Some(line), message: message.into() }
    }

    /// A mistake at `span`, if that is in `code`.
    pub fn within(code: &str, span: Span, message: impl Into<String>) -> Self {
        match offset_in(code, span) {
            Some(offset) => Self::at(code, offset, message),
            None => Self::new(message),
        }
    }

    pub fn of_parser(error: &ParseError, code: &str) -> Self {
        // With no place in the game's code, the parser has run off its end.
        let offset = error.labels().find_map(|(span, _)| offset_in(code, span)).unwrap_or(code.trim_end().len());
        let mut mistake = Self::at(code, offset, error.message());
        let line = mistake.line.and_then(|line| code.lines().nth(line - 1));
        if let Some(blame) = line.and_then(text::blame_invisible) {
            mistake.message = blame;
        }
        mistake
    }

    /// The errors nest from the function down to the expression, and so do the spans.
    pub fn of_validator(error: &WithSpan<ValidationError>, code: &str) -> Self {
        let causes = std::iter::successors(Some(error as &(dyn Error + 'static)), |&error| error.source());
        let span = error.spans().map(|&(span, _)| span).filter(|&span| offset_in(code, span).is_some()).last();
        let message = causes.last().map(reword).unwrap_or_default();
        Self::within(code, span.unwrap_or_default(), message)
    }
}

/// The validator speaks of expressions by their numbers, and of types as Rust shows them. These are its commonest.
fn reword(error: &(dyn Error + 'static)) -> String {
    let message = error.to_string();
    if let Some(ExpressionError::InvalidBinaryOperandTypes { op, lhs_type, rhs_type, .. }) = error.downcast_ref() {
        format!("the operator {op:?} does not take {} and {}", type_name(lhs_type), type_name(rhs_type))
    } else if message.starts_with("The `return` expression None") {
        "the function can end without returning a value".into()
    } else if message.starts_with("The `return` expression") {
        "this value is not of the type that the function returns".into()
    } else if message.contains("doesn't match the type stored in") {
        "this value is not of the type of its variable".into()
    } else {
        message
    }
}

fn type_name(ty: &TypeInner) -> String {
    match *ty {
        TypeInner::Scalar(scalar) => scalar.to_wgsl_for_diagnostics(),
        TypeInner::Vector { size, scalar } => format!("vec{}<{}>", size as u8, scalar.to_wgsl_for_diagnostics()),
        TypeInner::Matrix { columns, rows, .. } => format!("mat{}x{}", columns as u8, rows as u8),
        _ => "what is no number".into(),
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, ":{line}: {}", self.message),
            None => formatter.write_str(&self.message),
        }
    }
}
