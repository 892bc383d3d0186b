//! Models on disk: `neap check`, packs, and saving them while a game runs.

use std::fs;

use crate::live::watch;
use crate::live_prefabs::ECHO;
use crate::support::{Game, repository};

const TRIANGLE: &str = r#"{
  "asset": { "version": "2.0" }, "nodes": [{ "mesh": 0 }],
  "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
  "accessors": [{ "bufferView": 0, "type": "VEC3", "componentType": 5121, "count": 3 }],
  "bufferViews": [{ "buffer": 0, "byteLength": 9 }], "buffers": [{ "uri": "data/a%20b.bin", "byteLength": 9 }]
}"#;

fn robot() -> String {
    fs::read_to_string(repository().join("tests/engine/assets/robot.gltf")).unwrap()
}

fn with_triangle(main: &str) -> Game {
    Game::new(main).with("assets/a.gltf", TRIANGLE).with("assets/data/a b.bin", [0, 0, 0, 1, 0, 0, 0, 2, 0])
}

#[test]
fn check_reads_each_model_and_the_clips_that_prefabs_name() {
    let prefab = |clip: &str| format!("[model]\nsource = 'assets/robot.gltf'\nanimation = '{clip}'");
    let game = with_triangle("").with("assets/robot.gltf", robot()).with("assets/a.prefab.toml", prefab("walk"));
    game.neap(&["check"]).success();
    game.write("assets/a.prefab.toml", prefab("wlak"));
    fs::remove_file(game.path("assets/data/a b.bin")).unwrap();
    game.neap(&["check"])
        .failure(1, "assets/a.prefab.toml:3: 'assets/robot.gltf' has no clip 'wlak'; did you mean 'walk'?")
        .failure(1, "cannot load 'assets/a.gltf': meshes[0].primitives[0]: accessors[0]: buffers[0]: 'assets/data/a b");
}

#[test]
fn a_packed_model_loads_in_the_background_with_its_buffer() {
    let game = with_triangle(
        "neap.task.run(function()
          neap.task.await(neap.assets.load_async('assets/a.gltf'))
          print(neap.assets.info('assets/a.gltf').loaded, neap.assets.load('assets/a.gltf').bounds[5])
        end)",
    );
    game.neap(&["pack", "--out", "dist"]).success();
    assert_eq!(game.neap(&["run", "dist", "--headless", "--frames", "10"]).success(), "true\t2\n");
}

#[test]
fn a_saved_buffer_shows() {
    let main = "local node = neap.scene.spawn({ model = 'assets/a.gltf' })
        local function describe() return node.model.source.bounds[5] end";
    let game = with_triangle(&format!("{main}{ECHO}"));
    let mut neap = watch(&game);
    assert_eq!(neap.wait_for("shows"), "shows 2");
    game.write("assets/data/a b.bin", [0, 0, 0, 1, 0, 0, 0, 7, 0]);
    assert_eq!(neap.wait_for("shows"), "shows 7");
}

#[test]
fn a_saved_model_keeps_its_moment_and_its_mounts_and_a_broken_one_changes_nothing() {
    let main = "local animation = { clip = 'walk', time = 0.5, speed = 0 }
        local model = { source = 'assets/robot.gltf', animation = animation, mounts = { grip = 'hand' } }
        local node = neap.scene.spawn({ model = model, children = { { mount = 'grip' } } })
        local function describe() return ('%g %g'):format(node:child('grip').x, select(3, node.model:bone_position('hand'))) end";
    let game = Game::new(&format!("{main}{ECHO}")).with("assets/robot.gltf", robot());
    let mut neap = watch(&game);
    assert_eq!(neap.wait_for("shows"), "shows 1.25 0.5");
    game.write("assets/robot.gltf", robot().replace(r#""children": [2]"#, r#""children": [9]"#));
    assert!(neap.wait_for("error: ").contains("'assets/robot.gltf': nodes[1]: it names node 9, and there are 4"));
    let longer = robot().replace(r#""translation": [1, 0, 0]"#, r#""translation": [3, 0, 0]"#);
    game.write("assets/robot.gltf", &longer);
    assert_eq!(neap.wait_for("shows"), "shows 3.25 0.5");
    game.write("assets/robot.gltf", longer.replace("walk", "stroll"));
    assert!(neap.wait_for("error: a model is at rest").contains("'assets/robot.gltf' has no clip 'walk'"));
    game.write("assets/robot.gltf", robot());
    assert_eq!(neap.wait_for("shows 1.25"), "shows 1.25 0.5");
}

#[test]
fn an_edited_prefab_reaches_a_model_but_for_what_play_changed() {
    let main = "local a, b = neap.scene.spawn('assets/a.prefab.toml'), neap.scene.spawn('assets/a.prefab.toml')
        b.model.size = 5
        local function show(model)
          return ('%s %s %s %s'):format(model.shape or model.source.path, model.size, model.animation.clip, model.animation.speed)
        end
        local function describe() return show(a.model) .. ', ' .. show(b.model) end";
    let game = with_triangle(&format!("{main}{ECHO}"))
        .with("assets/r.gltf", robot())
        .with("assets/a.prefab.toml", "model.shape = 'box'");
    let mut neap = watch(&game);
    assert_eq!(neap.wait_for("shows"), "shows box 1 nil 1, box 5 nil 1");
    for (prefab, shown) in [
        ("model = 'assets/a.gltf'", "assets/a.gltf 1 nil 1, assets/a.gltf 5 nil 1"),
        (
            "model = { source = 'assets/r.gltf', size = 2, animation = 'hop' }",
            "assets/r.gltf 2 hop 1, assets/r.gltf 5 hop 1",
        ),
        (
            "model = { source = 'assets/r.gltf', animation = { clip = 'walk', speed = 3 } }",
            "assets/r.gltf 1 walk 3, assets/r.gltf 5 walk 3",
        ),
        ("model.shape = 'sphere'", "sphere 1 nil 1, sphere 5 nil 1"),
    ] {
        game.write("assets/a.prefab.toml", prefab);
        assert_eq!(neap.wait_for("shows"), format!("shows {shown}"));
    }
}
