//! A plan with the reading that it came from.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use floorsight::{Cell, Kind, PictureFormat, PlanBuilder, Reading, Subject};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::failure::{Failure, Result, detached, worded};
use crate::{json, reading, walks};

/// A row and a column.
pub type Pair = (i32, i32);

/// A file's content, and the warnings about it.
pub type Rendered = (Vec<u8>, Vec<String>);

/// A floor, which never changes.
#[pyclass(frozen, module = "floorsight._core")]
pub struct Plan {
    /// It holds the pixels under the pictures and the comments of the file, for changed plans too.
    pub reading: Arc<Reading>,
    pub plan: floorsight::Plan,
    #[pyo3(get)]
    warnings: Vec<String>,
}

impl Plan {
    fn of(reading: Reading) -> Result<Self> {
        let [plan] = &reading.plans[..] else {
            let failure = Failure::input(format!("the input has {} cases, and a plan holds one", reading.plans.len()));
            return Err(failure.with_help("choose one with case=N"));
        };
        let warnings = reading.warnings.iter().map(worded).collect();
        Ok(Self { plan: plan.clone(), warnings, reading: Arc::new(reading) })
    }

    /// The same floor with other things on it.
    pub fn with(&self, plan: floorsight::Plan) -> Self {
        Self { reading: self.reading.clone(), plan, warnings: Vec::new() }
    }

    pub fn draw(&self, subject: Subject, name: &str, png: bool) -> Result<Rendered> {
        let format = if png { PictureFormat::Png } else { PictureFormat::Svg };
        let picture = floorsight::picture(&self.reading, &self.plan, subject, name, format)?;
        Ok((picture.bytes, picture.warnings))
    }

    /// The `value` of each cell, row by row.
    pub fn grid<'py>(&self, py: Python<'py>, value: impl Fn(Cell) -> u8) -> PyResult<Bound<'py, PyByteArray>> {
        let (rows, cols) = (self.plan.rows(), self.plan.cols());
        PyByteArray::new_with(py, rows * cols, |bytes| {
            let cells = (0..rows as i32).flat_map(|row| (0..cols as i32).map(move |col| Cell::new(row, col)));
            bytes.iter_mut().zip(cells).for_each(|(byte, cell)| *byte = value(cell));
            Ok(())
        })
    }
}

fn pairs(cells: impl IntoIterator<Item = Cell>) -> Vec<Pair> {
    cells.into_iter().map(|cell| (cell.row, cell.col)).collect()
}

#[pymethods]
impl Plan {
    #[staticmethod]
    fn read_file(py: Python<'_>, path: PathBuf, keywords: &str) -> Result<Self> {
        let options = reading::options(keywords)?;
        detached(py, || Self::of(floorsight::read_file(&path, &options)?)).map_err(|failure| failure.in_file(&path))
    }

    #[staticmethod]
    fn read(py: Python<'_>, content: &[u8], keywords: &str) -> Result<Self> {
        detached(py, || Self::of(floorsight::read(content, &reading::options(keywords)?)?))
    }

    /// Reads a ROS map whose `image` is in memory, as a grid. The plan names no drawing, since there is no file.
    #[staticmethod]
    fn read_scan(py: Python<'_>, yaml: &str, image: &[u8], keywords: &str) -> Result<Self> {
        let image = image.to_vec();
        let options = reading::options(keywords)?.resolver(move |_| io::Result::Ok(image.clone()));
        detached(py, || {
            let scan = Self::of(floorsight::read(yaml.as_bytes(), &options.format(floorsight::Format::Ros))?)?;
            let mut builder = scan.plan.to_grid()?.to_builder();
            builder.drawing = None;
            Ok(Self { plan: builder.build()?.plans.remove(0), ..scan })
        })
    }

    #[staticmethod]
    fn build(py: Python<'_>, description: &str) -> Result<Self> {
        detached(py, || Self::of(json::parse::<PlanBuilder>(description)?.build()?))
    }

    /// The plan of another `description`, which keeps this one's reading.
    fn rebuild(&self, py: Python<'_>, description: Option<&str>, keywords: &str) -> Result<Self> {
        detached(py, || {
            let builder = description.map_or_else(|| Ok(self.plan.to_builder()), json::parse)?;
            let options = reading::options(keywords)?;
            Ok(Self { reading: self.reading.clone(), ..Self::of(builder.build_with(&options)?)? })
        })
    }

    fn with_people(&self, keywords: &str) -> Result<Self> {
        let mut plan = self.plan.clone();
        walks::add_people(&mut plan, keywords).map(|()| self.with(plan))
    }

    fn to_grid(&self, py: Python<'_>) -> Result<Self> {
        detached(py, || Ok(self.with(self.plan.to_grid()?)))
    }

    fn description(&self) -> Result<String> {
        json::write(&self.plan.to_builder())
    }

    fn plan_file(&self, py: Python<'_>, folder: PathBuf) -> Result<String> {
        detached(py, || Ok(self.reading.plan_file_in(&self.plan, folder)?))
    }

    fn picture(&self, py: Python<'_>, name: &str, png: bool) -> Result<Rendered> {
        detached(py, || self.draw(Subject::Plan, name, png))
    }

    fn summary(&self, py: Python<'_>) -> Result<Vec<String>> {
        detached(py, || Ok(self.reading.summary().iter().map(worded).collect()))
    }

    #[getter]
    fn format(&self) -> String {
        self.reading.format.to_string()
    }

    #[getter]
    fn drawing(&self) -> Option<PathBuf> {
        self.plan.drawing().map(|drawing| drawing.file.clone())
    }

    #[getter]
    fn is_building(&self) -> bool {
        self.plan.is_building()
    }

    /// The symbol of each zone of a building, floor by floor.
    fn zone_symbols(&self) -> Vec<&str> {
        self.plan.zone_symbols().collect()
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.plan.rows(), self.plan.cols())
    }

    #[getter]
    fn cell_size(&self) -> f64 {
        self.plan.cell_size()
    }

    fn position(&self, cell: [i32; 2]) -> Option<(f64, f64)> {
        self.plan.position(Cell::new(cell[0], cell[1])).map(Into::into)
    }

    fn locate(&self, point: [f64; 2]) -> Option<Pair> {
        self.plan.locate(point).map(|cell| (cell.row, cell.col))
    }

    fn people(&self) -> Vec<Pair> {
        pairs(self.plan.people().iter().copied())
    }

    fn cameras(&self) -> Vec<Pair> {
        pairs(self.plan.camera_cells())
    }

    fn mounts(&self) -> Vec<Pair> {
        pairs(self.plan.free_mounts())
    }

    fn doors(&self) -> Vec<Vec<Pair>> {
        self.plan.door_cells().into_iter().map(pairs).collect()
    }

    fn kinds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        self.grid(py, |cell| match self.plan.kind(cell) {
            Kind::Floor => 0,
            Kind::Wall => 1,
            Kind::Door => 2,
            Kind::Glass => 3,
            _ => 4,
        })
    }

    fn zone<'py>(&self, py: Python<'py>, symbols: Vec<String>) -> PyResult<Bound<'py, PyByteArray>> {
        self.grid(py, |cell| self.plan.zone(cell).is_some_and(|own| symbols.iter().any(|symbol| symbol == own)).into())
    }

    fn equals(&self, other: &Self) -> bool {
        self.plan == other.plan
    }
}
