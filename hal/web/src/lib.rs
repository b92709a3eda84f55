//! A game on the host's HAL, in a web page. The page's `game.js` is the other side of all that is here.
//!
//! The page puts a [`Job`] in the inbox, and calls `main`. It then drives the game through `exports`.

mod exports;
mod page;
mod store;

use telson::Game;
use telson::asset::Project;
use telson::hal::Replay;
use telson_host::job::Job;
use telson_host::{Inspector, Media, Session, Setup};

/// Switches the game `G` on. If its job is a replay, runs all of that and gives the page the report.
pub fn launch<G: Game>() {
    let (job, setup) = take_job();
    let mut session = Session::<G>::new(setup);
    match job.replay.as_deref().and_then(Replay::decode) {
        Some(replay) => {
            let state = session.replay(replay, job.listens);
            page::give(&postcard::to_stdvec(&session.report(Some(state))).expect("numbers always serialise"));
        }
        None => exports::hand_over(Box::new(session), G::Project::DEVICES),
    }
}

/// Switches it on under the [`Inspector`].
pub fn launch_inspected<G: Game>() {
    let (_, setup) = take_job();
    let inspector = Inspector::new::<G>(setup, &page::journal(), Box::new(page::keep_journal));
    exports::hand_over(Box::new(inspector), G::Project::DEVICES);
}

fn take_job() -> (Job, Setup) {
    page::take_logs_and_panics();
    let job: Job = postcard::from_bytes(&exports::take_inbox()).expect("the game's data is damaged");
    let media = Media::load(&job.media).expect("the game's art or sound is damaged");
    // The heap's estimate is made for pointers of 64 bits.
    let setup = Setup { media, pal: job.pal, store: Some(Box::new(store::PageStore)), checks_heap: false };
    (job, setup)
}
