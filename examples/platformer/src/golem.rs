//! The boss: a body 96 pixels wide, two fists that circle it, and the rocks that it spits.

use telson::{Actor, ActorScript, Facing, Fx, Handle, Kind, Look, Me, Point, Vector, Wall, fx};

use crate::hero::Hero;
use crate::{art, effect, music, puff};

pub const HEALTH: u16 = 8;

const MOUTH: Point = Point::new(0, -52);
const FIST_REACH: i16 = 52;

#[derive(Default, Hash)]
pub struct Golem {
    is_roaring: bool,
}

impl Actor for Golem {
    // Its fists and its script go when it falls dormant, and the spawn hook brings them back.
    const KIND: Kind = Kind::walker(fx!(0.5))
        .body(-28, -76, 56, 76)
        .scripted()
        .clear_children()
        .spawn_hook_after_recycle()
        .animation(art::golem::IDLE);

    fn on_spawn(me: &mut Me<Self>) {
        me.velocity = Vector::ZERO;
        me.start_script(fight);
    }

    fn on_player_collision(me: &mut Me<Self>, hero: Handle) {
        let x = me.point().x;
        Hero::touch(me.world, hero, x);
    }

    fn on_struck(me: &mut Me<Self>, _: Handle, _: u8) {
        if me.state().is_roaring && me.world.game.golem_health > 0 {
            me.world.game.golem_health -= 1;
            me.look = Look::Blinking;
            me.world.sound.play_effect(effect::SQUASH);
        }
    }
}

async fn fight(script: ActorScript<Golem>) {
    script.until(|world| world.game.golem_health > 0).await;
    script.sleep(45).await;
    script.say("WHO DISTURBS MY STAMPING?").await;
    script.play_music(music::GOLEM);
    while script.game(|game| game.golem_health > 0) {
        whirl(&script).await;
        roar(&script).await;
    }
    crumble(&script).await;
}

/// Walks at the hero with both fists out.
async fn whirl(script: &ActorScript<Golem>) {
    let fists = script.me(|me| {
        let hero_x = me.world.actors_of::<Hero>().next().map_or(0, |(_, hero)| hero.point().x);
        me.face(if hero_x < me.point().x { Facing::LEFT } else { Facing::RIGHT });
        [-FIST_REACH, FIST_REACH].map(|x| me.spawn_child(Fist, Point::new(x, 0)))
    });
    script.sleep(128).await;
    script.with(|world| fists.into_iter().flatten().for_each(|fist| world.destroy(fist)));
}

/// Stands open to the sword, and spits rocks.
async fn roar(script: &ActorScript<Golem>) {
    script.me(|me| {
        (me.velocity.x, me.state().is_roaring) = (Fx::ZERO, true);
        me.play(art::golem::ROAR);
        me.world.sound.play_effect(effect::ROAR);
    });
    for _ in 0..3 {
        script.sleep(45).await;
        let _ = script.spawn_child(Rock, MOUTH);
    }
    script.me(|me| {
        (me.look, me.state().is_roaring) = (Look::Normal, false);
        me.stop_animation();
    });
}

async fn crumble(script: &ActorScript<Golem>) {
    script.me(|me| (me.look, me.tangible) = (Look::Blinking, false));
    for step in (0..20).rev() {
        script.me(|me| {
            me.world.sound.set_music_volume(step);
            me.world.sound.play_effect(effect::SQUASH);
            let spot = me.point() + Point::new(me.world.random.within(-40..40), me.world.random.within(-64..0));
            puff(me.world, spot);
        });
        script.sleep(5).await;
    }
    script.game(|game| game.has_won = true);
    script.destroy();
}

#[derive(Default, Hash)]
pub struct Fist;

impl Actor for Fist {
    const KIND: Kind = Kind::orbiter(fx!(2)).body(-10, -10, 20, 20).depth(5).animation(art::fist::IDLE);

    fn on_player_collision(me: &mut Me<Self>, hero: Handle) {
        let x = me.point().x;
        Hero::touch(me.world, hero, x);
    }
}

#[derive(Default, Hash)]
pub struct Rock;

impl Actor for Rock {
    const KIND: Kind = Kind::walker(fx!(1))
        .gravity(fx!(0.125), fx!(4))
        .walls(Wall::Destroy)
        .body(-6, -6, 12, 12)
        .projectile()
        .depth(5)
        .animation(art::rock::SPIN);

    fn on_spawn(me: &mut Me<Self>) {
        me.velocity.x = me.velocity.x * me.world.random.within(1..4);
        me.jump(fx!(3));
    }

    fn on_player_collision(me: &mut Me<Self>, hero: Handle) {
        let x = me.point().x;
        Hero::touch(me.world, hero, x);
        me.destroy();
    }

    fn on_struck(me: &mut Me<Self>, _: Handle, _: u8) {
        puff(me.world, me.point());
        me.destroy();
    }
}
