//! A text field in a real window, with the system's keyboard and clipboard.

use crate::display::Display;
use crate::support::{Game, Running};

const FORM: &str = r#"
local ui = neap.ui
local Form = ui.panel("Form")
function Form:build()
  print("built")
  local function on_submit(_, text) print("submitted", text, neap.window.ime) end
  return ui.column({ ui.text_field({ autofocus = true, on_submit = on_submit }) })
end
ui.open("Form")
neap.timer.after_frames(3, function() print("ready") end)
"#;

fn play(display: &Display, game: &Game, title: &str) -> Running {
    let mut neap = Running::start(&mut display.command(game, &["run"]));
    neap.wait_for("ready");
    display.xdotool(&format!("windowfocus --sync {}", display.window(&format!("^{title}$"))));
    neap
}

fn form(title: &str) -> Game {
    Game::new(FORM).with("game.toml", format!("title = '{title}'\n[window]\nwidth = 320\nheight = 200"))
}

#[test]
fn text_is_typed_edited_and_pasted_into_another_program() {
    let (display, first, second) = (Display::start(), form("First"), form("Second"));
    let mut source = play(&display, &first, "First");
    display.xdotool("key O n e space t w x BackSpace o ctrl+shift+Left ctrl+x Home ctrl+v ctrl+a ctrl+c Return");
    assert_eq!(source.wait_for("submitted"), "submitted\ttwoOne \ttrue");

    let mut target = play(&display, &second, "Second");
    display.xdotool("key ctrl+v 1 Return");
    assert_eq!(target.wait_for("submitted"), "submitted\ttwoOne 1\ttrue");
}

#[test]
fn shortcuts_follow_the_layout_and_dead_keys_compose() {
    let (display, game) = (Display::start(), form("Form"));
    // A server has no keyboard of xdotool's, and so no layout for it, before the first key.
    display.xdotool("key Shift_L");
    display.set_layout("fr");
    let mut neap = play(&display, &game, "Form");
    display.xdotool("key x ctrl+a dead_circumflex e space b ctrl+z Return");
    assert_eq!(neap.wait_for("submitted"), "submitted\tê \ttrue");
}

#[test]
fn a_rebuilt_field_keeps_its_text_selection_and_history() {
    let (display, game) = (Display::start(), form("Form"));
    let mut neap = play(&display, &game, "Form");
    display.xdotool("key a b c Left shift+Left Return");
    neap.wait_for("submitted\tabc");
    game.write("scripts/main.lua", FORM.replace("submitted", "sent"));
    neap.wait_for("built");
    display.xdotool("key x Return ctrl+z ctrl+z Return");
    assert_eq!([neap.wait_for("sent"), neap.wait_for("sent")], ["sent\taxc\ttrue", "sent\t\ttrue"]);
}
