//! Playing an actor's animation.

use core::hash::{Hash, Hasher};

use super::cursor::Cursor;
use super::{Actor, Body, Facing, Kind, Me};
use crate::asset::{Animation, Frame, Picture, Project};
use crate::cast::Uses;
use crate::{Fx, Game, Vector};

const NO_PICTURE: Picture = Picture(0x7FFF);

/// How far an actor is through an animation. The pose comes first, for [`Body`]'s sake.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Playback {
    /// Its frame's picture times two, plus `mirror`: what each sprite drawn is looked up by.
    pub pose: u16,
    /// One less than [`ticks`](Self::ticks), wrapping, so that loading it tells a 68000 whether the frame stays.
    spare_ticks: u16,
    /// Whether the game chose this animation, so that the engine must not replace it.
    pub chosen: bool,
    /// How it is to be played, until its first frame has been entered.
    opening: Option<Run>,
    /// One if it is mirrored.
    mirror: u16,
    animation: Option<&'static Animation>,
    cursor: Cursor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Run {
    WithRepeats,
    Once,
}

impl Playback {
    /// Shows the first frame at once, and enters it, with its cue, at the next update.
    #[inline]
    pub fn new(animation: Option<&'static Animation>, mirrored: bool) -> Self {
        Self::showing(animation, animation.and_then(|animation| animation.frames.first()), mirrored)
    }

    #[inline(always)]
    fn showing(animation: Option<&'static Animation>, frame: Option<&'static Frame>, mirrored: bool) -> Self {
        Self {
            pose: frame.map_or(NO_PICTURE, |frame| frame.picture).0 << 1 | u16::from(mirrored),
            spare_ticks: 0,
            chosen: false,
            opening: Some(Run::WithRepeats),
            mirror: mirrored.into(),
            animation,
            cursor: Cursor::at(frame),
        }
    }

    #[inline]
    pub fn start(&mut self, animation: Option<&'static Animation>) {
        *self = Self::new(animation, self.is_mirrored());
    }

    #[inline(always)]
    pub fn picture(&self) -> Option<Picture> {
        (self.pose < NO_PICTURE.0 << 1).then_some(Picture(self.pose >> 1))
    }

    #[inline(always)]
    pub fn is_mirrored(&self) -> bool {
        self.mirror != 0
    }

    #[inline(always)]
    pub fn animation(&self) -> Option<&'static Animation> {
        self.animation
    }

    #[inline(always)]
    pub fn frame(&self) -> Option<&'static Frame> {
        self.cursor.frame()
    }

    /// Until the next frame. Zero once there will be none.
    #[inline(always)]
    pub fn ticks(&self) -> u16 {
        self.spare_ticks.wrapping_add(1)
    }

    #[inline(always)]
    pub fn set_ticks(&mut self, ticks: u16) {
        self.spare_ticks = ticks.wrapping_sub(1);
    }

    /// Counts a tick, and says whether it ends the frame.
    #[inline(always)]
    fn count_tick(&mut self) -> bool {
        match self.spare_ticks as i16 {
            1.. => self.spare_ticks -= 1,
            0 => return true,
            -1 => {}
            ..-1 => self.spare_ticks -= 1,
        }
        false
    }

    /// Shows the picture that is so many after its frame's, until the next frame.
    #[inline(always)]
    pub fn skip_pictures(&mut self, count: u16) {
        if let Some(frame) = self.frame() {
            self.pose = (frame.picture.0 + count) << 1 | self.mirror;
        }
    }

    /// That of the frame that shows, from 0.
    pub fn place(&self) -> usize {
        self.animation.map_or(0, |animation| self.cursor.place_in(animation.frames))
    }

    #[inline(always)]
    pub fn set_mirrored(&mut self, mirrored: bool) {
        if self.is_mirrored() != mirrored {
            (self.pose, self.mirror) = (self.pose ^ 1, mirrored.into());
        }
    }

    #[inline(always)]
    pub fn holds<G: Game>(&self) -> bool {
        G::Project::HAS_HOLDS && self.animation.is_some_and(|animation| animation.holds)
    }

    #[inline(always)]
    pub fn is_intangible<G: Game>(&self) -> bool {
        G::Project::HAS_INTANGIBLES && self.animation.is_some_and(|animation| animation.intangible)
    }

    #[inline]
    fn is(&self, animation: &Animation) -> bool {
        self.animation.is_some_and(|current| core::ptr::eq(current, animation))
    }

    /// Steps to the next frame, or returns `None` at the end.
    #[inline(always)]
    fn enter_next_frame(&mut self) -> Option<&'static Frame> {
        let frame = self.cursor.advance().or_else(|| self.open())?;
        self.set_ticks(frame.ticks);
        self.pose = frame.picture.0 << 1 | self.mirror;
        Some(frame)
    }

    /// Lets the cursor go on from the frame that it was put at, unless that has been done.
    #[cold]
    #[inline(never)]
    fn open(&mut self) -> Option<&'static Frame> {
        let (run, animation) = (self.opening.take()?, self.animation?);
        let repeats = if run == Run::Once { 0 } else { animation.repeats.len() };
        self.cursor = Cursor::through(animation.frames, self.place(), repeats);
        self.frame()
    }
}

impl Hash for Playback {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let entered = self.place() + usize::from(self.opening.is_none());
        let (id, coming) =
            self.animation.map_or((None, 0), |it| (Some(it.id), it.frames.len().saturating_sub(entered)));
        (id, self.ticks(), coming, self.chosen, self.is_mirrored()).hash(hasher);
    }
}

impl Body {
    /// Shows an animation in place of its kind's, until it ends or is stopped. If it is playing already, it carries on.
    #[inline(never)]
    pub fn play(&mut self, animation: &'static Animation) {
        if !self.playback.is(animation) || self.playback.ticks() == 0 {
            self.playback.start(Some(animation));
        }
        self.playback.chosen = true;
    }

    /// Shows an animation from one of its frames, counted from 0, to its last, even if it repeats.
    pub fn play_once(&mut self, animation: &'static Animation, first_frame: u8) {
        let frame = animation.frames.get(usize::from(first_frame)).or(animation.frames.last());
        let shown = Playback::showing(Some(animation), frame, self.playback.is_mirrored());
        self.playback = Playback { chosen: true, opening: Some(Run::Once), ..shown };
    }

    /// Whether this is the animation that shows.
    pub fn is_playing(&self, animation: &'static Animation) -> bool {
        self.playback.is(animation)
    }

    /// -1 while it rises, 0 on the ground and 1 while it falls.
    #[inline(always)]
    pub(crate) fn rise_or_fall(&self) -> i8 {
        match self.velocity.y {
            _ if self.is_grounded() => 0,
            speed if speed < Fx::ZERO => -1,
            _ => 1,
        }
    }

    #[inline]
    pub(crate) fn match_picture_to_facing(&mut self, kind: &Kind) {
        self.turn(self.facing);
        if !kind.mirrors {
            self.playback.set_mirrored(false);
        }
    }
}

impl<A: Actor> Me<'_, A> {
    /// Goes back to its kind's animations.
    pub fn stop_animation(&mut self) {
        if self.playback.chosen {
            if const { Uses::<A::Game>::SHARING } {
                self.shared().apart(Me::restart_animation)
            } else {
                self.restart_animation()
            }
        }
    }

    /// Shows its kind's animation from the first frame.
    pub fn restart_animation(&mut self) {
        let automatic = self.automatic_animation();
        self.playback.start(automatic);
        let kind = self.kind();
        self.match_picture_to_facing(kind);
    }

    #[inline(always)]
    fn automatic_animation(&self) -> Option<&'static Animation> {
        if let Some(climbing) = self.climbing().filter(|_| self.hangs()) {
            return Some(climbing.animations[usize::from(self.velocity != Vector::ZERO)]);
        }
        if let Some(swimming) = self.swimming().filter(|_| !self.is_grounded()) {
            return Some(swimming.animation);
        }
        if let Some(lists) = self.kind().by_facing {
            let row = if self.kind().falls() { self.rise_or_fall() } else { self.facing.y };
            let list = &lists[usize::from(self.velocity != Vector::ZERO)];
            return list.get(Facing { y: row, ..self.facing }.index()).copied();
        }
        match (self.kind().airborne, self.kind().moving) {
            (Some([rising, falling]), _) if let Some(speed) = self.speed_in_air() => {
                Some(if speed < Fx::ZERO { rising } else { falling })
            }
            (_, Some(moving)) if self.velocity != Vector::ZERO => Some(moving),
            _ => self.kind().idle,
        }
    }

    /// Runs the cue and strikes of a frame that will go on showing. Its first tick is left to [`animate`](Self::animate).
    #[inline(always)]
    pub(crate) fn repeat_cue(&mut self) {
        if self.kind().repeats_cues
            && self.playback.ticks() != 1
            && let Some(frame) = self.playback.frame()
        {
            self.act_out(frame);
        }
    }

    #[inline(always)]
    fn act_out(&mut self, frame: &Frame) {
        self.strike_as_drawn();
        if let Some(cue) = frame.cue {
            self.hook(|me| A::on_cue(me, cue));
        }
    }

    #[inline(always)]
    pub(crate) fn animate(&mut self) {
        if !self.kind().mirrors {
            self.playback.set_mirrored(false);
        }
        if self.kind().changes_animation && !self.playback.chosen {
            let automatic = self.automatic_animation();
            if !automatic.is_some_and(|animation| self.playback.is(animation)) {
                self.playback.start(automatic);
            }
        }
        if self.playback.count_tick() {
            match self.playback.enter_next_frame() {
                Some(frame) => self.act_out(frame),
                None => self.end_animation(),
            }
        }
    }

    #[inline(always)]
    fn end_animation(&mut self) {
        self.playback.set_ticks(0);
        if self.playback.animation.is_none() {
            return;
        }
        self.hook(A::on_animation_end);
        // The hook may have started another.
        if self.playback.ticks() == 0 {
            self.stop_animation();
        }
    }
}
