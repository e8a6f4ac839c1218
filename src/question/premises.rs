//! What a plan must have for an answer about it to mean anything.

use floorsight_building::Floor;

use super::Question;
use crate::error::{Error, Result};
use crate::formats::{Format, Reading};
use crate::message::Hint;
use crate::plan::{Kind, Must, Plan, Symbol};

impl Question {
    pub(super) fn require_premises(&self, reading: &Reading, plan: &Plan) -> Result<()> {
        if let Some(scale) = reading.scale.as_ref().filter(|scale| !scale.is_supported) {
            let options =
                format!("give the scale with {}, or the width with {}", Hint::Scale.named(), Hint::Width.named());
            return Err(Error::input(format!("the scale is not known. {}", scale.sentence)).with_help(options));
        }
        // The contest allows an office of walls and cameras alone, and its answer is 0.
        if reading.format == Format::Cctv && matches!(self, Self::Aim(_)) {
            return Ok(());
        }
        let Floors { exist, count, are_asked } = Floors::of(plan);
        if !exist {
            let help = match plan.building().is_some_and(|it| it.floors.iter().all(|floor| floor.zones.is_empty())) {
                true => "give each room a [[zone]], or look at how a drawing was read",
                false => "look at how it was read",
            };
            return Err(Error::input("the plan has no floor, so there is nothing to ask about")
                .with_help(format!("{help}, with `floorsight import FILE --preview check.png`")));
        }
        if let Some(doubt) = reading.doubts().first() {
            let doubt = doubt.worded(|hint, value| value.map_or_else(|| hint.named(), |value| hint.set(value)));
            let help = "look at it with `floorsight import FILE --preview check.png`, or correct it in the editor; \
                        once it is saved as a plan, that can be asked about";
            return Err(Error::input(format!("the drawing looks misread: {doubt}")).with_help(help));
        }
        let places = matches!(self, Self::Place(_)) || matches!(self, Self::Report(options) if options.place.is_some());
        let is_asked = are_asked.iter().any(|&must| must == Must::See || !places);
        if (places || matches!(self, Self::Aim(_))) && !count && !is_asked {
            return Err(Error::input("none of the floor counts: all of it is private or has a weight of 0")
                .with_help("give some floor a `weight` above 0, or `must = \"see\"`"));
        }
        Ok(())
    }
}

/// What a plan has to ask about.
struct Floors {
    exist: bool,
    /// Whether any has weight.
    count: bool,
    are_asked: Vec<Must>,
}

impl Floors {
    fn of(plan: &Plan) -> Self {
        if let Some(building) = plan.building() {
            let any = |has: fn(&Floor) -> bool| building.floors.iter().any(has);
            let musts = [(Must::See, any(|it| !it.demands.is_empty())), (Must::Hide, any(|it| !it.private.is_empty()))];
            let are_asked = musts.into_iter().filter_map(|(must, is_asked)| is_asked.then_some(must)).collect();
            return Self { exist: any(|floor| !floor.ground.is_empty()), count: building.weight() > 0.0, are_asked };
        }
        let has = |wanted: &dyn Fn(&Symbol) -> bool| {
            plan.legend.iter().any(wanted) && (0..plan.grid.len()).any(|index| wanted(plan.symbol(index)))
        };
        let musts = [Must::See, Must::Hide, Must::Mask].into_iter();
        Self {
            exist: has(&|symbol| symbol.kind == Kind::Floor),
            count: has(&|symbol| symbol.kind == Kind::Floor && symbol.weight > 0),
            are_asked: musts.filter(|&must| has(&|symbol| symbol.must == Some(must))).collect(),
        }
    }
}
