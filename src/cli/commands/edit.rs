//! `floorsight edit`: the whole job in a browser.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::output;
use crate::cli::server::{Folder, Server};
use crate::editor::{Editor, Host};

const EXAMPLES: &str = "\
Examples:
  floorsight edit
  floorsight edit examples/pharmacy.dxf";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A plan, a drawing or any other map. Plans are saved in its folder [default: choose in the browser]
    file: Option<PathBuf>,

    /// The port to listen on, at 127.0.0.1 [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Only print the address, and open no browser
    #[arg(long)]
    no_browser: bool,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let (folder, opening) = self.folder_and_name()?;
        let server = Server::bind(self.port.unwrap_or(0))?;
        let address = server.address();
        output::print(format!("{address}\n"))?;
        output::note("The editor is at that address. Ctrl-C ends it, and unsaved work is kept for next time.");
        if !self.no_browser && open::that_detached(&address).is_err() {
            output::warn("no browser could be started; open the address yourself");
        }
        server.run(Editor::new(Arc::new(folder), opening))
    }

    fn folder_and_name(&self) -> Result<(Folder, Option<String>)> {
        let path = self.file.as_deref().unwrap_or(Path::new("."));
        let unread = |error| Failure::io(&format!("read {}", path.display()), &error);
        if path.is_dir() {
            return Ok((Folder::new(path).map_err(unread)?, None));
        }
        let Some(name) = path.file_name().and_then(|name| name.to_str()) else {
            return Err(Failure::new(format!("{} is not the name of a file in Unicode", path.display())));
        };
        let folder = Folder::new(&path.with_file_name(".")).map_err(unread)?;
        folder.read(Path::new(name)).map_err(unread)?;
        Ok((folder, Some(name.to_owned())))
    }
}
