//! Euclidean distance fields, and the growing and opening of a mask by a disc. Each costs O(pixels).
//!
//! All start from the distances along the columns. The field is then the lower envelope of their parabolas along each
//! row, as in the transform of Felzenszwalb and Huttenlocher.

use super::Mask;

/// Says that a column has no pixel of the kind that is looked for.
const NEVER: u32 = u32::MAX;

impl Mask {
    /// How many rows lie between each pixel and the nearest of its column that is `solid`, or is not.
    fn rows_to(&self, solid: bool) -> Vec<u32> {
        let mut far: Vec<u32> = self.solid.iter().map(|&pixel| if pixel == solid { 0 } else { NEVER }).collect();
        fn sweep<'a>(rows: impl Iterator<Item = &'a mut [u32]>) {
            rows.fold(&[][..], |before, row| {
                row.iter_mut()
                    .zip(before)
                    .for_each(|(here, near): (_, &u32)| *here = near.saturating_add(1).min(*here));
                row
            });
        }
        sweep(far.chunks_mut(self.width));
        sweep(far.chunks_mut(self.width).rev());
        far
    }

    /// How far each pixel is from the nearest that is `solid`, or is not. It is infinite if there is none.
    pub fn distances_to(&self, solid: bool) -> Vec<f32> {
        let mut field = Vec::with_capacity(self.solid.len());
        // Each parabola of the envelope: its column, its height there, and where it starts to be the lowest.
        let mut envelope: Vec<[f64; 3]> = Vec::new();
        for row in self.rows_to(solid).chunks(self.width) {
            envelope.clear();
            // A pixel between two that are at no distance is the nearest only to itself.
            let is_hidden = |x: usize| x > 0 && row.get(x - 1..x + 2) == Some(&[0; 3]);
            for (x, &up) in row.iter().enumerate().filter(|&(x, &up)| up != NEVER && !is_hidden(x)) {
                let (x, square, mut start) = (x as f64, f64::from(up).powi(2), f64::NEG_INFINITY);
                while let Some(&[other, its_square, its_start]) = envelope.last() {
                    start = (square + x * x - its_square - other * other) / (2.0 * (x - other));
                    if start > its_start {
                        break;
                    }
                    envelope.pop();
                }
                envelope.push([x, square, start]);
            }
            let mut lowest = 0;
            field.extend(row.iter().enumerate().map(|(x, &up)| {
                while envelope.get(lowest + 1).is_some_and(|next| next[2] < x as f64) {
                    lowest += 1;
                }
                match envelope.get(lowest) {
                    _ if up == 0 => 0.0,
                    Some([column, square, _]) => (((x as f64 - column).powi(2) + square) as f32).sqrt(),
                    None => f32::INFINITY,
                }
            }));
        }
        field
    }

    /// With all that lies within `radius` pixels of it.
    pub fn grown(&self, radius: f64) -> Self {
        // For each distance along a row, how many pixels of the column are then within reach, to one side.
        let reach =
            |far: usize| (radius * radius - (far * far) as f64 + 1e-9).sqrt().min(self.height as f64) as u32 + 1;
        let reaches: Vec<u32> = (0..=(radius as usize).min(self.width)).map(reach).collect();
        let (mut grown, mut left, mut own) = (Self::blank(self.width, self.height), vec![0; self.width], Vec::new());
        let mut sweep = |y: usize| {
            own.clear();
            for run in self.solid[y * self.width..][..self.width].chunk_by(|one, other| one == other) {
                let (start, end) = (own.len(), own.len() + run.len());
                own.resize(end, if run[0] { reaches[0] } else { 0 });
                let lift = |(own, &reach): (&mut u32, &u32)| *own = reach.max(*own);
                if !run[0] && start > 0 {
                    own[start..].iter_mut().zip(&reaches[1..]).for_each(lift);
                }
                if !run[0] && end < self.width {
                    own[start..].iter_mut().rev().zip(&reaches[1..]).for_each(lift);
                }
            }
            for ((target, left), &own) in grown.solid[y * self.width..].iter_mut().zip(&mut left).zip(&own) {
                *left = own.max(u32::saturating_sub(*left, 1));
                *target |= *left > 0;
            }
        };
        // What the way down leaves over reaches only pixels that it has reached already.
        (0..self.height).chain((0..self.height).rev()).for_each(&mut sweep);
        grown
    }

    /// The parts that are at least `width` pixels wide: a morphological opening by a disc.
    pub fn wider_than(&self, width: f64) -> Self {
        let clear = self.like(|at| !self.solid[at]);
        // The middle of an even width lies between pixels, so there four of them must be deep enough.
        let [odd, even] = [(width + 1.0) / 2.0, width / 2.0].map(|depth| clear.grown(depth - 0.1));
        let block = [0, 1, self.width, self.width + 1];
        let mut middles = self.like(|at| !odd.solid[at]);
        for at in self.pixels().filter(|&at| !even.solid[at] && (at + 1) % self.width != 0) {
            if block.iter().all(|step| even.solid.get(at + step) == Some(&false)) {
                middles.set(&block.map(|step| at + step), true);
            }
        }
        let near = middles.grown(width / 2.0 + 0.6);
        self.like(|at| self.solid[at] && near.solid[at])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::{distance, on_noise};

    #[test]
    fn distances_and_growth_go_by_the_nearest_pixel() {
        on_noise(300, |rng, mask| {
            let (field, radius) = (mask.distances_to(true), f64::from(rng.u8(..12)) / 2.0);
            let grown = mask.grown(radius);
            for (at, &far) in field.iter().enumerate() {
                let distances = mask.pixels().map(|other| distance(mask.centre(at), mask.centre(other)));
                let nearest = distances.fold(f64::INFINITY, f64::min);
                assert_eq!((far, grown.solid[at]), (nearest as f32, nearest <= radius));
            }
        });
    }

    #[test]
    fn a_band_is_wider_than_its_own_width_and_no_more() {
        for (width, asked) in (1..10).flat_map(|width| (2..10).map(move |asked| (width, asked))) {
            let band = Mask::blank(20, 20).like(|at| (4..4 + width).contains(&(at / 20)));
            let expected = band.like(|at| band.solid[at] && width >= asked);
            assert_eq!(band.wider_than(asked as f64), expected, "{width} {asked}");
        }
    }
}
