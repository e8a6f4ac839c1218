//! Shares of cells against polygon booleans, and pricing against a look at every column.

use floorsight_base::testing::trials;
use floorsight_geometry::{Rect, Region, Vec2};

use super::cast::{Cast, Choice, Scene};
use super::cells::{Cells, NO_CELL, Tile};
use super::descent::worth;
use super::oracle::Query;
use super::polar::Polar;
use super::pool::{Column, Poses};
use super::pricing::{Dual, Pricer, Terms};
use super::{Purpose, Tree};
use crate::Control;
use crate::search::catalogue::{Catalogue, Pose};
use crate::search::frontier::Curve;
use crate::search::layout::Layouts;
use crate::search::part::parts;
use crate::search::tests::{every_pose, random_building, random_job};

/// Runs `trial` on the parts of seeded buildings at some level of detail, with the poses in each.
fn on_scenes(count: u64, trial: impl Fn(&mut fastrand::Rng, Scene, Vec<Pose>)) {
    trials(count, |rng| {
        let (building, step) = (random_building(rng), [7.0, 22.5, 10.3][rng.usize(..3)]);
        let job = random_job(rng, &building, step, None);
        let catalogue = &Catalogue::new(&job, u64::MAX).unwrap();
        let polar = &Polar::levels(catalogue).swap_remove(rng.usize(..3));
        for part in &parts(catalogue) {
            let mut poses = every_pose(catalogue);
            poses.retain(|pose| {
                part.all_mounts(catalogue).any(|mount| mount == pose.mount)
                    && part.products(catalogue).any(|own| own == pose.product)
            });
            trial(rng, Scene { catalogue, part, cells: &Cells::new(part, 0.6, 10.0), polar }, poses);
        }
    });
}

fn column(scene: Scene, cast: &Cast, pose: &Pose) -> Column {
    let class = scene.polar.class_of(scene.catalogue.kind_of(pose).head(pose.aims[0]).heading) as u16;
    let choice = Choice { mount: pose.mount, product: pose.product, setting: pose.aims[0].setting, class };
    let (tiles, masses) = scene.column(&cast.layer_casts, choice, &mut vec![Tile::default(); scene.cells.mass.len()]);
    Column { choice, at: [0.0; 5], tiles, masses, used: 0 }
}

#[test]
fn a_column_holds_all_that_its_pose_serves_of_each_cell_and_not_much_more() {
    on_scenes(25, |rng, scene, poses| {
        for pose in rng.choose_multiple(poses, 4) {
            let own = column(scene, &scene.cast(pose.mount, &scene.part.reaches(scene.catalogue)), &pose);
            let (camera, floor) = (scene.catalogue.camera(&pose), scene.part.floor(scene.catalogue));
            let mut excess = 0.0;
            for (layer, grid) in scene.part.layers.iter().zip(&scene.cells.grids) {
                let served = floor.served(&camera, &layer.need).intersection(&layer.region);
                let counts = layer.duty.is_none_or(|duty| !duty.single || served.area() > layer.region.area() - 1e-7);
                for (x, y) in (0..grid.extent[0]).flat_map(|x| (0..grid.extent[1]).map(move |y| (x, y))) {
                    let square = Rect::from_origin_size(
                        grid.origin + Vec2::new(x as f64, y as f64) * grid.size,
                        (grid.size, grid.size),
                    );
                    let [whole, seen] =
                        [&layer.region, &served].map(|region| region.intersection(&Region::rect(square)).area());
                    let Some(cell) = Some(grid.cells([x as u32], [y as u32])[0]).filter(|&cell| cell != NO_CELL) else {
                        assert!(whole < 1e-4);
                        continue;
                    };
                    let mass =
                        own.tiles.binary_search(&(cell / 16)).map_or(0.0, |tile| own.masses[tile][cell as usize % 16]);
                    let [held, area] =
                        [mass, scene.cells.mass.as_flattened()[cell as usize]].map(|mass| f64::from(mass) / grid.scale);
                    assert!(
                        (area - whole).abs() < 1e-4 && (held > seen - 1e-4 || !counts),
                        "{held} of {seen}, {area} of {whole}"
                    );
                    excess += if counts { held - seen } else { 0.0 };
                }
            }
            assert!(excess < 1.0 + 40.0 * 20.0 / scene.polar.sectors as f64, "{excess}");
        }
    });
}

#[test]
fn pricing_finds_the_worth_of_the_best_column_and_a_repair_brings_all_under_the_ceiling() {
    on_scenes(25, |rng, scene, mut poses| {
        let Some(&Pose { product, .. }) = rng.choice(&poses) else { return };
        let mut mounts = Vec::from_iter(rng.choose_multiple(&poses, 3).iter().map(|pose| (pose.mount, false)));
        mounts.sort_unstable();
        mounts.dedup();
        poses.retain(|pose| mounts.contains(&(pose.mount, false)) && pose.product == product);
        poses.retain(|pose| scene.catalogue.is_discreet(pose.mount, scene.catalogue.kind_of(pose), pose.aims[0]));
        let reaches = scene.part.reaches(scene.catalogue);
        let columns = poses.chunk_by(|one, other| one.mount == other.mount).flat_map(|poses| {
            let cast = scene.cast(poses[0].mount, &reaches);
            poses.iter().map(move |pose| column(scene, &cast, pose))
        });
        let columns = Vec::from_iter(columns);
        let best = |multipliers: &[Tile]| columns.iter().map(|own| worth(own, multipliers)).fold(-0.5, f32::max);
        let start = Vec::from_iter(scene.cells.mass.iter().map(|tile| tile.map(|_| rng.f32().powi(3))));
        let price = |ceiling: f32| {
            let queries = vec![Query { poses: Poses::all(product), floor: -1.0, wanted: 0.0, ceiling, most: -0.5 }];
            let (mut dual, terms) =
                (Dual { multipliers: start.clone(), base: 0.0, queries }, Terms { reaches: &reaches, memory: 0 });
            Pricer::default().price(scene, &mounts, &mut dual, terms, &Control::new());
            dual
        };
        let (plain, most) = (price(f32::INFINITY), best(&start));
        assert!(
            (plain.queries[0].most - most).abs() < 1e-3 && plain.multipliers == start,
            "{:?} against {most}",
            plain.queries
        );
        if most > 0.1 {
            let Dual { multipliers, base, queries } = price(0.9 * most);
            assert!(
                best(&multipliers) < queries[0].most + 1e-3 && queries[0].most < most,
                "{queries:?} against {most}"
            );
            let cells =
                start.as_flattened().iter().zip(multipliers.as_flattened()).zip(scene.cells.wanted.as_flattened());
            let lost: f64 = cells.map(|((before, after), wanted)| f64::from((before - after) * wanted)).sum();
            assert!(lost > 0.0 && (base - lost).abs() < 1e-4, "{base} against {lost}");
        }
    });
}

#[test]
#[should_panic(expected = "a cut allows")]
fn the_audit_notices_a_layout_that_beats_a_bound() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let building = random_building(rng);
    let job = crate::search::Job { cameras: Vec::new(), ..random_job(rng, &building, 90.0, None) };
    let catalogue = Catalogue::new(&job, u64::MAX).unwrap();
    let (parts, levels) = (parts(&catalogue), Polar::levels(&catalogue));
    let part = parts.iter().find(|part| part.weight > 1.0).unwrap();
    Tree::new(&catalogue, part, &levels, [10.0; 2], 10, 0).audit(&[], 0.0);
}

#[test]
fn a_halved_cell_takes_the_multiplier_of_the_cell_around_it() {
    on_scenes(10, |rng, Scene { part, cells: coarse, .. }, _| {
        let multipliers = Vec::from_iter(coarse.mass.iter().map(|tile| tile.map(|_| rng.f32())));
        let fine = Cells::new(part, 0.3, 10.0);
        let carried = fine.carried(coarse, &multipliers);
        for (grid, other) in fine.grids.iter().zip(&coarse.grids) {
            for (x, y) in (0..grid.extent[0] as u32).flat_map(|x| (0..grid.extent[1] as u32).map(move |y| (x, y))) {
                let [column, row] = [x, y].map(|place| ((f64::from(place) + 0.5) * grid.size / other.size) as u32);
                let [[own], [around]] = [grid.cells([x], [y]), other.cells([column], [row])];
                if own != NO_CELL && around != NO_CELL {
                    assert_eq!(carried.as_flattened()[own as usize], multipliers.as_flattened()[around as usize]);
                }
            }
        }
    });
}

#[test]
fn a_tree_with_halved_cells_still_allows_the_best_layouts() {
    trials(6, |rng| {
        let (building, control) = (random_building(rng), Control::new().threads(1));
        let job = random_job(rng, &building, 30.0, None);
        let catalogue = Catalogue::new(&job, u64::MAX).unwrap();
        let (levels, rest) = (Polar::levels(&catalogue), Curve::nothing());
        for part in &parts(&catalogue) {
            let mut layouts = Layouts::new(&catalogue, part, 0).0;
            layouts.construct(6, 0.0, &control);
            layouts.improve(&[6, 3], 3_000_000, u64::MAX, &control);
            (0..=6).for_each(|budget| layouts.measure(budget));
            let (mut tree, known) = (Tree::new(&catalogue, part, &levels, layouts.view(), 6, 1 << 28), layouts.known());
            let purpose =
                Purpose { budget: 6, enough: f64::MAX, rest: &rest, known: &known, usual: None, is_one_of_many: false };
            let mut node = tree.nodes.pop().unwrap();
            let bucket = node.seen.len().min(2) - 1;
            for _ in 0..2 {
                let mut pass = tree.begin(&mut node, bucket, part.weight, &control);
                tree.go_on(&mut node, &mut pass, u64::MAX, &control);
            }
            let tiles = tree.cells.mass.len();
            assert!(tree.halve_cells(&mut node, &control) && tree.cells.mass.len() >= tiles);
            tree.nodes.push(node);
            tree.tighten(&purpose, 20_000_000, &control);
            layouts.exact.0.iter().for_each(|entry| tree.audit(&entry.item, entry.blind));
        }
    });
}
