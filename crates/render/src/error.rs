//! What can go wrong, in words that say what to do about it.

const DRIVER_ADVICE: &str = "Install or update your graphics driver. On Debian or Ubuntu, \
    `apt install libvulkan1 mesa-vulkan-drivers` gives one, even with no GPU";

/// Why something could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its own description")]
pub enum Error {
    #[error("no GPU driver was found. {DRIVER_ADVICE}")]
    NoDriver,
    #[error(
        "WGPU_BACKEND is {0:?}, and no GPU here has that backend. \
         Unset it, name another of vulkan, metal, dx12 and gl, or install that one's driver"
    )]
    NoBackend(String),
    #[error("no adapter matches {wanted:?}. These are here: {found}")]
    NoSuchAdapter { wanted: String, found: String },
    #[error("no chosen GPU can draw to this window. {DRIVER_ADVICE}")]
    CannotPresent,
    #[error("the GPU failed: {0}. Try again, or try another adapter or backend")]
    Device(String),
    #[error("{width}x{height} is not a size that this GPU draws: each side is from 1 to {limit}")]
    Size { width: u32, height: u32, limit: u32 },
    #[error("{what} needs {needed}, and this GPU's limit is {limit}")]
    Limit { what: &'static str, needed: u64, limit: u64 },
    #[error(
        "one frame's poses don't fit this GPU's largest texture, of {side} texels a side. Make the atlas for a smaller screen"
    )]
    AtlasFull { side: u32 },
    #[error("this GPU has no compute shaders, so it can't sort sprites. Sort them on the CPU")]
    NoCompute,
    #[error("the art is not valid SVG: {0}")]
    Svg(String),
    #[error("{0}")]
    Picture(String),
    #[error("the art has no group with the id {0:?} that draws anything")]
    MissingPose(String),
    #[error("{} has no pose {pose} to replace", kind.name())]
    NoSuchPose { kind: safari_sim::Kind, pose: u8 },
    #[error("a picture in the format {0:?} can't be read back")]
    Format(wgpu::TextureFormat),
}

impl Error {
    /// Fails if `needed` is past `limit`.
    pub(crate) fn within(what: &'static str, needed: u64, limit: u64) -> Result<(), Self> {
        if needed <= limit { Ok(()) } else { Err(Self::Limit { what, needed, limit }) }
    }
}
