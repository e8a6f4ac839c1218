//! The view through one lens, with its zones and its masks.
//!
//! Longitude runs across it and latitude down, as in the rule of what a picture holds, so a mask's shares fit it. Each
//! pixel is a ray. All solids are prisms, so the rays of one bearing share their crossings with the floor plan, and these
//! are found once. Lines are drawn where neighbouring rays end on different faces.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use floorsight_base::sort::SortOn;
use floorsight_building::{Floor, Lens, Mask, Must, Sight, SolidKind, Source, Survey, bearing, direction};
use floorsight_geometry::{Line, Region};
use image::ExtendedColorType;
use kurbo::{Point, Rect, Size, Vec2};

use super::lettering::Lettering;
use super::list::{Figure, Shape};
use super::paint::{Colour, Paint, rgb};
use super::palette::{INK, PURPLE, RULE, WHITE};
use super::raster;
use super::writing::Type;

/// The room in pixels that a view fills.
pub(in crate::render) const VIEW_SIZE: Size = Size::new(240.0, 135.0);
/// The height of a ceiling that the plan does not give, unless the camera hangs higher.
const CEILING: f64 = 2.7;
/// A target under this height is shown as a number plate.
const CAR: f64 = 1.0;

const ABOVE: Colour = rgb(0xf7f9fb);
const NOWHERE: Colour = rgb(0xe9ebe6);
const GROUND: Colour = rgb(0xded9cf);
const HIDDEN: Colour = rgb(0xf0b8a8);
const GLASS: Colour = rgb(0x8fd0dc).alpha(0x60);

/// A prism on the floor. One of no height is paint on it, and one of a clear colour is seen through.
struct Thing {
    edges: Vec<Line>,
    bounds: Rect,
    height: f64,
    colour: Colour,
}

impl Thing {
    fn new(region: &Region, height: f64, colour: Colour) -> Self {
        Self { edges: region.edges().collect(), bounds: region.bounds(), height, colour }
    }
}

/// Where the rays of one bearing pass through the outline of a thing.
#[derive(Clone, Copy)]
struct Span {
    thing: usize,
    near: f64,
    far: f64,
    /// The side that they enter by.
    side: Line,
}

/// What a ray ends on: its colour, and numbers that are the same all over one face.
type Spot = (Colour, [i32; 3]);

/// [`through`] as a file of its own.
#[cfg(feature = "editor")]
pub(crate) fn lens_svg(floor: &Floor, survey: &Survey, head: [usize; 2], detail: f64) -> String {
    let frame = format!("0 0 {} {}", VIEW_SIZE.width, VIEW_SIZE.height);
    let attributes = [("xmlns", "http://www.w3.org/2000/svg"), ("viewBox", &frame), ("font-family", "sans-serif")];
    let attributes = attributes.map(|(name, value)| (name, value.to_owned()));
    through(floor, survey, head, detail, &Lettering::new(false)).svg("lens", attributes.into())
}

/// The view through the `head` of the camera at `place` in `survey`, within [`VIEW_SIZE`], with `detail` rays for a pixel.
pub(in crate::render) fn through(
    floor: &Floor,
    survey: &Survey,
    [place, head]: [usize; 2],
    detail: f64,
    lettering: &Lettering,
) -> Figure {
    let camera = &survey.cameras[place];
    let lens = camera.optics.lens(camera.at, camera.heads[head]);
    // A flat wedge has no top or bottom. Of one that hangs high, the part below the horizon is shown.
    let vertical = lens.vertical_fov.unwrap_or((0.6 * lens.fov).min(90.0));
    let is_high = lens.drop(floor.rules.need.target_height) > 0.0;
    let lowered = if lens.vertical_fov.is_none() && is_high { 0.4 * vertical } else { 0.0 };
    let lens =
        Lens { height: lens.height.or(Some(floor.rules.need.target_height)), vertical_fov: Some(vertical), ..lens };
    let degree = (VIEW_SIZE.width / lens.fov).min(VIEW_SIZE.height / vertical);
    let size = Size::new(lens.fov * degree, vertical * degree).round().max(Size::new(1.0, 1.0));
    let frame = Rect::from_center_size(VIEW_SIZE.to_rect().center(), size);
    let at = |x: f64, y: f64| Point::new(frame.x0 + x * size.width, frame.y0 + y * size.height);

    let mut things = things(floor, &lens);
    let mut names = Vec::new();
    for (demand, found) in floor.demands.iter().zip(&survey.floors[camera.floor].demands) {
        let region = &demand.sides[found.side];
        things.push(Thing::new(region, 0.0, rgb(0xc9a8dc)));
        let (Some(spot), target) = (region.inner_point(), demand.need.target_height) else { continue };
        if found.cameras.contains(&place) && lens.frames(spot, target) {
            things.extend(model(spot, target, demand.need.facing.unwrap_or(lens.heading)));
            let [across, down] = lens.angles(spot, target + if target < CAR { 0.8 } else { 0.2 });
            let name = match demand.source {
                Source::Zone(zone) => floor.zones[zone].title(),
                Source::Door(door) => floor.doors[door].name.as_deref(),
            };
            let name = name.and_then(|name| lettering.name(name, 110.0));
            names.extend(name.map(|name| (name, at(0.5 + across / lens.fov, 0.5 + (down - lowered) / vertical))));
        }
    }
    let [width, height] = [size.width, size.height].map(|side| (side * detail).ceil() as usize);
    let pixels = pixels(&things, &lens, lowered, [width, height]);
    let png = raster::encode(pixels.as_flattened(), width as u32, height as u32, ExtendedColorType::Rgb8);
    let place_of_image = [frame.x0, frame.y0, size.width, size.height];
    let image =
        png.ok().map(|png| Shape::Image { png: STANDARD.encode(png), place: place_of_image, sharp: false }.into());

    let masks = survey.views[place].masks.iter().filter(|mask| mask.head == head).map(|&Mask { part, .. }| {
        let rect = Rect::from_points(at(part[0], part[1]), at(part[2], part[3]));
        let word = (rect.width() > 30.0 && rect.height() > 12.0)
            .then(|| Type::new(10.0, WHITE).centred().write(rect.center().x, rect.center().y, "mask"));
        Figure::rect(rect, Paint::solid(INK.alpha(0xd9))) + word.into_iter().collect()
    });
    let names = names.into_iter().map(|(name, spot)| {
        let writing = Type { halo: true, ..Type::new(10.0, PURPLE).centred() };
        let half = (writing.width(&name) / 2.0 + 2.0).min(VIEW_SIZE.width / 2.0);
        writing.write(spot.x.clamp(half, VIEW_SIZE.width - half), (spot.y - 7.0).max(frame.y0 + 7.0), &name)
    });
    image.into_iter().chain(masks).chain(names).chain([Figure::rect(frame, Paint::line(RULE, 1.0))]).collect()
}

/// The ground, then the private zones on it, then the solids.
fn things(floor: &Floor, lens: &Lens) -> Vec<Thing> {
    let ceiling = floor.ceiling.unwrap_or(CEILING).max(lens.height.unwrap_or(0.0) + 0.1);
    let private = floor.private.iter().map(|(zone, ground)| {
        Thing::new(ground, 0.0, if floor.zones[*zone].asks.must == Some(Must::Hide) { HIDDEN } else { rgb(0xc5cbd2) })
    });
    let solids = floor.solids.iter().filter_map(|solid| {
        let colour = match (solid.kind, solid.sight) {
            (SolidKind::Door(_), Sight::Clear) => return None,
            (_, Sight::Clear) => INK.alpha(0x18),
            (_, Sight::Glass) => GLASS,
            (SolidKind::Door(_), _) => rgb(0xd9b58c),
            (SolidKind::Obstacle, _) => rgb(0xb4c0cc),
            _ => rgb(0xf3f0ea),
        };
        Some(Thing::new(&solid.region, if solid.height.is_finite() { solid.height } else { ceiling }, colour))
    });
    let zones = floor.zones.iter().map(|zone| Thing::new(&zone.region, 0.0, GROUND));
    zones.chain(private).chain(solids).collect()
}

/// A person whose face is at `target`, or a car with its plate there.
fn model(at: Point, target: f64, facing: f64) -> [Thing; 3] {
    let ahead = direction(facing);
    let block = |[back, front]: [f64; 2], width: f64, top: f64, colour| {
        Thing::new(&Region::stroke(&[at + ahead * back, at + ahead * front], width), top.max(0.01), colour)
    };
    match target < CAR {
        true => [
            block([-1.2, 0.0], 1.6, target + 0.35, PURPLE),
            block([0.0, 0.02], 0.52, target + 0.06, WHITE),
            block([0.02, 0.05], 1.6, target - 0.06, PURPLE),
        ],
        false => [
            block([-0.11, 0.11], 0.46, target - 0.2, PURPLE),
            block([-0.04, 0.04], 0.3, target - 0.14, PURPLE),
            block([-0.09, 0.09], 0.16, target + 0.1, rgb(0xe8c4a0)),
        ],
    }
}

/// The colours of the picture, row by row, with its middle `lowered` by so many degrees of latitude.
fn pixels(things: &[Thing], lens: &Lens, lowered: f64, [width, height]: [usize; 2]) -> Vec<[u8; 3]> {
    let step = lens.fov / width as f64 / 2.0;
    let mut bearings: Vec<Option<Vec<Span>>> = vec![None; (360.0 / step).min(1e6) as usize + 2];
    let step = 360.0 / (bearings.len() - 1) as f64;
    let angle = |place: usize, count: usize, span: f64, middle: f64| {
        (((place as f64 + 0.5) / count as f64 - 0.5) * span + middle).to_radians().sin_cos()
    };
    let columns = Vec::from_iter((0..width).map(|x| angle(x, width, lens.fov, 0.0)));
    let (ahead, (sin, cos), eye) =
        (direction(lens.heading), lens.tilt.to_radians().sin_cos(), lens.height.unwrap_or(0.0));
    let mut spots: Vec<Spot> = Vec::with_capacity(width * height);
    for (down, level) in (0..height).map(|y| angle(y, height, lens.vertical_fov.unwrap_or(0.0), lowered)) {
        for &(right, forward) in &columns {
            let way = ahead * (level * forward * cos - down * sin) + Vec2::new(ahead.y, -ahead.x) * level * right;
            let (slope, ray) =
                ((level * forward * sin + down * cos) / way.length().max(1e-9), (bearing(way) / step).round());
            let spans =
                bearings[ray as usize].get_or_insert_with(|| spans(things, lens.at, direction(ray * step + 1e-7)));
            spots.push(spot(things, spans, eye, slope));
        }
    }
    let pixel = |(at, &(colour, face)): (usize, &Spot)| {
        let differs = |other: usize| spots.get(other).is_some_and(|other| other.1 != face);
        let is_edge = (at + 1) % width != 0 && differs(at + 1) || differs(at + width);
        let [red, green, blue, _] = if is_edge { INK.alpha(0x78).over(colour) } else { colour }.0;
        [red, green, blue]
    };
    spots.iter().enumerate().map(pixel).collect()
}

/// Where the ray from `eye` along `way` passes through `things`, nearest first.
fn spans(things: &[Thing], eye: Point, way: Vec2) -> Vec<Span> {
    let mut spans = Vec::new();
    for (place, thing) in things.iter().enumerate() {
        if (thing.bounds.center() - eye).cross(way).abs() > thing.bounds.size().to_vec2().length() / 2.0 {
            continue;
        }
        let crossing = |&side: &Line| {
            let (from, to) = (side.p0 - eye, side.p1 - eye);
            let distance = from.cross(to) / way.cross(to - from);
            ((way.cross(from) > 0.0) != (way.cross(to) > 0.0) && distance > 0.0).then_some((distance, side))
        };
        let mut crossings = Vec::from_iter(thing.edges.iter().filter_map(crossing));
        crossings.extend((crossings.len() % 2 == 1).then_some((0.0, Line::new(eye, eye))));
        crossings.sort_on(|crossing| crossing.0);
        let pairs = crossings.as_chunks::<2>().0.iter();
        spans.extend(pairs.map(|&[(near, side), (far, _)]| Span { thing: place, near, far, side }));
    }
    spans.sort_on(|span| span.near);
    spans
}

/// What the ray ends on that starts at the height `eye` and falls by `slope` for each metre.
fn spot(things: &[Thing], spans: &[Span], eye: f64, slope: f64) -> Spot {
    let mut end = if slope > 0.0 { eye / slope } else { f64::INFINITY };
    let (mut found, mut painted, mut veil) = ((if slope > 0.0 { NOWHERE } else { ABOVE }, [0; 3]), Some(0), None);
    for &Span { thing: place, near, far, side } in spans {
        let Thing { height, colour, .. } = things[place];
        let is_under = |distance: f64| eye - distance * slope <= height;
        if near >= end {
            break;
        } else if height == 0.0 {
            // Later paint covers earlier paint, and a solid covers both.
            if far >= end && painted.is_some_and(|under| place >= under) {
                (found, painted) = ((colour, [i32::from(colour != GROUND), 0, 0]), Some(place));
            }
        } else if colour.0[3] < 0xff {
            veil = veil.or((near > 0.0 && is_under(near)).then_some((near, colour)));
        } else if near > 0.0 && is_under(near) {
            let normal = (side.p1 - side.p0).normalize().turn_90();
            let shade = (46.0 + 26.0 * normal.dot(Vec2::new(0.8, 0.6)).abs() - 36.0 * normal.y.abs()) as u8;
            let plane = [normal.atan2().to_degrees() / 20.0, normal.dot(side.p0 - things[0].bounds.origin()) / 0.04];
            let face = [i32::from(colour.0[0]), plane[0].round() as i32, plane[1].round() as i32];
            (found, painted, end) = ((INK.alpha(shade).over(colour), face), None, near);
        } else if slope > 0.0 && eye > height && is_under(far.min(end)) {
            (found, painted, end) = ((colour, [-1, (height * 100.0) as i32, 0]), None, (eye - height) / slope);
        }
    }
    match veil.filter(|&(near, _)| near < end) {
        Some((_, colour)) => (colour.over(found.0), [found.1[0] + 1000, found.1[1], found.1[2]]),
        None => found,
    }
}

#[cfg(test)]
mod tests {
    use floorsight_building::{Asks, Building, Camera, Control, Door, Head, Items, Optics, Rules, Solid, Zone};

    use super::*;
    use crate::testing::trials;

    #[test]
    fn a_ray_ends_on_the_thing_that_a_march_meets_first() {
        let mut hits = 0;
        trials(40, |rng| {
            let blocks = Vec::from_iter((0..8).map(|place| {
                let corner = Point::new(f64::from(place % 4) * 3.0 - 6.0, f64::from(place / 4) * 4.0 - 3.5);
                (Rect::from_origin_size(corner, (0.5 + 2.0 * rng.f64(), 0.5 + 2.0 * rng.f64())), 0.5 + 3.0 * rng.f64())
            }));
            let thing = |&(block, height): &(Rect, f64)| Thing::new(&Region::rect(block), height, INK);
            let (things, eye) = (Vec::from_iter(blocks.iter().map(thing)), 1.0 + 3.0 * rng.f64());
            for _ in 0..20 {
                let (way, slope) = (direction(360.0 * rng.f64()), rng.f64() - 0.1);
                let end = |distance: f64| {
                    let (point, height) = ((way * distance).to_point(), eye - distance * slope);
                    let is_in = blocks.iter().any(|(block, top)| block.contains(point) && height <= *top);
                    (height < 0.0).then_some(false).or(is_in.then_some(true))
                };
                let is_hit = (0..120_000).find_map(|step| end(f64::from(step) * 1e-4)).unwrap_or(false);
                let (colour, _) = spot(&things, &spans(&things, Point::ZERO, way), eye, slope);
                assert_eq!(colour != NOWHERE && colour != ABOVE, is_hit);
                hits += usize::from(is_hit);
            }
        });
        assert!(hits > 100);
    }

    #[test]
    fn private_ground_in_a_view_lies_under_a_mask() {
        let rect = |x0, y0, x1, y1| Region::rect(Rect::new(x0, y0, x1, y1));
        let asks = Asks { must: Some(Must::Hide), ..Asks::default() };
        let items = Items {
            solids: vec![Solid::wall(rect(0.0, 4.95, 8.0, 5.05))],
            doors: vec![Door { sight: Sight::Clear, ..Door::new(Line::new((3.0, 5.0), (4.5, 5.0))) }],
            zones: vec![
                Zone { region: rect(0.0, 0.0, 8.0, 5.0), ..Zone::default() },
                Zone { region: rect(0.0, 5.0, 8.0, 9.0), asks, ..Zone::default() },
            ],
            ..Items::default()
        };
        let building = Building::new(Vec2::ZERO, vec![items], Rules::default(), &[]).unwrap();
        let optics = Optics { fov: [110.0; 2], vertical_fov: Some([60.0; 2]), height: Some(2.6), ..Optics::default() };
        let mut private = 0;
        trials(20, |rng| {
            let head = Head { heading: 120.0 * rng.f64() - 60.0, tilt: 50.0 * rng.f64(), fov: 110.0 };
            let at = Point::new(1.0 + 6.0 * rng.f64(), 4.0 * rng.f64());
            let camera = Camera { floor: 0, at, model: None, optics, heads: vec![head] };
            let (lens, survey) = (optics.lens(at, head), Survey::new(&building, vec![camera], &Control::new()));
            let pixels = pixels(&things(&building.floors[0], &lens), &lens, 0.0, [110, 60]);
            for (place, _) in pixels.iter().enumerate().filter(|(_, pixel)| pixel[..] == HIDDEN.0[..3]) {
                let share = Point::new(((place % 110) as f64 + 0.5) / 110.0, ((place / 110) as f64 + 0.5) / 60.0);
                let covers = |&Mask { part: [left, top, right, bottom], .. }: &Mask| {
                    Rect::new(left, top, right, bottom).contains(share)
                };
                assert!(survey.views[0].masks.iter().any(covers), "{share:?} of {head:?}");
                private += 1;
            }
        });
        assert!(private > 500);
    }
}
