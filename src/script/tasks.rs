//! Keeping the running scripts, and resuming each when its wait is over.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::pin::Pin;
use core::task::{Context, Waker};

use super::Held;
use crate::actor::ANY_SCRIPT;
use crate::cast::{Layer, Setup};
use crate::{Game, Handle, Script, World};

/// What a script ends with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Owner {
    Game,
    Level,
    Actor(Handle),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Wait {
    /// It has not run yet.
    Start,
    Ticks(u16),
    Frozen(u16),
    /// It is dropped at the end of the frame, so that places in the list hold until then.
    Ended,
}

type Label<G> = <<G as Setup>::Layer as Layer>::Label;
type Condition<G> = Box<dyn FnMut(&mut World<G>) -> bool>;

struct Task<G: Game> {
    owner: Owner,
    wait: Wait,
    /// What must also hold before its sleep ends.
    condition: Option<Condition<G>>,
    /// The name of its present wait.
    label: Label<G>,
    /// Absent while it runs.
    future: Option<Pin<Box<dyn Future<Output = ()>>>>,
}

pub(crate) struct Scripts<G: Game> {
    handle: Option<Script<G>>,
    /// Oldest first.
    // Boxed, since finding a task then needs no multiplication.
    tasks: Vec<Box<Task<G>>>,
    /// What the script that has just run wants to wait for.
    pub(super) asked: Wait,
    pub(super) asked_condition: Option<Condition<G>>,
    pub asked_label: Label<G>,
    frozen_count: u16,
    /// Whether a script has been started or ended on this frame.
    has_changed: bool,
}

impl<G: Game> Default for Scripts<G> {
    #[inline(always)]
    fn default() -> Self {
        Self {
            handle: None,
            tasks: Vec::new(),
            asked: Wait::Start,
            asked_condition: None,
            asked_label: Default::default(),
            frozen_count: 0,
            has_changed: false,
        }
    }
}

impl<G: Game> Scripts<G> {
    /// Sets what scripts are handed, and says whether this is the first time.
    pub fn attach(&mut self, handle: Script<G>) -> bool {
        self.handle.replace(handle).is_none()
    }

    #[inline(always)]
    pub fn is_frozen(&self) -> bool {
        self.frozen_count != 0 && ANY_SCRIPT.is_set()
    }

    pub(super) fn count(&self) -> usize {
        self.tasks.iter().filter(|task| task.wait != Wait::Ended).count()
    }

    pub(super) fn start(&mut self, owner: Owner, script: impl AsyncFnOnce(Script<G>) + 'static) {
        let handle = self.handle.expect("the engine has not started");
        self.add(owner, Box::pin(async move { script(handle).await }));
    }

    #[inline(never)]
    fn add(&mut self, owner: Owner, future: Pin<Box<dyn Future<Output = ()>>>) {
        let task = Task { owner, wait: Wait::Start, condition: None, label: Default::default(), future: Some(future) };
        ANY_SCRIPT.set();
        self.tasks.push(Box::new(task));
        self.has_changed = true;
    }

    #[inline]
    pub fn end(&mut self, owner: Owner) {
        for place in 0..self.tasks.len() {
            if self.tasks[place].owner == owner && ANY_SCRIPT.is_set() {
                self.set_wait(place, Wait::Ended);
            }
        }
    }

    /// Ends the script whose wait has this name.
    pub fn end_labelled(&mut self, label: Label<G>) {
        if let Some(place) = self.tasks.iter().position(|task| task.label == label) {
            self.set_wait(place, Wait::Ended);
        }
    }

    #[inline(never)]
    fn set_wait(&mut self, place: usize, wait: Wait) {
        let before = core::mem::replace(&mut self.tasks[place].wait, wait);
        self.frozen_count += u16::from(matches!(wait, Wait::Frozen(_)));
        self.frozen_count -= u16::from(matches!(before, Wait::Frozen(_)));
        self.has_changed |= wait == Wait::Ended;
    }
}

impl<G: Game> Held<G> {
    /// Lets a tick pass for the sleeping scripts of some owners.
    #[inline(always)]
    pub fn tick_scripts(self, is_chosen: impl Fn(Owner) -> bool) -> Self {
        self.resume_each(|task| match &mut task.wait {
            Wait::Ticks(left) if is_chosen(task.owner) => count_down(left),
            _ => false,
        })
    }

    /// Carries out what this frame's hooks and scripts have asked for, and gives new scripts their first run.
    #[inline(always)]
    pub fn finish_logic(mut self) -> Self {
        self.carry_out_requests();
        if self.scripts.has_changed && ANY_SCRIPT.is_set() { self.let_go(Script::start_and_drop) } else { self }
    }

    #[inline(always)]
    fn resume_each(mut self, is_due: impl Fn(&mut Task<G>) -> bool) -> Self {
        let mut place = 0;
        while let Some(task) = self.scripts.tasks.get_mut(place)
            && ANY_SCRIPT.is_set()
        {
            if is_due(task) && task.condition.take().is_none_or(|condition| self.meets(condition, place)) {
                self = self.let_go(|script| script.resume(place));
            }
            place += 1;
        }
        self
    }
}

impl<G: Game> World<G> {
    #[inline(always)]
    fn carry_out_requests(&mut self) {
        self.settle_actors();
        self.load_requested_level();
    }

    #[inline(always)]
    fn meets(&mut self, mut condition: Condition<G>, place: usize) -> bool {
        let (holds, task) = (condition(self), &mut self.scripts.tasks[place]);
        if !holds {
            // There is nothing to drop.
            core::mem::forget(task.condition.replace(condition));
        }
        holds && task.wait != Wait::Ended
    }
}

impl<G: Game> Script<G> {
    /// Lets a frame without play pass: for the oldest script that has frozen it, or else for all but actors'.
    #[inline(never)]
    pub(crate) fn run_while_stopped(self) {
        if !ANY_SCRIPT.is_set() {
            return;
        }
        let freezer = self.world().scripts.tasks.iter_mut().zip(0..).find_map(|(task, place)| match &mut task.wait {
            Wait::Frozen(left) => Some((place, count_down(left))),
            _ => None,
        });
        match freezer {
            Some((place, true)) => self.resume(place),
            Some((_, false)) => {}
            None => drop(Held::new(self).tick_scripts(|owner| !matches!(owner, Owner::Actor(_)))),
        }
    }

    #[inline(never)]
    fn start_and_drop(self) {
        self.world().scripts.has_changed = false;
        Held::new(self).resume_each(|task| task.wait == Wait::Start).carry_out_requests();
        // One at a time, with the world let go, since dropping a script's variables can run its code.
        while let Some(ended) = self.with(|world| {
            let place = world.scripts.tasks.iter().position(|task| task.wait == Wait::Ended)?;
            Some(world.scripts.tasks.remove(place))
        }) {
            drop(ended);
        }
    }

    /// Being cold has every script compiled for size.
    #[cold]
    #[inline(never)]
    fn resume(self, place: usize) {
        let Some(mut future) = self.with(|world| {
            world.scripts.asked = Wait::Ticks(1);
            world.scripts.tasks[place].future.take()
        }) else {
            return;
        };
        let is_done = future.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready();
        let scripts = &mut self.world().scripts;
        scripts.tasks[place].label = core::mem::take(&mut scripts.asked_label);
        let (condition, task) = (scripts.asked_condition.take(), &mut scripts.tasks[place]);
        (task.future, task.condition) = (Some(future), condition);
        // It may have ended itself, by loading a level.
        if task.wait != Wait::Ended {
            scripts.set_wait(place, if is_done { Wait::Ended } else { scripts.asked });
        }
    }
}

/// Says whether the count has run out.
#[inline(always)]
fn count_down(left: &mut u16) -> bool {
    *left = left.saturating_sub(1);
    *left == 0
}

impl<G: Game> Hash for Scripts<G> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.tasks.iter().for_each(|task| (task.owner, task.wait).hash(hasher));
    }
}
