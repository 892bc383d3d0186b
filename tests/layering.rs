//! Dependencies between the crates point one way.

use std::process::Command;

use serde_json::Value;

use crate::support::repository;

/// A crate may depend only on lower layers. Any crate not named here is a subsystem, so those cannot know each other.
fn layer(name: &str) -> u8 {
    match name {
        "neap-core" | "neap-std-lua" => 0,
        "neap-bindings" => 2,
        "neap-devtools" => 3,
        "neap" => 4,
        _ => 1,
    }
}

/// Libraries, by the start of their name, and the only crate that may name each.
const OWNERS: [(&str, &str); 7] = [
    ("mlua", "neap-bindings"),
    ("luajit", "neap-bindings"),
    ("wgpu", "neap-render"),
    ("rodio", "neap-audio"),
    ("winit", "neap"),
    ("gilrs", "neap"),
    ("evdev", "neap"),
];

/// Each of the workspace's crates with each of its direct dependencies.
fn dependencies() -> Vec<(String, String)> {
    let arguments = ["metadata", "--format-version=1", "--no-deps", "--offline"];
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(repository()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let name = |item: &Value| item["name"].as_str().unwrap().to_owned();
    let mut pairs = Vec::new();
    for package in metadata["packages"].as_array().unwrap() {
        pairs.extend(package["dependencies"].as_array().unwrap().iter().map(|used| (name(package), name(used))));
    }
    pairs
}

#[test]
fn crates_depend_only_on_lower_layers() {
    let ours: Vec<_> = dependencies().into_iter().filter(|(_, used)| used.starts_with("neap")).collect();
    assert!(ours.contains(&("neap".to_owned(), "neap-core".to_owned())));
    for (user, used) in ours {
        assert!(layer(&user) > layer(&used), "{user} must not depend on {used}");
    }
}

#[test]
fn lua_and_each_device_library_belong_to_one_crate() {
    let dependencies = dependencies();
    for (library, owner) in OWNERS {
        let mut users: Vec<_> =
            dependencies.iter().filter(|(_, used)| used.starts_with(library)).map(|(user, _)| user).collect();
        users.dedup();
        assert_eq!(users, [owner], "the users of {library}");
    }
}
