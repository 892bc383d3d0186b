//! Shader files, where there is no GPU.

use crate::support::{Game, repository};

fn shader(default: &str) -> String {
    format!(
        "\nvar<uniform> glow: f32 = {default};\nfn fragment(pixel: Pixel) -> vec4f {{ return pixel.color * glow; }}"
    )
}

#[test]
fn check_names_the_line_of_a_mistake() {
    let game = Game::new("").with("assets/good.wgsl", shader("1.0")).with("assets/fx/bad.wgsl", shader("brightest"));
    let outcome = game.neap(&["check"]).failure(1, "assets/fx/bad.wgsl:2: no definition in scope for identifier");
    assert!(outcome.stdout.ends_with(", 1 problem\n"), "{}", outcome.stdout);
}

#[test]
fn the_shaders_in_the_manual_are_valid() {
    let (game, page) = (Game::new(""), std::fs::read_to_string(repository().join("docs/shaders.md")).unwrap());
    let examples: Vec<&str> = page.split("```wgsl").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    examples.iter().enumerate().for_each(|(index, code)| game.write(&format!("assets/{index}.wgsl"), code));
    assert!(!examples.is_empty() && game.neap(&["check"]).success().ends_with(", 0 problems\n"));
}

#[test]
fn check_knows_the_uniforms_of_a_prefab_and_takes_its_targets_on_trust() {
    let prefab = "camera.target = 'target:map'\n[material]\nshader = 'assets/a.wgsl'\nuniforms.glow = 2";
    let game = Game::new("").with("assets/a.wgsl", shader("1.0")).with("assets/a.prefab.toml", prefab);
    game.neap(&["check"]).success();
    game.write("assets/a.prefab.toml", prefab.replace("glow", "gloe"));
    game.neap(&["check"]).failure(1, "has no uniform 'gloe'; did you mean 'glow'?");
}

#[cfg(unix)]
#[test]
fn a_saved_shader_is_taken_up_unless_it_is_broken() {
    let game = Game::new(
        "local node, last = neap.scene.spawn({ material = { shader = 'assets/glow.wgsl' } }), nil
         neap.manager('Echo').update = function()
           if node.material.uniforms.glow ~= last then last = node.material.uniforms.glow print('glow', last) end
         end",
    );
    game.write("assets/glow.wgsl", shader("1.0"));
    let mut neap = crate::live::watch(&game);
    assert_eq!(neap.wait_for("glow"), "glow\t1");
    game.write("assets/glow.wgsl", shader("2.0 +"));
    assert!(neap.wait_for("error: ").starts_with("error: assets/glow.wgsl:2: expected"));
    game.write("assets/glow.wgsl", shader("3.0"));
    assert_eq!(neap.wait_for("glow"), "glow\t3");
}
