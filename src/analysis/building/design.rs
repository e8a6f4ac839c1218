//! From a plan to the job of a search: which cameras stay, what may be done with them, and what may be added.

use floorsight_building::search::{Freedom, Job};
use floorsight_building::{Building, Optics};

use crate::analysis::design::called;
use crate::error::{Error, Result};
use crate::plan::{Camera, CameraStatus, Plan, Unit};

/// What a question may do with the cameras of a plan. It never changes one that is fixed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::analysis) enum Leeway {
    Keep,
    Aim,
    /// It aims only those that have no heading.
    Unaimed,
    /// It aims them and adds more. Unless it is to `keep` the proposed ones as they are, it chooses them anew.
    Add {
        keep: bool,
        moves: bool,
    },
}

impl Leeway {
    /// What may be done with `camera`, unless it leaves the design.
    fn over(self, camera: &Camera, is_aimed: bool) -> Option<Freedom> {
        let is_proposed = camera.status == CameraStatus::Proposed;
        match self {
            _ if camera.fixed => Some(Freedom::Fixed),
            Self::Keep => Some(Freedom::Fixed),
            Self::Add { keep: false, .. } if is_proposed => None,
            Self::Add { .. } if is_proposed && is_aimed => Some(Freedom::Fixed),
            Self::Add { moves: true, .. } if camera.movable && !is_proposed => Some(Freedom::Moved),
            Self::Unaimed if is_aimed => Some(Freedom::Fixed),
            _ => Some(Freedom::Turned),
        }
    }
}

/// The cameras of a building as one question finds them.
pub(in crate::analysis) struct Design<'a> {
    pub(in crate::analysis) plan: &'a Plan,
    pub(in crate::analysis) job: Job<'a>,
    /// For each camera of the job, its place among those of the plan.
    pub(super) places: Vec<usize>,
    pub(super) unit: Unit,
}

impl<'a> Design<'a> {
    /// Fails if a density is asked of a camera or a model that does not say how sharp it is, or if prices count and a
    /// model is free.
    pub(in crate::analysis) fn new(plan: &'a Plan, leeway: Leeway, unit: Unit) -> Result<Self> {
        let building = building_of(plan)?;
        let stays = plan.building_cameras().into_iter().enumerate().filter_map(|(place, camera)| {
            let freedom = leeway.over(&plan.cameras[place], !camera.heads.is_empty())?;
            Some((place, (camera, freedom)))
        });
        let (places, cameras) = stays.unzip();
        let mut models = if matches!(leeway, Leeway::Add { .. }) { plan.models_for_sale()? } else { Vec::new() };
        if unit == Unit::Cameras {
            models.iter_mut().for_each(|model| model.cost = 1);
        }
        let design = Self { plan, job: Job { building, cameras, models }, places, unit };
        design.require_prices().and(design.require_sharpness()).map(|()| design)
    }

    /// The plan's cameras that stay.
    pub(super) fn own(&self) -> impl Iterator<Item = &'a Camera> {
        self.places.iter().map(|&place| &self.plan.cameras[place])
    }

    /// What the proposed cameras that stay add to a price, or without prices to the number of cameras.
    pub(in crate::analysis) fn kept_cost(&self) -> u64 {
        if self.unit == Unit::Money { self.plan.cost_of(self.own()) } else { 0 }
    }

    /// The cheapest layout would take hundreds of a free model to save one other camera.
    fn require_prices(&self) -> Result<()> {
        let Some(free) = self.job.models.iter().find(|model| model.cost == 0).and_then(|model| model.place) else {
            return Ok(());
        };
        let name = &self.plan.models[free].name;
        Err(Error::input(format!(
            "model \"{name}\" has a price of 0, so any number of them would be added for nothing"
        ))
        .with_help("give it a `price` or an `install` above 0, or leave its `price` out if it is not for sale"))
    }

    fn require_sharpness(&self) -> Result<()> {
        let (plan, floors) = (self.plan, &self.job.building.floors);
        let of_ground = floors.iter().flat_map(|floor| &floor.pieces).map(|piece| piece.need);
        let of_demands = floors.iter().flat_map(|floor| &floor.demands).map(|demand| demand.need);
        let is_vague = |optics: &Optics| optics.pixels.or(optics.detect).is_none();
        let own = self.job.cameras.iter().zip(&self.places).filter(|((camera, _), _)| is_vague(&camera.optics));
        let own = own.map(|(_, &place)| called(plan, &plan.cameras[place]));
        let for_sale = self.job.models.iter().filter(|model| is_vague(&model.optics)).map(|model| match model.place {
            Some(place) => format!("model \"{}\"", plan.models[place].name),
            None => "the default camera, which is added while no model has a price,".to_owned(),
        });
        let vague = Vec::from_iter(own.chain(for_sale));
        if vague.is_empty() || of_ground.chain(of_demands).all(|need| need.density <= 0.0) {
            return Ok(());
        }
        Err(crate::analysis::cameras::too_vague(vague))
    }

    /// Fails unless every camera has a heading.
    pub(super) fn require_headings(&self) -> Result<()> {
        let unaimed = self.own().zip(&self.job.cameras).filter(|(_, (camera, _))| camera.heads.is_empty());
        let names = unaimed.map(|(own, _)| called(self.plan, own));
        crate::analysis::cameras::require_no_unaimed(names.collect())
    }
}

pub(super) fn building_of(plan: &Plan) -> Result<&Building> {
    plan.building().ok_or_else(|| Error::bug("a grid was taken for a building"))
}
