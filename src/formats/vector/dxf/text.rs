//! The text of a DXF, line by line, each where it lies on the sheet.

use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS};
use kurbo::{Affine, Point, Vec2};

use super::curves::plane;
use super::tags::Record;
use crate::formats::vector::label::{Label, length_of};

/// From one line of a paragraph to the next, in heights of a capital.
const LINE_PITCH: f64 = 5.0 / 3.0;

/// The lines that `entity` writes, if it is of a kind that does.
pub(super) fn labels(entity: Record) -> Option<Vec<Label>> {
    match entity.kind() {
        "TEXT" => Some(vec![line(entity, 73)]),
        "ATTRIB" => Some(Vec::from_iter((!entity.has_flag(70, 1)).then(|| line(entity, 74)))),
        "MTEXT" => Some(paragraphs(entity)),
        "MULTILEADER" | "MLEADER" => Some(callout(entity)),
        _ => None,
    }
}

/// A single line, whose upright alignment has the code `upright`.
fn line(entity: Record, upright: i16) -> Label {
    let (text, height) = (unformatted(&plain(entity.text(1)), false), entity.number(40));
    let (across, up) = (entity.number(72) as i64, entity.number(upright) as i64);
    let start = entity.point(10);
    // The second point counts only for text that is not set from the left of its baseline.
    let anchor = entity.points(11).pop().filter(|_| (across, up) != (0, 0)).unwrap_or(start);
    let label = if matches!(across, 3 | 5) && anchor != start {
        let (width, way) = (start.distance(anchor), (anchor - start).normalize());
        Label { group: 0, text, at: start.midpoint(anchor) + way.turn_90() * height / 2.0, way, width, height }
    } else {
        let width = length_of(&text) * height * entity.number_or(41, 1.0);
        let right = match across {
            1 | 4 => 0.0,
            2 => -0.5,
            _ => 0.5,
        };
        let above = match up {
            _ if across == 4 => 0.0,
            2 => 0.0,
            3 => -0.5,
            _ => 0.5,
        };
        let [backward, upside_down] = [2, 4].map(|flag| if entity.has_flag(71, flag) { -1.0 } else { 1.0 });
        let turn = Affine::rotate(entity.number(50).to_radians()).then_translate(anchor.to_vec2());
        Label::level(text, Point::new(right * width, above * height), width, height)
            .placed(turn.pre_scale_non_uniform(backward, upside_down))
    };
    label.placed(plane(entity))
}

fn paragraphs(entity: Record) -> Vec<Label> {
    let rich = plain(&entity.each(3).chain(entity.each(1)).map(|tag| tag.text).collect::<String>());
    let (height, column) = (entity.number(40), entity.number(41));
    // Top left, top centre and so on, row by row.
    let corner = (entity.number_or(71, 1.0) as usize).clamp(1, 9) - 1;
    let [across, down] = [corner % 3, corner / 3].map(|place| place as f64 / 2.0);
    let justified = [("ql", 0.0), ("qc", 0.5), ("qr", 1.0)].into_iter().find(|(code, _)| {
        rich.split("\\p").skip(1).any(|rest| rest.split(';').next().is_some_and(|codes| codes.contains(code)))
    });
    let justified = justified.map_or(across, |(_, share)| share);
    let lines = Vec::from_iter(unformatted(&rich, true).split('\n').map(str::to_owned));
    // A line that is longer than the column wraps, and takes several rows.
    let size = |text: &str| match length_of(text) * height {
        width if column > 0.0 && width > column && text.trim().contains(' ') => {
            (column, (width / column).ceil().min(text.split_whitespace().count() as f64))
        }
        width => (width, 1.0),
    };
    let pitch = LINE_PITCH * height * entity.number_or(44, 1.0);
    let depth = |rows: f64| height + pitch * (rows - 1.0);
    let whole = lines.iter().map(|text| size(text).0).fold(column, f64::max);
    let mut top = down * depth(lines.iter().map(|text| size(text).1).sum());
    let given = entity.points(11).pop().map(Point::to_vec2).filter(|way| way.hypot() > 0.0);
    let way = given
        .unwrap_or_else(|| (plane(entity) * Vec2::from_angle(entity.number(50).to_radians()).to_point()).to_vec2());
    let place = Affine::rotate(way.atan2())
        .then_translate(entity.point(10).to_vec2())
        .pre_scale_non_uniform(1.0, plane(entity).determinant().signum());
    let label = |text: String| {
        let (width, rows) = size(&text);
        let at = Point::new(justified * (whole - width) + width / 2.0 - across * whole, top - depth(rows) / 2.0);
        top -= pitch * rows;
        Label::level(text, at, width, height).placed(place)
    };
    lines.into_iter().map(label).collect()
}

/// The text of a leader speaks of what its arrow points at, so it is put there.
fn callout(entity: Record) -> Vec<Label> {
    let mut parts = entity.parts(304);
    let Some(words) = parts.next().filter(|part| part.kind() != "LEADER_LINE{") else { return Vec::new() };
    let (tip, height) = (parts.next().map_or(words.point(12), |line| line.point(10)), entity.number(41));
    let lines = unformatted(&plain(words.kind()), true);
    let label = |text: &str| Label::level(text.to_owned(), tip, length_of(text) * height, height);
    lines.split('\n').map(label).collect()
}

/// `text` with each `\U+00E9` and `\M+3BAAE` as its character. The format allows no name or piece of text this long.
pub(super) fn plain(text: &str) -> String {
    let number = |digits: Option<&str>| u16::from_str_radix(digits?, 16).ok();
    let escaped = |piece: &str| match piece.get(..2)? {
        "U+" => Some((char::from_u32(number(piece.get(2..6))?.into())?.to_string(), 6)),
        "M+" => {
            let pages = [("1", SHIFT_JIS), ("2", BIG5), ("3", EUC_KR), ("5", GBK)];
            let (_, page) = pages.into_iter().find(|(digit, _)| piece.get(2..3) == Some(digit))?;
            Some((page.decode_without_bom_handling(&number(piece.get(3..7))?.to_be_bytes()).0.into_owned(), 7))
        }
        _ => None,
    };
    let mut pieces = text[..text.floor_char_boundary(2049)].split('\\');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |done, piece| match escaped(piece) {
        Some((letter, length)) => done + &letter + &piece[length..],
        None => done + "\\" + piece,
    })
}

/// The words of a text, without the codes for underlining or, in `is_rich` text, for fonts and paragraphs.
fn unformatted(text: &str, is_rich: bool) -> String {
    let codes = [("%%u", ""), ("%%o", ""), ("%%d", "°"), ("%%c", "⌀"), ("%%p", "±")];
    let replace =
        |text: String, (code, sign): (&str, &str)| text.replace(code, sign).replace(&code.to_uppercase(), sign);
    let text = codes.into_iter().fold(text.to_owned(), replace);
    let (mut words, mut letters) = (String::new(), text.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '{' | '}' if is_rich => {}
            '\\' if is_rich => match letters.next() {
                Some('P' | 'N') => words.push('\n'),
                Some('~') => words.push(' '),
                Some('S') => words.extend(letters.by_ref().take_while(|&end| end != ';').filter(|&part| part != '^')),
                Some('L' | 'l' | 'O' | 'o' | 'K' | 'k') | None => {}
                Some(escaped @ ('\\' | '{' | '}')) => words.push(escaped),
                Some(_) => _ = letters.find(|&end| end == ';'),
            },
            _ => words.push(letter),
        }
    }
    words
}
