//! Dynamic dispatch with default methods, supertraits and pairs returned.

use core::hint::black_box;

trait Body {
    fn size(&self) -> (u16, u16);
}

trait Enemy: Body {
    fn hit(&mut self, damage: u8) -> Option<u32>;
    fn area(&self) -> u32 {
        let (width, height) = self.size();
        u32::from(width) * u32::from(height)
    }
}

struct Ghost;

struct Slime {
    mass: u16,
}

impl Body for Ghost {
    fn size(&self) -> (u16, u16) {
        (16, 24)
    }
}

impl Body for Slime {
    fn size(&self) -> (u16, u16) {
        (self.mass, self.mass / 2)
    }
}

impl Enemy for Ghost {
    fn hit(&mut self, _: u8) -> Option<u32> {
        None
    }
    fn area(&self) -> u32 {
        1
    }
}

impl Enemy for Slime {
    fn hit(&mut self, damage: u8) -> Option<u32> {
        self.mass = self.mass.checked_sub(damage.into())?;
        Some(self.area())
    }
}

pub fn check() -> u32 {
    let enemies: [&mut dyn Enemy; 3] = [&mut Slime { mass: 900 }, &mut Ghost, &mut Slime { mass: 40 }];
    let mut hash = 0u32;
    for enemy in black_box(enemies) {
        for damage in [30, 200, 5] {
            hash = hash.rotate_left(5) ^ enemy.hit(damage).unwrap_or_else(|| enemy.area() + u32::from(enemy.size().1));
        }
    }
    hash
}
