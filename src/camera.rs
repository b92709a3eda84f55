//! The view's place in the level.

use core::hash::{Hash, Hasher};

use crate::actor::ANY_SCROLL;
use crate::cast::{Layer, Uses};
use crate::{Body, Fx, Game, Handle, PanelSlot, Player, Point, Rect, Side, Vector, World};

/// Where the view is and how it moves. What the strips leave of it stays in the level.
/// Each level starts with a new one.
///
/// ```
/// # woods::game!();
/// fn on_level_start(world: &mut World<Woods>) {
///     world.camera.dead_zone = Rect::new(-8, -24, 16, 48);
///     world.camera.follow(&[Side::Right, Side::Top, Side::Bottom]);
/// }
///
/// fn start_chase(world: &mut World<Woods>) {
///     world.camera.set_bounds(Rect::new(0, 0, 640, 224));
///     world.camera.scroll(Vector::new(fx!(1), Fx::ZERO));
/// }
/// ```
#[derive(Debug)]
pub struct Camera {
    /// The actor to follow. Without one it follows the player, or the middle of them all.
    pub target: Option<Handle>,
    /// Where the target can go, from the middle of what the strips leave of the view, without the camera moving.
    pub dead_zone: Rect,
    /// How many pixels it looks ahead of where the target faces. It swings over by a pixel a tick.
    pub look_ahead: i16,
    /// The most pixels that following moves it in a tick: 8 at first.
    pub top_speed: u8,
    position: Vector,
    pub(crate) speed: Vector,
    /// How far auto scroll moved it on this tick.
    pub(crate) scrolled: Vector,
    /// The event rectangle that it is to stay in.
    pub(crate) zone: Option<Rect>,
    pub(crate) room_size: Option<Point>,
    pub(crate) follows: [bool; 4],
    lead: i16,
    view: Rect,
    /// Where its corner can be, with no strips, for the level and for the bounds that the game has set.
    level_limits: Rect,
    limits: Rect,
    /// The same for those, the zone and the strips together.
    reach: Rect,
    /// Of what the strips leave of the view.
    middle: Point,
    /// The heights of the top and bottom strips, and the width of the side panel.
    strips: [u8; 3],
}

impl Camera {
    pub(crate) fn new(view: Rect, level: Rect) -> Self {
        let limits = corners_within(level, view);
        Self {
            target: None,
            dead_zone: Rect::new(0, 0, 1, 1),
            look_ahead: 0,
            top_speed: 8,
            position: Vector::ZERO,
            speed: Vector::ZERO,
            scrolled: Vector::ZERO,
            zone: None,
            room_size: None,
            follows: [true; 4],
            lead: 0,
            view,
            level_limits: limits,
            limits,
            reach: limits,
            middle: view.centre(),
            strips: [0; 3],
        }
    }

    /// The level's pixel at the top left of the view. Under a top strip, that can be above the level.
    #[inline]
    pub fn position(&self) -> Point {
        self.position.floor()
    }

    /// The part of the level that is in the view, with any that is under a strip.
    #[inline]
    pub fn view(&self) -> Rect {
        self.view.moved(self.position())
    }

    /// Puts the view's corner here at once, or as near as its bounds allow.
    pub fn move_to(&mut self, position: Point) {
        self.position = self.allowed(position).into();
    }

    /// Makes it follow its target only toward these sides. At first it follows toward all four.
    pub fn follow(&mut self, sides: &[Side]) {
        self.follows = Side::ALL.map(|side| sides.contains(&side));
    }

    /// Scrolls by `speed` on every tick, and stops following.
    pub fn scroll(&mut self, speed: Vector) {
        ANY_SCROLL.set();
        (self.speed, self.scrolled, self.follows) = (speed, Vector::ZERO, [false; 4]);
    }

    /// Keeps what the strips leave of the view inside `area`. If it is outside, following brings it in at its top speed.
    pub fn set_bounds(&mut self, area: Rect) {
        self.limits = corners_within(area, self.view);
        self.find_reach();
    }

    pub(crate) fn set_zone(&mut self, zone: Option<Rect>) {
        self.zone = zone;
        self.find_reach();
    }

    /// A strip that goes must not uncover what is beyond the level, so that move is made at once.
    fn set_strips(&mut self, strips: [u8; 3]) {
        let [top, bottom, side] = strips.map(i16::from);
        self.strips = strips;
        self.middle =
            Rect { top, bottom: self.view.bottom - bottom, right: self.view.right - side, ..self.view }.centre();
        self.find_reach();
        let mut corner = self.position();
        self.confine(&mut corner, &self.level_limits);
        if corner.y != self.position().y {
            self.position.y = Fx::new(corner.y);
        }
        if corner.x != self.position().x {
            self.position.x = Fx::new(corner.x);
        }
    }

    /// The corners that are allowed once the view can hang over an area's edges by what each panel covers.
    fn widened(&self, corners: Rect) -> Rect {
        let [top, bottom, side] = self.strips.map(i16::from);
        let (top, bottom) = (corners.top.saturating_sub(top), corners.bottom.saturating_add(bottom));
        Rect { top, bottom, right: corners.right.saturating_add(side), ..corners }
    }

    /// The level comes last because it must hold even where the others cannot.
    #[inline(never)]
    fn find_reach(&mut self) {
        let [mut first, mut last] = [i16::MIN, i16::MAX].map(|far| Point::new(far, far));
        let zone = self.zone.map_or(self.limits, |zone| corners_within(zone, self.view));
        for limits in [&zone, &self.limits, &self.level_limits] {
            self.confine(&mut first, limits);
            self.confine(&mut last, limits);
        }
        self.reach = Rect::pixel(first).joined(Rect::pixel(last));
    }

    #[inline(never)]
    fn confine(&self, corner: &mut Point, limits: &Rect) {
        *corner = self.widened(*limits).nearest(*corner);
    }

    #[inline(always)]
    fn allowed(&self, position: Point) -> Point {
        self.reach.nearest(position)
    }

    pub(crate) fn is_within_reach(&self) -> bool {
        self.reach.contains(self.position())
    }

    #[inline]
    pub(crate) fn auto_scroll(&mut self) {
        if !ANY_SCROLL.is_set() || self.speed == Vector::ZERO {
            return;
        }
        let wanted = self.position + self.speed;
        if self.reach.contains(wanted.floor()) {
            (self.scrolled, self.position) = (self.speed, wanted);
        } else {
            self.scroll_against_bound();
        }
    }

    #[inline(never)]
    fn scroll_against_bound(&mut self) {
        let wanted = self.position + self.speed;
        let allowed = self.allowed(wanted.floor());
        // Keeping the fraction at a bound would make carried actors creep on.
        let axis = |wanted: Fx, allowed: i16, now: Fx| match allowed {
            _ if wanted.floor() == allowed => wanted,
            _ if now.floor() == allowed => now,
            _ => Fx::new(allowed),
        };
        let moved = Vector::new(axis(wanted.x, allowed.x, self.position.x), axis(wanted.y, allowed.y, self.position.y));
        (self.scrolled, self.position) = (moved - self.position, moved);
    }

    /// How far the view's corner should move to show `focus`, down or else to the right.
    #[inline(always)]
    fn way_to<const IS_DOWN: bool>(&self, focus: Point, slack: &Rect) -> i16 {
        let of = |point: Point| if IS_DOWN { point.y } else { point.x };
        let span = |area: &Rect| (of(area.corner()), of(Point::new(area.right, area.bottom)));
        let ([back, on], now) = (self.follows.as_chunks().0[usize::from(IS_DOWN)], of(self.position()));
        let mut wanted = now;
        if [back, on] != [false; 2] {
            let way = excess(of(focus + Point::new(self.lead, 0) - self.middle).wrapping_sub(now), span(slack));
            if way != 0 && if way < 0 { back } else { on } {
                wanted = now.wrapping_add(way);
            }
        }
        wanted.wrapping_sub(now).wrapping_sub(excess(wanted, span(&self.reach)))
    }

    #[inline(always)]
    fn pursue(&mut self, focus: Point, side: i8) {
        if self.look_ahead | self.lead != 0 {
            self.swing_lead(side);
        }
        let limited = |way: i16, top_speed: u8| Fx::new(way.max(-i16::from(top_speed)).min(top_speed.into()));
        let across = self.way_to::<false>(focus, &self.dead_zone);
        if across != 0 {
            self.position.x += limited(across, self.top_speed);
        }
        let down = self.way_to::<true>(focus, &self.dead_zone);
        if down != 0 {
            self.position.y += limited(down, self.top_speed);
        }
    }

    #[inline(always)]
    fn swing_lead(&mut self, side: i8) {
        let lead = match side {
            ..0 => self.look_ahead.wrapping_neg(),
            0 => self.lead,
            1.. => self.look_ahead,
        };
        if lead != self.lead {
            self.lead += if lead > self.lead { 1 } else { -1 };
        }
    }
}

/// How far a number is past the nearest in a half-open span, or past the start of one that is empty.
#[inline(always)]
fn excess(number: i16, (start, end): (i16, i16)) -> i16 {
    if number < start {
        number.wrapping_sub(start)
    } else if number < end {
        0
    } else {
        number.wrapping_sub(end.wrapping_sub(1).max(start))
    }
}

/// The strips are left out, since they follow from the panels.
impl Hash for Camera {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.target, self.dead_zone, self.look_ahead, self.top_speed, self.position, self.speed).hash(hasher);
        (self.scrolled, self.zone, self.follows, self.lead, self.view).hash(hasher);
        (self.level_limits, self.limits, self.reach, self.middle).hash(hasher);
    }
}

/// Where the corner of `view` can be with all of the view inside `area`.
fn corners_within(area: Rect, view: Rect) -> Rect {
    Rect {
        right: area.right.saturating_sub(view.right - 1),
        bottom: area.bottom.saturating_sub(view.bottom - 1),
        ..area
    }
}

impl<G: Game> World<G> {
    /// Moves the camera and every active actor together, so that nothing on screen jumps but the scenery.
    pub fn warp(&mut self, by: Point) {
        let before = self.camera.position();
        let by = self.camera.allowed(before + by) - before;
        self.camera.position += by.into();
        self.actors.for_each_body(|body| {
            body.position += by.into();
            body.recorded = body.recorded.moved(by);
        });
        self.actors.colliders.iter_mut().for_each(|collider| collider.area = collider.area.moved(by));
    }

    /// Centres the camera on its target at once, on the axes that it follows.
    #[inline(never)]
    pub fn snap_camera(&mut self) {
        if self.camera.has_rooms() {
            self.enter_room();
        }
        if let Some((focus, _)) = self.camera_focus() {
            let (camera, slack) = (&mut self.camera, &Rect::new(0, 0, 1, 1));
            let way = Point::new(camera.way_to::<false>(focus, slack), camera.way_to::<true>(focus, slack));
            camera.position = (camera.position() + way).into();
        }
    }

    #[inline(never)]
    pub(crate) fn fit_camera_to_strips(&mut self) {
        let [top, bottom] = [PanelSlot::Top, PanelSlot::Bottom].map(|slot| self.panels.height_of(slot));
        let strips = [top, bottom, self.panels.side_width()].map(|pixels| pixels as u8);
        if G::Layer::CAMERA_AVOIDS_STRIPS && strips != self.camera.strips {
            self.camera.set_strips(strips);
        }
    }

    #[inline]
    pub(crate) fn follow_with_camera(&mut self) {
        if self.camera.has_rooms() {
            self.change_room_if_left();
        }
        if (Uses::<G>::PLAYERS || self.camera.target.is_some()) && self.camera.follows != [false; 4] {
            self.pursue_focus();
        }
    }

    #[inline]
    pub(crate) fn pursue_focus(&mut self) {
        if let Some((focus, side)) = self.camera_focus() {
            self.camera.pursue(focus, side);
        }
    }

    /// The point to follow, and the side that the actor there faces.
    #[inline]
    fn camera_focus(&self) -> Option<(Point, i8)> {
        let alone = |body: &Body| (body.point(), body.facing.x);
        if let Some(target) = self.camera.target.and_then(|target| self.body(target)) {
            return Some(alone(target));
        }
        if !Uses::<G>::PLAYERS {
            return None;
        }
        let between = |one: i16, two: i16| ((i32::from(one) + i32::from(two)) >> 1) as i16;
        if Uses::<G>::SEATS.len() > 2 {
            let mut players = Uses::<G>::SEATS.iter().filter_map(|&player| self.player_body(player));
            let (first, side) = alone(players.next()?);
            let all = players.fold(Rect::pixel(first), |all, body| all.joined(Rect::pixel(body.point())));
            return Some((Point::new(between(all.left, all.right - 1), between(all.top, all.bottom - 1)), side));
        }
        match (self.player_body(Player::One), self.player_body(Player::Two)) {
            (Some(one), Some(two)) => {
                let (here, there) = (one.point(), two.point());
                Some((Point::new(between(here.x, there.x), between(here.y, there.y)), one.facing.x))
            }
            (one, two) => one.or(two).map(alone),
        }
    }
}
