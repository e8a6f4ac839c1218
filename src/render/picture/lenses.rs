//! The views through the lenses of a design, each with the words that go under it.

use floorsight_base::sort::SortOn;
use floorsight_building::{Building, Survey};

use super::lettering::Lettering;
use super::list::Figure;
use super::through::through;
use crate::analysis::AimedCamera;
use crate::plan::Units;
use crate::render::fitting::{Fitting, numbers};
use crate::render::words::decimal;

/// Up to this many views are drawn with two rays for a pixel each way.
const MOST_FINE: usize = 32;

/// What one head shows. Its words may hold users' text.
pub(in crate::render) struct LensView {
    /// The camera's place in the survey.
    pub(in crate::render) camera: usize,
    pub(in crate::render) head: usize,
    pub(in crate::render) figure: Figure,
    /// The camera's name and model, unless it has neither, and the head if it has several.
    pub(in crate::render) title: String,
    /// Where it hangs, and how it is set.
    pub(in crate::render) lines: [String; 2],
}

/// At most `most` views in the order of the cameras, and how many there are in all. Where some must be left out, those
/// with a task or a mask are kept.
pub(in crate::render) fn lens_views(
    units: Units,
    (building, survey): (&Building, &Survey),
    cameras: &[AimedCamera],
    most: usize,
    lettering: &Lettering,
) -> (Vec<LensView>, usize) {
    let fittings = Fitting::all(units, building, survey);
    let mut heads = Vec::from_iter(fittings.flat_map(|it| (0..it.camera.heads.len()).map(move |head| (it, head))));
    let count = heads.len();
    heads.sort_on(|(fitting, _)| (fitting.duties().is_empty(), fitting.view.masks.is_empty()));
    heads.truncate(most);
    heads.sort_on(|&(fitting, head)| (fitting.place, head));
    let detail = if heads.len() <= MOST_FINE { 2.0 } else { 1.25 };
    let numbers = numbers(cameras.iter().map(|camera| camera.name.as_deref()));
    let view = |(fitting, head): (Fitting, usize)| {
        let (own, setting) = (&cameras[fitting.place], fitting.camera.heads[head]);
        let name = own.name.clone().unwrap_or_else(|| format!("Camera {}", numbers[fitting.place]));
        let name = if fitting.camera.heads.len() > 1 { format!("{name}, head {}", head + 1) } else { name };
        let (optics, listed) = (fitting.camera.optics, |parts: Vec<String>| {
            Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(", ")
        });
        let height = optics.height.map(|height| format!("{} high", units.length(height))).unwrap_or_default();
        let tilt = optics.vertical_fov_at(setting.fov).map(|_| match setting.tilt {
            ..0.0 => format!("{}° up", decimal(-setting.tilt)),
            0.0 => "level".to_owned(),
            tilt => format!("{}° down", decimal(tilt)),
        });
        let [heading, fov] = [setting.heading, setting.fov].map(decimal);
        LensView {
            camera: fitting.place,
            head,
            figure: through(fitting.floor, survey, [fitting.place, head], detail, lettering),
            title: Vec::from_iter([name].into_iter().chain(own.model.clone())).join(" · "),
            lines: [
                listed(vec![fitting.storey(), fitting.room().to_owned(), height]),
                listed(vec![format!("heading {heading}°"), tilt.unwrap_or_default(), format!("{fov}° wide")]),
            ],
        }
    };
    (heads.into_iter().map(view).collect(), count)
}
