//! Small maps side by side, one for each direction of a camera.

use anstyle::{AnsiColor, Style};

use crate::plan::{Kind, Plan};
use crate::render::terminal::Screen;
use crate::render::text::width;

const INDENT: &str = "  ";
const GAP: usize = 3;

/// A map under its caption.
#[derive(Debug)]
pub(super) struct Panel<'a> {
    pub(super) caption: [String; 2],
    /// The place of the camera among the plan's.
    pub(super) camera: usize,
    /// The cells that it sees, as rising indices into the plan's grid.
    pub(super) seen: &'a [usize],
}

/// Whether a panel of `plan` fits the `screen`.
pub(super) fn fits(plan: &Plan, screen: Screen) -> bool {
    plan.rows <= super::MOST_ROWS && INDENT.len() + 2 * plan.cols <= screen.width
}

/// The `panels` in as many rows as the screen needs.
pub(super) fn side_by_side(plan: &Plan, panels: &[Panel], screen: Screen) -> String {
    let map_width = 2 * plan.cols - 1;
    let pitch =
        panels.iter().flat_map(|panel| &panel.caption).map(|line| width(line)).fold(map_width, usize::max) + GAP;
    let mut text = String::new();
    for panels in panels.chunks(((screen.width + GAP).saturating_sub(INDENT.len()) / pitch).max(1)) {
        let mut add_line = |part: &dyn Fn(&Panel) -> (String, usize)| {
            let padded = panels.iter().map(part).map(|(shown, width)| shown + &" ".repeat(pitch - width));
            text += format!("{INDENT}{}", padded.collect::<String>()).trim_end();
            text.push('\n');
        };
        for line in 0..2 {
            add_line(&|panel| (panel.caption[line].clone(), width(&panel.caption[line])));
        }
        for row in 0..plan.rows {
            add_line(&|panel| {
                let symbols = (0..plan.cols).map(|col| symbol(plan, panel, row * plan.cols + col));
                (symbols.collect::<Vec<_>>().join(" "), map_width)
            });
        }
    }
    text
}

fn symbol(plan: &Plan, panel: &Panel, index: usize) -> String {
    let cell = plan.cell(index);
    let camera = plan.cameras.iter().position(|camera| camera.cell == cell);
    let (symbol, style) = match (camera, plan.kind(cell)) {
        (Some(camera), _) if camera == panel.camera => ('C', AnsiColor::Cyan.on_default().bold()),
        (Some(_), _) => ('c', Style::new()),
        _ if panel.seen.binary_search(&index).is_ok() => ('o', AnsiColor::Green.on_default().bold()),
        (_, Kind::Floor) => ('.', Style::new().dimmed()),
        (_, Kind::Wall) => ('#', Style::new().dimmed()),
        (_, Kind::Door) => ('+', Style::new()),
        (_, Kind::Glass) => ('=', Style::new()),
        (_, Kind::Outside) => (' ', Style::new()),
    };
    format!("{style}{symbol}{style:#}")
}
