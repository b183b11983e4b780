//! Vertex attributes that take their offsets from a Rust struct's own fields.

/// A struct that a vertex shader takes. Its twin in WGSL has a member for each attribute.
pub(crate) trait Vertex {
    const ATTRIBUTES: &[wgpu::VertexAttribute];
    /// The name of each attribute's member in the twin.
    #[cfg(test)]
    const NAMES: &[&str];
}

/// The body of an `impl Vertex`, from each attribute's location, first field and format.
macro_rules! attributes {
    ($($location:literal => $field:ident: $format:ident),*) => {
        const ATTRIBUTES: &[wgpu::VertexAttribute] = &[$(wgpu::VertexAttribute {
            format: wgpu::VertexFormat::$format,
            offset: std::mem::offset_of!(Self, $field) as u64,
            shader_location: $location,
        }),*];
        #[cfg(test)]
        const NAMES: &[&str] = &[$(stringify!($field)),*];
    };
}

pub(crate) use attributes;
