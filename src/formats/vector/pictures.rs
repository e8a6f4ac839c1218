//! The images on a page: a scan, or a plan that was pasted in under some notes.

use image::GrayImage;
use kurbo::{Affine, Point, Rect};

use super::linework::{Linework, Picture};

/// The grey of ink that is `alpha` thick on white paper.
pub(super) fn on_paper(grey: u8, alpha: u8) -> u8 {
    (255 - u32::from(255 - grey) * u32::from(alpha) / 255) as u8
}

impl Picture {
    /// `image`, stretched over the rectangle of `size` that `place` puts on the sheet.
    pub(super) fn new(image: GrayImage, [width, height]: [f64; 2], place: Affine) -> Self {
        let stretch = Affine::scale_non_uniform(width / f64::from(image.width()), height / f64::from(image.height()));
        Self { place: place * stretch, image }
    }

    fn extent(&self) -> Rect {
        self.place.transform_rect_bbox(Rect::new(0.0, 0.0, self.image.width().into(), self.image.height().into()))
    }

    /// The side of one of its pixels on the sheet.
    fn pitch(&self) -> f64 {
        self.place.determinant().abs().sqrt()
    }
}

impl Linework {
    /// The share of the page that pictures cover, where each counts in full.
    pub(super) fn pictured_share(&self) -> f64 {
        self.pictures.iter().map(|picture| picture.extent().intersect(self.frame).area()).sum::<f64>()
            / self.frame.area()
    }

    /// Where the pictures lie that are no mere logo beside the largest.
    pub(super) fn pictured_part(&self) -> Rect {
        let extents = self.pictures.iter().map(|picture| picture.extent().intersect(self.frame));
        let largest = extents.clone().map(|extent| extent.area()).fold(0.0, f64::max);
        extents.filter(|extent| extent.area() >= largest / 20.0).reduce(|all, one| all.union(one)).unwrap_or(self.frame)
    }

    /// The pictures on the whole white page, as finely as the largest has it, but in no more than `most_pixels`.
    pub(super) fn pictured_page(&self, most_pixels: f64) -> Option<GrayImage> {
        let frame = self.frame;
        let largest = self.pictures.iter().max_by(|a, b| a.extent().area().total_cmp(&b.extent().area()))?;
        let pitch = largest.pitch().max((frame.area() / most_pixels).sqrt());
        let [width, height] = [frame.width(), frame.height()].map(|side| (side / pitch).round().clamp(1.0, 60_000.0));
        let to_sheet = Affine::new([frame.width() / width, 0.0, 0.0, -frame.height() / height, frame.x0, frame.y1]);
        let mut page = GrayImage::from_pixel(width as u32, height as u32, [255].into());
        // Pictures that lie many deep are not a drawing, and the rest of them is left out.
        let mut room = 8.0 * width * height;
        for picture in self.pictures.iter().filter(|picture| picture.pitch() > 0.0) {
            let area = to_sheet
                .inverse()
                .transform_rect_bbox(picture.extent())
                .expand()
                .intersect(Rect::new(0.0, 0.0, width, height));
            room -= area.area();
            if room < 0.0 {
                break;
            }
            let (own_width, own_height) = picture.image.dimensions();
            let shrink = (pitch / picture.pitch()).round().max(1.0) as u32;
            let small = (shrink > 1).then(|| {
                image::imageops::thumbnail(&picture.image, own_width.div_ceil(shrink), own_height.div_ceil(shrink))
            });
            let small = small.map(|small| Picture::new(small, [own_width, own_height].map(f64::from), picture.place));
            let Picture { image, place } = small.as_ref().unwrap_or(picture);
            let to_pixels = place.inverse() * to_sheet;
            for (x, y) in
                (area.y0 as u32..area.y1 as u32).flat_map(|y| (area.x0 as u32..area.x1 as u32).map(move |x| (x, y)))
            {
                let at = to_pixels * Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
                if let Some(pixel) =
                    image.get_pixel_checked(at.x as u32, at.y as u32).filter(|_| at.x >= 0.0 && at.y >= 0.0)
                {
                    page[(x, y)][0] = page[(x, y)][0].min(pixel[0]);
                }
            }
        }
        Some(page)
    }
}
