//! `neap run --debug`. The cases are in `tests/debugger`, and use the client with which VS Code's adapters are tested.

use std::process::Command;

use crate::support::{Running, repository};

fn run_cases(file: &str) {
    let folder = repository().join("tests/debugger");
    assert!(folder.join("node_modules").is_dir(), "the client is missing; `./dev test` installs it");
    let mut node = Command::new("node");
    node.arg(file).current_dir(folder).env("NEAP", env!("CARGO_BIN_EXE_neap"));
    Running::start(&mut node).finish().success();
}

#[test]
fn breakpoints_and_steps() {
    run_cases("stopping.js");
}

#[test]
fn stacks_variables_and_evaluation() {
    run_cases("looking.js");
}

#[test]
fn who_may_attach() {
    run_cases("attaching.js");
}
