//! A design and its price: what follows from the cameras of a plan alone, whoever put them there.

mod changes;
mod quote;
mod rules;
mod wiring;

pub use self::changes::{Change, ChangeKind, Changes};
pub use self::quote::{LineKind, Quote, QuoteLine, Sums};
#[cfg(feature = "render")]
pub(crate) use self::rules::bracket;
pub(crate) use self::rules::camera_faults;
pub use self::rules::{CameraFault, CameraRule};
pub use self::wiring::{Cable, HubLoad, Wiring};
use super::cameras::{MOST_NAMED, bill};
use super::{AimedCamera, CameraAnswer, Status};
use crate::error::Error;
use crate::message::Hint;
use crate::plan::{Camera, CameraStatus, Plan, money};

impl CameraAnswer {
    /// It with the bill, the cables and the faults of its cameras. If one that no search may change breaks a rule,
    /// there is no answer.
    pub(super) fn priced(mut self, plan: &Plan) -> Self {
        if !(plan.is_building() || plan.has_prices() || plan.has_proposal()) {
            return self;
        }
        if !plan.is_building() {
            propose_on_grid(plan, &mut self.cameras);
        }
        let cameras = Vec::from_iter(self.cameras.iter().enumerate().map(|(place, aimed)| aimed.in_plan(plan, place)));
        self.wiring = Wiring::of(plan, &cameras);
        self.quote = Quote::of(plan, &cameras, self.wiring.as_ref());
        self.faults = camera_faults(plan, &cameras, self.coverage.survey.as_deref());
        let is_whole = self.faults.iter().all(|fault| fault.rule != CameraRule::OffSale);
        (self.price, self.bill) = bill(plan, &self.cameras).filter(|_| is_whole).unzip();
        self.currency = plan.currency.clone().filter(|_| plan.has_prices());
        let fatal = || self.faults.iter().filter(|fault| fault.rule.rules_out() && !self.cameras[fault.camera].added);
        let Some(reason) = in_words(fatal()) else { return self };
        let mut at_fault = Vec::from_iter(fatal().map(|fault| self.cameras[fault.camera].cell()).chain(self.at_fault));
        at_fault.sort_unstable();
        at_fault.dedup();
        let reason = Some(self.reason.into_iter().fold(reason, |all, more| format!("{all}; {more}")));
        Self { status: Status::Infeasible, value: None, lower_bound: None, reason, at_fault, curve: Vec::new(), ..self }
    }

    /// Works out its quote and its cables anew for a `plan` that has other terms, hubs or units. No search minds those.
    #[cfg(feature = "editor")]
    pub(crate) fn requote(&mut self, plan: &Plan) {
        let cameras = Vec::from_iter(self.cameras.iter().enumerate().map(|(place, aimed)| aimed.in_plan(plan, place)));
        self.wiring = Wiring::of(plan, &cameras);
        self.quote = Quote::of(plan, &cameras, self.wiring.as_ref());
        self.faults = camera_faults(plan, &cameras, self.coverage.survey.as_deref());
        for coverage in self.before.iter_mut().chain([&mut self.coverage]) {
            let parts = coverage.zones.iter_mut().chain(&mut coverage.doors).map(|zone| &mut zone.share);
            parts.chain([&mut coverage.floor]).for_each(|share| share.units = plan.units);
        }
    }

    /// Whether its cameras meet the requirements or are the plan's own, and so are no mere nearest miss of a search.
    pub fn is_design(&self) -> bool {
        self.value.is_some() || self.cameras.iter().all(|camera| !camera.added)
    }

    /// Why its design cannot be built as it is: the [`reason`](Self::reason), and each cable that is too long.
    pub fn failure(&self) -> Option<String> {
        self.reason.iter().cloned().chain(self.cable_failure()).reduce(|all, more| format!("{all}; {more}"))
    }

    /// The cables that are too long. No search minds them, so they leave the value and its proof as they are.
    pub(crate) fn cable_failure(&self) -> Option<String> {
        in_words(self.faults.iter().filter(|fault| fault.rule == CameraRule::LongCable))
    }

    /// It with what the proposed cameras that a search on a grid had to keep `cost`, as a part of its value.
    pub(super) fn with_kept(self, cost: u64) -> Self {
        let [value, lower_bound] = [self.value, self.lower_bound].map(|figure| Some(figure? + cost));
        Self { value, lower_bound, ..self }
    }
}

/// The first few of `faults` as one sentence, if there are any.
fn in_words<'a>(mut faults: impl Iterator<Item = &'a CameraFault>) -> Option<String> {
    let mut sentences = Vec::from_iter(faults.by_ref().take(MOST_NAMED).map(|fault| fault.message.clone()));
    sentences.extend(Some(faults.count()).filter(|&more| more > 0).map(|more| format!("and so on for {more} more")));
    (!sentences.is_empty()).then(|| sentences.join("; "))
}

/// Gives the `cameras` of an answer about a grid what the plan is to keep of them: the added ones are proposed and named.
fn propose_on_grid(plan: &Plan, cameras: &mut [AimedCamera]) {
    let mut saved = Vec::from_iter(cameras.iter().enumerate().map(|(place, aimed)| aimed.in_plan(plan, place)));
    for (aimed, saved) in cameras.iter_mut().zip(&mut saved) {
        if aimed.added {
            saved.status = CameraStatus::Proposed;
        } else if let Some((listed, place)) = plan.listed.as_ref().zip(aimed.plan_index) {
            let Camera { fixed, movable, .. } = listed.cameras[listed.places[place]];
            (saved.fixed, saved.movable) = (fixed, movable);
            (aimed.fixed, aimed.plan_index) = (fixed, Some(listed.places[place]));
        }
    }
    plan.name_proposed(&mut saved);
    for (aimed, saved) in cameras.iter_mut().zip(saved) {
        (aimed.name, aimed.saved) = (saved.name.clone(), Some(Box::new(saved)));
    }
}

/// As in "120.00 EUR".
pub(super) fn sum_in_words(plan: &Plan, hundredths: u64) -> String {
    format!("{:.2} {}", money(hundredths), plan.currency.as_deref().unwrap_or("")).trim_end().to_owned()
}

/// What a budget of `money` leaves in hundredths, once the proposed cameras that are `kept` are paid for.
pub(super) fn left_of(plan: &Plan, money: f64, kept: u64) -> Result<u64, Error> {
    super::hundredths(money).checked_sub(kept).ok_or_else(|| {
        let kept = sum_in_words(plan, kept);
        Error::input(format!(
            "the proposed cameras that are kept or fixed cost {kept}, more than the budget of {money}"
        ))
        .with_help(format!("raise {}, which covers all proposed cameras", Hint::Budget.named()))
    })
}

/// As in `camera "C01"`, or else by where it is.
pub(super) fn called(plan: &Plan, camera: &Camera) -> String {
    match (&camera.name, plan.building()) {
        (Some(name), _) => format!("camera \"{name}\""),
        (None, None) => format!("the camera at {}", camera.cell),
        (None, Some(building)) => {
            let at = plan.point_of(camera).map(|metres| (metres * 100.0).round() / 100.0);
            format!("the camera at {}{}", plan.units.point(at), super::building::on_floor(building, camera.floor))
        }
    }
}
