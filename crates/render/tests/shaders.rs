//! Every shader is valid, and translates for the backends that these tests can't run. No GPU.

use naga::back::pipeline_constants::process_overrides;
use naga::back::{PipelineConstants, hlsl, msl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

#[test]
fn every_shader_needs_no_optional_capability_and_translates_for_metal_and_dx12() {
    for shader in safari_shaders::ALL.iter().chain(&[safari_shaders::CULL, safari_shaders::RADIX]) {
        let module = naga::front::wgsl::parse_str(shader.wgsl)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(shader.wgsl)));
        let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
            .validate(&module)
            .unwrap();
        let names = module.overrides.iter().map(|(_, constant)| constant.name.clone().unwrap());
        let constants: PipelineConstants = names.map(|name| (name, 8.0)).collect();
        let (module, info) = process_overrides(&module, &info, None, &constants).unwrap();

        let options = msl::Options { lang_version: (2, 0), ..Default::default() };
        let (_, metal) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
        assert_eq!(
            metal.entry_point_names.iter().flatten().count(),
            module.entry_points.len(),
            "{}",
            shader.name
        );

        let (mut text, options, pipeline) = (String::new(), Default::default(), Default::default());
        let dx12 =
            hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None).unwrap();
        assert_eq!(
            dx12.entry_point_names.iter().flatten().count(),
            module.entry_points.len(),
            "{}",
            shader.name
        );
    }
}
