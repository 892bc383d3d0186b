use super::*;

#[test]
fn the_scene_ends_first_then_the_managers_in_reverse_even_if_a_hook_fails() {
    let mut game = Game::new(
        "local function ending(thing, name)
           function thing:destroyed(reason) print(name, reason) assert(name ~= 'Low', 'stuck') end
           return thing
         end
         ending(neap.manager('Low'), 'Low')
         ending(neap.manager('High', {}, { priority = 1 }), 'High')
         ending(neap.manager('Never', {}, { lazy = true }), 'Never')
         neap.scene.spawn({ children = { { components = { ending(neap.component('Bat'), 'Bat') } } } })",
    );
    game.run(1).unwrap();
    assert_eq!(game.vm.shutdown().unwrap_err().message, "scripts/main.lua:2: stuck");
    assert_eq!(game.printed(), "Bat\tquit\nLow\tquit\nHigh\tquit\n");
}

#[test]
fn nodes_can_be_read_until_the_last_hook_of_the_game() {
    let mut game = Game::new(
        "local Bat, Saves = neap.component('Bat'), neap.manager('Saves')
         neap.scene.spawn({ components = { Bat } })
         local player = neap.scene.spawn({ x = 7 })
         function Bat:destroyed() print(player.x) neap.scene.spawn({ parent = player }) end
         function Saves:destroyed() print(player.alive, player.x) end",
    );
    game.run(1).unwrap();
    game.vm.shutdown().unwrap();
    assert_eq!((game.printed().as_str(), game.vm.host().world.scene.node_count()), ("7\nfalse\t7\n", 0));
}

#[test]
fn the_window_speaks_through_events_and_quitting_can_be_put_off() {
    let mut game = Game::new(
        "neap.events.on('focus', print)
         neap.events.on('resize', print)
         neap.events.on('quit_requested', function(request) if neap.time.frame == 1 then request:cancel() end end)",
    );
    game.run(0).unwrap();
    let resize = Event::Resize { width: 800, height: 600, scale: 2.0 };
    game.frame(&[Event::Focus(false), resize, Event::QuitRequested]).unwrap();
    assert_eq!((game.printed().as_str(), game.vm.host().world.exit_code), ("false\n400\t300\n", None));
    game.frame(&[Event::QuitRequested]).unwrap();
    assert_eq!(game.vm.host().world.exit_code, Some(0));
}

#[test]
fn random_numbers_follow_the_seed() {
    let draw = |seed| {
        let options = VmOptions { seed, ..VmOptions::default() };
        let mut game = Game::with(&[("scripts/main.lua", "print(math.random(), math.random(1e6))")], options);
        game.run(0).unwrap();
        game.printed()
    };
    assert_eq!(draw(7), draw(7));
    assert_ne!(draw(7), draw(8));
}

#[test]
fn a_module_runs_once_however_it_is_spelt() {
    let main = "print(require('ai.bat') == require('ai/bat'), require('ai.bat.init') == require('ai.bat'))";
    let files = [("scripts/main.lua", main), ("scripts/ai/bat/init.lua", "\u{feff}print((...))\r\nreturn {}\r\n")];
    let mut game = Game::with(&files, VmOptions::default());
    assert_eq!((game.run(0), game.printed()), (Ok(()), "ai.bat\ntrue\ttrue\n".into()));
}
