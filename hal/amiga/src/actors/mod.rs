//! Draws each actor with hardware sprites if it can, and otherwise with the blitter.

mod bobs;
#[cfg(target_arch = "m68k")]
mod quick;
pub mod sprites;
mod strata;

use telson::asset::Slicing;
use telson::hal::{Roster, Sprite, Stratum};
use telson::{Game, Point, Rect};
use telson_hal_shared::Build;

use self::bobs::{Easel, Manner};
use self::sprites::{Sprites, USE_LIMIT};
use crate::Art;
use crate::data::Pose;
use crate::layout::Shape;
use crate::playfield::{Canvas, Playfield};
use crate::stock::{self, Poses};

/// A picture whose corner is at a place in the view.
#[derive(Clone, Copy)]
struct Placed {
    picture: &'static Pose,
    corner: Point,
    stratum: Stratum,
}

impl Placed {
    #[inline(always)]
    fn new(picture: &'static Pose, actor: Sprite) -> Self {
        Self { picture, corner: actor.position + Point::new(picture.x, picture.y), stratum: actor.stratum }
    }

    #[inline(always)]
    fn area(self) -> Rect {
        Rect::new(self.corner.x, self.corner.y, self.picture.width, self.picture.height)
    }
}

/// The places in a roster of the actors that are hardware sprites, nearest first.
type Taken = heapless::Vec<u16, USE_LIMIT, u16>;

/// `view` is what the strips leave. With no `sprites`, the backdrop has them.
#[inline(always)]
pub fn draw<B: Build<Art>, G: Game>(
    poses: Poses,
    (playfield, canvas): (&mut Playfield, &mut Canvas),
    sprites: Option<&mut Sprites>,
    view: Rect,
    roster: Roster<'_, G>,
) {
    let (shape, count, mut taken) = (&B::GRAPHICS.shape, roster.records().len() as u16, Taken::new());
    // Half of the way to this camera, a little more of the bitmap shows.
    let slack = if shape.interpolates { 8 } else { 0 };
    let side = if shape.sways && playfield.staging.tiles_sway != 0 { Slicing::REACH } else { slack };
    let reach =
        Rect { left: -side, top: view.top - slack, right: shape.view_width + side, bottom: view.bottom + slack };
    if let Some(sprites) = sprites.filter(|_| shape.has_sprites && stock::has_made_sprites()) {
        sprites.start();
        if offer(shape, poses, (playfield, sprites), [view, reach], roster, &mut taken).is_some() {
            if !taken.is_empty() {
                sprites.copy_pictures(shape, canvas);
            }
        } else {
            // Loading one picture may drop another, so each has to be drawn as soon as it is found.
            sprites.start();
            taken.clear();
        }
    }

    let mut easel = Easel::new(shape, playfield, canvas, reach);
    let (mut place, mut farthest) = (0, None);
    while stock::has_made_large_bobs() && place != count {
        let bob = if taken.last() == Some(&place) { taken.pop().and(None) } else { find(shape, poses, roster, place) };
        if let Some(bob) = bob.filter(|bob| bob.area().overlaps(reach)) {
            let can_rest = bob.picture.is_large() && bob.stratum == Stratum::Among && !easel.straightens(shape);
            farthest = (can_rest && roster.shades().next().is_none()).then_some(bob);
            break;
        }
        place += 1;
    }
    place += u16::from(easel.draw_at_rest(shape, farthest));
    for shade in roster.shades() {
        place_of(shape, poses, shade).into_iter().for_each(|shade| easel.draw_in_stratum(shape, shade));
    }
    #[cfg(target_arch = "m68k")]
    let mut plan = quick::Plan::new(shape, &easel, roster).filter(|_| !cfg!(feature = "bobs-in-rust"));
    while place < count {
        let end = taken.last().map_or(count, |&sprite| sprite);
        #[cfg(target_arch = "m68k")]
        if let Some(plan) = &mut plan {
            place = plan.draw_quickly::<B, G>(&mut easel, poses, roster, place..end);
        }
        if place == end {
            taken.pop();
        } else if let Some(bob) = find(shape, poses, roster, place) {
            match bob.stratum {
                // The assembly can then take it.
                Stratum::Among if easel.draw_backdrop_under(shape, bob) => continue,
                Stratum::Among => easel.draw_straight(shape, bob, Manner::Plain),
                Stratum::Shade => {}
                _ => easel.draw_in_stratum(shape, bob),
            }
        }
        place += 1;
    }
}

#[inline(never)]
fn find<G: Game>(shape: &Shape, poses: Poses, roster: Roster<'_, G>, place: u16) -> Option<Placed> {
    place_of(shape, poses, roster.shown_at(place.into())?)
}

/// Loads the actor's picture if it has to.
#[inline(always)]
fn place_of(shape: &Shape, poses: Poses, actor: Sprite) -> Option<Placed> {
    Some(Placed::new(poses.find(shape, actor.pose()).or_else(|| stock::load_pose(actor.pose()))?, actor))
}

/// Gives hardware sprites to the actors that can have them. It gives up if a picture has yet to be loaded.
#[inline(never)]
fn offer<G: Game>(
    shape: &Shape,
    poses: Poses,
    (playfield, sprites): (&Playfield, &mut Sprites),
    [view, reach]: [Rect; 2],
    roster: Roster<'_, G>,
    taken: &mut Taken,
) -> Option<()> {
    let count = roster.records().len();
    let qualifies = |place: &usize| {
        let pose = roster.shown_at(*place).and_then(|actor| poses.find(shape, actor.pose()));
        pose.is_some_and(|pose| pose.sprites.get() != 0)
    };
    // Those behind the farthest that qualifies are in nobody's way.
    for place in ((0..count).find(qualifies).unwrap_or(count)..count).rev() {
        let Some(actor) = roster.shown_at(place).filter(|actor| actor.stratum >= Stratum::Among) else { continue };
        let placed = Placed::new(poses.find(shape, actor.pose())?, actor);
        if placed.area().overlaps(reach) && sprites.offer(shape, playfield, &placed, actor.identity, &view) {
            _ = taken.push(place as u16);
        }
    }
    Some(())
}
