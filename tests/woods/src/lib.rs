//! The game that the examples in Telson's API documentation belong to.
//!
//! The build makes `icon::ACORN` because it is named here.
#![no_std]

pub use telson;

include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// Declares `Woods`, with the actor types `Fox`, `Acorn` and any that are listed.
#[macro_export]
macro_rules! game {
    ($($actor:ident),*) => {
        #[derive(Default, Hash)]
        struct Woods {
            coins: u32,
            health: u32,
        }

        impl telson::Game for Woods {
            const TALKPAD: Option<telson::Talkpad> = Some(telson::Talkpad::new(panel::TALKPAD, 2, 1, 36, 5));

            fn on_start(_: &mut telson::World<Self>) {}
        }

        $crate::cast!($($actor),*);
    };
}

/// The same for an example that has a `Woods` of its own.
#[macro_export]
macro_rules! cast {
    ($($actor:ident),*) => {
        use telson::*;
        use $crate::{Assets, art, block, cue, effect, event, icon, language, level, marker, music, panel, property, spot, terrain};

        #[derive(Default, Hash)]
        struct Fox {
            acorns: u8,
        }

        impl Actor for Fox {
            const KIND: Kind = Kind::steered(fx!(1)).scripted();
        }

        #[derive(Default, Hash)]
        struct Acorn;

        impl Actor for Acorn {
            const KIND: Kind = Kind::traveller(fx!(2)).projectile();
        }

        enlist!(Woods in Assets with Fox, Acorn $(, $actor)*);
    };
}
