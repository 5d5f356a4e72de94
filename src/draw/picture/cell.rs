//! The shapes of one cell. Each kind of mark has its own outline, so none rests on colour alone.

use super::palette::{
    self, BLUE, Colour, FAINT, INK, LIT, OPEN, ORANGE, PAPER, PIT, PURPLE, UNLIT,
};
use super::shape::{Font, Point, Shape, Shapes};
use crate::draw::scene::{Ground, Look, Mark};

/// Adds shapes for the cell around `centre`. Its methods take lengths as shares of the `pitch`.
pub(super) struct Pen<'s> {
    pub(super) shapes: &'s mut Shapes,
    pub(super) centre: Point,
    pub(super) pitch: f32,
}

impl Pen<'_> {
    pub(super) fn ground(&mut self, look: Look) {
        match look.ground {
            Ground::Hole => self.disc(0.1, OPEN.towards(FAINT, 0.4)),
            Ground::Open => self.tile(0.94, OPEN),
            Ground::Wall => self.tile(0.94, UNLIT),
            Ground::Pit => {
                self.tile(0.94, PIT);
                for level in [-0.13, 0.13] {
                    self.wave(level);
                }
            }
            Ground::Light { state, states } => {
                let brightness = palette::brightness(state, states);
                self.tile(0.94, UNLIT.towards(LIT, brightness));
                if states > 2 {
                    let ink = if brightness < 0.5 { PAPER } else { INK };
                    match look.mark {
                        Some(_) => self.number([-0.29, -0.3], Font::Small, state, ink),
                        None => self.number([0.0, 0.0], Font::Body, state, ink),
                    }
                }
            }
        }
    }

    pub(super) fn mark(&mut self, look: Look) {
        // With many states the light's own number takes the corner, and the mark makes way.
        let numbered = matches!(look.ground, Ground::Light { states: 3.., .. });
        if numbered {
            self.centre = self.at([0.09, 0.09]);
        }
        match look.mark {
            None => {}
            Some(Mark::Press(times)) => {
                self.disc(0.62, PAPER);
                self.disc(0.52, BLUE);
                self.count(times, numbered);
            }
            Some(Mark::Weight(weight)) => {
                self.tile(0.56, PAPER);
                self.tile(0.46, PURPLE);
                self.count(weight, numbered);
            }
            Some(Mark::Repair) => {
                self.cross(0.17, 0.2, PAPER);
                self.cross(0.17, 0.1, PURPLE);
            }
            Some(Mark::Piece) => self.disc(0.6, BLUE),
            Some(Mark::Always) => {
                self.disc(0.6, BLUE);
                self.disc(0.22, PAPER);
            }
            Some(Mark::Placed) => self.tile(0.54, PURPLE),
            Some(Mark::Never) => self.cross(0.11, 0.06, FAINT),
        }
    }

    /// A cover line from this cell to `end`. It overshoots a little, so that a line of one cell
    /// shows behind its piece.
    pub(super) fn cover_line(&mut self, end: Point) {
        let [across, down] = [0, 1].map(|axis| end[axis] - self.centre[axis]);
        let length = across.hypot(down);
        let [x, y] = match length > 0.0 {
            true => [across / length, down / length],
            false => [1.0, 0.0],
        };
        let (before, after) = (-0.33, length / self.pitch + 0.33);
        self.stroke(
            [x * before, y * before],
            [x * after, y * after],
            0.14,
            ORANGE,
        );
    }

    fn at(&self, offset: Point) -> Point {
        [0, 1].map(|axis| self.centre[axis] + offset[axis] * self.pitch)
    }

    fn tile(&mut self, side: f32, colour: Colour) {
        let tile = Shape::Tile {
            centre: self.centre,
            side: side * self.pitch,
            corner: 0.1 * self.pitch,
        };
        self.shapes.push((tile, colour));
    }

    fn disc(&mut self, side: f32, colour: Colour) {
        let disc = Shape::disc(self.centre, side * self.pitch);
        self.shapes.push((disc, colour));
    }

    fn stroke(&mut self, from: Point, to: Point, width: f32, colour: Colour) {
        let (from, to, width) = (self.at(from), self.at(to), width * self.pitch);
        (self.shapes).push((Shape::Stroke { from, to, width }, colour));
    }

    fn cross(&mut self, reach: f32, width: f32, colour: Colour) {
        self.stroke([-reach, -reach], [reach, reach], width, colour);
        self.stroke([-reach, reach], [reach, -reach], width, colour);
    }

    fn wave(&mut self, level: f32) {
        let crests = [[-0.27, 0.05], [-0.09, -0.05], [0.09, 0.05], [0.27, -0.05]];
        let crests = crests.map(|[x, y]| [x, y + level]);
        for ends in crests.windows(2) {
            self.stroke(ends[0], ends[1], 0.045, PIT.towards(BLUE, 0.6));
        }
    }

    fn count(&mut self, count: u8, even_if_one: bool) {
        if even_if_one || count > 1 {
            self.number([0.0, 0.0], Font::Small, count, PAPER);
        }
    }

    fn number(&mut self, offset: Point, font: Font, number: u8, colour: Colour) {
        let text = Shape::centred_text(self.at(offset), font, number.to_string());
        self.shapes.push((text, colour));
    }
}
