//! Puts a profile's figures, script and style into one HTML file.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{RgbaImage, imageops};
use miette::Result;
use serde_json::{Value, json};
use telson::trace::Gauge;
use telson_assets::{Project, model};
use telson_host::job::Tour;
use telson_machine::{Machine, files};

use super::labels;
use super::ledger::{Account, Part};
use super::timing::Timing;

const SCRIPT: [&str; 5] = [
    include_str!("profile.js"),
    include_str!("timeline.js"),
    include_str!("tables.js"),
    include_str!("map.js"),
    include_str!("main.js"),
];
/// The tiles in a row of a level's sheet.
const SHEET_COLUMNS: u32 = 32;

pub fn write(project: &Project, machine: &Machine, timing: &Timing, tour: &Tour) -> Result<String> {
    let parts = Vec::from_iter(timing.frames.iter().flat_map(|frame| frame.parts.keys()).collect::<BTreeSet<_>>());
    let describe_part = |part: &&Part| {
        let (name, group) = labels::of_part(**part, &tour.types, machine.profiling.vblank_steps);
        json!({ "name": name, "group": group, "type": if let Part::Actor(index) = part { Some(index) } else { None } })
    };
    let describe_frame = |frame: &Account| {
        let cycles = Vec::from_iter(parts.iter().map(|part| frame.parts.get(part).unwrap_or(&0)));
        let [functions, lines] = [&frame.functions, &frame.lines].map(Vec::from_iter);
        json!({ "parts": cycles, "functions": functions, "lines": lines, "lost": frame.lost, "loads": frame.loads })
    };
    let visited = BTreeSet::from_iter(tour.stops.iter().filter_map(|stop| stop.survey.level));
    let levels = project.levels.iter().zip(0..).map(|(level, id)| visited.contains(&id).then(|| describe_level(level)));
    let profile = json!({
        "title": project.settings.title,
        "machine": machine.name,
        "method": machine.profiling.method,
        "frameCycles": machine.profiling.frame_cycles,
        "groups": labels::GROUPS,
        "parts": Vec::from_iter(parts.iter().map(describe_part)),
        "functions": Vec::from_iter(timing.functions.names()),
        "lines": timing.lines,
        "frames": Vec::from_iter(timing.frames.iter().map(describe_frame)),
        "gauges": ([pools(tour), gauges(machine, timing)].concat()),
        "types": tour.types,
        "stops": tour.stops,
        "levels": levels.map(Option::transpose).collect::<Result<Vec<_>>>()?,
    });
    // With no `<` in it, no name can end the element that holds it.
    let figures = profile.to_string().replace('<', "\\u003c");
    Ok(format!(
        include_str!("page.html"),
        style = include_str!("style.css"),
        figures = figures,
        script = SCRIPT.concat()
    ))
}

fn gauge(name: &str, limit: usize, used: impl Iterator<Item = usize>) -> Value {
    json!({ "name": name, "limit": limit, "used": Vec::from_iter(used) })
}

fn pools(tour: &Tour) -> Vec<Value> {
    let [most_active, most_dormant, most_changed] = tour.pools;
    let surveys = || tour.stops.iter().map(|stop| &stop.survey);
    let dormant = tour.stops.iter().scan(0, |count, stop| {
        *count = *count + stop.survey.dormant.len() - stop.woken.len();
        Some(*count)
    });
    vec![
        gauge("Active pool, actors", most_active, surveys().map(|survey| survey.active.len())),
        gauge("Dormant pool, actors", most_dormant, dormant),
        gauge("Changed blocks", most_changed, surveys().map(|survey| survey.changed_blocks.into())),
    ]
}

fn gauges(machine: &Machine, timing: &Timing) -> Vec<Value> {
    let reported = BTreeSet::from_iter(timing.frames.iter().flat_map(|frame| frame.used.keys()));
    let describe = |kind: &Gauge| {
        let limit = timing.frames.iter().filter_map(|frame| frame.limits.get(kind)).max().unwrap_or(&timing.stack_room);
        let used = timing.frames.iter().map(|frame| frame.used.get(kind).map_or(0, |&used| used as usize));
        gauge(labels::of_gauge(*kind, &machine.profiling), *limit as usize, used)
    };
    reported.into_iter().map(describe).collect()
}

fn describe_level(level: &model::Level) -> Result<Value> {
    let mut sheet = RgbaImage::new(16 * SHEET_COLUMNS, 16 * (level.tiles.len() as u32).div_ceil(SHEET_COLUMNS));
    for (tile, number) in level.tiles.iter().zip(0..) {
        let [x, y] = [number % SHEET_COLUMNS, number / SHEET_COLUMNS].map(|cells| i64::from(16 * cells));
        imageops::replace(&mut sheet, &tile.pixels, x, y);
    }
    let png = files::png(&sheet)?;
    let rows = level.shown_rows().into_iter().map(|row| Vec::from_iter(row.iter().map(|tile| tile.0)));
    Ok(json!({
        "name": level.name.to_string(),
        "sheet": format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png)),
        "rows": Vec::from_iter(rows),
    }))
}
