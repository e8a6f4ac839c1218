//! Real DWG drawings and IFC models.

use std::collections::HashMap;

use floorsight::{Must, PlanBuilder, ReadOptions, read_file};
use floorsight_geometry::{Point, Region};

use crate::shared;

fn import(file: &str) -> PlanBuilder {
    let reading = read_file(shared(&format!("drawings/{file}")), &ReadOptions::new()).unwrap();
    assert!(reading.doubts().is_empty(), "{file}");
    reading.plans[0].to_builder()
}

/// The number of each space, and the area that the file states for it as this `quantity`.
fn stated_areas(file: &str, quantity: &str) -> Vec<(String, f64)> {
    let text = std::fs::read_to_string(shared(&format!("drawings/{file}"))).unwrap();
    let records = HashMap::<_, _>::from_iter(text.lines().filter_map(|line| line.split_once('=')));
    let links = |record: &str| {
        let ids = record.split(['(', ')', ',']).filter(|part| part.starts_with('#'));
        Vec::from_iter(ids.filter_map(|id| Some(records.get(id)?.trim())))
    };
    let area = |relation: &&str| {
        let linked = links(relation);
        let space = linked.iter().find(|record| record.starts_with("IFCSPACE("))?;
        let opening = format!("IFCQUANTITYAREA('{quantity}'");
        let stated = links(linked.last()?).into_iter().find(|record| record.starts_with(&opening))?;
        Some((space.split('\'').nth(3)?.to_owned(), stated.split([',', ')']).find_map(|part| part.parse().ok())?))
    };
    records.values().filter(|record| record.contains("IFCRELDEFINESBYPROPERTIES")).filter_map(area).collect()
}

/// The area of the zone with a `number` between the faces of its walls, and within its outline.
fn areas(plan: &PlanBuilder, number: &str) -> Option<[f64; 2]> {
    let points = |ring: &Vec<[f64; 2]>| Vec::from_iter(ring.iter().map(|&[x, y]| Point::new(x, y)));
    let polygon = |ring, holes: &Option<Vec<_>>| {
        Region::polygon(&points(ring), &Vec::from_iter(holes.iter().flatten().map(points)))
    };
    let zone = plan.zones.iter().find(|zone| zone.name.iter().any(|name| name.ends_with(&format!(" {number}"))))?;
    let walls = plan.walls.iter().filter(|wall| wall.floor == zone.floor).map(|wall| match &wall.area {
        Some(ring) => polygon(ring, &wall.holes),
        None => Region::stroke(&points(wall.line.as_ref().unwrap()), wall.thickness.unwrap()),
    });
    let outline = polygon(&zone.area, &zone.holes);
    Some([outline.difference(&Region::union_all(&Vec::from_iter(walls))).area(), outline.area()])
}

#[test]
#[ignore = "needs ../shared"]
fn rooms_have_the_areas_that_their_models_state() {
    // The duplex measures to the middle of the nearest leaf of each wall, and the others to its face.
    let files = [
        ("fzk-haus.ifc", "GrossFloorArea", 7, false),
        ("large-building.ifc", "GrossFloorArea", 8, false),
        ("duplex.ifc", "GSA BIM Area", 20, true),
    ];
    for (file, quantity, count, is_to_middle) in files {
        let plan = import(file);
        let stated = stated_areas(file, quantity).into_iter();
        let rooms = Vec::from_iter(stated.filter_map(|(number, area)| Some((areas(&plan, &number)?, area))));
        assert_eq!(rooms.len(), count, "{file}");
        for ([floor, outline], stated) in rooms {
            let most = if is_to_middle { outline } else { floor };
            assert!((0.99 * floor..1.01 * most).contains(&stated), "{file}: {floor} to {outline}, not {stated}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn models_and_drawings_have_their_floors_doors_and_private_rooms() {
    let files = [
        ("fzk-haus.ifc", [2, 5, 2]),
        ("duplex.ifc", [2, 14, 8]),
        ("large-building.ifc", [2, 18, 0]),
        ("house.dwg", [1, 5, 3]),
    ];
    for (file, counts) in files {
        let plan = import(file);
        let private = plan.zones.iter().filter(|zone| zone.must == Some(Must::Hide)).count();
        assert_eq!([plan.floors.len().max(1), plan.doors.len(), private], counts, "{file}");
    }
    assert!(import("revit-garage.dwg").zones.iter().any(|zone| zone.must == Some(Must::Hide)));
    assert!(import("revit-site.dwg").zones.iter().any(|zone| zone.outdoor == Some(true)));
}
