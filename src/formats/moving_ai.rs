//! A map of the Moving AI benchmarks: `type`, `height` and `width` lines, `map`, then rows of terrain letters.

use super::contest::{self, Lines, Size, words};
use super::numbers::cell_count;
use super::text::quoted;
use super::{Format, Reading};
use crate::error::{Error, Result};
use crate::plan::{Plan, Symbol};

pub(super) fn read(text: &str) -> Result<Reading> {
    let mut lines = Lines::new(text);
    let size = header(text, &mut lines)?;
    let mut grid = Vec::with_capacity(lines.bytes_left().min(size.rows * size.cols));
    for row in 0..size.rows {
        let line = lines.next().ok_or_else(|| size.missing_rows(text, contest::end(text), row))?;
        if let Some(letter) = line.matches(|letter| terrain(letter).is_none()).next() {
            let error = Error::input(format!("unknown terrain {} in row {}", quoted(letter), row + 1));
            return Err(error.on(text, letter, "expected . G S (ground), @ O T (obstacle) or W (water)"));
        }
        if line.len() != size.cols {
            return Err(size.wrong_length(text, line, row, line.len(), line.get(size.cols..)));
        }
        grid.extend(line.chars().filter_map(terrain));
    }
    if let Some(line) = lines.next() {
        return Err(size.extra_row(text, line));
    }
    Ok(Reading::new(Format::MovingAi, vec![Plan::new(size.rows, size.cols, grid, Symbol::built_in())], Vec::new()))
}

fn terrain(letter: char) -> Option<u16> {
    match letter {
        '.' | 'G' | 'S' => Some(Symbol::FLOOR),
        // The warehouse maps draw their shelves as trees.
        '@' | 'O' | 'T' => Some(Symbol::WALL),
        'W' => Some(Symbol::GLASS),
        _ => None,
    }
}

fn header<'a>(text: &'a str, lines: &mut Lines<'a>) -> Result<Size<'a>> {
    let (mut height, mut width) = (None, None);
    loop {
        let line = lines.next().unwrap_or_else(|| contest::end(text));
        let mut words = words(line);
        let key = words.next().filter(|key| key.len() < 10).unwrap_or_default().to_ascii_lowercase();
        match (key.as_str(), words.next(), words.next(), height.zip(width)) {
            ("type", Some(_), None, _) => {}
            ("height", Some(word), None, _) if height.is_none() => height = Some(word),
            ("width", Some(word), None, _) if width.is_none() => width = Some(word),
            ("map", None, _, Some((height, width))) => {
                let (rows, cols) = (contest::count(text, height, "rows")?, contest::count(text, width, "columns")?);
                cell_count(rows, cols).map_err(|error| error.on(text, height, ""))?;
                return Ok(Size { rows, cols, header: Some([height, width]) });
            }
            _ => return Err(Error::input("expected the lines `height N`, `width N` and then `map`").on(text, line, "")),
        }
    }
}
