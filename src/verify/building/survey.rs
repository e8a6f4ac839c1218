//! Holds the polygons and the verdicts of a survey against the plain rules, for the cameras that an answer delivers.

use floorsight_building::{Camera, Must, Source, Survey, View};

use super::edges::Area;
use super::eye::Eye;
use super::privacy::Private;
use super::scene::Scene;
use crate::error::Result;
use crate::verify::{require, require_equal};

/// The points that are tried on the views of all cameras together, and the least and the most for one.
const POINTS: [usize; 3] = [200_000, 400, 4_000];
/// The same for the rays that look for private ground.
const RAYS: [usize; 3] = [100_000, 240, 1_800];

/// A camera, with what the answer says that it sees.
pub(super) struct Viewer<'a> {
    /// Among the cameras of the answer.
    pub(super) place: usize,
    /// As in "camera 3".
    pub(super) name: String,
    pub(super) camera: &'a Camera,
    pub(super) eyes: Vec<Eye>,
    pub(super) view: &'a View,
}

/// The points that each of so many `cameras` gets.
pub(super) fn points_for(cameras: usize) -> usize {
    share_of(POINTS, cameras)
}

fn share_of([all, least, most]: [usize; 3], cameras: usize) -> usize {
    (all / cameras.max(1)).clamp(least, most)
}

/// Fails unless what the answer gives for `what` is within `slack` of what its witness is worth.
pub(super) fn require_close(what: &str, given: f64, recomputed: f64, slack: f64) -> Result<()> {
    require((given - recomputed).abs() <= slack, || {
        format!("the answer gives {given} for {what}, but its witness {recomputed}")
    })
}

pub(super) fn check(scenes: &[Scene], cameras: &[Camera], survey: &Survey) -> Result<()> {
    require_equal("the views and floors", (survey.views.len(), survey.floors.len()), (cameras.len(), scenes.len()))?;
    let viewers = Vec::from_iter(cameras.iter().zip(&survey.views).enumerate().map(|(place, (camera, view))| Viewer {
        place,
        name: format!("camera {}", place + 1),
        camera,
        eyes: Eye::all(camera),
        view,
    }));
    for (floor, (scene, verdicts)) in scenes.iter().zip(&survey.floors).enumerate() {
        let (viewers, private) =
            (Vec::from_iter(viewers.iter().filter(|it| it.camera.floor == floor)), Private::of(scene));
        require_equal("the number of zones", verdicts.zones.len(), scene.floor.zones.len())?;
        scene.check_weights(POINTS[2])?;
        for viewer in &viewers {
            scene.check_view(viewer, points_for(cameras.len()))?;
            scene.check_privacy(&private, viewer, share_of(RAYS, cameras.len()))?;
        }
        scene.check_areas(&viewers, verdicts)?;
        scene.check_demands(&viewers, verdicts)?;
        let mut demands = verdicts.demands.iter();
        for (place, (zone, given)) in scene.floor.zones.iter().zip(&verdicts.zones).enumerate() {
            let holds = zone.asks.must.map(|must| match must {
                Must::See => demands.next().is_some_and(|demand| demand.holds),
                Must::Hide | Must::Mask => viewers.iter().all(|viewer| !viewer.view.breaches.contains(&place)),
            });
            require_equal(&format!("whether {} holds", scene.floor.called(Source::Zone(place))), given.holds, holds)?;
            scene.check_exposed(&viewers, place, &Area::of(&given.exposed))?;
        }
    }
    let floors = survey.floors.iter().map(|floor| floor.total);
    let [weight, seen] = floors.fold([0.0; 2], |sums, floor| [sums[0] + floor.weight, sums[1] + floor.seen_weight]);
    require_close("the weight of all floors", survey.total.weight, weight, 1e-9 * weight)?;
    require_close("the weight that is seen of all floors", survey.total.seen_weight, seen, 1e-9 * weight)
}
