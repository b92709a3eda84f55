//! The window, with the picture in its middle at a whole number of times its size.

use std::num::NonZeroU32;
use std::rc::Rc;

use softbuffer::{Context, Surface};
use telson::Point;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::Result;
use crate::Raster;

const FIRST_SCALE: u32 = 3;

pub struct Display {
    surface: Surface<Rc<Window>, Rc<Window>>,
    scale: usize,
    /// Where the picture starts in the window.
    corner: [usize; 2],
}

impl Display {
    pub fn open(events: &ActiveEventLoop, title: &str, picture: &Raster) -> Result<Self> {
        let (width, height) = (picture.width as u32, picture.height as u32);
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_min_inner_size(PhysicalSize::new(width, height))
            .with_inner_size(LogicalSize::new(FIRST_SCALE * width, FIRST_SCALE * height));
        let window = Rc::new(events.create_window(attributes)?);
        Ok(Self { surface: Surface::new(&Context::new(window.clone())?, window)?, scale: 1, corner: [0; 2] })
    }

    pub fn window(&self) -> &Window {
        self.surface.window()
    }

    pub fn is_full_screen(&self) -> bool {
        self.window().fullscreen().is_some()
    }

    pub fn toggle_full_screen(&self) {
        let was_full = self.is_full_screen();
        self.window().set_fullscreen((!was_full).then_some(Fullscreen::Borderless(None)));
        self.window().set_cursor_visible(was_full);
    }

    pub fn pixel_at(&self, PhysicalPosition { x, y }: PhysicalPosition<f64>) -> Point {
        let along = |place: f64, start: usize| ((place - start as f64) / self.scale as f64).floor() as i16;
        Point::new(along(x, self.corner[0]), along(y, self.corner[1]))
    }

    pub fn show(&mut self, picture: &Raster) -> Result {
        let size = self.window().inner_size();
        let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height)) else {
            return Ok(());
        };
        self.surface.resize(width, height)?;
        let (width, height) = (size.width as usize, size.height as usize);
        self.scale = (width / picture.width).min(height / picture.height).max(1);
        let margin = |room: usize, pixels: usize| room.saturating_sub(self.scale * pixels) / 2;
        self.corner = [margin(width, picture.width), margin(height, picture.height)];

        let mut buffer = self.surface.buffer_mut()?;
        let (above, rest) = buffer.split_at_mut(self.corner[1] * width);
        above.fill(0);
        let mut rows = picture.pixels.chunks(picture.width);
        for lines in rest.chunks_mut(self.scale * width) {
            let (first, others) = lines.split_at_mut(width);
            first.fill(0);
            let squares = first[self.corner[0]..].chunks_mut(self.scale);
            for (square, &[red, green, blue]) in squares.zip(rows.next().unwrap_or_default()) {
                square.fill(u32::from_be_bytes([0, red, green, blue]));
            }
            others.chunks_mut(width).for_each(|line| line.copy_from_slice(first));
        }
        Ok(buffer.present()?)
    }
}
