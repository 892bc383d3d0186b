use neap_core::draw::Painter;
use neap_core::visual::Text;

use crate::rig::*;

fn evict_idle(rig: &mut Rig) {
    rig.world.assets.set_budget(0);
    (0..3).for_each(|_| rig.world.end_frame());
}

#[test]
fn a_reloaded_image_shows_at_once_at_any_size() {
    let mut rig = Rig::new();
    let sprite = rig.image("a", 4, 4, |_, _| RED);
    rig.spawn(32.0, 32.0, sprite);
    rig.spawn(-500.0, 2.0, sprite);
    assert_eq!(rig.shot().count(RED), 16);
    rig.image("a", 4, 4, |_, _| GREEN);
    assert_eq!(rig.shot().count(GREEN), 16);
    // Now the far one reaches into view.
    rig.image("a", 1100, 4, |_, _| BLUE);
    assert_eq!(rig.shot().count(BLUE), 64 * 4 + 50 * 4);
    rig.image("a", 2, 2, |_, _| WHITE);
    assert_eq!(rig.shot().bounds(), [31, 31, 33, 33]);
}

#[test]
fn evicted_assets_load_again_and_leave_others_alone() {
    let mut rig = Rig::new();
    let (kept, passing) = (rig.square(4, RED), rig.square(4, GREEN));
    let font = rig.asset("bold.ttf", dejavu::sans::bold());
    rig.spawn(8.0, 8.0, kept);
    rig.draw(None, 20.0, 8.0, passing);
    rig.draw(None, 0.0, 30.0, Text { font: Some(font), ..label("Hi", 20.0) });
    let first = rig.shot();
    let drawings = std::mem::take(&mut rig.world.drawings);
    evict_idle(&mut rig);
    assert!(!rig.world.assets.is_loaded(passing.image) && !rig.world.assets.is_loaded(font));
    let usurper = rig.square(4, BLUE);
    rig.draw(None, 20.0, 8.0, usurper);
    let shot = rig.shot();
    assert_eq!([shot.at(8, 8), shot.at(20, 8)], [RED, BLUE]);

    rig.world.drawings = drawings;
    assert_eq!(rig.shot().differences(&first), 0);
    (0..4).for_each(|_| drop(rig.shot()));
    assert!(rig.world.assets.is_loaded(passing.image) && rig.world.assets.is_loaded(font));
}

#[test]
fn an_image_that_cannot_load_again_warns_once_and_returns_when_mended() {
    let mut rig = Rig::new();
    let sprite = rig.image("a", 4, 4, |_, _| RED);
    evict_idle(&mut rig);
    rig.files.insert("a.png", "junk").unwrap();
    rig.spawn(8.0, 8.0, sprite);
    rig.shot();
    assert_eq!(rig.shot().area(), 0.0);
    let logged = rig.logged.lock().unwrap().clone();
    assert!(logged.len() == 1 && logged[0].starts_with("not drawn: ") && logged[0].contains("a.png"), "{logged:?}");
    rig.image("a", 4, 4, |_, _| RED);
    assert_eq!(rig.shot().area(), 16.0);
}

#[test]
fn a_renderer_can_move_on_to_another_world() {
    let (mut first, mut second) = (Rig::new(), Rig::new());
    for (rig, color) in [(&mut first, RED), (&mut second, BLUE)] {
        let sprite = rig.square(4, color);
        rig.spawn(8.0, 8.0, sprite);
    }
    first.shot();
    assert_eq!(Shot(first.renderer.picture(&mut second.world).unwrap()).count(BLUE), 16);
}
