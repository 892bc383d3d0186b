//! How a control's new value reaches its player, and that player's actions.
//!
//! Everything is worked out event by event, so that no edge within a frame is lost and polling only reads.

use glam::DVec2;
use rustc_hash::FxHashSet;

use super::actions::is_games;
use super::binding::Chord;
use super::control::Nature;
use super::signal::{Cause, Signal};
use super::{Control, Input};

/// An analog control is down from the first value until it falls below the second, so a trembling finger presses once.
pub(super) const PRESS_AT: f64 = 0.5;
pub(super) const RELEASE_AT: f64 = 0.4;
/// No device reports more at once, and sums of such stay finite.
pub(super) const LARGEST_VALUE: f64 = 1e9;

/// One player's state. Seat 0 is all the others taken together.
pub(super) struct Seat {
    pub controls: Vec<Signal>,
    pub actions: Vec<Signal>,
    /// Held controls that an action ignores until they are released.
    pub muted: FxHashSet<(usize, Control)>,
}

impl Seat {
    /// The signal of the chord's main control, if it counts for `action` now.
    fn hears(&self, action: usize, chord: &Chord) -> Option<&Signal> {
        let is_ready = chord.modifiers.iter().all(|modifier| self.controls[modifier.index()].down);
        let is_muted = chord.controls().any(|control| self.muted.contains(&(action, control)));
        (is_ready && !is_muted).then(|| &self.controls[chord.main.index()])
    }
}

impl Input {
    pub(super) fn make_seats(&mut self, player: usize) {
        while self.seats.len() <= player {
            let [controls, actions] = [Control::all().len(), self.actions.len()].map(|n| vec![Signal::default(); n]);
            self.seats.push(Seat { controls, actions, muted: FxHashSet::default() });
        }
    }

    /// Takes a value from the device at this index.
    pub(super) fn feed(&mut self, device: usize, control: Control, value: f64) {
        let (nature, player) = (control.nature(), self.devices[device].player);
        let value = if value > 0.0 { value.min(LARGEST_VALUE) } else { 0.0 };
        let hold = |input: &mut Self, value| {
            input.devices[device].values[control.index()] = value;
            input.settle(player, control, Cause::Player);
        };
        match nature {
            Nature::Button => hold(self, f64::from(value >= PRESS_AT)),
            Nature::Analog => hold(self, value.min(1.0)),
            Nature::Rate => hold(self, value),
            Nature::Notch | Nature::Travel if value > 0.0 => {
                hold(self, 1.0);
                self.add_amount(player, control, value);
                hold(self, 0.0);
            }
            Nature::Notch | Nature::Travel => {}
        }
    }

    /// Brings a player's control, and all that follows from it, in line with that player's devices.
    pub(super) fn settle(&mut self, player: usize, control: Control, cause: Cause) {
        let devices = self.devices.iter().filter(|device| device.player == player);
        let value = devices.map(|device| device.values[control.index()]).fold(0.0, f64::max);
        let signal = &mut self.seats[player].controls[control.index()];
        if value == signal.level.x {
            return;
        }
        let down = value >= if signal.down { RELEASE_AT } else { PRESS_AT };
        let is_edge = signal.set(down, DVec2::X * value, cause, &self.now);
        self.merge(cause, |seat| &mut seat.controls[control.index()]);
        if !down {
            self.seats[player].muted.retain(|muted| muted.1 != control);
        }
        if control.is_deliberate() && control.nature() == Nature::Analog {
            self.tell("control_moved", Some(control.name()), &[value, player as f64]);
        }
        if control.is_deliberate() && is_edge {
            self.tell(
                if down { "control_pressed" } else { "control_released" },
                Some(control.name()),
                &[player as f64],
            );
        }
        if is_edge && down {
            self.claim_press(player, control);
        }
        for index in 0..self.users[control.index()].len() {
            self.refresh(player, self.users[control.index()][index], cause);
        }
    }

    /// Keeps a press from the actions that it is not meant for.
    fn claim_press(&mut self, player: usize, control: Control) {
        if control.is_deliberate() {
            self.note_use(control.kind(), player);
        }
        let is_answer = self.offer_to_listener(player, control);
        let seat = &self.seats[player];
        // For each action, its longest chord that this press completes.
        let length = |action: usize| {
            let chords = self.actions[action].open_parts().map(|(_, chord)| chord);
            let completed = chords.filter(|chord| {
                chord.controls().any(|own| own == control) && seat.hears(action, chord).is_some_and(|main| main.down)
            });
            completed.map(|chord| chord.modifiers.len() + 1).max()
        };
        let users = self.users[control.index()].iter().copied().filter(|&action| is_games(action));
        let claims: Vec<_> = users.map(|action| (action, length(action))).collect();
        let best = claims.iter().filter_map(|&(action, length)| Some((self.actions[action].height, length?))).max();
        for (action, length) in claims {
            let own = &self.actions[action];
            // Ctrl+S is not S, but Shift+W still walks.
            let is_outdone = length
                .zip(best)
                .is_some_and(|(length, (height, longest))| own.height < height || own.is_button() && length < longest);
            if is_answer || is_outdone {
                self.seats[player].muted.insert((action, control));
            }
        }
    }

    fn add_amount(&mut self, player: usize, control: Control, amount: f64) {
        for seat in [0, player] {
            self.seats[seat].controls[control.index()].add(DVec2::X * amount, &self.now);
        }
        for &index in &self.users[control.index()] {
            let action = &self.actions[index];
            let is_heard = |chord: &Chord| chord.main == control && self.seats[player].hears(index, chord).is_some();
            let part = action.open_parts().find(|(_, chord)| is_heard(chord));
            let Some(((towards, _), binding)) = part.zip(action.binding.as_ref()) else { continue };
            for seat in [0, player] {
                self.seats[seat].actions[index].add(towards.unit() * amount * binding.gain, &self.now);
            }
        }
    }

    /// Works out one player's action from that player's controls.
    pub(super) fn refresh(&mut self, player: usize, index: usize, cause: Cause) {
        let (action, seat) = (&self.actions[index], &self.seats[player]);
        // By nature: the furthest that any control pushes each way. Kept apart, a resting stick cannot bend a key's line.
        let mut extents = [(DVec2::ZERO, DVec2::ZERO); 3];
        let mut down = false;
        for (towards, chord) in action.open_parts() {
            let Some(signal) = seat.hears(index, chord) else { continue };
            down |= signal.down;
            if !chord.main.nature().adds_up() {
                let (push, (least, most)) =
                    (towards.unit() * signal.level.x, &mut extents[chord.main.nature() as usize]);
                (*least, *most) = (least.min(push), most.max(push));
            }
        }
        let [buttons, analog, rates] = extents.map(|(least, most)| least + most);
        let level = action.binding.as_ref().map_or(DVec2::ZERO, |binding| {
            ((buttons + binding.steady(analog)).clamp_length_max(1.0) + rates) * binding.gain
        });
        if self.seats[player].actions[index].set(down, level, cause, &self.now) && is_games(index) {
            let name = self.actions[index].name.clone();
            self.tell(if down { "action_pressed" } else { "action_released" }, Some(&name), &[player as f64]);
        }
        self.merge(cause, |seat| &mut seat.actions[index]);
    }

    /// Seat 0 is down while anybody is, and has the value of whoever pushes hardest.
    fn merge(&mut self, cause: Cause, signal_of: impl Fn(&mut Seat) -> &mut Signal) {
        let (mut down, mut level) = (false, DVec2::ZERO);
        for signal in self.seats[1..].iter_mut().map(&signal_of) {
            down |= signal.down;
            if signal.level.length_squared() > level.length_squared() {
                level = signal.level;
            }
        }
        signal_of(&mut self.seats[0]).set(down, level, cause, &self.now);
    }
}
