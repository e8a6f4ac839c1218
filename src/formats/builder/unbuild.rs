//! From a plan back to its description, and to other grids of the same floor.

use std::borrow::Cow;

use super::{CameraEntry, Defaults, LegendEntry, ModelEntry, PlanBuilder};
use crate::error::{Error, Result};
use crate::formats::symbol_map::Twins;
use crate::plan::{
    Camera, CameraModel, CameraStatus, Cell, Entries, Margins, Mounts, Plan, Shape, Symbol, Units, money,
};

impl Plan {
    /// All that this plan is made of, to read or to change and [build](PlanBuilder::build) again.
    pub fn to_builder(&self) -> PlanBuilder {
        let Margins { standoff, spacing, clearance, max_side, max_down } = self.margins;
        let mut cameras = Vec::from_iter(self.cameras.iter().map(|camera| self.camera_entry(camera)));
        for (place, camera) in &self.removed {
            cameras.insert(cameras.len().min(*place), self.camera_entry(camera));
        }
        let builder = PlanBuilder {
            drawing: self.drawing.clone(),
            defaults: Defaults {
                mounts: Some(self.mounts).filter(|&mounts| mounts != Mounts::Walls),
                density: self.density.clone(),
                standoff,
                spacing,
                clearance,
                max_side,
                max_down,
                ..Defaults::of(self.defaults)
            },
            currency: self.currency.clone(),
            units: Some(self.units).filter(|&units| units != Units::Metres),
            quote: self.terms.clone(),
            items: self.items.clone(),
            intended: self.intended.clone(),
            models: self.models.iter().map(|model| (model.name.clone(), model_entry(model))).collect(),
            cameras,
            ..PlanBuilder::new()
        };
        let Some(site) = &self.site else { return self.with_cells(builder) };
        let Entries { cell_size, origin, size, walls, doors, windows, obstacles, zones, poles, hubs, people } =
            site.entries.clone();
        let (version, floors) = (Some(3), self.floors.clone());
        PlanBuilder {
            version,
            cell_size,
            origin,
            size,
            floors,
            walls,
            doors,
            windows,
            obstacles,
            zones,
            poles,
            hubs,
            people,
            ..builder
        }
    }

    /// `builder` with the cells and the legend of this grid.
    fn with_cells(&self, mut builder: PlanBuilder) -> PlanBuilder {
        let (drawn, added) = self.with_people_drawn();
        (builder.cell_size, builder.origin) = (Some(self.cell_size), self.origin);
        let mut door_twins = 0..0;
        if let Some(sketch) = &self.sketch {
            let dot = |&at: &usize| Shape::line(&drawn.symbol(at).text, [self.centre(self.cell(at)); 2]);
            builder.shapes = sketch.shapes.iter().cloned().chain(added.iter().map(dot)).collect();
            (builder.size, builder.map) = (sketch.size, sketch.map.clone());
            door_twins = sketch.symbols..self.legend.len();
        } else {
            builder.map = Some(drawn.rows_of_symbols());
        }
        let built_in = Symbol::built_in();
        let own = drawn
            .legend
            .iter()
            .enumerate()
            .filter(|(id, symbol)| !door_twins.contains(id) && !built_in.contains(symbol));
        builder.legend = own.map(|(_, symbol)| (symbol.text.clone(), legend_entry(symbol, &self.models))).collect();
        builder
    }

    /// The same cells as a plain map, with no shapes or geometry. Where a shape says whether cells are mounts, they get a symbol
    /// of their own, and so become a zone of their own.
    ///
    /// # Errors
    ///
    /// If that takes the legend past 65,535 symbols, or for what a grid cannot have, such as several floors.
    pub fn to_grid(&self) -> Result<Self> {
        if self.floors.len() > 1 {
            return Err(Error::input(format!("a grid has one floor, but the building has {}", self.floors.len())));
        }
        let (drawing, floors) = (self.drawing().cloned(), Vec::new());
        let mut plan = Self { sketch: None, site: None, mount_marks: Vec::new(), drawing, floors, ..self.clone() };
        plan.margins = Margins { standoff: None, spacing: None, clearance: None, ..self.margins };
        plan.cameras.iter_mut().for_each(|camera| camera.at = None);
        let mut twins = Twins::new(&plan.legend);
        for (at, &mark) in self.mount_marks.iter().enumerate() {
            let symbol = self.symbol(at);
            if let Some(mount) = mark.filter(|_| symbol.kind == crate::Kind::Floor && symbol.mount_mark() != mark) {
                let change = |twin: &mut Symbol| (twin.mount, twin.no_mount) = (mount, !mount);
                plan.grid[at] = twins.of(&mut plan.legend, self.grid[at], mount, change)?;
            }
        }
        if self.is_building() {
            // Cameras that shared a cell are parted as those of any grid are.
            plan.cameras.iter_mut().for_each(|camera| camera.at = Some(self.centre(camera.cell)));
            return plan.to_builder().reading()?.plans[0].to_grid();
        }
        Ok(plan)
    }

    fn camera_entry(&self, camera: &Camera) -> CameraEntry {
        let at = camera.at.or_else(|| self.is_shapes_alone().then(|| self.centre(camera.cell)));
        let Cell { row, col } = camera.cell;
        CameraEntry {
            name: camera.name.clone(),
            row: at.is_none().then_some(row),
            col: at.is_none().then_some(col),
            at,
            status: Some(camera.status).filter(|&status| status != CameraStatus::Existing),
            floor: self.floor_name(camera.floor),
            heading: camera.heading.filter(|_| camera.heads.is_empty()),
            head: Some(camera.heads.clone()).filter(|heads| !heads.is_empty()),
            fixed: camera.fixed.then_some(true),
            ray_type: camera.ray_type.map(|ray_type| ray_type.number().into()),
            movable: camera.movable.then_some(true),
            model: camera.model.map(|model| self.models[model].name.clone()),
            ..CameraEntry::of(camera.settings)
        }
    }

    /// The plan with a symbol for each person who was added after it was made, and their places in the grid.
    fn with_people_drawn(&self) -> (Cow<'_, Self>, Vec<usize>) {
        let places = self.people.iter().filter_map(|&cell| self.index(cell));
        let added: Vec<usize> = places.filter(|&at| !self.symbol(at).person).collect();
        let built_in = Symbol::built_in();
        let is_plain =
            [Symbol::FLOOR, Symbol::PERSON].map(usize::from).iter().all(|&id| self.legend.get(id) == built_in.get(id));
        let (mut drawn, mut twins) = (Cow::Borrowed(self), Twins::new(&self.legend));
        for &at in &added {
            let (drawn, id) = (drawn.to_mut(), self.grid[at]);
            drawn.grid[at] = match id {
                Symbol::FLOOR if is_plain => Symbol::PERSON,
                // A legend with no room for a twin can still show the person, on plain floor.
                _ => twins.of(&mut drawn.legend, id, (), |twin| twin.person = true).unwrap_or(Symbol::PERSON),
            };
        }
        (drawn, added)
    }

    fn rows_of_symbols(&self) -> String {
        let mut rows = String::with_capacity(self.grid.len() + self.rows);
        for row in self.grid.chunks(self.cols) {
            rows.extend(row.iter().map(|&id| self.legend[usize::from(id)].text.as_str()));
            rows.push('\n');
        }
        rows
    }
}

fn model_entry(model: &CameraModel) -> ModelEntry {
    let CameraModel { price, install, min_fov, min_vertical_fov, outdoor, watts, mbps, .. } = *model;
    ModelEntry {
        price: price.map(|price| money((price - install.unwrap_or(0)).into())),
        install: install.map(|install| money(install.into())),
        heads: model.heads.map(i64::from),
        min_fov,
        min_vertical_fov,
        outdoor,
        watts,
        mbps,
        ..ModelEntry::of(model.settings)
    }
}

fn legend_entry(symbol: &Symbol, models: &[CameraModel]) -> LegendEntry {
    let plain = Symbol::new("", symbol.kind);
    LegendEntry {
        kind: symbol.kind,
        name: symbol.name.clone(),
        weight: (symbol.weight != plain.weight && !symbol.is_private()).then_some(symbol.weight as i64),
        must: symbol.must,
        views: (symbol.views > 1).then_some(symbol.views.into()),
        density: symbol.density.clone(),
        facing: symbol.facing,
        task: symbol.task,
        single: Some(symbol.single).filter(|&single| single != symbol.task.is_some()),
        models: symbol.models.as_ref().map(|places| places.iter().map(|&place| models[place].name.clone()).collect()),
        max_side: symbol.max_side.filter(|_| symbol.facing.is_some()),
        max_down: symbol.max_down.filter(|_| symbol.facing.is_some()),
        target_height: symbol.target_height,
        clear: symbol.clear.then_some(true),
        mount: symbol.mount_mark(),
        person: symbol.person.then_some(true),
        cost: (symbol.cost != plain.cost).then_some(symbol.cost as i64),
        separate: symbol.separate.then_some(true),
    }
}
