//! The cameras that a question may put on mounts: those for sale, and those of the plan that may move.

use floorsight_base::sort::SortOn;

use super::{Camera, Cell, Lens, Must, Plan, Settings};

/// Cameras that see alike wherever they stand, so that any may take the place of another.
#[derive(Debug, Clone)]
pub(crate) struct Make {
    /// One of them. Its cell means nothing.
    pub(crate) camera: Camera,
    /// What one more costs, if it is for sale: in hundredths, or 1 in a plan without prices.
    pub(crate) price: Option<u32>,
    /// The plan's movable cameras of this make.
    pub(crate) owners: Vec<usize>,
}

/// What a layout's cost is measured in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Unit {
    Cameras,
    /// Hundredths. In a plan without prices, cameras again.
    #[default]
    Money,
}

/// The makes, and the mounts that they may go to. By default there are none.
#[derive(Debug, Clone, Default)]
pub(crate) struct Fleet {
    pub(crate) makes: Vec<Make>,
    pub(crate) mounts: Vec<Cell>,
    /// For each of the plan's cameras that may move, its make and whether it leaves a mount behind. May be empty.
    homes: Vec<Option<(usize, bool)>>,
}

impl Make {
    pub(crate) fn cost(&self, unit: Unit) -> Option<u32> {
        self.price.map(|price| if unit == Unit::Cameras { 1 } else { price })
    }
}

impl Fleet {
    /// With `buys`, the models that have a price, or else the default camera, in each of their settings. With `moves`, the movable cameras.
    pub(crate) fn new(plan: &Plan, buys: bool, moves: bool) -> Self {
        let priced = plan.models.iter().enumerate().filter_map(|(place, model)| Some((Some(place), model.price?)));
        let models = priced.chain((!plan.has_prices()).then_some((None, 1)));
        let for_sale = |(model, price)| {
            plan.as_set(model).into_iter().map(move |camera| Make { camera, price: Some(price), owners: Vec::new() })
        };
        let mut makes = Vec::from_iter(models.flat_map(for_sale));
        makes.retain(|_| buys);
        makes.sort_on(|make| make.price);
        let hides = plan.legend.iter().any(|symbol| symbol.must == Some(Must::Hide));
        let lenses: Vec<Lens> = makes.iter().map(|make| plan.lens(&make.camera)).collect();
        let mut needed =
            (0..).map(|place: usize| !lenses[..place].iter().any(|other| outdoes(*other, lenses[place], hides)));
        makes.retain(|_| needed.next() == Some(true));
        let mut homes = Vec::new();
        if moves && plan.cameras.iter().any(|camera| camera.movable) {
            let is_mount = plan.mount_rule();
            let mut kinds: Vec<_> = makes.iter().map(|make| (None, plan.lens(&make.camera), None)).collect();
            homes = Vec::from_iter(plan.cameras.iter().enumerate().map(|(place, camera)| {
                let lens = camera.movable.then(|| plan.lens(camera))?;
                // A heading between the steps goes wherever its camera does, and no other camera may take it.
                let is_between = |heading: &f64| (heading - (heading / lens.step).round() * lens.step).abs() > 1e-12;
                let heading =
                    camera.heading.filter(is_between).filter(|_| camera.ray_type.is_none() && !lens.sees_all_round());
                let kind = (camera.ray_type, lens, heading);
                let make = kinds.iter().position(|known| *known == kind).unwrap_or_else(|| {
                    kinds.push(kind);
                    makes.push(Make { camera: Camera { heading, ..camera.clone() }, price: None, owners: Vec::new() });
                    makes.len() - 1
                });
                makes[make].owners.push(place);
                Some((make, plan.index(camera.cell).is_some_and(&is_mount)))
            }));
        }
        let mounts = if makes.is_empty() { Vec::new() } else { plan.free_mounts() };
        Self { makes, mounts, homes }
    }

    /// Whether any of the plan's cameras may move.
    pub(crate) fn moves(&self) -> bool {
        !self.homes.is_empty()
    }

    /// The make of the plan's camera at `place`, if it may move.
    pub(crate) fn make_of(&self, place: usize) -> Option<usize> {
        Some(self.homes.get(place).copied()??.0)
    }

    /// The other makes that may take the cell of the plan's camera at `place` once it has left.
    pub(crate) fn successors(&self, place: usize) -> impl Iterator<Item = usize> + use<> {
        let own = self.homes.get(place).copied().flatten().filter(|&(_, is_mount)| is_mount).map(|(make, _)| make);
        (0..own.map_or(0, |_| self.makes.len())).filter(move |&make| Some(make) != own)
    }

    /// No layout costs more.
    pub(crate) fn most_cost(&self, unit: Unit) -> u64 {
        let dearest = self.makes.iter().filter_map(|make| make.cost(unit)).max();
        self.mounts.len() as u64 * u64::from(dearest.unwrap_or(0))
    }
}

impl Plan {
    /// A new camera of `model` at each zoom and tilt that is tried on a grid, the usual one first.
    ///
    /// Each tilt is cast on its own, so others than the usual one are tried only where a task may need them.
    fn as_set(&self, model: Option<usize>) -> Vec<Camera> {
        let usual = Camera { model, ..Camera::new(Cell::new(0, 0)) };
        let optics = self.optics(&usual);
        let tasks = self.legend.iter().filter(|symbol| symbol.task.is_some());
        let highest = tasks.map(|symbol| self.lens(&usual).on(symbol).target_height).reduce(f64::max);
        let at_zoom = |fov: f64| {
            let searched = highest.filter(|_| optics.tilt.is_none() && optics.vertical_fov_at(fov).is_some());
            let tilts = searched.into_iter().flat_map(move |height| optics.tilts(fov, height)).map(Some);
            let fov = (fov < optics.fov[1]).then_some(fov);
            [None].into_iter().chain(tilts).map(move |tilt| Settings { fov, tilt, ..Settings::default() })
        };
        optics.zooms().into_iter().flat_map(at_zoom).map(|settings| Camera { settings, ..usual.clone() }).collect()
    }
}

/// Whether `one` serves and watches all that `other` does at each heading, and if a zone `hides` sees no more of it.
fn outdoes(one: Lens, other: Lens, hides: bool) -> bool {
    // A picture that is tilted otherwise takes in other floor at its sides.
    let hanging = |lens: Lens| (lens.step, lens.sensor.height, lens.sensor.drop(lens.target_height), lens.tilt());
    let [angles, others] = [one, other].map(|lens| [lens.sensor.fov, lens.sensor.vertical_fov.unwrap_or(0.0)]);
    let is_as_wide = if hides { angles == others } else { angles[0] >= others[0] && angles[1] >= others[1] };
    let is_alike = hanging(one) == hanging(other) && one.has_density() == other.has_density();
    let counts_too = other.model.is_none_or(|model| one.model == Some(model));
    is_alike && counts_too && is_as_wide && one.sensor.sharpness >= other.sensor.sharpness && one.reach >= other.reach
}
