//! The Trees view: its files, and the work that must not be lost.

use neap::Options;
use serde_json::json;

use super::rig::Rig;
use super::trees::{PATH, TALKER, editing, file, nodes, opened, say, sequence, stored, until};
use crate::support::Game;

pub const DRAFT: &str = ".neap/drafts/assets/a.tree.json";

#[cfg(target_os = "linux")]
#[test]
fn a_tree_that_is_built_with_the_real_pointer_and_saved_changes_the_running_agent() {
    let settings = "title = 'Inspected'\n[window]\nwidth = 1000\nheight = 640";
    let game = Game::new(TALKER).with(PATH, file(&say("before"))).with("game.toml", settings);
    let mut overlay = super::overlay::Overlay::open(&game);
    overlay.neap.wait_for("said before");
    overlay.click("Trees");
    overlay.click("node say: success");
    overlay.act("key Delete");
    overlay.click("sequence");
    let mut drop_on = |dragged: &str, target: &str, share: f32| {
        let (from, target) = (overlay.find(dragged).middle(), overlay.find(target));
        let [left, _, right, _] = target.place;
        overlay.drag(from, [left + share * (right - left), target.middle()[1]]);
    };
    drop_on("say", "node sequence", 0.5);
    drop_on("is_awake", "node say", 0.1);
    overlay.click("node say");
    overlay.enter("word:", "after");
    overlay.click("Save");
    overlay.neap.wait_for("said after");
    overlay.find("node if is_awake: success");

    let mut guarded = say("after");
    guarded["guard"] = json!({ "type": "leaf", "name": "is_awake" });
    assert_eq!(serde_json::from_str::<serde_json::Value>(&game.read(PATH)).unwrap()["root"], sequence(&[guarded]));
}

#[test]
fn a_save_is_the_text_of_bt_save_and_an_edit_changes_one_line() {
    let root = json!({ "type": "parallel", "success": 1, "label": "é \"x\"\n", "children": [
        say("hi"), { "type": "chance", "probability": 0.1, "child": { "type": "wait", "seconds": 1e-7 } },
        { "type": "emit", "event": "e", "value": false }, { "type": "selector", "children": [] },
    ] });
    let mut rig = editing(&root);
    rig.click("Save");
    let first = rig.game.read(PATH);
    let saved = rig.eval(
        "neap.bt.save('user/a.tree.json', neap.bt.load('assets/a.tree.json')) return (neap.fs.read('user/a.tree.json'))",
    );
    assert_eq!((&stored(&rig), saved.as_str()), (&root, Some(&*first)));
    rig.click("node say");
    rig.enter("word:", "ho");
    rig.click("Save");
    assert_eq!(rig.game.read(PATH), first.replace("\"hi\"", "\"ho\""));
    assert_eq!(std::fs::read_dir(rig.game.path("assets")).unwrap().count(), 1);
    until(&mut rig, |rig| rig.printed().contains(&"said ho".to_owned()));
}

#[test]
fn unsaved_work_outlasts_the_run() {
    let mut rig = editing(&sequence(&[say("hi")]));
    rig.click("invert");
    let Rig { game, run, .. } = rig;
    run.finish().unwrap();
    let mut rig = opened(game);
    assert_eq!(nodes(&mut rig), ["sequence", "say", "invert"]);
    rig.click("Revert");
    assert_eq!(nodes(&mut rig), ["sequence", "say"]);
    assert!(!rig.game.path(DRAFT).exists());
    rig.click("Undo");
    assert!(rig.shows("node invert") && rig.game.path(DRAFT).exists());
}

#[test]
fn a_damaged_draft_leaves_the_file_open() {
    let mut rig = opened(Game::new(TALKER).with(PATH, file(&say("hi"))).with(DRAFT, "{\"stamp\": \"\", \"rows\": [{"));
    assert!(rig.shows(&format!("{DRAFT} is damaged. An edit replaces it.")) && rig.shows("node say"));
}

#[test]
fn an_edit_from_outside_is_taken_up_but_replaces_no_work_and_is_not_replaced() {
    let mut rig = editing(&say("hi"));
    let (theirs, later) = (sequence(&[say("theirs")]), sequence(&[say("later")]));
    rig.game.write(PATH, file(&theirs));
    rig.look();
    assert_eq!(nodes(&mut rig), ["sequence", "say"]);
    rig.click("wait");
    rig.game.write(PATH, file(&later));
    rig.click("Save");
    assert!(rig.shows("The file was changed outside the editor.") && rig.shows("node wait"));
    assert_eq!(stored(&rig), later);
    rig.click("Load theirs");
    assert!(!rig.shows("node wait"));
    rig.click("Undo");
    rig.game.write(PATH, file(&say("latest")));
    rig.look();
    rig.click("Save mine over it");
    assert_eq!(stored(&rig), sequence(&[say("theirs"), json!({ "type": "wait", "seconds": 1 })]));
}

#[test]
fn a_file_that_is_no_tree_is_named_with_its_mistake() {
    let mut rig = opened(Game::new("").with(PATH, "{\n\"format\": \"neap-tree\",\n}"));
    assert!(rig.shows("assets/a.tree.json: not valid JSON: trailing comma at line 3 column 1"));
    let mut deep = json!({ "type": "wait", "seconds": 1 });
    (0..122).for_each(|_| deep = json!({ "type": "invert", "child": deep.take() }));
    rig.game.write(PATH, file(&deep));
    assert!(rig.refusal("tree_files.open", json!({ "path": PATH })).contains("nested 60 deep"));
}

#[test]
fn only_tree_files_of_the_game_are_written() {
    let mut rig = Rig::start(Game::new("").with(PATH, file(&say("hi"))), Options::new());
    let rows = rig.ask("tree_files.open", json!({ "path": PATH }))["rows"].take();
    for (path, why) in [
        ("scripts/b.lua", "must end in '.tree.json'"),
        ("assets/.tree.json", "begin with a dot"),
        ("../b.tree.json", "'../b.tree.json'"),
        ("user/b.tree.json", "among the player's files"),
        ("assets/b?.tree.json", "'assets/b?.tree.json'"),
        ("Assets/b.tree.json", "assets"),
    ] {
        let refusal = rig.refusal("tree_files.save", json!({ "path": path, "rows": rows, "stamp": "" }));
        assert!(refusal.contains(why) && !rig.game.path(path).exists(), "{path}: {refusal}");
    }
    assert!(rig.refusal("tree_files.new", json!({ "path": PATH })).ends_with("is there already"));
}

#[cfg(unix)]
#[test]
fn a_link_leads_no_save_out_of_the_game() {
    let game = Game::new("").with(PATH, file(&say("hi")));
    let outside = game.root().with_file_name("outside");
    std::fs::create_dir(&outside).unwrap();
    std::os::unix::fs::symlink(&outside, game.path("assets/out")).unwrap();
    std::os::unix::fs::symlink(game.path("assets"), game.path("assets/round")).unwrap();
    let mut rig = Rig::start(game, Options::new());
    assert_eq!(rig.ask("tree_files.list", json!({}))["files"], json!([PATH]));
    let rows = rig.ask("tree_files.open", json!({ "path": PATH }))["rows"].take();
    let refusal =
        rig.refusal("tree_files.save", json!({ "path": "assets/out/b.tree.json", "rows": rows, "stamp": "" }));
    assert!(refusal.contains("outside"), "{refusal}");
    assert_eq!(std::fs::read_dir(outside).unwrap().count(), 0);
}

#[test]
fn a_tree_in_lua_is_copied_to_a_file_once_its_code_is_replaced() {
    let main = "neap.bt.define('Lua', neap.bt.retry(2, neap.bt.action(function() end)), { interval = 0.5 })";
    let mut rig = opened(Game::new(main));
    rig.click("Copy");
    rig.enter("Copy to assets/:", "a");
    rig.click("Save");
    assert!(rig.shows("Problems (1)") && !rig.game.path(PATH).exists());
    rig.click("Delete");
    rig.click("wait");
    rig.click("Save");
    assert_eq!(stored(&rig), json!({ "type": "retry", "count": 2, "child": { "type": "wait", "seconds": 1 } }));
    assert!(rig.game.read(PATH).contains("\"interval\": 0.5"));
}
