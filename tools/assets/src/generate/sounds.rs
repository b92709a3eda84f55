//! The names of effects, and of markers in music.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use telson::asset::{Marker, Pace};

use super::literal::Literal;
use super::statics::Statics;
use super::{constant, module};
use crate::Project;
use crate::model::Effect;
use crate::settings::MusicSettings;

pub fn effects(project: &Project, statics: &mut Statics) -> TokenStream {
    let effect = |(id, Effect { name, priority, pitch_range, .. }): (usize, &Effect)| {
        let mark = format_ident!("EFFECT_{id}");
        statics.define(&mark, "u8 = 0");
        let (path, id, priority) = (quote!(::telson::asset::Effect), id.literal(), priority.literal());
        let range = (*pitch_range != 0).then(|| quote!(.with_pitch_range(#pitch_range)));
        constant(name, path.clone(), quote!(#path::new(#id, #priority, &__assets::#mark) #range))
    };
    project.effects.iter().enumerate().map(effect).collect()
}

pub fn markers(project: &Project) -> TokenStream {
    let frames_a_second = match project.settings.pace {
        Pace::Full => 60,
        Pace::Half => 30,
        Pace::Fifty => 50,
    };
    let time = |seconds: f64| ((seconds * f64::from(frames_a_second * Marker::FRAME)).round() as u32).literal();
    let modules = marked(project).map(|(music, piece)| {
        let markers = piece.markers.iter().map(|marker| {
            let (path, at, every) = (quote!(::telson::Marker), time(marker.at), time(marker.every.unwrap_or(0.0)));
            constant(&marker.name, path.clone(), quote!(#path { music: #music, at: #at, every: #every }))
        });
        module(&piece.name.module(), "The markers of one piece.", markers.collect())
    });
    modules.collect()
}

/// For the game's `Project`.
pub fn marked_music(project: &Project) -> Option<TokenStream> {
    let pieces = Vec::from_iter(marked(project).map(|(music, _)| music));
    (!pieces.is_empty()).then(|| quote!(const MARKED_MUSIC: &'static [Music] = &[#(#pieces),*];))
}

/// Each piece that has markers, as the engine knows it and as the settings do.
fn marked(project: &Project) -> impl Iterator<Item = (TokenStream, &MusicSettings)> {
    project.settings.music.iter().filter(|piece| !piece.markers.is_empty()).filter_map(|piece| {
        let id = project.music.iter().position(|tune| tune.name.matches(&piece.name))?.literal();
        Some((quote!(::telson::Music(#id)), piece))
    })
}
