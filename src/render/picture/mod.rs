//! Pictures of a floor and of an answer on it, as SVG or PNG. The report draws its floor with the same `Scene`.

mod badges;
mod bands;
mod building;
mod frame;
mod grid;
mod lenses;
mod lettering;
mod list;
mod paint;
mod palette;
mod paths;
mod plot;
mod raster;
mod scene;
mod sheet;
mod space;
mod stand;
mod svg;
mod through;
mod underlay;
mod writing;

use std::path::Path;

pub(super) use building::{ANSWER_INK, Storey, extent, lettered};
pub(super) use grid::{is_shown_zone, leave_grid};
pub(super) use lenses::{LensView, lens_views};
pub(super) use lettering::Lettering;
pub(super) use list::Key;
pub(super) use paint::Colour;
pub(super) use plot::{PLOT_HEIGHT, plot};
pub(super) use scene::Scene;
pub(super) use sheet::Titled;
pub(super) use stand::{Stand, picked_keys};
pub(super) use svg::legible;
pub(super) use through::VIEW_SIZE;
#[cfg(feature = "editor")]
pub(crate) use through::lens_svg;
pub(super) use underlay::GRID_INK;

use super::words::{self, CameraGoal, count};
use crate::analysis::{AimOptions, CameraAnswer, EscapeAnswer, GuardAnswer, PlaceOptions, SneakAnswer};
use crate::error::Result;
use crate::formats::Reading;
use crate::plan::Plan;

/// The width and the height in pixels that the floor of a picture may take.
const ROOM: (f64, f64) = (1000.0, 1000.0);

/// A picture shows up to this many views through lenses. The report has more.
const MOST_VIEWS: usize = 24;

/// The blind areas that get a letter.
pub(super) const LETTERS: [&str; 10] = ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J"];

/// The kind of file that a picture is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// Outlines and text, sharp at any size.
    Svg,
    /// Pixels.
    Png,
}

impl PictureFormat {
    /// The format that the extension of `path` names, in any case.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            _ => None,
        }
    }
}

/// What a picture shows on the floor.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Subject<'a> {
    /// The plan as it was read.
    Plan,
    /// The answer of `aim`, and what it was asked.
    Aim(&'a AimOptions, &'a CameraAnswer),
    /// The answer of `place`, and what it was asked.
    Place(&'a PlaceOptions, &'a CameraAnswer),
    /// The answer of `escape`.
    Escape(&'a EscapeAnswer),
    /// The answer of `sneak`.
    Sneak(&'a SneakAnswer),
    /// The answer of `guard`.
    Guard(&'a GuardAnswer),
}

/// A finished picture or page.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rendering {
    /// The file's content. SVG and HTML are UTF-8.
    pub bytes: Vec<u8>,
    /// What it could not show. May hold users' text.
    pub warnings: Vec<String>,
}

/// Draws `subject` on `plan`, over the drawing that `reading` has for it.
///
/// The caption begins with `name`, if that is not empty. An answer must be one to this plan.
///
/// ```
/// use floorsight::{Control, PictureFormat, PlaceOptions, ReadOptions, Subject};
///
/// let reading = floorsight::read(b"#....#\n", &ReadOptions::new())?;
/// let (plan, options) = (&reading.plans[0], PlaceOptions::cameras(1));
/// let answer = floorsight::place(plan, &options, &Control::new())?;
/// let png = floorsight::picture(&reading, plan, Subject::Place(&options, &answer), "Hall", PictureFormat::Png)?;
/// assert!(png.bytes.starts_with(b"\x89PNG"));
/// # Ok::<(), floorsight::Error>(())
/// ```
///
/// # Errors
///
/// If a PNG cannot be made.
pub fn picture(
    reading: &Reading,
    plan: &Plan,
    subject: Subject,
    name: &str,
    format: PictureFormat,
) -> Result<Rendering> {
    let lettering = Lettering::new(format == PictureFormat::Png);
    let ((floors, unread), zoom) = match plan.building() {
        Some(building) => (subject.storeys(reading, plan, building, &lettering), 2.0),
        None => {
            let mut scene = Scene::of_grid(plan, &lettering, ROOM, subject.leaves_grid(plan));
            let unread = Vec::from_iter(scene.underlay(reading, 0, GRID_INK));
            subject.draw(&mut scene);
            let zoom = scene.frame.zoom as f32;
            ((vec![(None, scene.finish())], unread), zoom)
        }
    };
    let views = match (subject, plan.building().zip(subject.survey())) {
        (Subject::Aim(_, answer) | Subject::Place(_, answer), Some(design)) => {
            lens_views(plan.units, design, &answer.cameras, MOST_VIEWS, &lettering)
        }
        _ => Default::default(),
    };
    let (headline, details) = subject.caption(plan);
    let details = lettering.sentence(&details);
    let details = match lettering.name(name, 400.0) {
        Some(name) => format!("{name}  ·  {details}"),
        None => details,
    };
    let curve = match subject {
        Subject::Place(_, answer) if !answer.curve.is_empty() => Some(answer),
        _ => None,
    };
    let svg = sheet::sheet([&lettering.sentence(&headline), &details], floors, views, curve, &lettering);
    let bytes = match format {
        PictureFormat::Svg => svg.into_bytes(),
        // The browser paints it from the SVG, with its own fonts, so the page need not load a rasteriser.
        PictureFormat::Png if crate::formats::readers::IS_PAGE => return Err(crate::Error::bug("a PNG in the page")),
        PictureFormat::Png => raster::png(&svg, &lettering, zoom)?,
    };
    let bytes = super::signature::signed(bytes, format);
    Ok(Rendering { bytes, warnings: unread.into_iter().chain(lettering.warning()).collect() })
}

impl Subject<'_> {
    fn leaves_grid(self, plan: &Plan) -> bool {
        match self {
            Self::Escape(answer) => leave_grid(plan, answer.routes.iter().map(|route| &route.path)),
            Self::Sneak(answer) => leave_grid(plan, answer.routes.iter().map(|route| &route.path)),
            Self::Guard(answer) => leave_grid(plan, std::iter::once(&Some(answer.shown_obstacles(plan).concat()))),
            _ => false,
        }
    }

    fn draw(self, scene: &mut Scene) {
        let plan = scene.plan;
        match self {
            Self::Plan if scene.has_drawing => scene.building_in(palette::TRACED_FLOOR, palette::TRACED_WALL),
            _ => scene.building(),
        };
        match self {
            Self::Plan => {
                let stands = Stand::today(plan);
                scene.mounts().headings(&stands).cameras(&stands, &[]).people(&plan.people);
            }
            Self::Aim(_, answer) | Self::Place(_, answer) => {
                let stands = Stand::aimed(plan, &answer.cameras);
                scene.seen(&answer.coverage, &stands).views(&stands, false).blind(&answer.coverage);
                scene.dead_zones(&stands).unseen_doors(answer);
                scene.headings(&stands).cameras(&stands, &[]).at_fault(&answer.at_fault);
            }
            Self::Escape(answer) => _ = scene.escapees(answer).opened_doors(answer).ways_out(answer),
            Self::Sneak(answer) => {
                let stands = Stand::aimed(plan, &answer.cameras);
                scene.watched(&answer.watched, &answer.cameras, palette::SEEN, "watched");
                scene.headings(&stands).cameras(&stands, &[]).sneak_ends(answer).sneak_routes(answer);
            }
            Self::Guard(answer) => {
                let stands = Stand::aimed(plan, &answer.layout.cameras);
                scene.barrier(answer).headings(&stands).cameras(&stands, &[]).at_fault(&answer.layout.at_fault);
            }
        }
        scene.zones();
    }

    /// The finding on `plan` as a headline, and the sentences under it. They may hold users' text.
    pub fn caption(self, plan: &Plan) -> (String, String) {
        let (headline, details) = self.finding(plan);
        let too_long =
            self.cameras().and_then(CameraAnswer::cable_failure).map(|failure| format!(" Fails: {failure}."));
        (headline, details + &too_long.unwrap_or_default())
    }

    fn finding(self, plan: &Plan) -> (String, String) {
        match self {
            Self::Plan if let Some(building) = plan.building() => building::caption(plan.units, building),
            Self::Plan => {
                let [wide, deep] = [plan.cols, plan.rows].map(|cells| plan.units.number(cells as f64 * plan.cell_size));
                let size = format!("{} and {}.", count(plan.rows, "row"), count(plan.cols, "column"));
                (format!("A floor of {wide} by {deep} {}", plan.units.symbol()), size)
            }
            Self::Aim(options, answer) => camera_caption(answer, CameraGoal::of_aim(options)),
            Self::Place(options, answer) => camera_caption(answer, CameraGoal::of_place(options)),
            Self::Escape(answer) => (headline(words::escape_finding(answer)), words::escape_proof(answer)),
            Self::Sneak(answer) => {
                let verb = if plan.watches_what_it_serves() { "watched" } else { "covered" };
                let mut details = format!("{} is {verb}.", words::share_of_floor(&answer.coverage.floor));
                if !answer.aimed.is_empty() {
                    details +=
                        &format!(" Aimed first, for want of a heading: {}.", count(answer.aimed.len(), "camera"));
                }
                details.extend(answer.walker_size(plan).map(|walker| format!(" {walker}")));
                (headline(words::sneak_finding(answer)), details)
            }
            Self::Guard(answer) => {
                let details =
                    [Some(answer.proof()), answer.other_changes(), answer.resilience(), answer.walker_size(plan)];
                (headline(answer.finding()), Vec::from_iter(details.into_iter().flatten()).join(" "))
            }
        }
    }
}

fn camera_caption(answer: &CameraAnswer, goal: CameraGoal) -> (String, String) {
    let floor = &answer.coverage.floor;
    let verb = if answer.cameras.len() == 1 { "sees" } else { "see" };
    let cameras = count(answer.cameras.len(), "camera");
    let before = answer.before.as_ref().filter(|before| before.floor != *floor);
    let today = before.map(|before| format!("Today: {}. ", words::percent_seen(&before.floor)));
    let details = today.unwrap_or_default() + &words::camera_proof(answer, goal);
    if let Some(finding) = words::no_answer(answer, goal) {
        return (finding.to_owned(), format!("{details} The nearest miss sees {}.", words::share_of_floor(floor)));
    }
    let price = if answer.value.is_some() { words::for_price(answer) } else { String::new() };
    (format!("{cameras} {verb} {}{price}", words::share_of_floor(floor)), details)
}

fn headline(sentence: String) -> String {
    sentence.trim_end_matches('.').to_owned()
}
