//! An image and where it lies on a plan: to cut a part out of it, and to draw the plan over it.

use floorsight_geometry::{Affine, Point, Rect};
use image::{GrayImage, imageops};

/// The longest side in pixels of an image that is shown.
const SHOWN_SIDE: u32 = 2400;

#[derive(Debug, Clone)]
pub(crate) struct Backdrop {
    pub(crate) image: GrayImage,
    /// Its left, bottom, right and top edges, in the plan's metres.
    pub(crate) bounds: [f64; 4],
}

impl Backdrop {
    /// The image file in `bytes`, stretched over `bounds`.
    #[cfg(feature = "render")]
    pub(crate) fn decode(bytes: &[u8], bounds: [f64; 4]) -> crate::Result<Self> {
        Ok(Self { image: super::decode::decode(bytes, super::decode::Channel::Lightness)?.squared()?, bounds })
    }

    /// The grey that is shown as white, and is not 0: that which the lightest tenth of the pixels reach. A picture from
    /// the air has no paper, and much in it is far lighter than that.
    #[cfg(feature = "render")]
    pub(crate) fn paper(image: &GrayImage) -> u8 {
        const FAR_LIGHTER: u8 = 40;
        let mut sample: Vec<u8> = image.iter().step_by(7).copied().collect();
        let places = [90, 99].map(|percent| sample.len() * percent / 100);
        let [tenth, hundredth] = places.map(|place| *sample.select_nth_unstable(place).1);
        (if hundredth - tenth > FAR_LIGHTER { hundredth } else { tenth }).max(1)
    }

    /// An `image` with `scale` metres in a pixel, and its lower left corner at `[left, bottom]`.
    pub(super) fn new(image: GrayImage, scale: f64, [left, bottom]: [f64; 2]) -> Self {
        let [wide, tall] = [image.width(), image.height()].map(|pixels| f64::from(pixels) * scale);
        Self { image, bounds: [left, bottom, left + wide, bottom + tall].map(crate::plan::to_micrometre) }
    }

    /// The same, turned anticlockwise by `degrees` about its lower left corner, on white paper.
    pub(crate) fn turned(self, degrees: f64) -> Self {
        if degrees == 0.0 {
            return self;
        }
        let Self { image, bounds: [left, bottom, right, top] } = self.shrunk();
        let [width, height] = [image.width(), image.height()].map(f64::from);
        let (across, down) = ((right - left) / width, (top - bottom) / height);
        let turn = Affine::rotate_about(degrees.to_radians(), Point::new(left, bottom));
        let to_metres = turn * Affine::new([across, 0.0, 0.0, -down, left, top]);
        let (Rect { x0, y0, x1, y1 }, to_pixels) =
            (to_metres.transform_rect_bbox(Rect::new(0.0, 0.0, width, height)), to_metres.inverse());
        let side = across.max(down);
        let [wide, tall] = [x1 - x0, y1 - y0].map(|metres| (metres / side).round().max(1.0));
        let grey = |x: u32, y: u32| {
            let [x, y] = [(f64::from(x) + 0.5) / wide, (f64::from(y) + 0.5) / tall];
            let at = to_pixels * Point::new(x0 + x * (x1 - x0), y1 - y * (y1 - y0));
            let pixel = image.get_pixel_checked(at.x as u32, at.y as u32).filter(|_| at.x >= 0.0 && at.y >= 0.0);
            pixel.copied().unwrap_or([u8::MAX].into())
        };
        Self { image: GrayImage::from_fn(wide as u32, tall as u32, grey), bounds: [x0, y0, x1, y1] }
    }

    /// The whole pixels that cover a `window` given like the bounds, unless there are none.
    pub(crate) fn within(self, window: [f64; 4]) -> Option<Self> {
        let ([left, bottom, right, top], (width, height)) = (self.bounds, self.image.dimensions());
        let (across, down) = ((right - left) / f64::from(width), (top - bottom) / f64::from(height));
        let span = |from: f64, to: f64, end: u32| ((from + 1e-6) as u32).min(end)..((to - 1e-6).ceil() as u32).min(end);
        let xs = span((window[0] - left) / across, (window[2] - left) / across, width);
        let ys = span((top - window[3]) / down, (top - window[1]) / down, height);
        let size = (xs.len() as u32, ys.len() as u32);
        if size == (width, height) {
            return Some(self);
        }
        let (x, y) = (|x: u32| left + f64::from(x) * across, |y: u32| top - f64::from(y) * down);
        (size.0 > 0 && size.1 > 0).then(|| Self {
            image: imageops::crop_imm(&self.image, xs.start, ys.start, size.0, size.1).to_image(),
            bounds: [x(xs.start), y(ys.end), x(xs.end), y(ys.start)],
        })
    }

    /// A copy that is small enough to put in a picture.
    pub(crate) fn shrunk(&self) -> Self {
        let (width, height) = self.image.dimensions();
        let image = match width.max(height).div_ceil(SHOWN_SIDE) {
            1 => self.image.clone(),
            shrink => imageops::thumbnail(&self.image, width.div_ceil(shrink), height.div_ceil(shrink)),
        };
        Self { image, ..*self }
    }
}
