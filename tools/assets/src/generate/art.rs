//! Writes animations and panels.

use super::literal::debug;
use super::{Data, module};
use crate::Project;
use crate::model::{Animation, Panel};
use crate::panels::GLYPH;

pub fn sheets(project: &Project, data: &mut Data) -> String {
    let mut ids = 1..;
    let mut modules = String::new();
    for sheet in &project.sheets {
        let names = sheet.animations.iter().zip(&mut ids).map(|(each, id)| animation(each, id, data)).collect();
        modules += &module(&sheet.name.module(), "The animations of one sprite sheet.", names);
    }
    modules
}

fn animation(animation: &Animation, id: usize, data: &mut Data) -> String {
    let Animation { name, frames, repeat_from, holds, intangible } = animation;
    let (intro, frames) =
        (repeat_from.map_or(frames.len(), usize::from), data.share("Frame", frames.iter().map(debug)));
    let value = format!(
        "Animation {{ id: {id}, frames: {frames}, repeats: ({frames}).split_at({intro}).1, \
         holds: {holds}, intangible: {intangible} }}"
    );
    data.export(name, &format!("ANIMATION_{id}"), "Animation", &value)
}

pub fn panels(project: &Project, data: &mut Data) -> String {
    let panel = |(id, Panel { name, pixels, .. }): (usize, &Panel)| {
        let value = format!("PanelArt {{ id: {id}, rows: {} }}", pixels.height() / GLYPH);
        data.export(name, &format!("PANEL_{id}"), "PanelArt", &value)
    };
    project.panels.iter().enumerate().map(panel).collect()
}
