//! The benchmark's real maps.

use crate::python::check_rows;
use crate::shared;

#[test]
#[ignore = "reads ../shared and needs Python"]
fn results_on_the_real_maps_are_legal_and_agree_with_the_known_bounds() {
    check_rows(|map| map.starts_with("real/").then(|| shared("bench").join(map)));
}
