//! What to show a player for a control.

use super::{Control, Event, Input, InputError, composite};

/// The keys whose US label is not their name.
const US_SYMBOLS: [(&str, &str); 11] = [
    ("key:backquote", "`"),
    ("key:minus", "-"),
    ("key:equal", "="),
    ("key:left_bracket", "["),
    ("key:right_bracket", "]"),
    ("key:backslash", "\\"),
    ("key:semicolon", ";"),
    ("key:quote", "'"),
    ("key:comma", ","),
    ("key:period", "."),
    ("key:slash", "/"),
];

impl Input {
    /// The label of a control, composite or chord, with keys as the player's layout has them.
    pub fn label(&self, text: &str) -> Result<String, InputError> {
        let label = |name: &str| match name {
            "key:wasd" => {
                Ok(["key:w", "key:a", "key:s", "key:d"].map(|key| self.label_of(Control::named(key))).concat())
            }
            _ if composite::find(name).is_some() => Ok(in_words(name)),
            _ => name.parse().map(|control| self.label_of(control)),
        };
        Ok(text.split('+').map(str::trim).map(label).collect::<Result<Vec<_>, _>>()?.join("+"))
    }

    /// Takes the keyboard's labels from `events` before the first frame, so that main.lua already sees them.
    pub fn learn_labels(&mut self, events: &[Event]) {
        for event in events {
            if let Event::Label { control, text } = event {
                self.learn_label(*control, text);
            }
        }
    }

    pub(super) fn learn_label(&mut self, control: Control, text: &str) {
        let is_legible = !text.is_empty() && !text.contains(|c: char| c.is_control() || c.is_whitespace());
        // The numpad's digits would look like the others.
        if is_legible && !control.name().starts_with("key:numpad") {
            self.labels.insert(control, text.to_owned());
        }
    }

    fn label_of(&self, control: Control) -> String {
        let symbol = || US_SYMBOLS.iter().find(|(name, _)| *name == control.name()).map(|&(_, symbol)| symbol);
        match self.labels.get(&control).map(String::as_str).or_else(symbol) {
            // The capital of ß is SS, which is on no key.
            Some(text) if text.to_uppercase().chars().count() == text.chars().count() => text.to_uppercase(),
            Some(text) => text.to_owned(),
            None => in_words(control.name()),
        }
    }
}

/// `key:page_up` is "Page Up". The device is named where the rest would not tell it.
fn in_words(name: &str) -> String {
    let name =
        ["key:", "pad:", "touch:", "joystick:"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    name.split([':', '_']).map(capitalised).collect::<Vec<_>>().join(" ").replace("Dpad", "D-pad")
}
