//! Names for the sets of controls that make an axis or a vector, such as `key:wasd` and `pad:left_stick`.

use std::sync::LazyLock;

use super::Direction::{self, Down, Left, Negative, Positive, Right, Up};
use super::{Control, JOYSTICK_AXES};

pub(super) struct Composite {
    pub name: String,
    pub parts: Vec<(Direction, Control)>,
}

static ALL: LazyLock<Vec<Composite>> = LazyLock::new(|| {
    let mut all = Vec::new();
    let mut add = |name: &str, stem: &str, parts: &[(Direction, &str)]| {
        let parts = parts.iter().map(|&(towards, end)| (towards, Control::named(&format!("{stem}{end}")))).collect();
        all.push(Composite { name: name.to_owned(), parts });
    };
    add("key:wasd", "key:", &[(Left, "a"), (Right, "d"), (Up, "w"), (Down, "s")]);
    add("key:arrows", "key:", &[(Left, "left"), (Right, "right"), (Up, "up"), (Down, "down")]);
    for name in ["pad:dpad", "pad:left_stick", "pad:right_stick", "mouse:motion", "touch:drag"] {
        add(name, name, &[(Left, "_left"), (Right, "_right"), (Up, "_up"), (Down, "_down")]);
        add(&format!("{name}_x"), name, &[(Negative, "_left"), (Positive, "_right")]);
        add(&format!("{name}_y"), name, &[(Negative, "_up"), (Positive, "_down")]);
    }
    add("mouse:wheel", "mouse:wheel", &[(Negative, "_down"), (Positive, "_up")]);
    add("touch:pinch", "touch:pinch", &[(Negative, "_in"), (Positive, "_out")]);
    add("touch:rotate", "touch:rotate", &[(Negative, "_left"), (Positive, "_right")]);
    let sensors = ["accelerometer", "gyroscope"].map(|sensor| ["x", "y", "z"].map(|axis| format!("{sensor}:{axis}")));
    for name in sensors.into_iter().flatten().chain((1..=JOYSTICK_AXES).map(|n| format!("joystick:axis_{n}"))) {
        add(&name, &name, &[(Negative, "_negative"), (Positive, "_positive")]);
    }
    all
});

pub(super) fn all() -> &'static [Composite] {
    &ALL
}

pub(super) fn find(name: &str) -> Option<&'static Composite> {
    ALL.iter().find(|composite| composite.name == name)
}
