//! Makes parcels of a game's art and sound, and lists them for the HAL.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use telson_amiga::data::{
    CatalogueHead, EffectEntry, LevelEntry, LevelHead, NONE, PanelEntry, Parcel, Record, ReelEntry, TuneEntry,
    write_list,
};
use telson_assets::model::Cast;
use telson_assets::{Place, Project, Result, ensure};

use super::floppies::{Demand, Group, playing_order};
use super::parcels::Parcels;
use crate::graphics::{Art, figures};
use crate::memory::Plan;
use crate::sound::Sounds;

/// The main panel that shows while a level loads.
const LOADING_PANEL: &str = "LOADING";

pub struct Catalogue<'game> {
    project: &'game Project,
    art: &'game Art,
    sounds: &'game Sounds,
    pub parcels: Parcels,
    /// What each parcel is, for the report.
    kinds: Vec<&'static str>,
    strips: u16,
    loading_panel: Option<usize>,
    /// Each level's contents and art.
    scenery: Vec<[u16; 2]>,
    levels: Vec<LevelEntry>,
    panels: Vec<PanelEntry>,
    reels: Vec<ReelEntry>,
    /// Each sheet's places among those.
    sheets: Vec<Range<usize>>,
    effects: Vec<EffectEntry>,
    tunes: Vec<TuneEntry>,
    /// The parcels that stay in spare RAM.
    kept: Group,
}

impl<'game> Catalogue<'game> {
    /// Has all that does not depend on what there is room for. `contents` are the levels'.
    pub fn of(project: &'game Project, art: &'game Art, sounds: &'game Sounds, contents: &[Vec<u8>]) -> Self {
        let is_loading_panel = |number: &usize| {
            project.panels[*number].name.constant() == LOADING_PANEL && !art.panels.all[*number].is_strip()
        };
        let (parcels, kinds, scenery, levels, panels, reels, sheets, effects, tunes, kept) = Default::default();
        let loading_panel = (0..project.panels.len()).find(is_loading_panel);
        let mut this = Self {
            project,
            art,
            sounds,
            parcels,
            kinds,
            strips: 0,
            loading_panel,
            scenery,
            levels,
            panels,
            reels,
            sheets,
            effects,
            tunes,
            kept,
        };

        let mut strips = Vec::new();
        for panel in &art.panels.all {
            let (colours, mut strip) = (std::array::from_fn(|register| panel.colours[register]), strips.len() as u32);
            let bitmap = if panel.is_strip() { NONE } else { this.add("panels", &panel.bitmap) };
            strips.extend(panel.bitmap.iter().filter(|_| panel.is_strip()));
            if art.shape.has_figures && !panel.is_strip() {
                strip = figures::store(&panel.figures, &mut strips);
            }
            this.panels.push(PanelEntry {
                colours,
                lines: panel.lines,
                side_columns: panel.side_columns,
                bitmap,
                strip,
            });
        }
        this.strips = this.add("panels", &strips);
        let mut first_picture = 0;
        for sheet in &art.sheets {
            this.sheets.push(this.reels.len()..this.reels.len() + sheet.reels.len());
            for reel in &sheet.reels {
                let parcel = this.add("sprite sheets", &reel.parcel);
                this.reels.push(ReelEntry { first_picture, parcel });
                first_picture += reel.pictures as u16;
            }
        }
        for effect in &sounds.effects {
            let parcel = this.add("effects", &effect.sample);
            let (period, repeat_from) = (effect.period, effect.repeat_from.unwrap_or(NONE));
            this.effects.push(EffectEntry { parcel, period, repeat_from, ..EffectEntry::default() });
        }
        for tune in &sounds.tunes {
            let [score, samples] = [&tune.score, &tune.samples].map(|bytes| this.add("music", bytes));
            this.tunes.push(TuneEntry { score, samples });
        }
        for (contents, level) in contents.iter().zip(&art.levels) {
            let parcels = [this.add("cells and objects", contents), this.add("tiles", &level.art)];
            this.scenery.push(parcels);
        }
        this
    }

    fn add(&mut self, kind: &'static str, bytes: &[u8]) -> u16 {
        let parcel = self.parcels.add(bytes);
        self.kinds.resize(self.parcels.all.len(), kind);
        parcel
    }

    /// It will be no smaller than this.
    pub fn least_bytes(&self) -> usize {
        (self.parcels.all.len() + self.scenery.len()) * (Parcel::BYTES + u32::BYTES)
    }

    /// Adds each level's tables, and says what is loaded with what.
    pub fn follow(&mut self, plan: &Plan) -> Result<Demand> {
        let (project, mut loads) = (self.project, Vec::new());
        let of_residents = self.parcels_of(&plan.residents);
        self.levels.clear();
        for (number, (level, planned)) in project.levels.iter().zip(&plan.levels).enumerate() {
            let (converted, [contents, art]) = (&self.art.levels[number], self.scenery[number]);
            let (cast, guests) = (self.reels_of(&level.cast), self.reels_of(&planned.guests));
            let (planes, sky, pose_room) = (converted.planes, converted.sky, planned.pose_room as u32);
            let mut tables = Vec::new();
            LevelHead { art, planes, sky, cast: cast.len() as u16, pose_room }.write(&mut tables);
            write_list(&[cast, guests].concat(), &mut tables);
            write_list(&[self.effects_of(&level.cast), self.effects_of(&planned.guests)].concat(), &mut tables);
            let tables = self.add("tiles", &[&tables[..], &converted.lists].concat());

            let company = [&level.cast, &planned.guests].into_iter().flat_map(|cast| self.parcels_of(cast));
            let company = company.filter(|parcel| !of_residents.contains(parcel));
            let group = Group::from_iter([contents, tables, art].into_iter().chain(company));
            self.levels.push(LevelEntry { contents, tables, bytes: self.bytes_of(&group) as u32 });
            loads.push((playing_order(&level.name.to_string()), group));
        }
        let count = self.parcels.all.len();
        ensure!(
            count < NONE.into(),
            Place::file("assets"),
            "these make {count} parts for the Amiga to load, of at most {NONE}"
        );
        loads.sort();

        let named = project.music.iter().map(|tune| playing_order(&tune.name.to_string()));
        let tunes = BTreeSet::from_iter(named.zip(self.tunes.iter().map(|tune| vec![tune.score, tune.samples])));
        let tunes = Vec::from_iter(tunes.into_iter().map(|(_, group)| group));
        let loading = Group::from_iter(self.loading_panel.map(|panel| self.panels[panel].bitmap));
        // Where there is room, a change of music needs no disk.
        let with_music = Group::from_iter(BTreeSet::from_iter([&loading[..], &tunes.concat()].concat()));
        self.kept = if tunes.len() > 1 && self.bytes_of(&with_music) <= plan.spare_bytes {
            with_music
        } else {
            loading.clone()
        };

        let first = [&[self.strips], &of_residents[..], &self.kept].concat();
        let levels = Vec::from_iter(loads.into_iter().map(|(_, group)| [&loading[..], &group].concat()));
        let placed = BTreeSet::from_iter(first.iter().chain(levels.iter().flatten()));
        let actors = self.reels.iter().map(|reel| reel.parcel).chain(self.effects.iter().map(|effect| effect.parcel));
        let strangers = actors.filter(|parcel| !placed.contains(parcel)).map(|parcel| vec![parcel]).collect();
        let panels = self.panels.iter().filter(|panel| panel.bitmap != NONE).map(|panel| vec![panel.bitmap]).collect();
        let sizes = self.parcels.all.iter().map(|parcel| parcel.stored_bytes()).collect();
        Ok(Demand { sizes, first, levels, roaming: vec![panels, tunes, strangers] })
    }

    /// Takes where each floppy starts, and the places of each parcel's copies.
    pub fn write(&self, plan: &Plan, floppies: &[u32], places: &[Vec<u32>]) -> Vec<u8> {
        let (mut bytes, mut parcels, mut first_copy) = (Vec::new(), Vec::new(), 0);
        for (parcel, places) in self.parcels.all.iter().zip(places) {
            parcels.push(Parcel {
                bytes: parcel.bytes as u32,
                first_copy,
                copies: places.len() as u16,
                ..Parcel::default()
            });
            first_copy += places.len() as u32;
        }
        let head = CatalogueHead {
            sample_room: self.sounds.sample_room() as u32,
            score_room: self.sounds.score_room() as u32,
            level_room: plan.level_room as u32,
            strips: self.strips,
            loading_panel: self.loading_panel.map_or(NONE, |panel| panel as u16),
        };
        head.write(&mut bytes);
        write_list(floppies, &mut bytes);
        write_list(&parcels, &mut bytes);
        write_list(&places.concat(), &mut bytes);
        write_list(&self.levels, &mut bytes);
        write_list(&self.panels, &mut bytes);
        write_list(&self.reels, &mut bytes);
        write_list(&self.effects, &mut bytes);
        write_list(&self.tunes, &mut bytes);
        write_list(&self.reels_of(&plan.residents), &mut bytes);
        write_list(&self.effects_of(&plan.residents), &mut bytes);
        write_list(&self.kept, &mut bytes);
        bytes
    }

    /// What each kind of thing takes of a floppy with these parcels.
    pub fn shares(&self, parcels: &[u16]) -> BTreeMap<&str, usize> {
        let mut shares = BTreeMap::new();
        for parcel in parcels.iter().map(|&parcel| usize::from(parcel)) {
            *shares.entry(self.kinds[parcel]).or_default() += self.parcels.all[parcel].stored_bytes();
        }
        shares
    }

    fn reels_of(&self, cast: &Cast) -> Vec<u16> {
        cast.sheets.iter().flat_map(|&sheet| self.sheets[sheet].clone()).map(|reel| reel as u16).collect()
    }

    fn effects_of(&self, cast: &Cast) -> Vec<u16> {
        cast.effects.range(..self.effects.len()).map(|&effect| effect as u16).collect()
    }

    fn parcels_of(&self, cast: &Cast) -> Group {
        let reels = self.reels_of(cast).into_iter().map(|reel| self.reels[usize::from(reel)].parcel);
        let effects = self.effects_of(cast).into_iter().map(|effect| self.effects[usize::from(effect)].parcel);
        effects.chain(reels).collect()
    }

    fn bytes_of(&self, group: &[u16]) -> usize {
        group.iter().map(|&parcel| self.parcels.all[usize::from(parcel)].bytes).sum()
    }
}
