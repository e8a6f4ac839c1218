//! One whole SVG document: a heading, the floor, its legend, and the plot if there is one.

use super::lettering::FAMILIES;
use super::markup::{Type, escape, moved};
use super::palette::{INK, MUTED};
use super::plot::{PLOT_HEIGHT, plot};
use super::scene::{Drawing, Key};
use super::space::Point;
use crate::analysis::CameraAnswer;

const MARGIN: f64 = 24.0;
const MOST_FOOTNOTES: usize = 30;

/// Things set one under the other.
struct Column {
    content: String,
    width: f64,
    height: f64,
}

/// With the answer whose `curve` is to be plotted.
pub(super) fn sheet(headline: &str, details: &str, floor: &Drawing, curve: Option<&CameraAnswer>) -> String {
    let mut column = Column { content: String::new(), width: floor.width, height: 18.0 };
    column.paragraph(headline, Type::new(19.0, INK).bold(), 27.0);
    column.paragraph(details, Type::new(13.0, MUTED), 19.0);
    column.height += 6.0;
    column.block(&floor.content, floor.height);
    column.legend(&floor.keys);
    let mut footnotes = floor.footnotes.iter().take(MOST_FOOTNOTES).cloned().collect::<Vec<_>>().join("; ");
    if floor.footnotes.len() > MOST_FOOTNOTES {
        footnotes += &format!("; and {} more", floor.footnotes.len() - MOST_FOOTNOTES);
    }
    if !footnotes.is_empty() {
        column.paragraph(&format!("No room for a label: {footnotes}."), Type::new(12.0, MUTED), 18.0);
    }
    if let Some(answer) = curve {
        column.height += 18.0;
        column.block(&plot(answer, floor.width), PLOT_HEIGHT);
    }
    let Column { content, width, height } = column;
    let (title, height) = (escape(headline), height + 14.0);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"{FAMILIES}\" role=\"img\">\n<title>{title}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{content}</svg>\n"
    )
}

impl Column {
    fn block(&mut self, content: &str, height: f64) {
        self.content += &moved(Point { x: 0.0, y: self.height }, content);
        self.content.push('\n');
        self.height += height;
    }

    fn paragraph(&mut self, text: &str, writing: Type, leading: f64) {
        for line in writing.wrap(text, self.width - 2.0 * MARGIN) {
            self.block(&writing.write(MARGIN, leading / 2.0, &line), leading);
        }
    }

    fn legend(&mut self, keys: &[Key]) {
        let writing = Type::new(12.0, INK);
        let (mut line, mut x) = (String::new(), MARGIN);
        for key in keys {
            let width = 28.0 + writing.width(&key.text);
            if x + width > self.width - MARGIN {
                self.block(&std::mem::take(&mut line), 24.0);
                x = MARGIN;
            }
            line +=
                &moved(Point { x: x + 11.0, y: 14.0 }, &(key.swatch.clone() + &writing.write(17.0, 0.0, &key.text)));
            x += width + 18.0;
        }
        self.block(&line, 28.0);
    }
}
