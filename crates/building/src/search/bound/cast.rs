//! All that is in sight from one mount, from which the share of each cell that any pose there serves can be read.

use rustc_hash::FxHashMap;

use super::cells::{Cells, Tile};
use super::polar::{Polar, Stencil};
use super::sweep::{Patch, patches};
use crate::search::catalogue::{Catalogue, Kind};
use crate::search::part::Part;
use crate::sight::farthest;
use crate::survey::shortages;
use crate::{Mount, Need};

pub(super) struct Cast {
    pub layer_casts: Vec<LayerCast>,
    /// The choices on the mount that have been held against the zones that must be hidden, and whether they passed.
    pub discreet: FxHashMap<Choice, bool>,
}

impl Cast {
    pub fn patch_count(&self) -> u64 {
        self.layer_casts.iter().map(|layer_cast| layer_cast.patches.len() as u64).sum()
    }

    pub fn bytes(&self) -> u64 {
        100 + self.patch_count() * size_of::<Patch>() as u64
    }
}

/// What is in sight of one layer.
pub(super) struct LayerCast {
    pub layer: usize,
    pub patches: Vec<Patch>,
    /// The last that has a patch.
    pub rings: usize,
    /// A setting that does not reach this far is of no use for it.
    least_reach: f32,
}

/// The cells of a part at one level of detail.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub catalogue: &'a Catalogue<'a>,
    pub part: &'a Part,
    pub cells: &'a Cells,
    pub polar: &'a Polar,
}

/// One head of a product on a mount, with a setting and a class of headings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Choice {
    pub mount: u32,
    pub product: u32,
    pub setting: u16,
    pub class: u16,
}

impl<'a> Scene<'a> {
    /// What is in sight from `mount`, as far as the `reaches` of the layers go.
    pub fn cast(self, mount: u32, reaches: &[f64]) -> Cast {
        let (Mount { at, hanging, .. }, floor) =
            (self.catalogue.mounts[mount as usize], self.part.floor(self.catalogue));
        let (mut sights, reach) = (Vec::<(Need, _)>::new(), reaches.iter().copied().fold(0.0, f64::max));
        let layer_cast = |(place, layer): (usize, &crate::search::part::Layer)| {
            let bounds = layer.region.bounds();
            if !bounds.inflate(reaches[place].min(1e9), reaches[place].min(1e9)).contains(at) {
                return None;
            }
            let (need, mut least_reach) = (Need { density: 0.0, max_down: 0.0, ..layer.need }, 0.0);
            let edges = if layer.is_all {
                floor.sight_edges(at, hanging.height, &need, reaches[place]).0
            } else {
                let known = sights.iter().position(|sight| sight.0 == need).unwrap_or_else(|| {
                    sights.push((need, [floor.facing_sight(at, hanging.height, &need, reach)]));
                    sights.len() - 1
                });
                let seen = Some(sights[known].1[0].intersection(&layer.region)).filter(|seen| !seen.is_empty())?;
                if layer.duty.is_some_and(|duty| duty.single) {
                    shortages(&layer.region, &sights[known].1, 1)[0].is_empty().then_some(())?;
                    least_reach = layer.region.edges().map(|edge| edge.p0.distance(at)).fold(0.0, f64::max) - 0.01;
                }
                seen.edges().collect()
            };
            let last_ring = self.polar.ring_around(reaches[place].min(farthest(at, bounds)));
            let patches = patches(&edges, at, &self.cells.grids[place], self.polar, last_ring);
            let rings = usize::from(patches.iter().map(|patch| patch.ring).max()?);
            Some(LayerCast { layer: place, patches, rings, least_reach: least_reach as f32 })
        };
        let layer_casts = self.part.layers.iter().enumerate().filter_map(layer_cast).collect();
        Cast { layer_casts, discreet: FxHashMap::default() }
    }

    pub fn kind(self, choice: Choice) -> &'a Kind {
        self.catalogue.kind(choice.mount, choice.product).expect("a choice is on a mount that takes it")
    }

    /// The stencil of a setting on the layer of `layer_cast`, if what it sees there counts.
    pub fn stencil(self, layer_cast: &LayerCast, product: u32, kind: &Kind, setting: u16) -> Option<&'a Stencil> {
        let layer = &self.part.layers[layer_cast.layer];
        // Each of several heads may serve a part of what one camera must.
        let least_reach = if kind.optics.heads == 1 { layer_cast.least_reach } else { 0.0 };
        let counts =
            kind.beams(setting)[layer.grade].far > least_reach && self.part.admits(self.catalogue, layer, product);
        counts.then(|| self.polar.stencil(self.catalogue, kind, setting, layer.grade))
    }

    /// At least the mass that `choice` serves in each cell, by tiles. `scratch` has all cells, and is 0 before and after.
    pub fn column(self, cast: &[LayerCast], choice: Choice, scratch: &mut [Tile]) -> (Vec<u32>, Vec<Tile>) {
        let (mut tiles, sectors) = (Vec::new(), self.polar.sectors);
        let kind = self.kind(choice);
        for layer_cast in cast {
            let Some(stencil) = self.stencil(layer_cast, choice.product, kind, choice.setting) else { continue };
            for patches in layer_cast.patches.chunk_by(|one, other| one.sector == other.sector) {
                let spans =
                    stencil.rings[(usize::from(patches[0].sector) + sectors - usize::from(choice.class)) % sectors];
                let is_held = |patch: &&Patch| spans.iter().any(|span| span[0] < patch.ring && patch.ring <= span[1]);
                for patch in patches.iter().filter(is_held) {
                    let tile = patch.cell / 16;
                    tiles.extend(
                        (tiles.last() != Some(&tile) && scratch[tile as usize][patch.cell as usize % 16] == 0.0)
                            .then_some(tile),
                    );
                    scratch.as_flattened_mut()[patch.cell as usize] += patch.mass;
                }
            }
        }
        tiles.sort_unstable();
        tiles.dedup();
        let masses = tiles.iter().map(|&tile| std::mem::take(&mut scratch[tile as usize])).collect();
        (tiles, masses)
    }
}
