//! Loading in the background, in whole runs.

use crate::live::watch;
use crate::support::Game;

const IMAGE: &[u8] = include_bytes!("engine/assets/bar.png");

/// Loads one image twenty times in a row, and prints how many frames each took.
const COUNTING: &str = "neap.task.run(function()
  local counts = {}
  for index = 1, 20 do
    local start = neap.time.frame
    assert(neap.task.await(neap.assets.load_async('a.png')))
    counts[index] = neap.time.frame - start
  end
  print(table.concat(counts, ' '))
  neap.quit()
end)";

fn counts(config: &str, options: &[&str]) -> Vec<u32> {
    let game = Game::new(COUNTING).with("a.png", IMAGE).with("game.toml", config);
    game.run(200, options).success().split_whitespace().map(|count| count.parse().unwrap()).collect()
}

#[test]
fn with_fixed_frames_every_load_takes_one() {
    assert_eq!(counts("", &[]), [1; 20]);
}

#[test]
fn delays_follow_the_seed_and_are_off_when_shipped() {
    let config = "[assets]\ndelay_frames = 3";
    let delayed = counts(config, &["--seed", "1"]);
    assert_eq!((delayed.iter().min(), delayed.iter().max()), (Some(&2), Some(&4)));
    assert_eq!(delayed, counts(config, &["--seed", "1"]));
    assert_ne!(delayed, counts(config, &["--seed", "2"]));
    assert_eq!(counts(config, &["--seed", "1", "--shipped"]), [1; 20]);
}

#[test]
fn a_scene_loads_in_real_time() {
    let main = "neap.task.run(function()
      local _, level = assert(neap.task.await(neap.scene.switch_async('a.scene.toml')))
      print(level.sprite.image.width)
      neap.quit()
    end)";
    let game = Game::new(main).with("a.png", IMAGE).with("a.scene.toml", "sprite.image = 'a.png'");
    assert_eq!(game.neap(&["run", "--headless"]).success(), "3\n");
}

#[test]
fn with_no_cache_an_asset_stays_just_while_it_is_held_or_about_to_be_used() {
    let main = "local function say(when) print(when, neap.assets.info('a.png').loaded) end
    local asker = neap.scene.spawn({ components = { neap.component('Asker') } })
    asker:components()[1]:task(function()
      neap.task.await(neap.assets.load_async('a.prefab.toml'))
      say('awaited')
      neap.task.wait_frames(1)
      say('a frame later')
      neap.task.wait_frames(5)
      say('unused')
      neap.assets.retain('a.prefab.toml')
      neap.task.wait_frames(5)
      say('retained')
      neap.assets.release('a.prefab.toml')
      neap.task.wait_frames(5)
      say('released')
    end)
    asker.paused = true
    neap.timer.after_frames(10, function() asker.paused = false end)";
    let game = Game::new(main).with("a.png", IMAGE).with("a.prefab.toml", "sprite.image = 'a.png'");
    let printed = game.with("game.toml", "[assets]\ncache_mb = 0").run(40, &[]).success();
    assert_eq!(printed, "awaited\ttrue\na frame later\ttrue\nunused\tfalse\nretained\ttrue\nreleased\tfalse\n");
}

#[test]
fn a_scene_from_the_background_follows_edits_of_its_file_its_frames_and_its_statement() {
    let main = |name: &str| {
        format!(
            "neap.scene.load_async('a.scene.toml', {{ mount = '{name}' }})
            local last
            neap.manager('Echo').update = function()
              local level = neap.scene.current()
              local now = level and ('%s %d %d'):format(level.mount, level.x, level.sprite.image.width)
              if now and now ~= last then last = now print(('shows %s of %d'):format(now, neap.scene.count())) end
            end"
        )
    };
    let sheet = |width: u32| format!(r#"{{ "frames": [{{ "frame": {{ "x": 0, "y": 0, "w": {width}, "h": 1 }} }}] }}"#);
    let scene = |x: &str| format!("x = {x}\nsprite.image = 'a.json#1'");
    let game = Game::new(&main("old")).with("a.png", IMAGE).with("a.json", sheet(1)).with("a.scene.toml", scene("1"));
    let mut neap = watch(&game);
    assert_eq!(neap.wait_for("shows"), "shows old 1 1 of 1");
    game.write("a.scene.toml", scene("?"));
    neap.wait_for("error: a.scene.toml:1:");
    game.write("a.scene.toml", scene("2"));
    assert_eq!(neap.wait_for("shows"), "shows old 2 1 of 1");
    game.write("a.json", sheet(2));
    assert_eq!(neap.wait_for("shows"), "shows old 2 2 of 1");
    game.write("scripts/main.lua", main("new"));
    assert_eq!(neap.wait_for("shows"), "shows new 2 2 of 1");
}
