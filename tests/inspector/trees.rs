//! The Trees view: editing, by the pointer and by keys.

use std::time::{Duration, Instant};

use egui::{Key, Modifiers};
use neap::Options;
use serde_json::{Value as Json, json};

use super::rig::Rig;
use crate::support::{Game, PATIENCE, repository};

pub const PATH: &str = "assets/a.tree.json";

/// Its agent prints each word that differs from its last.
pub const TALKER: &str = r#"
local bt = neap.bt
bt.register("say", {
  params = { word = { type = "string", default = "hello" } },
  action = function(self, _, params)
    if self.board.word ~= params.word then print("said " .. params.word) end
    self.board.word = params.word
    return "success"
  end,
})
bt.register("is_awake", { condition = function(self) return self.board.is_awake end })
board = { is_awake = true }
agent = bt.load("assets/a.tree.json"):start(neap.scene.spawn({ name = "Ann" }), board)
"#;

pub fn file(root: &Json) -> String {
    json!({ "format": "neap-tree", "version": 1, "root": root }).to_string()
}

pub fn say(word: &str) -> Json {
    json!({ "type": "leaf", "name": "say", "params": { "word": word } })
}

pub fn sequence(children: &[Json]) -> Json {
    json!({ "type": "sequence", "children": children })
}

/// The editor on the talker's tree.
pub fn editing(root: &Json) -> Rig {
    opened(Game::new(TALKER).with(PATH, file(root)))
}

pub fn opened(game: Game) -> Rig {
    let mut rig = Rig::start(game, Options::new());
    rig.click("Trees");
    rig
}

/// Steps the game until its watcher has brought something about.
#[track_caller]
pub fn until(rig: &mut Rig, mut is_done: impl FnMut(&mut Rig) -> bool) {
    let started = Instant::now();
    while !is_done(rig) {
        assert!(started.elapsed() < PATIENCE / 10, "{:#?}", rig.names());
        rig.step(1);
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// What the boxes say, from the top and then from the left.
pub fn nodes(rig: &mut Rig) -> Vec<String> {
    rig.names().iter().filter_map(|name| name.strip_prefix("node ")).skip(1).map(String::from).collect()
}

pub fn stored(rig: &Rig) -> Json {
    serde_json::from_str::<Json>(&rig.game.read(PATH)).unwrap()["root"].take()
}

fn save(rig: &mut Rig) -> Json {
    rig.click("Save");
    rig.find("Saved.");
    stored(rig)
}

/// A point of a widget, by shares of its width and height.
fn within(rig: &mut Rig, name: &str, [x, y]: [f32; 2]) -> [f32; 2] {
    let [left, top, right, bottom] = rig.find(name).place;
    [left + x * (right - left), top + y * (bottom - top)]
}

fn drop_on(rig: &mut Rig, dragged: &str, target: &str, share: [f32; 2]) {
    let (from, to) = (rig.find(dragged).middle(), within(rig, target, share));
    rig.drag(from, to);
}

fn labelled(label: &str) -> Json {
    json!({ "type": "wait", "label": label, "seconds": 1 })
}

#[test]
fn the_trees_of_the_stealth_example_are_what_the_editor_makes() {
    let (example, game) = (repository().join("examples/stealth"), Game::new("require('leaves')"));
    let original = |path: &str| std::fs::read_to_string(example.join(path)).unwrap();
    for script in ["leaves", "legs", "plan"].map(|name| format!("scripts/{name}.lua")) {
        game.write(&script, original(&script));
    }
    let mut rig = opened(game);
    let clicks = |rig: &mut Rig, names: &[&str]| names.iter().for_each(|name| rig.click(name));
    rig.click("New");
    rig.enter("New file assets/:", "patrol");
    clicks(&mut rig, &["sequence", "walk_to_stop", "look_around"]);
    rig.enter("degrees:", "35");
    clicks(&mut rig, &["choose_next_stop", "Save", "New"]);

    rig.enter("New file assets/:", "search");
    clicks(&mut rig, &["selector", "reactive:", "sequence"]);
    rig.enter("label:", "Follow the clue");
    rig.click("walk_to_clue");
    rig.enter("speed:", "110");
    clicks(&mut rig, &["forget_clue", "node Follow the clue", "Add guard", "if has_clue", "node selector", "sequence"]);
    rig.enter("label:", "Give up");
    rig.click("repeat_times");
    rig.enter("count:", "2");
    rig.click("look_around");
    rig.enter("degrees:", "100");
    rig.click("emit");
    rig.enter("event:", "gave_up");
    clicks(&mut rig, &["source:", "node", "Save"]);
    for path in ["assets/patrol.tree.json", "assets/search.tree.json"] {
        assert_eq!(rig.game.read(path), original(path));
    }
}

#[test]
fn a_drop_reorders_wraps_guards_or_adopts_by_where_it_lands() {
    let mut rig = editing(&sequence(&[labelled("A"), labelled("B"), labelled("C")]));
    drop_on(&mut rig, "node C", "node A", [0.5, 0.1]);
    drop_on(&mut rig, "node A", "node B", [0.5, 0.9]);
    assert_eq!(nodes(&mut rig), ["sequence", "C", "B", "A"]);
    drop_on(&mut rig, "selector", "node B", [0.1, 0.5]);
    drop_on(&mut rig, "node A", "node selector", [0.5, 0.5]);
    drop_on(&mut rig, "is_awake", "node C", [0.1, 0.5]);
    // Nothing can go inside itself.
    drop_on(&mut rig, "node sequence", "node selector", [0.5, 0.5]);
    let guarded =
        json!({ "type": "wait", "label": "C", "seconds": 1, "guard": { "type": "leaf", "name": "is_awake" } });
    let selector = json!({ "type": "selector", "children": [labelled("B"), labelled("A")] });
    assert_eq!(save(&mut rig), sequence(&[guarded, selector]));
}

#[test]
fn a_loose_node_is_left_out_until_a_wire_connects_it() {
    let mut rig = editing(&sequence(&[labelled("A"), labelled("B")]));
    rig.click("node A");
    rig.click("Disconnect");
    assert!(rig.shows("A: it is not connected, so it is left out of the file"));
    rig.click("Save");
    rig.click("Save anyway");
    assert_eq!(stored(&rig), sequence(&[labelled("B")]));
    drop_on(&mut rig, "port of sequence", "node A", [0.5, 0.5]);
    assert_eq!(save(&mut rig), sequence(&[labelled("B"), labelled("A")]));
}

#[test]
fn each_edit_is_one_step_of_undo_and_redo() {
    let mut rig = editing(&sequence(&[labelled("A"), labelled("B")]));
    let mut history = vec![nodes(&mut rig)];
    rig.click("node B");
    for (modifiers, key) in [(Modifiers::ALT, Key::ArrowUp), (Modifiers::COMMAND, Key::D)] {
        rig.press(modifiers, key);
        history.push(nodes(&mut rig));
    }
    rig.click("label:");
    "ee".chars().for_each(|letter| rig.type_text(&letter.to_string()));
    history.push(nodes(&mut rig));
    rig.click("node A");
    rig.press(Modifiers::NONE, Key::Delete);
    assert_eq!(nodes(&mut rig), ["sequence", "B", "Bee"]);
    for earlier in history.iter().rev() {
        rig.press(Modifiers::COMMAND, Key::Z);
        assert_eq!(&nodes(&mut rig), earlier);
    }
    rig.find(PATH);
    (0..4).for_each(|_| rig.click("Redo"));
    assert_eq!(save(&mut rig), sequence(&[labelled("B"), labelled("Bee")]));
}

#[test]
fn weights_move_with_their_children() {
    let random = |weights: [u32; 2], labels: [&str; 2]| json!({ "type": "random_selector", "weights": weights, "children": labels.map(labelled) });
    let mut rig = editing(&random([2, 5], ["A", "B"]));
    rig.click("node B");
    rig.click("Up");
    rig.enter("weight:", "7");
    assert_eq!(save(&mut rig), random([7, 2], ["B", "A"]));
}

#[test]
fn a_tree_that_could_not_be_read_is_not_saved_and_one_that_could_not_start_asks_first() {
    let root = sequence(&[say("hi")]);
    let mut rig = editing(&root);
    rig.click("invert");
    rig.click("Save");
    assert!(rig.shows("Not saved, since the game could not read it: it needs a child"));
    assert_eq!(stored(&rig), root);

    rig.click("Delete");
    rig.click("node say");
    rig.enter("name:", "sai");
    rig.click("Save");
    let question = rig.names().into_iter().find(|name| name.starts_with("No agent can start")).unwrap();
    assert!(question.contains("'sai'") && question.contains("did you mean 'say'?"), "{question}");
    rig.click("Cancel");
    assert_eq!(stored(&rig), root);
}

#[test]
fn each_mistake_of_a_file_is_shown_on_its_node_and_can_be_mended() {
    let mut rig = editing(&say("hi"));
    let own = json!({ "type": "subtree", "tree": PATH });
    let unguardable = json!({ "type": "wait", "seconds": 1, "guard": say("no") });
    let stray = json!({ "type": "wait", "label": "Stray", "seconds": 1, "secnds": 2 });
    rig.game.write(PATH, file(&sequence(&[json!({ "type": "wiat" }), stray, own, unguardable])));
    until(&mut rig, |rig| rig.shows("Problems (4)"));
    let names = rig.names().join("\n");
    for expected in
        ["did you mean 'wait'?", "did you mean 'seconds'?", "contain each other", "'say' is used as a condition"]
    {
        assert!(names.contains(expected), "{expected} in {names}");
    }
    rig.click("node Stray");
    let row = rig.find("secnds:").middle()[1];
    let cross = rig.widgets.iter().find(|widget| widget.name == "×" && (widget.middle()[1] - row).abs() < 5.0);
    rig.click_at(cross.unwrap().middle());
    assert!(rig.shows("Problems (3)"));
}

#[test]
fn a_tree_in_lua_is_only_watched_and_shows_each_nodes_status() {
    let mut rig = opened(Game::new(
        r#"
        local bt = neap.bt
        local Rest = bt.define("Rest", bt.label("Nap", bt.wait(100)))
        local flee = bt.label("Flee", bt.action(function() return "running" end))
        local Prey = bt.define("Prey", bt.selector({
          reactive = true, bt.guard(function(self) return self.board.is_afraid end, flee), bt.subtree(Rest),
        }))
        ann = Prey:start(neap.scene.spawn({ name = "Ann" }))
        bob = Prey:start(neap.scene.spawn({ name = "Bob" }), { is_afraid = true })
        "#,
    ));
    rig.step(1);
    assert_eq!(nodes(&mut rig), ["Nap: running"]);
    rig.click("Rest");
    rig.click("Prey");
    rig.step(1);
    assert_eq!(nodes(&mut rig), ["selector: running", "if condition: failure", "Flee: failure", "Rest: running"]);
    assert!(!rig.shows("Save") && !rig.shows("sequence"));
    rig.eval("ann.board.is_afraid = true");
    rig.step(1);
    assert_eq!(nodes(&mut rig), ["selector: running", "if condition: success", "Flee: running", "Rest: halted"]);
    rig.click("Bob running");
    rig.step(1);
    assert_eq!(nodes(&mut rig), ["selector: running", "if condition: success", "Flee: running", "Rest"]);
    rig.click("Blackboard");
    assert!(rig.shows("is_afraid") && rig.shows("true"));
}

#[test]
fn watching_changes_nothing_that_the_agents_do() {
    let main = r#"
        local bt = neap.bt
        local function act(name)
          return bt.action({
            enter = function(self) print(neap.time.frame, self.board.id, name) end,
            update = function() return ({ "running", "running", "success", "failure" })[math.random(4)] end,
            exit = function(self, status) print(neap.time.frame, self.board.id, name, status) end,
          })
        end
        local Busy = bt.define("Busy", bt.selector({
          reactive = true,
          bt.cooldown(0.2, bt.guard(function() return math.random() < 0.6 end, act("a"))),
          bt.parallel({ bt.retry(2, act("b")), bt.random_selector({ bt.wait(0.05), bt.time_limit(0.04, act("c")) }) }),
        }))
        math.randomseed(1)
        for id = 1, 3 do Busy:start(nil, { id = id }) end
    "#;
    let (mut plain, mut watched) = (Rig::new(main), Rig::new(main));
    let agents = watched.ask("trees.agents", json!({ "name": "Busy", "from": 0, "count": 3 }));
    for round in 0..40 {
        match agents["rows"].get(round % 4) {
            Some(agent) => watched.ask("trees.watch", json!({ "name": "Busy", "id": agent["id"] })),
            None => watched.ask("trees.hide", json!({})),
        };
        plain.step(3);
        watched.step(3);
    }
    let expected = plain.printed();
    assert!(expected.len() > 200);
    assert_eq!(watched.printed(), expected);
}

#[test]
fn the_status_follows_a_tree_that_a_state_starts_anew() {
    let mut rig = opened(Game::new(
        r#"
        local Nap = neap.bt.define("Nap", neap.bt.wait(100))
        local Cat = neap.fsm.define("Cat", { initial = "asleep", states = { asleep = { tree = Nap }, awake = {} } })
        ann, bob = Cat:start(neap.scene.spawn({ name = "Ann" })), Cat:start(neap.scene.spawn({ name = "Bob" }))
        "#,
    ));
    rig.eval("ann:go('awake')");
    assert!(rig.shows("The chosen one is not running it."));
    rig.eval("ann:go('asleep')");
    rig.look();
    rig.step(1);
    assert!(rig.shows("Showing Ann.") && rig.shows("node wait: running"));
}

#[test]
fn random_drags_and_commands_are_all_undone_and_redone() {
    const ROUNDS: usize = 80;
    const PALETTE: [&str; 8] = ["sequence", "random_selector", "invert", "all", "say", "is_awake", "wait", "retry"];
    const COMMANDS: [&str; 6] = ["Up", "Down", "Duplicate", "Disconnect", "Unwrap", "Delete"];
    let root = sequence(&[labelled("A"), sequence(&[labelled("B"), say("hi")])]);
    let (mut rig, mut state) = (editing(&root), 1u32);
    let mut roll = |count: usize| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 16) as usize % count
    };
    for _ in 0..ROUNDS {
        let named = |prefixes: &[&str]| -> Vec<_> {
            let is_wanted = |name: &str| prefixes.iter().any(|prefix| name.starts_with(prefix));
            rig.widgets.iter().filter(|widget| is_wanted(&widget.name)).cloned().collect()
        };
        let (boxes, handles, commands) = (named(&["node "]), named(&["node ", "port of "]), named(&COMMANDS));
        let [left, top, right, bottom] = boxes[roll(boxes.len())].place;
        let to = [left + (right - left) * [0.1, 0.5][roll(2)], top + (bottom - top) * [0.1, 0.5, 0.9][roll(3)]];
        match roll(3) {
            0 if !commands.is_empty() => rig.click_at(commands[roll(commands.len())].middle()),
            1 => rig.drag(handles[roll(handles.len())].middle(), to),
            _ => rig.drag(super::rig::find(&rig.widgets, PALETTE[roll(8)]).unwrap().middle(), to),
        }
    }
    let draft = rig.game.read(super::tree_files::DRAFT);
    let mut repeat = |modifiers, key| {
        let press = |pressed| egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        (0..ROUNDS).for_each(|_| rig.send(vec![press(true), press(false)]));
        std::fs::read_to_string(rig.game.path(super::tree_files::DRAFT)).ok()
    };
    // There is no draft while the tree is as its file has it.
    assert_eq!(repeat(Modifiers::COMMAND, Key::Z), None);
    assert_eq!(repeat(Modifiers::COMMAND, Key::Y), Some(draft));
}

#[test]
fn a_tree_of_the_largest_size_is_edited_and_one_node_more_is_refused() {
    let mut branches = vec![sequence(&vec![say("hi"); 999]); 9];
    branches.push(sequence(&vec![say("hi"); 997]));
    let mut rig = editing(&sequence(&branches));
    assert!(nodes(&mut rig).len() < 100);
    rig.click("wait");
    assert_eq!(save(&mut rig)["children"][10]["type"], "wait");
    rig.click("wait");
    assert!(rig.names().iter().any(|name| name.contains("at most 10000 nodes")), "{:?}", rig.names());
}
