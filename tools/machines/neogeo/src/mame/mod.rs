//! MAME as a NeoGeo, with a stand-in for each of the ROMs in the machine itself.

use std::process::Command;

use telson_emulators::mame::{Driver, Mame};
use telson_emulators::{Console, Live, Model, Result, Sandbox, Saves, Store, symlink};
use telson_toolchain::Processor;

use crate::cartridge::Cartridge;
use crate::saves::SMALL_CARD_BYTES;

/// MAME.
pub const MAME: &Mame<NeoGeo> = &Mame(NeoGeo);
/// The NeoGeo for the home, which is the usual one.
pub const AES: Model = Model("aes");
/// The NeoGeo that takes coins.
pub const MVS: Model = Model("mvs");

const BIOS: &str = concat!(include_str!("bios.s"), include_str!("card.s"));
/// Where a NeoGeo has its BIOS.
pub(crate) const BIOS_ADDRESS: u32 = 0xC0_0000;
const ROM_BYTES: usize = 128 << 10;
const MEMORY_CARD: &str = "card.neo";
const CARD: Live = Live::OddBytes(0x80_0000);
/// `machine.lua` looks for it.
const LARGE_CARD: &str = "large-card";
const BACKUP_RAM: Live = Live::SwappedWords(0xD0_0000);
const BACKUP_RAM_BYTES: usize = 0x1_0000;

/// MAME's driver for it. Its firmware is a folder with MAME's BIOS sets.
pub struct NeoGeo;

impl Driver for NeoGeo {
    const SCRIPT: &str = include_str!("machine.lua");
    const HAS_BIOS: bool = true;

    fn insert(&self, console: Console, sandbox: &Sandbox, mame: &mut Command) -> Result<()> {
        let (cartridge, is_mvs) = (console.image::<Cartridge>()?, console.model == Some(MVS));
        for (path, bytes) in cartridge.mame_files() {
            sandbox.write(&path, bytes)?;
        }
        match console.firmware {
            // MAME would split a path at any semicolon.
            Some(folder) => symlink(folder.canonicalize()?, sandbox.path("bios"))?,
            None => write_stand_ins(cartridge, sandbox)?,
        }
        let system = if is_mvs { "neogeo" } else { "aes" };
        mame.args([system, cartridge.set_name(), "-rompath", "roms;bios", "-hashpath", "hash"]);
        if !is_mvs && console.saves != Saves::Unusable {
            sandbox.write(MEMORY_CARD, [0; SMALL_CARD_BYTES])?;
            mame.args(["-memcard", MEMORY_CARD]);
        }
        Ok(())
    }

    fn store(&self, console: Console) -> Store {
        match console.model {
            Some(MVS) => Store::new("neogeo.backup", BACKUP_RAM_BYTES, BACKUP_RAM, "nvram/neogeo/saveram"),
            _ => {
                let bytes = console.image().map_or(SMALL_CARD_BYTES, Cartridge::card_bytes);
                let file = if bytes == SMALL_CARD_BYTES { MEMORY_CARD } else { LARGE_CARD };
                Store::new("neogeo.card", bytes, CARD, file).grown_in_steps_of(SMALL_CARD_BYTES).always_there()
            }
        }
    }
}

/// The stand-in for a NeoGeo's BIOS.
pub(crate) fn bios() -> Result<Vec<u8>> {
    Ok(Processor::M68000.assemble(BIOS, BIOS_ADDRESS)?)
}

fn write_stand_ins(cartridge: &Cartridge, sandbox: &Sandbox) -> Result<()> {
    let mut bios = bios()?;
    bios.resize(ROM_BYTES, 0);
    bios.chunks_mut(2).for_each(<[u8]>::reverse);
    let shrinking = shrink_table().repeat(2);
    let files: [(&str, &[u8]); 6] = [
        ("aes/neo-epo.bin", &bios),
        ("aes/000-lo.lo", &shrinking),
        ("neogeo/sp-s2.sp1", &bios),
        ("neogeo/000-lo.lo", &shrinking),
        ("neogeo/sm1.sm1", &cartridge.sound_rom()[..ROM_BYTES]),
        ("neogeo/sfix.sfix", &vec![0; ROM_BYTES]),
    ];
    files.into_iter().try_for_each(|(name, bytes)| sandbox.write(&format!("bios/{name}"), bytes))
}

/// For each height that 256 lines can shrink to, the lines that are left.
fn shrink_table() -> Vec<u8> {
    let lines = |height: u8| (0..=u8::MAX).filter(move |line| (line ^ 0x88).reverse_bits() <= height);
    (0..=u8::MAX).flat_map(|height| lines(height).chain(std::iter::repeat(u8::MAX)).take(256)).collect()
}
