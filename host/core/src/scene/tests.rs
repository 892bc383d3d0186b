use std::collections::{BTreeMap, BTreeSet};

use super::*;

fn chain(scene: &mut Scene, length: u32) -> Vec<Slot> {
    let mut parent = Slot::ROOT;
    let grow = |_| {
        parent = scene.create(parent).unwrap();
        parent
    };
    (0..length).map(grow).collect()
}

#[test]
fn refuses_cycles_and_excess_depth_and_changes_nothing() {
    let mut scene = Scene::new().unwrap();
    let (long, short) = (chain(&mut scene, MAX_DEPTH), chain(&mut scene, 2));
    let last = long.len() - 1;
    assert_eq!(scene.create(long[last]), Err(SceneError::TooDeep));
    assert_eq!(scene.set_parent(short[0], long[last - 1]), Err(SceneError::TooDeep));
    assert_eq!(scene.set_parent(long[0], long[9]), Err(SceneError::Cycle));
    assert_eq!(scene.parent(short[0]), Some(Slot::ROOT));
    assert_eq!(scene.set_parent(short[0], long[last - 2]), Ok(()));
    scene.destroy(long[0]);
    assert_eq!(scene.node_count(), 0);
}

#[test]
fn readers_have_their_own_cursors() {
    let mut scene = Scene::new().unwrap();
    let (early, late) = (Cursor::default(), Cursor::default());
    let nodes = chain(&mut scene, 3);
    assert!(scene.read_changes(&early).0.start_over);
    assert!(scene.read_changes(&late).0.start_over);
    scene.pose_mut(nodes[1]).x = 1.0;
    scene.pose_mut(nodes[2]).x = 1.0;
    assert_eq!(scene.read_changes(&early).0.moved, &nodes[1..]);
    scene.destroy(nodes[2]);
    let changes = scene.read_changes(&early).0;
    assert_eq!((changes.moved, changes.destroyed), (&[][..], &nodes[2..]));
    let changes = scene.read_changes(&late).0;
    assert_eq!((changes.moved, changes.destroyed), (&nodes[1..], &nodes[2..]));
}

#[test]
fn a_reader_that_falls_far_behind_starts_over() {
    let mut scene = Scene::new().unwrap();
    let (cursor, node) = (Cursor::default(), chain(&mut scene, 1)[0]);
    scene.read_changes(&cursor);
    for _ in 0..70_000 {
        scene.pose_mut(node).x += 1.0;
        scene.flush();
    }
    assert!(scene.read_changes(&cursor).0.start_over);
    assert!(!scene.read_changes(&cursor).0.start_over);
}

#[test]
fn interpolation_blends_what_a_fixed_step_did_and_nothing_else() {
    let mut scene = Scene::new().unwrap();
    let node = chain(&mut scene, 1)[0];
    scene.set_interpolated(node, true);
    scene.begin_fixed_step();
    scene.pose_mut(node).x = 8.0;
    scene.end_fixed_step();
    scene.pose_mut(node).y = 100.0;
    scene.blend_poses(0.25);
    assert_eq!((scene.pose(node).x, scene.pose(node).y), (2.0, 100.0));
    scene.restore_poses();
    assert_eq!(scene.pose(node).x, 8.0);
}

/// A mirror that learns of changes only through the journal must agree with the scene.
#[test]
fn the_journal_tells_of_every_change_under_random_edits() {
    let mut random = fastrand::Rng::with_seed(7);
    let (mut scene, cursor) = (Scene::new().unwrap(), Cursor::default());
    let mut mirror = BTreeMap::new();
    scene.read_changes(&cursor);
    for _ in 0..400 {
        for _ in 0..8 {
            let nodes: Vec<Slot> = scene.subtree(Slot::ROOT).collect();
            let (node, other) = (nodes[random.usize(..nodes.len())], nodes[random.usize(..nodes.len())]);
            match random.u8(..12) {
                0..5 => _ = scene.create(node),
                _ if node == Slot::ROOT => {}
                5 => scene.destroy(node),
                6 => _ = scene.set_parent(node, other),
                7 => scene
                    .set_settings(node, Settings { z_index: random.f64(), y_sort: random.bool(), ..Settings::DEFAULT }),
                _ => *scene.pose_mut(node) = Pose { x: random.f64(), rotation: random.f64(), ..Pose::IDENTITY },
            }
        }
        let (changes, scene) = scene.read_changes(&cursor);
        assert_eq!(changes.moved.len(), changes.moved.iter().collect::<BTreeSet<_>>().len());
        for slot in changes.destroyed {
            mirror.remove(slot);
        }
        for &slot in changes.reordered {
            mirror.insert(slot, (scene.placement(slot), scene.inherited(slot)));
        }
        for &slot in changes.moved {
            mirror.entry(slot).and_modify(|entry| entry.0 = scene.placement(slot));
        }

        let in_order: Vec<Slot> = scene.subtree(Slot::ROOT).skip(1).collect();
        let mut sorted: Vec<Slot> = mirror.keys().copied().collect();
        sorted.sort_by(|&a, &b| scene.tree_order(a, b));
        assert_eq!(sorted, in_order);
        for (&slot, (placement, inherited)) in &mirror {
            assert!(placement.origin.abs_diff_eq(scene.exact_transform(slot).translation, 1e-4));
            let z: f64 = scene.ancestry(slot).map(|node| scene.settings(node).z_index).sum();
            assert!((inherited.z - z).abs() < 1e-9);
            assert_eq!(*inherited, scene.inherited(slot));
        }
    }
}
