//! Going back in a real window, with the player's keys.

use super::overlay::Overlay;
use crate::support::Game;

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
    let folder = Game::new(&game("old")).with("game.toml", "title = 'Inspected'\n[window]\nwidth = 640\nheight = 360");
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
