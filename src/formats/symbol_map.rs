//! Rows of symbols to a grid, by a legend.
//!
//! A symbol is one character as a reader sees it. Editors and systems spell some in more than one way
//! (Hangul as syllables or as letters, emoji with or without a variation selector), and all spellings match.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::numbers::cell_count;
use super::text::{counted, quoted};
use crate::error::{Error, Result};
use crate::plan::{Cell, Kind, Plan, Symbol};

const UNKNOWN: u16 = u16::MAX;

/// Unknown symbols are counted until there are this many kinds of them.
const MOST_LISTED: usize = 20;

/// Why rows do not make a plan.
pub(super) struct Refusal<'a> {
    pub(super) error: Error,
    /// The symbol at fault, a slice of the rows.
    pub(super) symbol: Option<&'a str>,
}

impl From<Error> for Refusal<'_> {
    fn from(error: Error) -> Self {
        Self { error, symbol: None }
    }
}

/// Puts `symbol` in `legend`, in place of a built-in one that is written the same.
pub(super) fn define(legend: &mut Vec<Symbol>, symbol: Symbol) -> Result<()> {
    let text = &symbol.text;
    if text.graphemes(true).take(2).count() != 1 || text.contains(|c: char| c.is_control() || is_line_separator(c)) {
        return Err(Error::input(format!("{} is not one visible character, so it cannot be a symbol", quoted(text))));
    }
    match legend.iter().take(usize::from(Symbol::PERSON) + 1).position(|old| old.text == symbol.text) {
        Some(at) => legend[at] = symbol,
        None if legend.len() < usize::from(UNKNOWN) => legend.push(symbol),
        None => return Err(Error::limit(format!("the legend passes the limit of {UNKNOWN} symbols"))),
    }
    Ok(())
}

fn is_line_separator(c: char) -> bool {
    matches!(c, '\u{2028}' | '\u{2029}')
}

/// The plan that `rows` draw. A short row ends in outside, with a warning if that opens floor to it.
pub(super) fn parse<'a>(
    rows: &'a str,
    mut legend: Vec<Symbol>,
    warnings: &mut Vec<String>,
) -> std::result::Result<Plan, Refusal<'a>> {
    let rows = rows.trim_end_matches(['\r', '\n']);
    let mut table = Table::new(&legend);
    let (mut ids, mut lengths, mut cols) = (Vec::new(), Vec::new(), 0);
    for line in rows.lines() {
        let start = ids.len();
        table.push_line(line, &mut ids)?;
        lengths.push((ids.len() - start) as u32);
        cols = cols.max(ids.len() - start);
        cell_count(lengths.len(), cols.max(1))?;
    }
    table.require_all_known()?;
    if ids.is_empty() {
        return Err(Error::input("the map has no cells").into());
    }
    if ids.len() == lengths.len() * cols {
        return Ok(Plan::new(lengths.len(), cols, ids, legend));
    }
    let outside = outside_id(&mut legend)?;
    let plan = Plan::new(lengths.len(), cols, padded(&ids, &lengths, cols, outside), legend);
    warnings.extend(opened_floor(&plan, &lengths));
    Ok(plan)
}

/// The place of a symbol for outside, which is added if the legend gave the space another meaning.
pub(super) fn outside_id(legend: &mut Vec<Symbol>) -> Result<u16> {
    if let Some(at) = legend.iter().position(|symbol| symbol.kind == Kind::Outside) {
        return Ok(at as u16);
    }
    let spare = spare_symbols(legend).next().unwrap_or_default();
    define(legend, Symbol { listed: true, ..Symbol::new(spare, Kind::Outside) })?;
    Ok(legend.len() as u16 - 1)
}

/// Symbols that `legend` does not use.
pub(super) fn spare_symbols(legend: &[Symbol]) -> impl Iterator<Item = String> + use<> {
    let taken: FxHashSet<String> = legend.iter().map(|symbol| plain_spelling(&symbol.text)).collect();
    let letters = ['_', '~'].into_iter().chain('A'..='Z').chain('a'..='z').chain('À'..='ʯ').chain('一'..='鿿');
    let letters = letters.chain('가'..='힣').chain('\u{20000}'..='\u{2a6df}');
    letters.map(String::from).filter(move |text| !taken.contains(text))
}

/// Copies of a legend's symbols under spare letters, each made once.
pub(super) struct Twins<Purpose> {
    spare: Box<dyn Iterator<Item = String>>,
    made: FxHashMap<(u16, Purpose), u16>,
}

impl<Purpose: Eq + Hash + Copy> Twins<Purpose> {
    pub(super) fn new(legend: &[Symbol]) -> Self {
        Self { spare: Box::new(spare_symbols(legend)), made: FxHashMap::default() }
    }

    /// The place in `legend` of the twin of `id` for `purpose`. A new one gets the `change` first.
    pub(super) fn of(
        &mut self,
        legend: &mut Vec<Symbol>,
        id: u16,
        purpose: Purpose,
        change: impl FnOnce(&mut Symbol),
    ) -> Result<u16> {
        if let Some(&twin) = self.made.get(&(id, purpose)) {
            return Ok(twin);
        }
        let mut twin =
            Symbol { text: self.spare.next().unwrap_or_default(), listed: true, ..legend[usize::from(id)].clone() };
        change(&mut twin);
        define(legend, twin)?;
        Ok(*self.made.entry((id, purpose)).or_insert(legend.len() as u16 - 1))
    }
}

fn padded(mut ids: &[u16], lengths: &[u32], cols: usize, outside: u16) -> Vec<u16> {
    let mut grid = vec![outside; lengths.len() * cols];
    for (row, &length) in grid.chunks_mut(cols).zip(lengths) {
        let (own, rest) = ids.split_at(length as usize);
        row[..own.len()].copy_from_slice(own);
        ids = rest;
    }
    grid
}

fn opened_floor(plan: &Plan, lengths: &[u32]) -> Option<String> {
    let floor_beside = |cell: Cell| cell.neighbours().into_iter().find(|&near| plan.kind(near) == Kind::Floor);
    let mut opened = (0..).zip(lengths).filter_map(|(row, &length)| {
        Some((row, (length as i32..plan.cols as i32).find_map(|col| floor_beside(Cell::new(row, col)))?))
    });
    let (row, floor) = opened.next()?;
    let others = match opened.count() {
        0 => String::new(),
        count => format!(", as with {}", counted(count, "more short row")),
    };
    Some(format!("row {row} of the map is short, which opens the floor at {floor} to the outside{others}"))
}

/// Looks symbols up, and counts those that are not in the legend.
struct Table<'a> {
    ascii: [u16; 256],
    spellings: FxHashMap<String, u16>,
    /// By code point, for the characters met so far: whether it joins neither a letter nor itself.
    alone: Vec<Option<bool>>,
    /// Each one's first use, and its count.
    unknown: Vec<(&'a str, usize)>,
}

impl<'a> Table<'a> {
    fn new(legend: &[Symbol]) -> Self {
        let mut table =
            Self { ascii: [UNKNOWN; 256], spellings: FxHashMap::default(), alone: Vec::new(), unknown: Vec::new() };
        for (id, symbol) in (0..).zip(legend) {
            if let &[byte] = symbol.text.as_bytes() {
                table.ascii[usize::from(byte)] = id;
            }
            table.spellings.entry(plain_spelling(&symbol.text)).or_insert(id);
            table.spellings.insert(symbol.text.clone(), id);
        }
        table
    }

    fn push_line(&mut self, line: &'a str, ids: &mut Vec<u16>) -> std::result::Result<(), Refusal<'a>> {
        let start = ids.len();
        if line.is_ascii() {
            cell_count(1, line.len())?;
            ids.extend(line.bytes().map(|byte| self.ascii[usize::from(byte)]));
            for col in 0..if ids[start..].contains(&UNKNOWN) { line.len() } else { 0 } {
                if ids[start + col] == UNKNOWN {
                    self.count_unknown(&line[col..=col])?;
                }
            }
            return Ok(());
        }
        let mut rest = line;
        while let Some(symbol) = self.first_symbol(rest) {
            self.push_symbol(symbol, ids)?;
            cell_count(1, ids.len() - start)?;
            rest = &rest[symbol.len()..];
        }
        Ok(())
    }

    /// Segmenting is slow, and needless between two characters that join with no neighbour.
    fn first_symbol<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let mut characters = text.chars();
        let first = characters.next()?;
        if self.stands_alone(first) && characters.next().is_none_or(|next| self.stands_alone(next)) {
            return Some(&text[..first.len_utf8()]);
        }
        text.graphemes(true).next()
    }

    fn stands_alone(&mut self, character: char) -> bool {
        let at = character as usize;
        if self.alone.len() <= at {
            self.alone.resize(at + 1, None);
        }
        *self.alone[at]
            .get_or_insert_with(|| String::from_iter(['a', character, character, 'a']).graphemes(true).count() == 4)
    }

    fn push_symbol(&mut self, symbol: &'a str, ids: &mut Vec<u16>) -> std::result::Result<(), Refusal<'a>> {
        let id = |text: &str| self.spellings.get(text).copied();
        let parts = || symbol.matches(|_| true).map(id);
        if let Some(id) = id(symbol) {
            ids.push(id);
        } else if let Some((_, count)) = self.unknown.iter_mut().find(|(known, _)| *known == symbol) {
            ids.push(UNKNOWN);
            *count += 1;
        } else if parts().all(|part| part.is_some()) {
            // Symbols of their own that happen to join when written side by side.
            ids.extend(parts().flatten());
        } else if let Some(id) = id(&plain_spelling(symbol)) {
            self.spellings.insert(symbol.to_owned(), id);
            ids.push(id);
        } else {
            ids.push(UNKNOWN);
            self.count_unknown(symbol)?;
        }
        Ok(())
    }

    fn count_unknown(&mut self, symbol: &'a str) -> std::result::Result<(), Refusal<'a>> {
        match self.unknown.iter_mut().find(|(known, _)| *known == symbol) {
            Some((_, count)) => *count += 1,
            None => self.unknown.push((symbol, 1)),
        }
        if self.unknown.len() > MOST_LISTED { self.require_all_known() } else { Ok(()) }
    }

    fn require_all_known(&self) -> std::result::Result<(), Refusal<'a>> {
        let Some(&(first, _)) = self.unknown.first() else { return Ok(()) };
        let message = if self.unknown.len() > MOST_LISTED {
            let list: Vec<_> = self.unknown.iter().map(|(symbol, _)| quoted(symbol)).collect();
            format!("the map has many symbols that are not in the legend, such as {}", list.join(", "))
        } else {
            let entry = |&(symbol, count): &(&str, usize)| format!("{} ({})", quoted(symbol), counted(count, "cell"));
            let list: Vec<_> = self.unknown.iter().map(entry).collect();
            format!("unknown symbol{} in the map: {}", if list.len() == 1 { "" } else { "s" }, list.join(", "))
        };
        Err(Refusal { error: Error::input(message), symbol: Some(first) })
    }
}

pub(crate) fn plain_spelling(symbol: &str) -> String {
    symbol.chars().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}')).nfc().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::trials;

    #[test]
    fn the_short_cut_finds_the_symbols_that_segmenting_does() {
        let characters: Vec<char> =
            "a#é가각\u{1100}\u{1161}\u{11a8}\u{301}\u{200d}\u{fe0f}\u{600}क\u{94d}\u{93e}🇰🇷👩🏽─\t".chars().collect();
        let mut table = Table::new(&[]);
        trials(3000, |rng| {
            let text: String = (0..rng.u8(..5)).filter_map(|_| rng.choice(&characters)).collect();
            assert_eq!(table.first_symbol(&text), text.graphemes(true).next(), "{text:?}");
        });
    }
}
