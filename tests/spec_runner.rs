//! `neap test`: which tests it finds, how it keeps them apart, and its report.

use crate::support::Game;

/// The report of a run that must fail.
#[track_caller]
fn failing(game: &Game) -> String {
    game.neap(&["test"]).failure(1, "").stdout
}

fn with_spec(spec: &str) -> Game {
    Game::new("").with("tests/a_spec.lua", spec)
}

#[test]
fn a_failure_has_its_name_line_values_and_log() {
    let game = with_spec(
        "describe('sums', function()
           it('add', function() assert.equal(2, 1 + 1) end)
           it('carry', function()
             neap.assets.load('a.png') neap.fs.mount('mod')
             assert.equal(10, 9 + 2)
           end)
           it('divide')
         end)",
    );
    let game = game.with("a.png", include_bytes!("engine/assets/bar.png")).with("mod/a.png", "");
    let expected = "\
FAILED tests/a_spec.lua: sums carry
  tests/a_spec.lua:5: assert.equal failed
  expected: 10
       got: 11
  log: error: cannot load 'a.png': the file is empty
pending tests/a_spec.lua: sums divide
1 pending
1 passed, 1 failed
";
    assert_eq!(failing(&game), expected);
}

#[test]
fn an_error_in_the_game_fails_the_test_at_the_games_line() {
    let game = with_spec("it('plays', function()\n neap.test.start()\n neap.test.step()\n end)")
        .with("scripts/main.lua", "local Game = neap.manager('Game')\nfunction Game:update()\n error('boom')\nend");
    let report = failing(&game);
    assert!(report.contains("\n  scripts/main.lua:3: boom\n") && report.contains("tests/a_spec.lua:3"), "{report}");
}

#[test]
fn hooks_run_around_each_test_even_one_that_fails() {
    let game = with_spec(
        "local function say(text) return function() print(text) end end\n\
         after_each(say('outer after')) before_each(say('outer before')) teardown(say('teardown')) setup(say('setup'))\n\
         describe('inner', function()\n\
           before_each(say('before')) after_each(say('after'))\n\
           it('fails', function() finally(say('finally')) error('no') end)\n\
         end)",
    );
    let report = failing(&game);
    assert!(
        report.starts_with("setup\nouter before\nbefore\nfinally\nafter\nouter after\nteardown\nFAILED"),
        "{report}"
    );
}

#[test]
fn a_test_leaves_nothing_for_the_next_or_on_disk() {
    let game = with_spec(
        "for _, name in ipairs({ 'first', 'second' }) do it(name, function()\n\
           assert.same({ 0, false }, { neap.time.frame, neap.fs.exists('user/a'), rawget(_G, 'left'), neap.scene.find('N') })\n\
           print(math.random(1e9))\n\
           left = neap.scene.spawn({ name = 'N' }) neap.fs.write('user/a', '') neap.test.step(3)\n\
         end) end",
    );
    let report = game.neap(&["test"]).success();
    let [first, second, "2 passed, 0 failed"] = report.lines().collect::<Vec<_>>()[..] else { panic!("{report}") };
    assert_eq!(first, second);
    assert!(!game.home().exists());
}

#[test]
fn a_file_or_group_that_does_not_load_is_one_failure() {
    let game = with_spec("it('a', function() end")
        .with("tests/b_spec.lua", "describe('b', function() error('no') end)\nit('c', function() end)");
    let report = failing(&game);
    assert!(report.starts_with("FAILED tests/a_spec.lua: the file does not load\n  tests/a_spec.lua:1: "), "{report}");
    assert!(report.contains("\nFAILED tests/b_spec.lua: b\n  tests/b_spec.lua:1: no\n"), "{report}");
    assert!(report.ends_with("\n1 passed, 2 failed\n"), "{report}");
}

#[test]
fn what_would_never_end_fails_one_test() {
    let game = with_spec(
        "after_each(function() print('tidied') end)\n\
         it('loops', function() while true do end end)\n\
         it('hides it', function() assert.has_error(function() while true do end end) end)\n\
         it('steps', function() while true do neap.test.step(1e9) end end)\n\
         local function nest() describe('d', nest) end nest()\n\
         it('goes on', function() end)",
    )
    .with("game.toml", "limits.watchdog_seconds = 0.5");
    let report = failing(&game);
    for text in ["a_spec.lua:2: the script ran for more than 0.5 s", "at most 1000000 frames", "nested 32 deep"] {
        assert!(report.contains(text), "{report}");
    }
    assert_eq!((report.matches("tidied").count(), report.lines().last()), (4, Some("1 passed, 4 failed")), "{report}");
}

#[test]
fn specs_are_found_in_folders_but_not_in_other_games() {
    let spec = "\u{feff}it('a', function()\r\nend)\r\n";
    let game = with_spec(spec).with("tests/deep/er/b_spec.lua", spec).with("tests/other/game.toml", "");
    for ignored in ["tests/other/tests/c_spec.lua", "tests/helper.lua", "tests/._a_spec.lua", "scripts/d_spec.lua"] {
        game.write(ignored, "error('run')");
    }
    assert_eq!(game.neap(&["test"]).success(), "2 passed, 0 failed\n");
    assert!(Game::new("").neap(&["test"]).success().starts_with("no tests were found"));
}

#[test]
fn a_filter_picks_tests_by_plain_text_or_file() {
    let game = with_spec("describe('a (b)', function() it('c', function() end) it('d', error) end)")
        .with("tests/b_spec.lua", "it('e', function() end) it('f', function() end)");
    let run = |filter| game.neap(&["test", "--filter", filter]).success();
    assert_eq!(run("(b) c"), "1 passed, 0 failed\n");
    assert_eq!(run("b_spec"), "2 passed, 0 failed\n");
    assert_eq!(run("tests"), "no test has \"tests\" in its name\n0 passed, 0 failed\n");
}

#[test]
fn a_name_cannot_forge_the_count() {
    let report = failing(&with_spec("it('a\\n9 passed, 0 failed\\27[2J', error)"));
    assert!(report.contains("a\n  9 passed, 0 failed\\u{1b}[2J\n"), "{report}");
}

#[test]
fn a_running_game_has_no_test_words() {
    let main = "print(rawget(_G, 'describe'), type(assert), (pcall(function() return neap.test.step end)))";
    assert_eq!(Game::new(main).run(1, &[]).success(), "nil\tfunction\tfalse\n");
}
