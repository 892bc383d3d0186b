//! Billboards, which stand for particles too.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_3};

use neap_core::space::cards::Billboard;
use neap_core::space::lighting::Fog;
use neap_core::visual::{Blend, Sprite};

use super::*;

/// Two metres a side.
fn board(rig: &mut Rig, position: [f64; 3], sprite: Sprite, is_upright: bool) -> Slot {
    let slot = rig.node_at(position);
    rig.world.scene.set_billboard(slot, Some(Billboard { sprite, size: [2.0; 2], is_upright }));
    slot
}

#[test]
fn a_billboard_shows_its_region_the_right_way_up_and_turns_anticlockwise() {
    let (mut rig, _) = studio();
    let sheet = rig.image("sheet", 2, 2, |x, y| if x == 0 { GREEN } else { [RED, BLUE][y as usize] });
    let sprite = Sprite { region: Some(Rect::from_array([1.0, 0.0, 1.0, 2.0])), filter: Filter::Nearest, ..sheet };
    let slot = board(&mut rig, [0.0; 3], sprite, false);
    let shot = rig.shot();
    assert_eq!((shot.count(RED), shot.count(BLUE), shot.at(32, 26)), (128, 128, RED));
    rig.pose(slot).rotation = FRAC_PI_2;
    assert_eq!(rig.shot().at(26, 32), RED);
}

#[test]
fn it_faces_the_camera_unless_it_is_upright() {
    for (is_upright, expected) in [(false, [24, 24, 40, 40]), (true, [24, 28, 40, 36])] {
        let (mut rig, camera) = studio();
        let (sprite, arm) = (rig.square(2, WHITE), rig.node_at([0.0; 3]));
        board(&mut rig, [0.0; 3], sprite, is_upright);
        rig.world.scene.set_parent(camera, arm).unwrap();
        (rig.turn(arm).yaw, rig.turn(arm).pitch) = (2.0, -FRAC_PI_3);
        assert_eq!(rig.shot().bounds(), expected);
    }
}

#[test]
fn billboards_are_sorted_among_translucent_models_and_share_calls() {
    let (mut rig, _) = studio();
    let [red, green] = [RED, GREEN].map(|color| rig.square(2, color));
    board(&mut rig, [0.0, 0.0, 1.0], Sprite { blend: Blend::Add, ..green }, false);
    board(&mut rig, [0.0, 0.0, -1.0], red, false);
    assert_eq!((rig.shot().at(32, 32), rig.calls()), ([255, 255, 0, 255], 1));
    let pane = rig.show([0.0; 3], model(square(), unlit([0.0, 0.0, 1.0, 1.0])));
    rig.pose(pane).alpha = 0.25;
    rig.shot().assert_near(32, 32, [191, 255, 64, 255]);
    rig.pose(pane).alpha = 1.0;
    assert_eq!(rig.shot().at(32, 32), [0, 255, 255, 255]);
}

#[test]
fn a_reduced_billboard_is_averaged_and_fog_colours_it_but_only_dims_one_that_adds() {
    let (mut rig, _) = studio();
    let stripes = rig.image("stripes", 64, 64, |x, _| if x % 4 == 0 { WHITE } else { BLACK });
    board(&mut rig, [0.0; 3], stripes, false);
    rig.shot().assert_near(32, 32, [64, 64, 64, 255]);
    let red = rig.square(2, RED);
    board(&mut rig, [-2.0, 0.0, 0.0], red, false);
    board(&mut rig, [2.0, 0.0, 0.0], Sprite { blend: Blend::Add, ..red }, false);
    rig.surround(Environment { fog: Some(Fog { color: Vec3::Z, near: 0.0, far: 20.0 }), ..DARK });
    let shot = rig.shot();
    shot.assert_near(16, 32, [128, 0, 128, 255]);
    shot.assert_near(48, 32, [128, 0, 0, 255]);
}
