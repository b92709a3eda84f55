//! The folder and the archive that go to players.

use std::fs;
use std::io::{Cursor, Write};

use miette::{IntoDiagnostic, Result};
use telson_machine::{Game, Machine, files, say, sequel_of};
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use crate::TARGET;
use crate::page::Files;

const DOWNLOADS: &str = "downloads";

/// A cartridge or a floppy.
pub struct Download {
    pub label: String,
    /// From the page.
    pub path: String,
    bytes: Vec<u8>,
}

/// Those that have been built.
pub fn downloads(game: &Game, machines: &[&Machine]) -> Result<Vec<Download>> {
    let mut downloads = Vec::new();
    for machine in machines {
        let first = game.dist(machine.id, machine.extension);
        let all = [first.clone()].into_iter().chain((2..).map(|number| sequel_of(&first, number)));
        let built = Vec::from_iter(all.take_while(|file| file.is_file()));
        for (file, number) in built.iter().zip(1..) {
            downloads.push(Download {
                label: if built.len() > 1 { format!("{}, disk {number}", machine.name) } else { machine.name.into() },
                path: format!("{DOWNLOADS}/{}", file.file_name().unwrap_or_default().display()),
                bytes: files::read(file)?,
            });
        }
    }
    Ok(downloads)
}

pub fn write(game: &Game, mut site: Files, downloads: &[Download]) -> Result<()> {
    let (folder, size) = (game.dist_folder(TARGET), site.values().map(Vec::len).sum::<usize>());
    site.extend(downloads.iter().map(|download| (download.path.clone(), download.bytes.clone())));
    let archive = zip(&site).into_diagnostic()?;
    site.iter().try_for_each(|(path, bytes)| files::write(&folder.join(path), bytes))?;
    let offered = fs::read_dir(folder.join(DOWNLOADS)).into_iter().flatten().flatten();
    for old in offered.filter(|it| !site.contains_key(&format!("{DOWNLOADS}/{}", it.file_name().display()))) {
        fs::remove_file(old.path()).map_err(files::cannot("remove", &old.path()))?;
    }
    let (page, zip_file) = (folder.join("index.html"), game.dist(TARGET, "zip"));
    files::write(&zip_file, archive)?;
    say(format_args!("Built {} and {}\n  the page loads {} KiB", page.display(), zip_file.display(), size >> 10));
    Ok(())
}

fn zip(site: &Files) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in site {
        archive.start_file(path, SimpleFileOptions::default())?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
