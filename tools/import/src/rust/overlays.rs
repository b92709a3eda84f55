//! Actors that stand in for what no panel slot can show: a side panel, and the numbers and overlay of a backdrop.

use image::RgbaImage;

use super::Writer;
use super::actors::plain_actor;
use crate::Import;
use crate::assets::{Level, digits_of};
use crate::script::Width;
use crate::source::{Document, Json};

const KIND: &str = "Kind::camera_locked().depth(i16::MAX)";

impl Import {
    /// The different overlays that levels have.
    pub(crate) fn overlays(&self, levels: &[Level]) -> Vec<RgbaImage> {
        let mut pictures = Vec::new();
        for picture in levels.iter().filter_map(|level| self.overlay(level.backdrop.as_ref()?)) {
            if !pictures.contains(&picture) {
                pictures.push(picture);
            }
        }
        pictures
    }

    /// The map's `cast`, for what is drawn of its backdrop on every frame. As guests, those might have to be streamed.
    pub(crate) fn overlay_cast(&self, backdrop: Option<&Document>) -> Option<(&'static str, String)> {
        let pictures = backdrop.and_then(|panel| self.overlay(panel)).map(|_| "hud_pictures");
        let digits = self.backdrop_numbers(backdrop).first().map(|_| "hud_digits");
        Some(("cast", Vec::from_iter(pictures.into_iter().chain(digits)).join(", ")))
            .filter(|(_, names)| !names.is_empty())
    }

    /// The elements of a level's backdrop that can be shown.
    pub(crate) fn backdrop_numbers<'a>(&self, backdrop: Option<&'a Document>) -> Vec<Json<'a>> {
        let Some(panel) = backdrop else { return Vec::new() };
        let is_number = |element: &Json| {
            element.whole("PanelElementType") == 0 && self.expression(&element.text("Variable")).is_ok()
        };
        let (numbers, others): (Vec<_>, _) = panel.json().list("Elements").partition(is_number);
        if !others.is_empty() {
            self.report.missing(&panel.path, "elements of a backdrop, other than numbers");
        }
        numbers
    }
}

impl Writer<'_> {
    /// The name, summary and source of each.
    pub(super) fn overlays(&self) -> Vec<(String, String, String)> {
        let (names, sides) = (&self.import.names, self.import.needs.borrow().side_panels.clone());
        let mut types = Vec::from_iter(sides.iter().map(|key| {
            let (name, kind) =
                (&names.panel_types[key], format!("{KIND}.animation(art::{}::ALL)", names.panel_sheets[key]));
            (
                name.clone(),
                format!("From {}.", self.import.source.panels[key].path.display()),
                plain_actor(name, &kind, ""),
            )
        }));
        if !self.import.overlays(self.levels).is_empty() {
            let summary = "What Scorpion draws of a backdrop in front of the tiles.";
            types.push(("HudPicture".into(), summary.into(), plain_actor("HudPicture", KIND, "")));
        }
        let values = self.digit_values();
        if !values.is_empty() {
            let arms = String::from_iter((0..).zip(&values).map(|(place, value)| format!("{place} => {value},\n")));
            let hook = format!(
                "\nfn on_spawn(me: &mut Me<Self>) {{\nme.set_timer(1);\n}}\n\nfn on_timer(me: &mut Me<Self>) {{\nme.run(|world| {{\nlet digit = match world.var(ACTOR, 1).0 {{\n{arms}_ => return,\n}};\n\
                 world.show_still(ACTOR, art::hud_digits::ALL, digit);\n}});\n}}\n"
            );
            let summary = "A digit of a number that Scorpion draws on the backdrop. Its first variable says which.";
            types.push((
                "HudDigit".into(),
                summary.into(),
                plain_actor("HudDigit", &format!("{KIND}.timer(8)"), &hook),
            ));
        }
        types
    }

    /// The statements that spawn a level's overlay and digits.
    pub(super) fn overlay_spawns(&self, level: &Level) -> String {
        let values = self.digit_values();
        let spawn = |(value, [x, y]): (String, [i32; 2])| {
            let place = values.iter().position(|known| *known == value).unwrap_or_default();
            format!("_ = world.spawn(HudDigit(Vars::default().with(1, {place})), Point::new({x}, {y}));\n")
        };
        let overlay = level.backdrop.as_ref().and_then(|panel| self.import.overlay(panel));
        let frame = self.import.overlays(self.levels).iter().position(|known| Some(known) == overlay.as_ref());
        let picture = frame.map(|frame| {
            format!(
                "world.spawn_at(HudPicture::TYPE, 0, 0);\nworld.set_animation(NEW, art::hud_pictures::ALL, {frame});\n"
            )
        });
        picture.into_iter().chain(self.digits(level).into_iter().map(spawn)).collect()
    }

    fn digit_values(&self) -> Vec<String> {
        let values = self.levels.iter().flat_map(|level| self.digits(level)).map(|(value, _)| value);
        std::collections::BTreeSet::from_iter(values).into_iter().collect()
    }

    /// Rust for each digit, and its place.
    fn digits(&self, level: &Level) -> Vec<(String, [i32; 2])> {
        let mut digits = Vec::new();
        for element in self.import.backdrop_numbers(level.backdrop.as_ref()) {
            let (count, [x, y]) =
                (digits_of(element), ["X", "Y"].map(|key| i32::from(element.whole(key).clamp(0, 512))));
            for place in 0..count {
                let divisor = Some(10_u32.pow(count - 1 - place))
                    .filter(|&it| it > 1)
                    .map_or(String::new(), |it| format!(" / {it}"));
                let value = self.import.expression(&format!("{}{divisor} % 10", element.text("Variable")));
                digits.extend(value.map(|value| (value.exact(Width::Word), [x + 8 * place as i32, y])));
            }
        }
        digits
    }
}
