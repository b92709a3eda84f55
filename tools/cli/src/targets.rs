//! Everything that a game can be built for.

use telson_machine::{Machine, Target};

/// The first is the usual one.
pub static ALL: &[&dyn Target] = &[
    &telson_machine_megadrive::MEGA_DRIVE,
    &telson_machine_amiga::AMIGA,
    &telson_machine_neogeo::NEOGEO,
    &telson_machine_host::Host,
    &telson_machine_web::Web { machines: || machines().collect() },
];

pub fn machines() -> impl Iterator<Item = &'static Machine> + Clone {
    ALL.iter().filter_map(|target| target.machine())
}

/// The things that several machines list, each once.
pub fn distinct<T: PartialEq>(listed: impl Iterator<Item = T>) -> Vec<T> {
    listed.fold(Vec::new(), |mut kept, item| {
        if !kept.contains(&item) {
            kept.push(item);
        }
        kept
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_games_build_script_and_the_importer_know_each_machine() {
        assert_eq!(Vec::from_iter(machines().map(|machine| machine.id)), telson_assets::MACHINES);
        assert!(machines().all(|machine| telson_import::Target::named(machine.scorpion_platform).is_some()));
    }
}
