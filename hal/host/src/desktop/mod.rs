//! A game in a window.

mod controllers;
mod display;
mod speakers;

use std::error::Error;
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::WindowId;

use self::controllers::Controllers;
use self::display::Display;
use self::speakers::Speakers;
use crate::Playing;
use crate::controls::Controls;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// A game that falls further behind than this does not hurry to make it up.
const MOST_LAG: Duration = Duration::from_millis(100);

/// Plays until the window is closed, or the game panics.
pub fn in_window(title: &str, game: &mut dyn Playing) -> Result {
    let events = EventLoop::new().map_err(|error| format!("cannot show a window: {error}"))?;
    let mut desktop = Desktop {
        title,
        game,
        controls: Controls::default(),
        display: None,
        speakers: Speakers::open().inspect_err(|error| eprintln!("{title}: playing without sound: {error}")).ok(),
        controllers: Controllers::open().inspect_err(|error| eprintln!("{title}: no controllers: {error}")).ok(),
        next_tick: Instant::now(),
        outcome: Ok(()),
    };
    events.run_app(&mut desktop)?;
    desktop.outcome
}

struct Desktop<'a> {
    title: &'a str,
    game: &'a mut dyn Playing,
    controls: Controls,
    display: Option<Display>,
    speakers: Option<Speakers>,
    controllers: Option<Controllers>,
    next_tick: Instant,
    outcome: Result,
}

impl Desktop<'_> {
    /// Ends the game if the work fails.
    fn attempt(&mut self, events: &ActiveEventLoop, work: impl FnOnce(&mut Self) -> Result) {
        if self.outcome.is_ok() {
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(self)));
            self.outcome = outcome.unwrap_or_else(|_| Err("the game panicked".into()));
        }
        if self.outcome.is_err() {
            events.exit();
        }
    }

    fn catch_up(&mut self) {
        let now = Instant::now();
        if now.saturating_duration_since(self.next_tick) > MOST_LAG {
            self.next_tick = now;
        }
        while self.next_tick <= now {
            self.controllers.iter_mut().for_each(|controllers| controllers.read(&mut self.controls));
            self.game.tick(&mut self.controls);
            self.next_tick += Duration::from_secs(1) / self.game.ticks_a_second();
            self.display.iter().for_each(|display| display.window().request_redraw());
        }
        self.speakers.iter().for_each(|speakers| speakers.feed(self.game));
    }

    fn hear(&mut self, events: &ActiveEventLoop, event: WindowEvent) -> Result {
        let Some(display) = &mut self.display else { return Ok(()) };
        match event {
            WindowEvent::RedrawRequested => display.show(&self.game.picture())?,
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::Focused(false) => self.controls.release_keys(),
            WindowEvent::CursorMoved { position, .. } => self.controls.point_at(display.pixel_at(position)),
            WindowEvent::MouseInput { button, state, .. } => {
                self.controls.set_key(&format!("Mouse{button:?}"), state.is_pressed());
            }
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat: false, .. },
                is_synthetic: false,
                ..
            } => match (key, state.is_pressed()) {
                (KeyCode::Escape, true) if !display.is_full_screen() => events.exit(),
                (KeyCode::Escape | KeyCode::F11, true) => display.toggle_full_screen(),
                (KeyCode::Enter, true) if self.controls.is_held("AltLeft") => display.toggle_full_screen(),
                // winit's names are the web's.
                (_, is_down) => self.controls.set_key(&format!("{key:?}"), is_down),
            },
            _ => {}
        }
        Ok(())
    }
}

impl ApplicationHandler for Desktop<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.attempt(events, |desktop| {
            let display = Display::open(events, desktop.title, &desktop.game.picture());
            desktop.display = Some(display.map_err(|error| format!("cannot show a window: {error}"))?);
            Ok(())
        });
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.attempt(events, |desktop| desktop.hear(events, event));
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.attempt(events, |desktop| {
            desktop.catch_up();
            events.set_control_flow(ControlFlow::WaitUntil(desktop.next_tick));
            Ok(())
        });
    }

    /// A window must not outlast its connection.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.display = None;
    }
}
