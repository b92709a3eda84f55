//! Making a Mega Drive cartridge.

use miette::Result;
use telson_assets::{Error, Project};
use telson_machine::{Compiler, Product, rom};
use telson_toolchain::Processor;

use crate::cartridge::{Cartridge, LARGEST};
use crate::{graphics, sound};

/// Where the sound starts after the smallest of programs.
const EARLIEST_SOUND: usize = 0x8000;

pub fn try_assets(project: &Project) -> Result<Vec<Error>, Error> {
    let sound = project.has_sound().then(|| sound::convert(project, EARLIEST_SOUND));
    let errors = [graphics::convert(project).err(), sound.and_then(Result::err)];
    Error::unless_none(errors.into_iter().flatten()).map(|()| Vec::new())
}

pub fn make(compiler: &Compiler) -> Result<Product> {
    let (project, settings) = (compiler.project, &compiler.project.settings);
    let art = graphics::convert(project).map_err(|error| compiler.explain(error))?;
    let program = compiler.compile(art.files())?;
    let mut cartridge = Cartridge::new(&program, &settings.title, settings.id())?;
    let (mut usage, mut rom) = (vec![art.usage().to_string()], program.usage().rom as usize);
    if project.has_sound() {
        let address = Cartridge::sound_address(&program)?;
        let sound = sound::convert(project, address).map_err(|error| compiler.explain(error))?;
        let bytes = [Processor::Z80.assemble(&sound.program, 0)?, sound.data].concat();
        (cartridge, rom) = (cartridge.with_sound(&program, &bytes)?, address + bytes.len());
        usage.extend(sound.usage);
    }
    if settings.saves {
        cartridge = cartridge.with_save_memory();
    }
    usage.push(format!("{}; {}", rom::usage("ROM", rom, LARGEST), program.usage()));
    Ok(Product { program, image: Box::new(cartridge), files: Vec::new(), usage })
}
