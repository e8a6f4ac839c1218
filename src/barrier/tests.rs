use fastrand::Rng;

use super::ascent::Ascent;
use super::incidence::Incidence;
use super::wall_following::{Hand, WallFollower};
use super::*;
use crate::control::Control;
use crate::plan::{Body, Plan, Symbol};
use crate::testing::plans::pick;
use crate::testing::walks::{Naive, NaivePose};
use crate::testing::{Claim, check_solver, trials};

/// A floor with a wall around it, and poses that watch any cells at all.
struct Case {
    ground: Ground,
    sectors: Lists,
    poses: Vec<Pose>,
    needs: Lists,
    demands: Vec<u8>,
}

impl Case {
    /// `mark` gives that of each cell by its row and column.
    fn new([rows, cols]: [usize; 2], side: usize, mut mark: impl FnMut(usize, usize) -> u8) -> Self {
        let plan = Plan::new(rows, cols, vec![Symbol::FLOOR; rows * cols], Symbol::built_in());
        let (body, marks) =
            (Body::new(&plan, side), Vec::from_iter((0..rows * cols).map(|at| mark(at / cols, at % cols))));
        let spots = (0..rows * cols).map(|index| body.spot(plan.cell(index)));
        let ground = Ground::new(body, body.map(&plan, [Ground::WALL; 2], |index| marks[index]), spots);
        Self { ground, sectors: Lists::default(), poses: Vec::new(), needs: Lists::default(), demands: Vec::new() }
    }

    fn add_pose(&mut self, camera: u32, price: u32, cells: Vec<u32>, needs: Vec<u32>) {
        let sector = self.sectors.len() as u32;
        self.poses.push(Pose { camera, price, sectors: [sector..sector + 1, 0..0, 0..0] });
        self.sectors.push(cells);
        self.needs.push(needs);
    }

    fn problem(&self, depth: u8) -> BarrierProblem<'_> {
        let Self { ground, sectors, poses, needs, demands } = self;
        BarrierProblem { ground, depth, sectors, poses, needs, demands }
    }
}

/// The cells of a random rectangle.
fn block(rng: &mut Rng, [rows, cols]: [usize; 2], [high, wide]: [usize; 2]) -> Vec<u32> {
    let (top, left) = (rng.usize(..rows), rng.usize(..cols + wide - 1));
    let span = (left + 1).saturating_sub(wide)..(left + 1).min(cols);
    (top..rows.min(top + rng.usize(1..=high)))
        .flat_map(|row| span.clone().map(move |col| (row * cols + col) as u32))
        .collect()
}

fn random_case(rng: &mut Rng) -> Case {
    let (size, is_strip) = ([rng.usize(4..=6), rng.usize(2..=6)], rng.u8(..4) > 0);
    let mut case = Case::new(size, pick(rng, &[1, 1, 2]), |row, _| match rng.u8(..24) {
        0 | 1 => Ground::WALL,
        _ if is_strip && row == 0 => Ground::START,
        _ if is_strip && row + 1 == size[0] => Ground::GOAL,
        2 if !is_strip => Ground::START,
        3 if !is_strip => Ground::GOAL,
        _ => 0,
    });
    case.demands = (0..pick(rng, &[0, 0, 1, 3])).map(|_| pick(rng, &[1, 1, 2])).collect();
    let prices = pick(rng, &[&[1][..], &[1, 1, 1, 0], &[3, 4, 5, 9], &[0, 19_990, 35_000]]);
    for camera in 0..rng.u32(..=8) {
        for _ in 0..rng.usize(1..=3) {
            let mut cells: Vec<u32> = (0..rng.usize(1..4)).flat_map(|_| block(rng, size, [2, 5])).collect();
            cells.sort_unstable();
            cells.dedup();
            let needs = (0..case.demands.len() as u32).filter(|_| rng.u8(..3) == 0).collect();
            case.add_pose(camera, pick(rng, prices), cells, needs);
        }
    }
    case
}

/// The problem with each pose, and the poses by their numbers.
fn twin(problem: &BarrierProblem) -> (Naive, Vec<NaivePose>) {
    let (ground, body) = (problem.ground, problem.ground.body);
    // The rows above the grid are wall, and would not fit.
    let skipped = (body.side + 1) * body.width;
    let bits = |is_set: &dyn Fn(usize) -> bool| {
        let spots = (skipped..body.spot_count()).filter(|&spot| !ground.is_wall(spot) && is_set(spot));
        spots.fold(0u128, |bits, spot| bits | 1 << (spot - skipped))
    };
    let pose = |pose: u32| NaivePose {
        price: problem.price(pose).into(),
        watched: bits(&|spot| body.under(spot).any(|cell| problem.watched(pose).any(|watched| watched == cell))),
        needs: problem.needs[pose as usize].iter().map(|&need| need as usize).collect(),
    };
    let poses: Vec<NaivePose> = (0..problem.poses.len() as u32).map(pose).collect();
    let naive = Naive {
        width: body.width,
        open: bits(&|_| true),
        starts: bits(&|spot| ground.is_start(spot)),
        goals: bits(&|spot| ground.is_goal(spot)),
        depth: problem.depth.into(),
        demands: problem.demands.to_vec(),
        cameras: (0..problem.camera_count() as u32).map(|camera| poses[problem.poses_of(camera)].to_vec()).collect(),
    };
    (naive, poses)
}

#[test]
fn small_problems_equal_exhaustive_search() {
    trials(400, |rng| {
        let case = random_case(rng);
        let problem = case.problem(pick(rng, &[1, 1, 2, 2, 3]));
        let (naive, poses) = twin(&problem);
        check_solver(rng, &naive, naive.optimum(), |techniques, control| {
            let outcome = search::solve_with(&problem, techniques, &control.retyped());
            let value = outcome.layout.map(|mut layout| {
                layout.sort_unstable();
                assert!(layout.windows(2).all(|pair| problem.camera(pair[0]) < problem.camera(pair[1])));
                assert!(naive.is_met_by(&layout.iter().map(|&pose| &poses[pose as usize]).collect::<Vec<_>>()));
                problem.price_of(&layout)
            });
            Claim { value, bound: outcome.bound.ok() }
        });
    });
}

#[test]
fn gaps_equal_the_failure_of_every_few_cameras() {
    trials(400, |rng| {
        let mut case = random_case(rng);
        case.demands.clear();
        let problem = case.problem(rng.u8(1..=3));
        let (naive, poses) = twin(&problem);
        let cameras = 0..problem.camera_count() as u32;
        let layout: Vec<u32> = cameras.map(|camera| rng.usize(problem.poses_of(camera)) as u32).collect();
        let walk = problem.gaps(&layout, problem.depth).weakest_walk();
        assert_eq!(
            walk.is_none(),
            naive.is_met_by(&layout.iter().map(|&pose| &poses[pose as usize]).collect::<Vec<_>>())
        );
        let watchers = walk.map(|walk| Incidence::new(&problem, layout).watchers(&walk).len());
        assert!(watchers.is_none_or(|cameras| cameras < naive.depth));
    });
}

#[test]
fn one_ascent_is_exact_between_two_walls_if_each_view_is_in_one_piece() {
    trials(100, |rng| {
        let size = [rng.usize(3..20), rng.usize(1..20)];
        let marks =
            |row: usize, _| [Ground::START, 0, Ground::GOAL][usize::from(row > 0) + usize::from(row + 1 == size[0])];
        let mut case = Case::new(size, 1, marks);
        for camera in 0..150 {
            case.add_pose(camera, rng.u32(1..10), block(rng, size, [4, 5]), Vec::new());
        }
        let problem = case.problem(1);
        let incidence = Incidence::new(&problem, problem.useful_poses());
        let mut ascent = Ascent::new(&incidence, &[], problem.prices());
        let follower = WallFollower::new(&case.ground, pick(rng, &[Hand::Left, Hand::Right]), rng.usize(..));
        if ascent.climb(follower, |_| 0, &Control::new()) {
            let (height, barrier) = (ascent.height(), ascent.barrier());
            assert!(problem.is_met_by(&barrier));
            assert_eq!(problem.price_of(&barrier), height);
        } else {
            assert!(!problem.is_met_by(&incidence.live));
        }
    });
}
