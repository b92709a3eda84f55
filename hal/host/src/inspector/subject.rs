//! What the inspector needs of a game. Only this is compiled again with each edit.

use telson::asset::{Devices, FrameOrder, Project, Slope};
use telson::cast::Cast;
use telson::hal::SoundOrder;
use telson::trace::Survey;
use telson::{Body, Game, Point, Surface, Terrain};

use super::journal::Held;
use crate::screen::Screen;
use crate::{Playing, Raster, SaveMemory, Session, picture};

/// A frame's picture, and where everything in it is.
pub struct Moment {
    screen: Screen,
    pub survey: Survey,
    /// Those of the survey's active actors.
    pub bodies: Vec<Body>,
}

pub trait Subject: Playing {
    fn devices(&self) -> Devices;

    /// The name of each actor type.
    fn types(&self) -> &'static [&'static str];

    fn slopes(&self) -> &'static [Slope];

    /// Runs a frame, and returns how many video frames it takes. Replayed frames come too fast for their sound effects.
    fn run(&mut self, input: Held, is_replay: bool, wants_moment: bool) -> (u16, Option<Moment>);

    fn draw(&self, moment: Option<&Moment>) -> Raster;

    /// A cell as it is now, if that level is loaded.
    fn cell(&self, level: u16, at: Point) -> Option<(Surface, Terrain)>;

    fn saves(&mut self) -> &mut SaveMemory;

    fn state(&self) -> u32;
}

fn is_for_the_music(order: &SoundOrder) -> bool {
    use SoundOrder::{Music, Pause, Resume, Stop, Volume};
    matches!(order, Volume(_) | Pause | Resume | Stop | Music(_))
}

impl<G: Game> Subject for Session<G> {
    fn devices(&self) -> Devices {
        G::Project::DEVICES
    }

    fn types(&self) -> &'static [&'static str] {
        G::Cast::NAMES
    }

    fn slopes(&self) -> &'static [Slope] {
        G::Project::SLOPES
    }

    fn run(&mut self, input: Held, is_replay: bool, wants_moment: bool) -> (u16, Option<Moment>) {
        let engine = self.engine;
        let look = || {
            let world = engine.world();
            (Survey::of(&world), Survey::bodies(&world))
        };
        // The classic order draws the world as the last frame has left it.
        let before = (wants_moment && G::Project::FRAME_ORDER == FrameOrder::Classic).then(look);
        let silenced = self.machine.mixer.take_if(|_| is_replay);
        let video_frames = self.frame(input);
        if let Some(mut mixer) = silenced {
            self.machine
                .sound_orders
                .iter()
                .filter(|order| is_for_the_music(order))
                .for_each(|&order| mixer.obey(order));
            self.machine.mixer = Some(mixer);
        }
        let findings = wants_moment.then(|| before.unwrap_or_else(look));
        (video_frames, findings.map(|(survey, bodies)| Moment { screen: self.machine.screen.clone(), survey, bodies }))
    }

    fn draw(&self, moment: Option<&Moment>) -> Raster {
        picture::draw(moment.map_or(&self.machine.screen, |moment| &moment.screen), &self.media.art)
    }

    fn cell(&self, level: u16, at: Point) -> Option<(Surface, Terrain)> {
        let world = self.engine.world();
        (world.level()?.id == level).then(|| (world.surface(at), world.terrain(at)))
    }

    fn saves(&mut self) -> &mut SaveMemory {
        &mut self.machine.save_memory
    }

    fn state(&self) -> u32 {
        self.engine.state()
    }
}
