//! Controls and actions. `std-lua/neap/input.lua` turns each name into a number once, and polls by that.

use glam::DVec2;
use neap_core::input::{Binding, Control, InputError, SourceId};

use crate::Host;
use crate::declare::Reply;

fn controls(names: &[String]) -> Result<Vec<Control>, InputError> {
    names.iter().map(|name| name.parse()).collect()
}

fn binding(groups: &[Vec<String>]) -> Result<Binding, InputError> {
    Ok(match groups {
        [negative, positive] => Binding::Axis { negative: controls(negative)?, positive: controls(positive)? },
        [left, right, up, down] => {
            Binding::Vector { left: controls(left)?, right: controls(right)?, up: controls(up)?, down: controls(down)? }
        }
        _ => Binding::Button(controls(&groups.concat())?),
    })
}

natives!(
    /// What was typed in this frame, in the player's keyboard layout and with key repeat. Often empty.
    pub fn text(host: &mut Host) -> Reply<String> {
        Ok(host.world.input.text().to_owned())
    }

    /// Binds an action to one list of controls (a button), two (an axis) or four (a vector), and gives its number.
    fn bind(host: &mut Host, action: String, groups: Vec<Vec<String>>) -> Reply<Result<u32, String>> {
        let bound = binding(&groups).and_then(|binding| host.world.input.bind(&action, binding));
        Ok(bound.map(|source| source.0).map_err(|error| error.to_string()))
    }

    /// The number of a control or an action, which it keeps for good.
    fn find(host: &mut Host, name: String) -> Reply<Result<u32, String>> {
        Ok(host.world.input.find(&name).map(|source| source.0).map_err(|error| error.to_string()))
    }
);

fast_natives!(
    /// Where the pointer is, as x and y in screen space. Over the bars of a letterbox, that is outside the screen.
    pub fn mouse_position(host: &mut Host) -> Reply<DVec2> {
        Ok(host.world.screen.from_window(host.world.input.pointer()))
    }

    /// How many notches the wheel turned, to the right and away from the player: in this frame or, in
    /// `fixed_update`, since the step before.
    pub fn wheel(host: &mut Host) -> Reply<DVec2> {
        Ok(host.world.input.wheel())
    }

    /// Whether it is held.
    fn down(host: &mut Host, source: u32) -> Reply<bool> {
        Ok(host.world.input.down(SourceId(source)))
    }

    /// Whether it has just gone down.
    fn pressed(host: &mut Host, source: u32) -> Reply<bool> {
        Ok(host.world.input.pressed(SourceId(source)))
    }

    /// Whether it has just come up.
    fn released(host: &mut Host, source: u32) -> Reply<bool> {
        Ok(host.world.input.released(SourceId(source)))
    }

    /// Its value, unless it is a vector.
    fn axis(host: &mut Host, source: u32) -> Reply<Option<f64>> {
        Ok(host.world.input.axis(SourceId(source)))
    }

    /// Whether it is a vector, and its direction.
    fn vector(host: &mut Host, source: u32) -> Reply<(bool, DVec2)> {
        let direction = host.world.input.vector(SourceId(source));
        Ok((direction.is_some(), direction.unwrap_or_default()))
    }
);
