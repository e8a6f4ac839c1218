use super::*;
use crate::control::Control;
use crate::plan::{Cell, Settings};
use crate::testing::plans::{add_cameras, add_must_zones, make_real, pick, plan, random_floor, shuffled_floor};
use crate::testing::trials;
use crate::verify::sight::{served, view, watched};

fn cast<'a>(plan: &'a Plan, held: bool, control: &Control) -> Views<'a> {
    let mut views = Views::of(plan, Default::default(), Rule::ServeFloor, |_| held);
    while views.cast_count() < views.camera_count() {
        views.cast_more(control);
    }
    views
}

fn seen(views: &Views, camera: usize, pose: u32) -> Vec<Cell> {
    let mut cells: Vec<Cell> = views.seen(camera, pose).map(|index| views.plan().cell(index)).collect();
    cells.sort_unstable();
    cells
}

fn assert_equals_twin(plan: &Plan, held: bool) {
    let views = cast(plan, held, &Control::new().threads(1));
    for (number, camera) in plan.cameras.iter().enumerate() {
        for pose in views.poses(number) {
            let heading = views.heading(number, pose);
            assert_eq!(seen(&views, number, pose), view(plan, camera, heading), "{camera:?} at {heading}");
        }
        let today = views.today(number).map(|pose| seen(&views, number, pose));
        assert_eq!(today, camera.heading.map(|heading| view(plan, camera, heading)));
    }
}

fn look_all_round(plan: &mut Plan, cells: impl IntoIterator<Item = Cell>) {
    plan.defaults.fov = Some(360.0);
    plan.cameras = cells.into_iter().map(Camera::new).collect();
}

fn sees(map: &str, from: Cell, to: Cell) -> bool {
    let mut plan = plan(map, "");
    look_all_round(&mut plan, [from]);
    seen(&cast(&plan, true, &Control::new()), 0, 0).contains(&to)
}

#[test]
fn every_pose_equals_the_naive_twin() {
    trials(400, |rng| {
        let (rows, cols) = (rng.usize(1..20), rng.usize(1..20));
        let mut plan = random_floor(rng, rows, cols);
        add_cameras(rng, &mut plan, 6);
        plan.defaults.step = Some(pick(rng, &[7.0, 15.0, 22.5, 45.0, 360.0 / 7.0]));
        assert_equals_twin(&plan, rng.bool());
    });
}

#[test]
fn real_cameras_equal_the_naive_twin_under_every_rule() {
    trials(400, |rng| {
        let (rows, cols) = (rng.usize(1..14), rng.usize(1..14));
        let mut plan = random_floor(rng, rows, cols);
        add_must_zones(rng, &mut plan);
        add_cameras(rng, &mut plan, 4);
        make_real(rng, &mut plan);
        plan.cell_size = pick(rng, &[0.25, 0.5, 1.0]);
        assert_equals_twin(&plan, rng.bool());
        let mut views = Views::of(&plan, crate::plan::Fleet::new(&plan, true, true), Rule::Serve, |_| false);
        while views.cast_count() < views.camera_count() {
            views.cast_more(&Control::new().threads(1));
        }
        let required =
            plan.doors().into_iter().filter(|door| plan.symbol(plan.index(door.cells[0]).unwrap()).demand() > 0);
        let required: Vec<_> = required.map(|door| door.cells).collect();
        for (stand, pose) in (0..views.camera_count().min(6)).flat_map(|at| views.poses(at).map(move |pose| (at, pose)))
        {
            let (camera, heading) =
                (Camera { cell: views.cell(stand), ..views.specimen(stand, pose).clone() }, views.heading(stand, pose));
            let (mut expected, doors): (Vec<_>, Vec<_>) =
                served(&plan, &camera, heading).into_iter().partition(|&cell| plan.kind(cell) == crate::Kind::Floor);
            expected.extend(required.iter().filter(|cells| cells.iter().any(|cell| doors.contains(cell))).flatten());
            expected.sort_unstable();
            assert_eq!(seen(&views, stand, pose), expected);
            assert_eq!(cells_under(&plan, &camera, heading, Rule::Doors), doors);
            assert_eq!(cells_under(&plan, &camera, heading, Rule::Watch), watched(&plan, &camera, heading));
        }
    });
}

#[test]
fn long_views_past_scattered_pillars_equal_the_naive_twin() {
    trials(30, |rng| {
        let (rows, cols) = (rng.usize(40..90), rng.usize(40..90));
        let mut plan = random_floor(rng, rows, cols);
        let kept = rng.u8(2..40);
        plan.grid.iter_mut().filter(|_| rng.u8(..100) >= kept).for_each(|id| *id = 0);
        add_cameras(rng, &mut plan, 4);
        for camera in &mut plan.cameras {
            let range = rng.bool().then(|| f64::from(rng.u32(1..3000)).sqrt());
            camera.settings =
                Settings { fov: Some(1.0 + 359.0 * rng.f64()), range, step: Some(120.0), ..Settings::default() };
        }
        assert_equals_twin(&plan, false);
    });
}

#[test]
fn sight_is_symmetric() {
    trials(60, |rng| {
        let mut plan = random_floor(rng, 14, 17);
        let floor = shuffled_floor(rng, &plan);
        look_all_round(&mut plan, floor.iter().copied());
        plan.defaults.range = rng.bool().then_some(7.0);
        let views = cast(&plan, true, &Control::new().threads(1));
        let pairs_of = |camera| seen(&views, camera, 0).into_iter().map(move |cell| (camera, cell));
        let pairs: std::collections::BTreeSet<_> =
            (0..floor.len()).flat_map(pairs_of).map(|(camera, cell)| (floor[camera], cell)).collect();
        assert!(pairs.iter().all(|&(from, to)| pairs.contains(&(to, from))));
    });
}

#[test]
fn sight_never_leaks_through_a_diagonal_wall() {
    assert!(!sees(".#/#.", Cell::new(0, 0), Cell::new(1, 1)));
    assert!(!sees("..#./.+..", Cell::new(0, 0), Cell::new(1, 3)));
}

#[test]
fn sight_grazes_corners_on_alternate_sides() {
    assert!(sees(".#../..../.#.#/....", Cell::new(0, 0), Cell::new(3, 3)));
}

#[test]
fn sight_passes_glass_and_outside_but_not_doors() {
    assert!(sees(".= .", Cell::new(0, 0), Cell::new(0, 3)));
    assert!(!sees("..+.", Cell::new(0, 0), Cell::new(0, 3)));
}

#[test]
fn range_includes_its_end_despite_rounding() {
    let mut plan = plan(".....", "cell_size = 0.1\n[defaults]\nrange = 0.3");
    look_all_round(&mut plan, [Cell::new(0, 0)]);
    assert_eq!(seen(&cast(&plan, true, &Control::new()), 0, 0).len(), 4);
}

#[test]
fn headings_are_the_multiples_of_the_step_and_todays() {
    let plan = plan("..", "[[camera]]\nrow = 0\ncol = 0\nheading = 10\nstep = 100.1");
    let views = cast(&plan, false, &Control::new());
    let headings: Vec<f64> = views.poses(0).map(|pose| views.heading(0, pose)).collect();
    assert_eq!(headings, [0.0, 100.1, 200.2, 300.3, 10.0]);
}

#[test]
fn threads_cast_the_same_views_even_when_closets_come_before_a_hall() {
    let closets = vec![".#".repeat(100); 100].join(&format!("/{}/", "#".repeat(200)));
    let mut plan = plan(&format!("{closets}/{}/{}", "#".repeat(200), vec![".".repeat(200); 30].join("/")), "");
    let cells: Vec<Cell> = (0..plan.grid.len()).map(|index| plan.cell(index)).collect();
    let floor = cells.into_iter().filter(|&cell| plan.kind(cell) == crate::plan::Kind::Floor);
    plan.cameras = floor.take(10_400).map(Camera::new).collect();
    let (alone, together) = (Control::new().threads(1), Control::new().threads(3));
    let views = cast(&plan, false, &together);
    assert!(views.sectors() == cast(&plan, false, &alone).sectors());
    assert_eq!(seen(&views, 10_399, 6), view(&plan, &plan.cameras[10_399], 90.0));
}
