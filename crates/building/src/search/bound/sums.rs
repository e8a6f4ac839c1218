//! Running sums of multipliers around a mount, by sector and ring. A few of them give the worth of any pose there.

use multiversion::multiversion;

use super::cast::LayerCast;
use super::polar::{Corner, LANES};

/// For each ring and sector, the worth of all within that ring and before that sector. The sectors go round twice.
#[derive(Default)]
pub(super) struct Sums {
    table: Vec<f32>,
    /// The worth in each sector and ring.
    boxes: Vec<f32>,
    sectors: usize,
    rings: usize,
}

impl Sums {
    fn stride(&self) -> usize {
        2 * self.sectors + LANES + 1
    }

    /// Adds up `layer_cast` with the multiplier of each cell. Returns the work.
    pub fn fill(&mut self, layer_cast: &LayerCast, sectors: usize, multipliers: &[f32]) -> usize {
        (self.sectors, self.rings) = (sectors, layer_cast.rings);
        let (width, stride) = (layer_cast.rings, self.stride());
        self.boxes.clear();
        self.boxes.resize((sectors + 1) * width, 0.0);
        for patch in &layer_cast.patches {
            let place = (usize::from(patch.sector) + 1) * width + usize::from(patch.ring) - 1;
            self.boxes[place] += patch.mass * multipliers[patch.cell as usize];
        }
        self.table.resize((width + 1) * stride, 0.0);
        accumulate(&mut self.boxes, &mut self.table, [sectors, width, stride]);
        2 * layer_cast.patches.len() + sectors * (width + 4)
    }

    /// The worth of all within `ring`.
    pub fn disc(&self, ring: usize) -> f32 {
        self.table[ring.min(self.rings) * self.stride() + self.sectors]
    }

    /// Adds to `worths` those of a shape with `corners`, for the classes from `first` on.
    ///
    /// A closure around its loops might be compiled apart from the caller, and so without the vector instructions.
    #[inline(always)]
    pub fn add(&self, corners: &[Vec<Corner>; 2], first: usize, worths: &mut [f32; LANES]) {
        let (stride, mut sums) = (self.stride(), *worths);
        let row = |&[ring, sector]: &Corner| -> &[f32; LANES] {
            let start = usize::from(ring).min(self.rings) * stride + usize::from(sector) + first;
            self.table[start..].first_chunk().expect("the table is padded")
        };
        // Adding and taking away in turn keeps the sums small, and so precise.
        for (plus, minus) in corners[0].iter().zip(&corners[1]) {
            let (plus, minus) = (row(plus), row(minus));
            for lane in 0..LANES {
                sums[lane] += plus[lane] - minus[lane];
            }
        }
        let pairs = corners[0].len().min(corners[1].len());
        for (sign, corners) in [1.0, -1.0].into_iter().zip(corners) {
            for row in corners[pairs..].iter().map(row) {
                for lane in 0..LANES {
                    sums[lane] += sign * row[lane];
                }
            }
        }
        *worths = sums;
    }
}

#[multiversion(targets("x86_64+avx2+bmi2+fma+popcnt"))]
fn accumulate(boxes: &mut [f32], table: &mut [f32], [sectors, width, stride]: [usize; 3]) {
    for sector in 1..=sectors {
        let (before, own) = boxes[(sector - 1) * width..].split_at_mut(width);
        own.iter_mut().zip(before).for_each(|(own, before)| *own += *before);
    }
    table[..stride].fill(0.0);
    for ring in 1..=width {
        let (inner, own) = table[(ring - 1) * stride..].split_at_mut(stride);
        let (first, second) = own[..stride].split_at_mut(sectors + 1);
        for ((own, inner), boxes) in first.iter_mut().zip(&*inner).zip(boxes.chunks_exact(width)) {
            *own = inner + boxes[ring - 1];
        }
        second.iter_mut().zip(&first[1..]).for_each(|(second, own)| *second = own + first[sectors]);
        second[sectors..].fill(0.0);
    }
}
