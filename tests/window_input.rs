//! Layouts, the wheel, the cursor and the captured mouse, in a real window.

use crate::display::Display;
use crate::support::{Game, Running};

const PROBE: &str = r#"
local input, window = neap.input, neap.window
input.bind("save", { "key:left_ctrl+key:s" })
input.bind("walk", { "key:wasd" })
print("start", input.label("key:wasd"), input.label("key:semicolon"))
for _, event in ipairs({ "action_pressed", "control_pressed", "text_typed", "mouse_moved", "mouse_wheel", "focus" }) do
  neap.events.on(event, function(...) print(event, ...) end)
end
neap.manager("Game").update = function()
  if neap.time.frame == 3 then print("ready") end
  if input.pressed("key:f7") then
    window.mouse_captured, window.cursor = not window.mouse_captured, "crosshair"
    neap.timer.after_frames(2, function() print("captured", window.mouse_captured) end)
  end
  if input.pressed("key:f2") then print("label", input.label("key:wasd")) end
end
"#;

/// Starts the game, which must know these labels from its first line on. With no window manager, it must also take the
/// keyboard by itself.
fn play(display: &Display, game: &Game, labels: &str) -> (Running, u32) {
    let mut neap = Running::start(&mut display.command(game, &["run"]));
    assert_eq!(neap.wait_for("start"), format!("start\t{labels}"));
    neap.wait_for("ready");
    (neap, display.window("^Probe$"))
}

fn probe() -> Game {
    Game::new(PROBE).with("game.toml", "title = 'Probe'\n[window]\nwidth = 320\nheight = 200")
}

#[test]
fn keys_keep_their_places_on_another_layout_and_show_its_labels() {
    let (display, game) = (Display::start(), probe());
    // A server has no keyboard of xdotool's, and so no layout for it, before the first key.
    display.xdotool("key Shift_L");
    display.set_layout("fr");
    let (mut neap, _) = play(&display, &game, "ZQSD\tM");
    display.xdotool("key z");
    assert_eq!(neap.wait_for("control_pressed"), "control_pressed\tkey:w\t1");
    assert_eq!(neap.wait_for("action_pressed"), "action_pressed\twalk\t1");
    assert_eq!(neap.wait_for("text_typed"), "text_typed\tz");
    display.xdotool("key ctrl+s");
    assert_eq!(neap.wait_for("action_pressed"), "action_pressed\tsave\t1");

    display.set_layout("us");
    display.xdotool("key w a F2");
    assert_eq!(neap.wait_for("label"), "label\tWASD");
}

#[test]
fn a_wheel_that_is_made_of_buttons_turns_once_for_each_click() {
    let (display, game) = (Display::start(), probe());
    let (mut neap, window) = play(&display, &game, "WASD\t;");
    display.xdotool(&format!("mousemove --window {window} 30 40"));
    for (button, turn) in [(4, "0\t1"), (5, "0\t-1"), (6, "-1\t0"), (7, "1\t0")] {
        display.xdotool(&format!("click {button}"));
        assert_eq!(neap.wait_for("mouse_wheel"), format!("mouse_wheel\t{turn}"));
    }
}

#[test]
fn a_captured_mouse_stays_in_the_window_and_its_motion_goes_on() {
    let (display, game) = (Display::start(), probe());
    let (mut neap, window) = play(&display, &game, "WASD\t;");
    let is_inside = || display.xdotool("getmouselocation").ends_with(&format!("window:{window}"));
    display.xdotool(&format!("mousemove --window {window} 30 40"));
    neap.wait_for("mouse_moved\t30\t40");
    display.xdotool("mousemove_relative 5 7");
    assert_eq!(neap.wait_for("mouse_moved\t35"), "mouse_moved\t35\t47\t5\t7");

    display.xdotool("key F7");
    neap.wait_for("captured\ttrue");
    display.xdotool("mousemove_relative 700 0");
    // A frame may begin between two reports of one motion.
    let mut way = 0.0;
    while way < 700.0 {
        way += neap.wait_for("mouse_moved").split('\t').nth(3).unwrap().parse::<f64>().unwrap();
    }
    assert_eq!(way, 700.0);
    assert!(is_inside());

    display.xdotool("key F7");
    neap.wait_for("captured\tfalse");
    display.xdotool("mousemove_relative 700 0");
    assert!(!is_inside());
}
