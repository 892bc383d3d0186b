//! Writing a pack's files, and playing them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::{fs, io};

use neap::pack::{BundleReader, FolderReader, Pack};
use neap::{Engine, Files, Options, Source};

use crate::pack_rules::manifest;
use crate::support::{Game, repository};

const SECRET: &str = "the fixture's own secret";
const PRINT_BOTH: &str = "print(assert(neap.fs.read('assets/a/one.txt')), #assert(neap.fs.read('assets/b/long.txt')))";

fn small_game() -> Game {
    let long = "a line that repeats\n".repeat(500);
    Game::new(PRINT_BOTH).with("assets/a/one.txt", "first").with("assets/b/long.txt", long).with("my.secret", SECRET)
}

fn pack(game: &Game, options: &[&str]) -> String {
    game.neap(&[&["pack", "--out", "dist"], options].concat()).success()
}

fn contents(game: &Game) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(game.path("dist")).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())).collect()
}

#[test]
fn the_same_game_gives_the_same_bytes_whatever_was_there() {
    for options in [&[][..], &["--hashed-names"], &["--secret", "my.secret"]] {
        let (fresh, reused) = (small_game(), small_game().with("assets/c/gone.txt", "x"));
        pack(&reused, &["--hashed-names"]);
        pack(&reused, &[]);
        fs::remove_dir_all(reused.path("assets/c")).unwrap();
        pack(&fresh, options);
        pack(&reused, options);
        assert_eq!(contents(&fresh), contents(&reused), "{options:?}");
    }
}

#[test]
fn only_changed_or_damaged_bundles_are_written_again() {
    let game = small_game();
    assert!(pack(&game, &[]).ends_with(" in dist: 3 written, 0 unchanged\n"));
    let kept = fs::File::options().write(true).open(game.path("dist/assets-b.bundle")).unwrap();
    kept.set_modified(std::time::UNIX_EPOCH).unwrap();
    game.write("assets/a/one.txt", "later");
    assert!(pack(&game, &[]).ends_with("1 written, 2 unchanged\n"));
    assert_eq!(game.path("dist/assets-b.bundle").metadata().unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
    game.write("dist/assets-a.bundle", "spoilt");
    assert!(pack(&game, &[]).ends_with("1 written, 2 unchanged\n"));
    assert_eq!(game.run(1, &["dist"]).success(), "later\t10000\n");
}

#[test]
fn game_toml_is_in_the_manifest_so_a_new_version_changes_no_bundle() {
    for options in [&[][..], &["--secret", "my.secret"]] {
        let game = small_game().with("scripts/main.lua", "print((neap.fs.read('game.toml')))");
        game.write("game.toml", "version = '1'");
        pack(&game, options);
        game.write("game.toml", "version = '2'");
        assert!(pack(&game, options).ends_with("0 written, 3 unchanged\n"));
        let play = || game.run(1, &[&["dist"], options].concat());
        assert_eq!(play().success(), "version = '2'\n");

        let text = game.read("dist/manifest.json");
        assert_eq!(text.contains("\"76657273696f6e203d20273227"), options.is_empty());
        game.write("dist/manifest.json", text.replace("\"bytes\": \"", "\"bytes\": \"20"));
        play().failure(1, "manifest.json is damaged: its settings differ from those that were packed");
    }
}

#[test]
fn hashed_names_follow_the_contents() {
    let game = small_game();
    pack(&game, &["--hashed-names"]);
    let bundle = &manifest(&game).bundles[0];
    assert_eq!(bundle.file, format!("assets-a.{:.16}.bundle", neap_pack::Hash::of(&contents(&game)[&bundle.file])));
    assert_eq!(game.run(1, &["dist"]).success(), "first\t10000\n");
}

#[test]
fn other_files_in_the_output_are_never_touched() {
    let game = small_game().with("dist/readme.txt", "mine").with("dist/other.bundle", "mine");
    pack(&game, &[]);
    assert_eq!(game.read("dist/readme.txt") + &game.read("dist/other.bundle"), "minemine");
    for name in ["manifest.json", "scripts.bundle"] {
        let game = small_game().with(&format!("dist/{name}"), "{}");
        game.neap(&["pack", "--out", "dist"]).failure(2, &format!("{name} is in the way, and Neap did not write it"));
        assert_eq!(contents(&game), [(name.into(), b"{}".into())].into());
    }
    for out in [".", "assets", "assets/a", "scripts"] {
        game.neap(&["pack", "--out", out]).failure(2, "it holds a game's own files");
    }
    game.neap(&["pack", "dist", "--out", "again"]).failure(2, "it is a pack; name the folder that it was made from");
}

#[test]
fn a_pack_of_a_newer_format_is_left_alone_and_a_damaged_one_is_replaced() {
    let game = small_game();
    pack(&game, &[]);
    let good = contents(&game);
    game.write("dist/manifest.json", r#"{ "format": "neap-pack", "version": 2, "parts": [] }"#);
    let newer = contents(&game);
    game.neap(&["pack", "--out", "dist"]).failure(2, "has version 2 of the format, which a newer Neap wrote");
    assert_eq!(contents(&game), newer);
    game.write("dist/manifest.json", r#"{ "format": "neap-pack", "vers"#);
    pack(&game, &[]);
    assert_eq!(contents(&game), good);
}

#[test]
fn a_pack_that_stops_at_any_step_is_playable_and_the_next_finishes_it() {
    let (game, later) = (small_game(), small_game().with("assets/a/one.txt", "later"));
    pack(&game, &[]);
    pack(&later, &[]);
    let (changed, new) = (&manifest(&later).bundles[0], contents(&later));
    game.write("dist/unfinished.staged", "half");
    game.write(&format!("dist/{}.staged", changed.hash), &new[&changed.file]);
    assert_eq!(game.run(1, &["dist"]).success(), "first\t10000\n");
    game.write("dist/manifest.json", &new["manifest.json"]);
    assert_eq!(game.run(1, &["dist"]).success(), "later\t10000\n");

    game.write("assets/a/one.txt", "later");
    assert!(pack(&game, &[]).ends_with("0 written, 3 unchanged\n"));
    assert_eq!(contents(&game), new);
}

#[test]
fn a_failure_after_some_bundles_leaves_the_old_pack() {
    let game = small_game().with("dist/assets-c.bundle", "mine");
    pack(&game, &[]);
    let before = contents(&game);
    game.write("assets/a/one.txt", "later");
    game.write("assets/c/new.txt", "");
    game.neap(&["pack", "--out", "dist"]).failure(2, "assets-c.bundle is in the way");
    assert_eq!(contents(&game), before);
}

#[test]
fn damage_is_an_error_that_names_the_file() {
    let game = small_game();
    pack(&game, &[]);
    let good = contents(&game);
    game.write("dist/assets-a.bundle", &good["assets-a.bundle"][..20]);
    let cut =
        "cannot read 'assets/a/one.txt': the bundle assets-a.bundle is damaged: it has 20 bytes, and should have 88";
    game.run(1, &["dist"]).failure(1, cut);
    fs::remove_file(game.path("dist/scripts.bundle")).unwrap();
    game.run(1, &["dist"]).failure(1, "the bundle scripts.bundle is missing");

    let text = String::from_utf8(good["manifest.json"].clone()).unwrap();
    for (changed, message) in [
        (text[..200].into(), "cannot play dist: manifest.json is damaged: EOF"),
        (text.replace("\"version\": 1", "\"version\": 2"), "has version 2 of the format, and this Neap reads 1"),
        (text.replace("scripts.bundle", "../scripts.bundle"), "is not a valid name for a bundle's file"),
        (text.replace("\"id\": \"game\"", "\"id\": \"../x\""), "the id \"../x\" is not valid"),
        (text.replace("assets/a/one.txt", "../one.txt"), "\"../one.txt\" is not a valid path"),
        (text.replace("assets/a/one.txt", "assets/b"), "it has \"assets/b/long.txt\" twice"),
    ] {
        game.write("dist/manifest.json", changed);
        game.run(1, &["dist"]).failure(1, message);
    }
}

#[test]
fn no_changed_byte_of_a_bundle_goes_unnoticed() {
    let game = small_game();
    for (options, secret) in [(&[][..], None), (&["--secret", "my.secret"], Some(SECRET))] {
        pack(&game, options);
        let good = &contents(&game)["assets-b.bundle"];
        for place in 0..good.len() {
            let mut bytes = good.clone();
            bytes[place] ^= 0x80;
            game.write("dist/assets-b.bundle", bytes);
            let pack = Pack::open_folders(&[game.path("dist")], secret).unwrap();
            let error = pack.read("assets/b/long.txt").unwrap_err().to_string();
            assert!(error.starts_with("the bundle assets-b.bundle is damaged: "), "{error}");
        }
    }
}

#[test]
fn an_encrypted_pack_hides_its_contents_and_needs_its_secret() {
    let game = small_game().with("other.secret", "not the one that was used").with("short.secret", "short");
    pack(&game, &["--secret", "my.secret"]);
    assert!(contents(&game).values().all(|bytes| !String::from_utf8_lossy(bytes).contains("first")));
    game.write("my.secret", format!("\u{feff}{SECRET}\r\n"));
    assert_eq!(game.run(1, &["dist", "--secret", "my.secret"]).success(), "first\t10000\n");
    game.run(1, &["dist"]).failure(2, "the pack is encrypted, and no secret was given");
    game.run(1, &["dist", "--secret", "other.secret"]).failure(2, "the pack is encrypted with another secret");
    game.neap(&["pack", "--dry-run", "--secret", "short.secret"]).failure(2, "at least 16 characters");
}

#[cfg(target_os = "linux")]
#[test]
fn a_pack_keeps_the_id_that_its_folder_gave() {
    let game = Game::new("neap.fs.write('user/seen', 'yes')");
    pack(&game, &[]);
    game.run(1, &["dist"]).success();
    assert!(game.home().join(".local/share/neap/game/seen").exists());
}

#[test]
fn each_bundle_comes_from_the_first_search_path_that_has_it() {
    let (shipped, patch) = (small_game(), small_game().with("assets/a/one.txt", "later"));
    pack(&shipped, &[]);
    pack(&patch, &[]);
    patch.write("dist/assets-b.bundle", "another bundle of that name");
    let pack = Pack::open_folders(&[patch.path("nowhere"), patch.path("dist"), shipped.path("dist")], None).unwrap();
    assert_eq!(pack.read("assets/a/one.txt").unwrap(), b"later");
    assert_eq!(pack.read("assets/b/long.txt").unwrap().len(), 10_000);
}

/// Notes the name of each file that is read.
struct Noting(FolderReader, Mutex<Vec<String>>);

impl BundleReader for Noting {
    fn size(&self, name: &str) -> io::Result<Option<u64>> {
        self.0.size(name)
    }

    fn read_at(&self, name: &str, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.1.lock().unwrap().push(name.into());
        self.0.read_at(name, offset, buffer)
    }
}

#[test]
fn a_program_supplies_its_own_reader_and_only_what_is_used_is_read() {
    let game = small_game().with("scripts/main.lua", "assert(#neap.fs.list('assets') == 2)");
    pack(&game, &[]);
    let reader = Arc::new(Noting(FolderReader::new(game.path("dist")), Mutex::default()));
    let pack = Pack::open(vec![reader.clone()], None).unwrap();
    assert_eq!(std::mem::take(&mut *reader.1.lock().unwrap()), ["manifest.json"]);
    Engine::start(Files::from_pack(pack), Options::new().user_dir(game.home())).unwrap();
    let mut read = reader.1.lock().unwrap();
    read.dedup();
    assert_eq!(*read, ["scripts.bundle"]);
}

#[test]
fn packs_of_version_1_still_play() {
    let (game, fixtures) = (small_game(), repository().join("tests/fixtures/pack-1"));
    let path = |name: &str| fixtures.join(name).into_os_string().into_string().unwrap();
    assert_eq!(game.run(1, &[&path("plain")]).success(), "first\t10000\n");
    assert_eq!(game.run(1, &[&path("encrypted"), "--secret", "my.secret"]).success(), "first\t10000\n");
}

#[test]
fn a_bundle_has_the_documented_bytes() {
    let game = small_game().with("assets/a/two.txt", "first");
    pack(&game, &[]);
    let entry = |path: &[u8]| {
        let (offset, length) = (12_u64.to_le_bytes(), 5_u32.to_le_bytes());
        [&[16, 0], path, &offset, &length, &length, &[0], &neap_pack::Hash::of(b"first").0].concat()
    };
    let index = [entry(b"assets/a/one.txt"), entry(b"assets/a/two.txt")].concat();
    let expected = [&b"NEAPBNDL\x01\0\0\0first"[..], &index, &(index.len() as u32).to_le_bytes()].concat();
    assert_eq!(contents(&game)["assets-a.bundle"], expected);
    assert_eq!(manifest(&game).bundles[0].index, neap_pack::Hash::of(&index));
}
