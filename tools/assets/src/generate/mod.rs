//! Writes a game's assets as Rust.
//!
//! Whatever is in ROM is a `static` in a private module, so that it is there once. The names that games use
//! are constants that refer to those.

mod art;
mod levels;
mod literal;
mod statics;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use self::literal::Literal;
use self::statics::Statics;
use crate::model::{Effect, Level, Overlay};
use crate::{Name, Pools, Project, Settings};

impl Project {
    /// The text of the `assets.rs` that `telson::game!` includes. It depends on nothing but the model.
    pub fn to_rust(&self) -> String {
        let mut statics = Statics::default();
        let names = laid_out(names(self, &mut statics));
        let (implementation, row_function) = (implementation(self, &mut statics), levels::row_function());
        let private = laid_out(quote! {
            use ::telson::{Fx, Point, Rect, asset::*};
            #implementation
            #row_function
        });
        format!(
            "// Generated from telson.toml and assets/.

{names}
#[doc(hidden)]
#[allow(dead_code, unused_imports, clippy::all, clippy::pedantic)]
mod __assets {{
{private}{}}}
",
            statics.text
        )
    }
}

/// For what an editor or an error may show to the game's author.
fn laid_out(items: TokenStream) -> String {
    prettyplease::unparse(&syn::parse2(items).expect("users' text is only ever a name or a literal"))
}

fn names(project: &Project, statics: &mut Statics) -> TokenStream {
    let Project { blocks, events, cues, music, effects, .. } = project;
    let modules = [
        module("level", "The game's maps.", levels::levels(project, statics)),
        module("spot", "Named places in the maps.", levels::spots(project, statics)),
        module("art", "Animations, in a module for each sprite sheet.", art::sheets(project, statics)),
        module("panel", "Pictures for the panel slots.", art::panels(project, statics)),
        module("block", "Kinds of cell.", numbered(quote!(Block), blocks.iter().map(|block| &block.name), 1)),
        module("event", "Names of event rectangles.", numbered(quote!(Event), events.iter(), 0)),
        module("cue", "Named moments in animations.", numbered(quote!(Cue), cues.iter(), 0)),
        module("music", "Pieces of music.", numbered(quote!(Music), music.iter().map(|tune| &tune.name), 0)),
        module("effect", "Sound effects.", effects.iter().enumerate().map(effect).collect()),
    ];
    quote! {
        #[doc = " The game's settings and assets."]
        #[derive(Clone, Copy, Debug)]
        pub struct Assets;

        #(#modules)*
    }
}

fn implementation(project: &Project, statics: &mut Statics) -> TokenStream {
    let Settings { width, frame_order, pace, pools, extra_characters, save_name, .. } = &project.settings;
    let [width, height, frame_order, pace] =
        [width.literal(), Settings::HEIGHT.literal(), frame_order.literal(), pace.literal()];
    let levels = Vec::from_iter((0..project.levels.len()).map(levels::level_static).map(|level| quote!(&#level)));
    let levels = statics.share(quote!(&Level), &levels);
    let blocks = statics.share(quote!(BlockType), &Vec::from_iter(project.blocks.iter().map(|block| block.rules)));
    let (slopes, extra) =
        (statics.share(quote!(Slope), &project.slopes), statics.share(quote!(char), extra_characters));
    let (first_level, classes) = (project.first_level.literal(), project.classes.literal());
    let animations = || project.sheets.iter().flat_map(|sheet| &sheet.animations);
    let has_holds = animations().any(|animation| animation.holds);
    let has_intangibles = animations().any(|animation| animation.intangible);
    let (has_sound, save_id) = (project.has_sound(), project.settings.save_id().literal());
    let census = project.levels.iter().map(|level| census(level, &project.settings));
    let overlays = project.levels.iter().map(overlays);
    let pools = pools.literal();
    quote! {
        impl Project for super::Assets {
            const VIEW: Rect = Rect::new(0, 0, #width, #height);
            const FRAME_ORDER: FrameOrder = #frame_order;
            const PACE: Pace = #pace;
            const LEVELS: &'static [&'static Level] = &#levels;
            const FIRST_LEVEL: Option<usize> = #first_level;
            const CLASSES: &'static [Class] = #classes;
            const BLOCKS: &'static [BlockType] = &#blocks;
            const OVERLAYS: &'static [&'static [Overlays]] = &[#(#overlays),*];
            const SLOPES: &'static [Slope] = &#slopes;
            const FONT: Font = Font { extra: &#extra };
            const HAS_HOLDS: bool = #has_holds;
            const HAS_INTANGIBLES: bool = #has_intangibles;
            const HAS_SOUND: bool = #has_sound;
            const SAVE_ID: Option<u32> = #save_id;
            const SAVE_NAME: &'static str = #save_name;
            const POOLS: Pools = #pools;
            const CENSUS: &'static [Census] = &[#(#census),*];
        }
    }
}

fn overlays(level: &Level) -> TokenStream {
    let of_block = |block: usize| {
        let own = || level.overlays.iter().filter(|overlay| usize::from(overlay.block.0) == block);
        let is_placed = own().any(|overlay| overlay.is_placed);
        let tiles = Vec::from_iter(own().map(|overlay| [overlay.under, overlay.tile])).literal();
        let animation_of = |overlay: &Overlay| level.tile_animations.iter().position(|it| it.tile == overlay.tile);
        let spare: u32 = own().filter(|overlay| !overlay.is_placed).filter_map(animation_of).map(|bit| 1 << bit).sum();
        quote!(Overlays { is_placed: #is_placed, tiles: #tiles, spare_animations: #spare })
    };
    let last = level.overlays.iter().map(|overlay| usize::from(overlay.block.0)).max();
    let all = (1..=last.unwrap_or(0)).map(of_block);
    quote!(&[#(#all),*])
}

fn census(level: &Level, Settings { width, pools, .. }: &Settings) -> TokenStream {
    let too_many = |pool: &str, given: Option<usize>, most: usize| {
        let room = given.map_or(format!("{most} that a game can have"), |count| {
            format!("{count} of `pools.{pool}` in telson.toml")
        });
        format!("{}: the level starts with more {pool} actors than the {room}", level.place)
    };
    let (crowd, blocks) = (level.crowd(*width), level.blocks.len());
    let active = too_many("active", pools.active, Pools::MOST_ACTIVE);
    let dormant = too_many("dormant", pools.dormant, Pools::MOST_DORMANT);
    quote!(Census { crowd: #crowd, blocks: #blocks, too_many_active: #active, too_many_dormant: #dormant })
}

fn module(name: &str, summary: &str, items: TokenStream) -> TokenStream {
    let (name, summary) = (format_ident!("{name}"), format!(" {summary}"));
    quote! {
        #[doc = #summary]
        #[allow(dead_code, unused_imports, clippy::module_inception)]
        pub mod #name {
            use super::__assets;
            #items
        }
    }
}

fn constant(name: &Name, type_name: TokenStream, value: TokenStream) -> TokenStream {
    let constant = format_ident!("{}", name.constant());
    let summary = format!(" `{constant}`, from the game's assets.");
    quote! {
        #[doc = #summary]
        pub const #constant: #type_name = #value;
    }
}

fn effect((id, Effect { name, priority, .. }): (usize, &Effect)) -> TokenStream {
    let (path, id, priority) = (quote!(::telson::asset::Effect), id.literal(), priority.literal());
    constant(name, path.clone(), quote!(#path { id: #id, priority: #priority }))
}

fn numbered<'name>(type_name: TokenStream, names: impl Iterator<Item = &'name Name>, first: usize) -> TokenStream {
    let (path, numbers) = (quote!(::telson::asset::#type_name), (first..).map(|number| number.literal()));
    names.zip(numbers).map(|(name, number)| constant(name, path.clone(), quote!(#path(#number)))).collect()
}
