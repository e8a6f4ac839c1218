//! The cameras for 95% of real drawings, images and ROS maps, as `bench/building.py` judges the saved plans.

use crate::building_reference::is_accepted;
use crate::shared;

/// Each file comes with the flags that give its scale.
fn assert_accepted(files: &[(&str, &[&str])]) {
    for (file, scale) in files {
        let flags = [scale, &["--time-limit", "15"][..]].concat();
        assert!(is_accepted(&shared(file), "95", &flags), "{file} gets no proposal");
    }
}

#[test]
#[ignore = "reads ../shared and needs Python with scipy and shapely"]
fn proposals_for_drawings_are_accepted() {
    assert_accepted(&[
        ("drawings/house-floorplan.dxf", &[]),
        ("drawings/pavilion.dxf", &[]),
        ("drawings/gallery.dxf", &["--width", "45.5"]),
        ("drawings/workshop.pdf", &["--scale", "1:48"]),
        ("drawings/cubicasa-model.svg", &["--scale", "0.01"]),
    ]);
}

#[test]
#[ignore = "reads ../shared and needs Python with scipy and shapely"]
fn proposals_for_images_are_accepted() {
    assert_accepted(&[
        ("drawings/flat.png", &["--width", "20"]),
        ("maps/rmf/office.png", &["--scale", "0.008465"]),
        ("maps/rmf/hotel_L1.png", &["--scale", "0.05568"]),
    ]);
}

#[test]
#[ignore = "reads ../shared and needs Python with scipy and shapely"]
fn proposals_for_ros_maps_are_accepted() {
    assert_accepted(&[("maps/ros-nav2/depot.yaml", &[]), ("maps/ros-nav2/warehouse.yaml", &[])]);
}
