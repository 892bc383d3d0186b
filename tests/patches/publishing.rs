//! `neap patch`.

use std::fs;

use neap_pack::Hash;

use super::{Studio, files_in};
use crate::support::Game;

#[test]
fn a_key_is_private_and_never_replaces_a_file() {
    let game = Game::new("");
    let printed = game.neap(&["patch", "keygen", "assets/notes.txt"]).success();
    let key = game.read("assets/notes.txt");
    assert!(!printed.contains(&key[key.len() - 30..key.len() - 1]));
    game.neap(&["patch", "keygen", "assets/notes.txt"]).failure(2, "a key never replaces a file");
    assert_eq!(game.read("assets/notes.txt"), key);
    assert_ne!(game.neap(&["patch", "keygen", "second"]).success(), printed);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&game.path("second").metadata().unwrap()) & 0o777, 0o600);

    game.write("game.toml", printed);
    game.neap(&["pack", "--out", "../pack"]).success();
    assert!(!game.read("../pack/manifest.json").contains("notes.txt"));
    game.write("game.toml", format!("patch.public_key = '{}'", key.trim()));
    let outcome = game.neap(&["check"]).failure(1, "must be the 64 digits that `neap patch keygen` printed");
    assert!(!outcome.stderr.contains(key.trim()));
}

#[test]
fn files_are_named_by_their_hashes_and_only_the_pointer_changes() {
    let studio = Studio::new();
    studio.release("1.1.0");
    let before = files_in(&studio.path("cdn/files"));
    studio.release("1.2.0");
    let after = files_in(&studio.path("cdn/files"));
    assert!(after.len() > before.len() && before.iter().all(|file| after.contains(file)));
    for file in after {
        assert!(file.ends_with(format!("{}.bin", Hash::of(&fs::read(&file).unwrap()))), "{file:?}");
    }
    let pointer = fs::read(studio.path("cdn/latest.json")).unwrap();
    assert!(studio.sign(&[]).success().starts_with("Published cave 1.2.0 to ../cdn: 0 of "));
    assert_eq!(fs::read(studio.path("cdn/latest.json")).unwrap(), pointer);
    assert_eq!(files_in(&studio.path("cdn")).len(), 2);
}

#[test]
fn a_release_that_no_player_could_take_is_refused_and_the_pointer_stays() {
    let studio = Studio::new();
    studio.release("1.10.0");
    let pointer = fs::read(studio.path("cdn/latest.json")).unwrap();
    studio.set_noise("other");
    for version in ["1.10.0", "1.9.0", "1.10.0-rc.1"] {
        studio.pack(version, "../pack");
        studio.sign(&[]).failure(2, &format!("has version 1.10.0, so no player would take {version}"));
    }
    studio.pack("winter", "../pack");
    studio.sign(&[]).failure(2, "the version \"winter\" has no order");

    studio.pack("2.0.0", "../pack");
    studio.sign(&["--needs", "2"]).failure(2, "must be an older one");
    let noise = files_in(&studio.path("pack")).into_iter().max_by_key(|file| file.metadata().unwrap().len()).unwrap();
    let mut bytes = fs::read(&noise).unwrap();
    bytes[1000] ^= 1;
    fs::write(&noise, bytes).unwrap();
    studio.sign(&[]).failure(1, "is missing or damaged; pack again");

    studio.game.write("game.toml", studio.game.read("game.toml").replace("'cave'", "'mine'"));
    studio.game.neap(&["pack", "--out", "../pack"]).success();
    studio.sign(&[]).failure(2, "has the releases of 'cave', not of 'mine'");

    fs::remove_file(studio.path("key")).unwrap();
    studio.sign(&[]).failure(2, "cannot use the key in ../key");
    let other = studio.game.neap(&["patch", "keygen", "../key"]).success();
    studio.sign(&[]).failure(2, other.lines().last().unwrap());
    studio.game.neap(&["patch", "publish", ".", "--key", "../key", "--out", "../cdn"]).failure(2, "no pack at .");
    assert_eq!(fs::read(studio.path("cdn/latest.json")).unwrap(), pointer);
}
