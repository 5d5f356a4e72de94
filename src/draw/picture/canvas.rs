//! A sheet as PNG. A pixel takes a shape's colour by how far inside the edge its centre lies,
//! which smooths the edges.

use super::palette::{Colour, PAPER};
use super::shape::{Font, Point, Shape};
use super::sheet::Sheet;
use super::start_png;
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};
use std::io::{self, Write};

pub(super) fn write_png(sheet: &Sheet, description: &str, out: &mut dyn Write) -> io::Result<()> {
    let (width, height) = (sheet.width as usize, sheet.height as usize);
    let pixels = vec![PAPER.0; width * height];
    let mut canvas = Canvas { width, pixels };
    for (shape, colour) in &sheet.shapes {
        canvas.paint(shape, *colour);
    }
    let mut file = start_png(out, [width, height], None, description)?;
    file.write_image_data(canvas.pixels.as_flattened())?;
    Ok(file.finish()?)
}

struct Canvas {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Canvas {
    fn paint(&mut self, shape: &Shape, colour: Colour) {
        match *shape {
            Shape::Tile {
                centre,
                side,
                corner,
            } => {
                // A rounded square is all that lies within `corner` of a smaller square.
                let inner = side / 2.0 - corner;
                self.fill([centre, centre], side / 2.0, colour, |point| {
                    let past = |axis: usize| ((point[axis] - centre[axis]).abs() - inner).max(0.0);
                    corner - length([past(0), past(1)])
                });
            }
            Shape::Stroke { from, to, width } => {
                self.fill([from, to], width / 2.0, colour, |point| {
                    width / 2.0 - distance_to_segment(point, from, to)
                });
            }
            Shape::Text {
                start,
                font,
                ref text,
            } => self.write(start, font, text, colour),
        }
    }

    /// Paints a shape that lies within `reach` of the box with these two `corners`.
    fn fill(
        &mut self,
        corners: [Point; 2],
        reach: f32,
        colour: Colour,
        depth: impl Fn(Point) -> f32,
    ) {
        let span = |axis: usize| {
            let [a, b] = corners.map(|corner| corner[axis]);
            (a.min(b) - reach) as usize..=(a.max(b) + reach) as usize
        };
        for y in span(1) {
            for x in span(0) {
                let share = depth([x as f32 + 0.5, y as f32 + 0.5]) + 0.5;
                self.blend(x, y, colour, share);
            }
        }
    }

    /// The font has Latin-1 only. Other characters show as `?`, and stay whole in the metadata.
    fn write(&mut self, [left, middle]: Point, font: Font, text: &str, colour: Colour) {
        let height = match font {
            Font::Small => RasterHeight::Size16,
            Font::Body => RasterHeight::Size20,
        };
        let glyph = |symbol| get_raster(symbol, FontWeight::Regular, height);
        let glyphs = (text.chars()).filter_map(|symbol| glyph(symbol).or_else(|| glyph('?')));
        let top = (middle - height.val() as f32 / 2.0).round() as usize;
        for (place, glyph) in glyphs.enumerate() {
            let left = (left + place as f32 * font.advance()).round() as usize;
            for (row, y) in glyph.rows().zip(top..) {
                for (&ink, x) in row.iter().zip(left..) {
                    self.blend(x, y, colour, f32::from(ink) / 255.0);
                }
            }
        }
    }

    fn blend(&mut self, x: usize, y: usize, colour: Colour, share: f32) {
        match self.pixels.get_mut(y * self.width + x) {
            Some(pixel) if x < self.width && share >= 1.0 => *pixel = colour.0,
            Some(pixel) if x < self.width && share > 0.0 => {
                *pixel = Colour(*pixel).towards(colour, share).0;
            }
            _ => {}
        }
    }
}

fn length([x, y]: Point) -> f32 {
    (x * x + y * y).sqrt()
}

fn distance_to_segment(point: Point, from: Point, to: Point) -> f32 {
    let [x, y] = [point[0] - from[0], point[1] - from[1]];
    let [across, down] = [to[0] - from[0], to[1] - from[1]];
    let along = ((x * across + y * down) / (across * across + down * down)).clamp(0.0, 1.0);
    length([x - along * across, y - along * down])
}
