use neap_core::vfs::MemorySource;

use super::Game;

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
