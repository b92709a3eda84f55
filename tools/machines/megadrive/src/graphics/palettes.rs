//! Chooses every scene's colours.

use std::collections::BTreeSet;
use std::ops::Range;

use telson_assets::{Result, colours};
use telson_megadrive::colour::COLOURS;
use telson_megadrive::layout::{UNUSED_COLOUR, attribute};

use super::cutting::Cut;
use super::fitting::{self, LINE_COLOURS, LINES, Set};
use super::needs::{Need, Needs, Owner, channels};
use super::patch::Patch;
use super::patterns::Indexed;

/// The colours of each line, from its entry 1 on.
#[derive(Clone, Default)]
pub struct Palette([Vec<u16>; LINES]);

impl Palette {
    /// A patch in the line that best has `colours`, and that line's attribute bits.
    pub fn index(&self, patch: &Patch<'_>, colours: &BTreeSet<u16>) -> (Indexed, u16) {
        let line = colours::best_palette(&self.0, &Vec::from_iter(colours.iter().copied()), channels);
        let entry = |pixel: Option<u16>| {
            pixel.and_then(|it| colours::nearest(&self.0[line], it, channels)).map_or(0, |(at, _)| at as u8 + 1)
        };
        (Indexed::new(patch.columns, patch.pixels.iter().copied().map(entry).collect()), line as u16 * attribute::LINE)
    }

    /// The contents of colour memory.
    pub fn words(&self, background: u16) -> [u16; COLOURS] {
        let mut words = [UNUSED_COLOUR; COLOURS];
        for (entries, line) in words.chunks_mut(COLOURS / LINES).zip(&self.0) {
            entries[1..=line.len()].copy_from_slice(line);
        }
        words[0] = background;
        words
    }

    pub fn lengths(&self) -> [usize; LINES] {
        self.0.each_ref().map(Vec::len)
    }

    /// This palette with the colours of `owner`'s needs added after its own.
    fn extended(&self, owner: Owner, needs: &[Need], lines: &[usize]) -> Self {
        let mut palette = self.clone();
        for (need, &line) in needs.iter().zip(lines).filter(|(need, _)| need.owner == owner) {
            need.colours.iter().for_each(|&colour| _ = place_in(&mut palette.0[line], colour));
        }
        palette
    }
}

/// Each palette starts with the colours of the art that it shares.
pub struct Palettes {
    /// The font and the strips.
    pub interface: Palette,
    pub sprites: Palette,
    pub levels: Vec<Palette>,
    pub main_panels: Vec<Palette>,
}

/// If it `reduces`, art loses colours until all of it fits.
pub fn choose(cut: &Cut<'_>, reduces: bool) -> Result<Palettes> {
    let mut needs = Needs::of(cut, reduces)?;
    let lines = loop {
        match lines(cut, &needs.list) {
            Ok(lines) => break lines,
            Err((need, _)) if reduces && needs.make_room_for(need) => {}
            Err((need, problem)) => {
                return Err(needs.list[need].place.error(format_args!("{problem}, {}", colours::REMEDY)));
            }
        }
    };
    let needs = needs.list;
    let interface = Palette::default().extended(Owner::Interface, &needs, &lines);
    let sprites = interface.extended(Owner::Sprites, &needs, &lines);
    let levels = (0..cut.levels.len()).map(|level| sprites.extended(Owner::Level(level), &needs, &lines));
    let main_panels =
        (0..cut.main_panels().count()).map(|main| interface.extended(Owner::MainPanel(main), &needs, &lines));
    Ok(Palettes { levels: levels.collect(), main_panels: main_panels.collect(), interface, sprites })
}

/// The need that there is no room for, and why.
type Misfit = (usize, String);

/// The line of each need.
fn lines(cut: &Cut<'_>, needs: &[Need]) -> std::result::Result<Vec<usize>, Misfit> {
    fitting::fit(&sets(cut, needs)?).map_err(|index| {
        let problem = format!(
            "these {} colours must share one of the Mega Drive's {LINES} palettes of {LINE_COLOURS}, and the other art \
             leaves none with room. Redraw this with colours that other art uses together",
            needs[index].colours.len()
        );
        (index, problem)
    })
}

/// Numbers each scene's colours as they come. Shared art is first, so its numbers agree between scenes.
fn sets(cut: &Cut<'_>, needs: &[Need]) -> std::result::Result<Vec<Set>, Misfit> {
    let levels = 1..1 + cut.levels.len();
    let mut scenes = vec![Vec::new(); levels.end + cut.main_panels().count()];
    let one = |scene: usize| -> Range<usize> { scene..scene + 1 };
    let set = |(index, need): (usize, &Need)| {
        let range = match need.owner {
            Owner::Interface => 0..scenes.len(),
            Owner::Sprites => levels.clone(),
            Owner::Level(level) => one(levels.start + level),
            Owner::MainPanel(panel) => one(levels.end + panel),
        };
        let mut colours = 0;
        for scene in &mut scenes[range.clone()] {
            for &colour in &need.colours {
                let number = place_in(scene, colour);
                if number >= LINES * LINE_COLOURS {
                    return Err((
                        index,
                        format!(
                            "this goes past the {} colours that the Mega Drive shows at once. The font and strips count in \
                         every scene, and all sprites in every level. Use fewer colours",
                            LINES * LINE_COLOURS
                        ),
                    ));
                }
                colours |= 1 << number;
            }
        }
        Ok(Set { colours, scenes: range })
    };
    needs.iter().enumerate().map(set).collect()
}

/// The place of a colour in a list, to which it is added if it is new.
fn place_in(list: &mut Vec<u16>, colour: u16) -> usize {
    list.iter().position(|&known| known == colour).unwrap_or_else(|| {
        list.push(colour);
        list.len() - 1
    })
}
