//! Starts FS-UAE. Outside its debugger it cannot be paused or asked anything: all that comes out is the serial port, and
//! pictures.

mod probe;

use std::fs::File;
use std::io::Write;
use std::process::Command;

use image::RgbImage;
use telson_amiga::Window;
use telson_amiga::layout::NTSC_LINES;
use telson_emulators::display::{self, Display};
use telson_emulators::probe::Probe;
use telson_emulators::{
    Console, Control, Emulator, Error, Link, Live, Mode, Model, Result, Sandbox, Saves, Store, Video, symlink,
};

use crate::disk::{Disk, FLOPPY_BYTES, saves};

/// FS-UAE, with Telson's own settings.
pub const FS_UAE: &FsUae = &FsUae { settings: "", border: 0 };
/// The usual Amiga, with 512 KiB of chip RAM and as much slow RAM.
pub const A500: Model = Model("a500");
/// An Amiga with a 68020 and later chips.
pub const A1200: Model = Model("a1200");

const FLOPPY: &str = "game.adf";
/// The second drive has whichever other disk the game has last asked for.
const OTHER_FLOPPY: &str = "other.adf";
const SETTINGS: &str = "game.fs-uae";
const KICKSTART: &str = "kickstart.rom";
const SHUTTER_KEY: &str = "F6";

const ALWAYS: &str = "base_dir = .
serial_port = /dev/stdout
floppy_drive_volume = 0
writable_floppy_images = 1
audio_frequency = 48000
screenshots_output_dir = .
screenshots_output_prefix = shot
screenshots_output_mask = 1
keyboard_key_f6 = action_screenshot
";
const IN_A_WINDOW: &str = "floppy_drive_speed = 800
initial_input_grab = 0
";
/// The keys of the third player and the fourth, who have the parallel port's adapter.
const ADAPTER_KEYS: &str = "joystick_port_2_mode = joystick
joystick_port_3_mode = joystick
keyboard_key_kp8 = action_par_joy_0_up
keyboard_key_kp5 = action_par_joy_0_down
keyboard_key_kp4 = action_par_joy_0_left
keyboard_key_kp6 = action_par_joy_0_right
keyboard_key_kp7 = action_par_joy_0_fire_button
keyboard_key_home = action_par_joy_1_up
keyboard_key_end = action_par_joy_1_down
keyboard_key_delete = action_par_joy_1_left
keyboard_key_pagedown = action_par_joy_1_right
keyboard_key_insert = action_par_joy_1_fire_button
";
const HEADLESS: &str = "floppy_drive_speed = 0
joystick_port_1 = none
";

/// The widest view's width, and its left in the whole frame, which is twice the size.
const WIDTH: u32 = 320;
const LEFT: u32 = 74;
/// The beam's line at the top of that frame, on NTSC and on PAL.
const FIRST_LINES: [i16; 2] = [21, 26];

/// FS-UAE cannot record, and bends the pitch of what it plays to keep up with the clock. This takes the place of
/// OpenAL's function for new samples, and so gets them as they were emulated.
const TAP: &str = r#"#include <stdio.h>
void alBufferData(unsigned buffer, int format, const void *samples, int bytes, int rate) {
    static FILE *file;
    if (file || (file = fopen("sound.raw", "wb"))) {
        fwrite(samples, 1, bytes, file);
        fflush(file);
    }
}
"#;

/// FS-UAE, which counts every cycle of an A500.
pub struct FsUae<'a> {
    /// Lines of settings in its own form, which win over Telson's.
    pub settings: &'a str,
    /// How many pixels of the screen's border its pictures have on each side, up to 24.
    pub border: u32,
}

impl Emulator for FsUae<'_> {
    fn name(&self) -> &'static str {
        "FS-UAE"
    }

    fn command(&self) -> &'static str {
        "fs-uae"
    }

    fn control(&self) -> Control {
        Control::None
    }

    fn store(&self, console: Console) -> Store {
        let own_bytes = console.image().map_or(0, |disk: &Disk| disk.saves.bytes());
        let bytes = own_bytes.max(saves::PAIR_BYTES);
        let store = Store::new("amiga.tracks", bytes, Live::EndOfFile(FLOPPY_BYTES - bytes), FLOPPY);
        if own_bytes == 0 {
            store
        } else {
            store.grown_in_steps_of(saves::PAIR_BYTES).carried_over_by(saves::carry_over)
        }
    }

    fn prepare(
        &self,
        console: Console,
        mode: Mode,
        sandbox: &mut Sandbox,
        command: &mut Command,
    ) -> Result<Option<Display>> {
        let (disk, mut settings) = (console.image::<Disk>()?, settings(console, mode));
        sandbox.write(FLOPPY, disk.floppy(0))?;
        if disk.count() > 1 {
            sandbox.write(OTHER_FLOPPY, disk.floppy(1))?;
            settings += &format!("floppy_drive_1 = ./{OTHER_FLOPPY}\n");
        }
        if let Some(file) = console.firmware {
            symlink(file.canonicalize()?, sandbox.path(KICKSTART))?;
        }
        if console.is_debugged {
            settings += probe::SETTINGS;
            preload(probe::KEY_PRESSER, sandbox, command)?;
        }
        sandbox.write(SETTINGS, format!("[fs-uae]\n{settings}\n{}", self.settings))?;
        command.arg(SETTINGS);
        if console.records_sound {
            preload(TAP, sandbox, command)?;
        }
        match mode {
            Mode::Window => Ok(None),
            Mode::Photographed => {
                let (display, [width, height]) = (Display::start(sandbox)?, display::SIZE);
                display.attach(command.env("ALSOFT_DRIVERS", "null"));
                command.args([format!("--window_width={width}"), format!("--window_height={height}")]);
                Ok(Some(display))
            }
            Mode::Recorded | Mode::Unseen { .. } => {
                // Mesa would otherwise spend as long on drawing the unseen window as FS-UAE does on the Amiga.
                command.envs([("ALSOFT_DRIVERS", "null"), ("SDL_VIDEODRIVER", "offscreen"), ("GALLIUM_NOOP", "1")]);
                Ok(None)
            }
        }
    }

    /// FS-UAE takes no orders, but it keeps a floppy's file open and reads each track from there.
    fn insert_disk(&self, console: Console, disk: usize, sandbox: &Sandbox) -> Result<()> {
        let floppies = console.image::<Disk>()?;
        if (1..floppies.count()).contains(&disk) {
            File::options().write(true).open(sandbox.path(OTHER_FLOPPY))?.write_all(&floppies.floppy(disk))?;
        }
        Ok(())
    }

    fn probe(&self) -> Box<dyn Probe> {
        Box::<probe::Terminal>::default()
    }

    fn photograph(&self, console: Console, display: &Display, sandbox: &Sandbox, link: &mut Link) -> Result<RgbImage> {
        // The first may be of the frame that the game halted in. The second is of a later one.
        display.photograph(sandbox, link, ["keydown", SHUTTER_KEY], "shot-full")?;
        let frame = display.photograph(sandbox, link, ["keydown", SHUTTER_KEY], "shot-full")?;
        // A lower view is in the middle of the usual one. There is a line more for the gap beside each strip.
        let (shape, is_pal) = (console.image::<Disk>()?.shape(), console.video == Video::Pal);
        let window = Window::of(is_pal, shape.map_or(NTSC_LINES, |shape| shape.view_height.max(NTSC_LINES)));
        let top = 2 * (window.top - 1 - FIRST_LINES[usize::from(is_pal)]) as u32;
        let left = LEFT.saturating_sub(2 * self.border);
        let pixel = |x, y| frame.get_pixel_checked(left + 2 * x, top + 2 * y).copied().unwrap_or(image::Rgb([0; 3]));
        Ok(RgbImage::from_fn(WIDTH + 2 * self.border, window.lines as u32 + 2, pixel))
    }
}

fn settings(console: Console, mode: Mode) -> String {
    format!(
        "{ALWAYS}{ADAPTER_KEYS}{}{}floppy_drive_0 = ./{FLOPPY}\nkickstart_file = {}\nntsc_mode = {}\nwarp_mode = {}\nuae_floppy_write_protect = {}\n",
        if mode == Mode::Window { IN_A_WINDOW } else { HEADLESS },
        match console.model {
            Some(A1200) => "amiga_model = A1200\naccuracy = 1\n",
            _ => "amiga_model = A500\nchip_memory = 512\nslow_memory = 512\n",
        },
        console.firmware.map_or("internal".into(), |_| format!("./{KICKSTART}")),
        u8::from(console.video == Video::Ntsc),
        u8::from(mode != Mode::Window && !console.records_sound),
        console.saves == Saves::Unusable,
    )
}

/// Compiles some C, to run inside FS-UAE.
fn preload(c: &str, sandbox: &Sandbox, fs_uae: &mut Command) -> Result<()> {
    sandbox.write("preload.c", c)?;
    let compiled = sandbox.command("cc")?.args(["-shared", "-fPIC", "-o", "preload.so", "preload.c"]).output()?;
    if !compiled.status.success() {
        return Err(Error::Quit { program: "cc".into(), output: String::from_utf8_lossy(&compiled.stderr).into() });
    }
    fs_uae.env("LD_PRELOAD", "./preload.so");
    Ok(())
}
