//! The panels and the font. Strips stay in chip RAM, since one must show at once.

use telson_amiga::layout::PanelLayout;
use telson_assets::{Project, Settings};
use telson_machine::rust::{TokenStream, value};

use super::art::Data;
use super::colours;
use super::planes::Registers;

#[derive(Default)]
pub struct Panels {
    /// Each one's `PanelLayout`, as Rust.
    pub sources: Vec<TokenStream>,
    pub glyphs: Vec<u8>,
    pub tallest_strip: u16,
}

pub fn convert(project: &Project, planes: u16, resident: &mut Vec<u8>, data: &mut Data) -> Panels {
    let (glyphs, mut of_font) = (project.font.iter().flat_map(|font| &font.glyphs), Registers::new(1 << planes));
    of_font.add(colours::used(glyphs.clone()), planes);
    let mut panels =
        Panels { glyphs: glyphs.flat_map(|glyph| of_font.interleave(glyph, planes)).collect(), ..Panels::default() };
    for panel in &project.panels {
        let (mut registers, lines) = (of_font.clone(), panel.pixels.height() as u16);
        registers.add(colours::used([&panel.pixels]), planes);
        let (bytes, strip, mut bitmap) = (registers.interleave(&panel.pixels, planes), resident.len(), Vec::new());
        if lines == Settings::HEIGHT {
            bitmap = data.add(&bytes);
        } else {
            resident.extend(bytes);
            panels.tallest_strip = panels.tallest_strip.max(lines);
        }
        panels.sources.push(value(&PanelLayout { bitmap: &bitmap, strip: strip as u32, colours: &registers.0 }));
    }
    panels
}
