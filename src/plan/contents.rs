//! What lies on the cells of a plan, for a caller. [`Plan::to_builder`] gives what it was made of.

use super::{Cell, Plan};

impl Plan {
    /// The cell that holds `point`, in metres, unless that is off the grid. Without an origin, the lower left corner
    /// is `[0, 0]`.
    pub fn locate(&self, point: [f64; 2]) -> Option<Cell> {
        let cell = point.iter().all(|metres| metres.is_finite()).then(|| self.cell_at(self.in_cells(point)));
        cell.filter(|&cell| self.index(cell).is_some())
    }

    /// The symbol of the zone that `cell` is in, if any. Each floor symbol of the plan's own legend is a zone.
    pub fn zone(&self, cell: Cell) -> Option<&str> {
        self.index(cell).map(|index| self.symbol(index)).filter(|symbol| symbol.is_zone()).map(|symbol| &*symbol.text)
    }

    /// The symbol that stands for each of a building's zones in its grid view, floor by floor. A grid has none.
    pub fn zone_symbols(&self) -> impl Iterator<Item = &str> {
        let views = self.site.iter().flat_map(|site| &site.views);
        views.flat_map(|view| &view.zone_symbols).map(|&id| &*self.legend[usize::from(id)].text)
    }

    /// Where each camera stands, in the order of the builder's [`cameras`](crate::PlanBuilder::cameras), but for those
    /// that are to be removed.
    ///
    /// ```
    /// use floorsight::{Cell, ReadOptions};
    ///
    /// let text = "version = 2\nmap = '+.V#'\ncamera = [{ at = [1.2, 0.3], fov = 60 }]\nlegend.V.kind = 'floor'";
    /// let plan = floorsight::read(text.as_bytes(), &ReadOptions::new())?.plans.remove(0);
    /// let [door, hall, vault] = [0, 1, 2].map(|col| Cell::new(0, col));
    /// assert_eq!((plan.camera_cells(), plan.to_builder().cameras[0].fov), (vec![hall], Some(60.0)));
    /// assert_eq!((plan.door_cells(), plan.free_mounts()), (vec![vec![door]], vec![vault]));
    /// assert_eq!((plan.zone(hall), plan.zone(vault)), (None, Some("V")));
    /// assert_eq!((plan.locate([2.5, 0.5]), plan.locate([4.5, 0.5])), (Some(vault), None));
    /// # Ok::<(), floorsight::Error>(())
    /// ```
    pub fn camera_cells(&self) -> Vec<Cell> {
        self.cameras.iter().map(|camera| camera.cell).collect()
    }

    /// The cells of each door, row by row, in the order of their first cells.
    pub fn door_cells(&self) -> Vec<Vec<Cell>> {
        self.doors().into_iter().map(|door| door.cells).collect()
    }
}
