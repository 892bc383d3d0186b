//! Saying what is wrong with a shader, and on which of the game's lines.

use std::error::Error;
use std::fmt;

use neap_core::text;
use wgpu::naga::front::wgsl::ParseError;
use wgpu::naga::valid::ValidationError;
use wgpu::naga::{Span, WithSpan};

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
        let causes = std::iter::successors(Some(error as &dyn Error), |&error| error.source());
        let span = error.spans().map(|&(span, _)| span).filter(|&span| offset_in(code, span).is_some()).last();
        Self::within(code, span.unwrap_or_default(), causes.last().map(ToString::to_string).unwrap_or_default())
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
