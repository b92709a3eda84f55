//! Nested futures, polled in turn by a tiny executor.

use core::cell::Cell;
use core::future::poll_fn;
use core::hint::black_box;
use core::pin::{Pin, pin};
use core::task::{Context, Poll, Waker};

async fn wait(mut frames: u8) {
    poll_fn(|_| match frames.checked_sub(1) {
        Some(left) => {
            frames = left;
            Poll::Pending
        }
        None => Poll::Ready(()),
    })
    .await
}
async fn script(id: u32, pace: u8, trace: &Cell<u32>) {
    for step in 0..5 {
        wait(pace).await;
        trace.set(trace.get().wrapping_mul(31).wrapping_add(id * 10 + step));
    }
}

pub fn check() -> u32 {
    let trace = Cell::new(0);
    let both = async {
        script(2, 1, &trace).await;
        script(3, black_box(2), &trace).await
    };
    let mut tasks: [Option<Pin<&mut dyn Future<Output = ()>>>; 2] =
        [Some(pin!(script(1, black_box(3), &trace))), Some(pin!(both))];
    while tasks.iter().any(Option::is_some) {
        for slot in black_box(&mut tasks) {
            slot.take_if(|task| task.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready());
        }
    }
    trace.get()
}
