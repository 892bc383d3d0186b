use neap_core::assets::LoadProgress;
use neap_core::door::FrameInput;
use neap_core::vfs::MemorySource;

use super::Game;
use crate::VmOptions;

#[test]
fn an_asset_stays_while_a_scope_owns_it_and_comes_back_on_use() {
    let mut game = Game::new(
        "local image = neap.assets.load('a.png')
         for frame, name in pairs({ [10] = 'First', [20] = 'Second' }) do
           neap.manager(name)
           neap.managers.get(name):own(image)
           neap.timer.after_frames(frame, function() neap.managers.release(name) end)
         end
         neap.timer.after_frames(30, function() print(image.width) end)",
    );
    let files = MemorySource::new();
    files.insert("a.png", include_bytes!("../../../tests/engine/assets/bar.png")).unwrap();
    game.vm.host().world.vfs.mount(files, "").unwrap();
    game.vm.host().world.assets.set_budget(0);
    game.run(0).unwrap();

    let mut after = |frames: usize| {
        (0..frames).for_each(|_| game.frame(&[]).unwrap());
        let assets = &game.vm.host().world.assets;
        assets.find("a.png").map(|image| (assets.count(image), assets.is_loaded(image))).unwrap()
    };
    assert_eq!([after(5), after(10), after(10), after(5)], [(2, true), (1, true), (0, false), (0, true)]);
    assert_eq!(game.printed(), "3\n");
}

#[test]
fn a_load_moves_only_by_what_enters_its_frame() {
    let main = "local load = neap.assets.load_async({ 'a.prefab.toml', 'b.prefab.toml' })
                neap.timer.every(1 / 60, function() print(load.progress, load.active) end)";
    let files = [("scripts/main.lua", main), ("a.prefab.toml", "x = 1"), ("b.prefab.toml", "x = 2")];
    let mut game = Game::with(&files, VmOptions::default());
    game.run(1).unwrap();
    // Nobody asks the threads, as in a replay. No request has the number 9.
    for (request, fraction) in [(2, 0.5), (9, 1.0), (1, 1.0), (1, 1.0), (2, 1.0)] {
        let loads = vec![LoadProgress { request, fraction }];
        game.vm.update(&FrameInput { dt: 1.0 / 60.0, loads, ..FrameInput::default() }).unwrap();
    }
    assert_eq!(game.printed(), "0\ttrue\n0.25\ttrue\n0.25\ttrue\n0.75\ttrue\n0.75\ttrue\n1\tfalse\n");
}
