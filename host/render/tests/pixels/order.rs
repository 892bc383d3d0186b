use neap_core::scene::Slot;

use crate::rig::*;

fn top(rig: &mut Rig) -> Rgba {
    rig.shot().at(32, 32)
}

#[test]
fn layer_beats_z_which_beats_tree_order() {
    let rig = &mut Rig::new();
    let parent = rig.spawn(32.0, 32.0, block(8.0, RED));
    let later = rig.spawn(32.0, 32.0, block(8.0, BLUE));
    let child = rig.spawn_in(parent, 0.0, 0.0, block(8.0, GREEN));
    assert_eq!(top(rig), BLUE);
    rig.set(later, |settings| settings.z_index = 3.0);
    rig.set(child, |settings| settings.z_index = 2.0);
    assert_eq!(top(rig), BLUE);
    rig.set(parent, |settings| settings.z_index = 1.5);
    assert_eq!(top(rig), GREEN);
    rig.set(child, |settings| settings.layer = Some(-1));
    rig.set(later, |settings| settings.z_index = 0.0);
    assert_eq!(top(rig), RED);
    rig.set(later, |settings| settings.layer = Some(1));
    assert_eq!(top(rig), BLUE);
}

#[test]
fn y_sort_follows_movement_and_keeps_subtrees_together() {
    let rig = &mut Rig::new();
    let group = rig.node(Slot::ROOT, 32.0, 32.0);
    rig.set(group, |settings| settings.y_sort = true);
    let low = rig.spawn_in(group, 0.0, 2.0, block(20.0, RED));
    let high = rig.spawn_in(group, 0.0, 1.0, block(20.0, BLUE));
    rig.spawn_in(high, 0.0, 5.0, block(20.0, GREEN));
    assert_eq!(top(rig), RED);
    rig.pose(high).y = 3.0;
    assert_eq!(top(rig), GREEN);
    rig.pose(low).y = 4.0;
    assert_eq!(top(rig), RED);
    rig.set(group, |settings| settings.y_sort = false);
    assert_eq!(top(rig), GREEN);
}

#[test]
fn hiding_destroying_and_reparenting_cover_the_subtree() {
    let rig = &mut Rig::new();
    let parent = rig.node(Slot::ROOT, 32.0, 32.0);
    let child = rig.spawn_in(parent, 0.0, 0.0, block(8.0, RED));
    for (visible, active, expected) in [(false, true, BLACK), (true, false, BLACK), (true, true, RED)] {
        rig.set(parent, |settings| (settings.visible, settings.active) = (visible, active));
        assert_eq!(top(rig), expected);
    }
    let other = rig.spawn(32.0, 32.0, block(8.0, BLUE));
    assert_eq!(top(rig), BLUE);
    rig.world.scene.set_parent(child, other).unwrap();
    assert_eq!(top(rig), RED);
    rig.world.scene.destroy(other);
    assert_eq!(top(rig), BLACK);
}

#[test]
fn a_node_draws_its_shape_then_its_sprite_then_its_text() {
    let rig = &mut Rig::new();
    let (node, sprite) = (rig.spawn(32.0, 32.0, block(60.0, RED)), rig.square(40, GREEN));
    rig.dress(node, neap_core::visual::Text { pivot: glam::DVec2::splat(0.5), ..label("\u{2588}", 20.0) });
    rig.dress(node, sprite);
    let shot = rig.shot();
    assert_eq!([shot.at(4, 32), shot.at(14, 32), shot.at(32, 32)], [RED, GREEN, WHITE]);
}

#[test]
fn a_drawing_is_in_the_space_and_at_the_depth_of_its_node() {
    let rig = &mut Rig::new();
    let under = rig.spawn(22.0, 32.0, block(20.0, RED));
    rig.scale(under, 2.0);
    let bare = rig.node(Slot::ROOT, 32.0, 32.0);
    rig.spawn(32.0, 32.0, block(4.0, BLUE));
    rig.draw(Some(bare), 0.0, 0.0, block(8.0, WHITE));
    rig.draw(Some(under), 5.0, 0.0, block(6.0, GREEN));
    let shot = rig.shot();
    assert_eq!([shot.count(BLUE), shot.count(WHITE), shot.count(GREEN)], [16, 64 - 16, 144 - 64]);

    rig.set(under, |settings| settings.visible = false);
    rig.world.scene.destroy(bare);
    assert_eq!(rig.shot().bounds(), [30, 30, 34, 34]);
}

#[test]
fn screen_drawings_lie_on_top_ignore_the_camera_and_last_one_frame() {
    let rig = &mut Rig::new();
    let node = rig.spawn(900.0, 0.0, block(40.0, RED));
    rig.set(node, |settings| settings.layer = Some(i32::MAX));
    rig.camera(900.0, 0.0, 2.0, WHOLE);
    rig.draw(None, 32.0, 32.0, block(8.0, GREEN));
    rig.draw(None, 32.0, 32.0, block(4.0, BLUE));
    rig.draw(Some(node), -10.0, 0.0, block(2.0, WHITE));
    let shot = rig.shot();
    assert_eq!([shot.count(BLUE), shot.count(GREEN), shot.count(WHITE)], [16, 48, 16]);
    rig.world.drawings.clear();
    assert_eq!(rig.shot().count(RED), 64 * 64);
}
