//! The limits on memory and time, and progress.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use super::*;
use crate::error::ErrorKind;

/// An open square inside a wall.
fn hall(size: usize, rest: &str) -> Plan {
    let (wall, row) = ("#".repeat(size + 2), format!("#{}#/", ".".repeat(size)));
    plan(&format!("{wall}/{}{wall}", row.repeat(size)), rest)
}

#[test]
fn model_above_the_memory_limit_is_refused_with_advice() {
    let error = place(&hall(60, ""), &PlaceOptions::cameras(3), &Control::new().memory_limit(8 << 20)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.to_string().contains("8.0 MiB") && error.to_string().contains("coarser"), "{error}");
}

#[test]
fn model_far_too_large_is_refused_before_the_first_chance_to_stop() {
    let error = place(&hall(500, ""), &PlaceOptions::cameras(3), &Control::new().work_limit(0)).unwrap_err();
    assert!(error.message().contains("above the memory limit of 4.0 GiB"), "{error}");
}

#[test]
fn the_memory_that_a_refusal_names_is_enough() {
    let rooms = format!("{0}/{0}/{1}/", "........#".repeat(8), "###.#####".repeat(8)).repeat(20);
    let plans = [hall(40, ""), hall(150, ""), plan(rooms.trim_end_matches('/'), "[defaults]\nstep = 5")];
    for (plan, limit) in plans.iter().flat_map(|plan| [1, 1 << 20, 5 << 20].map(|limit| (plan, limit))) {
        let within =
            |bytes: u64| place(plan, &PlaceOptions::cameras(3), &Control::new().memory_limit(bytes).work_limit(300));
        let error = within(limit).unwrap_err();
        let words: Vec<&str> = error.message().split([' ', ',']).collect();
        assert_eq!((words[3], words[5]), ("about", "MiB"), "{error}");
        let answer = within((words[4].parse::<f64>().unwrap() * f64::from(1 << 20)) as u64).unwrap();
        assert!(!answer.cameras.is_empty() && answer.value.is_some());
    }
}

#[test]
fn run_that_is_stopped_once_its_views_are_cast_adds_cameras_and_has_a_bound() {
    let rooms = format!("{0}/{0}/{1}/", "........#".repeat(4), "###.#####".repeat(4)).repeat(5);
    let (plan, options) = (plan(rooms.trim_end_matches('/'), ""), PlaceOptions::coverage(90.0));
    let answer = place(&plan, &options, &Control::new().work_limit(0)).unwrap();
    verify::place(&plan, &options, &answer).unwrap();
    assert!(answer.value.is_some_and(|value| answer.lower_bound >= Some(value / 4)), "{:?}", answer.lower_bound);
}

#[test]
fn fine_step_is_refused_by_its_number_of_poses_alone() {
    let error = place(&hall(600, "[defaults]\nstep = 0.01"), &PlaceOptions::cameras(1), &Control::new()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}

#[test]
fn model_that_fits_once_its_cells_are_merged_is_not_refused() {
    let plan = hall(200, &[camera(1, 1, ""), camera(100, 100, "")].concat());
    let answer = aim(&plan, &AimOptions::new(), &Control::new().memory_limit(2 << 20)).unwrap();
    assert_eq!((answer.status, answer.value), (Status::Optimal, Some(0)));
}

#[test]
fn run_that_is_stopped_while_casting_keeps_todays_headings() {
    let (plan, options) = (hall(150, &camera(70, 70, "heading = 10")), PlaceOptions::cameras(2));
    let answer = place(&plan, &options, &Control::new().interrupt(Arc::new(AtomicBool::new(true)))).unwrap();
    verify::place(&plan, &options, &answer).unwrap();
    assert_eq!((answer.status, answer.lower_bound), (Status::Feasible, Some(0)));
    assert_eq!(answer.cameras.iter().map(|camera| camera.heading).collect::<Vec<_>>(), [10.0]);
}

#[test]
fn curve_that_is_stopped_at_once_still_bounds_each_count() {
    let (plan, options) = (plan("#...#..#.#", ""), PlaceOptions::cameras(3).curve(true));
    let answer = place(&plan, &options, &Control::new().threads(1).work_limit(0)).unwrap();
    assert_eq!(answer.curve.iter().map(|point| point.lower_bound).collect::<Vec<_>>(), [6, 3, 1, 0].map(Some));
}

#[test]
fn progress_includes_the_weight_that_nothing_sees() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let listener = Arc::clone(&reports);
    let control = Control::new().on_progress(move |progress| listener.lock().unwrap().push(progress));
    // A tiny model is solved at once, with no progress to tell.
    let corridor = ".".repeat(70) + "#.....";
    let answer = aim(&plan(&corridor, &camera(0, 1, "")), &AimOptions::new(), &control).unwrap();
    assert_eq!(answer.value, Some(6));
    let reports = reports.lock().unwrap();
    assert_eq!(reports.last().map(|last| (last.value, last.lower_bound)), Some((Some(6), 6)));
    assert!(reports.iter().all(|report| report.lower_bound <= 6 && report.value.is_none_or(|value| value >= 6)));
}

#[test]
fn a_layout_is_shown_while_the_search_runs_and_its_value_is_that_of_its_cameras() {
    let cameras = (0..100).map(|at| camera(1 + at / 10 * 4, 1 + at % 10 * 4, "fov = 30, range = 9"));
    for (plan, added) in [(hall(40, "[defaults]\nrange = 13"), 9), (hall(40, &cameras.collect::<String>()), 0)] {
        let (seen_one, (sender, shown)) = (Arc::new(AtomicBool::new(false)), std::sync::mpsc::channel());
        // Nothing else ends these searches soon.
        let control = Control::new().interrupt(seen_one.clone()).on_layout(move |layout| {
            sender.send(layout.clone()).unwrap();
            seen_one.store(true, std::sync::atomic::Ordering::Relaxed);
        });
        let answer = place(&plan, &PlaceOptions::cameras(added), &control).unwrap();
        let first = shown.try_recv().unwrap();
        assert_eq!([first.status, answer.status], [Status::Feasible; 2]);
        assert_eq!(aimed(&first.applied_to(&plan), &AimOptions::new().keep(true)).value, first.value);
        assert!(first.value >= answer.value && first.lower_bound <= answer.lower_bound);
    }
}

#[test]
#[cfg(feature = "render")]
fn count_that_is_cut_short_is_not_stated_as_a_fact() {
    use crate::render::words::share_of_floor;

    let cameras: String = (1..200).map(|row| camera(row, 1, "heading = 90")).collect();
    let rows = format!("{}/", ".".repeat(600)).repeat(600) + &"#".repeat(600) + "/S" + &"#".repeat(599);
    let plan = plan(&rows, &format!("legend.S = {{ kind = 'floor', must = 'see' }}\n{cameras}"));
    let answer = aim(&plan, &AimOptions::new().keep(true), &Control::new().threads(1).work_limit(0)).unwrap();
    let today = answer.before.unwrap();
    assert!(share_of_floor(&today.floor).starts_with("at least "));
    assert_eq!((answer.status, today.zones[0].holds()), (Status::Unknown, None));
}

#[test]
fn the_rest_of_a_report_is_checked_though_its_cameras_have_no_witness() {
    let text = "map = '#@.+'\n[[camera]]\nrow = 0\ncol = 2\nheading = 0";
    let (reading, options) = (crate::read(text.as_bytes(), &Default::default()).unwrap(), crate::ReportOptions::new());
    let plan = &reading.plans[0];
    let mut report = crate::report(&reading, plan, &options, &Control::new()).unwrap();
    report.aim.as_mut().unwrap().status = Status::Unknown;
    verify::report(plan, &options, &report).unwrap();
    report.escape.as_mut().unwrap().value += 1;
    assert_eq!(verify::report(plan, &options, &report).unwrap_err().kind(), ErrorKind::Verification);
}
