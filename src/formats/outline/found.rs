//! From all that a tracer found on a sheet to its plan.

use kurbo::{Affine, Rect};

use super::Layout;
use super::views::{self, Title};
use crate::error::Result;
use crate::formats::text::{counted, quoted};
use crate::formats::{PlanBuilder, Reading};
use crate::message::{Hint, some_of};
use crate::plan::{Drawing, FloorEntry, to_micrometre};

/// In metres: how far a floor is taken to lie above the last, since a plan does not say.
const RISE: f64 = 3.0;

/// No more floors, and no more parts of the sheet, are listed in a warning.
const MOST_LISTED: usize = 8;

/// The items on a sheet, which may hold several drawings.
pub(in crate::formats) struct Found {
    pub(in crate::formats) layout: Layout,
    /// From the frame of the layout to the sheet. It only turns and moves.
    pub(in crate::formats) place: Affine,
    pub(in crate::formats) titles: Vec<Title>,
    /// What looks wrong to the tracer, and what to try.
    pub(in crate::formats) doubts: Vec<String>,
}

impl Found {
    pub(in crate::formats) fn new(layout: Layout, place: Affine) -> Self {
        Self { layout, place, titles: Vec::new(), doubts: Vec::new() }
    }

    /// The building, with a floor for each plan on the sheet, over its `drawing`. `adjust` may change it first.
    pub(in crate::formats) fn reading(
        self,
        drawing: Option<Drawing>,
        adjust: impl FnOnce(&mut PlanBuilder),
    ) -> Result<Reading> {
        let Self { mut layout, place, titles, doubts } = self;
        let mut warnings = Vec::new();
        let left_out = views::drop_others(&mut layout, &titles);
        if !left_out.is_empty() {
            let crop = |&(_, part): &(Option<String>, Rect)| {
                let Rect { x0, y0, x1, y1 } = place.transform_rect_bbox(part).expand();
                [x0, y0, x1, y1].map(|edge| (edge + 0.0).to_string()).join(",")
            };
            let called = |part: &(Option<String>, Rect)| match &part.0 {
                Some(title) => format!("{} at {}", quoted(title), crop(part)),
                None => format!("at {}", crop(part)),
            };
            let (count, parts) = (counted(left_out.len(), "part"), some_of(left_out.iter().map(called), MOST_LISTED));
            let crop = Hint::Crop.named();
            warnings.push(format!(
                "left out {count} of the sheet, as a section, a legend or the like ({parts}); {crop} reads one"
            ));
        }
        let (about_rooms, heights) = (layout.warnings(), layout.heights());
        let storeys = views::storeys(layout, &titles);
        let mut builder = storeys[0].layout.builder(place);
        if let [_] = storeys[..] {
            builder.drawing = drawing;
        } else {
            builder = Layout::default().builder(place);
            for storey in &storeys {
                let moved = place.pre_translate(storey.shift);
                let shift = moved.translation() - place.translation();
                let drawing = drawing.clone().map(|drawing| {
                    let bounds = std::array::from_fn(|edge| drawing.bounds[edge] + [shift.x, shift.y][edge % 2]);
                    Drawing { bounds: bounds.map(to_micrometre), ..drawing }
                });
                let floor = FloorEntry { elevation: Some(RISE * storey.level as f64), ceiling: None, drawing };
                builder.add_floor(&storey.name, floor, storey.layout.builder(moved));
            }
            let names = some_of(storeys.iter().map(|storey| quoted(&storey.name)), MOST_LISTED);
            warnings.push(format!(
                "the sheet holds {} plans, which are laid over one another as floors {RISE} m apart ({names}); {} keeps one",
                storeys.len(),
                Hint::Crop.named()
            ));
        }
        adjust(&mut builder);
        let mut reading = builder.reading()?;
        // A part of the sheet that was misread is the more urgent.
        reading.warn_first(warnings.into_iter().chain(about_rooms));
        reading.notes.extend(heights);
        doubts.into_iter().for_each(|doubt| reading.doubt(doubt));
        Ok(reading)
    }
}
