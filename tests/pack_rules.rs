//! What `neap pack` puts where.

use std::collections::BTreeMap;
use std::fs;

use neap_pack::Manifest;

use crate::support::{Game, repository};

fn with_files(paths: &[&str]) -> Game {
    paths.iter().fold(Game::new(""), |game, path| game.with(path, path))
}

fn sprite(image: &str) -> String {
    format!("sprite.image = '{image}'\n")
}

fn rule(folder: &str, packing: &str) -> String {
    format!("[[rules]]\nfolder = '{folder}'\npacking = '{packing}'\n")
}

pub fn manifest(game: &Game) -> Manifest {
    Manifest::parse(game.read("dist/manifest.json").as_bytes()).unwrap()
}

/// Packs the game, and asserts the files of each bundle but that of the scripts.
#[track_caller]
fn assert_bundles(game: &Game, expected: &[(&str, &str)]) {
    game.neap(&["pack", "--out", "dist"]).success();
    let bundles = manifest(game).bundles.into_iter().filter(|bundle| bundle.files != ["scripts/main.lua"]);
    let found: BTreeMap<_, _> = bundles.map(|bundle| (bundle.name, bundle.files.join(" "))).collect();
    assert_eq!(found, expected.iter().map(|&(name, files)| (name.into(), files.into())).collect());
}

#[test]
fn with_no_rules_it_packs_what_the_game_can_use_and_nothing_private() {
    let unwanted = [
        "tests/a_spec.lua",
        ".git/HEAD",
        "target/debug/x",
        "docs/plot.md",
        "user/save",
        "scripts/main.lua~",
        "scripts/.#main.lua",
        "assets/hero.psd",
        "assets/Thumbs.db",
        "assets/release.key",
    ];
    let game =
        with_files(&[&unwanted[..], &["assets/a.txt", "assets/ui/b.txt", "levels/1.txt", "credits.txt"]].concat())
            .with("scripts/main.lua", "print(neap.fs.read('levels/' .. 1 .. '.txt'), (neap.fs.read(\"credits.txt\")))")
            .with("assets/notes.txt", format!("NEAP-PRIVATE-KEY-1-{}", "ab".repeat(32)));
    let expected = [
        ("assets", "assets/a.txt"),
        ("assets/ui", "assets/ui/b.txt"),
        ("levels", "levels/1.txt"),
        ("root", "credits.txt"),
    ];
    assert_bundles(&game, &expected);
    assert_eq!(game.run(1, &["dist"]).success(), "levels/1.txt\tcredits.txt\n");
}

#[test]
fn a_computed_path_is_packed_or_warned_of() {
    let script = "local _ = 'world' .. n .. '/a.txt', ('words_%s.txt'):format(code), [[maps/]] .. name, 'no'";
    let packed = ["world1/a.txt", "words_fr.txt", "maps/a.txt"];
    let game = with_files(&[&packed[..], &["notes.txt", "raw/a.txt", "README.md", "docs/a.txt"]].concat())
        .with("scripts/main.lua", script);
    assert_bundles(&game, &[("world1", packed[0]), ("root", packed[1]), ("maps", packed[2])]);
    assert_eq!(
        game.neap(&["pack", "--dry-run"]).stderr,
        "warn: no script names notes.txt and raw/, so the pack lacks that; [[rules]] in pack.toml say what the game needs\n"
    );

    game.write("pack.toml", rule("world1", "all") + &rule(".", "top_level"));
    game.write("world1/door.key", "");
    assert_eq!(
        game.neap(&["pack", "--dry-run"]).stderr,
        "warn: 'world1/door.key' is left out, since it looks like a private key\n\
         warn: scripts/main.lua has 'maps', which may lead to 'maps/a.txt', and no rule matches that\n"
    );
}

#[test]
fn a_rule_for_the_whole_game_leaves_out_the_packers_own_files() {
    let game = with_files(&["a.txt", "tests/a_spec.lua"]).with("pack.toml", rule(".", "all"));
    game.write("words.txt", "a secret of some length");
    game.neap(&["pack", "--out", "earlier"]).success();
    for _ in 0..2 {
        game.neap(&["pack", "--out", "dist", "--secret", "words.txt"]).success();
        assert_eq!(manifest(&game).bundles[0].files, ["a.txt", "scripts/main.lua"]);
    }
}

#[test]
fn the_four_packings_divide_a_folder() {
    let game = with_files(&["art/a.txt", "art/b.txt", "art/x/c.txt", "art/x/y/d.txt"]);
    let packed = |packing: &str, expected: &[(&str, &str)]| {
        game.write("pack.toml", rule("art", packing));
        assert_bundles(&game, expected);
    };
    packed("all", &[("art", "art/a.txt art/b.txt art/x/c.txt art/x/y/d.txt")]);
    packed("top_level", &[("art", "art/a.txt art/b.txt")]);
    packed("per_folder", &[("art", "art/a.txt art/b.txt"), ("art/x", "art/x/c.txt"), ("art/x/y", "art/x/y/d.txt")]);
    packed("per_file", &["art/a.txt", "art/b.txt", "art/x/c.txt", "art/x/y/d.txt"].map(|path| (path, path)));
}

#[test]
fn the_first_matching_rule_wins_in_json_too() {
    let rules = r#"{
        "shader_bundle": true,
        "names": { "ordinary": "v1/{name}" },
        "rules": [
            { "folder": "art", "include": "\\.png$", "exclude": "draft", "packing": "all" },
            { "folder": "art", "include": "\\.ogg$", "packing": "all", "name": "sound" },
            { "folder": "art", "exclude": "\\.md$", "packing": "all" },
            { "folder": "scripts", "exclude": "cheats|main", "packing": "all", "name": "code" }
        ]
    }"#;
    let art = ["art/a.png", "art/draft.png", "art/b.ogg", "art/c.md", "art/glow.wgsl"];
    let game = with_files(&art).with("pack.json", rules).with("scripts/cheats.lua", "").with("scripts/bat.lua", "");
    let expected = [
        ("v1/art", "art/a.png"),
        ("v1/sound", "art/b.ogg"),
        ("v1/art-2", "art/draft.png"),
        ("v1/shaders", "art/glow.wgsl"),
        ("v1/code", "scripts/bat.lua"),
    ];
    assert_bundles(&game, &expected);
}

/// Two scenes, with art that one or both use.
fn two_levels() -> Game {
    let groups = "[[groups]]\ninclude = '^art/([^/]+)/'\nexclude = 'huge'\n[names]\nscene = 'play/{name}'";
    let images = ["art/wood/tree.png", "art/wood/bush.png", "art/wood/huge.png"];
    let children: String = images.iter().map(|image| format!("[[children]]\n{}", sprite(image))).collect();
    with_files(&[&images[..], &["art/boss.png", "art/bat.png", "art/unused.png"]].concat())
        .with("pack.toml", rule("levels", "all") + groups)
        .with("art/bat.prefab.toml", sprite("art/bat.png"))
        .with("levels/one.scene.toml", format!("prefab = 'art/bat.prefab.toml'\n{children}"))
        .with("levels/two.scene.toml", format!("prefab = 'art/bat.prefab.toml'\n{}{children}", sprite("art/boss.png")))
}

#[test]
fn a_dependency_joins_its_one_user_or_a_shared_bundle() {
    let game = two_levels();
    let expected = [
        ("play/levels/one", "levels/one.scene.toml"),
        ("play/levels/two", "art/boss.png levels/two.scene.toml"),
        ("shared/wood", "art/wood/bush.png art/wood/tree.png"),
        ("shared/art/wood/huge.png", "art/wood/huge.png"),
        ("shared/art/bat.prefab.toml", "art/bat.png art/bat.prefab.toml"),
    ];
    assert_bundles(&game, &expected);
    let shared = ["shared/art/bat.prefab.toml", "shared/art/wood/huge.png", "shared/wood"];
    assert_eq!(manifest(&game).bundles[0].dependencies, shared);
}

#[test]
fn a_dry_run_says_why_and_writes_nothing() {
    let game = two_levels().with("scripts/main.lua", "print('art/unused.png')");
    let outcome = game.neap(&["pack", "--out", "dist", "--dry-run"]);
    assert_eq!(
        outcome.stderr,
        "warn: scripts/main.lua names 'art/unused.png', which is left out; --dry-run says why\n"
    );
    let plan = outcome.success();
    for line in [
        "bundle play/levels/two, which depends on shared/art/bat.prefab.toml, shared/art/wood/huge.png, shared/wood",
        "  art/boss.png: needed by levels/two.scene.toml, and by no other bundle",
        "  levels/two.scene.toml: rule 1; a scene has a bundle of its own",
        "  art/wood/tree.png: needed by levels/one.scene.toml and levels/two.scene.toml, for 2 bundles; group 1",
        "  art/: no rule matches it, so only what is needed of it is packed",
    ] {
        assert!(plan.lines().any(|printed| printed == line), "no {line:?} in:\n{plan}");
    }
    assert!(!game.path("dist").exists());
}

#[test]
fn maps_sheets_trees_models_and_the_icon_are_followed() {
    let scene = "tilemap.map = 'art/level.tmx'\nsprite.image = 'art/blob.json#1'\ntext.text = 'see nothing.png'\n\
        components = [{ module = 'ai.bat', overrides = { brain = 'art/a.tree.json', body = 'art/m/ship.gltf' } }]";
    let game = with_files(&["art/hull plate.bin", "art/m/paint.png", "art/icon.png"])
        .with("pack.toml", rule("levels", "all"))
        .with("game.toml", "window.icon = 'art/icon.png'")
        .with("scripts/ai/bat/init.lua", "")
        .with("levels/a.scene.toml", scene)
        .with("art/a.tree.json", r#"{ "root": { "type": "subtree", "tree": "art/b.tree.json" } }"#)
        .with("art/b.tree.json", "{}")
        .with(
            "art/m/ship.gltf",
            r#"{ "buffers": [{ "uri": "../hull%20plate.bin" }], "images": [{ "uri": "paint.png" }] }"#,
        );
    for name in ["level.tmx", "tiles.tsx", "tiles.png", "blob.json", "blob.png", "coin.png"] {
        game.write(&format!("art/{name}"), fs::read(repository().join("tests/engine/assets").join(name)).unwrap());
    }
    let level = "art/a.tree.json art/b.tree.json art/blob.json art/blob.png art/hull plate.bin art/level.tmx \
        art/m/paint.png art/m/ship.gltf art/tiles.png art/tiles.tsx levels/a.scene.toml";
    let scripts = "art/icon.png scripts/ai/bat/init.lua scripts/main.lua";
    assert_bundles(&game, &[("scene/levels/a", level), ("scripts", scripts)]);

    for name in ["art/tiles.png", "art/blob.png", "art/b.tree.json", "scripts/ai/bat/init.lua"] {
        fs::remove_file(game.path(name)).unwrap();
    }
    game.neap(&["pack", "--out", "dist"])
        .failure(1, "art/tiles.tsx:3: needs a file that cannot be packed: 'art/tiles.png' was not found")
        .failure(1, "art/blob.json: needs a file that cannot be packed: 'art/blob.png' was not found")
        .failure(1, "art/a.tree.json: needs a file that cannot be packed: 'art/b.tree.json' was not found")
        .failure(1, "levels/a.scene.toml:4: needs a file that cannot be packed: 'scripts/ai/bat.lua' was not found");
}

#[test]
fn data_brings_its_schema_and_the_files_that_it_names() {
    let game = with_files(&["art/big bat.png", "art/panel.png", "art/panel.psd", "art/a.key", "db/items.csv"])
        .with("pack.toml", rule("db", "all") + "include = 'bats.csv|theme'")
        .with("db/bats.csv", "picture,drop\r\nstring,ref(items.csv)\r\nart/big bat.png,art/none.png\r\n")
        .with("db/bats.schema.toml", "")
        .with("db/theme.toml", "image = 'art/panel.png'\nsource = 'art/panel.psd'\nkey = 'art/a.key'");
    let files = "art/big bat.png art/panel.png db/bats.csv db/bats.schema.toml db/items.csv db/theme.toml";
    assert_bundles(&game, &[("db", files)]);
}

#[test]
fn an_earlier_export_stays_out_and_a_copy_of_its_notices_does_not() {
    let game = with_files(&["assets/NEAP-NOTICES.txt"]);
    game.neap(&["export", "--out", "assets/out"]).success();
    assert_bundles(&game, &[("assets", "assets/NEAP-NOTICES.txt")]);
}

#[test]
fn a_missing_dependency_names_who_wanted_it_unless_it_is_mounted() {
    let game = with_files(&["assets/bat.png"]).with("assets/a.prefab.toml", format!("\n{}", sprite("assets/Bat.png")));
    let message =
        "assets/a.prefab.toml:2: needs a file that cannot be packed: 'assets/Bat.png' has the wrong letter case";
    game.neap(&["pack", "--out", "dist"]).failure(1, message);
    assert!(!game.path("dist").exists());
    game.write("assets/a.prefab.toml", sprite("dlc/bat.png"));
    game.write("pack.toml", "mounted = '^dlc/'");
    assert_bundles(&game, &[("assets", "assets/a.prefab.toml assets/bat.png")]);
}

#[test]
fn circles_and_long_chains_are_packed_once() {
    let link = |to: &str| format!("prefab = 'art/{to}.prefab.toml'");
    let game = Game::new("")
        .with("pack.toml", rule("levels", "all"))
        .with("levels/one.scene.toml", link("a"))
        .with("levels/two.scene.toml", link("b"))
        .with("art/a.prefab.toml", link("b"))
        .with("art/b.prefab.toml", link("a"));
    let scenes = [("scene/levels/one", "levels/one.scene.toml"), ("scene/levels/two", "levels/two.scene.toml")];
    assert_bundles(&game, &[scenes[0], scenes[1], ("shared/art/a.prefab.toml", "art/a.prefab.toml art/b.prefab.toml")]);

    game.write("levels/two.scene.toml", link("0"));
    (0..2000)
        .for_each(|number| game.write(&format!("art/{number}.prefab.toml"), link(&((number + 1) % 2000).to_string())));
    game.neap(&["pack", "--out", "dist"]).success();
    assert_eq!(manifest(&game).bundles.iter().map(|bundle| bundle.files.len()).collect::<Vec<_>>(), [3, 2001, 1]);
}

#[cfg(unix)]
#[test]
fn a_link_back_up_is_not_followed() {
    let game = with_files(&["assets/a.txt"]);
    std::os::unix::fs::symlink(game.path("assets"), game.path("assets/again")).unwrap();
    assert_bundles(&game, &[("assets", "assets/a.txt")]);
}

#[test]
fn bundles_whose_names_look_alike_get_files_of_their_own() {
    let paths = ["art/a b.txt", "art/a-b.txt", "art/a/b.txt", "art/森.txt", "art/海.txt"];
    let game = with_files(&paths).with("pack.toml", rule("art", "per_file"));
    game.write("scripts/main.lua", "for _, path in ipairs(neap.args) do assert(neap.fs.read(path) == path) end");
    assert_bundles(&game, &paths.map(|path| (path, path)));
    game.run(1, &[&["dist", "--"], &paths[..]].concat()).success();
}

#[test]
fn a_mistake_in_the_rules_names_its_line() {
    let game = with_files(&["art/a.png"]);
    for (rules, message) in [
        (rule("art", "each"), "pack.toml:3: unknown variant `each`, expected one of `per_file`, `all`, `top_level`"),
        (rule("art", "all") + "includes = 'a'", "pack.toml:4: unknown field `includes`"),
        (rule("art", "all") + "include = '*.png'", r"for names like *.png, write \.png$"),
        (rule("art", "all") + r#"include = "\.png""#, "put an expression in 'single quotes'"),
        (rule("arts", "all"), "pack.toml: rule 1: 'arts' was not found; did you mean 'art'?"),
        (rule("../art", "all"), "pack.toml:2: '../art' is not a valid path"),
        ("[[groups]]\ninclude = 'art'".into(), "pack.toml:2: a group's 'include' needs a capture"),
        ("names.scene = '{0}'".into(), "pack.toml:1: a name format has {name} in it"),
        ("version = 2".into(), "pack.toml:1: 'version' is 2, and this Neap reads version 1"),
    ] {
        game.write("pack.toml", rules);
        game.neap(&["pack", "--dry-run"]).failure(1, message);
    }
    game.write("mine.json", "\u{feff}{\r\n\"rules\": [{ \"folder\": \"art\" }]\r\n}");
    game.neap(&["pack", "--dry-run", "--rules", "mine.json"]).failure(1, "mine.json:2: missing field `packing`");
    game.neap(&["pack", "--dry-run", "--rules", "none.toml"]).failure(2, "cannot read the rules in none.toml");
}

#[test]
fn the_manuals_rules_are_good() {
    let page = fs::read_to_string(repository().join("docs/packing.md")).unwrap();
    let rules = page.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let game = with_files(&["assets/music/a.ogg"]).with("assets/levels/a.scene.toml", "").with("pack.toml", rules);
    let expected =
        [("assets/music/a.ogg", "assets/music/a.ogg"), ("level/assets/levels/a", "assets/levels/a.scene.toml")];
    assert_bundles(&game, &expected);
}
