//! Areas too intricate for an outline, drawn as an image, so that a picture's cost follows its pixels.
//!
//! A pixel of the image stands for a square of cells, and is as opaque as the share of them that the area holds.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::ExtendedColorType;

use super::outline::Region;
use crate::render::picture::list::{Figure, Shape};
use crate::render::picture::paint::Paint;
use crate::render::picture::raster;
use crate::render::picture::scene::{Level, Scene};

/// The most upright sides in an outline.
pub(super) const MOST_SIDES: usize = 200_000;

/// The most pixels along a side of the image.
const LONGEST: usize = 1536;

impl Scene<'_> {
    /// Draws `region`, unless it is empty, and explains it in the legend by `key`.
    pub(super) fn area(&mut self, level: Level, region: &Region, paint: Paint, key: &str) {
        if !region.is_empty() {
            self.fill(level, region, paint);
            self.key(paint.swatch(), key);
        }
    }

    /// Draws `region`, as an outline if that is short enough.
    pub(super) fn fill(&mut self, level: Level, region: &Region, paint: Paint) {
        match (region.sides() > MOST_SIDES).then(|| self.shaded(region, paint)).flatten() {
            Some(image) => self.add(level, image),
            None => self.path(level, region.path(), paint),
        }
    }

    fn shaded(&self, region: &Region, paint: Paint) -> Option<Figure> {
        let block = self.plan.rows.max(self.plan.cols).div_ceil(LONGEST);
        let [width, height] = [self.plan.cols, self.plan.rows].map(|cells| cells.div_ceil(block));
        let [red, green, blue, alpha] = paint.tint().0;
        let pixel =
            |cells: u32| [red, green, blue, (u64::from(cells) * u64::from(alpha) / (block * block) as u64) as u8];
        let pixels: Vec<[u8; 4]> = tally(region, block, [width, height]).into_iter().map(pixel).collect();
        let png = raster::encode(pixels.as_flattened(), width as u32, height as u32, ExtendedColorType::Rgba8).ok()?;
        let place = [0, 0, width * block, height * block].map(|cells| cells as f64);
        Some(Shape::Image { png: STANDARD.encode(png), place, sharp: self.frame.scale >= 1.0 }.into())
    }
}

/// How many cells of `region` lie in each square of `block` cells, for `width` by `height` squares.
fn tally(region: &Region, block: usize, [width, height]: [usize; 2]) -> Vec<u32> {
    let mut counts = vec![0; width * height];
    for (row, cols) in region.runs().filter(|&(row, _)| (0..(height * block) as i32).contains(&row)) {
        let squares = &mut counts[row as usize / block * width..][..width];
        (cols.start.max(0)..cols.end.min((width * block) as i32)).for_each(|col| squares[col as usize / block] += 1);
    }
    counts
}

#[cfg(test)]
mod tests {
    use crate::render::picture::{PictureFormat, Subject, picture};
    use crate::{ReadOptions, read};

    #[test]
    fn a_checkerboard_takes_fewer_bytes_than_cells_and_keeps_each_of_them() {
        let text = ["#.".repeat(250), ".#".repeat(250), String::new()].join("\n").repeat(250);
        let reading = read(text.as_bytes(), &ReadOptions::new()).unwrap();
        let draw = |format| picture(&reading, &reading.plans[0], Subject::Plan, "", format).unwrap().bytes;
        assert!(draw(PictureFormat::Svg).len() < 500 * 500);
        let png = image::load_from_memory(&draw(PictureFormat::Png)).unwrap().into_luma8();
        let is_dark: Vec<bool> = (0..png.width()).map(|x| png.get_pixel(x, png.height() / 2)[0] < 150).collect();
        assert_eq!(is_dark.chunk_by(PartialEq::eq).filter(|run| run[0] && run.len() == 6).count(), 250);
    }
}
