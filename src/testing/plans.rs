//! Plans for tests: written out, or drawn at random.

use fastrand::Rng;

use crate::formats::{ReadOptions, read};
use crate::plan::{Camera, CameraModel, Cell, Density, Kind, Must, Plan, RayType, Settings, Symbol};

/// The plan file with `map`, whose rows are parted by `/`, followed by `rest`.
pub(crate) fn plan(map: &str, rest: &str) -> Plan {
    let text = format!("version = 1\nmap = '''\n{}\n'''\n{rest}", map.replace('/', "\n"));
    read(text.as_bytes(), &ReadOptions::new()).unwrap().plans.remove(0)
}

pub(crate) fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// A floor without cameras, with every kind of cell, weights, door costs, people and perhaps marked mounts.
pub(crate) fn random_floor(rng: &mut Rng, rows: usize, cols: usize) -> Plan {
    let listed = |text: &str, kind: Kind| Symbol { listed: true, ..Symbol::new(text, kind) };
    let mut legend = Symbol::built_in();
    legend.extend([
        Symbol { weight: pick(rng, &[2, 7, 1_000_000_000]), name: Some("heavy".into()), ..listed("H", Kind::Floor) },
        Symbol { weight: 0, ..listed("0", Kind::Floor) },
        Symbol { mount: rng.bool(), ..listed("m", Kind::Floor) },
        Symbol { cost: rng.u64(..6), ..listed("D", Kind::Door) },
        Symbol { cost: rng.u64(..4), separate: true, ..listed("S", Kind::Door) },
    ]);
    let mut bag = vec![Symbol::FLOOR; 16];
    bag.extend(vec![Symbol::WALL; rng.usize(..10)]);
    for id in Symbol::DOOR..legend.len() as u16 {
        bag.extend(vec![id; pick(rng, &[0, 0, 1, 2])]);
    }
    Plan::new(rows, cols, (0..rows * cols).map(|_| pick(rng, &bag)).collect(), legend)
}

/// The floor cells in random order.
pub(crate) fn shuffled_floor(rng: &mut Rng, plan: &Plan) -> Vec<Cell> {
    let cells = (0..plan.grid.len()).map(|index| plan.cell(index));
    let mut floor: Vec<Cell> = cells.filter(|&cell| plan.kind(cell) == Kind::Floor).collect();
    rng.shuffle(&mut floor);
    floor
}

/// Paints a few floor cells that must be seen, and perhaps one that must stay hidden.
pub(crate) fn add_must_zones(rng: &mut Rng, plan: &mut Plan) {
    let mut floor = shuffled_floor(rng, plan).into_iter();
    for (must, text, weight, most) in [(Must::See, "V", rng.u64(..3), 4), (Must::Hide, "P", 0, 1)] {
        plan.legend.push(Symbol { must: Some(must), weight, listed: true, ..Symbol::new(text, Kind::Floor) });
        for cell in floor.by_ref().take(rng.usize(..=most)) {
            let index = plan.index(cell).unwrap();
            plan.grid[index] = plan.legend.len() as u16 - 1;
        }
    }
}

/// The settings of a cone with at most six headings, many of whose edges and ranges meet cell centres exactly.
pub(crate) fn random_settings(rng: &mut Rng) -> Settings {
    Settings {
        fov: Some(pick(rng, &[1.0, 45.0, 90.0, 90.0, 100.0, 180.0, 270.0, 359.0, 360.0])),
        range: pick(rng, &[None, None, Some(0.5), Some(1.0), Some(2f64.sqrt()), Some(2.5), Some(5.0)]),
        step: Some(pick(rng, &[67.5, 90.0, 90.0, 135.0, 360.0])),
        ..Settings::default()
    }
}

/// Adds up to `count` cameras: cones and contest types, with and without a heading, some of them fixed.
pub(crate) fn add_cameras(rng: &mut Rng, plan: &mut Plan, count: usize) {
    plan.defaults = random_settings(rng);
    for cell in shuffled_floor(rng, plan).into_iter().take(count) {
        let ray_type = RayType::new(rng.u8(..15));
        let headings: &[f64] = if ray_type.is_some() { &[0.0, 90.0, 180.0, 270.0] } else { &[0.0, 45.0, 90.0, 200.5] };
        let heading = (rng.u8(..3) > 0).then(|| pick(rng, headings));
        let settings = if rng.bool() { random_settings(rng) } else { Settings::default() };
        let fixed = heading.is_some() && rng.u8(..4) == 0;
        plan.cameras.push(Camera { heading, fixed, ray_type, settings, ..Camera::new(cell) });
    }
}

/// Settings with pixels, and often a dead zone. Many of their limits meet cell centres exactly.
pub(crate) fn random_optics(rng: &mut Rng) -> Settings {
    Settings {
        pixels: Some(pick(rng, &[200.0, 640.0, 1920.0])),
        detect: pick(rng, &[None, None, Some(10.0), Some(20.0)]),
        height: pick(rng, &[None, Some(0.6), Some(1.6), Some(2.6), Some(2.6)]),
        vertical_fov: pick(rng, &[None, Some(45.0), Some(60.0), Some(90.0), Some(180.0)]),
        tilt: pick(rng, &[None, None, None, Some(0.0), Some(45.0), Some(-20.0)]),
        ..random_settings(rng)
    }
}

/// Gives `plan` models and densities, and perhaps prices, facings, several views, required or clear doors and
/// cameras that may move.
pub(crate) fn make_real(rng: &mut Rng, plan: &mut Plan) {
    let density =
        |rng: &mut Rng| pick(rng, &[None, None, Some(0.0), Some(62.5), Some(125.0), Some(250.0)]).map(Density::Number);
    (plan.defaults, plan.density) = (random_optics(rng), density(rng));
    for number in 0..rng.usize(..=3) {
        let price = pick(rng, &[None, Some(0), Some(9_990), Some(10_000), Some(20_000), Some(20_000), Some(35_050)]);
        let like_the_last =
            plan.models.last().map(|last| Settings { pixels: Some(640.0), fov: Some(90.0), ..last.settings });
        let settings = like_the_last.filter(|_| rng.u8(..3) == 0).unwrap_or_else(|| random_optics(rng));
        plan.models.push(CameraModel { name: format!("m{number}"), settings, price, ..CameraModel::default() });
    }
    for symbol in plan.legend.iter_mut().filter(|symbol| symbol.listed && symbol.must != Some(Must::Hide)) {
        (symbol.density, symbol.facing) = (density(rng), (rng.u8(..6) == 0).then(|| pick(rng, &[0.0, 90.0, 200.0])));
        if symbol.kind == Kind::Door {
            (symbol.clear, symbol.must) = (rng.u8(..3) == 0, (rng.u8(..4) == 0).then_some(Must::See));
        }
        symbol.views = symbol.must.map_or(1, |_| pick(rng, &[1, 1, 1, 2, 2, 3]));
    }
    for symbol in plan.legend.iter_mut().filter(|symbol| symbol.listed && !symbol.is_private()) {
        let mut now_and_then = |values: &[f64]| (rng.u8(..4) == 0).then(|| pick(rng, values));
        symbol.target_height = now_and_then(&[0.5, 2.0]).filter(|_| matches!(symbol.kind, Kind::Floor | Kind::Door));
        [symbol.max_side, symbol.max_down] = [(); 2].map(|()| symbol.facing.and(now_and_then(&[20.0, 70.0])));
        symbol.single = symbol.must.is_some() && rng.u8(..4) == 0;
        if let Some(model) = Some(rng.usize(..12)).filter(|&model| symbol.must.is_some() && model < plan.models.len()) {
            (symbol.models, plan.models[model].is_asked_for) = (Some(vec![model]), true);
        }
    }
    let hidden = plan.legend.iter().position(|symbol| symbol.must == Some(Must::Hide));
    let is_empty =
        |&id: &usize| plan.cameras.iter().all(|it| plan.index(it.cell).map(|at| plan.grid[at].into()) != Some(id));
    if let Some(id) = hidden.filter(is_empty).filter(|_| rng.u8(..3) == 0) {
        plan.legend[id].must = Some(Must::Mask);
    }
    for camera in &mut plan.cameras {
        camera.movable = !camera.fixed && rng.bool();
        camera.model = Some(rng.usize(..4)).filter(|&model| model < plan.models.len());
    }
}
