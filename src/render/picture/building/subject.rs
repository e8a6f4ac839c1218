//! What the picture of each question shows on the floors of a building.

use floorsight_building::{Building, Camera, Survey};
use kurbo::Point;

use super::Storey;
use crate::analysis::{CameraAnswer, Track, Walker};
use crate::formats::Reading;
use crate::plan::Plan;
use crate::render::picture::lettering::Lettering;
use crate::render::picture::sheet::Titled;
use crate::render::picture::stand::Stand;
use crate::render::picture::{ROOM, Subject};

/// How much of a drawing's ink shows when the plan is held against it, and under an answer.
const PREVIEW_INK: f64 = 0.6;
pub(in crate::render) const ANSWER_INK: f64 = 0.42;

/// A floor with more zones and cameras than this takes more than the usual room, up to so many times each way.
const ROOMY_MARKS: f64 = 50.0;
const MOST_GROWTH: f64 = 1.8;

impl<'a> Subject<'a> {
    /// The cameras that were sought.
    pub(in crate::render::picture) fn cameras(self) -> Option<&'a CameraAnswer> {
        match self {
            Self::Aim(_, answer) | Self::Place(_, answer) => Some(answer),
            Self::Guard(answer) => Some(&answer.layout),
            Self::Plan | Self::Escape(_) | Self::Sneak(_) => None,
        }
    }

    /// What its cameras see.
    pub(in crate::render::picture) fn survey(self) -> Option<&'a Survey> {
        match self {
            Self::Aim(_, answer) | Self::Place(_, answer) => answer.coverage.survey.as_deref(),
            Self::Sneak(answer) => answer.coverage.survey.as_deref(),
            Self::Guard(answer) => answer.layout.coverage.survey.as_deref(),
            Self::Plan | Self::Escape(_) => None,
        }
    }

    /// The walker, and the routes that are shown.
    pub(in crate::render) fn walks(self) -> Option<(&'a Walker, Vec<&'a Track>)> {
        let (walker, tracks) = match self {
            Self::Escape(answer) => (&answer.walker, answer.routes.iter().flat_map(|route| &route.track).collect()),
            Self::Sneak(answer) => (&answer.walker, answer.routes.iter().flat_map(|route| &route.track).collect()),
            Self::Guard(answer) => (&answer.walker, answer.unseen_tracks.iter().collect()),
            _ => return None,
        };
        Some((walker.as_ref()?, tracks))
    }

    /// The points of its routes, each with its floor.
    pub(in crate::render) fn route_points(self, building: &Building) -> Vec<(usize, Point)> {
        let Some((walker, tracks)) = self.walks() else { return Vec::new() };
        tracks.iter().flat_map(|track| &track.line).map(|&point| (walker.level, building.from_map(point))).collect()
    }

    /// Each floor that it is about, and a warning for each drawing that cannot be read.
    pub(in crate::render::picture) fn storeys(
        self,
        reading: &Reading,
        plan: &Plan,
        building: &Building,
        lettering: &Lettering,
    ) -> (Vec<Titled>, Vec<String>) {
        let own = if matches!(self, Self::Plan) { plan.building_cameras() } else { Vec::new() };
        let cameras = self.survey().map_or(&own, |survey| &survey.cameras);
        let mut points = self.route_points(building);
        points.extend(cameras.iter().map(|camera| (camera.floor, camera.at)));
        let levels = self.walks().map_or(0..building.floors.len(), |(walker, _)| walker.level..walker.level + 1);
        // The picture grows with what a floor has to hold.
        let marks = building.floors.iter().map(|floor| floor.zones.len()).sum::<usize>() + cameras.len();
        let growth = (marks as f64 / building.floors.len() as f64 / ROOMY_MARKS).sqrt().clamp(1.0, MOST_GROWTH);
        let room = (ROOM.0 * growth, ROOM.1 * growth * if levels.len() > 1 { 0.6 } else { 0.85 });
        let mut warnings = Vec::new();
        let finished = |mut storey: Storey| {
            warnings
                .extend(storey.underlay(reading, if matches!(self, Self::Plan) { PREVIEW_INK } else { ANSWER_INK }));
            self.draw_on(&mut storey, cameras);
            (storey.title().and_then(|title| lettering.name(&title, 400.0)), storey.finish())
        };
        let storeys = Storey::all(plan, building, lettering, room, levels, &points).into_iter().map(finished).collect();
        (storeys, warnings)
    }

    fn draw_on(self, storey: &mut Storey, cameras: &[Camera]) {
        let plan = storey.scene.plan;
        let stands = match self {
            Self::Plan => Stand::today(plan),
            Self::Aim(_, answer) | Self::Place(_, answer) => Stand::aimed(plan, &answer.cameras),
            Self::Sneak(answer) => Stand::aimed(plan, &answer.cameras),
            Self::Guard(answer) => Stand::aimed(plan, &answer.layout.cameras),
            Self::Escape(_) => Vec::new(),
        };
        storey.headings(cameras, &stands).cameras(cameras, &stands).removed_cameras();
        match self {
            Self::Plan => storey.rooms().people(),
            _ => storey.ground(),
        };
        match (self, self.survey(), self.walks()) {
            (Self::Aim(..) | Self::Place(..), Some(survey), _) => {
                storey.seen(survey).views(survey, &stands, false).blind(survey).failures(survey)
            }
            (Self::Escape(answer), ..) => storey.escapees(answer).opened_doors(answer).ways_out(answer),
            (Self::Sneak(answer), _, Some((walker, _))) => {
                storey.watched(walker).sneak_ends(answer, walker).sneak_routes(answer)
            }
            (Self::Guard(answer), Some(survey), Some((walker, _))) => storey.barrier(answer, walker).failures(survey),
            _ => storey,
        };
        if let Some((answer, survey)) = self.cameras().zip(self.survey()) {
            storey.cables(answer.wiring.as_ref(), survey).faults(cameras, &answer.faults);
        }
        let is_preview = matches!(self, Self::Plan);
        storey.hubs().zones().solids(is_preview).names(is_preview).solid_names();
    }
}
