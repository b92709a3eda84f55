//! Reading and writing files, with their names in the errors.

use std::fs::{self, File};
use std::io::{self, Cursor, Write};
use std::path::Path;

use image::{ImageBuffer, ImageFormat, PixelWithColorType};
use miette::{IntoDiagnostic, Report, Result, miette};

/// A whole file.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(cannot("read", path))
}

/// Replaces a file in one step, so that it is never half-written. Makes its folder if need be.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    replace(path, bytes.as_ref(), 0o666).map_err(cannot("write", path))
}

/// The same for a program.
pub fn write_executable(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes, 0o777).map_err(cannot("write", path))
}

/// Leaves a file alone if it holds `bytes`, since Cargo rebuilds whatever has been touched. True if it wrote.
pub fn update(path: &Path, bytes: impl AsRef<[u8]>) -> Result<bool> {
    let changed = !fs::read(path).is_ok_and(|old| old == bytes.as_ref());
    if changed {
        write(path, bytes)?;
    }
    Ok(changed)
}

/// Makes a folder, and keeps other runs of this command out of it until the result is dropped.
pub fn lock(folder: &Path) -> Result<File> {
    let locked = fs::create_dir_all(folder).and_then(|()| {
        let file = File::create(folder.join(".lock"))?;
        file.lock().map(|()| file)
    });
    locked.map_err(cannot("use the folder", folder))
}

/// The bytes of a picture's file.
pub fn png<P: PixelWithColorType<Subpixel = u8>>(picture: &ImageBuffer<P, Vec<u8>>) -> Result<Vec<u8>> {
    let mut png = Vec::new();
    picture.write_to(&mut Cursor::new(&mut png), ImageFormat::Png).into_diagnostic().map(|()| png)
}

/// For `map_err`.
pub fn cannot(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Report {
    move |error| miette!("cannot {verb} {}: {error}", path.display())
}

#[cfg_attr(windows, expect(unused))]
fn replace(path: &Path, bytes: &[u8], mode: u32) -> io::Result<()> {
    // Renaming over a link, a pipe or a device would destroy it.
    if path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new();
    #[cfg(unix)]
    draft.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    let mut file = draft.tempfile_in(folder)?;
    file.write_all(bytes)?;
    file.persist(&path)?;
    Ok(())
}
