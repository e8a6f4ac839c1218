//! Numbers as spreadsheets show them: with a decimal point or comma, marks between thousands, and a unit.

use unicode_normalization::UnicodeNormalization;

use super::pattern;

/// The number in `cell` as it is written, and the word or sign before or after it. `None` if there is not just one.
pub(super) fn split(cell: &str) -> Option<(String, String)> {
    let cell: String = cell.nfkc().collect();
    let first = cell.find(|character: char| character.is_ascii_digit())?;
    let end = cell.rfind(|character: char| character.is_ascii_digit())? + 1;
    // The point of "Fr.5" belongs to the word, and that of ".5" to the number.
    let is_word = cell[..first].strip_suffix('.').is_some_and(|word| word.ends_with(char::is_alphabetic));
    let start = if is_word { first } else { cell[..first].trim_end_matches(['.', ',', '-', '+']).len() };
    let after = [",-", ".-", ",–", ".–"].iter().find_map(|no_cents| cell[end..].strip_prefix(no_cents));
    let (before, after) = (cell[..start].trim(), after.unwrap_or(&cell[end..]).trim());
    (before.is_empty() || after.is_empty()).then(|| (cell[start..end].to_owned(), format!("{before}{after}")))
}

/// Lower-case `text` with `103` for a spreadsheet's `1.03e+02`, and `4` for its `4.0` or `4,00`.
pub(super) fn spelt_out(text: &str) -> String {
    let plain = |found: &regex_lite::Captures| {
        let value = found[0].replace(',', ".").parse::<f64>().ok().filter(|value| (0.0..1e15).contains(value));
        value.map_or_else(|| found[0].to_owned(), |value| value.to_string())
    };
    pattern!(r"\b\d+([.,]\d+)?e[+-]\d+|^\d+([.,]\d+)?e\d+$|^\d+[.,]00?$").replace_all(text, plain).into_owned()
}

/// What `digits` mean if the decimal mark is a point, and if it is a comma.
pub(super) fn readings(digits: &str) -> [Option<f64>; 2] {
    [('.', ','), (',', '.')].map(|(mark, other)| {
        let (whole, fraction) = digits.split_once(mark).map_or((digits, None), |(whole, rest)| (whole, Some(rest)));
        let groups: Vec<&str> = whole.split([other, ' ', '\'', '’']).collect();
        let (first, last) = (groups[0].trim_start_matches(['-', '+']), groups[groups.len() - 1]);
        // India puts two digits in each group but the last.
        let is_grouped = (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && groups[1..].iter().all(|group| (2..=3).contains(&group.len()))
            && last.len() == 3;
        let plain = groups.concat() + &fraction.map(|fraction| format!(".{fraction}")).unwrap_or_default();
        plain.parse().ok().filter(|_| groups.len() == 1 || is_grouped)
    })
}

/// The decimal mark of a column, if some of its `cells` can be read in only one way, and they agree.
pub(super) fn decimal_mark<'a>(cells: impl Iterator<Item = &'a str>) -> Option<char> {
    let mut marks = cells.filter_map(|cell| match readings(&split(cell)?.0) {
        [Some(_), None] => Some('.'),
        [None, Some(_)] => Some(','),
        _ => None,
    });
    marks.next().filter(|&first| marks.all(|mark| mark == first))
}

pub(super) fn has_digit(cell: &str) -> bool {
    cell.chars().any(char::is_numeric)
}

/// What `digits` mean in a column whose decimal `mark` may be known. Of two readings, the error has both.
pub(super) fn value(digits: &str, mark: Option<char>) -> Result<f64, Option<[f64; 2]>> {
    match (readings(digits), mark) {
        ([None, None], _) => Err(None),
        ([Some(only), None] | [None, Some(only)], _) | ([Some(only), _], Some('.')) | ([_, Some(only)], Some(_)) => {
            Ok(only)
        }
        ([Some(one), Some(other)], None) if one == other => Ok(one),
        ([Some(one), Some(other)], None) => Err(Some([one.min(other), one.max(other)])),
    }
}
