//! Saving files while a game runs.

use std::fs;

use crate::support::{Game, Running, repository};

/// Prints the answer of `word.lua` whenever that changes.
const ECHO: &str = "local word, last = require('word'), nil
neap.manager('Echo').update = function()
  if word.get() ~= last then last = word.get() print('says', last) end
end";

fn word(word: &str) -> String {
    format!("return {{ get = function() return '{word}' end }}")
}

/// Runs the game in real time, with its log among its output.
pub fn watch(game: &Game) -> Running {
    // From outside the game's folder, which a test may replace.
    let mut command = game.command(&["run", "--headless"]);
    Running::start_merged(command.arg(game.root()).current_dir(repository()))
}

fn png(width: u32) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbaImage::new(width, 1).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Windows does not rename a folder that has watched ones inside it.
#[cfg(unix)]
#[test]
fn every_way_of_saving_is_seen() {
    let game = Game::new(ECHO).with("scripts/word.lua", word("first"));
    let (mut neap, path) = (watch(&game), game.path("scripts/word.lua"));
    let mut expect = |word: &str| assert_eq!(neap.wait_for("says"), format!("says\t{word}"));
    expect("first");

    game.write("scripts/.word.lua.swp", "not Lua");
    game.write("scripts/word.lua~", word("renamed"));
    fs::rename(game.path("scripts/word.lua~"), &path).unwrap();
    expect("renamed");

    fs::remove_file(&path).unwrap();
    game.write("scripts/word.lua", word("created"));
    expect("created");

    game.write("scripts/word.lua", "");
    game.write("scripts/word.lua", word("rewritten"));
    expect("rewritten");

    // Twice each, to show that the new folder is watched in its turn.
    for (round, replaced) in [game.path("scripts"), game.path("scripts"), game.root(), game.root()].iter().enumerate() {
        let (new, old) = (game.home().join(format!("new{round}")), game.home().join(format!("old{round}")));
        let scripts = if *replaced == game.root() { new.join("scripts") } else { new.clone() };
        fs::create_dir_all(&scripts).unwrap();
        fs::write(scripts.join("main.lua"), ECHO).unwrap();
        fs::write(scripts.join("word.lua"), word(&format!("folder {round}"))).unwrap();
        fs::rename(replaced, old).unwrap();
        fs::rename(new, replaced).unwrap();
        expect(&format!("folder {round}"));
        game.write("scripts/word.lua", word(&format!("inside {round}")));
        expect(&format!("inside {round}"));
    }
}

#[test]
fn hundreds_of_files_change_at_once() {
    let game = Game::new(
        "local parts = {}
         for index = 1, 300 do parts[index] = require('parts.' .. index) end
         neap.manager('Sum').reloaded = function()
           local sum = 0
           for _, part in ipairs(parts) do sum = sum + part.value end
           print('sum ' .. sum)
         end
         print('ready')",
    );
    let write_all = |value| {
        (1..=300).for_each(|index| {
            game.write(&format!("scripts/parts/{index}.lua"), format!("return {{ value = {value} }}"))
        })
    };
    write_all(1);
    let mut neap = watch(&game);
    neap.wait_for("ready");
    fs::remove_dir_all(game.path("scripts/parts")).unwrap();
    write_all(3);
    assert_eq!(neap.wait_for("sum 900"), "sum 900");
}

#[test]
fn a_broken_save_leaves_the_old_code_running() {
    let game = Game::new(ECHO).with("scripts/word.lua", word("first"));
    let mut neap = watch(&game);
    neap.wait_for("says");
    game.write("scripts/word.lua", "return {\n  get = = }");
    assert!(neap.wait_for("error").starts_with("error: scripts/word.lua:2: unexpected symbol"));
    assert_eq!(neap.wait_for("").trim(), "2 | get = = }");
    game.write("scripts/word.lua", word("mended"));
    assert!(neap.wait_for("info").starts_with("info: reloaded scripts/word.lua in "));
    assert_eq!(neap.wait_for("says"), "says\tmended");
}

#[test]
fn an_image_reloads_at_a_new_size_and_a_broken_one_is_refused() {
    let game = Game::new(
        "local image, last = neap.assets.load('assets/a.png'), nil
         neap.manager('Size').update = function()
           if image.width ~= last then last = image.width print('width', last) end
         end",
    );
    game.write("assets/a.png", png(2));
    let mut neap = watch(&game);
    assert_eq!(neap.wait_for("width"), "width\t2");
    game.write("assets/a.png", "no picture");
    assert_eq!(neap.wait_for("error"), "error: cannot load 'assets/a.png': it is not a PNG, JPEG or WebP image");
    game.write("assets/a.png", png(5));
    assert_eq!(neap.wait_for("width"), "width\t5");
}

#[test]
fn music_keeps_its_place_through_a_new_file_an_edit_and_a_failed_edit() {
    let main = "neap.audio.music('a.wav', { volume = 1 })
        local last
        neap.manager('Radio').update = function()
          local music = neap.audio.current_music
          if not last then music:seek(500) end
          local now = ('%s %s %s'):format(music.duration, music.volume, music.time >= 500)
          if now ~= last then last = now print('music', now) end
        end";
    let seconds = |seconds: usize| crate::sound::wav(10, &vec![[0; 2]; 10 * seconds]);
    let game = Game::new(main).with("a.wav", seconds(1000));
    let mut neap = watch(&game);
    assert_eq!(neap.wait_for("music"), "music\t1000 1 true");
    game.write("a.wav", "no sound");
    assert!(neap.wait_for("error").starts_with("error: cannot load 'a.wav': not a WAV"));
    game.write("a.wav", seconds(2000));
    assert_eq!(neap.wait_for("music"), "music\t2000 1 true");
    game.write("scripts/main.lua", format!("{main} neap.audio.music('a.wav', {{ volume = 2 }}) error('halt')"));
    assert!(neap.wait_for("error").contains("halt"));
    game.write("a.wav", seconds(3000));
    assert_eq!(neap.wait_for("music"), "music\t3000 1 true");
    game.write("scripts/main.lua", main.replace("volume = 1", "volume = 3"));
    assert_eq!(neap.wait_for("music"), "music\t3000 3 true");
}

#[test]
fn an_error_pauses_with_its_line_and_locals_and_a_fix_resumes_that_frame() {
    let main = "local Bat = neap.component('Bat', { id = 0 })
        function Bat:update(dt)
          local name = 'bat ' .. self.id
          if neap.time.frame == 2 and self.id == 1 then self.nest.size = 1 end
          if neap.time.frame <= 3 then print(name, neap.time.frame) end
        end
        neap.scene.spawn({ components = { Bat({ id = 1 }), Bat({ id = 2 }) } })";
    let game = Game::new(main);
    let mut neap = watch(&game);
    assert_eq!(neap.wait_for("error"), "error: scripts/main.lua:4: attempt to index field 'nest' (a nil value)");
    assert!(neap.wait_for("").ends_with("4 | if neap.time.frame == 2 and self.id == 1 then self.nest.size = 1 end"));
    assert_eq!(neap.wait_for("    self"), "    self = an instance of Bat { id = 1, node = a node }");
    assert_eq!(neap.wait_for("    name"), "    name = \"bat 1\"");
    game.write("scripts/main.lua", main.replace("self.nest.size", "self.size"));
    assert_eq!([neap.wait_for("bat"), neap.wait_for("bat")], ["bat 2\t2", "bat 1\t3"]);
}

#[test]
fn an_endless_loop_an_overflow_a_full_memory_and_a_failed_task_can_all_be_fixed() {
    let overflow = "local function f() return 1 + f() end f()";
    for (mistake, report) in [
        ("while true do pcall(function() while true do end end) end", "ran for more than 0.5 s"),
        (overflow, "stack overflow"),
        ("while true do self.hoard = { self.hoard } end", "scripts may use 32 MiB"),
        ("self:task(function() neap.task.wait(0) error('late') end)", "The task that failed has ended."),
    ] {
        let main = |body| format!("local Game = neap.manager('Game')\nfunction Game:update()\n{body}\nend");
        let game = Game::new(&main(format!("if neap.time.frame == 1 then {mistake} end")));
        // On a busy machine the watchdog would get to the other mistakes first.
        let seconds = if report.starts_with("ran for") { 0.5 } else { 0.0 };
        game.write("game.toml", format!("[limits]\nwatchdog_seconds = {seconds}\nmemory_mb = 32"));
        let mut neap = watch(&game);
        neap.wait_for("  The game is paused");
        game.write(
            "scripts/main.lua",
            main("for _ = 1, 1e4 do self.junk = {} end if neap.time.frame == 20 then neap.quit(7) end".into()),
        );
        let outcome = neap.finish();
        assert!(outcome.status == Some(7) && outcome.stdout.contains(report), "{mistake}: {outcome:#?}");
    }
}

#[test]
fn a_game_that_failed_to_start_starts_once_it_is_fixed() {
    let game = Game::new("print(");
    let mut neap = watch(&game);
    neap.wait_for("  The game is paused");
    game.write("scripts/main.lua", ECHO);
    assert!(neap.wait_for("error").contains("module 'word' not found"));
    game.write("scripts/word.lua", word("at last"));
    assert_eq!(neap.wait_for("says"), "says\tat last");
}

#[cfg(unix)]
#[test]
fn ending_a_paused_game_runs_no_hook_and_exits_1() {
    let game = Game::new("local Game = neap.manager('Game')\nGame.update, Game.destroyed = error, print");
    let mut neap = watch(&game);
    neap.wait_for("  The game is paused");
    neap.signal("INT");
    let outcome = neap.finish();
    assert!(outcome.status == Some(1) && !outcome.stdout.contains("quit"), "{outcome:#?}");
}

#[test]
fn a_shipped_game_disables_the_culprit_tells_of_it_and_goes_on() {
    let game = Game::new(
        "local Bat = neap.component('Bat', { id = 0, ticks = 0 })
         function Bat:init() self:on('poke', function() assert(self.id ~= 3, 'ticklish') end) end
         function Bat:update() self.ticks = self.ticks + 1 assert(self.id ~= 1, 'broken') end
         neap.scene.spawn({ components = { Bat({ id = 1 }), Bat({ id = 2 }), Bat({ id = 3 }) } })
         neap.events.on('error', function(message, _, culprit) print(message, culprit.id) error('also broken') end)
         neap.timer.after_frames(3, function() neap.events.emit('poke') end)
         neap.manager('End').destroyed = function() print('ended') end
         neap.timer.after_frames(5, function() for bat in neap.scene.each(Bat) do print(bat.enabled, bat.ticks) end end)",
    );
    let outcome = game.run(5, &["--shipped"]).failure(0, "error: scripts/main.lua:3: broken");
    assert_eq!(outcome.stderr.matches("also broken").count(), 1);
    let expected =
        "scripts/main.lua:3: broken\t1\nscripts/main.lua:2: ticklish\t3\nfalse\t1\ntrue\t4\nfalse\t2\nended\n";
    assert_eq!(outcome.stdout, expected);
}

#[test]
fn in_a_shipped_game_a_failed_hook_does_not_stop_the_code_that_set_it_off() {
    let game = Game::new(
        "local Bat = neap.component('Bat')
         function Bat:init() error('init', 0) end
         function Bat:destroyed() error('destroyed', 0) end
         neap.events.on('poke', function() error('listener', 0) end)
         neap.events.on('error', function(message, _, culprit) print(message, culprit ~= nil) end)
         neap.manager('Game').update = function(self)
           neap.scene.spawn({ components = { Bat } }):destroy()
           neap.events.emit('poke')
           print('went on', self.enabled)
         end",
    );
    let outcome = game.run(1, &["--shipped"]).failure(0, "error: listener");
    assert_eq!(outcome.stdout, "init\ttrue\ndestroyed\ttrue\nlistener\tfalse\nwent on\ttrue\n");
}

#[test]
fn in_a_shipped_game_a_broken_panel_does_not_stop_the_code_that_opens_it() {
    let game = Game::new(
        "local ui, hp = neap.ui, neap.mvc.value(1)
         ui.panel('Unbuilt').build = function() error('build', 0) end
         local Shop = ui.panel('Shop')
         function Shop:build() return ui.progress_bar({ value = hp }) end
         for _, hook in ipairs({ 'opened', 'back', 'closed' }) do Shop[hook] = function() error(hook, 0) end end
         neap.events.on('error', function(message) print(message:match('%w+$') or 'binding') end)
         neap.manager('Game').update = function(self)
           print(ui.open('Unbuilt').state)
           local shop = ui.open('Shop')
           hp.value = 'full'
           ui.back()
           shop:close()
           print(shop.state, self.enabled)
         end",
    );
    let outcome = game.run(1, &["--shipped"]).failure(0, "error: build");
    assert_eq!(outcome.stdout, "build\ndestroyed\nopened\nbinding\nback\nclosed\ndestroyed\ttrue\n");
}

#[test]
fn a_module_ends_when_its_file_and_its_require_are_both_gone() {
    let hud = "neap.manager('Hud').destroyed = function(_, reason) print('ends', reason) end";
    let game = Game::new("require('hud') print('ready')").with("scripts/hud.lua", hud);
    let mut neap = watch(&game);
    neap.wait_for("ready");
    fs::remove_file(game.path("scripts/hud.lua")).unwrap();
    game.write("scripts/main.lua", "-- no hud");
    neap.wait_for("ends\treloaded");
}
