//! Why a program gave no result.

/// A program that did not build, or did not return. Each message is complete in itself.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error(transparent)]
    Build(#[from] telson_toolchain::Error),
    #[error(transparent)]
    Report(#[from] telson_emulators::Error),
    #[error("the program crashed on the 68000: {}\nat {}", .0.cause, .0.place)]
    Crashed(telson_emulators::Crash),
    #[error("the program caused an address error in `{function}`: it used a word or a long at an odd address")]
    OddAddress { function: String },
    #[error("the program used address {address:#08x} in `{function}`, where the 68000 has no such memory")]
    StrayAccess { address: u32, function: String },
    #[error("the program had not returned on the 68000 after {cycles} cycles. It was in `{function}`")]
    Hung { cycles: u64, function: String },
    #[error("the program failed on the host ({0})")]
    HostFailed(std::process::ExitStatus),
    #[error("the program had not returned on the host after {0} seconds")]
    HostHung(u64),
}
