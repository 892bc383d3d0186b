//! The Managers view.

use serde_json::{Value as Json, json};

use super::rig::Rig;

const MANAGERS: &str = r#"Score = neap.manager("Score", { points = 1 })
local Waves = neap.manager("Waves", {}, { priority = 5, interval = 0.5 })
neap.manager("Shop", { open = true }, { lazy = true })
function Waves:init()
  self.boss = neap.scene.spawn({ name = "Boss" })
  self:every(2, function() end)
  self:task(function() neap.task.wait(3) end).name = "intro"
  self:tween(self.boss, 4, { x = 9 }):pause()
  self:on("won", print)
  self:own(neap.pool.new({ name = "bats", prefab = {}, preload = 3, limit = 9 })):spawn()
end
neap.timer.after_frames(100, function() end)
neap.task.run(function() neap.task.wait_until(function() end) end)
neap.tween.to({ a = 0 }, 1, { a = 1 }, { loops = math.huge })"#;

#[test]
fn managers_are_listed_in_order_with_what_they_own() {
    let mut rig = Rig::new(MANAGERS);
    rig.step(30);
    let rows = rig.ask("managers.sheet", json!({ "flipped": ["/=Waves", "/No scope"] }));
    let line = |row: &Json| {
        let [name, text] = [&row["name"], &row["editor"]["text"]].map(|text| text.as_str().unwrap_or_default());
        format!("{} {name}: {text}", row["depth"])
    };
    let mut lines: Vec<_> = rows.as_array().unwrap().iter().map(line).collect();
    lines[11..14].sort();
    let expected = [
        "0 Waves: priority 5, every 0.5 s",
        "1 boss: Boss",
        "1 enabled: ",
        "1 timer: in 1.50 s, every 2 s, scripts/main.lua:6",
        "1 task intro: waits at scripts/main.lua:7",
        "1 tween: x: 0.00 of 4.00 s (paused)",
        "1 subscription: won",
        "1 pool bats: 1 live, 2 idle, at most 9",
        "0 Score: priority 0",
        "0 Shop: priority 0, not started",
        "0 No scope: ",
        "1 task: waits at scripts/main.lua:13",
        "1 timer: in 70 frames, scripts/main.lua:12",
        "1 tween: a: 0.50 s, for ever",
        "0 Pools: ",
        "1 pool bats: 1 live, 2 idle, at most 9",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_machine_opens_to_what_its_state_owns() {
    let mut rig = Rig::new(
        "local Door = neap.fsm.define('Door', { initial = 'ajar', states = { ajar = {
          enter = function(self) self:after(5, print) end } } })
        neap.manager('House').init = function(self) Door:start(self, {}) end",
    );
    ["Managers", "Open House", "Open state machine"].into_iter().for_each(|name| rig.click(name));
    assert!(rig.shows("ajar") && rig.shows("in 5.00 s"));
}

#[test]
fn a_managers_fields_are_edited_and_lead_to_nodes() {
    let mut rig = Rig::new(MANAGERS);
    rig.click("Managers");
    rig.click("Open Score");
    rig.enter("points:", "42");
    rig.click("enabled:");
    assert!(rig.shows("priority 0, disabled"));
    rig.click("Open Shop");
    assert!(rig.shows("open") && !rig.shows("open:"));
    assert_eq!(rig.eval("{ Score.points, neap.managers.started('Shop') }"), json!([42, false]));
    rig.click("Open Waves");
    rig.click("Boss");
    assert!(rig.shows("Selected: Boss"));
}
