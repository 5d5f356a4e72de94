//! `firelight firenet solve`

use super::console::{Output, Pages};
use super::flags::{Style, StyleFlags};
use super::pictures::PictureFlag;
use super::puzzles::MapFlags;
use super::{Failure, Global, Outcome};
use crate::draw::Drawing;
use crate::firenet::Solver;
use crate::format::{Entry, write_firenet_result};
use std::io::Write;

/// Place the most pieces, with a proof that no more fit
///
/// A map has . for an open cell, X or # for a wall, ~ for a pit and R for a piece that must stay.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  firelight firenet solve --board .X../..../XX../....
  firelight firenet solve maps.txt --piece bishop --brief
  firelight firenet solve map.txt --forced --cover --picture map.svg")]
pub(super) struct Args {
    #[command(flatten)]
    maps: MapFlags,
    #[command(flatten)]
    style: StyleFlags,
    /// Add the cells that are in every best placement, and in none
    #[arg(long, help_heading = "Output")]
    forced: bool,
    /// Draw the lines that prove the count
    #[arg(long, help_heading = "Output")]
    cover: bool,
    #[command(flatten)]
    picture: PictureFlag,
}

impl Args {
    pub(super) fn run(self, global: &Global) -> Result<Outcome, Failure> {
        let mut solver = Solver::new().budget(global.budget()).forced(self.forced);
        let (style, mut pages) = (self.style.style(), Pages::new());
        self.picture.saving(self.maps.boards.file(), |pictures| {
            self.maps.for_each(|Entry { puzzle, labels, .. }| {
                if style == Style::Brief && pictures.is_none() {
                    writeln!(Output, "{}", solver.most_pieces(&puzzle)?)?;
                    return Ok(Outcome::Answered);
                }
                let answer = solver.solve(&puzzle)?;
                let drawing = || {
                    Drawing::firenet(&puzzle, &answer, self.cover).titled(labels.title().as_deref())
                };
                match style {
                    Style::People => pages.print(&drawing())?,
                    Style::Json => write_firenet_result(Output, &puzzle, &labels, &answer)?,
                    Style::Brief => writeln!(Output, "{}", answer.count())?,
                }
                if let Some(pictures) = pictures {
                    pictures.add(&drawing())?;
                }
                Ok(Outcome::Answered)
            })
        })
    }
}
