//! The dearest parts of a profile, for the terminal.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;

use super::ledger::Account;

const ROWS: usize = 8;

/// A table of the mean and the most cycles that each key of `costs` takes in a frame. Frames that load are left out.
pub fn table<K: Ord + Copy>(
    title: &str,
    frames: &[Account],
    costs: impl Fn(&Account) -> &BTreeMap<K, u32>,
    name_of: impl Fn(K) -> String,
) -> String {
    let playing = || frames.iter().filter(|frame| !frame.loads);
    let mut all = BTreeMap::<K, (u64, u32)>::new();
    for (&key, &cycles) in playing().flat_map(costs) {
        let (sum, worst) = all.entry(key).or_default();
        (*sum, *worst) = (*sum + u64::from(cycles), cycles.max(*worst));
    }
    let (mut dearest, count) = (Vec::from_iter(all), playing().count() as u64);
    dearest.sort_by_key(|&(_, (sum, _))| Reverse(sum));
    let mut table = format!("    mean    worst  {title}");
    for (key, (sum, worst)) in dearest.into_iter().take(ROWS) {
        let _ = write!(table, "\n{:>8} {worst:>8}  {}", sum / count, name_of(key));
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dearest_comes_first_and_a_load_does_not_count() {
        let frame = |costs: &[(usize, u32)], loads| Account {
            functions: costs.iter().copied().collect(),
            loads,
            ..Account::default()
        };
        let frames = [frame(&[(0, 9000)], true), frame(&[(0, 10), (1, 30)], false), frame(&[(1, 50)], false)];
        let table = table("function", &frames, |frame| &frame.functions, |number| format!("f{number}"));
        assert_eq!(table, "    mean    worst  function\n      40       50  f1\n       5       10  f0");
    }
}
