use super::*;

fn controls(names: &[&str]) -> Vec<Control> {
    names.iter().map(|name| name.parse().unwrap()).collect()
}

fn press(name: &str) -> Event {
    Event::Press(name.parse().unwrap())
}

fn release(name: &str) -> Event {
    Event::Release(name.parse().unwrap())
}

/// Down, pressed, released.
fn state(input: &Input, name: &str) -> (bool, bool, bool) {
    let source = input.find(name).unwrap();
    (input.down(source), input.pressed(source), input.released(source))
}

#[test]
fn an_edge_lasts_one_frame() {
    let mut input = Input::default();
    assert_eq!(state(&input, "key:a"), (false, false, false));
    input.apply(&[press("key:a")]);
    assert_eq!(state(&input, "key:a"), (true, true, false));
    input.apply(&[press("key:a")]);
    assert_eq!(state(&input, "key:a"), (true, false, false));
    input.apply(&[release("key:a")]);
    assert_eq!(state(&input, "key:a"), (false, false, true));
    input.apply(&[release("key:a")]);
    assert_eq!(state(&input, "key:a"), (false, false, false));
}

#[test]
fn a_tap_within_one_frame_is_seen() {
    let mut input = Input::default();
    input.bind("jump", Binding::Button(controls(&["touch:tap"]))).unwrap();
    input.apply(&[press("touch:tap"), release("touch:tap")]);
    assert_eq!(state(&input, "touch:tap"), (false, true, true));
    assert_eq!(state(&input, "jump"), (false, true, true));
}

#[test]
fn each_edge_and_notch_reaches_exactly_one_fixed_step() {
    for steps_per_frame in [[1, 1, 1], [3, 0, 1], [0, 0, 2]] {
        let mut input = Input::default();
        let (mut presses, mut releases, mut notches) = (0, 0, 0.0);
        let frames = [vec![press("key:a"), Event::Wheel { x: 0.0, y: 2.0 }], vec![release("key:a")], vec![]];
        for (frame, (events, steps)) in frames.iter().zip(steps_per_frame).enumerate() {
            input.apply(events);
            for _ in 0..steps {
                input.begin_fixed_step();
                let (_, pressed, released) = state(&input, "key:a");
                presses += u32::from(pressed);
                releases += u32::from(released);
                notches += input.wheel().y;
            }
            input.end_fixed_steps();
            assert_eq!(state(&input, "key:a"), (frame == 0, frame == 0, frame == 1));
            assert_eq!(state(&input, "mouse:wheel_up"), (false, frame == 0, frame == 0));
            assert_eq!(input.wheel().y, if frame == 0 { 2.0 } else { 0.0 });
        }
        assert_eq!((presses, releases, notches), (1, 1, 2.0), "{steps_per_frame:?}");
    }
}

#[test]
fn an_action_spans_its_controls() {
    let mut input = Input::default();
    input.bind("jump", Binding::Button(controls(&["key:space", "pad:south"]))).unwrap();
    input.apply(&[press("key:space")]);
    assert_eq!(state(&input, "jump"), (true, true, false));
    input.apply(&[press("pad:south"), release("key:space")]);
    assert_eq!(state(&input, "jump"), (true, false, false));
    input.apply(&[release("pad:south")]);
    assert_eq!(state(&input, "jump"), (false, false, true));
}

#[test]
fn binding_again_keeps_the_id_and_releases_but_never_presses() {
    let mut input = Input::default();
    input.apply(&[press("key:a")]);
    let first = input.bind("fire", Binding::Button(controls(&["key:a"]))).unwrap();
    assert_eq!(state(&input, "fire"), (true, false, false));
    assert_eq!(input.bind("fire", Binding::Button(controls(&["key:b"]))), Ok(first));
    assert_eq!(state(&input, "fire"), (false, false, false));
    input.apply(&[]);
    assert_eq!(state(&input, "fire"), (false, false, true));
}

#[test]
fn losing_focus_releases_each_held_key_once() {
    let mut input = Input::default();
    input.apply(&[press("key:a"), press("mouse:left"), press("pad:south")]);
    input.apply(&[Event::Focus(false)]);
    assert_eq!(state(&input, "key:a"), (false, false, true));
    assert_eq!(state(&input, "mouse:left"), (false, false, true));
    assert_eq!(state(&input, "key:b"), (false, false, false));
    assert_eq!(state(&input, "pad:south"), (true, false, false));
    input.apply(&[release("key:a")]);
    assert_eq!(state(&input, "key:a"), (false, false, false));
}

#[test]
fn opposites_cancel_and_a_diagonal_is_no_faster() {
    let mut input = Input::default();
    let [left, right, up, down] = ["key:a", "key:d", "key:w", "key:s"].map(|name| controls(&[name]));
    let turn = input.bind("turn", Binding::Axis { negative: left.clone(), positive: right.clone() }).unwrap();
    let walk = input.bind("walk", Binding::Vector { left, right, up, down }).unwrap();
    input.apply(&[press("key:a"), press("key:s")]);
    assert_eq!(input.axis(turn), Some(-1.0));
    assert!(input.vector(walk).unwrap().abs_diff_eq(DVec2::new(-1.0, 1.0) / 2f64.sqrt(), 1e-15));
    input.apply(&[press("key:d")]);
    assert_eq!((input.axis(turn), input.vector(walk)), (Some(0.0), Some(DVec2::Y)));
    assert_eq!((input.axis(walk), input.vector(turn)), (None, None));
}

#[test]
fn bad_names_and_numbers_are_refused() {
    let mut input = Input::default();
    let message = |input: &Input, name| input.find(name).unwrap_err().to_string();
    assert_eq!(message(&input, "crouch"), "unknown action 'crouch'; no action is bound yet");
    input.bind("jump", Binding::Button(Vec::new())).unwrap();
    assert_eq!(message(&input, "jupm"), "unknown action 'jupm'; did you mean 'jump'?");
    assert_eq!(message(&input, "space"), "unknown action 'space'; did you mean 'key:space'?");
    assert_eq!(input.bind("key:a", Binding::Button(Vec::new())), Err(InputError::BadActionName));
    let refused = (0..MAX_ACTIONS).find_map(|index| input.bind(&index.to_string(), Binding::Button(Vec::new())).err());
    assert_eq!(refused, Some(InputError::TooManyActions));
    input.apply(&[Event::Pointer { x: 3.0, y: 4.0 }, Event::Pointer { x: f64::NAN, y: 0.0 }]);
    assert_eq!(input.pointer(), DVec2::new(3.0, 4.0));
    assert!(!input.down(SourceId(u32::MAX)));
}
