//! The cells of one row, by what they hold: words, money and plain amounts.

use super::figures::amounts;
use super::headings::Key;
use super::sheet::Row;
use super::table::{Column, Table};
use super::{currency, folded, number, pattern};
use crate::formats::numbers::Bounds;
use crate::formats::text::quoted;

pub(super) const METRES: &[(&str, f64)] =
    &[("m", 1.0), ("ft", 0.3048), ("yd", 0.9144), ("km", 1e3), ("cm", 0.01), ("mm", 1e-3), ("in", 0.0254)];

/// Why a row, or one value of it, is not used.
#[derive(Debug, Clone)]
pub(super) struct Fault {
    /// The column at fault.
    pub(super) at: usize,
    pub(super) cause: String,
}

pub(super) type Read<T> = Result<T, Fault>;

/// A cell that says something.
pub(super) struct Cell<'a> {
    pub(super) column: &'a Column,
    pub(super) raw: &'a str,
    /// [Folded](folded), with its numbers [spelt out](number::spelt_out).
    pub(super) text: String,
}

impl Cell<'_> {
    /// As in "the price `POA` is no number".
    pub(super) fn fault(&self, noun: &str, cause: &str) -> Fault {
        Fault { at: self.column.at, cause: format!("the {noun} {} {cause}", quoted(self.raw)) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    pub(super) table: &'a Table<'a>,
    pub(super) row: &'a Row,
}

impl<'a> Cells<'a> {
    /// The cells of `key` that are not blank, the best first.
    pub(super) fn all(self, key: Key) -> impl Iterator<Item = Cell<'a>> {
        let cells = self.table.columns(key).map(move |column| {
            let raw = self.row.cell(column.at);
            Cell { column, raw, text: number::spelt_out(&folded(&raw[..raw.floor_char_boundary(1000)])) }
        });
        let blank = ["", "-", "--", "/", "n/a", "na", "n.a.", "k.a.", "null", "nan", "없음"];
        cells.filter(move |cell| !blank.contains(&cell.text.as_str()))
    }

    pub(super) fn first(self, key: Key) -> Option<Cell<'a>> {
        self.all(key).next()
    }

    pub(super) fn fault(self, cause: impl Into<String>) -> Fault {
        Fault { at: self.table.names().at, cause: cause.into() }
    }

    /// A sum of money in whole cents, and its currency.
    pub(super) fn money(self, key: Key, noun: &str) -> Read<Option<(f64, Option<String>)>> {
        let Some(cell) = self.first(key) else { return Ok(None) };
        let no_number = || cell.fault(noun, "is not one number");
        let plain = pattern!(
            r"(?i)\*+$|\s*\(?(netto|net|each|/ ?(ea|pc|stk)\.?|(ex|excl|zzgl)\.? ?(vat|mwst\.?)|vat ?별도)\)?$"
        )
        .replace(cell.raw, "");
        // Accountants put a dash after the sign for nothing.
        if !number::has_digit(&plain) && currency::of(plain.trim_matches(['-', '–', ' '])).is_some() {
            return Ok(None);
        }
        let (digits, unit) = number::split(&plain).ok_or_else(no_number)?;
        let own = (!unit.is_empty()).then(|| currency::of(&unit).ok_or_else(no_number)).transpose()?;
        let stated = self.first(Key::Currency).and_then(|cell| currency::of(cell.raw));
        let currency = stated.filter(|stated| own.iter().all(|own| !currency::differ(own, stated))).or(own);
        let currency = currency.or_else(|| self.table.currency(cell.column));
        let value = match (number::value(&digits, None), number::value(&digits, cell.column.mark)) {
            (Err(Some([_, large])), _) if currency.as_deref().is_some_and(currency::has_no_cents) => large,
            // No camera costs 1.299, whatever the other cells show.
            (Err(Some([small, large])), by_mark) if !by_mark.is_ok_and(|value| value >= 10.0) => {
                return Err(cell.fault(noun, &format!("may mean {large} or {small}")));
            }
            (_, by_mark) => by_mark.map_err(|_| no_number())?,
        };
        let cents = (value * 100.0 + 1e-6).round() / 100.0;
        let is_allowed = (0.0..=Bounds::PRICE.most).contains(&value);
        if is_allowed { Ok(Some((cents, currency))) } else { Err(cell.fault(noun, "is not from 0 to 40000000")) }
    }

    /// The least and the greatest amount in the first cell of `key` that has a number.
    pub(super) fn amount(self, key: Key, noun: &str, units: &[(&str, f64)]) -> Read<Option<(Cell<'a>, [f64; 2])>> {
        let Some(cell) = self.all(key).find(|cell| number::has_digit(&cell.text)) else { return Ok(None) };
        let found = amounts(&cell.text, &cell.column.heading.text, units, cell.column.mark);
        let found = found.ok_or_else(|| cell.fault(noun, &format!("is no number of {}", units[0].0)))?;
        let ends =
            found.iter().map(|span| [span.0, span.1]).reduce(|all, own| [all[0].min(own[0]), all[1].max(own[1])]);
        Ok(ends.map(|ends| (cell, ends.map(|end| (end * 1e3).round() / 1e3))))
    }

    /// A setting that an installer chooses, if it is one number from `least` to `most`.
    pub(super) fn setting(self, key: Key, noun: &str, [least, most]: [f64; 2]) -> Read<Option<f64>> {
        let Some(cell) = self.first(key) else { return Ok(None) };
        let value = match key {
            Key::Tilt | Key::Step => number::split(&cell.text)
                .filter(|(_, unit)| ["", "°", "deg", "degrees"].contains(&unit.as_str()))
                .and_then(|(digits, _)| number::value(&digits, Some('.')).ok()),
            _ => self
                .amount(key, noun, METRES)?
                .map(|(_, ends)| ends)
                .filter(|ends| ends[0] == ends[1])
                .map(|ends| ends[0]),
        };
        let fault = || cell.fault(noun, &format!("is not one number from {least} to {most}"));
        value.filter(|value| (least..=most).contains(value)).map(Some).ok_or_else(fault)
    }

    /// Whether it may hang outdoors, if a column or else its description says.
    pub(super) fn outdoor(self) -> Option<bool> {
        let by_words = |text: &str| {
            let sealed = pattern!(r"\bip ?-?(\d)(\d)").captures(text).map(|code| &code[1] >= "5" && &code[2] >= "5");
            let outdoors =
                pattern!(r"outdoor|exterior|weather|au(ß|ss)en|^both|extérieur|실외|옥외|실내 ?/?외").is_match(text);
            let indoors = pattern!(r"indoor|interior|innen|intérieur|실내|옥내").is_match(text);
            let is_denied = pattern!(r"\b(not?|non|nicht|kein)\b|불가").is_match(text);
            if outdoors || indoors { Some(outdoors && !is_denied) } else { sealed }
        };
        let stated = self.all(Key::Environment).find_map(|cell| {
            let stem = cell.column.heading.stem.as_str();
            let is_yes = pattern!("^(yes|y|true|1|ja|j|x|o|예|지원|[✓✔●•○√])$").is_match(&cell.text);
            let is_no = pattern!("^(no|n|false|0|nein|아니오|아니요|미지원|[✗✘])$").is_match(&cell.text);
            // In Korean lists O is yes and X is no.
            let is_yes = is_yes && (cell.text != "x" || !stem.starts_with(|letter| letter > '\u{1100}'));
            match (is_yes || is_no || cell.text == "x", cell.text.as_str()) {
                (true, _) if stem == "indoor" => Some(!is_yes),
                (true, _) => pattern!("^(outdoor(r.*)?|weatherproof|au(ß|ss)en(bereich)?|실외|옥외|방수)$")
                    .is_match(stem)
                    .then_some(is_yes),
                (false, "in" | "out" | "in/out") => Some(cell.text != "in"),
                (false, text) => by_words(text).or_else(|| by_words(&format!("ip{text}"))),
            }
        });
        stated
            .or_else(|| self.all(Key::Category).chain(self.all(Key::Description)).find_map(|cell| by_words(&cell.text)))
    }

    /// Whether its cell of `key` calls it something other than a camera. The last noun of the first phrase tells.
    pub(super) fn is_accessory(self, key: Key) -> bool {
        let noun = pattern!(
            r"(?x) (camera|kamera|카메라|dome|bullet|turret|fisheye|\bptz\b)
            | bracket | \bmounts?\b | adapt[eo]r | junction | back\ ?box | recorder | \b[ndx]vr | \bswitch | injector | illuminator
            | monitor\b | licen[cs]e\b\s*$ | accessor | \bcable | decoder | encoder | ^lens(es)?\b | ^objektive?\b | ^렌즈$
            | halter | rekorder | zubehör | anschlussbox | strahler | lizenz | 브라켓 | 브래킷 | 녹화기 | 저장장치 | 액세서리 | 악세사리"
        );
        self.all(key).any(|cell| {
            let phrase =
                pattern!(r"[,;(+]|\s(for|with|w/|incl\.?|für|mit|inkl\.?)\s").split(&cell.text).next().unwrap_or("");
            noun.captures_iter(phrase).last().is_some_and(|last| last.get(1).is_none())
        })
    }
}
