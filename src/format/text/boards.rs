//! Where each board starts and ends.
//!
//! A line above a board is a header only where it cannot be a row of that board. A board ends at
//! a blank line, at the next header, or as soon as its form or its size line shows it complete.

use super::headers::{Header, Heading, Tally};
use super::line::{JUDGED_BYTES, Kind, Line};
use super::split::{Brackets, Span, Splitter};
use super::take_clean_rows;
use crate::format::cells::{Grid, Sheet};
use crate::format::source::Mark;
use crate::format::{InputError, Result, Source, flip, limits};
use crate::grid::Size;

/// How far to look for the end of the input behind blank lines.
const BLANK_BYTES: usize = 64 << 10;

/// What is known of the boards' shape beforehand.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    /// Nothing: one row of 9, 16, 25... lights may be a square.
    Unknown,
    /// A board is as it is written.
    AsWritten,
    /// Every board has this size, and may be written as one row.
    Given(Size),
}

pub(crate) enum Body<B> {
    Board(B),
    Flip(flip::Game),
}

pub(crate) struct Found<B> {
    pub(crate) body: Body<B>,
    pub(crate) title: Option<String>,
    /// Where the body starts.
    pub(crate) mark: Mark,
}

/// A board that ended with no blank line after it. The next line must not look like more of it.
#[derive(Clone, Copy)]
enum Edge {
    /// It had all the rows that its size line gave, each of this width.
    Sized(usize),
    /// Its rows stood on one line.
    OneLine { width: usize, open_ended: bool },
    /// A header follows.
    Header,
}

/// The boards of a text.
pub(crate) struct Boards {
    source: Source,
    shape: Shape,
    brackets: Brackets,
    tally: Tally,
    edge: Option<Edge>,
    warnings: Vec<InputError>,
}

impl Boards {
    pub(crate) fn new(source: Source, shape: Shape) -> Self {
        let (brackets, tally) = Default::default();
        Self {
            source,
            shape,
            brackets,
            tally,
            edge: None,
            warnings: Vec::new(),
        }
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<InputError> {
        std::mem::take(&mut self.warnings)
    }

    /// Reads the next board into `sheet`.
    pub(crate) fn next<S: Sheet>(&mut self, sheet: S) -> Result<Option<Found<S::Board>>> {
        let mut heading = Heading::default();
        let kind = match self.brackets.seek_board(&mut self.source)? {
            true => Some(Kind::Row),
            false => self.read_heading(&sheet, &mut heading)?,
        };
        let Some(kind) = kind else {
            return self.finish(heading).map(|()| None);
        };
        let mark = self.source.mark();
        self.tally.check_room(&mark)?;
        let (body, size) = if kind == Kind::Flip {
            let game = flip::read(&mut self.source)?;
            let size = game.board.size();
            (Body::Flip(game), size)
        } else {
            let mut grid = Grid::new(sheet);
            let span = self.read_rows(&mut grid, &heading)?;
            let size = self
                .settle_size(&grid, span, &heading)
                .map_err(|error| mark.locate(error))?;
            check_title(&heading, &grid)?;
            (
                Body::Board(grid.finish(size).map_err(|error| mark.locate(error))?),
                size,
            )
        };
        self.tally.add(heading.numbers, size)?;
        self.check_lone_board(size)?;
        let title = heading.title.map(|(title, _)| title);
        Ok(Some(Found { body, title, mark }))
    }

    fn finish(&mut self, heading: Heading) -> Result<()> {
        if let Some(header) = heading.numbers.first() {
            return Err(
                header.error("this line looks like a size or a count, but no board follows")
            );
        }
        if let Some((_, mark)) = heading.title {
            return Err(title_without_board(&mark));
        }
        self.warnings.extend(self.tally.close()?);
        Ok(())
    }

    /// The line that starts at `offset`, once [`Source::load_line`] has given its `length`.
    fn line(&self, offset: usize, length: usize) -> Line<'_> {
        Line(&self.source.window()[offset..offset + length])
    }

    /// The kind and the length of the line at `offset` from the cursor.
    fn peek(&mut self, offset: usize, sheet: &impl Sheet) -> Result<Option<(Kind, usize)>> {
        let length = self.source.load_line(offset, JUDGED_BYTES)?;
        Ok(length.map(|length| (self.line(offset, length).kind(sheet), length)))
    }

    /// Whether only blank lines come from `offset` on.
    fn ends_at(&mut self, mut offset: usize) -> Result<bool> {
        while let Some(length) = self.source.load_line(offset, JUDGED_BYTES)? {
            offset += length + 1;
            if offset > BLANK_BYTES || !self.line(offset - length - 1, length).is_blank() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Reads up to the first line of the next board and gives its kind, or `None` at the end.
    fn read_heading<S: Sheet>(&mut self, sheet: &S, heading: &mut Heading) -> Result<Option<Kind>> {
        while let Some((kind, length)) = self.peek(0, sheet)? {
            self.check_edge(sheet, kind, length)?;
            let after_rows = matches!(self.edge.take(), Some(Edge::Sized(_) | Edge::Header));
            match kind {
                Kind::Blank => {}
                Kind::Numbers(0, _)
                    if self.is_closing_zero(sheet, heading, length, after_rows)? => {}
                Kind::Numbers(first @ 1.., second)
                    if self.tally.admits(&heading.numbers)
                        && (after_rows || self.is_header(sheet, heading, kind, length)?) =>
                {
                    let line = self.line(0, length);
                    let (width, is_good_row) = (line.width(sheet), line.is_good_row(sheet));
                    let header = Header {
                        first,
                        second,
                        mark: self.source.mark(),
                        width,
                        is_good_row,
                        advice: S::DIGITS_AS_ROW,
                    };
                    if first.max(second.unwrap_or(0)) > limits::HEADER_NUMBER && is_good_row {
                        return Ok(Some(Kind::Row));
                    }
                    check_limits::<S>(&header)?;
                    heading.numbers.push(header);
                }
                Kind::Text if self.is_title(sheet, length)? => {
                    let title = (self.line(0, length).title(), self.source.mark());
                    if let Some((_, earlier)) = heading.title.replace(title) {
                        return Err(title_without_board(&earlier));
                    }
                }
                _ => {
                    let prefix = self.line(0, length).code_prefix();
                    self.source.advance(prefix);
                    return Ok(Some(kind));
                }
            }
            self.source.skip_line()?;
        }
        Ok(None)
    }

    fn is_closing_zero(
        &mut self,
        sheet: &impl Sheet,
        heading: &Heading,
        length: usize,
        after_rows: bool,
    ) -> Result<bool> {
        let could_be_board = sheet.knows('0') && !after_rows;
        if !heading.is_empty()
            || self.tally.boards() == 0
            || could_be_board && !self.tally.expects_closing_zero()
        {
            return Ok(false);
        }
        let is_last = self.ends_at(length + 1)?;
        if is_last && could_be_board && !self.tally.has_numbers() {
            let doubt = self.source.error("this 0 was read as the end of the input");
            self.warnings
                .push(doubt.mend("if it is a board of one cell, write [[0]]"));
        }
        if !is_last && !could_be_board {
            return Err(self
                .source
                .error("this 0 ends the input, but more follows")
                .mend("remove it, or what follows"));
        }
        Ok(is_last)
    }

    /// Whether the numbers at the cursor cannot be the first row of a board.
    fn is_header(
        &mut self,
        sheet: &impl Sheet,
        heading: &Heading,
        kind: Kind,
        length: usize,
    ) -> Result<bool> {
        let line = self.line(0, length);
        if !line.is_good_row(sheet) {
            return Ok(true);
        }
        let width = line.width(sheet);
        if matches!(self.shape, Shape::Given(size) if width == Some(size.area())) {
            return Ok(false);
        }
        let Some(next_length) = self.source.load_line(length + 1, JUDGED_BYTES)? else {
            return Ok(false);
        };
        let next = self.line(length + 1, next_length);
        if next.width(sheet) == width && next.is_good_row(sheet) {
            return Ok(false);
        }
        let is_one_by_one = kind == Kind::Numbers(1, Some(1));
        Ok(match next.kind(sheet) {
            Kind::Blank => false,
            // A single row may be closed by a 0.
            Kind::Numbers(0, _) if !is_one_by_one => false,
            Kind::Numbers(..) if !next.is_good_row(sheet) && width == Some(1) => true,
            // Only a count stands above a title.
            Kind::Text => self.tally.boards() == 0 && heading.is_empty(),
            _ => next.width(sheet) != width,
        })
    }

    /// Whether the text at the cursor is not a bad row of the board below it.
    fn is_title(&mut self, sheet: &impl Sheet, length: usize) -> Result<bool> {
        if self.line(0, length).0.contains(&0) {
            return Ok(false);
        }
        let Some((next_kind @ (Kind::Row | Kind::Text | Kind::Numbers(..)), next_length)) =
            self.peek(length + 1, sheet)?
        else {
            return Ok(true);
        };
        let (line, next) = (self.line(0, length), self.line(length + 1, next_length));
        let has_symbols = !next.is_spelled_out(sheet);
        let resembles =
            |width| line.resembles_row(sheet, width, |symbol| has_symbols && next.uses(symbol));
        let is_size = matches!(next_kind, Kind::Numbers(..)) && !next.is_good_row(sheet);
        Ok(is_size || !next.width(sheet).is_some_and(resembles))
    }

    /// Reads all rows of a board, and gives the span of its last line.
    fn read_rows<S: Sheet>(&mut self, grid: &mut Grid<S>, heading: &Heading) -> Result<Span> {
        let stated = self.tally.sure_size(heading).map(Header::sides);
        loop {
            let (rows, start) = (grid.rows(), self.source.mark());
            let span = Splitter::new(&mut self.source, grid, &mut self.brackets).read()?;
            match span {
                _ if grid.rows() == rows => {
                    return Err(start.error("this line has no cells").mend("remove it"));
                }
                Span::Row => {}
                _ if rows > 0 => return Err(mixed_layout(&start)),
                Span::Rows { open_ended } => {
                    return self
                        .end_at(
                            Edge::OneLine {
                                width: grid.width(),
                                open_ended,
                            },
                            grid.sheet(),
                        )
                        .map(|()| span);
                }
                Span::Nested => return Ok(span),
            }
            if rows == 0 && matches!(self.shape, Shape::Given(size) if size.area() == grid.width())
            {
                return Ok(span);
            }
            let most = stated
                .filter(|&(_, columns)| columns == grid.width())
                .map(|(rows, _)| rows);
            take_clean_rows(&mut self.source, grid, most.unwrap_or(usize::MAX));
            if most == Some(grid.rows()) {
                return self
                    .end_at(Edge::Sized(grid.width()), grid.sheet())
                    .map(|()| span);
            }
            if !self.has_more_rows(grid, heading)? {
                self.edge = Some(Edge::Header);
                return Ok(span);
            }
        }
    }

    /// Whether the line at the cursor is another row of `grid`, good or bad.
    fn has_more_rows<S: Sheet>(&mut self, grid: &Grid<S>, heading: &Heading) -> Result<bool> {
        let (sheet, width) = (grid.sheet(), grid.width());
        let Some((kind, length)) = self.peek(0, sheet)? else {
            return Ok(false);
        };
        let line = self.line(0, length);
        let fits = || line.width(sheet) == Some(width);
        let has_its_size = heading
            .numbers
            .last()
            .is_some_and(|header| header.sides() == (grid.rows(), width));
        Ok(match kind {
            Kind::Blank | Kind::Flip => false,
            Kind::Row => true,
            Kind::Numbers(..) if line.is_good_row(sheet) && fits() => true,
            Kind::Numbers(..) if has_its_size => false,
            Kind::Numbers(0, _) => !self.ends_at(length + 1)?,
            Kind::Numbers(..) => line.is_good_row(sheet) || fits() && sheet.knows('0'),
            Kind::Text if line.resembles_row(sheet, width, |symbol| sheet.has_adopted(symbol)) => {
                true
            }
            Kind::Text if has_its_size || heading.title.is_some() => false,
            Kind::Text if fits() => true,
            Kind::Text => {
                let doubt = self
                    .source
                    .error("this line was read as a title, which ends the board above it");
                self.warnings
                    .push(doubt.mend("put a blank line between boards"));
                false
            }
        })
    }

    /// Ends a board that is complete. The next line is checked now if it has come, else later.
    fn end_at(&mut self, edge: Edge, sheet: &impl Sheet) -> Result<()> {
        self.edge = Some(edge);
        if (self.source.has_ended() || self.source.window().contains(&b'\n'))
            && let Some((kind, length)) = self.peek(0, sheet)?
        {
            self.check_edge(sheet, kind, length)?;
        }
        Ok(())
    }

    fn check_edge(&self, sheet: &impl Sheet, kind: Kind, length: usize) -> Result<()> {
        let line = self.line(0, length);
        let is_row = |width| match kind {
            Kind::Numbers(1.., _) => line.is_good_row(sheet) && line.width(sheet) == Some(width),
            _ => kind == Kind::Row,
        };
        match self.edge {
            // Where boards have sizes, `1`, `10` and `1 1` are more likely the next one.
            Some(Edge::Sized(width)) if is_row(width) && (kind == Kind::Row || width > 2) => {
                let error = self
                    .source
                    .error("the board above has more rows than its size line says");
                Err(error.mend("correct the size, or put a blank line between boards"))
            }
            Some(Edge::OneLine { width, open_ended })
                if is_row(width) && (open_ended || !line.is_structured()) =>
            {
                Err(mixed_layout(&self.source.mark()))
            }
            _ => Ok(()),
        }
    }

    fn settle_size<S: Sheet>(&self, grid: &Grid<S>, span: Span, heading: &Heading) -> Result<Size> {
        let written = grid.size()?;
        let (is_flat, cells) = (written.rows() == 1, written.area());
        let side = cells.isqrt();
        let is_stated = heading
            .numbers
            .last()
            .is_some_and(|header| header.describes(written));
        match self.shape {
            Shape::Given(size) if size == written || is_flat && size.area() == cells => Ok(size),
            Shape::Given(size) => {
                Err(
                    InputError::new(format!("the board is {written}, but --size is {size}")).mend(
                        format!("write {} cells in one row, or correct --size", size.area()),
                    ),
                )
            }
            Shape::Unknown
                if S::DOUBTS_SQUARES
                    && is_flat
                    && span == Span::Row
                    && !is_stated
                    && side > 2
                    && side * side == cells =>
            {
                Err(InputError::new(format!(
                    "one row of {cells} cells may be a {side}x{side} board"
                ))
                .mend(format!(
                    "say which with --size {side}x{side} or --size 1x{cells}"
                )))
            }
            _ => Ok(written),
        }
    }

    /// Refuses a first board that stands alone below a larger count: the "count" is then more
    /// likely a wrong size or a bad row, and the answer would be for a misread board.
    fn check_lone_board(&mut self, size: Size) -> Result<()> {
        let worth_waiting = self
            .tally
            .unconfirmed_count()
            .is_some_and(|count| count.is_doubtful(size) || self.source.has_ended());
        if worth_waiting
            && self.ends_at(0)?
            && let Some(count) = self.tally.unconfirmed_count()
        {
            return Err(count.mismatch(size, "it is no count, since only one board follows; "));
        }
        Ok(())
    }
}

fn check_limits<S: Sheet>(header: &Header) -> Result<()> {
    let (first, second) = (header.first, header.second.unwrap_or(1));
    if first > limits::HEADER_NUMBER
        || first.saturating_mul(second) > S::LIMIT as u64 && header.second.is_some()
    {
        let (cells, boards) = (S::LIMIT, limits::HEADER_NUMBER);
        return Err(header.error(format!(
            "this size or count is too large: the limits are {cells} cells and {boards} boards"
        )));
    }
    Ok(())
}

fn check_title<S: Sheet>(heading: &Heading, grid: &Grid<S>) -> Result<()> {
    match &heading.title {
        Some((title, mark)) if Line(title.as_bytes()).holds_row(grid.sheet(), grid.width()) => {
            let error =
                mark.error("this line may be a title, or the first row with text beside it");
            Err(error.mend("put the title and the row on lines of their own, or reword the title"))
        }
        _ => Ok(()),
    }
}

fn title_without_board(title: &Mark) -> InputError {
    let error =
        title.error("this line is no row of cells, and as a title it has no board below it");
    error.mend("a board has one title line at most; if this is a row, say what its symbols mean with --symbols or --states")
}

fn mixed_layout(mark: &Mark) -> InputError {
    let error = mark.error("this line may be a new board, or more rows of the board above");
    error.mend("split a board's rows only by line ends or only by / and |, and put a blank line between boards")
}
