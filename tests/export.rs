//! `neap export`, and the executables that it makes.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;

use neap_core::vfs::Source;

use crate::examples::games_with;
use crate::support::{Game, Outcome, Running, repository};

fn export(game: &Game, options: &[&str]) {
    game.neap(&[&["export", "--out", "dist"], options].concat()).success();
}

/// Runs the export of the game with this id.
fn play(game: &Game, id: &str, options: &[&str]) -> Outcome {
    let executable = game.path(&format!("dist/{id}{EXE_SUFFIX}"));
    let arguments = [&["--headless", "--user-dir", "saves", "--frames", "20"], options].concat();
    Running::start(&mut game.program(&executable, &arguments)).finish()
}

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    names.into_iter().map(|name| name.into_string().unwrap()).collect()
}

#[test]
fn every_game_looks_the_same_from_its_folder_its_pack_and_its_export() {
    for folder in games_with("scripts/main.lua").into_iter().chain([repository().into()]) {
        let (scratch, folder) = (Game::empty(), folder.to_str().unwrap());
        scratch.neap(&["pack", folder, "--out", "pack"]).success();
        export(&scratch, &[folder]);
        let manifest = neap_pack::Manifest::parse(scratch.read("pack/manifest.json").as_bytes()).unwrap();
        let is_the_games = |path: &String| ["scripts/", "assets/", "game.toml"].iter().any(|top| path.starts_with(top));
        assert!(manifest.bundles.iter().flat_map(|bundle| &bundle.files).all(is_the_games), "{manifest:#?}");

        let loose = scratch.run(20, &[folder, "--seed", "1", "--user-dir", "one", "--screenshot", "loose.png"]);
        let packed = scratch.run(20, &["pack", "--seed", "1", "--user-dir", "two", "--screenshot", "packed.png"]);
        let exported = play(&scratch, &manifest.id, &["--seed", "1", "--screenshot", "exported.png"]);
        for outcome in [loose, packed, exported] {
            outcome.success();
        }
        let picture = scratch.image("loose.png");
        assert!(picture == scratch.image("packed.png"), "the pack of {folder} looks different");
        assert!(picture == scratch.image("exported.png"), "the export of {folder} looks different");
    }
}

#[test]
fn an_export_is_one_file_and_its_notices_and_is_not_neap() {
    let game = Game::new("print(neap.fs.read('assets/a.txt'), #neap.args)").with("assets/a.txt", "hidden words");
    game.write("game.toml", "id = 'bats.2'");
    game.write("my.secret", "a secret of some length");
    export(&game, &["--secret", "my.secret"]);
    assert_eq!(names(&game.path("dist")), ["NEAP-NOTICES.txt".into(), format!("bats.2{EXE_SUFFIX}")]);
    fs::remove_dir_all(game.path("assets")).unwrap();
    assert_eq!(play(&game, "bats.2", &[]).success(), "hidden words\t0\n");
    assert!(!game.path("saves/crash.log").exists());
    for refused in ["run", "--control", "--stats"] {
        play(&game, "bats.2", &[refused]).failure(2, "unexpected argument");
    }
    let executable = format!("dist/bats.2{EXE_SUFFIX}");
    game.neap(&["export", "--out", "again", "--runtime", &executable]).failure(2, "it is an exported game");

    // A Mach-O binary cannot be marked as an export.
    if !cfg!(target_os = "macos") {
        let file = fs::File::options().write(true).open(game.path(&executable)).unwrap();
        file.set_len(file.metadata().unwrap().len() - 100).unwrap();
        drop(file);
        play(&game, "bats.2", &[]).failure(1, "is damaged (its end is missing); install the game again");
    }
}

#[test]
fn errors_go_to_the_crash_log_and_only_one_in_main_ends_the_game() {
    let main = "local Bat = neap.manager('Bat')\nfunction Bat:update() error('no wings') end\n\
        neap.timer.after(0.2, function() print('still here') end)";
    let game = Game::new(main);
    export(&game, &[]);
    assert_eq!(play(&game, "game", &[]).success(), "still here\n");
    game.write("scripts/main.lua", "error('no cave')");
    export(&game, &[]);
    play(&game, "game", &[]).failure(1, "no cave");
    let log = game.read("saves/crash.log");
    for text in ["info: game 0.0.0 as shipped", "scripts/main.lua:2: no wings", "scripts/main.lua:1: no cave"] {
        assert!(log.contains(text), "no {text:?} in:\n{log}");
    }
}

#[test]
fn a_renamed_neap_is_taken_for_a_game_only_if_its_name_is_another_word() {
    let game = Game::empty();
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let start_as = |name: &str| {
        let executable = folder.path().join(format!("{name}{EXE_SUFFIX}"));
        fs::hard_link(env!("CARGO_BIN_EXE_neap"), &executable).unwrap();
        Running::start(&mut game.program(&executable, &[])).finish()
    };
    for name in ["neap-0.1.0", "Neap (1)"] {
        start_as(name).failure(2, "Usage: neap <COMMAND>");
    }
    start_as("neapolis").failure(1, "neapolis.game is missing");
}

#[test]
fn a_separate_game_lies_beside_the_unchanged_runtime() {
    let game = Game::new("print('mine')");
    export(&game, &["--separate"]);
    let executable = game.path(&format!("dist/game{EXE_SUFFIX}"));
    assert!(fs::read(executable).unwrap() == fs::read(env!("CARGO_BIN_EXE_neap")).unwrap());
    assert_eq!(play(&game, "game", &[]).success(), "mine\n");
    game.write("dist/game.game", fs::read(repository().join("tests/fixtures/pack-1/export.game")).unwrap());
    assert_eq!(play(&game, "game", &[]).success(), "first\t10000\n");
    let first = fs::read(game.path("dist/game.game")).unwrap();
    game.write("dist/game.game", [&first[..first.len() - 1], b"2"].concat());
    play(&game, "game", &[]).failure(1, "game.game has version 2 of the format, and this Neap reads 1");
    game.write("dist/game.game", first);
    fs::rename(game.path("dist/game.game"), game.path("lost")).unwrap();
    play(&game, "game", &[]).failure(1, "game.game is missing; keep it beside this program");
    fs::rename(game.path("lost"), game.path("dist/game.game")).unwrap();
    export(&game, &[]);
    assert!(!game.path("dist/game.game").exists());
    assert_eq!(play(&game, "game", &[]).success(), "mine\n");
}

/// A file that begins with `header` and has the mark of a Neap of this version.
fn runtime(header: &[u8], version: &str) -> Vec<u8> {
    let mut bytes = vec![0; 1021];
    bytes[..header.len()].copy_from_slice(header);
    let mark = format!("\u{1}neap runtime 1\u{2}\0{version}");
    bytes[512..][..mark.len()].copy_from_slice(mark.as_bytes());
    bytes
}

fn main_script(executable: &Path) -> Vec<u8> {
    neap_pack::export::own_game(executable).unwrap().unwrap().read("scripts/main.lua").unwrap()
}

#[test]
fn a_windows_export_opens_no_console_and_can_be_signed() {
    // The optional header is at 88, with the subsystem at 156 and the signature's entry at 232.
    let sign = |mut bytes: Vec<u8>| {
        let entry = [(bytes.len() as u32).to_le_bytes(), 9_u32.to_le_bytes()].concat();
        bytes[232..240].copy_from_slice(&entry);
        [&bytes[..], b"signature"].concat()
    };
    let header = [&b"MZ"[..], &[0; 58], &[64, 0, 0, 0], b"PE\0\0", &[0; 20], &[0x0b, 2]].concat();
    let game = Game::new("-- mine").with("neap.exe", sign(runtime(&header, env!("CARGO_PKG_VERSION"))));
    export(&game, &["--runtime", "neap.exe"]);
    let bytes = fs::read(game.path("dist/game.exe")).unwrap();
    assert_eq!((bytes[156], &bytes[232..240], bytes.len() % 8), (2, &[0; 8][..], 0));
    assert!(bytes[1021..].starts_with(b"NEAPBNDL"));
    game.write("dist/game.exe", sign(bytes));
    assert_eq!(main_script(&game.path("dist/game.exe")), b"-- mine");
}

#[test]
fn a_macos_export_changes_no_signed_byte() {
    let binary = runtime(&[0xcf, 0xfa, 0xed, 0xfe], env!("CARGO_PKG_VERSION"));
    let game = Game::new("-- mine").with("neap-mac", &binary);
    export(&game, &["--runtime", "neap-mac"]);
    assert!(fs::read(game.path("dist/game")).unwrap().starts_with(&binary));
    assert_eq!(main_script(&game.path("dist/game")), b"-- mine");
}

#[test]
fn a_wrong_runtime_or_a_file_in_the_way_is_refused() {
    let game = Game::new("").with("old", runtime(b"\x7fELF", "0.0.9")).with("other", b"\x7fELF and no more");
    let refused = |runtime: &str, message: &str| {
        game.neap(&["export", "--out", "dist", "--runtime", runtime]).failure(2, message);
    };
    refused("old", concat!("cannot export from old: it is Neap 0.0.9, and this is Neap ", env!("CARGO_PKG_VERSION")));
    refused("other", "it is not a Neap binary");
    refused("scripts", "it is not a file");
    game.write("good", runtime(b"\x7fELF", env!("CARGO_PKG_VERSION")));
    game.write("dist/game", "mine");
    refused("good", "game is in the way, and Neap did not write it");
    assert_eq!((names(&game.path("dist")), game.read("dist/game")), (vec!["game".into()], "mine".into()));
}

#[test]
fn the_notices_are_those_of_the_locked_crates() {
    let read = |path: &str| fs::read_to_string(repository().join(path)).unwrap();
    let checksums: String = read("Cargo.lock").lines().filter(|line| line.starts_with("checksum = ")).collect();
    let (notices, edition) = (read("host/app/notices.txt"), crc32fast::hash(checksums.as_bytes()));
    assert!(notices.contains(&format!("Edition {edition:08x}.")), "Cargo.lock has changed; run tools/notices.py");
    for text in ["Mike Pall", "Bitstream Vera Fonts Copyright", "\nwgpu ", "Mozilla Public License Version 2.0"] {
        assert!(notices.contains(text), "the notices lack {text:?}");
    }
}
