//! The files of the page, which are part of the program. They are served as they are written, with no build step.

macro_rules! files {
    ($($path:literal)*) => {
        pub(super) const FILES: &[(&str, &str)] = &[$(($path, include_str!(concat!("page/", $path)))),*];
    };
}

files! {
    "controls.css" "icon.svg" "index.html" "keys.js" "layout.css" "main.js"
    "core/api.js" "core/asking.js" "core/documents.js" "core/dom.js" "core/edits.js" "core/floors.js" "core/frames.js"
    "core/geometry.js" "core/grid.js" "core/history.js" "core/holding.js" "core/host.js" "core/importing.js"
    "core/items.js" "core/state.js" "core/sync.js" "core/words.js"
    "panels/answer.js" "panels/ask.js" "panels/cameras.js" "panels/demands.js" "panels/dialogs.js" "panels/fields.js"
    "panels/findings.js" "panels/floor.js" "panels/frame.js" "panels/home.js" "panels/import.js" "panels/inspector.js"
    "panels/items.js" "panels/learn.js" "panels/lens.js" "panels/models.js" "panels/needs.js" "panels/parts.js" "panels/quote.js" "panels/side.js"
    "panels/toolbar.js"
    "stage/building.js" "stage/cells.js" "stage/drawing.js" "stage/marks.js" "stage/pen.js" "stage/stage.js"
    "stage/viewport.js"
    "tools/areas.js" "tools/camera.js" "tools/cells.js" "tools/index.js" "tools/lines.js" "tools/mounts.js" "tools/repairs.js"
    "tools/rooms.js" "tools/select.js" "tools/sheet.js" "tools/snap.js"
}

/// The media type and the text of the file at `path`. The empty path is the page itself.
pub fn file(path: &str) -> Option<(&'static str, &'static str)> {
    let path = if path.is_empty() { "index.html" } else { path };
    let kind = match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    FILES.iter().find(|file| file.0 == path).map(|file| (kind, file.1))
}
