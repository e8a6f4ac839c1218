//! The resolution that an image states.

use image::codecs::jpeg::{JpegEncoder, PixelDensity, PixelDensityUnit};
use image::{GrayImage, ImageEncoder, ImageFormat, Luma};

use super::drawing::{encoded, floor};
use super::*;

/// A sheet of 14 by 10 m with a hall of 12 by 8 m, in so many pixels.
fn hall(width: u32, height: u32) -> GrayImage {
    GrayImage::from_fn(width, height, |x, y| {
        let [x, y] = [(x, width, 14.0), (y, height, 10.0)].map(|(at, all, metres): (u32, u32, f64)| {
            let place = (f64::from(at) + 0.5) / f64::from(all) * metres;
            place.min(metres - place)
        });
        Luma([if (0.8..1.0).contains(&x.min(y)) { 0 } else { 255 }])
    })
}

fn jpeg(image: &GrayImage, density: (u16, u16), unit: PixelDensityUnit, exif: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 95);
    encoder.set_pixel_density(PixelDensity { density, unit });
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    encoder.encode_image(image).unwrap();
    bytes
}

#[track_caller]
fn assert_is_hall(bytes: &[u8], options: ReadOptions) {
    let reading = read(bytes, &options).unwrap();
    let size = floor(&reading.plans[0]).ground.bounds().size();
    assert!((size.width - 12.0).abs() < 0.08 && (size.height - 8.0).abs() < 0.08, "{size}");
    assert!(reading.warnings.is_empty() && reading.scale.unwrap().is_supported, "{:?}", reading.warnings);
}

#[test]
fn a_scale_on_paper_takes_the_resolution_of_every_kind_of_file() {
    let mut bmp = encoded(hall(560, 200), ImageFormat::Bmp);
    bmp[38..46].copy_from_slice(&[4000_u32, 2000].map(u32::to_le_bytes).concat());
    // A quarter turn, and then 20 by 40 pixels in a centimetre.
    let exif = b"MM\0*\0\0\0\x08\0\x04\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\x01\x1a\0\x05\0\0\0\x01\0\0\0\x3e\
                 \x01\x1b\0\x05\0\0\0\x01\0\0\0\x46\x01\x28\0\x03\0\0\0\x01\0\x03\0\0\0\0\0\0\
                 \0\0\0\x14\0\0\0\x01\0\0\0\x50\0\0\0\x02";
    let files = [
        include_bytes!("../../../tests/data/images/scan-with-dpi.png").to_vec(),
        jpeg(&hall(280, 400), (20, 40), PixelDensityUnit::Centimeters, &[]),
        jpeg(&image::imageops::rotate270(&hall(560, 200)), (1, 1), PixelDensityUnit::PixelAspectRatio, exif),
        bmp,
    ];
    files.iter().for_each(|bytes| assert_is_hall(bytes, ReadOptions::new().paper_scale(100.0)));
}

#[test]
fn pixels_that_are_not_square_keep_their_shape() {
    let fax = include_bytes!("../../../tests/data/images/fax-200x100-dpi.tif");
    assert_is_hall(fax, ReadOptions::new().width(14.0));
    assert_is_hall(fax, ReadOptions::new().scale(0.025));
    assert_is_hall(
        &jpeg(&hall(280, 400), (1, 2), PixelDensityUnit::PixelAspectRatio, &[]),
        ReadOptions::new().scale(0.05),
    );
}

#[test]
fn a_resolution_that_is_missing_or_a_placeholder_supports_no_scale() {
    let options = ReadOptions::new().paper_scale(100.0);
    assert_refused(
        &options,
        &[(encoded(hall(280, 200), ImageFormat::Png), "states no resolution, so a scale of 1:100")],
    );
    let reading = read(&jpeg(&hall(529, 378), (96, 96), PixelDensityUnit::Inches, &[]), &options).unwrap();
    assert!(!reading.scale.unwrap().is_supported && reading.warnings[0].ends_with("give --width 14"));
}
