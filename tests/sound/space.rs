//! Positional sound.

use super::*;

#[test]
fn a_sound_follows_its_node_and_finishes_where_that_died() {
    let main = "audio.listener = neap.scene.spawn({ x = 1000 })
        local parent = neap.scene.spawn({ x = 1000 })
        local node = neap.scene.spawn({ parent = parent })
        audio.play('steady.wav', { at = node, range = 400 })
        at(1, function() node.x = -100 end)
        at(2, function() parent.x = 1300 end)
        at(3, function() audio.listener.x = 1600 end)
        at(4, function()
          node.x, node.y = 300, 200
          parent:destroy()
          for _ = 1, 2 do neap.scene.spawn({ x = 1600 }) end
        end)
        at(5, function() audio.listener.y = 100 end)";
    let heard = heard(&game(main), 6);
    assert_eq!(levels(&heard), [[8000; 2], [6000, 3000], [0, 4000], [0; 2], [4000; 2], [6000; 2]]);
    assert!(largest_step(&heard) < 40);
}

#[test]
fn the_centre_of_the_view_listens_unless_a_node_does() {
    let main = "local width, height = neap.screen.size()
        local x, y = width / 2, height / 2
        audio.play('steady.wav', { at = { x + width / 2, y } })
        local camera
        at(1, function() camera = neap.scene.spawn({ x = x + width, y = y, camera = {} }) end)
        at(2, function() camera.rotation = math.pi end)
        at(3, function() audio.listener = neap.scene.spawn({ x = x + width / 2, y = y }) end)
        at(4, function() audio.listener:destroy() end)";
    let expected = [[3000, 6000], [6000, 3000], [3000, 6000], [8000; 2], [3000, 6000]];
    assert_eq!(levels(&heard(&game(main), 5)), expected);
}

#[test]
fn near_and_falloff_shape_the_volume() {
    let main = "audio.listener = neap.scene.spawn({})
        audio.play('steady.wav', { at = { 0, 0 }, near = 100, range = 300, falloff = 2 })
        for frame = 1, 4 do at(frame, function() audio.listener.y = 100 * frame end) end";
    assert_eq!(levels(&heard(&game(main), 5)), [8000, 8000, 2000, 0, 0].map(|level| [level; 2]));
}

#[cfg(feature = "3d")]
#[test]
fn under_a_camera_in_space_sounds_are_metres_away_and_pan_by_their_direction() {
    let main = "local node = neap.scene.spawn({ z = -25 })
        audio.play('steady.wav', { at = node })
        local camera = neap.scene.spawn({ camera3d = {} })
        at(1, function() camera.yaw = math.pi / 2 end)
        at(2, function() audio.listener = neap.scene.spawn({ z = -37.5, yaw = 1 }) end)
        at(3, function() node:destroy() audio.listener.z = -25.5 end)
        at(4, function() audio.listener.y = 50 end)";
    assert_eq!(levels(&heard(&game(main), 5)), [[4000; 2], [800, 4000], [6000, 1200], [7920, 4752], [0; 2]]);
}

#[cfg(feature = "3d")]
#[test]
fn a_sound_can_say_how_many_dimensions_it_has() {
    let main = "audio.listener = neap.scene.spawn({})
        local sound = audio.play('steady.wav', { at = { 0, 3, 4 }, range = 20 })
        at(1, function()
          sound:cancel()
          neap.scene.spawn({ camera3d = {} })
          audio.play('steady.wav', { at = neap.scene.spawn({ y = 10, z = 100 }), range = 20, space = '2d' })
        end)";
    assert_eq!(levels(&heard(&game(main), 2)), [[6000; 2], [4000; 2]]);
}
