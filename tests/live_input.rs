//! Editing bindings and contexts while a game runs.

use crate::live::watch;
use crate::support::Game;

/// Prints each action's controls, and the contexts, whenever they change.
const ECHO: &str = r#"
local last
neap.manager("Echo").update = function()
  if neap.time.frame == 2 and menu then neap.input.push_context("menu") end
  local words = {}
  for _, action in ipairs(neap.input.actions()) do
    table.insert(words, action .. "=" .. table.concat(neap.input.controls(action), ","))
  end
  local now = table.concat(words, " ") .. " [" .. table.concat(neap.input.contexts(), " ") .. "]"
  if now ~= last and neap.time.frame >= 2 then last = now print("now " .. now) end
end"#;

#[test]
fn a_saved_file_takes_effect_and_a_bad_one_leaves_the_old_bindings() {
    let main = format!("neap.input.load('assets/input.toml') neap.input.bind('fire', {{ 'key:x' }}) {ECHO}");
    let game = Game::new(&main).with("assets/input.toml", "[actions]\njump = ['key:a']\nfire = []\nduck = []");
    let mut neap = watch(&game);
    assert_eq!(neap.wait_for("now"), "now jump=key:a fire=key:x duck= []");
    game.write("assets/input.toml", "[actions]\njump = ['key:b']\nfire = ['key:spce']");
    assert!(neap.wait_for("error").contains("assets/input.toml:3: action 'fire': unknown control 'key:spce'"));
    game.write("assets/input.toml", "[actions]\njump = ['key:c']\nfire = ['key:d']\nroll = []");
    assert_eq!(neap.wait_for("now"), "now jump=key:c fire=key:x roll= []");
}

#[test]
fn top_level_bindings_and_contexts_follow_their_statements() {
    let main = |statements: &str| {
        let fixed = "menu = true neap.input.bind('close', {}, { context = 'menu' })";
        format!("{fixed}\nneap.input.bind('jump', {{ 'key:a' }}, {{ context = 'play' }})\n{statements}\n{ECHO}")
    };
    let game = Game::new(&main("neap.input.push_context('play')"));
    let mut neap = watch(&game);
    assert_eq!(neap.wait_for("now"), "now close= jump=key:a [play menu]");

    let play = "neap.input.push_context('play', { exclusive = true })";
    let helper = |key| format!("{play}\nlocal function keys() neap.input.bind('jump', {{ '{key}' }}) end\nkeys()");
    game.write("scripts/main.lua", main(&helper("key:b")));
    assert_eq!(neap.wait_for("now"), "now close= jump=key:b [play menu]");

    // Nothing of a reload that fails is seen, so the next line is that of the save after it.
    game.write("scripts/main.lua", main(&format!("{}\nneap.input.bind('new', {{}})\nerror('no')", helper("key:c"))));
    neap.wait_for("error");
    game.write("scripts/main.lua", main(&helper("key:d")));
    assert_eq!(neap.wait_for("now"), "now close= jump=key:d [play menu]");

    game.write("scripts/main.lua", main(""));
    assert_eq!(neap.wait_for("now"), "now close= jump=key:a [menu]");
}
