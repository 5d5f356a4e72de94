//! A sheet as SVG.

use super::palette::{Colour, PAPER};
use super::shape::Shape;
use super::sheet::Sheet;
use base64::{engine::general_purpose::STANDARD, write::EncoderWriter};
use std::io::{self, Write};

/// Monospaced fonts are about this wide for their size.
const ADVANCE_PER_EM: f32 = 0.6;
/// From the middle of a digit down to its baseline.
const BASELINE_PER_EM: f32 = 0.35;

pub(super) fn write(sheet: &Sheet, description: &str, out: &mut dyn Write) -> io::Result<()> {
    let (width, height) = (sheet.width, sheet.height);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="monospace" stroke-linecap="round">"#
    )?;
    writeln!(out, "<title>{}</title>", escape(description))?;
    writeln!(out, r#"<rect width="100%" height="100%" fill="{PAPER}"/>"#)?;
    if let Some((mosaic, [x, y])) = sheet.mosaic {
        let [width, height] = mosaic.pixels();
        write!(
            out,
            r#"<image x="{x}" y="{y}" width="{width}" height="{height}" style="image-rendering:pixelated" href="data:image/png;base64,"#
        )?;
        let mut encoder = EncoderWriter::new(&mut *out, &STANDARD);
        mosaic.write_png("", &mut encoder)?;
        writeln!(encoder.finish()?, r#""/>"#)?;
    }
    for (shape, colour) in &sheet.shapes {
        writeln!(out, "{}", element(shape, *colour))?;
    }
    writeln!(out, "</svg>")
}

fn element(shape: &Shape, colour: Colour) -> String {
    match *shape {
        Shape::Tile {
            centre,
            side,
            corner,
        } => {
            let [x, y] = centre.map(|middle| middle - side / 2.0);
            format!(
                r#"<rect x="{x:.1}" y="{y:.1}" width="{side:.1}" height="{side:.1}" rx="{corner:.1}" fill="{colour}"/>"#
            )
        }
        Shape::Stroke { from, to, width } => {
            let ([x1, y1], [x2, y2]) = (from, to);
            format!(
                r#"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" stroke="{colour}" stroke-width="{width:.1}"/>"#
            )
        }
        Shape::Text {
            start: [x, middle],
            font,
            ref text,
        } => {
            let size = font.advance() / ADVANCE_PER_EM;
            let (y, text) = (middle + size * BASELINE_PER_EM, escape(text));
            format!(
                r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" fill="{colour}">{text}</text>"#
            )
        }
    }
}

/// For text between tags. No text of the user's goes into an attribute.
fn escape(text: &str) -> String {
    let text = text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"); // XML forbids these two.
    (text.replace('&', "&amp;").replace('<', "&lt;")).replace('>', "&gt;")
}
