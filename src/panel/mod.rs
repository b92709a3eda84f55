//! Pictures with text and numbers on them: at the top, bottom or side of the view, or a whole screen.

mod element;
mod figures;
mod fonts;
mod language;
mod list;
mod load_meter;
mod menu;
mod painting;
mod pen;
mod printing;
mod slots;
mod talkpad;
mod text;
mod typesetting;

use core::hash::{Hash, Hasher};

pub use element::Element;
pub use figures::Figure;
pub use language::{Language, Translation};
pub use list::Item;
pub use talkpad::Talkpad;
pub use text::Text;

use self::element::Content;
use self::figures::Progress;
use self::list::Bookmark;
use self::load_meter::LoadMeter;
use self::painting::Painter;
use self::printing::Typing;
use self::slots::{Showing, Slots};
use self::talkpad::Talk;
use crate::asset::{Array, Icon, PanelArt, Project};
use crate::cast::{BelongsTo, Uses, any};
use crate::hal::{Hal, Scene};
use crate::{Game, PanelSlot, Rect, World};

/// How many elements can each have a note of what they last drew.
const READINGS: usize = 24;
/// The most characters in a row: those of the widest view.
const COLUMN_LIMIT: usize = 40;

/// A picture and the [`Element`]s on it. Make it a constant, and pass that to [`World::show_panel`].
///
/// ```
/// # woods::game!();
/// const TITLE: Panel<Woods> = Panel::new(
///     panel::TITLE,
///     &[
///         Element::number(14, 18, 3, |world| world.game.coins),
///         Element::option(14, 22, "EASY"),
///         Element::option(14, 24, "HARD"),
///     ],
/// )
/// .cursor('▶');
///
/// async fn title(script: Script<Woods>) {
///     script.show_main_panel(Some(&TITLE)).await;
///     let is_hard = script.menu(PanelSlot::Main).await == 1;
///     script.game(|game| game.health = if is_hard { 1 } else { 5 });
///     script.load_level(level::FOREST).await;
/// }
/// ```
pub struct Panel<G: Game> {
    art: &'static PanelArt,
    elements: &'static [Element<G>],
    cursor: char,
    /// Draws it, unless its elements are few and each a plain row.
    painter: Option<Painter<G>>,
    /// How many elements have each reading.
    share: u8,
    /// Whether it has options or a list.
    has_cursor: bool,
}

impl<G: Game> Panel<G> {
    /// A panel with up to 255 elements, which must lie within it.
    pub const fn new(art: &'static PanelArt, elements: &'static [Element<G>]) -> Self
    where
        PanelArt: BelongsTo<G>,
    {
        assert!(elements.len() <= u8::MAX as usize, "a panel has at most 255 elements");
        let (mut unchecked, mut lists, mut actors) = (elements, 0, 0);
        let columns =
            if let Some(columns) = art.side_columns::<G>() { columns as i16 } else { G::Project::VIEW.right / 8 };
        while let [element, later @ ..] = unchecked {
            element.check(Rect::new(0, 0, columns, art.rows as i16), elements);
            (unchecked, lists) = (later, lists + matches!(element.content, Content::List(_)) as u8);
            actors += matches!(element.content, Content::Actor(_)) as usize;
        }
        assert!(actors <= Figure::LIMIT, "a panel has at most 16 actors");
        assert!(actors == 0 || figures::has_cast::<G>(art), "a panel with actors needs a `cast` in telson.toml");
        let has_options = any!(element in elements => element.is_option());
        assert!(lists + has_options as u8 <= 1, "a panel has one cursor, for its options or for one list");
        let is_plain = elements.len() <= READINGS && !any!(element in elements => element.needs_painter());
        let share = (elements.len().saturating_sub(1) / READINGS + 1) as u8;
        let painter: Option<Painter<G>> = if is_plain { None } else { Some(painting::paint) };
        Self { art, elements, share, painter, cursor: '>', has_cursor: has_options || lists > 0 }
    }

    /// Sets the character that marks the selected [option](Element::option).
    pub const fn cursor(self, cursor: char) -> Self {
        Self { cursor, ..self }
    }
}

pub(crate) struct Panels<G: Game> {
    slots: Slots<G>,
    /// The talkpad, which stands in for the bottom panel.
    talk: Option<Talk>,
    figures: G::IfFigures<[Option<Progress>; Figure::LIMIT]>,
    typing: G::IfTypeset<Typing>,
    /// The one that stands in for the game's.
    talkpad: Option<&'static Talkpad>,
    portrait: Option<&'static Icon>,
    translation: &'static Translation,
    /// Whether the HAL has yet to load the level or main panel.
    pub scene_is_stale: bool,
    has_level: bool,
    /// Whether it has a level and no main panel. Each frame asks several times.
    pub shows_level: bool,
    pub load_meter: LoadMeter,
}

impl<G: Game> Default for Panels<G> {
    #[inline(always)]
    fn default() -> Self {
        Self {
            slots: Slots::empty(),
            talk: None,
            figures: Array::of([None; _]),
            typing: Array::of(Typing::BLANK),
            talkpad: None,
            portrait: None,
            translation: &Translation::NONE,
            scene_is_stale: true,
            has_level: false,
            shows_level: false,
            load_meter: LoadMeter::default(),
        }
    }
}

impl<G: Game> Panels<G> {
    #[inline(always)]
    pub fn shows_main(&self) -> bool {
        self.slots[PanelSlot::Main].panel.is_some()
    }

    /// In pixels. The talkpad does not count, since play stops for it.
    pub fn height_of(&self, slot: PanelSlot) -> i16 {
        self.slots[slot].panel.map_or(0, |panel| i16::from(panel.art.rows) * 8)
    }

    /// In pixels.
    #[inline(always)]
    pub fn side_width(&self) -> i16 {
        let side = self.slots[PanelSlot::Right].panel.and_then(|panel| panel.art.side_columns::<G>());
        side.map_or(0, |columns| i16::from(columns) * 8)
    }

    pub fn shows_menu(&self) -> bool {
        self.slots[PanelSlot::Main].panel.is_some_and(|panel| panel.options().next().is_some())
    }

    pub fn make_way_for_level(&mut self, has_level: bool) {
        (self.has_level, self.shows_level) = (has_level, has_level);
        let main = &mut self.slots[PanelSlot::Main];
        (main.panel, main.is_live) = (None, false);
        self.scene_is_stale = true;
        self.dismiss_talkpad();
    }

    #[inline(always)]
    pub fn dismiss_talkpad(&mut self) {
        if G::TALKPAD.is_some() && self.talk.is_some() {
            self.talk = None;
            self.redraw(PanelSlot::Bottom);
        }
    }

    #[inline(always)]
    fn redraw_side(&mut self) {
        if Uses::<G>::SIDE_PANELS {
            self.redraw(PanelSlot::Right);
        }
    }

    fn redraw(&mut self, slot: PanelSlot) {
        let showing = &mut self.slots[slot];
        (showing.is_stale, showing.is_live) = (true, true);
    }
}

impl<G: Game> World<G> {
    /// Shows a panel in a slot, or empties it. Play stops while there is a main panel; the level stays loaded.
    ///
    /// # Panics
    /// If the panel's size does not suit the slot.
    #[track_caller]
    pub fn show_panel(&mut self, slot: PanelSlot, panel: Option<&'static Panel<G>>) {
        let is_side = |panel: &Panel<G>| panel.art.side_columns::<G>().is_some();
        assert!(
            panel.is_none_or(|panel| is_side(panel) == (slot == PanelSlot::Right)),
            "the right slot is for side panels, and only for those"
        );
        if slot == PanelSlot::Right && !Uses::<G>::SIDE_PANELS {
            return;
        }
        let fills_view = |panel: &Panel<G>| i16::from(panel.art.rows) * 8 == G::Project::VIEW.bottom && !is_side(panel);
        assert!(
            panel.is_none_or(|panel| fills_view(panel) == (slot == PanelSlot::Main)),
            "the main slot is for panels as high as the view, and only for those"
        );
        let showing = &mut self.panels.slots[slot];
        let was_empty = core::mem::replace(&mut showing.panel, panel).is_none();
        (showing.selected, showing.bookmark) = (panel.map_or(0, Panel::first_option), Bookmark::default());
        self.panels.redraw(slot);
        self.fit_camera_to_strips();
        if slot == PanelSlot::Main && !(was_empty && panel.is_none()) {
            (self.panels.scene_is_stale, self.panels.shows_level) = (true, self.panels.has_level && panel.is_none());
            self.panels.dismiss_talkpad();
            if panel.is_none() {
                self.colours.cut_to_lighting();
            }
        }
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn load_scene(&mut self, hal: &mut impl Hal) {
        if let Some(music) = self.sound.next_music().filter(|_| G::Project::HAS_SOUND) {
            hal.prepare_music(music);
        }
        hal.load_scene(match (self.panels.slots[PanelSlot::Main].panel, self.level()) {
            (Some(panel), _) => Scene::MainPanel(panel.art),
            (None, Some(level)) => Scene::Level(level),
            (None, None) => Scene::Blank,
        });
        self.panels.figures.as_mut().fill([None; _]);
        if Uses::<G>::TYPEFACES {
            self.panels.redraw(PanelSlot::Top);
            self.panels.redraw(PanelSlot::Bottom);
        }
        self.panels.redraw_side();
        self.panels.scene_is_stale = false;
        self.map.forget_dirty();
        self.stage.tiles.note_scene_load();
    }

    #[inline(always)]
    pub(crate) fn update_panel(&mut self, slot: PanelSlot, hal: &mut impl Hal) {
        let showing = &self.panels.slots[slot];
        let is_talking = G::TALKPAD.is_some() && slot == PanelSlot::Bottom && self.panels.talk.is_some();
        if !showing.is_live {
            return;
        }
        let is_unknown = showing.is_stale || is_talking || slot == PanelSlot::Main;
        if let Some(first) = if is_unknown { Some(0) } else { self.first_news_for(showing) } {
            self.update_live_panel(slot, first, hal);
        }
    }

    /// The first element that may have changed. It is a quicker look than drawing takes, and most frames find none.
    #[inline(always)]
    fn first_news_for(&self, showing: &Showing<G>) -> Option<usize> {
        let panel = showing.panel?;
        if panel.painter.is_some() {
            return Some(0);
        }
        let mut drawn = panel.elements.iter().zip(&showing.readings);
        drawn.any(|(element, &key)| element.may_differ_from(key, self)).then(|| panel.elements.len() - 1 - drawn.len())
    }

    #[inline(never)]
    fn update_live_panel(&mut self, slot: PanelSlot, first: usize, hal: &mut impl Hal) {
        if matches!(slot, PanelSlot::Top | PanelSlot::Bottom) && self.panels.slots[slot].is_stale {
            // The strip may have covered some of their text.
            if self.panels.shows_main() {
                self.panels.redraw(PanelSlot::Main);
            }
            self.panels.redraw_side();
        }
        let showing = &mut self.panels.slots[slot];
        let (panel, is_stale) = (showing.panel, core::mem::take(&mut showing.is_stale));
        if slot == PanelSlot::Bottom
            && let (Some(talkpad), Some(talk)) = (&G::TALKPAD, &mut self.panels.talk)
        {
            let (talkpad, typing) = (self.panels.talkpad.unwrap_or(talkpad), self.panels.typing.as_mut());
            return talk.draw::<G>(talkpad, self.panels.portrait, typing, is_stale, hal);
        }
        if is_stale {
            showing.is_live = panel.is_some_and(|panel| panel.elements.iter().any(Element::can_change));
            match (slot, panel.map(|panel| panel.art)) {
                (PanelSlot::Top | PanelSlot::Bottom, art) => hal.show_strip(slot, art),
                (PanelSlot::Right, art) if Uses::<G>::SIDE_PANELS => hal.show_side(art),
                _ => {}
            }
        }
        let Some(panel) = panel else { return };
        if let Some(paint) = panel.painter {
            return paint(self, slot, is_stale, &mut |column, row, run| run.write::<G>(hal, slot, column, row));
        }
        let selected = usize::from(showing.selected);
        for (element, place) in panel.elements[first..].iter().zip(first..) {
            let reading = element.read(self, (place == selected).then_some(panel.cursor));
            let key = reading.key();
            if self.panels.slots[slot].readings[place] != key || is_stale {
                element.draw(self, reading, slot, hal);
                self.panels.slots[slot].readings[place] = key;
            }
        }
    }
}

impl<G: Game> Hash for Panels<G> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for showing in self.slots.iter() {
            (showing.panel.map(|panel| panel.art.id), showing.selected).hash(hasher);
            if showing.bookmark != Bookmark::default() {
                showing.bookmark.hash(hasher);
            }
        }
        if !G::Project::TRANSLATIONS.is_empty() {
            self.translation.language.hash(hasher);
        }
        self.talk.is_some().hash(hasher);
    }
}
