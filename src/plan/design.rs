//! The cameras and models of a building, as its geometry takes them and as they come back from a search.

use floorsight_base::sort::SortOn;
use floorsight_building::{self as exact, Floor, Head, Model, Optics};
use floorsight_geometry::Region;

use super::lens::TARGET_HEIGHT;
use super::{Camera, CameraStatus, Cell, HeadEntry, Plan, Site, normal_heading};
use crate::error::{Error, Result};

/// A proposed camera that is within this many metres of an earlier one has stayed where it was.
const SAME_PLACE: f64 = 0.01;
/// The fewest degrees between the headings that are tried in a building.
const FINEST_STEP: f64 = 0.1;

impl Plan {
    /// The warning about a step that is finer than a building allows, if it has one.
    pub(crate) fn finer_step(&self) -> Option<String> {
        let settings = self.models.iter().map(|it| it.settings).chain(self.cameras.iter().map(|it| it.settings));
        let step = settings.chain([self.defaults]).filter_map(|it| it.step).find(|&step| step < FINEST_STEP)?;
        self.is_building()
            .then(|| format!("step is {step}, but a building's headings are {FINEST_STEP} degrees apart or more"))
    }

    /// Where `camera` is said to be, in metres.
    pub(crate) fn point_of(&self, camera: &Camera) -> [f64; 2] {
        camera.at.unwrap_or_else(|| self.centre(camera.cell))
    }

    pub(super) fn optics(&self, camera: &Camera) -> Optics {
        let (settings, model) = (self.stated_settings(camera), camera.model.map(|model| &self.models[model]));
        let (plain, zoom) = (Optics::default(), model.and_then(|model| model.zoom()));
        let least_vertical =
            model.and_then(|it| it.min_vertical_fov).filter(|_| camera.settings.vertical_fov.is_none());
        Optics {
            fov: zoom.or(settings.fov.map(|fov| [fov; 2])).unwrap_or(plain.fov),
            vertical_fov: settings.vertical_fov.map(|most| [least_vertical.unwrap_or(most), most]),
            pixels: settings.pixels,
            detect: settings.detect,
            range: settings.range.unwrap_or(plain.range),
            step: settings.step.unwrap_or(plain.step).max(FINEST_STEP),
            height: settings.height,
            tilt: settings.tilt,
            heads: model.and_then(|model| model.heads).map_or(1, usize::from).max(camera.heads.len()),
            outdoor: model
                .and_then(|model| model.outdoor)
                .unwrap_or_else(|| self.models.iter().all(|it| it.outdoor.is_none())),
        }
    }

    /// `camera` as it stands and is set in the building. One that is inside a wall has moved out of it.
    pub(crate) fn building_camera(&self, camera: &Camera) -> exact::Camera {
        let (optics, settings, given) = (self.optics(camera), self.settings(camera), self.point_of(camera));
        let head = |head: &HeadEntry| {
            let fov = head.fov.or(settings.fov).unwrap_or(optics.fov[1]);
            let usual = || optics.usual_tilt(fov, settings.target_height.unwrap_or(TARGET_HEIGHT));
            Head { heading: head.heading, tilt: head.tilt.unwrap_or_else(usual), fov }
        };
        let alone = camera.heading.filter(|_| camera.heads.is_empty()).map(HeadEntry::new);
        let at = self.building().map_or((given[0], given[1]).into(), |building| {
            let at = building.from_map(given);
            building.floors[camera.floor].stand(at, optics.height, camera.heading).unwrap_or(at)
        });
        let heads = camera.heads.iter().chain(&alone).map(head).collect();
        exact::Camera { floor: camera.floor, at, model: camera.model, optics, heads }
    }

    /// Each of the plan's cameras, in their order.
    pub(crate) fn building_cameras(&self) -> Vec<exact::Camera> {
        self.cameras.iter().map(|camera| self.building_camera(camera)).collect()
    }

    /// What may be added, cheapest first: the models that have a price, or else the default camera.
    pub(crate) fn models_for_sale(&self) -> Result<Vec<Model>> {
        let model = |place: Option<usize>, cost: u32| Model {
            place,
            optics: self.optics(&Camera { model: place, ..Camera::new(Cell::new(0, 0)) }),
            cost: cost.into(),
        };
        let priced = self.models.iter().enumerate().filter_map(|(place, it)| Some(model(Some(place), it.price?)));
        let mut models = Vec::from_iter(priced);
        models.extend(models.is_empty().then(|| model(None, 1)));
        models.sort_on(|model| model.cost);
        let Some(heightless) = models.iter().find(|model| model.optics.height.is_none()) else { return Ok(models) };
        let floors = self.building().into_iter().flat_map(|building| &building.floors);
        let Some(reason) = floors.filter(|floor| !gives_heights(floor)).find_map(height_matters) else {
            return Ok(models);
        };
        let who = heightless.place.map(|place| format!("the model \"{}\"", self.models[place].name));
        Err(lacks_height(who.as_deref().unwrap_or("a new camera"), &reason))
    }

    /// Refuses a `camera` of a building that cannot be where it is, with the key at fault. `called` is as in "the camera".
    pub(crate) fn require_stand(
        &self,
        camera: &Camera,
        called: &str,
    ) -> std::result::Result<(), (&'static str, Error)> {
        let Some(site) = &self.site else { return Ok(()) };
        let (floor, height) = (&site.building.floors[camera.floor], self.settings(camera).height);
        let point @ [x, y] = self.point_of(camera);
        let at = site.within_reach(point, called).map_err(|error| ("at", error))?;
        if let Some(reason) = height.is_none().then(|| height_matters(floor)).flatten() {
            return Err(("height", lacks_height(called, &reason)));
        }
        if let Some((height, ceiling)) = height.zip(floor.ceiling).filter(|(height, ceiling)| height > ceiling) {
            let error = Error::input(format!("{called} hangs at {height} m, above the ceiling at {ceiling} m"));
            return Err(("height", error.with_help("give it a lower `height`")));
        }
        if floor.stand(at, height, camera.heading).is_none() {
            let error = Error::input(format!("{called} at [{x}, {y}] is deep inside something solid"));
            return Err((
                "at",
                error.with_help("move it to the face of the wall, or give it a `height` above the top"),
            ));
        }
        Ok(())
    }

    /// The cell of the grid view that stands for `camera`.
    pub(crate) fn cell_of(&self, site: &Site, camera: &Camera) -> Cell {
        self.cell_for(site, camera.floor, self.building_camera(camera).at)
    }

    /// Adds a camera with the plan's defaults at `point`, in metres, and with today's `heading` in degrees if it has
    /// one. On a grid it takes the cell that holds the point.
    ///
    /// # Errors
    ///
    /// If no camera can stand there, or if `heading` is not finite.
    pub fn add_camera_at(&mut self, point @ [x, y]: [f64; 2], heading: Option<f64>) -> Result<()> {
        let Some(site) = &self.site else { return self.add_camera(self.cell_at(self.in_cells(point)), heading) };
        if heading.is_some_and(|degrees| !degrees.is_finite()) {
            return Err(Error::input(format!("the heading of the camera at [{x}, {y}] is not a finite number")));
        }
        let (at, heading, floor) = (Some(point), heading.map(normal_heading), self.floor);
        let camera = Camera { at, heading, floor, ..Camera::new(Cell::new(0, 0)) };
        self.require_stand(&camera, "the camera").map_err(|(_, error)| error)?;
        self.cameras.push(Camera { cell: self.cell_of(site, &camera), ..camera });
        self.make_room_for_cameras()
    }

    /// The plan's `own` camera, or else a new proposed one, with the keys that put it where it was `found` and set it so.
    pub(crate) fn camera_as(&self, own: Option<&Camera>, found: &exact::Camera) -> Camera {
        let proposed = || Camera { status: CameraStatus::Proposed, model: found.model, ..Camera::new(Cell::new(0, 0)) };
        let mut camera = own.cloned().unwrap_or_else(proposed);
        if let Some(site) = &self.site {
            camera.floor = found.floor;
            camera.cell = self.cell_for(site, found.floor, found.at);
            if camera.at.is_none_or(|at| site.building.from_map(at) != found.at) {
                camera.at = Some(site.building.to_map(found.at));
            }
        }
        if self.settings(&camera).height != found.optics.height {
            camera.settings.height = found.optics.height;
        }
        let stated = |head: &Head| HeadEntry {
            heading: normal_heading(head.heading),
            tilt: found.optics.vertical_fov_at(head.fov).map(|_| head.tilt),
            fov: (found.optics.fov != [head.fov; 2]).then_some(head.fov),
        };
        let (heads, before) = (Vec::from_iter(found.heads.iter().map(stated)), self.building_camera(&camera).heads);
        if before == found.heads {
            return camera;
        }
        camera.heading = heads.first().map(|head| head.heading);
        match heads[..] {
            [only] if found.optics.heads == 1 => {
                camera.heads.clear();
                camera.settings.fov = only.fov.or(camera.settings.fov);
                let usual = self.building_camera(&camera).heads[0].tilt;
                let is_telling = |tilt: &f64| *tilt != usual || own.is_none() && found.optics.tilt.is_none();
                match only.tilt.filter(is_telling) {
                    // A camera's own `tilt` would be kept by every later search, and that of a head is only how it is set.
                    Some(_) if own.is_some() => camera.heads = vec![HeadEntry { fov: None, ..only }],
                    tilt => camera.settings.tilt = tilt.or(camera.settings.tilt),
                }
            }
            _ => camera.heads = heads,
        }
        camera
    }

    /// Names each of the proposed `cameras` that has no name: after the plan's proposed camera that stood in its place,
    /// or else by a number that no camera of the plan has had.
    pub(crate) fn name_proposed(&self, cameras: &mut [Camera]) {
        let listed = self.listed_cameras();
        let known = listed.iter().chain(self.removed.iter().map(|(_, camera)| camera)).chain(&*cameras);
        let number = |camera: &Camera| camera.name.as_ref()?.strip_prefix('C')?.parse::<u32>().ok();
        let others = cameras.iter().filter(|camera| !camera.is_proposed() || camera.name.is_some()).count();
        let mut numbers = u64::from(known.filter_map(number).max().unwrap_or(0)).max(others as u64) + 1..;
        let is_gone = |old: &&Camera| old.name.is_some() && cameras.iter().all(|new| new.name != old.name);
        let mut gone = Vec::from_iter(listed.iter().filter(|old| old.is_proposed()).filter(is_gone));
        for camera in cameras.iter_mut().filter(|camera| camera.is_proposed() && camera.name.is_none()) {
            let [x, y] = self.point_of(camera);
            let is_here = |old: &&Camera| {
                let [old_x, old_y] = self.point_of(old);
                old.floor == camera.floor && (old_x - x).hypot(old_y - y) <= SAME_PLACE
            };
            camera.name = match gone.iter().position(is_here) {
                Some(at) => gone.remove(at).name.clone(),
                None => numbers.next().map(|number| format!("C{number:02}")),
            };
        }
    }
}

/// Why a camera on `floor` needs a height, if it does.
fn height_matters(floor: &Floor) -> Option<String> {
    let task = floor.demands.iter().find(|demand| floor.asks(demand.source).task.is_some());
    task.map(|demand| format!("{} has a task", floor.called(demand.source))).or_else(|| {
        let low = floor.solids.iter().find(|solid| solid.height.is_finite())?;
        let kind = if low.kind == exact::SolidKind::Obstacle { "obstacle" } else { "wall" };
        let called = low.name.as_ref().map_or_else(|| format!("some {kind}"), |name| format!("the {kind} \"{name}\""));
        Some(format!("{called} is {} m high", low.height))
    })
}

/// Whether its poles and zones give a height to a new camera wherever it hangs.
fn gives_heights(floor: &Floor) -> bool {
    let is_marked = floor.zones.iter().any(|zone| zone.mount == Some(true));
    let union = |counts: &dyn Fn(&exact::Zone) -> bool| {
        Region::union_all(floor.zones.iter().filter(|zone| counts(zone)).map(|zone| &zone.region))
    };
    let hosts = union(&|zone| !is_marked || zone.mount == Some(true));
    let settled = union(&|zone| zone.height.is_some() || zone.is_private() || zone.mount == Some(false));
    hosts.difference(&settled).is_empty()
        && floor.poles.iter().all(|pole| pole.height.is_some() || settled.contains(pole.at))
}

pub(crate) fn lacks_height(who: &str, reason: &str) -> Error {
    Error::input(format!("{who} has no height, but {reason}"))
        .with_help("say how high the cameras hang, as with height = 2.8 under [defaults]")
}
