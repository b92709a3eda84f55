//! What the canyon throws at the ships. It never scrolls back, so whatever leaves the view is trashed.

use telson::{Actor, ActorScript, Attack, Facing, Fx, Handle, Kind, Me, Recycle, Vector, Wall, fx};

use crate::ship::{Ship, Shot};
use crate::{Shooter, art, effect};

/// An unseen marker in the map. Once the camera wakes it, it keeps to the edge of the view and sends enemies.
const WAVE: Kind = Kind::still().walls(Wall::Ignore).auto_scroll().scripted().recycle(Recycle::Trash);

#[derive(Default, Hash)]
pub struct DroneWave;

impl Actor for DroneWave {
    const KIND: Kind = WAVE;

    fn on_spawn(me: &mut Me<Self>) {
        me.start_script(send::<Drone>);
    }
}

#[derive(Default, Hash)]
pub struct DartWave;

impl Actor for DartWave {
    const KIND: Kind = WAVE;

    fn on_spawn(me: &mut Me<Self>) {
        me.start_script(send::<Dart>);
    }
}

async fn send<Enemy: Actor<Game = Shooter>>(wave: ActorScript<impl Actor<Game = Shooter>>) {
    for _ in 0..5 {
        // With the pool full, the wave is one short.
        let _ = wave.spawn(Enemy::default(), wave.point());
        wave.sleep(18).await;
    }
    wave.destroy();
}

#[derive(Default, Hash)]
pub struct Drone;

impl Actor for Drone {
    const KIND: Kind = Kind::wave(Vector::new(fx!(0.75), fx!(1.5)), Vector::new(Fx::ZERO, fx!(0.0625)))
        .facing(Facing::LEFT)
        .body(-6, -5, 12, 12)
        .recycle(Recycle::Trash)
        .animation(art::drone::FLY);

    fn on_player_collision(me: &mut Me<Self>, ship: Handle) {
        ram(me, ship);
    }

    fn on_projectile_collision(me: &mut Me<Self>, shot: Handle) {
        take_shot(me, shot, 100);
    }
}

#[derive(Default, Hash)]
pub struct Dart;

impl Actor for Dart {
    const KIND: Kind = Kind::traveller(fx!(3))
        .acceleration(fx!(0.0625))
        .facing(Facing::LEFT)
        .body(-7, -4, 18, 9)
        .recycle(Recycle::Trash)
        .animation(art::dart::FLY);

    fn on_player_collision(me: &mut Me<Self>, ship: Handle) {
        ram(me, ship);
    }

    fn on_projectile_collision(me: &mut Me<Self>, shot: Handle) {
        take_shot(me, shot, 200);
    }
}

#[derive(Default, Hash)]
pub struct Turret;

impl Actor for Turret {
    const KIND: Kind = Kind::still()
        .body(-10, -16, 20, 16)
        .attack(Attack::every(100).projectile::<Orb>(9, -21).aim_at_player())
        .recycle(Recycle::Trash)
        .animation(art::turret::IDLE);

    fn can_attack(me: &mut Me<Self>) -> bool {
        me.world.camera.view().contains(me.point())
    }

    fn on_player_collision(me: &mut Me<Self>, ship: Handle) {
        ram(me, ship);
    }

    fn on_projectile_collision(me: &mut Me<Self>, shot: Handle) {
        take_shot(me, shot, 500);
    }
}

#[derive(Default, Hash)]
pub struct Orb;

impl Actor for Orb {
    const KIND: Kind = Kind::traveller(fx!(1.5)).body(-2, -2, 4, 4).projectile().auto_scroll().animation(art::orb::FLY);

    fn on_player_collision(me: &mut Me<Self>, ship: Handle) {
        ram(me, ship);
    }
}

#[derive(Default, Hash)]
pub struct Blast;

impl Actor for Blast {
    const KIND: Kind = Kind::still().depth(20).recycle(Recycle::Trash).animation(art::blast::BURST);

    fn on_animation_end(me: &mut Me<Self>) {
        me.destroy();
    }
}

pub fn explode(me: &mut Me<impl Actor<Game = Shooter>>) {
    let _ = me.world.spawn(Blast, me.area().centre());
    me.destroy();
}

fn ram(me: &mut Me<impl Actor<Game = Shooter>>, ship: Handle) {
    if let Some(mut ship) = me.world.get::<Ship>(ship) {
        Ship::crash(&mut ship);
        explode(me);
    }
}

fn take_shot(me: &mut Me<impl Actor<Game = Shooter>>, shot: Handle, points: u32) {
    if let Some(&Shot { pilot: Some(player) }) = me.world.state(shot) {
        me.world.game.pilot(player).score += points;
        me.world.destroy(shot);
        me.world.sound.play_effect(effect::BLAST);
        explode(me);
    }
}
