use super::*;
use crate::contest::grid::PRISONER;
use crate::testing::trials;

const PROBLEMS: [Problem; 2] = [Problem::Cctv, Problem::Jailbreak];

/// FNV-1a, which is the same on every platform.
fn fingerprint(texts: impl IntoIterator<Item = String>) -> u64 {
    let bytes = texts.into_iter().flat_map(String::into_bytes);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[test]
fn a_seed_gives_the_same_bytes_on_every_platform() {
    let prints = PROBLEMS.map(|problem| {
        [
            fingerprint((0..50).map(|seed| generate(problem, seed, Size::default()).unwrap())),
            fingerprint(suite(problem, 1).unwrap().into_iter().flat_map(|(name, text)| [name, text])),
        ]
    });
    assert_eq!(prints, [[8193981561437294166, 8456099976112439333], [16377929074626357215, 14371491049892864753]]);
}

#[test]
fn every_style_takes_any_shape_and_lets_everyone_out() {
    trials(300, |rng| {
        let (rows, cols) = (rng.usize(1..14), rng.usize(1..14));
        let shape = Shape { rows, cols, pieces: rng.usize(..=(rows * cols).min(9)) };
        let random = &mut Random::new(rng.u64(..));
        for (name, draw) in offices::STYLES {
            let case = draw(random, shape);
            assert_eq!((case.rows, case.cols, case.cameras().count()), (rows, cols, shape.pieces), "{name}");
        }
        for (name, draw) in prisons::STYLES {
            let case = draw(random, shape);
            let free = case.ways_out();
            let escaping = case.find(PRISONER).filter(|&prisoner| free[prisoner]).count();
            assert_eq!((case.rows, case.cols, escaping), (rows, cols, shape.pieces), "{name}");
        }
    });
}

#[test]
fn an_input_of_no_given_size_keeps_to_the_contests_limits() {
    trials(100, |rng| {
        for problem in PROBLEMS {
            crate::contest::judge::right_output(problem, &generate(problem, rng.u64(..), Size::default()).unwrap())
                .unwrap();
        }
    });
}

#[test]
fn a_schedule_is_legal_and_goes_from_small_to_a_few_of_the_largest() {
    for (problem, runs) in PROBLEMS.into_iter().flat_map(|problem| [1, 2, 11, 300].map(|runs| (problem, runs))) {
        let inputs: Vec<Input> = Schedule::new(problem, 7, runs).collect();
        assert!(inputs.len() == runs && inputs.iter().all(Input::is_legal));
        assert!(inputs[..runs * 2 / 5].iter().flat_map(|input| &input.cases).all(|case| case.symbols.len() <= 20));
        let is_slow = |input: &&Input| input.cells() > 10_000 || input.cases[0].cameras().count() > 5;
        let slow = inputs.iter().filter(is_slow).count();
        assert!(slow <= 5 && (slow > 0) == (runs > 10), "{slow} of {runs}");
        assert_eq!(inputs.iter().rev().take_while(is_slow).count(), slow);
    }
}

#[test]
fn a_suite_defeats_every_variant_of_every_fault() {
    trials(2, |rng| {
        for problem in PROBLEMS {
            let random = &mut Random::new(rng.u64(..));
            for faults in Fault::groups(problem) {
                let inputs = suite::against(random, problem, &faults);
                let fools = |fault: &Fault, case: &Grid| fault.answer(case) != textbook_answer(problem, case);
                assert!(faults.iter().all(|fault| inputs.iter().any(|(_, input)| fools(fault, &input.cases[0]))));
            }
        }
    });
}
