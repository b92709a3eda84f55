//! `Any`, upcasting and unsized tails.

use core::any::Any;
use core::hint::black_box;

trait Pickup: Any {
    fn worth(&self) -> u32;
}

struct Coin(u8);

struct Gem {
    carats: u64,
}

impl Pickup for Coin {
    fn worth(&self) -> u32 {
        self.0.into()
    }
}

impl Pickup for Gem {
    fn worth(&self) -> u32 {
        (self.carats >> 30) as u32
    }
}

struct Tagged<T: ?Sized> {
    tag: u8,
    item: T,
}

pub fn check() -> u32 {
    let bag: [&Tagged<dyn Pickup>; 2] =
        [&Tagged { tag: 3, item: Coin(25) }, &Tagged { tag: 5, item: Gem { carats: 9 << 32 } }];
    black_box(bag).iter().fold(0, |total, entry| {
        let any: &dyn Any = &entry.item;
        total * 100
            + u32::from(entry.tag) * entry.item.worth()
            + any.downcast_ref::<Coin>().map_or(7, |coin| coin.0.into())
    })
}
