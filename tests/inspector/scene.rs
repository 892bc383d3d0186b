//! The Scene view: the tree, picking and editing.

use egui::{Key, Modifiers};
use neap::Options;
use serde_json::{Value as Json, json};

use super::rig::Rig;
use crate::support::Game;

const CAVE: &str = r##"
Bat = neap.component("Bat", { speed = 80, angry = false, tint = "#102030", nest = { eggs = 2, ["end"] = "far" } })
function Bat:update(dt) self.node.x = self.node.x + self.speed * dt end
cave = neap.scene.spawn({ name = "Cave", children = { { mount = "roof", children = { {}, { components = { Bat } } } } } })
bat = cave:child("roof"):children()[2]
bat:get(Bat).home = cave
rock = neap.scene.spawn({ x = 300, y = 200, shape = { kind = "rect", width = 40, height = 20 } })
"##;

fn tree(rig: &mut Rig, arguments: Json) -> Vec<String> {
    let tree = rig.ask("scene.tree", arguments);
    let line = |row: &Json| format!("{} {}", row["depth"], row["name"].as_str().unwrap());
    tree["rows"].as_array().unwrap().iter().map(line).collect()
}

/// What is selected after a click on the game.
fn picked(rig: &mut Rig, point: [f32; 2]) -> String {
    rig.click_at(point);
    rig.names().iter().find_map(|name| name.strip_prefix("Selected: ").map(String::from)).unwrap_or_default()
}

fn select_bat(rig: &mut Rig) {
    ["Open Cave", "Open roof", "Bat"].into_iter().for_each(|name| rig.click(name));
}

#[test]
fn the_tree_unfolds_is_searched_and_follows_the_game() {
    let mut rig = Rig::new(CAVE);
    assert_eq!(tree(&mut rig, json!({})), ["0 Cave", "0 shape"]);
    select_bat(&mut rig);
    assert_eq!(tree(&mut rig, json!({})), ["0 Cave", "1 roof", "2 node", "2 Bat", "0 shape"]);
    assert_eq!(tree(&mut rig, json!({ "search": "A" })), ["0 Cave", "0 Bat"]);
    assert!(rig.shows("Selected: Bat") && rig.shows("rotation:") && !rig.shows("yaw:") && rig.shows("5 nodes"));
    // Another node gets its slot.
    rig.eval("bat:destroy()");
    rig.step(2);
    rig.eval("neap.scene.spawn({}) and nil");
    assert!(rig.shows("The node has been destroyed."));
}

#[test]
fn only_the_rows_in_sight_of_a_huge_scene_are_sent() {
    let mut rig = Rig::new("for i = 1, 100000 do neap.scene.spawn({ name = i == 99000 and 'Needle' or nil }) end");
    assert_eq!(tree(&mut rig, json!({ "first": 98998, "count": 3 })), ["0 node", "0 Needle", "0 node"]);
    assert_eq!(tree(&mut rig, json!({ "count": 1e9 })).len(), 500);
    rig.enter("Name or component", "needle");
    rig.click("Needle");
    rig.click("needle");
    rig.press(Modifiers::COMMAND, Key::A);
    rig.press(Modifiers::NONE, Key::Backspace);
    let names = rig.names();
    assert!(names.len() < 150 && ["100000 nodes", "Needle"].iter().all(|name| names.contains(&name.to_string())));
    assert!(names.iter().filter(|name| *name == "node").count() > 5);
}

#[test]
fn fields_of_components_and_nodes_are_edited() {
    let mut rig = Rig::new(CAVE);
    select_bat(&mut rig);
    rig.enter("speed:", "120");
    rig.click("angry:");
    rig.enter("tint:", "#ff0000");
    rig.click("Open nest");
    rig.enter("eggs:", "3");
    rig.enter("[\"end\"]:", "near \"]] é");
    let expected = json!([120, true, "#ff0000", { "eggs": 3, "end": "near \"]] é" }]);
    assert_eq!(rig.eval("local it = bat:get(Bat) return { it.speed, it.angry, it.tint, it.nest }"), expected);
    rig.enter("name:", "Cave");
    assert!(rig.shows("duplicate name: there is already a node or component named 'Cave'"));
    rig.enter("name:", "Bruce");
    rig.enter("layer:", "2.4");
    assert_eq!(rig.eval("neap.scene.find('Bruce').layer"), 2);
    let [x, y] = rig.find("y:").middle();
    rig.drag([x, y], [x + 40.0, y]);
    assert_eq!(rig.eval("bat.y"), 40);
    rig.click("Close Cave");
    rig.click("Close node");
    let link = rig.widgets.iter().rfind(|widget| widget.name == "Cave").unwrap().middle();
    rig.click_at(link);
    assert!(rig.shows("Selected: Cave"));
}

#[test]
fn a_number_that_the_game_changes_can_be_typed_and_is_not_rounded_by_a_look() {
    let mut rig = Rig::new(CAVE);
    select_bat(&mut rig);
    rig.step(1);
    rig.click("x:");
    rig.press(Modifiers::NONE, Key::Enter);
    assert_eq!(rig.eval("bat.x"), 80.0 / 60.0);
    rig.click("x:");
    rig.type_text("5");
    rig.step(3);
    rig.type_text("00");
    rig.step(3);
    rig.press(Modifiers::NONE, Key::Enter);
    assert_eq!(rig.eval("bat.x"), 500);
}

#[test]
fn parts_are_edited_by_their_declared_types() {
    let mut rig = Rig::new(CAVE);
    rig.click("shape");
    rig.click("Close node");
    rig.enter("color:", "#00ff00");
    rig.click("blend:");
    rig.click("add");
    rig.enter("width:", "-5");
    rig.enter("pivot:", "0");
    rig.enter("stroke:", "1 + 1");
    let shape = rig.eval("local it = rock.shape return { it.color, it.blend, it.width, it.pivot, it.stroke }");
    assert_eq!(shape, json!([[0, 1, 0, 1], "add", 0, [0, 0.5], 2]));
    rig.enter("points:", "{ 'a' }");
    assert!(rig.shows("Node.shape: 'points[1]' must be a finite number, not \"a\""), "{:?}", rig.names());
}

#[test]
fn each_editor_of_each_part_takes_its_own_value_back() {
    let mut rig = Rig::new(
        r#"neap.scene.spawn({ name = "All", text = { text = "a\nb" }, camera = {}, material = { shader = "flash" },
          post_effect = { shader = "vignette" }, particles = {}, area = { circle = 4 },
          body = { colliders = { { circle = 4 } } } })"#,
    );
    rig.ask("scene.select", json!({ "address": { "name": "All", "steps": [] } }));
    let rows = rig.ask("scene.sheet", json!({}))["rows"].as_array().unwrap().clone();
    let places: Vec<_> = rows.iter().filter_map(|row| row["place"].as_str()).collect();
    for place in ["camera.zoom", "material.uniforms.amount", "particles.rate", "area.circle", "body.friction"] {
        assert!(places.contains(&&*format!("selected.{place}")), "no {place} in {places:?}");
    }
    assert!(!places.contains(&"selected.body.sleeping") && !places.contains(&"selected.scene"));
    for row in rows.iter().filter(|row| row["place"].is_string()) {
        let editor = &row["editor"];
        let value = if editor["kind"] == "numbers" { &editor["values"] } else { &editor["value"] };
        match editor["kind"].as_str().unwrap() {
            "color" => continue,
            "code" => rig.ask("fields.set", json!({ "place": row["place"], "code": editor["text"] })),
            _ => rig.ask("fields.set", json!({ "place": row["place"], "value": value })),
        };
    }
    assert_eq!(rig.eval("neap.scene.find('All').text.text"), "a\nb");
}

#[test]
fn odd_fields_are_shown_and_run_none_of_the_games_code() {
    let mut rig = Rig::new(
        r#"local function trap() error("looked at") end
        local Odd = neap.component("Odd")
        local odd = neap.scene.spawn({ components = { Odd } }):get(Odd)
        odd.big, odd.bytes, odd.loop, odd.nan, odd[odd], odd["\255"] = {}, "\255\0", odd, 0 / 0, print, 1LL
        odd.sly = setmetatable({ 1 }, { __index = trap, __pairs = trap, __tostring = trap, __len = trap })
        for i = 1, 5000 do odd.big[i] = i end"#,
    );
    rig.click("Odd");
    rig.click("Close node");
    assert_eq!([rig.find("bytes:").value, rig.find("nan:").value], ["\"\\255\\0\"", "0 / 0"]);
    rig.click("Open sly");
    assert_eq!(rig.find("[1]:").value, "1");
    rig.click("Open loop");
    assert!(rig.shows("Open loop"));
    let sheet = rig.ask("scene.sheet", json!({ "flipped": ["/1Odd/big"] }));
    assert!(sheet["rows"].as_array().unwrap().iter().any(|row| row["editor"]["text"] == "4800 more"));
}

#[test]
fn a_click_picks_the_topmost_node_and_the_next_one_goes_deeper() {
    let game = Game::new(
        r#"local function add(name, spec) return neap.scene.spawn(spec, { name = name }) end
        add("Eye", { x = 1000, camera = { zoom = 2 } })
        add("Disc", { x = 1000, z_index = 1, shape = { kind = "circle", radius = 20 } })
        add("Bar", { x = 1000, rotation = math.pi / 2, shape = { kind = "rect", width = 200, height = 10 } })
        add("Ring", { x = 1000, layer = 1, shape = { kind = "circle", radius = 50, stroke = 2 } })
        add("Ghost", { x = 1000, visible = false, shape = { kind = "circle", radius = 500 } })
        add("Sign", { x = 900, text = { text = "Hello" } })
        add("Half", { x = 1100, scale_x = 20, scale_y = 20, sprite = { image = "assets/half.png", flip_x = true } })"#,
    );
    game.write("game.toml", "[window]\nwidth = 800\nheight = 600");
    let half = image::RgbaImage::from_raw(2, 1, vec![9, 9, 9, 255, 9, 9, 9, 0]).unwrap();
    std::fs::create_dir(game.path("assets")).unwrap();
    half.save(game.path("assets/half.png")).unwrap();
    let mut rig = Rig::start(game, Options::new());
    rig.click("Pick");
    let mut pick = |x: f32, y: f32| picked(&mut rig, [400.0 + x, 300.0 + y]);
    assert_eq!([(); 5].map(|()| pick(0.0, 0.0)), ["Disc", "Bar", "Eye", "Ring", "Disc"]);
    assert_eq!([pick(0.0, 150.0), pick(150.0, 0.0), pick(100.0, 0.0), pick(70.0, 0.0)], ["Bar", "", "Ring", ""]);
    assert_eq!([pick(-220.0, 5.0), pick(220.0, 0.0), pick(180.0, 0.0)], ["Sign", "Half", ""]);
    let slot = rig.ask("picking.at", json!({ "x": 620, "y": 300 }))[0].clone();
    assert_eq!(rig.ask("picking.outline", json!({ "slot": slot }))[0], json!([[640.0, 280.0], [560.0, 280.0]]));
    assert_eq!(rig.refusal("picking.outline", json!({ "slot": 99 })), "there is no such node");
}

#[test]
fn edits_are_repeated_by_a_rewind_and_a_replay_and_the_selection_stays() {
    let game = Game::new(CAVE);
    let options = Options::new().record(game.path("run.replay"));
    let mut rig = Rig::start(game, options);
    rig.step(30);
    select_bat(&mut rig);
    rig.enter("speed:", "-40");
    rig.step(10);
    rig.click("shape");
    rig.enter("y:", "7");
    rig.step(30);
    rig.click("Pause");
    rig.run.engine().rewind(45).unwrap();
    while rig.run.engine().frame() != 45 {
        rig.step(1);
    }
    assert!(rig.shows("Selected: shape"));
    assert_eq!([rig.find("y:").value], ["7"]);
    rig.click("Resume");
    rig.step(80);
    let x = rig.ask("console.run", json!({ "code": "math.floor(bat.x + 0.5)" }));
    assert_eq!(x["results"], json!(["-23"]));
    rig.run.finish().unwrap();
    let replay = rig.game.neap(&["run", "--headless", "--replay", "run.replay"]);
    replay.failure(0, "replayed 125 of 125 frames; checksums that match: 2");
}

#[test]
fn a_game_at_an_error_can_be_looked_into_and_edited() {
    let mut rig = Rig::new(&format!("{CAVE} function Bat:late_update() assert(self.angry) end"));
    rig.step(2);
    assert!(rig.shows("stopped at an error"));
    select_bat(&mut rig);
    rig.click("angry:");
    assert_eq!(rig.eval("bat:get(Bat).angry"), true);
}

#[cfg(feature = "3d")]
#[test]
fn a_node_in_space_is_picked_outlined_and_has_the_third_dimension() {
    let game = Game::new(
        r#"local function add(name, spec) return neap.scene.spawn(spec, { name = name }) end
        add("Eye", { z = 10, camera3d = { height = 6 } })
        add("Room", { model = { shape = "box", size = { 40, 40, 40 } } })
        add("Far", { z = -2, model = { shape = "box", size = { 4, 1, 1 } } })
        add("Near", { x = 1, z = 2, model = { shape = "box", size = { 1, 1, 1 } } })
        add("Lamp", { y = 2, light = { kind = "point" } })"#,
    );
    game.write("game.toml", "[window]\nwidth = 800\nheight = 600");
    let mut rig = Rig::start(game, Options::new());
    rig.click("Pick");
    let mut pick = |x: f32, y: f32| picked(&mut rig, [400.0 + x, 300.0 + y]);
    assert_eq!([(); 3].map(|()| pick(110.0, 20.0)), ["Near", "Far", "Room"]);
    assert_eq!([pick(0.0, -200.0), pick(-150.0, 20.0)], ["Lamp", "Far"]);
    let slot = rig.ask("scene.sheet", json!({}))["slot"].clone();
    let lines = rig.ask("picking.outline", json!({ "slot": slot }));
    assert_eq!((lines.as_array().unwrap().len(), &lines[0]), (14, &json!([[200.0, 350.0], [600.0, 350.0]])));
    rig.enter("yaw:", "0.5");
    rig.enter("roughness:", "0.25");
    assert_eq!(
        rig.eval("local far = neap.scene.find('Far') return { far.yaw, far.model.roughness }"),
        json!([0.5, 0.25])
    );
}
