//! Where meshes land, which are left out, and which are drawn together.

use std::f64::consts::PI;

use neap_core::space::model::{Morph, Skin};

use super::*;

fn white_square() -> Model {
    model(square(), unlit([1.0; 4]))
}

#[test]
fn a_model_follows_its_node_its_parent_and_its_size() {
    let (mut rig, _) = studio();
    let slot = rig.show([1.0, 2.0, 0.0], white_square());
    assert_eq!(rig.shot().bounds(), [32, 8, 48, 24]);
    let parent = rig.node_at([0.0; 3]);
    rig.world.scene.set_parent(slot, parent).unwrap();
    rig.pose(parent).y = -3.0;
    rig.restyle(slot, |look| look.size = vec3(2.0, 0.5, 1.0));
    assert_eq!(rig.shot().bounds(), [24, 36, 56, 44]);
    rig.set(parent, |settings| settings.visible = false);
    assert_eq!(rig.shot().count(WHITE), 0);
    rig.set(parent, |settings| settings.visible = true);
    assert_eq!(rig.shot().count(WHITE), 256);
    rig.world.scene.destroy(parent);
    assert_eq!((rig.shot().count(WHITE), rig.calls()), (0, 0));
}

#[test]
fn the_nearer_of_two_hides_the_other_whichever_is_older() {
    let (mut rig, _) = studio();
    let red = rig.show([0.0, 0.0, 1.0], model(square(), unlit([1.0, 0.0, 0.0, 1.0])));
    rig.show([1.0, 0.0, 0.0], white_square());
    assert_eq!(rig.shot().at(36, 32), RED);
    rig.turn(red).z = -0.001;
    assert_eq!(rig.shot().at(36, 32), WHITE);
}

#[test]
fn backs_are_left_out_unless_double_sided_and_a_mirrored_front_stays_a_front() {
    let (mut rig, _) = studio();
    rig.light([0.0; 3], 0.5, SUN);
    let slot = rig.show([0.0; 3], model(square(), matt()));
    let front = rig.shot().at(32, 32);
    rig.turn(slot).yaw = PI;
    assert_eq!(rig.shot().at(32, 32), BLACK);
    rig.restyle(slot, |look| look.overrides.is_double_sided = Some(true));
    rig.shot().assert_near(32, 32, front);
    rig.world.scene.destroy(slot);

    let mirror = Affine3A::from_scale(vec3(-1.0, 1.0, 1.0));
    for (bone, scale_x) in [(Affine3A::IDENTITY, -1.0), (mirror, 1.0), (mirror, -1.0)] {
        let slot = rig.show([0.0; 3], model_on(&[bone], square(), matt()));
        rig.pose(slot).scale_x = scale_x;
        rig.shot().assert_near(32, 32, front);
        rig.world.scene.destroy(slot);
    }
}

#[test]
fn nodes_that_differ_in_place_size_and_tint_share_one_call_and_those_out_of_sight_take_none() {
    let (mut rig, camera) = studio();
    let asset = rig.define("tile", white_square());
    for index in 0..3000 {
        let slot = rig.put([f64::from(index % 60) * 4.0, f64::from(index / 60) * 4.0, 0.0], asset);
        rig.restyle(slot, |look| look.tint[1] = (index % 2) as f32);
    }
    (rig.pose(camera).x, rig.pose(camera).y) = (122.0, 102.0);
    let shot = rig.shot();
    assert_eq!((shot.count(WHITE), shot.count([255, 0, 255, 255]), rig.calls()), (512, 512, 1));
    rig.pose(camera).x = -5.5;
    assert_eq!((rig.shot().count(BLACK), rig.calls()), (64 * 64, 0));
}

#[test]
fn a_scene_that_was_followed_through_changes_looks_like_one_seen_afresh() {
    let (mut rig, camera) = studio();
    rig.film(camera, SpaceCamera { projection: Projection::Orthographic(60.0), ..flat_camera() });
    let assets =
        [("a", 1.0), ("b", 0.2)].map(|(name, red)| rig.define(name, model(square(), unlit([red, 1.0, 1.0, 1.0]))));
    let (mut random, mut slots) = (fastrand::Rng::with_seed(3), Vec::new());
    for step in 0..600 {
        let [x, y] = [0; 2].map(|_| random.f64() * 120.0 - 60.0);
        let slot = random.choice(&slots).copied();
        match (slot, random.u8(0..9)) {
            (Some(slot), 0) => {
                rig.world.scene.destroy(slot);
                slots.retain(|&other| other != slot);
            }
            (Some(slot), 1 | 2) => (rig.pose(slot).x, rig.pose(slot).y) = (x, y),
            (Some(slot), 3) => rig.pose(slot).scale_x = x / 2.0,
            (Some(slot), 4) => rig.pose(slot).alpha = random.f64() * 2.0,
            (Some(slot), 5) => rig.restyle(slot, |look| look.overrides.roughness = Some(random.f32())),
            _ => slots.push(rig.put([x, y, -random.f64()], assets[random.usize(0..2)])),
        }
        if step % 10 == 0 {
            rig.world.begin_frame(&Default::default());
            rig.renderer.prepare(&mut rig.world);
        }
    }
    let followed = rig.shot();
    rig.renderer = renderer();
    assert!(followed.area() > 100.0);
    assert_eq!(followed.differences(&rig.shot()), 0);
}

#[test]
fn a_node_that_leaves_its_cell_is_culled_rightly_while_it_moves_and_once_it_rests() {
    let (mut rig, _) = studio();
    let slot = rig.show([100.0, 0.0, 0.0], white_square());
    for (x, rest, seen) in [(100.0, 0, 0), (0.0, 0, 1), (50.0, 0, 0), (0.0, 130, 1), (50.0, 130, 0), (0.0, 0, 1)] {
        rig.pose(slot).x = x;
        (0..rest).for_each(|_| rig.renderer.prepare(&mut rig.world));
        assert_eq!((rig.shot().count(WHITE), rig.calls()), (256 * seen, seen), "at {x}, after {rest} frames");
    }
}

#[test]
fn a_model_whose_centre_is_far_out_of_sight_is_still_drawn_and_its_far_pieces_are_not() {
    let (mut rig, _) = studio();
    let bones = [0.0, 200.0].map(|x| Affine3A::from_translation(vec3(x, 0.0, 0.0)));
    let mut both = model_on(&bones, square(), unlit([1.0; 4]));
    both.finishes.push(unlit([1.0, 0.0, 0.0, 1.0]));
    both.pieces[1].finish = 1;
    let slot = rig.show([0.0; 3], both);
    assert_eq!((rig.shot().count(WHITE), rig.calls()), (256, 1));
    rig.pose(slot).x = -200.0;
    assert_eq!((rig.shot().count(RED), rig.calls()), (256, 1));
}

#[test]
fn a_skin_follows_each_nodes_own_posture_also_into_sight() {
    let (mut rig, _) = studio();
    // The right edge is half on the second joint, which is the first bone.
    let joint_weights = [1.0, 1.0, 0.5, 0.5].map(|own| [own, 1.0 - own, 0.0, 0.0]).into();
    let mesh = Mesh { joints: vec![[0, 1, 0, 0]; 4], joint_weights, ..square() };
    let shift = |x, y| Affine3A::from_translation(vec3(x, y, 0.0));
    let mut skinned = model_on(&[shift(7.0, 0.0), shift(0.0, 0.0)], mesh, unlit([1.0; 4]));
    skinned.pieces = vec![Piece { skin: Some(0), ..skinned.pieces[0] }];
    skinned.skins = vec![Skin { joints: vec![(1, shift(0.0, 0.0)), (0, shift(-7.0, 0.0))] }];
    let asset = rig.define("skinned", skinned);
    let [near, far] = [0.0, 50.0].map(|y| rig.put([0.0, y, 0.0], asset));
    assert_eq!(rig.shot().bounds(), [24, 24, 40, 40]);
    rig.world.scene.posture_mut(near).bones = vec![shift(11.0, 0.0), shift(0.0, 0.0)];
    rig.world.scene.posture_mut(far).bones = vec![shift(7.0, 0.0), shift(0.0, 0.0)];
    assert_eq!(rig.shot().bounds(), [24, 24, 56, 40]);
    rig.world.scene.posture_mut(far).bones = vec![shift(7.0, -48.0), shift(0.0, -48.0)];
    assert_eq!((rig.shot().bounds(), rig.calls()), ([24, 8, 56, 40], 1));
    // As just after an edit of the model.
    rig.world.scene.posture_mut(near).bones.pop();
    assert_eq!(rig.shot().bounds(), [24, 8, 40, 40]);
}

#[test]
fn morph_targets_add_up_by_their_weights() {
    let (mut rig, _) = studio();
    let morphs =
        [Vec3::X, Vec3::splat(9.0), Vec3::Y].map(|shift| Morph { positions: vec![shift; 4], ..Morph::default() });
    let slot = rig.show([0.0; 3], model(Mesh { morphs: morphs.into(), ..square() }, unlit([1.0; 4])));
    assert_eq!(rig.shot().bounds(), [24, 24, 40, 40]);
    *rig.world.scene.posture_mut(slot) = Posture { bones: vec![Affine3A::IDENTITY], weights: vec![0.5, 0.0, -1.0] };
    assert_eq!(rig.shot().bounds(), [28, 32, 44, 48]);
}

#[test]
fn an_edited_model_is_replaced_and_an_evicted_one_is_let_go() {
    let (mut rig, _) = studio();
    let asset = rig.define("thing", white_square());
    let slot = rig.put([-20.0, 0.0, 0.0], asset);
    assert_eq!(rig.shot().count(WHITE), 0);
    let bone = Affine3A::from_translation(vec3(20.0, 0.0, 0.0));
    rig.define("thing", model_on(&[bone], square(), unlit([0.0, 1.0, 0.0, 1.0])));
    assert_eq!(rig.shot().count(GREEN), 256);

    let data = Arc::downgrade(&rig.world.assets.get::<Model>(asset).unwrap());
    rig.world.scene.destroy(slot);
    rig.world.assets.set_budget(0);
    (0..3).for_each(|_| _ = rig.shot());
    assert_eq!(data.strong_count(), 0);
    rig.put([-20.0, 0.0, 0.0], asset);
    assert_eq!(rig.shot().count(GREEN), 256);
}

#[test]
fn numbers_out_of_all_range_and_empty_models_leave_the_rest_as_it_is() {
    let (mut rig, _) = studio();
    rig.light([0.0; 3], 1.0, Beam::Directional { shadow_distance: Some(20.0) });
    let asset = rig.define("thing", white_square());
    rig.put([0.0; 3], asset);
    for x in [f64::NAN, f64::INFINITY, 1e300, -1e30] {
        rig.put([x, 0.0, 0.0], asset);
        rig.light([x, 0.0, 0.0], 1.0, Beam::Point { range: 1.0 });
    }
    let flattened = rig.put([2.0, 2.0, 0.0], asset);
    rig.scale(flattened, 0.0);
    rig.show([0.0; 3], Model::default());
    rig.show([0.0; 3], model(Mesh::default(), matt()));
    assert_eq!(rig.shot().count(WHITE), 256);
}

#[test]
fn a_mesh_past_a_limit_is_left_out_with_a_warning() {
    let (mut rig, _) = studio();
    let mut mesh = Mesh { morphs: vec![Morph::default(); 8001], ..square() };
    mesh.positions.resize(1000, Vec3::ZERO);
    let asset = rig.define("huge", model(mesh, unlit([1.0; 4])));
    rig.put([0.0; 3], asset);
    assert_eq!([rig.shot().count(WHITE), rig.shot().count(WHITE)], [0; 2]);
    let expected =
        "not drawn: 'huge' has a mesh with 8001000 vertices in all its morph targets, and the limit is 8000000";
    assert_eq!(*rig.logged.lock().unwrap(), [expected]);
}
