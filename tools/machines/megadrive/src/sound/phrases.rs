//! Finds the runs of opcodes that a score repeats, so that each is stored once and called.

use std::collections::{HashMap, HashSet};

/// How deep the Z80 can call.
const DEEPEST: usize = 5;
/// A shorter phrase is not worth the time that the Z80 takes to go there and back.
const SHORTEST: usize = 12;
const CALL_BYTES: usize = 4;

pub enum Item {
    /// With its operands.
    Opcode(Vec<u8>),
    Phrase(usize),
}

pub struct Phrased {
    /// Each calls only those before it.
    pub phrases: Vec<Vec<Item>>,
    /// What plays once, and what then repeats.
    pub parts: [Vec<Item>; 2],
}

/// The first symbols are opcodes, and each of the rest stands for a pair of earlier ones.
struct Grammar {
    opcodes: Vec<Vec<u8>>,
    pairs: Vec<[usize; 2]>,
    parts: [Vec<usize>; 2],
}

impl Phrased {
    /// With no phrases.
    pub fn plain(parts: [Vec<Vec<u8>>; 2]) -> Self {
        Self { phrases: Vec::new(), parts: parts.map(|part| part.into_iter().map(Item::Opcode).collect()) }
    }

    pub fn of(parts: [Vec<Vec<u8>>; 2]) -> Self {
        let mut grammar = Grammar::new(parts);
        while grammar.pair_up() {}
        // Whether a phrase pays depends on its size, and that on which of those within it pay.
        let mut is_phrase = vec![false; grammar.len()];
        (0..3).for_each(|_| is_phrase = grammar.worth_calling(&grammar.sizes(&is_phrase)));

        let (mut phrases, mut numbers) = (Vec::new(), HashMap::new());
        for (symbol, pair) in grammar.numbered_pairs().filter(|&(symbol, _)| is_phrase[symbol]) {
            phrases.push(grammar.spell(&pair, &numbers));
            numbers.insert(symbol, phrases.len() - 1);
        }
        Self { phrases, parts: grammar.parts.each_ref().map(|part| grammar.spell(part, &numbers)) }
    }
}

impl Grammar {
    fn new(parts: [Vec<Vec<u8>>; 2]) -> Self {
        let (mut opcodes, mut symbols) = (Vec::new(), HashMap::new());
        let mut symbol_of = |opcode: Vec<u8>| {
            *symbols.entry(opcode).or_insert_with_key(|opcode| {
                opcodes.push(opcode.clone());
                opcodes.len() - 1
            })
        };
        let parts = parts.map(|part| part.into_iter().map(&mut symbol_of).collect());
        Self { opcodes, pairs: Vec::new(), parts }
    }

    fn len(&self) -> usize {
        self.opcodes.len() + self.pairs.len()
    }

    fn numbered_pairs(&self) -> impl DoubleEndedIterator<Item = (usize, [usize; 2])> {
        (self.opcodes.len()..self.len()).zip(self.pairs.iter().copied())
    }

    /// Gives symbols to the commonest pairs that cannot overlap. Returns whether there were any.
    fn pair_up(&mut self) -> bool {
        let mut counts = HashMap::<[usize; 2], usize>::new();
        self.parts.iter().flat_map(|part| part.array_windows()).for_each(|&pair| *counts.entry(pair).or_default() += 1);
        let enough = (counts.values().max().unwrap_or(&0) / 2).max(2);
        let mut common = Vec::from_iter(counts.into_iter().filter(|&(_, count)| count >= enough));
        common.sort_by_key(|&(pair, count)| (std::cmp::Reverse(count), pair));

        let (mut firsts, mut seconds, mut symbols) = (HashSet::new(), HashSet::new(), HashMap::new());
        for ([first, second], _) in common {
            if !seconds.contains(&first) && !firsts.contains(&second) {
                firsts.insert(first);
                seconds.insert(second);
                symbols.insert([first, second], self.len());
                self.pairs.push([first, second]);
            }
        }
        for part in &mut self.parts {
            let mut rest = std::mem::take(part).into_iter().peekable();
            while let Some(first) = rest.next() {
                let paired = rest.peek().and_then(|&second| symbols.get(&[first, second]));
                part.push(paired.inspect(|_| _ = rest.next()).map_or(first, |&symbol| symbol));
            }
        }
        !symbols.is_empty()
    }

    /// The bytes that each symbol takes where it is spelt out.
    fn sizes(&self, is_phrase: &[bool]) -> Vec<usize> {
        let mut sizes = Vec::from_iter(self.opcodes.iter().map(Vec::len));
        for pair in &self.pairs {
            sizes.push(pair.iter().map(|&symbol| if is_phrase[symbol] { CALL_BYTES } else { sizes[symbol] }).sum());
        }
        sizes
    }

    fn worth_calling(&self, sizes: &[usize]) -> Vec<bool> {
        let (mut uses, mut depths, mut is_phrase) = (vec![0; self.len()], vec![0; self.len()], vec![false; self.len()]);
        self.parts.iter().flatten().for_each(|&symbol| uses[symbol] += 1);
        for (symbol, pair) in self.numbered_pairs().rev() {
            let (count, size) = (uses[symbol], sizes[symbol]);
            is_phrase[symbol] =
                depths[symbol] < DEEPEST && size >= SHORTEST && count * size > size + 1 + count * CALL_BYTES;
            for half in pair {
                uses[half] += if is_phrase[symbol] { 1 } else { count };
                depths[half] = depths[half].max(depths[symbol] + usize::from(is_phrase[symbol]));
            }
        }
        is_phrase
    }

    fn spell(&self, symbols: &[usize], phrases: &HashMap<usize, usize>) -> Vec<Item> {
        let (mut items, mut rest) = (Vec::new(), Vec::from_iter(symbols.iter().rev().copied()));
        while let Some(symbol) = rest.pop() {
            match (phrases.get(&symbol), self.opcodes.get(symbol)) {
                (Some(&phrase), _) => items.push(Item::Phrase(phrase)),
                (None, Some(opcode)) => items.push(Item::Opcode(opcode.clone())),
                (None, None) => rest.extend(self.pairs[symbol - self.opcodes.len()].iter().rev()),
            }
        }
        items
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(score: &Phrased, items: &[Item], depth: usize) -> Vec<Vec<u8>> {
        assert!(depth <= DEEPEST);
        let of_item = |item: &Item| match item {
            Item::Opcode(opcode) => vec![opcode.clone()],
            Item::Phrase(phrase) => play(score, &score.phrases[*phrase], depth + 1),
        };
        items.iter().flat_map(of_item).collect()
    }

    #[test]
    fn phrases_within_phrases_play_as_they_were_written_and_no_deeper_than_the_z80_can() {
        let verse = |verse: Vec<Vec<u8>>, level: u8| [verse.clone(), vec![vec![level; 3]; 5], verse].concat();
        let parts = [(0..4).fold(Vec::new(), verse), (0..9).fold(Vec::new(), verse)];
        let score = Phrased::of(parts.clone());
        assert_eq!(score.parts.each_ref().map(|part| play(&score, part, 0)), parts);
        let stored: usize = score.phrases.iter().chain(&score.parts).map(Vec::len).sum();
        assert!(stored < parts[1].len() / 10, "{stored}");
    }
}
