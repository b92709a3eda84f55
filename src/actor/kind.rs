//! The constant description of an actor type.

use super::{Attack, Facing, Side};
use crate::asset::Animation;
use crate::collision::Groups;
use crate::movement::{Climbing, Jump, Movement, Patrol, Swimming, Treads, Wall};
use crate::recycling::{Recycle, Recycling};
use crate::{Fx, Point, Rect, Vector, fx};

/// An actor's part in collisions. Two plain actors collide only through their groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub(crate) enum Role {
    Plain,
    Player,
    Projectile,
}

impl Role {
    pub const fn is_player(self) -> bool {
        matches!(self, Self::Player)
    }

    pub const fn causes_contacts(self) -> bool {
        !matches!(self, Self::Plain)
    }
}

/// How the engine treats one type of actor. Start from a movement and add to it.
///
/// Speeds are in pixels a tick, and accelerations in pixels a tick per tick.
///
/// ```
/// use telson::{Kind, Recycle, fx};
///
/// const BEETLE: Kind = Kind::walker(fx!(0.5)).body(-6, -14, 12, 14).turn_at_ledges().recycle(Recycle::Always);
/// const RAFT: Kind = Kind::path_follower(fx!(1)).body(-16, -8, 32, 8).rideable().spawn_at_start();
/// const VILLAGER: Kind = Kind::still().body(-6, -6, 12, 6).depth_by_y().scripted();
/// const SHIP: Kind = Kind::steered(fx!(2)).acceleration(fx!(0.25)).auto_scroll();
/// const SHIELD: Kind = Kind::orbiter(fx!(4)).body(-4, -4, 8, 8).projectile();
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Kind {
    pub(crate) movement: Movement,
    /// To the right and down, and then to the left and up.
    pub(crate) speed: Vector,
    pub(crate) back_speed: Vector,
    pub(crate) acceleration: Vector,
    pub(crate) air_acceleration: Option<Fx>,
    pub(crate) gravity: Fx,
    pub(crate) fall_speed: Fx,
    pub(crate) walls: [Wall; 4],
    pub(crate) turns_at_ledges: bool,
    pub(crate) passes_slopes: bool,
    pub(crate) corner_reach: u8,
    pub(crate) treads: Treads,
    pub(crate) climbing: Option<Climbing>,
    pub(crate) swimming: Option<Swimming>,
    pub(crate) patrol: Option<Patrol>,
    pub(crate) facing: Facing,
    /// A bit for each [`Facing::index`].
    pub(crate) barred_facings: u16,
    pub(crate) body: Rect,
    pub(crate) stature: u8,
    pub(crate) pivot: Option<Point>,
    pub(crate) role: Role,
    pub(crate) groups: Groups,
    pub(crate) is_solid: bool,
    pub(crate) shove_speed: Fx,
    pub(crate) touches_blocks: bool,
    pub(crate) meets_blocks: bool,
    pub(crate) attack: Option<Attack>,
    pub(crate) timer: u16,
    pub(crate) scripted: bool,
    pub(crate) pushable: bool,
    pub(crate) rideable: bool,
    pub(crate) rides: bool,
    pub(crate) auto_scrolls: bool,
    pub(crate) idle: Option<&'static Animation>,
    pub(crate) moving: Option<&'static Animation>,
    pub(crate) airborne: Option<[&'static Animation; 2]>,
    pub(crate) by_facing: Option<&'static [[&'static Animation; 9]; 2]>,
    pub(crate) mirrors: bool,
    pub(crate) repeats_cues: bool,
    pub(crate) depth: i16,
    pub(crate) depth_follows_y: bool,
    pub(crate) recycling: Recycling,
}

impl Kind {
    pub(crate) const fn new(movement: Movement, speed: Fx, wall: Wall) -> Self {
        Self {
            movement,
            speed: Vector::new(speed, speed),
            back_speed: Vector::new(speed, speed),
            acceleration: Vector::ZERO,
            air_acceleration: None,
            gravity: fx!(0.25),
            fall_speed: fx!(6),
            walls: [wall; 4],
            turns_at_ledges: false,
            passes_slopes: false,
            corner_reach: 0,
            treads: Treads::NONE,
            climbing: None,
            swimming: None,
            patrol: None,
            facing: Facing::RIGHT,
            barred_facings: 0,
            body: Rect::EMPTY,
            stature: 0,
            pivot: None,
            role: Role::Plain,
            groups: Groups::NONE,
            is_solid: false,
            shove_speed: Fx::ZERO,
            touches_blocks: false,
            meets_blocks: false,
            attack: None,
            timer: 0,
            scripted: false,
            pushable: false,
            rideable: false,
            rides: false,
            auto_scrolls: false,
            idle: None,
            moving: None,
            airborne: None,
            by_facing: None,
            mirrors: true,
            repeats_cues: false,
            depth: 0,
            depth_follows_y: false,
            recycling: Recycling::DEFAULT,
        }
    }

    /// Does not move by itself. Also the start for a [movement of your own](crate::Actor::on_move).
    pub const fn still() -> Self {
        Self::new(Movement::Still, Fx::ZERO, Wall::Block)
    }

    /// Flies the way that it faces, through walls.
    pub const fn traveller(speed: Fx) -> Self {
        Self::new(Movement::Traveller, speed, Wall::Ignore)
    }

    /// Walks the way that it faces, under gravity, and turns round at walls.
    pub const fn walker(speed: Fx) -> Self {
        Self::new(Movement::Walker, speed, Wall::Block).side_walls(Wall::Bounce).vertical_speed(Fx::ZERO)
    }

    /// Flies through walls, with its speed on each axis swinging between plus and minus `speed`.
    /// An axis with no acceleration keeps a steady speed the way that the actor faces.
    pub const fn wave(speed: Vector, acceleration: Vector) -> Self {
        Self { speed, back_speed: speed, acceleration, ..Self::new(Movement::Wave, Fx::ZERO, Wall::Ignore) }
    }

    /// Follows the map's nearest path, through walls.
    pub const fn path_follower(speed: Fx) -> Self {
        Self::new(Movement::Path, speed, Wall::Ignore)
    }

    /// A player who moves in eight directions with the d-pad.
    pub const fn steered(speed: Fx) -> Self {
        Self::new(Movement::Steered, speed, Wall::Block).player()
    }

    /// A player who runs with the d-pad, jumps with the [jump button](crate::Controls), and rides platforms.
    pub const fn platformer(speed: Fx, launch: Fx, jump: Jump) -> Self {
        Self::new(Movement::Platformer { launch, jump }, speed, Wall::Block).player().rides()
    }

    /// A player who steps 16 pixels at a time in four directions, and not into a solid cell.
    pub const fn grid_stepper(speed: Fx) -> Self {
        Self::new(Movement::Grid, speed, Wall::Ignore).player()
    }

    /// A player who is a cursor: it moves with the mouse or the d-pad, through walls, and stays in the view.
    pub const fn pointer(speed: Fx) -> Self {
        Self::new(Movement::Pointer, speed, Wall::Ignore).player().auto_scroll()
    }

    /// Stays at its [offset](crate::Body::offset) from its parent, on the side that the parent faces.
    pub const fn parent_locked() -> Self {
        Self::orbiter(Fx::ZERO)
    }

    /// Circles its parent at the distance of its offset, by `rate` 256ths of a turn clockwise each tick.
    pub const fn orbiter(rate: Fx) -> Self {
        Self::new(Movement::ParentLock { orbit: rate }, Fx::ZERO, Wall::Ignore)
    }

    /// Stays at its offset from the view's corner. The position that it spawns with is that offset.
    pub const fn camera_locked() -> Self {
        Self::new(Movement::CameraLock, Fx::ZERO, Wall::Ignore)
    }

    /// Moves with a band of the backdrop, and comes round every 512 pixels. Its offset is a place on the backdrop.
    pub const fn parallax_locked(band: u8) -> Self {
        Self::new(Movement::ParallaxLock { band }, Fx::ZERO, Wall::Ignore)
    }

    /// Gives up-and-down movement a speed of its own. A walker that starts off facing up leaps at this speed.
    pub const fn vertical_speed(mut self, speed: Fx) -> Self {
        (self.speed.y, self.back_speed.y) = (speed, speed);
        self
    }

    /// Gives movement toward one side a speed of its own.
    pub const fn speed_toward(mut self, side: Side, speed: Fx) -> Self {
        match side {
            Side::Left => self.back_speed.x = speed,
            Side::Right => self.speed.x = speed,
            Side::Top => self.back_speed.y = speed,
            Side::Bottom => self.speed.y = speed,
        }
        self
    }

    /// Makes it gain and lose speed gradually, not at once.
    pub const fn acceleration(self, acceleration: Fx) -> Self {
        Self { acceleration: Vector::new(acceleration, acceleration), ..self }
    }

    /// Gives a walker or platformer another acceleration in the air.
    pub const fn air_acceleration(self, acceleration: Fx) -> Self {
        Self { air_acceleration: Some(acceleration), ..self }
    }

    /// Sets how fast it starts to fall and its top falling speed: 0.25 and 6 by default.
    pub const fn gravity(self, gravity: Fx, fall_speed: Fx) -> Self {
        Self { gravity, fall_speed, ..self }
    }

    /// Sets what happens at a wall on every side.
    pub const fn walls(self, response: Wall) -> Self {
        Self { walls: [response; 4], ..self }
    }

    /// Sets what happens at a wall on its left or right.
    pub const fn side_walls(self, response: Wall) -> Self {
        self.wall(Side::Left, response).wall(Side::Right, response)
    }

    /// Sets what happens at a wall on one side.
    pub const fn wall(mut self, side: Side, response: Wall) -> Self {
        self.walls[side as usize] = response;
        self
    }

    /// Makes a walker turn round instead of walking off a ledge.
    pub const fn turn_at_ledges(self) -> Self {
        Self { turns_at_ledges: true, ..self }
    }

    /// Makes it walk past the foot of a slope, as past a staircase. It gets on from the air or from another slope.
    pub const fn pass_slopes(self) -> Self {
        Self { passes_slopes: true, ..self }
    }

    /// Keeps the d-pad from turning a [steered](Self::steered) actor this way. It still moves that way.
    pub const fn never_facing(self, facing: Facing) -> Self {
        Self { barred_facings: self.barred_facings | 1 << facing.index(), ..self }
    }

    /// Has a diagonal on the d-pad turn it sideways.
    pub const fn four_facings(self) -> Self {
        let left = self.never_facing(Facing::UP_LEFT).never_facing(Facing::DOWN_LEFT);
        left.never_facing(Facing::UP_RIGHT).never_facing(Facing::DOWN_RIGHT)
    }

    /// Sets the way that it faces at first: right by default.
    pub const fn facing(self, facing: Facing) -> Self {
        Self { facing, ..self }
    }

    /// Sets the box that walls stop and actors touch, relative to its position. It does not turn with the actor.
    /// Without one, only its position meets walls, and no actor touches it.
    pub const fn body(self, x: i16, y: i16, width: i16, height: i16) -> Self {
        assert!(width > 0 && height > 0, "a body needs a width and a height");
        assert!(x.checked_add(width).is_some() && y.checked_add(height).is_some(), "a body must end before 32768");
        Self { body: Rect::new(x, y, width, height), ..self }
    }

    /// Makes it a player: it takes a pad, meets blocks and events, always shows, and is never recycled by default.
    pub const fn player(self) -> Self {
        Self { role: Role::Player, ..self.touches_blocks() }
    }

    /// Makes it a projectile: other actors collide with it, and it is trashed off screen by default.
    pub const fn projectile(self) -> Self {
        Self { role: Role::Projectile, ..self }
    }

    /// Runs [`on_block_overlap`](crate::Actor::on_block_overlap) for it, as for a player.
    pub const fn touches_blocks(self) -> Self {
        Self { touches_blocks: true, ..self }
    }

    /// Runs [`on_block_entry`](crate::Actor::on_block_entry) for it.
    pub const fn meets_blocks(self) -> Self {
        Self { meets_blocks: true, ..self }
    }

    /// Lets it attack: a player with the [attack button](crate::Controls), and anything else whenever it can.
    pub const fn attack(self, attack: Attack) -> Self {
        Self { attack: Some(attack), ..self }
    }

    /// Runs [`on_timer`](crate::Actor::on_timer) every `period` ticks.
    pub const fn timer(self, period: u16) -> Self {
        Self { timer: if period == 0 { 1 } else { period }, ..self }
    }

    /// Lets it [run a script](crate::Me::start_script).
    pub const fn scripted(self) -> Self {
        Self { scripted: true, ..self }
    }

    /// Says that it gets [pushed](crate::Me::push). Any actor can be, but once a game pushes one that is not known to be
    /// pushable, every actor looks for a push on every tick.
    pub const fn pushable(self) -> Self {
        Self { pushable: true, ..self }
    }

    /// Makes the top of its body a moving platform.
    pub const fn rideable(self) -> Self {
        Self { rideable: true, ..self }
    }

    /// Lets it stand on moving platforms.
    pub const fn rides(self) -> Self {
        Self { rides: true, ..self }
    }

    /// Carries it along when the camera [scrolls by itself](crate::Camera::scroll).
    pub const fn auto_scroll(self) -> Self {
        Self { auto_scrolls: true, ..self }
    }

    /// Sets the animation that shows when no other applies.
    pub const fn animation(self, animation: &'static Animation) -> Self {
        Self { idle: Some(animation), ..self }
    }

    /// Sets the animation that shows while it has speed.
    pub const fn moving_animation(self, animation: &'static Animation) -> Self {
        Self { moving: Some(animation), ..self }
    }

    /// Sets the animations that show in the air.
    pub const fn air_animations(self, rising: &'static Animation, falling: &'static Animation) -> Self {
        Self { airborne: Some([rising, falling]), ..self }
    }

    /// Sets an animation for each way that it can face: at rest, and then while it has speed. Each list goes row by row
    /// from up-left to down-right. For a walker or platformer, the rows are rising, on the ground and falling.
    pub const fn animations_by_facing(self, lists: &'static [[&'static Animation; 9]; 2]) -> Self {
        Self { by_facing: Some(lists), idle: Some(lists[0][self.facing.index()]), ..self }
    }

    /// Shows its pictures as they are drawn, even when it faces left.
    pub const fn unmirrored(self) -> Self {
        Self { mirrors: false, ..self }
    }

    /// Runs a frame's cue on every tick that the frame shows, not only the first.
    pub const fn repeat_cues(self) -> Self {
        Self { repeats_cues: true, ..self }
    }

    /// Sets its place in the drawing order. Higher is nearer; among equals, the newer actor is.
    pub const fn depth(self, depth: i16) -> Self {
        Self { depth, ..self }
    }

    /// Keeps its depth equal to its y position, for games seen from above.
    pub const fn depth_by_y(self) -> Self {
        Self { depth_follows_y: true, ..self }
    }

    /// Sets what happens when it is far from the view.
    pub const fn recycle(mut self, mode: Recycle) -> Self {
        self.recycling.mode = mode;
        self
    }

    /// Makes it go dormant when destroyed, so that it comes back.
    pub const fn recycle_after_destroy(mut self) -> Self {
        self.recycling.after_destroy = true;
        self
    }

    /// Makes one that a map places [stay away](crate::Memory) once it has been destroyed, when its level loads again.
    pub const fn lasting(mut self) -> Self {
        self.recycling.is_lasting = true;
        self
    }

    /// Makes it go dormant at its [origin](crate::Body::origin), not where it was.
    pub const fn recycle_to_origin(mut self) -> Self {
        self.recycling.to_origin = true;
        self
    }

    /// Runs [`on_spawn`](crate::Actor::on_spawn) each time that it wakes, not only the first.
    pub const fn spawn_hook_after_recycle(mut self) -> Self {
        self.recycling.repeats_spawn_hook = true;
        self
    }

    /// Destroys its children when it is destroyed or goes dormant.
    pub const fn clear_children(mut self) -> Self {
        self.recycling.clears_children = true;
        self
    }

    /// Makes it active from the start of the level, wherever the camera is.
    pub const fn spawn_at_start(mut self) -> Self {
        self.recycling.spawns_at_start = Some(true);
        self
    }

    /// Leaves it dormant until the camera first comes near, even if it is then never recycled.
    pub const fn spawn_when_near(mut self) -> Self {
        self.recycling.spawns_at_start = Some(false);
        self
    }

    /// The box that meets walls: its body, or the pixel at its position.
    pub(crate) const fn outline(&self) -> Rect {
        if self.body.is_empty() { Rect::new(0, 0, 1, 1) } else { self.body }
    }
}
