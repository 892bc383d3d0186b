//! The Machines view.

use serde_json::json;

use super::rig::Rig;

const BOSSES: &str = r#"
Boss = neap.fsm.define("Boss", {
  initial = "alive",
  states = {
    alive = { to = { "dead" }, initial = "calm", states = { calm = { to = { "angry" } }, angry = {} } },
    dead = { to = {} },
  },
})
neap.fsm.define("Door", { initial = "shut", states = { shut = {}, open = {} } }):start()
ann = Boss:start(neap.scene.spawn({ name = "Ann" }), { health = 3 })
bob = Boss:start(neap.scene.spawn({ name = "Bob" }), { health = 7, loot = { "key" } })
"#;

fn starting(rig: &mut Rig, prefix: &str) -> Vec<String> {
    let mut found: Vec<_> = rig.names().iter().filter_map(|name| name.strip_prefix(prefix)).map(String::from).collect();
    found.sort();
    found
}

fn moves(rig: &mut Rig) -> Vec<String> {
    rig.names().into_iter().filter(|name| name.contains(" > ")).collect()
}

#[test]
fn an_agent_is_shown_in_its_graph_with_what_it_did_before_the_view_was_opened() {
    let mut rig = Rig::new(BOSSES);
    rig.eval("bob:go('angry')");
    rig.step(30);
    rig.click("Machines");
    assert_eq!(starting(&mut rig, "state "), ["alive: active", "angry", "calm: active", "dead"]);
    assert_eq!(moves(&mut rig), [""; 0]);

    rig.click("Bob angry");
    assert_eq!(starting(&mut rig, "state "), ["alive: active", "angry: active", "calm", "dead"]);
    assert!(rig.shows("0.5 s ago") && rig.shows("Blackboard of Bob"));
    rig.click("Open loot");
    assert!(rig.shows("health") && rig.shows("7") && rig.shows("\"key\""), "{:?}", rig.names());
    rig.eval("bob:go('dead')");
    assert_eq!(moves(&mut rig), ["angry > dead", "calm > angry"]);
    rig.eval("bob:cancel()");
    assert!(rig.shows("The chosen machine has ended.") && rig.shows("Agents (1)"));
    rig.eval("neap.scene.find('Bob'):destroy() Boss:start(neap.scene.spawn({ name = 'Bob' }))");
    assert!(rig.shows("Blackboard of Bob") && rig.shows("state calm: active"));

    rig.click("Boss");
    rig.click("Door");
    assert_eq!(starting(&mut rig, "state "), ["open", "shut: active"]);
}

#[test]
fn inner_states_lie_in_their_outer_one_and_no_others_overlap() {
    let mut rig = Rig::new(
        "local inner, states = {}, {}
        for i = 1, 7 do inner['in' .. i], states['out' .. i] = {}, {} end
        states.group = { initial = 'in1', states = inner }
        neap.fsm.define('Many', { initial = 'out3', states = states })",
    );
    rig.click("Machines");
    let boxes: Vec<_> = rig.widgets.iter().filter(|widget| widget.name.starts_with("state ")).collect();
    let rect = |[left, top, right, bottom]: [f32; 4]| egui::Rect::from_x_y_ranges(left..=right, top..=bottom);
    assert_eq!(boxes.len(), 15);
    for (a, b) in boxes.iter().flat_map(|a| boxes.iter().map(move |b| (a, b))).filter(|(a, b)| a.name < b.name) {
        if a.name == "state group" && b.name.starts_with("state in") {
            assert!(rect(a.place).contains_rect(rect(b.place)), "{a:?} {b:?}");
        } else {
            assert!(!rect(a.place).intersects(rect(b.place)), "{a:?} {b:?}");
        }
    }
}

#[test]
fn the_graph_follows_a_reload() {
    let mut rig = Rig::new(BOSSES);
    rig.click("Machines");
    rig.game.write("scripts/main.lua", BOSSES.replace("dead = {", "asleep = {}, dead = {"));
    super::trees::until(&mut rig, |rig| rig.shows("state asleep"));
    assert!(rig.shows("state calm: active"));
}

#[test]
fn the_chosen_agent_keeps_its_latest_transitions_among_those_of_a_crowd() {
    let mut rig = Rig::new(BOSSES);
    let id = rig.ask("machines.agents", json!({ "name": "Boss", "from": 0, "count": 1 }))["rows"][0]["id"].clone();
    let mut count_after = |code: &str| {
        rig.eval(code);
        rig.ask("machines.agent", json!({ "id": id }))["moves"].as_array().unwrap().len()
    };
    assert_eq!(count_after("ann:go('angry')"), 1);
    assert_eq!(count_after("bob:go('angry') for _ = 1, 5000 do bob:go('angry') end ann:go('calm')"), 2);
    assert_eq!(count_after("for _ = 1, 99 do ann:go('angry') end"), 50);
    assert!(rig.refusal("machines.graph", json!({ "name": "Bos" })).contains("there is no machine named 'Bos'"));
}

#[test]
fn the_chosen_agent_and_the_selected_node_outlast_a_rewind() {
    let mut rig = Rig::new(BOSSES);
    rig.step(10);
    for name in ["Pause", "Ann", "Machines", "Bob calm"] {
        rig.click(name);
    }
    rig.ask("timeline.go", json!({ "frame": 5 }));
    super::trees::until(&mut rig, |rig| rig.shows("frame 5"));
    assert!(rig.shows("Blackboard of Bob"), "{:?}", rig.names());
    assert_eq!(rig.ask("console.run", json!({ "code": "selected.name" }))["results"], json!(["\"Ann\""]));
}
