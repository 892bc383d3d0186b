//! What stands behind one action. Scripts and files both build it with [`Binding::new`].

use std::fmt;

use glam::DVec2;

use super::{Control, InputError, MAX_CHORD, MAX_CONTROLS_PER_ACTION, MAX_NAME, composite};
use crate::suggest;

/// The share of a stick's or a trigger's travel that counts as rest, unless a binding says otherwise.
pub(super) const DEAD_ZONE: f64 = 0.15;

const OPTIONS: [&str; 8] =
    ["context", "dead_zone", "dead_zone_x", "dead_zone_y", "invert", "invert_x", "invert_y", "sensitivity"];

/// What kind of value an action has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Shape {
    /// From 0 to 1.
    #[default]
    Button,
    /// From -1 to 1.
    Axis,
    /// A direction, with y growing downward.
    Vector,
}

impl Shape {
    pub(super) fn title(self) -> &'static str {
        ["a button", "an axis", "a vector"][self as usize]
    }
}

/// Which way a control pushes its action.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Direction {
    /// The only way that a button goes.
    Plain,
    Negative,
    Positive,
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    const ALL: [Self; 7] = [Self::Plain, Self::Negative, Self::Positive, Self::Left, Self::Right, Self::Up, Self::Down];

    /// The key under which its controls are listed.
    pub fn name(self) -> &'static str {
        ["controls", "negative", "positive", "left", "right", "up", "down"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.name() == name)
    }

    pub fn shape(self) -> Shape {
        match self {
            Self::Plain => Shape::Button,
            Self::Negative | Self::Positive => Shape::Axis,
            Self::Left | Self::Right | Self::Up | Self::Down => Shape::Vector,
        }
    }

    pub fn unit(self) -> DVec2 {
        match self {
            Self::Negative | Self::Left => DVec2::NEG_X,
            Self::Plain | Self::Positive | Self::Right => DVec2::X,
            Self::Up => DVec2::NEG_Y,
            Self::Down => DVec2::Y,
        }
    }
}

/// A control, which counts only while any others that are written before it are held.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Chord {
    pub modifiers: Vec<Control>,
    pub main: Control,
}

impl Chord {
    pub fn controls(&self) -> impl Iterator<Item = Control> {
        self.modifiers.iter().copied().chain([self.main])
    }

    /// The chords that `text` stands for under `direction`. In a plain list, it may end in a composite.
    pub fn parse(text: &str, direction: Direction) -> Result<Vec<(Direction, Chord)>, InputError> {
        let mut names: Vec<&str> = text.split('+').map(str::trim).take(MAX_CHORD + 1).collect();
        if names.len() > MAX_CHORD {
            return Err(InputError::ChordTooLong);
        }
        let last = names.pop().unwrap_or_default();
        let modifiers = names.into_iter().map(str::parse).collect::<Result<Vec<Control>, _>>()?;
        let mains = match composite::find(last).filter(|_| direction == Direction::Plain) {
            Some(composite) => composite.parts.clone(),
            None => vec![(direction, last.parse()?)],
        };
        Ok(mains.into_iter().map(|(towards, main)| (towards, Chord { modifiers: modifiers.clone(), main })).collect())
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.controls().map(Control::name).collect::<Vec<_>>().join("+"))
    }
}

/// The value of one key of a binding, as a script or a file gave it.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs, reason = "each is what it holds")]
pub enum Setting {
    List(Vec<String>),
    Text(String),
    Number(f64),
    Flag(bool),
    Other,
}

/// The controls behind an action, and how their values become its own.
#[derive(Debug, Clone, PartialEq)]
pub struct Binding {
    pub(super) shape: Shape,
    pub(super) parts: Vec<(Direction, Chord)>,
    pub(super) context: Option<String>,
    dead_zone: f64,
    axis_dead_zones: DVec2,
    /// Sensitivity, negative along an inverted axis.
    pub(super) gain: DVec2,
}

impl Binding {
    /// Reads keys such as `controls`, `left` and `dead_zone`. A mistake comes with the index of its key.
    pub fn new(settings: &[(String, Setting)]) -> Result<Self, (usize, InputError)> {
        let (parts, axis_dead_zones) = (Vec::new(), DVec2::ZERO);
        let mut binding = Self {
            shape: Shape::Button,
            parts,
            context: None,
            dead_zone: DEAD_ZONE,
            axis_dead_zones,
            gain: DVec2::ONE,
        };
        // The controls decide the shape, and that decides which options there are.
        let mut shape = None;
        for (index, (key, setting)) in settings.iter().enumerate() {
            if let Some(direction) = Direction::named(key) {
                binding.add(direction, setting, &mut shape).map_err(|error| (index, error))?;
            }
        }
        binding.shape = shape.unwrap_or_default();
        for (index, (key, setting)) in
            settings.iter().enumerate().filter(|(_, entry)| Direction::named(&entry.0).is_none())
        {
            binding.tune(key, setting).map_err(|error| (index, error))?;
        }
        Ok(binding)
    }

    fn add(&mut self, direction: Direction, setting: &Setting, shape: &mut Option<Shape>) -> Result<(), InputError> {
        let Setting::List(texts) = setting else {
            let expected = r#"a list of controls, such as ["key:space"]"#;
            return Err(InputError::BadSetting { name: direction.name().into(), expected });
        };
        let mut agree = |name: &str, wanted: Shape| require(name, wanted, *shape.get_or_insert(wanted));
        if direction != Direction::Plain {
            agree(direction.name(), direction.shape())?;
        }
        for text in texts {
            let parts = Chord::parse(text, direction)?;
            agree(text, parts[0].0.shape())?;
            self.parts.extend(parts);
            if self.parts.len() > MAX_CONTROLS_PER_ACTION {
                return Err(InputError::TooManyControls);
            }
        }
        Ok(())
    }

    fn tune(&mut self, key: &str, setting: &Setting) -> Result<(), InputError> {
        let bad = |expected| InputError::BadSetting { name: key.to_owned(), expected };
        let zone = || match *setting {
            Setting::Number(zone) if (0.0..1.0).contains(&zone) => Ok(zone),
            _ => Err(bad("a number from 0 to less than 1")),
        };
        let sign = || match *setting {
            Setting::Flag(is_inverted) => Ok(if is_inverted { -1.0 } else { 1.0 }),
            _ => Err(bad("true or false")),
        };
        match (key, setting) {
            ("context", Setting::Text(name)) if (1..=MAX_NAME).contains(&name.len()) => {
                self.context = Some(name.clone())
            }
            ("context", _) => return Err(bad("a short name, as a string")),
            ("sensitivity", &Setting::Number(factor)) if factor > 0.0 && factor <= 1e6 => self.gain *= factor,
            ("sensitivity", _) => return Err(bad("a number above 0, and at most a million")),
            ("dead_zone", _) => self.dead_zone = zone()?,
            ("dead_zone_x", _) => self.axis_dead_zones.x = zone()?,
            ("dead_zone_y", _) => self.axis_dead_zones.y = zone()?,
            ("invert" | "invert_x", _) => self.gain.x *= sign()?,
            ("invert_y", _) => self.gain.y *= sign()?,
            _ => {
                let hint = suggest::hint(key, Direction::ALL.map(Direction::name).into_iter().chain(OPTIONS));
                return Err(InputError::UnknownSetting { name: key.to_owned(), hint });
            }
        }
        match key {
            "invert" => require(key, Shape::Axis, self.shape),
            _ if key.ends_with("_x") || key.ends_with("_y") => require(key, Shape::Vector, self.shape),
            _ => Ok(()),
        }
    }

    /// A stick's position with its dead zones cut out, and what is left stretched, so that there is no jump at the edge.
    pub(super) fn steady(&self, stick: DVec2) -> DVec2 {
        let length = stick.length();
        if length <= self.dead_zone {
            return DVec2::ZERO;
        }
        let stick = stick / length * beyond(length, self.dead_zone);
        DVec2::new(beyond(stick.x, self.axis_dead_zones.x), beyond(stick.y, self.axis_dead_zones.y))
    }
}

/// How far `value` is past `zone`, from -1 to 1.
pub(super) fn beyond(value: f64, zone: f64) -> f64 {
    ((value.abs() - zone) / (1.0 - zone)).clamp(0.0, 1.0).copysign(value)
}

pub(super) fn require(name: &str, wanted: Shape, shape: Shape) -> Result<(), InputError> {
    if wanted == shape {
        return Ok(());
    }
    Err(InputError::WrongShape { name: name.to_owned(), wanted: wanted.title(), shape: shape.title() })
}
