//! Does away with labels. What runs from one on becomes a routine, and a routine that goes to itself a loop.

use super::statement::{Block, Statement, everything, leaves, rewrite};

/// Each label of a block, with all that runs after it. `after` runs when the block has ended.
pub fn continuations(block: &[Statement], after: &[Statement]) -> Vec<(String, Block)> {
    let mut found = Vec::new();
    let has_label = |statement: &Statement| statement.has(&|it| matches!(it, Statement::Label(_)));
    for (place, statement) in block.iter().enumerate().filter(|(_, statement)| has_label(statement)) {
        let is_loop = matches!(statement, Statement::While(..) | Statement::Loop(..));
        let rest = [&block[place + usize::from(!is_loop)..], after].concat();
        statement.blocks().into_iter().for_each(|inner| found.extend(continuations(inner, &rest)));
        if let Statement::Label(label) = statement {
            found.push((label.clone(), rest));
        }
    }
    found
}

/// Makes a block go to each label that it would run into.
pub fn cut_at_labels(block: &mut Block) {
    for mut statement in std::mem::take(block) {
        statement.blocks_mut().into_iter().for_each(cut_at_labels);
        if let Statement::Label(label) = statement {
            statement = Statement::Goto(label);
        }
        if leaves(block) && !statement.is_comment() {
            break;
        }
        let is_jump = matches!(statement, Statement::Goto(_));
        block.push(statement);
        if is_jump {
            break;
        }
    }
}

pub fn jumps_to(block: &[Statement], routine: &str) -> usize {
    everything(block).iter().filter(|it| matches!(it, Statement::Goto(to) if to == routine)).count()
}

/// Makes a routine's body a loop called `name`, if it goes to itself.
pub fn close_loop(body: &mut Block, routine: &str, name: &str) -> bool {
    if jumps_to(body, routine) == 0 {
        return false;
    }
    replace_jumps(body, routine, &[Statement::Continue(name.into())]);
    if !leaves(body) {
        body.push(Statement::Return);
    }
    body.pop_if(|last| matches!(last, Statement::Continue(_)));
    let is_named = everything(body).iter().any(|it| matches!(it, Statement::Continue(label) if label == name));
    *body = vec![Statement::Loop(is_named.then(|| name.into()), std::mem::take(body))];
    true
}

pub fn replace_jumps(block: &mut Block, routine: &str, with: &[Statement]) {
    rewrite(block, &mut |statement| match statement {
        Statement::Goto(to) if to == routine => with.to_vec(),
        other => vec![other],
    });
}
