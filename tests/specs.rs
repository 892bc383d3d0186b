//! The engine's own Lua specs.

use crate::support::{Game, repository};

#[test]
fn the_engines_specs_pass() {
    let output = Game::empty().neap(&["test", repository().join("tests/engine").to_str().unwrap()]).success();
    assert!(output.ends_with(" passed, 0 failed\n") && !output.ends_with("\n0 passed, 0 failed\n"), "{output}");
}
