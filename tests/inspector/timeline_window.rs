//! Going back in a real window, with the player's keys.

use super::overlay::Overlay;
use super::rig::find;
use crate::support::Game;

const CONFIG: &str = "title = 'Inspected'\n[window]\nwidth = 640\nheight = 360";

fn game(word: &str) -> String {
    format!(
        "neap.manager('Keys').update = function()
           for _, key in ipairs({{ 'a', 'b' }}) do
             if neap.input.pressed('key:' .. key) then print('{word} ' .. key .. ' ' .. neap.time.frame) end
           end
         end"
    )
}

#[test]
fn recorded_keys_meet_the_saved_code_and_a_key_takes_over() {
    let folder = Game::new(&game("old")).with("game.toml", CONFIG);
    let mut overlay = Overlay::open(&folder);
    overlay.click("Timeline");
    overlay.click("Mark now");
    overlay.move_to([20.0, 20.0]);
    overlay.keys("a");
    let pressed = overlay.neap.wait_for("old a");
    overlay.click("Pause");

    folder.write("scripts/main.lua", game("new"));
    overlay.find("Take over");
    overlay.click("Resume");
    assert_eq!(overlay.neap.wait_for("new"), pressed.replace("old", "new"));

    overlay.click("Pause");
    folder.write("scripts/main.lua", game("newest"));
    overlay.neap.wait_for("info: went back");
    overlay.move_to([20.0, 20.0]);
    overlay.keys("b");
    overlay.neap.wait_for("info: the game is played on from frame");
    overlay.click("Resume");
    assert!(overlay.neap.wait_for("newest").starts_with("newest b"));
}

#[test]
fn a_window_that_was_widened_after_the_mark_is_wide_again_once_the_player_takes_over() {
    let folder = Game::new(&game("old")).with("game.toml", CONFIG);
    let mut overlay = Overlay::open(&folder);
    overlay.click("Timeline");
    overlay.click("Mark now");
    // The inspector keeps its width, at the window's right edge.
    let at_first = overlay.find("Scene").place[0];
    let wait_for_width = |overlay: &mut Overlay, width: f32| {
        overlay.wait(|widgets| find(widgets, "Scene").filter(|tab| tab.place[0] - at_first == width - 640.0));
    };
    overlay.act(&format!("windowsize {} 800 360", overlay.window));
    wait_for_width(&mut overlay, 800.0);
    overlay.click("Pause");
    folder.write("scripts/main.lua", game("new"));
    wait_for_width(&mut overlay, 640.0);
    overlay.click("Take over");
    wait_for_width(&mut overlay, 800.0);
}
