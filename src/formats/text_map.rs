//! Any map of symbols: those of the plan file, and those that the options give a meaning.

use super::symbol_map::{self, Refusal};
use super::text::quoted;
use super::{Format, ReadOptions, Reading, Role};
use crate::error::{Error, Result};
use crate::message::Hint;
use crate::plan::{Camera, Kind, Symbol};

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Reading> {
    let mut legend = Symbol::built_in();
    for (name, role) in &options.legend {
        let symbol = Symbol { person: *role == Role::Person, listed: true, ..Symbol::new(name, role.kind()) };
        symbol_map::define(&mut legend, symbol)?;
    }
    let mut warnings = Vec::new();
    let rows = if legend[usize::from(Symbol::OUTSIDE)].kind == Kind::Outside { without_blank_ends(text) } else { text };
    let packed = separator(rows, options).map(|(separator, name)| {
        warnings.push(format!(
            "the {name} between the symbols are not cells; {} says otherwise",
            Hint::Legend.set(format!("\"{separator}=KIND\""))
        ));
        rows.replace(separator, "")
    });
    let rows = packed.as_deref().unwrap_or(rows);
    let mut plan = symbol_map::parse(rows, legend, &mut warnings).map_err(|Refusal { error, symbol }| {
        let Some(symbol) = symbol else { return error };
        let help = format!(
            "say what each stands for, as in {}",
            Hint::Legend.set(quoted(&format!("{symbol}=wall")).replace('`', "\""))
        );
        let symbol = if packed.is_some() { text.matches(symbol).next().unwrap_or(symbol) } else { symbol };
        error.on(text, symbol, "not in the legend").with_help(help)
    })?;
    let is_camera =
        |symbol: &Symbol| options.legend.iter().any(|(name, role)| *name == symbol.text && *role == Role::Camera);
    let cameras: Vec<bool> = plan.legend.iter().map(is_camera).collect();
    let places = || (0..plan.grid.len()).filter(|&at| cameras[usize::from(plan.grid[at])]);
    let mut found = Vec::new();
    found.try_reserve_exact(places().count()).map_err(|_| Error::limit("the cameras do not fit in memory"))?;
    found.extend(places().map(|at| Camera::new(plan.cell(at))));
    plan.cameras = found;
    Ok(Reading::new(Format::Text, vec![plan], warnings))
}

/// The symbols of a map in the order in which they come, up to `most`.
#[cfg(feature = "editor")]
pub(super) fn symbols(text: &str, options: &ReadOptions, most: usize) -> Vec<String> {
    let (rows, mut seen) = (without_blank_ends(text), rustc_hash::FxHashSet::default());
    let separator = separator(rows, options).map(|(separator, _)| separator.to_string());
    let all = rows.lines().flat_map(|row| unicode_segmentation::UnicodeSegmentation::graphemes(row, true));
    all.filter(|&symbol| Some(symbol) != separator.as_deref() && seen.insert(symbol))
        .take(most)
        .map(String::from)
        .collect()
}

/// The character that stands between every two symbols of `rows`, as a spreadsheet or a printed array has it, and its name.
fn separator(rows: &str, options: &ReadOptions) -> Option<(char, &'static str)> {
    let parts_symbols = |separator: char| {
        let alternates = |line: &str| {
            line.contains(separator) && line.chars().enumerate().all(|(at, c)| (c == separator) == (at % 2 == 1))
        };
        rows.lines().all(alternates) && !options.legend.iter().any(|(name, _)| name.starts_with(separator))
    };
    let separators = [(' ', "spaces"), (',', "commas"), (';', "semicolons"), ('\t', "tabs")];
    separators.into_iter().find(|&(separator, _)| parts_symbols(separator))
}

/// `text` from its first line that is not blank to its last.
fn without_blank_ends(text: &str) -> &str {
    let (first, last) = (text.len() - text.trim_start().len(), text.trim_end().len());
    let end = text[last..].find(['\r', '\n']).map_or(text.len(), |at| last + at);
    &text[text[..first].rfind('\n').map_or(0, |at| at + 1)..end]
}
