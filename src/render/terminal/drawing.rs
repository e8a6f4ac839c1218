//! A plan as rows of characters, with row and column numbers and a legend of the symbols used.
//!
//! A cell takes two columns where they fit, which makes it about square, and else one.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use anstyle::Style;

use super::Screen;
use super::marks::Mark;
use crate::plan::{Cell, Plan};

/// A taller drawing would only push the summary out of sight.
const MAX_ROWS: usize = 200;

/// One drawn cell.
#[derive(Debug, Clone, Copy)]
struct Tile {
    mark: Mark,
    /// In place of the mark's own symbol.
    symbol: Option<char>,
    /// The second column, where there is one.
    beside: char,
}

/// A picture in characters. Shown, it is the grid and its legend, or a hint if it does not fit.
#[derive(Debug)]
pub(crate) struct Drawing<'a> {
    plan: &'a Plan,
    screen: Screen,
    /// The rings of outside around the grid: 1 where routes may leave it, else 0.
    margin: usize,
    /// Row by row, the margin included.
    tiles: Vec<Tile>,
}

impl<'a> Drawing<'a> {
    /// The bare `plan`, on which `paint` then draws if it fits the screen.
    pub(super) fn new(plan: &'a Plan, screen: Screen, margin: usize, paint: impl FnOnce(&mut Self)) -> Self {
        let mut drawing = Self { plan, screen, margin, tiles: Vec::new() };
        if drawing.columns_needed(1) <= screen.width && plan.rows <= MAX_ROWS {
            let cells =
                drawing.span(plan.rows).flat_map(|row| drawing.span(plan.cols).map(move |col| Cell::new(row, col)));
            drawing.tiles =
                cells.map(|cell| Tile { mark: Mark::of(plan.kind(cell)), symbol: None, beside: ' ' }).collect();
            paint(&mut drawing);
        }
        drawing
    }

    pub(super) fn mark_at(&self, cell: Cell) -> Option<Mark> {
        self.index(cell).map(|index| self.tiles[index].mark)
    }

    pub(super) fn mark(&mut self, cell: Cell, mark: Mark) {
        self.mark_with(cell, mark, None, ' ');
    }

    /// Marks `cell` with another `symbol` than the mark's first, and with a character `beside` it.
    pub(super) fn mark_with(&mut self, cell: Cell, mark: Mark, symbol: Option<char>, beside: char) {
        if let Some(index) = self.index(cell) {
            self.tiles[index] = Tile { mark, symbol, beside };
        }
    }

    /// The numbers of `count` rows or columns and of the margin.
    fn span(&self, count: usize) -> std::ops::Range<i32> {
        -(self.margin as i32)..(count + self.margin) as i32
    }

    fn stride(&self) -> usize {
        self.plan.cols + 2 * self.margin
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let inside = self.span(self.plan.rows).contains(&cell.row) && self.span(self.plan.cols).contains(&cell.col);
        let shifted = |at: i32| (at + self.margin as i32) as usize;
        inside.then(|| shifted(cell.row) * self.stride() + shifted(cell.col))
    }

    fn label_width(&self) -> usize {
        self.plan.rows.saturating_sub(1).to_string().len()
    }

    fn columns_needed(&self, cell_width: usize) -> usize {
        self.label_width() + 1 + cell_width * self.stride()
    }

    fn uses_jailbreak_symbols(&self) -> bool {
        self.screen.contest && self.margin > 0 && self.plan.cameras.is_empty()
    }

    fn column_numbers(&self, cell_width: usize) -> String {
        let every = if cell_width == 2 && self.plan.cols <= 10 { 1 } else { 10 / cell_width };
        let numbers = (0..self.plan.cols).step_by(every).map(|col| format!("{col:<0$}", every * cell_width));
        let mut line = " ".repeat(self.label_width() + 1 + self.margin * cell_width);
        for number in numbers {
            if line.len() + number.trim_end().len() <= self.screen.width {
                line += &number;
            }
        }
        line.trim_end().to_owned()
    }

    fn write_row(&self, out: &mut fmt::Formatter<'_>, tiles: &[Tile], cell_width: usize) -> fmt::Result {
        let end = tiles.iter().rposition(|tile| tile.mark != Mark::Outside).map_or(0, |last| last + 1);
        let mut style = Style::new();
        for (at, tile) in tiles[..end].iter().enumerate() {
            let look = tile.mark.look(self.uses_jailbreak_symbols());
            if look.style != style {
                write!(out, "{style:#}{}", look.style)?;
                style = look.style;
            }
            let symbol = tile.symbol.unwrap_or(char::from(look.symbols.as_bytes()[0]));
            out.write_char(symbol)?;
            let next = tiles[..end].get(at + 1).map(|next| next.mark);
            let joins_next = matches!(tile.mark, Mark::Wall | Mark::Glass) && next == Some(tile.mark);
            if cell_width == 2 && (next.is_some() || tile.beside != ' ') {
                out.write_char(if joins_next { symbol } else { tile.beside })?;
            }
        }
        writeln!(out, "{style:#}")
    }

    fn write_legend(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const GAP: &str = "   ";
        let used: BTreeSet<Mark> =
            self.tiles.iter().map(|tile| tile.mark).filter(|&mark| mark != Mark::Outside).collect();
        let mut filled = 0;
        for look in used.into_iter().map(|mark| mark.look(self.uses_jailbreak_symbols())) {
            let length = look.symbols.len() + 1 + look.meaning.len();
            let separator = match filled {
                0 => "",
                _ if filled + GAP.len() + length <= self.screen.width.min(100) => GAP,
                _ => "\n",
            };
            filled = if separator == GAP { filled + GAP.len() + length } else { length };
            write!(out, "{separator}{0}{1}{0:#} {2}", look.style, look.symbols, look.meaning)?;
        }
        writeln!(out)
    }

    fn write_hint(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = if self.plan.rows > MAX_ROWS {
            format!("it would take {} lines", self.plan.rows)
        } else {
            format!("it needs {} columns and has {}", self.columns_needed(1), self.screen.width)
        };
        writeln!(out, "No drawing: {cause}. Use -o map.svg for a picture.")
    }
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.tiles.is_empty() {
            return self.write_hint(out);
        }
        let cell_width = if self.columns_needed(2) <= self.screen.width { 2 } else { 1 };
        let (dim, label_width) = (Style::new().dimmed(), self.label_width());
        writeln!(out, "{dim}{}{dim:#}", self.column_numbers(cell_width))?;
        for (row, tiles) in self.span(self.plan.rows).zip(self.tiles.chunks(self.stride())) {
            let on_grid = (0..self.plan.rows as i32).contains(&row);
            if on_grid || tiles.iter().any(|tile| tile.mark != Mark::Outside) {
                write!(out, "{dim}{:>label_width$}{dim:#} ", if on_grid { row.to_string() } else { String::new() })?;
                self.write_row(out, tiles, cell_width)?;
            }
        }
        self.write_legend(out)
    }
}
