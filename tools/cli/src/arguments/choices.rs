//! The values of the options that name a machine, or a part of one. They all come from the descriptions.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, value_parser};
use telson_emulators::Model;
use telson_machine::{Firmware, Machine, Target};

use crate::targets::{self, distinct};

/// What `build` and `check` work on.
#[derive(Clone)]
pub struct Targets(pub Vec<&'static dyn Target>);

fn one_of<T: Clone + Send + Sync + 'static>(
    named: impl Iterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let named = Vec::from_iter(named);
    PossibleValuesParser::new(distinct(named.iter().map(|&(name, _)| name)))
        .map(move |chosen| named.iter().find(|(name, _)| *name == chosen).expect("clap has checked it").1.clone())
}

pub fn usual_target() -> &'static str {
    targets::ALL[0].id()
}

pub fn target() -> impl TypedValueParser<Value = &'static dyn Target> {
    one_of(targets::ALL.iter().map(|&target| (target.id(), target)))
}

pub fn target_or_all() -> impl TypedValueParser<Value = Targets> {
    // This computer goes first, as the quickest to find a mistake. A page goes last, since it offers the others' images.
    let mut all = targets::ALL.to_vec();
    all.sort_by_key(|target| (target.is_served(), target.machine().is_some()));
    one_of(targets::ALL.iter().map(|&target| (target.id(), Targets(vec![target]))).chain([("all", Targets(all))]))
}

pub fn machine() -> impl TypedValueParser<Value = &'static Machine> {
    one_of(targets::machines().map(|machine| (machine.id, machine)))
}

/// Only the name, since several machines have a MAME.
pub fn emulator() -> impl TypedValueParser<Value = &'static str> {
    one_of(targets::machines().flat_map(|machine| machine.emulators).map(|it| (it.command(), it.command())))
}

pub fn model() -> impl TypedValueParser<Value = Model> {
    one_of(targets::machines().flat_map(|machine| machine.models).map(|&model| (model.0, model)))
}

/// An option's help, with the default of each machine that has one.
pub fn with_defaults(help: &str, usual: impl Fn(&Machine) -> Option<String>) -> String {
    let defaults = targets::machines().filter_map(|machine| Some(format!("{} for {}", usual(machine)?, machine.id)));
    format!("{help} [default: {}]", Vec::from_iter(defaults).join(", "))
}

/// An option for each machine that has firmware, such as `--bios`. This holds those that were given.
pub struct FirmwareArguments(pub Vec<(&'static Machine, &'static Firmware, PathBuf)>);

fn firmwares() -> impl Iterator<Item = (&'static Machine, &'static Firmware)> {
    targets::machines().filter_map(|machine| Some((machine, machine.firmware.as_ref()?)))
}

impl Args for FirmwareArguments {
    fn augment_args(command: Command) -> Command {
        command.args(firmwares().map(|(_, &Firmware { option, help, is_folder })| {
            let value = if is_folder { "DIR" } else { "FILE" };
            Arg::new(option).long(option).help(help).value_name(value).value_parser(value_parser!(PathBuf))
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for FirmwareArguments {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let path_of = |firmware: &Firmware| matches.get_one::<PathBuf>(firmware.option).cloned();
        Ok(Self(firmwares().filter_map(|(machine, firmware)| Some((machine, firmware, path_of(firmware)?))).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}
