use std::collections::BTreeSet;

use super::*;

/// A seeded generator of numbers from 0 to 1.
struct Dice(u64);

impl Dice {
    fn roll(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    fn point(&mut self, range: f64) -> DVec2 {
        DVec2::new(self.roll() - 0.5, self.roll() - 0.5) * range
    }

    fn area(&mut self) -> Area {
        let size = 1.0 + 400.0 * self.roll().powi(6);
        Area {
            shape: if self.roll() < 0.5 { Shape::Circle(size) } else { Shape::Box(DVec2::new(size, 20.0)) },
            offset: if self.roll() < 0.5 { DVec2::ZERO } else { self.point(40.0) },
            layer: 1 << (self.roll() * 3.0) as u32,
            mask: (self.roll() * 8.0) as u32,
            is_enabled: self.roll() < 0.9,
        }
    }
}

fn every_overlap(scene: &Scene, areas: &Areas, nodes: &[Slot]) -> BTreeSet<(Slot, Slot)> {
    let placed = nodes.iter().filter_map(|&slot| {
        let area = areas.get(scene, slot).filter(|area| area.is_enabled)?;
        Some((slot, area, Figure::placed(area.shape, area.offset, &scene.placement(slot))))
    });
    let placed: Vec<_> = placed.collect();
    let pairs = placed.iter().flat_map(|a| placed.iter().map(move |b| (a, b)));
    let overlapping = pairs.filter(|(a, b)| a.0 != b.0 && a.1.mask & b.1.layer != 0 && a.2.overlaps(&b.2));
    overlapping.map(|(a, b)| (a.0, b.0)).collect()
}

#[test]
fn events_agree_with_testing_every_pair() {
    let (mut scene, mut areas, mut dice) = (Scene::new().unwrap(), Areas::default(), Dice(1));
    let holder = scene.create(Slot::ROOT).unwrap();
    let mut nodes: Vec<Slot> = (0..120).map(|_| scene.create(holder).unwrap()).collect();
    let mut told = BTreeSet::new();
    for round in 0..60 {
        let pose = scene.pose_mut(holder);
        (pose.rotation, pose.scale_x) = (f64::from(round / 5) * 0.3, 1.0 + f64::from(round / 20));
        for node in &mut nodes {
            let roll = dice.roll();
            if roll < 0.05 {
                while let Some(Event { watcher, other, .. }) = areas.end_overlap(*node) {
                    assert!(told.remove(&(watcher, other)));
                }
                scene.destroy(*node);
                *node = scene.create(if roll < 0.02 { Slot::ROOT } else { holder }).unwrap();
            }
            if round == 0 || (0.01..0.1).contains(&roll) {
                areas.set(&mut scene, *node, dice.area()).unwrap();
            }
            if dice.roll() < 0.7 {
                let (step, pose) = (dice.point(120.0), scene.pose_mut(*node));
                (pose.x, pose.y, pose.rotation) = (pose.x + step.x, pose.y + step.y, dice.roll() * 6.0);
                pose.scale_y = if roll > 0.8 { 6.0 } else { 1.0 };
            }
        }
        areas.detect(&mut scene).unwrap();
        while let Some(Event { watcher, other, has_begun }) = areas.next_event(&scene) {
            assert!(if has_begun { told.insert((watcher, other)) } else { told.remove(&(watcher, other)) });
        }
        assert!(!told.is_empty());
        assert_eq!(told, every_overlap(&scene, &areas, &nodes), "round {round}");
    }
}

#[test]
fn a_moving_crowd_drops_its_cells_until_it_is_searched_or_rests() {
    let (mut scene, mut areas, mut dice) = (Scene::new().unwrap(), Areas::default(), Dice(2));
    let nodes: Vec<Slot> = (0..206).map(|_| scene.create(Slot::ROOT).unwrap()).collect();
    let (mut told, mut loose_rounds) = (BTreeSet::new(), Vec::new());
    for round in 0..210 {
        for (index, &node) in nodes.iter().enumerate().filter(|&(index, _)| round < 150 || index < 6) {
            if round == 0 || round == 101 || dice.roll() < 0.02 {
                // The crowd is watched by three of the few, and later watches the other three.
                let (size, layer, mask) = [(30.0, 4, 2), (30.0, 1, 0), (8.0, 2, 1)][(index / 3).min(2)];
                let is_box = layer != 4 && index % 2 == 1;
                let shape = if is_box { Shape::Box(DVec2::splat(size)) } else { Shape::Circle(size) };
                let is_enabled = layer == 4 || if layer == 1 { round > 100 } else { dice.roll() < 0.9 };
                let area = Area { shape, offset: DVec2::ZERO, layer, mask, is_enabled };
                areas.set(&mut scene, node, area).unwrap();
            }
            let (place, pose) = (dice.point(300.0), scene.pose_mut(node));
            (pose.x, pose.y, pose.rotation) = (place.x, place.y, place.x);
        }
        if round == 60 {
            let enabled = nodes[6..].iter().filter(|&&node| areas.get(&scene, node).unwrap().is_enabled).count();
            assert_eq!(areas.find(&mut scene, &Figure::upright(Shape::Circle(400.0), DVec2::ZERO), 2), enabled);
        }
        areas.detect(&mut scene).unwrap();
        while let Some(Event { watcher, other, has_begun }) = areas.next_event(&scene) {
            assert!(if has_begun { told.insert((watcher, other)) } else { told.remove(&(watcher, other)) });
        }
        assert_eq!(told, every_overlap(&scene, &areas, &nodes), "round {round}");
        loose_rounds.push(areas.grids.iter().any(|grid| grid.loose.is_some()));
    }
    assert_eq!([0, 59, 60, 100, 209].map(|round| loose_rounds[round]), [false, true, false, true, false]);
}

#[test]
fn a_crowd_that_watches_itself_is_refused() {
    let (mut scene, mut areas) = (Scene::new().unwrap(), Areas::default());
    let area = Area { shape: Shape::Circle(5.0), offset: DVec2::ZERO, layer: 1, mask: 1, is_enabled: true };
    for _ in 0..1002 {
        let node = scene.create(Slot::ROOT).unwrap();
        areas.set(&mut scene, node, area).unwrap();
    }
    assert_eq!(areas.detect(&mut scene), Err(AreaError::TooManyOverlaps));
    assert_eq!(areas.next_event(&scene), None);
}
