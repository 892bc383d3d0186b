//! The elements of a file that Tiled saved, and their attributes as checked values.

use std::fmt::Display;
use std::rc::Rc;
use std::str::FromStr;

use glam::DVec2;
use neap_core::color::Color;
use neap_core::text;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

/// How deep elements nest, which bounds the recursion of all that reads them.
const MAX_DEPTH: usize = 100;
/// The most elements in one file, which then take about 1 GiB.
const MAX_ELEMENTS: usize = 1 << 22;
/// Positions and sizes are at most this far from 0, in pixels.
const MAX_LENGTH: f64 = 1e8;

/// An error says where in which file, and what is wrong there.
pub type Outcome<T = ()> = Result<T, String>;

/// A file that is being read.
#[derive(Debug)]
pub struct File {
    pub path: String,
    /// Whether it is the map itself, which every message already names.
    pub is_map: bool,
}

#[derive(Debug, Clone)]
pub struct Element {
    pub file: Rc<File>,
    /// From 1; 0 if it is not known.
    pub line: usize,
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    pub fn new(file: &Rc<File>, line: usize, name: &str) -> Self {
        let (attributes, children, text) = Default::default();
        Self { file: file.clone(), line, name: name.into(), attributes, children, text }
    }

    /// The top element of a file, which must be called `name`. The file is XML, or JSON with the same meaning.
    pub fn parse(file: File, bytes: &[u8], name: &str) -> Outcome<Element> {
        let whole = Element::new(&Rc::new(file), 0, "");
        let text = text::decode(bytes).map_err(|error| whole.fault(error))?;
        let top = match text.trim_start().chars().next() {
            Some('{') => super::json::parse(&whole, &text, name)?,
            Some('<') => parse_xml(whole, &text)?,
            Some(_) => return Err(whole.fault(format_args!("it is not a {name} that Tiled saved"))),
            None => return Err(whole.fault("the file is empty")),
        };
        if top.name == name { Ok(top) } else { Err(top.fault(format_args!("it is a {}, not a {name}", top.name))) }
    }

    /// A message about it.
    pub fn fault(&self, problem: impl Display) -> String {
        match (self.file.is_map, self.line) {
            (true, 0) => problem.to_string(),
            (true, line) => format!("line {line}: {problem}"),
            (false, 0) => format!("in '{}': {problem}", self.file.path),
            (false, line) => format!("in '{}', line {line}: {problem}", self.file.path),
        }
    }

    pub fn unsupported(&self, feature: impl Display) -> String {
        self.fault(format_args!("{feature} is not supported"))
    }

    /// Fails if it has a child with any other name, which may be a feature of a newer Tiled.
    pub fn allow(&self, names: &[&str]) -> Outcome {
        let stranger = self.children.iter().find(|child| !names.contains(&&*child.name));
        stranger.map_or(Ok(()), |child| Err(child.unsupported(format_args!("<{}> in <{}>", child.name, self.name))))
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Element> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Element> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| &**value)
    }

    pub fn string(&self, name: &str) -> String {
        self.get(name).unwrap_or_default().into()
    }

    /// Tiled 1.9 alone wrote `class` for `type`.
    pub fn class(&self) -> String {
        self.get("class").or(self.get("type")).unwrap_or_default().into()
    }

    /// An attribute that `read` makes sense of, if it is there.
    pub fn read<T>(&self, name: &str, expected: &str, read: impl FnOnce(&str) -> Option<T>) -> Outcome<Option<T>> {
        let Some(value) = self.get(name) else { return Ok(None) };
        let shown = &value[..value.floor_char_boundary(40)];
        let fault = || self.fault(format_args!("'{name}' of <{}> must be {expected}, not {shown:?}", self.name));
        read(value.trim()).ok_or_else(fault).map(Some)
    }

    pub fn missing(&self, name: &str) -> String {
        self.fault(format_args!("<{}> has no '{name}'", self.name))
    }

    pub fn whole<T: FromStr>(&self, name: &str) -> Outcome<Option<T>> {
        self.read(name, "a whole number in range", |text| text.parse().ok())
    }

    /// A whole number that must be there, and from `least` to `most`.
    pub fn count(&self, name: &str, least: i32, most: i32) -> Outcome<i32> {
        let read = |text: &str| text.parse().ok().filter(|count| (least..=most).contains(count));
        self.read(name, &format!("a whole number from {least} to {most}"), read)?.ok_or_else(|| self.missing(name))
    }

    pub fn number(&self, name: &str, default: f64) -> Outcome<f64> {
        Ok(self.read(name, "a number from -1e8 to 1e8", length)?.unwrap_or(default))
    }

    pub fn pair(&self, x: &str, y: &str, default: f64) -> Outcome<DVec2> {
        Ok(DVec2::new(self.number(x, default)?, self.number(y, default)?))
    }

    pub fn flag(&self, name: &str, default: bool) -> Outcome<bool> {
        Ok(self.read(name, "0 or 1", boolean)?.unwrap_or(default))
    }

    pub fn color(&self, name: &str) -> Outcome<Option<Color>> {
        self.read(name, "a colour", |text| {
            let digits = text.trim_start_matches('#');
            // Tiled puts the alpha first.
            let (alpha, rest) = digits.split_at_checked(digits.len().checked_sub(6)?)?;
            Color::from_hex(&format!("#{rest}{alpha}"))
        })
    }

    /// What `choices` pairs with the attribute. The first is the default.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Outcome<T> {
        let word = self.get(name).unwrap_or(choices[0].0);
        let found = choices.iter().find(|(known, _)| *known == word).map(|(_, meaning)| *meaning);
        found.ok_or_else(|| self.unsupported(format_args!("{name}={word:?} in <{}>", self.name)))
    }

    /// As [`choice`](Self::choice), for the word itself.
    pub fn word<const N: usize>(&self, name: &str, words: [&'static str; N]) -> Outcome<&'static str> {
        self.choice(name, &words.map(|word| (word, word)))
    }

    /// Where in the game a path leads that this element's file gives. Nothing if it leads out of the game.
    pub fn resolve(&self, relative: &str) -> Option<String> {
        if relative.starts_with(['/', '\\']) || relative.contains(':') {
            return None;
        }
        let mut names: Vec<&str> = self.file.path.split('/').collect();
        names.pop();
        for name in relative.split(['/', '\\']) {
            match name {
                "" | "." => {}
                ".." => _ = names.pop()?,
                _ => names.push(name),
            }
        }
        Some(names.join("/"))
    }

    /// The file that an attribute names.
    pub fn path(&self, name: &str) -> Outcome<String> {
        let relative = self.get(name).ok_or_else(|| self.missing(name))?;
        self.resolve(relative).ok_or_else(|| self.fault(format_args!("{relative:?} is outside the game's folder")))
    }
}

pub fn length(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.abs() <= MAX_LENGTH)
}

pub fn boolean(text: &str) -> Option<bool> {
    matches!(text, "0" | "1" | "false" | "true").then_some(matches!(text, "1" | "true"))
}

/// `whole` stands for the file, and takes the top element as its child.
fn parse_xml(whole: Element, text: &str) -> Outcome<Element> {
    let (file, mut reader) = (whole.file.clone(), Reader::from_str(text));
    reader.config_mut().expand_empty_elements = true;
    let (mut current, mut parents, mut line, mut counted) = (whole, Vec::new(), 1, 0);
    let mut count = 0;
    loop {
        let position = (reader.buffer_position() as usize).clamp(counted, text.len());
        line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
        counted = position;
        let fault = |problem: &dyn Display| Element::new(&file, line, "").fault(problem);
        let damaged = |problem: &dyn Display| {
            let cause = text.lines().nth(line - 1).and_then(text::blame_invisible).unwrap_or(problem.to_string());
            fault(&format_args!("the XML is damaged ({cause})"))
        };
        match reader.read_event().map_err(|error| damaged(&error))? {
            Event::Start(_) if parents.len() == MAX_DEPTH => {
                return Err(fault(&format_args!("elements nest more than {MAX_DEPTH} deep")));
            }
            Event::Start(_) if count == MAX_ELEMENTS => {
                return Err(fault(&format_args!("a file has at most {MAX_ELEMENTS} elements; save the layers as CSV")));
            }
            Event::Start(tag) => {
                count += 1;
                let attributes = attributes(&tag).map_err(|error| damaged(&error))?;
                let element = Element { attributes, ..Element::new(&file, line, tag.name().0) };
                parents.push(std::mem::replace(&mut current, element));
            }
            Event::End(_) => {
                let parent = parents.pop().ok_or_else(|| damaged(&"an end tag has no start"))?;
                let child = std::mem::replace(&mut current, parent);
                current.children.push(child);
            }
            Event::Text(text) => current.text.push_str(&text.xml10_content()),
            Event::CData(text) => current.text.push_str(&text.xml10_content()),
            Event::GeneralRef(name) => {
                let entity = format!("&{};", &*name);
                current.text.push_str(&quick_xml::escape::unescape(&entity).map_err(|error| damaged(&error))?);
            }
            Event::Eof if !parents.is_empty() => {
                return Err(fault(&format_args!("the file ends in the middle of <{}>", current.name)));
            }
            Event::Eof if current.children.len() > 1 => {
                return Err(current.children[1].fault("a file has one top element"));
            }
            Event::Eof => return current.children.pop().ok_or_else(|| fault(&"the file has no element")),
            _ => {}
        }
    }
}

fn attributes(tag: &BytesStart) -> quick_xml::Result<Vec<(String, String)>> {
    let mut attributes = Vec::new();
    for attribute in tag.attributes() {
        let attribute = attribute?;
        attributes.push((attribute.key.0.into(), attribute.normalized_value(XmlVersion::Implicit1_0)?.into()));
    }
    Ok(attributes)
}
