//! A plan drawn over the image that it was made from, so that a misread wall shows.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::ExtendedColorType;

use super::scene::{Level, Scene};
use super::{palette, raster};
use crate::error::Result;
use crate::formats::Backdrop;

impl Scene<'_> {
    /// Draws `backdrop`, and the building in colours that let it show through.
    pub(super) fn traced_building(&mut self, backdrop: &Backdrop) -> Result<()> {
        let Backdrop { image, top, size: [width, height] } = backdrop;
        let png = STANDARD.encode(raster::encode(image, image.width(), image.height(), ExtendedColorType::L8)?);
        let place = format!(r#"y="{top}" width="{width}" height="{height}" preserveAspectRatio="none""#);
        self.add(Level::Floor, format!(r#"<image {place} opacity="0.7" href="data:image/png;base64,{png}"/>"#));
        self.building_in(palette::TRACED_FLOOR, palette::TRACED_WALL);
        Ok(())
    }
}
