//! Checks each WGSL struct that Rust fills against its Rust twin. It needs no GPU.

use naga::{AddressSpace, Binding, Module, ScalarKind, ShaderStage, StructMember, TypeInner};

use super::{night, road, scene, screen_sprite, shadows, skyline, sprites, terrain};
use crate::pipeline::Vertex;

/// The names and attributes of the Rust twin of a vertex shader's input, and its size.
fn twin(name: &str) -> (&'static [&'static str], &'static [wgpu::VertexAttribute], usize) {
    fn of<T: Vertex>() -> (&'static [&'static str], &'static [wgpu::VertexAttribute], usize) {
        (T::NAMES, T::ATTRIBUTES, size_of::<T>())
    }
    match name {
        "Body" => of::<night::Body>(),
        "Column" => of::<skyline::Column>(),
        "ScreenSprite" => of::<screen_sprite::ScreenSprite>(),
        "Group" => of::<sprites::Group>(),
        "GroundVertex" => of::<terrain::GroundVertex>(),
        "Piece" => of::<road::Piece>(),
        "Caster" => of::<shadows::Caster>(),
        _ => panic!("list the Rust twin of {name} here"),
    }
}

fn modules() -> impl Iterator<Item = Module> {
    safari_shaders::ALL.iter().map(|shader| naga::front::wgsl::parse_str(shader.wgsl).unwrap())
}

fn members(ty: &naga::Type) -> (&[StructMember], usize) {
    let TypeInner::Struct { members, span } = &ty.inner else { panic!("{ty:?} must be a struct") };
    (members, *span as usize)
}

/// The sort of number that a shader gets from an attribute, and how many.
fn seen_as(format: wgpu::VertexFormat) -> (ScalarKind, u32) {
    let name = format!("{format:?}");
    let kind = if name.starts_with("Uint") { ScalarKind::Uint } else { ScalarKind::Float };
    (kind, name.split_once('x').map_or(1, |(_, count)| count.parse().unwrap()))
}

#[test]
fn each_vertex_input_has_the_names_locations_and_types_of_its_twin() {
    let mut checked = 0;
    for module in modules() {
        let entry = module.entry_points.iter().find(|entry| entry.stage == ShaderStage::Vertex);
        let arguments = entry.unwrap().function.arguments.iter();
        for input in arguments.filter(|input| !matches!(input.binding, Some(Binding::BuiltIn(_)))) {
            let ty = &module.types[input.ty];
            let describe = |member: &StructMember| {
                let Some(Binding::Location { location, .. }) = member.binding else { panic!() };
                let inner = &module.types[member.ty].inner;
                let (count, scalar) = inner.vector_size_and_scalar().unwrap();
                (
                    member.name.clone().unwrap(),
                    location,
                    (scalar.kind, count.map_or(1, |n| n as u32)),
                )
            };
            let found: Vec<_> = members(ty).0.iter().map(describe).collect();
            let (names, attributes, size) = twin(ty.name.as_deref().unwrap());
            let expected = names.iter().zip(attributes);
            let expected =
                expected.map(|(&name, it)| (name.into(), it.shader_location, seen_as(it.format)));
            assert_eq!(found, expected.collect::<Vec<_>>());

            // The attributes cover the Rust struct exactly, with no gap or overlap.
            let end = attributes
                .iter()
                .try_fold(0, |end, it| (it.offset == end).then(|| end + it.format.size()));
            assert_eq!(end, Some(size as u64), "{:?}", ty.name);
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn each_uniform_has_the_offsets_of_its_twin() {
    for module in modules() {
        let buffers =
            module.global_variables.iter().filter(|(_, it)| it.space != AddressSpace::Handle);
        let [(_, scene)] = buffers.collect::<Vec<_>>()[..] else {
            panic!("only `Scene` is checked: extend this test for a second buffer")
        };
        let (members, size) = members(&module.types[scene.ty]);
        let found: Vec<_> =
            members.iter().map(|it| (it.name.as_deref().unwrap(), it.offset as usize)).collect();
        assert_eq!((found, size), (scene::OFFSETS.to_vec(), size_of::<scene::Scene>()));
    }
}
