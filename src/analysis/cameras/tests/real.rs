//! Real cameras on plans whose answers can be worked out by hand.

use super::*;
use crate::{ReadOptions, SneakOptions, read};

fn real(map: &str, rest: &str) -> Plan {
    let text = format!("version = 2\nmap = \"\"\"\n{}\n\"\"\"\n{rest}", map.replace('/', "\n"));
    read(text.as_bytes(), &ReadOptions::new()).unwrap().plans.remove(0)
}

fn reason(map: &str, rest: &str) -> String {
    let answer = placed(&real(map, rest), &PlaceOptions::cameras(3));
    assert_eq!(answer.status, Status::Infeasible);
    answer.reason.unwrap()
}

/// They reach 2 and 10 cells at 250 px/m.
const MODELS: &str = "currency = 'EUR'\n[defaults]\nfov = 360\ndensity = 'identify'\n\
    [model.near]\ndetect = 20\nprice = 199.9\n[model.far]\ndetect = 100\nprice = 500\n";

#[test]
fn the_cheapest_mix_comes_with_its_bill() {
    let plan =
        real(&format!("#{}#.....#", ".".repeat(21)), &MODELS.replace("[defaults]", "[defaults]\nmounts = 'ceiling'"));
    let answer = placed(&plan, &PlaceOptions::coverage(100.0));
    assert_eq!((answer.status, answer.value, answer.price), (Status::Optimal, Some(69_990), Some(699.9)));
    let bill = serde_json::to_string(&answer.bill).unwrap();
    assert_eq!(
        bill,
        r#"[{"model":"near","count":1,"price":199.9,"total":199.9},{"model":"far","count":1,"price":500.0,"total":500.0}]"#
    );
    let curve = placed(&plan, &PlaceOptions::budget(700.0).curve(true)).curve;
    let points: Vec<_> =
        curve.iter().map(|point| (point.budget.unwrap(), point.cameras, point.value.unwrap())).collect();
    assert_eq!(points, [(0.0, 0, 26), (199.9, 1, 21), (399.8, 2, 16), (599.7, 1, 5), (700.0, 2, 0)]);
}

#[test]
fn among_equal_layouts_the_cheaper_is_taken() {
    assert_eq!(placed(&real("#...#", MODELS), &PlaceOptions::cameras(1)).price, Some(199.9));
    assert_eq!(placed(&real("#...#", MODELS), &PlaceOptions::budget(5000.0)).price, Some(199.9));
    assert_eq!(placed(&real("#...#", MODELS), &PlaceOptions::coverage(0.0)).price, Some(0.0));
}

#[test]
fn a_budget_needs_prices_and_a_density_needs_pixels() {
    let refusal = |rest, options| place(&real("#.", rest), &options, &Control::new()).unwrap_err().message().to_owned();
    assert_eq!(refusal("", PlaceOptions::budget(9.0)), "a budget needs a model with a price");
    assert_eq!(
        refusal("[defaults]\ndensity = 25\n[model.old]\nprice = 1", PlaceOptions::cameras(1)),
        "a density is asked, but model \"old\" has neither `pixels` nor `detect`"
    );
}

#[test]
fn an_impossible_demand_names_its_zone_its_cause_and_the_best_density() {
    let with = |defaults: &str, zone: &str| {
        let legend = "[legend]\nm = { kind = 'floor', mount = true }\nP = { kind = 'floor', must = 'hide' }";
        format!(
            "[defaults]\ndetect = 20\n{defaults}\n{legend}\nV = {{ kind = 'floor', name = 'till', must = 'see', {zone} }}"
        )
    };
    assert_eq!(
        reason("m...V", &with("", "density = 250")).split(';').next().unwrap(),
        "no camera or mount can see (0, 4) in \"till\" as asked: at (0, 4), it is too far from every camera or mount \
         (the best density there is 125 px/m, and 250 is asked)"
    );
    let cases = [
        ("mV", "height = 3\nvertical_fov = 30", "density = 25", "dead zone of every"),
        (
            "mV....m",
            "height = 3\nvertical_fov = 30",
            "density = 250",
            "dead zone of each camera or mount that is near enough",
        ),
        ("m.V.", "", "facing = 90", "no camera or mount is in front of it"),
        ("m.VP", "", "density = 25", "takes in a private zone too (the best density there is 250 px/m"),
        ("m#V", "", "density = 25", "line of sight"),
        ("m..V", "range = 2", "density = 25", "beyond the range"),
        ("m.V", "", "views = 2", "asks for 2 views, and can get 1"),
    ];
    for (map, defaults, zone, cause) in cases {
        let reason = reason(map, &with(defaults, zone));
        assert!(reason.contains(cause) && reason.contains("\"till\""), "{reason}");
    }
}

#[test]
fn a_door_that_must_be_seen_gets_a_camera_and_the_others_are_listed() {
    let plan =
        real("#########/+...#...#/#...#...D/#...#...#/#########", "[legend]\nD = { kind = 'door', must = 'see' }");
    let answer = placed(&plan, &PlaceOptions::cameras(1));
    assert!(answer.cameras[0].col > 4 && answer.status == Status::Optimal);
    assert_eq!(Vec::from_iter(answer.unseen_doors.iter().map(|door| door.cells[0])), [Cell::new(1, 0)]);
}

#[test]
fn a_clear_door_lets_sight_through_and_a_shut_one_asks_for_a_mask() {
    let rest = |clear| {
        let legend = format!(
            "[legend]\nG = {{ kind = 'door', clear = {clear} }}\nP = {{ kind = 'floor', name = 'ward', must = 'hide' }}"
        );
        camera(0, 0, "heading = 90") + &legend
    };
    assert_eq!(aimed(&real("...G...", &rest(true)), &AimOptions::new().keep(true)).cameras[0].seen_cells, 6);
    let shut = aimed(&real("...G.PP", &rest(false)), &AimOptions::new().keep(true));
    assert_eq!(
        (shut.status, &shut.masks[0].zones[..], shut.masks[0].cells),
        (Status::Optimal, &["ward".to_owned()][..], 2)
    );
}

#[test]
fn a_blurred_view_of_a_hidden_zone_is_still_a_view() {
    let rest = format!("{MODELS}{}[legend]\nP = {{ kind = 'floor', must = 'hide' }}", camera(0, 0, "model = 'near'"));
    assert_eq!(aimed(&real(".......P", &rest), &AimOptions::new()).status, Status::Infeasible);
}

#[test]
fn only_the_camera_that_must_move_does() {
    let cameras = [6, 24].map(|col| camera(1, col, "heading = 0, movable = true")).concat();
    let [wall, floor] = ["#".repeat(30), format!("#{}#", ".".repeat(28))];
    let plan =
        real(&format!("{wall}/{floor}/{floor}/{wall}"), &format!("[defaults]\nfov = 360\nrange = 7.2\n{cameras}"));
    let answer = placed(&plan, &PlaceOptions::cameras(0));
    let moves: Vec<_> = answer.cameras.iter().map(|camera| (camera.added, camera.moved_from)).collect();
    assert_eq!((answer.value, moves), (Some(0), vec![(false, None), (false, Some(Cell::new(1, 24)))]));
}

#[test]
fn a_walker_is_watched_at_the_default_density_and_not_at_the_zones() {
    let rest = format!(
        "{MODELS}{}[legend]\nz = {{ kind = 'floor', density = 0 }}",
        camera(1, 1, "model = 'near', heading = 0")
    );
    let (plan, options) =
        (real("#########/#.zzzzzz#/#########", &rest), SneakOptions::new().from(Cell::new(1, 1)).to(Cell::new(1, 7)));
    let answer = crate::sneak(&plan, &options, &Control::new()).unwrap();
    verify::sneak(&plan, &options, &answer).unwrap();
    assert_eq!((answer.coverage.floor.seen_cells, answer.routes[0].watched), (7, Some(3)));
}

#[test]
fn verify_rejects_each_kind_of_false_extra() {
    let legend = "[legend]\nP = { kind = 'floor', must = 'hide' }\nV = { kind = 'floor', must = 'see' }\nn = { kind = 'floor', mount = false }";
    let (plan, options) =
        (real("#########/#nV+P#.+#/#########", &format!("{MODELS}{legend}")), PlaceOptions::budget(200.0));
    let answer = placed(&plan, &options);
    let lies: [fn(&mut CameraAnswer); 7] = [
        |answer| answer.price = Some(1.0),
        |answer| answer.bill.as_mut().unwrap()[0].count = 2,
        |answer| answer.cameras[0].model = None,
        |answer| answer.cameras[0].moved_from = Some(Cell::new(1, 1)),
        |answer| answer.masks.clear(),
        |answer| answer.unseen_doors.clear(),
        |answer| answer.coverage.zones[1].least_density = Some(1.0),
    ];
    for (number, lie) in lies.into_iter().enumerate() {
        let mut answer = answer.clone();
        lie(&mut answer);
        assert!(verify::place(&plan, &options, &answer).is_err(), "lie {number}");
    }
    assert!(verify::place(&plan, &PlaceOptions::budget(199.0), &answer).is_err());
    let mut barred = plan.clone();
    barred.legend.iter_mut().for_each(|symbol| symbol.no_mount = true);
    assert!(verify::place(&barred, &options, &answer).is_err());
}

#[test]
fn a_task_on_a_grid_is_served_by_one_camera_that_is_level_enough() {
    let rest = |keys: &str| {
        format!(
            "defaults = {{ fov = 60, detect = 200, height = 2.8, mounts = 'ceiling' }}\n\
            legend.F = {{ kind = 'floor', facing = 90, {keys} }}\nlegend.'.' = {{ kind = 'floor', weight = 0 }}"
        )
    };
    let column = |map: &str, keys| {
        let answer = placed(&real(map, &rest(keys)), &PlaceOptions::coverage(100.0));
        (answer.status == Status::Optimal).then(|| answer.cameras[0].col)
    };
    // A face is 1.2 m below the camera and a plate 2.3 m, so 20 and 30 degrees take 3.3 and 3.98 m.
    assert_eq!(["F...", "F...."].map(|map| column(map, "task = 'face'")), [None, Some(4)]);
    assert_eq!(["F...", "F...."].map(|map| column(map, "task = 'plate'")), [None, Some(4)]);
    assert_eq!(column("F...", "task = 'face', max_down = 25"), Some(3));
    let parted = "defaults.fov = 360\nlegend.V = { kind = 'floor', must = 'see', single = true }";
    assert!(reason("V.#.V", parted).contains("serves all of its zone, as `single` asks"));
    let heightless = read(b"map = 'F.'\nlegend.F = { kind = 'floor', task = 'face', facing = 0 }", &ReadOptions::new());
    assert_eq!(heightless.unwrap_err().message(), "a new camera has no height, but `F` has a task");
}

#[test]
fn a_zone_of_a_grid_may_ask_for_a_model_or_for_masks() {
    let asked = format!("{MODELS}[legend]\nV = {{ kind = 'floor', must = 'see', models = ['far'] }}");
    assert_eq!(placed(&real("#V.#", &asked), &PlaceOptions::coverage(100.0)).price, Some(500.0));
    let masked = real("#NN..#", "defaults.fov = 360\nlegend.N = { kind = 'floor', must = 'mask' }");
    let answer = placed(&masked, &PlaceOptions::coverage(100.0));
    assert_eq!((answer.status, answer.cameras[0].col, answer.masks[0].cells), (Status::Optimal, 4, 2));
}

#[test]
fn a_zoom_lens_on_a_grid_is_set_as_narrow_as_it_must_be_and_saved_so() {
    let rest = "defaults.density = 250\nmodel.zoom = { fov = [30, 90], detect = 40, price = 1 }\n\
        legend.'.' = { kind = 'floor', weight = 0 }\nlegend.V = { kind = 'floor', must = 'see', mount = false }";
    let plan = real("#...........V ", rest);
    let answer = placed(&plan, &PlaceOptions::coverage(100.0));
    assert_eq!((answer.status, answer.cameras[0].fov), (Status::Optimal, Some(30.0)));
    let saved = answer.applied_to(&plan).to_builder().build().unwrap().plans.remove(0);
    assert_eq!(placed(&saved, &PlaceOptions::cameras(0).keep(true)).coverage.floor.percent, 100.0);
}

#[test]
fn a_camera_for_a_task_on_a_grid_is_tilted_as_far_as_it_must_be_and_saved_so() {
    let rest = "defaults = { fov = 20, vertical_fov = 10, detect = 200, height = 3, mounts = 'ceiling' }\n\
        legend.F = { kind = 'floor', facing = 90, task = 'plate' }\nlegend.'.' = { kind = 'floor', weight = 0 }";
    let plan = real("F......", rest);
    let answer = placed(&plan, &PlaceOptions::coverage(100.0));
    let (camera, down) = (&answer.cameras[0], 2.5f64.atan2(answer.cameras[0].col.into()).to_degrees());
    assert!(answer.status == Status::Optimal && (camera.tilt.unwrap() - down).abs() <= 5.0, "{camera:?}");
    let saved = answer.applied_to(&plan).to_builder().build().unwrap().plans.remove(0);
    assert_eq!(saved.cameras[0].settings.tilt, camera.tilt);
}
