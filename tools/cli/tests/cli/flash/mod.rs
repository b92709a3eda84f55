//! `telson flash`, with folders for cards, a script for `gw` and a pseudo-terminal for the cable.

mod everdrive;

use std::os::unix::fs::{PermissionsExt, symlink};
use std::{env, fs};

use tempfile::TempDir;

use crate::common::{Telson, assert_mentions, checkout, telson};

fn flash() -> Telson {
    telson("flash", checkout("examples/garden"))
}

fn built(file: &str) -> Vec<u8> {
    fs::read(checkout("examples/garden/dist").join(file)).unwrap()
}

#[test]
fn a_card_gets_its_machines_file_which_replaces_only_the_same_game() {
    for (sign, target, name) in
        [("MEGA", "megadrive", "garden.bin"), ("FF.CFG", "amiga", "garden.adf"), ("other.neo", "neogeo", "garden.neo")]
    {
        let card = TempDir::new().unwrap();
        let (file, put) = (card.path().join(name), || flash().option("--sd", card.path()));
        fs::write(card.path().join(sign), "").unwrap();
        put().succeeds();
        let image = built(&format!("{target}/{name}"));
        assert!(fs::read(&file).unwrap() == image);

        let mut earlier = image.clone();
        earlier[0x2000] ^= 1;
        fs::write(&file, earlier).unwrap();
        put().succeeds();
        assert!(fs::read(&file).unwrap() == image);
        assert_eq!(fs::read_dir(&card).unwrap().count(), 2);

        let stranger = vec![7; image.len()];
        fs::write(&file, &stranger).unwrap();
        assert_mentions(&put().fails(), &["no build of this game"]);
        assert!(fs::read(&file).unwrap() == stranger);
    }
}

#[test]
fn only_a_folder_is_a_card_and_no_link_on_it_is_followed() {
    let card = TempDir::new().unwrap();
    let disk = card.path().join("disk.img");
    fs::write(&disk, "sectors").unwrap();
    assert_mentions(&flash().option("--sd", &disk).fails(), &["not a folder on a card"]);
    assert_mentions(&flash().option("--sd", card.path()).fails(), &["which machine", "--target"]);
    symlink(&disk, card.path().join("garden.bin")).unwrap();
    assert_mentions(&flash().option("--sd", card.path()).args(["--target=megadrive"]).fails(), &["no build"]);
    assert_eq!(fs::read(disk).unwrap(), b"sectors");
}

#[test]
fn a_floppy_is_handed_to_gw() {
    let folder = TempDir::new().unwrap();
    let gw = folder.path().join("gw");
    fs::write(&gw, "#!/bin/sh\nprintf '%s|' \"$@\"\n[ \"$5\" = B ]").unwrap();
    fs::set_permissions(&gw, fs::Permissions::from_mode(0o755)).unwrap();
    let to_drive = |drive| {
        let mut command = flash().args(["--floppy", "--", "--drive", drive]);
        command.0.env("PATH", format!("{}:{}", folder.path().display(), env::var("PATH").unwrap()));
        command
    };
    let floppy = checkout("examples/garden/dist/amiga/garden.adf");
    assert_mentions(
        &to_drive("B").succeeds(),
        &[&format!("write|--format|amiga.amigados|--drive|B|{}|", floppy.display())],
    );
    assert_mentions(&to_drive("Z").fails(), &["could not write the floppy"]);
}

#[test]
fn split_eproms_join_up_to_the_cartridge() {
    flash().args(["--eprom", "--swap"]).succeeds();
    flash().args(["--eprom", "--split"]).succeeds();
    let [even, odd] = ["even", "odd"].map(|lane| built(&format!("megadrive/eprom/garden-1-{lane}.bin")));
    let joined = Vec::from_iter(even.into_iter().zip(odd).flat_map(<[u8; 2]>::from));
    assert!(joined.len().is_power_of_two() && joined.starts_with(&built("megadrive/garden.bin")));
    assert!(!checkout("examples/garden/dist/megadrive/eprom/garden-1.bin").exists());
}

#[test]
fn a_medium_must_suit_the_machine() {
    for (arguments, cause) in [
        ("--floppy --target neogeo", "only for the Amiga"),
        ("--eprom --target amiga", "only for the Mega Drive and the NeoGeo"),
        ("--eprom --chip-size 100", "power of two"),
        ("--floppy --split", "cannot be used with"),
        ("--target amiga", "required"),
    ] {
        assert_mentions(&flash().args(arguments.split(' ')).fails(), &[cause]);
    }
}
