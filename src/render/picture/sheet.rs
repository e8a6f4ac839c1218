//! One whole SVG document: a heading, the floors, their legend, and the plot if there is one.

use kurbo::{Affine, Rect};

use super::lenses::LensView;
use super::lettering::{FAMILIES, Lettering};
use super::list::{DisplayList, Figure, Key};
use super::paint::Paint;
use super::palette::{INK, MUTED, WHITE};
use super::plot::{PLOT_HEIGHT, plot};
use super::through::VIEW_SIZE;
use super::writing::Type;
use crate::analysis::CameraAnswer;

const MARGIN: f64 = 24.0;
const MOST_FOOTNOTES: usize = 30;

/// The pixels between two views through lenses, and those for the words under one.
const CARD_GAP: f64 = 14.0;
const CARD_WORDS: f64 = 58.0;

/// A floor, and its name if there are others.
pub(in crate::render) type Titled = (Option<String>, DisplayList);

/// Things set one under the other.
struct Column {
    content: Vec<Figure>,
    width: f64,
    height: f64,
}

/// Each of `floors` is under its name, if it has one. Then come some `views` of a `count`, and the `curve` of an
/// answer.
pub(super) fn sheet(
    [headline, details]: [&str; 2],
    floors: Vec<Titled>,
    (views, count): (Vec<LensView>, usize),
    curve: Option<&CameraAnswer>,
    lettering: &Lettering,
) -> String {
    let width = floors.iter().map(|(_, floor)| floor.width).fold(0.0, f64::max);
    let mut column = Column { content: Vec::new(), width, height: 18.0 };
    column.paragraph(headline, Type::new(19.0, INK).bold(), 27.0);
    column.paragraph(details, Type::new(13.0, MUTED), 19.0);
    column.height += 6.0;
    let (mut keys, mut footnotes) = (Vec::<Key>::new(), Vec::new());
    for (name, mut floor) in floors {
        name.iter().for_each(|name| column.paragraph(name, Type::new(15.0, INK).bold(), 30.0));
        column.block(floor.figure(), floor.height);
        floor.keys.retain(|key| keys.iter().all(|known| known.text != key.text));
        keys.extend(floor.keys);
        footnotes.extend(floor.footnotes);
    }
    column.legend(keys);
    if !footnotes.is_empty() {
        let more = footnotes.split_off(footnotes.len().min(MOST_FOOTNOTES)).len();
        footnotes.extend((more > 0).then(|| format!("and {more} more")));
        column.paragraph(&format!("No room for a label: {}.", footnotes.join("; ")), Type::new(12.0, MUTED), 18.0);
    }
    if !views.is_empty() {
        let some = if views.len() < count { format!(": {} of {count}", views.len()) } else { String::new() };
        column.height += 10.0;
        column.paragraph(&format!("Through each lens{some}"), Type::new(15.0, INK).bold(), 34.0);
        column.cards(views, lettering);
    }
    if let Some(answer) = curve {
        column.height += 18.0;
        column.block(plot(answer, width), PLOT_HEIGHT);
    }
    let height = column.height + 14.0;
    let paper = Figure::rect(Rect::new(0.0, 0.0, width, height), Paint::solid(WHITE));
    let attributes = vec![
        ("xmlns", "http://www.w3.org/2000/svg".to_owned()),
        ("width", width.to_string()),
        ("height", height.to_string()),
        ("viewBox", format!("0 0 {width} {height}")),
        ("font-family", FAMILIES.to_owned()),
        ("role", "img".to_owned()),
    ];
    (paper + Figure::from_iter(column.content)).titled(headline.to_owned()).svg("floor", attributes) + "\n"
}

impl Column {
    fn block(&mut self, content: Figure, height: f64) {
        self.content.push(content.moved((0.0, self.height)));
        self.height += height;
    }

    fn paragraph(&mut self, text: &str, writing: Type, leading: f64) {
        for line in writing.wrap(text, self.width - 2.0 * MARGIN) {
            self.block(writing.write(MARGIN, leading / 2.0, &line), leading);
        }
    }

    /// Sets `views` in rows that fill the width.
    fn cards(&mut self, views: Vec<LensView>, lettering: &Lettering) {
        let room = self.width - 2.0 * MARGIN + CARD_GAP;
        let across = (room / (VIEW_SIZE.width + CARD_GAP)).round().max(1.0);
        let width = room / across - CARD_GAP;
        let height = (VIEW_SIZE.height * width / VIEW_SIZE.width).ceil();
        let card = |(place, LensView { figure, title, lines: [first, second], .. }): (usize, LensView)| {
            let lines = [
                (title, Type::new(12.0, INK).bold()),
                (first, Type::new(11.0, MUTED)),
                (second, Type::new(11.0, MUTED)),
            ];
            let line = |(row, (text, writing)): (usize, (String, Type))| {
                let text = lettering
                    .name(&text, (width - 12.0) * 12.0 / writing.size / if writing.bold { 1.08 } else { 1.0 })?;
                Some(writing.write(0.0, height + 12.0 + 15.0 * row as f64, &text))
            };
            let words = lines.into_iter().enumerate().filter_map(line).collect();
            let card = figure.transformed(Affine::scale(width / VIEW_SIZE.width)) + words;
            card.moved((MARGIN + (place as f64 % across) * (width + CARD_GAP), 0.0))
        };
        let mut cards = views.into_iter().enumerate().map(card).peekable();
        while cards.peek().is_some() {
            self.block(cards.by_ref().take(across as usize).collect(), height + CARD_WORDS);
        }
    }

    fn legend(&mut self, keys: Vec<Key>) {
        let writing = Type::new(12.0, INK);
        let (mut line, mut x) = (Vec::new(), MARGIN);
        for key in keys {
            let width = 28.0 + writing.width(&key.text);
            if x + width > self.width - MARGIN {
                self.block(line.drain(..).collect(), 24.0);
                x = MARGIN;
            }
            line.push((key.swatch + writing.write(17.0, 0.0, &key.text)).moved((x + 11.0, 14.0)));
            x += width + 18.0;
        }
        self.block(Figure::from_iter(line), 28.0);
    }
}
