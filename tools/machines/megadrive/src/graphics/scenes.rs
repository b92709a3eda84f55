//! Lays out video memory for each scene.

use telson_assets::Result;
use telson_megadrive::colour;
use telson_megadrive::layout::{
    BACKDROP_PLANE, BLANK_PATTERN, LEVEL_PLANE, PATTERN_WORDS, PLANE_COLUMNS, PLANE_ROWS, PanelLayout,
    STREAM_SLOT_LIMIT, SceneLayout, UNUSED_COLOUR, Upload, attribute, window_pitch,
};

use super::art::Art;
use super::cutting::{Cut, CutAnimation, CutLevel, CutPanel};
use super::palettes::{Palette, Palettes};
use super::patch::{Patch, SIDE};
use super::patterns::{ROOM, VideoMemory};
use super::sprites;
use super::usage::SceneUsage;

const PLANE_WORDS: usize = (PLANE_COLUMNS * PLANE_ROWS) as usize;

/// Video memory as far as several scenes have it in common.
struct Shared {
    memory: VideoMemory,
    interface: Upload,
    sprites: Upload,
    blank_plane: Upload,
}

/// What one scene adds to that.
struct Own<'a> {
    name: String,
    memory: VideoMemory,
    palette: &'a Palette,
    background: u16,
    level_plane: Upload,
    backdrop_plane: Upload,
}

pub fn lay_out(cut: &Cut<'_>, palettes: &Palettes) -> Result<Art> {
    let mut art = Art::default();
    art.sizes.view_columns = cut.view_columns;
    let everywhere = add_interface(&mut art, cut, &palettes.interface)?;
    add_scene(&mut art, &everywhere, everywhere.blank(String::new(), &palettes.interface), SceneLayout::default());
    art.usage.scenes.clear();

    let mut memory = everywhere.memory.clone();
    sprites::add(&mut art, &cut.pictures, &palettes.sprites, &mut memory)?;
    let in_levels = Shared { sprites: store_patterns(&mut art, &everywhere.memory, &memory), memory, ..everywhere };
    for (level, palette) in cut.levels.iter().zip(&palettes.levels) {
        add_level(&mut art, cut, &in_levels, level, palette)?;
    }

    let main_panels = cut.panels.iter().enumerate().filter(|(_, panel)| panel.is_main());
    for ((id, panel), palette) in main_panels.zip(&palettes.main_panels) {
        let mut own = everywhere.blank(format!("panel {}", panel.source.name), palette);
        own.level_plane = art.store(panel_words(panel, PLANE_COLUMNS, &mut own.memory, palette)?, LEVEL_PLANE);
        art.panels[id] = PanelLayout { cells: own.level_plane.start, scene: art.scenes.len() as u16 };
        add_scene(&mut art, &everywhere, own, SceneLayout::default());
    }
    Ok(art)
}

impl Shared {
    fn blank<'a>(&self, name: String, palette: &'a Palette) -> Own<'a> {
        Own {
            name,
            memory: self.memory.clone(),
            palette,
            background: UNUSED_COLOUR,
            level_plane: Upload { address: LEVEL_PLANE, ..self.blank_plane },
            backdrop_plane: Upload { address: BACKDROP_PLANE, ..self.blank_plane },
        }
    }
}

fn add_interface(art: &mut Art, cut: &Cut<'_>, palette: &Palette) -> Result<Shared> {
    let mut memory = VideoMemory::new();
    for glyph in &cut.glyphs {
        art.glyphs.push(memory.word(glyph, palette)? | attribute::IN_FRONT);
    }
    art.panels = vec![PanelLayout::default(); cut.panels.len()];
    for (id, strip) in cut.panels.iter().enumerate().filter(|(_, panel)| !panel.is_main()) {
        let words = panel_words(strip, window_pitch(cut.view_columns), &mut memory, palette)?;
        art.panels[id].cells = art.store(words, 0).start;
    }
    let interface = art.store(memory.0.words.iter().copied(), pattern_address(BLANK_PATTERN));
    Ok(Shared {
        memory,
        interface,
        sprites: Upload::default(),
        blank_plane: art.store([BLANK_PATTERN; PLANE_WORDS], 0),
    })
}

fn panel_words(panel: &CutPanel<'_>, pitch: u16, memory: &mut VideoMemory, palette: &Palette) -> Result<Vec<u16>> {
    let mut words = Vec::new();
    for row in panel.squares.chunks(panel.source.pixels.width() as usize / SIDE as usize) {
        for square in row {
            words.push(memory.word(square, palette)? | attribute::IN_FRONT);
        }
        words.resize(words.len().next_multiple_of(pitch.into()), BLANK_PATTERN);
    }
    Ok(words)
}

fn add_level(art: &mut Art, cut: &Cut<'_>, shared: &Shared, level: &CutLevel<'_>, palette: &Palette) -> Result<()> {
    let source = level.source;
    let (first_tile, first_animation) = (art.tiles.len() as u32, art.animations.len() as u32);
    let mut own = shared.blank(format!("level {}", source.name), palette);
    own.background = colour::nearest(source.background);
    // The HAL draws the level's plane with the first frame.
    own.level_plane = Upload::default();

    add_tiles(art, level, &mut own)?;
    if let Some(backdrop) = &source.backdrop {
        let mut words = Vec::new();
        for row in level.backdrop.chunks(backdrop.pixels.width() as usize / SIDE as usize) {
            words.extend(words_of(row, &mut own)?.iter().cycle().take(PLANE_COLUMNS.into()));
        }
        words.resize(PLANE_WORDS, BLANK_PATTERN);
        own.backdrop_plane = art.store(words, BACKDROP_PLANE);
    }

    let stream_slots = stream_slots(cut, level, own.memory.0.patterns(), art.sizes.slot_patterns)?;
    let behind_tiles = if level.is_split { level.tiles.len() as u16 } else { 0 };
    art.sizes.splits_levels |= level.is_split;
    add_scene(
        art,
        shared,
        own,
        SceneLayout { first_tile, behind_tiles, first_animation, stream_slots, ..SceneLayout::default() },
    );
    Ok(())
}

fn add_tiles(art: &mut Art, level: &CutLevel<'_>, own: &mut Own<'_>) -> Result<()> {
    let (mut animated, sources) = (vec![None; level.tiles.len()], &level.source.tile_animations);
    let first_animation = art.animations.len();
    for (animation, source) in level.animations.iter().zip(sources) {
        // Tiles that always look alike share their patterns.
        let twin = (level.animations.iter().zip(sources))
            .position(|(other, of_other)| of_other.ticks == source.ticks && other.pixels().eq(animation.pixels()));
        let known = twin.and_then(|twin| Some((twin, animated[usize::from(sources[twin].tile.0)].clone()?)));
        animated[usize::from(source.tile.0)] = Some(match known {
            Some((twin, words)) => {
                art.animations.push(art.animations[first_animation + twin]);
                words
            }
            None => add_animation(art, animation, own)?,
        });
    }
    let mut behind = Vec::new();
    for ((squares, animated), in_front) in level.tiles.iter().zip(animated).zip(&level.in_front) {
        let mut words = animated.map_or_else(|| words_of(squares, own), Ok)?;
        words.resize(8, BLANK_PATTERN);
        (0..4).filter(|&square| in_front[square]).for_each(|square| words[square] |= attribute::IN_FRONT);
        let pair = |left: usize| u32::from(words[left]) << 16 | u32::from(words[left + 1]);
        art.tiles.push([pair(0), pair(2)]);
        behind.extend(level.is_split.then(|| [pair(4), pair(6)]));
    }
    art.tiles.extend(behind);
    Ok(())
}

/// Gives an animated tile a pattern of its own for each square, and returns its plane words.
fn add_animation(art: &mut Art, animation: &CutAnimation<'_>, own: &mut Own<'_>) -> Result<Vec<u16>> {
    let colours = Vec::from_iter((0..animation.pictures[0].len()).map(|square| animation.colours(square)));
    let palette = own.palette;
    let quarters = animation.pictures.iter().flat_map(|squares| squares.iter().zip(&colours));
    let indexed: Vec<_> = quarters.map(|(square, colours)| palette.index(square, colours)).collect();

    let address = pattern_address(BLANK_PATTERN + own.memory.0.patterns() as u16);
    let pictures = art.store(indexed.iter().flat_map(|(square, _)| square.words()), address);
    art.animations.push(Upload { words: colours.len() as u16 * PATTERN_WORDS, ..pictures });
    let first = animation.pictures[0].iter().zip(&indexed);
    first.map(|(square, (indexed, line))| Ok(own.memory.reserve(square, indexed)? | line)).collect()
}

fn words_of(squares: &[Patch<'_>], own: &mut Own<'_>) -> Result<Vec<u16>> {
    squares.iter().map(|square| own.memory.word(square, own.palette)).collect()
}

/// How many streamed pieces fit beside a level's patterns. Each streamed picture must fit whole.
fn stream_slots(cut: &Cut<'_>, level: &CutLevel<'_>, patterns: usize, slot_patterns: u16) -> Result<u16> {
    let free = (ROOM - patterns) as u16;
    let slots = free.checked_div(slot_patterns).unwrap_or(0).min(STREAM_SLOT_LIMIT);
    match cut.pictures.iter().find(|picture| picture.source.streamed && picture.pieces.len() > slots.into()) {
        None => Ok(slots),
        Some(picture) => Err(picture.source.place.error(format_args!(
            "this frame is streamed in {} pieces, but {} leaves the Mega Drive room for {slots}. Make the frame \
             smaller, repeat or mirror more of the level's art, or stream more of the other sprites",
            picture.pieces.len(),
            level.source.place
        ))),
    }
}

fn add_scene(art: &mut Art, shared: &Shared, own: Own<'_>, layout: SceneLayout) {
    let patterns = own.memory.0.patterns();
    let own_patterns = store_patterns(art, &shared.memory, &own.memory);
    let colours = art.store(own.palette.words(own.background), 0).start;
    art.scenes.push(SceneLayout {
        uploads: [shared.interface, shared.sprites, own_patterns, own.level_plane, own.backdrop_plane],
        colours,
        first_free_pattern: BLANK_PATTERN + patterns as u16,
        ..layout
    });
    let usage =
        SceneUsage { name: own.name, patterns, stream_slots: layout.stream_slots, lines: own.palette.lengths() };
    art.usage.scenes.push(usage);
}

/// Stores the patterns that `after` has gained since it was `before`.
fn store_patterns(art: &mut Art, before: &VideoMemory, after: &VideoMemory) -> Upload {
    let address = pattern_address(BLANK_PATTERN + before.0.patterns() as u16);
    art.store(after.0.words[before.0.words.len()..].iter().copied(), address)
}

/// Wraps at the end of video memory, where there can only be an empty run.
fn pattern_address(pattern: u16) -> u16 {
    pattern.wrapping_mul(2 * PATTERN_WORDS)
}
