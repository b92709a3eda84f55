//! A fixed-capacity hash map, and a linear one.

use core::hint::black_box;

use heapless::LinearMap;
use heapless::index_map::FnvIndexMap;

pub fn check() -> u32 {
    let (mut by_id, mut by_name) = (FnvIndexMap::<u16, i8, 16>::new(), LinearMap::<&str, u32, 4>::new());
    let refused = (0..black_box(24u16)).filter(|&i| by_id.insert(i * i % 41, i as i8 - 9).is_err()).count() as u32;
    by_id.retain(|id, _| id % 3 != 0);
    for (name, id) in black_box(["bat", "rat", "bat", "newt"]).into_iter().zip([1, 4, 25, 9]) {
        by_name.insert(name, by_id.get(&id).map_or(50, |&value| value as u32)).unwrap();
    }
    by_name.values().fold(refused + by_id.len() as u32 * 16, |hash, value| hash.rotate_left(8) ^ value)
}
