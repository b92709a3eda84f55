//! Wick, the lighthouse keeper's apprentice.

use telson::{
    Actor, Animation, Buttons, Cue, Facing, Fx, Handle, Kind, Look, Me, Player, Point, Rect, Side, Terrain, Vector,
    Ways, World, fx,
};

use crate::art::hero as pose;
use crate::folk::GREETABLE;
use crate::treasure::Treasure;
use crate::{Adventure, art, blow, effect, gear, litter, obstacles, terrain};

const STAND: Ways = Ways { up: pose::STAND_UP, side: pose::STAND_SIDE, down: pose::STAND_DOWN };
const WALK: Ways = Ways { up: pose::WALK_UP, side: pose::WALK_SIDE, down: pose::WALK_DOWN };
const SWING: Ways = Ways { up: pose::SWING_UP, side: pose::SWING_SIDE, down: pose::SWING_DOWN };
const THROW: Ways = Ways { up: pose::THROW_UP, side: pose::THROW_SIDE, down: pose::THROW_DOWN };
const SWIM: Ways = Ways { up: pose::SWIM_UP, side: pose::SWIM_SIDE, down: pose::SWIM_DOWN };

const CURRENTS: &[(Terrain, Vector)] = &[
    (terrain::NORTH, Vector::new(Fx::ZERO, fx!(-1))),
    (terrain::EAST, Vector::new(fx!(1), Fx::ZERO)),
    (terrain::SOUTH, Vector::new(Fx::ZERO, fx!(1))),
    (terrain::WEST, Vector::new(fx!(-1), Fx::ZERO)),
];

const SWORD: Rect = Rect::new(0, -19, 22, 26);
const ARM: Rect = Rect::new(0, -14, 16, 16);
/// How long it blinks, and cannot be hurt, after a hit.
const MERCY_TICKS: u8 = 70;

#[derive(Default, Hash)]
pub struct Hero {
    doing: Doing,
    mercy: u8,
    /// The last cell that it stood in safely.
    foothold: Point,
}

#[derive(Clone, Copy, Default, PartialEq, Hash)]
enum Doing {
    #[default]
    Walking,
    Swimming,
    /// This and falling last until their animations end.
    Attacking,
    Falling,
}

impl Actor for Hero {
    const KIND: Kind = Kind::steered(fx!(1.5))
        .body(-5, -8, 10, 8)
        .rounds_corners(7)
        .turns_about(0, -6)
        .facing(Facing::DOWN)
        .four_facings()
        .stopped_by(terrain::BRINK)
        .slowed_by(terrain::MIRE.union(terrain::WATER), fx!(0.7))
        .carried_by(CURRENTS)
        .pushable()
        .depth_by_y()
        .spawn_hook_after_recycle()
        .animations_by_facing(&Ways::lists(STAND, WALK));

    /// This also runs as it comes through a door, which ends any swing or fall.
    fn on_spawn(me: &mut Me<Self>) {
        *me.state() = Self::default();
    }

    fn on_tick(me: &mut Me<Self>) {
        if me.state().mercy > 0 {
            me.state().mercy -= 1;
            me.look = if me.state().mercy > 0 { Look::Blinking } else { Look::Normal };
        }
        if matches!(me.state().doing, Doing::Attacking | Doing::Falling) {
            return;
        }
        let ground = me.terrain();
        if ground.has(terrain::SPIKES) {
            Self::hurt(me.world, me.point() + me.facing().step(), 1);
        }
        if !ground.has(terrain::WATER | terrain::PIT) {
            walk(me);
        } else if ground.has(terrain::WATER) && me.world.game.kit.has(Treasure::Fins) {
            me.state().doing = Doing::Swimming;
            me.play_facing(&SWIM);
        } else {
            fall(me, ground.has(terrain::WATER));
        }
    }

    fn on_wall(me: &mut Me<Self>, _: Side, cell: Point) {
        obstacles::try_key(me.world, cell);
    }

    fn on_cue(me: &mut Me<Self>, _: Cue) {
        me.strike(SWORD, blow::SWORD);
    }

    fn on_animation_end(me: &mut Me<Self>) {
        if core::mem::take(&mut me.state().doing) == Doing::Falling {
            me.position = (me.state().foothold.cell_corner() + Point::new(8, 12)).into();
            me.state().mercy = MERCY_TICKS;
        }
    }

    fn on_struck(me: &mut Me<Self>, attacker: Handle, blow: u8) {
        if let Some(blast) = me.world.body(attacker).filter(|_| blow == blow::BLAST) {
            Self::hurt(me.world, blast.point(), 1);
        }
    }
}

impl Hero {
    /// The way from a point to the hero's feet.
    pub fn way_from(world: &World<Adventure>, point: Point) -> Point {
        world.player_body(Player::One).map_or(Point::ZERO, |hero| hero.point() - point)
    }

    pub fn pose(world: &mut World<Adventure>, animation: &'static Animation) {
        world.for_each::<Self>(|hero| {
            hero.look = Look::Normal;
            hero.play(animation);
        });
    }

    /// Takes some half hearts, and knocks it away from the danger.
    pub fn hurt(world: &mut World<Adventure>, danger: Point, damage: u8) {
        let Some(mut me) = world.player(Player::One).and_then(|hero| world.get::<Self>(hero)) else { return };
        if me.state().mercy == 0 {
            let away = Facing::squarely_toward(me.point() - danger).unwrap_or(Facing::DOWN);
            me.knock_back(away.velocity(fx!(3.5)), 8);
            me.state().mercy = MERCY_TICKS;
            me.world.game.kit.health = me.world.game.kit.health.saturating_sub(damage);
            me.world.sound.play_effect(effect::HURT);
        }
    }
}

fn walk(me: &mut Me<Hero>) {
    if core::mem::take(&mut me.state().doing) == Doing::Swimming {
        me.stop_animation();
    }
    me.state().foothold = me.area().centre().cell();
    if me.pad().pressed(Buttons::A) {
        greet_or_swing(me);
    } else if me.pad().pressed(Buttons::B) && gear::use_what_is_in_hand(me) {
        attack(me, &THROW);
    }
}

fn greet_or_swing(me: &mut Me<Hero>) {
    let ahead = me.area().moved(me.facing().step() * 8);
    if me.world.actors_in_group(GREETABLE).any(|(_, body)| body.area().overlaps(ahead)) {
        me.strike(ARM, blow::GREETING);
    } else {
        me.world.sound.play_effect(effect::SWORD);
        attack(me, &SWING);
    }
}

fn attack(me: &mut Me<Hero>, ways: &Ways) {
    me.state().doing = Doing::Attacking;
    me.play_facing(ways);
}

/// Only a pit hurts.
fn fall(me: &mut Me<Hero>, is_water: bool) {
    me.state().doing = Doing::Falling;
    me.play(pose::FALL);
    me.stop_push();
    me.world.sound.play_effect(if is_water { effect::SPLASH } else { effect::FALL });
    if is_water {
        litter::puff(me.world, me.point(), art::puff::SPLASH);
    } else {
        me.world.game.kit.health = me.world.game.kit.health.saturating_sub(1);
    }
}
