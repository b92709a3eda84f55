//! Lights and shadows over levels of few and many colours. Start counts to a level, A loads it, and B tints it.
#![no_std]

use telson::*;

telson::game!(Lamps with Statue, Light, Shadow);

const LEVELS: &[&Level] = &[/* levels */];
const HUD: Panel<Lamps> = Panel::new(panel::HUD, &[Element::label(1, 0, "Lamps").font(font::TALL)]);

#[derive(Default, Hash)]
pub struct Lamps {
    chosen: usize,
}

impl Game for Lamps {
    const COMMANDS: &'static [Command<Self>] = &[
        Command::on_press(Buttons::START, |world, _| world.game.chosen += 1),
        Command::on_press(Buttons::A, |world, _| world.load_level(LEVELS[world.game.chosen])),
        Command::on_press(Buttons::B, |world, _| world.colours.tint_to(Colour::hex(0xFF0000), 8, 1)),
        Command::on_press(Buttons::C, |world, _| _ = world.spawn(Shadow, Point::new(120, 120))),
    ];

    fn on_start(world: &mut World<Self>) {
        world.show_panel(PanelSlot::Top, Some(&HUD));
        /* side */
        world.load_level(LEVELS[0]);
    }

    fn on_tick(world: &mut World<Self>) {
        world.camera.move_to(Point::new((world.frame() as i16).min(37), 0));
    }
}

#[derive(Default, Hash)]
pub struct Statue;

impl Actor for Statue {
    const KIND: Kind = Kind::still().animation(art::statue::ALL);
}

#[derive(Default, Hash)]
pub struct Light;

impl Actor for Light {
    const KIND: Kind = Kind::still().animation(art::light::ALL);
}

#[derive(Default, Hash)]
pub struct Shadow;

impl Actor for Shadow {
    const KIND: Kind = Kind::still().animation(art::shadow::ALL);
}
