//! The cameras of a survey as those of an answer, with their masks.

use floorsight_building::{Source, Survey};

use super::Design;
use super::coverage::{cells, square_metres, title};
use crate::analysis::cameras::turn;
use crate::analysis::{AimedCamera, Head, Mask, MaskPart};
use crate::plan::Camera;

impl Design<'_> {
    /// The cameras of `survey`, which are those of the job and then the added ones.
    pub(super) fn cameras(&self, survey: &Survey) -> Vec<AimedCamera> {
        let plan = self.plan;
        let saved = survey.cameras.iter().enumerate().map(|(index, camera)| match self.places.get(index) {
            Some(&place) if self.job.cameras[index].0 == *camera => plan.cameras[place].clone(),
            own => plan.camera_as(own.map(|&place| &plan.cameras[place]), camera),
        });
        let mut saved = Vec::from_iter(saved);
        plan.name_proposed(&mut saved);
        saved.into_iter().enumerate().map(|(index, saved)| self.camera(survey, index, saved)).collect()
    }

    fn camera(&self, survey: &Survey, index: usize, saved: Camera) -> AimedCamera {
        let (plan, building) = (self.plan, self.job.building);
        let (camera, view) = (&survey.cameras[index], &survey.views[index]);
        let (floor, own) = (&building.floors[camera.floor], self.job.cameras.get(index).map(|(own, _)| own));
        let heads = Vec::from_iter(camera.lenses().map(|lens| Head {
            heading: lens.heading,
            tilt: lens.vertical_fov.map(|_| lens.tilt),
            fov: lens.fov,
        }));
        let first = heads.first().copied();
        // A proposed camera that was chosen again has its old name.
        let namesake = || plan.cameras.iter().position(|old| old.name.is_some() && old.name == saved.name);
        let plan_index = self.places.get(index).copied().or_else(namesake);
        let today = own.and_then(|own| own.heads.split_first()).zip(camera.heads.split_first());
        let home = own.filter(|own| (own.floor, own.at) != (camera.floor, camera.at));
        AimedCamera {
            name: saved.name.clone(),
            model: camera.model.map(|model| plan.models[model].name.clone()),
            status: saved.status,
            plan_index,
            floor: floor.name.clone(),
            room: floor.room_at(camera.at).map(str::to_owned),
            row: saved.cell.row,
            col: saved.cell.col,
            position: Some(building.to_map(camera.at)),
            heading: first.map_or(0.0, |head| head.heading),
            height: camera.optics.height,
            tilt: first.and_then(|head| head.tilt),
            fov: first.map(|head| head.fov),
            head: if heads.len() > 1 { heads } else { Vec::new() },
            rays: Vec::new(),
            turn: today.map(|((old, _), (new, _))| turn(old.heading, new.heading)),
            adjusted: today.is_some_and(|(old, new)| (old.0.tilt, old.0.fov, old.1) != (new.0.tilt, new.0.fov, new.1)),
            added: own.is_none(),
            moved_from: home.and(plan_index).map(|place| plan.cameras[place].cell),
            moved_from_position: home.map(|own| building.to_map(own.at)),
            seen_cells: cells(plan, view.served.area()),
            alone_cells: cells(plan, view.alone_area),
            seen_area: square_metres(view.served.area()),
            alone_area: square_metres(view.alone_area),
            fixed: saved.fixed,
            saved: Some(Box::new(saved)),
        }
    }

    pub(super) fn masks(&self, survey: &Survey, cameras: &[AimedCamera]) -> Vec<Mask> {
        let masked = survey.views.iter().enumerate().filter(|(_, view)| !view.masks.is_empty());
        let masks = masked.map(|(camera, view)| {
            let title =
                |zone: usize| title(&self.job.building.floors[survey.cameras[camera].floor], Source::Zone(zone));
            let zones = std::collections::BTreeSet::from_iter(view.masks.iter().map(|mask| mask.zone));
            let parts = view.masks.iter().map(|it| MaskPart { head: it.head, zone: title(it.zone), part: it.part });
            let AimedCamera { row, col, .. } = cameras[camera];
            Mask { camera, row, col, zones: zones.into_iter().map(title).collect(), cells: 0, parts: parts.collect() }
        });
        masks.collect()
    }
}
