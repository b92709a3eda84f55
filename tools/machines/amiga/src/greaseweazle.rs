//! Writing a real floppy, with Greaseweazle's `gw`.

use std::ffi::OsString;
use std::process::Command;

use miette::{IntoDiagnostic, Result, ensure};
use telson_machine::Writer;

use crate::AMIGA;

pub fn find(options: &[OsString]) -> Result<Writer> {
    let mut gw = Command::new(telson_emulators::find_program("gw")?);
    gw.args(["write", "--format", "amiga.amigados"]).args(options);
    Ok(Box::new(move |game, _| {
        let floppy = std::path::absolute(game.dist(AMIGA.id, "adf")).into_diagnostic()?;
        ensure!(gw.arg(floppy).status().into_diagnostic()?.success(), "`gw` could not write the floppy");
        Ok(())
    }))
}
