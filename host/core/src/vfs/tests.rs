use std::fs;
use std::io::{Cursor, Write as _};

use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use super::*;
use crate::door::{MemoryDoor, SystemDoor};

type Files<'a> = &'a [(&'a str, &'a str)];

fn empty() -> Vfs {
    Vfs::new(Arc::new(MemoryDoor::new()))
}

fn memory(files: Files) -> MemorySource {
    let source = MemorySource::new();
    files.iter().for_each(|(path, text)| source.insert(path, *text).unwrap());
    source
}

fn folder(files: Files) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn zip(files: Files) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        writer.start_file(*path, SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn over(source: impl Source + 'static) -> Vfs {
    let vfs = empty();
    vfs.mount(source, "").unwrap();
    vfs
}

fn over_zip(bytes: Vec<u8>) -> Vfs {
    over(ZipSource::new(Cursor::new(bytes)).unwrap())
}

fn with_each_source(files: Files, check: impl Fn(&Vfs)) {
    check(&over(memory(files)));
    check(&over(FolderSource::new(folder(files).path())));
    check(&over_zip(zip(files)));
}

fn with_each_door(check: impl Fn(&Vfs)) {
    check(&empty());
    check(&Vfs::new(Arc::new(SystemDoor::new(folder(&[]).path().join("not/yet")))));
}

fn text(vfs: &Vfs, path: &str) -> String {
    String::from_utf8(vfs.read(path).unwrap()).unwrap()
}

fn message<T: std::fmt::Debug>(result: Result<T, VfsError>) -> String {
    result.unwrap_err().to_string()
}

mod paths {
    use super::*;

    #[test]
    fn every_source_reads_and_lists_alike() {
        with_each_source(&[("b/c.txt", "c"), ("b/a/d.txt", ""), ("a.txt", "a")], |vfs| {
            assert_eq!(text(vfs, "./b//c.txt"), "c");
            assert_eq!(vfs.list("").unwrap(), ["a.txt", "b", "user"]);
            assert_eq!(vfs.list("b/").unwrap(), ["a", "c.txt"]);
            assert_eq!(vfs.entry("b/a"), Ok(Some(Entry::Folder)));
            assert_eq!(vfs.entry("a.txt/b"), Ok(None));
            assert_eq!(message(vfs.read("b")), "cannot read 'b': it is a folder");
            assert_eq!(message(vfs.list("a.txt")), "cannot list 'a.txt': it is a file");
        });
    }

    #[test]
    fn a_wrong_case_names_the_right_spelling() {
        with_each_source(&[("assets/Über/Ship.png", "")], |vfs| {
            assert_eq!(vfs.exists("assets/Über/ship.png"), Ok(false));
            let error = vfs.read("Assets/über/ship.PNG").unwrap_err();
            assert!(error.is_mistake());
            assert_eq!(
                error.to_string(),
                "'Assets/über/ship.PNG' has the wrong letter case: it is spelt 'assets/Über/Ship.png'"
            );
        });
    }

    #[test]
    fn a_missing_path_names_the_nearest() {
        with_each_source(&[("assets/ship.png", ""), ("assets/a.webp", "")], |vfs| {
            for path in ["assets/shp.png", "asset/ship.png", "assets/ship", "assets/ship.jpeg", "ship.png"] {
                assert_eq!(message(vfs.read(path)), format!("'{path}' was not found; did you mean 'assets/ship.png'?"));
            }
            assert_eq!(
                message(vfs.read("assets/a.png")),
                "'assets/a.png' was not found; did you mean 'assets/a.webp'?"
            );
            assert_eq!(message(vfs.read("assets/moon.png")), "'assets/moon.png' was not found");
        });
    }

    #[test]
    fn both_unicode_forms_of_a_name_are_one_name() {
        with_each_source(&[("cafe\u{301}/船.txt", "1"), ("th\u{e9}.txt", "2")], |vfs| {
            assert_eq!(text(vfs, "caf\u{e9}/船.txt"), "1");
            assert_eq!(text(vfs, "the\u{301}.txt"), "2");
            assert_eq!(vfs.list("").unwrap(), ["caf\u{e9}", "th\u{e9}.txt", "user"]);
        });
    }

    #[test]
    fn paths_that_could_leave_a_mount_are_refused() {
        let long = "é".repeat(MAX_PATH_BYTES);
        for (path, reason) in [
            ("../a.txt", "'..'"),
            ("user/../a.txt", "'..'"),
            ("/a.txt", "absolute"),
            ("C:/a.txt", "absolute"),
            ("c:a.txt", "absolute"),
            ("assets\\a.txt", "backslash"),
            ("a.txt\0", "'a.txt\\u{0}' is not a valid path: it contains a control character"),
            (&long, "longer than 1024 bytes"),
        ] {
            let error = empty().read(path).unwrap_err();
            assert!(error.is_mistake() && error.to_string().contains(reason), "{error}");
        }
    }
}

mod mounts {
    use super::*;

    #[test]
    fn the_latest_wins_and_listings_merge() {
        let vfs = over(memory(&[("assets/a", "old"), ("assets/b", "old"), ("assetsx/c", "old")]));
        vfs.clone().mount(memory(&[("b", "new"), ("c", "new")]), "assets").unwrap();
        vfs.mount(memory(&[("d", "")]), "dlc").unwrap();
        assert_eq!(["assets/a", "assets/b", "assetsx/c"].map(|path| text(&vfs, path)), ["old", "new", "old"]);
        assert_eq!(vfs.list("assets").unwrap(), ["a", "b", "c"]);
        assert_eq!(vfs.list("").unwrap(), ["assets", "assetsx", "dlc", "user"]);
    }

    #[test]
    fn nothing_covers_user_and_mount_points_are_shallow() {
        let vfs = over(memory(&[("user/a", "")]));
        assert_eq!(vfs.exists("user/a"), Ok(false));
        assert!(message(vfs.mount(memory(&[]), "user")).contains("over the player's own files"));
        assert!(message(vfs.mount(memory(&[]), "a/b")).contains("at the root or at a top-level folder"));
    }

    #[test]
    fn a_folder_or_zip_in_the_tree_can_be_mounted() {
        let game = folder(&[("a", "game"), ("mods/red/a", "red")]);
        let vfs = over(FolderSource::new(game.path()));
        vfs.write("user/blue.zip", &zip(&[("a", "blue")])).unwrap();
        for (source, expected) in [("mods/red", "red"), ("user/blue.zip", "blue"), ("mods/red", "red")] {
            vfs.mount_path(source, "").unwrap();
            assert_eq!(text(&vfs, "a"), expected);
        }
        let folders: Vec<_> = vfs.folders().into_iter().map(|mount| mount.folder).collect();
        assert_eq!(folders, [game.path().into(), game.path().join("mods").join("red")]);
        assert!(message(vfs.mount_path("a", "")).starts_with("cannot mount 'a': it is not a whole zip"));
    }

    #[test]
    fn their_number_is_limited() {
        let vfs = empty();
        (0..MAX_MOUNTS).for_each(|_| vfs.mount(memory(&[]), "a").unwrap());
        assert_eq!(message(vfs.mount(memory(&[]), "a")), "cannot mount 'a': there are already 4096 mounts");
    }
}

mod folders {
    use super::*;

    #[test]
    fn changes_on_disk_are_seen_at_once() {
        let game = folder(&[("a", "1")]);
        let vfs = over(FolderSource::new(game.path()));
        assert_eq!(vfs.exists("b"), Ok(false));
        fs::rename(game.path().join("a"), game.path().join("b")).unwrap();
        assert_eq!((vfs.exists("a"), vfs.exists("b")), (Ok(false), Ok(true)));
    }

    #[test]
    fn a_file_over_the_limit_is_refused_unread() {
        let game = folder(&[]);
        fs::File::create(game.path().join("big")).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
        assert!(message(over(FolderSource::new(game.path())).read("big")).contains("over the limit of 512 MiB"));
    }

    #[cfg(unix)]
    #[test]
    fn links_are_followed_only_inside_the_mount() {
        use std::os::unix::fs::symlink;
        let top = folder(&[("game/a", "inside"), ("outside/b", "outside")]);
        let game = top.path().join("game");
        for (target, name) in [("a", "near"), ("../outside", "far"), ("../outside/b", "b"), ("x", "broken")] {
            symlink(target, game.join(name)).unwrap();
        }
        symlink("game", top.path().join("shortcut")).unwrap();
        let vfs = Vfs::new(Arc::new(SystemDoor::new(&game)));
        vfs.mount(FolderSource::new(top.path().join("shortcut")), "").unwrap();
        assert_eq!(text(&vfs, "near"), "inside");
        assert_eq!(vfs.list("").unwrap(), ["a", "near", "user"]);
        for result in [vfs.read("far/b").map(drop), vfs.write("user/b", b""), vfs.write("user/far/c", b"")] {
            let error = result.unwrap_err();
            assert!(error.is_mistake() && error.to_string().contains("leads outside the mounted folder"), "{error}");
        }
        assert_eq!(fs::read_dir(top.path().join("outside")).unwrap().count(), 1);
    }
}

mod zips {
    use super::*;

    /// Overwrites bytes at `offset` into the index record of an archive's first file.
    fn edit_index(mut bytes: Vec<u8>, offset: usize, new: &[u8]) -> Vec<u8> {
        let start = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap() + offset;
        bytes[start..start + new.len()].copy_from_slice(new);
        bytes
    }

    #[test]
    fn names_from_other_tools_work_and_unsafe_ones_are_left_out() {
        const FLAGS: usize = 8;
        let files = [("é", "1"), ("a\\b", "2"), ("../up", ""), ("/root", ""), ("__MACOSX/._a", "")];
        let vfs = over_zip(edit_index(zip(&files), FLAGS, &[0, 0]));
        assert_eq!(vfs.list("").unwrap(), ["a", "user", "é"]);
        assert_eq!(text(&vfs, "a/b"), "2");
    }

    #[test]
    fn the_index_is_not_trusted() {
        const CHECKSUM: usize = 16;
        const SIZE: usize = 24;
        let honest = zip(&[("a", &"x".repeat(10_000))]);
        for (offset, value, reason) in
            [(SIZE, 1 << 30, "over the limit"), (SIZE, 10, "is damaged"), (CHECKSUM, 0, "is damaged")]
        {
            let error = message(over_zip(edit_index(honest.clone(), offset, &u32::to_le_bytes(value))).read("a"));
            assert!(error.contains(reason), "{error}");
        }
    }

    #[test]
    fn damage_gives_an_error_or_the_right_contents() {
        let whole = zip(&[("a/b.txt", "some text, some text")]);
        let mut random = fastrand::Rng::with_seed(1);
        let mut refused = 0;
        for _ in 0..2000 {
            let mut bytes = whole.clone();
            bytes[random.usize(..whole.len())] = random.u8(..);
            match ZipSource::new(Cursor::new(bytes)).and_then(|source| source.read("a/b.txt")) {
                Ok(bytes) => assert_eq!(bytes, b"some text, some text"),
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 500, "{refused}");
    }
}

mod user {
    use super::*;

    #[test]
    fn files_are_written_replaced_listed_and_removed() {
        with_each_door(|vfs| {
            assert_eq!(vfs.list("user"), Ok(vec![]));
            vfs.write("user/saves/é.txt", b"a long one").unwrap();
            vfs.write("user/saves/é.txt", b"short").unwrap();
            assert_eq!(text(vfs, "user/saves/é.txt"), "short");
            assert_eq!(vfs.list("user/saves").unwrap(), ["é.txt"]);
            assert!(message(vfs.remove("user/saves")).contains("not empty"));
            assert_eq!(message(vfs.write("user/saves", b"")), "cannot write 'user/saves': it is a folder");
            assert!(!vfs.write("user/saves/é.txt/a", b"").unwrap_err().is_mistake());
            vfs.remove("user/saves/é.txt").unwrap();
            vfs.remove("user/saves").unwrap();
            assert_eq!(message(vfs.remove("user/saves")), "'user/saves' was not found");
        });
    }

    #[test]
    fn the_folder_appears_with_the_first_write() {
        let top = folder(&[]);
        let vfs = Vfs::new(Arc::new(SystemDoor::new(top.path().join("game"))));
        assert!(vfs.read("user/a").is_err() && !top.path().join("game").exists());
        vfs.write("user/a", b"1").unwrap();
        assert_eq!(fs::read(top.path().join("game/a")).unwrap(), b"1");
    }

    #[test]
    fn only_what_works_on_every_system_can_be_written() {
        with_each_door(|vfs| {
            vfs.write("user/Saves/a", b"1").unwrap();
            for (path, reason) in [
                ("assets/a", "is read-only"),
                ("username/a", "is read-only"),
                ("user", "is read-only"),
                ("user/saves/b", "it is spelt 'user/Saves/b'"),
                ("user/Saves/A", "it is spelt 'user/Saves/a'"),
                ("user/12:30.txt", "cannot contain ':'"),
                ("user/nul.txt", "'NUL' is the name of a device"),
                ("user/a./b", "cannot end with a dot"),
            ] {
                let error = vfs.write(path, b"").unwrap_err();
                assert!(error.is_mistake() && error.to_string().contains(reason), "{error}");
            }
            vfs.write(&format!("user/{}", "n".repeat(MAX_NAME_BYTES)), b"").unwrap();
        });
    }
}
