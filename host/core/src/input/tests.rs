//! What specs cannot reach: the window's events, real devices' ids, and chance. The rest is in tests/engine.

use super::*;
use crate::config::Config;

struct Rig {
    input: Input,
    frames: u32,
}

impl Rig {
    fn new() -> Self {
        Self { input: Input::default(), frames: 0 }
    }

    fn frame(&mut self, events: &[Event]) {
        self.frames += 1;
        let (screen, window) = (Config::default().screen(), WindowState::new("", false));
        self.input.apply(events, f64::from(self.frames) / 60.0, &screen, &window);
    }

    fn bind(&mut self, name: &str, controls: &[&str], context: Option<&str>) -> Result<(), InputError> {
        let mut settings = vec![("controls".to_owned(), Setting::List(controls.iter().map(|&it| it.into()).collect()))];
        settings.extend(context.map(|name| ("context".to_owned(), Setting::Text(name.into()))));
        self.input.bind(name, Binding::new(&settings).unwrap(), Origin::default())
    }

    fn read(&self, name: &str, player: usize) -> Reading {
        self.input.read(self.input.find(name).unwrap(), player).unwrap()
    }

    /// Down, pressed, released.
    fn state(&self, name: &str) -> (bool, bool, bool) {
        let reading = self.read(name, 0);
        (reading.down, reading.pressed, reading.released)
    }

    fn players(&self) -> Vec<(u32, usize)> {
        self.input.devices()[1..].iter().filter(|it| it.is_connected).map(|it| (it.id.0, it.player)).collect()
    }
}

fn press(name: &str) -> Event {
    Event::Press(name.parse().unwrap())
}

fn release(name: &str) -> Event {
    Event::Release(name.parse().unwrap())
}

fn plug(id: u32, name: &str) -> Event {
    Event::Connected { device: DeviceId(id), kind: DeviceKind::Pad, name: name.into() }
}

fn unplug(id: u32) -> Event {
    Event::Disconnected(DeviceId(id))
}

#[test]
fn each_edge_and_notch_reaches_exactly_one_fixed_step() {
    for steps_per_frame in [[1, 1, 1], [3, 0, 1], [0, 0, 2]] {
        let mut rig = Rig::new();
        let (mut presses, mut releases, mut notches) = (0, 0, 0.0);
        let frames = [vec![press("key:a"), Event::Wheel { x: 0.0, y: 2.0 }], vec![release("key:a")], vec![]];
        for (frame, (events, steps)) in frames.iter().zip(steps_per_frame).enumerate() {
            rig.frame(events);
            for _ in 0..steps {
                rig.input.begin_fixed_step();
                let (_, pressed, released) = rig.state("key:a");
                presses += u32::from(pressed);
                releases += u32::from(released);
                notches += rig.input.wheel().y;
                rig.input.end_fixed_steps();
            }
            assert_eq!(rig.state("key:a"), (frame == 0, frame == 0, frame == 1));
            assert_eq!(rig.state("mouse:wheel_up"), (false, frame == 0, frame == 0));
            assert_eq!(rig.input.wheel().y, if frame == 0 { 2.0 } else { 0.0 });
        }
        assert_eq!((presses, releases, notches), (1, 1, 2.0), "{steps_per_frame:?}");
    }
}

#[test]
fn losing_focus_releases_each_held_key_once_and_completes_no_gesture() {
    let mut rig = Rig::new();
    rig.bind("jump", &["key:a", "mouse:left"], None).unwrap();
    let finger = |phase| Event::Touch { finger: 9, phase };
    rig.frame(&[press("key:a"), press("mouse:left"), press("pad:south"), finger(TouchPhase::At([1.0, 1.0]))]);
    rig.frame(&[Event::Focus(false), release("key:a"), finger(TouchPhase::Lifted)]);
    let told: Vec<_> = rig.input.notices().drain(..).map(|it| (it.event, it.subject.unwrap_or_default())).collect();
    let expected = [
        ("touch_ended", ""),
        ("control_released", "touch:contact"),
        ("control_released", "key:a"),
        ("control_released", "mouse:left"),
        ("action_released", "jump"),
    ];
    assert_eq!(told, expected.map(|(event, subject)| (event, subject.to_owned())));
    assert_eq!((rig.state("jump"), rig.state("pad:south")), ((false, false, true), (true, false, false)));
    rig.frame(&[release("key:a")]);
    assert_eq!(rig.state("key:a"), (false, false, false));
}

#[test]
fn a_pad_is_known_again_by_its_id_or_else_by_its_model() {
    let mut rig = Rig::new();
    rig.frame(&[plug(1, "A"), plug(2, "A"), plug(3, "B"), unplug(1), unplug(2), unplug(3)]);
    rig.frame(&[plug(2, "A"), plug(7, "B"), plug(8, "C"), plug(9, "A")]);
    assert_eq!(rig.players(), [(9, 1), (2, 2), (7, 3), (8, 4)]);
    rig.frame(&[unplug(8), plug(8, "D"), unplug(0)]);
    assert_eq!(rig.players(), [(9, 1), (2, 2), (7, 3), (8, 4)]);
    assert!(rig.input.devices()[0].is_connected && rig.input.devices()[4].name == "D");
}

#[test]
fn devices_and_actions_are_bounded() {
    let mut rig = Rig::new();
    rig.frame(&(1..200).map(|id| plug(id, "A")).collect::<Vec<_>>());
    assert_eq!(rig.input.devices().len(), MAX_DEVICES);
    assert_eq!(rig.players()[MAX_PLAYERS - 1..=MAX_PLAYERS], [(16, 16), (17, 1)]);
    let mut rig = Rig::new();
    let refusal = (0..=MAX_ACTIONS).find_map(|index| Some((index, rig.bind(&index.to_string(), &[], None).err()?)));
    assert_eq!(refusal, Some((MAX_ACTIONS, InputError::TooManyActions)));
    assert_eq!(rig.input.read(SourceId(u32::MAX), 0), None);
}

#[test]
fn numbers_that_no_device_could_mean_are_ignored() {
    let mut rig = Rig::new();
    let control = "pad:left_trigger".parse().unwrap();
    rig.frame(&[
        Event::Pointer { x: 3.0, y: 4.0 },
        Event::Pointer { x: f64::NAN, y: 0.0 },
        Event::Motion { x: f64::INFINITY, y: 0.0 },
        Event::Value { device: DeviceId::BUILT_IN, control, value: f64::NAN },
        Event::Touch { finger: 1, phase: TouchPhase::At([f64::NAN; 2]) },
        Event::Sensor { sensor: Sensor::Gyroscope, reading: Some([f64::NAN; 3]) },
    ]);
    assert_eq!(rig.input.pointer(), DVec2::new(3.0, 4.0));
    assert_eq!([rig.read("mouse:motion", 0).value, rig.read("pad:left_trigger", 0).value], [DVec2::ZERO; 2]);
    assert!(rig.input.fingers().is_empty() && rig.input.sensor(Sensor::Gyroscope).is_none());
}

#[test]
fn streams_are_merged_but_never_across_a_press() {
    let (pointer, motion) = (|x| Event::Pointer { x, y: 0.0 }, |x| Event::Motion { x, y: 1.0 });
    let mut waiting = Vec::new();
    for event in [pointer(1.0), motion(1.0), pointer(2.0), motion(2.0), press("mouse:left"), pointer(3.0)] {
        event.join(&mut waiting);
    }
    assert_eq!(waiting, [pointer(2.0), Event::Motion { x: 3.0, y: 2.0 }, press("mouse:left"), pointer(3.0)]);
}

#[test]
fn labels_follow_the_layout() {
    let mut rig = Rig::new();
    let label = |name: &str, text: &str| Event::Label { control: name.parse().unwrap(), text: text.into() };
    let layout = [("key:w", "z"), ("key:a", "q"), ("key:minus", "ß"), ("key:space", " "), ("key:numpad_1", "1")];
    rig.frame(&layout.map(|(name, text)| label(name, text)));
    let names = ["key:wasd", "key:minus", "key:equal", "key:space", "key:numpad_1", "key:left_ctrl+key:w"];
    assert_eq!(names.map(|it| rig.input.label(it).unwrap()), ["ZQSD", "ß", "=", "Space", "Numpad 1", "Left Ctrl+Z"]);
}

#[test]
fn whatever_happens_nothing_stays_held_and_no_vector_grows() {
    let names = ["key:w", "key:d", "key:left_ctrl", "pad:south", "pad:left_stick_up", "pad:left_stick_left"];
    let mut random = fastrand::Rng::with_seed(5);
    let mut rig = Rig::new();
    rig.bind("move", &["key:wasd", "pad:left_stick"], None).unwrap();
    rig.bind("fire", &["key:d", "pad:south"], Some("play")).unwrap();
    rig.bind("save", &["key:left_ctrl+key:d", "pad:left_stick_up"], Some("menu")).unwrap();
    for _ in 0..5000 {
        let (id, control) = (random.u32(0..4), names[random.usize(..names.len())].parse().unwrap());
        let context = |name: &str| Context { name: name.into(), is_exclusive: id == 3 };
        match random.u32(0..12) {
            0 => rig.frame(&[plug(id, "A")]),
            1 => rig.frame(&[unplug(id)]),
            2 => rig.input.set_contexts(["play", "menu"].into_iter().filter(|_| random.bool()).map(context).collect()),
            3 => _ = rig.input.assign(DeviceId(id), random.usize(1..4)),
            _ => rig.frame(&[Event::Value { device: DeviceId(id), control, value: random.f64() * 2.0 - 0.5 }]),
        }
        assert!((0..4).all(|player| rig.read("move", player).value.length() <= 1.0 + 1e-15));
    }
    rig.frame(&[&names.map(release)[..], &[1, 2, 3].map(unplug)].concat());
    rig.frame(&[]);
    for name in ["move", "fire", "save"] {
        assert!((0..4).all(|player| !rig.read(name, player).down && rig.read(name, player).value == DVec2::ZERO));
    }
    assert!(rig.input.seats.iter().all(|seat| seat.muted.is_empty()));
}

#[test]
fn a_key_that_was_taken_is_forgotten_when_the_window_loses_the_keyboard() {
    let mut rig = Rig::new();
    let (screen, window) = (Config::default().screen(), WindowState::new("", false));
    let space = rig.input.find("key:space").unwrap();
    rig.input.watch_gate();
    rig.frame(&[press("key:space"), press("key:space"), Event::Focus(false), press("key:space")]);
    let mut offers = Vec::new();
    while let Some(offer) = rig.input.next_offer(&screen, &window) {
        rig.input.answer_offer(offers.is_empty(), &screen, &window);
        offers.push((offer, rig.input.is_held(space), rig.state("key:space").0));
    }
    let press = Offer::Press(space);
    assert_eq!(offers, [(press, true, false), (Offer::Lost, false, false), (press, true, true)]);
}
