//! Works out how deep the stack can grow, from GCC's frame sizes and call graph.
//!
//! The result is an upper bound for any run in which no function is active twice at once. A call
//! through a pointer may reach any function of the same signature whose address is taken.

use std::collections::HashMap;

use petgraph::graph::DiGraph;

use crate::lower::FunctionSummary;

const RETURN_ADDRESS: u32 = 4;
/// Covers any routine of `arithmetic.s` or `memory.s`, which every function is assumed to call.
const ROUTINE: u32 = 32;
/// What the processor pushes for an interrupt, and the four registers that `start.s` saves.
const INTERRUPT_ENTRY: u32 = 6 + 16;
/// The start of the names that `#[interrupt]` exports.
const INTERRUPT_HANDLER: &str = "__m68k_rt_level_";

/// Bytes for the deepest chain of calls, with each interrupt level nested on top of it.
pub fn needed(call_graph: &str, functions: &[FunctionSummary]) -> u32 {
    let (mut deepest, mut interrupts) = (0, 0);
    for (function, depth) in functions.iter().zip(depths(graph(call_graph, functions))) {
        let handlers = function.public_names.iter().filter(|name| name.starts_with(INTERRUPT_HANDLER)).count();
        match handlers as u32 {
            0 => deepest = deepest.max(depth + ROUTINE),
            levels => interrupts += levels * (INTERRUPT_ENTRY + depth + ROUTINE),
        }
    }
    deepest + interrupts
}

/// A node for each frame, in the order of `functions` and then GCC's helpers, and an edge for each call.
fn graph(call_graph: &str, functions: &[FunctionSummary]) -> DiGraph<u32, ()> {
    let mut graph = DiGraph::new();
    let mut nodes: HashMap<_, _> = functions.iter().map(|function| (&*function.label, graph.add_node(0))).collect();
    for (label, bytes) in call_graph.lines().filter_map(frame) {
        let node = *nodes.entry(label).or_insert_with(|| graph.add_node(0));
        graph[node] = bytes + RETURN_ADDRESS;
    }
    let direct = call_graph.lines().filter_map(call);
    let indirect = functions.iter().flat_map(|caller| {
        let callees = functions.iter().filter(|callee| caller.may_call_through_pointer(callee));
        callees.map(|callee| (&*caller.label, &*callee.label))
    });
    graph.extend_with_edges(direct.chain(indirect).filter_map(|(from, to)| Some((*nodes.get(from)?, *nodes.get(to)?))));
    graph
}

/// The depth of each node with all that it calls. Functions that call each other all count once.
fn depths(graph: DiGraph<u32, ()>) -> Vec<u32> {
    let mut depths = vec![0; graph.node_count()];
    // Callees come before their callers.
    for cycle in petgraph::algo::kosaraju_scc(&graph) {
        let below = cycle.iter().flat_map(|&node| graph.neighbors(node)).map(|callee| depths[callee.index()]).max();
        let depth = cycle.iter().map(|&node| graph[node]).sum::<u32>() + below.unwrap_or(0);
        cycle.iter().for_each(|node| depths[node.index()] = depth);
    }
    depths
}

/// Reads `node: { title: "program.c:*LABEL" label: "...\n12 bytes (static)" }`.
fn frame(line: &str) -> Option<(&str, u32)> {
    let bytes = line.split_once(" bytes (")?.0.rsplit("\\n").next()?.parse().ok()?;
    Some((label_after(line, "node: { title: \"")?, bytes))
}

/// Reads `edge: { sourcename: "program.c:*LABEL" targetname: "program.c:*LABEL" ... }`.
fn call(line: &str) -> Option<(&str, &str)> {
    Some((label_after(line, "sourcename: \"")?, label_after(line, "targetname: \"")?))
}

fn label_after<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split_once(key)?.1.split('"').next()?.rsplit([':', '*']).next()
}
