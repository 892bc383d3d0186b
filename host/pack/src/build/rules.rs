//! The rules file, which docs/packing.md describes.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use neap_core::config::{line_at, syntax_error};
use neap_core::{text, vfs};
use regex_lite::Regex;
use serde::Deserialize;

use super::inside;
use crate::PackError;
use crate::reader::read_small;

const FILES: [&str; 2] = ["pack.toml", "pack.json"];
const MAX_FILE_BYTES: u64 = 1 << 20;
/// How much of a line an error quotes, in characters.
const LONGEST_QUOTE: usize = 80;
const PLACEHOLDER: &str = "{name}";

/// How a game is divided into bundles. The default suits a simple game.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of rules")]
pub struct Rules {
    /// Where they were read from.
    #[serde(skip)]
    pub(super) file: Option<PathBuf>,
    #[serde(rename = "version")]
    _version: Version,
    pub(super) shader_bundle: bool,
    /// Files that the game gets by mounting something, so that they are not missing.
    pub(super) mounted: Option<Expression>,
    pub(super) names: Names,
    pub(super) rules: Vec<Rule>,
    pub(super) groups: Vec<Group>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of name formats")]
pub(super) struct Names {
    pub ordinary: Option<NameFormat>,
    pub shared: Option<NameFormat>,
    pub scene: Option<NameFormat>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a rule, which in TOML begins with [[rules]]")]
pub(super) struct Rule {
    pub folder: Folder,
    include: Option<Expression>,
    exclude: Option<Expression>,
    pub packing: Packing,
    /// Stands in for the folder in the names of its bundles.
    pub name: Option<Name>,
    pub compress: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Packing {
    PerFile,
    All,
    TopLevel,
    PerFolder,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a group, which in TOML begins with [[groups]]")]
pub(super) struct Group {
    include: Capturing,
    exclude: Option<Expression>,
}

impl Rules {
    /// The rules in `file`, else in the game's pack.toml or pack.json, else the default.
    pub fn find(game: &Path, file: Option<&Path>) -> Result<Self, PackError> {
        if let Some(file) = file {
            return Self::read(file);
        }
        // Windows hides the ".txt" that Notepad adds, and the rules would be silently ignored.
        if let Some(name) = FILES.iter().find(|name| game.join(format!("{name}.txt")).is_file()) {
            return Err(PackError::Content(format!("{name}.txt: rename this file to {name}")));
        }
        match FILES.map(|name| Some(game.join(name)).filter(|file| file.is_file())) {
            [Some(_), Some(_)] => Err(PackError::content("the game has both pack.toml and pack.json; keep one")),
            [Some(file), None] | [None, Some(file)] => Self::read(&file),
            [None, None] => Ok(Self::default()),
        }
    }

    fn read(file: &Path) -> Result<Self, PackError> {
        let bytes = read_small(file, MAX_FILE_BYTES)
            .map_err(|error| PackError::Usage(format!("cannot read the rules in {}: {error}", file.display())))?;
        let refuse = |why: &dyn Display| PackError::Content(format!("{}:{why}", file.display()));
        let text = text::decode(&bytes).map_err(|error| refuse(&format_args!(" {error}")))?;
        let is_json = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        let rules = if is_json { Self::from_json(&text) } else { Self::from_toml(&text) };
        let rules = rules.map_err(|(line, why)| refuse(&format_args!("{line}: {why}")))?;
        Ok(Self { file: Some(file.into()), ..rules })
    }

    fn from_toml(text: &str) -> Result<Self, (usize, String)> {
        toml::from_str(text).map_err(|error| {
            let (offset, why) = syntax_error(text, &error);
            let hint = if why.contains("escape") { "; put an expression in 'single quotes'" } else { "" };
            (line_at(text, offset), why + hint)
        })
    }

    fn from_json(text: &str) -> Result<Self, (usize, String)> {
        serde_json::from_str(text).map_err(|error| {
            let (number, message) = (error.line().max(1), error.to_string());
            let line = text.lines().nth(number - 1).unwrap_or_default();
            let quote: String = line.trim().chars().take(LONGEST_QUOTE).collect();
            let quote = if quote.is_empty() { quote } else { format!(", in: {quote}") };
            let blame = text::blame_invisible(line).filter(|_| error.is_syntax());
            let why = message.rsplit_once(" at line ").map_or(&*message, |(why, _)| why);
            let hint = if why.contains("escape") { "; in JSON, write each backslash twice" } else { "" };
            (number, blame.unwrap_or_else(|| format!("{why}{quote}{hint}")))
        })
    }
}

impl Rule {
    /// What a game with no rules has for `folder`.
    pub fn usual(folder: &str) -> Self {
        let folder = Folder(folder.into());
        Self { folder, include: None, exclude: None, packing: Packing::PerFolder, name: None, compress: None }
    }

    pub fn matches(&self, path: &str) -> bool {
        self.covers(path) && self.include.as_ref().is_none_or(|include| include.matches(path)) && !self.excludes(path)
    }

    pub fn excludes(&self, path: &str) -> bool {
        self.covers(path) && self.exclude.as_ref().is_some_and(|exclude| exclude.matches(path))
    }

    fn covers(&self, path: &str) -> bool {
        inside(path, &self.folder.0).is_some_and(|rest| self.packing != Packing::TopLevel || !rest.contains('/'))
    }
}

impl Group {
    /// What its first capture that took part makes of `path`.
    pub fn name_for<'a>(&self, path: &'a str) -> Option<&'a str> {
        let is_excluded = self.exclude.as_ref().is_some_and(|exclude| exclude.matches(path));
        let captures = self.include.0.0.captures(path).filter(|_| !is_excluded)?;
        captures.iter().skip(1).flatten().map(|capture| capture.as_str()).find(|name| !name.is_empty())
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "serde_json::Value")]
struct Version;

impl TryFrom<serde_json::Value> for Version {
    type Error = String;

    fn try_from(version: serde_json::Value) -> Result<Self, String> {
        if version == 1 { Ok(Self) } else { Err(format!("'version' is {version}, and this Neap reads version 1")) }
    }
}

/// A normalised path in the game.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Folder(pub String);

impl TryFrom<String> for Folder {
    type Error = vfs::VfsError;

    fn try_from(path: String) -> Result<Self, Self::Error> {
        vfs::normalize(&path).map(Self)
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Expression(Regex);

impl Expression {
    pub fn matches(&self, path: &str) -> bool {
        self.0.is_match(path)
    }
}

impl TryFrom<String> for Expression {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.is_empty() {
            return Err("an empty expression would match every file; leave the key out".into());
        }
        // "\b" in double quotes, say, which no path could match.
        if let Some(odd) = text.chars().find(|&character| character.is_control() || text::is_invisible(character)) {
            return Err(format!("the expression has the invisible character U+{:04X}", odd as u32));
        }
        let hint = if text.starts_with('*') { r"; for names like *.png, write \.png$" } else { "" };
        // Paths are composed, and so what matches them must be.
        let composed: String = unicode_normalization::UnicodeNormalization::nfc(&*text).collect();
        Regex::new(&composed).map(Self).map_err(|error| format!("'{text}' is not a regular expression ({error}){hint}"))
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "Expression")]
struct Capturing(Expression);

impl TryFrom<Expression> for Capturing {
    type Error = &'static str;

    fn try_from(expression: Expression) -> Result<Self, Self::Error> {
        let why = "a group's 'include' needs a capture in parentheses, which names the bundle";
        if expression.0.captures_len() > 1 { Ok(Self(expression)) } else { Err(why) }
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Name(pub String);

impl TryFrom<String> for Name {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let is_good = !name.trim().is_empty() && !name.contains(char::is_control) && name.len() <= vfs::MAX_NAME_BYTES;
        if is_good { Ok(Self(name)) } else { Err("a name is one line of 1 to 240 bytes") }
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "Name")]
pub(super) struct NameFormat(String);

impl NameFormat {
    pub fn apply(&self, name: &str) -> String {
        self.0.replace(PLACEHOLDER, name)
    }
}

impl TryFrom<Name> for NameFormat {
    type Error = &'static str;

    fn try_from(Name(format): Name) -> Result<Self, Self::Error> {
        let is_good = format.contains(PLACEHOLDER) && !format.replace(PLACEHOLDER, "").contains(['{', '}']);
        if is_good { Ok(Self(format)) } else { Err("a name format has {name} in it, and no other braces") }
    }
}
